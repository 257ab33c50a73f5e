"""Holding a model to a contract."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from os import PathLike
from typing import Any, NamedTuple

from metricbook.metrics.inputs import InputError, listed
from metricbook.slices import title
from metricbook.working import Table, Working
from metricbook.working.markdown import escape, table_as_markdown
from metricbook.working.rounding import PLACES, numeral
from metricbook.working.text import table_as_text

from ..runs.judged import JudgedRun, RunSource
from ..scoring.predictions import Predictions
from ..scoring.printing import heading, json_number, wrapped
from ..scoring.source import TableSource
from ..tables import tidy
from ..tables.records import Progress
from .file import read_contract
from .terms import Contract, Requirement, in_contract_words

NO_GUARDRAIL = (
    "This contract has no guardrail. One metric alone can be gamed: flagging everything has "
    "perfect recall. Add a [[guardrail]] that such a model would fail."
)
LISTED = 20  # slices of one requirement; of more, only the worst are printed
WORST = 5

Data = Predictions | JudgedRun


class Check(NamedTuple):
    """One requirement, on all the rows or on one slice."""

    role: str
    requirement: Requirement
    score: Working
    slice: str | None = None

    @property
    def passed(self) -> bool:
        return self.requirement.is_met_by(self.score)

    @property
    def margin(self) -> float:
        """How far the score is on the right side of the limit."""
        above = float(self.score) - self.requirement.limit
        if self.score.undefined:
            return -math.inf
        return -above if self.requirement.at_least is None else above

    @property
    def name(self) -> str:
        settings = ", ".join(f"{key}={value}" for key, value in self.requirement.settings.items())
        name = self.requirement.metric + (f" ({settings})" if settings else "")
        return name if self.slice is None else f"{name}, {self.requirement.by}: {title(self.slice)}"

    @property
    def value(self) -> str:
        """The score, with enough digits to show which side of the limit it is on."""
        for places in range(PLACES, 20):
            shown = numeral(self.score.value, places)
            if self.requirement.is_met_by(Working(shown.value)) == self.passed:
                break
        return shown.text

    @property
    def wanted(self) -> str:
        sign = "≤" if self.requirement.at_least is None else "≥"
        return f"{sign} {numeral(self.requirement.limit, None).text}"

    @property
    def reason(self) -> str:
        """Why it failed."""
        if self.score.undefined:
            return f"{self.name} is undefined, which fails: {self.score.undefined}."
        side = "above" if self.requirement.at_least is None else "below"
        return f"{self.name} is {self.value}, {side} {self.wanted[2:]}. {self.score.sentence}"


@dataclass(frozen=True, repr=False)
class GateVerdict:
    """Every check of a contract. It is true if they all passed."""

    harm: str
    summary: str
    checks: tuple[Check, ...]
    notes: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)

    def __bool__(self) -> bool:
        return self.passed

    def as_text(self, explain: bool = False) -> str:
        parts = [wrapped([f"Harm: {self.harm}", self.summary]), table_as_text(self._table())]
        if explain:
            parts += [f"{heading(check.name)}\n\n{check.score!s}" for check in self._shown()]
        parts += [wrapped(self._remarks()), wrapped([*self._reasons(), self._outcome()])]
        return "\n\n".join(filter(None, parts))

    def as_json(self, explain: bool = False) -> dict[str, Any]:
        checks = [
            {
                "role": check.role,
                "metric": check.requirement.metric,
                "settings": dict(check.requirement.settings),
                "by": check.requirement.by,
                "slice": check.slice,
                "value": json_number(check.score),
                "at_least": check.requirement.at_least,
                "at_most": check.requirement.at_most,
                "passed": check.passed,
            }
            | ({"working": str(check.score)} if explain else {})
            for check in self.checks
        ]
        notes = [self.summary, *self._remarks(), *self._reasons()]
        return {"passed": self.passed, "harm": self.harm, "checks": checks, "notes": notes}

    def __repr__(self) -> str:
        return self.as_text()

    def _repr_markdown_(self) -> str:
        remarks = map(escape, [*self._remarks(), *self._reasons()])
        return "\n\n".join([table_as_markdown(self._table()), *remarks, f"**{self._outcome()}**"])

    def _groups(self) -> Iterator[tuple[list[Check], list[Check]]]:
        """Each requirement's checks: those to print, and those that are only counted."""
        for _, group in groupby(self.checks, lambda check: id(check.requirement)):
            checks = list(group)
            cut = len(checks) if len(checks) <= LISTED else WORST
            if cut < len(checks):
                checks.sort(key=lambda check: check.margin)
            yield checks[:cut], checks[cut:]

    def _shown(self) -> list[Check]:
        return [check for shown, _ in self._groups() for check in shown]

    def _table(self) -> Table:
        rows = []
        for shown, rest in self._groups():
            rows += [
                (c.name, c.role, c.value, c.wanted, "pass" if c.passed else "FAIL") for c in shown
            ]
            if rest:
                failed = sum(not check.passed for check in rest)
                result = f"{failed:,} FAIL" if failed else "pass"
                rows.append((f"… {len(rest):,} more", rest[0].role, "", rest[0].wanted, result))
        return Table(("metric", "role", "value", "limit", "result"), tuple(rows))

    def _remarks(self) -> list[str]:
        return [*(f"Note: {n}" for n in self.notes), *(f"Warning: {w}" for w in self.warnings)]

    def _reasons(self) -> list[str]:
        return [check.reason for check in self._shown() if not check.passed]

    def _outcome(self) -> str:
        met = sum(check.passed for check in self.checks)
        return f"{'PASS' if self.passed else 'FAIL'}: {met} of {len(self.checks)} checks met."


def gate(
    contract: Contract | str | PathLike[str],
    progress: Progress | None = None,
    *,
    explain: bool = False,
) -> GateVerdict:
    """Check a contract, or the contract in a file. Changed ground truth raises `InputError`.

    On a long table, the workings number the classes unless you ask to `explain`, which is slower.
    """
    if not isinstance(contract, Contract):
        contract = read_contract(contract)
    _require_threshold(contract)
    data = load(contract, progress)
    _require_frozen(contract, data.truth_sha256())
    if explain and isinstance(data, Predictions):
        data = replace(data, name_classes=True)
    with in_contract_words():
        checks = [*_checks("headline", contract.headline, data)]
        checks += [c for each in contract.guardrails for c in _checks("guardrail", each, data)]
    warnings = data.warnings if isinstance(data, JudgedRun) else ()
    warnings += () if contract.guardrails else (NO_GUARDRAIL,)
    return GateVerdict(contract.harm, data.summary, tuple(checks), data.notes, warnings)


def load(contract: Contract, progress: Progress | None = None) -> Data:
    """The data that a contract names."""
    measures = [requirement.measure for requirement in contract.requirements]
    by = [requirement.by for requirement in contract.requirements if requirement.by is not None]
    source = contract.data
    with in_contract_words():
        if isinstance(source, RunSource):
            return source.load(measures, by, progress)
        data = source.load(measures, by, progress)
    if data.task == "scored" and source.score is None:
        raise InputError(
            f"Column {source.pred!r} holds scores. Name it with data.score, not data.pred."
        )
    return data


def _require_threshold(contract: Contract) -> None:
    """`score` assumes 0.5 for probabilities. A contract assumes nothing."""
    source = contract.data
    if isinstance(source, TableSource) and source.score is not None and source.threshold is None:
        for requirement in contract.requirements:
            if requirement.measure.kind == "labels":
                raise InputError(
                    f"{requirement.metric} depends on which scores are flagged. "
                    "Say so in [data], as in threshold = 0.5."
                )


def _require_frozen(contract: Contract, found: str) -> None:
    promised, line = contract.truth_sha256, f'truth_sha256 = "{found}"'
    if not promised:
        raise InputError(f"The ground truth is not frozen yet. Add this line to [data]:\n{line}")
    if promised.lower() != found:
        change = (
            "a judgment was added, removed or given another grade"
            if isinstance(contract.data, RunSource)
            else "a true value was edited, or rows were added, removed or reordered"
        )
        raise InputError(
            f"The ground truth has changed since the contract froze its SHA-256: {change}. "
            f"Restore it, or if the change is agreed, put this line in [data]:\n{line}"
        )


def _checks(role: str, requirement: Requirement, data: Data) -> Iterator[Check]:
    if requirement.by is None:
        yield Check(role, requirement, data.measure(requirement.measure))
        return
    slices = data.slices(requirement.measure, requirement.by)
    # A table's slices are the same in any letter case. A run's queries are not.
    names = {} if isinstance(data, JudgedRun) else {str(name).casefold(): name for name in slices}
    for wanted in requirement.only or slices:
        name = wanted if wanted in slices else names.get(tidy(str(wanted)).casefold())
        if name is None:
            raise InputError(
                f"{requirement.by!r} has no slice {wanted!r}. It has {listed(slices)}."
            )
        yield Check(role, requirement, slices[name].score, str(name))
