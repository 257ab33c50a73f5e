"""Reading the bank's TOML files, with complaints that name the place and the fault."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from metricbook import InputError
from metricbook.messages import suggest

FOLDER = Path(__file__).with_name("topics")
VERSION = 1
ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
LONGEST_ID = 80

Fields = dict[str, Any]


def read(path: Path, *keys: str) -> Fields:
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"It is not valid TOML: {error}.") from None
    if fields.pop("version", None) != VERSION:
        raise InputError(f"It must begin with version = {VERSION}, the format this release reads.")
    only(fields, *keys)
    return fields


def only(fields: Fields, *known: str) -> None:
    for key in fields:
        if key not in known:
            advice = suggest(key, list(known)) or f"The keys are {', '.join(known)}."
            raise InputError(f"The key {key!r} does not belong here. {advice}")


def text(fields: Mapping[str, object], key: str) -> str:
    value = fields.get(key)
    if value is None:
        raise InputError(f"The key {key!r} is missing.")
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"The key {key!r} needs some text, in quotes.")
    return value.strip()


def tables(fields: Fields, key: str) -> list[Fields]:
    tables = fields.get(key, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"Each {key} needs its own heading, in double square brackets.")
    return tables


def checked_id(id: str) -> str:
    if len(id) > LONGEST_ID or not ID.fullmatch(id):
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
    except ValueError as error:
        raise InputError(f"{place}: {error}") from None
