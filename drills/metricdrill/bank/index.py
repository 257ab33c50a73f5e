"""Every skill, by topic and by id, and the question that an id stands for."""

import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import suggest

from ..questions.question import Question
from .base import Skill
from .catalogue import mistakes_of
from .dice import FORM_SEEDS, Dice
from .loader import verbal_skills_of

_OWN: list[Skill] = []  # an instructor's, for as long as this process lasts


@cache
def skills_of(topic: str) -> tuple[Skill, ...]:
    """What the files in its folder hold, in the order written, and then an instructor's own."""
    if topic not in TOPICS:
        return ()
    return (
        *_written_in(topic, "calculations"),
        *verbal_skills_of(topic),
        *_written_in(topic, "parts"),
        *_written_in(topic, "pictures"),
        *(own for own in _OWN if own.topic == topic),
    )


def _written_in(topic: str, module: str) -> list[Skill]:
    """The skills that a module defines. Those that it imports to build on are left out."""
    name = f"{__package__}.topics.{topic}.{module}"
    found = vars(import_module(name)).values() if find_spec(name) else ()
    own = [item for item in found if isinstance(item, Skill) and item.topic == topic]
    return [item for item in own if module == "calculations" or item.form != "plain"]


def add(own: Iterable[Skill]) -> None:
    """Let an instructor's questions join their topics."""
    _OWN.extend(own)
    skills_of.cache_clear()
    by_id.cache_clear()


def skills(topics: Iterable[str] | str = (), *, typed: bool = False) -> list[Skill]:
    """The skills of these topics, or of all. With `typed`, only the numeric ones."""
    return [each for topic in topics_named(topics, typed) for each in _usable(topic, typed)]


def _usable(topic: str, typed: bool) -> list[Skill]:
    return [each for each in skills_of(topic) if each.numeric or not typed]


def topics_named(topics: Iterable[str] | str, typed: bool = False) -> list[str]:
    """These topics, or all, in the workbook's order. With `typed`, each must have calculations."""
    wanted = [name.strip().lower() for name in ([topics] if isinstance(topics, str) else topics)]
    for name in wanted:
        if name not in TOPICS:
            problem = f"There is no topic {name[:40]!r}. {suggest(name, list(TOPICS))}".strip()
        elif typed and not _usable(name, typed):
            problem = f"The topic {name!r} has no numeric questions."
        else:
            continue
        others = ", ".join(topic for topic in TOPICS if _usable(topic, typed))
        raise InputError(f"{problem} Choose from: {others}.")
    return [topic for topic in TOPICS if topic in wanted or not wanted]


def skill(name: str, *, typed: bool = False) -> Skill:
    """The skill with this id, or that took it over. With `typed`, it must be numeric."""
    if not (found := by_id().get(name.strip().lower())):
        advice = suggest(name, by_id()) or "`metricdrill topics` lists them."
        raise InputError(f"There is no skill {name[:40]!r}. {advice}")
    if typed and not found.numeric:
        raise InputError(f"The skill {found.id!r} has no number to type.")
    return found


@cache
def by_id() -> dict[str, Skill]:
    return by_any_id(skills())


def by_any_id(some: Iterable[Skill]) -> dict[str, Skill]:
    """Each skill under its own id, and under the ids of the earlier skills that it took over."""
    return {id: each for each in some for id in (each.id, *each.was)}


def ask(skill: Skill, seed: int, *, typed: bool = False) -> Question:
    """The skill's question for this seed, a whole number of up to 18 digits."""
    mistakes_of(skill.topic)  # first, so that no other topic's are read in search of its own
    typed = typed and skill.numeric
    name = f"{skill.id}-{seed}"
    return skill.ask(
        f"{name}t" if typed else name, Dice(name, f"{skill.id}-{seed % FORM_SEEDS}"), typed
    )


def rebuild(id: str) -> Question:
    """The question with this id: its skill, its seed, and a "t" if the answer is typed."""
    match = re.fullmatch(r"(.{1,80})-([0-9]{1,18})(t?)", id.strip().lower())
    if not match:
        raise InputError(
            f"{id[:40]!r} is not a question id. An id looks like f1-48213; "
            "`metricdrill questions` prints them."
        )
    name, seed, typed = match.groups()
    return ask(skill(name), int(seed), typed=bool(typed))
