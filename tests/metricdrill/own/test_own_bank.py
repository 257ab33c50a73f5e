"""An instructor's bank: what it adds, what is refused, and what lint makes of it."""

import re
import shutil
from pathlib import Path

import pytest
from tests.commands import ROOT
from tests.metricdrill.running import drill

from metricbook import InputError
from metricdrill import bank, mark
from metricdrill.bank.own.folder import use
from metricdrill.bank.own.lint import examine

SAMPLE = ROOT / "docs/sample/bank"
FIXTURES = Path(__file__).parents[1] / "questions"
RANGES = "tp = [10, 80, 2], fp = [4, 90, 2], fn = [4, 60, 2], tn = [200, 900, 50]"


def changed(tmp_path, *edits):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.iterdir():
        text = path.read_text("utf-8")
        for old, new in edits:
            text = text.replace(old, new)
        path.write_text(text, "utf-8")
    return tmp_path


def retold(tmp_path, skill, story, ranges):
    (tmp_path / "mine.toml").write_text(
        f'version = 2\n[[calculation]]\nid = "mine"\nskill = "{skill}"\nstory = "{story}"\n'
        f"ranges = {{ {ranges} }}"
    )
    use(tmp_path)
    return [bank.ask(bank.skill("mine"), seed, typed=True) for seed in range(10)]


def test_a_retold_calculation_keeps_its_working_and_its_named_mistakes():
    use(SAMPLE)
    for seed in range(10):
        question = bank.rebuild(f"ward-recall-{seed}t")
        n, tp, fp, fn, tn = map(int, re.findall(r"\d+", question.stem[0]))
        assert n == tp + fp + fn + tn and 10 <= tp <= 80 and tn % 50 == 0
        assert question.answer == pytest.approx(tp / (tp + fn))
        assert "TP / (TP + FN)" in question.solution
        assert mark(question, f"{tp}/{tp + fp}").mistake.topic == "classification"
        assert not mark(question, f"{tp}/{tp + fp}").correct


def test_a_forecast_gets_its_table(tmp_path):
    for question in retold(tmp_path, "mae", "Beds.", "rows = 4, actual = [20, 60], error = [1, 9]"):
        actual, predicted = ([*map(int, row[1:])] for row in question.stem[1].rows)
        errors = [abs(a - p) for a, p in zip(actual, predicted, strict=True)]
        assert len(errors) == 4 and max(errors) <= 9 and question.answer == sum(errors) / 4


def test_a_ranked_list_can_be_told_in_words(tmp_path):
    story, ranges = "{length}, {relevant}: {ranks}.", "length = 9, hits = [2, 4], missed = [1, 3]"
    for question in retold(tmp_path, "average-precision", story, ranges):
        _, relevant, *ranks = map(int, re.findall(r"\d+", question.stem[0]))
        precisions = [found / rank for found, rank in enumerate(ranks, 1)]
        assert question.answer == pytest.approx(sum(precisions) / relevant)


def test_both_versions_open_with_the_topic_of_their_file_or_folder(tmp_path):
    (tmp_path / "regression").mkdir()
    shutil.copy(FIXTURES / "version2.toml", tmp_path / "regression/questions.toml")
    old = (FIXTURES / "version1.toml").read_text("utf-8").replace('"sample-', '"old-')
    (tmp_path / "losses.toml").write_text(old, "utf-16")
    use(tmp_path)
    assert bank.skill("old-baseline") in bank.skills("losses")
    assert bank.skill("sample-rule") in bank.skills("regression")


def test_an_own_mistake_is_named():
    use(SAMPLE)
    question = bank.rebuild("alarm-for-everyone-1")
    (letter,) = (k for k, option in question.lettered.items() if "ideal" in option.text)
    assert mark(question, letter).mistake.title == "False alarms taken to cost nothing"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"ward-recall"', '"f1"', "ward.toml, calculation 'f1': A built-in question"),
        ('"alarm-for-everyone"', '"f1-in-parts"', "question 'f1-in-parts': A built-in"),
        ('"ward-recall"', '"alarm-for-everyone"', "is also that of .*question"),
        ("n.alarms-are-free", "n.recall-instead", "mistake 'recall-instead': It is defined twice"),
        ('skill = "recall"', 'skill = "recal"', "'ward-recall': There is no skill .*recall"),
        ('skill = "recall"', 'skill = "rouge-1"', "cannot take your story. These can: accuracy"),
        ("[10, 80, 2]", "[80, 10]", r"ranges.tp is \[80, 10\]"),
        ("[10, 80, 2]", "[10, 80, 0]", "ranges.tp is"),
        ("[10, 80, 2]", "[]", "ranges.tp is"),
        ("tp = [", "pt = [", "must give just tp, fp, fn and tn"),
        (RANGES, "tp = 10, fp = 5, fn = 5, tn = 80", "'ward-recall': Its ranges give no question"),
        ("{tn}", "{tm}", r"no blank \{tm\}"),
        ('topic = "classification"', 'topic = "clasification"', "Did you mean classification"),
        ("What follows?", "Why? " * 500, "at most 2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_refused_with_its_place_and_adds_nothing(tmp_path, old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        use(changed(tmp_path, (old, new)))
    assert "which-ward-metric" not in bank.by_id()


def test_braces_are_never_formatted_and_control_codes_are_spelt_out(tmp_path):
    awkward = r"{tp.__class__} {n!r} {n:>9} \beta \u001b[2J \u202e"
    use(changed(tmp_path, ("A sepsis alarm", awkward)))
    assert bank.rebuild("ward-recall-1").stem[0].startswith(awkward)


@pytest.mark.slow
def test_lint_names_every_fault(tmp_path):
    folder = changed(tmp_path, ("{tn}", "{tm}"), ("right.recall", "right.recal"), ('"Count', "3 #"))
    (folder / "broken.toml").write_text("version = 2\n[[question")
    (folder / "exam.toml").write_text('version = 1\n[[section]]\nskill = "nothing"')
    places = ["broken.toml", "which-ward-metric", "alarm-for-everyone", "ward-recall", "section 1"]
    said = " ".join(drill("lint", str(folder)).stdout.split())
    assert "5 faults" in said and all(place in said for place in places)


@pytest.mark.parametrize(("questions", "faults"), [(2, 0), (6, 1)])
def test_lint_finds_keys_that_are_always_longest_unless_it_could_be_luck(
    tmp_path, questions, faults
):
    wrong = "".join(f'{{ wrong = "{x}", mistake = "r2-bounded", why = "No." }}, ' for x in "+-?")
    text = "".join(
        f'[[question]]\nid = "q{n}"\nstem = "Why {n}?"\nhint = "Think."\n'
        f'option = [{wrong}{{ right = "The wisest answer", why = "Yes." }}]\n'
        for n in range(questions)
    )
    (tmp_path / "regression.toml").write_text(f"version = 1\n{text}")
    found = examine(tmp_path)
    assert len(found.faults) == faults
    assert "'longest', scores 100%" in (found.faults or found.remarks)[0]


@pytest.mark.slow
def test_lint_finds_ranges_that_give_the_key_away(tmp_path):
    (fault,) = examine(changed(tmp_path, (RANGES, "tp = 40, fp = 25, fn = 10, tn = 300"))).faults
    assert "'ward-recall'" in fault and "Widen its ranges" in fault
