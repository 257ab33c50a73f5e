"""The progress file keeps every answer, and a file that is not ours to change stays as it is."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from fractions import Fraction
from pathlib import Path

import platformdirs
import pytest
from tests.metricdrill.running import COMMAND, drill

from metricdrill import draw, mark
from metricdrill.learner import store
from metricdrill.learner.log import Log
from metricdrill.learner.records import Answer, Attempt, Mock, WrongStep
from metricdrill.learner.store import Store
from metricdrill.questions.marking import blank
from metricdrill.selection import fingerprint

FIXTURE = Path(__file__).with_name("format-1.sqlite3")
QUIZ = "quiz", "--seed", "1", "--typed", "-n"


@pytest.fixture
def file(drill_home):
    drill_home.mkdir(parents=True)
    return Path(shutil.copy(FIXTURE, drill_home / "progress.sqlite3"))


def sql(file, script):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(script)


def test_format_1_opens(file):
    assert Store().setting("exam") == "2026-03-16"
    first, second, _ = Store().answers()
    day = date(2026, 3, 9)
    assert first == Answer(day, "quiz", "f1-48213", "f1", "classification", "B", True, None)
    assert second[5:] == ("−1,5", False, "retired-mistake", "", "", 0, 0)
    assert Store().mocks() == Store().attempts() == []
    assert file.read_bytes() == FIXTURE.read_bytes()


def test_the_first_write_upgrades_format_1_and_keeps_every_cell(file):
    def contents():
        with closing(sqlite3.connect(file)) as db:
            tables = [db.execute(f"SELECT * FROM {t}").fetchall() for t in ("answers", "settings")]
            return db.execute("PRAGMA user_version").fetchone(), *tables

    _, answers, settings = contents()
    Store().add([Mock(date(2027, 1, 4), "all", 31, 50)])
    assert contents() == ((3,), [(*row, "", "", 0, 0) for row in answers], settings)


def test_a_failed_write_leaves_format_1_as_it_was(file):
    with pytest.raises(store.StoreError):
        Store().add([Mock(date(2027, 1, 4), None, 31, 50)])
    assert file.read_bytes() == FIXTURE.read_bytes()


def test_format_2_opens(file):
    shutil.copy(FIXTURE.with_name("format-2.sqlite3"), file)
    day, (hinted, skipped) = date(2027, 1, 4), Store().answers()
    assert (hinted.skill, hinted.aid, skipped.given) == ("f1", "hint", "")
    assert Store().seen() == {"0a1b2c3d": 1, "4e5f6a7b": 2}
    assert Store().mocks() == [Mock(day, "all", 31, 50)]
    assert Store().attempts() == [Attempt(day, "start.first_number", False, "not-averaged")]
    assert (Store().setting("track"), Store().setting("exam")) == ("all", "2027-01-11")


def test_format_3_opens(file):
    shutil.copy(FIXTURE.with_name("format-3.sqlite3"), file)
    (answer,) = Store().answers()
    assert (answer.skill, answer.correct, answer.credit) == ("f1-in-parts", False, Fraction(2, 3))
    assert Store().mocks() == [Mock(date(2027, 1, 4), "all", 31.67, 50)]
    assert Store().wrong_steps() == [WrongStep(date(2027, 1, 4), "r2", "TSS", False)]
    (asked,) = Store().asked()
    assert mark(asked.question(), answer.given).credit == Fraction(2, 3)


def test_a_mock_is_kept_whole_when_it_is_handed_in():
    right, left, unreached = questions = draw(3, seed=1, typed=True)
    log = Log("mock", pytest.fail)
    log.save(mock="half done")
    assert log.setting("mock") == "half done"
    log.hand_in("all", [mark(right, str(right.answer)), blank(left)], [unreached], mock=None)
    assert log.setting("mock") is None and Store().mocks()[0][1:] == ("all", 1, 3)
    assert [(a.correct, a.aid) for a in log.answers()] == [(1, ""), (0, ""), (0, "shown")]
    assert list(log.seen()) == list(map(fingerprint, questions))


@pytest.mark.slow
def test_retired_templates_topics_and_mistakes_break_nothing(file):
    found = json.loads(drill("progress", "--json").stdout)
    assert (found["answered"], found["right"], found["mistakes"]) == (3, 2, [])
    assert sum(topic["practised"] for topic in found["topics"]) == 1
    assert "2 of 3 answers right" in drill("progress").stdout
    result = drill("study")
    assert result.stderr == "" and "has passed" in result.stdout and "Question 1" in result.stdout


def test_the_folder_is_the_users_unless_one_is_named(monkeypatch, drill_home):
    assert store.home() == drill_home
    monkeypatch.setenv("METRICDRILL_HOME", "")
    assert store.home() == platformdirs.user_data_path("metricdrill", appauthor=False)


@pytest.mark.slow
def test_looking_creates_nothing(drill_home):
    for command in ("progress", "check f1-3t 0.5", "questions -n 1"):
        assert drill(*command.split()).returncode == 0
    assert not drill_home.exists()


def test_a_kill_loses_no_answered_question():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *QUIZ, "9"], **pipes) as process:
        for answer in (b"-901\n", b"-902\n", b"-903\n"):
            process.stdin.write(answer)
            process.stdin.flush()
            next(line for line in process.stdout if b"The answer is" in line)
        process.kill()
    assert [answer.given for answer in Store().answers()] == ["-901", "-902", "-903"]


def test_two_processes_create_the_file_and_write_at_once():
    writer = """if True:
        import datetime, sys
        from metricdrill.learner.store import Answer, Store
        print(flush=True), input()
        for n in range(60):
            day = datetime.date.today()
            Store().add([Answer(day, sys.argv[1], "f1-1", "f1", "", str(n), True, None)])
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", writer, name], **pipes) for name in "ab"]
    for process in writers:
        process.stdout.readline()
    for process in writers:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in writers:
        process.communicate()
        assert process.returncode == 0
    for name in "ab":
        assert [int(a.given) for a in Store().answers() if a.mode == name] == list(range(60))


SPOILED = {
    "text": lambda file: file.write_bytes(b"my notes\n" * 500),
    "one byte": lambda file: file.write_bytes(b"x"),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:6000]),
    "a bad page": lambda file: file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096),
    "a lost table": lambda file: sql(file, "DROP TABLE answers"),
    "a bad date": lambda file: sql(file, "UPDATE answers SET day = 'Monday'"),
    "foreign": lambda file: sql(file, "PRAGMA application_id = 0; PRAGMA user_version = 0"),
    "newer": lambda file: sql(file, "PRAGMA user_version = 4"),
}


@pytest.mark.slow
@pytest.mark.parametrize("how", SPOILED)
def test_a_damaged_or_newer_file_is_never_changed(file, how):
    SPOILED[how](file)
    before, cause = file.read_bytes(), "newer metricbook" if how == "newer" else "damaged"
    quiz = drill(*QUIZ, "2", stdin="-999\n" * 2)
    assert quiz.returncode == 0 and "0 of 2 right" in quiz.stdout
    assert quiz.stderr.count("not being saved") == 1 and "Not saved: 2 answers" in quiz.stderr
    assert "Question 1" in drill("study", "--exam-date", "2999-01-01").stdout
    report = drill("progress", "--json")
    assert (report.returncode, report.stdout) == (2, "") and cause in report.stderr
    assert file.read_bytes() == before and list(file.parent.iterdir()) == [file]


@pytest.mark.slow
def test_a_folder_that_cannot_be_made_stops_no_mode(tmp_path):
    """Permission bits do not bind root, but nobody can make a folder inside a file."""
    (tmp_path / "file").touch()
    for mode in ("quiz", "mock", "study"):
        result = drill(mode, stdin="a\nab\n-999\n", METRICDRILL_HOME=str(tmp_path / "file" / "in"))
        assert result.returncode == 0 and "Question 2" in result.stdout
        assert result.stderr.count("not being saved") == 1


def test_a_read_only_file_is_still_read_and_catches_up_when_it_can(file, monkeypatch):
    connect, warnings, read_only = sqlite3.connect, [], f"{file.as_uri()}?mode=ro"
    (question,) = draw(1, seed=1, typed=True)
    log = Log("quiz", warnings.append)
    with monkeypatch.context() as patch:  # how SQLite opens a file that it may not write
        patch.setattr(
            sqlite3,
            "connect",
            lambda path, *a, **k: connect(read_only if path == file else path, *a, uri=True, **k),
        )
        log.record(mark(question, "1"))
        assert (len(Store().answers()), len(log.answers())) == (3, 4)
    assert len(warnings) == 1 and "readonly" in warnings[0]
    log.record(mark(question, "2"))
    assert [answer.given for answer in log.answers()[3:]] == ["1", "2"]
