"""A contract as a TOML file. Every key is checked, so no misspelt limit goes unenforced."""

import os
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli_w

from ..metrics.inputs import InputError
from ..scoring.measure import SETTINGS
from ..scoring.source import TableSource
from ..tables.textfile import encoding_of
from ..terminal import suggest
from .terms import Contract, Requirement, Source, in_contract_words

FORMAT = 1
MOST_BYTES = 2**20

Keys = Mapping[str, tuple[type, ...]]  # each key that a section may have, and its types

TEXT, NUMBER = (str,), (int, float)
TOP: Keys = {
    "format": (int,),
    "harm": TEXT,
    "data": (dict,),
    "headline": (dict,),
    "guardrail": (list, dict),
}
TABLE: Keys = {
    **dict.fromkeys(("table", "truth", "pred", "score", "task", "decimal", "truth_sha256"), TEXT),
    "positive": SETTINGS["positive"],
    "threshold": NUMBER,
}
REQUIREMENT: Keys = {
    "metric": TEXT,
    "at_least": NUMBER,
    "at_most": NUMBER,
    "by": TEXT,
    "only": (list,),
    **SETTINGS,
}
TYPE_NAMES = {
    str: "text in quotation marks",
    int: "a whole number, without quotation marks",
    float: "a number, without quotation marks",
    list: "a list in square brackets",
    dict: "a section, with its name in single square brackets",
}
# What people write for a key that is spelt quite differently.
MEANT = {
    **dict.fromkeys(("min", "minimum", "floor"), "at_least"),
    **dict.fromkeys(("max", "maximum", "ceiling"), "at_most"),
    **dict.fromkeys(("file", "path"), "table"),
    "version": "format",
    "name": "metric",
    "sha256": "truth_sha256",
    "slice": "by",
}


def read_contract(path: str | os.PathLike[str]) -> Contract:
    """The contract in a file. Its data is looked for from that file's own folder."""
    path = Path(path)
    document = _document(path)
    with in_contract_words(str(path)):
        version = document.get("format")
        if type(version) is int and version > FORMAT:
            raise InputError(
                f"it has format {version}, and this metricbook reads up to {FORMAT}. "
                "Upgrade metricbook."
            )
        _check(document, TOP, required=("format", "harm", "data", "headline"))
        if version != FORMAT:
            raise InputError(f"there is no format {version}. Write format = {FORMAT}.")
    with in_contract_words(f"{path}, [data]"):
        data = _source(document["data"], path.parent)
    listed = document.get("guardrail", [])
    headline = _requirement(document["headline"], f"{path}, [headline]")
    guardrails = tuple(
        _requirement(section, f"{path}, [[guardrail]] {number}")
        for number, section in enumerate(listed if isinstance(listed, list) else [listed], 1)
    )
    with in_contract_words(str(path)):
        frozen = document["data"].get("truth_sha256")
        return Contract(document["harm"], data, headline, guardrails, frozen)


def write_contract(contract: Contract, path: str | os.PathLike[str]) -> None:
    """Save a contract, with its data's path made relative to it. It never replaces a file."""
    path = Path(path)
    data = asdict(contract.data) | {"truth_sha256": contract.truth_sha256}
    data["table"] = _relative(Path(contract.data.table), path.parent)
    sections = [
        ("", {"format": FORMAT, "harm": contract.harm}),
        ("[data]\n", data),
        ("[headline]\n", _keys(contract.headline)),
        *(("[[guardrail]]\n", _keys(guardrail)) for guardrail in contract.guardrails),
    ]
    text = "\n".join(
        name + tomli_w.dumps({key: value for key, value in keys.items() if value not in (None, ())})
        for name, keys in sections
    )
    try:
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} already exists. Choose another name, or delete it.") from None


def _document(path: Path) -> dict[str, Any]:
    text = path.read_text(encoding_of(path, MOST_BYTES)).lstrip("\ufeff").rstrip("\x1a\0")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        hints = {
            r"\\": " Write a path with / between its folders.",
            "[“”‘’]": ' Use straight quotation marks, ".',
            r"=\s*-?\d*[,%]|=\s*\.\d|\d%": " Write a number as in 0.9.",
            r"\xa0": " That line has a no-break space.",
        }
        hint = next((hint for sign, hint in hints.items() if re.search(sign, line)), "")
        raise InputError(f"{path} is not valid TOML: {error}.{hint}") from None


def _source(section: dict[str, Any], folder: Path) -> Source:
    _check(section, TABLE, required=("table", "truth"))
    keys = {key: value for key, value in section.items() if key != "truth_sha256"}
    return TableSource(**keys | {"table": folder / keys["table"].replace("\\", "/")})


def _requirement(section: Any, where: str) -> Requirement:
    with in_contract_words(where):
        if not isinstance(section, dict):
            raise InputError("this must be a section, with a metric and its limit.")
        if "threshold" in section:
            raise InputError(
                "the key threshold belongs in [data], where it says which scores are flagged. "
                "A metric's limit is at_least or at_most."
            )
        _check(section, REQUIREMENT, required=("metric",))
        if section.get("only") == []:
            raise InputError("only is empty. Name some slices, or leave it out to check them all.")
        return Requirement(
            section["metric"],
            section.get("at_least"),
            section.get("at_most"),
            {key: value for key, value in section.items() if key in SETTINGS},
            section.get("by"),
            tuple(map(str, section.get("only", ()))),
        )


def _check(section: Mapping[str, Any], keys: Keys, required: Collection[str]) -> None:
    for key, value in section.items():
        if key not in keys:
            meant = MEANT.get(key.lower(), "")
            hint = suggest(meant if meant in keys else key, keys)
            if key in TABLE:
                hint = "It belongs in [data]."
            hint = hint or f"The keys here are {', '.join(keys)}."
            raise InputError(f"{key!r} is not a known key. {hint}")
        if type(value) not in keys[key]:
            wanted = TYPE_NAMES[float if float in keys[key] else keys[key][0]]
            raise InputError(f"{key} must be {wanted}.")
        if type(value) is int and abs(value) >= 2**63:
            raise InputError(f"{key} is too large.")
    for key in required:
        if key not in section:
            example = f" Start the file with format = {FORMAT}." if key == "format" else ""
            raise InputError(f"{f'[{key}]' if keys[key] == (dict,) else key} is missing.{example}")


def _keys(requirement: Requirement) -> dict[str, Any]:
    keys = asdict(requirement)
    return {"metric": keys.pop("metric"), **keys.pop("settings"), **keys}


def _relative(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another Windows drive
        return file.resolve().as_posix()
