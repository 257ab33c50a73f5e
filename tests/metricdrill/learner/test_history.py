"""`review` shows the very question that was asked, or none."""

import json
from datetime import date
from zlib import crc32

import pytest
from msgspec.structs import replace
from tests.metricdrill.running import drill

from metricdrill import bank, draw, mark
from metricdrill.learner import store
from metricdrill.learner.history import history
from metricdrill.learner.log import Log
from metricdrill.learner.records import as_answer
from metricdrill.learner.store import Store
from metricdrill.questions.marking import blank


def test_a_question_outlives_its_skill_and_a_mock_stays_whole():
    first, second, third, fourth = draw(4, seed=1, typed=True)
    gone = replace(first, id="gone-1t", skill="gone", stem=("A story that is in no bank.",))
    Log("quiz", pytest.fail).record(mark(gone, "-901"))
    Log("quiz", pytest.fail).record(mark(second, str(second.answer)))
    Log("mock", pytest.fail).hand_in("all", [mark(third, "-902"), blank(second)], [fourth])
    mock, wrong = json.loads(drill("review", "--json").stdout)
    assert [a["given"] for a in mock["answers"]] == ["-902", "", ""]
    assert (wrong["given"], wrong["question"]["stem"]) == ("-901", gone.stem_text)
    shown = drill("review").stdout
    assert shown.index("-902") < shown.index(gone.stem_text) < shown.index("You answered -901")
    assert f"--skill {third.skill}" in shown and "--skill gone" not in shown


def test_an_older_row_is_rebuilt_only_if_its_digest_agrees():
    question = bank.rebuild("f1-3t")
    row = as_answer(mark(question, "-901"), "quiz", date.today())
    digests = "", "0a1b2c3d", f"{crc32(question.stem_text.encode()):08x}"
    Store().add(row._replace(stem=digest) for digest in digests)
    assert [bool(past.verdict()) for past in history(Store())] == [True, False, False]


def test_only_the_latest_questions_are_kept(monkeypatch):
    monkeypatch.setattr(store, "KEPT", 2)
    for question in draw(3, seed=1, typed=True):
        Log("quiz", pytest.fail).record(mark(question, "-901"))
    assert [bool(asked) for asked in Store().asked()] == [False, True, True]
    assert all(past.verdict() for past in history(Store()))


def test_a_piped_review_names_a_skill_in_parts_to_try_again_but_no_picture():
    for id in "f1-in-parts-1", "roc-point-1":
        Log("quiz", pytest.fail).record(blank(bank.rebuild(id)))
    assert "metricdrill quiz --skill f1-in-parts -n 1" in drill("review").stdout
