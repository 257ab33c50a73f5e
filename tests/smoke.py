"""A quiz, progress, papers, marks and a chapter, with no test tools. `.ci/smoke` runs this.

It needs the two commands on the PATH, and writes in the current folder.
"""

import csv
import json
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[1]
CHAPTER = "05-regression.ipynb"


def drill(*words, typed=""):
    """The command's output. It must succeed, with no warning from Python."""
    done = subprocess.run(
        ["metricdrill", *words], input=typed, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Warning" not in done.stderr, done.stderr
    return done.stdout


def quiz_and_progress():
    drill("quiz", "-n", "2", "--skill", "precision", "--seed", "1", typed="a\na\n")
    assert json.loads(drill("progress", "--json"))["answered"] == 2


def papers_and_marks():
    """The roster is in a Windows code page, and the answers are typed into the workbook."""
    import openpyxl

    names = ["Zoë Exemple", "François Modèle", "Hélène Spécimen"]
    rows = [f"{number},{name}" for number, name in enumerate(names, 101)]
    Path("roster.csv").write_text("\n".join(["id,name", *rows]), "cp1252")
    drill("papers", "roster.csv", "--out", "exam", "--skill", "f1", "--skill", "mae", "--seed", "1")
    papers = json.loads(Path("exam/manifest.json").read_bytes())["papers"]
    book = openpyxl.load_workbook("exam/responses.xlsx")
    for row, paper in zip(book.active.iter_rows(min_row=2), papers, strict=False):
        options = paper["questions"][0]["options"]
        row[-2].value = "ABCD"[[option["correct"] for option in options].index(True)]
        row[-1].value = "x"
    book.save("filled.xlsx")
    drill("grade", "exam", "filled.xlsx")
    with Path("exam/results/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = [(row["name"], row["status"], row["score"]) for row in csv.DictReader(file)]
    assert marks == [(name, "marked", "1") for name in names], marks
    assert "Chapter 05" in Path("exam/results/report.html").read_text("utf-8")


def chapter():
    import metrictools.jupyter.server  # noqa: F401  (`metricbook open` builds on JupyterLab's classes)
    from metrictools.refresh import executed

    cells = executed(ROOT / "notebooks" / CHAPTER).cells
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    warnings = [output.text for output in outputs if output.get("name") == "stderr"]
    assert not warnings, warnings


if __name__ == "__main__":
    for step in quiz_and_progress, papers_and_marks, chapter:
        step()
        print(f"Python {platform.python_version()}, NumPy {version('numpy')}: {step.__name__} ok")
        sys.stdout.flush()
