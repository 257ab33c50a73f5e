"""What a program can rely on, described as data.

`python -m tests.released.surface FOLDER`, run on a release, records it there for the tests.
"""

import importlib
import inspect
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import click

ROOT = Path(__file__).parents[2]
# Public as a whole. Beyond these, a name is public if the docs or a notebook use it.
MODULES = ["metricbook", "metricbook.contract", "metricbook.working", "metricdrill"]
DOCUMENTED = {
    "metricdrill.notebook": ["quiz", "projector"],
    "metricdrill.notebook.plots": ["progress_plot"],
    "metricbook.chapters": ["TOPICS", "CHAPTERS"],
}
BIOPSIES = "notebooks/data/biopsies.csv --truth diagnosis --score new_model --positive malignant"
JSON_COMMANDS = [
    f"metricbook score {BIOPSIES} --threshold 0.3 --by nuclei --json",
    "metricbook score docs/sample/search.run --qrels docs/sample/search.qrels --json",
    "metricbook gate notebooks/data/biopsies.toml --json",
    "metricdrill questions --skill precision --skill accuracy-against-baseline -n 6 --json",
    "metricdrill check precision-1t 0.123 --json",
    "metricdrill progress --json",
]


def parameters(function):
    """Each parameter's name, how it may be passed, and its default."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_")
    ]


def members(cls):
    """A class's public fields and methods, apart from those that Python gave it."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("metric")]
    names = {n for base in ours for n in (*vars(base), *vars(base).get("__annotations__", ()))}
    return sorted(name for name in names if not name.startswith("_"))


def describe(value):
    if inspect.isclass(value):
        return {"members": members(value)}
    return {"parameters": parameters(value)} if inspect.isfunction(value) else {}


def command(name):
    """The click group that the console script of this name runs."""
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    return getattr(importlib.import_module(scripts[name].partition(":")[0]), name)


def flags(group, path):
    """Every subcommand, flag and fixed choice, as the words that someone would type."""
    found = {path}
    for option in group.params:
        spellings = [*option.opts, *option.secondary_opts]
        found |= {f"{path} {flag}" for flag in spellings if flag.startswith("-")}
        found |= {f"{path} {option.opts[0]}={c}" for c in getattr(option.type, "choices", ())}
    if isinstance(group, click.Group):
        context = click.Context(group)
        for name in group.list_commands(context):
            found |= flags(group.get_command(context, name), f"{path} {name}")
    return found


def printed_json(line):
    """What a command prints, with the stored progress of the format's first fixture."""
    with tempfile.TemporaryDirectory() as home:
        stored = next((ROOT / "tests").rglob("format-1.sqlite3"))
        Path(home, "progress.sqlite3").write_bytes(stored.read_bytes())
        done = subprocess.run(
            [sys.executable, "-m", *line.split()],
            cwd=ROOT,
            env=os.environ | {"METRICDRILL_HOME": home},
            capture_output=True,
        )
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def fields(value, path=""):
    """The path to every field in some JSON, such as `topics[].mastery`."""
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    if isinstance(value, dict):
        inner = (fields(item, f"{path}.{key}") | {f"{path}.{key}"} for key, item in value.items())
        return set().union(*inner)
    return set()


def record(folder):
    names = {module: importlib.import_module(module).__all__ for module in MODULES} | DOCUMENTED
    cells = {}
    for path in sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")]):
        stored = json.loads(path.read_text("utf-8"))["cells"]
        code = ["".join(cell["source"]) for cell in stored if cell["cell_type"] == "code"]
        cells[f"{path.parent.name}/{path.stem}"] = code
    from metricdrill.bank import mistakes, templates

    surface = {
        "names": {
            f"{module}:{name}": describe(getattr(importlib.import_module(module), name))
            for module in names
            for name in names[module]
        },
        "flags": sorted(f for n in ("metricbook", "metricdrill") for f in flags(command(n), n)),
        "json": {line: sorted(fields(printed_json(line))) for line in JSON_COMMANDS},
        "skills": [source.id for source in templates()],
        "mistakes": list(mistakes()),
    }
    folder.mkdir(exist_ok=True)
    for name, data in {"surface": surface, "cells": cells}.items():
        text = json.dumps(data, indent=1, ensure_ascii=False)
        (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
