"""The README and the pages of docs/ are run as a reader would run them, from the top down.

| Block     | Is                                                                        |
|-----------|---------------------------------------------------------------------------|
| `console` | run, and compared with what it shows. A line of `...` stands for any lines |
| `sh`      | run, and must succeed                                                     |
| `pycon`   | a doctest                                                                 |
| `python`  | executed                                                                  |
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from urllib.parse import urlsplit

import pytest
from tests.commands import ROOT
from tests.metricdrill.running import own_bank
from tests.notebooks.workbook import EXERCISES, LESSONS

from metricdrill import bank, mark
from metricdrill.bank.catalogue import slip
from metricdrill.bank.topics.classification.calculations import positives as templates
from metricdrill.exercises import confusion as exercises
from metricdrill.questions.mistake import Mistake

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OWN = ROOT / "docs/questions.md"
AUTHORING = ROOT / "docs/bank.md"  # its examples are parts of modules, so it has its own test

# In a transcript, what follows one of these prompts is what the reader typed.
TYPED = re.compile(r"^Your answer[^:\n]*: (.*)$", re.MULTILINE)

# Servers, installers, benchmarks and the checks themselves: .ci/run or another test runs these.
ELSEWHERE = re.compile(
    r"metricbook open|python -m (pip|uv)|pip install|uv |source |ruff|mypy|\.ci/"
    r"|(--group dev )?pytest"
    r"|python (tests/benchmarks/|-m metrictools\.refresh|-m tests\.)"
)


def blocks(page):
    fenced = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
    return fenced.findall(page.read_text(encoding="utf-8"))


def run(line, typed=()):
    program, *words = shlex.split(line, comments=True)
    if program == "cp":
        shutil.copy(*words)
        return subprocess.CompletedProcess(line, 0, "")
    assert program in ("metricbook", "metricdrill"), f"Cannot run {line!r}"
    return subprocess.run(
        [sys.executable, "-u", "-m", program, *words],
        input="".join(f"{answer}\n" for answer in typed),
        env=os.environ | {"PYTHONUTF8": "1", "COLUMNS": "80", "NO_COLOR": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def shows(shown, printed):
    def lines(text):
        return [line.rstrip() for line in text.strip("\n").splitlines()]

    pattern = "".join("(.*\n)*?" if x == "..." else re.escape(x) + "\n" for x in lines(shown))
    return bool(re.fullmatch(pattern, "".join(f"{line}\n" for line in lines(printed))))


def follow_transcript(text):
    for session in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, _, shown = session.partition("\n")
        printed = run(line, TYPED.findall(shown)).stdout
        assert shows(shown, printed), f"$ {line}\n{printed}"


def follow_commands(text):
    for line in text.replace("\\\n", "").splitlines():
        line = line.removeprefix("python -m uv run ")
        if line and not ELSEWHERE.match(line):
            done = run(line)
            assert done.returncode == 0, f"$ {line}\n{done.stdout}"


def follow_doctest(text, names):
    text = re.sub(r"\n(?=\n(?!>>>))", "\n<BLANKLINE>", text)
    test = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    assert result.attempted
    assert not result.failed
    names.update(test.globs)


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if p != AUTHORING], ids=lambda page: page.name)
def test_a_page_runs_as_written(page, tmp_path, monkeypatch):
    for folder in ("docs", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text in blocks(page):
        match language:
            case "console":
                follow_transcript(text)
            case "sh":
                follow_commands(text)
            case "pycon":
                follow_doctest(text, names)
            case "python":
                exec(text, names)
            case _:
                assert language in ("text", "toml", "json", "csv"), text


def test_the_example_mistake_is_in_the_catalogue():
    (example,) = (text for _, text in blocks(OWN) if text.startswith("[classification."))
    ((id, keys),) = tomllib.loads(example)["classification"].items()
    assert Mistake(id=id, topic="classification", **keys) == bank.mistakes()[id]


def test_the_example_template_and_exercise_work_where_the_page_puts_them():
    template, *_, exercise = (text for kind, text in blocks(AUTHORING) if kind == "python")
    exec(template, names := vars(templates) | {"slip": slip})
    question = bank.ask(names["specificity"], seed=1, typed=True)
    assert mark(question, f"{question.answer:.2f}").correct

    exec(exercise, names := dict(vars(exercises)))
    assert names["half_found"].check(0.5)
    assert names["half_found"].check(0.25).mistake.id == "precision-instead"


def test_the_example_conceptual_question_loads(tmp_path):
    (example,) = (text for _, text in blocks(OWN) if "r2-below-zero" in text)
    (tmp_path / "regression.toml").write_text(f"version = 1\n{example}", encoding="utf-8")
    (concept,) = own_bank(tmp_path).skills
    assert len(concept.variants) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in map(urlsplit, re.findall(r"\]\(([^)\s]+)\)", page.read_text(encoding="utf-8"))):
        if link.scheme:
            continue
        target = page.parent / link.path if link.path else page
        assert target.exists(), link.path
        if link.fragment:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert link.fragment in anchors


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_readme_counts_what_there_is():
    readme = PAGES[0].read_text(encoding="utf-8")
    plain = [skill for skill in bank.skills() if skill.form == "plain"]
    numeric = sum(skill.numeric for skill in plain)
    for count in (
        f"{len(LESSONS)} chapters",
        f"{len(EXERCISES)} checked exercises",
        f"{numeric} kinds of calculation",
        f"{len(plain) - numeric} conceptual questions",
        f"{len(bank.mistakes())} named mistakes",
    ):
        assert count in readme


def test_a_transcript_that_differs_is_caught():
    assert shows("...\nb\n...", "a\nb\n")
    assert not shows("...\nb", "a\nb\nc\n")
    assert not shows("F1 ≈ 0.667", "F1 ≈ 0.666\n")
