"""Read each topic's conceptual questions. The format is in docs/questions.md."""

import re
from functools import cache
from pathlib import Path

from metricbook import InputError
from metricbook.choosing import Rule, recommend

from . import bankfile
from .bankfile import FOLDER, Fields
from .concept import Concept, Variant
from .mistakes import mistake
from .question import LETTERS, Option

BLANK = re.compile(r"\{(\w+)\}")


@cache
def concepts_of(topic: str) -> tuple[Concept, ...]:
    """The bank's conceptual questions on one topic."""
    return read_questions(FOLDER / topic / "questions.toml", topic)


def read_questions(path: Path, topic: str) -> tuple[Concept, ...]:
    """Every [[question]] of a file. InputError names the file, the question and the fault."""
    found: dict[str, Concept] = {}
    with bankfile.within(path.name):
        for number, fields in enumerate(
            bankfile.tables(bankfile.read(path, "question"), "question"), 1
        ):
            with bankfile.within(f"question {fields.get('id', number)!r}"):
                concept = _concept(fields, topic)
                if found.setdefault(concept.id, concept) is not concept:
                    raise InputError("An earlier question has the same id.")
    return tuple(found.values())


def _concept(fields: Fields, topic: str) -> Concept:
    bankfile.only(fields, "id", "hint", "stem", "headline", "guardrail", "option", "scenario")
    id, hint, stem = (
        bankfile.checked_id(bankfile.text(fields, "id")),
        bankfile.text(fields, "hint"),
        bankfile.text(fields, "stem"),
    )
    if BLANK.search(hint):
        raise InputError("The hint serves every scenario, so it cannot have a {blank}.")
    rule, options = _key_from_table(fields)
    for number, option in enumerate(bankfile.tables(fields, "option"), 1):
        with bankfile.within(f"option {number}"):
            options.append(_option(option, rule))

    keys = sum(option.correct for option in options)
    if keys not in (1, 2):
        raise InputError(f"It needs one right option, or two, and has {keys}.")
    if (keys == 2) != ("choose two" in stem.lower()):
        raise InputError('The stem must say "Choose two" exactly when two options are right.')
    if not keys + 2 <= len(options) <= len(LETTERS):
        raise InputError(f"It needs {keys + 2} to {len(LETTERS)} options, and has {len(options)}.")

    variants = []
    scenarios = bankfile.tables(fields, "scenario")
    for number, scenario in enumerate(scenarios, 1):
        with bankfile.within(f"scenario {number}"):
            variants.append(_variant(stem, options, scenario))
    return Concept(id, topic, hint, tuple(variants or [_variant(stem, options, {})]))


def _key_from_table(fields: Fields) -> tuple[Rule | None, list[Option]]:
    """A which-metric question names a row of the decision table, which gives its right option."""
    columns = [column for column in ("headline", "guardrail") if column in fields]
    if not columns:
        return None, []
    if len(columns) > 1:
        raise InputError("Give headline or guardrail, not both.")
    task, _, failure = bankfile.text(fields, columns[0]).partition("/")
    rule = recommend(task, failure)
    pick = rule.headline if "headline" in fields else rule.guardrail
    first_choice = re.split("[,;]", pick.words)[0]
    return rule, [Option(first_choice, True, rule.reason)]


def _option(fields: Fields, rule: Rule | None) -> Option:
    if "right" in fields:
        if rule:
            raise InputError("The decision table gives the right option. List only wrong ones.")
        bankfile.only(fields, "right", "why")
        return Option(bankfile.text(fields, "right"), True, bankfile.text(fields, "why"))
    bankfile.only(fields, "right", "wrong", "why", "mistake")
    text = bankfile.text(fields, "wrong")
    if rule and text == rule.tempting:
        fields = {"why": rule.why_not, **fields}
    return Option(
        text, False, bankfile.text(fields, "why"), mistake(bankfile.text(fields, "mistake"))
    )


def _variant(stem: str, options: list[Option], scenario: Fields) -> Variant:
    """The question with one scenario's words in its blanks."""
    unused = set(scenario)

    def words(blank: re.Match[str]) -> str:
        if blank[1] not in scenario:
            raise InputError(f"Nothing fills the blank {blank[0]}.")
        unused.discard(blank[1])
        return bankfile.text(scenario, blank[1])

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
