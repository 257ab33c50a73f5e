"""After a mock exam: each question again with its working, and then the result."""

from collections.abc import Mapping
from fractions import Fraction

from metricbook.working.notation import TEXT

from ..learner.advice import next_step
from ..learner.log import Log
from ..learner.mock import MockExam
from ..learner.track import track_named
from ..learner.tutor import Conversation
from ..questions.marking import Verdict
from ..questions.summary import summarise, whole_percent
from . import screen
from .dialogue import Dialogue, pause, until_stopped
from .progress import show_next
from .quiz import warn_if_unsaved


def show_result(exam: MockExam, verdicts: Mapping[int, Verdict]) -> None:
    sheet, blanks = exam.sheet, len(exam.blanks)
    spent = f"Time: {clock(sheet.used)} of {clock(sheet.allowed)}."
    spent += f" Blank: {blanks}." if blanks else ""
    if sheet.answers:
        with until_stopped():
            _review(verdicts, exam.log)
        summary = summarise(verdicts.values())
        screen.heading("Result")
        screen.show_summary(summary)
        # The mistakes above can push the score off the screen.
        screen.write()
        screen.say(f"Score: {_in_points(verdicts) or summary.total.percent}. {spent}")
        log = exam.log
        show_next(next_step(log.answers(), log.mocks(), track_named(log.setting("track"))))
    else:
        screen.heading("Result")
        screen.write(f"No questions answered, so no score is recorded.\n\n{spent}")
    if sheet.again:
        screen.write(f"The same exam again: {sheet.again}")
    warn_if_unsaved(exam.log)


def reopen(verdict: Verdict, typed: str, log: Log) -> Dialogue:
    """Show a question that was answered before, what was `typed`, and the feedback."""
    talk = Conversation(verdict.question, TEXT, log, interactive=screen.interactive())
    dialogue = Dialogue(talk)
    dialogue.tell([*filter(None, [typed]), *talk.reopen(verdict)], spaced=False)
    return dialogue


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(0, round(seconds)), 60)
    return f"{minutes}:{rest:02}"


def _in_points(verdicts: Mapping[int, Verdict]) -> str:
    """Such as "7 of 10 points (70%)", unless every question is worth one."""
    if all(verdict.question.points == 1 for verdict in verdicts.values()):
        return ""
    marks = [(Fraction(str(v.question.points)), v.credit) for v in verdicts.values()]
    won, total = sum(points * credit for points, credit in marks), sum(p for p, _ in marks)
    share = whole_percent(Fraction(won, total))
    return f"{round(float(won), 2):.10g} of {float(total):.10g} points ({share})"


def _review(verdicts: Mapping[int, Verdict], log: Log) -> None:
    """Wrong answers first, then blanks, then the rest."""
    screen.heading("Review")
    right, count = summarise(verdicts.values()).total.shown, len(verdicts)
    screen.say(f"You got {right} of {count}. The review starts with any wrong answers.")
    in_order = sorted(verdicts.items(), key=lambda item: (item[1].correct, not item[1].answer))
    pause(f"Enter to review 1 of {count}, or q for the result. ")
    for done, (number, verdict) in enumerate(in_order):
        question = verdict.question
        screen.heading(f"Question {number}", question.topic, done / count)
        typed = f"You answered {verdict.answer}." if verdict.answer else ""
        more = f"Enter to review {done + 2} of {count}, or q for the result. "
        reopen(verdict, typed, log).linger(more if done + 1 < count else "Enter for the result. ")
