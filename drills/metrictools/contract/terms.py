"""A contract and its requirements. Each checks itself, whether a file or a function made it."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from metricbook.metrics.inputs import InputError
from metricbook.working import Value, Working
from metricbook.working.arithmetic import as_typed

from ..runs.judged import RunSource
from ..scoring.measure import Measure
from ..scoring.source import TableSource

ROUNDING = 1e-9  # the relative error allowed to a value that has no exact form

Source = TableSource | RunSource  # each has `load`, which gives a `verdict.Data`


@dataclass(frozen=True)
class Requirement:
    """A metric and the limit it must meet: on all the rows, or with `by`, on every slice."""

    metric: str
    at_least: float | None = None
    at_most: float | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    by: str | None = None
    only: tuple[str, ...] = ()  # the slices to hold to it, if not all

    def __post_init__(self) -> None:
        measure = self.measure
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
        if self.only and self.by is None:
            raise InputError("only names slices, so it needs by, the column that they are in.")

    @property
    def measure(self) -> Measure:
        return Measure.named(self.metric, **self.settings)

    @property
    def limit(self) -> Value:
        """The limit as it was written: 0.9 is nine tenths."""
        return as_typed(self.at_most if self.at_least is None else self.at_least)  # type: ignore[arg-type]

    def is_met_by(self, score: Working) -> bool:
        """A score on the limit meets it. An undefined one never does."""
        if score.exact is None and math.isclose(score, self.limit, rel_tol=ROUNDING):
            return True
        return score.value <= self.limit if self.at_least is None else score.value >= self.limit


@dataclass(frozen=True)
class Contract:
    """The harm in a sentence, the data, a headline metric, and the guardrails that keep it honest.

    Without `truth_sha256` it is a draft, which can be saved, but which the gate refuses.
    """

    harm: str
    data: Source
    headline: Requirement
    guardrails: tuple[Requirement, ...] = ()
    truth_sha256: str | None = None

    def __post_init__(self) -> None:
        if not self.harm.strip():
            raise InputError("harm is blank. Say in a sentence which failure cannot ship.")
        if self.truth_sha256 and not re.fullmatch("[0-9a-fA-F]{64}", self.truth_sha256):
            raise InputError(
                "truth_sha256 must be 64 hexadecimal digits. Remove it, and the gate will give it."
            )

    @property
    def requirements(self) -> tuple[Requirement, ...]:
        return self.headline, *self.guardrails

    def with_data(self, **changes: Any) -> Self:
        """The same terms for another model, such as `with_data(score="new_model")`."""
        return replace(self, data=replace(self.data, **changes))


@contextmanager
def in_contract_words(where: str = "") -> Iterator[None]:
    """Reword a message about the options of `score` as one about the keys of [data]."""
    try:
        yield
    except InputError as error:
        message = re.sub(
            r"--(task|decimal) (binary|multiclass|scored|regression|point|comma)\b",
            r'data.\1 = "\2"',
            str(error),
        )
        message = re.sub(
            r"--(pred|score|positive|threshold|task|qrels|level)\b", r"data.\1", message
        )
        raise InputError(f"{where}: {message}" if where else message) from None
