"""The estimate and mastery, against learners whose true ability is known."""

import pytest
from tests.metricdrill.learner.learners import (
    ABILITIES,
    BANK,
    SHARES,
    TOPICS,
    Learner,
    accuracy,
    on,
)

from metricdrill.learner.estimate import estimate
from metricdrill.learner.evidence import Worth, weigh
from metricdrill.learner.mastery import standings
from metricdrill.learner.records import Answer

SUM, WORDS = BANK[0].id, BANK[11].id


def given(day, stem, correct=True, skill=SUM, mode="quiz", aid=""):
    return Answer(on(day), mode, f"{skill}-{stem}", skill, "", "A", correct, None, str(stem), aid)


def worths(*answers):
    return [t.worth.name for t in weigh(answers, BANK)]


def mastered(*answers):
    return standings(weigh(answers, BANK))[SUM].mastered


@pytest.mark.slow
@pytest.mark.parametrize("ability", list(ABILITIES)[:7])
def test_after_150_answers_the_estimate_is_near_the_truth(ability):
    """The bounds allow for the chance in so few learners. The benchmark has 200."""
    found = accuracy(Learner(ability, seed).quiz() for seed in range(20))
    assert found.estimated == 20 and found.error < 7 and found.width < 27 and found.held >= 80
    assert ability != "guesses" or found.bias < 3


@pytest.mark.slow
@pytest.mark.parametrize("ability", ["guesses", "95% in half the skills, else guesses"])
def test_a_plan_that_repeats_what_went_wrong_does_not_bend_the_estimate(ability):
    found = accuracy(Learner(ability, seed).study(range(7), 7) for seed in range(10))
    assert abs(found.bias) < 5 and found.held >= 80


def test_each_topic_has_its_own_score():
    me = Learner("90% in half the topics, else guesses", 1).quiz()
    found = me.estimate().topics
    assert set(sorted(found, key=found.get)[6:]) == set(me.topics)


@pytest.mark.parametrize("ability", ["guesses", "60% throughout"])
def test_one_mock_does_not_flatter(ability):
    assert accuracy(Learner(ability, seed).mock(0) for seed in range(20)).bias < 3


@pytest.mark.parametrize(
    ("ability", "least", "most"),
    [("guesses", 0, 0.05), ("60% throughout", 0, 0.6), ("90% throughout", 0.7, 1)],
)
def test_what_is_mastered_after_two_weeks(ability, least, most):
    assert least <= Learner(ability, 1).study(range(14), 14).mastered()[1] <= most


def test_only_an_unaided_first_try_at_a_new_stem_is_fresh():
    assert worths(given(0, 1), given(0, 2), given(1, 3)) == ["FRESH", "REPEAT", "FRESH"]
    assert worths(given(0, 1), given(1, 1), given(15, 1)) == ["FRESH", "REPEAT", "RESTED"]
    assert worths(given(0, 1, aid="hint"), given(1, 2, aid="again")) == ["HELPED", "REPEAT"]
    assert worths(given(0, 1, aid="shown"), given(0, 2), given(1, 1)) == ["REPEAT"] * 2
    assert worths(given(0, 1, mode="mock"), given(0, 2, mode="mock")) == ["FRESH"] * 2


def test_format_1_counts_each_calculation_but_a_verbal_skill_once():
    old = [given(d, d, skill=s)._replace(stem="") for s in (SUM, WORDS) for d in (0, 1)]
    assert worths(*old) == ["FRESH", "FRESH", "FRESH", "REPEAT"]


def test_mastery_takes_three_in_a_row_over_two_days():
    assert not mastered(given(0, 1), given(1, 2))
    assert not mastered(*(given(0, stem, mode="mock") for stem in range(9)))
    assert not mastered(*(given(day, 1) for day in range(9)))
    run = [given(day, day) for day in range(3)]
    assert mastered(*run)
    assert not mastered(*run, given(3, 1, False))
    assert not mastered(*run, given(3, 3, aid="hint"))


def test_two_are_enough_in_a_topic_that_is_not_being_guessed():
    for right in (True, False):
        others = [given(0, skill.id, right, skill.id) for skill in BANK[1:9]]
        assert mastered(*others, given(0, 1), given(1, 2)) == right


def test_too_few_answers_or_one_topic_give_no_estimate():
    assert Learner("90% throughout", 1).quiz(29).readiness() is None
    assert Learner("90% throughout", 1).quiz(30).readiness()
    narrow = Learner("90% throughout", 1)
    for day in range(6):
        for skill in BANK[12:36]:
            narrow.answer(skill.id, day)
    assert narrow.readiness() is None


def test_drilling_a_strong_topic_does_not_flatter():
    me = Learner("90% in half the topics, else guesses", 1).quiz(120)
    for day in range(4, 10):
        for skill in (s for s in BANK if s.topic == me.topics[0]):
            me.answer(skill.id, day)
    assert me.readiness().low <= me.truth <= me.readiness().high


def test_untried_topics_and_hints_lower_the_low_end():
    me = Learner("90% throughout", 1).quiz(72)
    whole, answers = me.readiness(), me.answers
    me.answers = answers + [given(3, f"new{s.id}", skill=s.id, aid="hint") for s in BANK[:36]]
    assert me.readiness().low < whole.low - 0.1 and me.readiness().expected < whole.expected + 0.02
    me.answers = [answer for answer in answers if answer.topic in TOPICS[:6]]
    assert me.readiness().low < 0.6


def test_recent_answers_count_more_and_old_ones_leave_more_doubt():
    tries = list(weigh(Learner("guesses", 1).quiz(60).answers, BANK))
    assert {t.worth for t in tries} == {Worth.FRESH}

    def found(right_first, day=1):
        marked = [t._replace(correct=(n < 30) == right_first) for n, t in enumerate(tries)]
        return estimate(marked, SHARES, on(day)).whole

    assert found(True).expected < 0.4 and found(False).expected > 0.6
    assert found(False, 300).low < found(False).low - 0.05
