"""The chapters that frame the workbook: their figures, and what they say of the rest of it."""

import html
import re
from collections import Counter

import pytest
from tests.notebooks.workbook import EXERCISES, LESSONS, lesson_text

from metricbook.chapters import CHAPTERS
from metricbook.choosing import RULES, STEPS, recommend, rules_for
from metricdrill.bank import mistakes
from metrictools import refresh


def prose(number):
    (path,) = (path for path in LESSONS if path.name.startswith(number))
    return "\n".join(c.source for c in refresh.read(path).cells if c.cell_type == "markdown")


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
        ("01", "old camera: all parts 0.90, steel 0.90, alloy 0.90"),
        ("01", "new camera: all parts 0.93, steel 1.00, alloy 0.65"),
        ("10", "squared correlation 1.000 R² -1.155"),  # 1 − 5 × 2500 / 5800
        ("10", "loose misses 4 accuracy 0.912 F1 0.450"),
    ],
)
def test_a_figure_that_the_prose_relies_on(number, expected):
    assert expected in lesson_text(number)


def test_the_map_lists_every_later_chapter_with_its_topic():
    rows = re.findall(r"\| \[(.+)\]\((.+)\.ipynb\) \|.+\|(.+)\|", section("00", "The map"))
    assert [(title, stem, topic.strip(" `")) for title, stem, topic in rows] == [
        (f"{c.number} · {c.title}", c.stem, c.topic or "") for c in CHAPTERS[1:]
    ]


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


def test_the_seven_traps_are_mistakes_that_the_drill_knows():
    names = re.findall(r"^\| `(.+?)` \|", section("10", "Seven traps"), flags=re.MULTILINE)
    assert len(set(names)) == 7
    assert set(names) <= set(mistakes())


def test_the_index_has_a_row_for_each_aside_in_the_chapter_that_it_links_to():
    index = section("10", "Exam answers and precise answers")
    rows = Counter(re.findall(r"\| \[(\d\d)\]\(\1-.+\) \|", index))
    assert rows.total() == 17
    assert rows == {number: prose(number).count("**The exam says**") for number in rows}
