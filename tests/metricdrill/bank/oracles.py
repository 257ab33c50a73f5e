"""Each calculation's key, recomputed from the printed stem by other people's code.

A new template needs one entry in ORACLES: a function from a `Stem` to the right number.
"""

import re
from itertools import count
from statistics import geometric_mean, mean

import numpy as np
import pytrec_eval
from sklearn import metrics
from tests.metricdrill.bank.language_oracles import LANGUAGE_ORACLES


class Stem:
    """Only what the learner sees."""

    def __init__(self, question):
        self.text = " ".join(block for block in question.stem if isinstance(block, str))
        self.tables = [block for block in question.stem if not isinstance(block, str)]
        self.rows = {name: cells for table in self.tables[:1] for name, *cells in table.rows}

    def number(self, pattern):
        """The number that stands at the # in a pattern."""
        found = re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), self.text)[1]
        return float(found) if "." in found else int(found)

    def row(self, name):
        return [float(cell) for cell in self.rows[name]]

    def numbers(self):
        """Every number in the prose, in order, up to the precision that is asked for."""
        text = self.text.partition(" Give at least")[0]
        return [float(n) if "." in n else int(n) for n in re.findall(r"\d+(?:\.\d+)?", text)]

    def counts(self):
        """The rows of a table of whole numbers."""
        return [[int(cell) for cell in cells] for cells in self.rows.values()]


def labels(stem):
    """(y_true, y_pred) from a table, from prose, or from named counts."""
    if stem.rows:
        (tp, fn), (fp, tn) = (map(int, cells) for cells in stem.rows.values())
    else:
        tp, fp, fn, tn = map(int, re.findall(r"\d+", stem.text)[1:5])
    assert tp + fp + fn + tn == stem.number("checks #")
    return spelt_out(tp, fp, fn, tn)


def spelt_out(tp, fp, fn, tn=0):
    return [1] * (tp + fn) + [0] * (fp + tn), [1] * tp + [0] * fn + [1] * fp + [0] * tn


def specificity(y_true, y_pred):
    return metrics.recall_score(y_true, y_pred, pos_label=0)


def errors_from_rate(stem):
    """Try every count until the rate comes out."""
    tp, precision, recall = stem.numbers()
    rate = precision if "(FP)" in stem.text else recall
    return next(errors for errors in count() if tp / (tp + errors) <= rate + 1e-9)


def accuracy_from_prose(stem):
    n, positives, flagged, tp = stem.numbers()
    y_true = [i < positives for i in range(n)]
    y_pred = [i < tp or i >= n - (flagged - tp) for i in range(n)]
    return metrics.accuracy_score(y_true, y_pred)


def precision_from_rates(stem):
    """Bayes' rule, with no counts."""
    _, prior, caught, alarms = stem.numbers()
    return prior * caught / (prior * caught + (100 - prior) * alarms)


def auc_pairs(stem):
    highs, lows = (re.findall(r"0\.\d", part) for part in stem.text.split("Those that are")[1:])
    return metrics.roc_auc_score([1] * len(highs) + [0] * len(lows), list(map(float, highs + lows)))


def yes(cells):
    return [int(cell == "yes") for cell in cells]


def scored(stem):
    (table,) = stem.tables
    return yes(table.rows[0][1:]), [float(cell) for cell in table.header[1:]]


def at_threshold(stem):
    y_true, scores = scored(stem)
    y_pred = [int(score >= stem.number("score of #")) for score in scores]
    if "false positive rate" in stem.text:
        return 1 - specificity(y_true, y_pred)
    return asked(stem)(y_true, y_pred)


def asked(stem):
    return metrics.precision_score if "precision" in stem.text else metrics.recall_score


def costs(stem, miss):
    return [fp * stem.number("alarm costs #") + fn * miss for _, fp, fn in stem.counts()]


def break_even(stem):
    """Where the line through two differences in cost crosses zero."""
    at_0, at_1 = (np.subtract(*costs(stem, miss)) for miss in (0, 1))
    return at_0 / (at_0 - at_1)


def classes(stem):
    """(y_true, y_pred) from a labelled matrix."""
    pairs = [
        (actual.removeprefix("actually "), predicted.removeprefix("predicted "))
        for actual, cells in stem.rows.items()
        for predicted, cell in zip(stem.tables[0].header[1:], cells, strict=True)
        for _ in range(int(cell))
    ]
    assert len(pairs) == stem.number("each of #")
    return zip(*pairs, strict=True)


def one_against_rest(stem):
    return asked(stem)(*classes(stem), labels=re.findall('"(.+)"', stem.text), average=None)[0]


def error_share(stem):
    squares = np.subtract(*forecast(stem)) ** 2
    return squares.max() / squares.sum()


def adjusted_r2(stem):
    """One minus the ratio of the two unbiased variances, taking TSS as 1."""
    predictors, n, r2 = stem.numbers()[-3:]
    return 1 - ((1 - r2) / (n - predictors - 1)) / (1 / (n - 1))


def rmse_from_r2(stem):
    """Make up data with this R² and TSS, and measure it."""
    n, r2, tss = stem.numbers()[-3:]
    actual = np.arange(n) - (n - 1) / 2
    actual *= np.sqrt(tss / (actual**2).sum())
    predicted = actual * (1 - np.sqrt(1 - r2))
    assert np.isclose(metrics.r2_score(actual, predicted), r2)
    return metrics.root_mean_squared_error(actual, predicted)


def probabilities(stem):
    _, outcomes = stem.rows.values()
    return yes(outcomes), stem.row("probability")


def cross_entropy_classes(stem):
    names = stem.tables[0].header[1:-1]
    truth = [names.index(cells[-1]) for cells in stem.rows.values()]
    rows = [list(map(float, cells[:-1])) for cells in stem.rows.values()]
    return metrics.log_loss(truth, rows, labels=range(len(names)))


def perplexity(stem):
    return geometric_mean([int(cell.removeprefix("1/")) for cell in stem.rows["probability"]])


def forecast(stem):
    return stem.row("actual"), stem.row("predicted")


def trec(measure, grades, unretrieved):
    judged = {f"d{i}": int(grade) for i, grade in enumerate([*grades, *unretrieved])}
    run = {f"d{i}": -float(i) for i in range(len(grades))}
    scores = pytrec_eval.RelevanceEvaluator({"q": judged}, {measure}).evaluate({"q": run})
    return scores["q"][measure]


def ranked(measure, stem):
    if stem.rows:
        grades = [mark == "yes" for mark in stem.rows["relevant"]]
    else:
        hits = re.findall(r"\d+", re.search(r"ranks ([^.]+)", stem.text)[1])
        grades = [str(rank + 1) in hits for rank in range(stem.number("returns #"))]
    return trec(measure, grades, [1] * (stem.number(r"# \w+ are relevant") - sum(grades)))


def at_ranks(measure, stem, ranks, relevant):
    hits = re.findall(r"\d+", ranks)
    grades = [str(rank + 1) in hits for rank in range(stem.number("returns #"))]
    return trec(measure, grades, [1] * (relevant - len(hits)))


def over_queries(measure, stem):
    return mean(at_ranks(measure, stem, ranks, int(n)) for ranks, n in stem.rows.values())


def ap_unretrieved(stem):
    _, *ranks, missing = stem.numbers()
    return at_ranks("map", stem, str(ranks), len(ranks) + missing)


def map_from_groups(stem):
    n, easy, few, hard = stem.numbers()
    return mean([easy] * few + [hard] * (n - few))


def over_needs(stem):
    """Each need is a label, with documents of its own."""
    relevant, retrieved, both = stem.counts()
    y_true, y_pred = [], []
    for need, tp in enumerate(both):
        truth, flags = spelt_out(tp, retrieved[need] - tp, relevant[need] - tp)
        y_true += [need if flag else -1 for flag in truth]
        y_pred += [need if flag else -1 for flag in flags]
    average = re.search("macro|micro", stem.text)[0]
    return asked(stem)(y_true, y_pred, labels=range(len(both)), average=average)


def each(metric, stem):
    """The metric of each row of TP, FP and FN."""
    return [metric(*spelt_out(*counts)) for counts in stem.counts()]


def overall_from_slices(stem):
    _, positives, recalls = np.array([stem.row(name) for name in stem.rows]).T
    return np.average(recalls, weights=positives)


def hidden_slice(stem):
    overall, n, many, few, known = stem.numbers()
    assert many + few == n
    return np.linalg.solve([[many, few], [1, 0]], [overall * n, known])[1] / 100


def precision_floor(stem):
    both = zip(each(metrics.precision_score, stem), each(metrics.recall_score, stem), strict=True)
    return max(recall for precision, recall in both if precision >= stem.number("at least #"))


ORACLES = {
    **LANGUAGE_ORACLES,
    "accuracy": lambda s: metrics.accuracy_score(*labels(s)),
    "precision": lambda s: metrics.precision_score(*labels(s)),
    "recall": lambda s: metrics.recall_score(*labels(s)),
    "f1": lambda s: metrics.f1_score(*labels(s)),
    "fbeta": lambda s: metrics.fbeta_score(*labels(s), beta=s.number("β = #")),
    "specificity": lambda s: specificity(*labels(s)),
    "fpr": lambda s: 1 - specificity(*labels(s)),
    "baseline-accuracy": lambda s: max(np.bincount(labels(s)[0])) / s.number("checks #"),
    "balanced-accuracy": lambda s: metrics.balanced_accuracy_score(*labels(s)),
    "mcc": lambda s: metrics.matthews_corrcoef(*labels(s)),
    "kappa": lambda s: metrics.cohen_kappa_score(*labels(s)),
    "errors-from-rate": errors_from_rate,
    "accuracy-from-prose": accuracy_from_prose,
    "precision-from-rates": precision_from_rates,
    "compare-f1": lambda s: max(each(metrics.f1_score, s)),
    "auc-pairs": auc_pairs,
    "pr-auc": lambda s: metrics.average_precision_score(*scored(s)),
    "at-threshold": at_threshold,
    "cheaper-threshold": lambda s: min(costs(s, s.number("miss costs #"))),
    "break-even": break_even,
    "one-against-rest": one_against_rest,
    "macro-average": lambda s: asked(s)(*classes(s), average="macro"),
    "macro-f1": lambda s: metrics.f1_score(*classes(s), average="macro"),
    "micro-f1": lambda s: metrics.f1_score(*classes(s), average="micro"),
    "mae": lambda s: metrics.mean_absolute_error(*forecast(s)),
    "rmse": lambda s: metrics.root_mean_squared_error(*forecast(s)),
    "r2": lambda s: metrics.r2_score(*forecast(s)),
    "mse": lambda s: metrics.mean_squared_error(*forecast(s)),
    "error-share": error_share,
    "r2-poor-fit": lambda s: metrics.r2_score(*forecast(s)),
    "adjusted-r2": adjusted_r2,
    "rmse-from-r2": rmse_from_r2,
    "cross-entropy": lambda s: metrics.log_loss(*probabilities(s)),
    "cross-entropy-classes": cross_entropy_classes,
    "perplexity": perplexity,
    "brier": lambda s: metrics.brier_score_loss(*probabilities(s)),
    "precision-at-k": lambda s: ranked(f"P_{s.number('P@#')}", s),
    "recall-at-k": lambda s: ranked(f"recall_{s.number('recall@#')}", s),
    "average-precision": lambda s: ranked("map", s),
    "ndcg": lambda s: trec(f"ndcg_cut_{s.number('@#')}", s.row("grade"), [s.number("of grade #")]),
    "dcg": lambda s: metrics.dcg_score([s.row("grade")], [range(s.number("@#"), 0, -1)]),
    "mrr": lambda s: over_queries("recip_rank", s),
    "map": lambda s: over_queries("map", s),
    "map-from-groups": map_from_groups,
    "r-precision": lambda s: ranked("Rprec", s),
    "ap-unretrieved": ap_unretrieved,
    "macro-over-needs": over_needs,
    "micro-over-needs": over_needs,
    "worst-slice": lambda s: min(each(metrics.recall_score, s)),
    "overall-from-slices": overall_from_slices,
    "hidden-slice": hidden_slice,
    "precision-floor": precision_floor,
}
