"""What a run or its judgments list for each query, packed small."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, TypeVar

from metricbook.metrics.inputs import InputError

from .lines import Lines, quoted

Number = TypeVar("Number", int, float)


class Listing(Mapping[str, dict[str, Number]]):
    """For each query, each document's score or grade.

    A dictionary is built only when its query is looked up, since a million small objects are slow
    to keep. That is also when a repeated document is refused.
    """

    def __init__(self, file: Lines, typecode: str, remedy: str) -> None:
        self._file, self._remedy = file, remedy
        self._ids: dict[str, list[str]] = defaultdict(list)  # each is one id, or many with spaces
        self._numbers: dict[str, array[Any]] = defaultdict(lambda: array(typecode))

    def add(self, queries: list[str], documents: list[str], numbers: list[Number]) -> None:
        ids, values = self._ids, self._numbers
        if len(set(queries[:8])) > 2:  # interleaved, so not worth grouping
            for query, document, number in zip(queries, documents, numbers, strict=True):
                ids[query].append(document)
                values[query].append(number)
            return
        end = 0
        for query, same in groupby(queries):
            start, end = end, end + len(list(same))
            ids[query].append(" ".join(documents[start:end]))
            values[query].fromlist(numbers[start:end])

    def __getitem__(self, query: str) -> dict[str, Number]:
        if query not in self:
            raise KeyError(query)
        documents = " ".join(self._ids[query]).split(" ")
        found = dict(zip(documents, self._numbers[query], strict=True))
        if len(found) < len(documents):
            raise self._repeat(query)
        return found

    def __contains__(self, query: object) -> bool:
        return query in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def _repeat(self, query: str) -> InputError:
        path = self._file.path
        seen: dict[str, int] = {}
        for number, fields in self._file.records():
            if fields[0] == query and (first := seen.setdefault(fields[2], number)) != number:
                return InputError(
                    f"{path}, lines {first} and {number}: query {quoted(query)} has document "
                    f"{quoted(fields[2])} twice. {self._remedy}"
                )
        return InputError(f"{path} changed while it was being read. Try again.")
