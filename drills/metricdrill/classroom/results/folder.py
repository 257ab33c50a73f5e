"""Writing an exam's results folder: marks, problems, feedback and the report."""

import csv
from collections.abc import Callable
from pathlib import Path

from metricbook.working.rounding import round_half_up

from .. import folders
from ..marking.marks import Marks, rounded
from ..pdf.typeset import Job, Typesetter
from ..report.page import report
from ..report.statistics import Analysis
from ..spreadsheets import Cell, write_csv, write_xlsx
from . import gradebook
from .feedback import feedback_page

FOLDER = "results"


def write(
    marks: Marks,
    analysis: Analysis,
    filled: gradebook.Gradebook | None,
    folder: Path,
    advance: Callable[[], None],
) -> list[str]:
    """Fill a folder that is staged in the exam's. Returns warnings."""
    typesetter = Typesetter(folder.parent)
    files = [
        f"feedback/{folders.file_name(n, len(marks.entries), entry.student, entry.variant)}"
        if entry.answers and not entry.in_doubt
        else ""
        for n, entry in enumerate(marks.entries, 1)
    ]
    (folder / "feedback").mkdir()
    jobs = (
        Job("feedback", feedback_page(marks, entry, typesetter), folder / file)
        for entry, file in zip(marks.entries, files, strict=True)
        if file
    )
    typesetter.run(jobs, lambda _: advance())
    table = _table(marks, files)
    write_csv(folder / "marks.csv", table)
    write_xlsx(folder / "marks.xlsx", table)
    write_csv(folder / "problems.csv", [("row", "who", "kind", "message"), *marks.problems])
    if filled:
        (folder / gradebook.FILE).write_bytes(filled.content)
    page = report(marks, analysis, filled.notes if filled else ())
    (folder / "report.html").write_text(page, "utf-8", newline="\n")
    folders.seal(folder)
    words = [marks.exam.title, *(how for e in marks.scored for how in e.changed.values())]
    return typesetter.warnings(words, [(e.student, e.variant) for e in marks.scored])


def put_in_place(folder: Path, target: Path) -> Path | None:
    """Returns where the earlier results were moved to, if someone had changed them."""
    old = None
    if folders.is_untouched(target, _listed):
        folders.discard(target, target)
    elif target.exists():
        old = folders.set_aside(target)
    folder.rename(target)
    return old


def _listed(folder: Path) -> set[str]:
    """The files that a results folder should hold, by its marks.csv. See `is_untouched`."""
    names = {"marks.csv", "marks.xlsx", "problems.csv", "report.html"}
    if (folder / "marks.csv").is_file():
        with (folder / "marks.csv").open(encoding="utf-8-sig", errors="replace") as file:
            names |= {name for row in csv.DictReader(file) if (name := row.get("feedback"))}
    return names


def _table(marks: Marks, files: list[str]) -> list[list[Cell]]:
    """Someone with no mark has an empty cell, and never a zero. So has a voided question."""
    columns, out_of = marks.exam.columns, marks.out_of
    header = ["id", "name", "variant", "status", "score", "out_of", "percent"]
    header += [*columns, "row", "feedback", "notes"]
    taken = {title.casefold() for title in header}
    others = max((entry.student.other for entry in marks.entries), key=len)
    header += [f"{title} (roster)" if title.casefold() in taken else title for title, _ in others]
    rows: list[list[Cell]] = [[*header]]
    for entry, file in zip(marks.entries, files, strict=True):
        figures: list[Cell] = [None, rounded(out_of), None, *[None] * len(columns)]
        if entry.answers:
            share = float(round_half_up(100 * entry.score / out_of, 1))
            figures = [rounded(entry.score), rounded(out_of), share]
            figures += [
                rounded(points) if worth and points is not None else None
                for points, worth in zip(entry.points, marks.worth, strict=True)
            ]
        who = entry.student.id, entry.student.name, entry.variant
        notes = dict.fromkeys([*(p.message for p in entry.problems), *entry.changed.values()])
        other = [cell for _, cell in entry.student.other] or [""] * len(others)
        rows.append([*who, entry.status, *figures, entry.row, file, " ".join(notes), *other])
    return rows
