"""Marking, on the worked examples."""

import pytest

import metricbook as mb
from metricbook.examples import RETRIEVAL, STRICT, TICKETS_ACTUAL, TICKETS_FLAT
from metricbook.working.notation import TEXT
from metricdrill import bank, mark
from metricdrill.bank.topics.classification import slips as wrong
from metricdrill.bank.verbal import Variant, VerbalSkill
from metricdrill.questions.feedback import contrast
from metricdrill.questions.question import NumericQuestion, Option
from metricdrill.questions.scales import AMOUNT, AT_MOST_ONE, SHARE
from metricdrill.questions.summary import summarise


def typed(key, scale=SHARE, slips=()):
    return NumericQuestion(
        id="x-1t",
        skill="x",
        topic="classification",
        stem=("?",),
        hint="hint",
        working=key,
        scale=scale,
        slips=slips,
    )


P, R = mb.precision(STRICT), mb.recall(STRICT)
F1 = typed(mb.f1(STRICT), slips=(wrong.two_dropped(P, R), wrong.recall_instead(STRICT)))


@pytest.mark.parametrize("answer", ["0.667", ".67", "2/3", "66.7%", "0,667", "67", "66.7"])
def test_every_form_of_the_key_is_right(answer):
    assert mark(F1, answer).as_json() == {
        "correct": True,
        "mistake": None,
        "feedback": F1.working.sentence,
    }


def test_a_wrong_number_is_named_and_set_beside_the_right_step():
    verdict = mark(F1, "0.33")
    assert (verdict.correct, verdict.mistake.id) == (False, "f1-two-dropped")
    (astray,), (right,) = contrast(
        verdict.wrong_working,
        verdict.question.working if verdict.followed is None else verdict.followed,
        TEXT,
    )
    assert astray.forms[0] == ("=", "precision × recall / (precision + recall)")
    assert right.forms[-1] == ("≈", "0.667")


@pytest.mark.parametrize(("answer", "words"), [("0.65", "No known"), ("0.7", "2 decimal places")])
def test_an_unmatched_number_is_not_blamed_on_a_mistake(answer, words):
    verdict = mark(F1, answer)
    assert (verdict.correct, verdict.mistake) == (False, None)
    assert words in verdict.feedback


def test_honest_rounding_on_the_way_is_accepted():
    # P = 1/8 and R = 1/6 give 0.1429, but 0.13 and 0.17 give 0.1473.
    question = typed(mb.f1(mb.Confusion(tp=1, fp=7, fn=5)))
    assert [mark(question, a).correct for a in ("0.14", "0.15", "0.16")] == [True, True, False]
    assert mark(typed(mb.ndcg(RETRIEVAL, 5)), "1.43/2.13").correct


def test_a_one_step_answer_must_be_rounded_properly():
    assert not mark(typed(P), "0.61").correct


def test_a_negative_key():
    question = typed(mb.r2(TICKETS_ACTUAL, TICKETS_FLAT), AT_MOST_ONE)
    assert [mark(question, a).correct for a in ("−1,379", "-1.38", "1.38")] == [True, True, False]


def test_an_ambiguous_comma_gets_the_benefit_of_the_doubt():
    assert mark(typed(mb.mae([1150], [0]), AMOUNT), "1,150").correct
    assert mark(typed(mb.mae([1.15], [0]), AMOUNT), "1,150").correct


def test_choose_two():
    options = tuple(Option(t, t in ("MSE", "MAE"), f"{t}.") for t in ("MSE", "MAE", "F1", "AP"))
    concept = VerbalSkill(
        id="two", topic="losses", hint="hint", scenarios=(Variant(("Choose two.",), options),)
    )
    question = bank.ask(concept, 1)
    letter = {option.text: letter for letter, option in question.lettered.items()}
    assert question.kind == "multi"
    assert question.answer == "".join(sorted(letter["MSE"] + letter["MAE"]))
    assert mark(question, f"{letter['MAE']}, {letter['MSE']}").correct
    half = mark(question, letter["MAE"] + letter["F1"])
    assert half[2:4] == (False, f"{letter['F1']} (F1): F1.")
    for said in (question.solution, mark(question, question.answer).feedback):
        assert all(f"{letter[text]} ({text}): {text}." in said for text in ("MSE", "MAE"))
    for unreadable in ("A", "AA", "ABC", "AZ", "0.5"):
        with pytest.raises(mb.InputError, match="two letters"):
            mark(question, unreadable)


def test_summary():
    summary = summarise(mark(F1, answer) for answer in ("2/3", "1/3", "0.75", "0.75"))
    assert summary.topics == {"classification": (1, 4)}
    counted = [(mistake.id, count) for mistake, count in summary.mistakes]
    assert counted == [("recall-instead", 2), ("f1-two-dropped", 1)]
