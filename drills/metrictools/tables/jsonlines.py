"""JSON Lines, or one JSON array. A nested key is named by its path, as in `output.label`."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from metricbook.metrics.inputs import InputError

from .records import Blocks, Progress, StandIn, Stored, as_text, in_blocks
from .textfile import TextFile, lines_of

SAMPLE = 1000  # lines that are searched for keys
DECODER = json.JSONDecoder(parse_float=Stored)  # the digits as written, which is also quicker


def json_lines(file: TextFile, progress: Progress | None) -> Blocks:
    """The keys as a header, then a record for each line."""
    sample = islice(_objects(file, None), SAMPLE)
    keys = list(dict.fromkeys(chain.from_iterable(filter(None, sample))))
    yield [keys]
    yield from in_blocks(_record(found, keys) for found in _objects(file, progress))


def array_of(file: TextFile) -> list[dict[str, Any]]:
    """The objects of a file that is one array."""
    objects = file.as_json(parse_float=Stored)
    for index, found in enumerate(objects):
        try:
            objects[index] = _flat(found)
        except (ValueError, RecursionError):
            raise InputError(
                f'{file.path}, item {index + 1}: not a JSON object, as in {{"truth": 1}}.'
            ) from None
    return list(objects)


def json_array(objects: list[dict[str, Any]], _: Progress | None) -> Blocks:
    keys = list(dict.fromkeys(chain.from_iterable(objects)))
    yield [keys]
    yield from in_blocks(_record(found, keys) for found in objects)


def _record(found: dict[str, Any] | None, keys: list[str]) -> list[str]:
    """Only a blank line is an empty row. An object with no values is a row of missing ones."""
    if found is None:
        return []
    cells = list(map(as_text, map(found.get, keys)))
    return cells if any(map(str.strip, cells)) else [StandIn.of("", "null")] * len(keys)


def _objects(file: TextFile, progress: Progress | None) -> Iterator[dict[str, Any] | None]:
    lines = chain.from_iterable(map(lines_of, file.stretches(progress)))
    for number, line in enumerate(lines, 1):
        try:
            found = _flat(DECODER.decode(line)) if line.strip() else None
        except (ValueError, RecursionError):
            raise InputError(f"{file.path}, line {number}: not one whole JSON object.") from None
        yield found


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
