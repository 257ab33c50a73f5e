"""Whichever chapters, labs and exercises exist. Each notebook is executed at most once a run."""

import pkgutil
from functools import cache
from importlib import import_module

from tests.commands import ROOT

import metricbook.labs
import metricdrill.exercises
from metricdrill.exercises.exercise import Exercise
from metrictools import refresh

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SOLUTIONS = sorted((ROOT / "solutions").glob("*.ipynb"))

executed = cache(refresh.executed)


def defined_in(package):
    """Everything in the package's modules, as {"module.name": value}."""
    return {
        f"{module.name}.{name}": value
        for module in pkgutil.iter_modules(package.__path__)
        for name, value in vars(import_module(f"{package.__name__}.{module.name}")).items()
    }


LABS = {name: make for name, make in defined_in(metricbook.labs).items() if name.endswith("_lab")}
EXERCISES = {
    name: value
    for name, value in defined_in(metricdrill.exercises).items()
    if isinstance(value, Exercise)
}


def label(path):
    return f"{path.parent.name}/{path.stem}"


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def plain_text(notebook):
    """What the cells print and show, on one line with single spaces."""
    texts = (o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs(notebook))
    return " ".join(" ".join(texts).split())


def lesson_text(number):
    """The output of running the lesson with this number, such as "02"."""
    (path,) = (path for path in LESSONS if path.name.startswith(number))
    return plain_text(executed(path))
