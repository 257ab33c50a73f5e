"""What the names in a working mean, from terms.toml, which is read only when someone asks."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import rtoml


class Term(NamedTuple):
    """An entry of terms.toml, where the fields are explained."""

    means: str = ""
    ask: str = ""
    asked: bool | None = None
    row: str = ""


@cache
def term(name: str, scopes: tuple[str, ...]) -> Term:
    """The entry in the first of these scopes that has one. An unknown name has an empty entry."""
    vocabulary = _vocabulary()
    for scope in (*scopes, "any") if name else ():
        for section, number in _matching(scope, vocabulary):
            for key, star in _matching(name, vocabulary[section]):
                entry = vocabulary[section][key]
                found = Term(entry) if isinstance(entry, str) else Term(**entry)
                means, ask = (text.format(star, k=number) for text in found[:2])
                return found._replace(means=means, ask=ask)
    return Term()


def _matching(name: str, keys: Iterable[str]) -> Iterable[tuple[str, str]]:
    """Each key that fits the name, with what its star stands for."""
    for key in keys:
        pieces = key.split("*")
        if key == name:
            yield key, ""
            continue
        is_likely = pieces[1:] and all(piece in name for piece in pieces)  # compiling is slow
        if is_likely and (match := re.fullmatch("(.*)".join(map(re.escape, pieces)), name)):
            yield key, match[1]


@cache
def _vocabulary() -> dict[str, dict[str, Any]]:
    return rtoml.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
