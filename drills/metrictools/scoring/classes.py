"""Several --score columns: which class each one is the probability of."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from metricbook.messages import how_many
from metricbook.metrics.classes import ByClass
from metricbook.metrics.columns import in_floats
from metricbook.metrics.door import pair
from metricbook.metrics.inputs import InputError, quoted

from .columns import Array, Labelled, SheetColumn, label_key, unite
from .predictions import Predictions

WORD = re.compile(r"[^\W\d_]+|\d+(\.\d+)?|.")
USUAL_PREFIX = re.compile(r"^(p|probs?|proba|probability|score)[\W_]", re.IGNORECASE)
AGAINST_THE_REST = (
    "roc_auc scores each class against the rest, and takes the mean. brier adds the classes up, "
    "so it runs from 0 to 2."
)


def by_class(rows: Array, truth: Labelled, outputs: Sequence[SheetColumn]) -> Predictions:
    """The rows with a probability for each class, and the likeliest class as the prediction."""
    names = [each.name for each in outputs]
    known = dict(zip(truth.keys, truth.spellings, strict=True))
    keys, spellings = _match(names, known)
    classes, (actual, places), notes = unite(truth, Labelled(np.arange(len(keys)), keys, spellings))
    scores = np.column_stack([outputs[i].numbers for i in places.argsort()])
    for each in outputs:
        if (outside := np.abs(each.numbers - 0.5) > 0.5).any():
            raise InputError(
                f"{each.sheet.where(rows[outside.argmax()], each.index)}: "
                f"{each.numbers[outside.argmax()]:g} is not a probability, from 0 to 1. Several "
                "--score columns must be probabilities; scores or logits need a softmax first."
            )
    try:
        with in_floats():
            notes += ByClass(*pair(actual, scores)).notes
    except InputError as error:
        named = re.sub(r"^\w+\[(\d+)\]", lambda m: f"row {rows[int(m[1])]}", str(error))
        raise InputError(f"In the --score columns, {named}") from None

    if unknown := [name for name, key in zip(names, keys, strict=True) if key not in known]:
        notes.append(
            f"These columns are for classes that are never in the truth: {quoted(unknown)}."
        )
    tied = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) > 1
    if tied.any():
        notes.append(
            f"In {how_many(int(tied.sum()), 'row')}, classes tie for likeliest, and the first of "
            "them in sorted order is predicted."
        )
    data = Predictions("multiclass", rows, actual, scores.argmax(axis=1), scores, classes=classes)
    return data.noting(notes)


def _match(names: Sequence[str], known: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The key and the spelling of each column's class, which may be one that is never true."""
    spaced = {key.replace("_", " "): key for key in known} | {key: key for key in known}
    columns: dict[str, str] = {}
    spellings = []
    for name in names:
        spelt = (each for part in _parts(name) for each in (part, part.replace("_", " ")))
        parts = (key for each in spelt for key in (each, label_key(each)))
        bare = USUAL_PREFIX.sub("", name)
        key = next((spaced[part] for part in parts if part in spaced), label_key(bare))
        if key in columns:
            raise InputError(
                f"Columns {columns[key]!r} and {name!r} both name the class "
                f"{known.get(key, bare)!r}. Repeat --score with one column for each class. "
                "To compare two models, use --against."
            )
        columns[key] = name
        spellings.append(known.get(key, bare))
    if missing := [spelling for key, spelling in known.items() if key not in columns]:
        raise InputError(
            f"Several --score columns are one for each class, but none is named for "
            f"{quoted(missing)}. Give one a name such as {f'p_{missing[0]}'!r}. "
            "To compare two models, use --against."
        )
    return list(columns), spellings


def _parts(name: str) -> Iterator[str]:
    """The parts of a name that may be its class: its ends, as in p_cat, then its starts."""
    yield name
    name = name.rstrip(")]")
    cuts = [found.start() for found in WORD.finditer(name)]
    yield from (name[cut:] for cut in cuts)
    yield from (name[:cut] for cut in reversed(cuts))
