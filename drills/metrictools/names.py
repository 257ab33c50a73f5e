"""Metric names as people type them: the library's own, short forms, and trec_eval's."""

import re
from typing import Any
from unicodedata import normalize

from metricbook.messages import suggest
from metricbook.metrics.declaration import METRICS, Metric
from metricbook.metrics.inputs import InputError


def lookup(typed: str) -> tuple[Metric, dict[str, Any]]:
    """The metric that a name means, and the settings that the name fixes.

    Any letter case will do: `F2`, `macro_f1`, `ndcg@5`, `P_10`.
    """
    name = _plain(typed)
    plain = {
        _plain(word): m for m in METRICS.values() for word in (m.name, *m.aliases, *m.variants)
    }
    at_k = {word: m for word, m in plain.items() if "k" in m.parameters}
    at_k |= {word: m for m in METRICS.values() for word in m.at_k}

    settings: dict[str, Any] = {}
    if match := re.fullmatch(r"(macro|micro|weighted)_(.+)", name):
        settings["average"], name = match.groups()
    if (match := re.fullmatch(r"(.+)[@_.](\d{1,9})", name)) and match[1] in at_k:
        name, settings["k"] = at_k[match[1]].name, int(match[2])
        if settings["k"] < 1:
            raise InputError(f"The cut-off in {typed} must be at least 1.")
    elif (match := re.fullmatch(r"f(\d{1,3}(\.\d+)?)", name)) and name not in plain:
        name, settings["beta"] = "fbeta", float(match[1])
    if name in plain:
        if not settings.keys() <= plain[name].parameters.keys():
            raise InputError(f"{name} has no {settings['average']} average. Leave that word out.")
        return plain[name], settings | dict(plain[name].variants.get(name, {}))

    stem, at, k = name.partition("@")
    if stem in at_k and not at:
        raise InputError(f"{typed} needs a cut-off, as in {typed}@10.")
    if stem in at_k:
        raise InputError(
            f"The cut-off in {typed} must be a whole number of up to 9 digits, as in {stem}@10."
        )
    if stem in plain:
        raise InputError(f"{stem} takes no cut-off. Leave out @{k}.")
    end = at and f"@{k if k.isdigit() else 5}"
    hint = suggest(stem + end, [word + end for word in (at_k if at else plain)])
    words = [f"No metric is named {typed!r}.", hint, "`metricbook explain` lists them."]
    raise InputError(" ".join(filter(None, words)))


def _plain(name: str) -> str:
    return re.sub(r"[-\s]+", "_", normalize("NFKC", name).strip().lower())
