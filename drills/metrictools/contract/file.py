"""A contract as a TOML file. Every key is checked, so no misspelt limit goes unenforced."""

import os
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import MISSING, asdict, fields
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec
import tomli_w

from metricbook.metrics.declaration import METRICS
from metricbook.metrics.inputs import InputError

from ..comparing.rival import Source
from ..documents import Schema, checked, read_document
from ..runs.judged import RunSource
from ..saving import require_writable, write_whole
from ..scoring.source import TableSource
from ..scoring.texts import TextSource
from ..tables.records import Numeric
from ..terminal import on_disk
from .terms import FORMAT, OF_THE_TASK, Contract, Requirement, in_contract_words

FILL_IN = "FILL IN: "  # how a value starts that is still to be decided
REPLACE = "Replace each FILL IN, writing numbers without quotation marks:"
PATHS = ("table", "run", "qrels", "outputs", "references")
OF_A_MODEL = ("pred", "score", "threshold", "run", "outputs")  # [in_use] never inherits these

# For a metric's parameter of each type, the type that a contract writes it as.
WRITTEN_AS: dict[object, object] = {kind: kind for kind in (bool, int, float, str)}
WRITTEN_AS |= {Literal: str, Hashable: str | int | bool}

# The settings that a metric may have besides its name. A threshold belongs to the data.
SETTINGS = {
    key: WRITTEN_AS[kind]
    for metric in METRICS.values()
    for key, parameter in metric.parameters.items()
    for part in (parameter.annotation, *get_args(parameter.annotation))
    if (kind := get_origin(part) or part) in WRITTEN_AS and key != "threshold"
}

Section = dict[str, Any]  # checked later, since a draft has text in place of numbers


class _Document(Schema):
    format: int
    harm: str
    data: Section
    headline: Section
    guardrail: list[Section] | Section | None = None
    in_use: Section | None = None


def read_contract(path: str | os.PathLike[str]) -> Contract:
    """The contract in a file. Its data is looked for from that file's own folder."""
    path = Path(path)
    document = msgspec.structs.asdict(read_document(path, _Document, "format", FORMAT))
    if blanks := list(unfilled(document)):
        raise InputError("\n  ".join([f"{path} is a draft. {REPLACE}", *blanks]))
    partial = (document["in_use"] or {}).pop("partial", False)
    if not isinstance(partial, bool):
        raise InputError(f"{path}, [in_use]: partial must be true or false.")
    data, in_use = _source(document["data"], path), _in_use(document, path)
    headline, *guardrails = (
        _requirement(keys, f"{path}, {name}")
        for name, keys in _sections(document)
        if name not in ("[data]", "[in_use]")
    )
    with in_contract_words(str(path)):
        frozen = document["data"].get("truth_sha256")
        harm, version = document["harm"], document["format"]
        return Contract(harm, data, headline, tuple(guardrails), frozen, in_use, partial, version)


def write_contract(contract: Contract, path: str | os.PathLike[str]) -> None:
    """Save a contract, with its data's path made relative to it. It never replaces a file."""
    partial = {"partial": contract.partial_in_use or None}
    document = {
        "format": contract.format,
        "harm": contract.harm,
        "data": asdict(contract.data) | {"truth_sha256": contract.truth_sha256},
        "in_use": contract.in_use and own_keys(contract.in_use, contract.data) | partial,
        "headline": _keys(contract.headline),
        "guardrail": [_keys(guardrail) for guardrail in contract.guardrails],
    }
    write_document(document, Path(path))


def own_keys(in_use: Source, data: Source) -> Section:
    """The keys of [in_use]: those that it would not take from [data]."""
    shared = {key: value for key, value in asdict(data).items() if key not in OF_A_MODEL}
    keys = {key: value for key, value in asdict(in_use).items() if key not in OF_THE_TASK}
    return {key: value for key, value in keys.items() if value != shared.get(key)}


def write_document(document: Mapping[str, Any], path: Path) -> None:
    """Save a contract's keys, some of which may be left to fill in. It never replaces a file."""

    def lines(keys: Mapping[str, Any]) -> str:
        return tomli_w.dumps(
            {
                key: _relative(value, path.parent) if _is_path(key, value) else value
                for key, value in keys.items()
                if value not in (None, ())
            }
        )

    parts = [lines({key: document[key] for key in ("format", "harm")})]
    parts += [f"{name.split()[0]}\n{lines(keys)}" for name, keys in _sections(document)]
    try:
        content = "\n".join(parts).encode(errors="surrogateescape")
        content.decode()  # under an ASCII locale, what was typed arrives as bytes
    except UnicodeError:
        raise InputError("The contract has text that is not valid Unicode. Retype it.") from None
    require_unused(path)
    write_whole(path, content, replace=False)


def require_unused(path: Path) -> None:
    """Refuse a name that a new contract cannot be saved under."""
    if os.path.lexists(path):
        raise InputError(f"{path} already exists. Choose another name, or delete it.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Make it, or choose another name.")
    require_writable(path)


def unfilled(document: Mapping[str, Any]) -> Iterator[str]:
    """Each key of a draft that is still to be decided, and what it should hold."""
    for name, keys in _sections(document):
        for key, value in keys.items():
            if _is_blank(value):
                yield f"{name} {key}: {value.removeprefix(FILL_IN)}"


def _sections(document: Mapping[str, Any]) -> list[tuple[str, Any]]:
    listed = document["guardrail"] or []
    guardrails = enumerate(listed if isinstance(listed, list) else [listed], 1)
    names = (name for name in ("data", "in_use", "headline") if document.get(name) is not None)
    sections = [(f"[{name}]", document[name]) for name in names]
    return sections + [(f"[[guardrail]] {number}", keys) for number, keys in guardrails]


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and value.startswith(FILL_IN)


def _is_path(key: str, value: object) -> bool:
    return key in PATHS and not _is_blank(value)


def _kind_of(keys: Mapping[str, Any]) -> type[Source]:
    if keys.keys() & {"run", "qrels"}:
        return RunSource
    return TextSource if keys.keys() & {"outputs", "references"} else TableSource


def _source(section: Section, contract: Path, name: str = "data") -> Source:
    def found(file: str) -> Path:
        return contract.parent / on_disk(file.replace("\\", "/"))

    where, source = f"{contract}, [{name}]", _kind_of(section)
    files = {"references": str | list[str]} if "references" in section else {}
    _check(section, source, where, truth_sha256=str, **files)
    keys = {key: value for key, value in section.items() if key != "truth_sha256"}
    for key in keys.keys() & PATHS:
        paths = tuple(map(found, [keys[key]] if isinstance(keys[key], str) else keys[key]))
        keys[key] = paths if key == "references" else paths[0]
    with in_contract_words(where, name):
        return source(**keys)


def _in_use(document: Mapping[str, Any], contract: Path) -> Source | None:
    """The model in use names its own output, and shares the truth of [data]."""
    data, own = document["data"], document["in_use"]
    if own is None:
        return None
    known = [each.name for each in fields(_kind_of(data)) if each.name not in OF_THE_TASK]
    if extra := [key for key in own if key not in known]:
        raise InputError(
            f"{contract}, [in_use]: {extra[0]!r} is not a known key. "
            f"The keys here are {', '.join(known)}, partial."
        )
    shared = {key: value for key, value in data.items() if key not in (*OF_A_MODEL, "task")}
    return _source(shared | own, contract, "in_use")


def _requirement(section: Section, where: str) -> Requirement:
    if misplaced := [key for key in ("threshold", "level") if key in section]:
        raise InputError(
            f"{where}: {misplaced[0]} belongs in [data]. A limit is at_least or at_most."
        )
    _check(section, Requirement, where, only=list, **SETTINGS)
    with in_contract_words(where):
        if section.get("only") == []:
            raise InputError("only is empty. Name some slices, or leave it out to check them all.")
        settings = {key: value for key, value in section.items() if key in SETTINGS}
        keys = {key: value for key, value in section.items() if key not in SETTINGS}
        only = tuple(Numeric(n) if type(n) is float else str(n) for n in keys.pop("only", ()))
        return Requirement(**keys, settings=settings, only=only)


def _check(section: Section, terms: Any, where: str, **more: Any) -> None:
    """Hold a section to the fields of the dataclass that it states, and to `more` keys."""
    keys: dict[str, Any] = {}
    for field in fields(terms):
        default = msgspec.NODEFAULT if field.default is MISSING else None
        kind = str if field.name in PATHS else field.type
        keys[field.name] = field.name, kind, default
    keys.pop("settings", None)  # in a file, each is a key of its own
    if section.keys().isdisjoint({"no_worse", "margin"}):
        keys.pop("margin", None)  # or it would be suggested for min
    keys |= {key: (key, kind, None) for key, kind in more.items()}
    checked(section, msgspec.defstruct(terms.__name__, keys.values(), bases=(Schema,)), where)
    for key, value in section.items():
        if type(value) is int and abs(value) >= 2**63:
            raise InputError(f"{where}: {key} is too large.")


def _keys(requirement: Requirement) -> dict[str, Any]:
    keys = asdict(requirement)
    keys["no_worse"] = requirement.no_worse or None
    return {"metric": keys.pop("metric"), **keys.pop("settings"), **keys}


def _relative(file: Any, folder: Path) -> str | list[Any]:
    if isinstance(file, tuple | list):
        return [_relative(each, folder) for each in file]
    try:
        return Path(os.path.relpath(Path(file).resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another Windows drive
        return Path(file).resolve().as_posix()
