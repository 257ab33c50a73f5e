"""The quiz's summary, as Markdown."""

from collections.abc import Sequence
from pathlib import Path

from metricbook.working.markdown import escape

from ..bank.sections import LessonSection, section_of, where_to_read
from ..questions.marking import Verdict
from ..questions.summary import summarise
from .captions import caption


def summary(verdicts: Sequence[Verdict], helped: int) -> str:
    """`helped` is how many of the right answers came after a hint, an example or the steps."""
    total, topics, *_ = summarise(verdicts)
    with_help = f", {helped} with help" if helped else ""
    parts = [f"**You got {total.shown} of {total.answered} right{with_help}.**"]
    if len(topics) > 1:
        parts.append(", ".join(f"{name} {s.shown} of {s.answered}" for name, s in topics.items()))
    parts += [_recap(number, verdict) for number, verdict in enumerate(verdicts, 1)]
    return "\n\n".join(parts)


def _recap(number: int, verdict: Verdict) -> str:
    """The question by name, and for a wrong answer, what went wrong and where to read about it."""
    named = f"Question {number}.** {escape(caption(verdict.question))}"
    if verdict.correct:
        return f"**✓ {named}"
    why = f"{escape(verdict.mistake.title)}. " if verdict.mistake else ""
    if not verdict.answer:
        named += " Skipped."
    elif verdict.parts:
        right = sum(part.correct for part in verdict.parts)
        named += f" {right} of {len(verdict.parts)} parts right."
    section = section_of(verdict.question.topic, verdict.question.skill)
    return f"**✗ {named}\n\n> {why}{_link(section)}"


def _link(section: LessonSection) -> str:
    """A kernel starts in its notebook's folder. Away from the workbook there is nothing to link."""
    advice = escape(where_to_read(section))
    for folder in "../notebooks", ".", "notebooks":
        if Path(folder, f"{section.chapter.stem}.ipynb").is_file():
            return f"[{advice}]({folder}/{section.address('.ipynb')})"
    return advice
