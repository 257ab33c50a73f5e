"""Typing in chapter 10's lab, in JupyterLab."""

import pytest
from playwright.sync_api import expect
from tests.browser.jupyterlab import command

pytestmark = pytest.mark.slow

CELL = "from metricbook.labs.generation import text_lab\ntext_lab()"


def test_typing_moves_the_scores_and_stays_text(lab):
    with lab.page(lab.write("typing.ipynb", CELL)) as page:
        command(page, "notebook:run-all-cells")
        box, words = page.locator(".widget-text input").first, page.locator(".mathjax_ignore")
        box.fill("the refund arrives within five working days")
        box.press_sequentially(" never")
        expect(page.get_by_text("BLEU is 0.841")).to_be_visible()
        box.fill("the the refund is <i>$5 or $9</i> within five")
        expect(words).to_contain_text("< i > $ 5 or $ 9")
        expect(words.locator("i, mjx-container")).to_have_count(0)
        expect(page.get_by_text("BLEU is 0,")).to_be_visible()
