import pytest

import metricbook as mb
from metricbook import choosing
from metrictools import names
from metrictools.contract.draft import BESIDE_THE_GATE, WITHOUT_A_GATE

SYLLABUS = {
    ("classification", "miss"): ("recall", "precision"),
    ("classification", "false-alarm"): ("precision", "recall"),
    ("classification", "both"): ("F1", "worst slice"),
    ("scoring", "separation"): ("ROC-AUC", "precision and recall"),
    ("scoring", "rare-positives"): ("PR-AUC", "precision and recall"),
    ("regression", "large-miss"): ("RMSE", "MAE"),
    ("regression", "everyday-error"): ("MAE", "RMSE"),
    ("regression", "no-better-than-mean"): ("R²", "MAE"),
    ("retrieval", "missed-evidence"): ("recall@k", "precision@k"),
    ("retrieval", "wasted-slots"): ("precision@k", "recall@k"),
    ("retrieval", "not-on-top"): ("MRR", "recall@k"),
    ("retrieval", "bad-order"): ("nDCG@k", "recall@k"),
    ("benchmark", "poor-ranking"): ("MAP", "per-query"),
    ("language-model", "next-token"): ("cross-entropy", "task metric"),
    ("translation", "unsupported-words"): ("BLEU", "latency and human review"),
    ("summary", "left-out"): ("ROUGE recall", "length and faithfulness"),
    ("short-answer", "wrong-answer"): ("exact match", "token F1"),
    ("code", "failing-tests"): ("pass@k", "latency"),
    ("open-ended", "paraphrase"): ("BERTScore", "human review"),
    ("rag", "unsupported-claim"): ("faithfulness", "context recall and latency"),
    ("generation", "bad-text"): ("BLEU", "human review"),
}


def test_the_table_is_the_syllabus():
    assert len(choosing.RULES) == len(SYLLABUS)
    for key, (headline, guardrail) in SYLLABUS.items():
        rule = choosing.recommend(*key)
        assert rule.headline.words.startswith(headline)
        assert guardrail in rule.guardrail.words


def test_every_named_metric_is_in_the_library():
    picks = [pick for rule in choosing.RULES for pick in (rule.headline, rule.guardrail)]
    for name in (name for pick in picks for name in pick.metrics):
        assert names.lookup(name.format(k=5))[0].name in mb.__all__


def test_a_misspelling_gets_a_suggestion():
    with pytest.raises(mb.InputError, match="Did you mean regression"):
        choosing.recommend("regresion", "large-miss")
    with pytest.raises(mb.InputError, match="miss, false-alarm, both"):
        choosing.recommend("classification", "zzz")


def test_a_failure_alone_names_its_row():
    assert [(choosing.task_of(failure), failure) for _, failure in SYLLABUS] == list(SYLLABUS)


def test_a_row_has_metrics_for_the_gate_or_says_what_to_do_instead():
    for rule in choosing.RULES:
        assert bool(rule.headline.metrics) != (rule.task in WITHOUT_A_GATE)
        assert rule.guardrail.metrics or rule.task in WITHOUT_A_GATE | BESIDE_THE_GATE
