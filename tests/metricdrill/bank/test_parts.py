"""Questions in parts: their keys, and follow-through marks wherever they are asked."""

import json
import math
import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics
from tests.metricdrill.classroom.sample import exam_for
from tests.metricdrill.running import drill

import metricbook as mb
from metricbook.working.notation import TEXT
from metricdrill import bank, draw, mark, rebuild
from metricdrill.classroom.exam import manifest
from metricdrill.classroom.marking.answers import mark_row
from metricdrill.export import choosing
from metricdrill.notebook import projector, quiz
from metricdrill.questions.feedback import contrast
from metricdrill.questions.summary import summarise

SKILLS = [source.id for source in bank.skills() if source.form == "parts"]
F1 = rebuild("f1-in-parts-1")  # TP = 54, FP = 6, FN = 36: 0.9, 0.6 and 0.72


def numbers(text):
    return [float(n) for n in re.findall(r"(?<![\w@])\d+(?:\.\d+)?", text)]


def rows(question):
    table = next(block for block in question.stem if not isinstance(block, str))
    return [row[1:] for row in table.rows]


def labels(question):
    """The truth and the decisions, from any of the three layouts of a matrix."""
    _, a, b, c, d = map(int, numbers(question.stem_text))
    tp, fp, fn, tn = (a, c, b, d) if question.stem[1:] else (a, b, c, d)
    return [1] * (tp + fn) + [0] * (fp + tn), [1] * tp + [0] * fn + [1] * fp + [0] * tn


def f1(q):
    return metrics.precision_recall_fscore_support(*labels(q), average="binary")[:3]


def balanced(q):
    recalls = metrics.recall_score(*labels(q), average=None)
    return recalls[1], recalls[0], metrics.balanced_accuracy_score(*labels(q))


def base_rate(q):
    n, positives, tpr, fpr = numbers(q.stem_text)
    prior = positives / n
    return tpr * positives, fpr * (n - positives), tpr * prior / (tpr * prior + fpr * (1 - prior))


def macro(q):
    matrix = np.array(rows(q), int)
    pairs = [(i, j) for i in range(3) for j in range(3) for _ in range(matrix[i, j])]
    truth, said = zip(*pairs, strict=True)
    each = metrics.recall_score(truth, said, average=None)
    return *each, metrics.recall_score(truth, said, average="macro")


def rmse(q):
    y, said = np.array(rows(q), float)
    scores = metrics.mean_absolute_error, metrics.mean_squared_error
    return *(score(y, said) for score in scores), metrics.root_mean_squared_error(y, said)


def r2(q):
    y, said = np.array(rows(q), float)
    return ((y - said) ** 2).sum(), y.var() * len(y), metrics.r2_score(y, said)


def perplexity(q):
    p = np.array([float(Fraction(cell)) for cell in rows(q)[0]])
    return -np.log2(p).mean(), p.prod() ** (-1 / len(p))


def average_precision(q):
    length, relevant, *ranks = map(int, numbers(q.stem[0]))
    hits = [r in ranks for r in range(1, length + 1)] if ranks else [c == "yes" for c in rows(q)[0]]
    ks = [int(numbers(part.stem_text)[0]) for part in q.parts[:2]]
    of_hits = metrics.average_precision_score(hits, range(length, 0, -1))
    return *(np.mean(hits[:k]) for k in ks), of_hits * sum(hits) / relevant


def ndcg(q):
    grades = [*map(int, rows(q)[0]), numbers(q.stem[0])[-1]]
    order, k = [list(range(len(grades), 0, -1))], len(grades) - 1
    dcg, ideal = (metrics.dcg_score([g], order, k=k) for g in (grades, sorted(grades)[::-1]))
    return dcg, ideal, metrics.ndcg_score([grades], order, k=k)


# Each skill's keys from its printed stem, and its last part from the answers before it.
ORACLES = {
    "f1-in-parts": (f1, lambda q, p, r: 2 * p * r / (p + r)),
    "balanced-accuracy-in-parts": (balanced, lambda q, a, b: (a + b) / 2),
    "base-rate-in-parts": (base_rate, lambda q, tp, fp: tp / (tp + fp)),
    "macro-recall-in-parts": (macro, lambda q, *each: sum(each) / 3),
    "rmse-in-parts": (rmse, lambda q, mae, mse: math.sqrt(mse)),
    "r2-in-parts": (r2, lambda q, rss, tss: 1 - rss / tss),
    "perplexity-in-parts": (perplexity, lambda q, bits: 2**bits),
    "average-precision-in-parts": (
        average_precision,
        lambda q, a, b: q.answer[2] + (a + b - sum(q.answer[:2])) / numbers(q.stem[0])[1],
    ),
    "ndcg-in-parts": (ndcg, lambda q, dcg, ideal: dcg / ideal),
}


def astray(question):
    """Wrong answers to all but the last part, and the last part worked rightly on those."""
    own = [round(key * 0.5, 2) for key in question.answer[:-1]]
    own[0] = round(own[0] * 0.6, 2)
    last = ORACLES[question.skill][1](question, *own)
    return [*map(str, own), f"{last:.{question.parts[-1].scale.places}f}"]


@pytest.mark.slow
@pytest.mark.parametrize("skill", SKILLS)
def test_the_keys_agree_with_an_oracle_and_every_slip_is_named(skill):
    for question in draw(12, skills=[skill], seed=3):
        assert question.answer == pytest.approx(list(ORACLES[skill][0](question)))
        keys = [f"{p.working:.{p.scale.places}f}" for p in question.parts]
        assert mark(question, keys).correct
        for number, part in enumerate(question.parts):
            for slip in part.slips:
                answers = [*keys[:number], f"{slip.working:.6f}", *keys[number + 1 :]]
                marked = mark(question, answers).parts[number]
                assert marked.mistake and not marked.correct


@pytest.mark.slow
@pytest.mark.parametrize("skill", SKILLS)
def test_the_last_part_follows_through_in_the_quiz_and_from_a_manifest_alike(skill, tmp_path):
    (tmp_path / manifest.FILE).write_bytes(manifest.encode(exam_for([], [skill], unnamed=6)))
    exam, followed = manifest.load(tmp_path), 0
    for sat in exam.papers:
        question = rebuild(sat.questions[0].id)
        answers = astray(question)
        parts, cells = mark(question, answers).parts, mark_row(sat, answers)
        assert [(c.outcome == "right", c.verdict.feedback) for c in cells] == [
            (part.correct, part.feedback) for part in parts
        ]
        assert not any(part.correct for part in parts[:-1])
        assert parts[-1].correct or "nothing to work out" in parts[-1].feedback
        followed += cells[-1].follows_through
    assert followed >= 3
    assert exam.columns[:2] == ["Q1a", "Q1b"]
    assert sum(column.points for column in exam.by_column) == pytest.approx(1)


@pytest.mark.parametrize(
    ("answers", "marks"),
    [
        ("0.9; 0.6; 0.72", "111"),
        ("0.3; 0.6; 0.4", "011"),
        ("30%; 3/5; 40", "011"),
        ("0,3; 0,2; 0,24", "001"),
        ("0.3; 0.6; 0.72", "011"),  # right on the true values
        ("0.6; 0.9; 0.72", "001"),
        ("-; 0.3; 0.45", "001"),  # with the true precision, which was not written down
        ("-; -; 0.72", "001"),
        ("0.3; 0.6; 0.45", "010"),
        ("0.9; 0.6; 0.4", "110"),
        ("-; 0.6; 0", "010"),
        ("0; 0.6; 0", "010"),
        ("0; 0; 0", "000"),
        ("1; 1; 1", "000"),
        ("0.5; 0.5; 0.5", "000"),
        ("1.5; 0.6; 0.86", "010"),
        ("-0.2; 0.6; -0.6", "010"),
        ("9e99; 1e-99; 0.5", "000"),
    ],
)
def test_which_answers_earn_marks(answers, marks):
    assert "".join(str(int(part.correct)) for part in mark(F1, answers).parts) == marks


@pytest.mark.parametrize(
    ("id", "answers"),
    [
        ("r2-in-parts-1", "10; 0; 0"),
        ("r2-in-parts-1", "0; 10; 1"),
        ("r2-in-parts-1", "-5; 10; 1.5"),
        ("rmse-in-parts-1", "1; 1; 1"),
        ("rmse-in-parts-1", "1; -4; 2"),
        ("ndcg-in-parts-1", "3; 2; 1.5"),
        ("perplexity-in-parts-1", "9e99; 9e99"),
        ("perplexity-in-parts-1", "900; 5"),
    ],
)
def test_an_undefined_trivial_or_impossible_result_earns_nothing(id, answers):
    assert mark(rebuild(id), answers).credit == 0


def test_a_mistake_made_on_ones_own_numbers_is_named():
    last = mark(F1, ["0.3", "0.6", "0.45"]).parts[2]
    assert last.mistake.id == "f1-arithmetic-mean"
    assert [
        lines[-1].forms[-1][1]
        for lines in contrast(
            last.wrong_working,
            last.question.working if last.followed is None else last.followed,
            TEXT,
        )
    ] == ["0.45", "0.4"]


def test_on_paper_an_unread_or_spoilt_part_feeds_nothing_and_questions_stay_apart():
    exam = exam_for([], ["rmse-in-parts", "perplexity-in-parts"], unnamed=1)
    for mse, outcome in [("1600", "right"), ("1600 or so", "wrong"), ("x", "wrong"), ("", "wrong")]:
        cells = mark_row(exam.papers[0], ["9", mse, "40", "", "512"])
        assert [cells[2].outcome, cells[4].outcome] == [outcome, "wrong"]


def test_a_manifest_with_a_broken_formula_is_refused(tmp_path):
    exam = exam_for([], ["f1-in-parts"], unnamed=1)
    text = manifest.encode(exam).replace(b',"/",', b',"sqrt",')
    (tmp_path / manifest.FILE).write_bytes(text)
    with pytest.raises(mb.InputError, match=r"damaged.*incomplete"):
        manifest.load(tmp_path)


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [("0.9", "3 answers, not 1"), (["0.9", "much", "-"], r"Part \(b\): Could not read")],
)
def test_answers_that_cannot_be_read_are_asked_for_again(answers, complaint):
    with pytest.raises(mb.InputError, match=complaint):
        mark(F1, answers)


def test_parts_share_a_questions_mark():
    total = summarise([mark(F1, "0.3; 0.6; 0.4"), mark(F1, "0.9; 0.6; 0.72")]).total
    assert (total.shown, total.percent) == ("1.67", "83%")


def test_an_export_asks_the_parts_separately_and_says_so():
    questions, (note,) = choosing.suited("moodle", [F1])
    assert [(q.kind, q.answer) for q in questions] == [("number", key) for key in (0.9, 0.6, 0.72)]
    assert all(q.stem_text.startswith(F1.stem_text) for q in questions)
    assert len({q.id for q in questions}) == 3
    assert "separately" in note
    with pytest.raises(mb.InputError, match="cannot give follow-through"):
        choosing.suited("html", [F1])


def test_the_notebook_has_a_box_for_each_part():
    q = quiz(skills="f1-in-parts", n=1, seed=2)
    *answers, last = astray(q.question)
    for box, answer in zip(q.answers.parts, answers, strict=False):
        box.value = answer
    q.button.click()
    assert q.verdicts == []
    q.answers.parts[-1].value = last
    q.button.click()
    q.buttons["Show the answer"].click()
    assert "Follow-through mark" in q.feedback.outputs[0]["data"]["text/markdown"]
    with pytest.raises(mb.InputError, match="in parts"):
        projector(skills="f1-in-parts")


@pytest.mark.slow
def test_the_commands():
    (shown,) = json.loads(drill("questions", "--skill", "f1-in-parts", "-n", "1", "--json").stdout)
    assert [shown["kind"], *(part["kind"] for part in shown["parts"])] == ["parts", *["number"] * 3]
    checked = json.loads(drill("check", F1.id, "0.3", "0.6", "0.4", "--json").stdout)
    assert not checked["correct"]
    assert [part["follow_through"] for part in checked["parts"]] == [False, False, True]
    assert drill("check", "f1-1", "A", "B").returncode == 2
    assert "In parts: f1-in-parts" in drill("topics").stdout

    typed = "\n".join(astray(draw(1, skills=["f1-in-parts"], seed=2)[0]))
    played = drill("quiz", "--skill", "f1-in-parts", "-n", "1", "--seed", "2", stdin=typed).stdout
    assert played.index("Your answer to (c)") < played.index("The answer is")
    assert "Follow-through mark" in played
    assert "0.33 of 1 right" in played


@pytest.mark.slow
def test_a_mock_takes_the_parts_in_turn_and_lists_a_blank_one(tmp_path):
    path = tmp_path / "exam.toml"
    path.write_text('version = 1\n[[section]]\nskill = "f1-in-parts"\ncount = 2\npoints = 3\n')
    arguments = "--blueprint", str(path), "--seed", "1"
    first, _ = json.loads(drill("questions", *arguments, "--json").stdout)
    typed = [*astray(rebuild(first["id"])), "0.01", "l", "q"]
    played = drill("mock", *arguments, stdin="\n".join(typed)).stdout
    assert "a part of 2" in played
    assert "Follow-through mark" in played
    assert "1 of 6 points" in played
