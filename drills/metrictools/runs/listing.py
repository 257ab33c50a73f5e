"""What a run or its judgments list for each query, packed small."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import neg
from typing import Any, TypeVar

from metricbook.metrics.inputs import InputError

from .lines import RunFile, quoted

Number = TypeVar("Number", int, float)


class Listing(Mapping[str, dict[str, Number]]):
    """For each query, each document's score or grade.

    A dictionary is built only when its query is looked up, since a million small objects are slow
    to keep. That is also when a repeated document is refused. A judgment may be repeated with the
    same grade, and is counted in `repeats`.
    """

    def __init__(self, file: RunFile, kind: type[Number]) -> None:
        self._file, self.of_grades = file, kind is int
        typecode = "l" if self.of_grades else "d"
        self.repeats: dict[str, int] = {}
        self._ids: dict[str, list[str]] = defaultdict(list)  # each is one id, or one a line
        self._numbers: dict[str, array[Any]] = defaultdict(lambda: array(typecode))

    def add(self, queries: list[str], documents: list[str], numbers: list[Any]) -> None:
        ids, values = self._ids, self._numbers
        if len(set(queries[:8])) > 2:  # interleaved, so not worth grouping
            for query, document, number in zip(queries, documents, numbers, strict=True):
                ids[query].append(document)
                values[query].append(number)
            return
        end = 0
        for query, same in groupby(queries):
            start, end = end, end + len(list(same))
            ids[query].append("\n".join(documents[start:end]))
            values[query].fromlist(numbers[start:end])

    def __getitem__(self, query: str) -> dict[str, Number]:
        if query not in self:
            raise KeyError(query)
        documents = "\n".join(self._ids[query]).split("\n")
        found = dict(zip(documents, self._numbers[query], strict=True))
        if len(found) < len(documents):
            self._check_repeats(query, documents)
            self.repeats[query] = len(documents) - len(found)
        return found

    def numbers(self) -> "list[array[Any]]":
        """Each query's numbers, in the order of the file."""
        return list(self._numbers.values())

    def discard(self, query: str) -> None:
        self._ids.pop(query, None)
        self._numbers.pop(query, None)

    def negate(self) -> None:
        for numbers in self._numbers.values():
            numbers[:] = array(numbers.typecode, map(neg, numbers))

    def __contains__(self, query: object) -> bool:
        return query in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def _check_repeats(self, query: str, documents: list[str]) -> None:
        numbers = self._numbers[query]
        seen: dict[str, int] = {}
        for place, document in enumerate(documents):
            first = seen.setdefault(document, place)
            if first == place or (self.of_grades and numbers[first] == numbers[place]):
                continue
            lines = [number for number, fields in self._file.records() if fields[0] == query]
            lines = lines[-len(documents) :]  # less a header
            known = len(lines) == len(documents)  # which they are not in JSON
            where = f", lines {lines[first]} and {lines[place]}" if known else ""
            grades = f", with grades {numbers[first]} and {numbers[place]}. Keep one grade for it."
            raise InputError(
                f"{self._file.path}{where}: query {quoted(query)} has document {quoted(document)} "
                f"twice{grades if self.of_grades else '. Keep only its best score.'}"
            )
