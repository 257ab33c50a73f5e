"""One bank and one blueprint, through every command."""

import html
import json
import re
import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from tests.commands import ROOT
from tests.metricdrill.classroom.sample import key_of
from tests.metricdrill.running import drill

from metricbook import InputError
from metricdrill.bank.own.folder import use
from metricdrill.classroom.exam import manifest
from metricdrill.selection import read_blueprint

SAMPLE = ROOT / "docs/sample"
OWN = ["--bank", str(SAMPLE / "bank"), "--blueprint", str(SAMPLE / "midterm.toml"), "--seed", "7"]
POINTS = [1, 1, 1, 2, 2, 1, 1, 1, 3, 3, 2, 2]
AWKWARD = r'<b>&amp; $x$ #panic("x") *y* [z] ~=: \u001b[2J'


@pytest.mark.parametrize(
    ("section", "complaint"),
    [
        ('topic = "regresion"', "Did you mean regression"),
        ('skill = "f1"\npoints = 0', "points is 0"),
        ('skill = "f1"\npoints = nan', "points is nan"),
        ('skill = "f1"\ncount = 0', "count is 0"),
        ('skill = "f1"\nkind = "essay"', "essay"),
        ('skill = "f1"\nkind = "multi"', 'has kind = "multi"'),
        ('skill = "alarm-for-everyone"\ncount = 3', "only 2 different questions"),
    ],
)
def test_a_bad_blueprint_is_refused_with_its_section(tmp_path, section, complaint):
    use(SAMPLE / "bank")
    path = tmp_path / "exam.toml"
    path.write_text(f'version = 1\n[[section]]\nskill = "r2"\n[[section]]\n{section}')
    with pytest.raises(InputError, match=rf"exam\.toml, section 2.*{complaint}"):
        read_blueprint(path)


@pytest.mark.slow
def test_a_mock_is_scored_in_points():
    asked = json.loads(drill("questions", *OWN, "--json").stdout)
    assert [question["points"] for question in asked] == POINTS
    assert [question["kind"] for question in asked[8:10]] == ["number"] * 2
    typed = "n\n" * 8 + f"{asked[8]['answer']:.4f}\nq\n"
    assert "Score: 3 of 20 points (15%)" in drill("mock", *OWN, stdin=typed).stdout


@pytest.mark.slow
def test_points_and_variants_reach_moodle_and_canvas(tmp_path):
    drill("export", "moodle", *OWN, "--out", str(tmp_path / "m.xml"))
    grades = ElementTree.parse(tmp_path / "m.xml").iter("defaultgrade")
    assert [float(grade.text) for grade in grades] == POINTS
    drill("export", "qti", *OWN, "--variants", "3", "--out", str(tmp_path / "q.zip"))
    with zipfile.ZipFile(tmp_path / "q.zip") as archive:
        _, items, settings = (archive.read(name).decode() for name in archive.namelist()[:3])
    assert list(map(int, re.findall(r"<points_per_item>(\d+)", items))) == POINTS
    assert 24 < items.count("<item ") <= 36
    assert "<points_possible>20<" in settings and "<title>Midterm<" in settings


@pytest.mark.slow
def test_awkward_text_stays_text_and_the_exam_grades_without_its_bank(tmp_path):
    folder, plan, exam = tmp_path / "bank", tmp_path / "plan.toml", tmp_path / "exam"
    folder.mkdir()
    text = '"' + AWKWARD.replace('"', r"\"") + '"'
    (folder / "mistakes.toml").write_text(f"version = 1\n[losses]\nodd = {text}")
    (folder / "losses.toml").write_text(
        f"version = 1\n[[question]]\nid = 'odd'\nstem = {text}\nhint = {text}\noption = [\n"
        f"{{ right = {text}, why = {text} }},\n{{ wrong = 'a', mistake = 'odd', why = {text} }},\n"
        f"{{ wrong = 'b', mistake = 'odd', why = {text} }}]"
    )
    plan.write_text(
        f"version = 1\ntitle = {text}\nnote = {text}\n[[section]]\nskill = 'odd'\npoints = 2.5"
    )
    own = ["--bank", str(folder), "--blueprint", str(plan)]
    for command in ("quiz", "mock"):
        printed = drill(command, *own, stdin="A\n").stdout
        assert AWKWARD in printed and "\x1b" not in printed
    for kind in ("moodle", "gift", "qti", "anki", "html"):
        assert drill("export", kind, *own, "--out", str(tmp_path / kind)).returncode == 0
    assert "<b>&amp;" not in (tmp_path / "html").read_text("utf-8")
    stem = ElementTree.parse(tmp_path / "moodle").find(".//questiontext/text").text
    assert html.unescape(re.sub("</?(p|span)>", "", stem)) == AWKWARD

    assert drill("papers", "--variants", "1", *own, "--out", str(exam)).returncode == 0
    page = re.sub(r"\s", "", PdfReader(exam / "print.pdf").pages[0].extract_text())
    assert page.count(AWKWARD.replace(" ", "")) == 4 and "2.5points" in page
    shutil.rmtree(folder)
    (paper,) = manifest.load(exam).papers
    (tmp_path / "r.csv").write_text(
        f"name,variant,Q1\nAda,{paper.variant},{key_of(paper.questions[0])}"
    )
    assert "Out of 2.5: mean 2.5" in drill("grade", str(exam), str(tmp_path / "r.csv")).stdout


@pytest.mark.slow
def test_lint_exits_with_1_and_a_faulty_bank_writes_nothing(tmp_path):
    assert drill("lint", str(SAMPLE / "bank")).returncode == 0
    (tmp_path / "losses.toml").write_text('version = 2\n[[question]]\nid = "x"')
    assert drill("lint", str(tmp_path)).returncode == 1
    made = drill("papers", "--variants", "1", "--bank", str(tmp_path), "--out", str(tmp_path / "e"))
    assert made.returncode == 2 and "losses.toml, question 'x': hint is missing" in made.stderr
    assert not (tmp_path / "e").exists()
