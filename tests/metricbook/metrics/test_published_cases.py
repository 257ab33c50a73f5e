"""Textbook examples, and inputs on which established tools were reported to go wrong.

Each case in published_cases.json names its source.
"""

import json
from functools import partial
from pathlib import Path

import pytest

import metricbook as mb

CASES = json.loads(Path(__file__).with_name("published_cases.json").read_text(encoding="utf-8"))


def of_a_ranking(name, grades, judged, k):
    metrics = {
        "average_precision@k": partial(mb.average_precision, k=k),
        "ndcg@k": partial(mb.ndcg, k=k),
        "ndcg_exponential": partial(mb.ndcg, k=k, gain="exponential"),
    }
    for cut in ("precision_at", "recall_at", "dcg", "ndcg"):
        metrics[cut] = partial(getattr(mb, cut), k=k)
    return (metrics.get(name) or getattr(mb, name))(mb.Ranking(grades, judged=judged))


def compute(name, inputs):
    if "grades" in inputs:
        return of_a_ranking(name, **inputs)
    if "tp" in inputs:
        return getattr(mb, name)(mb.Confusion(**inputs))
    if "labels" in inputs:
        return getattr(mb, name)(**inputs)
    if name.startswith("macro_"):
        return getattr(mb, name.removeprefix("macro_"))(**inputs, average="macro")
    return getattr(mb, name)(*inputs.values())


@pytest.mark.parametrize(
    ("name", "inputs", "expected"),
    [
        pytest.param(name, case["inputs"], expected, id=f"{case['id']}-{name}")
        for case in CASES
        for name, expected in case["expected"].items()
    ],
)
def test_case(name, inputs, expected):
    result = compute(name, inputs)
    if expected == "undefined":
        assert result.undefined
    else:
        assert float(result) == pytest.approx(float(expected), rel=1e-12)
