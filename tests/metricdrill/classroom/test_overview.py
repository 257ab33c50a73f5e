"""Hand-in files, and what `metricdrill class` makes of a folder of them."""

import json
import random
import zipfile
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.practice import overview
from metricdrill.cli.commands import metricdrill
from metricdrill.learner.records import Answer, WrongStep
from metricdrill.learner.store import Store

FORMAT_1 = Path(__file__).with_name("hand-in-1.json").read_text("utf-8")


def run(*arguments):
    return CliRunner().invoke(metricdrill, [*map(str, arguments)], catch_exceptions=False).stdout


def file(name="Ada Example", record="terminal 1", **topics):
    scores = {topic: {"right": right, "answered": of} for topic, (right, of) in topics.items()}
    return json.dumps(json.loads(FORMAT_1) | {"name": name, "record": record, "topics": scores})


def seen(folder, files, roster=()):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return overview(folder, roster).as_json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_under_any_name(tmp_path, encoding):
    found = seen(tmp_path, {"exampleada_17_203_hand-in-1.txt": FORMAT_1.encode(encoding)})
    (ada,) = found["students"]
    assert (ada["name"], ada["right"], ada["answered"]) == ("Ada Example", 12.5, 22)
    assert found["reteach"] == ["regression"]
    assert found["steps"] == [{"skill": "rmse", "step": "RMSE", "students": 1, "times": 3}]


def test_a_hand_in_counts_first_answers_and_replaces_only_a_hand_in(tmp_path):
    wrong = Answer(date(2026, 1, 5), "quiz", "rmse-1", "rmse", "regression", "9", False, "m")
    right = wrong._replace(correct=True, mistake=None)
    Store().add([wrong, right._replace(aid="again"), right, WrongStep(wrong.day, "rmse", "MSE", 0)])
    for _ in range(2):
        run("progress", "--hand-in", tmp_path / "a.json", "--name", "Zoë Example")
    written = json.loads((tmp_path / "a.json").read_bytes())
    assert written.pop("record").startswith("terminal ")
    assert written == {
        "metricdrill_hand_in": 1,
        "name": "Zoë Example",
        "topics": {"regression": {"right": 1, "answered": 2}},
        "mistakes": {"m": 1},
        "steps": {"rmse": {"MSE": 1}},
    }
    (tmp_path / "essay").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        run("progress", "--hand-in", tmp_path / "essay", "--name", "Zoë")
    with pytest.raises(InputError, match="--name"):
        run("progress", "--hand-in", tmp_path / "b.json")


def test_a_newer_file_replaces_an_older_and_another_record_adds_to_it(tmp_path):
    files = {
        "a": file(losses=(1, 2)),
        "b": file("example, ada", losses=(3, 6)),
        "c": file(record="page 1", losses=(4, 4)),
    }
    found = seen(tmp_path, files)
    (ada,) = found["students"]
    assert (ada["files"], ada["right"], ada["answered"]) == (["b", "c"], 7, 10)
    assert [remark["file"] for remark in found["remarks"]] == ["a", "c"]


def test_names_are_matched_to_the_roster_and_no_doubt_is_settled_by_a_guess(tmp_path):
    names = ["Ada Example", "Bo Sample", "Bo Sample", "Cy Test", "Di Mock"]
    roster = [Student(f"s{n}", name) for n, name in enumerate(names)]
    typed = ["A. Example", "Bo Sample", "s2", "s3@example.org", "Ed Other"]
    found = seen(tmp_path, {name: file(name, losses=(1, 2)) for name in typed}, roster)
    assert {s["id"] or s["name"]: s["answered"] for s in found["students"]} == {
        "s0": 2, "s1": 0, "s2": 2, "s3": 2, "s4": 0, "Bo Sample": 2, "Ed Other": 2,
    }  # fmt: skip
    assert [remark["file"] for remark in found["remarks"]] == [*typed[:2], "Ed Other"]


def test_zip_files_are_opened_and_every_unread_file_is_listed(tmp_path):
    with zipfile.ZipFile(tmp_path / "lms.zip", "w", zipfile.ZIP_DEFLATED) as lms:
        with lms.open("Ada_1_file/mine.zip", "w") as own, zipfile.ZipFile(own, "w") as inner:
            inner.writestr("hand-in.json", FORMAT_1)
        lms.writestr("__MACOSX/._a", "x")
        lms.writestr("huge", " " * 2**19)
    bad = {
        "cut": (FORMAT_1[:90], "damaged"),
        "deep": ("[" * 100_000, "not a hand-in"),
        "essay.pdf": (b"%PDF\xff\xfe", "not a hand-in"),
        "later": (FORMAT_1.replace('in": 1', 'in": 2'), "Upgrade"),
        "nan": (FORMAT_1.replace("8.5", "NaN"), "damaged"),
        "over": (file(losses=(3, 2)), "damaged"),
        "torn.zip": ("PK", "cannot be opened"),
    }
    found = seen(tmp_path, {name: text for name, (text, _) in bad.items()})
    said = {remark["file"]: remark["said"] for remark in found["unread"]}
    assert "limit" in said.pop("lms.zip/huge") and said.keys() == bad.keys()
    assert all(words in said[name] for name, (_, words) in bad.items())
    assert found["students"][0]["files"] == ["lms.zip/Ada_1_file/mine.zip/hand-in.json"]


def test_one_keen_student_does_not_decide_what_to_reteach(tmp_path):
    files = {str(n): file(f"S{n}", losses=(2, 5), regression=(4, 5)) for n in range(7)}
    files["keen"] = file("Keen", losses=(900, 900), regression=(0, 900), rag=(0, 50))
    assert seen(tmp_path, files)["reteach"] == ["losses"]


def test_a_class_of_40_fits_80_columns_and_no_escape_code_is_printed(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    dice, folder = random.Random(1), tmp_path / "in"
    folder.mkdir()
    names = [f"Student Example {n}" for n in range(38)] + ["Long " * 15, "\x1b[31mRed\x1b]0;x\x07"]
    for n, name in enumerate(names[3:]):
        tried = {topic: dice.randint(0, 14) for topic in TOPICS if n}
        scores = {t: (dice.randint(of // 4, of), of) for t, of in tried.items() if of}
        (folder / f"{n}.json").write_text(file(name, **scores))
    (tmp_path / "roster.csv").write_text("\n".join(["name", *names[:-1]]))
    said = run("class", folder, "--roster", tmp_path / "roster.csv")
    assert max(map(len, said.splitlines())) <= 80 and not {"\x1b", "\x07"} & set(said)
    assert "not for marks" in said and "No file:    Student Example 0; Student Example 1" in said
    assert "No answers: Student Example 3" in said
