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

from timing import Ratio, in_turns, machine, report

ROWS = 10**6

# In a process of its own, since a child's peak memory starts from that of its parent.
MAKE = """
import csv, sys, numpy as np, pandas as pd
path, n, task, *style = sys.argv[1:]
random, n = np.random.default_rng(0), int(n)
score, amount = random.beta(1, 6, n).clip(1e-6), random.normal(100, 20, n)
animals, kind = np.array(["cat", "dog", "eel", "fox", "gnu"]), random.integers(0, 5, n)
answers = np.array(["no", "yes"] if "text" in style else [0, 1])
columns = {
    "scored": lambda: (answers[1 * (random.random(n) < score)], score),
    "binary": lambda: (answers[1 * (random.random(n) < score)], answers[1 * (score > 0.3)]),
    "multiclass": lambda: (animals[kind], animals[np.where(score < 0.2, kind, 0)]),
    "regression": lambda: (amount.round(2), random.normal(amount, 5)),
}
frame = pd.DataFrame(dict(zip("yp", columns[task]())))
if "by" in style:
    frame["g"] = np.array([f"region {i}" for i in range(20)])[random.integers(0, 20, n)]
if "rival" in style:
    frame["q"] = random.normal(score, 0.05).clip(1e-6, 1 - 1e-6)
for i in range(12 * ("wide" in style)):
    frame[f"x{i}"] = random.integers(0, 10_000, n)
quoting = csv.QUOTE_NONNUMERIC if "quoted" in style else csv.QUOTE_MINIMAL
frame.to_csv(path, index_label="id", quoting=quoting)
"""

# It computes fewer metrics than we do, and no baseline. Text labels are slow in scikit-learn, so
# it turns them into numbers first.
PEER = """
import json, sys, pandas as pd
from sklearn import metrics as m
path, task, *style = sys.argv[1:]
frame = pd.read_csv(path, usecols=["y", "p", *["g"] * ("by" in style)])
if task == "multiclass":
    frame["y"], frame["p"] = pd.factorize(pd.concat([frame.y, frame.p]))[0].reshape(2, -1)
elif "text" in style:
    for name in "yp" if task == "binary" else "y":
        frame[name] = frame[name] == "yes"

def scored(y, p):
    found = dict(roc_auc=m.roc_auc_score(y, p), pr_auc=m.average_precision_score(y, p))
    return found | dict(f1=m.f1_score(y, p >= 0.5))

def binary(y, p):
    P, R, F, _ = m.precision_recall_fscore_support(y, p, average="binary")
    return dict(accuracy=m.accuracy_score(y, p), precision=P, recall=R, f1=F)

def multiclass(y, p):
    return dict(accuracy=m.accuracy_score(y, p), macro_f1=m.f1_score(y, p, average="macro"))

def regression(y, p):
    found = dict(mae=m.mean_absolute_error(y, p), rmse=m.root_mean_squared_error(y, p))
    return found | dict(r2=m.r2_score(y, p))

parts = {"": frame} | (dict(list(frame.groupby("g"))) if "by" in style else {})
print(json.dumps({name: globals()[task](part.y, part.p) for name, part in parts.items()}))
"""

# A task, then: text labels; 20 slices; quotation marks, as R writes; 12 columns that are not used.
CASES = (
    *("binary", "binary text by", "scored", "scored text by"),
    *("multiclass", "multiclass quoted by", "regression", "regression by", "regression wide"),
)


def measured(arguments):
    """The seconds, peak megabytes and output of one Python process."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, megabytes, output


def best(*commands, repeats=3):
    """The least time and memory of each command, with its output."""
    each = in_turns(measured, commands, repeats)
    return [tuple(map(min, zip(*runs, strict=True))) for runs in each]


def made(folder, case, rows):
    """A constructed table, and the command that scores it with all its usual metrics."""
    path, words = Path(folder, f"{rows}.csv"), case.split()
    measured(["-c", MAKE, path, str(rows), *words])
    options = ["--score" if "scored" in words else "--pred", "p", "--json"]
    options += ["--positive", "yes"] * ("text" in words) + ["--by", "g"] * ("by" in words)
    return path, ("-m", "metricbook", "score", path, "--truth", "y", *options)


def assert_agree(ours, peer):
    for name, expected in peer.items():
        scores = (ours["slices"][name] if name else ours)["metrics"]
        assert all(math.isclose(scores[metric], value) for metric, value in expected.items()), name


def with_intervals(folder):
    """`--interval --against` on 100,000 scores, beside the same command without them."""
    _, command = made(folder, "scored rival", ROWS // 10)
    both, plain = best((*command, "--interval", "--against", "q"), command)
    return Ratio("10^5 scores", both[0], plain[0], target=5)


def main():
    times, memory = [], []
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            path, command = made(folder, case, ROWS)
            ours, peer = best(command, ("-c", PEER, path, *case.split()))
            assert_agree(json.loads(ours[2]), json.loads(peer[2]))
            times.append(Ratio(case, ours[0], peer[0], target=1))
            memory.append(Ratio(case, ours[1], peer[1], target=1))
        intervals = with_intervals(folder)
        large, small = best(*(made(folder, "scored", n)[1] for n in (10 * ROWS, ROWS)), repeats=2)
    growth = [
        Ratio(f"scored, {unit}", large[i], small[i], 12) for i, unit in enumerate(["s", "MB"])
    ]
    print(machine())
    return max(
        report("A CSV of 10^6 rows: time", times, "pandas + scikit-learn"),
        report("A CSV of 10^6 rows: peak memory", memory, "pandas + scikit-learn", "MB"),
        report("--interval --against", [intervals], "without them"),
        report("10^7 rows against 10^6", growth, "10^6 rows", "s or MB"),
    )


if __name__ == "__main__":
    sys.exit(main())
