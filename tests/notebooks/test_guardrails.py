"""Chapter 09: its data, and the figures that its prose relies on, recounted with pandas."""

import runpy

import pandas as pd
import pytest
from tests.commands import ROOT
from tests.notebooks.workbook import lesson_text

from metricbook.labs.guardrails import guardrails_lab
from metrictools.contract import gate, read_contract

DATA = ROOT / "notebooks" / "data"
ROWS = pd.read_csv(DATA / "biopsies.csv")
MALIGNANT = ROWS[ROWS.diagnosis == "malignant"]


def test_the_script_makes_the_stored_table():
    header, *rows = runpy.run_path(str(DATA / "make_biopsies.py"))["table"]()
    made = pd.DataFrame(rows, columns=header).astype(ROWS.dtypes)
    pd.testing.assert_frame_equal(made, ROWS, atol=2e-4, rtol=0)


def test_the_total_rises_while_a_slice_falls():
    found = (MALIGNANT[["old_model", "new_model"]] >= 0.3).groupby(MALIGNANT.nuclei).sum()
    assert (len(ROWS), len(MALIGNANT), sum(MALIGNANT.nuclei == "small")) == (569, 212, 32)
    assert found.loc["small"].tolist() == [28, 23]
    assert found.loc["large"].tolist() == [151, 151 + 27]


def test_the_lower_threshold_meets_the_floor_but_is_worse_than_the_model_in_use():
    small = MALIGNANT[MALIGNANT.nuclei == "small"]
    assert (sum(small.new_model >= 0.15), sum(small.old_model >= 0.3)) == (27, 28)


def test_the_contract_is_the_one_that_the_lesson_describes():
    contract = read_contract(DATA / "biopsies.toml")
    assert [(r.metric, r.by, float(r.limit)) for r in contract.requirements] == [
        ("recall", None, 0.9),
        ("precision", None, 0.6),
        ("recall", "nuclei", 0.8),
    ]


def test_flagging_everything_passes_on_recall_and_is_stopped_by_precision():
    verdict = gate(read_contract(DATA / "biopsies.toml").with_data(threshold=0))
    assert [(check.name, check.score) for check in verdict.checks if not check.passed] == [
        ("precision", 212 / 569)
    ]


@pytest.mark.parametrize(
    "shown",
    [
        "old model: recall 0.844, precision 0.691",
        "new model: recall 0.948, precision 0.855",
        "precision is 0.373, below 0.6",
        "small is 0.719, below 0.8",
        "PASS: 4 of 4",
        f"small nuclei, new {27 / 32:.3f}, in use {28 / 32:.3f}: FAIL",
        "The ground truth has changed",
        "older: flagged 0.50, recall 0.80, FPR 0.20, precision 0.80",  # 50/100, 40/50, 10/50, 40/50
        "younger: flagged 0.32, recall 0.80, FPR 0.20, precision 0.50",  # and 16/20, 16/80, 16/32
    ],
)
def test_the_lesson_shows(shown):
    assert shown in lesson_text("09")


def test_the_lab_agrees_with_the_gate():
    lab, contract = guardrails_lab(), read_contract(DATA / "biopsies.toml")
    threshold, model, *_ = lab.controls
    for column, cut in [("new_model", 0.03), ("new_model", 0.18), ("old_model", 0.23)]:
        lab.set({model: column, threshold: cut})
        passed = gate(contract.with_data(score=column, threshold=cut)).passed
        assert ("passes the gate" in lab.caption) == passed == (cut == 0.18)


def test_the_lab_starts_at_the_lessons_threshold():
    assert guardrails_lab(0.15).caption.startswith("At threshold 0.15, the new model passes")
