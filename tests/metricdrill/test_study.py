"""Simulated learners, who follow the plan day by day."""

import random
from datetime import date, timedelta
from itertools import islice, pairwise
from types import SimpleNamespace

import pytest

from metricdrill import bank
from metricdrill.progress.store import Answer
from metricdrill.study import Plan

START = date(2031, 3, 3)
LARGE = [SimpleNamespace(id=f"skill{n}", topic=f"topic{n // 14}") for n in range(120)]


def on(day):
    return START + timedelta(day)


def given(skill, day, correct=True, mode="study"):
    return Answer(on(day), mode, f"{skill}-1", skill, "", "A", correct, None)


def simulate(skills, days, exam, accuracy=0.7, before=()):
    """Every answer given. The plan is made anew after each few, as if the program restarted."""
    chance, answers = random.Random(1), list(before)
    for day in days:
        while True:
            left = Plan(skills, answers, on(day), exam and on(exam)).left_today()
            if not left.load:
                break
            for skill in (left.cover + left.review)[:13]:
                answers.append(given(skill, day, chance.random() < accuracy))
    return answers[len(before) :]


@pytest.mark.parametrize("skills", [bank.templates(), LARGE], ids=["the bank", "120 skills"])
@pytest.mark.parametrize("accuracy", [0, 0.7, 1])
@pytest.mark.parametrize("days", [range(7), (0, 1, 4, 6), (0, 6), (6,)], ids=str)
def test_a_week_covers_every_skill_before_the_exam(skills, accuracy, days):
    answers = simulate(skills, days, 7, accuracy)
    assert {answer.template for answer in answers} == {skill.id for skill in skills}


def test_a_weeks_load_is_humane_and_each_day_mixes_the_topics():
    answers = simulate(LARGE, range(7), 7)
    for day in range(7):
        asked = [answer.template for answer in answers if answer.day == on(day)]
        assert 20 <= len(set(asked)) <= 30 and len(asked) <= 45
        assert len({skill.topic for skill in LARGE if skill.id in asked}) >= 8


def test_the_bank_fits_a_week_at_forty_skills_a_day():
    assert max(day.load for day in Plan(bank.templates(), [], START, on(7)).forecast()) <= 40


@pytest.mark.parametrize("exam", [0, 1, 2, 7, 15, 40])
def test_the_forecast_covers_every_skill_and_stops_before_the_exam(exam):
    days = list(Plan(LARGE, [], START, on(exam)).forecast())
    assert days[-1].day == on(max(0, exam - 1))
    assert len({skill for day in days[-14:] for skill in day.cover + day.review}) == len(LARGE)


def test_the_forecast_is_what_a_faultless_learner_gets():
    answers = simulate(LARGE, range(7), 7, accuracy=1)
    for day in Plan(LARGE, [], START, on(7)).forecast():
        assert sorted(day.cover + day.review) == sorted(
            answer.template for answer in answers if answer.day == day.day
        )


def test_a_skill_well_known_long_ago_still_comes_up():
    before = [given(skill.id, day) for day in (-90, -80, -60, -30) for skill in LARGE]
    assert len({a.template for a in simulate(LARGE, range(7), 7, before=before)}) == len(LARGE)


def test_a_mistake_comes_back_today_and_first_thing_tomorrow():
    known = [given(skill.id, day) for day in (-12, -9, -5) for skill in LARGE]
    slip = given("skill77", 0, False, "mock")
    assert Plan(LARGE, [*known, slip], START, None).left_today().review[0] == "skill77"
    mended = [*known, slip, given("skill77", 0)]
    assert "skill77" not in Plan(LARGE, mended, START, None).left_today().review
    assert Plan(LARGE, mended, on(1), None).left_today().review[0] == "skill77"


def test_right_answers_widen_the_gaps():
    days = islice(Plan(LARGE[:1], [], START, None).forecast(), 60)
    asked = [(day.day - START).days for day in days if day.load]
    gaps = [later - earlier for earlier, later in pairwise(asked)]
    assert len(gaps) >= 3 and gaps == sorted(set(gaps))


def test_answers_from_a_later_day_count_as_todays():
    plan = Plan(LARGE[:2], [given("skill0", 1)], START, None)
    assert plan.left_today().cover == ["skill1"]


def test_a_skill_is_asked_afresh():
    plan = Plan(bank.templates(), [], START, None)
    for skill in bank.templates():
        if skill.numeric or len({variant.stem for variant in skill.variants}) == 2:
            first = plan.question(skill.id)
            plan.add(given(skill.id, 0)._replace(question=first.id))
            assert plan.question(skill.id).stem != first.stem
