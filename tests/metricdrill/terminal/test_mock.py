"""The mock exam: moving about in it, its clock, resuming it, and its review."""

import json
import re
import subprocess
from datetime import date
from pathlib import Path

import pytest
from tests.metricdrill.running import COMMAND, drill

from metricdrill import bank, mark
from metricdrill.bank.blueprint import track
from metricdrill.learner.log import Log
from metricdrill.learner.mock import SHEET, AnswerSheet, MockExam, TakenOverError
from metricdrill.learner.store import Store, StoreError
from metricdrill.questions.question import LETTERS
from metricdrill.selection import Rules, Selector
from metricdrill.terminal import mock

THREE = ("--track", "nca-genl", "-n", "3", "--seed", "2")


def paper(blueprint, n=None, *, seed, typed=False):
    """What a piped `mock` asks."""
    return Selector(seed, Rules(typed=typed)).select(blueprint, n)


def key(question):
    return question.key_letters or str(question.answer)


def wrong(question):
    others = [letter for letter in question.lettered if letter not in question.key_letters]
    return "".join(others[: len(question.key_letters)]) or "-999"


@pytest.fixture
def three():
    return paper(track("nca-genl"), 3, seed=2)


def order(shown):
    return "".join(re.findall(r"Question (\d) of", shown))


def test_skips_return_and_feedback_waits_for_the_review(run):
    first, second, third = paper(track("all"), 3, seed=2, typed=True)
    lines = ["s", "h", "-999", "s", key(first), "s", "s"]
    exam, review = run(["mock", "-n", "3", "--seed", "2", "--typed"], lines).split("\nReview ")
    assert order(exam) == "123133"
    assert not any(words in exam for words in ("The answer is", second.hint, second.id))
    assert re.findall(r"^Question (\d) ", review, re.MULTILINE) == list("231")
    assert all(
        " ".join(question.solution.split()) in " ".join(review.split())
        for question in (first, second, third)
    )
    assert "1 of 3 right" in review and "Blank: 1" in review
    assert [bool(answer.correct) for answer in Store().answers()] == [True, False, False]


def test_the_end_of_piped_input_hands_in():
    result = drill("mock", "--seed", "4", stdin=key(paper(track("all"), seed=4)[0]) + "\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert "in 50 minutes" in result.stdout and "1 of 50 right" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert Store().mocks() == [(date.today(), "all", 1, 50)]
    assert Store().setting(SHEET) is None


def test_one_can_go_back_change_flag_clear_and_list(run, three):
    one, two, last = three
    lines = [wrong(one), "m", key(two), "j 9", "j1", key(one), key(last), "j 2", "x", "l", "p", "q"]
    shown = run(["mock", *THREE], lines)
    assert order(shown) == "1231321"
    assert f"You answered {wrong(one)}." in shown and "Question 2 of 3, flagged" in shown
    assert "from 1 to 3" in shown and re.search(r"Blank: +2\n +Flagged: +2\n", shown)
    assert [answer.given for answer in Store().answers()] == [key(one), "", key(last)]
    assert f"quiz --topic {two.topic} --weak" in shown


def test_progress_gives_the_same_next_step_as_the_last_mock(run, three):
    elsewhere = next(t for t in ("rag", "losses", "choosing") if t != three[2].topic)
    run(["quiz", "--topic", elsewhere], ["s"] * 10)
    shown = run(["mock", *THREE], [*map(key, three[:2]), wrong(three[2])])
    step = re.search(r"Next: .*?--weak", shown, re.DOTALL)[0]
    assert f"--topic {three[2].topic}" in step and run(["progress"]).strip().endswith(step)
    Log("quiz", pytest.fail).record(mark(three[2], key(three[2])))
    assert json.loads(run(["progress", "--json"]))["next"]["command"].split()[3] == elsewhere


def test_no_key_can_be_an_answer():
    words = [*mock.NEXT, *mock.PREVIOUS, *mock.FLAG, *mock.LIST, *mock.CLEAR, *mock.BREAK, "j"]
    assert [word for word in words if set(word.upper()) <= set(LETTERS)] == []


def test_a_late_answer_does_not_count_unless_there_is_extra_time(run, three):
    shown = run(["mock", *THREE], map(key, three), seconds=130)
    for words in ("4:00 left", "1:50 left", "too late", "1 of 3 right", "Time: 4:00 of 4:00"):
        assert words in shown
    shown = run(["mock", *THREE, "--minutes", "7"], map(key, three), seconds=130)
    assert (
        "3 of 3 right" in shown
        and "Time: 6:30 of 7:00" in shown
        and "mock shows" not in shown.rsplit("Next:")[-1]
    )


def test_a_terminal_asks_before_handing_in_blanks_and_keeps_the_mock_when_it_closes(run, three):
    shown = run(["mock", *THREE], ["", key(three[0]), "m", "q", "j 2"], terminal=True, seconds=10)
    assert "Hand in?" in shown and "stopped, with 1 of 3 answered, and 3:20 left" in shown
    assert Store().mocks() == Store().answers() == []
    shown = run(["mock"], ["", *map(key, three[1:]), "q", "q"], terminal=True)
    assert re.search("Question 2 of 3, flagged .* 3:20 left", shown) and "3 of 3 right" in shown


@pytest.mark.slow
def test_a_killed_mock_resumes(run, three):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "mock", *THREE], **pipes) as process:
        process.stdin.write(f"{key(three[0])}\nl\n".encode())
        process.stdin.flush()
        next(line for line in process.stdout if b"Flagged:" in line)
        process.kill()
    shown = run(["mock"], map(key, three[1:]))
    assert order(shown) == "23" and "3 of 3 right" in shown


def test_another_paper_in_a_pipe_leaves_the_unfinished_one_alone(run, three):
    run(["mock", *THREE], [key(three[0]), "t"])
    stored = Store().setting(SHEET)
    other = paper(track("all"), 1, seed=9)
    assert "1 of 1 right" in run(["mock", "-n", "1", "--seed", "9"], map(key, other))
    assert stored and Store().setting(SHEET) == stored


def test_a_discarded_mock_has_no_score_but_its_stems_are_seen(run, three):
    run(["mock", *THREE], [key(three[0]), "t"])
    assert "0 of 50 answered" in run(["mock"], ["new", "", "t"], terminal=True)
    assert (Store().mocks(), len(Store().seen())) == ([], 2)


def test_a_mock_resumes_with_no_help_from_the_bank(run, three, monkeypatch):
    run(["mock", *THREE], [key(three[0]), "t"])
    monkeypatch.setattr(bank, "rebuild", pytest.fail)
    shown = run(["mock"], map(key, three[1:]))
    assert order(shown) == "23" and "3 of 3 right" in shown


OLD = json.loads((Path(__file__).parents[1] / "learner/mock-1.json").read_text("utf-8"))


def test_a_mock_of_ids_is_converted(run):
    Store().add(mock=json.dumps(OLD))
    assert "Question 2 of 3, flagged" in run(["mock"], ["t"])
    assert Store().setting("mock") is None
    run(["mock"], ["q"])
    assert [answer.given for answer in Store().answers()] == ["0.5", "", ""]


def test_a_mock_of_ids_is_not_offered_again_if_the_disk_was_full_at_first(run, monkeypatch):
    Store().add(mock=json.dumps(OLD))
    add, failures = Store.add, [StoreError("The disk is full.")]

    def full_once(store, records=(), **settings):
        if settings and failures:
            raise failures.pop()
        add(store, records, **settings)

    monkeypatch.setattr(Store, "add", full_once)
    run(["mock"], ["q"])
    assert not failures and len(Store().mocks()) == 1 and Store().setting("mock") is None


@pytest.mark.parametrize("change", [{"checksum": 1}, {"ids": ["gone-1"]}, {"banks": ["away"]}])
def test_one_that_cannot_be_converted_keeps_its_answers_and_says_so_once(run, three, change):
    Store().add(mock=json.dumps(OLD | change))
    assert "its 1 answer (1: 0.5)" in " ".join(run(["mock", *THREE], map(key, three)).split())
    assert "cannot be resumed" not in run(["mock", *THREE])
    assert json.loads(Store().setting("mock")) == OLD | change


def test_a_break_is_refused_once_the_disk_is_full(run, three, monkeypatch):
    run(["mock", *THREE], [key(three[0]), "t"])

    def full(*_, **__):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(Store, "add", full)
    shown = run(["mock"], [key(three[1]), "t", "q"])
    assert "cannot be saved" in shown and "The clock is stopped" not in shown
    assert "Not saved" in shown


def test_two_terminals_cannot_hand_in_one_mock(three):
    log, sheet = (
        Log("mock", pytest.fail),
        AnswerSheet(title="", track="all", options="", allowed=60),
    )
    first = MockExam(three, sheet, log)
    sheet.answers[1] = key(three[0])
    first.keep()
    MockExam.unfinished(log).hand_in()
    with pytest.raises(TakenOverError):
        first.hand_in()
    assert len(Store().mocks()) == 1


def test_the_track_is_remembered_but_does_not_change_what_a_seed_gives(run):
    assert "not checked with NVIDIA" in " ".join(run(["mock", "--track", "NCA-GENL"]).split())
    assert "50 questions in 60 minutes" in run(["mock"])
    assert "50 questions in 50 minutes" in run(["mock", "--seed", "1"])
    run(["progress", "--track", "retrieval"])
    topics = {topic["topic"] for topic in json.loads(run(["progress", "--json"]))["topics"]}
    assert "benchmarks" in topics and "regression" not in topics
    for command in ("quiz", "study"):
        run([command], ["s"] * 10)
    assert "quiz --track retrieval" in run(["quiz"])
    assert {answer.topic for answer in Store().answers() if answer.mode != "mock"} <= topics


def test_questions_draws_as_the_mock_does(run, three):
    assert [q["id"] for q in json.loads(run(["questions", *THREE, "--json"]))] == [
        q.id for q in three
    ]
    assert len(json.loads(run(["questions", "--track", "nca-genl", "--json"]))) == 50
    assert Store().setting("track") is None
