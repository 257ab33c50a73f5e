"""One class against the rest, and macro against micro, from a matrix of three classes."""

from itertools import chain, product
from typing import NamedTuple

import metricbook as mb
from metricbook.metrics.counts import Matrix
from metricbook.working import Working, column, total
from metricdrill.questions.question import Block

from ...calculation import Problem, calculation, with_setting
from ...catalogue import slip
from ...dice import Dice
from ..classification import slips as confused
from ..stem_tables import table
from . import slips as wrong

# The classes are in alphabetical order, as the working lists them. Then comes the commonest.
SORTERS = (
    ("A sentiment model", "reviews", ("negative", "neutral", "positive"), "positive"),
    ("A ticket router", "tickets", ("billing", "delivery", "returns"), "delivery"),
    ("A voice assistant", "requests", ("music", "timer", "weather"), "music"),
    ("A recycling robot", "objects", ("glass", "metal", "paper"), "paper"),
    ("A wildlife camera", "photos", ("badger", "deer", "fox"), "deer"),
    ("A news tagger", "articles", ("business", "politics", "sport"), "politics"),
    ("A language detector", "messages", ("Danish", "Norwegian", "Swedish"), "Swedish"),
    ("A document sorter", "scans", ("contract", "invoice", "receipt"), "invoice"),
    ("A traffic camera", "vehicles", ("bus", "car", "van"), "car"),
)


class ThreeClasses(NamedTuple):
    """How many items of each class, a row for each, were put into each class."""

    classes: tuple[str, ...]
    rows: list[list[int]]

    def table(self) -> Block:
        return table(
            ("", *(f"predicted {name}" for name in self.classes)),
            *((f"actually {c}", *row) for c, row in zip(self.classes, self.rows, strict=True)),
        )

    def matrix(self) -> Matrix:
        pairs = product(self.classes, self.classes)
        return Matrix(dict(zip(pairs, chain(*self.rows), strict=True)))

    def columns(self) -> tuple[Working, Working, Working]:
        """For each class: its hits, its actual total and its predicted total."""
        return (
            column("TP", [row[i] for i, row in enumerate(self.rows)]),
            column("actual", map(sum, self.rows)),
            column("predicted", map(sum, zip(*self.rows, strict=True))),
        )


def sorted_items(
    dice: Dice, *, round_columns: bool = False, uneven_rows: bool = False
) -> tuple[list[Block], ThreeClasses]:
    """One large class and two small ones. The rows have round totals, or else the columns.

    With `uneven_rows`, neither has: a round total would make the key the one round option.
    """
    system, items, classes, commonest = dice.pick(SORTERS)
    large = dice.pick((40, 50, 100))
    sizes = dice.shuffled([dice.pick((10, 20)), dice.pick((10, 20, 25))])
    sizes.insert(classes.index(commonest), large)
    rows = []
    for i, size in enumerate(sizes):
        errors = dice.between(2, size // 4 if size == large else size * 3 // 5)
        hits = size - errors + (dice.between(1, 9) if uneven_rows else 0)
        some = dice.between(0, errors)
        row = [some, errors - some]
        rows.append([*row[:i], hits, *row[i:]])
    if round_columns:
        rows = [list(cells) for cells in zip(*rows, strict=True)]
    opening = f"{system} puts each of {sum(map(sum, rows))} {items} into one of three classes."
    m = ThreeClasses(classes, rows)
    return [opening, m.table()], m


@calculation("one-against-rest", "multiclass")
@with_setting(lambda dice: sorted_items(dice, uneven_rows=True))
def one_against_rest(dice: Dice, m: ThreeClasses) -> Problem:
    """TP is on the diagonal. The rest of its row is FN, and the rest of its column is FP."""
    asked = dice.form("metric", ("precision", "recall"))
    label, (hits, actual, _) = dice.pick(m.classes), m.columns()
    c = m.matrix().against_rest(label)
    key = mb.precision(c) if asked == "precision" else mb.recall(c)
    whole = slip("whole-matrix", total(hits) / total(actual), "accuracy")
    slips = [*confused.of_precision_or_recall(asked, c), whole]
    del slips[1]  # beside the whole matrix's accuracy, one class's would only confuse
    flagged, there = c.tp + c.fp, c.tp + c.fn
    among = f"{flagged} predicted" if asked == "precision" else f"{there} that are actually"
    key = key.reads(f'Of the {among} "{label}", {c.tp} were classed correctly.')
    return Problem([f'What is its {asked} for the class "{label}"?'], key, slips[:4], slips[4:])


@calculation("macro-average", "multiclass")
@with_setting(lambda dice: sorted_items(dice, round_columns=dice.form("metric", (True, False))))
def macro_average(dice: Dice, m: ThreeClasses) -> Problem:
    """Score each class by itself, then take the plain mean of the three."""
    by_column = dice.form("metric", (True, False))
    key = (mb.precision if by_column else mb.recall)(m.matrix(), average="macro")
    slips, extra_slips = wrong.of_macro_rate(key.name, *m.columns(), by_column)
    return Problem([f"What is its {key.name}?"], key, slips, extra_slips)


@calculation("macro-f1", "multiclass")
@with_setting(sorted_items)
def macro_f1(dice: Dice, m: ThreeClasses) -> Problem:
    """A class's F1 is 2 × TP / (its row total + its column total). Average the three."""
    key = mb.f1(m.matrix(), average="macro")
    slips, extra_slips = wrong.of_macro_f1(key.name, *m.columns())
    ask = "What is its macro F1, the mean of the classes' F1 scores?"
    return Problem([ask], key, slips, extra_slips)


@calculation("micro-f1", "multiclass")
@with_setting(sorted_items)
def micro_f1(dice: Dice, m: ThreeClasses) -> Problem:
    """Pool TP, FP and FN over the classes. Every error is one FP and one FN."""
    key = mb.f1(m.matrix(), average="micro")
    slips, extra_slips = wrong.of_micro_f1(key.name, *m.columns())
    reason = "Every error is one FP and one FN, so micro F1 equals the accuracy."
    return Problem(["What is its micro F1?"], key.reads(reason), slips, extra_slips)
