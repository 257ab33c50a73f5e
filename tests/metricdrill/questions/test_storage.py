"""A stored question is the same question: it prints and marks as it did."""

import json
from pathlib import Path

import pytest

from metricbook.working.notation import LATEX
from metricdrill import bank, mark
from metricdrill.questions import storage
from metricdrill.questions.feedback import feedback
from metricdrill.questions.question import NumericQuestion, PartsQuestion


def answers(question):
    """Every option, or else the key and each slip."""
    if isinstance(question, PartsQuestion):
        first, *later = question.parts
        return [
            [f"{float(n.value):.4f}", *(f"{p.answer:.4f}" for p in later)] for n in first.numbers
        ]
    if isinstance(question, NumericQuestion) and not question.options:
        return [f"{float(number.value):.4f}" for number in question.numbers[:3]]
    return ["".join(question.lettered)[: len(question.key_letters)], question.key_letters]


@pytest.mark.parametrize("typed", [False, True])
def test_every_skill_comes_back_the_same(typed):
    skills = bank.skills(typed=typed)
    questions = [bank.ask(skill, 3, typed=typed) for skill in skills]
    for was, now in zip(questions, storage.loads(storage.dumps(questions)), strict=True):
        assert (type(now), now.as_json()) == (type(was), was.as_json())
        for answer in answers(was):
            assert feedback(mark(now, answer), LATEX) == feedback(mark(was, answer), LATEX)


def test_the_fixture_opens_with_no_help_from_the_bank():
    verbal, f1, parts = storage.loads(Path(__file__).with_name("questions-1.json").read_bytes())
    assert [question.kind for question in (verbal, f1, parts)] == ["choice", "number", "parts"]
    tp, fp, fn = (float(f1.working.part(name)) for name in ("TP", "FP", "FN"))
    assert mark(f1, f"{2 * tp / (2 * tp + fp + fn):.3f}").correct
    assert mark(f1, f"{tp / (2 * tp + fp + fn):.4f}").mistake.id == "f1-two-dropped"


@pytest.mark.parametrize("damage", [{"working": 9999}, {"tolerances": []}, {"nodes": [["1/0"]]}])
def test_damage_is_a_value_error(damage):
    data = json.loads(storage.dumps([bank.rebuild("f1-1t")]))
    data["questions"][0] |= damage
    with pytest.raises(ValueError, match=r"incomplete|matching regex"):
        storage.loads(json.dumps(data))
