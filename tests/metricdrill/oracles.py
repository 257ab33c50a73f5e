"""Each numeric template's key, recomputed from the printed stem by other people's code.

A new template needs one entry in ORACLES: a function from a `Stem` to the right number.
"""

import re

import pytrec_eval
from sklearn import metrics


class Stem:
    """Only what the learner sees."""

    def __init__(self, question):
        self.text = " ".join(block for block in question.stem if isinstance(block, str))
        self.rows = {
            name: cells
            for table in question.stem
            if not isinstance(table, str)
            for name, *cells in table.rows
        }

    def number(self, pattern):
        """The number that stands at the # in a pattern."""
        found = re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), self.text)[1]
        return float(found) if "." in found else int(found)

    def row(self, name):
        return [float(cell) for cell in self.rows[name]]


def labels(stem):
    """(y_true, y_pred) from a table, from prose, or from named counts."""
    if stem.rows:
        (tp, fn), (fp, tn) = (map(int, cells) for cells in stem.rows.values())
    else:
        tp, fp, fn, tn = map(int, re.findall(r"\d+", stem.text)[1:5])
    assert tp + fp + fn + tn == stem.number("checks #")
    return [1] * (tp + fn) + [0] * (fp + tn), [1] * tp + [0] * fn + [1] * fp + [0] * tn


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


ORACLES = {
    "accuracy": lambda s: metrics.accuracy_score(*labels(s)),
    "precision": lambda s: metrics.precision_score(*labels(s)),
    "recall": lambda s: metrics.recall_score(*labels(s)),
    "f1": lambda s: metrics.f1_score(*labels(s)),
    "fbeta": lambda s: metrics.fbeta_score(*labels(s), beta=s.number("β = #")),
    "mae": lambda s: metrics.mean_absolute_error(*forecast(s)),
    "rmse": lambda s: metrics.root_mean_squared_error(*forecast(s)),
    "r2": lambda s: metrics.r2_score(*forecast(s)),
    "precision-at-k": lambda s: ranked(f"P_{s.number('P@#')}", s),
    "recall-at-k": lambda s: ranked(f"recall_{s.number('recall@#')}", s),
    "average-precision": lambda s: ranked("map", s),
    "ndcg": lambda s: trec(f"ndcg_cut_{s.number('@#')}", s.row("grade"), [s.number("of grade #")]),
}
