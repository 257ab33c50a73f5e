"""A question in parts, from a matrix of three classes."""

from metricbook.working import given, step

from ...catalogue import slip
from ...dice import Dice
from ...parts import Part, Scene, in_parts
from . import slips as wrong
from .calculations import sorted_items


@in_parts("macro-recall-in-parts", "multiclass")
def macro_recall_in_parts(dice: Dice) -> Scene:
    """A class's recall is its diagonal cell over its row's total. Average the three."""
    (stem, m), parts = sorted_items(dice), []
    hits, actual, predicted = m.columns()
    for i, label in enumerate(m.classes):
        name, tp = f"recall {i + 1}", given("TP", hits.cells[i])
        row = given("row total", actual.cells[i])
        flagged = given("column total", predicted.cells[i])
        reason = f'Of the {row.value} that are actually "{label}", {tp.value} were found.'
        slips = [slip("precision-instead", tp / flagged, "precision")]
        extra_slips = [
            slip("wrong-share", (row - tp) / row, name),
            slip("hits-over-everything", tp / given("items", sum(actual.cells)), name),
        ]
        ask = f'What is its recall for the class "{label}"?'
        parts.append(Part(ask, step(name, tp / row).reads(reason), slips, extra_slips))
    summed = parts[0].key + parts[1].key + parts[2].key
    key = step("macro recall", summed / 3).reads("Each class counts the same, whatever its size.")
    slips = [
        wrong.micro_instead(key.name, hits, actual),
        slip("scores-not-averaged", summed, key.name),
    ]
    return Scene(stem, [*parts, Part("What is its macro recall?", key, slips)])
