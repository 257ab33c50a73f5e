"""The revision sheet: two printed pages in one HTML file. It needs nothing of the teach extra."""

import json
import re
from html import escape
from pathlib import Path
from string import Template

from metricbook import location
from metricbook.chapters import CHAPTERS, TOPICS
from metricbook.choosing import STEPS
from metricbook.metrics.declaration import METRICS

from ..glossary import GlossaryEntry, entry_of, words
from ..saving import write_whole
from .overwriting import require_replaceable

TEMPLATE = Path(__file__).parent / "templates" / "sheet.html"
# The formulas use these without saying what they are.
DEFINED = (
    "chance agreement",
    "ideal list",
    "n-gram",
    "geometric mean",
    "brevity penalty",
    "clipping",
)


def save(folder: Path) -> Path:
    page = folder / "revision-sheet.html"
    require_replaceable(page, "sheet")
    write_whole(page, build().encode())
    return page


def build() -> str:
    """Every metric, and every word that rewards something as a metric does: the averages.

    There is no room for what each rewards, and its use says much the same.
    """
    entries = [*map(entry_of, METRICS.values()), *(word for word in words() if word.rewards)]
    parts = []
    for topic, chapter in TOPICS.items():
        cards = [_card(entry) for entry in entries if entry.topic == topic]
        cards += [_meaning(w) for w in words() if w.topic == topic and w.title in DEFINED]
        if cards:
            parts += [f"<h2>{escape(chapter.title)} <i>chapter {chapter.number}</i></h2>", *cards]
    return Template(TEMPLATE.read_text("utf-8")).substitute(
        steps="\n".join(f"<li>{escape(step)}</li>" for step in STEPS),
        metrics="\n".join(parts),
        traps="\n".join(
            f"<p><b>Wrong:</b> {escape(wrong)} <b>Right:</b> {escape(right)}</p>"
            for wrong, right in _traps()
        ),
    )


def _card(entry: GlossaryEntry) -> str:
    also = f" ({escape(', '.join(entry.aliases))})" if entry.aliases and not entry.means else ""
    span = entry.range.replace("; higher is better", " ↑").replace("; lower is better", " ↓")
    return (
        f'<article><span class="range">{escape(span)}</span><h3>{escape(entry.title)}</h3>{also}: '
        f'<span class="formula">{escape(entry.formula)}</span>'
        f"<p>{escape(entry.use)} <b>Trap:</b>&nbsp;{escape(entry.trap)}</p>"
        "</article>"
    )


def _meaning(word: GlossaryEntry) -> str:
    return f"<article><i>{escape(word.title)}</i>: {escape(word.means)}</article>"


def _traps() -> list[tuple[str, str]]:
    """The rows of the exam review's tables of wrong ideas, without their emphasis."""
    review = location.source() / "notebooks" / f"{CHAPTERS[-1].stem}.ipynb"
    cells = json.loads(review.read_text("utf-8"))["cells"]
    text = "\n\n".join("".join(cell["source"]) for cell in cells)
    tables = re.findall(r"^\| The wrong idea .*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    return re.findall(r"\| (.+) \| (.+) \|", re.sub(r"[*`]", "", "".join(tables)))
