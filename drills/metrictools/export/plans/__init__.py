"""The classes of the instructor's guide. Each is a TOML file that points into the chapters."""

from pathlib import Path

import rtoml
from msgspec import field

from ...documents import Schema, checked


class SlidePlan(Schema, array_like=True):
    """One slide. Each of its `quotes` finds something in a section of a chapter's core:

    "few words"                the sentence, list item or table that holds them
    "few words ... others"     from that sentence or item to a later one, or else to the last
    "`mb.f1(loose)`"           the result of the cell with that code, or an exercise and its answer

    A `task` is for the class to do before the results are shown.
    """

    minutes: int
    quotes: list[str]
    task: str = ""


class Session(Schema):
    """A row of the timetable: `slides` by section of a `chapter`, or else one slide of its own.

    That slide has a `title` and `minutes`, and may name skills for a `vote` or for a `quiz`.
    """

    aim: str
    chapter: str = ""
    slides: dict[str, list[SlidePlan]] = field(default_factory=dict)
    title: str = ""
    minutes: int = 0
    vote: list[str] = field(default_factory=list)
    quiz: list[str] = field(default_factory=list)

    @property
    def command(self) -> str:
        """What asks its skills. With a seed, everyone gets the same questions."""
        if self.vote:
            return f"projector(skills={self.vote}, core=True)".replace("'", '"')
        skills = " ".join(f"--skill {skill}" for skill in self.quiz)
        return f"metricdrill quiz --seed 1 -n {len(self.quiz)} {skills}" if skills else ""


class ClassPlan(Schema):
    """`starts` is the hour of the day. Without one, time is counted in minutes."""

    title: str
    minutes: int
    parts: list[Session]
    starts: int = 0

    @property
    def chapters(self) -> set[str]:
        return {part.chapter for part in self.parts if part.chapter}

    def when(self, start: int, end: int) -> str:
        if not self.starts:
            return f"{start}–{end}"
        return "–".join(f"{self.starts + time // 60:02}:{time % 60:02}" for time in (start, end))


def plans() -> dict[str, ClassPlan]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem: checked(rtoml.load(file), ClassPlan, file.name) for file in files}
