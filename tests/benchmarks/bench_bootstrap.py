"""The bootstrap: CPU time and memory against SciPy's over scikit-learn.

Run as `python tests/benchmarks/bench_bootstrap.py`. Exits with 1 if the target is missed.
"""

import sys
import time
from functools import partial

import numpy as np
from bench_metrics import dataset
from scipy import stats
from sklearn import metrics as sk
from timing import Ratio, in_turns, machine, peak_bytes, report, table

import metricbook as mb

METRICS = {
    "F1": (mb.f1, sk.f1_score, "labels", 0.1),
    "ROC-AUC": (mb.roc_auc, sk.roc_auc_score, "scores", 0.05),
}
OPTIONS = {"paired": True, "vectorized": False, "n_resamples": 1000, "method": "percentile"}


def cpu_seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def speed(data):
    for name, (ours, theirs, kind, target) in METRICS.items():
        jobs = (
            partial(mb.bootstrap, ours, *data[kind]),
            partial(stats.bootstrap, data[kind], theirs, rng=0, **OPTIONS),
        )
        interval, expected = jobs[0](), jobs[1]().confidence_interval
        np.testing.assert_allclose((interval.low, interval.high), expected, atol=0.004)
        yield Ratio(name, *map(min, in_turns(cpu_seconds, jobs, 3)), target)


def long_input(data):
    for name, (ours, _, kind, _) in METRICS.items():
        job = partial(mb.bootstrap, ours, *data[kind])
        peak = peak_bytes(partial(job, resamples=40))
        yield name, f"{cpu_seconds(job):.1f}", f"{peak / 1e6:.0f}"


def main():
    print(machine())
    missed = report("10,000 rows, best of 3", list(speed(dataset(10**4))), peer="SciPy")
    table("10^6 rows", ("", "CPU (s)", "peak (MB)"), long_input(dataset(10**6)))
    return missed


if __name__ == "__main__":
    sys.exit(main())
