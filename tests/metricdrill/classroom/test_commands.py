"""`papers` and `grade`, run as an instructor runs them."""

import csv
import os
import re
import shutil
import signal
import subprocess
import time

import openpyxl
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader
from tests.commands import run_without
from tests.metricdrill.classroom.sample import key_of
from tests.metricdrill.running import COMMAND, drill

from metricbook import InputError
from metricbook.working.notation import TEXT
from metricdrill import bank, mark
from metricdrill.classroom.exam import manifest
from metricdrill.cli.exams import papers
from metricdrill.questions.feedback import feedback

pytestmark = pytest.mark.slow

NAMES = [
    "Zoë", "ZOË", "O'Neil #2 $x$", "=1+1", "<b>", "../up", "CON", "a;=2+2", '#panic("x") \\ *y*',
    "Long" * 70,
]  # fmt: skip
posix = pytest.mark.skipif(os.name != "posix", reason="sends signals, or opens a terminal")


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def text_of(path):
    text = "".join(page.extract_text() for page in PdfReader(path).pages)
    return re.sub(r"\s", "", text)


def small(out, *more):
    return drill("papers", "--variants", "1", "-n", "1", "--seed", "1", "--out", str(out), *more)


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    """Made and graded. Everyone is right, but for the first student's second answer."""
    home = tmp_path_factory.mktemp("class")
    folder = home / "exam"
    write_csv(home / "roster.csv", [["id", "name"], *([f"0{i}", n] for i, n in enumerate(NAMES))])
    made = drill(
        "papers", str(home / "roster.csv"), "--out", str(folder), "--seed", "3", "--skill", "f1",
        "--skill", "brier", "--title", "<i>#1", "--instruction", "No $phones$", "--paper", "Letter",
    )  # fmt: skip
    assert made.returncode == 0, made.stderr
    header, *rows = read_csv(folder / "responses.csv")
    stored = manifest.load(folder).papers
    for row, paper in zip(rows, stored, strict=True):
        row[3:] = map(key_of, paper.by_column)
    rows[0][4] = f"{stored[0].by_column[1].slips[0].working:.4f}"
    write_csv(home / "filled.csv", [header, *rows])
    graded = drill("grade", str(folder), str(home / "filled.csv"))
    assert graded.returncode == 0, graded.stderr
    return folder


@pytest.mark.parametrize("folder", ["papers", "keys", "results/feedback"])
def test_names_stay_text_in_pdfs_and_file_names(exam, folder):
    files = sorted((exam / folder).iterdir())
    for name, file in zip(NAMES, files, strict=True):
        assert name.replace(" ", "") in text_of(file)
        assert "<i>#1" in text_of(file)
        assert re.fullmatch(r"(key-)?\d{3}-[\w-]{1,50}\.pdf", file.name)
    assert len({file.name.casefold() for file in files}) == len(NAMES)


def test_names_stay_text_in_sheets_and_come_back_through_grade(exam):
    for stem in ("responses", "results/marks"):
        sheet = openpyxl.load_workbook(exam / f"{stem}.xlsx").active
        assert [(c.value, c.data_type) for c in sheet["B"][1:]] == [(n, "s") for n in NAMES]
        assert sheet["A2"].value == "00"
        cells = [cell for row in read_csv(exam / f"{stem}.csv") for cell in row]
        assert not any(re.search(r"(^|;)[=+@-]", cell) for cell in cells)
    blank = openpyxl.load_workbook(exam / "responses.xlsx").active
    assert {cell.number_format for row in blank for cell in row} == {"@"}
    marks = read_csv(exam / "results" / "marks.csv")[1:]
    assert [row[3:5] for row in marks] == [["marked", "1"]] + [["marked", "2"]] * 9
    assert len(read_csv(exam / "results" / "problems.csv")) == 1


def test_each_paper_starts_a_sheet_and_gives_nothing_away(exam):
    pages = PdfReader(exam / "print.pdf").pages
    starts = [n for n, page in enumerate(pages) if re.search(r"Page\s*1\s*of", page.extract_text())]
    assert starts == list(range(0, 2 * len(NAMES), 2))
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(612, 792)}
    text, item = text_of(exam / "print.pdf"), manifest.load(exam).papers[0].by_column[1]
    assert text == "".join(map(text_of, sorted((exam / "papers").iterdir())))
    assert "No$phones$" in text
    assert item.reason.replace(" ", "") not in text
    assert item.reason.replace(" ", "") in text_of(min((exam / "keys").iterdir()))


def test_feedback_has_the_terminal_s_words_in_the_terminal_s_order(exam):
    answer = read_csv(exam.parent / "filled.csv")[1][4]
    question = bank.rebuild(manifest.load(exam).papers[0].questions[1].id)
    said = feedback(mark(question, answer), TEXT)
    words = [w for b in said for w in ([b] if isinstance(b, str) else b[:2]) if isinstance(w, str)]
    sentences = [re.escape(re.sub(r"\s", "", w)) for w in words if re.search(r"\.$|^Mistake", w)]
    text = text_of(min((exam / "results" / "feedback").iterdir()))
    assert len(sentences) >= 4
    assert re.search(".*".join(["1of2", *sentences]), text)
    assert re.search("yours.*right.*Working", text)


def test_the_report_is_one_offline_page_with_quizzes_to_set(exam):
    page = BeautifulSoup((exam / "results" / "report.html").read_text("utf-8"), "html.parser")
    assert not page.select("script, b, i")
    assert all(name in page.text for name in NAMES)
    links = [tag.get("src") or tag["href"] for tag in page.select("[src], [href]")]
    assert all(link.startswith(("data:", "#")) for link in links)
    assert [bool(image["alt"]) for image in page.select("img")] == [True] * 3
    assert "10% of those marked made the same mistake" in page.text
    assert "everyone was right" in page.text
    commands = {code.text for code in page.select("code") if "metricdrill" in code.text}
    assert len(commands) >= 2
    assert any("--skill" in command for command in commands)


def test_grading_again_replaces_results_but_keeps_any_that_were_edited(exam, tmp_path):
    folder = shutil.copytree(exam, tmp_path / "exam")
    rows = read_csv(exam.parent / "filled.csv")[:2]
    rows[1][4] = "2/3/2026"
    write_csv(tmp_path / "dated.csv", rows)
    assert "Provisional: Zoë (00)" in drill("grade", folder, tmp_path / "dated.csv").stdout
    assert [path.name for path in folder.glob("*results*")] == ["results"]
    (folder / "results" / "marks.csv").write_text("my adjustments")
    rows[1][4] = key_of(manifest.load(folder).papers[0].by_column[1])
    write_csv(tmp_path / "dated.csv", rows)
    assert "results.old-1" in drill("grade", folder, tmp_path / "dated.csv").stdout
    assert (folder / "results.old-1" / "marks.csv").read_text() == "my adjustments"
    assert read_csv(folder / "results" / "marks.csv")[1][3:5] == ["marked", "2"]


def test_an_exam_is_replaced_only_on_request_and_never_lost(tmp_path):
    out = tmp_path / "exam"
    out.mkdir()
    assert small(out).returncode == 0
    (out / "responses.csv").write_text("filled")
    refused = small(out)
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert "exam.old-1" in small(out, "--force").stdout
    old = tmp_path / "exam.old-1"
    assert (old / "responses.csv").read_text() == "filled"
    for file in [old / "manifest.json", *old.rglob("*.pdf")]:  # the same seed, the same bytes
        assert file.read_bytes() == (out / file.relative_to(old)).read_bytes()


def test_force_leaves_other_folders_alone(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "an app"}')
    assert "not an exam" in small(tmp_path, "--force").stderr
    assert [path.name for path in tmp_path.iterdir()] == ["manifest.json"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "roster file, or"),
        (["nowhere.csv"], "no file"),
        (["--variants", "1000000000"], "limit is 4,000"),
        (["--variants", "4000", "-n", "20"], "limit is 60,000"),
        (["--variants", "1", "--skill", "f1", "-n", "3"], "leave out"),
        (["--variants", "1", "--font", __file__], "not a font"),
    ],
)
def test_bad_requests_get_one_message_and_leave_nothing(tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        papers.main([*arguments, "--out", str(tmp_path / "exam")], standalone_mode=False)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["papers --variants 1 --out exam", "grade exam sheet.csv"])
def test_without_the_extra_the_message_says_how_to_get_it(tmp_path, command):
    done = run_without("typst", "metricdrill", *command.split(), cwd=tmp_path)
    assert (done.returncode, "uv sync --extra teach" in done.stderr) == (2, True)


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_no_exam(tmp_path, name):
    with subprocess.Popen(
        [*COMMAND, "papers", "--variants", "2000", "--out", tmp_path / "exam"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(tmp_path.glob("*/papers/*.pdf")):
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    if name == "SIGKILL":  # it had no chance to tidy up, so the next run does
        assert not (tmp_path / "exam").exists()
        small(tmp_path / "exam")
        assert [path.name for path in tmp_path.iterdir()] == ["exam"]
    else:
        assert process.returncode in (130, -signal.SIGINT)  # a shell shows both as 130
        assert not any(tmp_path.iterdir())


@posix
def test_a_terminal_shows_a_progress_bar(tmp_path):
    reader, writer = os.openpty()
    command = [*COMMAND, "papers", "--variants", "2", "-n", "1", "--out", tmp_path / "exam"]
    subprocess.run(command, stdout=subprocess.PIPE, stderr=writer, check=True)
    shown = os.read(reader, 4096)
    os.close(reader), os.close(writer)
    assert re.search(rb"Typesetting +\[#+-+\] +1/2", shown)
