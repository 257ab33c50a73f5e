"""The steps of every calculation, and the walk through them."""

import json
from functools import cache
from random import Random
from statistics import mean

import pytest
from tests.metricdrill.bank.oracles import ORACLES, Stem
from tests.metricdrill.running import as_asked, drill

import metricbook as mb
from metricbook import InputError
from metricbook.working import Working, given, step
from metricbook.working.notation import LATEX, TEXT
from metricdrill import bank
from metricdrill.questions import storage
from metricdrill.questions.feedback import Heading, Outcome
from metricdrill.questions.printing import markup
from metricdrill.questions.question import NumericQuestion
from metricdrill.questions.scales import AT_MOST_ONE
from metricdrill.questions.steps.derive import steps
from metricdrill.questions.steps.marking import wrong_step
from metricdrill.questions.steps.walk import Walk
from metricdrill.questions.steps.wording import explained

SKILLS = [skill.id for skill in bank.skills(typed=True)]


@cache
def calculations(skill, seed):
    question = bank.ask(bank.skill(skill), seed, typed=True)
    return getattr(question, "parts", [question])


def of(working):
    common = {"id": "x", "skill": "x", "topic": "classification", "stem": ("?",), "hint": "Think."}
    return NumericQuestion(**common, working=working, scale=AT_MOST_ONE, slips=())


def numbers(step):
    return step.answer if step.labels else [step.answer]


def line(values):
    return " ".join(f"{value:.3f}" for value in values)


def words(said):
    parts = (block[-2:] if isinstance(block, Outcome | Heading) else [block] for block in said)
    return " ".join(text for part in parts for text in part if isinstance(text, str))


def by_hand(quantity, paper):
    """What a learner gets from the rounded numbers on their paper."""
    if quantity in paper or quantity.operator is None:
        return paper.get(quantity, float(quantity.value))
    values = [by_hand(part, paper) for part in quantity.operands]
    return float(quantity.operator.apply(*[values] if quantity.is_total else values))


def simulate(question):
    """Honest rounding is never wrong, and a slip in any number of any step is found there."""
    dice, unit = Random(question.id), question.scale.unit
    for carries in True, False:
        walk, paper = Walk(question), {}
        for each in walk.steps:
            written = {q: round(by_hand(q, paper if carries else {}), 3) for q in each.quantities}
            paper |= written
            walk.answer(line(written.values()), TEXT)
        assert walk.done and walk.verdict.correct, (question.id, walk.first_wrong)
    for at, each in enumerate(walk.steps):
        for cell, value in enumerate(numbers(each)):
            slips = value * 1.1 + 0.1, value - 1, value * 10, -value
            slipped = dice.choice([s for s in slips if abs(s - value) > 2 * unit] or [value + 3])
            values = [slipped if i == cell else v for i, v in enumerate(numbers(each))]
            slipping = Walk(question, at, again=False)
            slipping.answer(line(values), TEXT)
            assert slipping.first_wrong == each.name, (question.id, each.name, values)


@pytest.mark.parametrize("skill", SKILLS)
def test_every_calculation_has_steps_that_end_in_its_key(skill):
    for question in calculations(skill, 1):
        made = steps(question)
        assert 2 <= len(made) == len({each.name for each in made}) <= 8
        key = ORACLES[skill](Stem(question)) if skill in ORACLES else question.answer
        assert made[-1].answer == pytest.approx(key)
        for each in made:
            assert each.task[0].isupper() and each.task[-1] in ".?"
            assert f"Type {len(each.labels) or 'one'} number" in each.ask
        assert markup.page([*Walk(question, 8).opening(LATEX), *explained(question, LATEX)])


@pytest.mark.slow
@pytest.mark.parametrize("skill", SKILLS)
def test_a_slip_is_found_at_its_step_and_rounding_is_no_slip(skill):
    for question in calculations(skill, 1):
        simulate(question)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_stored_question_has_the_same_steps(skill):
    question = bank.ask(bank.skill(skill), 2, typed=True)
    (restored,) = storage.loads(storage.dumps([question]))
    before, after = (getattr(q, "parts", [q]) for q in (question, restored))
    assert [*map(as_asked, after)] == [*map(as_asked, before)]


def test_r2_is_asked_as_at_a_whiteboard():
    (question,) = calculations("r2", 1)
    actual, predicted = Stem(question).row("actual"), Stem(question).row("predicted")
    errors = [a - p for a, p in zip(actual, predicted, strict=True)]
    deviations = [a - mean(actual) for a in actual]
    rss, tss = (sum(x * x for x in row) for row in (errors, deviations))
    assert {each.name: each.answer for each in steps(question)} == {
        "error": errors,
        "error²": [x * x for x in errors],
        "RSS": rss,
        "mean": mean(actual),
        "deviation": deviations,
        "deviation²": [x * x for x in deviations],
        "TSS": tss,
        "R²": pytest.approx(1 - rss / tss),
    }


@pytest.mark.parametrize(
    ("skill", "part", "names"),
    [
        ("precision", 0, ["TP and FP", "denominator", "precision"]),
        ("rouge-1", 0, ["matches and reference words", "ROUGE-1 recall"]),
        ("worst-slice", 0, ["recall", "worst recall"]),
        ("r2-in-parts", 2, ["RSS and TSS", "R²"]),
    ],
)
def test_only_what_the_key_needs_is_asked(skill, part, names):
    assert [each.name for each in steps(calculations(skill, 1)[part])] == names


def test_names_that_nobody_has_explained_are_asked_from_the_formula():
    cleared, ill = given("cleared", 400), given("ill", 25)
    first, last = steps(of(step("NPV", cleared / (cleared + ill))))
    assert (first.answer, last.answer) == (425, 400 / 425)
    assert 'Here "cleared" is 400, and "ill" is 25.' in first.ask
    assert [each.answer for each in steps(of(step("odds", ill / cleared)))] == [[25, 400], 0.0625]


def test_a_long_chain_keeps_eight_steps_and_explains_the_rest():
    working = given("start", 1)
    for number in range(11):
        working = step(f"x{number}", working * 2)
    made = steps(of(working))
    assert [each.answer for each in made] == [2**n for n in range(4, 12)]
    assert "x0 is start × 2" in made[0].ask


FILTER = mb.f1(mb.Confusion(tp=30, fp=20, fn=10, tn=940))
FORECAST = mb.r2([2, 4, 6, 8], [5, 8, 4, 7])


@pytest.mark.parametrize(
    ("working", "start", "typed", "said"),
    [
        (FILTER, 0, "30 10 20", "swapped the numbers for FP and FN"),
        (FILTER, 0, "30, 21, 10", "The number for FP is wrong. The others are right."),
        (FILTER, 1, "0.75", "0.75 is the share of the positives that the model finds (recall)"),
        (FILTER, 1, "0.06", "10 times too small"),
        (FILTER, 1, "50/30", "upside down"),
        (FORECAST, 0, "3 4 -2 -1", "Every sign is the wrong way round"),
        (FORECAST, 1, "9 -16 4 1", "row 2 is wrong. The size is right, but the sign is not"),
        (FORECAST, 2, "26", "the sum without 4"),
        (FORECAST, 7, "0.5", "the sign is not"),
        (FORECAST, 3, "5.3", "No known mistake"),
    ],
)
def test_a_wrong_step_is_diagnosed(working, start, typed, said):
    assert said in words(Walk(of(working), start).answer(typed, TEXT))


def test_a_wrong_step_has_one_more_try_and_is_then_shown():
    walk = Walk(of(FILTER), 1)
    assert "0.6" not in words(walk.answer("0.2", TEXT)) and walk.step.name == "precision"
    assert walk.answer("0.3", TEXT)[-1].forms[-1] == ("=", "0.6")
    assert walk.prompt()[0] == Heading("Step 3 of 4")
    walk.answer("75%", TEXT)
    walk.answer("2/3", TEXT)
    assert (walk.done, walk.first_wrong, walk.verdict.correct) == (True, "precision", False)


@pytest.mark.parametrize(("start", "typed"), [(0, "30 20"), (0, "a b c"), (0, ""), (3, "0.7")])
def test_what_is_unreadable_or_too_coarse_is_asked_again(start, typed):
    walk = Walk(of(FILTER), start)
    with pytest.raises(InputError):
        walk.answer(typed, TEXT)
    assert walk.first_wrong is None


@pytest.mark.parametrize(
    "typed", ["-3,-4,2,1", "[−3, −4, 2, 1]", "-3; -4; 2,0; 1", "-6 / 2 -4 2 1"]
)
def test_a_row_is_read_as_people_type_it(typed):
    assert Walk(of(FORECAST)).answer(typed, TEXT)[0].tone == "right"


@pytest.mark.parametrize(
    ("skill", "mistake", "name"),
    [
        ("precision", "recall-instead", "denominator"),
        ("recall", "both-errors-below", "denominator"),
        ("f1", "f1-arithmetic-mean", "F1"),
        ("mae", "errors-cancel", "|error|"),
        ("rmse", "root-forgotten", "RMSE"),
        ("precision-from-rates", "alarms-from-recall", "FP"),
    ],
)
def test_a_known_slip_goes_astray_at_its_step(skill, mistake, name):
    asked = (question for seed in range(9) for question in calculations(skill, seed))
    question, slip = next((q, s) for q in asked for s in q.slips if s.mistake.id == mistake)
    assert wrong_step(question, slip.working).name == name
    assert wrong_step(question, Working(question.working.value)) is None


def test_a_known_mistake_is_named_at_its_step():
    (question,) = calculations("precision", 1)
    tp, fn = (question.slips[0].working.part(name) for name in ("TP", "FN"))
    walk = Walk(question, 1)
    walk.answer(str(int(tp + fn)), TEXT)
    assert (walk.first_wrong, walk.verdict.mistake.id) == ("denominator", "recall-instead")


def test_the_second_hint_explains_the_formula_without_numbers():
    first, *rest = explained(of(FILTER), TEXT)
    assert first == ("F1", (("=", "2 × precision × recall / (precision + recall)"),))
    assert "FN is the number of positives that the model misses." in rest[-1]
    assert "30" not in json.dumps(rest)


@pytest.mark.slow
def test_steps_on_the_command_line():
    (asked,) = json.loads(drill("questions", "--skill", "r2", "-n", "1", "--json").stdout)
    rows = [each["answer"] for each in asked["steps"]]
    typed = [line(row if isinstance(row, list) else [row]) for row in rows]
    assert rows[-1] == asked["answer"]

    def check(answers):
        return drill("check", asked["id"], "--steps", *answers, "--json")

    assert json.loads(check(typed).stdout).items() >= {("correct", True), ("first_wrong", None)}
    wrong = ["-1 " * len(rows[0]), *typed[1:-1], "-99"]
    assert json.loads(check(wrong).stdout)["first_wrong"] == "error"
    assert json.loads(check([*typed[:-2], "-5", "-1"]).stdout)["first_wrong"] == "TSS"
    refused = check(typed[1:])
    assert refused.returncode == 2 and "each of 8 steps, not 7" in refused.stderr
