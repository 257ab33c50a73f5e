"""The class report: one HTML file that needs no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from metricbook.plots.canvas import Picture, img, png

from . import plots
from .marks import URGENT, Marks
from .statistics import Analysis, follow_up, percent

TOP = 10  # mistakes that are plotted, and listed without unfolding
SMALL_CLASS = 30


def report(marks: Marks, analysis: Analysis) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    problems = marks.problems
    return environment.get_template("report.html").render(
        exam=marks.exam,
        marks=marks,
        analysis=analysis,
        urgent=[problem for problem in problems if problem.kind in URGENT],
        minor=[problem for problem in problems if problem.kind not in URGENT],
        plots=plots,
        shown=_shown,
        percent=percent,
        follow_up=follow_up,
        top=TOP,
        small_class=SMALL_CLASS,
    )


def _shown(picture: Picture) -> Markup:
    return Markup(img(png(picture.figure), picture.alt))
