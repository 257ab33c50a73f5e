"""How long a class's papers take, against the time it takes to import NumPy.

Each run is the whole command: papers, keys, the file to print, the sheets and the manifest.
Add --quick to leave out the class of 1,200, which takes minutes.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import Ratio, command, machine, race, report, seconds


def papers(folder, students):
    """The time for a class of this size, with the default ten questions."""
    roster = folder / f"{students}.csv"
    rows = (f"{number:06},Student {number} Example\n" for number in range(students))
    roster.write_text("id,name\n" + "".join(rows), "utf-8")
    out = Path(tempfile.mkdtemp(dir=folder), "exam")
    arguments = ["papers", roster, "--out", out, "--seed", "1"]
    taken = seconds(command(sys.executable, "-m", "metricdrill", *arguments))
    assert len(list((out / "papers").iterdir())) == len(list((out / "keys").iterdir())) == students
    return taken


def main():
    print(machine())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        papers(folder, 1)  # compiles the bytecode, and warms the disk's cache
        (imported,) = race(command(sys.executable, "-c", "import numpy"), repeats=15)
        small = median(papers(folder, 120) for _ in range(3))
        missed = report("Papers", [Ratio("120 papers", small, imported, 200)], "import numpy")
        if "--quick" not in sys.argv:
            large = Ratio("1,200 papers", papers(folder, 1200), small, target=11)
            missed |= report("Ten times the class", [large], "120 papers")
    return missed


if __name__ == "__main__":
    sys.exit(main())
