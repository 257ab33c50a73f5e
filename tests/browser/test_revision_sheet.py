import io

import pytest
from pypdf import PdfReader
from tests.browser.chromium import offline_page

from metrictools.export import sheet

SMALLEST_PIXELS = """Math.min(...[...document.querySelectorAll("body *")]
    .map(element => parseFloat(getComputedStyle(element).fontSize)))"""
TOO_WIDE = """[...document.querySelectorAll("article")]
    .filter(card => card.scrollWidth > card.clientWidth + 1).length"""


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_two_pages_in_readable_type(browser, tmp_path, paper):
    with offline_page(browser, size=(718, 1000)) as page:
        page.goto(sheet.save(tmp_path).as_uri())
        page.emulate_media(media="print")
        assert page.evaluate(SMALLEST_PIXELS) * 72 / 96 >= 7.5
        assert page.evaluate(TOO_WIDE) == 0
        pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    assert len(pages) == 2
    assert "Wrong:" in pages[1].extract_text()
