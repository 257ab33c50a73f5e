"""The class report: one HTML file that needs no network."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from metricbook.plots.canvas import Chart, img, png

from ...questions import markup
from ..marking.answers import MarkedCell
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
        drawn=lambda picture: Markup(markup.page([picture])),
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


def _faults(marks: Marks, entry: Entry) -> dict[str, list[str]]:
    """Each way in which one student lost points, with the columns."""
    found = defaultdict(list)
    others = {"blank": choices.BLANK, "wrong": choices.UNNAMED, "unread": choices.UNREAD}
    for index, (column, answer) in enumerate(zip(marks.exam.columns, entry.answers, strict=False)):
        if answer.outcome != "right" and index not in marks.withdrawn:
            titles = [mistake.title for mistake in answer.mistakes]
            titles += [choices.PARTLY] if answer.points is not None else []
            for title in titles or [others[answer.outcome]]:
                found[title].append(column)
    return found


def _unexplained(marks: Marks, indices: list[int]) -> list[tuple[str, list[str], list[Entry]]]:
    """Blanks, and wrong answers that no mistake explains: in which columns, and whose."""
    columns, found = marks.exam.columns, []
    tests: dict[str, Callable[[MarkedCell], bool]] = {
        choices.BLANK: lambda answer: answer.outcome == "blank",
        choices.UNNAMED: lambda answer: answer.is_unnamed,
    }
    for title, test in tests.items():
        theirs = [{i for i in indices if test(e.answers[i])} for e in marks.scored]
        if who := list(compress(marks.scored, theirs)):
            found.append((title, [columns[i] for i in sorted(set().union(*theirs))], who))
    return found
