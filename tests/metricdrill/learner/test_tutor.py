"""The conversation about one question, with no terminal."""

from datetime import date

import pytest

from metricbook import InputError
from metricbook.working.notation import TEXT
from metricdrill import bank, mark
from metricdrill.learner.evidence import Worth, weigh
from metricdrill.learner.log import Log
from metricdrill.learner.plan import Plan
from metricdrill.learner.records import Answer, WrongStep
from metricdrill.learner.report import report
from metricdrill.learner.store import Store
from metricdrill.learner.track import track_named
from metricdrill.learner.tutor import Conversation
from metricdrill.questions.feedback import feedback
from metricdrill.questions.hints import hints
from metricdrill.questions.steps.derive import steps

F1 = "f1-3t"


def talk_about(id, **options):
    return Conversation(bank.rebuild(id), TEXT, Log("quiz", pytest.fail), **options)


def right(step):
    return " ".join(f"{n:.4f}" for n in (step.answer if step.labels else [step.answer]))


def worths():
    return [(t.correct, t.worth) for t in weigh(Store().answers(), bank.skills())]


def test_every_skill_has_hints_that_go_further():
    for skill in bank.skills():
        for question in bank.ask(skill, 1).separately():
            found = [repr(hint) for hint in hints(question, TEXT)]
            assert len(set(found)) == len(found) >= 2, skill.id
            assert not any(f"rule out {key}" in "".join(found) for key in question.key_letters)


@pytest.mark.parametrize("line", ["h", "w", "? recall"])
def test_help_keeps_the_question_and_the_answer_does_not_count(line):
    talk = talk_about(F1)
    assert talk.reply(line) and talk.stage == "answer"
    talk.reply(str(talk.question.answer))
    assert worths() == [(True, Worth.HELPED)]


def test_an_unknown_word_is_no_help():
    talk = talk_about(F1)
    with pytest.raises(InputError, match="Did you mean recall"):
        talk.reply("? recal")
    talk.reply(str(talk.question.answer))
    assert worths() == [(True, Worth.FRESH)]


def test_a_wrong_answer_stays_wrong_after_a_good_walk_and_the_key_waits():
    talk = talk_about(F1)
    said = talk.reply("0.1234")
    assert talk.stage == "offer" and talk.question.answer_text not in repr(said + talk.asking)
    assert worths() == [(False, Worth.FRESH)]
    for line in "", "h", *map(right, steps(talk.question)):
        said = talk.reply(line)
    assert talk.stage == "over" and "Every step is right" in repr(said)
    assert worths() == [(False, Worth.FRESH)] and Store().wrong_steps() == []


def test_progress_names_the_step_that_usually_goes_wrong():
    for id in "r2-1t", "r2-2t":
        talk = talk_about(id, guidance="steps")
        for step in steps(talk.question):
            if step.name == "TSS":
                talk.reply("-98765")
            talk.reply(right(step))
        assert talk.stage == "over" and not talk.verdict.correct
    assert Store().wrong_steps() == [WrongStep(date.today(), "r2", "TSS", False)] * 2
    assert report(Store(), lambda _: {}).stumbles == {"r2": "TSS"}


def test_leaving_a_walk_that_has_gone_wrong_counts():
    talk = talk_about(F1, guidance="steps")
    talk.reply("s")
    talk.leave()
    assert worths() == [(False, Worth.HELPED)]


def test_too_few_decimals_are_asked_again():
    talk = talk_about(F1)
    with pytest.raises(InputError, match="too coarse"):
        talk.reply(f"{talk.question.answer:.1f}")
    assert Store().answers() == []


def test_a_share_typed_for_points_gets_a_word_about_units():
    questions = (bank.ask(s, 1, typed=True) for s in bank.skills() if s.numeric)
    in_points = [q for q in questions if q.kind == "number" and q.in_percent]
    assert in_points
    for question in in_points:
        verdict = mark(question, f"{question.answer / 100:.5f}")
        assert not verdict.correct and "units" in verdict.feedback
        assert verdict.nearly == (verdict.mistake is None)


def test_a_named_mistake_wins_over_the_word_about_units():
    questions = (bank.ask(bank.skill("margin-of-error"), seed) for seed in range(60))
    marked = [(o, mark(q, o.text)) for q in questions for o in q.options]
    both = [(option, verdict) for option, verdict in marked if "units" in verdict.feedback]
    assert both and all(v.mistake == option.mistake and not v.nearly for option, v in both)


def test_a_wrong_step_names_its_part():
    talk = talk_about("f1-in-parts-1")
    said = talk.reply("0.9; 0.6; 0.75")  # the arithmetic mean
    assert [step.step for step in Store().wrong_steps()] == ["F1 in part (c)"]
    assert any("(c)" in str(block) and "goes wrong at" in str(block) for block in said)


def test_why_explains_every_option_after_a_right_answer():
    talk = talk_about("width-of-an-interval-1")
    with pytest.raises(InputError, match="Answer first"):
        talk.reply("why")
    talk.reply(talk.question.key_letters)
    said = talk.reply("why")
    assert all(option.feedback in said for option in talk.question.options)


def test_no_paragraph_is_said_twice():
    for question in (bank.ask(s, 1) for s in bank.skills() if not s.numeric):
        for letter in question.lettered if question.kind == "choice" else ():
            said = feedback(mark(question, letter), TEXT)
            assert len(set(said)) == len(said), question.id


def test_one_part_can_be_walked():
    talk = talk_about("f1-in-parts-1")
    first, second, third = talk.question.parts
    for line in str(first.answer), "steps", *map(right, steps(second)), str(third.answer):
        talk.reply(line)
    assert talk.stage == "over" and worths() == [(True, Worth.HELPED)]


def test_help_fades():
    plan = Plan(bank.skills(), track_named("all"), [], date.today(), None)
    asked = []
    for correct in False, False, False, True, False, True, True, True:
        asked.append(aid := plan.guidance("f1"))
        plan.add(Answer(date.today(), "study", F1, "f1", "", "1", correct, None, aid=aid))
    assert asked == ["", "", "steps", "steps", "last steps", "steps", "last steps", ""]
    assert f"Step {len(steps(bank.rebuild(F1))) - 1} of" in repr(
        talk_about(F1, guidance="last steps").asking
    )
