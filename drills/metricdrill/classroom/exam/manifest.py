"""An exam as a file. It holds whole questions, so marking and feedback never need the bank."""

from codecs import BOM_UTF8
from pathlib import Path

import msgspec
from msgspec import Struct

from metricbook import InputError

from ...questions import storage
from ...questions.mistake import Mistake
from . import migration
from .model import Exam, PageSize, Paper, Student

FILE = "manifest.json"
FORMAT = "metricdrill-exam"
VERSION = 3
MOST_BYTES = 500 * 2**20


class _Stamp(Struct):
    format: str
    version: int


class _StoredPaper(Struct):
    variant: str
    student: Student | None
    questions: list[storage.StoredQuestion]


class _Manifest(_Stamp):
    title: str
    seed: str  # as text, which no JSON reader rounds
    page: PageSize
    chapters: dict[str, str]  # by topic
    mistakes: dict[str, Mistake]  # by id
    papers: list[_StoredPaper]


def encode(exam: Exam) -> bytes:
    papers = [
        _StoredPaper(paper.variant, paper.student, list(map(storage.store, paper.questions)))
        for paper in exam.papers
    ]
    heading = exam.title, exam.seed, exam.page, exam.chapters
    stored = _Manifest(FORMAT, VERSION, *heading, _mistakes(exam), papers)
    return msgspec.json.encode(stored) + b"\n"


def is_exam(folder: Path) -> bool:
    """Whether some release made this folder. Other programs have a manifest.json too."""
    if not (folder / FILE).is_file():
        return False
    with (folder / FILE).open("rb") as file:
        return f'"{FORMAT}"'.encode() in file.read(200)


def load(folder: Path) -> Exam:
    path = folder / FILE
    if not path.is_file():
        raise InputError(
            f"{folder} is not an exam: it has no {FILE}. Name the folder that "
            "`metricdrill papers` made, and then the response sheet."
        )
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is over the limit of {MOST_BYTES >> 20} MB.")
    data = path.read_bytes().removeprefix(BOM_UTF8)
    try:
        stamp = msgspec.json.decode(data, type=_Stamp)
        if stamp.format != FORMAT:
            raise ValueError(f"its format is not {FORMAT}")
        if stamp.version <= VERSION:
            return _checked(_decode(data) if stamp.version == VERSION else migration.decode(data))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged, or is not an exam's manifest: {error}.") from None
    raise InputError(
        f"{path} is in version {stamp.version} of its format, and this release reads up to "
        f"version {VERSION}. Install a newer metricbook to mark it."
    )


def _decode(data: bytes) -> Exam:
    file = msgspec.json.decode(data, type=_Manifest)
    papers = [
        Paper(p.variant, p.student, [storage.restore(q, file.mistakes) for q in p.questions])
        for p in file.papers
    ]
    return Exam(
        title=file.title, seed=file.seed, page=file.page, chapters=file.chapters, papers=papers
    )


def _checked(exam: Exam) -> Exam:
    if not exam.papers or not exam.columns:
        raise ValueError("it has no questions")
    for paper in exam.papers:
        if paper.columns != exam.columns or not all(q.points > 0 for q in paper.questions):
            raise ValueError(f"the variant {paper.variant} is incomplete")
    topics = {q.topic for q in exam.by_column} | {m.topic for m in _mistakes(exam).values()}
    if not topics <= exam.chapters.keys():
        raise ValueError("a topic has no chapter")
    return exam


def _mistakes(exam: Exam) -> dict[str, Mistake]:
    return {m.id: m for paper in exam.papers for q in paper.questions for m in q.mistakes}
