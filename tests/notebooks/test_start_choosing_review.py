"""The chapters that frame the workbook: their figures, and what they say of the rest of it."""

import html
import re
from collections import Counter

import pytest
from tests.commands import EXAM_ROUTE
from tests.notebooks.workbook import EXERCISES, ROOT, lesson_text

from metricbook.chapters import CHAPTERS
from metricbook.choosing import RULES, STEPS, recommend, rules_for
from metricbook.metrics.declaration import METRICS
from metricdrill.bank import mistakes
from metrictools import refresh

FRAMING = {"00": "start", "01": "choosing", "13": "review"}
ROUTES = "Choose your route"


def cells(number, folder="notebooks"):
    (path,) = (ROOT / folder).glob(f"{number}-*.ipynb")
    return refresh.read(path).cells


def prose(number, folder="notebooks"):
    return "\n".join(c.source for c in cells(number, folder) if c.cell_type == "markdown")


def section(number, heading):
    return prose(number).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def test_the_workbook_has_at_least_45_exercises():
    assert len(EXERCISES) >= 45


@pytest.mark.parametrize(("module", "least"), [("start", 3), ("choosing", 5), ("review", 5)])
def test_there_are_exercises_of_all_three_kinds(module, least):
    kinds = [e.kind for name, e in EXERCISES.items() if name.startswith(f"{module}.")]
    assert len(kinds) >= least
    assert len(set(kinds)) == 3


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("00", "App A: MAE 3.0, largest error 3 App B: MAE 2.0, largest error 10"),
        ("01", "Camera A: recall 0.60, precision 0.86, fails"),
        ("01", "Camera B: recall 0.90, precision 0.45, passes"),
        ("01", "Camera C: recall 1.00, precision 0.10, fails"),
        ("01", "Camera D (on offer): recall 1.00, precision 0.33"),  # 10 / 10 and 10 / 30
        ("01", "old camera: all parts 0.90, steel 0.90, alloy 0.90"),
        ("01", "new camera: all parts 0.93, steel 1.00, alloy 0.65"),
        ("13", "squared correlation 1.000 R² -1.155"),  # 1 − 5 × 2500 / 5800
        ("13", "loose misses 4 accuracy 0.912 F1 0.450"),
        ("13", "extra misses 0, extra false alarms 0: F2 0.714"),
        ("13", "extra misses 1, extra false alarms 0: F2 0.694"),
        ("13", "extra misses 0, extra false alarms 4: F2 0.701"),
        ("13", "extra misses 0, extra false alarms 6: F2 0.694"),
    ],
)
def test_a_figure_that_the_prose_relies_on(number, expected):
    assert expected in lesson_text(number)


def test_the_map_lists_every_later_chapter_with_its_topic():
    rows = re.findall(r"\| \[(.+)\]\((.+)\.ipynb\) \|.+\|(.+)\|", section("00", ROUTES))
    assert [(title, stem, topic.strip(" `")) for title, stem, topic in rows] == [
        (f"{c.number} · {c.title}", c.stem, c.topic or "") for c in CHAPTERS[1:]
    ]


def minutes(chapter, core_only):
    """At the pace that chapter 00 states."""
    total, each = 0, 3
    for cell in cells(chapter.number):
        if cell.source.startswith("## Going further"):
            if core_only:
                break
            each = 6
        if cell.cell_type == "markdown":
            total += len(cell.source.split()) / 150
            continue
        total += each * len(re.findall(r"\.check\(|_lab\(", cell.source))
        if re.search(r"^quiz\(", cell.source, re.MULTILINE):
            total += int(asked[1]) if (asked := re.search(r"\bn=(\d+)", cell.source)) else 5
    return total


def test_the_hours_of_each_route_follow_from_the_stated_pace():
    retrieval = [c for c in CHAPTERS if c.number in ("00", "02", "03", "04", "07", "08")]
    routes = [(EXAM_ROUTE, True), (retrieval, False), (CHAPTERS, False)]
    hours = [sum(minutes(chapter, core) for chapter in route) / 60 for route, core in routes]
    stated = re.findall(r"\| ([\d.]+) \|$", section("00", ROUTES), re.MULTILINE)
    assert list(map(float, stated)) == pytest.approx(hours, rel=0.1)


def test_the_first_exercise_comes_within_200_words():
    first = next(n for n, cell in enumerate(cells("00")) if ".check(" in cell.source)
    assert sum(len(cell.source.split()) for cell in cells("00")[:first]) < 200


def test_choosing_shows_the_four_steps_and_the_whole_decision_table():
    text = html.unescape(lesson_text("01"))
    for step in STEPS:
        assert step in text
    for rule in RULES:
        assert f"| {rule.failure} | {rule.headline.words} | {rule.guardrail.words} |" in text


def test_the_things_to_try_with_the_chooser_come_out_as_promised():
    miss, alarm = (recommend("classification", failure) for failure in ("miss", "false-alarm"))
    assert miss.headline.metrics == alarm.guardrail.metrics == ("recall",)
    assert miss.guardrail.metrics == alarm.headline.metrics == ("precision",)
    assert recommend("regression", "large-miss").headline.words != "MAE"
    assert "MAE" in [rule.headline.words for rule in rules_for("regression")]
    picks = [{rule.headline.words, rule.guardrail.words} for rule in rules_for("retrieval")]
    assert len(picks) == 4
    assert set.intersection(*picks) == {"recall@k"}


def test_the_review_has_the_formula_and_the_use_of_every_score():
    text = html.unescape(lesson_text("13"))
    for m in filter(lambda m: m.better, METRICS.values()):
        assert f"| {m.title} | {m.formula} | {m.range} | {m.better} |" in text
        assert f"| {m.title} | {m.rewards} | {m.use} |" in text


def test_the_review_lists_seven_traps():
    rows = re.findall(r"^\| .+\. \| .+\. \|$", section("13", "Seven traps"), flags=re.MULTILINE)
    assert len(rows) == 7


@pytest.mark.parametrize("folder", ["notebooks", "solutions"])
@pytest.mark.parametrize("number", FRAMING)
def test_the_prose_shows_no_mistake_id_and_does_not_quote_the_exam(number, folder):
    text = prose(number, folder)
    assert not set(re.findall(r"`(.+?)`", text)) & set(mistakes())
    assert "exam says" not in text.lower()


def test_the_review_links_each_short_answer_to_its_chapter():
    index = section("13", "Short answers and precise answers")
    rows = Counter(re.findall(r"\| \[(\d\d)\]\(\1-.+\) \|", index))
    assert rows == {"02": 3, "03": 4, "05": 4, "06": 3, "07": 4, "10": 1, "11": 3}


def test_choosing_teaches_the_method_before_it_names_other_metrics():
    method = prose("01").split("## Going further")[0]
    assert not re.findall(r"F1|AUC|MSE|R²|@k|MRR|nDCG|BLEU|ROUGE|perplexity", method)


@pytest.mark.parametrize("number", FRAMING)
def test_the_advice_on_hints_names_an_exercise_of_the_chapter(number):
    (name,) = re.findall(r"`ex\.(\w+)\.hint\(\)`", prose(number))
    assert f"{FRAMING[number]}.{name}" in EXERCISES


@pytest.mark.parametrize("number", FRAMING)
def test_instructions_for_a_running_notebook_are_tagged_live(number):
    for cell in cells(number):
        if re.search(r"Run All|Shift\+Enter|run the cell|progress_plot\(", cell.source):
            assert cell.metadata.tags == ["live"]
            assert cell.metadata.slideshow.slide_type == "skip"


def test_the_readme_and_the_first_chapter_give_the_same_commands():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for text in readme, prose("00"):
        assert "`metricdrill study --exam-date YYYY-MM-DD`" in text
        assert "`python -m uv run` before each" in text
