"""A learner's first session, in the JupyterLab that `metricbook open` starts."""

import json
import re
import sys

from playwright.sync_api import expect
from tests.browser.chromium import PATIENCE, offline_page
from tests.commands import TOKEN, opened

CHAPTER = "notebooks/02-confusion-matrix.ipynb"

expect.set_options(timeout=PATIENCE)


def prepare_jupyter(home):
    """Let the test call Lab's commands, and draw every cell, on the screen or not."""
    settings = {
        "jupyter_lab_config.json": {"LabApp": {"expose_app_in_browser": True}},
        "@jupyterlab/notebook-extension/tracker.jupyterlab-settings": {"windowingMode": "none"},
    }
    for name, content in settings.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(json.dumps(content))


def run_all(page):
    page.wait_for_function(
        """() => {
          const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
          return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }"""
    )
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")


def answer(quiz):
    """The quiz is fresh, so it may want a number, one letter or two."""
    if quiz.get_by_placeholder("your answer").count():
        quiz.get_by_placeholder("your answer").press_sequentially("1")
        return
    for letter in "AB" if "Choose two" in quiz.inner_text() else "A":
        option = quiz.get_by_role("button", name=letter, exact=True)
        option.click()
        expect(option).to_have_class(re.compile("mod-info"))  # the kernel has heard


def test_a_chapter_runs_and_its_lab_and_quiz_respond(browser, tmp_path):
    prepare_jupyter(tmp_path / ".jupyter")
    with opened([sys.executable, "-m", "metricbook"], tmp_path, "copy") as listing:
        assert CHAPTER.removeprefix("notebooks/") in listing("notebooks")
        with offline_page(browser, (1280, 1000), listing.server) as page:
            page.goto(f"http://{listing.server}/lab/tree/{CHAPTER}?token={TOKEN}")
            run_all(page)

            # The stored notebook has no widgets, and the quiz is its last cell of code.
            check = page.get_by_role("button", name="Check", exact=True)
            expect(check).to_be_visible()
            expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(
                0
            )
            expect(page.get_by_text("Error displaying widget")).to_have_count(0)

            picture = page.locator(".widget-html img").first
            caption, pixels = picture.get_attribute("alt"), picture.get_attribute("src")
            page.get_by_role("slider").first.press("ArrowRight")
            expect(picture).not_to_have_attribute("alt", caption)
            assert picture.get_attribute("src") != pixels

            quiz = page.locator(".jp-Cell").filter(has_text=re.compile(r"Question \d of"))
            expect(quiz).to_contain_text("Question 1 of")
            expect(quiz).not_to_contain_text(re.compile("[✓✗]"))
            answer(quiz)
            check.click()
            expect(quiz).to_contain_text(re.compile("✓ Correct|✗ .*The answer is", re.DOTALL))
            quiz.get_by_role("button", name="Next", exact=True).click()
            expect(page.get_by_text("Question 2 of")).to_be_visible()
