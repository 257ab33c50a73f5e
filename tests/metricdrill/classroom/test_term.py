"""The guide's term, in order, for a constructed class of 40. Ten of them never learn regression."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from tests.metricdrill.classroom.sample import key_of
from tests.metricdrill.classroom.test_homework import answered, typed, zipped
from tests.metricdrill.classroom.test_overview import file

from metricdrill.classroom.exam import manifest
from metricdrill.classroom.spreadsheets import as_csv
from metricdrill.cli.commands import metricdrill

CLASS = [(f"s{100 + n}", f"Student {n} Example", f"s{n}@example.org") for n in range(40)]
BEHIND = 10
ASKED = "--skill f1 --skill mae --typed"


def run(command):
    done = CliRunner().invoke(metricdrill, command.split(), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def column(path, title):
    with Path(path).open(encoding="utf-8-sig") as table:
        return [row[title] for row in csv.DictReader(table)]


@pytest.mark.slow
def test_a_term_runs_from_practice_to_the_gradebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_bytes(as_csv([("id", "name", "email"), *CLASS]))
    run("export html --topic regression -n 2 --out practice.html")

    # Homework comes back from Moodle, from all but the last student.
    run(f"papers roster.csv --as notebook {ASKED} --seed 1 --out homework")
    notebooks, back = sorted(Path("homework/papers").iterdir()), {}
    for n, paper in enumerate(manifest.load(Path("homework")).papers[:-1]):
        f1, mae = map(typed, paper.by_column)
        name = f"{paper.student.name}_{n}_assignsubmission_file_/homework.ipynb"
        back[name] = answered(notebooks[n].read_bytes(), [f1, "-1" if n < BEHIND else mae])
    Path("back.zip").write_bytes(zipped(back))
    assert "39 marked, 1 absent" in run("grade homework back.zip")
    assert column("homework/results/marks.csv", "score") == ["1"] * 10 + ["2"] * 29 + [""]

    hand_ins = {
        f"{id}.json": file(name, id, regression=(2 if n < BEHIND else 9, 10))
        for n, (id, name, _) in enumerate(CLASS[:-1])
    }
    Path("hand-ins.zip").write_bytes(zipped(hand_ins))
    students = json.loads(run("class hand-ins.zip --roster roster.csv --json"))["students"]
    assert {s["id"] for s in students if 0 < s["right"] < 5} == {id for id, *_ in CLASS[:BEHIND]}
    assert [s["id"] for s in students if not s["answered"]] == ["s139"]

    # The exam is answered in a form.
    run("papers roster.csv --unlike homework --title Midterm --seed 2 --out exam")
    assert len(PdfReader("exam/key-grid.pdf").pages) == 1
    form = [("Timestamp", "Email Address", "1. Your answer", "2. Your answer")]
    for n, paper in enumerate(manifest.load(Path("exam")).papers):
        f1, mae = map(key_of, paper.by_column)
        form.append(("1/5/2026 9:00:00", CLASS[n][2], f1, "" if n < BEHIND else mae))
    Path("form.csv").write_bytes(as_csv(form))
    canvas = [("Student", "ID", "SIS User ID", "Section", "Midterm (7)")]
    canvas += [("    Points Possible", "", "", "", "10")]
    canvas += [(name, str(n), id, "A", "") for n, (id, name, _) in enumerate(CLASS)]
    Path("grades.csv").write_bytes(as_csv(canvas))
    assert "The weakest is Chapter 05" in run("grade exam form.csv --gradebook grades.csv")
    assert column("exam/results/gradebook.csv", "Midterm (7)")[1:] == ["5"] * 10 + ["10"] * 30
    feedback = sorted(Path("exam/results/feedback").iterdir())
    assert ["Working" in PdfReader(f).pages[-1].extract_text() for f in feedback[9:11]] == [1, 0]
