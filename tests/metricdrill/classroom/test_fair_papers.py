"""With seed 7 and 30 students, judged from the manifest."""

import re
from itertools import islice

import pytest
from pypdf import PdfReader
from tests.commands import ROOT
from tests.metricdrill.classroom.sample import exam_for

from metricbook.chapters import TOPICS
from metricdrill import bank
from metricdrill.bank.blueprint import Blueprint, Section
from metricdrill.classroom.exam import manifest
from metricdrill.classroom.papers import outline
from metricdrill.classroom.papers.folder import Order, compose, make
from metricdrill.classroom.papers.makeup import Earlier
from metricdrill.classroom.papers.versions import Position, Versions
from metricdrill.selection import Rules
from metrictools.saving import write_whole

FORMAT_1 = ROOT / "tests/metricdrill/classroom/format-1"
CALCULATIONS = [skill for skill in bank.skills(typed=True) if skill.form == "plain"]


def numbers(item):
    """What there is to work on, without the story."""
    blocks = (
        f"{b.header} {b.rows}".replace("'", "") if hasattr(b, "rows") else str(b) for b in item.stem
    )
    text = " ".join(blocks)
    data = r"\d+(?:\.\d+)?|\b(?:yes|no)\b|(?<!\w)'.+?'(?!\w)"
    return tuple(re.findall(data, text.replace("out of 100", "")))


def look(item):
    tables = [(len(b.header), len(b.rows)) for b in item.stem if not isinstance(b, str)]
    return len(item.stem), len(item.options), "TP =" in str(item.stem), *tables


def asked(exam):
    items = (item for paper in exam.papers for item in paper.by_column)
    return {(numbers(i), i.answer) if hasattr(i, "working") else str(i.stem) for i in items}


def design_of(exam):
    return [(q.skill, q.topic, q.kind, q.points) for q in exam.papers[0].questions]


def composed(positions, size=30, **more):
    exam, papers, versions = compose(Order([], size, positions, 7, **more))
    list(papers)
    return exam, versions.notes


def make_up(*folders, size=30):
    earlier = Earlier.read(folders)
    positions, swaps = earlier.outline(7)
    exam, notes = composed(positions, size, earlier=earlier)
    return exam, swaps + notes


def saved(exam, folder):
    folder.mkdir()
    write_whole(folder / manifest.FILE, manifest.encode(exam))
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("skill", CALCULATIONS, ids=lambda skill: skill.id)
def test_a_position_has_one_look_and_thirty_sets_of_numbers(skill):
    exam, notes = composed(outline.of_options(skills=[skill.id]))
    items = [paper.by_column[0] for paper in exam.papers]
    assert len(set(map(look, items))) == 1
    data = (str(item.stem[1]) if skill.id == "exact-match" else numbers(item) for item in items)
    if skill.id == "many-tests":  # it has 48 sets of numbers, and only some are for exams
        assert len(set(data)) > 20 and "ran out of new numbers" in notes[0]
    else:
        assert (len(set(data)), notes) == (30, [])


@pytest.mark.slow
def test_running_out_of_numbers_is_said():
    versions = Versions([Position(bank.skill("ndcg"), "number", form=1)], 7)
    list(islice(versions.papers(), 200))
    (note,) = versions.notes
    assert note.startswith("Question 1 (ndcg) ran out of new numbers at paper ")


@pytest.mark.slow
def test_make_ups_keep_the_design_and_repeat_nothing(tmp_path):
    skills = outline.of_options(11, TOPICS, ["f1-in-parts"], seed=7)
    first, _ = composed([position._replace(points=2) for position in skills])
    second, notes = make_up(one := saved(first, tmp_path / "1"))
    assert (design_of(second), notes) == (design_of(first), [])
    third, _ = make_up(one, saved(second, tmp_path / "2"), size=3)
    stems = [{str(q.stem) for p in e.papers for q in p.questions} for e in (first, second, third)]
    assert not stems[0] & stems[1] and not stems[2] & (stems[0] | stems[1])
    assert not {a for a in asked(first) & asked(second) if len(a[0]) > 2}
    assert not {p.variant for p in first.papers} & {p.variant for p in second.papers}


def test_a_make_up_of_a_format_1_exam():
    old, (new, _) = manifest.load(FORMAT_1), make_up(FORMAT_1, size=5)
    assert [(s.topic, s.kind) for s in new.by_column] == [(s.topic, s.kind) for s in old.by_column]
    assert not asked(old) & asked(new)


def test_a_verbal_skill_with_no_stem_left_gives_way_to_another_and_says_so(tmp_path):
    concept = next(skill for skill in bank.skills("regression") if not skill.numeric)
    count = len(concept.stems(None))
    first = exam_for([], [Position(concept)] * count, unnamed=1)
    assert len(asked(first)) == count
    second, notes = make_up(saved(first, tmp_path / "1"), size=2)
    assert {skill.topic for skill in second.by_column} == {"regression"}
    assert len(notes) == count and f"{concept.id} has no stem left" in notes[0]
    for item, note in zip(second.papers[0].by_column, notes, strict=True):
        assert (str(item.stem) in asked(first)) == ("repeats a stem" in note)


@pytest.mark.slow
@pytest.mark.parametrize("typed", [False, True])
def test_twelve_questions_fit_on_two_sheets(tmp_path, typed):
    twelve = Blueprint(version=1, section=[Section(topic="all", count=12)])
    positions = outline.of_blueprint(twelve, 7, Rules(exam=True, typed=typed))
    make(Order([], 2, positions, 7, page="letter"), tmp_path / "exam", False, lambda: None)
    assert [len(PdfReader(pdf).pages) for pdf in (tmp_path / "exam/papers").iterdir()] == [4, 4]
