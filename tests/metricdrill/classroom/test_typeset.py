import io
import re
from pathlib import Path

import matplotlib
import pytest
from pypdf import PdfReader
from tests.metricdrill.classroom.sample import exam_for

from metricbook.working.notation import TEXT
from metricdrill import bank
from metricdrill.classroom.exam import manifest
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.papers import outline
from metricdrill.classroom.papers.folder import Order, make
from metricdrill.classroom.papers.versions import Position
from metricdrill.classroom.pdf import blocks
from metricdrill.classroom.pdf.typeset import Job, Typesetter

pytestmark = pytest.mark.slow


def letters(text):
    return re.sub(r"\W", "", text)


@pytest.fixture(scope="module")
def everything():
    return exam_for([Student("1", "Ada")], list(map(Position, bank.skills())))


def pages(exam, layout, path):
    typesetter, (paper,) = Typesetter(path), exam.papers
    data = typesetter.heading(exam, paper.student, paper.variant)
    data |= {"questions": blocks.questions(paper), "keys": blocks.keys(paper), "instructions": []}
    ((_, pdf),) = typesetter.pdfs([Job(layout, data, "out.pdf")])
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def test_no_question_is_split_and_every_page_is_labelled(everything, tmp_path):
    everything.page = "letter"  # the shorter page
    texts = pages(everything, "paper", tmp_path)
    for column, item in zip(everything.columns, everything.by_column, strict=True):
        (page,) = [text for text in texts if re.search(rf"Question {column[1:]}\b", text)]
        for words in [item.stem[-1], *(option.text for option in item.options)]:
            assert letters(words) in letters(page)
        assert item.id not in page
    for number, text in enumerate(texts, 1):
        footer = f"AdaVariant{everything.papers[0].variant}Page{number}of{len(texts)}"
        assert footer in letters(text)


def test_every_working_is_typeset_to_its_last_sentence(everything, tmp_path):
    text = letters("".join(pages(everything, "key", tmp_path)))
    for item in everything.papers[0].by_column:
        for sentence in item.reason.splitlines():
            assert letters(sentence.split("): ")[-1]) in text


def test_the_fonts_have_every_character_of_the_bank(everything, tmp_path):
    assert Typesetter(tmp_path).lacks(manifest.encode(everything).decode()) == ""


def test_every_operator_can_be_typeset():
    assert blocks.TREE.spellings.keys() == TEXT.spellings.keys()


def test_what_the_fonts_lack_is_left_out_and_never_a_box(tmp_path):
    typesetter = Typesetter(tmp_path)
    assert typesetter.lacks("Zoë Nguyễn Ωμέγα Иван") == ""
    assert typesetter.shown("Wei 王伟") == "Wei …"
    assert typesetter.shown("王 伟") == ""


def test_the_instructor_s_font_fills_the_gap_and_stays_with_the_exam(tmp_path):
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    order = Order([Student("1", "ᐃᓄᒃ")], 0, outline.of_options(skills=["f1"]), 1)
    (warning,) = make(order, tmp_path / "without", False, lambda: None).warnings
    assert "ᐃᓄᒃ (1)" in warning
    assert not make(order._replace(fonts=[font]), tmp_path / "with", False, lambda: None).warnings
    assert "ᐃᓄᒃ" in PdfReader(tmp_path / "with" / "print.pdf").pages[0].extract_text()
    assert Typesetter(tmp_path / "with").lacks("ᐃᓄᒃ") == ""
