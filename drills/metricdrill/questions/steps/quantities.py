"""A working taken apart into single numbers: one for each cell of a table, and each only once."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from metricbook.working import Table, Value, Working, show
from metricbook.working import arithmetic as op
from metricbook.working.notation import TEXT
from metricbook.working.rounding import PLACES, round_half_up
from metricbook.working.rows import length

from ..question import PARTS, NumericQuestion
from .terms import Term, term

LOOKED_UP = op.LN, op.LOG2, op.EXP, op.SQRT  # by hand, these come rounded from a table


class Row(NamedTuple):
    """A row of the table that `total` adds up. That table may itself belong to an `outer` row."""

    total: str
    number: int
    label: str
    outer: "Row | None"


class Quantity(Struct, frozen=True, eq=False, dict=True):
    """One number. A total has an operand for each row. A choice is made among those `before` it."""

    name: str
    value: Value
    operator: op.Operator | None
    operands: tuple["Quantity", ...]
    row: Row | None
    term: Term
    source: Working
    before: tuple["Quantity", ...] = ()

    @property
    def is_total(self) -> bool:
        return self.operator in (op.SUM, op.MAX)

    @cached_property
    def working(self) -> Working:
        """Its own line of working, down to the nearest names."""
        if self.is_total:
            return self.source.called(self.name).after(*self.source.context)
        parts = tuple(
            Working(part.value, name=part.title) if part.name or part.is_total else part.working
            for part in self.operands
        )
        return Working(self.value, self.operator, parts, self.name, places=self.source.places)

    @cached_property
    def title(self) -> str:
        return TEXT.title(self.working)

    @property
    def formula(self) -> str:
        return TEXT.formula(self.working)

    def inputs(self) -> Iterator["Quantity"]:
        """The names and totals that its formula mentions."""
        for part in self.operands:
            yield from [part] if part.name or part.is_total else part.inputs()

    def all(self) -> list["Quantity"]:
        """Itself and all that it needs, each after what it is made from."""
        below = (each for part in self.before + self.operands for each in part.all())
        return [*dict.fromkeys(below), self]

    def chosen(self) -> set["Quantity"]:
        """What a choice picks without listing it first. To name that would give the choice away."""
        choices = (each for each in self.all() if each.operator is op.SAME)
        return {part for each in choices for part in each.operands if part not in each.before}

    def redone(self, written: Mapping["Quantity", float], rounding: bool) -> float:
        """Its value from numbers that were `written` down, and perhaps `rounding` on the way."""

        def value(part: Quantity) -> float:
            if part in written:
                return written[part]
            result = part.redone(written, rounding)
            rounded = rounding and (part.name or part.operator in LOOKED_UP) and part.operator
            return (
                float(round_half_up(result, PLACES)) if rounded and op.is_finite(result) else result
            )

        if self.operator is None:
            return float(self.value)
        values = [value(part) for part in self.operands]
        return float(self.operator.apply(*[values] if self.is_total else values))


def quantity(question: NumericQuestion, working: Working) -> Quantity:
    """The result of the question's own working, or of a miscalculation of it."""
    reader = _TreeReader(question, working)
    result = reader.read(working, (), None)
    if result.before or result.is_total:
        return result
    # Of the steps that are shown before it, those that it needs keep their order.
    shown, needed = [reader.read(step, (), None) for step in working.context], result.all()[:-1]
    return replace(result, before=tuple(step for step in shown if step in needed))


class _TreeReader:
    def __init__(self, question: NumericQuestion, root: Working) -> None:
        self.question, self.root = question, root
        self.known: dict[object, Quantity] = {}

    def read(
        self, node: Working, above: tuple[str, ...], row: Row | None, name: str = ""
    ) -> Quantity:
        """`above` names the steps that it is a part of. `name` is one that replaces its own."""
        name = name or node.name
        if row and node.cells is not None:
            cell = node.cells[row.number]
            node = cell if isinstance(cell, Working) else Working(op.as_typed(cell))
        skill, topic = self.question.skill, self.question.topic
        meaning = term(name or (TEXT.title(node) if node.operator else ""), (skill, *above, topic))
        meaning = Term() if self.question.own_names else meaning
        within = (*above, node.name or name)
        for letter, key in zip(PARTS, self.question.earlier, strict=False):
            if name and key.name == name and key == node:
                meaning = Term(f"the answer to part ({letter})", asked=True)
                return self._once(Quantity(name, node.value, None, (), None, meaning, node))
        if node.operator is None and name and not row and (source := self._source(node)):
            return self.read(source[0], above, None)
        if node.operator is op.SAME and not meaning.ask:  # it only renames
            return self.read(node.operands[0], within, row, name)

        rivals = node.context if node.operator is op.SAME else ()
        before = tuple(self.read(rival, within, row) for rival in rivals)
        if node.is_total:
            (each,) = node.operands
            rows = self._rows(node, name, row, term(TEXT.title(each), (skill, *within, topic)))
            operands = tuple(self.read(each, within, inner) for inner in rows)
        else:
            shared = row.outer if row and node.is_column else row  # as the mean is, by every row
            operands = tuple(
                self.read(part, within, row if part.is_column else shared) for part in node.operands
            )
        value = node.value
        if node.operator and node.is_column:
            value = node.operator.apply(*[part.value for part in operands])
        return self._once(
            Quantity(name, value, node.operator, operands, row, meaning, node, before)
        )

    def _source(self, number: Working) -> list[Working]:
        """The step, shown before the result, that gives this number. "pooled TP" gives TP."""
        steps = (step for step in self.root.context if step.operator and step == number)
        return [step for step in steps if f" {step.name}".endswith(f" {number.name}")]

    def _rows(self, total: Working, name: str, outer: Row | None, each: Term) -> list[Row]:
        """Rows are labelled as in the working, or failing that as in the question."""
        numbers = [str(n + 1) for n in range(length(total.operands[0]))]
        tables = (block for block in self.question.stem if isinstance(block, Table))
        nouns = (table.header[0] for table in tables if list(table.header[1:]) == numbers)
        noun = each.row or next(nouns, "")
        labels = [noun and f"{noun} {number}" for number in numbers]
        sides = [side for side in total.context if side.cells is not None]
        if sides:
            cells = [cell if isinstance(cell, str) else show(cell) for cell in sides[0].cells]
            noun = each.row or sides[0].name
            labels = [cell if cell[1:2].isalpha() else f"{noun} {cell}" for cell in cells]
        title = name or TEXT.title(total)
        return [Row(title, number, label, outer) for number, label in enumerate(labels)]

    def _once(self, new: Quantity) -> Quantity:
        return self.known.setdefault(
            (new.name, new.value, new.operator, new.operands, new.row), new
        )
