"""Read each topic's conceptual questions. The format is in docs/questions.md."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.choosing import Rule, recommend
from metricbook.messages import suggest

from .concept import Concept, Variant
from .mistakes import DEFINED, Mistake, define
from .question import LETTERS, Option
from .topics import FOLDER

VERSION = 1
BLANK = re.compile(r"\{(\w+)\}")
ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
LONGEST_ID = 80

Fields = dict[str, Any]


@cache
def concepts_of(topic: str) -> tuple[Concept, ...]:
    """The bank's conceptual questions on one topic."""
    return read_questions(FOLDER / topic / "questions.toml", topic)


@cache
def misconceptions() -> dict[str, Mistake]:
    """The bank's mistakes that are wrong ideas, with no miscalculation."""
    return read_mistakes(FOLDER / "mistakes.toml")


def read_mistakes(path: Path) -> dict[str, Mistake]:
    """A table for each topic, of `id = "feedback"`."""
    found = {}
    with _within(path.name):
        for topic, table in _read(path, *TOPICS).items():
            if not isinstance(table, dict):
                raise InputError(f"Write [{topic}] as a heading, with its mistakes below it.")
            for id in table:
                found[id] = define(_id(id), topic, _text(table, id))
    return found


def read_questions(path: Path, topic: str) -> tuple[Concept, ...]:
    """Every [[question]] of a file. InputError names the file, the question and the fault."""
    found: dict[str, Concept] = {}
    with _within(path.name):
        for number, fields in enumerate(_tables(_read(path, "question"), "question"), 1):
            with _within(f"question {fields.get('id', number)!r}"):
                concept = _concept(fields, topic)
                if found.setdefault(concept.id, concept) is not concept:
                    raise InputError("An earlier question has the same id.")
    return tuple(found.values())


def _concept(fields: Fields, topic: str) -> Concept:
    _only(fields, "id", "hint", "stem", "headline", "guardrail", "option", "scenario")
    id, hint, stem = _id(_text(fields, "id")), _text(fields, "hint"), _text(fields, "stem")
    if BLANK.search(hint):
        raise InputError("The hint serves every scenario, so it cannot have a {blank}.")
    rule, options = _key_from_table(fields)
    for number, option in enumerate(_tables(fields, "option"), 1):
        with _within(f"option {number}"):
            options.append(_option(option, rule))

    keys = sum(option.correct for option in options)
    if keys not in (1, 2):
        raise InputError(f"It needs one right option, or two, and has {keys}.")
    if (keys == 2) != ("choose two" in stem.lower()):
        raise InputError('The stem must say "Choose two" exactly when two options are right.')
    if not keys + 2 <= len(options) <= len(LETTERS):
        raise InputError(f"It needs {keys + 2} to {len(LETTERS)} options, and has {len(options)}.")

    variants = []
    scenarios = _tables(fields, "scenario")
    for number, scenario in enumerate(scenarios, 1):
        with _within(f"scenario {number}"):
            variants.append(_variant(stem, options, scenario))
    return Concept(id, topic, hint, tuple(variants or [_variant(stem, options, {})]))


def _key_from_table(fields: Fields) -> tuple[Rule | None, list[Option]]:
    """A which-metric question names a row of the decision table, which gives its right option."""
    columns = [column for column in ("headline", "guardrail") if column in fields]
    if not columns:
        return None, []
    if len(columns) > 1:
        raise InputError("Give headline or guardrail, not both.")
    task, _, failure = _text(fields, columns[0]).partition("/")
    rule = recommend(task, failure)
    pick = rule.headline if "headline" in fields else rule.guardrail
    first_choice = re.split("[,;]", pick.words)[0]
    return rule, [Option(first_choice, True, rule.reason)]


def _option(fields: Fields, rule: Rule | None) -> Option:
    if "right" in fields:
        if rule:
            raise InputError("The decision table gives the right option. List only wrong ones.")
        _only(fields, "right", "why")
        return Option(_text(fields, "right"), True, _text(fields, "why"))
    _only(fields, "right", "wrong", "why", "mistake")
    text = _text(fields, "wrong")
    if rule and text == rule.tempting:
        fields = {"why": rule.why_not, **fields}
    return Option(text, False, _text(fields, "why"), _mistake(_text(fields, "mistake")))


def _mistake(id: str) -> Mistake:
    """A misconception, or else one of the numeric templates' mistakes."""
    if id not in misconceptions() and id not in DEFINED:
        for module in [*FOLDER.glob("*/slips.py"), *FOLDER.glob("*/counts.py")]:
            import_module(f"{__package__}.topics.{module.parent.name}.{module.stem}")
    if id not in DEFINED:
        advice = suggest(id, list(DEFINED)) or "Name it in mistakes.toml."
        raise InputError(f"There is no mistake {id!r}. {advice}")
    return DEFINED[id]


def _variant(stem: str, options: list[Option], scenario: Fields) -> Variant:
    """The question with one scenario's words in its blanks."""
    unused = set(scenario)

    def words(blank: re.Match[str]) -> str:
        if blank[1] not in scenario:
            raise InputError(f"Nothing fills the blank {blank[0]}.")
        unused.discard(blank[1])
        return _text(scenario, blank[1])

    paragraphs = tuple(BLANK.sub(words, part).strip() for part in stem.split("\n\n"))
    filled = tuple(
        o._replace(text=BLANK.sub(words, o.text), feedback=BLANK.sub(words, o.feedback))
        for o in options
    )
    if unused:
        raise InputError(f"There is no blank {{{min(unused)}}} to fill.")
    if len({option.text.lower() for option in filled}) < len(filled):
        raise InputError("Two options read the same.")
    return Variant(paragraphs, filled)


def _read(path: Path, *keys: str) -> Fields:
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"It is not valid TOML: {error}.") from None
    if fields.pop("version", None) != VERSION:
        raise InputError(f"It must begin with version = {VERSION}, the format this release reads.")
    _only(fields, *keys)
    return fields


def _only(fields: Fields, *known: str) -> None:
    for key in fields:
        if key not in known:
            advice = suggest(key, list(known)) or f"The keys are {', '.join(known)}."
            raise InputError(f"The key {key!r} does not belong here. {advice}")


def _text(fields: Mapping[str, object], key: str) -> str:
    value = fields.get(key)
    if value is None:
        raise InputError(f"The key {key!r} is missing.")
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"The key {key!r} needs some text, in quotes.")
    return value.strip()


def _tables(fields: Fields, key: str) -> list[Fields]:
    tables = fields.get(key, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"Each {key} needs its own heading, in double square brackets.")
    return tables


def _id(id: str) -> str:
    if len(id) > LONGEST_ID or not ID.fullmatch(id):
        raise InputError(
            f"The id {id!r} must be lower-case letters and digits joined by hyphens, "
            f"at most {LONGEST_ID} characters."
        )
    return id


@contextmanager
def _within(place: str) -> Iterator[None]:
    """Put the place in front of any complaint."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"{place}: {error}") from None
