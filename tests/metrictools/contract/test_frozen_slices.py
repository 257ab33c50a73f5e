"""Format 3 freezes the slices. The stored digest was made with sha256sum, as the manual says."""

import errno
import os
import shutil
import tomllib
from dataclasses import replace

import pytest
from tests.commands import call_metricbook
from tests.metrictools.contract.stored import FORMAT_1, edit

from metricbook import InputError
from metricbook.contract import gate, read_contract, write_contract


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(copy := shutil.copytree(FORMAT_1.with_name("format-3"), tmp_path / "copy"))
    return copy


def test_the_stored_contract_fails_on_one_slice_and_is_written_back_the_same(folder):
    found = [(check.slice, check.score, check.passed) for check in gate("contract.toml").checks]
    assert found == [(None, 0.8, True), ("a", 1, True), ("b", 0.5, False)]
    write_contract(read_contract("contract.toml"), "again.toml")
    assert (folder / "again.toml").read_text() == (folder / "contract.toml").read_text()


@pytest.mark.parametrize(("old", "new"), [(",b", ",a"), ("1,0,b", "1,0,a"), (",b", ",c")])
def test_a_renamed_slice_or_a_moved_row_is_refused(folder, old, new):
    table = folder / "screening.csv"
    table.write_text(table.read_text().replace(old, new))
    with pytest.raises(InputError, match="The slices in 'site' are frozen too"):
        gate("contract.toml")


def test_new_predictions_another_case_and_a_second_guardrail_leave_it_frozen(folder):
    table = folder / "screening.csv"
    table.write_text(table.read_text().replace("1,0,b", "1,1,b").upper().replace(",", ";"))
    contract = read_contract("contract.toml")
    second = replace(contract.guardrails[0], by="Site")
    assert gate(replace(contract, guardrails=(*contract.guardrails, second)))


def test_an_older_format_says_that_its_slices_are_not_frozen():
    assert "Format 1 does not freeze the slices" in gate(FORMAT_1 / "contract.toml").notes[-1]


def test_choose_freezes_the_slices_once_it_knows_them(folder, monkeypatch, capsys):
    def digest(out, *more):
        words = f"choose --failure both --out {out} --table screening.csv --truth sick"
        call_metricbook(monkeypatch, capsys, *words.split(), "--pred", "flagged", *more)
        return tomllib.loads((folder / out).read_text())["data"].get("truth_sha256")

    assert digest("sliced", "--by", "site") == read_contract("contract.toml").truth_sha256
    assert digest("draft") is None


def test_a_full_disk_leaves_no_contract_behind(folder, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = set(folder.iterdir())
    monkeypatch.setattr(os, "fsync", full)
    code, _, err = call_metricbook(monkeypatch, capsys, "choose", "--failure", "miss", "--out", "c")
    assert (code, "No space left" in err, set(folder.iterdir())) == (2, True, before)


@pytest.mark.parametrize("options", [[], ["--explain"]])
def test_no_text_of_a_contract_or_its_table_can_send_escape_codes(
    folder, monkeypatch, capsys, options
):
    edit(folder / "screening.csv", "site", "site\x1b[8m")
    edit(folder / "contract.toml", '"site"', '"site\\u001b[8m"')
    edit(folder / "contract.toml", "An illness", "\\u001b[2J\\u009b\\rPASS\\u0008")
    code, out, _ = call_metricbook(monkeypatch, capsys, "gate", "contract.toml", *options)
    assert (code, out.replace("\n", "").isprintable()) == (1, True)
