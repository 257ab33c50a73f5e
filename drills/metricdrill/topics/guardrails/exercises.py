"""Exercises on guardrails, slices and the metric contract."""

import math
from collections.abc import Mapping

import metricbook as mb
from metricbook.working import given
from metrictools.contract import Requirement

from ...exercise import ByHand, Function, Option, Scenario

_EVERYTHING = mb.Confusion(tp=60, fp=340, fn=0, tn=0)

flag_everything = ByHand(
    title="What the guardrail must stop",
    task="A test set has 400 parcels, and 60 of them are damaged. The headline metric is recall. "
    "A lazy model flags every parcel. What **precision** does it get? (A precision floor at or "
    "below this would let it through.)",
    hints=[
        "Every damaged parcel is a true positive, and every other parcel a false positive.",
        "Precision divides the true positives by everything that was flagged.",
    ],
    key=mb.precision(_EVERYTHING),
    mistakes={
        "That is its recall, which is why recall needs a guardrail.": mb.recall(_EVERYTHING),
        "You divided by the undamaged parcels. Divide by all the flags.": given("TP", 60) / 340,
        "That is the share of flags that are wrong.": 1 - mb.precision(_EVERYTHING),
        "That is its F1.": mb.f1(_EVERYTHING),
    },
)

_DAY, _NIGHT = mb.Confusion(tp=171, fp=0, fn=9), mb.Confusion(tp=8, fp=0, fn=12)
_BOTH = mb.recall([_DAY, _NIGHT], average="micro")

hidden_slice = ByHand(
    title="What the total hides",
    task="A pedestrian detector finds 179 of 200 pedestrians. By day there were 180, and its "
    "recall was 0.95. The rest were at night. What is its **recall at night**?",
    hints=[
        "Turn the daytime recall back into a count of pedestrians found.",
        "What is left of the 179 found, and of the 200 present, belongs to the night.",
    ],
    key=mb.recall(_NIGHT),
    mistakes={
        "That is the overall recall, which is mostly the daytime's.": _BOTH,
        "You took the total for the plain mean of the two slices. It weighs each by its "
        "positives.": 2 * _BOTH - mb.recall(_DAY),
        "That is the share missed at night. Recall is the share found.": 1 - mb.recall(_NIGHT),
        "You divided by all 200. Divide by the pedestrians at night.": given("TP", 8) / 200,
    },
)

_Rows = list[int]


def _recalls(actual: _Rows, predicted: _Rows, groups: list[str]) -> list[float]:
    slices = mb.by_slice(mb.recall, actual, predicted, by=groups)
    return [float(part.score) for part in slices.values()]


def _defined(actual: _Rows, predicted: _Rows, groups: list[str]) -> list[float]:
    return [score for score in _recalls(actual, predicted, groups) if not math.isnan(score)]


write_worst_slice = Function(
    title="The worst slice",
    task="Write `worst_recall(actual, predicted, groups)`: the lowest recall of any group. The "
    "first two lists hold 0s and 1s, and `groups` names each row's group. A group with no actual "
    'positive has no recall, so pass over it. If no group has one, return `float("nan")`.',
    hints=[
        "Only the rows where `actual` is 1 matter. Collect their predictions by group.",
        "A group's recall is the mean of those predictions. `min` takes a `default=`.",
    ],
    key=lambda *rows: min(_defined(*rows), default=math.nan),
    cases=[
        ([1, 1, 1, 1, 1, 0, 0], [1, 1, 1, 1, 0, 1, 0], list("aaabbab")),
        ([1, 1, 1, 1, 1], [0, 1, 0, 1, 1], list("xyxyx")),
        ([1, 1, 0, 0], [1, 0, 1, 0], list("aabb")),
        ([1, 1, 1], [1, 1, 0], list("abc")),
        ([0, 0], [1, 0], list("ab")),
    ],
    mistakes={
        "Your function gives the overall recall.": lambda y, flags, _: mb.recall(y, flags),
        "Your function gives the best slice.": lambda *rows: max(_defined(*rows)),
        "Your function averages the slices, which can hide the worst.": (
            lambda *rows: sum(_defined(*rows)) / len(_defined(*rows))
        ),
        "Your function scores a group with no positives as 0.": (
            lambda *rows: min(0 if math.isnan(score) else score for score in _recalls(*rows))
        ),
    },
)

_Scores = Mapping[str, float]


def _passes(scores: _Scores, floors: _Scores) -> bool:
    return all(
        Requirement(name, at_least=floor).is_met_by(given(name, scores[name]))
        for name, floor in floors.items()
    )


_FLOORS = {"recall": 0.9, "precision": 0.6}

write_gate = Function(
    title="A gate of your own",
    task="Write `passes(scores, floors)` for two dicts keyed by metric. Return `True` if every "
    "metric in `floors` scores at least its floor, and `False` otherwise. An undefined score is "
    '`float("nan")`, and must fail.',
    hints=[
        "`all(...)` is true only if every comparison is.",
        "Every comparison with nan is false. So ask whether each score is good enough, and not "
        "whether any is too low.",
    ],
    key=_passes,
    cases=[
        ({"recall": 0.95, "precision": 0.7}, _FLOORS),
        ({"recall": 1.0, "precision": 0.37}, _FLOORS),
        ({"recall": 0.9, "precision": 0.6}, _FLOORS),
        ({"recall": 0.5, "precision": 0.5}, _FLOORS),
        ({"precision": math.nan}, {"precision": 0.6}),
        ({"recall": 0.92, "f1": 0.1}, {"recall": 0.9}),
    ],
    mistakes={
        "Your function fails a score that is exactly on its floor.": (
            lambda scores, floors: all(scores[name] > floors[name] for name in floors)
        ),
        "Your function is content with one floor met, so a guardrail stops nothing.": (
            lambda scores, floors: any(scores[name] >= floors[name] for name in floors)
        ),
        "Your function lets an undefined score through: nan is not below anything.": (
            lambda scores, floors: not any(scores[name] < floors[name] for name in floors)
        ),
    },
)

pick_the_guardrail = Scenario(
    title="Guard the headline",
    task="A team's bonus depends on the **precision** of its spam filter. Which guardrail stops "
    "the cheapest way to earn it? Of the mail, 3% is spam.",
    hints=[
        "How would you get a precision of 1 with almost no work?",
        "Score that lazy filter on each option. Which one does it fail?",
    ],
    options=[
        Option(
            "A ceiling on the false positive rate.",
            "A filter that flags one sure spam has no false positives, so it passes this too.",
        ),
        Option(
            "A floor of 0.95 on accuracy.",
            "Flagging almost nothing is 97% accurate here.",
        ),
        Option(
            "A floor on recall.",
            "Flagging only the surest spam gives perfect precision and a recall near 0. A "
            "guardrail must fall when the headline is gamed.",
            correct=True,
        ),
        Option(
            "A higher floor on precision.",
            "That pushes harder in the same direction: flag even less.",
        ),
    ],
)

same_contract = Scenario(
    title="Still the same test?",
    task="Last month's model had recall 0.88, and this month's has 0.93. Which **two** of these, "
    "each on its own, would stop you from concluding that the new model finds more of the same "
    "positives?",
    hints=["A contract fixes the metric, its configuration and the data. What is free to change?"],
    options=[
        Option(
            "The new model was trained on more data.",
            "How a model is made may change. That is what the comparison is for.",
        ),
        Option(
            "Some test rows that the old model missed were relabelled as negative.",
            "Relabelling misses raises recall with no change of model: score both on one truth.",
            correct=True,
        ),
        Option(
            "The test file was saved again, with semicolons for commas.",
            "The values are the same, so the test is the same.",
        ),
        Option(
            "Last month's figure was the fraud class's recall, and this month's is macro recall.",
            "A different average is a different metric, though both are called recall.",
            correct=True,
        ),
    ],
)

thin_slice = Scenario(
    title="Three of five",
    task="A model's recall is 0.91 overall. In one region it is 0.6: it found 3 of the 5 "
    "positives there. What do you do?",
    hints=["What would that region's recall be with one more found? With two?"],
    options=[
        Option(
            "Ignore the region: five rows barely move the total.",
            "That is how a total hides a failure. The people in that region meet only its recall.",
        ),
        Option(
            "Report the gap with its counts, read the two misses, and get more rows from there.",
            "One row moves this recall by 0.2, so it is a lead to follow, and not yet a finding.",
            correct=True,
        ),
        Option(
            "Report that the model's true recall there is 0.6.",
            "Five positives cannot pin it down. A model with recall 0.91 everywhere misses two or "
            "more of five about 7% of the time, and you may have looked at many regions.",
        ),
        Option(
            "Lower the threshold until those two are found, and report a recall of 1.",
            "That fits the threshold to two test rows, which then say nothing about new ones.",
        ),
    ],
)
