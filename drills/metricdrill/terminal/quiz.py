"""The quiz: ask, mark and explain, one question at a time. The other modes reuse its steps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from metricbook import InputError
from metricbook.messages import how_many

from ..marking import Verdict, mark
from ..progress.log import Log
from ..question import Question
from ..summary import summarise
from . import screen

HINT, SKIP, QUIT = ("h", "hint", "?", "help"), ("s", "skip"), ("q", "quit", "exit")
KEYS = "Type your answer, or h for a hint, s to skip, q to quit."


class Quit(Exception):
    """The learner has had enough."""


@contextmanager
def until_stopped() -> Iterator[None]:
    """Carry on after the block on q, Ctrl-C or the end of input."""
    try:
        yield
    except Quit:
        pass
    except (KeyboardInterrupt, EOFError):
        screen.write()


def answer(question: Question, *, hints: bool = True) -> Verdict | None:
    """Ask until the answer can be read. None means skipped; may raise Quit."""
    while True:
        line = _read(_prompt(question))
        word = line.strip().lower()
        if word in SKIP:
            return None
        if word in HINT:
            screen.say(question.hint if hints else "None in an exam.", "Hint: ", fg="cyan")
            continue
        try:
            return mark(question, line)
        except InputError as error:
            screen.say(f"{error} Or {'h for a hint, ' * hints}s to skip, q to quit.")


def pause(prompt: str) -> None:
    """Wait for Enter, if someone is there to press it. May raise Quit."""
    if screen.interactive():
        screen.write()
        _read(prompt)


class Sitting:
    """Questions with feedback after each, and a tally of how they went."""

    def __init__(self) -> None:
        self.verdicts: list[Verdict] = []
        self.asked = 0  # answered or skipped

    def ask(self, question: Question, of: int, log: Log, remark: str = "") -> Verdict | None:
        """The answer is recorded before its verdict is shown. None stands for a skip."""
        title = f"Question {self.asked + 1} of {of}{remark}"
        screen.heading(title, question.topic, self.asked / of)
        screen.show_question(question)
        verdict = answer(question)
        self.asked += 1
        if verdict:
            log.record(verdict)
            self.verdicts.append(verdict)
            screen.show_verdict(verdict)
        else:
            screen.write(f"\nSkipped. The answer is {question.answer_text}.")
            screen.show_solution(question)
        screen.write(f"\nid: {question.id}", dim=True)  # not sooner: a template's name is a cue
        return verdict

    def pause(self, verdict: Verdict | None) -> None:
        """A long working pushes the verdict off the screen, so say it again."""
        outcome = "Skipped" if not verdict else "Right" if verdict.correct else "Not right"
        right = sum(verdict.correct for verdict in self.verdicts)
        pause(f"{outcome}: {right} of {self.asked} so far. Press Enter to go on. ")

    def sum_up(self, of: int) -> None:
        screen.heading("Summary")
        if self.verdicts:
            screen.show_summary(summarise(self.verdicts))
        else:
            screen.write("No questions answered.")
        left = {"Skipped": self.asked - len(self.verdicts), "Not reached": of - self.asked}
        screen.write()
        if any(left.values()):
            screen.write(" ".join(f"{what}: {count}." for what, count in left.items() if count))


def warn_if_unsaved(log: Log) -> None:
    """The first warning has long scrolled away."""
    if log.unsaved:
        screen.warn(f"Not saved: {how_many(len(log.unsaved), 'answer')}.")


def run_quiz(questions: Sequence[Question], log: Log, again: str) -> None:
    """Play to the end, or until stopped, and sum up. `again` is the command that repeats it."""
    sitting = Sitting()
    with until_stopped():
        screen.say(KEYS)
        for question in questions:
            sitting.pause(sitting.ask(question, len(questions), log))
    sitting.sum_up(len(questions))
    screen.write(f"The same quiz again: {again}")
    warn_if_unsaved(log)


def _read(prompt: str) -> str:
    line = screen.read(prompt)
    if line.strip().lower() in QUIT:
        raise Quit
    return line


def _prompt(question: Question) -> str:
    if question.kind == "number":
        return "Your answer: "
    several = f"{len(question.key_letters)} of " if question.kind == "multi" else ""
    return f"Your answer ({several}A-{max(question.lettered)}): "
