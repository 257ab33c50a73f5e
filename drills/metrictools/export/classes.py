"""A class's deck: what its plan quotes is on the slides, and the rest is in the notes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from html import escape

from bs4 import Tag

from metricbook.metrics.inputs import InputError

from .blocks import EXERCISE, LAB, answers_in, is_question, is_working, shown, title_of
from .cells import parse, source_of
from .plans import ClassPlan, Session, SlidePlan

VOTE = "In Jupyter, import projector from metricdrill.notebook, and run this:"


@dataclass
class ClassSlide:
    heading: str
    minutes: int
    blocks: list[Tag]
    notes: list[Tag]
    when: str = ""


class Lesson:
    """A chapter's core. Each section is a list of blocks of prose and of whole code cells."""

    def __init__(self, cells: Sequence[Tag], solutions: Sequence[Tag]) -> None:
        self.answers, self.lab_answers = answers_in(map(copy, solutions))
        self.sections: dict[str, list[Tag]] = {}
        section: list[Tag] = []
        for cell in cells:
            if title := title_of(cell):
                if title.get_text() == "Going further":
                    break
                section = self.sections[title.get_text()] = []
            if cell["data-slide"] != "skip":
                section += map(
                    copy, [cell] if source_of(cell) else cell.select(".prose > :not(h2)")
                )

    def slides(self, heading: str, picks: Sequence[SlidePlan]) -> Iterator[ClassSlide]:
        if heading not in self.sections:
            raise InputError(f"A class needs the section {heading!r}, and no core has it.")
        section = self.sections[heading]
        places = [[_find(quote, section, heading) for quote in pick.quotes] for pick in picks]
        quoted = {place for each in places for place in each}
        starts = [0, *(min(each) for each in places[1:]), len(section)]
        for pick, own, start, end in zip(picks, places, starts, starts[1:], strict=False):
            if EXERCISE.fullmatch(source := source_of(section[own[0]])):
                yield self._exercise(pick, section[own[0]], source)
                continue
            slide = _slide(heading, pick, [section[place] for place in own])
            for place in sorted({*own, *set(range(start, end)) - quoted}):
                slide.notes += _notes(section[place], slide.blocks)
            if LAB.match(heading):
                slide.notes += [block for cell in self.lab_answers for block in _notes(cell, [])]
            yield slide

    def _exercise(self, pick: SlidePlan, cell: Tag, source: str) -> ClassSlide:
        """The question, and then the answer's equations or its first sentence."""
        title, *question = map(copy, shown(cell))
        answer = [block for part in self.answers[source] for block in part]
        brief = [copy(block) for block in _equations(answer)] or [_cut(answer[0], "Answer")]
        for block in brief:
            block.attrs.pop("data-step", None)
        brief[0]["data-step"] = ""
        name = (title.strong or title).get_text()
        notes = [block for block in answer if block not in _equations(answer)]
        return ClassSlide(f"Exercise: {name}", pick.minutes, question + brief, notes)


def deck(plan: ClassPlan, lessons: Mapping[str, Lesson]) -> list[ClassSlide]:
    slides = [slide for part in plan.parts for slide in _part(part, lessons)]
    time = 0
    for slide in slides:
        slide.when = plan.when(time, time + slide.minutes)
        time += slide.minutes
    return slides


def _part(part: Session, lessons: Mapping[str, Lesson]) -> Iterator[ClassSlide]:
    for heading, picks in part.slides.items():
        yield from lessons[part.chapter].slides(heading, picks)
    if part.title:
        command = [_command(part.command)] if part.command else []
        blocks, notes = ([], [_tag("p", VOTE), *command]) if part.vote else (command, [])
        yield ClassSlide(part.title, part.minutes, [_tag("p", part.aim), *blocks], notes)


def _find(quote: str, section: Sequence[Tag], heading: str) -> int:
    is_code, words = quote.startswith("`"), [w.strip("` ") for w in quote.split("...")]
    for place, block in enumerate(section):
        text = source_of(block) or _text(block)
        if bool(source_of(block)) == is_code and all(each in text for each in words):
            return place
    raise InputError(f"A class quotes {quote!r}, which is not in the section {heading!r}.")


def _slide(heading: str, pick: SlidePlan, found: Sequence[Tag]) -> ClassSlide:
    """The working, and whatever follows a question, waits for a key."""
    blocks: list[Tag] = []
    task = [_tag("p", pick.task, "predict")] if pick.task else []
    for quote, block in zip(pick.quotes, found, strict=True):
        if source_of(block):
            blocks, task = blocks + task, []
        new = _result(block) if source_of(block) else [_cut(block, quote)]
        new = [b for b in new if b not in blocks]  # two workings may share a table
        if equations := _equations(new):
            equations[0]["data-step"] = ""
        elif blocks and is_question(blocks[-1]):
            new[0]["data-step"] = ""
        blocks += new
    return ClassSlide(heading, pick.minutes, blocks, [])


def _result(cell: Tag) -> list[Tag]:
    """A picture alone, or a working's last table and its equations, or else all of it."""
    blocks = cell.select(".output > *") or shown(cell)
    if is_working(blocks):
        blocks = cell.select(".table")[-1:] + _equations(blocks)
    return [copy(block) for block in cell.select("img") or blocks]


def _equations(blocks: Sequence[Tag]) -> list[Tag]:
    """Those with numbers in them. One that only defines a table's column is for the notes."""
    return [block for block in blocks if is_working([block]) and block.find("mn")]


def _notes(block: Tag, on_slide: Sequence[Tag]) -> list[Tag]:
    """What the slide leaves out. A paragraph that it shortens is given whole."""
    if block.select("img"):
        return []
    seen = {_text(each) for each in on_slide}
    parts = block.select(".prose > *, .output > :not(.table)") if block.div else [block]
    return [part for part in parts if _text(part) not in seen]


def _cut(block: Tag, quote: str) -> Tag:
    """The sentences of a paragraph, or the items of a list, that the quote asks for."""
    if block.name == "p":
        pieces = re.split(r"(?<=[.?])\s+|(?<=\.\))\s+", block.decode_contents())
    else:
        pieces = [str(item) for item in block.find_all("li", recursive=False)]
    if not pieces:
        return copy(block)
    texts = [_text(parse(piece)) for piece in pieces]
    first, dots, last = (words.strip() for words in quote.partition("..."))
    start = next((n for n, text in enumerate(texts) if first in text), 0)
    ends = [n for n, text in enumerate(texts) if n >= start and last in text]
    kept = pieces[start : (ends[-1] if dots else start) + 1]
    cut = copy(block)
    cut.clear()
    cut.append(parse(" ".join(kept)))
    if cut.li and len(kept) == 1:
        cut.name = "p"
        cut.li.unwrap()
    elif block.name == "ol":
        cut["start"] = str(int(str(block.get("start", "1"))) + start)
    return cut


def _text(block: Tag) -> str:
    return " ".join(block.get_text().split())


def _command(text: str) -> Tag:
    """A command, which may wrap between its options but not inside one."""
    html = re.sub(r"--\S+ \S+", r'<span class="option">\g<0></span>', escape(text))
    return parse(f"<pre>{html}</pre>").select("pre")[0]


def _tag(name: str, text: str, kind: str = "") -> Tag:
    return parse(f'<{name} class="{kind}">{escape(text)}</{name}>').select(name)[0]
