"""`metricbook score` against a pandas and scikit-learn script, as whole processes.

Run: python tests/benchmarks/bench_score.py. It needs `os.wait4`, so not Windows.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import Ratio, machine, report

ROWS = 10**6

# In a process of its own, since a child's peak memory starts from that of its parent.
MAKE = """
import sys, numpy as np, pandas as pd
random, n = np.random.default_rng(0), int(sys.argv[2])
score, amount = random.beta(1, 6, n).clip(1e-6), random.normal(100, 20, n)
animals = np.array(["cat", "dog", "eel", "fox", "gnu"])
kind = random.integers(0, 5, n)
columns = {
    "scored": lambda: (1 * (random.random(n) < score), score.round(6)),
    "binary": lambda: (1 * (random.random(n) < score), 1 * (score > 0.3)),
    "multiclass": lambda: (animals[kind], animals[np.where(score < 0.2, kind, 0)]),
    "regression": lambda: (amount.round(2), random.normal(amount, 5).round(4)),
}
pd.DataFrame(dict(zip("yp", columns[sys.argv[3]]()))).to_csv(sys.argv[1], index_label="id")
"""

PEER = """
import json, sys, pandas as pd
from sklearn import metrics as m
frame = pd.read_csv(sys.argv[1], usecols=["y", "p"])
y, p = frame.y, frame.p
"""
PEER_METRICS = {
    "scored": """
P, R, F, _ = m.precision_recall_fscore_support(y, p >= 0.5, average="binary")
found = dict(roc_auc=m.roc_auc_score(y, p), pr_auc=m.average_precision_score(y, p), f1=F)
""",
    "binary": """
P, R, F, _ = m.precision_recall_fscore_support(y, p, average="binary")
found = dict(accuracy=m.accuracy_score(y, p), precision=P, recall=R, f1=F)
""",
    # Text labels are slow in scikit-learn, so the script numbers them first.
    "multiclass": """
y, p = pd.factorize(pd.concat([y, p]))[0].reshape(2, -1)
found = dict(accuracy=m.accuracy_score(y, p), macro_f1=m.f1_score(y, p, average="macro"))
""",
    "regression": """
found = dict(mae=m.mean_absolute_error(y, p), rmse=m.root_mean_squared_error(y, p))
found["r2"] = m.r2_score(y, p)
""",
}


def measured(*arguments):
    """The seconds, peak megabytes and output of one Python process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, megabytes, output


def best(*commands, repeats=3):
    """The least time and memory of each command, with its output. They take turns."""
    rounds = [[measured(*command) for command in commands] for _ in range(repeats)]
    return [tuple(map(min, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def made(folder, task, rows):
    """A constructed table, and the command that scores it with all its usual metrics."""
    path = Path(folder, f"{task}-{rows}.csv")
    measured("-c", MAKE, path, str(rows), task)
    column = "--score" if task == "scored" else "--pred"
    return path, ("-m", "metricbook", "score", path, "--truth", "y", column, "p", "--json")


def main():
    times, memory = [], []
    with tempfile.TemporaryDirectory() as folder:
        for task, metrics in PEER_METRICS.items():
            path, command = made(folder, task, ROWS)
            ours, peer = best(command, ("-c", PEER + metrics + "print(json.dumps(found))", path))
            scores = json.loads(ours[2])["metrics"]
            assert all(math.isclose(scores[k], v) for k, v in json.loads(peer[2]).items())
            times.append(Ratio(task, ours[0], peer[0], target=1))
            memory.append(Ratio(task, ours[1], peer[1], target=1))
        large, small = best(*(made(folder, "scored", n)[1] for n in (10 * ROWS, ROWS)), repeats=2)
    growth = [
        Ratio(f"scored, {unit}", large[i], small[i], 12) for i, unit in enumerate(["s", "MB"])
    ]
    print(machine())
    return max(
        report("A CSV of 10^6 rows: time", times, "pandas + scikit-learn"),
        report("A CSV of 10^6 rows: peak memory", memory, "pandas + scikit-learn", "MB"),
        report("10^7 rows against 10^6", growth, "10^6 rows", "s or MB"),
    )


if __name__ == "__main__":
    sys.exit(main())
