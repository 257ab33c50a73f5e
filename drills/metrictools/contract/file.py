"""A contract as a TOML file. Every key is checked, so no misspelt limit goes unenforced."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, asdict, fields
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from metricbook.metrics.inputs import InputError

from ..documents import Schema, checked, read_document
from ..runs.judged import RunSource
from ..scoring.measure import SETTINGS
from ..scoring.source import TableSource
from ..terminal import on_disk
from .terms import Contract, Requirement, Source, in_contract_words

FORMAT = 1
FILL_IN = "FILL IN: "  # how a value starts that is still to be decided
REPLACE = "Replace each FILL IN, writing numbers without quotation marks:"
PATHS = ("table", "run", "qrels")

Section = dict[str, Any]  # checked later, since a draft has text in place of numbers


class _Document(Schema):
    format: int
    harm: str
    data: Section
    headline: Section
    guardrail: list[Section] | Section | None = None


def read_contract(path: str | os.PathLike[str]) -> Contract:
    """The contract in a file. Its data is looked for from that file's own folder."""
    path = Path(path)
    document = msgspec.structs.asdict(read_document(path, _Document, "format", FORMAT))
    if blanks := list(unfilled(document)):
        raise InputError("\n  ".join([f"{path} is a draft. {REPLACE}", *blanks]))
    data, sections = _source(document["data"], path), _sections(document)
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
        content = "\n".join(parts).encode(errors="surrogateescape")
        content.decode()  # under an ASCII locale, what was typed arrives as bytes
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
    listed = document["guardrail"] or []
    guardrails = enumerate(listed if isinstance(listed, list) else [listed], 1)
    sections = [(f"[{name}]", document[name]) for name in ("data", "headline")]
    return sections + [(f"[[guardrail]] {number}", keys) for number, keys in guardrails]


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and value.startswith(FILL_IN)


def _is_path(key: str, value: object) -> bool:
    return key in PATHS and not _is_blank(value)


def _source(section: Section, contract: Path) -> Source:
    where = f"{contract}, [data]"
    source: type[Source] = RunSource if section.keys() & {"run", "qrels"} else TableSource
    _check(section, source, where, truth_sha256=str)
    keys: Section = {
        key: contract.parent / on_disk(value.replace("\\", "/")) if key in PATHS else value
        for key, value in section.items()
        if key != "truth_sha256"
    }
    with in_contract_words(where):
        return source(**keys)


def _requirement(section: Section, where: str) -> Requirement:
    if misplaced := [key for key in ("threshold", "level") if key in section]:
        raise InputError(
            f"{where}: {misplaced[0]} belongs in [data]. A limit is at_least or at_most."
        )
    kinds = {key: reduce(or_, types) for key, types in SETTINGS.items()}
    _check(section, Requirement, where, only=list, **kinds)
    with in_contract_words(where):
        if section.get("only") == []:
            raise InputError("only is empty. Name some slices, or leave it out to check them all.")
        settings = {key: value for key, value in section.items() if key in SETTINGS}
        keys = {key: value for key, value in section.items() if key not in SETTINGS}
        only = tuple(map(str, keys.pop("only", ())))
        return Requirement(**keys, settings=settings, only=only)


def _check(section: Section, terms: Any, where: str, **more: Any) -> None:
    """Hold a section to the fields of the dataclass that it states, and to `more` keys."""
    keys: dict[str, Any] = {}
    for field in fields(terms):
        default = msgspec.NODEFAULT if field.default is MISSING else None
        keys[field.name] = field.name, str if field.type is Path else field.type, default
    keys.pop("settings", None)  # in a file, each is a key of its own
    keys |= {key: (key, kind, None) for key, kind in more.items()}
    checked(section, msgspec.defstruct(terms.__name__, keys.values(), bases=(Schema,)), where)
    for key, value in section.items():
        if type(value) is int and abs(value) >= 2**63:
            raise InputError(f"{where}: {key} is too large.")


def _keys(requirement: Requirement) -> dict[str, Any]:
    keys = asdict(requirement)
    return {"metric": keys.pop("metric"), **keys.pop("settings"), **keys}


def _relative(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another Windows drive
        return file.resolve().as_posix()
