"""Scores of generated text that start from numbers: similarities, tests, claims and times."""

import math
from functools import reduce
from operator import mul

from ..messages import counted, percent, were
from ..working import Table, Value, Working, column, given, mean, show, step
from ..working.layout import WRITTEN_OUT
from . import columns, inputs
from .declaration import Inputs, declare
from .inputs import InputError, Numbers
from .overlap import MEASURES

SIMILARITIES = (0.9, 0.2, 0.1), (0.3, 0.8, 0.4), (0.1, 0.3, 0.7), (0.2, 0.4, 0.2)
COSINE = 1.001  # the largest accepted: rounding can take a cosine just past 1


@declare(
    "BERTScore",
    task="open-ended",
    topic="generation",
    inputs=Inputs("similarities", ("similarities",), (SIMILARITIES,)),
    aliases=("bert_score",),
    low=-1,
    formula="F1 of the mean best similarity of the candidate's tokens and of the reference's",
    rewards="It rewards tokens that are close in meaning to those of the reference.",
    use="Use it when a right answer can be put in other words.",
    trap="Words such as five and fifty can be very similar, so a false sentence can score high.",
)
def bertscore(similarities: Numbers, measure: str = "f1") -> Working:
    """Each token is matched to its most similar token in the other text.

    `similarities` has a row for each candidate token and a column for each reference token.
    """
    inputs.one_of("measure", measure, MEASURES)
    table = columns.Argument("similarities", similarities, of_rows=True).tolist()
    rows = [
        columns.numbers(f"similarities[{i}]", row, -COSINE, COSINE).clip(-1, 1).tolist()
        for i, row in enumerate(table)
    ]
    if len(set(map(len, rows))) > 1:
        raise InputError("The rows of similarities differ in length. Pass a value for every pair.")
    p = step("precision", mean(column("row best", map(max, rows))))
    r = step("recall", mean(column("column best", map(max, zip(*rows, strict=True)))))
    f1 = 2 * p * r / (p + r) if p or r else given("", 0)
    result = step(
        f"BERTScore {MEASURES[measure]}", {"f1": f1, "recall": r, "precision": p}[measure]
    )
    return (
        result.after(_with_bests(rows), p, r)
        .reads(
            f"On average, a candidate token's best match has a similarity of {show(p)}, and a "
            f"reference token's has {show(r)}."
        )
        .noting("Each row is a candidate token. There is no weighting and no rescaling.")
        .noting("F1 means little when precision or recall is negative.", when=min(p, r) < 0)
    )


def _with_bests(rows: list[list[Value]]) -> Table:
    """The top left of the table, with the largest value of each whole row and column."""
    width = min(len(rows[0]), WRITTEN_OUT)
    more = ["…"] if len(rows[0]) > width else []
    lines = [
        (f"candidate {i}", *map(show, row[:width]), *more, show(max(row)))
        for i, row in enumerate(rows[:WRITTEN_OUT], 1)
    ]
    if hidden := len(rows) - len(lines):
        lines.append((f"… {hidden} more", *[""] * (len(lines[0]) - 1)))
    bests = (show(max(row[j] for row in rows)) for j in range(width))
    header = ("reference token", *map(str, range(1, width + 1)), *more, "row best")
    return Table(header, (*lines, ("column best", *bests, *more, "")))


@declare(
    "pass@k",
    task="code",
    topic="generation",
    inputs=Inputs("samples", ("samples", "correct"), (10, 3)),
    at_k=("pass", "pass_at"),
    example={"k": 3},
    formula="1 − C(n − c, k) / C(n, k), where c of n samples pass",
    rewards="It rewards getting at least one working program in k tries.",
    use="Use it for code, or for any answer that a test can check.",
    trap="It never falls as k grows, so it flatters a product that shows only one sample.",
)
def pass_at_k(samples: int, correct: int, k: int) -> Working:
    """The chance that at least one of k samples passes, when they are drawn without replacement."""
    n = inputs.whole("samples", inputs.number("samples", samples, 1, 10_000))
    c = inputs.whole("correct", inputs.number("correct", correct, 0, n))
    k = inputs.whole("k", k, 1)
    if k > n:
        raise InputError(f"k is {k}, but there are only {n} samples. Use a k of at most {n}.")
    failing, every = _ways("C(n − c, k)", n - c, k), _ways("C(n, k)", n, k)
    result = step(f"pass@{k}", 1 - failing / every)
    return result.reads(
        f"Of n = {counted(n, 'sample')}, c = {c} passed. If you draw k = {k} of them, the chance "
        f"of at least one that passes is {percent(result)}."
    ).noting("C(n, k) counts the ways to draw k samples, and C(n − c, k) those in which all fail.")


def _ways(name: str, n: int, k: int) -> Working:
    if not 1 < k <= min(n, WRITTEN_OUT):
        return given(name, math.comb(n, k))
    top, bottom = (reduce(mul, [given("", start - i) for i in range(k)]) for start in (n, k))
    return step(name, top / bottom)


@declare(
    "faithfulness",
    task="rag",
    topic="rag",
    inputs=Inputs("claims", ("supported", "claims"), (3, 4)),
    aliases=("groundedness",),
    formula="supported claims / claims",
    rewards="It rewards an answer that claims only what the retrieved context supports.",
    use="Use it to judge the generator of a RAG system apart from its retriever.",
    trap="Faithful does not mean true, because an answer can repeat a wrong document.",
)
def faithfulness(supported: int, claims: int) -> Working:
    """The share of an answer's claims that its context supports."""
    made = given("claims", inputs.whole("claims", claims))
    held = given("supported", inputs.whole("supported", supported))
    if held > made:
        raise InputError(f"supported is {supported}, but it must be at most claims ({claims}).")
    result = step("faithfulness", held / made, unless="the answer makes no claims")
    return result.reads(f"Of {counted(made, 'claim')}, {were(held)} supported by the context.")


@declare(
    "percentile",
    task="generation",
    topic="rag",
    inputs=Inputs("values", ("values",), ((200,) * 18 + (900, 3000),)),
    variants={f"p{p}": {"p": p} for p in (50, 90, 95, 99)},
    example={"p": 95},
    low=-math.inf,
    high=math.inf,
    better="lower",
    formula="the sorted value at rank p / 100 × n, rounded up",
    rewards="It rewards a system that is fast for nearly every request.",
    use="Use p95 or p99 of the latency as a guardrail, because a mean hides the slow requests.",
    trap="It says nothing about how slow the requests above it are.",
)
def percentile(values: Numbers, p: float) -> Working:
    """The smallest value that at least p% of the values do not exceed: the nearest rank."""
    ordered = sorted(columns.numbers("values", values).tolist())
    share, n = given("p", inputs.number("p", p, 0, 100)), given("n", len(ordered))
    position = step("position", share / 100 * n)
    rank = max(1, math.ceil(position.value))
    result = step(f"p{show(share)}", given(f"value at rank {rank}", ordered[rank - 1]))
    near = range(max(1, rank - 3), min(len(ordered), rank + 3) + 1)
    table = Table(("rank", *map(str, near)), (("value", *(show(ordered[i - 1]) for i in near)),))
    return (
        result.after(table, position, given("rank", rank))
        .reads(f"At least {show(share)}% of the values are {show(result)} or less.")
        .noting(
            "The values are sorted, and the position is rounded up to the nearest rank. NumPy "
            "interpolates between two ranks instead, so its result can differ."
        )
        .noting("p runs from 0 to 100, so the 95th percentile is p=95.", when=0 < share < 1)
    )
