"""The constructed class of docs/sample. Run this after a change to the bank:

python -m tests.metricdrill.classroom.sample
"""

import csv
import io
import math
from pathlib import Path

from metricdrill.bank.dice import Dice
from metricdrill.classroom.papers import outline
from metricdrill.classroom.papers.folder import Order, blank_sheet, compose
from metricdrill.classroom.papers.versions import Position
from metricdrill.classroom.students.roster import read_roster

FOLDER = Path(__file__).parents[3] / "docs" / "sample"
SEED, QUESTIONS, TOPICS = 7, 10, ("classification", "regression", "retrieval")


def exam_for(students, skills, seed=1, unnamed=0, typed=False):
    """An exam in memory, with no PDFs. `skills` are skills, their ids, or positions."""
    if not isinstance(skills[0], Position):
        skills = outline.of_options(skills=[getattr(s, "id", s) for s in skills], typed=typed)
    exam, papers, _ = compose(Order(students, unnamed, skills, seed))
    list(papers)
    return exam


def key_of(question):
    """The right answer, as a student would write it."""
    return question.key_letters or question.answer_text


def slips_of(question):
    """A calculation's slips, with those on offer first."""
    return [number.slip for number in getattr(question, "numbers", ())[1:]]


def _answer(item, ability, hardness, dice):
    """Abler students are right more often, and the likeliest slip is the one most often made."""
    if dice.chance(1 / (1 + math.exp(hardness - ability))):
        return key_of(item).replace("−", "-")
    slips = slips_of(item)
    if options := item.lettered:
        order = [slip.mistake for slip in slips]
        wrong = [letter for letter, option in options.items() if not option.correct]
        wrong.sort(key=lambda k: (order and order.index(options[k].mistake), options[k].text))
        key = key_of(item)
        return "".join(sorted([wrong[0] if dice.chance(0.7) else dice.pick(wrong), *key[1:]]))
    slip = slips[0] if dice.chance(0.7) else dice.pick(slips)
    return f"{float(slip.working):.{item.scale.places}f}"


def exam():
    """The exam that the walk-through in docs/exams.md makes."""
    students = read_roster(FOLDER / "roster.csv").students
    return exam_for(students, outline.of_options(QUESTIONS, TOPICS, seed=SEED), SEED)


def responses():
    """The filled sheet, with a few of the things that go wrong in a real one."""
    made = exam()
    header, *rows = blank_sheet(made)
    dice = Dice("sample")
    hardness = [dice.between(-18, 8) / 10 for _ in made.by_column]
    for row, paper in zip(rows, made.papers, strict=True):
        ability = dice.between(-22, 22) / 10
        row[3:] = [
            _answer(i, ability, h, dice) for i, h in zip(paper.by_column, hardness, strict=True)
        ]
    calculation = next(i for i, item in enumerate(made.papers[3].by_column) if slips_of(item))
    rows[3][3 + calculation] = "02-Mar"
    rows[7][0] = rows[7][0].lstrip("0")
    rows[11][3:] = [""] * len(made.by_column)
    rows[16][-1] = ""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


if __name__ == "__main__":
    (FOLDER / "responses.csv").write_text(responses(), "utf-8", newline="\n")
