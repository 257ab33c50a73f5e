"""Chapter 04 computes its figures, and its lab does what the lesson says."""

import re

import numpy as np
import pytest
from sklearn import metrics
from tests.notebooks.workbook import lesson_text

from metricbook.labs.multiclass import averages_lab


def tickets(*rows):
    counts = np.ravel(rows)
    return np.repeat([0, 0, 0, 1, 1, 1, 2, 2, 2], counts), np.repeat([0, 1, 2] * 3, counts)


ROUTER = tickets((63, 7, 0), (4, 14, 2), (6, 1, 3))


def test_the_lesson_computes_every_figure():
    p, r, f1, _ = metrics.precision_recall_fscore_support(*ROUTER, average="macro")
    figures = [
        "security has TP 3, FN 7, FP 2 and TN 88",
        "accuracy 0.800 micro precision 0.800 micro recall 0.800 micro F1 0.800",
        f"weighted {metrics.f1_score(*ROUTER, average='weighted'):.3f}",
        f"mean of the F1s {f1:.3f} F1 of the means {2 * p * r / (p + r):.3f}",
        "macro recall 0.775, micro recall 13/103 ≈ 0.126",
        f"ours: accuracy 0.800, balanced accuracy {metrics.balanced_accuracy_score(*ROUTER):.3f}",
        "lazy: accuracy 0.700, balanced accuracy 0.333",
        f"ours: kappa {metrics.cohen_kappa_score(*ROUTER):.3f}, "
        f"MCC {metrics.matthews_corrcoef(*ROUTER):.3f}",
        "lazy: kappa 0.000, MCC undefined",
    ]
    text = lesson_text("04")
    assert [figure for figure in figures if figure not in text] == []


@pytest.mark.parametrize(
    ("billing", "found", "data"),
    [
        (70, 3, ROUTER),
        (500, 3, tickets((450, 50, 0), (4, 14, 2), (6, 1, 3))),
        (500, 0, tickets((450, 50, 0), (4, 14, 2), (9, 1, 0))),
        (10, 10, tickets((9, 1, 0), (4, 14, 2), (0, 0, 10))),
    ],
)
def test_the_lab_agrees_with_scikit_learn(billing, found, data):
    lab = averages_lab()
    lab.set(dict(zip(lab.controls, (billing, found), strict=True)))
    shown = re.findall(r"(?:accuracy|weighted F1|macro F1|macro recall) (0\.\d+)", lab.caption)
    assert list(map(float, shown)) == pytest.approx(
        [
            metrics.accuracy_score(*data),
            metrics.f1_score(*data, average="weighted"),
            metrics.f1_score(*data, average="macro"),
            metrics.balanced_accuracy_score(*data),
        ],
        abs=0.00051,
    )
