"""Measure every slide of a deck: `python -m tests.browser.decks [NAME]... [--shots DIR]`."""

import io
import tempfile
from pathlib import Path

import click
from PIL import Image
from tests.browser.chromium import launched, offline_page

from metrictools.export import slides

PROJECTORS = [(1280, 720), (1024, 768)]
SMALLEST_TYPE = 18  # pixels on the screen, leaving out subscripts and the like
SMALLEST_PICTURE = 1.0  # of its size in the notebook

# Measured on the screen, and not by the deck's own idea of what fits.
MEASURE = """() => [...document.querySelectorAll(".slide")].map((slide) => {
  const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
  const floor = document.querySelector("nav").getBoundingClientRect().top;
  const parts = [...slide.querySelectorAll("*")];
  const contents = document.createRange();
  contents.selectNodeContents(slide);
  const boxes = [contents, ...parts].map((part) => part.getBoundingClientRect()).filter((b) => b.width);
  const words = parts.filter((part) => part.textContent.trim() && !part.closest("math *, sub, sup"));
  const zoom = (img) => {
    const box = img.getBoundingClientRect();
    const width = Math.min(box.width, box.height * img.naturalWidth / img.naturalHeight);
    return width / img.style.getPropertyValue("--width");
  };
  return {
    text: slide.textContent.replace(/\\s+/g, " ").slice(0, 70),
    overflow: Math.max(...boxes.flatMap((b) => [-b.left, -b.top, b.right - innerWidth, b.bottom - floor])),
    type: scale * Math.min(99, ...words.map((part) => parseFloat(getComputedStyle(part).fontSize))),
    picture: Math.min(9, ...[...slide.querySelectorAll("img")].map(zoom)),
  };
})"""  # noqa: E501


def open_deck(page, file):
    page.goto(file.as_uri())
    page.wait_for_selector(".slide.current")


def faults(page):
    found = []
    for number, slide in enumerate(page.evaluate(MEASURE), 1):
        checks = {
            f"overflows by {slide['overflow']:.0f} px": slide["overflow"] > 0,
            f"has {slide['type']:.0f} px type": slide["type"] < SMALLEST_TYPE,
            f"shrinks a picture to {slide['picture']:.0%}": slide["picture"] < SMALLEST_PICTURE,
        }
        found += [f"slide {number} {what}: {slide['text']}" for what, bad in checks.items() if bad]
    if page.viewport_size["width"] == PROJECTORS[0][0]:
        continued = page.locator(".slide[data-minutes]:has(.continued)").all_text_contents()
        found += [f"a class's slide runs on: {' '.join(text.split())[:70]}" for text in continued]
    return found


def contact_sheets(page, prefix):
    """Every slide with all its steps shown, twenty to a sheet."""
    count = page.locator(".slide").count()
    width, height = (side * 2 // 5 for side in page.viewport_size.values())
    for first in range(0, count, 20):
        sheet = Image.new("RGB", (4 * (width + 4), 5 * (height + 4)), "grey")
        for place in range(min(20, count - first)):
            page.evaluate("place => show(place, Infinity)", first + place)
            shot = Image.open(io.BytesIO(page.screenshot())).resize((width, height))
            sheet.paste(shot, (place % 4 * (width + 4), place // 4 * (height + 4)))
        sheet.save(f"{prefix}-{first // 20}.png")


@click.command()
@click.argument("names", nargs=-1)
@click.option("--shots", type=click.Path(path_type=Path), help="Write contact sheets here.")
def main(names, shots):
    """Report the slides that overflow or are too small, in the decks named or in all."""
    site = slides.build()
    pages = [p for p in site.pages if p != "index.html" and p.startswith(names or "")]
    if not pages:
        raise click.UsageError("No such deck. Give the start of its name, such as 03 or class-day.")
    failed = False
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        site.save(Path(folder))
        for file, size in ((Path(folder, name), size) for name in pages for size in PROJECTORS):
            with offline_page(browser, size) as page:
                open_deck(page, file)
                found, count = faults(page), page.locator(".slide").count()
                print(f"{file.stem} at {size}: {count} slides, {len(found)} faults")
                for fault in found:
                    print(" ", fault)
                failed |= bool(found)
                if shots:
                    shots.mkdir(parents=True, exist_ok=True)
                    contact_sheets(page, shots / f"{file.stem}-{size[0]}")
    raise SystemExit(int(failed))


if __name__ == "__main__":
    main()
