"""Read each topic's verbal questions. The format is in docs/questions.md."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from metricbook import InputError
from metrictools.documents import Schema, checked

from ..questions.question import LETTERS, Option
from . import files
from .catalogue import mistake
from .files import FOLDER, Text, checked_id, within
from .verbal import Variant, VerbalSkill

BLANK = re.compile(r"\{(\w+)\}")


class _Option(Schema):
    right: Text = ""
    wrong: Text = ""
    mistake: Text = ""
    why: Text = ""


class _Asked(Schema):
    """A stem, the words for its blanks, and the row of the decision table that holds its key."""

    stem: Text = ""
    scenario: list[dict[str, Text]] = []
    headline: Text = ""
    guardrail: Text = ""


class _Case(_Asked):
    """One key of a contrast set. By option: the reason, or the mistake and the reason."""

    right: dict[str, Text] = {}
    wrong: dict[str, tuple[Text, Text]] = {}


class _Question(_Asked, kw_only=True):
    id: str
    hint: Text
    was: tuple[str, ...] = ()
    option: list[_Option] = []
    options: dict[str, Text] = {}
    case: list[_Case] = []


class _File(Schema):
    question: list[dict[str, Any]] = []


@cache
def verbal_skills_of(topic: str) -> tuple[VerbalSkill, ...]:
    """The bank's verbal questions on one topic."""
    return read_questions(FOLDER / topic / "questions.toml", topic)


def read_questions(path: Path, topic: str) -> tuple[VerbalSkill, ...]:
    """Every [[question]] of a file. InputError names the file, the question and the fault."""
    found: dict[str, VerbalSkill] = {}
    for number, keys in enumerate(checked(files.read(path), _File, path.name).question, 1):
        place = f"{path.name}, question {keys.get('id', number)!r}"
        skill = read_question(keys, topic, place, lazily=FOLDER in path.parents)
        if found.setdefault(skill.id, skill) is not skill:
            raise InputError(f"{place}: An earlier question has the same id.")
    return tuple(found.values())


def read_question(keys: object, topic: str, place: str, *, lazily: bool = False) -> VerbalSkill:
    """One [[question]]. Only ours, which the tests have checked, are read `lazily`."""
    question = checked(keys, _Question, place)
    with within(place):
        for id in (question.id, *question.was):
            checked_id(id)
        if BLANK.search(question.hint):
            raise InputError("The hint serves every scenario, so it cannot have a {blank}.")
        scenarios = _scenarios(question) if lazily else tuple(_scenarios(question))
    return VerbalSkill(question.id, topic, question.hint, scenarios, question.was)


def _scenarios(question: _Question) -> Iterator[Variant]:
    if not (question.case or question.options):
        yield from _variants(question, question.stem, _options(question, question.option))
    elif question.option or question.scenario or question.headline or question.guardrail:
        raise InputError("A contrast set has options, and its scenarios and keys go in its cases.")
    elif not question.case:
        raise InputError("A contrast set needs a [[question.case]] for each of its keys.")
    for number, case in enumerate(question.case, 1):
        with within(f"case {number}"):
            options = _options_of_case(case, question.options)
            yield from _variants(case, case.stem or question.stem, options)


def _options_of_case(case: _Case, texts: dict[str, str]) -> list[Option]:
    if unknown := {*case.right, *case.wrong} - texts.keys():
        raise InputError(f"There is no option {min(unknown)!r}. They are {', '.join(texts)}.")
    listed = [_Option(right=texts[name], why=why) for name, why in case.right.items()]
    listed += [_Option("", texts[name], *cell) for name, cell in case.wrong.items()]
    options = _options(case, listed)
    if sorted(option.text for option in options) != sorted(text.strip() for text in texts.values()):
        judged = ", ".join(repr(option.text) for option in options)
        raise InputError(f"Every option must be right or wrong, once. This case has {judged}.")
    return options


def _options(asked: _Asked, listed: list[_Option]) -> list[Option]:
    """A which-metric question names a row of the decision table, which gives its right option."""
    options, reasons = [], {}
    if row := asked.headline or asked.guardrail:
        if asked.headline and asked.guardrail:
            raise InputError("Give headline or guardrail, not both.")
        if any(option.right for option in listed):
            raise InputError("The decision table gives the right option. List only wrong ones.")
        from metricbook.choosing import recommend  # few questions need that table

        task, _, failure = row.partition("/")
        rule = recommend(task, failure)
        pick = rule.headline if asked.headline else rule.guardrail
        options.append(Option(re.split("[,;]", pick.words)[0], True, rule.reason))
        reasons[rule.tempting] = rule.why_not
    for number, option in enumerate(listed, 1):
        with within(f"option {number}"):
            if bool(option.right) == bool(option.wrong) or bool(option.wrong) != bool(
                option.mistake
            ):
                raise InputError("Give either right, or both wrong and mistake.")
            text = (option.right or option.wrong).strip()
            if not (why := option.why.strip() or reasons.get(text)):
                raise InputError("why is missing.")
            named = mistake(option.mistake.strip()) if option.wrong else None
            options.append(Option(text, not named, why, named))
    return options


def _variants(asked: _Asked, stem: str, options: list[Option]) -> list[Variant]:
    keys = sum(option.correct for option in options)
    if not stem:
        raise InputError("stem is missing.")
    if keys not in (1, 2):
        raise InputError(f"It needs one right option, or two, and has {keys}.")
    if (keys == 2) != ("choose two" in stem.lower()):
        raise InputError('The stem must say "Choose two" exactly when two options are right.')
    if not keys + 2 <= len(options) <= len(LETTERS):
        raise InputError(f"It needs {keys + 2} to {len(LETTERS)} options, and has {len(options)}.")
    variants = []
    for number, scenario in enumerate(asked.scenario, 1):
        with within(f"scenario {number}"):
            variants.append(_variant(stem, options, scenario))
    return variants or [_variant(stem, options, {})]


def _variant(stem: str, options: list[Option], scenario: dict[str, str]) -> Variant:
    """The question with one scenario's words in its blanks."""
    unused = set(scenario)

    def words(blank: re.Match[str]) -> str:
        if blank[1] not in scenario:
            raise InputError(f"Nothing fills the blank {blank[0]}.")
        unused.discard(blank[1])
        return scenario[blank[1]].strip()

    paragraphs = tuple(part.strip() for part in BLANK.sub(words, stem.strip()).split("\n\n"))
    filled = tuple(
        o._replace(text=BLANK.sub(words, o.text), feedback=BLANK.sub(words, o.feedback))
        for o in options
    )
    if unused:
        raise InputError(f"There is no blank {{{min(unused)}}} to fill.")
    if len({option.text.lower() for option in filled}) < len(filled):
        raise InputError("Two options read the same.")
    return Variant(paragraphs, filled)
