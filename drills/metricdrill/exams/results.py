"""Writing an exam's results folder: marks, problems, feedback and the report."""

import csv
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from metricbook.working.rounding import round_half_up

from . import folders
from .manifest import Exam
from .marks import Entry, Marks
from .record import restore
from .report import report
from .sheets import Cell, write_csv, write_xlsx
from .statistics import Analysis, follow_up
from .typeset import Job, Typesetter

FOLDER = "results"
POINTS = {"right": 1, "wrong": 0, "blank": 0, "unread": None}


def write(
    marks: Marks, analysis: Analysis, exam_folder: Path, advance: Callable[[], None]
) -> tuple[Path | None, list[str]]:
    """Returns where earlier results were moved to, if someone had changed them, and warnings."""
    exam, target, typesetter = marks.exam, exam_folder / FOLDER, Typesetter(exam_folder)
    files = [
        f"feedback/{folders.file_name(n, len(marks.entries), entry.student, entry.variant)}"
        if entry.answers
        else ""
        for n, entry in enumerate(marks.entries, 1)
    ]
    with folders.staged(target) as folder:
        (folder / "feedback").mkdir()
        jobs = (
            Job("feedback", _feedback(exam, entry, typesetter), folder / file)
            for entry, file in zip(marks.entries, files, strict=True)
            if file
        )
        typesetter.run(jobs, lambda _: advance())
        table = _table(marks, files)
        write_csv(folder / "marks.csv", table)
        write_xlsx(folder / "marks.xlsx", table)
        write_csv(folder / "problems.csv", [("row", "who", "kind", "message"), *marks.problems])
        (folder / "report.html").write_text(report(marks, analysis), "utf-8", newline="\n")
        folders.seal(folder)

        old = None
        if folders.is_untouched(target, _listed):
            folders.discard(target, target)
        elif target.exists():
            old = folders.set_aside(target)
        folder.rename(target)
    return old, typesetter.warnings([exam.title], [(e.student, e.variant) for e in marks.scored])


def _listed(folder: Path) -> set[str]:
    """The files that the first release wrote, going by its own marks.csv."""
    names = {"marks.csv", "marks.xlsx", "problems.csv", "report.html"}
    if (folder / "marks.csv").is_file():
        with (folder / "marks.csv").open(encoding="utf-8-sig", errors="replace") as file:
            names |= {name for row in csv.DictReader(file) if (name := row.get("feedback"))}
    return names


def _table(marks: Marks, files: list[str]) -> list[list[Cell]]:
    """Someone with no mark has an empty cell, and never a zero."""
    columns = marks.exam.columns
    front = ["id", "name", "variant", "status", "score", "out_of", "percent"]
    rows: list[list[Cell]] = [[*front, *columns, "row", "feedback", "notes"]]
    for entry, file in zip(marks.entries, files, strict=True):
        figures: list[Cell] = [None, len(columns), None, *[None] * len(columns)]
        if entry.answers:
            share = float(round_half_up(Fraction(100 * entry.score, len(columns)), 1))
            figures = [entry.score, len(columns), share]
            figures += [POINTS[answer.outcome] for answer in entry.answers]
        who = entry.student.id, entry.student.name, entry.variant
        notes = " ".join(dict.fromkeys(problem.message for problem in entry.problems))
        rows.append([*who, entry.status, *figures, entry.row, file, notes])
    return rows


def _feedback(exam: Exam, entry: Entry, typesetter: Typesetter) -> dict[str, Any]:
    assert entry.paper is not None
    topics = {
        topic
        for skill, answer in zip(exam.skills, entry.answers, strict=True)
        if answer.outcome in ("wrong", "blank")
        for topic in [exam.mistakes[id].topic for id in answer.mistakes] or [skill.topic]
    }
    answers = [
        {
            "text": typesetter.shown(answer.text),
            "outcome": answer.outcome,
            "feedback": answer.feedback,
            "convention": any(exam.mistakes[id].convention for id in answer.mistakes),
            "slip": answer.slip,
        }
        for answer in entry.answers
    ]
    return typesetter.heading(exam, entry.student, entry.variant) | {
        # The first release stored a choose-two's reasons without naming their options.
        "items": [replace(item, reason=restore(exam, item).reason) for item in entry.paper.items],
        "answers": answers,
        "score": entry.score,
        "unread": sum(answer.outcome == "unread" for answer in entry.answers),
        "reread": sorted((exam.chapters[topic], follow_up(topic)) for topic in topics),
    }
