"""What `progress` and its plot make of the stored answers."""

import json
from datetime import date

from tests.metricdrill.running import drill

from metricdrill import bank
from metricdrill.notebook import quiz
from metricdrill.notebook.plots import progress_plot
from metricdrill.progress.store import Answer, Store


def history():
    """One skill mended after three slips, and two left wrong."""
    mended = bank.templates_of("classification")[0]
    first, second, third, *_ = bank.templates_of("regression")
    often, once = (
        next(m.id for m in bank.mistakes().values() if m.topic == topic)
        for topic in ("classification", "regression")
    )
    given = [(first, False, once), *[(mended, False, often)] * 3, (mended, True, None)]
    given += [(second, True, None), (second, False, None), (third, True, None)]
    Store().add(Answer(date.today(), "quiz", "x-1", s.id, s.topic, "A", *r) for s, *r in given)
    return often, once


def test_mastery_mistakes_and_the_chapter_to_reread():
    often, once = history()
    found = json.loads(drill("progress", "--json").stdout)
    skills = len(bank.templates_of("regression"))
    assert (found["answered"], found["right"], found["reread"]) == (8, 3, "05-regression")
    assert [(m["mistake"], m["count"]) for m in found["mistakes"]] == [(often, 3), (once, 1)]
    counts = {"skills": skills, "mastered": 1, "missed": 2, "answered": 4, "right": 2}
    assert {"topic": "regression", "mastery": 1 / skills, **counts} in found["topics"]

    text = drill("progress", PYTHONIOENCODING="ascii").stdout
    assert "Accuracy given instead of the metric asked for (3 times" in text
    assert often not in text and "Reread chapter 05" in text
    assert max(map(len, text.splitlines())) <= 80
    alt = progress_plot().alt
    assert f"regression 1 of {skills}" in alt and "Reread chapter 05" in alt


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
    assert [(a.mode, a.correct) for a in Store().answers()] == [("notebook", True), ("quiz", False)]


def test_a_notebook_says_when_the_file_is_of_no_use(drill_home):
    drill_home.mkdir(parents=True)
    Store().path.write_bytes(b"not a database")
    widget = quiz("regression", n=1, seed=1, typed=True)
    widget.entry.value = "1"
    widget.button.click()
    assert widget.verdicts and "not being saved" in str(widget.notice.outputs)
    assert "cannot be read" in progress_plot().alt
