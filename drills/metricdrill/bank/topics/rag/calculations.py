"""The two halves of a RAG system, judges, a reward model and latency."""

from math import e

import metricbook as mb
from metricbook.working import column, exp, given, ln, show, step, total
from metricdrill.questions.question import Block
from metricdrill.questions.scales import COUNT, SIGNED_SHARE

from ...calculation import Figures, Problem, calculation, with_setting
from ...catalogue import slip
from ...dice import Dice
from ..classification.slips import of_kappa
from ..detector_stories import from_totals
from ..stem_tables import table
from . import slips as wrong

ASSISTANTS = (
    "A help-desk assistant",
    "A legal research assistant",
    "A travel assistant",
    "An assistant for a company's wiki",
    "A medical reference assistant",
)
JUDGED = ("summaries", "support replies", "translations", "explanations")
WINNERS = [(f"{a} wins", f"{b} wins") for a in "XY" for b in "XY"]


@calculation("faithfulness", "rag")
def faithfulness(dice: Dice) -> Problem:
    """Count the claims that the context supports, whether or not they are true."""
    rows = {
        "supports it": (dice.between(3, 14), dice.between(1, 4)),
        "does not mention it": (dice.between(1, 5), dice.between(1, 3)),
        "contradicts it": (dice.between(0, 1), dice.between(1, 3)),
    }
    supported, silent, denied = (sum(cells) for cells in rows.values())
    key = mb.faithfulness(supported, supported + silent + denied)
    held, claims, name = key.part("supported"), key.part("claims"), key.name
    quiet, against = given("not mentioned", silent), given("contradicted", denied)
    true = given("true", sum(cells[0] for cells in rows.values()))
    both = given("supported and true", rows["supports it"][0])
    slips = [
        slip("faithful-as-true", true / claims, name),
        slip("silence-as-support", (held + quiet) / claims, name),
        slip("faithful-as-true", both / claims, name),
    ]
    extra_slips = [
        slip("unsupported-share", (quiet + against) / claims, name),
        slip("unmentioned-claims-dropped", held / (held + against), name),
        slip("faithful-as-true", (held + true - both) / claims, name),
        slip("faithful-as-true", both / held, name),
        slip("contradictions-subtracted", (held - against) / claims, name),
        slip("contradicted-share", against / claims, name),
    ]
    stem: list[Block] = [
        f"{dice.pick(ASSISTANTS)} writes an answer from retrieved text. Each of its claims is "
        "checked against that context, and also against the facts. The table counts the claims.",
        table(
            ("the context", "claim is true", "claim is false"),
            *((row, *cells) for row, cells in rows.items()),
        ),
        "What is the answer's faithfulness?",
    ]
    return Problem(stem, key, slips, extra_slips)


def retrieved_and_used(dice: Dice) -> tuple[list[Block], Figures]:
    needed, k, made = dice.between(4, 10), dice.pick((4, 5, 6, 8, 10, 12)), dice.between(4, 10)
    found = dice.between(3, min(needed, k) - 1)
    cited, supported = dice.between(2, found - 1), dice.between(made // 2, made - 1)
    story = (
        f"{dice.pick(ASSISTANTS)} gets a question whose full answer needs {needed} chunks. Its "
        f"retriever returns {k} chunks, and {found} of them are needed ones. The generator cites "
        f"{cited} of those. It makes {made} claims, and the context supports {supported}."
    )
    chunks = {"needed": needed, "retrieved": k, "found": found, "cited": cited}
    return [story], chunks | {"claims": made, "supported": supported}


@calculation("context-recall", "rag")
@with_setting(retrieved_and_used)
def context_recall(dice: Dice, figures: Figures) -> Problem | None:
    """Context recall scores only the retriever: what share of the needed chunks did it return?"""
    needed, k, found, cited, made, supported = figures.values()
    if not cited <= found <= min(needed, k):
        return None
    hits, wanted = given("needed and retrieved", found), given("needed", needed)
    shown, used, name = given("retrieved", k), given("cited", cited), "context recall"
    key = step(name, hits / wanted)
    slips = [
        slip("context-precision-instead", hits / shown, "context precision"),
        slip("faithfulness-instead", mb.faithfulness(supported, made)),
    ]
    extra_slips = [
        slip("cited-not-retrieved", used / wanted, name),
        slip("cited-not-retrieved", used / hits, name),
        slip("context-any-hit", given("any needed chunk", 1), name),
        slip("context-all-counted", shown / wanted, name),
        slip("context-over-both", hits / (wanted + shown), name),
        slip("context-over-both", hits / (wanted + shown - hits), name),
    ]
    stem = ["What is the context recall, counted in chunks?"]
    reason = f"The retriever found {found} of the {needed} chunks. The generator plays no part."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("judge-kappa", "rag", scale=SIGNED_SHARE)
def judge_kappa(dice: Dice) -> Problem:
    """Kappa = (agreement − chance) / (1 − chance). For chance, multiply the two shares of passes,
    multiply the two shares of fails, and add.
    """
    by_person, by_judge = dice.between(10, 40, 10), dice.between(10, 40, 10)
    both = dice.between(by_person * by_judge // 100 + 2, min(by_person, by_judge) - 1)
    c = from_totals(both, by_judge, by_person, 100)
    key = mb.cohen_kappa(c)
    slips = [slip("agreement-as-kappa", key.part("accuracy").called("agreement"))]
    caught = given("both fail", both) / given("person fails", by_person)
    extra_slips = [*of_kappa(key, c), slip("caught-share-instead", caught, "share caught")]
    stem: list[Block] = [
        f"A judge model and a person each pass or fail the same 100 {dice.pick(JUDGED)}.",
        table(
            ("", "judge fails", "judge passes"),
            ("person fails", c.tp, c.fn),
            ("person passes", c.fp, c.tn),
        ),
        "What is Cohen's kappa between the judge and the person?",
    ]
    reason = (
        f"They agree on {show(key.part('accuracy'))} of the verdicts, and chance alone would give "
        f"{show(key.part('chance'))}. In the working, a positive is a fail."
    )
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("win-rate-both-orders", "rag")
def win_rate_both_orders(dice: Dice) -> Problem:
    """A verdict holds if the same model wins in both orders. Leave out the other pairs."""
    cells = [dice.between(*span) for span in ((10, 60), (10, 40), (2, 9), (10, 60))]
    names = ("X both times", "first both times", "second both times", "Y both times")
    x, first, second, y = (given(*cell) for cell in zip(names, cells, strict=True))
    pairs, name = given("pairs", sum(cells)), "win rate"
    key = step(name, x / step("verdicts that hold", x + y))
    slips = [
        slip("one-order-trusted", (x + first) / pairs, name),
        slip("flipped-verdicts-kept", x / pairs, name),
    ]
    extra_slips = [
        slip("one-order-trusted", (x + second) / pairs, name),
        slip("flipped-verdicts-kept", (x + first + second) / pairs, name),
        slip("flipped-verdicts-halved", (x + (first + second) / 2) / pairs, name),
        slip("consistency-instead", (x + y) / pairs, "share that holds"),
        slip("wins-over-losses", x / y, name),
        slip("flipped-verdicts-kept", x / (x + y + first), name),
    ]
    stem: list[Block] = [
        f"A judge compares {dice.pick(JUDGED)} by models X and Y. It sees each of {sum(cells)} "
        "pairs twice, once in each order.",
        table(
            ("with X first", "with Y first", "pairs"),
            *((*winners, n) for winners, n in zip(WINNERS, cells, strict=True)),
        ),
        "Count only the verdicts that hold in both orders. What share of those does X win?",
    ]
    flipped = show(first + second)
    reason = f"In {flipped} pairs the verdict changed with the order, so they drop out."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("bradley-terry", "rag")
def bradley_terry(dice: Dice) -> Problem:
    """Find the gap, X's reward minus Y's. The probability is 1 / (1 + exp(−gap))."""
    low, lead = dice.between(2, 30), dice.between(5, 20, 5)
    tenths = (low + lead, low) if dice.chance(0.6) else (low, low + lead)
    x, y = (given(f"reward of {who}", n / 10) for who, n in zip("XY", tenths, strict=True))
    gap, name = step("gap", x - y), "probability"
    key = step(name, 1 / (1 + exp(-gap)))
    slips = [slip("reward-ratio", x / (x + y), name)]
    extra_slips = [
        slip("reward-gap-reversed", 1 / (1 + exp(gap)), name),
        slip("reward-ratio", x / y, name),
        slip("one-reward-only", 1 / (1 + exp(-x)), name),
        slip("higher-reward-certain", given("X has the higher reward", int(x > y)), name),
        slip("preference-odds", exp(-abs(gap)), name),
        slip("preference-loss-instead", -ln(key), "loss"),
        slip("preference-exp-dropped", 1 / (1 + abs(gap)), name),
    ]
    xs = [half / 2 for half in range(-4, 5) if half]
    stem: list[Block] = [
        f"A reward model scores two {dice.pick(JUDGED)}. It gives X a reward of {show(x)}, and Y "
        f"a reward of {show(y)}.",
        table(
            ("x", *(f"{each:g}".replace("-", "−") for each in xs)),
            ("exp(x)", *(f"{e**each:.3f}" for each in xs)),
        ),
        "Under the Bradley-Terry model, what is the probability that a person prefers X?",
    ]
    reason = "Only the gap matters, so adding the same number to both rewards changes nothing."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("latency-percentile", "rag", scale=COUNT)
def latency_percentile(dice: Dice) -> Problem:
    """Multiply the number of requests by the percentage, and round up. Count to that rank."""
    n, p = dice.form("rows", ((40, 95), (60, 95), (50, 95), (20, 90), (30, 90)))
    times = [dice.between(100, 300, 20)]
    for longest in (100, 200, 300, 400, 900, 2000):
        times.append(times[-1] + dice.between(longest // 5, longest, 20))
    usual = dice.between(n // 2 + 1, n - 8)
    counts = [usual, n - 5 - usual, 1, 1, 1, 1, 1]
    ordered = [time for time, count in zip(times, counts, strict=True) for _ in range(count)]
    key = mb.percentile(ordered, p)
    average = total(column("ms", times) * column("requests", counts)) / given("n", n)
    slips, extra_slips = wrong.of_percentile(key, ordered, average)
    stem: list[Block] = [
        f"{dice.pick(ASSISTANTS)} is timed on {n} requests.",
        table(("latency in ms", *times), ("requests", *counts)),
        f"What is its p{p} latency in ms, by nearest rank?",
    ]
    return Problem(stem, key, slips, extra_slips)
