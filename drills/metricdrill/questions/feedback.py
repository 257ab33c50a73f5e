"""Everything that is said about an answer, as blocks. A face prints them, and adds no words.

Each function takes the `Notation` in which its face writes maths.
"""

from collections.abc import Iterator
from functools import singledispatch
from typing import Literal, NamedTuple

from metricbook.working import Working
from metricbook.working.calculator import inputs
from metricbook.working.layout import Equation, blocks
from metricbook.working.notation import Notation
from metricbook.working.rounding import round_half_up
from metricbook.working.text import remarks

from .marking import Verdict
from .mistake import Mistake
from .question import (
    Block,
    NumericQuestion,
    Option,
    PartsQuestion,
    Question,
    SingleQuestion,
    VerbalQuestion,
    WrittenQuestion,
)
from .rich_text import lines

Tone = Literal["right", "wrong", "neutral"]  # for a colour or a sign; the words say it too
SIGNS: dict[Tone, str] = {"right": "✓ ", "wrong": "✗ ", "neutral": ""}
MOST_LINES = 6  # of working, in brief feedback


class Outcome(NamedTuple):
    """A verdict in a few words, which stand out, and the sentence that follows them."""

    tone: Tone
    words: str
    sentence: str = ""


class Heading(NamedTuple):
    text: str


class Lines(NamedTuple):
    """Lines of working under a short label, such as "yours" or "right"."""

    tone: Tone
    label: str
    equations: tuple[Equation, ...]


class StepAstray(NamedTuple):
    name: str
    last: bool


Feedback = Block | Equation | Outcome | Heading | Lines  # one block of it


def feedback(verdict: Verdict, notation: Notation) -> list[Feedback]:
    """The verdict, what went wrong, and then the whole solution."""
    return without_repeats([*diagnosis(verdict, notation), *solution(verdict.question, notation)])


def without_repeats(said: list[Feedback]) -> list[Feedback]:
    """Where the last paragraph was also said of the mistake, it stands only at the end."""
    last = said[-1]
    return [*(block for block in said if block != last), last] if isinstance(last, str) else said


def in_brief(verdict: Verdict, notation: Notation) -> list[Feedback]:
    """The verdict and the wrong step, for one screen. Only the first wrong part is explained."""
    question = verdict.question
    if not (isinstance(question, PartsQuestion) and verdict.parts):
        rest = _briefly(verdict, notation)
        if verdict.correct and isinstance(question, NumericQuestion):
            rest += filter(None, [question.working.sentence])
        return [_with_step(outcome(verdict), verdict), *rest]
    said: list[Feedback] = [outcome(verdict)]
    for label, part in zip(question.labelled, verdict.parts, strict=True):
        tone, words, sentence = _with_step(outcome(part), part)
        said.append(Outcome(tone, f"{label} {words}", sentence))
    for label, part in zip(question.labelled, verdict.parts, strict=True):
        if part.answer and not part.correct:
            heading, *rest = _briefly(part, notation)
            assert isinstance(heading, Heading)
            return [*said, Heading(f"{label} {heading.text}"), *rest]
    return said


def the_rest(verdict: Verdict, notation: Notation) -> list[Feedback]:
    """What `in_brief` leaves out."""
    if verdict.parts:
        return feedback(verdict, notation)
    return [*_too_long(_what_happened(verdict, notation)), *solution(verdict.question, notation)]


def after_walk(verdict: Verdict, first_wrong: str | None) -> list[Feedback]:
    """`verdict` is on the answer that counts, which may have come before the walk."""
    key = the_answer(verdict.question)
    if first_wrong:
        return [Outcome("neutral", f"The first wrong step was {first_wrong}.", key)]
    slip = f" Your first answer, {verdict.answer}, was probably a slip in the arithmetic."
    return [Outcome("right", "Every step is right.", key if verdict.correct else key + slip)]


def step_astray(verdict: Verdict) -> StepAstray | None:
    """The step at which a known mistake leaves the right working."""
    question = verdict.question
    if not isinstance(question, NumericQuestion) or verdict.wrong_working is None:
        return None
    from .steps.marking import wrong_step  # slow to import, and not needed before an answer

    if verdict.followed is not None or not (step := wrong_step(question, verdict.wrong_working)):
        return None
    return StepAstray(step.name, step.is_last)


def why(question: Question, notation: Notation) -> list[Feedback]:
    """Every option explained. For a typed answer, the number that each known mistake gives."""
    if isinstance(question, SingleQuestion) and question.is_choice:
        return [*every_option(question, notation)]
    if not isinstance(question, NumericQuestion | PartsQuestion):
        return solution(question, notation)
    parts = question.labelled if isinstance(question, PartsQuestion) else {"": question}
    said: list[Feedback] = []
    for label, part in parts.items():
        for mistake, slipped in part.slips:
            number = f"{label} {part.scale.text(slipped)}:".lstrip()
            said += [Outcome("wrong", number, mistake.title), mistake.feedback]
    return said or ["No common mistake is known for this question."]


def worked_example(question: Question, notation: Notation) -> list[Feedback]:
    """A question that needs no options, or the right ones of a verbal question, and the reasons."""
    if isinstance(question, VerbalQuestion):
        keys = [option for option in question.options if option.correct]
        reasons: Iterator[list[Feedback]] = (
            [Outcome("right", "Answer:", o.text), *lines(o.feedback)] for o in keys
        )
        return [*question.stem, *(block for pair in reasons for block in pair)]
    parts = question.labelled if isinstance(question, PartsQuestion) else {}
    asks = (f"{label} {part.stem_text}" for label, part in parts.items())
    return [*question.stem, *asks, *solution(question, notation)]


def diagnosis(verdict: Verdict, notation: Notation) -> list[Feedback]:
    """The verdict and the key. After a wrong answer, the mistake and the line that goes wrong."""
    question = verdict.question
    if not (isinstance(question, PartsQuestion) and verdict.parts):
        return [outcome(verdict), *_what_happened(verdict, notation)]
    said: list[Feedback] = [outcome(verdict)]
    for label, part in zip(question.labelled, verdict.parts, strict=True):
        tone, words, sentence = outcome(part)
        said += [Outcome(tone, f"{label} {words}", sentence), *_what_happened(part, notation)]
    return said


def outcome(verdict: Verdict) -> Outcome:
    key = the_answer(verdict.question)
    if verdict.parts:
        right = sum(part.correct for part in verdict.parts)
        count = f"You have {right} of {len(verdict.parts)} parts right."
        if verdict.correct:
            return Outcome("right", "Right.", count)
        return Outcome("neutral", "Partly right.", count) if right else _not_quite(count)
    if verdict.correct:
        return Outcome("right", "Right.", key if verdict.followed is None else verdict.feedback)
    if not verdict.answer:
        return Outcome("wrong", "Left blank.", key)
    if verdict.mistake and verdict.mistake.convention:
        return Outcome("neutral", "Another convention.", key)
    return _not_quite(key)


def the_answer(question: Question) -> str:
    if isinstance(question, WrittenQuestion):
        return "This answer is marked by hand."
    return f"The answer is {question.answer_text}."


def solution(question: Question, notation: Notation) -> list[Feedback]:
    """The working of a calculation, or the reason for a verbal answer."""
    if isinstance(question, PartsQuestion):
        return [
            block
            for label, part in question.labelled.items()
            for block in (Heading(f"Working for {label}"), *working(part, notation))
        ]
    if isinstance(question, NumericQuestion):
        return [Heading("Working"), *working(question, notation)]
    if isinstance(question, WrittenQuestion):
        return [Heading("A model answer"), *question.model]
    reasons = lines(question.solution)
    return [Heading(f"Why the answer is {question.answer_text}"), *reasons] if reasons else []


def working(question: NumericQuestion, notation: Notation) -> list[Feedback]:
    """Its lines and tables, what the result means, and any convention that it follows."""
    return [*question.lines(notation), *remarks(question.working)]


def about_option(question: SingleQuestion, option: Option, notation: Notation) -> list[Feedback]:
    """Why someone would pick it. No letter is named, because an LMS shuffles the options."""
    said: list[Feedback] = [*map(named, filter(None, [option.mistake])), *lines(option.feedback)]
    if isinstance(question, NumericQuestion) and option.working is not None and not option.correct:
        said += _side_by_side(option.working, question.working, notation)
    return said


def answer_key(question: SingleQuestion, notation: Notation) -> list[Feedback]:
    """For whoever marks it: the answer, how near a typed one must be, and the reasons."""
    if not (question.is_choice or isinstance(question, NumericQuestion)):
        return solution(question, notation)
    key = Outcome("neutral", the_answer(question))
    if not isinstance(question, NumericQuestion):
        return [key, *every_option(question, None)]
    if not question.options:
        allowed = round_half_up(question.tolerance, question.scale.places + 2).normalize()
        key = key._replace(sentence=f"An answer within {allowed:f} of the exact value is right.")
    return [key, *working(question, notation), *every_option(question, None)]


def every_option(question: SingleQuestion, notation: Notation | None) -> Iterator[Feedback]:
    """Each option, with why it is right or wrong. With a notation, also the line that gives it."""
    for letter, option in question.lettered.items():
        words = f"{letter} is {'right' if option.correct else 'wrong'}:"
        yield Outcome("right" if option.correct else "wrong", words, option.text)
        yield from filter(None, [option.feedback])
        if notation is None or not isinstance(question, NumericQuestion):
            continue
        if option.mistake and option.working is not None:
            astray, _ = contrast(option.working, question.working, notation)
            yield Lines("wrong", "from", astray)


@singledispatch  # an old exam's manifest has the lines, and not the arithmetic
def contrast(
    miscalculation: Working, key: Working, notation: Notation
) -> tuple[tuple[Equation, ...], tuple[Equation, ...]]:
    """The lines of a miscalculation that go wrong, and the right lines in their place."""
    wrong, right = equations(miscalculation, notation), equations(key, notation)
    astray = [line for line in wrong if line not in right] or wrong[-1:]
    names = {line.name for line in astray} | {notation.word(part.name) for part in inputs(key)}
    instead = [line for line in right[:-1] if line.name in names and line not in wrong]
    return tuple(astray), (*instead, *right[-1:])


def _what_happened(verdict: Verdict, notation: Notation) -> list[Feedback]:
    question, followed = verdict.question, verdict.followed
    if verdict.correct and followed is not None:
        own = Lines("right", "yours", tuple(equations(followed, notation)))
        return [own, f"On the true values, the answer is {question.answer_text}."]
    if verdict.correct or not verdict.answer:
        return []
    headings = [*map(named, verdict.mistakes)] or [Heading(f"Your answer: {verdict.answer}")]
    said: list[Feedback] = [*headings, *lines(verdict.feedback)]
    if isinstance(question, NumericQuestion) and verdict.wrong_working is not None:
        key = question.working if followed is None else followed
        said += _side_by_side(verdict.wrong_working, key, notation)
    return said


def _briefly(verdict: Verdict, notation: Notation) -> list[Feedback]:
    said = _what_happened(verdict, notation)
    left_out = _too_long(said)
    return [block for block in said if block not in left_out]


def _too_long(said: list[Feedback]) -> list[Feedback]:
    """The wrong lines and the right ones, if they are too many to take in at a glance."""
    found = [block for block in said if isinstance(block, Lines)]
    return [*found] if sum(len(block.equations) for block in found) > MOST_LINES else []


def _with_step(said: Outcome, verdict: Verdict) -> Outcome:
    if not (step := step_astray(verdict)):
        return said
    where = "the last step" if step.last else f'the step "{step.name}"'
    verb = "differs" if verdict.mistake and verdict.mistake.convention else "goes wrong"
    return said._replace(sentence=f"{said.sentence} Yours {verb} at {where}.")


def _side_by_side(miscalculation: Working, key: Working, notation: Notation) -> list[Feedback]:
    astray, right = contrast(miscalculation, key, notation)
    return [Lines("wrong", "yours", astray), Lines("right", "right", right)]


def named(mistake: Mistake) -> Heading:
    return Heading(f"{'Convention' if mistake.convention else 'Mistake'}: {mistake.title}")


def _not_quite(sentence: str) -> Outcome:
    return Outcome("wrong", "Not quite.", sentence)


def equations(solved: Working, notation: Notation) -> list[Equation]:
    return [block for block in blocks(solved, notation) if isinstance(block, Equation)]
