"""The section of the workbook that teaches each skill, from its topic's `sections.toml`."""

from functools import cache
from typing import NamedTuple
from urllib.parse import quote

import rtoml

from metricbook.chapters import CHAPTERS, TOPICS, Chapter

from .files import FOLDER
from .index import skills_of


class LessonSection(NamedTuple):
    """A section of a chapter. With no heading, it is the whole chapter."""

    chapter: Chapter
    heading: str = ""
    core: bool = True  # whether it comes before "Going further"

    @property
    def name(self) -> str:
        within = f'"{self.heading}"' if self.heading else self.chapter.title
        return f"chapter {self.chapter.number}, {within}"

    @property
    def label(self) -> str:
        """Its name, to stand by itself."""
        return self.name[0].upper() + self.name[1:]

    def address(self, suffix: str) -> str:
        """A link to it, among the notebooks (".ipynb") or the pages of the book (".html")."""
        anchor = quote(self.heading.replace(" ", "-"), safe="?/:@!$&'()*+,;=")  # as Jupyter has it
        return f"{self.chapter.stem}{suffix}{anchor and '#'}{anchor}"


def where_to_read(section: LessonSection, verb: str = "See") -> str:
    """The one sentence of advice that every face gives."""
    sentence = f"{verb} {section.name}"
    return sentence if sentence.rstrip('"').endswith("?") else f"{sentence}."


@cache
def sections_of(topic: str) -> dict[str, LessonSection]:
    """The section of each built-in skill of the topic, by id, in the chapter's order.

    A skill that needs later chapters too is under `[review]`, in the core of the last chapter.
    """
    halves = rtoml.loads((FOLDER / topic / "sections.toml").read_text("utf-8"))
    return {
        id: LessonSection(
            CHAPTERS[-1] if half == "review" else TOPICS[topic], heading, half != "further"
        )
        for half, headings in halves.items()
        for heading, ids in headings.items()
        for id in ids
    }


def section_of(topic: str, skill: str) -> LessonSection:
    """Where the skill with this id is taught. An instructor's own has only a chapter.

    The id may be that of one part, of a skill that was taken over, or of a story on a skill.
    """
    listed = sections_of(topic)
    if skill in listed:
        return listed[skill]
    for each in skills_of(topic):
        if skill in (each.id, *each.was) or (each.form == "parts" and skill[:-2] == each.id):
            return listed.get(getattr(each, "built_on", each.id), LessonSection(TOPICS[topic]))
    return LessonSection(TOPICS[topic])
