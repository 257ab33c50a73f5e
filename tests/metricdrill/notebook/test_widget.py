import re

import pytest
from msgspec.structs import replace

from metricdrill import bank, draw
from metricdrill.bank.verbal import Variant, VerbalSkill
from metricdrill.learner.store import Store
from metricdrill.notebook import quiz
from metricdrill.notebook.captions import caption
from metricdrill.notebook.quiz_widget import Quiz
from metricdrill.questions.question import Option


def shown(output):
    return "".join(item["data"]["text/markdown"] for item in output.outputs)


def answer(q, right=True):
    """Answer whichever kind of question is showing."""
    question = q.question
    if question.options:
        letters = [letter for letter, o in question.lettered.items() if o.correct == right]
        for letter in letters[: len(question.key_letters)]:
            q.answers.letters[letter].value = True
    else:
        q.entry.value = str(question.answer) if right else "-999"
    q.button.click()
    if q.talk.stage == "offer":
        q.buttons["Show the answer"].click()


def typed(panel, line):
    panel.entry.value = line
    panel.enter.click()


def one(id):
    return Quiz(lambda log: [bank.rebuild(id)], "")


def of_kind(kind):
    return [
        question for question in draw(200, seed=7, typed=kind == "number") if question.kind == kind
    ][:2]


def test_it_asks_the_terminals_questions():
    q = quiz("classification", n=2, seed=7)
    assert [x.id for x in q.questions] == [x.id for x in draw(2, ["classification"], seed=7)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["choice", "multi", "number"])
def test_it_marks_each_answer_and_ends_with_the_score(kind):
    q = Quiz(lambda log: of_kind(kind), "metricdrill quiz")
    answer(q)
    assert "Right." in shown(q.feedback)
    q.button.click()
    assert "Question 2 of 2" in shown(q.page)
    answer(q, right=False)
    assert "The answer is" in shown(q.feedback)
    q.button.click()
    assert "You got 1 of 2 right" in shown(q.page)
    q.button.click()
    assert "Question 1 of 2" in shown(q.page)


def test_a_second_click_on_check_leaves_the_feedback_showing():
    q = quiz("regression", n=2, seed=1, typed=True)
    check = q.button
    answer(q)
    check.click()
    assert (len(q.verdicts), q.button.description) == (1, "Next")
    assert "Right." in shown(q.feedback)


def test_the_summary_names_each_question():
    questions = [bank.ask(bank.skill(name), 45) for name in ("precision", "recall")]
    q = Quiz(lambda log: questions, "metricdrill quiz")
    for right in (True, False):
        answer(q, right)
        q.button.click()
    assert re.search(r"✓ Question 1.*precision.*\n\n.*✗ Question 2.*recall", shown(q.page))
    assert "See chapter 02" in shown(q.page)


@pytest.mark.parametrize(
    ("stem", "named"),
    [
        (["Which is a loss?"], "Which is a loss?"),
        (["F1 is 0.5.", "What is recall? Give 3 decimals."], "F1 is 0.5. What is recall?"),
        (["word " * 30 + "end. Find R²."], "word " * 13 + "… Find R²."),
    ],
)
def test_a_caption_is_the_opening_and_what_is_asked(stem, named):
    assert caption(replace(bank.rebuild("f1-1"), stem=tuple(stem))) == named


def test_an_unreadable_answer_is_asked_again():
    q = quiz("regression", n=1, seed=1, typed=True)
    q.button.click()
    assert shown(q.refusal) == "Type your answer first."
    q.entry.value = "lots"
    q.button.click()
    assert (q.verdicts, q.button.description) == ([], "Check")
    assert "Could not read" in shown(q.refusal)
    q.entry.value = str(q.question.answer)
    q.button.click()
    assert q.verdicts[0].correct


@pytest.mark.parametrize("kind", ["choice", "multi"])
def test_one_choice_replaces_another(kind):
    q = Quiz(lambda log: of_kind(kind), "metricdrill quiz")
    q.answers.letters["A"].value = q.answers.letters["B"].value = True
    assert q.answers.letters["A"].value == (kind == "multi")
    q.answers.letters["B"].value = False  # as the second half of a double click would
    assert q.answers.letters["B"].value == (kind == "choice")


def test_choose_two_and_text_stays_text():
    options = tuple(Option(f"<b>{n}</b>", n < 2, "Because.") for n in range(4))
    concept = VerbalSkill(
        id="two",
        topic="losses",
        hint="Hint.",
        scenarios=(Variant(("$5 or $6? Choose two.",), options),),
    )
    q = Quiz(lambda log: [bank.ask(concept, 1)], "metricdrill quiz")
    assert "$" not in shown(q.page)
    assert q.answers.rows[0].children[-1].value.startswith("&lt;b&gt;")
    answer(q)
    assert q.verdicts[0].correct


def test_the_still_does_not_depend_on_the_draw():
    first, second = (quiz("regression", seed=s)._repr_mimebundle_() for s in (1, 2))
    assert first["text/markdown"] == second["text/markdown"]
    assert "metricdrill quiz --topic regression" in first["text/markdown"]


def test_hints_stay_and_an_example_or_a_word_gives_way():
    q = one("precision-1t")  # TP = 13 and FP = 12
    q.buttons["Hint"].click()
    typed(q, "w")
    assert "Worked example" in shown(q.feedback)
    typed(q, "? recall")
    assert "Formula" in shown(q.feedback)
    typed(q, "h")
    assert "Hint 2 of 3" in shown(q.feedback) and q.entry.value == ""
    assert "Look only at what was flagged" in shown(q.history)
    assert "Worked example" not in shown(q.history)
    typed(q, "13/25")
    q.button.click()
    assert "You got 1 of 1 right, 1 with help" in shown(q.page)


def test_a_wrong_number_is_offered_the_steps_before_the_answer():
    q = one("precision-1t")
    typed(q, "0.111")
    assert "0.52" not in shown(q.feedback) and q.button.description == "Step by step"
    q.enter.click()  # the second half of a double Enter
    q.button.click()
    for line in ("13 12", "26", "25", "0.52"):
        typed(q, line)
    assert "The first wrong step was denominator" in shown(q.feedback)
    typed(q, "f")
    assert shown(q.feedback).startswith("**Working**")
    assert [(a.given, a.correct) for a in Store().answers()] == [("0.111", False)]


def test_why_explains_every_option_after_a_right_answer():
    q = one("precision-1")
    answer(q)
    typed(q, "why")
    assert shown(q.feedback).count("is wrong:") == len(q.question.options) - 1


def test_parts_are_helped_refused_and_marked_box_by_box():
    q = one("f1-in-parts-1")
    a, b, c = q.answers.parts
    a.value = str(q.question.parts[0].answer)
    q.buttons["Hint"].click()
    assert (q.talk.part, a.disabled, shown(q.refusal)) == (1, True, "")
    b.value = "h"
    q.enter.click()
    assert "Hint 2" in shown(q.feedback) and b.value == ""
    b.value, c.value = "lots", "-"
    q.button.click()
    assert "Could not read" in shown(q.refusal) and not b.disabled
    assert not any(mark.value for mark in q.answers.marks)
    b.value = str(q.question.parts[1].answer)
    q.button.click()
    assert shown(q.feedback).startswith("**Partly right.** You have 2 of 3")
    assert ["✓" in mark.value for mark in q.answers.marks] == [True, True, False]
