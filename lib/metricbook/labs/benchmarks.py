"""Two systems, query by query."""

import random

from ..plots.benchmarks import difference_axes, draw_differences, wins
from ..plots.canvas import GREY, canvas, draw_scores, score_axes
from ..significance import paired_p
from ..working import column, given, mean, show
from .lab import Lab, slider

ON_A_CODE, OTHERWISE = 1.0, 0.5  # the AP of system X


def benchmarks_lab() -> Lab:
    """Change how many queries there are and which; MAP, the wins and the p-value respond."""
    size = slider("queries", 50, 10, 200, 10)
    codes = slider("% with an error code", 20, 0, 100, 10)
    steady = slider("Y's AP on every query", 0.55, 0.4, 0.9, 0.01)
    sample = slider("random sample no.", 0, 0, 20)

    figure, (differences, bars) = canvas(1.7, 1, height=3.1)
    difference_axes(differences)
    differences.set(ylim=(-0.45, 0.65), yticks=[-0.4, -0.2, 0, 0.2, 0.4, 0.6])
    score_axes(bars, ["MAP of X", "MAP of Y", "share X wins", "share Y wins"])
    bars.set(xlim=(0, 1.4), xlabel="score or share")

    def draw() -> str:
        n, dice = size.value, random.Random(sample.value)
        if sample.value:
            has_code = [100 * dice.random() < codes.value for _ in range(n)]
        else:
            has_code = [100 * query < codes.value * n for query in range(n)]
        x = [ON_A_CODE if code else OTHERWISE for code in has_code]
        y = [round(steady.value, 2)] * n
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
    lab.preset("The example", {size: 50, codes: 20, steady: 0.55, sample: 0})
    return lab
