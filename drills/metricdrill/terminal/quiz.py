"""The quiz: one question after another, and a summary. The study plan reuses its steps."""

from collections.abc import Iterable

from metricbook.messages import how_many
from metricbook.working.notation import TEXT

from ..bank.sections import section_of, where_to_read
from ..learner.log import Log
from ..learner.records import HELPED, Answer, Guidance
from ..learner.tutor import Conversation
from ..questions.marking import Verdict
from ..questions.question import Question
from ..questions.summary import Score, summarise
from . import screen
from .dialogue import Dialogue, until_stopped

KEYS = "Type your answer, or h for a hint, s to skip, q to quit."


class Sitting:
    """Questions with feedback after each, and a tally of how they went."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._talks: list[Conversation] = []

    @property
    def asked(self) -> int:
        return sum(bool(talk.verdict) for talk in self._talks)

    @property
    def verdicts(self) -> list[Verdict]:
        """Without the skips."""
        return [talk.verdict for talk in self._talks if talk.verdict and talk.verdict.answer]

    def ask(
        self,
        question: Question,
        of: int,
        guidance: Guidance = "",
        again: bool = False,
        new: bool = False,
    ) -> Dialogue:
        """Up to its feedback. May raise Quit."""
        remarks = {"steps": ", step by step", "last steps": ", the last steps"}
        remark = remarks.get(guidance, ", second try" if again else ", a new skill" if new else "")
        screen.heading(
            f"Question {self.asked + 1} of {of}{remark}", question.topic, self.asked / of
        )
        if new:
            lesson = where_to_read(section_of(question.topic, question.skill), "Its lesson is")
            screen.say(f"{lesson} Type w for a worked example.")
            screen.write()
        talk = Conversation(
            question,
            TEXT,
            self._log,
            guidance=guidance,
            again=again,
            interactive=screen.interactive(),
        )
        self._talks.append(talk)
        dialogue = Dialogue(talk)
        dialogue.ask()
        return dialogue

    def pause(self, dialogue: Dialogue) -> None:
        right = Score(sum(verdict.credit for verdict in self.verdicts), self.asked).shown
        dialogue.linger(f"{right} of {self.asked} right so far. Press Enter to go on. ")

    def sum_up(self, of: int) -> None:
        screen.heading("Summary")
        if self.verdicts:
            screen.show_summary(summarise(self.verdicts))
        else:
            screen.write("No questions answered.")
        left = {"Skipped": self.asked - len(self.verdicts), "Not reached": of - self.asked}
        answers = [talk.recorded for talk in self._talks if talk.recorded]
        left["Right with help"] = sum(a.correct and a.aid in HELPED for a in answers)
        screen.write()
        if any(left.values()):
            screen.write(" ".join(f"{what}: {count}." for what, count in left.items() if count))


def warn_if_unsaved(log: Log) -> None:
    """The first warning has long scrolled away."""
    if lost := sum(isinstance(record, Answer) for record in log.unsaved):
        screen.warn(f"Not saved: {how_many(lost, 'answer')}.")


def run_quiz(
    questions: Iterable[Question], count: int, log: Log, closing: str, guidance: Guidance = ""
) -> None:
    """Play to the end, or until stopped, and sum up. The `closing` line says how to get more."""
    sitting = Sitting(log)
    with until_stopped():
        if not screen.interactive():  # where the keys stand above each prompt
            screen.say(KEYS)
        for question in questions:
            sitting.pause(sitting.ask(question, count, guidance))
    sitting.sum_up(count)
    screen.write(closing)
    warn_if_unsaved(log)
