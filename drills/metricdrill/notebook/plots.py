"""The learner's progress as a picture."""

from textwrap import wrap

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from metricbook.chapters import TOPICS
from metricbook.plots.canvas import BLUE, GREY, INK, PALE, Chart, canvas

from ..exercises import solved_by_chapter
from ..learner.report import CAUTION, Report, in_percent, report
from ..learner.store import Store, StoreError

EMPTY = "No answers yet. Take a quiz, here or in a terminal, then run this cell again."
UNREADABLE = "Your progress cannot be read. Run `metricdrill progress` to see why."
MOST = 3  # mocks
LINE = 90  # characters of advice


def progress_plot() -> Chart:
    """The score to expect, in all and by topic, from every answer in a notebook or a terminal."""
    try:
        found = report(Store(), solved_by_chapter)
    except StoreError:
        return _blank(UNREADABLE)
    if found.empty:
        return _blank(EMPTY)

    rows = bool(found.readiness) + len(found.mocks[-MOST:])
    figure, (panel,) = canvas(height=2.4 + 0.3 * (len(found.topics) + rows))
    figure.suptitle(found.headline, color=INK, size=12, weight="bold")
    _topics(panel, list(found.topics), found)
    if rows:
        grid = figure.add_gridspec(2, 1, height_ratios=(rows, len(found.topics)))
        panel.set_subplotspec(grid[1])
        _scores(figure.add_subplot(grid[0]), found)
    advice = _advice(found)
    figure.supxlabel("\n".join(advice), color=INK, size=9.5)
    scores = ", ".join(f"{topic} {in_percent(r)[0]}" for topic, r in found.expected.items())
    alt = f"{found.headline} A bar for each topic shows the score to expect: {scores or 'none'}."
    return Chart(figure, " ".join([alt, *advice]))


def _blank(message: str) -> Chart:
    """It says nothing of the bank, so that a stored notebook outlives new questions."""
    figure, (panel,) = canvas(height=1.3 + 0.3 * len(TOPICS))
    figure.suptitle(message, color=INK, size=11)
    _topics(panel, list(TOPICS), None)
    return Chart(figure, f"A bar for each topic shows the score to expect. {message}")


def _advice(found: Report) -> list[str]:
    lines = [*wrap(f"Next: {found.next_step.words}", LINE), found.next_step.command]
    if scores := found.exercises.values():
        solved, of = map(sum, zip(*scores, strict=True))
        lines.append(f"Exercises solved, in the chapters you have begun: {solved} of {of}.")
    return lines + ([CAUTION] if found.readiness else [])


def _scores(panel: Axes, found: Report) -> None:
    """The estimate with its range, above the latest mocks."""
    panel.spines[["top", "right"]].set_visible(False)
    panel.spines[["left", "bottom"]].set_color(GREY)
    labels = []
    if found.readiness:
        expected, low, high = found.readiness
        spread = [[expected - low], [high - expected]]
        panel.errorbar(expected, 0, xerr=spread, fmt="o", color=BLUE, capsize=4, lw=2)
        labels.append(f"expected ({found.track})")
    for day, _, right, of in reversed(found.mocks[-MOST:]):
        panel.plot(right / of, len(labels), "D", color=INK, ms=5, clip_on=False)
        panel.text(1.02, len(labels), f"{right:g} of {of}", va="center", color=INK)
        labels.append(f"mock, {day.day} {day:%b}")
    _rows(panel, labels, "score")


def _topics(panel: Axes, topics: list[str], found: Report | None) -> None:
    panel.barh(range(len(topics)), 1, 0.66, color=PALE)
    for row, topic in enumerate(topics):
        if found and (readiness := found.expected.get(topic)):
            expected, low, high = readiness
            spread = [[expected - low], [high - expected]]
            panel.barh(row, expected, 0.66, color=BLUE, xerr=spread, ecolor=INK, capsize=3)
            panel.text(1.02, row, in_percent(readiness)[0], va="center", color=INK)
        elif found:
            panel.text(0.02, row, "too few answers", va="center", color=INK, size=9)
    labels = [f"{topic} ({TOPICS[topic].number})" for topic in topics]
    _rows(panel, labels, "score to expect, with its 90% range")
    panel.set_ylabel("topic (chapter)")


def _rows(panel: Axes, labels: list[str], measure: str) -> None:
    panel.set(xlim=(0, 1.15), ylim=(len(labels) - 0.5, -0.6), xlabel=measure)
    panel.set_xticks([0, 0.25, 0.5, 0.75, 1])
    panel.xaxis.set_major_formatter(PercentFormatter(1))
    panel.set_yticks(range(len(labels)), labels)
    panel.spines["bottom"].set_bounds(0, 1)
