from pathlib import Path

import pytest
from msgspec.structs import astuple
from tests.metricdrill.running import own_bank

import metricbook as mb
from metricbook import choosing
from metricbook.chapters import TOPICS
from metricdrill.bank import files, loader

FIXTURE = Path(__file__).with_name("version1.toml")
CONTRAST = FIXTURE.with_name("version2.toml")
SAMPLE = FIXTURE.read_text(encoding="utf-8")


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "losses.toml").write_bytes(text.encode(encoding))
    return own_bank(tmp_path).skills


@pytest.mark.parametrize("topic", TOPICS)
def test_our_questions_pass_the_checks_that_an_instructors_must(topic):
    file, version = files.read_with_version(files.FOLDER / topic / "questions.toml")
    for keys, ours in zip(file["question"], loader.verbal_skills_of(topic), strict=True):
        checked = loader.read_question(keys, topic, files.Faults(keys["id"]), version)
        assert (checked.id, checked.hint, checked.was) == (ours.id, ours.hint, ours.was)


def test_each_scenario_fills_the_blanks(tmp_path):
    concept, _ = read(tmp_path, SAMPLE)
    _, (stem, (right, _, wrong)) = concept.variants
    assert stem == ("A model is 99% accurate where 99% of items are negative.", "Is it useful?")
    assert (right.correct, right.feedback) == (True, "Flagging nothing scores 99% too.")
    assert (wrong.text, wrong.mistake.id) == ("Yes, its recall is 99%", "accuracy-instead")


def test_a_which_metric_key_follows_the_decision_table(tmp_path, monkeypatch):
    rule = choosing.RULES[0]._replace(headline=choosing.Pick("MCC, or kappa"), why_not="Not F1.")
    monkeypatch.setattr(choosing, "RULES", (rule,))
    key, tempting, _ = read(tmp_path, SAMPLE)[1].variants[0].options
    assert (key.text, key.correct, key.feedback) == ("MCC", True, rule.reason)
    assert tempting.feedback == "Not F1."


def test_in_a_contrast_set_the_stem_decides_among_the_same_options(tmp_path):
    (concept,) = read(tmp_path, CONTRAST.read_text("utf-8"))
    keys = [[o.text for o in options if o.correct] for _, options in concept.variants]
    assert keys == [["recall"], ["recall"], ["precision"]]
    assert {frozenset(o.text for o in v.options) for v in concept.variants} == {
        frozenset({"recall", "precision", "F1"})
    }
    assert concept.variants[2].options[0].feedback == "It falls when an honest player is flagged."
    assert concept.was == ("sample-rule",)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("wrong.recall", "wrong.recal", "case 2: There is no option 'recal'"),
        ("wrong.recall", "# ", "case 2: Every option must be right or wrong, once"),
        ('recall = "recall"', 'recall = "MCC"', "case 1: Every option .* 'recall'"),
        ("was =", 'headline = "x"\nwas =', "go in its cases"),
    ],
)
def test_a_malformed_contrast_set_is_refused(tmp_path, old, new, complaint):
    with pytest.raises(mb.InputError, match=complaint):
        read(tmp_path, CONTRAST.read_text("utf-8").replace(old, new))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(tmp_path, encoding):
    saved = read(tmp_path, SAMPLE.replace("\n", "\r\n"), encoding)
    clean = read(tmp_path, SAMPLE)
    assert list(map(astuple, saved)) == list(map(astuple, clean))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("version = 1", "version = 4", "reads up to 3"),
        ('share = "95"', 'share = "95', r"not valid TOML: .*line 23"),
        ('share = "95"', "share = 95", "scenario 1 must be text in quotation marks"),
        ('share = "99"', "", r"scenario 2: Nothing fills the blank \{share\}"),
        ('share = "99"', 'share = "99"\nitems = "x"', r"no blank \{items\}"),
        ('hint = "Try', 'hnit = "Try', "'sample-baseline': 'hnit' is not a known key.*hint"),
        ("a constant answer", "{share}", "The hint serves every scenario"),
        ('id = "sample-rule"', "", "question 2: id is missing"),
        ("sample-rule", "Sample rule", "lower-case letters"),
        ("sample-rule", "sample-baseline", "is also that of"),
        ('why = "Accuracy is not recall."', "", "option 3: why is missing"),
        (
            'mistake = "accuracy-instead"',
            "",
            "option 3: Give either right, or both wrong and",
        ),
        ("on-imbalance", "on-imbalanse", "no mistake .*accuracy-on-imbalance"),
        ('right = "It', 'mistake = "r2-bounded"\nwrong = "It', "one right option, or two"),
        ("Is it useful?", "Choose two.", "exactly when two options are right"),
        ('wrong = "precision"', 'wrong = "Recall"', "Two options read the same"),
        ('wrong = "precision"', 'right = "precision"', "decision table gives the right option"),
        ("classification/miss", "classification/mis", "'mis' is not a known .*miss"),
        ('headline = "', 'guardrail = "x"\nheadline = "', "not both"),
        (SAMPLE[SAMPLE.rindex("[[") :], "", "needs 3 to 7 options, and has 2"),
        (SAMPLE, "version = 1\n[question]", "sections in double ones"),
        ("Try a constant answer.", " ", "hint is empty"),
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_file_is_refused_with_the_place_and_the_fault(tmp_path, old, new, complaint):
    with pytest.raises(mb.InputError, match=rf"losses\.toml.*{complaint}"):
        read(tmp_path, SAMPLE.replace(old, new))
