"""The kinds of numbers that an instructor's ranges can give, and the blanks for a story of each."""

from collections.abc import Callable
from typing import Any, NamedTuple

import metricbook as mb
from metricbook.messages import listed

from ...questions.question import Block
from ..calculation import Figures
from ..dice import Dice
from ..topics.losses.calculations import Probabilities
from ..topics.multiclass.calculations import ThreeClasses
from ..topics.regression.calculations import Forecast
from ..topics.search_stories import Graded, hit_table, ranking
from ..topics.stem_tables import numbered, table, yes_or_no
from ..topics.thresholds.calculations import SCORES, Scored

LARGEST = 1_000_000

Ranges = dict[str, range]


class Family(NamedTuple):
    """One kind of numbers. Its table follows any story that does not give all of them."""

    limits: dict[str, tuple[int, int]]  # of each range
    draw: Callable[[Ranges, Dice], Any]  # None to draw again
    blanks: Callable[[Any], dict[str, object]]
    table: Callable[[Any], list[Block]]
    enough: set[str] | None = None  # the blanks that give all the numbers, if any can


def _counts(ranges: Ranges, dice: Dice) -> mb.Confusion:
    return mb.Confusion(**{name: dice.pick(ranges[name]) for name in ("tp", "fp", "fn", "tn")})


def _count_blanks(c: mb.Confusion) -> dict[str, object]:
    tp, fp, fn, tn = c.tp, c.fp, c.fn, c.known_tn()
    totals = {"positives": tp + fn, "negatives": fp + tn, "flagged": tp + fp}
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "n": tp + fp + fn + tn, **totals}


def _matrix(c: mb.Confusion) -> list[Block]:
    rows = ("actually positive", c.tp, c.fn), ("actually negative", c.fp, c.tn)
    return [table(("", "predicted positive", "predicted negative"), *rows)]


def _forecast(ranges: Ranges, dice: Dice) -> Forecast | None:
    """As in the built-in ones, the mean is whole and the errors go both ways."""
    n = dice.form("rows", ranges["rows"])
    actual = [dice.pick(ranges["actual"]) for _ in range(n)]
    signs = dice.shuffled([1, -1, *(dice.pick((1, -1)) for _ in range(n - 2))])
    predicted = [a + s * dice.pick(ranges["error"]) for a, s in zip(actual, signs, strict=True)]
    if sum(actual) % n or len(set(actual)) == 1 or min(predicted) < 0 <= ranges["actual"].start:
        return None
    return Forecast(actual, predicted)


def _forecast_blanks(f: Forecast) -> dict[str, object]:
    return {"rows": len(f.actual), "actual": listed(f.actual), "predicted": listed(f.predicted)}


def _results(ranges: Ranges, dice: Dice) -> mb.Ranking | None:
    length, hits = dice.form("rows", ranges["length"]), dice.pick(ranges["hits"])
    ranks = dice.sample(range(1, length + 1), hits)
    return ranking(ranks, length, hits + dice.pick(ranges["missed"])) if hits < length else None


def _results_table(r: mb.Ranking) -> list[Block]:
    collection = f"The whole collection has {len(r.judged)} relevant results."
    return [numbered("rank", {"relevant": yes_or_no(r.grades)}), collection]


def _queries(ranges: Ranges, dice: Dice) -> list[mb.Ranking | None] | None:
    rankings = [_results(ranges, dice) for _ in range(dice.form("queries", ranges["queries"]))]
    return rankings if all(r and r.judged for r in rankings) else None


def _graded(ranges: Ranges, dice: Dice) -> Graded:
    grades = [dice.pick(ranges["grade"]) for _ in range(dice.form("rows", ranges["length"]))]
    return Graded(grades, dice.pick(ranges["missed_grade"]))


def _graded_table(g: Graded) -> list[Block]:
    missed = (
        f"just one more relevant result, of grade {g.unseen}" if g.unseen else "no relevant result"
    )
    return [g.table(), f"Grades run from 0 to 3. Beyond this list, there is {missed}."]


def _probabilities(ranges: Ranges, dice: Dice) -> Probabilities:
    rows = dice.form("rows", ranges["rows"])
    outcomes = dice.shuffled([0, 1, *(dice.between(0, 1) for _ in range(rows - 2))])
    return Probabilities(outcomes, [dice.pick(ranges["tenths"]) for _ in outcomes])


def _classes(ranges: Ranges, dice: Dice) -> ThreeClasses:
    rows = [[dice.pick(ranges["right" if i == j else "wrong"]) for j in "ABC"] for i in "ABC"]
    return ThreeClasses(("A", "B", "C"), rows)


def _scored(ranges: Ranges, dice: Dice) -> Scored:
    rows, positives = dice.form("rows", ranges["rows"]), dice.pick(ranges["positives"])
    labels = dice.shuffled([1] * positives + [0] * (rows - positives))
    return Scored(labels, sorted(dice.sample(SCORES, rows), reverse=True))


FAMILIES: dict[type, Family] = {
    mb.Confusion: Family(
        dict.fromkeys(("tp", "fp", "fn", "tn"), (1, LARGEST)),
        _counts,
        _count_blanks,
        _matrix,
        enough={"tp", "fp", "fn", "tn"},
    ),
    Forecast: Family(
        {"rows": (3, 8), "actual": (-LARGEST, LARGEST), "error": (0, LARGEST)},
        _forecast,
        _forecast_blanks,
        lambda f: [numbered("", {"actual": f.actual, "predicted": f.predicted})],
        enough={"actual", "predicted"},
    ),
    mb.Ranking: Family(
        {"length": (5, 15), "hits": (2, 14), "missed": (0, 100)},
        _results,
        lambda r: {"length": len(r.grades), "relevant": len(r.judged), "ranks": listed(r.hits)},
        _results_table,
        enough={"length", "relevant", "ranks"},
    ),
    list: Family(
        {"queries": (2, 6), "length": (5, 15), "hits": (0, 14), "missed": (0, 100)},
        _queries,
        lambda each: {"queries": len(each), "length": len(each[0].grades)},
        lambda each: [hit_table(each)],
    ),
    Graded: Family(
        {"length": (3, 8), "grade": (0, 3), "missed_grade": (0, 3)},
        _graded,
        lambda g: {"length": len(g.grades)},
        _graded_table,
    ),
    Probabilities: Family(
        {"rows": (3, 8), "tenths": (1, 9)},
        _probabilities,
        lambda f: {"rows": len(f.outcomes)},
        lambda f: [f.table("", "happened")],
    ),
    ThreeClasses: Family(
        {"right": (1, 1000), "wrong": (0, 1000)},
        _classes,
        lambda m: {"n": sum(map(sum, m.rows))},
        lambda m: [m.table()],
    ),
    Scored: Family(
        {"rows": (7, 12), "positives": (2, 6)},
        _scored,
        lambda s: {"rows": len(s.labels), "positives": sum(s.labels)},
        lambda s: [s.table()],
    ),
}


def family_of(numbers: object) -> Family | None:
    """The family of a skill that draws such numbers. Named figures make a family of their own."""
    if not isinstance(numbers, dict):
        return FAMILIES.get(type(numbers))

    def draw(ranges: Ranges, dice: Dice) -> Figures:
        return {name: dice.pick(ranges[name]) for name in numbers}

    def shown(figures: Figures) -> list[Block]:
        return [table((name.replace("_", " ") for name in figures), figures.values())]

    return Family(dict.fromkeys(numbers, (1, LARGEST)), draw, dict, shown, enough=set(numbers))
