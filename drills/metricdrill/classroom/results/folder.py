"""Writing an exam's results folder: marks, problems, feedback and the report."""

from collections.abc import Callable

from metricbook.working.rounding import round_half_up
from metrictools.saving import DraftFolder

from ..marking.marks import Marks, rounded
from ..pdf.typeset import Job, Typesetter
from ..report.page import report
from ..report.statistics import Analysis
from ..spreadsheets import Cell, as_csv, as_xlsx
from ..students.names import file_stem
from .feedback import feedback_page
from .gradebook import Gradebook
from .replacing import seal


def write_results(
    marks: Marks,
    analysis: Analysis,
    gradebook: Gradebook | None,
    draft: DraftFolder,
    advance: Callable[[], None],
) -> list[str]:
    """Fill a draft that is in the exam's folder. Returns warnings."""
    typesetter = Typesetter(draft.path.parent)
    files = [
        f"feedback/{file_stem(n, len(marks.entries), entry.student, entry.variant)}.pdf"
        if entry.answers and not entry.in_doubt
        else ""
        for n, entry in enumerate(marks.entries, 1)
    ]
    jobs = (
        Job("feedback", feedback_page(marks, entry, typesetter), file)
        for entry, file in zip(marks.entries, files, strict=True)
        if file
    )
    (draft.path / "feedback").mkdir()  # even if nobody gets any yet
    for job, pdf in typesetter.pdfs(jobs):
        draft.write(job.name, pdf)
        advance()
    table = _table(marks, files)
    draft.write("marks.csv", as_csv(table))
    draft.write("marks.xlsx", as_xlsx(table, "marks"))
    draft.write("problems.csv", as_csv([("row", "who", "kind", "message"), *marks.problems]))
    if gradebook:
        draft.write("gradebook.csv", gradebook.content)
    page = report(marks, analysis, gradebook.notes if gradebook else ())
    draft.write("report.html", page.encode())
    seal(draft)
    words = [marks.exam.title, *(how for e in marks.scored for how in e.changed.values())]
    return typesetter.warnings(words, [(e.student, e.variant) for e in marks.scored])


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
