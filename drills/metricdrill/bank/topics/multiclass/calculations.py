"""One class against the rest, and macro against micro, from a matrix of three classes."""

from typing import NamedTuple

import metricbook as mb
from metricbook.working import Working, column
from metricdrill.questions.question import Block

from ...calculation import Problem, calculation, with_setting
from ...dice import Dice
from ..classification import slips as confused
from ..printing import table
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


class Sorted(NamedTuple):
    """A matrix whose rows are actual."""

    classes: tuple[str, ...]
    rows: list[list[int]]

    def table(self) -> Block:
        return table(
            ("", *(f"predicted {name}" for name in self.classes)),
            *((f"actually {c}", *row) for c, row in zip(self.classes, self.rows, strict=True)),
        )

    def labels(self) -> tuple[list[str], list[str]]:
        """`y_true` and `y_pred`, an entry for each item."""
        y_true, y_pred = [], []
        for actual, row in zip(self.classes, self.rows, strict=True):
            for predicted, count in zip(self.classes, row, strict=True):
                y_true += [actual] * count
                y_pred += [predicted] * count
        return y_true, y_pred

    def columns(self) -> tuple[Working, Working, Working]:
        """For each class: its hits, its actual total and its predicted total."""
        return (
            column("TP", [row[i] for i, row in enumerate(self.rows)]),
            column("actual", map(sum, self.rows)),
            column("predicted", map(sum, zip(*self.rows, strict=True))),
        )


def sorted_items(
    dice: Dice, *, round_columns: bool = False, ragged: bool = False
) -> tuple[list[Block], Sorted]:
    """One large class and two small ones. The rows have round totals, or else the columns.

    If `ragged`, neither has: a round total would make the key the one round option.
    """
    system, items, classes, commonest = dice.pick(SORTERS)
    large = dice.pick((40, 50, 100))
    sizes = dice.shuffled([dice.pick((10, 20)), dice.pick((10, 20, 25))])
    sizes.insert(classes.index(commonest), large)
    rows = []
    for i, size in enumerate(sizes):
        errors = dice.between(2, size // 4 if size == large else size * 3 // 5)
        hits = size - errors + (dice.between(1, 9) if ragged else 0)
        some = dice.between(0, errors)
        row = [some, errors - some]
        rows.append([*row[:i], hits, *row[i:]])
    if round_columns:
        rows = [list(cells) for cells in zip(*rows, strict=True)]
    opening = f"{system} puts each of {sum(map(sum, rows))} {items} into one of three classes."
    m = Sorted(classes, rows)
    return [opening, m.table()], m


@calculation("one-against-rest", "multiclass")
@with_setting(lambda dice: sorted_items(dice, ragged=True))
def one_against_rest(dice: Dice, m: Sorted) -> Problem:
    """TP is on the diagonal. The rest of its row is FN, and the rest of its column is FP."""
    asked = dice.form("metric", ("precision", "recall"))
    i = dice.between(0, 2)
    hits, actual, predicted = m.rows[i][i], sum(m.rows[i]), sum(row[i] for row in m.rows)
    rest = sum(map(sum, m.rows)) - actual - predicted + hits
    c = mb.Confusion(tp=hits, fp=predicted - hits, fn=actual - hits, tn=rest)
    key = mb.precision(c) if asked == "precision" else mb.recall(c)
    slips = [*confused.of_precision_or_recall(asked, c), wrong.whole_matrix(*m.columns()[:2])]
    del slips[1]  # beside the whole matrix's accuracy, one class's would only confuse
    label = m.classes[i]
    among = f"{predicted} predicted" if asked == "precision" else f"{actual} that are actually"
    key = key.reads(f'Of the {among} "{label}", {hits} were classed correctly.')
    return Problem([f'What is its {asked} for the class "{label}"?'], key, slips[:4], slips[4:])


@calculation("macro-average", "multiclass")
@with_setting(lambda dice: sorted_items(dice, round_columns=dice.form("metric", (True, False))))
def macro_average(dice: Dice, m: Sorted) -> Problem:
    """Score each class by itself, then take the plain mean of the three."""
    by_column = dice.form("metric", (True, False))
    key = (mb.precision if by_column else mb.recall)(*m.labels(), average="macro")
    slips, extra_slips = wrong.of_macro_rate(key.name, *m.columns(), by_column)
    return Problem([f"What is its {key.name}?"], key, slips, extra_slips)


@calculation("macro-f1", "multiclass")
@with_setting(sorted_items)
def macro_f1(dice: Dice, m: Sorted) -> Problem:
    """A class's F1 is 2 × TP / (its row total + its column total). Average the three."""
    key = mb.f1(*m.labels(), average="macro")
    slips, extra_slips = wrong.of_macro_f1(key.name, *m.columns())
    ask = "What is its macro F1, the mean of the classes' F1 scores?"
    return Problem([ask], key, slips, extra_slips)


@calculation("micro-f1", "multiclass")
@with_setting(sorted_items)
def micro_f1(dice: Dice, m: Sorted) -> Problem:
    """Pool TP, FP and FN over the classes. Every error is one FP and one FN."""
    key = mb.f1(*m.labels(), average="micro")
    slips, extra_slips = wrong.of_micro_f1(key.name, *m.columns())
    reason = "Every error is one FP and one FN, so micro F1 equals the accuracy."
    return Problem(["What is its micro F1?"], key.reads(reason), slips, extra_slips)
