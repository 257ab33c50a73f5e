"""The progress report."""

from fractions import Fraction

from metricbook.messages import how_many
from metricbook.working import Table

from ..bank.sections import where_to_read
from ..learner.estimate import FEWEST
from ..learner.evidence import Worth
from ..learner.report import CAUTION, Report
from ..questions.summary import Score
from . import screen

MOST = 5  # mocks, and weak skills
MOST_MISTAKES = 3
BESIDE_THE_BAR = 45  # columns, for a topic and its figures


def show_progress(report: Report) -> None:
    if report.empty:
        screen.say("No answers yet. Start with `metricdrill quiz` or `metricdrill study`.")
        return
    _show_readiness(report)
    _show_mastery(report)
    if report.mocks:
        screen.heading("Mocks", f"the latest {MOST}" if len(report.mocks) > MOST else "")
        rows = [
            (str(day), track, f"{right:g} of {of}", Score(Fraction(str(right)), of).percent)
            for day, track, right, of in report.mocks[-MOST:]
        ]
        screen.table(Table(("day", "track", "right", "score"), tuple(rows)))
    if report.exercises:
        screen.heading("Exercises solved")
        width = max(len(chapter.title) for chapter in report.exercises)
        for chapter, (solved, of) in report.exercises.items():
            screen.write(f"  {chapter.number} {chapter.title:{width}}  {solved} of {of}")
    if report.weakest:
        screen.heading("Weakest skills")
        for skill, (right, of) in report.weakest[:MOST]:
            step = report.stumbles.get(skill.id)
            where = f"; you usually go wrong at {step}" if step else ""
            screen.say(f"{skill.id} ({skill.topic}): {right} of {of} right{where}", "  ")
    if report.mistakes:
        screen.heading("Most frequent mistakes")
    for mistake, count in report.mistakes[:MOST_MISTAKES]:
        times = how_many(count, "time")
        screen.show_mistake(mistake, f" ({times}; {report.taught[mistake].name})")
        screen.say(f"metricdrill quiz --mistake {mistake.id}", "    ", whole=True, fg="cyan")

    screen.heading("Next")
    if report.reread:
        screen.say(where_to_read(report.reread, "Reread"))
        screen.say("Then drill your weakest skills: metricdrill quiz --weak")
    else:
        left = any(m.mastered < m.skills for m in report.topics.values())
        screen.write(f"Nothing to reread. Try: metricdrill {'study' if left else 'mock'}")


def _show_readiness(report: Report) -> None:
    screen.heading("Readiness", f"track {report.track}")
    screen.say(report.headline, whole=True, bold=True)
    words = [
        f"Only first tries at new questions, without help, count: you have "
        f"{report.worths[Worth.FRESH]:,}."
    ]
    if not report.readiness:
        words.append(f"It takes {FEWEST}, across the topics. One `metricdrill mock` is enough.")
    else:
        if report.untried:
            topics = ", ".join(report.untried)
            words.append(f"The range is wide because you have hardly tried {topics}.")
        if helped := report.worths[Worth.HELPED]:
            words.append(f"Its low end allows for the {helped:,} on which you took help.")
        words.append(CAUTION)
    screen.say(" ".join(words))


def _show_mastery(report: Report) -> None:
    total = report.total
    screen.heading("Mastery", f"{total.shown} of {total.answered:,} answers right")
    length = max(5, min(screen.BAR, screen.width() - BESIDE_THE_BAR))
    rows = [("topic", " " * length, "mastered", "answers right")]
    for topic, m in report.topics.items():
        bar = screen.bar(m.skills, m.mastered, m.practised - m.mastered, length)
        score = f"{m.score.shown} of {m.score.answered:,}" if m.score.answered else "-"
        rows.append((topic, bar, f"{m.mastered} of {m.skills}", score))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for topic, bar, *figures in rows:
        cells = [topic.ljust(widths[0]), bar, "   ".join(map(str.rjust, figures, widths[2:]))]
        screen.write("  " + "  ".join(cells))
    screen.write("\n  " + screen.legend("mastered", "practised", "not tried"))
    screen.say("Mastery takes three right in a row, or two in a strong topic, over two days.", "  ")
