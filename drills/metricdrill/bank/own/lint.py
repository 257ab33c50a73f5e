"""Every fault of an instructor's bank, and whether its keys can be guessed without reading."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import exp, log
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from metricbook import InputError
from metricbook.messages import how_many

from ... import bank
from ...questions.question import SingleQuestion, VerbalQuestion
from ..files import visible
from ..verbal import VerbalSkill
from .folder import GENERAL, OwnBank
from .formulas import FormulaCalculation
from .guessers import NUMERIC, chance, chance_of_success, edge
from .verbal_guessers import VERBAL

LUCK = 0.0005  # a fault, if luck does as well less often. It is low, as 30 guessers try.
DRAWS = 150  # of each calculation
MOST_POINTS = 25  # by which a guesser may beat chance on one calculation


class Findings(NamedTuple):
    faults: list[str]
    remarks: list[str]
    summary: str
    blueprints: list[Path]  # in the folder, and still to be checked


def examine(folder: Path) -> Findings:
    own = OwnBank(folder)
    bank.add(own.skills)
    verbal = [skill for skill in own.skills if isinstance(skill, VerbalSkill)]
    calculations = [skill for skill in own.skills if skill.numeric]
    remarks = []
    for skill in calculations:
        with own.noting():
            if isinstance(skill, FormulaCalculation):
                remarks += _guess_rank(skill, own.places[skill.id])
            else:
                _guess_numbers(skill, own.places[skill.id])
    # With two options, such as True and False, some guesser or its opposite always does well.
    if guessable := [skill for skill in verbal if len(skill.variants[0].options) > 2]:
        with own.noting():
            remarks.append(_guess_words(guessable, own.places))
    remarks += [
        f"{path} names no topic, so its questions are under {GENERAL!r}. To move them, add a "
        'line such as topic = "regression" below the version.'
        for path in own.without_topic
    ]
    read = (
        f"Read {how_many(len(verbal), 'verbal question')} and "
        f"{how_many(len(calculations), 'calculation')} from {how_many(len(own.files), 'file')}."
    )
    return Findings(own.faults, [*map(visible, remarks)], read, own.blueprints)


def _asked(skill: bank.Skill, times: int) -> list[SingleQuestion]:
    return [question for seed in range(times) for question in bank.ask(skill, seed).separately()]


def _guess_numbers(skill: bank.Skill, place: str) -> None:
    questions = [question for question in _asked(skill, DRAWS) if question.options]
    if len(questions) < 0.9 * DRAWS:
        raise InputError(
            f"{place}: Only {len(questions)} of {DRAWS} draws have three wrong answers that can "
            "be options. Widen its ranges."
        )
    edges = {name: edge(guesser, questions) for name, guesser in NUMERIC.items()}
    if edges[best := max(edges, key=edges.__getitem__)] > MOST_POINTS:
        raise InputError(
            f"{place}: The guesser {best!r} scores {25 + edges[best]:.0f}% with no arithmetic, "
            "where chance is 25%. Widen its ranges, so that the key varies more."
        )


def _guess_rank(skill: FormulaCalculation, place: str) -> list[str]:
    """A few fixed formulas often keep one order of size. That is worth knowing, but no fault."""
    questions = _asked(skill, DRAWS // 3)
    if not questions[0].options[2:]:
        return []
    ranks = {
        sorted(q.options, key=lambda o: o.value or 0).index(q.lettered[q.key_letters])
        for q in questions
    }
    said = (
        f"{place}: In order of size, the key is always option {min(ranks) + 1} of "
        f"{len(questions[0].options)}. In an exam, a typed answer is safer."
    )
    return [said] if len(ranks) == 1 else []


def _guess_words(verbal: Sequence[VerbalSkill], places: dict[str, str]) -> str:
    """How well the best guesser does. Position is left out, because options are shuffled."""
    trials = [trial for skill in verbal for trial in _trials(skill)]
    blind = fmean(chance(trial[0]) for trial in trials)
    scores = {
        name: [fmean(chance_of_success(guess(q), q) for q in t) for t in trials]
        for name, guess in VERBAL.items()
        if not name.startswith("position")
    }
    best = max(scores, key=lambda name: sum(scores[name]))
    score = fmean(scores[best])
    said = (
        f"The best blind guesser, {best!r}, scores {score:.0%} on "
        f"{how_many(len(trials), 'key')}, where chance is {blind:.0%}."
    )
    if _luck(score, blind, len(trials)) >= LUCK:
        return f"{said} That could be luck."
    won = (places[t[0].skill] for t, s in zip(trials, scores[best], strict=True) if s > 0.5)
    raise InputError(f"{said} Reword the options of: {'; '.join(dict.fromkeys(won)) or 'all'}.")


def _trials(skill: VerbalSkill) -> Iterable[list[VerbalQuestion]]:
    """A guesser wins all the scenarios that share a key, or none, so they are one trial."""
    is_contrast = len({frozenset(o.text for o in v.options) for v in skill.variants}) == 1
    trials = defaultdict(list)
    for stem, options in skill.variants:
        key = frozenset(option.text for option in options if option.correct and is_contrast)
        question = VerbalQuestion(
            id=skill.id, skill=skill.id, topic=skill.topic, stem=stem, hint="", options=options
        )
        trials[key].append(question)
    return trials.values()


def _luck(score: float, blind: float, trials: int) -> float:
    """Hoeffding's bound on guessing this well. For a perfect score it is exact."""
    if score <= blind:
        return 1
    pairs = (score, blind), (1 - score, 1 - blind)
    return exp(-trials * sum(got * log(got / expected) for got, expected in pairs if got > 0))
