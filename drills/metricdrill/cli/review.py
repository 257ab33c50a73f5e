"""The subcommand `review`: past wrong answers and mocks, and another try at their skills."""

import click

from metricbook.messages import how_many

from .. import bank
from ..learner.history import history
from ..learner.log import Log
from ..learner.records import Answer
from ..learner.store import Store
from ..selection import Rules, Selector
from ..terminal import screen
from ..terminal.dialogue import pause, until_stopped
from ..terminal.quiz import run_quiz
from ..terminal.review import show_history
from .options import json_flag, write_json

MOST_SKILLS = 10  # to try again


@click.command()
@click.option(
    "-n",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="How many of the latest. A mock counts as one.",
)
@json_flag
def review(n: int, as_json: bool) -> None:
    """Reopen past wrong answers and mocks, newest first."""
    entries = history(Store())
    if as_json:
        write_json([entry.as_json() for entry in entries[:n]])
    elif not entries:
        screen.say("There is no wrong answer or mock to review. Try `metricdrill quiz`.")
    else:
        log = Log("quiz", screen.warn)
        wrong = show_history(entries[:n], log)
        screen.heading("Next")
        if entries[n:]:
            screen.say(f"For the older ones too: metricdrill review -n {len(entries)}")
        _try_again(wrong, log)


def _try_again(wrong: list[Answer], log: Log) -> None:
    """One new question for each skill, typed if the old one was."""
    known = bank.by_id()
    typed = {known[a.skill].id: a.question.endswith("t") for a in wrong if a.skill in known}
    rules = Rules(if_named=("picture",))  # even a pipe asks a skill in parts, once it is named
    if not (ids := [id for id in typed if rules.allow_skill(known[id])][:MOST_SKILLS]):
        screen.write("For more practice: metricdrill study")
        return
    command = " ".join(["metricdrill quiz", *(f"--skill {id}" for id in ids), f"-n {len(ids)}"])
    screen.write(f"To try again with new questions:\n  {command}")
    with until_stopped():
        prompt = f"Press Enter to try {how_many(len(ids), 'skill')} again now, or q to quit. "
        if screen.interactive() and pause(prompt) in ("", "y", "yes"):
            seen = log.seen()
            drawn = (Selector(None, Rules(typed=typed[id]), seen).ask(known[id]) for id in ids)
            run_quiz(drawn, len(ids), log, f"More like this: {command}")
