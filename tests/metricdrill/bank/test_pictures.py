"""Questions on a picture. Each oracle reads the key off the plotted points and the stem."""

import base64
import io
import json
import re
import subprocess
import sys
import zipfile
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader
from tests.metricdrill.running import drill

import metricbook as mb
from metricdrill import bank, draw
from metricdrill.bank.own.guessers import NUMERIC, edge
from metricdrill.bank.own.verbal_guessers import VERBAL
from metricdrill.classroom.exam import manifest
from metricdrill.classroom.papers import folder, outline
from metricdrill.export import anki, choosing, moodle, qti
from metricdrill.notebook import projector, quiz
from metricdrill.selection import fingerprint

SKILLS = [source.id for source in bank.skills() if source.form == "picture"]
PNG = b"\x89PNG"


@cache
def drawn(skill, n=40):
    return [bank.ask(bank.skill(skill), seed) for seed in range(n)]


def numbers(text):
    return [float(n) for n in re.findall(r"\d+(?:\.\d+)?", text)]


def series(question, name, plot=0):
    """The one with this name, or this style."""
    return next(s for s in question.pictures[0].plots[plot].series if name in (s.name, s.style))


def dots(question):
    marked = series(question, "dots")
    return dict(zip(map(float, marked.labels), marked.points, strict=True))


def errors(question, plot=0):
    return np.array(series(question, "dots", plot).points)[:, 1]


def roc_point(q):
    fpr, _ = dots(q)[numbers(q.stem[-1])[0]]
    return fpr * numbers(q.stem[0])[1]


def roc_threshold(q):
    (limit,), at = numbers(q.stem[-1]), dots(q)
    if "FPR below" in q.stem[-1]:
        return f"{max((t for t in at if at[t][0] < limit), key=lambda t: at[t][1]):.2f}"
    return f"{min((t for t in at if at[t][1] > limit), key=lambda t: at[t][0]):.2f}"


def roc_two_models(q):
    one, two = (dict(series(q, f"model {n}").points) for n in (1, 2))
    return "model {} for the first team, and model {}".format(
        *(1 if one[fpr] > two[fpr] else 2 for fpr in numbers(q.stem[-1]))
    )


def pr_point(q):
    return max(p for r, p in dots(q).values() if r > numbers(q.stem[-1])[0])


def pr_f1(q):
    r, p = dots(q)[numbers(q.stem[-1])[-1]]
    return 2 / (1 / p + 1 / r)


def residuals_rmse(q):
    sizes = [[np.linalg.norm(errors(q, plot), power) for plot in (0, 1)] for power in (2, 1)]
    assert all(max(pair) > 1.29 * min(pair) for pair in sizes)
    return "model {} for the RMSE, and model {}".format(*np.argmax(sizes, axis=1) + 1)


def residuals_pattern(q):
    e = errors(q)
    if abs(np.sign(e).mean()) > 0.7:
        return "too low" if e.mean() > 0 else "too high"
    left, right = abs(e[:12]).mean(), abs(e[-12:]).mean()
    assert max(left, right) > 2 * min(left, right)
    return "larger" if right > left else "smaller"


def learning_curve(q):
    loss, target = np.array(series(q, "validation").points)[:, 1], series(q, "target").points[0][1]
    if loss[-1] > loss.min() + 0.2:
        return "overfits"
    if loss[-1] < loss[-6] - 0.07:
        return "still learning" if loss[-1] > target + 0.1 else ""
    return "underfits" if loss[-1] > target + 0.1 else "well enough"


def early_stopping(q):
    (best, lowest), (_, second), *_ = sorted(series(q, "dots").points, key=lambda dot: dot[1])
    assert second - lowest > 0.06
    return best


ORACLES = {
    "roc-point": roc_point,
    "roc-threshold": roc_threshold,
    "roc-two-models": roc_two_models,
    "pr-point": pr_point,
    "pr-f1": pr_f1,
    "residuals-rmse": residuals_rmse,
    "residuals-mae": lambda q: abs(errors(q)).mean(),
    "residuals-pattern": residuals_pattern,
    "learning-curve": learning_curve,
    "early-stopping": early_stopping,
}


@pytest.mark.parametrize("skill", SKILLS)
def test_the_key_can_be_read_off_the_picture(skill):
    for question in drawn(skill):
        read = ORACLES[skill](question)
        if isinstance(read, str):
            assert [read in o.text for o in question.options] == [
                o.correct for o in question.options
            ]
        else:
            assert question.answer == pytest.approx(read)
        assert all(option.correct or option.mistake for option in question.options)
        for plot in question.pictures[0].plots:
            points = np.array([point for s in plot.series for point in s.points])
            for axis, values in zip((plot.x, plot.y), points.T, strict=True):
                assert axis.label
                assert axis.ticks[0] <= values.min() and values.max() <= axis.ticks[-1]


@pytest.mark.parametrize("skill", SKILLS)
def test_the_data_are_fresh_and_the_alt_text_never_varies_with_them(skill):
    assert len({fingerprint(question) for question in drawn(skill)}) > 25
    assert len({question.pictures[0].alt for question in drawn(skill)}) == 1


@pytest.mark.parametrize("skill", ["roc-point", "pr-point", "pr-f1", "residuals-mae"])
def test_a_point_to_be_read_exactly_lies_on_a_grid_line(skill):
    for question in drawn(skill):
        assert set(errors(question)) <= set(question.pictures[0].plots[0].y.ticks)


@pytest.mark.slow
def test_blind_guessers_do_not_find_the_keys():
    for numeric, guessers in ((True, NUMERIC), (False, VERBAL)):
        groups = [drawn(s, 200) for s in SKILLS if bank.skill(s).numeric == numeric]
        assert all(question.options for group in groups for question in group)
        for name, guesser in guessers.items():
            edges = [edge(guesser, group) for group in groups]
            assert max(edges) <= 15 and np.mean(edges) <= 6, name


def test_moodle_canvas_and_anki_carry_the_file_that_the_stem_names():
    questions = drawn("roc-point")[:1]
    stem = ElementTree.fromstring(moodle.write(questions)).find(".//questiontext")
    name = stem.find("file").get("name")
    assert f'src="@@PLUGINFILE@@/{name}" alt="A ROC curve' in stem.findtext("text")
    assert base64.b64decode(stem.findtext("file")).startswith(PNG)

    package = zipfile.ZipFile(io.BytesIO(qti.write(questions)))
    assert package.read(f"images/{name}").startswith(PNG)
    assert f'href="images/{name}"'.encode() in package.read("imsmanifest.xml")
    assert any(f"FILEBASE%24/images/{name}".encode() in package.read(n) for n in package.namelist())

    deck = zipfile.ZipFile(io.BytesIO(anki.write(questions)))
    assert json.loads(deck.read("media")) == {"0": name}
    assert deck.read("0").startswith(PNG)
    assert f'src="{name}"'.encode() in deck.read("collection.anki2")


def test_gift_leaves_them_out_and_says_so():
    plain = draw(1, seed=1)
    kept, (note,) = choosing.suited("gift", [*plain, drawn("pr-f1")[0]])
    assert kept == plain
    assert "leaves out 1 question" in note
    with pytest.raises(mb.InputError, match="cannot hold a picture"):
        choosing.suited("gift", drawn("pr-f1"))


@pytest.mark.slow
def test_the_notebook_quiz_and_the_projector_show_the_picture():
    image = r'<img src="data:image/png;base64,[^"]+" alt="A PR curve'
    assert re.search(image, quiz(skills=["pr-point"], n=1).page.outputs[0]["data"]["text/markdown"])
    assert re.search(image, projector(skills="pr-point").stem.value)


@pytest.mark.slow
def test_a_paper_has_the_picture_and_numbers_the_parts(tmp_path):
    positions = outline.of_options(skills=["f1-in-parts", "roc-point"])
    order = folder.Order([], 1, positions, seed=1)
    folder.make(order, tmp_path / "exam", False, lambda: None)
    (path,) = (tmp_path / "exam" / "papers").iterdir()
    text = " ".join(page.extract_text() for page in PdfReader(path).pages)
    assert all(words in text for words in ("2 questions", "Question 1c", "Question 2"))
    assert b"A ROC curve" in path.read_bytes()
    item = manifest.load(tmp_path / "exam").papers[0].questions[-1]
    assert bank.rebuild(item.id).pictures == [item.stem[1]]


@pytest.mark.slow
def test_the_terminal_leaves_them_out_says_so_and_never_imports_matplotlib():
    refused = drill("quiz", "--skill", "roc-point")
    assert refused.returncode == 2
    assert "cannot show a question on a picture" in refused.stderr
    arguments = "quiz", "--skill", "roc-point", "--skill", "f1", "-n", "2"
    command = [sys.executable, "-X", "importtime", "-m", "metricdrill", *arguments]
    mixed = subprocess.run(command, input="q", capture_output=True, encoding="utf-8")
    assert "Question 1 of 1" in mixed.stdout
    assert "leaves out 1 question" in " ".join(mixed.stderr.split())
    assert not re.search("matplotlib|numpy", mixed.stderr)
