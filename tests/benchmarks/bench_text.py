"""BLEU and ROUGE-L against sacreBLEU and rouge-score, in CPU time, and how they grow."""

import random
import sys
import time
from functools import partial
from statistics import fmean

from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU
from timing import Ratio, in_turns, machine, peak_bytes, report

import metricbook as mb


def corpus(pairs):
    """Constructed sentences of 10 to 40 words, with Zipf's frequencies, commas and numbers."""
    rng = random.Random(0)
    words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(5000)]
    words[20::50] = (f"{rng.random() * 100:.1f}" for _ in words[20::50])
    words[5::15] = (word + "," for word in words[5::15])
    stream = iter(rng.choices(words, [1 / rank for rank in range(1, 5001)], k=pairs * 80))
    truths = [[next(stream) for _ in range(rng.randint(10, 40))] for _ in range(pairs)]
    outputs = [[w if rng.random() < 0.7 else next(stream) for w in each] for each in truths]
    return [[" ".join(each).capitalize() + "." for each in side] for side in (truths, outputs)]


def sacrebleu(references, candidates):
    """A new scorer has a new tokeniser, so nothing comes from the last run's cache."""
    return BLEU(smooth_method="none").corpus_score(candidates, [references]).score / 100


def rouge_score(references, candidates):
    scores = map(RougeScorer(["rougeL"]).score, references, candidates)
    return fmean(score["rougeL"].fmeasure for score in scores)


METRICS = {
    "BLEU": (mb.bleu, sacrebleu, 0.5),
    "ROUGE-L": (lambda *data: mb.rouge(*data, kind="L"), rouge_score, 0.2),
}


def cpu_seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def main():
    few, usual, many = corpus(200), corpus(2000), corpus(20_000)
    speed, growth = [], []
    for name, (ours, theirs, target) in METRICS.items():
        assert abs(float(ours(*usual)) - theirs(*usual)) < 1e-9
        jobs = partial(ours, *usual), partial(theirs, *usual)
        mine, peer = map(min, in_turns(cpu_seconds, jobs, 3))
        speed.append(Ratio(name, mine, peer, target))
        longer = cpu_seconds(partial(ours, *many))
        growth.append(Ratio(f"{name}, seconds from 2,000 pairs", longer, mine, 15))
        peaks = (peak_bytes(partial(ours, *data)) / 1e6 for data in (usual, few))
        growth.append(Ratio(f"{name}, MB from 200 pairs", *peaks, 15))
    print(machine())
    missed = report("2,000 sentence pairs", speed)
    return missed | report("Ten times the pairs", growth, peer="before", unit="each")


if __name__ == "__main__":
    sys.exit(main())
