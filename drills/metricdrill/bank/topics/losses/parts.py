"""A question in parts, from the probabilities that a language model gave to a few tokens."""

from metricbook.working import exp, ln, log2, mean, show, step, total
from metricdrill.questions.scales import AMOUNT

from ...catalogue import slip
from ...dice import Dice
from ...parts import Part, Scene, in_parts
from .calculations import reading
from .slips import odds_and_probabilities


@in_parts("perplexity-in-parts", "losses")
def perplexity_in_parts(dice: Dice) -> Scene | None:
    """A probability of 1/8 costs 3 bits, because 8 = 2³. Raise 2 to the mean of the bits."""
    costs = dice.sample((1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8), dice.form("rows", (4, 5)))
    if sum(costs) % len(costs):
        return None  # a whole mean needs no calculator
    odds = [2**cost for cost in costs]
    one_in, p = odds_and_probabilities(odds)
    bits = step("cross-entropy", mean(log2(one_in)))
    key = step("perplexity", 2**bits)
    loss = Part(
        "What is its cross-entropy, in bits per token?",
        bits.reads(f"On average a token costs {show(bits)} bits."),
        [slip("loss-summed", total(log2(one_in), bits.name))],
        [
            slip("loss-sign-dropped", -mean(log2(one_in)), bits.name),
            slip("loss-log-of-mean", -log2(mean(p)), bits.name),
            slip("loss-without-log", mean(1 - p), bits.name),
        ],
        AMOUNT,
    )
    slips = [
        slip("perplexity-is-bits", bits, key.name),
        slip("perplexity-e-to-bits", exp(bits), key.name),
    ]
    extra_slips = [
        slip("perplexity-arithmetic-mean", mean(1 / p), key.name),
        slip("perplexity-mixed-bases", 2 ** mean(ln(one_in)), key.name),
        slip("perplexity-inverted", 1 / 2**bits, key.name),
    ]
    reason = f"The model is as unsure as if it chose among {show(key)} equally likely tokens."
    ask = "What is its perplexity on these tokens?"
    perplexity = Part(ask, key.reads(reason), slips, extra_slips, AMOUNT)
    return Scene(reading(dice, odds), [loss, perplexity])
