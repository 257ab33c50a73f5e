"""What the bank's TOML files share: where they are, their ids and text, and their version."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import rtoml
from msgspec import Meta

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import suggest
from metrictools.documents import read_document

FOLDER = Path(__file__).with_name("topics")
VERSION = 2
LONGEST_ID = 80

Text = Annotated[str, Meta(pattern=r"\S")]

# What a terminal would obey, what XML cannot hold, and what can reverse the text after it.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def visible(text: str) -> str:
    """Control codes spelt out as TOML writes them, and each paragraph on one line."""
    text = CONTROL.sub(lambda code: json.dumps(code[0])[1:-1], text)
    return "\n\n".join(
        " ".join(filter(None, re.split(r"[ \t\n]", part))) for part in re.split(r"\n\s*\n", text)
    )


def _as_text(keys: Any) -> Any:
    if isinstance(keys, dict):
        return {visible(key): _as_text(value) for key, value in keys.items()}
    if isinstance(keys, list):
        return list(map(_as_text, keys))
    return visible(keys) if isinstance(keys, str) else keys


def read(path: Path) -> dict[str, Any]:
    """A file's keys. Ours are read at every start, and rtoml is seven times as fast as tomllib."""
    if FOLDER in path.parents:
        keys = rtoml.load(path)
    else:
        keys = _as_text(read_document(path, dict, newest=VERSION))
    del keys["version"]
    return keys


def checked_id(id: str) -> str:
    if len(id) > LONGEST_ID or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id):
        raise InputError(
            f"The id {id!r} must be lower-case letters and digits joined by hyphens, "
            f"at most {LONGEST_ID} characters."
        )
    return id


def checked_topic(topic: object) -> str:
    if not isinstance(topic, str) or topic not in TOPICS:
        advice = suggest(str(topic), TOPICS) or f"Choose from: {', '.join(TOPICS)}."
        raise InputError(f"There is no topic {topic!r}. {advice}")
    return topic


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of any complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
