"""A contract and its requirements. Each checks itself, whether a file or a function made it."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from metricbook.metrics.inputs import InputError
from metricbook.working import Value, Working
from metricbook.working.arithmetic import as_typed

from ..comparing.rival import Data, Source
from ..scoring.measure import Measure
from ..scoring.predictions import Predictions

ROUNDING = 1e-9  # the relative error allowed to a value that has no exact form
# The keys of [data] that hold for the model in use too.
OF_THE_TASK = ("task", "positive", "level", "ignore", "is_class", "labels")
FORMAT = 3
FREEZES_SLICES = 3  # the first format whose digest covers the slice columns


@dataclass(frozen=True)
class Requirement:
    """A metric and the limit it must meet: on all the rows, or with `by`, on every slice.

    With `no_worse`, the limit is the score of the model in use, made easier by any `margin`.
    """

    metric: str
    at_least: float | None = None
    at_most: float | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    by: str | None = None
    only: tuple[str, ...] = ()  # the slices to hold to it, if not all
    no_worse: bool = False
    margin: float | None = None

    def __post_init__(self) -> None:
        if self.no_worse:
            self._check_margin(self.measure)
        else:
            self._check_limit(self.measure)
        if self.only and self.by is None:
            raise InputError("only names slices, so it needs by, the column that they are in.")

    def _check_margin(self, measure: Measure) -> None:
        if (self.at_least, self.at_most) != (None, None):
            raise InputError("no_worse is a limit itself. Put the fixed one in another guardrail.")
        span = measure.metric.high - measure.metric.low
        if not 0 <= (self.margin or 0) < span:
            most = f" and below {span:g}. Write 1% as 0.01" if math.isfinite(span) else ""
            raise InputError(f"margin is {self.margin}, but it must be 0 or more{most}.")

    def _check_limit(self, measure: Measure) -> None:
        if self.margin is not None:
            raise InputError("margin is allowed on the model in use, so it needs no_worse = true.")
        better, key = ("lower", "at_most") if measure.lower_is_better else ("higher", "at_least")
        limit = getattr(self, key)
        if limit is None or None not in (self.at_least, self.at_most):
            raise InputError(
                f"A {better} {self.metric} is better, so give its limit as {key}, and only that."
            )
        low, high = measure.metric.low, measure.metric.high
        if not math.isfinite(limit):
            raise InputError(f"{key} is {limit}, but it must be a finite number.")
        if not low <= limit <= high:
            bound = f"below {low:g}." if limit < low else f"above {high:g}. Write 90% as 0.9."
            raise InputError(f"{key} is {limit}, but {self.metric} is never {bound}")

    @property
    def measure(self) -> Measure:
        return Measure.named(self.metric, **self.settings)

    @property
    def limit(self) -> Value:
        """The limit as it was written: 0.9 is nine tenths."""
        return as_typed(self.at_most if self.at_least is None else self.at_least)  # type: ignore[arg-type]

    def limit_beside(self, in_use: Working | None) -> Value:
        """The limit, given the score of the model in use if it depends on that."""
        if in_use is None:
            return self.limit
        margin = as_typed(self.margin or 0)
        return in_use.value + (margin if self.measure.lower_is_better else -margin)

    def is_met_by(self, score: Working, in_use: Working | None = None) -> bool:
        """A score on the limit meets it. An undefined one never does."""
        limit = self.limit_beside(in_use)
        inexact = score.exact is None or (in_use is not None and in_use.exact is None)
        if inexact and math.isclose(score, limit, rel_tol=ROUNDING):
            return True
        return score.value <= limit if self.measure.lower_is_better else score.value >= limit


@dataclass(frozen=True)
class Contract:
    """The harm in a sentence, the data, the primary metric (`headline`), and its guardrails.

    Without `truth_sha256` it is a draft, which can be saved, but which the gate refuses.
    `in_use` is the same kind of data from the model now in use, for requirements with `no_worse`.
    With `partial_in_use`, an answer that it lacks counts 0.
    """

    harm: str
    data: Source
    headline: Requirement
    guardrails: tuple[Requirement, ...] = ()
    truth_sha256: str | None = None
    in_use: Source | None = None
    partial_in_use: bool = False
    format: int = FORMAT

    def __post_init__(self) -> None:
        if not self.harm.strip():
            raise InputError("harm is blank. Say in a sentence which failure cannot ship.")
        if self.truth_sha256 and not re.fullmatch("[0-9a-fA-F]{64}", self.truth_sha256):
            raise InputError(
                "truth_sha256 must be 64 hexadecimal digits. Remove it, and the gate will give it."
            )
        compares = any(requirement.no_worse for requirement in self.requirements)
        if compares and type(self.in_use) is not type(self.data):
            raise InputError("no_worse needs an [in_use] section, to name the model in use.")
        if self.in_use and not compares:
            raise InputError("Nothing is compared with [in_use]. Give a guardrail no_worse = true.")

    @property
    def requirements(self) -> tuple[Requirement, ...]:
        return self.headline, *self.guardrails

    def digest(self, data: Data) -> str:
        """What `truth_sha256` must be for this data."""
        if self.format >= FREEZES_SLICES and isinstance(data, Predictions):
            return data.frozen_sha256()
        return data.truth_sha256()

    def with_data(self, **changes: Any) -> Self:
        """The same terms for another model, such as `with_data(score="new_model")`."""
        return replace(self, data=replace(self.data, **changes))


def _contract_words(message: str, section: str) -> str:
    """A message about the options of `score`, as one about the keys of [data]."""
    message = re.sub(
        r"--(task|decimal|labels) "
        r"(binary|multiclass|scored|regression|text|point|comma|exact|loose)\b",
        r'data.\1 = "\2"',
        message,
    )
    message = re.sub(r"(?m)--is-class (.+)$", _is_class_key, message)
    message = message.replace("--against-partial", "in_use.partial = true")
    message = message.replace("--ignore=-100", "data.ignore = -100")
    message = re.sub(r"--third-column (rank|score)", rf'{section}.third_column = "\1"', message)
    message = message.replace("--by filter", 'by = "filter"')
    message = message.replace("--all-rows", f"{section}.all_rows = true")
    message = message.replace("--multiline", f"{section}.multiline = true")
    message = message.replace("--third-column", f"{section}.third_column")
    message = re.sub(r"--(sheet|pred|score|threshold)\b", rf"{section}.\1", message)
    return re.sub(r"--(truth|ignore|positive|task|qrels|level)\b", r"data.\1", message)


def _is_class_key(option: re.Match[str]) -> str:
    label = re.sub(r"^(['\"])(.*)\1$", r"\2", option[1]).replace("""'"'"'""", "'")
    return f"data.is_class = {json.dumps(label, ensure_ascii=False)}"


@contextmanager
def in_contract_words(where: str = "", section: str = "data") -> Iterator[None]:
    """Put an error in the words of a contract."""
    try:
        yield
    except InputError as error:
        message = _contract_words(str(error), section)
        raise InputError(f"{where}: {message}" if where else message) from None
