"""The mock exam: its paper, its clock and its review."""

import io
import re
from collections import Counter

import pytest
from tests.metricdrill.running import drill

from metricdrill import bank
from metricdrill.mock import paper
from metricdrill.progress.log import Log
from metricdrill.progress.store import Store
from metricdrill.terminal import mock


def key(question):
    return question.key_letters or str(question.answer)


@pytest.mark.parametrize("n", [1, 9, 50])
def test_a_paper_is_balanced_and_repeats_nothing(n):
    questions = paper(n, seed=n)
    counts = Counter(question.topic for question in questions)
    shares = [counts[source.topic] for source in bank.templates()]
    assert max(shares) - min(shares) <= 1
    assert len({question.id for question in questions}) == n


def test_skips_return_and_feedback_waits_for_the_review():
    first, second, third = paper(3, seed=2, typed=True)
    lines = ["s", "h", "-999", "s", key(first), "s", "s"]
    result = drill("mock", "-n", "3", "--seed", "2", "--typed", stdin="\n".join(lines) + "\n")
    exam, review = result.stdout.split("\nReview ")
    assert re.findall(r"Question (\d) of 3", exam) == list("123133")
    assert not any(words in exam for words in ("The answer is", second.hint, second.id))
    assert re.findall(r"^Question (\d) ", review, re.MULTILINE) == list("231")
    assert all(question.solution in review for question in (first, second, third))
    assert "1 of 3 right" in review and "Blank: 1" in review
    assert [(a.question, a.correct) for a in Store().answers()] == [
        (second.id, False),
        (first.id, True),
    ]


def test_the_end_of_input_hands_in():
    result = drill("mock", "--seed", "4", stdin=key(paper(50, seed=4)[0]) + "\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert "in 50 minutes" in result.stdout and "1 of 50 right" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_a_late_answer_does_not_count(monkeypatch, capsys):
    questions = paper(3, seed=1)
    typed = io.StringIO("".join(f"{key(question)}\n" for question in questions))
    monkeypatch.setattr("sys.stdin", typed)
    # Each answer takes 100 of the 180 seconds.
    monkeypatch.setattr(
        mock, "monotonic", lambda: 100 * typed.getvalue()[: typed.tell()].count("\n")
    )
    mock.run_mock(questions, Log("mock", pytest.fail), "again")
    shown = capsys.readouterr().out
    for words in ("3:00 left", "1:20 left", "too late", "1 of 3 right", "Time: 3:00 of 3:00"):
        assert words in shown
    assert len(Store().answers()) == 1
