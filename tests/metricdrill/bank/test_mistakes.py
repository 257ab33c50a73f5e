"""The catalogue of mistakes."""

import re
import subprocess
import sys

import pytest
from tests.metricdrill.running import drill, own_bank

import metricbook as mb
from metricbook.chapters import TOPICS
from metricdrill import bank
from metricdrill.bank import catalogue
from metricdrill.bank.files import FOLDER, read_with_version

CATALOGUE = bank.mistakes()


def test_ours_pass_the_checks_that_an_instructors_must():
    ids = []
    for topic in TOPICS:
        file, _ = read_with_version(FOLDER / topic / "mistakes.toml")
        assert list(file) == [topic]
        for id, keys in file[topic].items():
            assert catalogue.add_mistake(id, topic, keys, id) == CATALOGUE[id]
        ids += file[topic]
    assert sorted(ids) == list(CATALOGUE)


def test_each_has_a_short_title_of_its_own_that_is_no_reply():
    titles = [mistake.title for mistake in CATALOGUE.values()]
    assert len(set(titles)) == len(titles)
    assert [t for t in titles if len(t) > 70 or re.search(r"^That |\b[Yy]our?\b|\.$", t)] == []


def test_the_bank_names_every_mistake_and_no_other():
    sources = [*FOLDER.parents[1].rglob("*.py"), *FOLDER.glob("*/questions.toml")]
    text = "".join(path.read_text("utf-8") for path in sources)
    assert [id for id in CATALOGUE if f'"{id}"' not in text] == []
    assert set(re.findall(r'\bslip\(\s*"(.+?)"', text)) <= CATALOGUE.keys()


def test_no_feedback_claims_to_know_the_exam_or_calls_a_residual_a_miss():
    for mistake in CATALOGUE.values():
        words = f"{mistake.title} {mistake.feedback}"
        assert not re.search(r"\bexam\b", words)
        if mistake.topic in ("regression", "losses"):
            assert not re.search(r"\bmiss(es)?\b", words)


def test_a_learner_reads_the_title_and_a_program_the_id():
    question = bank.rebuild("f1-1t")
    mistake, working = question.slips[0]
    answer = f"{working:.4f}"
    shown = drill("check", question.id, answer).stdout
    assert mistake.title in shown
    assert mistake.id not in shown
    assert mistake.id in drill("check", question.id, answer, "--json").stdout


def test_a_topic_is_loaded_only_when_needed():
    code = "import sys, metricdrill; metricdrill.draw(3, 'regression'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert set(re.findall(r"metricdrill\.bank\.topics\.(\w+)\.", loaded)) == {"regression"}
    assert "exercises" not in loaded


def read(tmp_path, text):
    path = tmp_path / "mistakes.toml"
    path.write_text(f"version = 1\n{text}", encoding="utf-8")
    return own_bank(tmp_path).mistakes


def test_a_mistake_with_no_title_is_known_by_its_feedback(tmp_path):
    (mistake,) = read(tmp_path, '[losses]\nuntitled = "Words."').values()
    assert (mistake.topic, mistake.title, mistake.feedback) == ("losses", "Words.", "Words.")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[loses]\nnew = "Words."', "no topic 'loses'.*losses"),
        ('losses = "Words."', "must be a section"),
        ('[losses]\nr2-bounded = "Other words."', "'r2-bounded'.*defined twice"),
        ('[losses.new]\nfeedback = "Words."', "'new'.*title is missing"),
        ('[losses.new]\ntitle = "T"\nfeedback = "F."\nconvention = "no"', "true or false"),
    ],
)
def test_malformed_mistakes_are_refused(tmp_path, text, complaint):
    with pytest.raises(mb.InputError, match=complaint):
        read(tmp_path, text)
