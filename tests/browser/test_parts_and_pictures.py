"""A question in parts by keyboard, and pictures in the quiz and on a projector, in JupyterLab."""

import pytest
from playwright.sync_api import expect
from tests.browser.jupyterlab import command
from tests.browser.test_projector import SPILLING

pytestmark = pytest.mark.slow

QUIZ = """from metricdrill import rebuild
from metricdrill.notebook.quiz_widget import Quiz
Quiz(lambda log: [rebuild("f1-in-parts-1"), rebuild("roc-threshold-1")], "")"""
ROOM = "from metricdrill.notebook import projector\nprojector(skills={}, seed=3)"
PICTURES = ["roc-two-models", "residuals-rmse", "pr-point", "learning-curve"]  # the wordiest


def test_enter_moves_through_the_parts_and_the_picture_shows(lab):
    with lab.page(lab.write("parts.ipynb", QUIZ)) as page:
        command(page, "notebook:run-all-cells")
        quiz = page.locator(".quiz")
        quiz.get_by_label("(a)").click()
        page.keyboard.type("0.3\n0..6\n0.4\n")
        expect(quiz).to_contain_text("Could not read")
        expect(quiz.get_by_label("(b)")).to_be_focused()
        page.keyboard.type("0.6\n")
        quiz.get_by_role("button", name="Show the answer").click()
        expect(quiz).to_contain_text("Follow-through mark")
        expect(quiz.locator(".quiz-mark")).to_have_text(["✗", "✓", "✓"])
        quiz.get_by_role("button", name="Next").click()
        picture = quiz.get_by_alt_text("A ROC curve")
        expect(picture).to_be_visible()
        assert picture.evaluate("image => image.naturalWidth") > 0


def test_a_picture_fits_a_projector(lab):
    with lab.page(lab.write("pictures.ipynb", ROOM.format(PICTURES)), (1280, 720)) as page:
        command(page, "notebook:run-all-cells")
        room = page.locator(".room")
        room.get_by_role("button", name="Full screen").click()
        for number in range(1, len(PICTURES) + 1):
            expect(room).to_contain_text(f"Question {number} of")
            expect(room.get_by_role("button", name="Reveal")).to_be_visible()
            expect(room.locator("img")).to_be_visible()
            assert room.evaluate(SPILLING) == []
            room.get_by_role("button", name="Reveal").click()
            expect(room).to_contain_text("The answer is")
            assert room.evaluate(SPILLING) == []
            room.get_by_role("button", name="Next question").or_(
                room.get_by_role("button", name="Finish")
            ).click()
