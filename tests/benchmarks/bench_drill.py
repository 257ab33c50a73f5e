"""How quickly the drill starts and generates, against the time it takes to import NumPy."""

import compileall
import sys
from pathlib import Path

from timing import Ratio, command, machine, race, report

import metricbook
import metricdrill


def python(*arguments, stdin=""):
    return command(sys.executable, *arguments, stdin=stdin)


def main():
    for package in (metricbook, metricdrill):
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    numpy = python("-c", "import numpy")
    quiz = python("-m", "metricdrill", "quiz", "-n", "1", "--seed", "1", stdin="A\n")
    draw = python("-c", "import metricdrill; metricdrill.draw(10_000, seed=1)")
    dump = python("-m", "metricdrill", "questions", "-n", "10000", "--seed", "1", "--json")

    started, imported = race(quiz, numpy, repeats=15)
    drawn, dumped = race(draw, dump, repeats=1)
    print(machine())
    ratios = [
        Ratio("a piped quiz of one question", started, imported, target=1.5),
        Ratio("generating 10,000 questions", drawn, imported, target=100),
        Ratio("the same, with solutions, as JSON", dumped, imported),
    ]
    return report("The drill", ratios, peer="import numpy")


if __name__ == "__main__":
    sys.exit(main())
