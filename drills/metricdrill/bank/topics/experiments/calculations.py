"""Intervals, tests of a difference, many tests at once, and the spread of cross-validation."""

import metricbook as mb
from metricbook.messages import percent
from metricbook.working import column, given, largest, mean, show, sqrt, step, total
from metricdrill.questions.question import Block
from metricdrill.questions.scales import AMOUNT, FINE_AMOUNT, FINE_SHARE

from ...calculation import Figures, Problem, calculation, with_setting
from ...catalogue import slip
from ...dice import Dice
from ..stem_tables import numbered, table
from . import slips as wrong

# The model, its items, and what its positives are.
FINDERS = (
    ("A spam filter", "emails", "spam"),
    ("A moderation model", "posts", "violations"),
    ("A ticket tagger", "tickets", "urgent"),
    ("A safety filter", "prompts", "harmful"),
    ("A review checker", "reviews", "fake"),
)
# What is changed, and what a user may then do.
TRIALS = (
    ("shopping assistant", "buy something"),
    ("search ranker", "click a result"),
    ("support bot", "solve their problem"),
    ("writing assistant", "accept a suggestion"),
    ("recommender", "come back the next day"),
)
ITEMS = ("quiz questions", "maths problems", "coding tasks", "support tickets")


def finds(dice: Dice) -> tuple[list[Block], Figures]:
    system, items, positive = dice.pick(FINDERS)
    positives, share = dice.pick((100, 400, 900, 1600)), dice.pick((50, 64, 80, 90))
    size, found = positives * dice.pick((4, 5, 10, 20)), positives * share // 100
    story = (
        f"{system} is tested on {size} {items}, of which {positives} are {positive}. It finds "
        f"{found} of those."
    )
    return [story], {"items": size, "positives": positives, "found": found}


@calculation("margin-of-error", "experiments", scale=AMOUNT)
@with_setting(finds)
def margin_of_error(dice: Dice, figures: Figures) -> Problem | None:
    """The standard error is √(share × (1 − share) / n), where n is the metric's denominator."""
    size, positives, found = figures.values()
    if not found < positives < size:
        return None
    n, z = given("positives", positives), given("z", 1.96)
    p = step("recall", given("found", found) / n)

    def error(count: mb.Working) -> mb.Working:
        return step("SE", sqrt(p * (1 - p) / count), places=4)

    name = "margin in points"
    key = step(name, 100 * z * error(n))
    slips = [
        slip("interval-over-all-items", 100 * z * error(given("items", size)), name),
        slip("one-standard-error", 100 * error(n), name),
    ]
    extra_slips = [
        slip("interval-whole-width", 2 * 100 * z * error(n), name),
        slip("standard-error-not-rooted", 100 * z * (p * (1 - p) / n), name),
        slip("interval-over-all-items", 100 * z * error(given("found", found)), name),
        slip("standard-error-factor-dropped", 100 * z * sqrt(p / n), name),
        slip("standard-error-without-n", 100 * z * sqrt(p * (1 - p)), name),
        slip("standard-error-half-rooted", 100 * z * (p * (1 - p) / sqrt(n)), name),
    ]
    stem = [
        "By the normal approximation, what is the margin of error of the 95% confidence interval "
        "for its recall, in percentage points?",
    ]
    reason = (
        f"The recall is {percent(p)}, give or take {show(key, 1)} points. With few positives, or a "
        "recall near 0 or 1, use the Wilson interval instead."
    )
    return Problem(stem, key.reads(reason), slips, extra_slips)


def paired_results(dice: Dice) -> tuple[list[Block], Figures]:
    fewer = dice.between(1, 2)
    more, size = dice.between(2 * fewer + 2, 8), dice.pick((50, 80, 100, 120, 200))
    x, y = dice.shuffled((fewer, more))
    neither = dice.between(size // 10, size // 4)
    both = size - x - y - neither
    stem: list[Block] = [
        f"Models X and Y are scored on the same {size} {dice.pick(ITEMS)}.",
        table(("", "Y right", "Y wrong"), ("X right", both, x), ("X wrong", y, neither)),
    ]
    return stem, {"both": both, "only_x": x, "only_y": y, "neither": neither}


@calculation("mcnemar", "experiments", scale=FINE_SHARE)
@with_setting(paired_results)
def mcnemar(dice: Dice, figures: Figures) -> Problem | None:
    """Each disagreement is a fair coin. Count the splits at least this uneven, both ways."""
    (both, x, y, _), size = figures.values(), sum(figures.values())
    if x == y or x + y > 20:
        return None  # nothing to count, or too much to count by hand
    key = mb.mcnemar(x, y)
    unpaired = mb.two_proportion_test(both + x, size, both + y, size)
    one_sided, *extra_slips = wrong.of_mcnemar(key, *sorted((x, y)))
    slips = [one_sided, slip("unpaired-test-on-paired-data", unpaired)]
    flips = key.part("disagreements")
    extra_slips.append(slip("agreements-counted", flips / given("items", size), "p"))
    ask = "What is the two-sided p-value of McNemar's exact test?"
    return Problem([ask], key, slips, extra_slips)


def two_arms(dice: Dice) -> tuple[list[Block], Figures]:
    system, success = dice.pick(TRIALS)
    root, share = dice.pick((10, 20, 30, 40, 50)), dice.pick((10, 20, 50))
    users = 2 * root**2  # so that the standard error is a short number
    middle, lead = users * share // 100, dice.between(root // 5, root)
    a, b = middle + lead, middle - lead
    story = (
        f"An A/B test compares two versions of a {system}. Arm A has {users} users, and arm B has "
        f"{users}. In arm A, {a} users {success}. In arm B, {b} do."
    )
    return [story], {"users": users, "successes_a": a, "successes_b": b}


@calculation("ab-test-z", "experiments", scale=FINE_AMOUNT)
@with_setting(two_arms)
def ab_test_z(dice: Dice, figures: Figures) -> Problem | None:
    """Find the pooled share. Divide the gap by √(pooled × (1 − pooled) × (1/n + 1/n))."""
    users, a, b = figures.values()
    if a <= b:
        return None
    z = mb.two_proportion_test(a, users, b, users).part("z")
    one_arm, *extra_slips = wrong.of_z(z, users)
    stem = ["What is the z statistic of the gap A − B, with a pooled standard error?"]
    verdict = "above 1.96, so it is" if z > 1.96 else "below 1.96, so it is not"
    reason = f"The gap is {show(z)} standard errors. That is {verdict} significant at 0.05."
    return Problem(stem, z.reads(reason), [one_arm], extra_slips)


@calculation("many-tests", "experiments")
def many_tests(dice: Dice) -> Problem:
    """Count the tests, find the chance that none gives a false alarm, and subtract it from 1."""
    system, _ = dice.pick(TRIALS)
    level, groups = dice.pick((0.02, 0.05, 0.05, 0.1)), dice.between(2, 3)
    alpha, metrics = given("α", level), given("metrics", dice.between(2, 9))
    m, name = step("tests", metrics * given("countries", groups)), "risk"
    key = step(name, 1 - (1 - alpha) ** m)
    one_country = 1 - (1 - alpha) ** metrics
    slips = [slip("many-tests-ignored", alpha, name), slip("many-tests-added", m * alpha, name)]
    extra_slips = [
        slip("no-false-alarm-instead", (1 - alpha) ** m, name),
        slip("tests-miscounted", one_country, name),
        slip("many-tests-added", groups * one_country, name),
        slip("exactly-one-false-alarm", m * alpha * (1 - alpha) ** (m - 1), name),
        slip("many-tests-all-alarms", 1 - alpha**m, name),
        slip("level-doubled", 1 - (1 - 2 * alpha) ** m, name),
        slip("corrected-level-instead", alpha / m, "level"),
    ]
    stem = [
        f"A change to a {system} has no effect at all. A team tests {show(metrics)} metrics in "
        f"each of {groups} countries, each at the {level} level. The tests are independent, and "
        f"{show(1 - alpha)} to the power {show(metrics)} is {show(1 - one_country, 4)}.",
        "What is the chance that at least one test is significant?",
    ]
    reason = f"Each of the {show(m)} tests is another chance of a false alarm."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("fold-spread", "experiments", scale=AMOUNT)
def fold_spread(dice: Dice) -> Problem | None:
    """Square each gap from the mean. Add, divide by one less than the folds, take the root."""
    system, *_ = dice.pick(FINDERS)
    gaps, middle = [dice.between(-6, 6) for _ in range(4)], dice.between(65, 88)
    if abs(sum(gaps)) > 8:
        return None
    scores = [middle + gap for gap in dice.shuffled([*gaps, -sum(gaps)])]
    score, n, name = column("score", scores), given("folds", 5), "standard deviation"
    gap = step("gap", score - step("mean", mean(score)))
    best, worst = given("best", max(scores)), given("worst", min(scores))
    squares = total(gap**2, "sum of squares")
    key = step(name, sqrt(squares / (n - 1)))
    slips = [
        slip("fold-spread-over-n", sqrt(squares / n), name),
        slip("fold-variance-instead", squares / (n - 1), "variance"),
    ]
    extra_slips = [
        slip("fold-range-instead", best - worst, "range"),
        slip("fold-gaps-not-squared", mean(abs(gap)), name),
        slip("fold-standard-error-instead", key / sqrt(n), "standard error"),
        slip("fold-squares-not-averaged", sqrt(squares), name),
        slip("fold-root-too-early", sqrt(squares) / (n - 1), name),
        slip("fold-range-instead", largest(abs(gap), "largest gap")),
    ]
    stem: list[Block] = [
        f"{system} is scored by five-fold cross-validation.",
        numbered("fold", {"F1 in %": scores}),
        "What is the sample standard deviation of the scores, in percentage points?",
    ]
    reason = f"Report both numbers: a mean of {middle}%, with a spread of {key:.2f} points."
    return Problem(stem, key.reads(reason), slips, extra_slips)
