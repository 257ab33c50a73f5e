"""The one catalogue of mistakes, kept in each topic's `mistakes.toml`.

Calculations, verbal questions and exercises all name their wrong answers from it, by id.
"""

from functools import cache

import rtoml
from msgspec.structs import asdict

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import suggest
from metricbook.working import Working, step
from metrictools.documents import Schema, checked

from ..questions.mistake import Mistake, Slip
from . import files


class _Entry(Schema):
    title: files.Text
    feedback: files.Text
    convention: bool = False


_READ: dict[str, Mistake] = {}
OWN: dict[str, Mistake] = {}  # those of them that are an instructor's


def slip(id: str, formula: Working, name: str = "") -> Slip:
    """The mistake with this id and its miscalculation, as a step of that `name` if it has one."""
    return Slip(mistake(id), step(name, formula) if name else formula)


def mistake(id: str) -> Mistake:
    """The mistake with this id. More topics are read only until it is found."""
    if id not in _READ and not any(id in mistakes_of(topic) for topic in TOPICS):
        advice = suggest(id, list(_READ)) or "Name it in mistakes.toml."
        raise InputError(f"There is no mistake {id!r}. {advice}")
    return _READ[id]


def mistakes() -> dict[str, Mistake]:
    """Every mistake of every topic, by id."""
    return dict(sorted(item for topic in TOPICS for item in mistakes_of(topic).items())) | OWN


@cache
def mistakes_of(topic: str) -> dict[str, Mistake]:
    """Add one topic's mistakes to the catalogue. The tests have checked them."""
    tables = rtoml.load(files.FOLDER / topic / "mistakes.toml")[topic]
    found = {id: Mistake(id=id, topic=topic, **keys) for id, keys in tables.items()}
    _READ.update(found)
    return found


def entries(topic: str, table: object, file: str) -> dict[str, object]:
    with files.within(file):
        files.checked_topic(topic)
    return checked(table, dict[str, object], f"{file}, {topic}")


def add_mistake(id: str, topic: str, keys: object, place: str) -> Mistake:
    """A bare `id = "feedback"` has no title of its own."""
    keys = {"title": keys, "feedback": keys} if isinstance(keys, str) else keys
    entry = asdict(checked(keys, _Entry, place))
    with files.within(place):
        new = Mistake(id=files.checked_id(id), topic=topic, **entry)
        if _READ.setdefault(id, new) != new:
            raise InputError("It is defined twice. Another mistake, perhaps built in, has this id.")
    return new
