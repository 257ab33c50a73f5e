"""The estimate, placement and mastery against the truth, for simulated learners. About two minutes.

python -m tests.benchmarks.simulate_learners [estimate | topics | plan | placement | mastery]...
"""

import sys
from statistics import fmean

from tests.metricdrill.learner.learners import ABILITIES, BANK, TRACK, Learner, accuracy, on

from metricdrill.learner.plan import Plan

STEADY = list(ABILITIES)[:4]


def show(ability, found):
    figures = "  ".join(f"{name} {value:5.1f}" for name, value in vars(found).items())
    print(f"{ability:38} {figures}", flush=True)


def estimate():
    """150 answers in five daily quizzes on every topic; 200 learners of each kind."""
    for ability in ABILITIES:
        show(ability, accuracy(Learner(ability, seed).quiz() for seed in range(200)))


def topics():
    """The same, for each topic's score; 30 learners of each kind."""
    for ability in ABILITIES:
        show(ability, accuracy((Learner(ability, s).quiz() for s in range(30)), by_topic=True))


def plan():
    """A whole week of the plan; 20 learners of each kind."""
    for ability in ABILITIES:
        show(ability, accuracy(Learner(ability, seed).study(range(7), 7) for seed in range(20)))


def placement():
    """The placement test; 1,000 learners of each kind."""
    for ability in STEADY:
        placed = (Learner(ability, seed).place().answers for seed in range(1000))
        skips = [len(Plan(BANK, TRACK, answers, on(0), on(7)).skipped) for answers in placed]
        some, share = fmean(map(bool, skips)), fmean(skips) / len(BANK)
        print(f"{ability:38} {some:.1%} skip anything; {share:.1%} of skills are skipped")


def mastery():
    """Two weeks of the plan, up to an exam; 10 learners of each kind."""
    for ability in STEADY[:3]:
        shares = [Learner(ability, s).study(range(14), 14).mastered()[1] for s in range(10)]
        print(f"{ability:38} {fmean(shares):.1%}, from {min(shares):.1%} to {max(shares):.1%}")


if __name__ == "__main__":
    for part in (estimate, topics, plan, placement, mastery):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            print(part.__doc__)
            part()
