"""The mock exam: against the clock, with no feedback until the end, and then a full review."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from threading import Timer
from time import monotonic

from metricbook.messages import how_many

from ..marking import Verdict
from ..mock import SECONDS_EACH
from ..progress.log import Log
from ..question import Question
from ..summary import summarise
from . import screen
from .quiz import answer, pause, until_stopped, warn_if_unsaved


def run_mock(questions: Sequence[Question], log: Log, again: str) -> None:
    """Sit the exam, review it and sum up. `again` is the command that repeats it."""
    allowed, verdicts = SECONDS_EACH * len(questions), dict[int, Verdict]()
    screen.heading("Mock exam")
    screen.say(
        f"{how_many(len(questions), 'question')} in "
        f"{how_many(ceil(allowed / 60), 'minute')}, with no hints and no feedback until the "
        "end. An answer is final, and a blank scores nothing. Type s to skip a question and come "
        "back to it, or q to hand in early."
    )
    start = monotonic()
    with until_stopped(), _bell(allowed):
        for number, verdict in _sit(questions, start + allowed):
            log.record(verdict)
            verdicts[number] = verdict
    used = min(allowed, monotonic() - start)

    # A blank is marked wrong here, but is not recorded: it says nothing about the skill.
    marked = [verdicts.get(n) or Verdict(q, "", False, "") for n, q in enumerate(questions, 1)]
    if verdicts:
        with until_stopped():
            _review(marked)
    screen.heading("Result")
    if verdicts:
        screen.show_summary(summarise(marked))
    else:
        screen.write("No questions answered.")
    blank = len(questions) - len(verdicts)
    screen.write(
        f"\nTime: {_clock(used)} of {_clock(allowed)}." + f" Blank: {blank}." * bool(blank)
    )
    screen.write(f"The same exam again: {again}")
    warn_if_unsaved(log)


def _sit(questions: Sequence[Question], deadline: float) -> Iterator[tuple[int, Verdict]]:
    """Each answer given in time, with its question's number. Skipped questions come round again."""
    waiting, returning = dict(enumerate(questions, 1)), False
    while waiting:
        this_round = list(waiting.items())
        for number, question in this_round:
            # No topic and no id, which would be hints.
            title = f"Question {number} of {len(questions)}" + ", skipped earlier" * returning
            done = 1 - len(waiting) / len(questions)
            screen.heading(title, f"{_clock(deadline - monotonic())} left", done)
            screen.show_question(question)
            verdict = answer(question, hints=False)
            if monotonic() > deadline:
                screen.write("\nTime is up." + " That answer came too late." * bool(verdict))
                return
            if verdict:
                del waiting[number]
                yield number, verdict
        if returning and len(waiting) == len(this_round):
            return
        if waiting:
            screen.write()
            skipped = how_many(len(waiting), "skipped question")
            screen.say(f"Back to {skipped}. If you answer none this time, the exam ends.")
        returning = True


def _review(marked: Sequence[Verdict]) -> None:
    """Every question again with its working: wrong answers first, then blanks, then the rest."""
    screen.heading("Review")
    right = sum(verdict.correct for verdict in marked)
    screen.say(f"You got {right} of {len(marked)}. The review starts with any that you missed.")
    in_order = sorted(enumerate(marked, 1), key=lambda item: (item[1].correct, not item[1].answer))
    for done, (number, verdict) in enumerate(in_order):
        pause(f"Enter to review {done + 1} of {len(marked)}, or q for the result. ")
        question = verdict.question
        screen.heading(f"Question {number}", f"{question.topic}  {question.id}", done / len(marked))
        screen.show_question(question)
        if verdict.answer:
            screen.write(f"You answered {verdict.answer}.")
            screen.show_verdict(verdict)
        else:
            screen.write(f"Left blank. The answer is {question.answer_text}.")
            screen.show_solution(question)
    pause("Enter for the result. ")


@contextmanager
def _bell(seconds: float) -> Iterator[None]:
    """Tell someone who is still thinking that time is up. A prompt cannot be ended portably."""
    timer = Timer(seconds, screen.write, ["\a\nThe clock has run out. Press Enter."])
    if screen.interactive():
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _clock(seconds: float) -> str:
    minutes, rest = divmod(max(0, round(seconds)), 60)
    return f"{minutes}:{rest:02}"
