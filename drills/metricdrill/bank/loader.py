"""Read each topic's verbal questions. The format is in docs/questions.md."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any

import rtoml
from msgspec import Meta

from metricbook import InputError
from metrictools.documents import Schema

from ..questions.question import LETTERS, Option
from ..questions.rich_text import MARKUP, read_rich
from .catalogue import mistake
from .files import FOLDER, Faults, Text, checked_id, made_id
from .verbal import Variant, VerbalSkill, WrittenSkill

BLANK = re.compile(r"\{(\w+)\}")
BLANK_IN_MATHS = re.compile(r"(?<![A-Za-z}^_])\{(\w+)\}")  # in \frac{a}{b}, the braces are TeX's
STAYS_LAST = re.compile(r"(all|none|both|neither) of (the above|these|them|the other)", re.I)
TRUTH = {"True": "False", "False": "True"}
LONGEST_STEM, LONGEST_OPTION = 2000, 300  # characters, so that a question fits on a page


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

    right: dict[str, Text] | Text = {}
    wrong: dict[str, tuple[Text, Text] | Text] = {}


class _Question(_Asked, kw_only=True):
    id: str = ""
    hint: Text = ""
    was: tuple[str, ...] = ()
    option: list[_Option] = []
    options: dict[str, Text] = {}
    case: list[_Case] = []


class _Wrong(Schema):
    text: Text
    why: Text = ""
    mistake: Text = ""


class _ShortQuestion(_Question, kw_only=True):
    """Version 3, where it takes only a stem and its answers."""

    right: Text | bool | list[Text] = []
    wrong: Text | bool | list[Text | bool | _Wrong] = []
    why: Text = ""
    last: Text = ""
    model_answer: Text = ""
    lines: Annotated[int, Meta(ge=1, le=20)] = 6


@cache
def verbal_skills_of(topic: str) -> tuple[VerbalSkill, ...]:
    """Our questions on one topic. The tests check them, so none is read until it is asked."""
    file = rtoml.load(FOLDER / topic / "questions.toml")

    def variants(keys: dict[str, Any]) -> Iterator[Variant]:
        faults = Faults(f"{topic}, question {keys['id']!r}")
        yield from read_question(keys, topic, faults, file["version"]).variants

    def unread(keys: dict[str, Any]) -> VerbalSkill:
        id, hint, was = keys["id"], keys["hint"], tuple(keys.get("was", ()))
        return VerbalSkill(id=id, topic=topic, hint=hint, was=was, scenarios=variants(keys))

    return tuple(map(unread, file["question"]))


def read_question(keys: dict[str, Any], topic: str, faults: Faults, version: int) -> VerbalSkill:
    """One [[question]]. InputError names its place and its faults."""
    reader = _QuestionReader(keys, faults, version)
    newer = keys.keys() & {*_ShortQuestion.__struct_fields__} - {*_Question.__struct_fields__}
    if newer and version < 3:
        faults.add(f"To use the key {min(newer)!r} here, begin the file with version = 3.")
        faults.stop_at_any()
    question = faults.checked(keys, _Question if version < 3 else _ShortQuestion)
    if version < 3:
        reader.require("id", "hint")
    for id in ([question.id] if isinstance(keys.get("id"), str) else []) + [*question.was]:
        with faults.noting():
            checked_id(id)
    hint = read_hint(question.hint, faults, version)
    if isinstance(question, _ShortQuestion) and "model_answer" in keys:
        return reader.written(question, topic, hint)
    variants = tuple(reader.variants(question))
    stem, options = variants[0]
    id = question.id or made_id(" ".join(map(str, stem)), *sorted(o.text for o in options))
    return VerbalSkill(id=id, topic=topic, hint=hint, was=question.was, scenarios=variants)


def read_hint(hint: str, faults: Faults, version: int) -> str:
    if BLANK.search(hint if version < 3 else MARKUP.sub("", hint)):
        faults.add("The hint serves every scenario, so it cannot have a {blank}.")
    return Filler({}, faults, version).line(hint, fill=False)


class Filler:
    """It puts words in a text's blanks, and from version 3 reads its maths and code."""

    def __init__(self, words: Mapping[str, str], faults: Faults, version: int) -> None:
        self._words, self._faults, self._marked = words, faults, version >= 3
        self.unused = set(words)

    def paragraphs(self, text: str) -> tuple[str, ...]:
        return tuple(self._read(part.strip()) for part in self._filled(text.strip()).split("\n\n"))

    def line(self, text: str, fill: bool = True) -> str:
        text = self._filled(text) if fill else text
        return self._read(text.strip().replace("\n\n", " ")) if self._marked else text

    def _read(self, text: str) -> str:
        if self._marked:
            with self._faults.noting():
                return read_rich(text)
        return text

    def _filled(self, text: str) -> str:
        """In maths and in code, braces round any other word are no blank."""
        pieces, end = [], 0
        for found in MARKUP.finditer(text) if self._marked else ():
            blank = BLANK_IN_MATHS if found["maths"] else BLANK
            pieces += [BLANK.sub(self._word, text[end : found.start()])]
            pieces += [
                blank.sub(lambda b: self._word(b) if b[1] in self._words else b[0], found[0])
            ]
            end = found.end()
        return "".join(pieces) + BLANK.sub(self._word, text[end:])

    def _word(self, blank: re.Match[str]) -> str:
        if blank[1] not in self._words:
            self._faults.add(f"Nothing fills the blank {blank[0]}.")
        self.unused.discard(blank[1])
        return self._words.get(blank[1], blank[0]).strip()


class _QuestionReader:
    """One question. It notes each fault and reads on, with whatever is sound."""

    def __init__(self, keys: dict[str, Any], faults: Faults, version: int) -> None:
        self.keys, self.faults, self.version = keys, faults, version
        self.last = ""

    def require(self, *names: str) -> None:
        for name in names:
            if name not in self.keys:
                self.faults.add(f"{name} is missing.")

    def written(self, question: _ShortQuestion, topic: str, hint: str) -> WrittenSkill:
        self.require("stem")
        for key in "right", "wrong", "why", "last", "option", "options", "case", "scenario":
            if key in self.keys:
                self.faults.add(f"A question with a model_answer is written, so it has no {key}.")
        if max(len(question.stem), len(question.model_answer)) > LONGEST_STEM:
            self.faults.add(f"A stem or a model answer has at most {LONGEST_STEM:,} characters.")
        stem, model = map(
            Filler({}, self.faults, self.version).paragraphs, (question.stem, question.model_answer)
        )
        self.faults.stop_at_any()
        id, variants = question.id or made_id(" ".join(stem)), [Variant(stem, ())]
        return WrittenSkill(
            id=id,
            topic=topic,
            hint=hint,
            was=question.was,
            scenarios=variants,
            model=model,
            lines=question.lines,
        )

    def variants(self, question: _Question) -> Iterator[Variant]:
        listed = question.option
        if isinstance(question, _ShortQuestion):
            listed, self.last = [*_listed(question), *listed], question.last.strip()
            if question.why and "right" not in self.keys:
                self.faults.add("why explains right, which is missing.")
            if "lines" in self.keys:
                self.faults.add("lines is for a question with a model_answer.")
        if not (question.case or question.options):
            yield from self._variants(question, question.stem, self._options(question, listed))
        elif listed or question.scenario or question.headline or question.guardrail:
            self.faults.add(
                "A contrast set has options, and its scenarios and keys go in its cases."
            )
        elif not question.case:
            self.faults.add("A contrast set needs a [[question.case]] for each of its keys.")
        for number, case in enumerate(question.case, 1):
            with self.faults.noting(f"case {number}"):
                options = self._options_of_case(case, question.options)
                yield from self._variants(case, case.stem or question.stem, options)
        self.faults.stop_at_any()

    def _options_of_case(self, case: _Case, texts: dict[str, str]) -> list[Option]:
        right = {case.right: ""} if isinstance(case.right, str) else case.right
        wrong = {n: ("", cell) if isinstance(cell, str) else cell for n, cell in case.wrong.items()}
        if unknown := {*right, *wrong} - texts.keys():
            raise InputError(f"There is no option {min(unknown)!r}. They are {', '.join(texts)}.")
        if self.version >= 3 and right:
            wrong = {name: ("", "") for name in texts if name not in right} | wrong
        listed = [_Option(right=texts[name], why=why) for name, why in right.items()]
        listed += [_Option("", texts[name], *cell) for name, cell in wrong.items()]
        options = self._options(case, listed)
        if sorted(o.text for o in options) != sorted(text.strip() for text in texts.values()):
            judged = ", ".join(repr(option.text) for option in options)
            raise InputError(f"Every option must be right or wrong, once. This case has {judged}.")
        return options

    def _options(self, asked: _Asked, listed: list[_Option]) -> list[Option]:
        """A which-metric question names a row of the decision table, which gives its key."""
        options, reasons, is_old = [], {}, self.version < 3
        if row := asked.headline or asked.guardrail:
            if asked.headline and asked.guardrail:
                self.faults.add("Give headline or guardrail, not both.")
            if any(option.right for option in listed):
                self.faults.add("The decision table gives the right option. List only wrong ones.")
            from metricbook.choosing import recommend  # few questions need that table

            options.append(Option(row, True, ""))
            with self.faults.noting():
                rule = recommend(*row.partition("/")[::2])
                pick = rule.headline if asked.headline else rule.guardrail
                options[0] = Option(re.split("[,;]", pick.words)[0], True, rule.reason)
                reasons[rule.tempting] = rule.why_not
        for number, option in enumerate(listed, 1):
            text, named = (option.right or option.wrong).strip(), None
            why = option.why.strip() or reasons.get(text, "")
            with self.faults.noting(f"option {number}"):
                unnamed = is_old and option.wrong and not option.mistake
                if (
                    bool(option.right) != (not option.wrong)
                    or unnamed
                    or (option.right and option.mistake)
                ):
                    wrong = "both wrong and mistake" if is_old else "wrong and any mistake"
                    self.faults.add(f"Give either right, or {wrong}.")
                if is_old and not why:
                    self.faults.add("why is missing.")
                named = mistake(option.mistake.strip()) if option.mistake else None
            options.append(Option(text, bool(option.right), why, named))
        return options

    def _variants(self, asked: _Asked, stem: str, options: list[Option]) -> list[Variant]:
        keys, says_two = sum(option.correct for option in options), "choose two" in stem.lower()
        fewest = max(keys, 1) + (2 if self.version < 3 else 1)
        if not stem and "stem" not in self.keys:
            self.faults.add("stem is missing.")
        if keys not in (1, 2):
            self.faults.add(f"It needs one right option, or two, and has {keys}.")
        elif keys == 2 and not says_two and self.version >= 3:
            stem = f"{stem.strip()} Choose two."
        elif (keys == 2) != says_two:
            self.faults.add('The stem must say "Choose two" exactly when two options are right.')
        if not fewest <= len(options) + (not keys) or len(options) > len(LETTERS):
            self.faults.add(f"It needs {fewest} to {len(LETTERS)} options, and has {len(options)}.")
        if self.last and self.last not in (option.text for option in options):
            self.faults.add(f"last is {self.last!r}, which must be in right or in wrong too.")
        if self.version >= 3:
            fixed = {o.text.rstrip(".").title() for o in options} == TRUTH.keys()
            options = [
                o._replace(last=fixed or o.text == self.last or bool(STAYS_LAST.match(o.text)))
                for o in options
            ]
        variants = []
        for number, scenario in enumerate(asked.scenario, 1):
            with self.faults.noting(f"scenario {number}"):
                variants.append(self._variant(stem, options, scenario))
        return variants or [self._variant(stem, options, {})]

    def _variant(self, stem: str, options: list[Option], scenario: dict[str, str]) -> Variant:
        """The question with one scenario's words in its blanks."""
        filler = Filler(scenario, self.faults, self.version)
        paragraphs = filler.paragraphs(stem)
        filled = tuple(
            o._replace(
                text=filler.line(o.text),
                feedback=filler.line(o.feedback) or (o.mistake.feedback if o.mistake else ""),
            )
            for o in options
        )
        if filler.unused:
            self.faults.add(f"There is no blank {{{min(filler.unused)}}} to fill.")
        # In maths and in code, a capital letter can be all the difference.
        if len({o.text.lower() if type(o.text) is str else o.text for o in filled}) < len(filled):
            self.faults.add("Two options read the same.")
        if sum(map(len, paragraphs)) > LONGEST_STEM or any(
            len(o.text) > LONGEST_OPTION for o in filled
        ):
            self.faults.add(
                f"A stem has at most {LONGEST_STEM:,} characters, and an option {LONGEST_OPTION}."
            )
        return Variant(paragraphs, filled)


def _listed(question: _ShortQuestion) -> list[_Option]:
    """`right` and `wrong` as options. True or false needs only the right one."""
    right = [
        str(a) for a in (question.right if isinstance(question.right, list) else [question.right])
    ]
    given = question.wrong if isinstance(question.wrong, list) else [question.wrong]
    wrong = [each if isinstance(each, _Wrong) else _Wrong(str(each)) for each in given]
    if not (wrong or question.option) and len(right) == 1 and right[0].title() in TRUTH:
        right, wrong = [right[0].title()], [_Wrong(TRUTH[right[0].title()])]
    return [
        *(_Option(right=text, why=question.why) for text in right),
        *(_Option("", each.text, each.mistake, each.why) for each in wrong),
    ]
