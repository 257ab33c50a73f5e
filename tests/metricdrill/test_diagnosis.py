import json
import math
import random
import shlex

import pytest
from click.testing import CliRunner

import metricbook as mb
from metricbook.metrics.declaration import METRICS
from metricdrill import bank, diagnose
from metricdrill.bank.topics.by_metric import SLIPS
from metricdrill.cli.commands import metricdrill
from metrictools import glossary

COUNTS = "--tp 30 --fp 20 --fn 10"
MATRIX = f"{COUNTS} --tn 140"
ROWS = "--actual 10,20,30,40 --predicted 12,17,30,47"  # errors −2, 3, 0, −7: RSS 62, TSS 500
LIST = "--positions 1,4,8 --relevant 5 --length 10"
QUERIES = "--positions 1,4 --positions 2 --relevant 4"
SCORES = "--actual 1,0,1,0,0 --scores 0.9,0.8,0.6,0.4,0.1"
CHANCES = "--actual 1,0 --probabilities 0.8,0.4"
CLASSES = "--actual a,a,a,a,b,c --predicted a,a,a,b,b,a"
TEXTS = "--reference 'one two three four five six' --candidate 'one two three four nine'"

# Each answer is the mistake worked out by hand.
CASES = [
    ("precision", COUNTS, "0.75", "recall-instead"),
    ("recall", COUNTS, "60%", "precision-instead"),
    ("f1", COUNTS, "0.675", "f1-arithmetic-mean"),
    ("f1 --average macro", CLASSES, "4/6", "micro-not-macro"),
    ("recall --average micro", CLASSES, "(3/4+1+0)/3", "macro-not-micro"),
    ("fbeta --beta 2", COUNTS, "3*0.45/(1.2+0.75)", "beta-not-squared"),
    ("specificity", MATRIX, "0.125", "fpr-instead"),
    ("false_positive_rate", MATRIX, "0.875", "specificity-instead"),
    ("accuracy", MATRIX, "0.90", "misses-counted-right"),
    ("baseline_accuracy", "--tp 140 --fp 10 --fn 20 --tn 30", "0.20", "baseline-minority"),
    ("balanced_accuracy", MATRIX, "0.85", "accuracy-instead"),
    ("mcc", MATRIX, "4200/sqrt(50*40*160*150)", "mcc-errors-left-out"),
    ("cohen_kappa", MATRIX, "0.20", "kappa-not-rescaled"),
    ("expected_cost --fp-cost 1 --fn-cost 5", MATRIX, "110/200", "prices-swapped"),
    ("roc_auc", SCORES, "1/6", "auc-reversed"),
    ("pr_auc", SCORES, "1.667", "pr-auc-not-divided"),
    ("cross_entropy", CHANCES, "-ln(0.8)-ln(0.6)", "loss-summed"),
    ("cross_entropy", "--actual 0,2 --probabilities .7,.2,.1 --probabilities .5,.3,.2",
     "-(ln(.7)+ln(.5))/2", "loss-of-top-class"),
    ("brier", CHANCES, "0.30", "brier-not-squared"),
    ("perplexity", "--probabilities 0.5,0.125", "5", "perplexity-arithmetic-mean"),
    ("mae", ROWS, "1.5", "errors-cancel"),
    ("mse", ROWS, "62", "not-averaged"),
    ("rmse", ROWS, "15.5", "root-forgotten"),
    ("r2", ROWS, "0.124", "r2-unexplained-share"),
    ("r2", "--actual 1,2,3 --predicted 3,4,5", "0", "r2-clipped"),
    ("adjusted_r2 --predictors 2", ROWS, "0.372", "adjusted-unexplained"),
    ("precision_at -k 4", LIST, "0.40", "recall-at-k-instead"),
    ("recall_at -k 4", LIST, "0.50", "precision-at-k-instead"),
    ("r_precision", LIST, "0.60", "r-precision-not-cut"),
    ("average_precision", LIST, "0.625", "ap-over-hits"),
    ("dcg", "--grades 3,0,2", "3+2/3", "dcg-over-rank"),
    ("ndcg", "--grades 3,0,2", "4", "ndcg-not-normalised"),
    ("mrr", QUERIES, "1/1.5", "mrr-of-mean-rank"),
    ("mean_average_precision", QUERIES, "0.625", "map-over-hits"),
    ("rouge --measure recall", TEXTS, "0.80", "over-candidate-length"),
    ("rouge --kind 2", TEXTS, "(3/4+3/5)/2", "f1-arithmetic-mean"),
    ("token_f1", TEXTS, "0.80", "overlap-precision-not-f1"),
    ("exact_match", "--reference Paris --candidate paris.", "0", "answer-not-normalised"),
    ("bleu", TEXTS, "(4/5*3/4*2/3*1/2)^0.25", "brevity-penalty-forgotten"),
    ("bertscore --measure recall", "--similarities .9,.2 --similarities .7,.4", "0.80",
     "bertscore-direction"),
    ("pass_at_k", "--samples 10 --correct 3 -k 2", "0.51", "pass-at-k-with-replacement"),
    ("faithfulness", "--supported 6 --claims 8", "0.25", "unsupported-share"),
    ("percentile --p 75", "--values 1,2,3,14", "5", "mean-for-percentile"),
    ("mcnemar", "--only-first 1 --only-second 7", "9/256", "one-sided-p"),
    ("two_proportion_test", "--successes-a 60 --trials-a 100 --successes-b 40 --trials-b 100",
     "0.0023", "one-sided-p"),
]  # fmt: skip


def run(line):
    return CliRunner().invoke(metricdrill, ["diagnose", *shlex.split(line)], catch_exceptions=False)


@pytest.mark.parametrize(("metric", "inputs", "answer", "mistake"), CASES)
def test_names_the_mistake(metric, inputs, answer, mistake):
    line = f"{metric} {inputs} --answer '{answer}'"
    found = json.loads(run(f"{line} --json").stdout)
    assert (found["correct"], found["mistake"]) == (False, mistake)
    assert "yours" in run(line).stdout
    right = run(f"{metric} {inputs} --answer {found['answer']:.3f} --json")
    assert json.loads(right.stdout)["correct"]


def test_every_metric_with_a_calculation_is_served():
    assert {metric.split()[0] for metric, *_ in CASES} == set(SLIPS)
    never_asked = {
        *("roc_curve", "pr_curve", "best_threshold", "wilson_interval", "bootstrap"),
        *("success_at", "reciprocal_rank", "mape", "max_error", "explained_variance"),
        "calibration_error",
    }
    assert set(METRICS) - set(SLIPS) == never_asked
    named = (glossary.metric_named(skill.id) for skill in bank.skills() if skill.numeric)
    assert {metric.name for metric, _ in filter(None, named)} <= set(SLIPS)


@pytest.mark.parametrize(
    ("answer", "correct"),
    [("0.67", True), (0.7, True), ("0.70", False), ("66.7", True), ("2/3", True), (1, False)],
)
def test_judges_at_the_precision_typed(answer, correct):
    assert diagnose("f1", tp=30, fp=20, fn=10, answer=answer).correct is correct


def test_a_comma_that_marks_thousands_gives_no_decimals():
    assert diagnose(mb.rmse, [0, 0], [1000, 1300], answer="1,160").correct


def test_micro_f1_over_needs_pools_both_kinds_of_error():
    counts = (80, 40, 0), (6, 0, 9), (1, 0, 4)
    needs = [mb.Confusion(tp=tp, fp=fp, fn=fn) for tp, fp, fn in counts]
    found = diagnose(mb.f1, needs, average="macro", answer="174/227")
    assert found.mistake.id == "micro-not-macro"
    assert diagnose(mb.f1, needs, average="macro", answer="87/100").mistake is None


@pytest.mark.parametrize(("answer", "formula"), [("3.2", "1 / (Σ p / n)"), ("5", "Σ (1 / p) / n")])
def test_a_slip_of_perplexity_is_printed_with_its_brackets(answer, formula):
    assert formula in str(diagnose(mb.perplexity, [0.5, 0.125], answer=answer))


def test_a_slip_too_large_for_a_float_is_left_out():
    assert diagnose(mb.perplexity, [0.003] * 200, answer=333).correct


def test_a_mistake_that_gives_the_right_answer_is_right():
    found = diagnose(mb.precision, mb.Confusion(tp=30, fp=10, fn=10), answer=0.75)
    assert found.correct and found.mistake is None and not found.slips


def test_several_mistakes_with_one_number_are_all_named():
    found = diagnose(mb.accuracy, mb.Confusion(tp=30, fp=10, fn=10, tn=150), answer=0.75)
    assert found.as_json()["mistakes"] == [
        "precision-instead",
        "recall-instead",
        "true-negatives-only",
    ]
    assert "Another mistake" in found._repr_markdown_()


def test_a_slip_that_needs_tn_is_tried_only_with_it():
    assert diagnose("f1", tp=30, fp=20, fn=10, answer=0.85).mistake is None
    assert diagnose("f1", tp=30, fp=20, fn=10, tn=140, answer=0.85).mistake.id == "accuracy-instead"


def test_an_answer_that_stops_at_a_step_is_told_so():
    assert "step called TSS" in str(diagnose(mb.r2, [10, 20, 30, 40], [12, 17, 30, 47], answer=500))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("precision --tp 0 --fp 0 --fn 3 --answer 0", "undefined: nothing was flagged"),
        ("f1 --answer 0.5", "Give the numbers"),
        (f"accuracy {COUNTS} --answer 0.5", "needs the true negatives"),
        (f"roc_curve {SCORES} --answer 0.5", "several numbers"),
        (f"f1 {COUNTS} --answer half", "Could not read"),
        ("ap --positions 5000 --answer 0", "at most 1,000 rows"),
    ],
)
def test_refusals(line, cause):
    with pytest.raises(mb.InputError, match=cause):
        run(line)


def awkward(dice, metric):
    """Small inputs, full of zeros, ties and empty lists."""
    n = dice.randint(1, 4)

    def some(*choices):
        return dice.choices(choices, k=n)

    def ranking():
        return mb.Ranking(grades := some(0, 0, 1, 3), grades + some(0, 0, 2))

    def text():
        return " ".join(dice.choices(["The", "cat", "sat", "cat.", "!"], k=dice.randint(0, 6)))

    counts = [dice.randint(0, 3), dice.choice([3, 60])]
    choices = {
        "k": [1, 2, 9], "beta": [0.5], "predictors": [0, 1], "p": [0, 50, 100], "fp_cost": [0, 2],
        "fn_cost": [3], "kind": ["1", "2", "L", "Lsum"], "measure": ["f1", "recall", "precision"],
        "average": [None, None, "macro", "micro", "weighted"], "squad": [False, True],
    }  # fmt: skip
    data = {
        "labels": [some(*range(dice.randint(2, 3))), some(0, 1)],
        "scores": [some(0, 1), some(0, 0.5, 7)],
        "probabilities": [some(0, 1), dice.choice([some(0, 0.3, 1), some([0.5, 0.5], [0, 1])])],
        "numbers": [some(-1, 0, 2.5), some(0, 2.5)],
        "ranking": [ranking()],
        "rankings": [[ranking(), ranking()]],
        "texts": dice.choice([[text(), text()], [[text(), text()], text()]]),
        "similarities": [some([0, 0.5], [0, 0], [-0.2, 1])],
        "tokens": [some(1e-200, 0.3, 1)],
        "values": [some(0, 1.5, 9)],
        "two samples": [*counts, 2, 3],
    }.get(metric.inputs.kind, counts)
    return data, {key: dice.choice(choices[key]) for key in metric.parameters if key in choices}


@pytest.mark.parametrize("name", SLIPS)
def test_whatever_the_library_scores_can_be_diagnosed(name):
    dice, metric = random.Random(0), METRICS[name]
    for _ in range(20):
        data, settings = awkward(dice, metric)
        try:
            key = float(metric.function(*data, **settings))
        except mb.InputError:
            continue
        if math.isfinite(key) and key < 1e50:
            assert diagnose(name, *data, answer=f"{key:.9f}", **settings).correct
            assert str(diagnose(name, *data, answer=dice.choice([0, 0.5, 1]), **settings))
