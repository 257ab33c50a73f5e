"""How a part follows from the parts before it: a formula, as data, to redo on other numbers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Annotated

from msgspec import Meta, Struct

from metricbook.working import Value, Working, given, step
from metricbook.working import arithmetic as op
from metricbook.working.expression import apply
from metricbook.working.rows import length, row

Exact = Annotated[str, Meta(pattern=r"^-?[0-9]{1,400}(/[1-9][0-9]{0,400})?$")]  # such as "2/3"

BINARY = {"+": op.ADD, "-": op.SUBTRACT, "*": op.MULTIPLY, "/": op.DIVIDE, "^": op.POWER}
UNARY = {
    "square": op.SQUARE, "negate": op.NEGATE, "abs": op.ABS, "sqrt": op.SQRT, "ln": op.LN,
    "log2": op.LOG2, "exp": op.EXP,
}  # fmt: skip
OPERATORS = BINARY | UNARY | {"sum": op.SUM, "max": op.MAX}
SIGNS = {operator: sign for sign, operator in OPERATORS.items()}


class Formula(Struct, frozen=True, omit_defaults=True):
    """An operator and its operands, or else a number. It is the key of `part`, if that is set."""

    name: str = ""
    number: Exact = "0"
    sign: str = ""
    operands: tuple["Formula", ...] = ()
    part: int | None = None  # counted from 0

    def __post_init__(self) -> None:
        needs = {"": 0} | dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2)
        needs |= dict.fromkeys(("sum", "max"), max(1, len(self.operands)))
        if needs.get(self.sign) != len(self.operands):
            raise ValueError("a formula is incomplete")

    def uses(self, answered: Mapping[int, object]) -> list[int]:
        """Which of these parts it takes. One that is not among them is worked out afresh."""
        if self.part is not None and self.part in answered:
            return [self.part]
        return sorted({part for operand in self.operands for part in operand.uses(answered)})

    def on(self, answers: Mapping[int, Value]) -> Working:
        """Its working, with these answers in place of those parts' keys."""
        if self.part is not None and self.part in answers:
            return given(self.name, answers[self.part])
        if not self.sign:
            return given(self.name, Fraction(self.number))
        operands = [operand.on(answers) for operand in self.operands]
        if self.sign == "^":  # exactly, a large answer as the exponent would never finish
            operands[1] = Working(float(operands[1]), name=operands[1].name)
        if self.sign == "sum":
            result = reduce(Working.__add__, operands)
        elif self.sign == "max":
            result = max(operands)
        else:
            result = apply(OPERATORS[self.sign], *operands)
        return step(self.name, result) if self.name else result


def formula(node: Working, earlier: Sequence[Working]) -> Formula:
    """A step with the name and the value of an earlier key is that part. The rest is constant."""
    same = (i for i, key in enumerate(earlier) if key.name == node.name and key == node)
    part, below = next(same, None), node.operands
    if node.is_total:
        below = tuple(_term(below[0], i) for i in range(length(below[0])))
    operands = tuple(formula(operand, earlier) for operand in below)
    if node.operator and any(operand.operands or operand.part is not None for operand in operands):
        if node.operator is op.SAME:
            return Formula(node.name, sign="sum", operands=operands, part=part)
        return Formula(node.name, sign=SIGNS[node.operator], operands=operands, part=part)
    return Formula(node.name, str(Fraction(node.value)), part=part)


def _term(term: Working, index: int) -> Working:
    """One row of a total. A whole working in a column keeps its own name."""
    cell = None if term.cells is None else term.cells[index]
    return cell if isinstance(cell, Working) else row(term, index)
