"""The report's three pictures."""

from collections import Counter
from itertools import pairwise
from textwrap import fill

from matplotlib.ticker import MaxNLocator, PercentFormatter

from metricbook.plots.canvas import BLUE, GREY, INK, ORANGE, PALE, Chart, canvas, legend_above

from ..marking.marks import Marks, rounded
from .advice import Tally, percent
from .statistics import QuestionFigures

WEAK = 0.2  # a discrimination below this is usually called poor


def scores(marks: Marks) -> Chart:
    out_of = rounded(marks.out_of)
    final = Counter(rounded(e.score) for e in marks.scored if e.status == "marked")
    unsure = Counter(rounded(e.score) for e in marks.scored if e.status == "provisional")
    every = sorted(final + unsure)
    step = min([1, *(high - low for low, high in pairwise(every))])
    figure, (panel,) = canvas(height=2.6)
    panel.bar(every, [final[score] for score in every], 0.8 * step, color=BLUE, label="final")
    if unsure:
        at = sorted(unsure)
        panel.bar(
            at, [unsure[s] for s in at], 0.8 * step, bottom=[final[s] for s in at],
            color=ORANGE, hatch="//", edgecolor="white", label="provisional",
        )  # fmt: skip
        legend_above(panel)
    panel.set(xlabel=f"score, out of {out_of}", ylabel="students", xlim=(-0.6, out_of + 0.6))
    panel.xaxis.set_major_locator(MaxNLocator(22, integer=True, steps=[1, 2, 5, 10]))
    panel.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    counts = ", ".join(f"{n} scored {score}" for score, n in sorted((final + unsure).items()))
    return Chart(figure, f"Bar chart of the students at each score out of {out_of}: {counts}.")


def mistakes(tallies: list[Tally]) -> Chart:
    figure, (panel,) = canvas(height=1.0 + 0.4 * len(tallies))
    rows = range(len(tallies))
    panel.barh(rows, [t.could for t in tallies], 0.7, color=PALE, label="had the chance")
    panel.barh(rows, [t.made for t in tallies], 0.7, color=ORANGE, label="made it")
    for row, tally in enumerate(tallies):
        panel.text(tally.could, row, f"  {tally.made} of {tally.could}", va="center", color=INK)
    panel.set_yticks(
        rows, [fill(t.mistake.title, 40, max_lines=2) for t in tallies], parse_math=False
    )
    panel.set(xlabel="students", ylabel="mistake", xlim=(0, 1.2 * tallies[0].sat))
    panel.set_ylim(len(tallies) - 0.4, -0.6)
    panel.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    legend_above(panel)
    counts = "; ".join(f"{t.mistake.title}: {t.made} of {t.could}" for t in tallies)
    alt = f"Bar chart of the students who made each mistake, of those who could have: {counts}."
    return Chart(figure, alt)


def questions(figures: list[QuestionFigures]) -> Chart:
    figure, (left, right) = canvas(1, 1, height=0.9 + 0.25 * len(figures))
    rows = range(len(figures))
    left.barh(rows, [float(q.difficulty or 0) for q in figures], 0.65, color=BLUE)
    left.set_yticks(rows, [q.column for q in figures])
    left.set(xlabel="difficulty: share right", ylabel="question", xlim=(0, 1))
    left.xaxis.set_major_formatter(PercentFormatter(1))
    values = [q.discrimination or 0 for q in figures]
    right.barh(rows, values, 0.65, color=[ORANGE if value < WEAK else BLUE for value in values])
    right.axvline(0, color=GREY, linewidth=0.8)
    right.axvline(WEAK, color=GREY, linestyle=":")
    right.set(xlabel=f"discrimination (dotted: {WEAK})", xlim=(min(*values, 0) - 0.05, 1))
    right.set_yticks(rows, [q.column for q in figures])
    for row, question in enumerate(figures):
        for panel, value in ((left, question.difficulty), (right, question.discrimination)):
            panel.set_ylim(len(figures) - 0.4, -0.6)
            if value is None:
                panel.text(0.25, row, "undefined", va="center", color=GREY)
    shares = ", ".join(f"{q.column} {percent(q.right, q.counted)}" for q in figures)
    alt = (
        "Bar charts of each question's share right and its discrimination, which the list below "
        f"also gives. Right: {shares}."
    )
    return Chart(figure, alt)
