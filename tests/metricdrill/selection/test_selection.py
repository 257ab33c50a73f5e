"""Exams and practice share no numbers, and each face is asked what it can show."""

import json
import re
from itertools import islice

import pytest
from tests.commands import ROOT
from tests.metricdrill.classroom.sample import exam_for
from tests.metricdrill.running import drill

from metricbook import InputError
from metricdrill import bank, draw, mark, rebuild
from metricdrill.bank import index
from metricdrill.bank.blueprint import Blueprint, Section, quiz_on, track
from metricdrill.bank.calculation import Problem, StoryProblem, calculation
from metricdrill.bank.dice import Dice
from metricdrill.bank.verbal import Variant, VerbalSkill, right, wrong
from metricdrill.classroom.exam import manifest
from metricdrill.classroom.papers import outline
from metricdrill.classroom.papers.makeup import Earlier
from metricdrill.classroom.papers.versions import Versions
from metricdrill.export import choosing
from metricdrill.notebook import projector, quiz
from metricdrill.questions import storage
from metricdrill.selection import Rules, Selector
from metricdrill.selection.repeats import is_for_exams

FEW_NUMBERS = ["many-tests", "pass-at-k", "cross-entropy-classes", "kappa", "ndcg-in-parts"]


def numbers(questions):
    """Each question's key and the numbers in its stem, read apart from the code under test."""
    texts = ((q, q.stem_text.split("Give at least")[0]) for q in questions)
    return {(str(q.answer), *sorted(re.findall(r"\d+(?:\.\d+)?", text))) for q, text in texts}


def on_papers(skill, seed, typed=False):
    positions = outline.of_options(skills=[skill], typed=typed)
    return [paper[0] for paper in islice(Versions(positions, seed).papers(), 12)]


@pytest.mark.slow
@pytest.mark.parametrize("skill", FEW_NUMBERS)
def test_practice_never_has_an_exams_numbers_whatever_the_seed(skill):
    exam = numbers([*on_papers(skill, 1), *on_papers(skill, 2, typed=True)])
    selector = Selector(3)
    practice = [
        *draw(40, skills=[skill], seed=1),
        *draw(40, skills=[skill], seed=2, typed=True),
        *(selector.ask(bank.skill(skill)) for _ in range(20)),
        *quiz(skills=skill, n=10).questions,
    ]
    assert len(exam) > 5 < len(numbers(practice)) and not exam & numbers(practice)


@pytest.mark.parametrize("name", ["precision", "kappa", "rmse", "average-precision"])
def test_the_story_does_not_decide_which_numbers_are_for_exams(name):
    skill, sides = bank.skill(name), set()
    for seed in range(12):
        fixed = skill.make.draw(Dice(seed))
        make = StoryProblem(lambda dice, fixed=fixed: fixed, skill.make.story, skill.make.solve)
        same = calculation(name, skill.topic)(make)
        try:
            told = [bank.ask(same, n, typed=True) for n in range(6)]
        except RuntimeError:  # a slip gives the key on these numbers
            continue
        (side,) = {is_for_exams(same, question) for question in told}
        sides.add(side)
    assert sides == {True, False}


def test_a_skill_with_one_set_of_numbers_is_never_on_both_sides(monkeypatch):
    problem = Problem(["Of 30 and 20?"], rebuild("f1-1").working, [])
    skill = calculation("fixed", "losses")(lambda dice: problem)
    monkeypatch.setattr(bank, "skill", lambda name, typed=False: skill)
    monkeypatch.setattr(bank, "skills_of", lambda topic: [skill])
    for_exams = is_for_exams(skill, bank.ask(skill, 1, typed=True))
    with pytest.raises(InputError, match=r"No question .*is left"):
        if for_exams:
            draw(1, skills=["fixed"], typed=True)
        else:
            outline.of_options(skills=["fixed"], typed=True)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "exam"), [("html", False), ("anki", False), ("qti", True)])
def test_a_blueprint_is_an_exam_only_in_an_lms(kind, exam):
    blueprint = Blueprint(version=1, section=[Section(skill="many-tests")])
    exported = numbers(choosing.of_blueprint(kind, 1, blueprint, 12).questions)
    assert bool(exported & numbers(draw(60, skills=["many-tests"], seed=1))) != exam


@pytest.mark.slow
@pytest.mark.parametrize("old", ["format-1", "format-2"])
def test_unlike_leaves_out_what_an_earlier_release_asked(old):
    folder = ROOT / "tests/metricdrill/classroom" / old
    exam, asked = manifest.load(folder), Earlier.read([folder]).asked
    stems = {question.stem for paper in exam.papers for question in paper.questions}
    skills = [question.skill for question in exam.papers[0].questions]
    questions = choosing.of_topics("anki", 1, 20 * len(skills), (), skills, unlike=asked).questions
    assert not stems & {question.stem for question in questions}


@pytest.mark.slow
def test_export_unlike_leaves_out_the_exams_verbal_stems(tmp_path):
    exam = exam_for([], ["negative-r2"], unnamed=20)
    (tmp_path / manifest.FILE).write_bytes(manifest.encode(exam))
    (tmp_path / "b.toml").write_text('version = 1\n[[section]]\nskill = "negative-r2"\n')
    asked = {paper.questions[0].stem for paper in exam.papers}
    for more in (["--skill", "negative-r2", "-n", "50"], ["--blueprint", tmp_path / "b.toml"]):
        out = tmp_path / "out.txt"
        drill("export", "gift", "--out", out, "--force", "--unlike", tmp_path, *more)
        exported = {rebuild(id).stem for id in re.findall(r"\[id:(.+?)\]", out.read_text("utf-8"))}
        assert exported and len(asked) > 1 and not exported & asked


@pytest.mark.parametrize("answer", ["7.84%", "7.8 %", "7.84", "7.84 points", "7.84 pp"])
def test_an_answer_in_percentage_points_may_have_its_unit(answer):
    question = rebuild("margin-of-error-433673t")
    assert mark(question, answer).correct
    assert mark(storage.loads(storage.dumps([question]))[0], answer).correct
    assert not mark(question, "784%").correct


def test_every_stem_that_asks_for_percent_or_points_takes_a_percent_sign():
    asked = [q for s in bank.skills(typed=True) for q in bank.ask(s, 1, typed=True).separately()]
    found = [q for q in asked if re.search(r"\b(percent|percentage|points)\b", q.stem[-1])]
    assert len(found) >= 2 and all(mark(q, f"{q.answer:.2f}%").correct for q in found)


def test_every_stem_comes_before_any_comes_again_and_then_the_oldest():
    skill, selector = bank.skill("negative-r2"), Selector(1)
    asked = [selector.ask(skill).stem for _ in range(len(skill.variants) + 1)]
    assert set(asked[:-1]) == {v.stem for v in skill.variants} and asked[-1] == asked[0]


def test_the_notebook_quiz_prefers_unseen_stems():
    stems = set()
    for _ in bank.skill("negative-r2").variants:
        played = quiz(skills="negative-r2", n=1)
        for letter in played.question.key_letters:
            played.answers.letters[letter].value = True
        played.button.click()
        stems.add(played.question.stem)
    assert len(stems) == len(bank.skill("negative-r2").variants)


def forms(questions):
    return {bank.skill(question.skill).form for question in questions}


@pytest.mark.parametrize("shows", [("plain",), ("plain", "parts"), ("plain", "parts", "picture")])
def test_a_face_is_asked_every_form_that_it_shows(shows):
    assert forms(Selector(1, Rules(shows, if_named=())).select(quiz_on("regression"), 40)) == set(
        shows
    )


def test_a_form_that_a_blueprint_names_is_asked_anywhere():
    sections = [Section(topic="regression", kind="parts"), Section(topic="all", style="picture")]
    assert forms(Selector(1).select(Blueprint(version=1, section=sections))) == {"parts", "picture"}
    assert forms(draw(40, "regression", skills=["roc-point"], seed=1)) == {"plain", "picture"}


@pytest.mark.slow
def test_a_piped_quiz_takes_the_answers_of_questions_json_a_line_each():
    options = "--topic", "regression", "--typed", "-n", "12", "--seed", "1"
    answers = [str(q["answer"]) for q in json.loads(drill("questions", *options, "--json").stdout)]
    assert "12 of 12 right" in drill("quiz", *options, stdin="\n".join(answers)).stdout


@pytest.mark.slow
def test_each_skill_makes_the_form_and_the_kinds_that_it_declares():
    for skill in bank.skills():
        question = bank.ask(skill, 1)
        usual = "picture" if question.pictures else "plain"
        form = usual if question.kind in ("choice", "multi", "number") else question.kind
        assert (skill.form, question.kind in skill.kinds) == (form, True), skill.id


@pytest.fixture
def new_form():
    """A skill of a form for which no face was written."""
    options = right("Yes", "It is."), wrong("No", "It is.", "r2-bounded")
    scenarios = [Variant(("Is it new?",), options)]
    bank.add([VerbalSkill(id="new", topic="losses", hint="", form="new", scenarios=scenarios)])
    yield
    index._OWN.clear()
    bank.add([])


@pytest.mark.parametrize(
    "face",
    [
        lambda: quiz(skills=["new", "f1"]),
        lambda: projector(skills=["new"]),
        lambda: outline.of_options(skills=["new"]),
        lambda: choosing.of_topics("moodle", 1, skills=["f1", "new"]),
        lambda: choosing.of_topics("html", 1, skills=["new"]),
    ],
)
def test_a_face_refuses_a_form_that_it_was_not_written_for(new_form, face):
    with pytest.raises(InputError, match="'new' cannot be asked here"):
        face()


def test_a_face_leaves_such_a_form_out_of_its_topic(new_form):
    assert "new" in {skill.id for skill in bank.skills("losses")}
    exported = choosing.of_topics("moodle", 1, 40, ["losses"]).questions
    assert len(exported) == 40 and "new" not in {question.skill for question in exported}


def test_a_track_is_shuffled_and_an_instructors_blueprint_is_not():
    exam = track("retrieval")
    own = Blueprint(version=1, section=exam.section)
    in_order = [q.id for _, some in Selector(1).by_section(own, 12) for q in some]
    shuffled = [question.id for question in Selector(1).select(exam, 12)]
    assert [question.id for question in Selector(1).select(own, 12)] == in_order
    assert shuffled != in_order and sorted(shuffled) == sorted(in_order)
