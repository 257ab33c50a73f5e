import math
import random
from fractions import Fraction

import pytest

from metricbook import InputError
from metricbook.working import given, step
from metricdrill import bank
from metricdrill.classroom.marking.answers import mark_cell
from metricdrill.questions.arithmetic import read_arithmetic
from metricdrill.questions.parsing import read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("305/(305+95)", 0.7625),
        ("sqrt(230)", math.sqrt(230)),
        ("√230", math.sqrt(230)),
        ("√16/4", 1),
        ("-ln(0.8)", -math.log(0.8)),
        ("1/log2(5)", 1 / math.log2(5)),
        ("1/log₂(5)", 1 / math.log2(5)),
        ("LOG10(1000)", 3),
        ("2*0.6*0.75/(0.6+0.75)", 2 / 3),
        ("= 2 × 0.6 ÷ (1 − 0.25)", 1.6),
        ("2x3 x 4", 24),
        ("3²", 9),
        ("-3²", -9),
        ("10⁻²", 0.01),
        ("2**-1 + 4^0.5", 2.5),
        ("e^(1 - 7/6)", math.exp(-1 / 6)),
        ("(|3-5| + abs(-4)) / 2", 3),
        ("8 - 2 - -1", 7),
        ("1/½", 2),
    ],
)
def test_value(text, value):
    assert [*map(float, read_number(text))] == [pytest.approx(value)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("log(8)", "ln, log2 or log10"),
        ("2(3)", "side by side"),
        ("1/2√3", "side by side"),
        ("1½", "side by side"),
        ("1,150+2", "comma"),
        ("80%-72", "0.25 or 25"),
        ("2^3^2", "power of a power"),
        ("ln 2", "brackets after ln"),
        ("(1+2", "do not match"),
        ("1/(2-2)", "divides by zero"),
        ("sqrt(-1)", "no value"),
        ("ln(0)", "no value"),
        ("9^9999", "highest power"),
        ("(1.1^999)^999", "3,000 digits"),
        ("exp(999)", "above 1e100"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("__import__('os')", "Type a number"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_number(text)


def test_names_stay_in_the_working():
    names = {"tn": given("tn", 90), "fn": given("fn", 10)}
    names["cleared"] = step("cleared", read_arithmetic("tn + fn", names))
    npv = step("NPV", read_arithmetic("tn / cleared", names))
    assert npv.exact == Fraction(9, 10)
    assert "tn / cleared = 90 / 100" in str(npv)
    with pytest.raises(InputError, match=r"There is no tp\. The names are tn, fn, cleared"):
        read_arithmetic("tp / cleared", names)


def test_any_string_of_tokens_is_read_or_refused():
    tokens = [*"0129.+-*/^()|√²e ", "0.5", "999", "ln(", "exp(", "1e99"]
    dice = random.Random(0)
    for _ in range(5000):
        try:
            (value,) = read_number("".join(dice.choices(tokens, k=dice.randint(1, 9))))
        except InputError:
            continue
        assert isinstance(value, Fraction)


def test_a_sheet_marks_arithmetic_unless_it_may_be_a_date_or_a_range():
    question = bank.ask(bank.skill("precision"), 1, typed=True)
    cell = mark_cell(question, f"2*({question.working.exact})/2")
    assert cell.outcome == "right" and "is read as" in cell.remark
    for text in ("3-4", "0.6 - 0.7", "1/2/3"):
        assert mark_cell(question, text).outcome == "unread"
