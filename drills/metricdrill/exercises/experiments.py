"""Exercises on intervals, tests and experiments."""

from statistics import fmean

import metricbook as mb
from metricbook.working import given, sqrt, step

from .exercise import ByHand, Function, Scenario, name_exercises, option

_RECALL = step("recall", given("found", 48) / given("positives", 64))
_VARIANCE = _RECALL * (1 - _RECALL) / given("positives", 64)
_ERROR = step("standard error", sqrt(_VARIANCE))

margin_of_recall = ByHand(
    title="The margin of a recall",
    task="A test set has 1,600 payments, and 64 of them are fraud. A model finds 48 of the 64. "
    "What is the **margin of error** of the 95% confidence interval for its recall, by the "
    "normal approximation?",
    hints=[
        "Recall is a share of the 64 frauds, so n is 64.",
        "The standard error is √(share × (1 − share) / n). The margin is 1.96 times that.",
    ],
    key=step("margin", 1.96 * _ERROR),
    places=3,
    mistakes={
        "one-standard-error": _ERROR,
        "standard-error-not-rooted": 1.96 * _VARIANCE,
        "interval-over-all-items": 1.96 * sqrt(_RECALL * (1 - _RECALL) / 1600),
    },
)

seven_to_one = ByHand(
    title="Seven to one",
    task="Two models answer the same 100 questions. Both are right on 80, and both are wrong on "
    "12. Only the first is right on 7, and only the second on 1. What is the two-sided **p** of "
    "McNemar's exact test?",
    hints=[
        "Only the 8 disagreements count. Eight coins can fall in 2⁸ = 256 ways.",
        "The second model wins 0 times in 1 way, and once in 8 ways. Then count the same splits "
        "the other way round.",
    ],
    key=mb.mcnemar(7, 1),
    places=3,
    mistakes={
        "one-sided-p": mb.mcnemar(7, 1) / 2,
        "exact-count-only": 2 * given("ways", 8) / 256,
        "unpaired-test-on-paired-data": mb.two_proportion_test(87, 100, 81, 100),
        "agreements-counted": mb.mcnemar(87, 81),
    },
)

_Z = mb.two_proportion_test(180, 1000, 140, 1000).part("z")
_GAP, _POOLED = _Z.part("gap"), _Z.part("pooled")

z_of_a_test = ByHand(
    title="The z of an A/B test",
    task="An A/B test has 1,000 users in each arm. In arm A, 180 users buy something. In arm B, "
    "140 do. What is **z** for the gap A − B, in the two-proportion test?",
    hints=[
        "The gap is 0.18 − 0.14. The pooled share is 320 / 2000.",
        "The standard error is √(pooled × (1 − pooled) × (1/1000 + 1/1000)). Keep five decimals.",
    ],
    key=_Z,
    mistakes={
        "one-arm-noise": _GAP / sqrt(_POOLED * (1 - _POOLED) / 1000),
        "arms-pooled-as-one": _GAP / sqrt(_POOLED * (1 - _POOLED) / 2000),
        "standard-error-not-rooted": _GAP / _Z.part("standard error") ** 2,
    },
)

write_resampled_gap = Function(
    title="The gap on one resample",
    task="Write `resampled_gap(first, second, rows)`. The lists `first` and `second` hold 1 where "
    "that model was right, and 0 where it was wrong. The list `rows` is one resample: the row "
    "numbers that were drawn, counting from 0. Return the first model's accuracy minus the "
    "second's, on that resample.",
    hints=[
        "`[first[row] for row in rows]` is the first model's results on the resample.",
        "Use the same `rows` for both models. A row that appears twice counts twice.",
    ],
    key=lambda a, b, rows: fmean(a[row] - b[row] for row in rows),
    cases=[
        ([1, 1, 0, 1], [0, 1, 0, 0], [0, 0, 1, 2]),
        ([1, 0, 0, 1, 1], [1, 1, 0, 0, 1], [1, 1, 1, 3, 4]),
        ([1, 0, 1], [1, 0, 1], [1, 1, 2]),
    ],
    mistakes={
        "resample-repeats-dropped": lambda a, b, rows: fmean(a[r] - b[r] for r in set(rows)),
        "systems-resampled-apart": lambda a, b, rows: fmean(a[r] for r in rows) - fmean(b),
    },
)

write_any_false_alarm = Function(
    title="At least one false alarm",
    task="Write `any_false_alarm(tests, level)`. A team runs `tests` independent tests, and there "
    "is no real difference in any of them. Each test has a chance of `level`, such as 0.05, of "
    "giving a false alarm. Return the chance of at least one false alarm.",
    hints=[
        "First find the chance that no test gives a false alarm.",
        "One test gives no false alarm with a chance of `1 - level`. Raise that to the power "
        "`tests`, and subtract the result from 1.",
    ],
    key=lambda tests, level: 1 - (1 - level) ** tests,
    cases=[(20, 0.05), (3, 0.1), (100, 0.01), (1, 0.05), (0, 0.05)],
    mistakes={
        "many-tests-ignored": lambda tests, level: level,
        "many-tests-added": lambda tests, level: tests * level,
        "no-false-alarm-instead": lambda tests, level: (1 - level) ** tests,
    },
)

a_million_users = Scenario(
    title="A million users",
    task="An A/B test has a million users in each arm, as was planned. The conversion rate is "
    "10.11% with a new model and 10.00% with the old one, and p is 0.01. Which of these "
    "statements follow from that? Give **every** letter that applies.",
    hints=[
        "A p-value starts by supposing that the two models are equally good.",
        "Two of the statements follow. Does p say how large the gap is?",
    ],
    options=[
        option(
            "There is a 1% chance that the two models are equally good.",
            "The p-value is worked out by supposing that the models are equally good, so it "
            "cannot be the chance that they are.",
            mistake="p-as-chance-of-no-difference",
        ),
        option(
            "Equally good models would show a gap at least this large in about 1% of such tests.",
            "A p-value says how often luck alone would give a gap at least this large.",
            correct=True,
        ),
        option(
            "The new model is much better than the old one.",
            "The gap is only 0.11 of a percentage point. The p-value is small because there are "
            "so many users.",
            mistake="significant-as-large",
        ),
        option(
            "The gap is statistically significant at the usual level.",
            "The usual level is 0.05, and p is below it.",
            correct=True,
        ),
    ],
)

the_fourth_day = Scenario(
    title="The fourth day",
    task="A team plans an A/B test of 14 days, with the usual two-proportion test at the end. A "
    "manager works out p every morning. It is 0.41, then 0.22, then 0.09, and on the fourth day "
    "it is 0.04. What should the team do to keep the risk of a false alarm at 5%?",
    hints=["The 5% holds for one test, at a time that was chosen before the data came in."],
    options=[
        option(
            "Stop now and choose the winner, because p is below 0.05.",
            "Stopping at the first p below 0.05 gives luck a new chance every day, so the risk "
            "is far above 5%.",
            mistake="peeking-ignored",
        ),
        option(
            "Run all 14 days, and choose the winner if p was below 0.05 on any day.",
            "Accepting the best of 14 looks has the same risk as stopping at the first good one.",
            mistake="peeking-ignored",
        ),
        option(
            "Run all 14 days, and decide from the p of all the data.",
            "One test at the planned end keeps the risk at 5%. The earlier looks do no harm if "
            "nobody acts on them.",
            correct=True,
        ),
        option(
            "Stop now, and choose the winner if any of ten other metrics also has p below 0.05.",
            "Ten more metrics give luck ten more chances, and the test was still stopped early "
            "because it looked good.",
            mistake="many-tests-ignored",
        ),
    ],
)

the_x_rays = Scenario(
    title="Too good in cross-validation",
    task="A hospital has five X-rays from each of 400 patients. A team splits the 2,000 X-rays "
    "into five folds at random. The folds score 0.95, 0.96, 0.94, 0.97 and 0.95. On the X-rays of "
    "many new patients from the same hospital, the model scores 0.78. What should the team change?",
    hints=["When one X-ray is held out, where are the other four X-rays of that patient?"],
    options=[
        option(
            "Use ten random folds in place of five.",
            "With ten random folds, the model still trains on other X-rays of the patients that "
            "it is tested on.",
            mistake="leakage-overlooked",
        ),
        option(
            "Put all the X-rays of a patient in the same fold.",
            "Splitting by patient tests the model on people whom it has never seen, as real use "
            "does.",
            correct=True,
        ),
        option(
            "Give every fold the same share of ill patients' X-rays.",
            "Stratifying makes the folds alike, but one patient's X-rays can still be on both "
            "sides of the split.",
            mistake="leakage-overlooked",
        ),
        option(
            "Report the best fold in place of the mean.",
            "The best fold is only the luckiest one, and it is even further from 0.78.",
            mistake="best-fold-reported",
        ),
    ],
)

name_exercises("experiments", globals())
