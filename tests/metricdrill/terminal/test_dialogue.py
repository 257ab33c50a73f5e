"""The tutor in a terminal of 80 × 24."""

import io

import pytest

from metricbook.working.notation import TEXT
from metricdrill import bank
from metricdrill.learner.log import Log
from metricdrill.learner.tutor import Conversation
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
