import io
import json
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from tests.commands import call_metricbook

from metricbook import examples
from metrictools import progress

PRED, SCORE = "--truth y --pred p", "--truth y --score p"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Score a table, given as text or as columns."""

    def run(table, options):
        path = tmp_path / "table.csv"
        text = table if isinstance(table, str) else pd.DataFrame(table).to_csv(index=False)
        path.write_bytes(text.encode())
        return call_metricbook(monkeypatch, capsys, "score", path, *options.split())

    return run


@pytest.fixture
def report(run):
    def report(table, options):
        code, out, err = run(table, options + " --json")
        assert (code, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return report


def warnings(report):
    return " ".join(note for note in report["notes"] if note.startswith("Warning"))


def counted(tp, fp, fn, tn):
    return {"y": [1] * (tp + fn) + [0] * (fp + tn), "p": [1] * tp + [0] * fn + [1] * fp + [0] * tn}


TICKETS = {"y": examples.TICKETS_ACTUAL, "p": examples.TICKETS_PREDICTED}


def test_the_moderation_example_beside_flagging_nothing(report):
    found = report(counted(30, 20, 10, 940), PRED + " -m Accuracy -m precision -m F2")
    assert found["task"] == "binary"
    assert found["metrics"] == {"Accuracy": 0.97, "precision": 0.6, "F2": 5 / 7}
    assert found["baseline"] == {"Accuracy": 0.96, "precision": None, "F2": 0}


def test_the_tickets_example_with_its_working(run):
    code, out, _ = run(TICKETS, PRED + " --explain")
    assert code == 0
    for figure in ["Task: regression", "15.166", "1150 / 5800", "the mean, 140", "row 5", "78.3%"]:
        assert figure in " ".join(out.split())
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("size", [200, 1_200])
def test_scores_and_their_slices_agree_with_scikit_learn(report, size):
    random = np.random.default_rng(size)
    p = random.uniform(0.01, 0.99, size)
    frame = pd.DataFrame({"y": random.random(size) < p, "p": p, "g": random.choice([*"ab"], size)})

    def expected(y, p):
        return pytest.approx(
            {
                "roc_auc": sk.roc_auc_score(y, p),
                "pr_auc": sk.average_precision_score(y, p),
                "cross_entropy": sk.log_loss(y, p),
                "brier": sk.brier_score_loss(y, p),
                "accuracy": sk.accuracy_score(y, p >= 0.3),
                "balanced_accuracy": sk.balanced_accuracy_score(y, p >= 0.3),
                "precision": sk.precision_score(y, p >= 0.3),
                "recall": sk.recall_score(y, p >= 0.3),
                "f1": sk.f1_score(y, p >= 0.3),
            }
        )

    found = report(frame, SCORE + " --threshold 0.3 --by g")
    assert found["metrics"] == expected(frame.y, frame.p)
    for name, part in frame.groupby("g"):
        assert found["slices"][name]["size"] == len(part)
        assert found["slices"][name]["metrics"] == expected(part.y, part.p)
    assert found["baseline"]["roc_auc"] == 0.5
    assert found["baseline"]["pr_auc"] == pytest.approx(frame.y.mean())


@pytest.mark.parametrize("size", [200, 1_200])
def test_classes_and_amounts_agree_with_scikit_learn(report, size):
    random = np.random.default_rng(size)
    y, p = random.choice(["cat", "dog", "eel"], (2, size), p=[0.2, 0.7, 0.1])
    found = report({"y": y, "p": p}, PRED + " --explain")
    for how in "macro", "weighted":
        assert found["metrics"][f"{how}_f1"] == pytest.approx(sk.f1_score(y, p, average=how))
    assert found["baseline"]["accuracy"] == pytest.approx((y == "dog").mean())
    assert "eel" in found["working"]["macro_f1"]
    one = report({"y": y, "p": p}, PRED + " --positive eel -m recall")
    assert one["metrics"]["recall"] == pytest.approx(sk.recall_score(y == "eel", p == "eel"))

    y, p = random.normal(1e6, 5, (2, size))
    found = report({"y": y, "p": p}, PRED)
    assert found["metrics"]["mae"] == pytest.approx(sk.mean_absolute_error(y, p))
    assert found["metrics"]["r2"] == pytest.approx(sk.r2_score(y, p))
    assert found["baseline"]["r2"] == 0


@pytest.mark.parametrize(
    ("y", "p", "options", "task"),
    [
        ("1 0 1", "1.0 0.0 0.0", "", "binary"),
        ("True False", "1 0", "", "binary"),
        ("WAHR FALSCH", "1 0", "", "binary"),
        ("VRAI FAUX", "0.9 0.2", "", "scored"),
        ("< = >", "= = >=", "", "multiclass"),
        ("1 -1", "1 1", "", "binary"),
        ("0 0", "0 0", "", "binary"),
        ("yes no", "no no", "-m accuracy", "binary"),
        ("1 0 1", "0.9 0.2 0.4", "", "scored"),
        ("yes no", "0.9 0.2", "--positive YES", "scored"),
        ("1 0 1", "0.9 0.2 0.4", "--task regression", "regression"),
        ("a b c", "a b b", "", "multiclass"),
        ("none mild bad", "none none bad", "", "multiclass"),
        ("1 2 3", "1 2 2", "", "multiclass"),
        ("1 2 3+", "1 2 2", "--task multiclass", "multiclass"),
        ("1 2 3", "1 2 2", "-m mae", "regression"),
        ("1 2 3", "1.5 2 2", "", "regression"),
        ("120 150 130", "150 150 150", "", "regression"),
        ("200 404 500", "200 404 404", "-m accuracy", "multiclass"),
    ],
)
def test_the_task_is_recognised(report, y, p, options, task):
    assert report({"y": y.split(), "p": p.split()}, f"{PRED} {options}")["task"] == task


def test_spellings_of_a_label_are_one_class_and_the_report_says_so(report):
    found = report("y,p\nYes,yes \nYES,no\nno,No\n", PRED + " --positive yes")
    assert (found["task"], found["metrics"]["recall"]) == ("binary", 0.5)
    assert any("'Yes' = 'YES' = 'yes'" in note for note in found["notes"])


def test_undefined_and_infinite_are_null_with_a_reason(report):
    found = report("y,p\n1,0\n0,0.1\n", SCORE + " -m precision -m log_loss")
    assert found["metrics"] == {"precision": None, "log_loss": None}
    assert "precision is undefined: nothing was flagged." in found["notes"]
    assert any("log_loss is infinite" in note for note in found["notes"])


def test_scores_that_are_not_probabilities_get_no_threshold_unasked(report):
    assert list(report("y,p\n1,3\n0,-2\n", SCORE)["metrics"]) == ["roc_auc", "pr_auc"]


def test_the_worst_slice_follows_each_metrics_direction(report):
    found = report("y,p,g\n0,2,NA\n100,102,NA\n1,2,EU\n2,1,eu\n", PRED + " --by g -m mae -m r2")
    assert found["worst_slice"] == {"mae": "NA", "r2": "EU"}


def test_a_decimal_mark_can_be_stated(report):
    table = "y;p\n1,150;1\n"
    assert report(table, PRED + " -m mae --decimal comma")["metrics"] == {"mae": 0.15}
    assert report(table, PRED + " -m mae --decimal point")["metrics"] == {"mae": 1149}


# 40 positives, each outscored by 40 of the 960 negatives.
FLATTERED = {"y": [0] * 40 + [1] * 40 + [0] * 920, "p": [0.9] * 40 + [0.8] * 40 + [0.1] * 920}
LAGGING = counted(160, 0, 40, 200) | {"g": ["a"] * 150 + ["b"] * 50 + ["a", "b"] * 100}


@pytest.mark.parametrize(
    ("table", "options", "warning"),
    [
        (counted(30, 20, 10, 940), PRED, "Accuracy 0.97 is near the baseline of 0.96"),
        (counted(36, 84, 4, 876), PRED, "Accuracy 0.912 is below the baseline"),
        (TICKETS | {"p": examples.TICKETS_FLAT}, PRED, "R² is negative, −1.379"),
        (TICKETS, PRED, "row 5 (actual 200, predicted 170) is 78.3%"),
        (FLATTERED, SCORE, "ROC-AUC 0.958 flatters"),
        (LAGGING, PRED + " --by g -m recall", "'b' does far worse than the whole: recall 0.2"),
        (counted(4, 0, 1, 5), PRED, "Too few positives to tell: with 5"),
        (counted(0, 1, 0, 5), PRED, "no positives"),
    ],
)
def test_each_trap_is_warned_of(report, table, options, warning):
    assert warning in warnings(report(table, options))


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (counted(90, 10, 10, 90) | {"g": ["a", "b"] * 100}, PRED + " --by g"),
        (counted(39, 1, 1, 959), SCORE),
        ({"y": range(100, 200), "p": range(101, 201)}, PRED),
    ],
)
def test_a_sound_result_gets_no_warning(report, table, options):
    assert warnings(report(table, options)) == ""


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ("y,q\n1,1\n", PRED, "no column 'p'. Its columns are 'y', 'q'"),
        ("y,p\n", PRED, "no rows"),
        ("y,p\n1,1\n0,\n", PRED, "row 3, column 'p': the value is missing"),
        ("y,p\na,a\nb,b\nNA,b\n", PRED, "row 4, column 'y': the value is missing"),
        ("y,p\n1,1\n0,0\n1,oops\n", PRED, "row 4, column 'p': 'oops' is not a number"),
        ("y,p\n1.5,1\n2,2\n3,oops\n", PRED, "row 4, column 'p': 'oops'"),
        ("y,p\n1,0.5\n0,high\n", SCORE, "row 3, column 'p': 'high'"),
        ("y,p\na,a\nb,#REF!\n", PRED, "row 3, column 'p': '#REF!' is a formula"),
        ("y,p,g\n1,1,a\n0,0,\n", PRED + " --by g", "row 3, column 'g': the value is missing"),
        ("m,y,p\nJan,1.5,2\nFeb,2,2\nTotal,3.5,4\n", PRED, "row 4, says 'Total'"),
        ("y,p\n1e200,1\n2.5,1\n", PRED, "limit"),
        ("y,p\nyes,no\nno,no\n", PRED, "--positive"),
        ("y,p\nyes,1\nno,0\n", PRED, "no label is in both"),
        ("y,p\nyes,no\n", PRED + " --positive si", "'si' is not among the labels"),
        ("y,p\na,a\nb,c\n", PRED + " -m f1", "macro_f1"),
        ("y,p\n1.5,0.2\n2.5,0.1\n", SCORE, "holds amounts"),
        ("y,p\n1,1\n", PRED + " -m auc", "needs scores"),
        ("y,p\n1,1\n", PRED + " -m recal", "Did you mean recall?"),
        ("y,p\n1,1\n", PRED + " -m fbeta", "as in f2"),
        ("y,p\n1,1\n", PRED + " -m ndcg@5", "not computed from a table"),
        ("y,p\n1,1\n", PRED + " -m mae -m f1", "does not suit"),
        ("y,p\n1,1\n", PRED + " --threshold 0.5", "is for scores"),
        ("y,p\n1,1\n", PRED + " --task ranking", "Choose one of"),
        ("y,p\n1,1\n", "--truth y", "--pred"),
        ("y,p\n1,1\n", "--truth y --pred Y", "both the truth"),
        ("y,p\n1,1\n", SCORE + " --threshold nan", "finite"),
        ("y,p\n1,3\n0,0\n", SCORE + " -m f1", "--threshold"),
        ("y,p\n1,3\n0,0\n", SCORE + " -m brier", "row 2 is 3"),
        ("y;p\n1,150;1\n", PRED, "--decimal point or --decimal comma"),
        (counted(201, 0, 0, 0) | {"g": range(201)}, PRED + " --by g", "limit is 200 slices"),
        ({"y": [f"id{n}" for n in range(10_001)], "p": "a"}, PRED, "10,000 different values"),
    ],
)
def test_bad_input_is_one_plain_message(run, table, options, cause):
    code, out, err = run(table, options)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_read_shows_progress_on_a_terminal_only(monkeypatch, terminal):
    stderr = io.StringIO()
    stderr.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stderr)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    with progress.progress_bar():
        progress.advance_to(0.4)
    assert ("40%" in stderr.getvalue()) == terminal


def test_a_tiny_slice_does_not_hide_a_large_one_that_lags(report):
    table = LAGGING | {"g": [*LAGGING["g"][:199], "tiny", *LAGGING["g"][200:]]}
    found = report(table, PRED + " --by g -m recall")
    assert found["worst_slice"] == {"recall": "tiny"}
    assert "'b' does far worse" in warnings(found)


def test_equal_slices_have_no_worst_and_an_undefined_one_has_its_reason(run):
    _, out, _ = run("y,p,g\n1,1,a\n1,1,b\n0,0,c\n", PRED + " --by g -m recall")
    assert "No slice does worse than another." in out
    assert "In 'c', recall is undefined: there are no actual positives." in out


def test_skipped_rows_and_a_slice_named_na_are_noted(report):
    notes = " ".join(report("y,p,g\n1,1,EU\n,,\n0,0,NA\n", PRED + " --by g")["notes"])
    assert "Row 3 is empty" in notes
    assert "row 4, column 'g': 'NA' may mean missing" in notes


def test_too_many_slices_are_refused_before_the_rest_is_read(run):
    table = "y,p,g\n" + "".join(f"1,1,{n % 300}\n" for n in range(30_000)) + "1,1,1,ragged\n"
    assert "limit is 200 slices" in run(table, PRED + " --by g")[2]


def test_labels_cannot_send_escape_codes_or_merge_when_shortened(run, report):
    first, second = (f"{'x' * 30}{n}{'x' * 30}" for n in (1, 2))
    table = {"y": ["\x1b[31mred", first, second], "p": ["\x1b[31mred", second, first]}
    _, out, _ = run(table, PRED + " --explain --by y")
    assert "\x1b" not in out
    assert max(map(len, out.splitlines())) <= 80
    assert report(table, PRED + " --explain")["metrics"]["accuracy"] == pytest.approx(1 / 3)


def test_the_working_shows_the_confusion_matrix_once(run):
    _, out, _ = run(counted(30, 20, 10, 940), PRED + " --explain")
    assert out.count("TP = 30") == 1
    assert "30 / (30 + 10)" in out
