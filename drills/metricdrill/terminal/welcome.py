"""The first `study`: which exam, when, and a placement test. Each can be declined."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeVar

from metricbook import InputError

from .. import bank
from ..bank import blueprint
from ..bank.dice import Dice, fresh_seed
from ..learner.log import Log
from ..learner.placement import LONGEST, known_topics, placement
from ..learner.plan import read_date
from ..learner.records import TESTS, Answer
from ..learner.track import track_named
from ..learner.tutor import SKIP, prompt_for
from ..questions.marking import Verdict, blank, mark
from ..questions.question import Question
from ..selection import Rules, Selector
from . import screen
from .dialogue import pause, read, until_stopped

T = TypeVar("T")
NO = ("n", "no", "none", *SKIP)


def welcome(log: Log, test: bool) -> None:
    """Ask whatever has not been said before. With `test`, place them anyway. May raise Quit."""
    modes = {answer.mode for answer in log.answers()}
    first = "study" not in modes
    if first and not log.setting("track"):
        screen.heading("Which exam are you preparing for?")
        names = sorted(blueprint.tracks(), key=lambda name: name == blueprint.ALL)
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        for number, name in numbered.items():
            screen.say(f"{name}: {blueprint.track(name).title}", f"  {number}  ", bold=True)
        screen.write()
        numbered |= dict.fromkeys(("", *NO), blueprint.ALL)
        prompt = "Type a number, or press Enter for all: "
        name = _ask(prompt, lambda word: blueprint.track_name(numbered.get(word, word)))
        log.remember({"track": name})
    if first and not (log.setting("exam") or log.setting("date asked")):
        screen.heading("When is the exam?")
        prompt = "Type YYYY-MM-DD or a number of days, or press Enter for no date: "
        exam = _ask(prompt, lambda w: None if w in ("", *NO) else read_date(w, date.today()))
        log.remember({"exam": exam.isoformat() if exam else None, "date asked": "yes"})
    if not test and first and modes.isdisjoint(TESTS) and not log.setting("placement offered"):
        screen.heading("Do you know some of this already?")
        screen.say(
            f"A placement test of up to {LONGEST} questions lets the plan skip what you know. "
            "You can also take it later, with: metricdrill study --placement"
        )
        screen.write()
        test = _ask("Type y to take it, or press Enter to go on without it: ", _is_yes)
        log.remember({"placement offered": "yes"})
    if test:
        _place(log)


def _place(log: Log) -> None:
    track, dice = track_named(log.setting("track")), Dice(fresh_seed())
    skills = track.skills(filter(Rules().allow_skill, bank.skills()))
    selector = Selector(dice.seed(), Rules(typed=track.typed), log.seen())
    given: list[Answer] = []
    with until_stopped():
        for skill in placement(track.by_topic(skills.values()), given, dice):
            question = selector.ask(skills[skill])
            title = f"Placement, question {len(given) + 1} of up to {LONGEST}"
            screen.heading(title, done=len(given) / LONGEST)
            screen.show_question(question)
            screen.keys(["s: I don't know", "q: end the test", "(no hints or feedback)"])
            verdict = _ask(prompt_for(question), partial(_marked, question))
            given.append(log.record(verdict, mode="placement"))
    if not given:
        return
    screen.heading("Placement", f"{sum(a.correct for a in given)} of {len(given)} right")
    if known := known_topics(log.answers(), skills):
        screen.say(
            f"You did well in {', '.join(sorted(known))}. So few questions cannot prove it, so the "
            "plan checks a part of each, and brings the whole topic back if that goes badly."
        )
    else:
        screen.say("That is not enough to skip a topic, so the plan covers them all.")
    if not all(answer.correct for answer in given):
        screen.say("To see the answers that you missed, run: metricdrill review")
    pause("Press Enter for your plan, or q to quit. ")


def _ask(prompt: str, understand: Callable[[str], T]) -> T:
    while True:
        try:
            return understand(read(prompt).strip().lower())
        except InputError as error:
            screen.say(str(error))


def _marked(question: Question, word: str) -> Verdict:
    return blank(question) if word in SKIP else mark(question, word)


def _is_yes(word: str) -> bool:
    if word not in ("y", "yes", "", *NO):
        raise InputError("Type y or n.")
    return word in ("y", "yes")
