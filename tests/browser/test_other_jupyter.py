"""A chapter, its lab and its quiz, in a Jupyter that `metricbook open` did not set up."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect
from tests.browser.chromium import offline_page
from tests.browser.jupyterlab import command, wait_for_kernel
from tests.commands import ROOT, TOKEN, served

pytestmark = pytest.mark.slow

CHAPTER = "02-confusion-matrix.ipynb"
# The test may call the page's commands, and the server asks nothing of the internet.
OPTIONS = [
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@pytest.mark.parametrize(("app", "route"), [("jupyterlab", "lab/tree"), ("notebook", "notebooks")])
def test_a_chapter_its_lab_and_its_quiz(browser, tmp_path, app, route):
    shutil.copy(ROOT / "notebooks" / CHAPTER, tmp_path)
    with served([sys.executable, "-m", app, *OPTIONS], tmp_path) as listing:
        listing("")
        with offline_page(browser, (1280, 900), listing.server) as page:
            page.goto(f"http://{listing.server}/{route}/{CHAPTER}?token={TOKEN}")
            wait_for_kernel(page, CHAPTER)
            command(page, "notebook:run-all-cells")

            go_to(page, "quiz(")
            quiz = page.locator(".quiz").last
            quiz.get_by_text("Question 1 of").click()
            page.keyboard.press("ArrowDown")
            page.keyboard.type("h\n")
            expect(quiz.locator(".quiz-feedback").get_by_text("Hint").first).to_be_in_viewport()
            quiz.get_by_role("button", name="Skip").click()
            expect(quiz.get_by_text("Skipped.")).to_be_in_viewport()

            go_to(page, "_lab(")
            lab = page.locator(".jp-CodeCell").filter(has_text="_lab(").last
            picture = lab.locator(".widget-html img").first
            caption = picture.get_attribute("alt")
            lab.locator(".noUi-base").first.click(position={"x": 20, "y": 1})
            expect(picture).not_to_have_attribute("alt", caption)
            saved = page.evaluate("jupyterapp.shell.currentWidget.model.toString()")
            assert not re.search(r'"output_type": ?"error"', saved)


def go_to(page, code):
    """Select the last code cell that has this text. Cells out of view are not drawn."""
    page.evaluate(
        """async code => {
          const book = jupyterapp.shell.currentWidget.content;
          book.activeCellIndex = book.widgets.findLastIndex(
            ({ model }) => model.type === "code" && model.sharedModel.source.includes(code));
          await book.scrollToItem(book.activeCellIndex, "start");
        }""",
        code,
    )
