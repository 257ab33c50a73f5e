"""The quiz in JupyterLab, by mouse and by keyboard, at a person's speed."""

import re

import pytest
from playwright.sync_api import expect
from tests.browser.jupyterlab import command, double_click, enter_on

from metricdrill import bank, draw

pytestmark = pytest.mark.slow

CHOICE = bank.ask(bank.skill("precision"), 45)
TYPED = draw(1, "regression", seed=1, typed=True)[0]
CELL = f"""from metricdrill import bank
from metricdrill.notebook.quiz_widget import Quiz
Quiz(lambda log: [bank.rebuild(id) for id in {[CHOICE.id, TYPED.id]}], "metricdrill quiz")"""


@pytest.fixture
def page(lab, request):
    with lab.page(lab.write(f"{request.node.name}.ipynb", CELL, "1"), (1280, 600)) as page:
        command(page, "notebook:run-all-cells")
        expect(page.locator(".quiz")).to_contain_text("Question 1 of 2")
        yield page


def button(page, label):
    return page.locator(".quiz").get_by_role("button", name=label, exact=True)


def contrast(element):
    """The WCAG ratio of an element's text to its background."""
    lights = []
    for part in ("color", "backgroundColor"):
        colour = element.evaluate(f"e => getComputedStyle(e).{part}")
        channels = [((int(n) / 255 + 0.055) / 1.055) ** 2.4 for n in re.findall(r"\d+", colour)[:3]]
        lights.append(0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2] + 0.05)
    return max(lights) / min(lights)


def test_by_mouse_in_the_dark_with_every_click_doubled(page):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    quiz = page.locator(".quiz")
    letter, wrong = next(pair for pair in CHOICE.lettered.items() if not pair[1].correct)
    quiz.get_by_text(wrong.text, exact=True).click()
    expect(button(page, letter)).to_have_class(re.compile("mod-active"))
    assert contrast(button(page, letter)) >= 4.5

    double_click(page, button(page, "Check"))
    expect(quiz).to_contain_text("The answer is")
    assert "Question 1 of 2" in quiz.inner_text()
    assert contrast(button(page, letter)) >= 4.5
    double_click(page, button(page, "Next"))
    quiz.get_by_placeholder("your answer").press_sequentially(str(TYPED.answer))
    double_click(page, button(page, "Check"))
    double_click(page, button(page, "Finish"))
    expect(quiz.get_by_text("You got 1 of 2 right")).to_be_in_viewport()
    expect(quiz).to_contain_text(re.compile(r"✗ Question 1\..*What is its precision\?"))


def test_by_keyboard_with_the_lesson_untouched(page):
    quiz, keys = page.locator(".quiz"), page.keyboard
    lesson = page.locator(".cm-content").all_inner_texts()
    quiz.get_by_text("Question 1 of 2").click()
    keys.press("a")
    for _ in range(6):
        keys.press("ArrowDown")
    expect(button(page, "D")).to_be_focused()
    keys.press("Enter")
    expect(button(page, "D")).to_have_class(re.compile("mod-active"))
    keys.type("h\n")
    expect(quiz).to_contain_text("Look only at what was flagged")
    expect(quiz.get_by_placeholder("your answer")).to_have_value("")
    keys.press(CHOICE.key_letters.lower())
    enter_on(page, "Check", "Shift+Enter")
    expect(quiz.get_by_text("✓ Right")).to_be_in_viewport()
    expect(button(page, "Next")).to_be_in_viewport()
    enter_on(page, "Next")

    expect(quiz.get_by_text("Question 2 of 2")).to_be_in_viewport()
    expect(quiz.get_by_placeholder("your answer")).to_be_focused()
    keys.type("lots\n")
    expect(quiz).to_contain_text("Could not read")
    keys.type(f"{TYPED.answer}\n")
    enter_on(page, "Finish")
    expect(quiz).to_contain_text("You got 2 of 2 right, 1 with help")
    assert page.locator(".cm-content").all_inner_texts() == lesson
