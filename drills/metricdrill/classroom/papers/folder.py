"""Making an exam's folder: papers, keys, response sheets and the manifest."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from metricbook import InputError
from metricbook.chapters import TOPICS
from metrictools.saving import DraftFolder, require_writable

from ..exam import manifest
from ..exam.model import Exam, PageSize, Paper, Student
from ..pdf import blocks
from ..pdf.typeset import FONTS, Job, PrintRun, Typesetter
from ..spreadsheets import as_csv, as_xlsx
from ..students.names import LONGEST, file_stem, printable
from ..students.roster import MOST_PAPERS
from .makeup import Earlier
from .notebook import notebook
from .outline import variant_codes
from .versions import ON_PAPER, Position, Versions

KEY_GRID = "key-grid.pdf"
MOST_QUESTIONS = 60_000  # over all papers
MOST_FONT_BYTES = 200 * 2**20


class Order(NamedTuple):
    """What the instructor asked for."""

    students: Sequence[Student]
    unnamed: int
    positions: Sequence[Position]
    seed: int
    title: str = "Evaluation metrics"
    page: PageSize = "a4"
    fonts: Sequence[Path] = ()
    instructions: Sequence[str] = ()
    earlier: Earlier | None = None  # the exams whose questions and codes it must not repeat
    notebooks: bool = False  # homework, in place of papers to print

    @property
    def size(self) -> int:
        return len(self.students) + self.unnamed


class MadeExam(NamedTuple):
    pages: int
    old: Path | None  # where the exam that it replaced has gone
    warnings: list[str]  # of letters that the fonts lack
    repeats: list[str]


def check(order: Order, out: Path, force: bool) -> None:
    """Refuse at once what would be refused after minutes of work."""
    if order.size > MOST_PAPERS:
        raise InputError(f"That is {order.size:,} papers, and the limit is {MOST_PAPERS:,}.")
    if (count := order.size * len(order.positions)) > MOST_QUESTIONS:
        raise InputError(f"That is {count:,} questions, and the limit is {MOST_QUESTIONS:,}.")
    if not all(0 < len(printable(text)) <= LONGEST for text in [order.title, *order.instructions]):
        raise InputError(f"A title or an instruction takes 1 to {LONGEST} characters.")
    for font in order.fonts:
        if font.stat().st_size > MOST_FONT_BYTES:
            raise InputError(f"{font} is over the limit of {MOST_FONT_BYTES >> 20} MB for a font.")
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a new folder.")
    require_writable(out)
    if Path.cwd().is_relative_to(out.resolve()):
        raise InputError(f"You are working in {out.resolve()}, so give --out a new folder.")
    if out.exists() and any(out.iterdir()):
        if not manifest.is_exam(out):
            raise InputError(f"{out} holds files that are not an exam. Give --out a new folder.")
        if not force:
            raise InputError(
                f"{out} already holds an exam. Give --out a new folder, or add --force to move "
                "the old exam aside."
            )


def compose(order: Order) -> tuple[Exam, Iterator[Paper], Versions]:
    """An exam with no papers yet; its papers, each added as it is made; and their versions."""
    asked, used = (order.earlier.asked, order.earlier.codes) if order.earlier else ((), ())
    versions = Versions(order.positions, order.seed, ON_PAPER._replace(unlike=asked))
    exam = Exam(
        title=printable(order.title),
        seed=str(order.seed),
        page=order.page,
        chapters={topic: f"Chapter {c.number}: {c.title}" for topic, c in TOPICS.items()},
        papers=[],
    )

    def papers() -> Iterator[Paper]:
        students = [*order.students, *[None] * order.unnamed]
        codes = sorted(variant_codes(order.seed, order.positions), key=lambda code: code in used)
        for student, code, questions in zip(students, codes, versions.papers(), strict=False):
            exam.papers.append(Paper(code, student, questions))
            yield exam.papers[-1]

    return exam, papers(), versions


def make(order: Order, out: Path, force: bool, advance: Callable[[], None]) -> MadeExam:
    """Write the folder, calling `advance` after each paper."""
    check(order, out, force)
    with DraftFolder(out.resolve()) as draft:
        typesetter, print_run = _typesetter(order.fonts, draft), PrintRun()
        exam, papers, versions = compose(order)
        letters: set[str] = set()  # an instructor may write questions in any script
        instructions = [printable(text) for text in order.instructions]
        shown = [typesetter.shown(text) for text in instructions]

        def jobs() -> Iterator[Job]:
            for number, paper in enumerate(papers, 1):
                stem = file_stem(number, order.size, paper.student, paper.variant)
                questions, keys = blocks.questions(paper), blocks.keys(paper)
                letters.update(msgspec.json.encode([questions, keys]).decode())
                data = typesetter.heading(exam, paper.student, paper.variant)
                data |= {"questions": questions, "instructions": shown}
                if order.notebooks:
                    draft.write(f"papers/{stem}.ipynb", notebook(exam, paper, instructions))
                else:
                    yield Job("paper", data, f"papers/{stem}.pdf")
                yield Job("key", data | {"keys": keys}, f"keys/key-{stem}.pdf")
            grid = typesetter.heading(exam, None, "") | blocks.key_grid(exam, typesetter.shown)
            yield Job("grid", grid, KEY_GRID)

        for job, pdf in typesetter.pdfs(jobs()):
            draft.write(job.name, pdf)
            if job.layout == "paper":
                print_run.add(pdf)
            elif job.layout == "key":
                advance()
        if not order.notebooks:
            draft.write("print.pdf", print_run.as_bytes())
        draft.write("responses.csv", as_csv(blank_sheet(exam)))
        draft.write("responses.xlsx", as_xlsx(blank_sheet(exam), "responses"))
        draft.write(manifest.FILE, manifest.encode(exam))  # last, so that a draft is not an exam
        whose = [(paper.student, paper.variant) for paper in exam.papers]
        warnings = typesetter.warnings([exam.title, *order.instructions], whose)
        if missing := typesetter.lacks("".join(sorted(letters))):
            warnings.append(f"Warning: the fonts lack {missing}, which some questions have.")
        check(order, out, force)  # the folder may have been filled meanwhile
        return MadeExam(len(print_run.pages), draft.finish(), warnings, versions.notes)


def blank_sheet(exam: Exam) -> list[list[str]]:
    rows = [["id", "name", "variant", *exam.columns]]
    for paper in exam.papers:
        student = paper.student or Student()
        rows.append([student.id, student.name, paper.variant, *[""] * len(exam.columns)])
    return rows


def _typesetter(fonts: Sequence[Path], draft: DraftFolder) -> Typesetter:
    """The instructor's fonts are copied into the exam, where the feedback will find them."""
    copies = {f"{number}{font.suffix.lower()}": font for number, font in enumerate(fonts, 1)}
    for name, font in copies.items():
        draft.write(f"{FONTS}/{name}", font.read_bytes())
    typesetter = Typesetter(draft.path)
    for name, font in copies.items():
        if name not in typesetter.own_fonts:
            raise InputError(f"{font} is not a font that can be used. Give a .ttf, .otf or .ttc.")
    return typesetter
