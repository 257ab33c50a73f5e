"""Which mistake gives an answer, on numbers that the learner brings."""

import inspect
import io
import math
import re
from collections.abc import Callable, Iterator, Sized
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

from metricbook import Confusion, InputError, Ranking
from metricbook.metrics.declaration import Metric, declared
from metricbook.metrics.inputs import in_our_words
from metricbook.working import Working
from metricbook.working.notation import LATEX, TEXT, Notation
from metrictools import glossary, names

from .bank.topics.by_metric import MOST_ROWS, SLIPS
from .questions import feedback
from .questions.marking import Verdict, mark
from .questions.mistake import Mistake, Slip
from .questions.parsing import plain_number, read_number
from .questions.printing.markdown import printed
from .questions.question import NumericQuestion, Option
from .questions.scales import Scale, tolerance

COUNTS = ("tp", "fp", "fn", "tn")
DECIMALS = re.compile(r"[.,](\d+)[^.,]*$")
EXPONENT = re.compile(r"[eE]([+-]?\d+)")


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """A verdict, and every slip that gives the answer, the likeliest first."""

    verdict: Verdict
    slips: tuple[Slip, ...]

    @property
    def correct(self) -> bool:
        return self.verdict.correct

    @property
    def mistake(self) -> Mistake | None:
        return self.verdict.mistake

    def as_json(self) -> dict[str, Any]:
        ids = [] if self.correct else [slip.mistake.id for slip in self.slips]
        return self.verdict.as_json() | {"mistakes": ids, "answer": self.verdict.question.answer}

    def blocks(self, notation: Notation) -> list[feedback.Feedback]:
        question = self.verdict.question
        assert isinstance(question, NumericQuestion)
        said = feedback.diagnosis(self.verdict, notation)
        if self.correct and self.slips:
            titles = "; ".join(slip.mistake.title for slip in self.slips)
            said.append(
                f"A mistake would come as close, so give more decimals to be sure: {titles}."
            )
        elif not self.correct:
            for mistake, working in self.slips[1:]:
                option = Option("", False, mistake.feedback, mistake, working)
                said.append("Another mistake also gives your number. Compare it with your steps.")
                said += feedback.about_option(question, option, notation)
        return [*said, *feedback.solution(question, notation)]

    def __repr__(self) -> str:
        from .terminal import screen

        with redirect_stdout(io.StringIO()) as text:
            screen.show(self.blocks(TEXT))
        return text.getvalue().strip()

    def _repr_markdown_(self) -> str:
        return printed(self.blocks(LATEX))


def diagnose(
    metric: str | Callable[..., Any], /, *data: Any, answer: object, **settings: Any
) -> Diagnosis:
    """Mark your `answer` for a metric on your own numbers, and name the mistake that gives it.

    Pass the metric, such as `mb.f1` or "f1", and then its arguments as the library takes them.
    The answer is judged to as many decimals as it has, so put one such as "0.70" in quotes.
    """
    facts, fixed = metric_named(metric)
    if counts := {name: settings.pop(name) for name in COUNTS if name in settings}:
        data = (Confusion(**counts), *data)
    call = inspect.signature(facts.function).bind(
        *map(_within_limit, data),
        **in_our_words(fixed | {k: _within_limit(v) for k, v in settings.items()}),
    )
    key = _one_number(facts, facts.function(*call.args, **call.kwargs))
    call.apply_defaults()
    slips = SLIPS[facts.name](key, **call.arguments) if facts.name in SLIPS else ()
    usable = [slip for slip in slips if math.isfinite(slip.working) and slip.working != float(key)]
    return _judged(facts, key, usable, str(answer.value if isinstance(answer, Working) else answer))


def metric_named(metric: str | Callable[..., Any]) -> tuple[Metric, dict[str, Any]]:
    if isinstance(metric, str):
        return glossary.metric_named(metric) or names.lookup(metric)
    if facts := declared(metric):
        return facts, {}
    raise InputError('First give the metric itself, such as mb.f1 or "f1", and then its arguments.')


def _within_limit(data: Any) -> Any:
    """Refuse an argument too long to work by hand. An iterator is listed, to be read twice."""
    data = list(data) if isinstance(data, Iterator) else data
    rows = data.grades if isinstance(data, Ranking) else data
    with suppress(TypeError):  # a NumPy array of one number has no length
        if isinstance(rows, Sized) and not isinstance(rows, str) and len(rows) > MOST_ROWS:
            raise InputError(f"diagnose takes at most {MOST_ROWS:,} rows, not {len(rows):,}.")
    return data


def _one_number(metric: Metric, result: object) -> Working:
    if type(result) is not Working:
        raise InputError(
            f"{metric.name} gives several numbers, and diagnose checks one. "
            f"To see them, use `metricbook explain {metric.name}`."
        )
    if not math.isfinite(result):
        what = result.sentence if result.undefined else f"{result.name} is infinite."
        raise InputError(f"{what} So no number is right on these inputs.")
    return result


def _judged(metric: Metric, key: Working, slips: list[Slip], answer: str) -> Diagnosis:
    """The marker's verdict, with tolerances that follow the answer's own precision."""
    scale = Scale(metric.low, metric.high, 0, 0)  # no number of decimals is asked for
    places = _places(answer, key, scale)
    typed = scale._replace(places=places)

    def marked(working: Working, *slips: Slip) -> Verdict:
        workings = working, *(slip.working for slip in slips)
        question = NumericQuestion(
            id=metric.name,
            skill=metric.name,
            topic=metric.topic,
            stem=(),
            hint="",
            working=working,
            scale=scale._replace(shown=max(places, key.places)),
            slips=slips,
            tolerances=tuple(tolerance(each, typed) for each in workings),
        )
        return mark(question, answer)

    verdict = marked(key, *slips)
    matching: dict[Mistake, Working] = {}
    for mistake, working in sorted(slips, key=lambda s: s.working is not verdict.wrong_working):
        if marked(working).correct:
            matching.setdefault(mistake, working)
    if not verdict.correct and not matching:
        passed = (part for part in _steps(key) if marked(part).correct)
        if abs(key - read_number(answer)[0]) <= abs(key) / 100:
            near = "That is within 1% of it. Check your rounding, and keep more digits on the way."
            verdict = verdict._replace(feedback=near)
        elif (part := next(passed, None)) is not None:
            stopped = f"That is the step called {part.name}, on the way to {key.name}."
            verdict = verdict._replace(feedback=stopped)
    return Diagnosis(verdict, tuple(Slip(*item) for item in matching.items()))


def _places(answer: str, key: Working, scale: Scale) -> int:
    """The decimals that were typed, but at least enough for the key's first digit, or three.

    A fraction or other arithmetic has none, and is held to three digits.
    """
    first = -math.floor(math.log10(abs(float(key)))) if float(key) else 1
    value, *others = read_number(answer)
    if not plain_number(answer) or re.search("[/÷⁄¼-¾⅐-⅞]", answer):
        return max(first + 2, 2)
    thousands = others and abs(key - value) < abs(key - others[0])  # 1,150 may be either
    decimals = None if thousands else DECIMALS.search(answer)
    in_percent = "%" in answer or (scale.high == 1 and value >= 2)
    places = (len(decimals[1]) if decimals else 0) + 2 * in_percent
    places -= int(exponent[1]) if (exponent := EXPONENT.search(answer)) else 0
    return max(min(places, first + 8), min(first, 3), 0)


def _steps(working: Working) -> Iterator[Working]:
    for part in (*working.operands, *working.context):
        if part.name and part.operator and not part.is_column and math.isfinite(part):
            yield part
        yield from _steps(part)
