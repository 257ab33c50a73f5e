"""What every calculation must do. A new one is picked up without being listed here."""

import math
import re
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest
from sklearn.metrics import balanced_accuracy_score
from tests.metricbook.working.pocket_calculator import faults
from tests.metricdrill.bank.oracles import ORACLES, Stem, labels

from metricbook.chapters import TOPICS
from metricbook.working.notation import TEXT
from metricdrill import bank, mark
from metricdrill.bank.own.guessers import values
from metricdrill.questions.feedback import contrast

NUMERIC = {skill.id: skill for skill in bank.skills(typed=True) if skill.form == "plain"}
every_calculation = pytest.mark.parametrize("name", NUMERIC)


@cache
def sample(name):
    return [bank.ask(NUMERIC[name], seed, typed=seed % 3 == 0) for seed in range(30)]


def test_ids_are_unique_and_plain():
    ids = [skill.id for skill in bank.skills()]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id) for id in [*ids, *bank.mistakes()])


@pytest.mark.slow
@every_calculation
def test_key_agrees_with_an_independent_oracle(name):
    for question in sample(name):
        assert question.answer == pytest.approx(ORACLES[name](Stem(question))), question.id


@pytest.mark.slow
@every_calculation
def test_options_are_possible_alike_and_apart(name):
    for question in filter(lambda q: q.options, sample(name)):
        assert [option.correct for option in question.options].count(True) == 1
        assert all(question.scale.low <= x <= question.scale.high for x in values(question))
        assert len({len(option.text.partition(".")[2]) for option in question.options}) == 1
        assert all(abs(a - b) > question.tolerance for a, b in combinations(values(question), 2))


@pytest.mark.slow
@every_calculation
def test_an_option_is_marked_alike_by_letter_and_by_number(name):
    for question in sample(name):
        for letter, option in question.lettered.items():
            assert (option.mistake is None) == option.correct
            for answer in (letter, option.text):
                verdict = mark(question, answer)
                assert (verdict.correct, verdict.mistake) == (option.correct, option.mistake)


@pytest.mark.slow
@every_calculation
def test_a_typed_key_is_right_and_every_slip_is_diagnosed(name):
    for question in filter(lambda q: q.kind == "number", sample(name)):
        places = question.scale.places
        assert question.scale.instruction in question.stem_text
        assert mark(question, f"{question.working:.{places}f}").correct
        for slip in question.slips:
            verdict = mark(question, f"{slip.working:.{places}f}")
            assert verdict.mistake and not verdict.correct, (question.id, slip.mistake.id)
            wrong, right = contrast(
                verdict.wrong_working,
                verdict.question.working if verdict.followed is None else verdict.followed,
                TEXT,
            )
            assert wrong and right and wrong != right


@pytest.mark.slow
@every_calculation
def test_it_fits_80_columns_and_varies(name):
    for question in sample(name):
        assert max(map(len, question.solution.splitlines())) <= 80
        assert question.hint and question.reason
    assert len({question.stem for question in sample(name)}) > 25


@pytest.mark.slow
@every_calculation
def test_the_solution_checks_on_a_pocket_calculator(name):
    for question in sample(name):
        assert question.working.sentence
        assert list(faults(question.solution)) == [], question.id


@pytest.mark.parametrize("name", ["cross-entropy", "cross-entropy-classes"])
def test_the_logarithms_given_are_right(name):
    for question in sample(name):
        (_, *xs), ((_, *logs),) = Stem(question).tables[-1]
        assert [float(log.replace("−", "-")) for log in logs] == [
            round(math.log(float(x)), 3) for x in xs
        ]


def test_the_powers_of_two_given_are_right():
    for question in sample("perplexity"):
        (_, *xs), ((_, *powers),) = Stem(question).tables[-1]
        assert list(map(float, powers)) == [round(2 ** float(Fraction(x)), 4) for x in xs]


@pytest.mark.parametrize("name", ["accuracy", "f1", "specificity", "mcc"])
def test_a_detector_does_better_than_guessing(name):
    for question in sample(name):
        assert balanced_accuracy_score(*labels(Stem(question))) > 0.5, question.id


def test_every_topic_with_arithmetic_has_calculations():
    assert {skill.topic for skill in NUMERIC.values()} == set(TOPICS) - {"choosing"}
