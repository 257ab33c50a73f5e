"""Looking a term up: a metric in its declaration, and any other word in glossary.toml."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from metricbook.chapters import TOPICS
from metricbook.messages import suggest
from metricbook.metrics.declaration import METRICS, Metric
from metricbook.metrics.inputs import InputError

from .names import lookup
from .terminal import paragraph

BETTER = {
    "higher": "; higher is better",
    "lower": "; lower is better",
    "neither": "; it judges no model",
    None: "",
}


class GlossaryEntry(NamedTuple):
    """What the glossary says about a metric or a word. A fact that does not apply is empty."""

    title: str
    topic: str
    aliases: Sequence[str] = ()
    means: str = ""
    formula: str = ""
    range: str = ""
    rewards: str = ""
    use: str = ""
    trap: str = ""
    see: Sequence[str] = ()

    def __str__(self) -> str:
        chapter = TOPICS[self.topic]
        facts = {
            "Also called": ", ".join(self.aliases),
            "Meaning": self.means,
            "Formula": self.formula,
            "Range": self.range,
            "Rewards": self.rewards,
            "Use": self.use,
            "Trap": self.trap,
            "See also": ", ".join(self.see),
            "Chapter": f"{chapter.number}, {chapter.title}",
        }
        lines = [paragraph(text, 80, f"  {label:13}") for label, text in facts.items() if text]
        return "\n".join([self.title, *lines])


@cache
def words() -> list[GlossaryEntry]:
    topics = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [
        GlossaryEntry(title, topic, **facts)
        for topic in topics
        for title, facts in topics[topic].items()
    ]


def entry_of(m: Metric) -> GlossaryEntry:
    """An alias that is only a part of another name, or a name in code, is not worth showing."""
    longer = {a: [m.title, *(b for b in m.aliases if b.startswith(f"{a} "))] for a in m.aliases}
    shown = [
        a for a in m.aliases if "_" not in a and not any(_key(a) in _key(b) for b in longer[a])
    ]
    span = m.range + BETTER[m.better]
    return GlossaryEntry(m.title, m.topic, shown, "", m.formula, span, m.rewards, m.use, m.trap)


def entries(typed: str) -> list[GlossaryEntry]:
    """All that a term names. "Macro F1" names both an average and a metric."""
    found = [word for word in words() if _is_one_of(typed, word.title, *word.aliases)]
    if named := metric_named(typed):
        metric, settings = named
        entry = entry_of(metric)
        if fixed := [f"{k} = {v:g}" for k, v in settings.items() if isinstance(v, int | float)]:
            entry = entry._replace(title=f"{entry.title}, with {' and '.join(fixed)}")
        found += [*(entries(settings["average"]) if "average" in settings else []), entry]
    if found:
        return found
    if re.search(r"@|^(macro|micro|weighted)[-_ ]", typed.lower()):
        lookup(typed)  # which says what is wrong with the cut-off or the average
    known = [name for m in METRICS.values() for name in _names(m)]
    known += [name for word in words() for name in (word.title, *word.aliases)]
    parts = [f"No metric or word is named {typed!r}.", suggest(typed, known)]
    raise InputError(" ".join(filter(None, [*parts, "`metricbook explain` lists them."])))


def metric_named(typed: str) -> tuple[Metric, dict[str, Any]] | None:
    """Like `lookup`, for a name as a book writes it: "Cohen's kappa", "recall at k", "F2 score"."""
    name = re.sub(r"(?i)( at |\s*@\s*)(?=k$|\d+$)", "@", typed.strip())
    name = re.sub(r"(?i)[- ]averaged?(?=[- ])|[-_ ](score|measure)$", "", name)
    for spelling in typed, name:
        with suppress(InputError):
            return lookup(spelling)
        for metric in METRICS.values():
            if _is_one_of(spelling, *_names(metric)):
                variants = metric.variants.items()
                return metric, next((dict(v) for n, v in variants if _is_one_of(spelling, n)), {})
    return None


def _names(metric: Metric) -> list[str]:
    names = [metric.name, *metric.aliases, *metric.variants]
    if "k" in metric.parameters:
        names += [f"{name}@k" for name in (*names, *metric.at_k)]
    return [*names, *(name for name in metric.at_k if len(name) > 1), metric.title]


def _is_one_of(typed: str, *names: str) -> bool:
    """A plural will do, and so will a possessive without its apostrophe."""
    keys = {_key(form) for name in names for form in (name, name.replace("'", ""))}
    key = _key(typed)
    return key in keys or (len(key) > 3 and bool({key.removesuffix(s) for s in ("s", "es")} & keys))


def _key(term: str) -> str:
    """A term without what people write differently: case, spaces, punctuation and spelling."""
    term = normalize("NFKC", term).casefold()
    for one, other in {"β": "beta", "κ": "kappa", "ize": "ise", "’": "'"}.items():
        term = term.replace(one, other)
    term = re.sub(r"(?<=^type.)[12]", lambda digit: "i" * int(digit[0]), term)
    return re.sub(r"'s\b|[^\w@]|_", "", term)
