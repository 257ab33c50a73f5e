"""Every template, and drawing questions from them."""

import gc
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import islice

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import suggest

from ..questions.question import Question, VerbalQuestion
from .calculation import Calculation
from .catalogue import mistakes_of
from .dice import FORMS, Dice, fresh_seed
from .loader import verbal_skills_of
from .parts import CalculationInParts
from .verbal import PictureSkill, VerbalSkill

MOST_QUESTIONS = 100_000
LEAD = 4  # times that a letter may be a verbal key beyond its share, before it is passed over
RETRIES = 90  # a template that only repeats itself this many times running has no more to ask

Skill = Calculation | VerbalSkill | CalculationInParts | PictureSkill

_OWN: list[Skill] = []  # an instructor's, for as long as this process lasts


@cache
def skills_of(topic: str) -> tuple[Skill, ...]:
    """What its `calculations.py` and then its `questions.toml` hold, in the order written."""
    if topic not in TOPICS:
        return ()
    mistakes_of(topic)  # first, so that no other topic's are read in search of one of its own
    return (
        *_written_in(topic, "calculations"),
        *verbal_skills_of(topic),
        *(own for own in _OWN if own.topic == topic),
    )


def add(sources: Iterable[Skill]) -> None:
    """Let an instructor's questions join their topics."""
    _OWN.extend(sources)
    skills_of.cache_clear()
    by_id.cache_clear()


def on_request(topics: Iterable[str] | str = (), *, typed: bool = False) -> list[Skill]:
    """The skills in parts and on a picture. They are asked only by name or by a blueprint."""
    return [
        source
        for topic in _topics(topics, typed=False)
        for module in ("parts", "pictures")
        for source in _written_in(topic, module)
        if source.form != "plain" and (source.numeric or not typed)
    ]


@cache
def _written_in(topic: str, module: str) -> list[Skill]:
    name = f"{__package__}.topics.{topic}.{module}"
    found = vars(import_module(name)).values() if find_spec(name) else ()
    return [item for item in found if isinstance(item, Skill) and item.topic == topic]


def skills(topics: Iterable[str] | str = (), *, typed: bool = False) -> list[Skill]:
    """The templates of these topics, or of all. With `typed`, only the numeric ones."""
    return [source for topic in _topics(topics, typed) for source in _usable(topic, typed)]


def _usable(topic: str, typed: bool) -> list[Skill]:
    return [source for source in skills_of(topic) if source.numeric or not typed]


def _topics(topics: Iterable[str] | str, typed: bool) -> list[str]:
    """These topics, or all, in the workbook's order. One that cannot be drawn is refused."""
    wanted = [name.strip().lower() for name in ([topics] if isinstance(topics, str) else topics)]
    for name in wanted:
        if name not in TOPICS:
            problem = f"There is no topic {name[:40]!r}. {suggest(name, list(TOPICS))}".strip()
        elif not _usable(name, typed):
            problem = f"The topic {name!r} has no {'numeric ' * typed}questions."
        else:
            continue
        others = ", ".join(topic for topic in TOPICS if _usable(topic, typed))
        raise InputError(f"{problem} Choose from: {others}.")
    return [topic for topic in TOPICS if topic in wanted or not wanted]


def skill(name: str, *, typed: bool = False) -> Skill:
    """The template with this id, or that took it over. With `typed`, it must be numeric."""
    sources = by_id()
    if name.strip().lower() not in sources:
        sources = sources | {source.id: source for source in on_request()}
    if not (source := sources.get(name.strip().lower())):
        advice = suggest(name, sources) or "`metricdrill topics` lists them."
        raise InputError(f"There is no skill {name[:40]!r}. {advice}")
    if typed and not source.numeric:
        raise InputError(f"The skill {source.id!r} has no number to type.")
    return source


@cache
def by_id() -> dict[str, Skill]:
    """Every template, by its id and by those that it took over."""
    return {id: source for source in skills() for id in (source.id, *source.was)}


def ask(source: Skill, seed: int, *, typed: bool = False) -> Question:
    """One template's question for this seed, a whole number of up to 18 digits."""
    typed = typed and source.numeric
    name = f"{source.id}-{seed}"
    return source.ask(name + "t" * typed, Dice(name, f"{source.id}-{seed % FORMS}"), typed)


def rebuild(id: str) -> Question:
    """The question with this id: its template, its seed, and a "t" if the answer is typed."""
    match = re.fullmatch(r"(.{1,80})-([0-9]{1,18})(t?)", id.strip().lower())
    if not match:
        raise InputError(
            f"{id[:40]!r} is not a question id. An id looks like f1-48213; "
            "`metricdrill questions` prints them."
        )
    name, seed, typed = match.groups()
    return ask(skill(name), int(seed), typed=bool(typed))


def draw(
    n: int = 10,
    topics: Iterable[str] | str = (),
    *,
    seed: int | None = None,
    typed: bool = False,
    skills: Iterable[str] = (),
) -> list[Question]:
    """`n` different questions, or fewer if the topics or skills run out. A seed fixes them all."""
    if not 1 <= n <= MOST_QUESTIONS:
        raise InputError(f"Ask for 1 to {MOST_QUESTIONS:,} questions, not {n}.")
    if chosen := [skill(name, typed=typed) for name in skills]:
        chosen += [s for t in _topics(topics, typed) for s in _usable(t, typed)] if topics else []
        topics = [source.topic for source in chosen]
    dice = Dice(fresh_seed() if seed is None else seed)
    with _collector_paused():
        return list(islice(_deal(_topics(topics, typed), dice, typed, {s.id for s in chosen}), n))


def identity(question: Question) -> Hashable:
    """The same for two questions if one repeats the other, whatever the order of their options."""
    options = question.options if isinstance(question, VerbalQuestion) else ()
    return question.stem, frozenset(option.text for option in options)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Workings hold no cycles, and searching a long draw for some only slows it down."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _deal(topics: list[str], dice: Dice, typed: bool, only: set[str]) -> Iterator[Question]:
    """Round after round of every template, or of `only` some, and never the same question twice."""
    seen: set[object] = set()
    spent: set[str] = set()
    keys: Counter[str] = Counter()  # verbal questions are too few to even out by themselves

    def deck(topic: str) -> list[Skill]:
        usable = _usable(topic, typed) + (on_request(topic) if only else [])
        wanted = (s for s in usable if s.id in only or not only)
        return dice.shuffled(s for s in wanted if s.id not in spent)

    while True:
        dealt = len(seen)
        for source in _round(topics, deck, dice):
            for attempt in range(RETRIES):
                question = ask(source, dice.seed(), typed=typed)
                key, ahead = "", False
                if isinstance(question, VerbalQuestion) and question.kind == "choice":
                    key = question.key_letters
                    ahead = keys[key] >= keys.total() / len(question.options) + LEAD
                if ahead and attempt < RETRIES // 3:
                    continue
                if identity(question) not in seen:
                    keys.update(key)
                    seen.add(identity(question))
                    yield question
                    break
            else:
                spent.add(source.id)
        if len(seen) == dealt:
            return


def _round(topics: list[str], deck: Callable[[str], list[Skill]], dice: Dice) -> Iterator[Skill]:
    """Each template once. Topics take turns, and so do arithmetic and words where both are left.

    A topic is first read when its turn comes, so that a short quiz starts quickly.
    """
    decks: dict[str, list[Skill]] = {}
    lead = 0  # of arithmetic over words, counting only the turns that had a choice
    while topics:
        for topic in dice.shuffled(topics):
            if topic not in decks:
                decks[topic] = deck(topic)
            left = decks[topic]
            if len({source.numeric for source in left}) == 2:
                numeric = lead < 0 if lead else dice.chance(0.5)
                lead += 1 if numeric else -1
                yield left.pop([source.numeric for source in left].index(numeric))
            elif left:
                yield left.pop(0)
        topics = [topic for topic in topics if decks[topic]]
