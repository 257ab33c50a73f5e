"""The sentences that ask a step, and that explain a formula."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metricbook.messages import listed
from metricbook.working import arithmetic as op
from metricbook.working import show
from metricbook.working.layout import Equation
from metricbook.working.notation import Notation

from ..question import NumericQuestion
from .quantities import Quantity, quantity

Group = tuple[Quantity, ...]  # the numbers that one step asks for


class Piece(NamedTuple):
    """What an unnamed part of a formula is to the `whole`, such as its denominator."""

    role: str
    whole: Quantity


def ask(group: Group, earlier: Sequence[Group], piece: Piece | None, said: str) -> str:
    """What to do. A name is explained unless the `earlier` steps have asked for it or `said` it."""
    first = next((each for each in group if each.operator), group[0])
    done = {each: number for number, step in enumerate(earlier, 1) for each in step}
    outer = first.row and first.row.outer
    opening = f"Take {outer.label}. " if outer and outer.label else ""
    if first.term.ask:
        return opening + first.term.ask
    if first.operator is None:
        return opening + _finding(group)
    terms = [part for each in group for part in each.operands]
    if first.is_total and terms and all(part in done for part in terms):
        return opening + _totalling(group, done)

    if piece:
        whole = piece.whole
        task = f"The formula is {_equation(whole)}. Work out the {piece.role}, {first.formula}."
    elif group[1:] and not first.row:
        task = f"Work out {listed(labels(group))}. Each is {first.formula}, on its own numbers."
    elif first.term.means:
        task = f"Work out {first.term.means}: {_equation(first)}."
    else:
        task = f"{'For each row, work' if first.row else 'Work'} out {_equation(first)}."
    notes = [n for n in dict.fromkeys(_notes(first, done, alone=not group[1:])) if n not in said]
    return opening + task + (f" Here {listed(notes, ', and ')}." if notes else "")


def typing(group: Group, instruction: str) -> str:
    """How many numbers to type, in what order, and how finely."""
    if not instruction and any(_longer(each, 2) for each in group):
        small = any(abs(float(each.value)) < 0.1 and _longer(each, 3) for each in group)
        instruction = "Keep five decimal places." if small else "Three decimal places are enough."
    count, names = f"Type {len(group)} numbers with spaces between them", labels(group)
    if not group[1:]:
        count = "Type one number"
    elif not group[0].row:
        count += ", in that order"
    elif not group[0].row.label:
        count += ", in the order of the question"
    elif names[2:] and all(name.endswith(f" {number}") for number, name in enumerate(names, 1)):
        count += f", from {names[0]} to {names[-1]}"
    else:
        count += f", in this order: {', '.join(names)}"
    return f"{count}. {instruction}".strip()


def labels(group: Group) -> tuple[str, ...]:
    return tuple(
        (each.row.label or f"row {each.row.number + 1}") if each.row else each.title
        for each in group
    )


def explained(question: NumericQuestion, notation: Notation) -> list[Equation | str]:
    """The formula and the formulas of its parts, with no numbers, and then what the names mean."""
    key = quantity(question, question.working)
    hidden = key.chosen()
    everything = [each for each in key.all() if each not in hidden]
    formulas, meanings, advice = {}, {}, []
    for each in everything:
        has_formula = each.operator is not op.SAME and any(each.inputs())
        if has_formula and (each.name or each is key):
            name = notation.word(each.name or "answer")
            formulas[each.title] = Equation(name, (("=", notation.formula(each.working)),))
        if each.name and each.term.means and (each.is_total or not has_formula):
            meanings[each.name] = f"{_quoted(each.name)} is {each.term.means}."
        elif each.term.ask and not has_formula and not each.row:
            advice.append(re.sub(r" [^.]*\?$", "", each.term.ask))
    if any(each.operator is op.SUM for each in everything):
        meanings["Σ"] = "Σ means the sum over all the rows."
    paragraphs = filter(None, map(" ".join, [meanings.values(), advice]))
    return [*reversed(formulas.values()), *paragraphs] or [*filter(None, [question.hint])]


def _finding(group: Group) -> str:
    wanted = {_quoted(each.title): each.term.means for each in group}
    if not all(wanted.values()):
        return f"Find {listed(wanted)} from the question."
    (name, means), *more = wanted.items()
    if more:
        return " ".join(["Find these numbers.", *(f"{n} is {m}." for n, m in wanted.items())])
    return f"Find {name}, {means}."


def _totalling(group: Group, done: dict[Quantity, int]) -> str:
    first = group[0]
    places = sorted({done[part] for each in group for part in each.operands})
    source = f"the numbers of step{'s' if places[1:] else ''} {listed(places)}"
    task = f"Take the largest of {source}" if first.operator is op.MAX else f"Add up {source}"
    task += ", each step by itself." if group[1:] else "."
    if not first.name:
        return task
    means = f", {first.term.means}" if first.term.means else ""
    return f"{task} That gives {_quoted(first.name)}{means}."


def _notes(each: Quantity, done: dict[Quantity, int], alone: bool) -> Iterator[str]:
    """What the names in its formula stand for. Failing all else, a name is given its value."""
    for part in each.inputs():
        name = _quoted(part.name) if part.name else part.title
        if part in done:
            if not part.name:
                yield f"{name} is the sum from step {done[part]}"
        elif part.is_total and len(part.operands) == 1 and part.operands[0] in done:
            yield f"{name} is just the number from step {done[part.operands[0]]}"
        elif part.is_total and not part.name:
            yield f"{name} is the {'sum' if part.operator is op.SUM else 'largest'} over all rows"
            yield from _notes(part, done, False)
        elif part.operator:
            yield f"{name} is {part.formula}"
            yield from _notes(part, done, alone)
        elif part.term.means:
            yield f"{name} is {part.term.means}"
        elif alone and not part.row:
            yield f"{name} is {show(part.value, 6)}"


def _longer(each: Quantity, places: int) -> bool:
    """Whether it has more decimal places than these."""
    return round(float(each.value), places) != round(float(each.value), 9)


def _equation(each: Quantity) -> str:
    return f"{each.name} = {each.formula}" if each.name else each.formula


def _quoted(name: str) -> str:
    """A name that is made of ordinary words would be lost in a sentence."""
    return f'"{name}"' if re.search("[a-z]{3}", name) else name
