"""A class votes twice on a 1280 × 720 projector, in JupyterLab."""

import sys

import nbformat
from playwright.sync_api import expect
from tests.browser.chromium import offline_page
from tests.browser.test_jupyterlab import prepare_jupyter, run_all
from tests.commands import TOKEN, opened

from metricdrill.notebook import projector

CELL = 'from metricdrill.notebook import projector\nprojector(skills="f1", seed=3)'
SPILLING = """room => [room, ...room.querySelectorAll(".room-left, .room-options, .room-working")]
  .filter(e => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2)
  .map(e => e.className)"""


def test_two_votes_on_a_full_screen(browser, tmp_path, drill_home):
    twin = projector(skills="f1", seed=3)  # to know the keys
    prepare_jupyter(tmp_path / ".jupyter")
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(CELL)],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    with opened([sys.executable, "-m", "metricbook"], tmp_path, "copy") as listing:
        listing("notebooks")
        nbformat.write(notebook, tmp_path / "copy/room.ipynb")
        with offline_page(browser, (1280, 720), listing.server) as page:
            page.goto(f"http://{listing.server}/lab/tree/room.ipynb?token={TOKEN}")
            run_all(page)
            room = page.locator(".room")

            def press(label):
                if label in twin.buttons:
                    twin.buttons[label].click()
                room.get_by_role("button", name=label, exact=True).click()

            def vote(right, wrong):
                if twin.stage == "think":
                    press("Show options")
                for letter, option in twin.question.lettered.items():
                    hands = right if option.correct else wrong.pop() if wrong else 0
                    room.get_by_label(f"Hands for {letter}").fill(str(hands))
                assert room.evaluate(SPILLING) == []
                press("Reveal")

            press("Full screen")
            page.wait_for_function("document.fullscreenElement?.matches('.room')")
            assert room.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}

            vote(10, [30])
            expect(room).to_contain_text("25% right")
            expect(room.locator(".room-right .room-bar i")).to_be_visible()
            assert room.evaluate(SPILLING) == []

            press("Working")
            expect(room.locator("mjx-container").last).to_be_visible()
            expect(room.locator("mjx-merror")).to_have_count(0)
            assert room.evaluate(SPILLING) == []

            press("Second vote")
            expect(room.locator(".room-title")).to_contain_text("second vote")
            expect(room.locator(".room-right")).to_have_count(0)
            vote(30, [10])
            expect(room.locator(".room-shares strong")).to_have_text(["25% right", "75% right"])
    assert not drill_home.exists()
