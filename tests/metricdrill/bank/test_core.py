"""Keeping a quiz or an exam to what was taught, and pointing to where it was."""

import json

import pytest
from click.testing import CliRunner

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricdrill import bank, mark
from metricdrill.bank.blueprint import quiz_on, track
from metricdrill.bank.own.stories import read_calculation
from metricdrill.bank.sections import LessonSection, section_of, where_to_read
from metricdrill.classroom.papers import outline
from metricdrill.cli.commands import metricdrill
from metricdrill.export import html
from metricdrill.notebook import projector, quiz
from metricdrill.notebook.quiz_summary import summary
from metricdrill.selection import read_blueprint

F1 = LessonSection(TOPICS["classification"], "One number: F1")


def all_core(questions):
    return questions and all(section_of(q.topic, q.skill).core for q in questions)


def drill(*words):
    return CliRunner().invoke(metricdrill, words, catch_exceptions=False).stdout


@pytest.fixture
def blueprint(tmp_path):
    def written(keys, section='topic = "classification"\ncount = 12'):
        (tmp_path / "exam.toml").write_text(f"version = 1\n{keys}\n[[section]]\n{section}\n")
        return tmp_path / "exam.toml"

    return written


def test_json_names_the_section_and_core_leaves_out_the_rest():
    words = "questions", "--topic", "classification", "-n", "30", "--seed", "1", "--json"
    whole, core = (json.loads(drill(*words, *flag)) for flag in ((), ("--core",)))
    assert {q["core"] for q in whole} == {True, False}
    assert [q["core"] for q in core] == [True] * 30
    assert {q["section"] for q in core if q["template"] == "f1"} == {F1.heading}


def test_a_quiz_a_vote_a_paper_and_a_track_keep_to_the_core():
    assert all_core(quiz("classification", n=20, seed=1, core=True).questions)
    room = projector("classification", n=12, seed=1, core=True)
    assert all_core([first for first, _ in room._pairs])
    paper = outline.of_options(12, ["classification"], core=True)
    assert all(section_of("classification", position.skill.id).core for position in paper)
    assert "mcc" not in track("all", core=True).shares()
    assert "ap-is-a-step-sum" not in track("retrieval", core=True).shares()


def test_what_the_review_teaches_is_in_the_whole_core_but_not_in_its_topics():
    assert "metric-for-sentiment" in quiz_on(core=True).shares()
    assert "metric-for-sentiment" not in quiz_on("choosing", core=True).shares()


@pytest.mark.parametrize("command", ["quiz", "questions"])
def test_a_named_skill_outside_the_core_is_refused(command):
    with pytest.raises(InputError, match="'mcc' is not in the core"):
        drill(command, "--core", "--skill", "f1", "--skill", "mcc")


def test_a_blueprint_takes_core_and_exclude(blueprint):
    path = blueprint('core = true\nexclude = ["F1", "losses"]', 'topic = "all"\ncount = 12')
    shares = read_blueprint(path).shares()
    assert sum(shares.values()) == pytest.approx(1)
    assert "recall" in shares and not {"f1", "mcc", "perplexity"} & shares.keys()
    assert "mcc" not in read_blueprint(blueprint(""), core=True).shares()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("core = true", "section 1.*outside the core"),
        ('exclude = "classification"', "section 1.*excluded"),
        ('exclude = ["kapa"]', "'kapa'.*Did you mean kappa"),
    ],
)
def test_a_blueprint_that_leaves_nothing_to_ask_says_why(blueprint, keys, cause):
    with pytest.raises(InputError, match=f"exam.toml.*{cause}"):
        read_blueprint(blueprint(keys, 'skill = "mcc"'))


def test_a_part_and_a_story_share_their_skills_section_and_others_have_a_chapter(monkeypatch):
    ranges = {name: [10, 90] for name in ("tp", "fp", "fn", "tn")}
    story = read_calculation(
        {"id": "mine", "skill": "f1", "story": "A test.", "ranges": ranges}, ""
    )
    skills = (*bank.skills_of("classification"), story)
    monkeypatch.setattr("metricdrill.bank.sections.skills_of", lambda _: skills)
    assert section_of("classification", "mine") == F1
    assert section_of("classification", "f1-in-parts-b") == F1
    assert section_of("classification", "unknown") == (TOPICS["classification"], "", True)


def test_advice_ends_with_one_stop():
    assert where_to_read(F1) == 'See chapter 02, "One number: F1".'
    whole = LessonSection(TOPICS["experiments"])
    assert where_to_read(whole, "Reread") == "Reread chapter 12, Is the difference real?"


def test_the_notebook_and_the_book_link_to_the_section(monkeypatch, tmp_path):
    question = bank.rebuild("f1-1")
    wrong = [mark(question, next(x for x in "AB" if x != question.key_letters))]
    monkeypatch.chdir(tmp_path)
    assert "chapter 02" in summary(wrong, 0) and "ipynb" not in summary(wrong, 0)
    (tmp_path / "02-confusion-matrix.ipynb").touch()
    assert "(./02-confusion-matrix.ipynb#One-number:-F1)" in summary(wrong, 0)
    assert "02-confusion-matrix.html#One-number:-F1" in html.for_book(skills="f1", n=1, core=True)
