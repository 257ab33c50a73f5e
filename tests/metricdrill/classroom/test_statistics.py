from collections import Counter

import numpy as np
import pytest
from scipy.stats import pointbiserialr
from tests.metricdrill.classroom import sample

from metricdrill import bank, mark
from metricdrill.classroom.marking.grading import mark_sheet
from metricdrill.classroom.report import advice
from metricdrill.classroom.report.statistics import analyse, discrimination

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "responses.csv"
    path.write_text(sample.responses(), "utf-8")
    return mark_sheet(sample.exam(), path)


def test_difficulty_and_discrimination_agree_with_scipy(marks):
    points = {"right": 1, "wrong": 0, "blank": 0, "unread": np.nan}
    matrix = np.array([[points[a.outcome] for a in entry.answers] for entry in marks.scored])
    assert matrix.shape == (29, 10)
    for index, question in enumerate(analyse(marks).questions):
        column, rest = matrix[:, index], np.nansum(np.delete(matrix, index, axis=1), axis=1)
        read = ~np.isnan(column)
        assert float(question.difficulty) == pytest.approx(column[read].mean())
        assert question.discrimination == pytest.approx(pointbiserialr(column[read], rest[read])[0])


@pytest.mark.parametrize(
    ("right", "rest", "why"),
    [
        ([1, 0], [3, 1], "fewer than 3"),
        ([1, 1, 1], [1, 2, 3], "everyone"),
        ([0, 0, 0], [1, 2, 3], "nobody"),
        ([1, 0, 1], [0, 0, 0], "all equal"),
    ],
)
def test_an_undefined_discrimination_has_a_reason(right, rest, why):
    value, reason = discrimination(right, rest)
    assert value is None
    assert why in reason


def test_mistakes_count_students_among_those_who_could_have_made_them(marks):
    made, could = Counter(), Counter()
    for entry in marks.scored:
        theirs, possible = set(), set()
        for item, answer in zip(entry.paper.by_column, entry.answers, strict=True):
            if answer.outcome in ("right", "wrong"):
                question = bank.rebuild(item.id)
                theirs.add(mark(question, answer.text).mistake)
                possible |= {option.mistake for option in question.options} or {
                    mark(question, f"{slip.working:.10f}").mistake for slip in question.slips
                }
        made.update(mistake.id for mistake in theirs if mistake)
        could.update(mistake.id for mistake in possible if mistake)
    tallies = advice.mistakes(marks, range(10))
    assert {t.mistake.id: (t.made, t.could) for t in tallies} == {
        m: (made[m], could[m]) for m in made
    }
    assert tallies[0].made == max(made.values())
    assert any(tally.could < tally.sat for tally in tallies)
