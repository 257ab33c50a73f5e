"""A blueprint describes an exam. The built-in ones, in `tracks/`, are the tracks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import rtoml
from msgspec import Meta

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import suggest
from metrictools.documents import Schema, checked

from .. import bank
from ..questions.question import Kind
from . import Skill
from .files import visible, within
from .sections import section_of

FOLDER = Path(__file__).with_name("tracks")
LONGEST = 1000  # questions in an exam, and points for one
ALL = "all"  # as a section's topic, and as the name of the track that has only that section


class Section(Schema):
    """Questions on a topic or a skill, or on a list of them. Topics in a list weigh the same."""

    topic: str | tuple[str, ...] = ()
    skill: str | tuple[str, ...] = ()
    count: int = 1
    kind: Kind | None = None
    style: Literal["verbal", "calculation", "picture"] | None = None
    points: int | float = 1
    core: bool = False  # only skills that a chapter teaches before "Going further"
    exclude: str | tuple[str, ...] = ()  # skills and topics

    def __post_init__(self) -> None:
        if bool(self.topic) == bool(self.skill):
            raise InputError("Give either topic or skill.")
        if not 1 <= self.count <= LONGEST:
            raise InputError(f"count is {self.count}. Give 1 to {LONGEST:,}.")
        if not 0 < self.points <= LONGEST or round(self.points, 2) != self.points:
            raise InputError(
                f"points is {self.points}. Give 0.01 to {LONGEST:,}, with two decimals at most."
            )
        self.exclude = _excluded(self.exclude)
        if not any(map(self.skills_of, self.topics())):
            asked = {"kind": self.kind, "style": self.style}
            wanted = " and ".join(f'{key} = "{value}"' for key, value in asked.items() if value)
            if self.core or self.exclude:
                cut = "outside the core" if self.core else ""
                cut = " or ".join(filter(None, [cut, "excluded" if self.exclude else ""]))
                raise InputError(f"Every question that it could ask is {cut}.")
            raise InputError(
                f"No question on this {'skill' if self.skill else 'topic'} has {wanted}."
            )

    def topics(self) -> list[str]:
        """Those that its skills come from."""
        return list(dict.fromkeys([*self._whole_topics(), *(s.topic for s in self.named())]))

    def skills_of(self, topic: str) -> list[Skill]:
        """The skills of one topic that can fill it."""
        whole, named = topic in self._whole_topics(), {skill.id for skill in self.named()}
        return [
            skill
            for skill in bank.skills_of(topic)
            if (whole or skill.id in named)
            and (self.kind is None or self.kind in skill.kinds)
            and self.style in (None, "calculation" if skill.numeric else "verbal", skill.form)
            and {topic, skill.id}.isdisjoint(self.exclude)
            and (not self.core or self._is_core(skill, by_name=skill.id in named))
        ]

    def _is_core(self, skill: Skill, by_name: bool) -> bool:
        """Whoever asks for a topic's core has read its chapter, but perhaps not the review."""
        taught = section_of(skill.topic, skill.id)
        everything = len(self._whole_topics()) == len(TOPICS)
        return taught.core and (by_name or everything or taught.chapter == TOPICS[skill.topic])

    def skills(self) -> list[Skill]:
        return [skill for topic in self.topics() for skill in self.skills_of(topic)]

    def names(self, skill: Skill) -> bool:
        """Whether it asks for this very skill or for its form, and not only for its topic."""
        return skill.form in (self.kind, self.style) or skill in self.named()

    @property
    def breadth(self) -> tuple[int, int]:
        """How many whole topics it has, and how many named skills."""
        return len(self._whole_topics()), len(self.named())

    def shares(self) -> dict[str, float]:
        """Each skill's share of it. Within a topic, calculations and words weigh the same."""
        skills = self.skills()
        sizes = Counter((skill.topic, skill.numeric) for skill in skills)
        styles = Counter(topic for topic, _ in sizes)
        return {
            s.id: 1 / (len(styles) * styles[s.topic] * sizes[s.topic, s.numeric]) for s in skills
        }

    def _whole_topics(self) -> list[str]:
        return bank.topics_named(() if self.topic == ALL else self.topic) if self.topic else []

    def named(self) -> list[Skill]:
        """The skills that it lists by id."""
        return list(map(bank.skill, [self.skill] if isinstance(self.skill, str) else self.skill))


class _QuizSection(Section):
    """Unlike a section in a file, it may have both topics and skills."""

    def __post_init__(self) -> None:
        pass


class Blueprint(Schema, kw_only=True):
    """An exam. Without `minutes`, it allows a minute a question."""

    version: int
    title: str = "Exam"
    note: str = ""  # for whoever sits it
    minutes: Annotated[int, Meta(ge=1, le=24 * 60)] | None = None
    section: list[Section]
    core: bool = False  # this and `exclude` hold for every section
    exclude: str | tuple[str, ...] = ()
    is_shuffled: ClassVar[bool] = False  # or else its questions are asked section by section

    def __post_init__(self) -> None:
        self.narrow(self.core, _excluded(self.exclude))
        if not 1 <= self.count <= LONGEST:
            raise InputError(f"Its sections have {self.count:,} questions. Give 1 to {LONGEST:,}.")
        self.title, self.note = " ".join(visible(self.title).split()), visible(self.note)
        if not 1 <= len(self.title) <= 300:
            raise InputError("The title takes 1 to 300 characters.")

    def narrow(self, core: bool, exclude: tuple[str, ...] = ()) -> None:
        """Hold every section to the core, or keep these out of it. Each must still have a skill."""
        for number, section in enumerate(self.section if core or exclude else (), 1):
            section.core |= core
            section.exclude = (*section.exclude, *exclude)
            with within(f"section {number}"):
                section.__post_init__()

    @property
    def count(self) -> int:
        return sum(section.count for section in self.section)

    @property
    def typed(self) -> bool:
        """Whether it has calculations without options."""
        return any(section.kind == "number" for section in self.section)

    def minutes_for(self, questions: int) -> int:
        """The time for this many questions at its own pace, rounded up."""
        return -(-questions * (self.minutes or self.count) // self.count)

    def shares(self) -> dict[str, float]:
        """Each skill's share of the questions, by id. They add up to 1."""
        shares: dict[str, float] = defaultdict(float)
        for section in self.section:
            for id, share in section.shares().items():
                shares[id] += share * section.count / self.count
        return dict(shares)


class _TrackBlueprint(Blueprint):
    is_shuffled: ClassVar[bool] = True


def quiz_on(
    topics: Iterable[str] | str = (),
    skills: Iterable[str] = (),
    typed: bool = False,
    core: bool = False,
) -> Blueprint:
    """Ten questions on these topics and skills, or on all. With `typed`, each needs numbers."""
    ids = tuple(bank.skill(name, typed=typed).id for name in skills)
    whole = tuple(bank.topics_named(topics, typed)) if topics or not ids else ()
    if core:
        check_core(ids)
    section = _QuizSection(whole, ids, count=10, core=core)
    return Blueprint(version=1, title="Quiz", section=[section])


def check_core(skills: Iterable[str]) -> None:
    """Refuse a skill that is asked for by name, together with the core, and is not in it."""
    for skill in map(bank.skill, skills):
        if not (taught := section_of(skill.topic, skill.id)).core:
            raise InputError(
                f"The skill {skill.id!r} is not in the core: chapter {taught.chapter.number} "
                'teaches it under "Going further". Leave out the skill, or do not ask for the core.'
            )


def in_order(skills: Iterable[str]) -> Blueprint:
    """One question of each of these skills."""
    return Blueprint(version=1, title="Quiz", section=[Section(skill=name) for name in skills])


def tracks() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def track_name(typed: str) -> str:
    """The track that someone means by this."""
    if (name := typed.strip().lower()) not in tracks():
        problem = f"There is no track {name[:40]!r}. {suggest(name, tracks())}".strip()
        raise InputError(f"{problem} Choose from: {', '.join(tracks())}.")
    return name


def remembered(name: str | None) -> str:
    """The stored track, or `all` if there is none that this release knows."""
    return name if name and name in tracks() else ALL


def track(name: str, core: bool = False) -> Blueprint:
    """With `core`, it loses any section that has no core skill, and keeps its pace."""
    path = FOLDER / f"{track_name(name)}.toml"
    blueprint = checked(rtoml.load(path), _TrackBlueprint, path.name)
    if core:
        for section in blueprint.section:
            section.core = True
        kept = [s for s in blueprint.section if any(map(s.skills_of, s.topics()))]
        blueprint.minutes = blueprint.minutes_for(sum(section.count for section in kept))
        blueprint.section = kept
    return blueprint


def _excluded(names: str | tuple[str, ...]) -> tuple[str, ...]:
    """Each topic's name, and each skill's present id."""
    typed = [name.strip().lower() for name in ([names] if isinstance(names, str) else names)]
    for name in typed:
        if name not in TOPICS and name not in bank.by_id():
            advice = suggest(name, [*TOPICS, *bank.by_id()]) or "`metricdrill topics` lists them."
            raise InputError(f"exclude has {name[:40]!r}, which is no topic or skill. {advice}")
    return tuple(name if name in TOPICS else bank.skill(name).id for name in typed)
