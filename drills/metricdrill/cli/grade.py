"""The subcommand that marks an exam."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.extras import teach_extra
from metrictools.saving import DraftFolder

from ..terminal.screen import say, warn, write
from .running import PATH, list_files, progress_bar, stoppable

if TYPE_CHECKING:
    from ..classroom.marking.marks import Marks
    from ..classroom.report.statistics import Analysis

MOST_POINTS = 100_000
MOST_PROBLEMS = 20  # in the terminal; problems.csv has them all


@click.command(short_help="Mark an exam or homework, and report the class's mistakes.")
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("responses", metavar="SHEET|FOLDER", type=PATH)
@click.option("--void", multiple=True, metavar="N", help="Drop question N, or a part such as 3b.")
@click.option("--full-credit", multiple=True, metavar="N", help="Give everyone its points.")
@click.option(
    "--accept",
    multiple=True,
    nargs=2,
    metavar="N OPTION",
    help="Also accept this answer to question N. Give its words, as the report shows them.",
)
@click.option(
    "--undo", multiple=True, metavar="N", help="Take back a --void, --full-credit or --accept."
)
@click.option(
    "--override",
    multiple=True,
    type=(str, str, float, str),
    metavar="WHO N POINTS REASON",
    help="Set one student's points for question N. WHO is an id, a name or a variant code.",
)
@click.option(
    "--undo-override", multiple=True, nargs=2, metavar="WHO N", help="Take back an --override."
)
@click.option(
    "--gradebook",
    "exported",
    type=PATH,
    metavar="FILE",
    help="The grades as Canvas, Moodle or Brightspace exports them. A copy gets the marks.",
)
@click.option(
    "--column", metavar="TITLE", help="The gradebook's column, if it is not called as the exam is."
)
@click.option(
    "--out-of",
    type=float,
    metavar="POINTS",
    help="What the gradebook's column is out of, if the file does not say, as Moodle's does not.",
)
@stoppable()
def grade(
    folder: Path,
    responses: Path,
    void: tuple[str, ...],
    full_credit: tuple[str, ...],
    accept: tuple[tuple[str, str], ...],
    undo: tuple[str, ...],
    override: tuple[tuple[str, str, float, str], ...],
    undo_override: tuple[tuple[str, str], ...],
    exported: Path | None,
    column: str | None,
    out_of: float | None,
) -> None:
    """Mark the answers to the exam or homework in DIR, into DIR/results.

    SHEET is the filled response sheet, or a form's export. FOLDER, which may be a zip, holds the
    notebooks that came back. They are never run.

    Whatever cannot be marked is listed, with what settles it. Do that, and run it again.

    An option that changes marks may be repeated, and is remembered until it is undone.
    """
    with teach_extra("Marking an exam"):
        from ..classroom.exam import manifest
        from ..classroom.marking import changes
        from ..classroom.marking.grading import mark_homework, mark_sheet
        from ..classroom.report.statistics import analyse
        from ..classroom.responses.homework import holds_notebooks
        from ..classroom.results import gradebook, replacing
        from ..classroom.results.folder import write_results

    target = folder / "results"
    if not exported and (column is not None or out_of is not None):
        option = "--out-of" if column is None else "--column"
        raise InputError(f"{option} is about a column of the gradebook, so add --gradebook FILE.")
    if out_of is not None and not 0.01 <= out_of <= MOST_POINTS:
        raise InputError(f"Give --out-of from 0.01 to {MOST_POINTS:,} points, not {out_of:g}.")
    if exported and exported.resolve().is_relative_to(target.resolve()):
        raise InputError(f"{exported} is in {target}, which grading replaces. Move it elsewhere.")
    exam = manifest.load(folder)
    waiting = f"Waiting for another grading of {folder} to end."
    with replacing.locked(folder, lambda: warn(waiting)), DraftFolder(target) as draft:
        decided = changes.load(folder, exam)
        changes.change_questions(decided, exam, void, full_credit, undo)
        for number, option in accept:
            changes.accept(decided, exam, number, option)
        for who, number in undo_override:
            changes.undo_override(decided, exam, who, number)
        if holds_notebooks(responses):
            marks = mark_homework(exam, responses, folder / "responses.xlsx")
        else:
            marks = mark_sheet(exam, responses)
        for asked in override:
            changes.override(decided, marks, *asked)
        changes.apply(decided, marks)
        filled = gradebook.fill(exported, marks, column, out_of) if exported else None
        analysis = analyse(marks)
        with progress_bar("Writing feedback", len(marks.scored)) as advance:
            warnings = write_results(marks, analysis, filled, draft, advance)
        changes.save(decided, folder)  # first, so that no results show a change that is forgotten
        old = draft.finish(keep_old=not replacing.is_untouched(target))
    for note in [*marks.notes, *warnings]:
        warn(note)

    say(analysis.headline)
    _problems(marks)
    _listed(f"Changed, and remembered in {changes.FILE}:", marks.changes)
    _advice(marks, analysis)
    _listed("The gradebook:", filled.notes if filled else [])
    to_check = how_many(len(marks.problems), "thing")
    files = {
        "report.html": "scores, questions, mistakes and what to reteach",
        "marks.csv": "a row for each student; also marks.xlsx",
        "feedback": "a PDF for each student, with their own working",
        "problems.csv": f"{to_check} to check, by {marks.terms.noun}",
    }
    list_files(target, files | ({"gradebook.csv": "your gradebook, to import"} if filled else {}))
    if old:
        write(f"The earlier results had been changed, so they are kept in {old.name}.")


def _problems(marks: "Marks") -> None:
    for problem in marks.problems[:MOST_PROBLEMS]:
        say(str(problem), "  - ")
    if (more := len(marks.problems) - MOST_PROBLEMS) > 0:
        write(f"  And {more:,} more, in problems.csv.")
    if provisional := [entry.label for entry in marks.entries if entry.status == "provisional"]:
        rest = ", and more" if len(provisional) > MOST_PROBLEMS else ""
        say(f"{', '.join(provisional[:MOST_PROBLEMS])}{rest}.", "Provisional: ")


def _advice(marks: "Marks", analysis: "Analysis") -> None:
    if weakest := analysis.weakest:
        write()
        say(weakest.verdict)
        say(weakest.sentence + analysis.close_behind, "  ")
    for tally in analysis.mistakes[:3]:
        write()
        say(f"{tally.mistake.title}, in {', '.join(tally.columns)}: {tally.sentence}.")
        for line in (*tally.sections, tally.command):
            write(f"  {line}")
    _listed(
        "Suspect, and left out of the advice:",
        [f"{q.column}: {q.warning}" for q in analysis.suspects],
    )


def _listed(heading: str, lines: list[str]) -> None:
    if lines:
        write()
        say(heading)
    for line in lines:
        say(line, "  - ")
