"""What one student's feedback PDF holds. Only an answer that is not right gets its working."""

from typing import Any

from ...bank.sections import section_of
from ...questions.feedback import Outcome, Said, diagnosis, feedback, solution, the_answer
from ...questions.question import SingleQuestion
from ..marking.answers import SPOILT_CELL, MarkedCell
from ..marking.marks import Entry, Marks, rounded
from ..pdf import blocks
from ..pdf.blocks import TREE
from ..pdf.typeset import Typesetter
from ..report import advice


def feedback_page(marks: Marks, entry: Entry, typesetter: Typesetter) -> dict[str, Any]:
    assert entry.paper is not None
    exam, asked = marks.exam, entry.paper.by_column
    weighted = any(question.points != 1 for question in asked)
    answers, to_reread = [], set()
    for index, (question, cell) in enumerate(zip(asked, entry.answers, strict=True)):
        points, worth = entry.points[index], marks.worth[index]
        said = _said(question, cell, is_settled=points is not None)
        if change := entry.changed.get(index):
            words = f"{marks.withdrawn.get(index, 'changed').capitalize()}."
            said.insert(0, Outcome("neutral", words, typesetter.shown(change)))
        earned = "" if points is None or not worth else f"{rounded(points)} of {rounded(worth)}"
        answers.append(
            {
                "text": typesetter.shown(cell.text),
                "right": cell.outcome == "right",
                "points": earned if weighted or question.kind == "written" else "",
                "said": blocks.printed(said),
            }
        )
        if cell.outcome in ("wrong", "blank") and index not in marks.withdrawn:
            to_reread.add((section_of(question.topic, question.skill), question.topic))
    chapters = [
        (exam.chapters[topic], *map(rounded, advice.result(marks, entry, indices)))
        for topic, indices in advice.by_topic(marks).items()
    ]
    return typesetter.heading(exam, entry.student, entry.variant) | {
        "questions": blocks.questions(entry.paper),
        "answers": answers,
        "score": rounded(entry.score),
        "out_of": rounded(marks.out_of),
        "unread": entry.points.count(None),
        "changes": list(map(typesetter.shown, entry.changed.values())),
        "chapters": chapters,
        "reread": [(s.label, advice.follow_up(topic)) for s, topic in sorted(to_reread)],
    }


def _said(question: SingleQuestion, cell: MarkedCell, is_settled: bool) -> list[Said]:
    """A cell has no verdict if it is unreadable or spoilt, or if the instructor overrode it."""
    if cell.verdict:
        return (diagnosis if cell.verdict.correct else feedback)(cell.verdict, TREE)
    key = the_answer(question)
    if question.kind == "written":
        words = (
            "Not yet marked." if not is_settled else "Part marks." if cell.points else "No marks."
        )
        if cell.outcome == "right":
            return [Outcome("right", "Full marks.")]
        return [Outcome("neutral", words), *solution(question, TREE)]
    if cell.outcome == "right":
        return [Outcome("right", "Accepted.", key)]
    first: Said = key
    if not is_settled:
        first = Outcome("neutral", "Not yet marked.", f"Your answer could not be read. {key}")
    elif cell is SPOILT_CELL:
        first = Outcome(
            "wrong", "Not accepted.", f"Your answer was illegible, or broke a rule. {key}"
        )
    return [first, *solution(question, TREE)]
