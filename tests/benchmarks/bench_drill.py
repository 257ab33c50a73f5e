"""How quickly the drill starts and generates, against the time it takes to import NumPy."""

import compileall
import os
import random
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from timing import Ratio, command, machine, race, report

import metricbook
import metricdrill
from metricdrill import bank
from metricdrill.learner.records import Answer
from metricdrill.learner.store import Store


def python(*arguments, stdin=""):
    return command(sys.executable, *arguments, stdin=stdin)


def fill(store, count=10_000, days=200):
    """A long history over every skill, which is the most that the plan has to replay."""
    chance, skills, today = random.Random(1), bank.skills(), date.today()
    store.add(exam=str(today + timedelta(7)))
    for ago in range(days, 0, -1):
        day = today - timedelta(ago)
        store.add(
            Answer(day, "quiz", f"{s.id}-{ago}", s.id, s.topic, "A", chance.random() < 0.7, None)
            for s in chance.choices(skills, k=count // days)
        )


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["METRICDRILL_HOME"] = home
        fill(Store())
        return measure()


def measure():
    for package in (metricbook, metricdrill):
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    numpy = python("-c", "import numpy")
    quiz = python("-m", "metricdrill", "quiz", "-n", "1", "--seed", "1", stdin="A\n")
    usual = python("-m", "metricdrill", stdin="q\n")
    study = python("-m", "metricdrill", "study", stdin="q\n")
    assert b"Question 1 of" in study().stdout
    draw = python("-c", "import metricdrill; metricdrill.draw(10_000, seed=1)")
    dump = python("-m", "metricdrill", "questions", "-n", "10000", "--seed", "1", "--json")

    started, opened, planned, imported = race(quiz, usual, study, numpy, repeats=15)
    drawn, dumped = race(draw, dump, repeats=1)
    print(machine())
    ratios = [
        Ratio("a piped quiz of one question, recorded", started, imported, target=1.2),
        Ratio("the first question of the usual quiz", opened, imported, target=1.2),
        Ratio("study's first question, 10,000 answers stored", planned, imported, target=2),
        Ratio("generating 10,000 questions", drawn, imported, target=100),
        Ratio("the same, with solutions, as JSON", dumped, imported),
    ]
    return report("The drill", ratios, peer="import numpy")


if __name__ == "__main__":
    sys.exit(main())
