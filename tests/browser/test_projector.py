"""A class votes twice on a 1280 × 720 projector, in JupyterLab."""

import pytest
from playwright.sync_api import expect
from tests.browser.jupyterlab import command, double_click

from metricdrill.notebook import projector

pytestmark = pytest.mark.slow

CELL = 'from metricdrill.notebook import projector\nprojector(skills="f1", seed=3)'
SPILLING = """room => [room, ...room.querySelectorAll(".room-left, .room-options, .room-working")]
  .filter(e => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2)
  .map(e => e.className)"""


def test_two_votes_on_a_full_screen(lab):
    twin = projector(skills="f1", seed=3)  # to know the keys
    with lab.page(lab.write("room.ipynb", CELL), (1280, 720)) as page:
        command(page, "notebook:run-all-cells")
        room = page.locator(".room")

        def press(label):
            if label in twin.buttons:
                twin.buttons[label].click()
            room.get_by_role("button", name=label, exact=True).click()

        def vote(right, wrong):
            if twin.stage == "think":
                press("Show options")
            room.get_by_label("Hands for A").click()
            for letter, option in twin.question.lettered.items():
                hands = right if option.correct else wrong.pop() if wrong else 0
                page.keyboard.type(f"{hands}\n")
                expect(room.get_by_label(f"Hands for {letter}")).to_have_value(str(hands))
            assert room.evaluate(SPILLING) == []
            press("Reveal")

        press("Full screen")
        page.wait_for_function("document.fullscreenElement?.matches('.room')")
        assert room.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}

        vote(10, [30])
        expect(room).to_contain_text("25% right")
        expect(room.locator(".room-right .room-bar i")).to_be_visible()
        assert room.evaluate(SPILLING) == []

        box = room.get_by_label("Hands for A")
        counted = box.input_value()
        box.fill("1o")
        press("Working")
        expect(room.locator("mjx-container").last).to_be_visible()
        expect(room.locator("mjx-merror")).to_have_count(0)
        assert room.evaluate(SPILLING) == []

        press("Votes")
        expect(room).to_contain_text("Type the hands for A")
        box.fill(counted)
        expect(room).not_to_contain_text("Type the hands for A")

        press("Second vote")
        page.keyboard.press("1")  # outside a box, JupyterLab would make the cell a heading
        expect(room.locator(".room-title")).to_contain_text("second vote")
        expect(room.locator(".room-right")).to_have_count(0)
        vote(30, [10])
        expect(room.locator(".room-shares strong")).to_have_text(["25% right", "75% right"])

        double_click(page, room.get_by_role("button", name="Finish"))
        expect(room.locator("td").last).to_have_text("75% right")
        name = room.locator("tbody th").first.inner_text()
        assert "F1" in name and "f1" not in name
        assert room.evaluate(SPILLING) == []
