import math

import pytest

from metricbook import InputError
from metricdrill import bank, mark
from metricdrill.bank.own.stories import read_calculation

RANGES = {
    "mrr map": {"queries": [2, 4], "length": 8, "hits": [0, 3], "missed": [0, 2]},
    "dcg ndcg": {"length": [3, 6], "grade": [0, 3], "missed_grade": [0, 3]},
    "pr-auc at-threshold": {"rows": [7, 12], "positives": [2, 6]},
    "cross-entropy brier": {"rows": [3, 5], "tenths": [2, 9]},
    "one-against-rest macro-average macro-f1 micro-f1": {"right": [5, 90], "wrong": [0, 12]},
    "adjusted-r2": {"rows": [5, 30], "predictors": [2, 8], "r2_percent": [40, 90]},
    "pass-at-k": {"passing": [2, 8], "samples": [5, 20]},
    "context-recall": {
        **dict.fromkeys(("needed", "retrieved", "claims"), (6, 12)),
        **dict.fromkeys(("found", "cited", "supported"), (2, 7)),
    },
    "margin-of-error": {"items": 2000, "positives": [100, 400], "found": [60, 300]},
    "mcnemar": {"both": [40, 60], "only_x": [1, 12], "only_y": [1, 12], "neither": 10},
    "ab-test-z": {"users": 500, "successes_a": [60, 120], "successes_b": [50, 90]},
}


def retold(skill, ranges, story="Our own story."):
    lists = {name: span if isinstance(span, int) else [*span] for name, span in ranges.items()}
    keys = {"id": f"our-{skill}", "skill": skill, "story": story, "ranges": lists}
    return read_calculation(keys, "ours.toml")


@pytest.mark.parametrize(
    ("skill", "ranges"), [(skill, r) for skills, r in RANGES.items() for skill in skills.split()]
)
def test_a_skill_takes_a_story_and_names_its_mistakes(skill, ranges):
    calculation = retold(skill, ranges)
    for seed in range(4):
        question = bank.ask(calculation, seed, typed=seed > 1)
        assert question.stem[0] == "Our own story." and len(question.stem) > 2
        assert mark(question, f"{question.answer:.4f}").correct
        assert mark(question, f"{question.slips[0].working:.4f}").mistake


def test_figures_go_by_their_names_and_not_their_order():
    calculation = retold("pass-at-k", {"passing": 3, "samples": 10}, "{passing} of {samples} pass.")
    question = bank.ask(calculation, 1, typed=True)
    k = 2 if "pass@2" in question.stem_text else 3
    assert question.stem[0] == "3 of 10 pass." and len(question.stem) == 2
    assert question.answer == pytest.approx(1 - math.comb(7, k) / math.comb(10, k))


def test_impossible_figures_are_refused():
    with pytest.raises(InputError, match="Its ranges give no question"):
        retold("pass-at-k", {"passing": 30, "samples": 10})
