import os
import subprocess
import sys

import pytest
from tests.commands import call_metricbook

import metricbook as mb

METRICS = [name for name in mb.__all__ if name.islower() and name not in ("confusion", "by_slice")]


@pytest.fixture
def explain(monkeypatch, capsys):
    return lambda line: call_metricbook(monkeypatch, capsys, "explain", *line.split())


@pytest.mark.slow
@pytest.mark.parametrize("name", METRICS)
def test_every_metric_explains_itself_on_an_example(explain, name):
    code, out, err = explain(name)
    assert (code, err) == (0, "")
    assert len(out.splitlines()) > 4
    assert max(map(len, out.splitlines())) <= 80


def test_every_metric_is_listed(explain):
    assert set(METRICS) <= set(explain("")[1].replace(",", " ").split())


TICKETS = "--actual 120,150,130,200,100 --predicted 110,155,140,170,105"
STRICT = "--tp 30 --fp 20 --fn 10"
SCORED = "--actual 0,0,1,1 --scores .1,.4,.35,.8"


@pytest.mark.slow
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
        ("mrr@3 --positions 2 --positions 4", "0.5 / 2 = 0.25"),
        ("baseline_accuracy --actual a,a,b,a", "3 / 4 = 0.75"),
        (f"expected_cost {SCORED} --threshold .4 --fp-cost 1 --fn-cost 9", "10 / 4 = 2.5"),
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


@pytest.mark.parametrize("name", ["ap@5", "map", "recall@5", "rprec", "ndcg"])
def test_an_assumed_number_of_relevant_documents_is_named_with_its_flag(explain, name):
    for data, flag in {"--positions 1,4,7": "--relevant", "--grades 1,0,1": "--judged"}.items():
        out = explain(f"{name} {data}")[1]
        assert "assumed" in out
        assert f"{flag}." in out
        assert max(map(len, out.splitlines())) <= 80
    assert "assumed" not in explain(f"{name} --positions 1,4,7 --relevant 3")[1]


NEW_METRIC = """
from metricbook.metrics.declaration import Inputs, declare
from metricbook.working import given, step

@declare(
    "length ratio", task="generation", topic="benchmarks", formula="", rewards="", use="", trap="",
    inputs=Inputs("sentences", ("model_text", "own_text"), ("a b c d", "a b")),
    variants={"letter_ratio": {"by_letter": True}},
)
def length_ratio(model_text: str, own_text: str, by_letter: bool = False):
    a, b = (len(text if by_letter else text.split()) for text in (model_text, own_text))
    return step("ratio", given("own", b) / given("model", a))

from metrictools.cli.explain import explain
own = "length_ratio --model-text abcde --own-text a --by-letter"
for line in "length-ratio", "letter_ratio", own:
    explain(line.split(), standalone_mode=False)
"""


def test_a_metric_of_a_new_kind_needs_only_its_declaration():
    out = subprocess.check_output([sys.executable, "-X", "utf8", "-c", NEW_METRIC]).decode()
    assert all(result in out for result in ("2 / 4 = 0.5", "3 / 7 ≈ 0.429", "1 / 5 = 0.2"))
