"""Questions chosen for one learner: new stems, weak skills and one mistake."""

import pytest
from tests.metricdrill.running import drill

from metricdrill import bank, rebuild
from metricdrill.learner.store import Store


@pytest.mark.slow
def test_a_quiz_avoids_seen_stems_unless_it_has_a_seed():
    skill = next(s for s in bank.skills() if not s.numeric and len(s.variants) >= 6)
    quiz = "quiz", "--skill", skill.id, "-n", "3"
    for seed in (["--seed", "1"], ["--seed", "1"], []):
        drill(*quiz, *seed, stdin="s\n" * 3)
    stems = [answer.stem for answer in Store().answers()]
    assert stems[:3] == stems[3:6] and len(set(stems)) == 6


@pytest.mark.slow
def test_weak_asks_only_what_went_wrong():
    assert "no weak skill" in drill("quiz", "--weak").stdout
    drill("quiz", "--skill", "f1", "--skill", "rmse", "-n", "2", "--typed", stdin="-999\n" * 2)
    drill("quiz", "--weak", "-n", "4", stdin="s\n" * 4)
    drill("quiz", "--weak", "--topic", "regression", "-n", "2", stdin="s\n" * 2)
    asked = [answer.skill for answer in Store().answers()[2:]]
    assert sorted(asked[:4]) == ["f1", "f1", "rmse", "rmse"] and asked[4:] == ["rmse"] * 2


@pytest.mark.slow
def test_each_question_on_a_mistake_offers_it():
    drill("quiz", "--mistake", "R2-bounded", "-n", "3", stdin="s\n" * 3)
    asked = [rebuild(answer.question) for answer in Store().answers()]
    assert len({question.stem for question in asked}) == 3
    for question in asked:
        assert bank.mistakes()["r2-bounded"] in [option.mistake for option in question.options]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--mistake r2-bound", "r2-bounded"), ("--weak --skill f1", "only one of")],
)
def test_bad_requests_are_refused(arguments, words):
    result = drill("quiz", *arguments.split())
    assert (result.returncode, result.stdout) == (2, "") and words in result.stderr
