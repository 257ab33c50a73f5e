"""The learner's progress as a picture."""

from matplotlib.ticker import PercentFormatter

from metricbook.chapters import TOPICS
from metricbook.plots.canvas import BLUE, GREY, INK, ORANGE, PALE, Picture, canvas, legend_above

from ..progress.mastery import Report, report
from ..progress.store import Store, StoreError

EMPTY = "No answers yet. Take a quiz, here or in a terminal, then run this cell again."
UNREADABLE = "Your progress cannot be read. Run `metricdrill progress` to see why."


def progress_plot() -> Picture:
    """Mastery by topic, from every answer given in a notebook or a terminal."""
    try:
        found = report(Store().answers())
    except StoreError:
        return _picture(None, UNREADABLE)
    return _picture(found, _advice(found)) if found.total.answered else _picture(None, EMPTY)


def _advice(found: Report) -> str:
    score = f"{found.total.right:,} of {found.total.answered:,} answers right."
    if chapter := found.reread:
        return f"{score} Reread chapter {chapter.number}, {chapter.title}."
    return f"{score} Nothing to reread."


def _picture(found: Report | None, message: str) -> Picture:
    """With no answers it says nothing of the bank, so a stored notebook outlives new questions."""
    topics = list(found.topics if found else TOPICS)
    figure, (panel,) = canvas(height=1.3 + 0.3 * len(topics))
    figure.suptitle(message, color=INK, size=11)
    rows = range(len(topics))
    mastery = list(found.topics.values()) if found else []
    right = [m.share for m in mastery] or [0.0]
    wrong = [m.missed / m.skills for m in mastery] or [0.0]
    panel.barh(rows, right, 0.66, color=BLUE, label="right last time")
    panel.barh(
        rows, wrong, 0.66, right, fc=ORANGE, ec="white", lw=0, hatch="///", label="wrong last time"
    )
    panel.barh(rows, 1, 0.66, color=PALE, label="not tried", zorder=0)
    for row, m in enumerate(mastery):
        colour = INK if m.mastered or m.missed else GREY
        panel.text(1.02, row, f"{m.mastered} of {m.skills}", va="center", color=colour)
    panel.set(xlim=(0, 1.15), ylim=(len(topics) - 0.5, -0.6), xlabel="share of the topic's skills")
    panel.set_xticks([0, 0.25, 0.5, 0.75, 1])
    panel.xaxis.set_major_formatter(PercentFormatter(1))
    panel.set_yticks(rows, [f"{topic} ({TOPICS[topic].number})" for topic in topics])
    panel.set_ylabel("topic (chapter)")
    panel.spines["bottom"].set_bounds(0, 1)
    legend_above(panel)

    counts = [f"{t} {m.mastered} of {m.skills}" for t, m in zip(topics, mastery, strict=False)]
    detail = f" Skills right last time: {', '.join(counts)}." if counts else ""
    return Picture(figure, f"A bar for each topic shows its mastery. {message}{detail}")
