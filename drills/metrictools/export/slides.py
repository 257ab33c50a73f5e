"""A deck for each chapter and each class. This says what is on a slide; fit.js makes it fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from bs4 import Tag

from metricbook.chapters import Chapter

from . import classes
from .blocks import LAB, answers_in, is_question, is_working, shown, title_of
from .cells import chapters_in, notebook, render, source_of
from .plans import plans
from .site import Site


@dataclass
class Slide:
    """`heading` names the section that the slide continues, if it has no heading of its own.

    An `exercise` is named again wherever its answer runs on to another slide.
    """

    heading: str
    exercise: str = ""
    blocks: list[Tag] = field(default_factory=list)


def build(chapters: Sequence[Chapter] = ()) -> Site:
    chapters = chapters or chapters_in("notebooks")
    site = Site("slides", {f"notebooks/{c.stem}.ipynb": f"{c.stem}.html" for c in chapters})
    lessons = {}
    for chapter in chapters:
        lesson = render(notebook("notebooks", chapter))
        solved = notebook("solutions", chapter)
        solutions = render(solved) if solved.is_file() else []
        site.relink(lesson, "notebooks")
        site.relink(solutions, "solutions")
        lessons[chapter.number] = classes.Lesson(lesson, solutions)
        title = f"{chapter.number} · {chapter.title}"
        site.add(
            f"{chapter.stem}.html", "deck.html.j2", title=title, slides=arrange(lesson, solutions)
        )
    whole = {name: plan for name, plan in plans().items() if plan.chapters <= lessons.keys()}
    for name, plan in whole.items():
        site.add(
            f"{name}.html", "class.html.j2", title=plan.title, slides=classes.deck(plan, lessons)
        )
    site.add("index.html", "contents.html.j2", chapters=chapters, solutions={}, plans=whole)
    return site


def arrange(lesson: Sequence[Tag], solutions: Sequence[Tag]) -> list[Slide]:
    """Group cells by their slide types. A block marked `data-step` waits for a key press."""
    answers, sections = answers_in(solutions)
    place = _end_of_lab(lesson)
    slides: list[Slide] = []
    heading = ""
    for cell in [*lesson[:place], *sections, *lesson[place:]]:
        kind, source = cell["data-slide"], source_of(cell)
        # A skipped cell's heading still names the slides after it.
        section = heading
        for title in cell.select(":is(.prose, .output) > :is(h1, h2, h3)"):
            heading = title.get_text()
        if kind in ("skip", "notes") or not (blocks := shown(cell)):
            continue
        titled = blocks[0].name in ("h1", "h2", "h3")
        if not slides or titled or kind in ("slide", "subslide") or source in answers:
            name = blocks[0].strong if source in answers else None
            slides.append(Slide("" if titled else section, name.get_text() if name else ""))
        elif kind == "fragment" or is_working(blocks) or is_question(slides[-1].blocks[-1]):
            blocks[0]["data-step"] = ""
        for part in [blocks, *answers.get(source, ())]:
            part[0]["data-start"] = ""
            slides[-1].blocks += part
    return slides


def _end_of_lab(lesson: Sequence[Tag]) -> int:
    """Where the section after the lab begins, or failing that, the end of the lesson."""
    starts = [(n, title.get_text()) for n, cell in enumerate(lesson) if (title := title_of(cell))]
    return next((n for (_, name), (n, _) in pairwise(starts) if LAB.match(name)), len(lesson))
