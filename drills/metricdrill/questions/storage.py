"""A question as JSON and back, so that it outlives the bank and the release that made it.

Every working is stored as its tree, with its values, and nothing stored is ever run as code.
These classes are a part of the formats of the progress file and of an exam's manifest.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from metricbook.working import Table, Value, Working
from metricbook.working.arithmetic import SAME
from metricbook.working.expression import Prose
from metricbook.working.rounding import PLACES

from .formula import BINARY, OPERATORS, SIGNS, Exact
from .mistake import Mistake, Slip
from .picture import Picture
from .question import (
    Block,
    NumericQuestion,
    Option,
    PartsQuestion,
    Question,
    VerbalQuestion,
    WrittenQuestion,
)
from .rich_text import Pieces, Rich
from .scales import Scale

# A whole number, a fraction such as "2/3", or a float as Python writes it.
Numeral = Annotated[
    str, Meta(pattern=r"^-?([0-9]{1,999}(/[1-9][0-9]{0,999})?|[0-9.e+-]{1,30}|inf|nan)$")
]
Place = Annotated[int, Meta(ge=0)]  # of a node, in a question's list of nodes
T = TypeVar("T")


class StoredTable(Struct, tag="table", omit_defaults=True):
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    prose: bool = False


class StoredRich(Struct, tag="rich"):
    pieces: Pieces


StoredText = str | StoredRich


class StoredNode(Struct, array_like=True, omit_defaults=True):
    """One node of a tree. It refers only to nodes that come before it."""

    value: Numeral
    name: str = ""
    sign: str = ""
    operands: tuple[Place, ...] = ()
    cells: tuple[Place | str, ...] | None = None  # of a column: a node or a label for each row
    shown_with: tuple[Place | StoredTable, ...] = ()
    sentence: str = ""
    notes: tuple[str, ...] = ()
    places: Annotated[int, Meta(ge=0, le=20)] = PLACES
    zeros: tuple[int, str] = (0, "")


class StoredOption(Struct, omit_defaults=True):
    text: StoredText
    correct: bool
    feedback: StoredText
    mistake: str | None = None
    working: Place | None = None
    last: bool = False


class _Stored(Struct, kw_only=True, omit_defaults=True):
    id: str
    skill: str
    topic: str
    stem: list[StoredText | StoredTable | Picture]
    hint: StoredText
    points: float = 1


class StoredVerbal(_Stored, kw_only=True, tag="verbal"):
    options: list[StoredOption]


class StoredWritten(_Stored, kw_only=True, tag="written"):
    model: list[StoredText]
    lines: int


class StoredNumeric(_Stored, kw_only=True, tag="numeric"):
    options: list[StoredOption] = []
    nodes: list[StoredNode]
    working: Place
    slips: list[tuple[str, Place]]
    scale: tuple[float | None, float | None, int, int]  # None where there is no limit
    tolerances: list[Exact]
    own_names: bool = False


class StoredParts(_Stored, kw_only=True, tag="parts"):
    parts: list[StoredNumeric]


StoredQuestion = StoredVerbal | StoredWritten | StoredNumeric | StoredParts


class _Bundle(Struct):
    questions: list[StoredQuestion]
    mistakes: dict[str, Mistake]


def dumps(questions: Sequence[Question]) -> bytes:
    """These questions, with the mistakes that they name."""
    mistakes = {mistake.id: mistake for question in questions for mistake in question.mistakes}
    return msgspec.json.encode(_Bundle(list(map(store, questions)), mistakes))


def loads(data: bytes | str) -> list[Question]:
    """Raises ValueError if the data is damaged."""
    bundle = msgspec.json.decode(data, type=_Bundle)
    return [restore(stored, bundle.mistakes) for stored in bundle.questions]


def store(question: Question) -> StoredQuestion:
    if isinstance(question, PartsQuestion):
        return StoredParts(**_store_common(question), parts=[*map(_store_numeric, question.parts)])
    if isinstance(question, NumericQuestion):
        return _store_numeric(question)
    if isinstance(question, WrittenQuestion):
        model = [*map(_store_text, question.model)]
        return StoredWritten(**_store_common(question), model=model, lines=question.lines)
    assert isinstance(question, VerbalQuestion)
    return StoredVerbal(
        **_store_common(question), options=_store_options(question.options, _Tree())
    )


def restore(stored: StoredQuestion, mistakes: Mapping[str, Mistake]) -> Question:
    """Raises ValueError if it refers to a node, a sign or a mistake that is not there."""
    try:
        if isinstance(stored, StoredVerbal):
            options = _restore_options(stored.options, mistakes, [])
            return VerbalQuestion(**_restore_common(stored), options=options)
        if isinstance(stored, StoredWritten):
            model = tuple(map(_restore_text, stored.model))
            return WrittenQuestion(**_restore_common(stored), model=model, lines=stored.lines)
        if isinstance(stored, StoredNumeric):
            return _restore_numeric(stored, mistakes, ())
        parts: list[NumericQuestion] = []
        for part in stored.parts:
            parts.append(_restore_numeric(part, mistakes, tuple(p.working for p in parts)))
        return PartsQuestion(**_restore_common(stored), parts=tuple(parts))
    except LookupError:
        raise ValueError(f"the question {stored.id} is incomplete") from None


def _store_common(question: Question) -> dict[str, Any]:
    stem = [_store_table(b) if isinstance(b, Table) else _store_text(b) for b in question.stem]
    fields = {name: getattr(question, name) for name in _Stored.__struct_fields__}
    return fields | {"stem": stem, "hint": _store_text(question.hint)}


def _restore_common(stored: _Stored) -> dict[str, Any]:
    stem: tuple[Block, ...] = tuple(
        _restore_table(b) if isinstance(b, StoredTable) else _restore_text(b) for b in stored.stem
    )
    fields = {name: getattr(stored, name) for name in _Stored.__struct_fields__}
    return fields | {"stem": stem, "hint": _restore_text(stored.hint)}


def _store_text(text: T) -> T | StoredRich:
    return StoredRich(text.pieces) if isinstance(text, Rich) else text


def _restore_text(stored: T | StoredRich) -> T | str:
    return Rich.of(stored.pieces) if isinstance(stored, StoredRich) else stored


def _store_numeric(question: NumericQuestion) -> StoredNumeric:
    tree, (low, high, places, shown) = _Tree(), question.scale
    return StoredNumeric(
        **_store_common(question),
        working=tree.add(question.working),
        slips=[(mistake.id, tree.add(working)) for mistake, working in question.slips],
        options=_store_options(question.options, tree),
        nodes=tree.nodes,
        scale=(None if math.isinf(low) else low, None if math.isinf(high) else high, places, shown),
        tolerances=[str(number.tolerance) for number in question.numbers],
        own_names=question.own_names,
    )


def _restore_numeric(
    stored: StoredNumeric, mistakes: Mapping[str, Mistake], earlier: tuple[Working, ...]
) -> NumericQuestion:
    nodes, (low, high, *decimals) = _restore_nodes(stored.nodes), stored.scale
    if len(stored.tolerances) != 1 + len(stored.slips):
        raise LookupError
    return NumericQuestion(
        **_restore_common(stored),
        options=_restore_options(stored.options, mistakes, nodes),
        working=nodes[stored.working],
        scale=Scale(
            -math.inf if low is None else low, math.inf if high is None else high, *decimals
        ),
        slips=tuple(Slip(mistakes[id], nodes[place]) for id, place in stored.slips),
        earlier=earlier,
        tolerances=tuple(map(Fraction, stored.tolerances)),
        own_names=stored.own_names,
    )


def _store_options(options: Sequence[Option], tree: "_Tree") -> list[StoredOption]:
    return [
        StoredOption(
            _store_text(option.text),
            option.correct,
            _store_text(option.feedback),
            option.mistake.id if option.mistake else None,
            None if option.working is None else tree.add(option.working),
            option.last,
        )
        for option in options
    ]


def _restore_options(
    options: Sequence[StoredOption], mistakes: Mapping[str, Mistake], nodes: Sequence[Working]
) -> tuple[Option, ...]:
    return tuple(
        Option(
            _restore_text(stored.text),
            stored.correct,
            _restore_text(stored.feedback),
            mistakes[stored.mistake] if stored.mistake else None,
            None if stored.working is None else nodes[stored.working],
            stored.last,
        )
        for stored in options
    )


def _store_table(table: Table) -> StoredTable:
    return StoredTable(table.header, table.rows, isinstance(table, Prose))


def _restore_table(stored: StoredTable) -> Table:
    return (Prose if stored.prose else Table)(stored.header, stored.rows)


class _Tree:
    """The nodes of one question's workings. A node that several of them share is stored once."""

    def __init__(self) -> None:
        self.nodes: list[StoredNode] = []
        self._places: dict[bytes, int] = {}

    def add(self, node: Working) -> int:
        """The place of this node, after those that it is made from."""
        cells = None if node.cells is None else tuple(map(self._cell, node.cells))
        stored = StoredNode(
            _numeral(node.value),
            node.name,
            "" if node.operator is None else SIGNS.get(node.operator, "="),
            tuple(map(self.add, node.operands)),
            cells,
            tuple(
                self.add(item) if isinstance(item, Working) else _store_table(item.table())
                for item in node.shown_with
            ),
            node._sentence,
            node._notes,
            node.places,
            node.zeros,
        )
        place = self._places.setdefault(msgspec.msgpack.encode(stored), len(self.nodes))
        if place == len(self.nodes):
            self.nodes.append(stored)
        return place

    def _cell(self, cell: Working | Value | str) -> int | str:
        if isinstance(cell, str):
            return cell
        return self.add(cell if isinstance(cell, Working) else Working(cell))


def _restore_nodes(stored: Sequence[StoredNode]) -> list[Working]:
    nodes: list[Working] = []
    for node in stored:
        if len(node.operands) != (2 if node.sign in BINARY else bool(node.sign)):
            raise LookupError
        cells = None
        if node.cells is not None:
            cells = [cell if isinstance(cell, str) else nodes[cell] for cell in node.cells]
        working = Working(
            _value(node.value),
            (SAME if node.sign == "=" else OPERATORS[node.sign]) if node.sign else None,
            tuple(nodes[place] for place in node.operands),
            node.name,
            cells=cells,
            head=tuple(cells or ()),
            shown_with=tuple(
                nodes[item] if isinstance(item, int) else _restore_table(item)
                for item in node.shown_with
            ),
            places=node.places,
            zeros=node.zeros,
            _sentence=node.sentence,
            _notes=node.notes,
        )
        nodes.append(working)
    return nodes


def _numeral(value: Value) -> str:
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    return repr(float(value) if isinstance(value, float) else int(value))


def _value(numeral: str) -> Value:
    if "/" in numeral:
        return Fraction(numeral)
    return int(numeral) if numeral.lstrip("-").isdigit() else float(numeral)
