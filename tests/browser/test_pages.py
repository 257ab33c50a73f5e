"""The exported book and decks, opened from a folder with no network."""

import json

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect
from tests.browser import firefox
from tests.browser.chromium import PATIENCE, offline_page
from tests.browser.decks import PROJECTORS, faults, open_deck

from metricbook import location
from metrictools.export import slides
from metrictools.export.cells import chapters_in
from metrictools.export.plans import plans

expect.set_options(timeout=PATIENCE)

FONT_IS_LOADED = """async () => {
  await document.fonts.ready;
  return [...document.fonts].some((font) => font.status === "loaded");
}"""

# The page's width, and whether each fraction has its top above its bottom.
LAYOUT = """document.fonts.ready.then(() => JSON.stringify([
  document.documentElement.scrollWidth,
  [...document.querySelectorAll("mfrac")]
    .map((fraction) => [...fraction.children].map((part) => part.getBoundingClientRect()))
    .map(([above, below]) => above.height > 0 && above.bottom <= below.top),
]))"""
HIDDEN_WITHOUT_A_CUE = """[...document.querySelectorAll("main *")]
  .filter((box) => getComputedStyle(box).overflowX === "auto" && !box.matches(".pan, [data-wide]"))
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.textContent)"""


def deck_of(markdown, folder, monkeypatch):
    (folder / "notebooks").mkdir()
    notebook = new_notebook(cells=[new_markdown_cell(markdown)])
    nbformat.write(notebook, folder / "notebooks/05-regression.ipynb")
    monkeypatch.setattr(location, "source", lambda: folder)
    slides.build().save(folder)
    return folder / "05-regression.html"


def test_a_reader_goes_from_the_contents_to_a_chapter_and_its_solutions(browser, site):
    with offline_page(browser) as page:
        page.goto((site / "index.html").as_uri())
        page.get_by_role("link", name="Regression and R²").click()
        expect(page.locator("h1")).to_contain_text("05 · Regression")
        page.wait_for_load_state()

        above, below = (page.locator("mfrac").first.locator("> *").nth(n) for n in (0, 1))
        assert above.bounding_box()["y"] + 10 < below.bounding_box()["y"]
        assert page.evaluate(FONT_IS_LOADED)
        assert page.evaluate("[...document.images].every((picture) => picture.naturalWidth)")

        page.get_by_role("link", name="the solutions").click()
        expect(page.locator("h1")).to_contain_text("Solutions: Regression")
        page.get_by_role("link", name="Chapter 05", exact=True).click()
        expect(page.locator("h1")).to_contain_text("05 · Regression")
        page.locator("[rel=prev]").click()
        expect(page.locator("h1")).not_to_contain_text("Regression")
        page.locator("[rel=next]").click()
        expect(page.locator("h1")).to_contain_text("05 · Regression")


def test_no_page_of_the_book_is_wider_than_a_phone(browser, site):
    with offline_page(browser, (360, 740)) as page:
        for file in site.glob("*.html"):
            page.goto(file.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, file.name


def test_on_a_phone_pictures_enlarge_sections_are_listed_and_wide_tables_say_so(browser, site):
    with offline_page(browser, (360, 740)) as page:
        page.goto((site / "04-many-classes.html").as_uri())
        picture = page.locator("img").first
        assert picture.bounding_box()["width"] < 360
        picture.click()
        assert picture.bounding_box()["width"] == 760
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        page.get_by_text("In this chapter").click()
        page.get_by_role("link", name="Exercises").first.click()
        expect(page.get_by_role("heading", name="Exercises", exact=True)).to_be_in_viewport()

        expect(page.locator(".table[data-wide]").first).to_be_visible()
        assert page.evaluate(HIDDEN_WITHOUT_A_CUE) == []


@pytest.mark.skipif(firefox.EXECUTABLE is None, reason="no Firefox on PATH")
def test_firefox_typesets_the_maths_and_fits_a_phone(site, tmp_path):
    with firefox.tab(tmp_path) as send:
        send("browsingContext.setViewport", viewport={"width": 360, "height": 740})
        fractions = 0
        for file in site.glob("*.html"):
            send("browsingContext.navigate", url=file.as_uri(), wait="complete")
            reply = send("script.evaluate", expression=LAYOUT, awaitPromise=True)
            width, stacked = json.loads(reply["result"]["value"])
            assert width <= 360 and all(stacked), file.name
            fractions += len(stacked)
        assert fractions > 100


def test_the_keyboard_reveals_the_working_after_the_question(browser, site):
    with offline_page(browser) as page:
        page.goto((site / "slides/index.html").as_uri())
        page.get_by_role("link", name="Regression and R²").click()
        slide = page.locator(".slide.current")
        expect(slide).to_contain_text("05 · Regression")
        assert page.evaluate(FONT_IS_LOADED)

        count = page.locator(".slide").count()
        for _ in range(count):
            if "What share of the total absolute error" in slide.inner_text():
                break
            page.keyboard.press("ArrowDown")
        working = slide.locator(".equation").first
        expect(slide.locator(".predict")).to_be_visible()
        expect(working).to_be_hidden()
        page.keyboard.press("Space")
        expect(working).to_be_visible()
        page.keyboard.press("ArrowLeft")
        expect(working).to_be_hidden()

        question = slide.inner_text()
        page.reload()
        expect(slide).to_have_text(question, use_inner_text=True)
        page.set_viewport_size({"width": 1024, "height": 768})
        page.wait_for_function("document.getElementById('stage').offsetWidth === 960")
        expect(slide).to_contain_text("What share of the total absolute error")

        page.keyboard.press("End")
        page.keyboard.press("ArrowRight")
        count = page.locator(".slide").count()
        expect(page.locator("#count")).to_have_text(f"{count} / {count}")
        page.keyboard.press("Home")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#count")).to_have_text(f"1 / {count}")


@pytest.mark.parametrize("size", PROJECTORS, ids=str)
@pytest.mark.parametrize("chapter", chapters_in("notebooks"), ids=lambda chapter: chapter.stem)
def test_every_slide_fits_a_projector_and_nothing_is_lost(browser, site, chapter, size):
    with offline_page(browser, size) as page:
        open_deck(page, site / "slides" / f"{chapter.stem}.html")
        assert faults(page) == []
        # A divided table repeats its header, and a continued slide its heading.
        parts = ":is(p:not(.continued), li, td, math, img)"
        shown = page.locator(f".slide {parts}").all_text_contents()
        assert shown == page.locator(f"#source {parts}").all_text_contents()


@pytest.mark.parametrize("name", plans())
def test_a_class_fits_slide_for_slide_and_a_key_shows_its_notes(browser, site, name):
    with offline_page(browser, PROJECTORS[0]) as page:
        open_deck(page, site / "slides" / f"{name}.html")
        assert faults(page) == []
        notes = page.locator("#notes")
        expect(notes).to_be_hidden()
        page.keyboard.press("n")
        page.keyboard.press("ArrowDown")
        expect(notes).to_be_visible()
        assert notes.inner_html() == page.locator("#source aside").nth(1).inner_html()


def test_a_long_table_list_or_listing_is_continued(browser, tmp_path, monkeypatch):
    words = [f"w{n}" for n in range(120)]
    table = "| head |\n|--|\n" + "".join(f"| {word} |\n" for word in words[:40])
    items = "".join(f"1. {word}\n" for word in words[40:80])
    listing = "```\n" + "\n".join(words[80:]) + "\n```"
    deck = deck_of("\n\n".join(["## Long", table, items, listing]), tmp_path, monkeypatch)
    with offline_page(browser) as page:
        open_deck(page, deck)
        assert faults(page) == []
        shown = page.locator(".slide :is(td, li, pre)").all_text_contents()
        assert " ".join(shown).split() == words
        assert all(text.startswith("Long") for text in page.locator(".slide").all_text_contents())


def test_the_measurement_catches_a_slide_that_cannot_fit(browser, tmp_path, monkeypatch):
    deck = deck_of("## Wide\n\n" + "w" * 200, tmp_path, monkeypatch)
    with offline_page(browser) as page:
        open_deck(page, deck)
        assert any("overflows" in fault for fault in faults(page))
