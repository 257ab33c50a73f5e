"""What holds for every notebook, so that a new chapter is covered by being there."""

import re

import nbformat
import pytest
from tests.notebooks.workbook import (
    EXERCISES,
    LABS,
    LESSONS,
    ROOT,
    SOLUTIONS,
    executed,
    label,
    outputs,
    plain_text,
)

from metricbook.chapters import CHAPTERS
from metrictools import refresh

STEMS = [chapter.stem for chapter in CHAPTERS]
every_notebook = pytest.mark.parametrize("path", LESSONS + SOLUTIONS, ids=label)
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=label)


def source(path, kind):
    return "\n".join(cell.source for cell in refresh.read(path).cells if cell.cell_type == kind)


def checked(path):
    """The names of the exercises that a notebook checks, in order."""
    code = source(path, "code")
    module = re.search(r"from metricdrill\.exercises import (\w+) as ex", code)
    return [f"{module[1]}.{name}" for name in re.findall(r"\bex\.(\w+)\.check\(", code)]


@every_notebook
def test_it_runs_and_its_stored_text_is_fresh(path):
    difference = refresh.stale(refresh.read(path), executed(path))
    assert not difference, f"Run `python -m metrictools.refresh {label(path)}.ipynb`.\n{difference}"


@every_notebook
def test_it_reads_without_a_kernel_and_says_nothing_of_the_machine(path):
    notebook, raw = refresh.read(path), path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert notebook.metadata == refresh.METADATA
    assert "widget-view" not in raw
    assert not re.search(r"site-packages|ipykernel_| at 0x|iopub", raw)
    assert not [o for o in outputs(notebook) if o.get("name") == "stderr" or "traceback" in o]


@every_notebook
def test_pictures_are_small_and_have_alt_text(path):
    for output in outputs(refresh.read(path)):
        if "image/png" in output.get("data", {}):
            assert len(output.data["image/png"]) < 80_000
            assert len(output.metadata["image/png"]["alt"]) > 20


@every_notebook
def test_every_cell_has_a_place_in_the_slides(path):
    kinds = [cell.metadata["slideshow"]["slide_type"] for cell in refresh.read(path).cells]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "subslide", "fragment", "-", "skip", "notes"}


@every_notebook
def test_it_is_a_chapter_and_links_only_to_chapters(path):
    links = re.findall(r"\]\((?:\.\./\w+/)?([^)]+)\.ipynb\)", source(path, "markdown"))
    assert {path.stem, *links} <= set(STEMS)


@every_lesson
def test_a_lesson_links_to_the_next(path):
    for following in STEMS[STEMS.index(path.stem) + 1 :][:1]:
        assert f"({following}.ipynb)" in source(path, "markdown")


@every_lesson
def test_every_blank_is_unsolved(path):
    text = plain_text(executed(path))
    for name in checked(path):
        assert f"{EXERCISES[name].title}: Not attempted." in text


@pytest.mark.parametrize("path", SOLUTIONS, ids=label)
def test_every_solution_passes(path):
    assert checked(path) == checked(ROOT / "notebooks" / path.name)
    text = plain_text(executed(path))
    for name in checked(path):
        assert f"{EXERCISES[name].title}: Correct." in text


def test_every_exercise_is_set_once_and_solved_once():
    for notebooks in LESSONS, SOLUTIONS:
        assert sorted(name for path in notebooks for name in checked(path)) == sorted(EXERCISES)


@pytest.mark.parametrize("name", LABS)
def test_every_lab_is_in_a_lesson(name):
    assert any(f"{name.split('.')[1]}(" in source(path, "code") for path in LESSONS)
