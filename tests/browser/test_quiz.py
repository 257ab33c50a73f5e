"""The quiz in JupyterLab, by mouse and by keyboard, at a person's speed."""

import re

import pytest
from playwright.sync_api import expect
from tests.browser.jupyterlab import command, double_click

from metricdrill import bank, draw

pytestmark = pytest.mark.slow

CHOICE = bank.ask(bank.skill("precision"), 45)
TYPED = draw(1, "regression", seed=1, typed=True)[0]
CELL = f"""from metricdrill import bank
from metricdrill.notebook.quiz_widget import Quiz
Quiz(lambda log: [bank.rebuild(id) for id in {[CHOICE.id, TYPED.id]}], "metricdrill quiz")"""


@pytest.fixture
def page(lab, request):
    with lab.page(lab.write(f"{request.node.name}.ipynb", CELL)) as page:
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


def test_by_keyboard_with_no_cell_added(page):
    quiz, cells = page.locator(".quiz"), page.locator(".jp-Cell").count()
    quiz.get_by_text("Question 1 of 2").click()
    for key in ("a", "x", "b", "1", "d", CHOICE.key_letters.lower()):
        page.keyboard.press(key)
        page.wait_for_timeout(300)
    for expected in ("✓ Right", "Question 2 of 2"):
        page.keyboard.press("Enter")
        expect(quiz).to_contain_text(expected)
        page.wait_for_timeout(700)
    page.keyboard.type(f"{TYPED.answer}\n", delay=20)
    expect(quiz).to_contain_text("✓ Right")
    page.keyboard.press("b")
    page.wait_for_timeout(700)
    page.keyboard.press("Enter")
    expect(quiz).to_contain_text("You got 2 of 2 right")
    assert page.locator(".jp-Cell").count() == cells
