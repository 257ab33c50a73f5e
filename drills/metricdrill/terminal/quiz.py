"""The quiz: ask, mark and explain, one question at a time. The other modes reuse its steps."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import how_many

from ..learner.log import Log
from ..learner.records import Aid, Answer
from ..questions.marking import Verdict, blank, mark, with_part
from ..questions.question import PartsQuestion, Question, SingleQuestion
from ..questions.summary import Score, summarise
from . import screen

HINT, SKIP, QUIT = ("h", "hint", "?", "help"), ("s", "skip"), ("q", "quit", "exit")
KEYS = "Type your answer, or h for a hint, s to skip, q to quit."
IN_PARTS = (
    "Answer the parts in turn, with a dash for a blank. A later part that is right on your own "
    "earlier answers gets its mark."
)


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


def answer(question: Question, *, keys: Mapping[str, Callable[[], None]] = {}) -> Verdict | None:
    """Ask until the answer can be read. None means skipped; may raise Quit.

    Typing one of `keys` calls its function, and asks again.
    """
    so_far, part = "", 0  # no part is shown as right or wrong until all are in
    if isinstance(question, PartsQuestion):
        screen.say(IN_PARTS)
    while True:
        line = _read(prompt_for(question, part))
        word = line.strip().lower()
        if word in SKIP:
            return None
        if word in HINT:
            screen.say(question.hint, "Hint: ", fg="cyan")
        if word in keys:
            keys[word]()
        if word in HINT or word in keys:
            continue
        try:
            if not isinstance(question, PartsQuestion) or (";" in line and not part):
                return mark(question, line)
            verdict = with_part(question, so_far, part, line)
            so_far, part = verdict.answer, part + 1
            if part == len(question.parts):
                return verdict
        except InputError as error:
            screen.say(f"{error} Or h for a hint, s to skip, q to quit.")


def pause(prompt: str) -> None:
    """Wait for Enter, if someone is there to press it. May raise Quit."""
    if screen.interactive():
        screen.write()
        _read(prompt)


class Sitting:
    """Questions with feedback after each, and a tally of how they went."""

    def __init__(self) -> None:
        self.verdicts: list[Verdict] = []
        self.recorded: list[Answer] = []  # answers and skips

    @property
    def asked(self) -> int:
        return len(self.recorded)

    def ask(
        self,
        question: Question,
        of: int,
        log: Log,
        again: bool = False,
        example: Callable[[], Question] | None = None,
    ) -> Verdict | None:
        """The answer is recorded before its verdict is shown. None stands for a skip.

        A new skill comes with a way to get an `example` of it.
        """
        aids: list[Aid] = ["again" if again else ""]

        def show_example() -> None:
            assert example
            if "example" not in aids:
                aids.append("example")
                _work_through(example(), log)
                screen.heading("Your turn")
                screen.show_question(question)

        keys = dict.fromkeys(HINT, lambda: aids.append("hint"))
        remark = ", second try" if again else ", a new skill" if example else ""
        screen.heading(
            f"Question {self.asked + 1} of {of}{remark}", question.topic, self.asked / of
        )
        if example:
            keys["w"] = show_example
            lesson = screen.lesson(TOPICS[question.topic])
            screen.say(f"Its lesson is {lesson}. Type w for a worked example.")
            screen.write()
        screen.show_question(question)
        verdict = answer(question, keys=keys)
        self.recorded.append(log.record(verdict or blank(question), aids[-1]))
        if verdict:
            self.verdicts.append(verdict)
            screen.show_verdict(verdict)
        else:
            screen.write(f"\nSkipped. The answer is {question.answer_text}.")
            screen.show_solution(question)
        screen.write(f"\nid: {question.id}", dim=True)  # not sooner: a skill's name is a cue
        return verdict

    def pause(self, verdict: Verdict | None) -> None:
        """A long working pushes the verdict off the screen, so say it again."""
        outcome = "Skipped" if not verdict else "Right" if verdict.correct else "Not right"
        outcome = "Partly right" if verdict and 0 < verdict.credit < 1 else outcome
        right = Score(sum(verdict.credit for verdict in self.verdicts), self.asked).shown
        pause(f"{outcome}. You have {right} of {self.asked} right so far. Press Enter to go on. ")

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
    if lost := sum(isinstance(record, Answer) for record in log.unsaved):
        screen.warn(f"Not saved: {how_many(lost, 'answer')}.")


def run_quiz(questions: Iterable[Question], count: int, log: Log, closing: str) -> None:
    """Play to the end, or until stopped, and sum up. The `closing` line says how to get more."""
    sitting = Sitting()
    with until_stopped():
        screen.say(KEYS)
        for question in questions:
            sitting.pause(sitting.ask(question, count, log))
    sitting.sum_up(count)
    screen.write(closing)
    warn_if_unsaved(log)


def _work_through(question: Question, log: Log) -> None:
    log.record(blank(question), "shown")
    screen.heading("Worked example")
    screen.show_question(question)
    screen.write(f"The answer is {question.answer_text}.")
    screen.show_solution(question)
    pause("Press Enter for your question. ")


def _read(prompt: str) -> str:
    line = screen.read(prompt)
    if line.strip().lower() in QUIT:
        raise Quit
    return line


def prompt_for(question: Question, part: int = 0) -> str:
    if isinstance(question, PartsQuestion):
        return f"Your answer to {[*question.labelled][part]}: "
    if not isinstance(question, SingleQuestion) or not question.options:
        return "Your answer: "
    several = f"{len(question.key_letters)} of " if question.kind == "multi" else ""
    return f"Your answer ({several}A-{max(question.lettered)}): "
