"""The steps of a calculation, derived from its working, as a teacher would ask them."""

from collections import Counter

from msgspec import Struct

from metricbook.messages import listed
from metricbook.working import Table
from metricbook.working import arithmetic as op

from ..question import NumericQuestion
from . import wording
from .quantities import Quantity, quantity
from .wording import Group

MOST = 8
SHORT = 4  # a walk with fewer steps than this takes its last formula in pieces
LONG = 5  # operations; a formula with more is taken in pieces too
COUNTS = ["TP", "FP", "FN", "TN"]  # asked together, in this order, unless a table gives them


class Step(Struct, frozen=True):
    """One thing to work out. The `answer` to a row is a list, with `labels` for its numbers."""

    name: str
    ask: str
    answer: float | list[float]
    labels: tuple[str, ...]
    task: str  # `ask`, less what to type
    quantities: Group
    key: Quantity  # the result that it leads to

    @property
    def is_last(self) -> bool:
        return self.key in self.quantities


def steps(question: NumericQuestion) -> tuple[Step, ...]:
    """Two to eight steps. The answer to the last is the key."""
    key = quantity(question, question.working)
    groups, pieces = _plan(question, key)
    names = _distinct([_name(group, pieces) for group in groups], groups)
    made, said = [], ""
    for number, (name, group) in enumerate(zip(names, groups, strict=True)):
        task = wording.ask(group, groups[:number], pieces.get(group[0]), said)
        said += task
        typing = wording.typing(group, question.scale.instruction if key in group else "")
        values = [float(each.value) for each in group]
        answer = values if group[1:] else values[0]
        labels = wording.labels(group) if group[1:] else ()
        made.append(Step(name, f"{task} {typing}", answer, labels, task, group, key))
    return tuple(made)


def _plan(
    question: NumericQuestion, key: Quantity
) -> tuple[list[Group], dict[Quantity, wording.Piece]]:
    """What is asked together, in order, and which of it is a piece of a longer formula."""
    everything = key.all()
    tables = [block for block in question.stem if isinstance(block, Table)]
    printed = {cell for t in tables for cell in (*t.header, *(row[0] for row in t.rows))}
    terms = {part for each in everything if each.is_total for part in each.operands}
    hidden = key.chosen()

    def wanted(each: Quantity) -> bool:
        if each in hidden or (each.is_total and len(each.operands) < 2 and not each.row):
            return False  # the step beside it has the same answer
        if each.term.ask or each.term.asked is False:
            return bool(each.term.ask)
        if each.operator is None:
            return bool(each.term.asked) and each.name not in printed.intersection(COUNTS)
        return bool(each.name) or each.is_total or each in terms

    asked = {each for each in everything if wanted(each)} | {key}
    groups = _grouped(everything, asked)
    for spare in _is_found_row, _is_bare_total:
        if len(groups) > MOST:
            groups = [group for group in groups if key in group or not spare(group[0])]
    groups = groups[-MOST:]

    pieces: dict[Quantity, wording.Piece] = {}
    for whole, *others in reversed(groups):
        limit = 1 if whole is key and len(groups) < SHORT else LONG
        if not (others or whole.term.ask) and _size(whole) > limit:
            more = _pieces(whole, whole, anything=len(groups) == 1)
            pieces |= more if len(groups) + len(pieces) + len(more) <= MOST else {}
    asked = {each for group in groups for each in group} | pieces.keys()
    return _grouped(everything, asked if len(asked) > 1 else {*key.inputs(), key}), pieces


def _grouped(everything: list[Quantity], asked: set[Quantity]) -> list[Group]:
    """A row of a table is one step. So are the numbers to find, and one formula used again."""
    groups: dict[object, list[Quantity]] = {}
    for each in filter(asked.__contains__, everything):
        together: object = each
        if each.row:
            together = each.row.total, each.row.outer, each.title
        elif each.operator is None and not each.term.ask:
            together = "found"
        elif each.name and not (each.is_total or each.term.ask) and each is not everything[-1]:
            together = each.formula if any(each.inputs()) else each
        groups.setdefault(together, []).append(each)
    if found := groups.get("found"):
        found.sort(key=lambda each: [*COUNTS, each.name].index(each.name))
    place = {each: number for number, each in enumerate(everything)}

    def turn(group: list[Quantity]) -> int:
        """Numbers are found when the first is needed, and worked out when the last can be."""
        early = group is found or (_is_found_row(group[0]) and group[0].name in COUNTS)
        return (min if early else max)(place[each] for each in group)

    ordered = sorted(groups.values(), key=turn)
    return [tuple(group) for group in ordered]


def _is_found_row(each: Quantity) -> bool:
    return each.operator is None and each.row is not None


def _is_bare_total(each: Quantity) -> bool:
    return each.is_total and not each.name


def _size(each: Quantity) -> int:
    """How many operations its formula has."""
    if each.operator is None or each.is_total:
        return 0
    return 1 + sum(_size(part) for part in each.operands if not part.name)


def _pieces(each: Quantity, whole: Quantity, anything: bool) -> dict[Quantity, wording.Piece]:
    """The halves of a fraction, and what is under a root. With `anything`, any operand will do."""
    roles = {op.DIVIDE: ("numerator", "denominator"), op.SQRT: ("number under the root",)}
    usual = roles.get(each.operator or op.SAME, ("first part", "second part") if anything else ())
    pieces = {}
    for role, part in zip(usual, each.operands, strict=False):
        # Rounded to three decimals, a tiny piece would spoil what follows.
        sound = anything or abs(float(part.value)) >= 0.1
        if not part.name and _size(part) and any(part.inputs()) and sound:
            pieces[part] = wording.Piece(role, whole)
            pieces |= _pieces(part, whole, False) if _size(part) > LONG else {}
    return pieces


def _name(group: Group, pieces: dict[Quantity, wording.Piece]) -> str:
    first = group[0]
    if first in pieces:
        return pieces[first].role
    titles = list(dict.fromkeys(each.title for each in group))
    shared = [w for w in titles[0].split() if all(w in title.split() for title in titles)]
    if first.operator and titles[1:] and shared:
        return " ".join(shared).removesuffix(" of")
    return listed(titles)


def _distinct(names: list[str], groups: list[Group]) -> list[str]:
    """Where two steps would have one name, each says what it is for."""
    counts, distinct = Counter(names), []
    for number, (name, (first, *_)) in enumerate(zip(names, groups, strict=True), 1):
        if counts[name] > 1 and number < len(names):
            row = first.row
            whose = (row.outer.label if row.outer else row.total) if row else f"step {number}"
            name = f"{name} for {whose}"
        distinct.append(name)
    return distinct
