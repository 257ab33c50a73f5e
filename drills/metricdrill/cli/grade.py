"""The subcommand that marks an exam."""

from pathlib import Path

import click

from metricbook.messages import how_many

from ..terminal.screen import say, warn, write
from .running import PATH, list_files, progress_bar, stoppable

MOST_PROBLEMS = 20  # in the terminal; problems.csv has them all


@click.command(short_help="Mark a filled response sheet, and report the class's mistakes.")
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("responses", type=PATH)
@stoppable()
def grade(folder: Path, responses: Path) -> None:
    """Mark RESPONSES, the filled sheet of the exam in DIR, into DIR/results.

    Whatever cannot be marked is reported by row. Correct the sheet and run it again.
    """
    from metrictools.extras import teach_extra

    with teach_extra("Marking an exam"):
        from ..exams import manifest, results
        from ..exams.marks import mark_sheet
        from ..exams.statistics import analyse

    marks = mark_sheet(manifest.load(folder), responses)
    analysis = analyse(marks)
    with progress_bar("Writing feedback", len(marks.scored)) as advance:
        old, warnings = results.write(marks, analysis, folder, advance)
    for note in [*marks.notes, *warnings]:
        warn(note)

    say(analysis.headline)
    for problem in marks.problems[:MOST_PROBLEMS]:
        say(str(problem), "  - ")
    if (more := len(marks.problems) - MOST_PROBLEMS) > 0:
        write(f"  And {more:,} more, in problems.csv.")
    if provisional := [entry.label for entry in marks.entries if entry.status == "provisional"]:
        rest = ", and more" * (len(provisional) > MOST_PROBLEMS)
        say(f"{', '.join(provisional[:MOST_PROBLEMS])}{rest}.", "Provisional: ")
    for tally in analysis.mistakes[:3]:
        write()
        say(f"{tally.mistake.title}, in {', '.join(tally.columns)}: {tally.sentence}.")
        say(tally.mistake.feedback, "  ")
        write(f"  {marks.exam.chapters[tally.mistake.topic]}\n  {tally.command}")
    list_files(
        folder / results.FOLDER,
        {
            "report.html": "scores, questions, mistakes and what to reteach",
            "marks.csv": "a row for each student; also marks.xlsx",
            "feedback": "a PDF for each student, with their own working",
            "problems.csv": f"{how_many(len(marks.problems), 'thing')} to check, by row",
        },
    )
    if old:
        write(f"The earlier results had been changed, so they are kept in {old.name}.")
