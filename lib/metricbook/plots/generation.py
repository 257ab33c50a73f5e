"""Figures for generated text."""

from collections.abc import Mapping, Sequence

from matplotlib.patches import Rectangle

from ..working import Working, show
from .canvas import INK, ORANGE, Chart, canvas, draw_scores, score_axes


def side_by_side(scores: Mapping[str, Mapping[str, Working]]) -> Chart:
    """A panel for each metric, and in it a bar for each candidate."""
    names = list(next(iter(scores.values())))
    figure, panels = canvas(*[1] * len(scores), height=1 + 0.32 * len(names))
    told = []
    for panel, (metric, values) in zip(panels, scores.items(), strict=True):
        score_axes(panel, names if panel is panels[0] else [""] * len(names))
        draw_scores(panel, list(values.values()))
        panel.set_xlim(0, 1.45)
        panel.set_title(metric, loc="left", size=11)
        told.append(f"{metric}: " + ", ".join(f"{k} {show(v)}" for k, v in values.items()))
    return Chart(figure, f"Bars of scores. {'. '.join(told)}.")


def best_matches(
    similarities: Sequence[Sequence[float]], reference: Sequence[str], candidate: Sequence[str]
) -> Chart:
    """BERTScore's table, with a frame round the largest number of each row."""
    figure, (panel,) = canvas(height=3.2)
    panel.imshow(similarities, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    panel.set_xticks(range(len(reference)), reference, parse_math=False)
    panel.set_yticks(range(len(candidate)), candidate, parse_math=False)
    panel.set(xlabel="token of the reference", ylabel="token of the candidate")
    told = []
    for y, (token, row) in enumerate(zip(candidate, similarities, strict=True)):
        for x, value in enumerate(row):
            colour = "white" if value > 0.6 else INK
            panel.text(x, y, f"{value:.2f}", ha="center", va="center", color=colour)
        best = list(row).index(max(row))
        panel.add_patch(Rectangle((best - 0.47, y - 0.44), 0.94, 0.88, fill=False, ec=ORANGE, lw=2))
        told.append(f"{token} with {reference[best]} at {row[best]:.2f}")
    return Chart(figure, f"A table of similarities. The best matches are {', '.join(told)}.")
