"""Writing an exam's results folder: marks, problems, feedback and the report."""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from metricbook.working.rounding import round_half_up

from . import advice, folders, gradebook
from .marks import Entry, Marks, rounded
from .record import restore
from .report import report
from .sheets import Cell, write_csv, write_xlsx
from .statistics import Analysis
from .typeset import Job, Typesetter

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
        Job("feedback", _feedback(marks, entry, typesetter), folder / file)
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
    """The files that the first release wrote, going by its own marks.csv."""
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


def _feedback(marks: Marks, entry: Entry, typesetter: Typesetter) -> dict[str, Any]:
    assert entry.paper is not None
    exam = marks.exam
    topics = {
        topic
        for index, (skill, answer) in enumerate(zip(exam.skills, entry.answers, strict=True))
        if answer.outcome in ("wrong", "blank") and index not in marks.withdrawn
        for topic in [exam.mistakes[id].topic for id in answer.mistakes] or [skill.topic]
    }
    weighted = any(skill.points != 1 for skill in exam.skills)
    answers = [
        {
            "text": typesetter.shown(answer.text),
            "outcome": answer.outcome,
            "feedback": answer.feedback,
            "convention": any(exam.mistakes[id].convention for id in answer.mistakes),
            "slip": answer.slip,
            "followed": answer.followed,
            "change": typesetter.shown(entry.changed.get(index, "")),
            "changed": marks.withdrawn.get(index, "changed" * (index in entry.changed)),
            "points": f"{rounded(points)} of {rounded(worth)}"
            if weighted and worth and points is not None
            else "",
        }
        for index, (answer, points, worth) in enumerate(
            zip(entry.answers, entry.points, marks.worth, strict=True)
        )
    ]
    chapters = [
        (exam.chapters[topic], *map(rounded, advice.result(marks, entry, indices)))
        for topic, indices in advice.by_topic(marks).items()
    ]
    return typesetter.heading(exam, entry.student, entry.variant) | {
        # The first release stored a choose-two's reasons without naming their options.
        "items": [replace(item, reason=restore(exam, item).reason) for item in entry.paper.items],
        "answers": answers,
        "score": rounded(entry.score),
        "out_of": rounded(marks.out_of),
        "unread": entry.points.count(None),
        "chapters": chapters,
        "reread": sorted((exam.chapters[topic], advice.follow_up(topic)) for topic in topics),
    }
