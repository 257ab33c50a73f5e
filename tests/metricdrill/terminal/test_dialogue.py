"""The tutor in a terminal of 80 × 24."""

import io

import pytest
from tests.metricdrill.running import drill

from metricbook.working.notation import TEXT
from metricdrill import bank, draw
from metricdrill.learner.log import Log
from metricdrill.learner.tutor import Conversation
from metricdrill.questions.steps.derive import steps
from metricdrill.terminal import screen
from metricdrill.terminal.dialogue import Dialogue


class Unsaved(Log):
    def save(self, *records, **settings):
        return True


def wrong_answers(question):
    if question.kind == "parts":
        slips = [part.slips[0].working if part.slips else part.working for part in question.parts]
        return ["; ".join(f"{float(slip):.4f}" for slip in slips)]
    if question.kind == "number":
        return [f"{float(slip.working):.4f}" for slip in question.slips]
    wrong = [letter for letter in question.lettered if letter not in question.key_letters]
    return wrong if question.kind == "choice" else ["".join(wrong[:2])]


def last_screen(question, answer, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{answer}\ns\n"))
    Dialogue(Conversation(question, TEXT, Unsaved("quiz", pytest.fail))).ask()
    shown = capsys.readouterr().out.splitlines()
    return shown[-23:]  # and the prompt to go on


@pytest.mark.slow
@pytest.mark.parametrize("topic", dict.fromkeys(skill.topic for skill in bank.skills()))
def test_feedback_fits_the_screen_with_the_question(topic, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr(screen, "interactive", lambda: True)
    monkeypatch.setattr(screen, "read", lambda prompt: print(prompt, line := input()) or line)
    missed = []
    for skill in bank.skills([topic]):
        forms = {False, skill.numeric} if skill.form != "picture" else ()
        for question in (bank.ask(skill, 1, typed=typed) for typed in forms):
            asks = (question.parts[0] if question.kind == "parts" else question).stem[-1]
            for answer in wrong_answers(question):
                rows = last_screen(question, answer, monkeypatch, capsys)
                shown = " ".join(" ".join(rows).split())
                if " ".join(asks.split()) not in shown or max(map(len, rows)) > 80:
                    missed.append((question.id, answer))
    assert missed == []


def test_a_piped_walk_takes_a_line_a_step_and_one_more_after_a_wrong_one():
    (question,) = draw(1, seed=4, typed=True, skills=["f1"])
    lines = [" ".join(map(str, s.answer)) if s.labels else str(s.answer) for s in steps(question)]
    typed = "\n".join([lines[0], "-9", *lines[1:], ""])
    shown = drill("quiz", "--steps", "--skill", "f1", "--seed", "4", "-n", "1", stdin=typed).stdout
    assert f"The first wrong step was {steps(question)[1].name}." in shown
    assert "0 of 1 right" in shown and "--steps" in shown


def test_a_narrow_terminal_breaks_no_word():
    drill("quiz", "--typed", "--seed", "1", "-n", "5", stdin="-999\n" * 5)
    shown = drill("progress", COLUMNS="60").stdout
    assert "Weakest" in shown and [line for line in shown.splitlines() if len(line) > 60] == []
