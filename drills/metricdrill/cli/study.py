"""The subcommand `study`: a day of the plan."""

from datetime import date

import click

from metricbook import InputError

from ..learner.log import Log
from ..learner.plan import read_date
from ..terminal import screen
from ..terminal.dialogue import until_stopped
from ..terminal.study import run_study
from .tracks import track_option


@click.command()
@track_option
@click.option(
    "--exam-date",
    metavar="YYYY-MM-DD",
    help="Cover every skill before this day. It is remembered; `none` forgets it.",
)
@click.option(
    "--placement/--no-placement",
    default=None,
    help="Take a short test, so that the plan skips what you know; or do not be offered one.",
)
def study(track_given: str | None, exam_date: str | None, placement: bool | None) -> None:
    """Do today's share of a plan that runs up to your exam."""
    exam = None if exam_date is None else read_date(exam_date, date.today())
    if placement and not screen.interactive():
        raise InputError("The placement test needs a terminal. In a pipe, leave out --placement.")
    log = Log.opened("study", screen.warn)
    if track_given:
        log.remember({"track": track_given})
    if exam_date is not None:
        log.remember({"exam": exam.isoformat() if exam else None, "date asked": "yes"})
    if placement is not None:
        log.remember({"placement offered": "yes"})
    with until_stopped():
        if screen.interactive():
            from ..terminal.welcome import welcome

            welcome(log, bool(placement))
        run_study(log)
