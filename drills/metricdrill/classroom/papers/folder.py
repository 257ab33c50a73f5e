"""Making an exam's folder: papers, keys, response sheets and the manifest."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from metricbook import InputError
from metricbook.chapters import TOPICS
from metrictools.saving import require_writable

from .. import folders, spreadsheets
from ..exam import manifest
from ..exam.model import Exam, Paper, Student
from ..pdf import blocks
from ..pdf.typeset import FONTS, Job, PrintRun, Typesetter
from ..students.roster import LONGEST, MOST_PAPERS, printable
from . import outline
from .notebook import notebook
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
    letter: bool = False
    fonts: Sequence[Path] = ()
    instructions: Sequence[str] = ()
    earlier: frozenset[str] = frozenset()  # the fingerprints of what must not be asked again
    used_codes: frozenset[str] = frozenset()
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
    versions = Versions(order.positions, order.seed, ON_PAPER._replace(unlike=order.earlier))
    exam = Exam(
        title=printable(order.title),
        seed=str(order.seed),
        page="letter" if order.letter else "a4",
        chapters={topic: f"Chapter {c.number}: {c.title}" for topic, c in TOPICS.items()},
        papers=[],
    )

    def papers() -> Iterator[Paper]:
        students = [*order.students, *[None] * order.unnamed]
        codes = outline.variant_codes(order.seed, order.positions)
        codes.sort(key=lambda code: code in order.used_codes)
        for student, code, questions in zip(students, codes, versions.papers(), strict=False):
            exam.papers.append(Paper(code, student, questions))
            yield exam.papers[-1]

    return exam, papers(), versions


def make(order: Order, out: Path, force: bool, advance: Callable[[], None]) -> MadeExam:
    """Write the folder, calling `advance` after each paper."""
    check(order, out, force)
    target = out.resolve()
    with folders.staged(target) as folder:
        typesetter, print_run = _typesetter(order.fonts, folder), PrintRun()
        exam, papers, versions = compose(order)
        instructions = [typesetter.shown(printable(text)) for text in order.instructions]
        letters: set[str] = set()  # an instructor may write questions in any script

        def jobs() -> Iterator[Job]:
            for number, paper in enumerate(papers, 1):
                name = folders.file_name(number, order.size, paper.student, paper.variant)
                data = typesetter.heading(exam, paper.student, paper.variant)
                data |= {"questions": blocks.questions(paper), "instructions": instructions}
                with_keys = data | {"keys": blocks.keys(paper)}
                letters.update(msgspec.json.encode([data["questions"], with_keys["keys"]]).decode())
                path = folder / "papers" / name
                if order.notebooks:
                    content = notebook(exam, paper, [*map(printable, order.instructions)])
                    path.with_suffix(".ipynb").write_bytes(content)
                else:
                    yield Job("paper", data, path)
                yield Job("key", with_keys, folder / "keys" / f"key-{name}")
            grid = typesetter.heading(exam, None, "") | blocks.key_grid(exam, typesetter.shown)
            yield Job("grid", grid, folder / KEY_GRID)

        def done(job: Job) -> None:
            if job.layout == "paper":
                print_run.add(job.path)
            elif job.layout == "key":
                advance()

        (folder / "papers").mkdir()
        (folder / "keys").mkdir()
        typesetter.run(jobs(), done)
        pages = 0 if order.notebooks else print_run.save(folder / "print.pdf")
        spreadsheets.write_csv(folder / "responses.csv", blank_sheet(exam))
        spreadsheets.write_xlsx(folder / "responses.xlsx", blank_sheet(exam))
        manifest.save(exam, folder)  # last, so that an unfinished folder is not an exam
        warnings = typesetter.warnings(
            [exam.title, *order.instructions], [(p.student, p.variant) for p in exam.papers]
        )
        if missing := typesetter.lacks("".join(sorted(letters))):
            warnings.append(f"Warning: the fonts lack {missing}, which some questions have.")

        check(order, out, force)  # the folder may have been filled meanwhile
        old = folders.set_aside(target) if manifest.is_exam(target) else None
        if target.exists():
            target.rmdir()
        folder.rename(target)
    return MadeExam(pages, old, warnings, versions.notes)


def blank_sheet(exam: Exam) -> list[list[str]]:
    rows = [["id", "name", "variant", *exam.columns]]
    for paper in exam.papers:
        student = paper.student or Student()
        rows.append([student.id, student.name, paper.variant, *[""] * len(exam.columns)])
    return rows


def _typesetter(fonts: Sequence[Path], folder: Path) -> Typesetter:
    """The instructor's fonts are copied into the exam, where the feedback will find them."""
    copies = {f"{number}{font.suffix.lower()}": font for number, font in enumerate(fonts, 1)}
    for name, font in copies.items():
        (folder / FONTS).mkdir(exist_ok=True)
        shutil.copyfile(font, folder / FONTS / name)
    typesetter = Typesetter(folder)
    for name, font in copies.items():
        if name not in typesetter.own_fonts:
            raise InputError(f"{font} is not a font that can be used. Give a .ttf, .otf or .ttc.")
    return typesetter
