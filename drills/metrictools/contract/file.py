"""A contract as a TOML file. Every key is checked, so no misspelt limit goes unenforced."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli_w

from metricbook.messages import suggest
from metricbook.metrics.inputs import InputError

from ..runs.judged import RunSource
from ..scoring.measure import SETTINGS
from ..scoring.source import TableSource
from ..tables.textfile import encoding_of
from .terms import Contract, Requirement, Source, in_contract_words

FORMAT = 1
MOST_BYTES = 2**20
FILL_IN = "FILL IN: "  # how a value starts that is still to be decided
REPLACE = "Replace each FILL IN, writing numbers without quotation marks:"
PATHS = ("table", "run", "qrels")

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
RUN: Keys = {**dict.fromkeys(("run", "qrels", "truth_sha256"), TEXT), "level": (int,)}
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
    **dict.fromkeys(("judgments", "judgements"), "qrels"),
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
        sections = _sections(document)
    if blanks := list(unfilled(document)):
        raise InputError("\n  ".join([f"{path} is a draft. {REPLACE}", *blanks]))
    with in_contract_words(f"{path}, [data]"):
        data = _source(document["data"], path.parent)
    headline, *guardrails = (_requirement(keys, f"{path}, {name}") for name, keys in sections[1:])
    with in_contract_words(str(path)):
        frozen = document["data"].get("truth_sha256")
        return Contract(document["harm"], data, headline, tuple(guardrails), frozen)


def write_contract(contract: Contract, path: str | os.PathLike[str]) -> None:
    """Save a contract, with its data's path made relative to it. It never replaces a file."""
    document = {
        "harm": contract.harm,
        "data": asdict(contract.data) | {"truth_sha256": contract.truth_sha256},
        "headline": _keys(contract.headline),
        "guardrail": [_keys(guardrail) for guardrail in contract.guardrails],
    }
    write_document(document, Path(path))


def write_document(document: Mapping[str, Any], path: Path) -> None:
    """Save a contract's keys, some of which may be left to fill in. It never replaces a file."""

    def lines(keys: Mapping[str, Any]) -> str:
        return tomli_w.dumps(
            {
                key: _relative(Path(value), path.parent) if _is_path(key, value) else value
                for key, value in keys.items()
                if value not in (None, ())
            }
        )

    parts = [lines({"format": FORMAT, "harm": document["harm"]})]
    parts += [f"{name.split()[0]}\n{lines(keys)}" for name, keys in _sections(document)]
    try:
        content = "\n".join(parts).encode()
    except UnicodeError:
        raise InputError("The contract has text that is not valid Unicode. Retype it.") from None
    require_unused(path)
    with path.open("xb") as file:
        file.write(content)


def require_unused(path: Path) -> None:
    """Refuse a name that a new contract cannot be saved under."""
    if os.path.lexists(path):
        raise InputError(f"{path} already exists. Choose another name, or delete it.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Make it, or choose another name.")


def unfilled(document: Mapping[str, Any]) -> Iterator[str]:
    """Each key of a draft that is still to be decided, and what it should hold."""
    for name, keys in _sections(document):
        for key, value in keys.items():
            if _is_blank(value):
                yield f"{name} {key}: {value.removeprefix(FILL_IN)}"


def _sections(document: Mapping[str, Any]) -> list[tuple[str, Any]]:
    listed = document.get("guardrail", [])
    guardrails = enumerate(listed if isinstance(listed, list) else [listed], 1)
    sections = [(f"[{name}]", document[name]) for name in ("data", "headline")]
    sections += [(f"[[guardrail]] {number}", keys) for number, keys in guardrails]
    for name, keys in sections:
        if not isinstance(keys, dict):
            raise InputError(f"{name} must be a section, with a metric and its limit.")
    return sections


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and value.startswith(FILL_IN)


def _is_path(key: str, value: object) -> bool:
    return key in PATHS and not _is_blank(value)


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
            "^```": " Remove the ``` lines round it.",
            r"\xa0": " That line has a no-break space.",
        }
        hint = next((hint for sign, hint in hints.items() if re.search(sign, line)), "")
        raise InputError(f"{path} is not valid TOML: {error}.{hint}") from None


def _source(section: dict[str, Any], folder: Path) -> Source:
    of_run = [key for key in section if key in RUN and key not in TABLE]
    of_table = [key for key in section if key in TABLE and key not in RUN]
    if of_run and of_table:
        raise InputError(f"{of_table[0]} is for a table, and {of_run[0]} for a run. Drop one.")
    _check(section, RUN if of_run else TABLE, ("run", "qrels") if of_run else ("table", "truth"))
    keys = {
        key: folder / value.replace("\\", "/") if key in PATHS else value
        for key, value in section.items()
        if key != "truth_sha256"
    }
    return RunSource(**keys) if of_run else TableSource(**keys)


def _requirement(section: dict[str, Any], where: str) -> Requirement:
    with in_contract_words(where):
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
            if key in TABLE or key in RUN:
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
