"""Exercises on guardrails, slices and the metric contract."""

import math
from collections.abc import Mapping

import metricbook as mb
from metricbook.working import given
from metrictools.contract import Requirement

from .exercise import ByHand, Function, Scenario, name_exercises, option

_EVERYTHING = mb.Confusion(tp=60, fp=340, fn=0, tn=0)

flag_everything = ByHand(
    title="What the guardrail must stop",
    task="A test set has 400 parcels, and 60 of them are damaged. The primary metric is "
    "recall, so a lazy model simply flags every parcel as damaged. A floor on precision "
    "stops this model only if the floor is higher than the model's precision. What is "
    "its **precision**?",
    hints=[
        "Every damaged parcel is a true positive, and every other parcel a false positive.",
        "Precision divides the true positives by everything that was flagged.",
    ],
    key=mb.precision(_EVERYTHING),
    mistakes={
        "recall-instead": mb.recall(_EVERYTHING),
        "odds-not-share": given("TP", 60) / 340,
        "wrong-share": 1 - mb.precision(_EVERYTHING),
        "f1-instead": mb.f1(_EVERYTHING),
    },
)

_DAY, _NIGHT = mb.Confusion(tp=171, fp=0, fn=9), mb.Confusion(tp=8, fp=0, fn=12)
_BOTH = mb.recall([_DAY, _NIGHT], average="micro")

hidden_slice = ByHand(
    title="What the total hides",
    task="A test set has 200 pedestrians, and a detector finds 179 of them. Of the 200, 180 "
    "were filmed by day, and the recall on those is 0.95. The rest were filmed at "
    "night. There are no false alarms. What is the detector's **recall at night**?",
    hints=[
        "Use the daytime recall to work out how many pedestrians were found by day.",
        "Subtract the daytime counts from the 179 who were found and from the 200 in the "
        "test set. What remains belongs to the night.",
    ],
    key=mb.recall(_NIGHT),
    mistakes={
        "overall-not-slice": _BOTH,
        "slices-taken-as-equal": 2 * _BOTH - mb.recall(_DAY),
        "wrong-share": 1 - mb.recall(_NIGHT),
        "slice-over-everything": given("TP", 8) / 200,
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
    task="Write `worst_recall(actual, predicted, groups)`, which returns the lowest recall "
    "of any group. The first two lists hold 0s and 1s, and `groups` holds the name of "
    "each row's group. A group with no actual positives has no recall, so leave it out. "
    'If no group has any, return `float("nan")`.',
    hints=[
        "Only the rows where `actual` is 1 matter. Collect their predictions by group.",
        "A group's recall is the mean of those predictions. You can give `min` a `default=` "
        "value, which it returns when there are no groups left.",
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
        "overall-not-slice": lambda y, flags, _: mb.recall(y, flags),
        "not-the-worst-slice": lambda *rows: max(_defined(*rows)),
        "mean-not-worst": lambda *rows: sum(_defined(*rows)) / len(_defined(*rows)),
        "empty-slice-scored": lambda *rows: min(
            0 if math.isnan(score) else score for score in _recalls(*rows)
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
    task="Write `passes(scores, floors)`. Both arguments are dicts whose keys are the names "
    "of metrics. Return `True` if every metric in `floors` has a score that is at least "
    'its floor, and `False` otherwise. An undefined score is given as `float("nan")`, '
    "and it must fail.",
    hints=[
        "`all(...)` is true only if every comparison inside it is true.",
        "With nan, both `>=` and `<` give `False`. So check that every score is good "
        "enough, instead of looking for a score that is too low.",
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
        "floor-excluded": lambda scores, floors: all(
            scores[name] > floors[name] for name in floors
        ),
        "gate-as-trade-off": lambda scores, floors: any(
            scores[name] >= floors[name] for name in floors
        ),
        "undefined-passes-gate": lambda scores, floors: (
            not any(scores[name] < floors[name] for name in floors)
        ),
    },
)

pick_the_guardrail = Scenario(
    title="Guard the primary metric",
    task="A team's bonus depends on the **precision** of its spam filter, and 3% of the mail "
    "is spam. Which guardrail stops the team from earning the bonus in the laziest "
    "way?",
    hints=[
        "How would you get a precision of 1 with almost no work?",
        "Try each guardrail on that lazy filter. Which one would the filter fail?",
    ],
    options=[
        option(
            "A ceiling on the false positive rate.",
            "A filter that flags only one obvious spam message has no false positives, so it "
            "stays under any ceiling on the false positive rate.",
            mistake="guardrail-same-direction",
        ),
        option(
            "A floor of 0.95 on accuracy.",
            "A filter that flags almost nothing has an accuracy of about 0.97 here, so it "
            "passes the floor on accuracy.",
            mistake="accuracy-on-imbalance",
        ),
        option(
            "A floor on recall.",
            "A filter that flags only the most obvious spam has perfect precision but a recall "
            "near 0, so a floor on recall stops it.",
            correct=True,
        ),
        option(
            "A higher floor on precision.",
            "A higher floor on precision pushes in the same direction as the bonus. It "
            "encourages the team to flag even less.",
            mistake="guardrail-same-direction",
        ),
    ],
)

same_contract = Scenario(
    title="Still the same test?",
    task="Last month's model had a recall of 0.88, and this month's has 0.93. You would like "
    "to conclude that the new model finds more of the same positives. Which **two** of "
    "these facts would each be enough to stop you?",
    hints=["A contract fixes the metric, its configuration and the data. What is free to change?"],
    options=[
        option(
            "The new model was trained on more data.",
            "Training on more data changes the model and not the test. The purpose of the test "
            "is to compare different models.",
            mistake="same-test-doubted",
        ),
        option(
            "Some test rows that the old model missed were relabelled as negative.",
            "Relabelling missed rows as negative raises recall even if the model does not "
            "change. Score both models against the same labels.",
            correct=True,
        ),
        option(
            "The test file was saved again, with semicolons instead of commas.",
            "Saving the file with semicolons does not change its values, so the test is the same.",
            mistake="same-test-doubted",
        ),
        option(
            "Last month's figure was the fraud class's recall, and this month's is macro recall.",
            "The recall of one class and macro recall are different metrics, although both are "
            "called recall.",
            correct=True,
        ),
    ],
)

thin_slice = Scenario(
    title="Three of five",
    task="A model's recall is 0.91 overall. In one region it is only 0.6, because the model "
    "found 3 of the 5 positives there. What should you do?",
    hints=[
        "What would that region's recall be if the model had found one more positive? What "
        "if it had found two more?"
    ],
    options=[
        option(
            "Ignore the region, because five rows hardly change the total.",
            "Ignoring the region lets the total hide a possible failure. The good overall "
            "recall does not help the people who live there.",
            mistake="aggregate-hides-slice",
        ),
        option(
            "Report the gap with its counts, look at the two misses, and get more rows from there.",
            "One row moves this recall by 0.2. The gap is worth reporting and looking into, but "
            "you need more rows before you can be sure of it.",
            correct=True,
        ),
        option(
            "Report that the model's true recall there is 0.6.",
            "Five positives are too few to tell you the true recall. A model whose recall is "
            "0.91 everywhere still misses two or more out of five about 7% of the time, and you "
            "may have looked at many regions.",
            mistake="small-slice-overread",
        ),
        option(
            "Lower the threshold until those two are found, and report a recall of 1.",
            "Lowering the threshold for two test rows fits the model to the test. Those rows "
            "then tell you nothing about new ones.",
            mistake="tuned-score-trusted",
        ),
    ],
)

name_exercises("guardrails", globals())
