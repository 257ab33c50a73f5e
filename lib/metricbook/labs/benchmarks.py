"""Two systems, query by query."""

import random
from math import gcd

from ..plots.benchmarks import difference_axes, draw_differences, wins
from ..plots.canvas import GREY, canvas, draw_scores, score_axes
from ..significance import paired_p
from ..working import column, given, mean, show
from .lab import Lab, slider

ON_A_CODE, OTHERWISE = 1.0, 0.5  # the AP of system X


def benchmarks_lab(queries: int = 50, percent_coded: int = 20, ap_of_y: float = 0.55) -> Lab:
    """Change how many queries there are and which; MAP, the wins and the p-value respond."""
    size = slider("queries", queries, min(10, queries), max(200, queries), gcd(10, queries))
    codes = slider("% with an error code", percent_coded, 0, 100, gcd(10, percent_coded))
    steady = slider("Y's AP on every query", ap_of_y, min(0.4, ap_of_y), max(0.9, ap_of_y), 0.01)
    sample = slider("random sample no.", 0, 0, 20)

    figure, (differences, bars) = canvas(1.7, 1, height=3.1)
    difference_axes(differences)
    differences.set_ylim(OTHERWISE - steady.max - 0.05, ON_A_CODE - steady.min + 0.05)
    score_axes(bars, ["MAP of X", "MAP of Y", "share X wins", "share Y wins"])
    bars.set(xlim=(0, 1.4), xlabel="score or share")

    def draw() -> str:
        n, dice = size.value, random.Random(sample.value)
        if sample.value:
            has_code = [100 * dice.random() < codes.value for _ in range(n)]
        else:
            has_code = [query < round(n * codes.value / 100) for query in range(n)]
        x = [ON_A_CODE if code else OTHERWISE for code in has_code]
        y = [round(steady.value, 6)] * n
        maps = [mean(column("AP", scores)) for scores in (x, y)]
        won = wins(x, y), wins(y, x)
        draw_differences(differences, x, y)
        draw_scores(bars, [*maps, *(given("wins", count) / n for count in won)], GREY)
        p = paired_p(x, y)
        if p.undefined:
            verdict = f"There is no t-test, since {p.undefined}."
        else:
            verdict = f"The paired t-test gives p {'< 0.001' if p < 0.001 else f'= {p:.3f}'}."
        return (
            f"MAP is {show(maps[0])} for X and {show(maps[1])} for Y. "
            f"Of {n} queries, X wins {won[0]} and Y wins {won[1]}. {verdict}"
        )

    lab = Lab(figure, [size, codes, steady, sample], draw)
    lab.preset("The example", {size: queries, codes: percent_coded, steady: ap_of_y, sample: 0})
    return lab
