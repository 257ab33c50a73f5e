"""The practice page, played on a phone's screen with no network."""

import random
from contextlib import contextmanager

from tests.browser.chromium import offline_page
from tests.metricdrill.export.samples import AWKWARD

from metricbook.working import Table
from metricdrill import bank, draw
from metricdrill.bank.verbal import Variant, VerbalSkill
from metricdrill.export import html
from metricdrill.questions.marking import mark
from metricdrill.questions.question import Option

SHOWN = """[document.querySelector(".view").textContent, document.activeElement.textContent,
  document.documentElement.scrollWidth]"""


@contextmanager
def opened(browser, folder, questions):
    (folder / "quiz.html").write_bytes(html.write(questions))
    with offline_page(browser, (360, 740)) as page:
        page.goto((folder / "quiz.html").as_uri())
        yield page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def answer(page, question, letters):
    """By keyboard alone, from the question's heading."""
    press(page, *["Tab"] * (1 + page.locator("[data-wide]").count()))
    for letter in question.lettered:
        press(page, *["Space"] * (letter in letters))
        if letter == letters[-1]:
            break
        press(page, "Tab" if question.kind == "multi" else "ArrowDown")
    press(page, "Enter")


def test_by_keyboard_each_verdict_is_the_markers_and_the_summary_counts_them(browser, tmp_path):
    drawn, dice = draw(150, seed=1), random.Random(1)
    questions = [q for q in drawn if q.kind == "choice"][:8]
    questions += [q for q in drawn if q.kind == "multi"][:2]
    verdicts = []
    with opened(browser, tmp_path, questions) as page:
        for question in questions:
            chosen = dice.sample(list(question.lettered), len(question.key_letters))
            verdicts.append(verdict := mark(question, "".join(sorted(chosen))))
            answer(page, question, verdict.answer)
            text, focused, width = page.evaluate(SHOWN)
            assert ("Right." in focused) == verdict.correct and question.answer_text in focused
            assert all(mistake.title in text for mistake in verdict.mistakes)
            assert verdict.correct or all(line in text for line in verdict.feedback.splitlines())
            assert ("The right way" in text) == bool(verdict.wrong_working)
            assert width <= 360
            press(page, *["Tab"] * (1 + page.locator(".outcome ~ [data-wide]").count()), "Enter")
        text, focused, _ = page.evaluate(SHOWN)
    assert 0 < (right := sum(verdict.correct for verdict in verdicts)) < 10
    assert focused == f"You got {right} of 10 right."
    assert all(mistake.title in text for verdict in verdicts for mistake in verdict.mistakes)


def test_a_double_tap_counts_once_and_an_instructors_text_stays_text(browser, tmp_path):
    words = f"</script><!--<script><img src=x onerror=document.body.remove()> $data {AWKWARD}"
    options = tuple(Option(f"{words} {n}", n < 2, words) for n in range(4))
    variant = Variant((words, Table((words, "b"), (("c", words),))), options)
    own = bank.ask(VerbalSkill("own", "losses", words, (variant,)), 1)
    with opened(browser, tmp_path, [own, *draw(1, skills=["roc-point"], seed=1)]) as page:
        first, second = (page.locator(f"input[value={letter}]") for letter in own.key_letters)
        first.dblclick()
        page.get_by_role("button", name="Check").click()
        assert page.get_by_role("alert").text_content() == "Choose two options first."
        second.click()
        page.get_by_role("button", name="Check").dblclick()
        text, focused, width = page.evaluate(SHOWN)
        assert "Right." in focused and width <= 360
        assert text.count(words) == 11 and not page.locator("img").count()
        page.get_by_role("button", name="See the summary").dblclick()
        text, focused, _ = page.evaluate(SHOWN)
        assert focused == "You got 1 of 1 right so far."
        assert "not tried" in text and "not yet answered 1 of the 2" in text
        page.get_by_role("button", name="Carry on").press("Enter")
        assert page.locator("img[alt]").evaluate("(i) => i.decode().then(() => i.width)") < 360
