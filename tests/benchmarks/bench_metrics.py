"""The metrics on long input: speed against scikit-learn, and growth against a sort.

Run as `python tests/benchmarks/bench_metrics.py`. Exits with 1 if a target is missed.
"""

import sys
from functools import partial

import numpy as np
from sklearn import metrics as sk
from timing import Ratio, machine, peak_bytes, race, report, table

import metricbook as mb

# Ours, theirs, the kind of data, and the most that our time over theirs may be.
METRICS = {
    "F1": (mb.f1, sk.f1_score, "labels", 0.1),
    "ROC-AUC": (mb.roc_auc, sk.roc_auc_score, "scores", 0.4),
    "PR-AUC": (mb.pr_auc, sk.average_precision_score, "scores", 0.5),
    "cross-entropy": (mb.cross_entropy, sk.log_loss, "scores", 0.25),
    "R²": (mb.r2, sk.r2_score, "amounts", 0.8),
}
SCREEN = 40  # lines


def dataset(rows):
    """Constructed data: about 30% positives, and no two scores alike."""
    rng = np.random.default_rng(0)
    scores, amounts = rng.beta(1.5, 3.5, rows), rng.normal(100, 20, rows)
    actual = (rng.random(rows) < scores).astype(int)
    return {
        "labels": (actual, (scores >= 0.5).astype(int)),
        "scores": (actual, scores),
        "amounts": (amounts, amounts + rng.normal(0, 5, rows)),
    }


def speed(data):
    for name, (ours, theirs, kind, target) in METRICS.items():
        jobs = partial(ours, *data[kind]), partial(theirs, *data[kind])
        np.testing.assert_allclose(*(float(job()) for job in jobs), rtol=1e-9)
        yield Ratio(name, *race(*jobs), target)


def growth(small, large):
    """How many times the time and the memory grow, for each metric and for a sort."""
    pairs = {"sort": [partial(np.argsort, data["scores"][1]) for data in (small, large)]}
    for name, (ours, _, kind, _) in METRICS.items():
        pairs[name] = [partial(ours, *data[kind]) for data in (small, large)]
    times = {name: race(*jobs, repeats=3) for name, jobs in pairs.items()}
    peaks = {name: [peak_bytes(job) / 1e6 for job in jobs] for name, jobs in pairs.items()}
    rows = [
        (name, *(f"{x:.3g}" for x in times[name]), *(f"{x:.1f}" for x in peaks[name]))
        for name in pairs
    ]
    table("Time and peak memory", ("", "10^6 (s)", "10^7 (s)", "10^6 (MB)", "10^7 (MB)"), rows)
    for measured in (times, peaks):
        factor = {name: after / before for name, (before, after) in measured.items()}
        yield [Ratio(name, round(factor[name], 1), round(factor["sort"], 1), 1) for name in METRICS]


def screens(data):
    texts = {name: str(ours(*data[kind])) for name, (ours, _, kind, _) in METRICS.items()}
    sizes = [
        (name, len(lines := t.splitlines()), max(map(len, lines))) for name, t in texts.items()
    ]
    table(f"Working at 10^7 rows (a screen is {SCREEN} × 80)", ("", "lines", "columns"), sizes)
    return any(lines > SCREEN or columns > 80 for _, lines, columns in sizes)


def main():
    print(machine())
    small, large = dataset(10**6), dataset(10**7)
    missed = report("10^6 rows, best of 5", list(speed(small)), peer="scikit-learn")
    for what, ratios in zip(("time", "memory"), growth(small, large), strict=True):
        missed |= report(f"Growth of {what} from 10^6 to 10^7 rows", ratios, "argsort", unit="×")
    return missed | screens(large)


if __name__ == "__main__":
    sys.exit(main())
