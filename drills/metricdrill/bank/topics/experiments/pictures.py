"""Reading learning curves: the loss on training data and on validation data, epoch by epoch."""

from collections.abc import Sequence
from math import exp

from metricbook.working import given, step
from metricdrill.questions.picture import Axis, Picture, Plot, Series
from metricdrill.questions.scales import COUNT

from ...calculation import Problem, calculation
from ...catalogue import slip
from ...dice import Dice
from ...verbal import Variant, picture_skill, right, wrong

MODELS = ("A sentiment model", "An image classifier", "A ticket router", "A speech recogniser")
LOSS = Axis("loss", tuple(fifth / 5 for fifth in range(8)))
ALT = "Learning curves: the training loss and the validation loss against the epoch."
FITS = {
    "over": (
        "It overfits, so it should have stopped sooner.",
        "the validation loss turns upwards while the training loss goes on falling",
    ),
    "under": (
        "It underfits, and more epochs will not mend that.",
        "both losses level off well above the target",
    ),
    "early": (
        "It is still learning, so it should train for longer.",
        "both losses are above the target and still falling at the end",
    ),
    "good": (
        "It fits well enough, so it can stop here.",
        "both losses level off below the target, close together",
    ),
}


def _curves(
    epochs: Sequence[int], training: Sequence[float], validation: Sequence[float]
) -> tuple[Series, Series]:
    one, other = (
        tuple((epoch, round(loss, 3)) for epoch, loss in zip(epochs, losses, strict=True))
        for losses in (training, validation)
    )
    return Series("line", one, "training"), Series("dashed", other, "validation")


@picture_skill("learning-curve", "experiments")
def learning_curve(dice: Dice) -> Variant:
    """Follow the validation loss to the end. Is it rising, falling or level? Is it low enough?"""
    shown, target = dice.pick(list(FITS)), dice.between(47, 53) / 100
    floor = {"over": 0.05, "under": target + 0.3, "early": 0, "good": target - 0.22}[shown]
    speed = dice.between(6, 7) / 200 if shown == "early" else dice.between(25, 35) / 100
    start, gap = dice.between(115, 128) / 100, dice.between(5, 9) / 100
    turn, last = dice.between(8, 11), dice.pick((20, 40, 100))
    training = [floor + (start - floor) * exp(-speed * t) for t in range(21)]
    validation = [loss + gap + dice.between(-8, 8) / 1000 for loss in training]
    if shown == "over":
        validation = [
            v + 0.7 * (max(0, t - turn / 2) / (20 - turn / 2)) ** 1.3
            for t, v in enumerate(validation)
        ]
    curves = _curves([last // 20 * t for t in range(21)], training, validation)
    goal = Series("guide", ((0, target), (last, target)), "target")
    plot = Plot(Axis("epoch", tuple(range(0, last + 1, last // 4))), LOSS, (*curves, goal))
    seen = f"Here {FITS[shown][1]}."
    options = tuple(
        right(text, seen)
        if fit == shown
        else wrong(text, f"In that case {look}. {seen}", "fit-misdiagnosed")
        for fit, (text, look) in FITS.items()
    )
    opening = (
        f"{dice.pick(MODELS)} is trained for {last} epochs. An epoch is one pass over the training "
        "data. The team needs a loss below the dotted target on new data."
    )
    return Variant((opening, Picture(ALT, (plot,)), "What do the curves show?"), options)


@calculation("early-stopping", "experiments", scale=COUNT, form="picture")
def early_stopping(dice: Dice) -> Problem:
    """Only the validation loss says how the model will do on new data. Find its lowest point."""
    every, best = dice.pick((3, 4, 5, 6)), dice.between(2, 9)
    epochs = [every * saved for saved in range(1, 11)]
    lowest, start = dice.between(45, 60) / 100, dice.between(115, 130) / 100
    # The loss falls by at least 0.06 to its lowest point and rises by as much, so that it shows.
    rise, fall = dice.between(7, 9) / 100, (start - lowest) / (best - 1) ** 0.85
    validation = [
        lowest + (fall * (best - n) ** 0.85 if n < best else rise * (n - best) ** 0.85)
        for n in range(1, 11)
    ]
    training = [
        0.9 * (loss - 0.02 * n) if n <= best else 0.9 * (lowest - 0.02 * best) * 0.8 ** (n - best)
        for n, loss in enumerate(validation, 1)
    ]
    curves = _curves(epochs, training, validation)
    plot = Plot(Axis("epoch", (0, *epochs)), LOSS, (*curves, Series("dots", curves[1].points)))
    ids = ["stopped-too-soon"] * best + ["stopped-too-late"] * (9 - best) + ["lowest-training-loss"]
    gap = given("epochs between copies", every)
    saved = [step("epoch", given("best copy", n) * gap) for n in range(1, 11)]
    slips = [slip(ids[i], epoch) for i, epoch in enumerate(saved) if i != best - 1]
    opening = (
        f"{dice.pick(MODELS)} is saved after every {every} epochs. An epoch is one pass over the "
        "training data. Each dot is a saved copy."
    )
    reason = "The validation loss is lowest there. After that, the model overfits."
    ask = "The team wants the copy that will do best on new data. After which epoch was it saved?"
    key = saved[best - 1].reads(reason)
    return Problem([opening, Picture(ALT, (plot,)), ask], key, slips)
