import json
from dataclasses import replace

import pytest
from tests.commands import call_metricbook
from tests.metrictools.contract.stored import FORMAT_1, edit

from metrictools.contract import Contract, Requirement, gate, read_contract, verdict, write_contract
from metrictools.runs.judged import RunSource

CONTRACT = "run-contract.toml"


@pytest.fixture
def run(folder, monkeypatch, capsys):
    """The gate on the stored contract, after replacing some text in one of its files."""

    def run(name=CONTRACT, old="", new="", *options):
        edit(folder / name, old, new)
        return call_metricbook(monkeypatch, capsys, "gate", folder / CONTRACT, *options)

    return run


def floor_on_each_query(folder, results, judgments, floor):
    (folder / "r").write_text(results)
    (folder / "j").write_text(judgments)
    each = Requirement("rr", at_least=floor, by="query")
    source = RunSource(folder / "r", folder / "j")
    draft = Contract("Harm.", source, Requirement("mrr", at_least=0), (each,))
    return gate(replace(draft, truth_sha256=verdict.load(draft).truth_sha256()))


def test_format_1_passes_with_its_headline_exactly_on_the_limit(run):
    code, out, _ = run(CONTRACT, "", "", "--json")
    checks = json.loads(out)["checks"]
    assert code == 0
    expected = [(1 + 1 / 2 + 0) / 3, (1 / 3 + 1 + 1) / 3, 1 / 3, 1 / 2]
    assert [check["value"] for check in checks] == pytest.approx(expected)
    assert [check["slice"] for check in checks] == [None, None, "q1", "q2"]


def test_a_written_contract_is_format_1(folder):
    write_contract(read_contract(folder / CONTRACT), folder / "again.toml")
    assert (folder / "again.toml").read_text("utf-8") == (FORMAT_1 / CONTRACT).read_text("utf-8")


def test_the_working_is_shown_for_a_mean_and_for_a_query(run):
    out = run(CONTRACT, "", "", "--explain")[1]
    assert "mean recall@3 = Σ recall@3 / n = 1.5 / 3 = 0.5" in out
    assert "ap, query: q2" in out
    assert "not retrieved" in out


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        ("search.run", "q1 Q0 c 3 1.5 tag\n", "", "recall@3 is 0.167, below 0.5"),
        ("search.run", "q2 Q0 d 1 9 tag\nq2 Q0 e 2 8 tag\n", "", "ap, query: q2 is 0, below"),
        (CONTRACT, '"q2"', '"q3"', "ap, query: q3 is undefined, which fails"),
        (CONTRACT, "0.5", "0.500000000001", "below 0.500000000001"),
    ],
)
def test_a_worse_run_exits_1_and_says_why(run, name, old, new, why):
    code, out, _ = run(name, old, new)
    assert code == 1
    assert why in " ".join(out.split())


def test_saving_the_judgments_again_leaves_them_frozen(folder):
    lines = (folder / "search.qrels").read_text("utf-8").replace(" 0 ", "\tQ0\t").splitlines()
    text = "\r\n\r\n".join(reversed(lines)).replace(" 2", " 2.0")
    (folder / "search.qrels").write_bytes(text.encode("utf-16"))
    assert gate(folder / CONTRACT)


@pytest.mark.parametrize("new", ["", "q1 0 b 0\n", "q1 0 B -1\n", "q1 0 b -1\nq9 0 b 0\n"])
def test_changed_judgments_are_an_error(run, new):
    code, out, err = run("search.qrels", "q1 0 b -1\n", new)
    assert (code, out) == (2, "")
    assert "a judgment was added, removed or given another grade" in err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('qrels = "search.qrels"', "", "qrels is missing"),
        ("qrels =", "judgments =", "The keys here are run, qrels"),
        ("level = 2", 'truth = "y"', "'truth' is not a known key"),
        ("level = 2", "level = 1.5", "level must be a whole number"),
        ("level = 2", "level = -1", "data.level is -1"),
        ("at_least = 0.5", "at_least = 0.5\nlevel = 1", "level belongs in [data]"),
        ('run = "search.run"', 'run = "search.qrels"', "swapped"),
        ('"recall@3"', '"recall"', "needs a cut-off"),
        ('"recall@3"', '"f1"', "not computed from a run"),
        ("k = 1", "k = 0", "at least 1"),
        ('"exponential"', '"squared"', "linear"),
        ('"query"', '"topic"', 'only by = "query"'),
        ('"q2"', '"Q2"', "no slice 'Q2'"),
        ("format = 1", "```toml\nformat = 1", "in '```toml'"),
    ],
)
def test_a_bad_contract_exits_2_and_names_its_cause(run, old, new, cause):
    code, out, err = run(CONTRACT, old, new)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_queries_that_differ_only_in_letter_case_are_both_checked(tmp_path):
    found = floor_on_each_query(tmp_path, "a Q0 d 1 1 t\n", "A 0 d 1\na 0 d 1\n", 1)
    assert {check.slice: check.passed for check in found.checks[1:]} == {"A": False, "a": True}


def test_of_many_queries_the_worst_are_printed_and_all_are_checked(tmp_path):
    results = "".join(f"{n} Q0 d 1 1 t\n" for n in range(23))
    found = floor_on_each_query(tmp_path, results, "".join(f"{n} 0 d 1\n" for n in range(30)), 1)
    text = " ".join(found.as_text().split())
    assert "rr, query: 23 guardrail 0 ≥ 1 FAIL" in text
    assert "… 25 more guardrail ≥ 1 2 FAIL" in text
    assert text.endswith("FAIL: 24 of 31 checks met.")
    assert len(found.as_json()["checks"]) == 31
