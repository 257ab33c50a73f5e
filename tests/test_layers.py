"""Imports run one way, whether they stand at the top of a module or inside a function."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from tests.commands import ROOT

# A part imports only from itself and from earlier lines, and a package from earlier packages.
# notebook.plots is a part of its own: it counts the exercises, which use the notebook's panel.
LAYERS = {
    "metricbook": """
        working chapters display location
        messages
        metrics
        choosing examples significance slices
        __init__
        contract __main__ plots
        labs
    """,
    "metrictools": """
        __init__ html_table names saving extras jupyter progress
        tables terminal
        glossary documents
        workbook
        scoring export refresh
        runs
        comparing
        contract
        cli
    """,
    "metricdrill": """
        questions
        bank
        selection
        learner
        classroom notebook
        exercises export
        notebook.plots
        terminal
        diagnosis
        __init__ cli
        __main__
    """,
}
FOLDERS = {package: ROOT / ("lib" if package == "metricbook" else "drills") for package in LAYERS}
# Released names whose code has moved. Nothing loads them until a program asks for them.
FORWARDERS = {("metricbook", name) for name in ("contract", "__main__")}
LINES = [(package, line) for package, lines in LAYERS.items() for line in lines.splitlines()]
HEIGHT = {(package, part): n for n, (package, line) in enumerate(LINES) for part in line.split()}


def part_of(name):
    """The package and the part that hold a name, which is split at the dots."""
    inner = name[0], ".".join(name[1:3])
    return inner if inner in HEIGHT else name[:2]


def imports(package):
    """Each module of the package with each name of ours that it imports, both split at the dots."""
    for path in sorted((FOLDERS[package] / package).rglob("*.py")):
        module = path.relative_to(FOLDERS[package]).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = ""
                if isinstance(node, ast.ImportFrom):
                    relative = "." * node.level + (node.module or "")
                    start = resolve_name(relative, ".".join(module[:-1])) + "."
                names = (tuple((start + alias.name).split(".")) for alias in node.names)
                yield from ((module, name) for name in names if name[0] in LAYERS)


@pytest.mark.parametrize("package", LAYERS)
def test_every_part_has_a_layer(package):
    parts = {module.stem for module in (FOLDERS[package] / package).glob("*.py")}
    parts |= {init.parent.name for init in (FOLDERS[package] / package).glob("*/__init__.py")}
    assert parts == {part.partition(".")[0] for part in LAYERS[package].split()}


@pytest.mark.slow
@pytest.mark.parametrize("package", LAYERS)
def test_imports_run_one_way(package):
    backwards = [
        (module, name)
        for module, name in imports(package)
        if part_of(name) != part_of(module)
        and module not in FORWARDERS
        and HEIGHT.get(part_of(name), HEIGHT[name[0], "__init__"]) >= HEIGHT[part_of(module)]
    ]
    assert backwards == []


@pytest.mark.slow
@pytest.mark.parametrize("package", LAYERS)
def test_private_names_stay_in_their_own_part(package):
    borrowed = [
        (module, name)
        for module, name in imports(package)
        if name[:2] != module[:2] and any(word.startswith("_") for word in name)
    ]
    assert borrowed == []


@pytest.mark.slow
@pytest.mark.parametrize("part", ["working", "metrics"])
def test_the_files_of_the_core_import_each_other_in_no_circle(part):
    folder, needs = FOLDERS["metricbook"] / "metricbook" / part, {}
    for module, name in imports("metricbook"):
        if module[:2] == name[:2] == ("metricbook", part):
            is_file = (folder / f"{name[2]}.py").exists()
            needs.setdefault(module[2], set()).add(name[2] if is_file else "__init__")
    assert len(list(TopologicalSorter(needs).static_order())) > 5  # a circle raises


def test_no_class_name_is_used_twice():
    sources = (path for folder in {*FOLDERS.values()} for path in folder.rglob("*.py"))
    names = [n for p in sources for n in re.findall(r"(?m)^class (\w+)", p.read_text("utf-8"))]
    assert [name for name, count in Counter(names).items() if count > 1] == []
