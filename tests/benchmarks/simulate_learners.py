"""The estimate and mastery against the truth, for simulated learners. It takes some minutes.

python -m tests.benchmarks.simulate_learners [estimate | plan | mastery]...
"""

import sys
from statistics import fmean

from tests.metricdrill.learners import ABILITIES, Learner, accuracy


def show(ability, found):
    figures = "  ".join(f"{name} {value:5.1f}" for name, value in vars(found).items())
    met = found.error <= 5 and found.width < 25 and found.held >= 80
    print(f"{ability:38} {figures}  {'met' if met else 'NOT MET'}", flush=True)


def estimate():
    """150 answers in five daily quizzes on every topic; 100 learners of each kind."""
    for ability in ABILITIES:
        show(ability, accuracy(Learner(ability, seed).quiz() for seed in range(100)))


def plan():
    """The first 150 answers of a week's plan, then the whole week; 20 learners of each kind."""
    for most in (150, None):
        for ability in list(ABILITIES)[:5]:
            show(ability, accuracy(Learner(ability, s).study(range(7), 7, most) for s in range(20)))


def mastery():
    """Two weeks of the plan, up to an exam; 10 learners of each kind."""
    for ability in list(ABILITIES)[:3]:
        shares = [Learner(ability, s).study(range(14), 14).mastered()[1] for s in range(10)]
        print(f"{ability:38} {fmean(shares):.1%}, from {min(shares):.1%} to {max(shares):.1%}")


if __name__ == "__main__":
    for part in (estimate, plan, mastery):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            print(part.__doc__)
            part()
