"""Each metric is declared once, and its source is its definition."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from tests.metricbook.working.samples import FAMILIES, workings

import metricbook as mb
from metricbook.choosing import TASKS
from metricbook.metrics.declaration import METRICS
from metrictools.names import lookup

every_metric = pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)


def test_what_is_exported_is_what_is_declared():
    functions = {name for name, value in vars(mb).items() if inspect.isfunction(value)}
    assert functions - {"confusion", "by_slice"} == set(METRICS) <= set(mb.__all__)


@every_metric
def test_its_facts_are_whole_sentences_and_its_names_lead_to_it(metric):
    for sentence in metric.rewards, metric.use, metric.trap:
        assert re.fullmatch(r"[^a-z]\S*( \S+){3,}\.", sentence)
    assert metric.task in (*TASKS, "any")
    assert metric.chapter.topic == metric.topic
    for name in metric.name, *metric.aliases, *(f"{word}@5" for word in metric.at_k):
        assert lookup(name.upper())[0] is metric


# What the code of each metric must hold, apart from its declaration and its docstring.
DEFINITIONS = {
    "accuracy": "correct / n",
    "adjusted_r2": "1 - (1 - plain) * (n - 1) / (n - p - 1)",
    "average_precision": "precisions / relevant",
    "bootstrap": "on_draws(",
    "bleu": "brevity_penalty(c, r) * geometric_mean(precisions)",
    "cohen_kappa": "(observed - chance) / (1 - chance)",
    "cross_entropy": "-ln(",
    "dcg": "log2(rank + 1)",
    "f1": "2 * p * r / (p + r)",
    "fbeta": "(1 + b ** 2) * p * r / (b ** 2 * p + r)",
    "max_error": "largest(abs(error)",
    "mae": "mean(abs(error))",
    "mape": "abs(error / actual",
    "mean_average_precision": "mean(",
    "mrr": "mean(",
    "precision": "tp / (tp + fp)",
    "r2": "1 - rss / tss",
    "recall": "tp / (tp + fn)",
    "rmse": "sqrt(mse(",
    "success_at": "1 if ",
}


@every_metric
def test_its_source_shows_the_formula(metric):
    (function,) = ast.parse(inspect.getsource(getattr(mb, metric.name))).body
    assert metric.formula in ast.unparse(function)  # which joins a string that takes two lines
    code = ast.unparse(function.body[1:])
    arithmetic = r"[\w)] [-+*/] [\w(]|exp\("
    assert re.search(re.escape(DEFINITIONS.get(metric.name, "")) or arithmetic, code)


@pytest.mark.parametrize("family", FAMILIES)
def test_results_lie_in_the_declared_range(family):
    by_title = {m.title.replace("@k", "").lower(): m for m in METRICS.values()}
    results = [
        (by_title.get(w.name.partition("@")[0].lower()), w) for w in workings(family, range(5))
    ]
    checked = [m.low <= w <= m.high for m, w in results if m and not w.undefined]
    assert checked
    assert all(checked)


def test_only_the_columns_know_a_list_from_an_array():
    sources = {p.name: p.read_text("utf-8") for p in Path(mb.metrics.__path__[0]).glob("*.py")}
    pattern = re.compile(r"isinstance\([\w.]+, list\)|\bSHORT\b|\bLongColumn\b")
    knowing = {name for name in sources if pattern.search(sources[name])}
    assert knowing == {"columns.py", "long.py", "resampling.py"}  # a draw is a kind of column


def test_a_container_is_looked_at_once_on_the_way_to_a_score():
    class Counted(list):
        reads = 0

        def __iter__(self):
            self.reads += 1
            return super().__iter__()

    for metric in METRICS.values():
        if metric.inputs.columns[0] == "actual":
            data = Counted([1, 0, 1, 0]), Counted([1, 0, 0, 0])
            metric.function(*data, **metric.example)
            assert [each.reads for each in data] == [1, 1], metric.name


def test_f_beta_puts_no_price_on_a_miss():
    sentence = mb.fbeta(mb.Confusion(tp=30, fp=20, fn=10), beta=2).sentence
    assert "recall a weight of 4" in sentence
    assert "false alarm" not in sentence


def test_only_metrics_that_need_the_number_of_relevant_documents_say_that_it_was_assumed():
    guessed = mb.Ranking.from_positions([1, 4, 7])
    stated = mb.Ranking.from_positions([1, 4, 7], relevant=3)
    more = mb.Ranking.from_positions([1, 4, 7], relevant=8)
    assert guessed == stated
    for metric in METRICS.values():
        if metric.inputs.kind in ("ranking", "rankings"):
            lists = ([r] if metric.per_query else r for r in (guessed, stated, more))
            a, b, c = (metric.function(each, **metric.example) for each in lists)
            assert any("relevant=" in note for note in a.notes) == (b != c), metric.name
            assert not any("assumed" in note for note in b.notes)
