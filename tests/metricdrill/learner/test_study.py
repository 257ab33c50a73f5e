"""Simulated learners, who follow the plan day by day."""

from collections import Counter
from datetime import UTC, datetime, time
from itertools import islice, pairwise

import pytest
from fsrs import Card, Rating
from tests.metricdrill.learner.learners import BANK, TOPICS, TRACK, Learner, on

from metricdrill import bank
from metricdrill.learner.memory import FSRS, replay
from metricdrill.learner.plan import Plan
from metricdrill.learner.records import Answer
from metricdrill.learner.store import Store
from metricdrill.learner.track import Track, track_named

IDS = [skill.id for skill in BANK]
FIRST_TWO = [id for id in IDS if id.endswith((".0", ".1"))]  # of each topic
ONE = Track("one", {IDS[0]: 1})


def given(skill, day, correct=True, mode="study", aid=""):
    return Answer(on(day), mode, f"{skill}-1", skill, "", "A", correct, None, "", aid)


def plan(answers=(), day=0, exam=None, track=TRACK):
    return Plan(BANK, track, answers, on(day), None if exam is None else on(exam))


def asked(answers, day):
    return {answer.skill for answer in answers if answer.day == on(day)}


def test_topics_of_equal_weight_come_in_the_order_taught():
    skills = bank.skills()
    days = Plan(skills, track_named("all"), [], on(0), on(14)).forecast()
    order = [skill for day in days for skill in day.new]
    assert order == [skill.id for skill in skills]
    taught = ["precision", "f1", "mcc", "pr-auc", "average-precision", "map"]
    assert sorted(taught, key=order.index) == taught


@pytest.mark.parametrize("ability", ["guesses", "60% throughout", "90% throughout"])
def test_a_wrong_answer_returns_the_next_day_and_right_ones_are_reviewed(ability):
    answers = Learner(ability, 1).study(range(7), 7).answers
    for day in range(6):
        wrong = asked([answer for answer in answers if not answer.correct], day)
        assert len(wrong & asked(answers, day + 1)) == min(50, len(wrong))
        known = {a.skill for a in answers if a.day <= on(day)} - wrong
        assert len(known & asked(answers, day + 1)) >= min(10, len(known))
    assert max(Counter(answer.day for answer in answers).values()) <= 70 + 15
    assert ability == "guesses" or {answer.skill for answer in answers} == set(IDS)


@pytest.mark.parametrize("exam", [0, 1, 2, 5, 6, 7, 15, 40])
def test_the_forecast_covers_all_but_what_it_says_it_leaves_out(exam):
    days = list(plan(exam=exam).forecast())
    assert days[-1].day == on(max(0, exam - 1))
    met = {skill for day in days[-14:] for skill in day.skills}
    assert met == set(IDS) - set(days[0].left_out)
    assert len(met) == min(len(IDS), 30 * len(days))


@pytest.mark.parametrize("name", ["nca-genl", "retrieval"])
def test_heavy_topics_come_first_and_the_last_two_days_of_a_week_bring_nothing_new(name):
    week = Plan(bank.skills(), track_named(name), [], on(0), on(7))
    days, weights = list(week.forecast()), Counter()
    for id in (id for day in days for id in day.new):
        weights[week.skills[id].topic] += week.track.shares[id]
    assert all(a > b - 1e-9 for a, b in pairwise(weights.values()))
    assert weights.total() == pytest.approx(1) and days[5].new == days[6].new == []


def test_placement_seldom_lets_a_guesser_skip_anything():
    placed = [plan(Learner("guesses", seed).place().answers, exam=7) for seed in range(200)]
    assert sum(bool(each.skipped) for each in placed) <= 2


def test_a_skipped_topic_is_checked_and_comes_back_if_that_fails():
    tested = [given(id, 0, mode="placement")._replace(stem=f"{id}-1") for id in FIRST_TWO]
    week = plan(tested, exam=7)
    checks = [id for day in week.forecast() for id in day.new]
    assert len(checks) <= len(IDS) / 3 and set(checks) == set(IDS) - week.skipped
    assert min(Counter(week.skills[id].topic for id in checks).values()) >= 3
    assert not any(day.review for day in list(week.forecast())[:-1])
    for miss in (given(checks[0], 0, False), given(checks[0], 0, aid="hint")):
        assert plan([*tested, miss], 0, 7).skipped == week.skipped
        back = week.skipped - plan([*tested, miss], 1, 7).skipped
        assert back == {id for id in week.skipped if id.startswith("skill0.")}


def test_a_short_plan_keeps_the_start_of_every_topic_and_what_is_asked_most():
    kept = plan(exam=1).left_today().new
    assert {f"skill{topic}.0" for topic in range(len(TOPICS))} <= set(kept)
    heavy = Track("heavy", TRACK.shares | {IDS[-1]: 0.1})
    assert IDS[-1] not in kept and IDS[-1] in plan(exam=1, track=heavy).left_today().new


def test_the_forecast_is_what_a_faultless_learner_gets():
    answers = []
    for day, foretold in enumerate(plan(exam=7).forecast()):
        assert plan(answers, day, 7).left_today().skills == foretold.skills
        answers += [given(skill, day) for skill in foretold.skills]


def test_a_skill_well_known_long_ago_still_comes_up():
    before = [given(skill, day) for day in (-90, -80, -60, -30) for skill in IDS]
    assert {skill for day in plan(before, exam=7).forecast() for skill in day.new} == set(IDS)


def test_a_wrong_answer_comes_back_today_and_tomorrow_and_a_hint_tomorrow():
    slip, hinted = given(IDS[77], 0, False, "mock"), given(IDS[78], 0, aid="hint")
    assert plan([slip, hinted]).left_today().wrong == [IDS[77]]
    for second in (True, False):
        answers = [slip, hinted, given(IDS[77], 0, second)]
        assert plan(answers).left_today().wrong == []
        assert plan(answers, 1).left_today().wrong == IDS[77:79]


def test_fsrs_is_given_the_whole_history():
    answers, card = [given(IDS[0], day, day >= 4) for day in range(12)], Card(card_id=1)
    for answer in answers:
        rating = Rating.Good if answer.correct else Rating.Again
        card, _ = FSRS.review_card(card, rating, datetime.combine(answer.day, time(), UTC))
    due = next(day.day for day in plan(answers, 12, track=ONE).forecast() if day.skills)
    easy = next(day.day for day in plan(answers[-6:], 12, track=ONE).forecast() if day.skills)
    assert due == card.due.date() < easy


def test_right_answers_widen_the_gaps():
    days = [day.day for day in islice(plan(track=ONE).forecast(), 60) if day.skills]
    gaps = [later - earlier for earlier, later in pairwise(days)]
    assert len(gaps) >= 3 and gaps == sorted(set(gaps))


def test_answers_from_a_later_day_count_as_todays():
    assert plan([given(IDS[0], 1)]).left_today().new == IDS[1:10]


def test_the_cache_changes_no_memory_even_if_it_is_stale_or_damaged():
    days = [(on(day), day % 3 > 0) for day in range(9)]
    fresh = replay({"f1": days}, "")[0]
    for earlier in (days, days[:4], [(on(0), True), *days[1:]], [*days, (on(20), True)]):
        assert replay({"f1": days}, replay({"f1": earlier}, "")[1])[0] == fresh
    assert replay({"f1": days}, '{"f1": [1]}')[0] == fresh


def test_stored_days_are_not_replayed_twice(monkeypatch):
    Store().add(Answer(on(d), "quiz", "", "f1", "", "A", d == 1, None) for d in range(3))
    arguments = bank.skills("classification"), Track("", {"f1": 1}), Store().answers(), on(5), None
    cache = Plan(*arguments).cache
    monkeypatch.setattr(FSRS, "review_card", pytest.fail)
    assert Plan(*arguments, cache).cache == cache
