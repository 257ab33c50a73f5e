import re

import pytest
from bs4 import BeautifulSoup

from metricbook import InputError
from metricdrill import bank, draw, mark
from metricdrill.bank.verbal import Variant, VerbalSkill
from metricdrill.notebook import projector, votes
from metricdrill.notebook.projector_widget import Projector
from metricdrill.questions.question import Option


def words(*widgets):
    soups = (BeautifulSoup(widget.value, "html.parser") for widget in widgets)
    return " ".join(soup.get_text(" ") for soup in soups)


def screen(room):
    return words(room.title, room.stem, room.outcome, room.notice, *room.labels.values())


def press(room, label):
    """Call the callbacks, since `click` would swallow what they raise."""
    button = room.buttons[label]
    for callback in button._click_handlers.callbacks:
        callback(button)


def vote(room, right, wrong):
    """So many hands for each right option, and for each wrong one."""
    for letter, option in room.question.lettered.items():
        room.hands[letter].value = str(right if option.correct else wrong)
    press(room, "Reveal")


def verbal(right=1, seed=1):
    options = tuple(Option(f"<b>{n}</b>", n < right, f"<i>why {n}") for n in range(4))
    return bank.ask(
        VerbalSkill(
            id="c", topic="losses", hint="Hint.", scenarios=(Variant(("<u>$5?",), options),)
        ),
        seed,
    )


def with_options(template):
    source = next(source for source in bank.skills() if source.id == template)
    questions = (bank.ask(source, seed) for seed in range(99))
    return [question for question in questions if question.options][:2]


def test_vote_reveal_working_and_a_second_vote_beside_the_first(drill_home):
    first, second = with_options("f1")
    room = Projector([(first, second)])
    assert not re.search("[✓✗]|answer is", screen(room))
    assert not any(option.feedback in screen(room) for option in first.options)

    vote(room, right=10, wrong=10)
    assert "First vote 25% right 10 of 40 hands" in screen(room)
    assert f"The answer is {first.answer_text}." in screen(room)
    for letter, option in first.lettered.items():
        sign = "✓" if option.correct else "✗"
        assert words(room.labels[letter]).startswith(f"{sign} {letter} {option.text} 25%")
        assert option.feedback in words(room.labels[letter])
        assert "width:25.0%" in room.labels[letter].value

    press(room, "Working")
    assert r"\text{F1}" in room.working.outputs[0]["data"]["text/markdown"]
    press(room, "Votes")
    press(room, "Second vote")
    assert room.question == second
    assert not room.working.outputs and not any(box.value for box in room.hands.values())
    assert "✓" not in screen(room)
    vote(room, right=5, wrong=1)
    assert "25% right 10 of 40 hands Second vote 63% right 5 of 8 hands" in screen(room)
    assert "Second vote" not in room.buttons

    press(room, "Finish")
    assert re.search(r"1\. A.* F1.* 25% right 63% right", words(room.stem))
    assert "f1" not in words(room.stem)
    press(room, "Start again")
    assert (room.question, room.rounds) == (first, [[]])
    assert not drill_home.exists()


def test_a_reveal_with_no_hands_shows_no_shares():
    room = Projector([(verbal(), None)])
    press(room, "Reveal")
    assert "no hands counted" in screen(room) and "%" not in screen(room)
    assert "no other scenario" in screen(room)
    assert list(room.buttons) == ["Finish"]


def test_choose_two_counts_hands():
    room = Projector([(verbal(right=2), None)])
    vote(room, right=15, wrong=5)
    assert "75% right 30 of 40 hands" in screen(room)
    assert screen(room).count("✓") == 2 and "votes twice" in screen(room)


@pytest.mark.parametrize("typed", ["many", "-1", "2.5", "10000", "²"])
def test_an_unreadable_count_reveals_nothing(typed):
    room = Projector([(verbal(), None)])
    room.hands["B"].value = typed
    press(room, "Reveal")
    assert "hands for B" in screen(room) and "✓" not in screen(room)
    room.hands["B"].value = " 3 "
    press(room, "Reveal")
    assert room.rounds[0][0].hands == (0, 3, 0, 0) and not room.notice.value


def test_a_miscount_can_be_mended_after_the_reveal():
    room = Projector([(verbal(), None)])
    vote(room, right=1, wrong=1)
    room.hands[room.question.key_letters].value = "7"
    assert "70% right" in screen(room) and len(room.rounds[0]) == 1


def test_a_mistyped_count_after_the_reveal_does_not_lock_the_votes_out():
    room = Projector([(with_options("f1")[0], None)])
    vote(room, right=10, wrong=10)
    room.hands["A"].value = "1o"
    press(room, "Working")
    press(room, "Votes")
    assert room.stage == "reveal"
    assert "hands for A" in screen(room) and "10 of 40 hands" in screen(room)


def test_a_skipped_question_is_skipped_once_however_often_the_button_is_clicked():
    room = Projector([(verbal(), None)] * 3)
    skip = room.buttons["Skip"]
    skip.click()
    skip.click()
    assert "Question 2 of 3" in screen(room)
    press(room, "Skip")
    press(room, "Skip")
    assert words(room.stem).count("5? (skipped) – –") == 3


def test_text_stays_text():
    room = Projector([(verbal(), None)])
    press(room, "Reveal")
    assert all(text in screen(room) for text in ("<u>", "<b>0</b>", "<i>why 0"))


def test_a_typed_question_is_worked_out_before_its_options_show():
    (question,) = draw(1, "regression", seed=1, typed=True)
    room = Projector([(question, None)])
    assert (room.stage, list(room.buttons)) == ("think", ["Skip", "Show options"])
    press(room, "Show options")
    assert room.stage == "vote"


@pytest.mark.slow
def test_every_skill_can_be_voted_on_twice_with_another_right_answer():
    for skill in (skill for skill in bank.skills() if skill.form != "parts"):
        ((question, other),) = votes.pairs(1, (), [skill.id], seed=1)
        ballot = votes.ballot(question)
        texts = [option.text for option in ballot.options]
        assert len(set(texts)) == len(texts) > 1
        if skill.numeric:
            for option in set(ballot.options) - {votes.OTHER}:
                assert mark(question, option.text).correct == option.correct
        first, second = ({o.text for o in q.options if o.correct} for q in (question, other))
        assert other.skill == skill.id and first != second


def test_topics_templates_and_seeds():
    def asked(room):
        ids = []
        while room.stage != "summary":
            ids.append(room.question.id)
            press(room, "Skip")
        return ids

    ids = asked(projector("losses", n=3, seed=1))
    assert ids == asked(projector("losses", n=3, seed=1)) != asked(projector("losses", n=3, seed=2))
    assert [bank.rebuild(id).topic for id in ids] == ["losses"] * 3
    named = asked(projector(skills=["mae", "F1"]))
    assert [bank.rebuild(id).skill for id in named] == ["mae", "f1"]
    assert projector(skills="mae").question.skill == "mae"


@pytest.mark.parametrize(
    ("topics", "more", "cause"),
    [
        (["loses"], {}, "Did you mean losses"),
        ([], {"skills": ["rsme"]}, "Did you mean rmse"),
        (["losses"], {"skills": ["f1"]}, "not both"),
        ([], {"n": 0}, "1 to 100"),
        ([], {"n": 101}, "1 to 100"),
    ],
)
def test_bad_input_names_its_cause(topics, more, cause):
    with pytest.raises(InputError, match=cause):
        projector(*topics, **more)
