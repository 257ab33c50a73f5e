"""The progress report."""

from metricbook.messages import how_many

from ..progress.mastery import Report
from . import screen


def show_progress(report: Report) -> None:
    if not report.total.answered:
        screen.say("No answers yet. Start with `metricdrill quiz` or `metricdrill study`.")
        return
    total = report.total
    screen.heading("Mastery", f"{total.right:,} of {total.answered:,} answers right")
    rows = [("topic", " " * screen.BAR, "mastery", "skills", "answers right")]
    for topic, m in report.topics.items():
        bar = screen.bar(m.skills, m.mastered, m.missed)
        score = f"{m.score.right:,} of {m.score.answered:,}" if m.score.answered else "-"
        rows.append((topic, bar, m.percent, f"{m.mastered} of {m.skills}", score))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for topic, bar, *figures in rows:
        cells = [topic.ljust(widths[0]), bar, "   ".join(map(str.rjust, figures, widths[2:]))]
        screen.write("  " + "  ".join(cells))
    screen.write("\n  " + screen.legend("right last time", "wrong last time", "not tried"))

    if report.mistakes:
        screen.heading("Most frequent mistakes")
    for mistake, count in report.mistakes[: screen.MOST_MISTAKES]:
        times = how_many(count, "time")
        screen.show_mistake(mistake, f" ({times}; chapter {mistake.chapter.number})")

    screen.heading("Next")
    if chapter := report.reread:
        screen.say(f"Reread chapter {chapter.number}, {chapter.title} ({chapter.stem}.ipynb).")
        screen.write(f"Then: metricdrill quiz --topic {chapter.topic}")
    else:
        untried = any(m.mastered < m.skills for m in report.topics.values())
        screen.write(f"Nothing to reread. Try: metricdrill {'study' if untried else 'mock'}")
