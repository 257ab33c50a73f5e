"""Timing and ratio tables for the benchmark scripts beside this file.

A script run as `python tests/benchmarks/bench_x.py` has this folder on its path:

    from timing import Ratio, race, report

    sys.exit(report("F1", [Ratio("10^6 rows", *race(ours, theirs), target=0.1)]))
"""

import os
import platform
import subprocess
import time
import tracemalloc
from typing import NamedTuple


class Ratio(NamedTuple):
    """Our measurement beside a peer's from the same run, and the most their ratio may be."""

    name: str
    ours: float
    peer: float
    target: float | None = None

    @property
    def missed(self):
        return self.target is not None and self.ours / self.peer > self.target


def seconds(job):
    """The wall-clock time of one call."""
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def in_turns(measure, jobs, repeats):
    """Each job's measurements. They take turns, so that a busy machine slows them alike."""
    rounds = [[measure(job) for job in jobs] for _ in range(repeats)]
    return zip(*rounds, strict=True)


def race(*jobs, repeats=5):
    """The best time of each job."""
    return [min(times) for times in in_turns(seconds, jobs, repeats)]


def command(*argv, stdin="", **options):
    """A job that runs a program to its end, and raises if the program fails."""
    return lambda: subprocess.run(
        argv, input=stdin.encode(), capture_output=True, check=True, **options
    )


def peak_bytes(job):
    """The most memory that one call holds at once, in Python objects and NumPy arrays."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def machine():
    """One line that says where the figures were measured."""
    system = f"{platform.system()} {platform.machine()}"
    return f"Python {platform.python_version()}, {system}, {os.cpu_count()} cores"


def table(title, header, rows):
    """Print a Markdown table that is also aligned for the terminal."""
    lines = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n{title}\n")
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")


def report(title, ratios, peer="peer", unit="s"):
    """Print the ratios against their targets. Returns an exit status: 1 if any was missed."""

    def cells(ratio):
        figures = (f"{x:.3g}" for x in (ratio.ours, ratio.peer, ratio.ours / ratio.peer))
        verdict = "MISSED" if ratio.missed else "met"
        return ratio.name, *figures, "" if ratio.target is None else f"{ratio.target:g} {verdict}"

    header = ("", f"ours ({unit})", f"{peer} ({unit})", "ratio", "at most")
    table(title, header, map(cells, ratios))
    return int(any(ratio.missed for ratio in ratios))
