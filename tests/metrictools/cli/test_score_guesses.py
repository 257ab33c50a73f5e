"""Where a guess would change a score, `score` stops and names the option that settles it."""

import shlex

import pytest
from tests.commands import call_metricbook

PRED = "t.csv --truth y --pred p"
SHOPS = ["a,10.5,30", "b,20,10", "c,30,20", "d,15,35", "e,35,15"]
MORE = ["f,1,2", "g,4,3", "h,7,9"]


def table(*rows, header="y,p"):
    return {"t.csv": "\n".join([header, *rows]) + "\n"}


def shops(*rows):
    return table(*rows, header="shop,y,p")


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ([*SHOPS, "Gesamt,110.5,110"], 7),
        ([*SHOPS, ",110.5,110"], 7),
        ([*SHOPS, "合計,111,110"], 7),
        (["all,110.5,110", *SHOPS], 2),
        ([*SHOPS[:2], "World,110.5,110", *SHOPS[2:]], 4),
        ([*SHOPS, "Mittel,22.1,22"], 7),
        ([*SHOPS, ",110.5,110", ",22.1,22"], 7),
        ([*SHOPS, "north,110.5,110", *MORE, "south,12,14"], 7),
        (["north,110.5,110", *SHOPS, "south,12,14", *MORE], 8),
        (["a,1,1", "b,0,1", "c,1,0", "d,1,1", "e,0,1", ",3,4"], 7),
        (["a,yes,0.9", "b,no,0.2", "c,yes,0.6", ",Summa,1.7"], 5),
    ],
)
def test_a_row_of_totals_is_refused_by_its_row(score, rows, row):
    message = score(PRED, shops(*rows), fails=True)
    assert f"row {row}, holds the" in message
    assert "--all-rows" in message


def test_r2_with_and_without_the_totals(score):
    assert round(score(PRED, shops(*SHOPS))["metrics"]["r2"], 1) == -2.3
    found = score(f"{PRED} --all-rows", shops(*SHOPS, "Total,110.5,110"))
    assert round(found["metrics"]["r2"], 3) == 0.801


@pytest.mark.parametrize(
    "values",
    ["10 20 30", "1 2 3 6", "1 2 4 5 3", "0 0 0 0", "50 50 50 50", "10 20 30 60 20 90 40"],
)
def test_small_whole_numbers_that_happen_to_add_up_are_scored(score, values):
    rows = [f"{value},{value}" for value in values.split()]
    assert score(f"{PRED} -m mae", table(*rows))["size"] == len(rows)


def test_a_prediction_that_is_no_class_does_not_count_as_a_negative(score):
    files = table(*["yes,yes", "no,no"] * 20, *["no,ERROR"] * 160)
    message = score(f"{PRED} --positive yes", files, fails=True)
    assert "'ERROR' in 160 rows, from row 42" in message
    assert score(f"{PRED} --positive yes --is-class ERROR")["metrics"]["specificity"] == 1
    assert score(PRED)["metrics"]["accuracy"] == 0.2
    assert score(f"{PRED} --positive yes", table("yes,yes", "yes,no"))["metrics"]["recall"] == 0.5


@pytest.mark.parametrize("pair", ["a A", "1.1 1.10", "7 007", "Co CO", "Aa AA", "ж Ж"])
def test_spellings_that_may_be_two_labels_are_refused(score, pair):
    first, second = pair.split()
    files = table(f"{first},{second}", f"{second},{first}")
    options = f"{PRED} --task multiclass -m accuracy"
    assert ", ".join(map(repr, sorted([first, second]))) in score(options, files, fails=True)
    assert score(f"{options} --labels exact")["metrics"] == {"accuracy": 0}
    assert score(f"{options} --labels loose")["metrics"] == {"accuracy": 1}


@pytest.mark.parametrize("pair", ["Cat cat", "1 1.0", "True 1", "No no", "Y y", "EU eu", "-1 −1"])
def test_one_label_in_two_spellings_needs_no_option(score, pair):
    first, second = pair.split()
    files = table(f"{first},{second}", f"{second},{first}")
    assert score(f"{PRED} -m accuracy", files)["metrics"] == {"accuracy": 1}


def test_exact_labels_hold_for_the_positive_class_ignored_rows_and_slices(score):
    files = table("a,a,x", "A,a,x", "A,A,X", "b,A,X", "B,A,X", header="y,p,g")
    found = score(f"{PRED} --labels exact --positive A --ignore B --by g -m precision", files)
    assert (found["size"], found["metrics"], [*found["slices"]]) == (4, {"precision": 0.5}, [*"Xx"])
    files = table("1,1,x", "1,0,X", header="y,p,g")
    assert "Column 'g' has 'X', 'x'" in score(f"{PRED} --by g", files, fails=True)


@pytest.mark.parametrize("real", [("1,0", "0,1"), ("B,O", "O,B"), ("2.5,3", "7,6")])
def test_a_truth_of_minus_100_is_refused_until_an_option_says_what_it_is(score, real):
    files = table(*real, "-100,-100")
    assert "--ignore=-100" in score(PRED, files, fails=True)
    named = "-m mae" if "." in real[0] else "-m accuracy"
    assert score(f"{PRED} {named} --ignore=-100")["size"] == 2
    assert score(f"{PRED} {named} --is-class -100")["size"] == 3


def test_minus_100_among_other_negative_amounts_is_an_amount(score):
    assert score(PRED, table("-100,-90", "-35,-30", "70,61"))["metrics"]["mae"] == 8


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["1,0.9", "0,0.8", "1,0.6", "0,0.95"], "confidence in the label that it predicted"),
        (["1,0.1", "0,0.8", "1,0.4", "0,0.3"], "scores of the other class"),
    ],
)
def test_scores_that_are_not_of_the_positive_class_are_warned_of(score, rows, cause):
    assert cause in " ".join(score("t.csv --truth y --score p", table(*rows))["notes"])


@pytest.mark.parametrize("label", ["#N/A", "<NA>", "?", "time out", "it's $5; no"])
def test_an_advised_option_works_when_pasted_into_a_shell(score, monkeypatch, capsys, label):
    options = f"{PRED} --positive yes"
    message = score(options, table("yes,yes", "no,no", f"no,{label}"), fails=True)
    pasted = shlex.split(f"score {options} {message.rpartition(' add ')[2]}", comments=True)
    assert pasted[-2:] == ["--is-class", label]
    assert call_metricbook(monkeypatch, capsys, *pasted)[0] == 0
