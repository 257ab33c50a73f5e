"""The subcommands that keep or read the learner's progress: quiz, mock, study and progress."""

import gc
import re
from datetime import date, timedelta

import click

from metricbook import InputError

from .. import bank, practice
from ..dice import fresh_seed
from ..progress.log import Log
from ..progress.store import Store
from ..terminal import screen
from ..terminal.quiz import run_quiz
from .options import drawing_options, json_flag, skill_option, write_json

LENGTHS = {"quiz": 10, "mock": 50}
LONGEST = 1000


@click.command()
@drawing_options(LENGTHS["quiz"])
@skill_option
@click.option("--weak", is_flag=True, help="Only the skills that you have lately got wrong.")
@click.option("--mistake", metavar="ID", help="Only questions on which this mistake can be made.")
def quiz(
    topics: tuple[str, ...],
    n: int,
    seed: int | None,
    typed: bool,
    skills: tuple[str, ...],
    weak: bool,
    mistake: str | None,
) -> None:
    """Answer questions, and see each mistake named."""
    if weak + (mistake is not None) + bool(skills) > 1 or (mistake is not None and topics):
        raise InputError("Give only one of --weak, --mistake and --skill. --weak takes a --topic.")
    used, again = _settle("quiz", topics, n, seed, typed)
    again += "".join(f" --skill {name}" for name in skills)
    more = "More like this: " + again.replace(f" --seed {used}", "")
    if mistake is not None:
        made = practice.mistake_named(mistake)
        log = _log("quiz")
        if drawn := practice.Dealer(log.seen(), used, typed).tempting(made, n):
            return run_quiz(drawn, log, f"{more} --mistake {made.id}")
        screen.say("No such question offers that mistake, so here is a quiz on its topic.")
        return run_quiz(bank.draw(n, made.topic, seed=used, typed=typed), log, more)
    drawn = bank.draw(n, topics, seed=used, typed=typed, skills=skills)
    log = _log("quiz")
    dealer = practice.Dealer({} if seed is not None and not weak else log.seen(), used, typed)
    if weak:
        from ..report import track_named, weak_skills

        found = weak_skills(log.answers(), track_named(log.setting("track")))
        if sources := [s for s in found if s in bank.templates(topics, typed=typed)]:
            return run_quiz(dealer.in_turn(sources, n), log, f"{more} --weak")
        screen.say("Your answers show no weak skill here, so this is an ordinary quiz.")
    fresh = dealer.refreshed(drawn)
    return run_quiz(fresh, log, f"The same quiz again: {again}" if fresh == drawn else more)


@click.command()
@drawing_options(LENGTHS["mock"])
def mock(topics: tuple[str, ...], n: int, seed: int | None, typed: bool) -> None:
    """Sit a timed exam: a minute a question, then a review."""
    from ..mock import paper
    from ..terminal.mock import run_mock

    seed, again = _settle("mock", topics, n, seed, typed)
    run_mock(paper(n, topics, seed=seed, typed=typed), _log("mock"), again)


@click.command()
@click.option(
    "--exam-date",
    metavar="YYYY-MM-DD",
    help="Cover every skill before this day. It is remembered; `none` forgets it.",
)
def study(exam_date: str | None) -> None:
    """Do today's share of a plan that runs up to your exam."""
    from ..report import track_named
    from ..study import Plan
    from ..terminal.study import run_study

    today = date.today()
    exam = None if exam_date is None else _read_date(exam_date, today)
    log = _log("study")
    if exam_date is not None:
        log.save(exam=exam.isoformat() if exam else None)
    elif (stored := log.setting("exam")) and (exam := date.fromisoformat(stored)) < today:
        screen.say(f"Your exam date, {exam}, has passed. Set a new one, or `--exam-date none`.")
    # The bank and the answers last until exit, so searching them for garbage only costs time.
    gc.disable()
    plan = Plan(bank.templates(), track_named(log.setting("track")), log.answers(), today, exam)
    gc.freeze()
    gc.enable()
    run_study(plan, log)


@click.command()
@json_flag
def progress(as_json: bool) -> None:
    """Show the score to expect, mastery by topic, and what to do next."""
    from ..report import report
    from ..terminal.progress import show_progress

    found = report(Store())
    if as_json:
        write_json(found.as_json())
    else:
        show_progress(found)


def _settle(
    mode: str, topics: tuple[str, ...], n: int, seed: int | None, typed: bool
) -> tuple[int, str]:
    """The seed to use, and the command that asks the same questions again."""
    if not 1 <= n <= LONGEST:
        raise InputError(f"-n is {n}, but a {mode} has 1 to {LONGEST:,} questions.")
    seed = fresh_seed() if seed is None else seed
    again = [f"metricdrill {mode} --seed {seed}", *(f"--topic {topic}" for topic in topics)]
    return seed, " ".join(again + [f"-n {n}"] * (n != LENGTHS[mode]) + ["--typed"] * typed)


def _log(mode: str) -> Log:
    log = Log(mode, screen.warn)
    log.check()
    return log


def _read_date(text: str, today: date) -> date | None:
    """Only year first: 03/04 is March in some countries and April in others."""
    if text.strip().lower() == "none":
        return None
    match = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text.strip())
    if not match:
        raise InputError(
            f"Cannot read the exam date {text[:40]!r}. "
            f"Write it as YYYY-MM-DD, such as {today + timedelta(7)}."
        )
    try:
        exam = date(*map(int, match.groups()))
    except ValueError:
        raise InputError(f"The exam date {match[0]} is not on the calendar (YYYY-MM-DD).") from None
    if exam < today:
        raise InputError(f"The exam date {exam} is in the past: today is {today}.")
    return exam
