"""The class report: one HTML file that needs no network."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import compress

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from metricbook.plots.canvas import Chart, img, png
from metricbook.working import Table
from metrictools.html_table import table_as_html

from ...questions.printing import markup
from ..marking.marks import URGENT, Entry, Marks, rounded
from . import advice, choices, plots
from .statistics import Analysis

TOP = 10  # mistakes that are plotted
SMALL_CLASS = 30


def report(marks: Marks, analysis: Analysis, gradebook: Sequence[str] = ()) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )
    problems = marks.problems
    return environment.get_template("page.html").render(
        exam=marks.exam,
        marks=marks,
        analysis=analysis,
        urgent=[problem for problem in problems if problem.kind in URGENT],
        minor=[problem for problem in problems if problem.kind not in URGENT],
        plots=plots,
        shown=_shown,
        stem=lambda question: Markup(markup.page(question.stem)),
        table=_table,
        advice=advice,
        rounded=rounded,
        gradebook=gradebook,
        namesakes=Counter(entry.student.name for entry in marks.scored),
        topics={
            marks.exam.chapters[topic].partition(":")[0]: indices
            for topic, indices in advice.by_topic(marks).items()
        },
        faults=partial(_faults, marks),
        unexplained=_unexplained(marks, analysis.sound),
        top=TOP,
        small_class=SMALL_CLASS,
    )


def _shown(picture: Chart) -> Markup:
    return Markup(img(png(picture.figure), picture.alt))


def _table(header: tuple[str, ...], rows: tuple[tuple[str, ...], ...]) -> Markup:
    """A cell that the template has built is HTML already. Any other is text."""
    return Markup(table_as_html(Table(header, rows), lambda cell: str(escape(cell))))


def _faults(marks: Marks, entry: Entry) -> dict[str, list[str]]:
    """Each way in which one student lost points, with the columns."""
    found = defaultdict(list)
    for index, answer in enumerate(entry.answers):
        for title in () if index in marks.withdrawn else choices.faults(answer):
            found[title].append(marks.exam.columns[index])
    return found


def _unexplained(marks: Marks, indices: list[int]) -> list[tuple[str, list[str], list[Entry]]]:
    """Blanks, and wrong answers that no mistake explains: in which columns, and whose."""
    columns, scored, found = marks.exam.columns, marks.scored, []
    for title in choices.BLANK, choices.UNNAMED:
        theirs = [{i for i in indices if title in choices.faults(e.answers[i])} for e in scored]
        if who := list(compress(scored, theirs)):
            found.append((title, [columns[i] for i in sorted(set().union(*theirs))], who))
    return found
