"""What `progress` and its plot make of the stored answers."""

import json
from datetime import date, timedelta

import pytest
from tests.metricdrill.running import drill

from metricdrill import bank, mark
from metricdrill.exercises import start
from metricdrill.learner.log import Log
from metricdrill.learner.records import Answer, Mock
from metricdrill.learner.store import Store
from metricdrill.notebook import quiz
from metricdrill.notebook.plots import progress_plot


def sit(day, skills, correct=True, mistake=None):
    when = date.today() - timedelta(day)
    Store().add(
        Answer(when, "quiz", "x-1", s.id, s.topic, "A", correct, mistake, f"{s.id} {day}")
        for s in skills
    )


def progress():
    return json.loads(drill("progress", "--json").stdout)


@pytest.mark.slow
def test_mastery_weak_skills_and_the_chapter_to_reread():
    """The mistake is from the chapter on classification, in which every answer was right."""
    known, weak = bank.skills_of("classification")[:1], bank.skills_of("regression")[:2]
    for day in (3, 2, 1):
        sit(day, known)
    sit(1, weak, False, "accuracy-on-imbalance")
    sit(0, weak[1:], False)
    found = progress()
    assert (found["answered"], found["right"], found["reread"]) == (6, 3, "05-regression")
    assert [(m["mistake"], m["count"]) for m in found["mistakes"]] == [("accuracy-on-imbalance", 2)]
    assert [w["skill"] for w in found["weakest"]] == [weak[1].id, weak[0].id]
    counts = {t["topic"]: (t["mastered"], t["practised"], t["missed"]) for t in found["topics"]}
    assert (counts["classification"], counts["regression"]) == ((1, 1, 0), (0, 2, 2))
    assert found["readiness"] is None

    text = drill("progress", PYTHONIOENCODING="ascii").stdout
    assert "Too few answers" in text and "Reread chapter 05" in text
    assert "regression --weak" in text and "quiz --mistake accuracy-on-imbalance" in text
    assert max(map(len, text.splitlines())) <= 80
    alt = progress_plot().alt
    assert "Reread chapter 05" in alt


@pytest.mark.slow
def test_the_estimate_leads_and_mocks_are_listed():
    sit(0, bank.skills()[::3])
    Store().add([Mock(date(2027, 1, 4), "all", 31, 50)])
    found = progress()
    track, expected, low, high = found["readiness"].values()
    assert track == "all" and 0.8 < low < expected < high <= 1
    assert found["mocks"] == [{"day": "2027-01-04", "track": "all", "right": 31, "questions": 50}]
    text = " ".join(drill("progress").stdout.split())
    assert text.startswith("Readiness") and "no promise of a pass" in text and "31 of 50" in text
    assert all(0.5 < t["low"] < t["expected"] < t["high"] for t in found["topics"])
    shown, alt = f"{found['topics'][0]['expected']:.0%}", progress_plot().alt
    assert shown in text and alt.startswith("Expect about 9") and f"choosing {shown}" in alt


def test_answers_to_a_merged_skill_count_for_the_one_that_took_it_over():
    skill = next(skill for skill in bank.skills() if skill.was)
    Store().add([Answer(date.today(), "quiz", "x-1", skill.was[0], "old", "A", False, None)])
    assert progress()["weakest"] == [
        {"skill": skill.id, "topic": skill.topic, "right": 0, "answered": 1, "step": None}
    ]


def test_part_marks_count_and_their_topic_is_practised():
    verdict = mark(bank.rebuild("f1-in-parts-1"), "0.3; 0.6; 0.4")  # (c) follows through
    Log("mock", pytest.fail).hand_in("all", [verdict])
    found = progress()
    assert (found["right"], found["answered"], found["mocks"][0]["right"]) == (0.67, 1, 0.67)
    assert [t["topic"] for t in found["topics"] if t["practised"]] == ["classification"]
    assert "0.67 of 1 answers right" in drill("progress").stdout


def test_part_marks_count_in_the_score_to_expect():
    for number, skill in enumerate(bank.skills(typed=True)):
        asked = date.today(), "mock", "", skill.id, skill.topic, "1; 2; 3; 4"
        Store().add([Answer(*asked, False, None, str(number), "", 4, 3)])
    assert progress()["readiness"]["expected"] == pytest.approx(0.75, abs=0.06)


def test_exercises_are_shown_but_are_no_evidence():
    for answer in (..., 9, 9, 3, 3):
        start.first_number.check(answer)
    found = progress()
    assert found["exercises"] == [{"chapter": "00-start-here", "solved": 1, "exercises": 3}]
    assert [(m["mistake"], m["count"]) for m in found["mistakes"]] == [("not-averaged", 1)]
    assert found["answered"] == 0 and "1 of 3" in drill("progress").stdout


@pytest.mark.slow
def test_no_answers_yet():
    assert "No answers yet" in drill("progress").stdout
    found = json.loads(drill("progress", "--json").stdout)
    assert (found["answered"], found["mistakes"], found["reread"]) == (0, [], None)
    alt = progress_plot().alt
    assert "No answers yet" in alt and not any(map(str.isdigit, alt))


def test_notebook_and_terminal_share_one_store():
    widget = quiz("regression", n=1, seed=1, typed=True)
    widget.entry.value = str(widget.question.answer)
    widget.button.click()
    drill("quiz", "--seed", "1", "--typed", stdin="-999\ns\n")
    stored = [(a.mode, a.correct, bool(a.given)) for a in Store().answers()]
    assert stored == [("notebook", True, True), ("quiz", False, True), ("quiz", False, False)]


def test_a_notebook_says_when_the_file_is_of_no_use(drill_home):
    drill_home.mkdir(parents=True)
    Store().path.write_bytes(b"not a database")
    widget = quiz("regression", n=1, seed=1, typed=True)
    widget.entry.value = "1"
    widget.button.click()
    assert widget.verdicts and "not being saved" in str(widget.notice.outputs)
    assert "cannot be read" in progress_plot().alt
