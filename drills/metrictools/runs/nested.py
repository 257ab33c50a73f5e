"""A run or its judgments as nested JSON: {query: {document: value}}."""

import math
import re

from metricbook.metrics.inputs import InputError

from .layouts import TOP_GRADE
from .lines import RunFile, quoted
from .listing import Listing, Number

SHAPE = 'The shape must be {"query": {"document": number}}.'


def is_nested(file: RunFile) -> bool:
    return bool(re.match(r'\{\s*["}]|\[\s*[\[{]', file.start()))


def read_nested(file: RunFile, listing: Listing[Number]) -> None:
    kind = int if listing.of_grades else float
    # Pairs keep a key that is repeated, which a dictionary would silently drop.
    queries = file.as_json(object_pairs_hook=tuple, parse_int=float)
    if not isinstance(queries, tuple):
        raise InputError(f"{file.path} is a JSON array. {SHAPE}")
    for query, pairs in queries:
        where = f"{file.path}, query {quoted(query)}"
        if not isinstance(pairs, tuple):
            raise InputError(f"{where}: its value is not an object. {SHAPE}")
        for document, value in pairs:
            if problem := _problem(document, value, listing.of_grades):
                raise InputError(f"{where}, document {quoted(document)}: {problem}")
        documents = [document for document, _ in pairs]
        listing.add([query] * len(pairs), documents, [kind(value) for _, value in pairs])
    if not listing:
        raise InputError(f"{file.path} has no documents in it. {SHAPE}")


def _problem(document: str, value: object, is_grade: bool) -> str:
    if not isinstance(value, float) or math.isnan(value):
        hint = "Write it without quotation marks." if isinstance(value, str) else SHAPE
        return f"the {'grade' if is_grade else 'score'} is not a number. {hint}"
    if is_grade and not (value.is_integer() and abs(value) <= TOP_GRADE):
        return f"the grade {value:g} is not a whole number within ±{TOP_GRADE:,}."
    return "an id cannot have a line break in it." if "\n" in document else ""
