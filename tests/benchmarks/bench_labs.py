"""Redrawing each lab, against building its figure afresh. Both include encoding the picture.

Run as `python tests/benchmarks/bench_labs.py`. Exits with 1 if a target is missed.
"""

import sys
from pathlib import Path

from timing import Ratio, machine, race, report

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.notebooks.workbook import LABS


def main():
    print(machine())
    ratios = [
        Ratio(name, *race(make().redraw, make, repeats=9), 0.7) for name, make in LABS.items()
    ]
    return report("A redraw, best of 9", ratios, peer="afresh")


if __name__ == "__main__":
    sys.exit(main())
