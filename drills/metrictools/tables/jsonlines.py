"""JSON Lines, or one JSON array. A nested key is named by its path, as in `output.label`."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import Any

from metricbook.metrics.inputs import InputError

from .records import MOST_COLUMNS, Blocks, Numeric, TextWithValue, as_text, in_blocks
from .textfile import TextFile, lines_of

SAMPLE = 1000  # lines that are searched for keys


def _without_conflict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object. Of two values for one key, `json` would keep the last."""
    found = dict(pairs)
    for key, value in pairs if len(found) < len(pairs) else ():
        if value is not found[key] and value != found[key]:
            raise InputError(f"an object has two values for {key[:40]!r}. Keep one.")
    return found


# A float keeps its digits as written, which is also quicker.
HOOKS: dict[str, Any] = {"parse_float": Numeric, "object_pairs_hook": _without_conflict}
DECODER = json.JSONDecoder(**HOOKS)


def json_lines(file: TextFile) -> Blocks:
    """The keys as a header, then a record for each line."""
    sample = islice(chain.from_iterable(_objects(file)), SAMPLE)
    keys = _keys(file, filter(None, sample))
    yield [keys]
    for objects in _objects(file):
        yield from in_blocks(_record(found, keys) for found in objects)


def array_of(file: TextFile) -> list[dict[str, Any]]:
    """The objects of a file that is one array."""
    objects = file.as_json(**HOOKS)
    for index, found in enumerate(objects):
        try:
            objects[index] = _flat(found)
        except (ValueError, RecursionError):
            raise InputError(
                f'{file.path}, item {index + 1}: not a JSON object, as in {{"truth": 1}}.'
            ) from None
    return list(objects)


def json_array(file: TextFile, objects: list[dict[str, Any]]) -> Blocks:
    keys = _keys(file, objects)
    yield [keys]
    yield from in_blocks(_record(found, keys) for found in objects)


def _keys(file: TextFile, objects: Iterable[dict[str, Any]]) -> list[str]:
    keys: dict[str, None] = {}
    for found in objects:
        keys |= dict.fromkeys(found)
        if len(keys) > MOST_COLUMNS:
            raise InputError(f"{file.path} has over {MOST_COLUMNS:,} keys, the limit.")
    return list(keys)


def _record(found: dict[str, Any] | None, keys: list[str]) -> list[str]:
    """Only a blank line is an empty row. An object with no values is a row of missing ones."""
    if found is None:
        return []
    cells = list(map(as_text, map(found.get, keys)))
    return cells if any(map(str.strip, cells)) else [TextWithValue.of("", "null")] * len(keys)


def _objects(file: TextFile) -> Iterator[list[dict[str, Any] | None]]:
    """The objects of a few lines at a time, so that few long ones are in memory together."""
    numbers = count(1)
    for text in file.stretches():
        yield [_object(file, line, next(numbers)) for line in lines_of(text)]


def _object(file: TextFile, line: str, number: int) -> dict[str, Any] | None:
    try:
        return _flat(DECODER.decode(line)) if line.strip() else None
    except RecursionError:
        raise InputError(f"{file.path}, line {number}, is nested too deeply.") from None
    except InputError as error:
        raise InputError(f"{file.path}, line {number}: {error}") from None
    except ValueError:
        raise InputError(f"{file.path}, line {number}: not one whole JSON object.") from None


def _flat(found: object) -> dict[str, Any]:
    if not isinstance(found, dict):
        raise ValueError
    if dict not in map(type, found.values()):
        return found
    flat: dict[str, Any] = {}
    for key, value in found.items():
        if value and isinstance(value, dict):
            flat |= {f"{key}.{inner}": each for inner, each in _flat(value).items()}
        else:
            flat[key] = value
    return flat
