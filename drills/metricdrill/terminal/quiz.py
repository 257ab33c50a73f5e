"""The quiz: ask, mark and explain, one question at a time."""

from collections.abc import Iterator, Sequence

from metricbook import InputError

from ..marking import Verdict, mark
from ..question import Question
from ..summary import summarise
from . import screen

HINT, SKIP, QUIT = ("h", "hint", "?", "help"), ("s", "skip"), ("q", "quit", "exit")


class Quit(Exception):
    """The learner has had enough."""


def answer(question: Question) -> Verdict | None:
    """Ask until the answer can be read. None means skipped; may raise Quit."""
    while True:
        line = _read(_prompt(question))
        word = line.strip().lower()
        if word in SKIP:
            return None
        if word in HINT:
            screen.say(question.hint, "Hint: ", fg="cyan")
            continue
        try:
            return mark(question, line)
        except InputError as error:
            screen.say(f"{error} Or h for a hint, s to skip, q to quit.")


def play(questions: Sequence[Question]) -> Iterator[Verdict | None]:
    """Each verdict as soon as it is given, before it is shown. None stands for a skip."""
    right = 0
    for number, question in enumerate(questions, 1):
        screen.heading(f"Question {number} of {len(questions)}", f"{question.topic}  {question.id}")
        screen.show_question(question)
        verdict = answer(question)
        yield verdict
        if verdict:
            screen.show_verdict(verdict)
        else:
            screen.write(f"\nSkipped. The answer is {question.answer_text}.")
            screen.show_solution(question)
        right += bool(verdict and verdict.correct)
        if number < len(questions) and screen.interactive():
            # A long working pushes the verdict off the screen, so say it again.
            outcome = "Skipped" if not verdict else "Right" if verdict.correct else "Not right"
            screen.write()
            _read(f"{outcome}: {right} of {number} so far. Press Enter for the next question. ")


def run_quiz(questions: Sequence[Question], again: str) -> None:
    """Play to the end, or until stopped, and sum up. `again` is the command that repeats it."""
    outcomes: list[Verdict | None] = []
    try:
        screen.say("Type your answer, or h for a hint, s to skip, q to quit.")
        for outcome in play(questions):
            outcomes.append(outcome)
    except Quit:
        pass
    except (KeyboardInterrupt, EOFError):
        screen.write()

    screen.heading("Summary")
    verdicts = [verdict for verdict in outcomes if verdict]
    if verdicts:
        screen.show_summary(summarise(verdicts))
    else:
        screen.write("No questions answered.")
    left = {"Skipped": len(outcomes) - len(verdicts), "Not reached": len(questions) - len(outcomes)}
    screen.write()
    if any(left.values()):
        screen.write(" ".join(f"{what}: {count}." for what, count in left.items() if count))
    screen.write(f"The same quiz again: {again}")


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
