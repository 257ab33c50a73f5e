"""Format 2: generated text, and guardrails against the model in use."""

import json
import shutil
import tomllib

import pytest
from tests.commands import call_metricbook
from tests.metrictools.contract.stored import FORMAT_1, edit

from metricbook.contract import gate, read_contract, write_contract


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1.with_name("format-2"), tmp_path / "copy")


@pytest.fixture
def run(folder, monkeypatch, capsys):
    def run(*options, name="contract.toml"):
        return call_metricbook(monkeypatch, capsys, "gate", folder / name, *options)

    return run


def test_each_limit_is_the_score_of_the_model_in_use_at_its_own_threshold(run):
    code, out, _ = run("--json")
    keys = "slice", "value", "in_use", "at_least", "at_most"
    assert code == 0
    assert [tuple(map(check.get, keys)) for check in json.loads(out)["checks"][1:]] == [
        ("a", 1, 0.5, 0, None),
        ("b", 0.5, 1, 0.5, None),
        (None, 0.5, 0.5, None, 0.5),
    ]


def test_a_score_just_beyond_the_margin_fails_and_says_why(run, folder):
    edit(folder / "contract.toml", "margin = 0.5", "margin = 0.4999")
    code, out, _ = run()
    assert code == 1
    assert "is 0.5, below 0.5001, the score of the model in use less the" in " ".join(out.split())


def test_where_lower_is_better_the_margin_is_added(run, folder):
    edit(folder / "contract.toml", "threshold = 0.3", "threshold = 0.5")
    assert run()[0] == 1
    edit(folder / "contract.toml", 'rate"', 'rate"\nmargin = 0.5')
    assert run()[0] == 0


def test_an_undefined_score_of_the_model_in_use_fails(run, folder):
    edit(folder / "contract.toml", "threshold = 0.3", "threshold = 1")
    edit(folder / "contract.toml", "false_positive_rate", "precision")
    code, out, _ = run()
    assert (code, "undefined for the model in use" in out) == (1, True)


def test_other_data_leaves_the_model_in_use_as_it_was(folder):
    checks = gate(read_contract(folder / "contract.toml").with_data(threshold=0.05)).checks
    assert (checks[-1].score, checks[-1].in_use, checks[-1].passed) == (1, 0.5, False)


def test_text_passes_on_its_limits_and_its_references_are_frozen(run, folder):
    assert run(name="text-contract.toml")[0] == 0
    edit(folder / "references.txt", "white", "red")
    code, _, err = run(name="text-contract.toml")
    assert (code, "has changed" in err) == (2, True)


@pytest.mark.parametrize("name", ["contract.toml", "text-contract.toml"])
def test_it_is_written_back_as_format_2(folder, name):
    write_contract(read_contract(folder / name), folder / "again.toml")
    first, again = (tomllib.loads((folder / x).read_text("utf-8")) for x in (name, "again.toml"))
    assert again == first


def test_a_run_that_lacks_a_query_is_held_to_the_run_in_use(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "runs")
    lines = (folder / "search.run").read_text("utf-8").splitlines()
    query = lines[1].split()[0]
    kept = [line for line in lines if line.split()[0] != query]
    (folder / "part.run").write_text("\n".join(kept), "utf-8")
    with (folder / "run-contract.toml").open("a") as file:
        file.write('[[guardrail]]\nmetric = "map"\nno_worse = true\n[in_use]\nrun = "search.run"')
    contract = read_contract(folder / "run-contract.toml")
    assert gate(contract).checks[-1].passed
    assert not gate(contract.with_data(run=folder / "part.run")).checks[-1].passed


@pytest.mark.parametrize(
    ("old", "cause", "limit"),
    [
        ("1 Q0 a 1 1 t\n", "no results for 2 of the judged queries: '2', '3'", 1 / 3),
        ("1 Q0 A 1 1 t\n2 Q0 B 1 1 t\n3 Q0 C 1 1 t\n", "no judged document", 0),
    ],
)
def test_a_broken_run_in_use_cannot_lower_the_limit_unasked(
    tmp_path, monkeypatch, capsys, old, cause, limit
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old").write_text(old)
    (tmp_path / "new").write_text("1 Q0 a 1 1 t\n2 Q0 b 1 1 t\n3 Q0 x 1 1 t\n")
    (tmp_path / "j").write_text("1 0 a 1\n2 0 b 1\n3 0 c 1\n")
    choose = "choose --failure missed-evidence -k 1 --limit 0 --limit 0 --run new --qrels j"
    words = *choose.split(), "--against", "old"
    code, _, err = call_metricbook(monkeypatch, capsys, *words)
    assert (code, cause in err, "--against-partial" in err) == (2, True, True)
    call_metricbook(monkeypatch, capsys, *words, "--against-partial")
    write_contract(read_contract("contract.toml"), "again.toml")
    assert float(gate("again.toml").checks[-1].limit) == pytest.approx(limit)
    edit(tmp_path / "again.toml", "partial = true", "")
    code, _, err = call_metricbook(monkeypatch, capsys, "gate", "again.toml")
    assert (code, cause in err, "in_use.partial = true" in err) == (2, True, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('[in_use]\nscore = "old"\nthreshold = 0.3', "", "needs an [in_use] section"),
        ("threshold = 0.3", "", "Say so in [in_use]"),
        ('score = "old"', "", "in_use.pred"),
        ('score = "old"', 'score = "older"', "For the model in use"),
        ('score = "old"', 'run = "old"', "'run' is not a known key"),
        ('score = "old"', 'score = "old"\ntruth = "site"', "For the model in use"),
        ("margin = 0.5", "margin = -0.1", "0 or more"),
        ("margin = 0.5", "margin = nan", "0 or more"),
        ("margin = 0.5", "margin = 5", "Write 1% as 0.01"),
        ("margin = 0.5", "at_least = 0.5", "another guardrail"),
        ("no_worse = true\nmargin", "margin", "needs no_worse = true"),
        ("no_worse = true", 'no_worse = "yes"', "true or false"),
    ],
)
def test_a_fault_is_named(run, folder, old, new, cause):
    edit(folder / "contract.toml", old, new)
    code, out, err = run()
    assert (code, out) == (2, "")
    assert cause in err
