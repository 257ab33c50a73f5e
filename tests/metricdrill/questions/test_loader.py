from pathlib import Path

import pytest

import metricbook as mb
from metricbook import choosing
from metricdrill import loader

FIXTURE = Path(__file__).with_name("version1.toml")
SAMPLE = FIXTURE.read_text(encoding="utf-8")


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "losses.toml"
    path.write_bytes(text.encode(encoding))
    return loader.read_questions(path, "losses")


def test_each_scenario_fills_the_blanks():
    concept, _ = loader.read_questions(FIXTURE, "losses")
    _, (stem, (right, _, wrong)) = concept.variants
    assert stem == ("A model is 99% accurate where 99% of items are negative.", "Is it useful?")
    assert (right.correct, right.feedback) == (True, "Flagging nothing scores 99% too.")
    assert (wrong.text, wrong.mistake.id) == ("Yes, its recall is 99%", "accuracy-instead")


def test_a_which_metric_key_follows_the_decision_table(monkeypatch):
    rule = choosing.RULES[0]._replace(headline=choosing.Pick("MCC, or kappa"), why_not="Not F1.")
    monkeypatch.setattr(choosing, "RULES", (rule,))
    key, tempting, _ = loader.read_questions(FIXTURE, "losses")[1].variants[0].options
    assert (key.text, key.correct, key.feedback) == ("MCC", True, rule.reason)
    assert tempting.feedback == "Not F1."


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    saved = read(tmp_path, SAMPLE.replace("\n", "\r\n"), "utf-8-sig")
    assert saved == loader.read_questions(FIXTURE, "losses")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("version = 1", "version = 2", "must begin with version = 1"),
        ('share = "95"', 'share = "95', r"not valid TOML: .*line 23"),
        ('share = "95"', "share = 95", "scenario 1: The key 'share' needs some text, in quotes"),
        ('share = "99"', "", r"scenario 2: Nothing fills the blank \{share\}"),
        ('share = "99"', 'share = "99"\nitems = "x"', r"no blank \{items\}"),
        ('hint = "Try', 'hnit = "Try', "'sample-baseline': The key 'hnit' does not .*hint"),
        ("a constant answer", "{share}", "The hint serves every scenario"),
        ('id = "sample-rule"', "", "question 2: The key 'id' is missing"),
        ("sample-rule", "Sample rule", "lower-case letters"),
        ("sample-rule", "sample-baseline", "same id"),
        ('why = "Accuracy is not recall."', "", "option 3: The key 'why' is missing"),
        ('mistake = "accuracy-instead"', "", "option 3: The key 'mistake' is missing"),
        ("on-imbalance", "on-imbalanse", "no mistake .*accuracy-on-imbalance"),
        ('right = "It', 'mistake = "r2-bounded"\nwrong = "It', "one right option, or two"),
        ("Is it useful?", "Choose two.", "exactly when two options are right"),
        ('wrong = "precision"', 'wrong = "Recall"', "Two options read the same"),
        ('wrong = "precision"', 'right = "precision"', "decision table gives the right option"),
        ("classification/miss", "classification/mis", "'mis' is not a known .*miss"),
        ('headline = "', 'guardrail = "x"\nheadline = "', "not both"),
        (SAMPLE[SAMPLE.rindex("[[") :], "", "needs 3 to 7 options, and has 2"),
        (SAMPLE, "version = 1\n[question]", "double square brackets"),
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_file_is_refused_with_the_place_and_the_fault(tmp_path, old, new, complaint):
    with pytest.raises(mb.InputError, match=rf"^losses\.toml: .*{complaint}"):
        read(tmp_path, SAMPLE.replace(old, new))


def test_an_unreadable_file_is_named(tmp_path):
    with pytest.raises(mb.InputError, match="Save it as UTF-8"):
        read(tmp_path, SAMPLE, "utf-16")
    with pytest.raises(mb.InputError, match=r"gone\.toml: It cannot be read"):
        loader.read_questions(tmp_path / "gone.toml", "losses")
