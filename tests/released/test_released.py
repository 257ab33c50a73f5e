"""Programs and notebooks written against a release go on working. Each folder here is one."""

import ast
import importlib
import json
import shutil
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter
from tests.released import surface

import metricdrill
from metricdrill import bank

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def recorded(name):
    return [json.loads((release / name).read_text("utf-8")) for release in RELEASES]


SURFACES = recorded("surface.json")
NAMES = [item for one in SURFACES for item in one["names"].items()]
COMMANDS = [item for one in SURFACES for item in one["json"].items()]
NOTEBOOKS = [item for one in recorded("cells.json") for item in one.items()]


def each(items):
    return pytest.mark.parametrize(("name", "was"), items, ids=[name for name, _ in items])


@each(NAMES)
def test_a_name_keeps_its_members_and_takes_the_same_arguments(name, was):
    module, _, attribute = name.partition(":")
    value = getattr(importlib.import_module(module), attribute)
    if "members" in was:
        assert set(was["members"]) <= set(surface.members(value))
    if "parameters" not in was:
        return
    now = surface.parameters(value)
    by_name = {parameter: (kind, default) for parameter, kind, default in now}
    for position, (parameter, kind, default) in enumerate(was["parameters"]):
        if kind in POSITIONAL:
            assert now[position][:2] == [parameter, kind]
        assert parameter in by_name
        assert default in (None, by_name[parameter][1])
        del by_name[parameter]
    required = [p for p, (kind, default) in by_name.items() if not default and "VAR" not in kind]
    assert required == []


def test_every_command_and_flag_is_still_there():
    now = {f for n in ("metricbook", "metricdrill") for f in surface.flags(surface.command(n), n)}
    assert {flag for one in SURFACES for flag in one["flags"]} - now == set()


@pytest.mark.slow
@each(COMMANDS)
def test_json_keeps_its_fields(name, was):
    assert set(was) - surface.fields(surface.printed_json(name)) == set()


def test_every_skill_can_still_be_asked_for():
    for skill in (skill for one in SURFACES for skill in one["skills"]):
        (question,) = metricdrill.draw(1, skills=[skill], seed=1)
        assert question.kind in ("choice", "multi", "number")
        assert metricdrill.mark(question, str(question.answer)).correct
        assert metricdrill.rebuild(f"{skill}-1").stem_text


def test_every_mistake_keeps_its_id():
    assert {mistake for one in SURFACES for mistake in one["mistakes"]} <= set(bank.mistakes())


@pytest.mark.slow
@each(NOTEBOOKS)
def test_a_learners_copy_of_a_notebook_still_runs(name, was, tmp_path, monkeypatch, capsys):
    shutil.copytree(surface.ROOT / "notebooks" / "data", tmp_path / "notebooks" / "data")
    folder = tmp_path / name.partition("/")[0]
    folder.mkdir(exist_ok=True)
    monkeypatch.chdir(folder)
    formatter = DisplayFormatter()
    variables = {"display": formatter.format}
    for cell in was:
        statements = ast.parse(cell).body
        last = statements.pop() if isinstance(statements[-1], ast.Expr) else None
        exec(compile(ast.Module(statements, []), name, "exec"), variables)
        if last is None:
            continue
        shown = eval(compile(ast.Expression(last.value), name, "eval"), variables)
        formatter.format(shown)
        if ".check(" in ast.unparse(last):
            assert bool(shown) == name.startswith("solutions"), shown
    assert "Traceback" not in "".join(capsys.readouterr())
