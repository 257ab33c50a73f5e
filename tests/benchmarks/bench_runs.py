"""`metricbook score RUN --qrels FILE` against a pytrec_eval script, as whole processes.

Run: python tests/benchmarks/bench_runs.py. Add --cpu on a busy machine, to count processor time.
"""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import Ratio, in_turns, machine, report

NAMES = ("map", "recip_rank", "Rprec", "P_10", "recall_100", "success_10", "ndcg_cut_10")

PEER = f"""
import json, sys, pytrec_eval
with open(sys.argv[1]) as run, open(sys.argv[2]) as qrels:
    run, qrels = pytrec_eval.parse_run(run), pytrec_eval.parse_qrel(qrels)
found = pytrec_eval.RelevanceEvaluator(qrels, {NAMES}).evaluate(run)
print(json.dumps({{m: sum(q[m] for q in found.values()) / len(found) for m in {NAMES}}}))
"""

CASES = {
    "in rank order": {},
    "lines shuffled": {"shuffled": True},
    "many ties": {"distinct": 20},
    "shuffled, many ties": {"shuffled": True, "distinct": 20},
    "1 judgment a query": {"judged": 1},
    "1,000 judgments a query": {"judged": 1000},
}


def made(folder, queries=1000, depth=1000, judged=100, distinct=2**20, shuffled=False):
    """A constructed run and its judgments, of which two in five are relevant."""
    rng, results, judgments = random.Random(0), [], []
    for query in range(queries):
        documents = rng.sample(range(10**7), depth + judged // 2)
        # Sixteenths are the same in single precision, which some builds of trec_eval use.
        scores = sorted((rng.randrange(distinct) / 16 for _ in range(depth)), reverse=True)
        results += [
            f"{query} Q0 D{document} {rank} {score} bench\n"
            for rank, (document, score) in enumerate(zip(documents, scores, strict=False), 1)
        ]
        judgments += [
            f"{query} 0 D{document} {rng.choice([0, 0, 0, 1, 2])}\n"
            for document in rng.sample(documents, judged)
        ]
    paths = Path(folder, f"{queries}x{depth}.run"), Path(folder, f"{queries}x{depth}.qrels")
    for path, lines in zip(paths, (results, judgments), strict=True):
        if shuffled:
            rng.shuffle(lines)
        path.write_text("".join(lines), "utf-8")
    return paths


def ours(run, qrels):
    names = [word for name in NAMES for word in ("-m", name)]
    return "-m", "metricbook", "score", run, "--qrels", qrels, *names


def now():
    return sum(os.times()[2:4]) if "--cpu" in sys.argv else time.perf_counter()


def measured(arguments):
    """The seconds and output of one Python process."""
    start = now()
    done = subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, check=True)
    return now() - start, done.stdout


def best(*commands, repeats=5):
    """The least time of each command, with its output."""
    return [min(runs) for runs in in_turns(measured, commands, repeats)]


def main():
    times, growth = [], []
    with tempfile.TemporaryDirectory() as folder:
        for case, shape in CASES.items():
            files = made(folder, **shape)
            mine, peer = best(ours(*files), ("-c", PEER, *files))
            means = json.loads(measured([*ours(*files), "--json"])[1])["metrics"]
            assert all(math.isclose(means[k], v) for k, v in json.loads(peer[1]).items())
            times.append(Ratio(case, mine[0], peer[0], target=1))
        small = ours(*made(folder))
        larger = {"10,000 queries": (10_000, 1000, 100), "10,000 documents": (1000, 10_000, 1000)}
        for case, shape in larger.items():
            large, usual = best(ours(*made(folder, *shape)), small, repeats=2)
            growth.append(Ratio(case, large[0], usual[0], target=12))
    print(machine())
    return max(
        report("A run of 1,000 queries by 1,000 documents", times, "pytrec_eval"),
        report("Ten times the input", growth, "1,000 by 1,000"),
    )


if __name__ == "__main__":
    sys.exit(main())
