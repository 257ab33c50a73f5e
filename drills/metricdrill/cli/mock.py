"""The subcommand `mock`: start a mock exam, or carry on with the unfinished one."""

from pathlib import Path

import click

from metricbook import InputError

from .. import bank
from ..bank.blueprint import ALL, track
from ..bank.dice import fresh_seed
from ..learner.log import Log
from ..learner.mock import AnswerSheet, MockExam
from ..learner.old_mock import converted
from ..selection import Selector
from ..terminal import screen
from ..terminal.dialogue import pause, until_stopped
from ..terminal.mock import introduce, offer_to_resume, run_mock
from .options import check_length, drawing_options, spelled_out
from .own import bank_option, blueprint_option, read_own, spelled_out_own
from .tracks import chosen, track_option

MOST_MINUTES = 24 * 60


@click.command()
@track_option
@drawing_options(None, "the track's")
@bank_option
@blueprint_option
@click.option("--minutes", type=float, metavar="M", help="The time allowed in all, for extra time.")
def mock(
    track_given: str | None,
    topics: tuple[str, ...],
    n: int | None,
    seed: int | None,
    typed: bool,
    core: bool,
    banks: tuple[Path, ...],
    blueprint_file: Path | None,
    minutes: float | None,
) -> None:
    """Sit a timed exam and review it, or resume one."""
    check_length("mock", n)
    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise InputError(
            f"--minutes is {minutes:g}. Give more than 0, and at most {MOST_MINUTES:,}."
        )
    own = read_own(banks, blueprint_file, "track_given", core=core)
    files = spelled_out_own(banks, blueprint_file)
    log = Log.opened("mock", screen.warn)
    name = chosen(track_given, log, recall=seed is None and not (topics or files))
    blueprint = own or track(name, core)
    rules = screen.rules(typed)._replace(topics=topics and bank.topics_named(topics, typed))
    options = spelled_out(track_given, topics, n, seed, typed, core) + files
    with until_stopped():
        old = _unfinished(log)
        if old and minutes:
            old.sheet.allowed = max(60 * minutes, old.sheet.used)
        if old and _resumes(old, options):
            run_mock(old)
            return

        used, seen = (fresh_seed(), log.seen()) if seed is None else (seed, {})
        questions = screen.without_pictures(Selector(used, rules, seen).select(blueprint, n))
        if own and any(all(s.form == "written" for s in each.skills()) for each in own.section):
            screen.warn("A mock cannot mark a written answer, so it leaves those questions out.")
        # A paper that avoided seen stems depends on this learner's past, so no seed gives it.
        again = spelled_out(None if name == ALL else name, topics, n, used, typed, core)
        flags = [word for word, on in {"core": core, "typed": typed}.items() if on]
        sheet = AnswerSheet(
            title=blueprint.title,
            track=", ".join([own.title if own else name, *topics, *flags]),
            options=options,
            again="" if seen else f"metricdrill mock {again}{files}",
            allowed=60 * (minutes or blueprint.minutes_for(len(questions))),
        )
        exam = MockExam(questions, sheet, log, kept=not old or screen.interactive())
        introduce(exam, blueprint.note)
        pause("Press Enter to start the clock, or q to quit. ")
        if old and screen.interactive():
            old.drop()
        run_mock(exam)


def _unfinished(log: Log) -> MockExam | None:
    try:
        return MockExam.unfinished(log) or converted(log)
    except InputError as error:
        screen.warn(str(error))
        return None


def _resumes(old: MockExam, options: str) -> bool:
    """Someone at a terminal is asked. Piped answers resume it unless they name another paper."""
    if not screen.interactive() and options not in ("", old.sheet.options):
        return False
    return offer_to_resume(old)
