"""What one student's feedback PDF holds. Only an answer that is not right gets its working."""

from typing import Any

from ...bank.sections import section_of
from ...questions.feedback import Feedback, Outcome, diagnosis, feedback, solution, the_answer
from ..marking.answers import MarkedCell
from ..marking.marks import Entry, Marks, rounded
from ..pdf import blocks
from ..pdf.blocks import TREE
from ..pdf.typeset import Typesetter
from ..report import advice


def feedback_page(marks: Marks, entry: Entry, typesetter: Typesetter) -> dict[str, Any]:
    assert entry.paper is not None
    exam, weighted = marks.exam, any(question.points != 1 for question in entry.paper.by_column)
    answers, to_reread = [], set()
    for index, cell in enumerate(entry.answers):
        question, points, worth = cell.question, entry.points[index], marks.worth[index]
        said = _said(cell, is_settled=points is not None)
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


def _said(cell: MarkedCell, is_settled: bool) -> list[Feedback]:
    """A cell has no verdict if it is unreadable or spoilt, or if the instructor overrode it."""
    if cell.verdict:
        return (diagnosis if cell.verdict.correct else feedback)(cell.verdict, TREE)
    key, is_written = the_answer(cell.question), cell.question.kind == "written"
    if cell.outcome == "right":
        words = ("Full marks.", "") if is_written else ("Accepted.", key)
        return [Outcome("right", *words)]
    first: Feedback = key
    if not is_settled:
        why = "" if is_written else f"Your answer could not be read. {key}"
        first = Outcome("neutral", "Not yet marked.", why)
    elif is_written:
        first = Outcome("neutral", "Part marks." if cell.points else "No marks.")
    elif cell.is_spoilt:
        why = f"Your answer was illegible, or broke a rule. {key}"
        first = Outcome("wrong", "Not accepted.", why)
    return [first, *solution(cell.question, TREE)]
