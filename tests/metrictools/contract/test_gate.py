import hashlib
import json
import os
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from tests.commands import call_metricbook
from tests.metrictools.contract.stored import FORMAT_1, edit

from metricbook import InputError
from metrictools.contract import Contract, Requirement, gate, read_contract, write_contract
from metrictools.scoring.source import TableSource

ONLY = 'only = [\n    "CH",\n    "FR",\n]\n'


@pytest.fixture
def run(folder, monkeypatch, capsys):
    """The gate on the stored contract, after replacing some of its text."""

    def run(old="", new="", *options):
        edit(folder / "contract.toml", old, new)
        return call_metricbook(monkeypatch, capsys, "gate", folder / "contract.toml", *options)

    return run


def frozen(folder, truth, pred, headline, **keys):
    pd.DataFrame({"y": truth, "p": pred}).to_csv(folder / "t.csv", index=False)
    digest = hashlib.sha256("".join(f"{value}\n" for value in truth).encode()).hexdigest()
    return Contract("Harm.", TableSource(folder / "t.csv", "y", "p", **keys), headline, (), digest)


def test_format_1_passes_with_two_scores_exactly_on_their_limits(run):
    code, out, _ = run("", "", "--json")
    found = json.loads(out)
    assert (code, found["passed"]) == (0, True)
    assert [check["value"] for check in found["checks"]] == [0.8, 0.8, 0.2, 1, 2 / 3]
    assert [check["slice"] for check in found["checks"]] == [None, None, None, "CH", "FR"]


def test_the_working_is_shown_on_request(run):
    assert "recall = TP / (TP + FN) = 4 / (4 + 1)" in run("", "", "--explain")[1]


def test_a_written_contract_is_format_1_and_never_replaces_a_file(folder):
    contract = read_contract(folder / "contract.toml")
    write_contract(contract, folder / "again.toml")
    stored = (FORMAT_1 / "contract.toml").read_text("utf-8")
    assert (folder / "again.toml").read_text("utf-8") == stored
    with pytest.raises(InputError, match="already exists"):
        write_contract(contract, folder / "again.toml")


def test_paths_are_relative_to_the_contract_and_text_stays_text(folder, monkeypatch):
    monkeypatch.chdir(folder)
    contract = replace(read_contract("contract.toml"), harm='A "miss"\\ in Zürich.\n[data]')
    write_contract(contract, "../moved.toml")
    monkeypatch.chdir(FORMAT_1)
    assert 'table = "copy/payments.csv"' in (folder.parent / "moved.toml").read_text("utf-8")
    assert gate(folder.parent / "moved.toml").harm == contract.harm


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("threshold = 0.4", "threshold = 0", "false_positive_rate is 1, above 0.2"),
        ("at_least = 0.8", "at_least = 0.800000000001", "recall is 0.8, below 0.800000000001"),
        ("at_most = 0.2", "at_most = 0.199999999999", "above 0.199999999999"),
        ("at_least = 0.6", "at_least = 0.667", "recall, country: FR is 0.6667, below 0.667"),
        (ONLY, "", "recall, country: IT is undefined, which fails"),
    ],
)
def test_a_broken_limit_exits_1_and_says_why(run, old, new, why):
    code, out, err = run(old, new)
    assert (code, err) == (1, "")
    assert why in " ".join(out.split())
    assert out.splitlines()[-1].startswith("FAIL")


@pytest.mark.parametrize("rows", [10, 1100])
@pytest.mark.parametrize("metric", ["mae", "rmse", "max_error"])
def test_rounding_does_not_fail_an_error_that_is_on_its_limit(tmp_path, rows, metric):
    contract = frozen(tmp_path, [1.1] * rows, [1] * rows, Requirement(metric, at_most=0.1))
    assert gate(contract)
    assert not gate(replace(contract, headline=Requirement(metric, at_most=0.0999999)))


def test_many_classes_take_an_average_or_a_class_for_each_metric(tmp_path):
    contract = frozen(tmp_path, [*"aabc"], [*"abbc"], Requirement("macro_recall", at_least=0.8))
    assert "no guardrail" in gate(contract).warnings[0]
    one_class = Requirement("recall", at_least=0.6, settings={"positive": "a"})
    verdict = gate(replace(contract, guardrails=(one_class,)))
    assert [(c.score, c.passed) for c in verdict.checks] == [(5 / 6, True), (0.5, False)]
    assert not verdict.warnings


def test_saving_again_and_new_predictions_leave_the_truth_frozen(folder):
    frame = pd.read_csv(folder / "payments.csv")
    frame = frame.assign(fraud=frame.fraud.str.upper() + " ", risk=frame.risk + 0.01).iloc[:, ::-1]
    frame.to_csv(folder / "a.csv", sep=";", decimal=",", encoding="utf-16", lineterminator="\r\n")
    frame.to_excel(folder / "a.xlsx")
    frame.to_json(folder / "a.jsonl", orient="records", lines=True)
    for name in "a.csv", "a.xlsx", "a.jsonl":
        assert gate(read_contract(folder / "contract.toml").with_data(table=folder / name))


def test_a_number_is_frozen_by_its_value(tmp_path):
    contract = frozen(tmp_path, [0, 2.5, 1200], [1, 2, 1200], Requirement("mae", at_most=1))
    (tmp_path / "t.csv").write_text("y;p\n-0,0;1\n2,50;2\n1.200,00;1200\n")
    assert gate(contract)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("yes,0.1", "no,0.1"),
        ("yes,0.1,FR\n", ""),
        ("yes,0.1,FR\nno,0.6", "no,0.1,FR\nyes,0.6"),
    ],
)
def test_changed_ground_truth_is_an_error(folder, run, old, new):
    edit(folder / "payments.csv", old, new)
    code, out, err = run()
    assert (code, out) == (2, "")
    assert "ground truth has changed" in err


def test_the_gate_gives_the_line_that_freezes_a_draft(folder, run):
    digest = read_contract(folder / "contract.toml").truth_sha256
    code, _, err = run(f'truth_sha256 = "{digest}"', "")
    assert (code, err.splitlines()[-1]) == (2, f'truth_sha256 = "{digest}"')
    assert run("", "", "--sha256") == (0, f"{digest}\n", "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 4\nnovelty = 1", "Upgrade metricbook"),
        ("format = 1", "format = 0", "must begin with format = "),
        ("format = 1", "", "must begin with format = "),
        ("A fraud goes through.", " ", "harm is blank"),
        ("[headline]", "[headlines]", "Did you mean headline?"),
        ("[[guardrail]]", "[[guardrails]]", "Did you mean guardrail?"),
        (
            "at_most",
            "atmost",
            "[[guardrail]] 2: 'atmost' is not a known key. Did you mean at_most?",
        ),
        ("at_least = 0.8", "min = 0.8", "The keys here are metric, at_least"),
        ("at_least = 0.8", "threshold = 0.8", "belongs in [data]"),
        ("at_least = 0.8", "", "give its limit as at_least"),
        ("at_least = 0.8", "at_least = 0.8\nat_most = 1", "only that"),
        ("at_most", "at_least", "A lower false_positive_rate is better"),
        ("at_least = 0.8", "at_least = 80", "Write 90% as 0.9"),
        ("at_least = 0.8", "at_least = nan", "finite"),
        ("at_least = 0.8", "at_least = true", "must be a number"),
        ("at_least = 0.8", 'at_least = "0.8"', "must be a number"),
        ("at_least = 0.8", "at_least = 0,8", "Write a number as in 0.9"),
        ("at_least = 0.8", "at_least = 0.8\nk = 5", "recall has no setting k"),
        ("beta = 0.5", "", "needs beta"),
        ("beta = 0.5", "beta = 0", "above 0"),
        ('"fbeta"', '"f2"', "already sets beta"),
        ("threshold = 0.4", "", "threshold = 0.5"),
        ('positive = "yes"', "", "with data.positive"),
        ("score =", "pred =", "data.score"),
        ('"payments.csv"', '"gone.csv"', "There is no file"),
        ('"payments.csv"', '"C:\\data\\p.csv"', "a path with /"),
        ("beta = 0.5", f"beta = {10**400}", "integer number overflowed"),
        ("[data]", '[data]\nrun = "a"', "[data]: 'table' is not a known key"),
        ('truth = "fraud"', "", "[data]: truth is missing"),
        ('"FR"', '"DE"', "no slice 'DE'"),
        (ONLY, "only = []", "only is empty"),
        ('by = "country"', "", "needs by"),
        ('sha256 = "', 'sha256 = "x', "64 hexadecimal"),
    ],
)
def test_a_bad_contract_exits_2_and_names_its_cause(run, old, new, cause):
    code, out, err = run(old, new)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_contract_saved_on_windows(folder):
    path = folder / "contract.toml"
    text = path.read_text("utf-8").replace("A fraud", "Zoë's fraud").replace("\n", "\r\n")
    path.write_bytes(text.encode("cp1252"))
    assert gate(path).harm == "Zoë's fraud goes through."


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_does_not_turn_a_failure_into_a_pass(folder):
    edit(folder / "contract.toml", "threshold = 0.4", "threshold = 0")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "metricbook", "gate", folder / "contract.toml"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_the_working_of_a_long_table_names_its_classes(tmp_path, monkeypatch):
    monkeypatch.setattr("metrictools.scoring.source.NAMED", 10)
    animals = ["cat", "dog", "eel"] * 20
    contract = frozen(tmp_path, animals, animals, Requirement("macro_f1", at_least=0.5))
    assert "eel" in gate(contract, explain=True).as_text(True)
