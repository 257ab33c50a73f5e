from collections import Counter
from itertools import islice

import pytest

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricdrill import bank
from metricdrill.classroom.papers import outline
from metricdrill.classroom.papers.versions import Versions
from metricdrill.questions.question import NumericQuestion


def papers(positions, count, seed=1):
    return list(islice(Versions(positions, seed).papers(), count))


@pytest.mark.slow
def test_everyone_gets_the_same_skills_with_their_own_numbers_and_letters():
    made = papers(outline.of_options(18, (), seed=3), 60)
    for column in zip(*made, strict=True):
        assert len({(q.skill, q.kind) for q in column}) == 1
        if isinstance(column[0], NumericQuestion):
            assert len({q.stem for q in column}) == 60
        if column[0].kind == "choice":
            assert max(Counter(q.key_letters for q in column).values()) < 30
    assert len({tuple(q.key_letters for q in paper) for paper in made}) == 60


@pytest.mark.parametrize("seed", range(5))
def test_topics_share_the_paper_and_calculations_lead(seed):
    skills = [position.skill for position in outline.of_options(2 * len(TOPICS), seed=seed)]
    assert Counter(skill.topic for skill in skills) == dict.fromkeys(TOPICS, 2)
    assert len({skill.id for skill in skills}) == len(skills)
    assert len(skills) / 2 < sum(skill.numeric for skill in skills) < len(skills)


def test_a_long_paper_repeats_calculations_with_other_numbers():
    (paper,) = papers(outline.of_options(40, ["losses"], seed=1, typed=True), 1)
    assert len({question.stem for question in paper}) == 40
    assert {question.kind for question in paper} == {"number", "parts"}


def test_a_seed_fixes_the_exam():
    def ids(seed):
        return [q.id for p in papers(outline.of_options(5, (), seed=seed), 3, seed) for q in p]

    assert ids(1) == ids(1) != ids(2)


def test_a_key_s_id_rebuilds_its_question():
    for question in papers(outline.of_options(12, (), seed=1), 1)[0]:
        assert bank.rebuild(question.id).as_json() == question.as_json()


def test_one_slip_in_a_code_gives_no_other_code():
    codes = outline.variant_codes(1, [])
    known = set(codes)
    assert len(known) == len(codes) >= 4000
    for code in codes[:200]:
        slips = {code[:i] + c + code[i + 1 :] for i in range(4) for c in outline.CODE_LETTERS}
        slips |= {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in range(3)}
        assert slips & known == {code}


def test_impossible_requests_are_refused():
    with pytest.raises(InputError, match="1 to 100"):
        outline.of_options(0, (), seed=1)
    with pytest.raises(InputError, match="Did you mean precision"):
        outline.of_options(skills=["precison"])


def test_a_typed_paper_refuses_a_verbal_skill():
    with pytest.raises(InputError, match="no number to type"):
        outline.of_options(skills=["f1", "negative-r2"], typed=True)
