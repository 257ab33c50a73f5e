"""Figures for rewards and for latency."""

from collections.abc import Sequence
from statistics import mean

import metricbook as mb

from ..working import show
from .canvas import BLUE, GREEN, INK, ORANGE, RED, Chart, canvas, legend_above


def reward_and_people(
    penalties: Sequence[float], rewards: Sequence[float], people: Sequence[float]
) -> Chart:
    """The mean score of a policy's answers at each strength of the KL penalty."""
    figure, (panel,) = canvas(height=2.8)
    panel.plot(rewards, "o-", color=BLUE, label="from the reward model")
    panel.plot(people, "s--", color=ORANGE, label="from people")
    panel.set_xticks(range(len(penalties)), [f"{penalty:g}" for penalty in penalties])
    panel.set(xlabel="strength of the KL penalty (weaker to the right)", ylabel="mean score")
    legend_above(panel)
    best = list(people).index(max(people))
    return Chart(
        figure,
        f"As the penalty goes from {penalties[0]:g} to {penalties[-1]:g}, the mean reward goes "
        f"from {rewards[0]:.2f} to {rewards[-1]:.2f}. People's score is highest, "
        f"{people[best]:.2f}, at a penalty of {penalties[best]:g}, and ends at {people[-1]:.2f}.",
    )


def latencies(times: Sequence[float]) -> Chart:
    """Every request from fastest to slowest, against the median, the mean and p95."""
    figure, (panel,) = canvas(height=2.8)
    ranks = range(1, len(times) + 1)
    panel.bar(ranks, sorted(times), color=BLUE)
    median, p95 = (float(mb.percentile(times, p)) for p in (50, 95))
    lines = [
        (f"median {show(median)} ms", median, INK, ":"),
        (f"mean {show(mean(times))} ms", mean(times), GREEN, "--"),
        (f"p95 {show(p95)} ms", p95, RED, "-"),
    ]
    for label, height, colour, style in lines:
        panel.axhline(height, color=colour, linestyle=style, label=label)
    panel.set(xlabel="rank of the request, from fastest to slowest", ylabel="latency (ms)")
    panel.set_xticks(ranks[:: 1 + len(times) // 25])
    legend_above(panel)
    told = ", ".join(label for label, *_ in lines)
    return Chart(figure, f"A bar for each of {len(times)} requests, with lines at {told}.")
