"""The progress report."""

from fractions import Fraction

from metricbook.messages import how_many
from metricbook.working import Table

from ..learner.advice import NextStep
from ..learner.estimate import FEWEST
from ..learner.evidence import Worth
from ..learner.report import CAUTION, Report, in_percent
from ..questions.summary import Score
from . import screen

MOST = 5  # mocks, and weak skills
MOST_MISTAKES = 3
BESIDE_THE_BAR = 52  # columns, for a topic and its figures


def show_progress(report: Report) -> None:
    if report.empty:
        screen.say("No answers yet. Start with `metricdrill quiz` or `metricdrill study`.")
        return
    _show_readiness(report)
    _show_topics(report)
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

    screen.write()
    show_next(report.next_step)


def show_next(step: NextStep) -> None:
    screen.say(step.words, "Next: ", bold=True)
    screen.write(f"      {step.command}", fg="cyan")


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
        if untried := ", ".join(t for t in report.topics if t not in report.expected):
            words.append(f"The range is wide because you have hardly tried {untried}.")
        if helped := report.worths[Worth.HELPED]:
            words.append(f"Its low end allows for the {helped:,} on which you took help.")
        words.append(CAUTION)
    screen.say(" ".join(words))


def _show_topics(report: Report) -> None:
    total = report.total
    screen.heading("By topic", f"{total.shown} of {total.answered:,} answers right")
    length = max(5, min(screen.BAR, screen.width() - BESIDE_THE_BAR))
    rows = [("topic", " " * length, "expect", "90% range", "skills met")]
    for topic, m in report.topics.items():
        bar, figures = " " * length, ("-", "-")
        if found := report.expected.get(topic):
            expected, low, high = in_percent(found)
            bar = screen.bar(found.expected, length)
            figures = expected, f"{low} to {high}"
        rows.append((topic, bar, *figures, f"{m.practised} of {m.skills}"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for topic, bar, *cells in rows:
        drawn = [topic.ljust(widths[0]), bar, *map(str.rjust, cells, widths[2:])]
        screen.write("  " + "  ".join(drawn))
