from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricbook import InputError
from metricdrill.questions.parsing import read_letters, read_number


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("0.667", "0.667"),
        (".67", "0.67"),
        (" 2 / 3 ", "2/3"),
        ("66.7%", "0.667"),
        ("66,7 %", "0.667"),
        ("0,667", "0.667"),
        ("−1.379", "-1.379"),
        ("– 0,5", "-0.5"),
        ("≈ 12.", "12"),
        ("0.9/1.35", "2/3"),
        ("⅔", "2/3"),
        ("０.５", "0.5"),
        ("€390", "390"),
        ("24.5 euros", "24.5"),
        ("5E-2", "0.05"),
        ("1.150", "1.15"),
        ("1 150", "1150"),
        ("1,150.5", "1150.5"),
        ("1.150,5", "1150.5"),
        ("1,150,000", "1150000"),
    ],
)
def test_reads_as_meant(text, meant):
    assert read_number(text) == (Fraction(meant),)


def test_an_ambiguous_comma_has_both_readings():
    assert read_number("1,150") == (1150, Fraction("1.15"))


@pytest.mark.parametrize(
    "text",
    ["", ".", "nan", "inf", "1/0", "1 1/2", "1½", "1e999", "--1", "1,2,3"],
)
def test_refuses_what_it_would_have_to_guess(text):
    with pytest.raises(InputError):
        read_number(text)


def test_states_its_length_limit():
    with pytest.raises(InputError, match="limit is 200"):
        read_number("1" * 10**6)


@given(st.decimals(-(10**6), 10**6, places=3), st.sampled_from(".,"), st.sampled_from("-−"))
def test_any_decimal_reads_back(number, point, minus):
    text = f"{number:f}".replace(".", point).replace("-", minus)
    assert Fraction(number) in read_number(text)
    assert Fraction(number) / 100 in read_number(text + "%")


@given(st.fractions(-1000, 1000, max_denominator=1000))
def test_any_fraction_reads_back(number):
    assert read_number(str(number)) == (number,)


@pytest.mark.slow
@given(st.text() | st.text("0123456789.,/%-e '", max_size=8))
def test_any_text_is_read_or_refused(text):
    try:
        assert all(isinstance(value, Fraction) for value in read_number(text))
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("text", "letters"),
    [("b", "B"), ("(B)", "B"), ("c, a", "AC"), ("A and D", "AD"), ("ad", "AD"), ("0.5", None)],
)
def test_letters(text, letters):
    assert read_letters(text) == letters
