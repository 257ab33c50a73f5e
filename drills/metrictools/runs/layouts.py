"""What the fields of a line hold, in each layout of a run or of judgments."""

import math
import re
from typing import Any, NamedTuple

from metricbook.messages import how_many
from metricbook.metrics.inputs import InputError

from ..tables.numbers import as_number, floats
from .lines import quoted

TOP_GRADE = 10**9
NO_SPACES = "An id cannot have a space in it."


class LineLayout(NamedTuple):
    """The query is always the first field. Ids are text, so 007 is not 7."""

    width: int
    document_at: int
    value_at: int
    value: str  # what that field is called
    rule: str  # the layout, as a message gives it

    def read_chunk(self, text: str) -> tuple[list[str], list[str], list[Any]]:
        """The queries, documents and values of many lines. ValueError unless all are plain."""
        fields, lines = text.replace("\n", " \0 ").split(), text.count("\n")
        step = self.width + 1
        if len(fields) != lines * step or fields[self.width :: step].count("\0") != lines:
            raise ValueError
        queries, documents, values = (fields[i::step] for i in (0, self.document_at, self.value_at))
        has_comment = "#" in text and any(query.startswith("#") for query in queries)
        has_odd_rank = self.value == "score" and not "".join(fields[3::step]).isdecimal()
        if has_comment or has_odd_rank or (self.width == 3 and '"' in text):
            raise ValueError
        return queries, documents, _grades(values) if self.value == "grade" else _scores(values)

    def read_line(self, line: str, fields: list[str]) -> tuple[str, str, Any]:
        """The query, document and value of any line, or an error that names its fault."""
        self._check_width(line.strip(), fields)
        if self.width == 3:  # BEIR writes these as a table, so an id may be in quotation marks
            fields = list(map(_unquoted, fields))
        read = self._grade if self.value == "grade" else self._score
        return fields[0], fields[self.document_at], read(fields)

    def _check_width(self, line: str, fields: list[str]) -> None:
        if len(fields) < self.width or len(fields) > self.width == 3:
            found = f"{quoted(line)} has {how_many(len(fields), 'field')}. {self.rule}"
            hint = " Separate them with spaces or tabs." if set(line) & set(",;|") else ""
            raise InputError(found + (hint if len(fields) < self.width else f" {NO_SPACES}"))
        if len(fields) > self.width and len(cells := line.split("\t")) >= self.width:
            for cell in cells[:3]:
                if len(cell.split()) > 1:
                    raise InputError(f"{quoted(cell)} has a space in it, and an id cannot.")

    def _score(self, fields: list[str]) -> float:
        text = fields[self.value_at]
        if (score := as_number(text)) is None:
            hint = "Write it as in 1234.5." if "," in text else self.rule
            raise InputError(f"the {self.value} {quoted(text)} is not a number. {hint}")
        if math.isnan(score):
            raise InputError(f"the {self.value} is {text}, which has no place in an order.")
        # The rank is never used, but it shows when the fields are out of place.
        rank = as_number(fields[3]) if self.width > 3 else 1
        shifted = rank is None and len(fields) > 5 and as_number(fields[5]) is not None
        if shifted or (rank is not None and rank % 1 > 0):
            hint = NO_SPACES if shifted else self.rule
            raise InputError(f"the rank {quoted(fields[3])} is not a whole number. {hint}")
        return score

    def _grade(self, fields: list[str]) -> int:
        text, *after = fields[self.value_at :]
        if after and as_number(after[0]) is not None:
            raise InputError(
                f"the grade could be {quoted(text)} or {quoted(after[0])}. {self.rule} "
                "Delete any other column, and any space in an id."
            )
        if (grade := as_number(text)) is None or not grade.is_integer():
            raise InputError(f"the grade {quoted(text)} is not a whole number. {self.rule}")
        if abs(grade) > TOP_GRADE:
            raise InputError(f"the grade {quoted(text)} is beyond ±{TOP_GRADE:,}.")
        return int(grade)


RUN = LineLayout(6, 2, 4, "score", "A run's line is: query Q0 document rank score tag.")
QRELS = LineLayout(4, 2, 3, "grade", "A judgment's line is: query 0 document grade.")
SHORT_RUN = LineLayout(3, 1, 2, "rank or score", "Lines here are: query document rank (or score).")
SHORT_QRELS = LineLayout(3, 1, 2, "grade", "Lines here are: query document grade.")


def _scores(texts: list[str]) -> list[float]:
    if math.isnan(sum(numbers := floats(texts))):
        raise ValueError
    return numbers


def _grades(texts: list[str]) -> list[int]:
    grade = {spelling: int(spelling) for spelling in set(texts)}
    if max(map(abs, grade.values())) > TOP_GRADE:
        raise ValueError
    return list(map(grade.__getitem__, texts))


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")+"', field) else field
