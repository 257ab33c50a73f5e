"""Each format-N/ is an exam as it was written in that version. It is never made again."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from metricbook import InputError
from metricbook.working.layout import Equation
from metricbook.working.notation import TEXT
from metricdrill import mark
from metricdrill.classroom.exam import manifest
from metricdrill.questions.feedback import Lines, feedback

FIXTURE = Path(__file__).parent / "format-1"

WITHOUT_THE_BANK = """
from metricdrill import bank, cli
bank.skills_of = lambda topic: ()
bank.ask = bank.mistakes = None
cli.main()
"""


# In formats 2 and 3, the first student's 1c is right on her own wrong 1a.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "first", "second"), [(1, "3", "0"), (2, "4", "2"), (3, "1.67", "2.33")]
)
def test_a_stored_exam_is_marked_without_the_bank(tmp_path, version, first, second):
    exam = shutil.copytree(FIXTURE.with_name(f"format-{version}"), tmp_path / "exam")
    command = [sys.executable, "-c", WITHOUT_THE_BANK, "grade", exam, exam / "responses.csv"]
    subprocess.run(command, check=True, capture_output=True)
    with (exam / "results" / "marks.csv").open(encoding="utf-8-sig") as file:
        marks = [(row["id"], row["score"]) for row in csv.DictReader(file)]
    assert marks == [("001", first), ("002", second)]
    assert len(list((exam / "results" / "feedback").iterdir())) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":4', "version 4.*newer metricbook"),
        ('"papers":', '"pages":', "damaged.*papers"),
        ('"mistakes":{"', '"mistakes":{"x', "damaged.*incomplete"),
        ('"tolerance":"', '"tolerance":"x', "damaged.*tolerance"),
        ("metricdrill-exam", "web-app", "not an exam's manifest"),
        ("}]}]}", "", "damaged"),
    ],
)
def test_a_newer_or_damaged_manifest_is_refused(tmp_path, old, new, message):
    text = (FIXTURE / manifest.FILE).read_text("utf-8")
    assert old in text
    (tmp_path / manifest.FILE).write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=message):
        manifest.load(tmp_path)


def test_an_old_exam_opens_as_whole_questions_that_show_their_stored_working():
    parts, picture, verbal = manifest.load(FIXTURE.with_name("format-2")).papers[0].questions
    assert [(q.skill, q.topic, q.kind, q.points) for q in (parts, picture, verbal)] == [
        ("f1-in-parts", "classification", "parts", 3),
        ("roc-point", "thresholds", "choice", 2),
        ("one-large-error-or-many", "regression", "multi", 1),
    ]
    said = feedback(mark(parts, "0.78; 0.78; -"), TEXT)  # TP = 39, FP = 61 and FN = 11
    yours, right = (block.equations[-1] for block in said if isinstance(block, Lines))
    assert yours.forms[0] == ("=", "TP / (TP + FN)")
    assert right in said
    assert right == Equation("precision", right.forms)
    assert [form for _, form in right.forms[:2]] == ["TP / (TP + FP)", "39 / (39 + 61)"]
