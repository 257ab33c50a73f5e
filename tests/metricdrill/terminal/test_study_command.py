"""`metricdrill study`, run as a user runs it."""

import re
import sys
import time
from datetime import UTC, date, datetime, timedelta

import pytest
from tests.metricdrill.running import drill

from metricdrill import bank
from metricdrill.learner.store import Store

ANYTHING = "a\nab\n-999\n"  # every kind of question can read one of these


@pytest.fixture(autouse=True)
def midday():
    """A time zone in which the date cannot change during a test. Windows keeps its own."""
    tzset = getattr(time, "tzset", None)
    if tzset is None:
        yield
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"ZONE{datetime.now(UTC).hour - 12:+}")
        tzset()
        yield
    tzset()


def in_days(days):
    return str(date.today() + timedelta(days))


@pytest.mark.slow
def test_the_date_is_remembered_until_forgotten():
    assert "exam in 7 days" in drill("study", "--exam-date", in_days(7)).stdout
    shown = drill("study").stdout
    assert "exam in 7 days" in shown and "tomorrow" in shown and "Today: " in shown
    drill("study", "--exam-date", "none")
    assert "no exam date" in drill("study").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2020-01-01", "in the past"),
        ("03/04/2999", "YYYY-MM-DD"),
        ("", "YYYY-MM-DD"),
        ("2999-02-30", "not on the calendar"),
    ],
)
def test_a_bad_date_is_refused_and_the_old_one_kept(text, words):
    Store().add(exam="2999-01-01")
    result = drill("study", "--exam-date", text)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr and result.stderr.count("\n") == 1
    assert Store().setting("exam") == "2999-01-01"


@pytest.mark.slow
def test_a_guesser_on_the_eve_is_told_what_is_left_out():
    result = drill("study", "--exam-date", in_days(1), stdin=(ANYTHING + "s\n") * 150)
    assert (result.returncode, result.stderr) == (0, "")
    said, skills = " ".join(result.stdout.split()), sum(s.form == "plain" for s in bank.skills())
    assert f"leaves out {skills - 30}." in said and "last day" in said
    first = [answer for answer in Store().answers() if not answer.aid]
    again = [answer.skill for answer in Store().answers() if answer.aid == "again"]
    assert len(first) == 30 and again == [a.skill for a in first if not a.correct][:15]
    assert [line for line in result.stdout.splitlines() if len(line) > 80] == []
    assert "extra practice" in drill("study").stdout


def test_a_new_skill_names_its_lesson_and_offers_a_worked_example():
    shown = drill("study", stdin="w\ns\nh\ns\n").stdout
    assert 'Its lesson is chapter 01, "The four steps".' in shown and "Worked example" in shown
    example, asked, hinted, *_ = Store().answers()
    assert [a.aid for a in (example, asked, hinted)] == ["shown", "example", "hint"]
    assert example.skill == asked.skill and example.stem != asked.stem


def test_a_second_sitting_takes_up_what_the_first_left():
    left = re.search(r"(\d+) questions left today", drill("study", stdin=ANYTHING * 2).stdout)
    assert f"Today: {left[1]} questions" in drill("study").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sets the time zone with TZ")
def test_days_are_local():
    now = datetime.now(UTC)
    hours = -2 - now.hour if now.hour < 12 else 25 - now.hour  # an hour or two into another date
    today = (now + timedelta(hours=hours)).date()
    assert today != now.date()
    result = drill("study", "--exam-date", str(today), stdin=ANYTHING, TZ=f"ZONE{-hours:+}")
    assert "exam today" in result.stdout
    assert {answer.day for answer in Store().answers()} == {today}
