"""The command, run as a user runs it."""

import json
import signal
import subprocess
import sys

import pytest
from tests.metricdrill.running import COMMAND, drill

from metricdrill import draw

FIELDS = "id template topic kind stem answer solution options section core steps"


def test_a_piped_quiz_marks_names_and_sums_up():
    first, second, _ = draw(3, seed=5, typed=True)
    slip = second.slips[0]
    answers = f"what?\nh\n{first.answer}\n{float(slip.working)}\ns\n"
    result = drill("quiz", "-n", "3", "--seed", "5", "--typed", stdin=answers)
    assert (result.returncode, result.stderr) == (0, "")
    for words in ("Could not read", "Hint:", slip.mistake.title, second.solution, "  yours  "):
        assert " ".join(words.split()) in " ".join(result.stdout.split())
    assert "1 of 2 right" in result.stdout and "Skipped: 1" in result.stdout
    assert "\x1b" not in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


@pytest.mark.slow
@pytest.mark.parametrize("stdin", ["", "q\n"])
def test_the_plain_command_is_a_quiz_that_can_be_left(stdin):
    result = drill(stdin=stdin)
    assert result.returncode == 0
    assert "Question 1 of 10" in result.stdout and "No questions answered" in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_with_the_summary():
    with subprocess.Popen(
        [*COMMAND, "quiz", "--seed", "1", "--typed"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"-999\n")
        process.stdin.flush()
        next(line for line in process.stdout if b"Question 2" in line)
        process.send_signal(signal.SIGINT)
        assert b"0 of 1 right" in process.stdout.read()
    assert process.returncode == 0


def test_a_terminal_without_unicode():
    result = drill("quiz", "-n", "12", "--seed", "1", stdin="é\na\n" * 12, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.isascii() and "Summary" in result.stdout


@pytest.mark.slow
def test_questions_have_the_promised_shape_whatever_the_hash_seed():
    arguments = "questions", "-n", "30", "--seed", "9", "--json"
    one, other = (drill(*arguments, PYTHONHASHSEED=seed).stdout for seed in "12")
    assert one == other
    questions = json.loads(one)
    assert len(questions) == 30
    for question in questions:
        assert " ".join(question) == FIELDS
        for option in question["options"]:
            assert " ".join(option) == "text value correct mistake feedback"


@pytest.mark.slow
def test_check_exits_0_whether_right_or_wrong():
    (question,) = draw(1, seed=4, typed=True)
    for answer, correct in ((str(question.answer), True), ("-999.5", False)):
        result = drill("check", question.id, answer, "--json")
        verdict = json.loads(result.stdout)
        assert (result.returncode, verdict["correct"], verdict["mistake"]) == (0, correct, None)
        assert list(verdict) == ["correct", "mistake", "feedback"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("quiz --topic regresion", "Did you mean regression?"),
        ("quiz -n 0", "1 to 1,000"),
        ("questions -n 1000000 --json", "1 to 100,000"),
        ("check nonsense A", "not a question id"),
        ("check f11-3 A", "Did you mean f1?"),
        ("check f1-3 Z", "from A to D"),
        ("check f1-3t A", "Type a number"),
    ],
)
def test_bad_input_is_one_plain_message(arguments, words):
    result = drill(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr and result.stderr.count("\n") == 1


def test_topics():
    assert all(topic in drill("topics").stdout for topic in ("classification", "retrieval"))


def test_a_quiz_imports_nothing_heavy():
    quiz = "quiz", "-n", "12", "--seed", "1"
    imports = drill(*quiz, stdin="a\n" * 12, PYTHONPROFILEIMPORTTIME="1").stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "matplotlib", "IPython", "rich", "hashlib", "fsrs", "chardet"}
    assert not loaded & {f"metricdrill.{part}" for part in ("classroom", "export", "diagnosis")}
