"""TOML and JSON files, checked against a schema: a msgspec `Struct`."""

import re
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
import rtoml

from metricbook import InputError
from metricbook.messages import suggest

MOST_BYTES = 2**20
KINDS = {
    "str": "text in quotation marks",
    "float": "a number, without quotation marks",
    "int": "a whole number, without quotation marks",
    "bool": "true or false",
    "array": "a list in square brackets, or sections in double ones",
    "object": "a section, with its name in square brackets",
}

Checked = TypeVar("Checked")


class Schema(msgspec.Struct, forbid_unknown_fields=True):
    """The keys that a section may have. Any other is refused, so no misspelt one is ignored."""


def read_document(
    path: Path, schema: type[Checked], version_key: str = "version", newest: int = 1
) -> Checked:
    """A file in TOML, or in JSON if its name says so. Its version is checked before the rest."""
    from .tables.textfile import TextFile

    text = TextFile(path, MOST_BYTES).read()
    is_json = path.suffix.lower() == ".json"
    try:
        keys = msgspec.json.decode(text, type=dict) if is_json else rtoml.loads(text)
    except (ValueError, RecursionError) as error:
        if "recursion" in str(error):  # tomllib has no such limit, and would take gigabytes
            raise InputError(f"{path} is nested too deeply.") from None
        place = re.search(r"at line (\d+)", str(error))
        line = f"{text}\n".split("\n")[int(place[1]) - 1] if place else ""
        raise InputError(
            f"{path} is not valid {'JSON' if is_json else 'TOML'}: {error}"
            f"{f', in {line[:60]!r}' if line else ''}. Write a number as in 0.9, text in straight "
            "quotation marks, and a path with / between its folders."
        ) from None
    version = keys.get(version_key)
    if type(version) is not int or version < 1:
        raise InputError(f"{path} must begin with {version_key} = {newest}.")
    if version > newest:
        raise InputError(
            f"{path} has {version_key} {version}, and this release reads up to {newest}. "
            "Upgrade metricbook."
        )
    return checked(keys, schema, str(path))


def checked(keys: object, schema: type[Checked], where: str) -> Checked:
    """Parsed keys as the schema's type. A fault is named with its place, counting from 1."""
    try:
        return msgspec.convert(keys, schema)
    except msgspec.ValidationError as error:
        cause, _, at = str(error).partition(" - at `$")
    steps = re.findall(r"\.(\w+)(?:\[(\d+)\])?", at)
    places = [f"{name} {int(index) + 1}" if index else name for name, index in steps]
    if found := re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL):
        known = _keys_at(schema, [name for name, _ in steps])
        advice = suggest(found[1], known) or f"The keys here are {', '.join(known)}."
        cause = f"{found[1]!r} is not a known key. {advice}"
    elif found := re.fullmatch("Object missing required field `(.*)`", cause):
        cause = f"{found[1]} is missing."
    elif cause == r"Expected `str` matching regex '\\S'":
        cause = f"{places.pop() if places else 'it'} is empty."
    elif found := re.fullmatch("Expected `(.*)`, got .*", cause):
        wanted = next((words for kind, words in KINDS.items() if kind in found[1]), found[1])
        cause = f"{places.pop() if places else 'it'} must be {wanted}."
    else:
        cause = cause.rstrip(".") + "."
    raise InputError(f"{', '.join([where, *places])}: {cause}")


def _keys_at(schema: Any, names: list[str]) -> list[str]:
    """The keys of the section that these names lead to."""
    if not hasattr(schema, "__struct_fields__"):  # a list of sections, or an optional one
        return [key for inner in get_args(schema) for key in _keys_at(inner, names)]
    fields = {field.encode_name: field.type for field in msgspec.structs.fields(schema)}
    return _keys_at(fields.get(names[0]), names[1:]) if names else list(fields)
