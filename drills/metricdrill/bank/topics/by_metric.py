"""The bank's slips for a metric of the library, on whatever arguments that metric was given.

Each function takes the metric's result and then its arguments by name, which the metric has
checked already. It gives the likeliest slips first, and none where the bank knows of none.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, compress
from typing import Any

import metricbook as mb
from metricbook.metrics import columns, door, texts
from metricbook.metrics.classes import ByClass
from metricbook.metrics.counts import Matrix
from metricbook.metrics.proportions import LISTED
from metricbook.working import Working, column, given, mean, step

from ...questions.mistake import Slip
from ..calculation import Calculation, solved
from ..catalogue import slip
from ..dice import Dice
from .benchmarks import slips as benchmarks
from .classification import slips as classification
from .classification.calculations import imbalance, positives
from .experiments import slips as experiments
from .generation import slips as generation
from .losses import slips as losses
from .multiclass import slips as multiclass
from .rag import slips as rag
from .regression import calculations as errors
from .regression import slips as regression
from .retrieval import slips as retrieval
from .thresholds import slips as thresholds

MOST_ROWS = 1000  # far more than anyone works by hand

Found = Iterable[Slip]  # `chain` joins a skill's likely slips and its extra ones


def _of_skill(skill: Calculation, numbers: object) -> Found:
    problem = solved(skill, Dice(0), numbers)
    return [*problem.slips, *problem.extra_slips]


def _without(slips: Found, *ids: str) -> Found:
    return [each for each in slips if each.mistake.id not in ids]


# Labels and counts.


def _of_one_class(skill: Calculation, key: Working, y_true: Any, y_pred: Any, **a: Any) -> Found:
    if a.get("average"):
        return _of_average(skill.id, key, door.groups(y_true, y_pred, None, a["average"]), **a)
    c = door.counts(y_true, y_pred, a["positive"])
    if "beta" in a:
        return classification.of_fbeta(key, c, given("β", a["beta"]))
    return _of_skill(skill, c)


def _of_any_classes(skill: Calculation, _: Working, y_true: Any, y_pred: Any, **a: Any) -> Found:
    c = door.counts_or_matrix(y_true, y_pred, a["positive"], needs_y_pred=False)
    if not isinstance(c, Matrix):
        return _of_skill(skill, c)
    rarer = min(c.classes, key=c.actual.__getitem__)
    return _of_skill(skill, c.against_rest(rarer)) if len(c.classes) == 2 else []


def _of_average(metric: str, key: Working, groups: door.GroupCounts, **a: Any) -> Found:
    hits = column("TP", [c.tp for c in groups.counts])
    actual = column("actual", [c.tp + c.fn for c in groups.counts])
    predicted = column("predicted", [c.tp + c.fp for c in groups.counts])
    table = key.name, hits, actual, predicted
    match metric, a["average"], bool(groups.shown):  # only classes, not needs, come with a matrix
        case "precision" | "recall", "macro", _:
            slips = chain(*multiclass.of_macro_rate(*table, by_column=metric == "precision"))
        case "f1", "macro", _:
            slips = chain(*multiclass.of_macro_f1(*table))
        case "f1", "micro", True:
            slips = chain(*multiclass.of_micro_f1(*table))
        case "precision" | "recall", "micro", _:
            below = predicted if metric == "precision" else actual
            return [multiclass.macro_instead(key.name, hits / below)]
        case _:
            return []
    return slips if groups.shown else _without(slips, "macro-counts-tn", "macro-over-everything")


def _of_cost(key: Working, y_true: Any, scores: Any, **a: Any) -> Found:
    c = door.counts(y_true, scores, a["positive"], a["threshold"])
    for mistake, cost in thresholds.of_cost("total cost", key.part("total cost"), c):
        yield Slip(mistake, step(key.name, cost / key.part("n")))


# Scores and probabilities.


def _rows(y_true: Any, values: Any, a: dict[str, Any]) -> tuple[list[int], list[Any]] | ByClass:
    """The outcomes as 1 and 0, with their scores; or else a table of more than two classes."""
    data = door.scores_or_classes("scores", y_true, values, a["positive"], a["labels"], None)
    if isinstance(data, ByClass):
        return data
    return [*map(int, data[0].tolist())], data[1].tolist()


def _of_roc_auc(key: Working, y_true: Any, scores: Any, **a: Any) -> Found:
    if isinstance(rows := _rows(y_true, scores, a), ByClass):
        return []
    labels, values = rows
    highs, lows = compress(values, labels), compress(values, (1 - y for y in labels))
    return chain(*thresholds.of_roc_auc(key, [*highs], [*lows]))


def _of_pr_auc(key: Working, y_true: Any, scores: Any, **a: Any) -> Found:
    if isinstance(rows := _rows(y_true, scores, a), ByClass):
        return []
    falling = sorted(zip(*rows, strict=True), key=lambda row: (-row[1], row[0]))
    slips = chain(*thresholds.of_pr_auc(key, [label for label, _ in falling]))
    # That slip goes by the order alone, so it cannot count a tie as half.
    return [*_without(slips, "roc-auc-instead"), slip("roc-auc-instead", mb.roc_auc(*rows))]


def _of_cross_entropy(key: Working, y_true: Any, probabilities: Any, **a: Any) -> Found:
    if not isinstance(rows := _rows(y_true, probabilities, a), ByClass):
        return chain(*losses.of_cross_entropy(key, *rows))
    slips = losses.of_cross_entropy_classes(key, rows.table.tolist(), rows.places)
    return chain(*slips) if a["positive"] is None else []


def _of_brier(key: Working, y_true: Any, probabilities: Any, **a: Any) -> Found:
    rows = _rows(y_true, probabilities, a)
    return [] if isinstance(rows, ByClass) else chain(*losses.of_brier(key, *rows))


def _of_perplexity(_: Working, token_probabilities: Any) -> Found:
    each = columns.numbers("token_probabilities", token_probabilities).tolist()
    return chain(*losses.of_perplexity([(1 / given("p", p)).value for p in each]))


# Errors.


def _forecast(y_true: Any, y_pred: Any) -> errors.Forecast:
    actual, predicted = door.amounts(y_true, y_pred)
    exact = (column("", each.tolist()).cells for each in (actual, predicted))
    return errors.Forecast(*exact)


def _of_errors(skill: Calculation, _: Working, y_true: Any, y_pred: Any) -> Found:
    return _of_skill(skill, _forecast(y_true, y_pred))


def _of_r2(key: Working, y_true: Any, y_pred: Any) -> Found:
    f = _forecast(y_true, y_pred)
    usual = regression.of_r2(key, f.actual, f.error)
    negative = chain(*regression.of_negative_r2(key, f.actual, f.error))
    if key < 0:
        return [*negative, *usual]
    return [*usual, *_without(negative, "r2-clipped", "r2-sign-dropped")]


def _of_adjusted_r2(key: Working, y_true: Any, y_pred: Any, predictors: int) -> Found:
    n, p = _forecast(y_true, y_pred).n, given("p", predictors)
    return chain(*regression.of_adjusted_r2(key.part("R²"), n, p))


# Ranked lists.


def _top(r: mb.Ranking, k: int | None) -> mb.Ranking:
    return mb.Ranking(r.grades[: k and int(k)], r.judged)


def _of_average_precision(key: Working, r: mb.Ranking, k: int | None) -> Found:
    r = _top(r, k)
    return chain(retrieval.of_average_precision(key, r), *benchmarks.of_ap_unretrieved(key, r))


def _of_dcg(key: Working, r: mb.Ranking, k: int | None, gain: str) -> Found:
    return retrieval.of_dcg(key, r, len(_top(r, k).grades)) if gain == "linear" else []


def _of_ndcg(key: Working, r: mb.Ranking, k: int | None, gain: str) -> Found:
    k = min(int(k or max(len(r.grades), len(r.judged))), MOST_ROWS)
    return retrieval.of_ndcg(key, r, k, top=r.judged[0]) if gain == "linear" else []


def _of_mrr(key: Working, rankings: Iterable[mb.Ranking], k: int | None) -> Found:
    return retrieval.of_mrr(key, [top for r in rankings if (top := _top(r, k)).hits])


def _of_map(key: Working, rankings: list[mb.Ranking]) -> Found:
    lengths = column("list length", [len(r.grades) for r in rankings])
    return chain(*benchmarks.of_map(key, rankings, lengths))


# Texts.


def _one_pair(reference: Any, candidate: Any) -> tuple[str, str] | None:
    """The two texts, unless there are more than two or one of them has no words."""
    (references, text), *others = texts.items(reference, candidate, may_have_no_answer=True)
    if others or len(references) != 1 or not (texts.words(references[0]) and texts.words(text)):
        return None
    return references[0], text


def _of_rouge(key: Working, reference: Any, candidate: Any, kind: str, measure: str) -> Found:
    if not (pair := _one_pair(reference, candidate)):
        return []
    truth, text = (" ".join(texts.words(each)) for each in pair)
    unit = "2-gram" if kind == "2" else "word"
    if measure == "recall":
        return chain(*generation.of_rouge_recall(key, truth, text, kind))
    if measure == "f1":
        slips = chain(*generation.of_overlap_f1(key, truth, text, unit))
        return _without(slips, "answer-not-normalised", "exact-match-instead")
    if kind == "1":
        return chain(*generation.of_clipped_precision(key, truth, text))
    m, c, r = generation.counts(key, unit)
    recall = slip("over-reference-length", m / r, "recall")
    return [recall, *generation.other_denominators(m, c, r, measure)]


def _of_token_f1(key: Working, reference: Any, candidate: Any, squad: bool) -> Found:
    pair = _one_pair(reference, candidate) if key != 1 else None
    return chain(*generation.of_overlap_f1(key, *pair, "token")) if pair else []


def _of_exact_match(key: Working, reference: Any, candidate: Any, squad: bool) -> Found:
    items = texts.items(reference, candidate, may_have_no_answer=True)
    same = given("the same as typed", sum(text in references for references, text in items))
    yield slip("answer-not-normalised", same / key.part("answers"), key.name)
    yield slip("exact-match-partial-credit", mb.token_f1(reference, candidate, squad).alone())


def _of_bleu(key: Working, max_order: int, **_: Any) -> Found:
    c, r, g = map(key.part, ("c", "r", "geometric mean"))
    if 0 < c < r:
        yield from chain(*generation.of_brevity_penalty(key, c, r, g))
    if max_order == 4:
        yield from chain(*generation.of_bleu(key, *map(key.part, ("p1", "p2", "p3", "p4"))))


def _of_bertscore(key: Working, similarities: Any, measure: str) -> Found:
    if measure != "f1":
        return chain(*generation.of_bertscore(key, [[*row] for row in similarities], measure))
    p, r = key.part("precision"), key.part("recall")
    return [classification.arithmetic_mean(p, r), classification.two_dropped(p, r)]


# Counts of other things.


def _of_pass_at_k(key: Working, samples: int, correct: int, k: int) -> Found:
    return chain(*generation.of_pass_at_k(key, int(samples), int(correct), int(k)))


def _of_percentile(key: Working, values: Any, p: float) -> Found:
    ordered = sorted(columns.numbers("values", values).tolist())
    return chain(*rag.of_percentile(key, ordered, mean(column("value", ordered))))


def _of_mcnemar(key: Working, only_first: int, only_second: int) -> Found:
    fewer, more = sorted(map(int, (only_first, only_second)))
    if fewer == more:
        return []
    if fewer + more <= LISTED:
        return experiments.of_mcnemar(key, fewer, more)
    return [slip("one-sided-p", key.part("tail"), "p"), slip("p-complement", 1 - key, "1 − p")]


def _of_two_shares(key: Working, trials_a: int, trials_b: int, **_: Any) -> Found:
    yield slip("one-sided-p", key.part("tail"), "p")
    yield slip("p-complement", 1 - key, "1 − p")
    users = trials_a if trials_a == trials_b else math.nan
    for mistake, z in experiments.of_z(key.part("z"), users):
        tail = Working(math.erfc(abs(float(z)) / math.sqrt(2)) / 2, name="tail")
        yield Slip(mistake, step("p", 2 * tail).after(z))


SLIPS: dict[str, Callable[..., Found]] = {
    "precision": partial(_of_one_class, positives.precision),
    "recall": partial(_of_one_class, positives.recall),
    "f1": partial(_of_one_class, positives.f1),
    "fbeta": partial(_of_one_class, positives.fbeta),
    "specificity": partial(_of_one_class, imbalance.specificity),
    "false_positive_rate": partial(_of_one_class, imbalance.fpr),
    "accuracy": partial(_of_any_classes, positives.accuracy),
    "baseline_accuracy": partial(_of_any_classes, imbalance.baseline_accuracy),
    "balanced_accuracy": partial(_of_any_classes, imbalance.balanced_accuracy),
    "mcc": partial(_of_any_classes, imbalance.mcc),
    "cohen_kappa": partial(_of_any_classes, imbalance.kappa),
    "expected_cost": _of_cost,
    "roc_auc": _of_roc_auc,
    "pr_auc": _of_pr_auc,
    "cross_entropy": _of_cross_entropy,
    "brier": _of_brier,
    "perplexity": _of_perplexity,
    "mae": partial(_of_errors, errors.mae),
    "mse": partial(_of_errors, errors.mse),
    "rmse": partial(_of_errors, errors.rmse),
    "r2": _of_r2,
    "adjusted_r2": _of_adjusted_r2,
    "precision_at": lambda key, r, k: retrieval.of_precision_at(r, int(k)),
    "recall_at": lambda key, r, k: retrieval.of_recall_at(r, int(k)),
    "r_precision": lambda key, r: chain(*benchmarks.of_r_precision(key, r)),
    "average_precision": _of_average_precision,
    "dcg": _of_dcg,
    "ndcg": _of_ndcg,
    "mrr": _of_mrr,
    "mean_average_precision": _of_map,
    "rouge": _of_rouge,
    "token_f1": _of_token_f1,
    "exact_match": _of_exact_match,
    "bleu": _of_bleu,
    "bertscore": _of_bertscore,
    "pass_at_k": _of_pass_at_k,
    "faithfulness": lambda key, **_: [slip("unsupported-share", 1 - key, "share not supported")],
    "percentile": _of_percentile,
    "mcnemar": _of_mcnemar,
    "two_proportion_test": _of_two_shares,
}
