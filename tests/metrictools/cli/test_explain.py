import os
import subprocess
import sys

import pytest
from tests.commands import call_metricbook

import metricbook as mb
from metricbook.names import FAMILIES

METRICS = [name for name in mb.__all__ if name.islower() and name not in ("confusion", "by_slice")]


@pytest.fixture
def explain(monkeypatch, capsys):
    return lambda line: call_metricbook(monkeypatch, capsys, "explain", *line.split())


def test_every_metric_of_the_library_has_a_family():
    assert sorted(f.__name__ for family in FAMILIES.values() for f in family) == sorted(METRICS)


@pytest.mark.parametrize("name", METRICS)
def test_every_metric_explains_itself_on_an_example(explain, name):
    code, out, err = explain(name)
    assert (code, err) == (0, "")
    assert len(out.splitlines()) > 4
    assert max(map(len, out.splitlines())) <= 80
    assert name in explain("")[1]


TICKETS = "--actual 120,150,130,200,100 --predicted 110,155,140,170,105"
STRICT = "--tp 30 --fp 20 --fn 10"
SCORED = "--actual 0,0,1,1 --scores .1,.4,.35,.8"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"f1 {STRICT}", "≈ 0.667"),
        (f"F2 {STRICT}", "2.25 / 3.15"),
        (f"fbeta --beta 0.5 {STRICT}", "= 0.625"),
        (f"FPR {STRICT} --tn 940", "≈ 0.0208"),
        (f"expected_cost {STRICT} --tn 940 --fp-cost 1 --fn-cost 10", "120 / 1000"),
        ("precision --tp 0 --fp 0 --fn 40", "undefined: nothing was flagged"),
        ("recall --actual spam,ham,spam --predicted spam,ham,ham --positive spam", "1 / 2 = 0.5"),
        ("macro_f1 --actual 0,1,2,0,1,2 --predicted 0,2,1,0,0,1", "≈ 0.267"),
        (f"r2 {TICKETS}", "≈ 0.802"),
        (f"RMSE {TICKETS}", "≈ 15.166"),
        ("mse --actual 3,−0.5,2,7 --predicted 2.5,0,2,8", "= 0.375"),
        (f"roc-auc {SCORED}", "= 0.75"),
        (f"pr_auc {SCORED}", "≈ 0.833"),
        ("ndcg@5 --positions 1,4,8 --relevant 3", "≈ 0.6714"),
        ("ndcg_cut_5 --positions 1,4,8 --relevant 3", "≈ 0.6714"),
        ("ndcg --grades 1,3 --gain exponential", "≈ 0.7098"),
        ("P_10 --positions 1,4,8", "3 / 10 = 0.3"),
        ("ap --positions 1,4,7 --relevant 8", "≈ 0.241"),
        ("mrr --positions 1 --positions 2", "1.5 / 2 = 0.75"),
        ("perplexity --probabilities .25,.25", "≈ 4.000"),
        (
            "cross_entropy --actual spam,ham,spam --labels spam,ham "
            "--probabilities .9,.1 --probabilities .2,.8 --probabilities .7,.3",
            "≈ 0.228",
        ),
    ],
)
def test_known_results(explain, line, expected):
    code, out, _ = explain(line)
    assert code == 0
    assert expected in out


def test_a_list_of_unstated_length_is_not_called_short(explain):
    assert "The list has" not in explain("p@10 --positions 1,4")[1]
    assert "The list has 4 results" in explain("p@10 --positions 1,4 --length 4")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("presicion", "Did you mean precision?"),
        ("ndgc@5", "Did you mean ndcg@5?"),
        ("p@0", "at least 1"),
        ("p@5 -k 3 --positions 1", "already sets --k"),
        ("f1 --tp 3", "needs --fp and --fn"),
        ("f1 --tp -3 --fp 1 --fn 1", "at least 0"),
        ("f1 --tp 0.5 --fp 1 --fn 1", "--tp"),
        (f"fbeta {STRICT}", "needs --beta"),
        (f"accuracy {STRICT}", "tn"),
        (f"f1 {STRICT} --gain linear", "no use for --gain"),
        ("r2 --actual 1,x --predicted 1,2", "value 2 of --actual is 'x'"),
        ("r2 --actual 1,nan --predicted 1,2", "missing"),
        ("r2 --actual 1,,2 --predicted 1,2", "blank"),
        ("r2 --actual 1,2,3 --predicted 1,2", "differ in length"),
        ("f1 --actual a,b --predicted a,a", "--positive"),
        ("p@5 --positions 1,2 --relevant 1", "more hits"),
        ("p@5 --positions 1,a", "not a number"),
        ("p@5 --positions 1 --positions 2", "one list"),
    ],
)
def test_bad_input_gets_one_plain_message(explain, line, cause):
    code, out, err = explain(line)
    assert (code, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) == 1


def test_a_terminal_without_unicode_gets_ascii():
    done = subprocess.run(
        [sys.executable, "-m", "metricbook", "explain", "rmse"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert "sqrt 230 ~ 15.166" in done.stdout.decode("ascii")
