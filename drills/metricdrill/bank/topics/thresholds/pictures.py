"""Reading ROC and PR curves. Every point that matters lies where two grid lines cross."""

from fractions import Fraction
from typing import NamedTuple

from metricbook.working import Working, given, show, step
from metricdrill.questions.picture import Axis, Picture, Plot, Series
from metricdrill.questions.scales import COUNT

from ...calculation import Problem, calculation
from ...catalogue import slip
from ...dice import Dice
from ...verbal import Variant, picture_skill, right, wrong
from ..classification import slips as blend
from ..detector_stories import detector

TENTHS = tuple(tenth / 10 for tenth in range(11))
FPR, TPR = Axis("false positive rate (FPR)", TENTHS), Axis("recall (TPR)", TENTHS)
CHANCE = Series("guide", ((0, 0), (1, 1)))


class Curve(NamedTuple):
    """Operating points from the highest threshold to the lowest. `xs` and `ys` are in tenths."""

    thresholds: list[str]
    xs: list[int]
    ys: list[int]

    @property
    def points(self) -> tuple[tuple[float, float], ...]:
        return tuple((x / 10, y / 10) for x, y in zip(self.xs, self.ys, strict=True))

    def at(self, index: int, x: str, y: str) -> tuple[Working, Working]:
        """One point's two rates, under these names."""
        return given(x, Fraction(self.xs[index], 10)), given(y, Fraction(self.ys[index], 10))


def _thresholds(dice: Dice, count: int) -> list[str]:
    return [f"{n / 100:.2f}" for n in sorted(dice.sample(range(15, 90, 5), count), reverse=True)]


def roc(dice: Dice, count: int) -> Curve:
    """A curve that stays above the diagonal."""
    while True:
        xs, ys = sorted(dice.sample(range(8), count)), sorted(dice.sample(range(2, 10), count))
        if all(y > x + 1 for x, y in zip(xs, ys, strict=True)):
            return Curve(_thresholds(dice, count), xs, ys)


def pr(dice: Dice, count: int) -> Curve:
    """A curve on which the false alarms only grow: precision falls as recall rises."""
    xs, ys = (sorted(dice.sample(range(low, 10), count)) for low in (1, 2))
    return Curve(_thresholds(dice, count), xs, ys[::-1])


def roc_picture(curve: Curve) -> Picture:
    line = Series("line", ((0, 0), *curve.points, (1, 1)))
    marks = Series("dots", curve.points, labels=tuple(curve.thresholds))
    alt = "A ROC curve: recall against the false positive rate. Each dot shows its threshold."
    return Picture(alt, (Plot(FPR, TPR, (CHANCE, line, marks)),))


def pr_picture(curve: Curve) -> Picture:
    marks = Series("dots", curve.points, labels=tuple(curve.thresholds))
    axes = Axis("recall", TENTHS), Axis("precision", TENTHS)
    alt = "A PR curve: precision against recall. Each dot shows its threshold."
    return Picture(alt, (Plot(*axes, (Series("line", curve.points), marks)),))


def _opening(dice: Dice, kind: str) -> str:
    system, items, positive, *_ = detector(dice, 1, 10)
    return (
        f"{system} scores {items} to flag those that are {positive}. This is its {kind} curve. "
        "The number beside each dot is the threshold there."
    )


@calculation("roc-point", "thresholds", scale=COUNT, form="picture")
def roc_point(dice: Dice) -> Problem | None:
    """Read the dot's FPR on the horizontal axis. That is a share of the negatives."""
    curve, i = roc(dice, 4), dice.between(0, 3)
    if not curve.xs[0]:
        return None
    few, many = dice.pick((60, 80, 120, 150, 180)), dice.pick((240, 320, 360, 420, 480, 540))
    system, items, positive, negative, *_ = detector(dice, few, few + many)
    positives, negatives = given("positives", few), given("negatives", many)
    fpr, tpr = curve.at(i, "FPR", "TPR")
    stem = (
        f"{system} scores {few} {items} that are {positive} and {many} that are {negative}. "
        "This is its ROC curve. The number beside each dot is the threshold there."
    )
    slips = [
        slip("curve-axes-confused", tpr * negatives, "FP"),
        slip("fpr-on-everything", fpr * (positives + negatives), "FP"),
        slip("rates-not-counted", fpr * positives, "FP"),
    ]
    extra_slips = [
        slip("other-cell-read", (1 - fpr) * negatives, "TN"),
        slip("other-cell-read", (1 - tpr) * positives, "FN"),
        slip("other-cell-read", tpr * positives, "TP"),
        slip("alarms-from-miss-rate", (1 - tpr) * negatives, "FP"),
        slip("every-flag-counted", tpr * positives + fpr * negatives, "flagged"),
    ]
    reason = f"That dot is at an FPR of {show(fpr)} and a recall of {show(tpr)}."
    ask = f"How many false alarms does it raise at the threshold {curve.thresholds[i]}?"
    key = step("FP", fpr * negatives).reads(reason)
    return Problem([stem, roc_picture(curve), ask], key, slips, extra_slips)


@picture_skill("roc-threshold", "thresholds")
def roc_threshold(dice: Dice) -> Variant:
    """First rule out the dots that break the limit. Then take the best of the rest."""
    capped, best = dice.form("limit", (True, False)), dice.between(0, 3)
    # The limit is drawn apart from the key, and halfway between two grid lines.
    limit = dice.between(3, 4) + (0.5 if capped else 1.5)
    while True:
        curve = roc(dice, 4)
        before = sum(rate < limit for rate in (curve.xs if capped else curve.ys))
        if before == best + capped:
            break
    need = f"the lowest FPR that it can get with a recall above {limit / 10:.2f}"
    if capped:
        need = f"the highest recall that it can get with an FPR below {limit / 10:.2f}"
    options = []
    for i, (fpr, tpr) in enumerate(curve.points):
        text, there = curve.thresholds[i], f"There the FPR is {fpr} and the recall is {tpr}."
        if i == best:
            options.append(right(text, f"{there} No other dot within the limit does better."))
        elif (i > best) == capped:
            options.append(wrong(text, f"{there} That breaks the limit.", "limit-broken"))
        else:
            better = "a higher recall" if capped else "a lower FPR"
            why = f"{there} Another dot within the limit has {better}."
            options.append(wrong(text, why, "better-point-overlooked"))
    ask = f"The team wants {need}. Which of the four thresholds should it use?"
    return Variant((_opening(dice, "ROC"), roc_picture(curve), ask), tuple(options))


@picture_skill("roc-two-models", "thresholds")
def roc_two_models(dice: Dice) -> Variant:
    """Go up the grid line at each FPR. The curve that is higher there has the higher recall."""
    fprs = dice.between(1, 2) / 10, dice.between(5, 6) / 10
    winners = dice.between(1, 2), dice.between(1, 2)
    lows = dice.between(3, 5), 7
    recalls = {
        model: [
            (low + 2 * (model == winner)) / 10 for low, winner in zip(lows, winners, strict=True)
        ]
        for model in (1, 2)
    }
    first, second = (((0, 0), *zip(fprs, recalls[m], strict=True), (1, 1)) for m in (1, 2))
    curves = CHANCE, Series("line", first, "model 1"), Series("dashed", second, "model 2")
    alt = "The ROC curves of two models: recall against the false positive rate."
    facts = [
        f"At an FPR of {fpr}, model 1 has a recall of {one} and model 2 has {two}."
        for fpr, one, two in zip(fprs, *recalls.values(), strict=True)
    ]
    options = []
    for pair in ((1, 1), (1, 2), (2, 1), (2, 2)):
        text = f"model {pair[0]} for the first team, and model {pair[1]} for the second"
        crossed = pair[0] == pair[1] and winners[0] != winners[1]
        id = "crossing-overlooked" if crossed else "lower-curve-chosen"
        why = " ".join(fact for fact, a, b in zip(facts, pair, winners, strict=True) if a != b)
        options.append(wrong(text, why, id) if why else right(text, " ".join(facts)))
    system, items, positive, *_ = detector(dice, 1, 10)
    opening = f"{system} flags {items} that are {positive}. It can use either of two models."
    ask = (
        f"One team can accept an FPR of {fprs[0]}, and a second team an FPR of {fprs[1]}. "
        "Each wants the highest recall. Which model should each use?"
    )
    return Variant((opening, Picture(alt, (Plot(FPR, TPR, curves),)), ask), tuple(options))


@calculation("pr-point", "thresholds", form="picture")
def pr_point(dice: Dice) -> Problem:
    """Find the dots with enough recall, on the horizontal axis. Take the highest of those."""
    curve, limit = pr(dice, 6), dice.between(3, 5) + 0.5
    best = sum(recall < limit for recall in curve.xs)
    recall, precision = curve.at(best, "recall", "precision")

    def read(i: int) -> Working:
        threshold = given("threshold", Fraction(curve.thresholds[i]))
        return step("best precision", curve.at(i, "", "precision")[1]).after(threshold)

    slips = [
        slip("limit-broken" if i < best else "better-point-overlooked", read(i))
        for i in sorted(range(6), key=lambda i: abs(i - best))[1:]
    ]
    reason = (
        f"The first dot with enough recall is at the threshold {curve.thresholds[best]}. "
        f"Its recall is {show(recall)} and its precision is {show(precision)}."
    )
    ask = (
        f"The team needs a recall above {limit / 10:.2f}. "
        "What is the highest precision that it can get at one of the dots?"
    )
    stem = _opening(dice, "PR"), pr_picture(curve), ask
    return Problem(stem, read(best).reads(reason), slips, [slip("curve-axes-confused", recall)])


@calculation("pr-f1", "thresholds", form="picture")
def pr_f1(dice: Dice) -> Problem:
    """Read the dot's precision and recall off the axes. F1 is their harmonic mean."""
    curve, i = pr(dice, 5), dice.between(0, 4)
    r, p = curve.at(i, "recall", "precision")

    def f1(r: Working, p: Working) -> Working:
        return step("F1", 2 * p * r / (p + r))

    slips = [blend.arithmetic_mean(p, r), blend.two_dropped(p, r)]
    extra_slips = [
        slip("precision-instead", p),
        slip("recall-instead", r),
        slip("f1-not-divided", 2 * p * r, "F1"),
        *(slip("wrong-dot-read", f1(*curve.at(dot, "recall", "precision"))) for dot in range(5)),
    ]
    reason = f"That dot is at a recall of {show(r)} and a precision of {show(p)}."
    ask = f"What is its F1 score at the threshold {curve.thresholds[i]}?"
    key = f1(r, p).reads(reason)
    return Problem([_opening(dice, "PR"), pr_picture(curve), ask], key, slips, extra_slips)
