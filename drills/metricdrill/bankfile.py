"""What the bank's TOML files share: where they are, their ids and text, and their version."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import rtoml
from msgspec import Meta

from metricbook import InputError
from metrictools.documents import read_document

FOLDER = Path(__file__).with_name("topics")
VERSION = 2
LONGEST_ID = 80

Text = Annotated[str, Meta(pattern=r"\S")]


def read(path: Path) -> dict[str, Any]:
    """A file's keys. Ours are read at every start, and rtoml is seven times as fast as tomllib."""
    keys = rtoml.load(path) if FOLDER in path.parents else read_document(path, dict, newest=VERSION)
    del keys["version"]
    return keys


def checked_id(id: str) -> str:
    if len(id) > LONGEST_ID or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id):
        raise InputError(
            f"The id {id!r} must be lower-case letters and digits joined by hyphens, "
            f"at most {LONGEST_ID} characters."
        )
    return id


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of any complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
