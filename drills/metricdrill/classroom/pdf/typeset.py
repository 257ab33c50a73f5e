"""PDFs from the layouts in pages/. Text reaches Typst as JSON, so none is ever read as markup."""

import io
import os
import re
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import typst
from pypdf import PdfReader, PdfWriter

from metricbook import InputError

from ..exam.model import Exam, Student
from ..students.names import printable

PAGES = Path(__file__).parent / "pages"
FONTS = "fonts"  # the folder in an exam that holds the instructor's own
WORKERS = min(4, os.cpu_count() or 1)


class Job(NamedTuple):
    layout: str
    data: dict[str, Any]
    name: str  # of the file, with any folder


class Typesetter:
    """Typesets with Typst's built-in fonts and the exam's own, and never with the machine's."""

    def __init__(self, folder: Path) -> None:
        own = [folder / FONTS] if (folder / FONTS).is_dir() else []
        self._fonts = typst.Fonts(include_system_fonts=False, font_paths=own)
        self._local = threading.local()
        self._covered: dict[str, bool] = {}

    @property
    def own_fonts(self) -> set[str]:
        return {Path(font.path).name for font in self._fonts.fonts() if font.path}

    def lacks(self, text: str) -> str:
        """The characters that no font has."""
        return "".join(char for char in dict.fromkeys(text) if not self._covers(char))

    def shown(self, text: str) -> str:
        """Dots for what no font has, in place of empty boxes. Nothing, if no word is left."""
        if not (missing := re.escape(self.lacks(text))):
            return text
        rest = re.sub(f"[{missing}]+( [{missing}]+)*", "…", text)
        return rest if any(map(str.isalnum, rest)) else ""

    def warnings(self, words: list[str], papers: list[tuple[Student | None, str]]) -> list[str]:
        """One for each of the instructor's own `words`, and each student, that cannot be shown."""
        texts = {repr(text): printable(text) for text in words}
        texts |= {f"{who}, variant {variant}": str(who) for who, variant in papers if who}
        return [
            f"Warning: the fonts lack {missing}, so the PDFs leave that out of {whose}."
            for whose, text in texts.items()
            if (missing := self.lacks(text))
        ]

    def heading(self, exam: Exam, student: Student | None, variant: str) -> dict[str, Any]:
        """What every layout puts at the top and the foot of its pages."""
        who = student or Student()
        texts = {"title": exam.title, "name": who.name, "id": who.id}
        shown = {key: self.shown(text) for key, text in texts.items()}
        return shown | {"variant": variant, "page": exam.page}

    def pdfs(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, bytes]]:
        """Each job with its PDF, in order. Typst works in threads while the next jobs are made."""
        waiting: deque[Future[tuple[Job, bytes]]] = deque()
        with ThreadPoolExecutor(WORKERS) as pool:
            for job in jobs:
                waiting.append(pool.submit(self._typeset, job))
                if len(waiting) > 2 * WORKERS:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)

    def _typeset(self, job: Job) -> tuple[Job, bytes]:
        # Tags are for a student's screen reader, and make a file three times as large.
        tags = job.layout not in ("key", "grid")
        try:
            return job, self._compile(job.layout, job.data, pdf_tags=tags)
        except typst.TypstError as error:
            raise InputError(f"{Path(job.name).name} cannot be typeset: {error.message}.") from None

    def _covers(self, char: str) -> bool:
        """Whether a font has it. If none does, Typst refuses to make an archival PDF of it."""
        if not char.isascii() and char not in self._covered:
            try:
                self._compile("probe", char, pdf_standards=["a-2b"], timestamp=0)
                self._covered[char] = True
            except typst.TypstError:
                self._covered[char] = False
        return self._covered.get(char, True)

    def _compile(self, layout: str, data: object, **options: Any) -> bytes:
        compilers = vars(self._local)
        if layout not in compilers:
            compilers[layout] = typst.Compiler(PAGES / f"{layout}.typ", font_paths=self._fonts)
        inputs = {"data": msgspec.json.encode(data).decode()}
        pdf: bytes = compilers[layout].compile(sys_inputs=inputs, **options)
        return pdf


class PrintRun(PdfWriter):
    """PDFs joined for printing on both sides: each starts on a fresh sheet."""

    def add(self, pdf: bytes) -> None:
        for page in PdfReader(io.BytesIO(pdf)).pages:
            self.add_page(page)
        if len(self.pages) % 2:
            self.add_blank_page()

    def as_bytes(self) -> bytes:
        self.write(file := io.BytesIO())
        return file.getvalue()
