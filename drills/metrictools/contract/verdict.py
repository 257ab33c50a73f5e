"""Holding a model to a contract."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from os import PathLike
from typing import Any, NamedTuple

from metricbook.metrics.inputs import InputError, quoted
from metricbook.slices import title
from metricbook.working import Table, Value, Working
from metricbook.working.markdown import escape, table_as_markdown
from metricbook.working.rounding import PLACES, numeral
from metricbook.working.text import table_as_text

from ..comparing.rival import Data, Rival, Source, about, load_rival, require_whole
from ..runs.judged import JudgedRun
from ..scoring.columns import label_key
from ..scoring.predictions import Predictions
from ..scoring.printing import heading, json_number, labelled, printable, wrapped
from ..scoring.source import TableSource, require_named_scores
from ..scoring.texts import conventions
from ..tables import tidy
from ..tables.records import Numeric
from .file import read_contract
from .terms import FREEZES_SLICES, OF_THE_TASK, Contract, Requirement, in_contract_words

NO_GUARDRAIL = (
    "This contract has no guardrail. One metric alone can be gamed: flagging everything has "
    "perfect recall. Add a [[guardrail]] that such a model would fail."
)
SLICES_NOT_FROZEN = (
    "Format {} does not freeze the slices, so moving rows to another slice can turn a failure into "
    "a pass. To freeze them, write format = 3, and the gate will give the new truth_sha256."
)
LISTED = 20  # slices of one requirement; of more, only the worst are printed
WORST = 5
IN_USE = "the model in use"


class Check(NamedTuple):
    """One requirement, on all the rows or on one slice."""

    role: str  # primary or guardrail
    requirement: Requirement
    score: Working
    slice: str | None = None
    in_use: Working | None = None  # its score, where that sets the limit

    @property
    def passed(self) -> bool:
        return self.requirement.is_met_by(self.score, self.in_use)

    @property
    def limit(self) -> Value:
        return self.requirement.limit_beside(self.in_use)

    @property
    def is_ceiling(self) -> bool:
        return self.requirement.measure.lower_is_better

    @property
    def lead(self) -> float:
        """How far the score is on the right side of the limit."""
        if math.isnan(above := float(self.score) - self.limit):
            return -math.inf
        return -above if self.is_ceiling else above

    @property
    def name(self) -> str:
        settings = ", ".join(f"{key}={value}" for key, value in self.requirement.settings.items())
        name = self.requirement.metric + (f" ({settings})" if settings else "")
        if self.slice is not None:
            name += f", {self.requirement.by}: {title(self.slice)}"
        return printable(name)

    @property
    def wanted(self) -> str:
        return f"{'≤' if self.is_ceiling else '≥'} {self._numerals()[1]}"

    def _numerals(self) -> tuple[str, str]:
        """The score and the limit, with enough digits to show which is the higher."""
        for places in range(PLACES, 20):
            score = numeral(self.score.value, places)
            limit = numeral(self.limit, None if self.in_use is None else places)
            met = score.value <= limit.value if self.is_ceiling else score.value >= limit.value
            if met == self.passed:
                break
        return score.text, limit.text

    def as_json(self, explain: bool) -> dict[str, Any]:
        found: dict[str, Any] = {
            "role": "headline" if self.role == "primary" else self.role,
            "metric": self.requirement.metric,
            "settings": dict(self.requirement.settings),
            "by": self.requirement.by,
            "slice": self.slice,
            "value": json_number(self.score),
            "at_least": self.requirement.at_least,
            "at_most": self.requirement.at_most,
        }
        if self.in_use is not None:
            found["at_most" if self.is_ceiling else "at_least"] = json_number(float(self.limit))
            found |= {"in_use": json_number(self.in_use), "margin": self.requirement.margin or 0}
        return found | {"passed": self.passed} | ({"working": str(self.score)} if explain else {})

    @property
    def reason(self) -> str:
        """Why it failed."""
        if self.score.undefined:
            return f"{self.name} is undefined, which fails: {self.score.undefined}."
        if self.in_use is not None and (why := self.in_use.undefined):
            return f"{self.name} is undefined for {IN_USE}, so the check fails: {why}."
        value, limit = self._numerals()
        if self.in_use is not None:
            limit += f", the score of {IN_USE}"
        if margin := self.requirement.margin:
            limit += f" {'plus' if self.is_ceiling else 'less'} the margin of {margin:g}"
        side = "above" if self.is_ceiling else "below"
        return f"{self.name} is {value}, {side} {limit}. {self.score.sentence}"

    @property
    def row(self) -> tuple[str, ...]:
        margin = self.requirement.margin
        eased = f" {'+' if self.is_ceiling else '−'} {margin:g}" if margin else ""
        whose = f" (in use{eased})" if self.requirement.no_worse else ""
        result = "pass" if self.passed else "FAIL"
        return self.name, self.role, self._numerals()[0], self.wanted + whose, result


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
        checks = [check.as_json(explain) for check in self.checks]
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
                checks.sort(key=lambda check: check.lead)
            yield checks[:cut], checks[cut:]

    def _shown(self) -> list[Check]:
        return [check for shown, _ in self._groups() for check in shown]

    def _table(self) -> Table:
        rows: list[tuple[str, ...]] = []
        for shown, rest in self._groups():
            rows += [check.row for check in shown]
            if rest:
                failed = sum(not check.passed for check in rest)
                result = f"{failed:,} FAIL" if failed else "pass"
                limit = "" if rest[0].requirement.no_worse else rest[0].wanted
                rows.append((f"… {len(rest):,} more", rest[0].role, "", limit, result))
        return Table(("metric", "role", "value", "limit", "result"), tuple(rows))

    def _remarks(self) -> list[str]:
        return labelled("Note", self.notes) + labelled("Warning", self.warnings)

    def _reasons(self) -> list[str]:
        return [check.reason for check in self._shown() if not check.passed]

    def _outcome(self) -> str:
        met = sum(check.passed for check in self.checks)
        return f"{'PASS' if self.passed else 'FAIL'}: {met} of {len(self.checks)} checks met."


def gate(contract: Contract | str | PathLike[str], *, explain: bool = False) -> GateVerdict:
    """Check a contract, or the contract in a file. Changed ground truth raises `InputError`.

    On a long table, the workings number the classes unless you ask to `explain`, which is slower.
    """
    if not isinstance(contract, Contract):
        contract = read_contract(contract)
    _require_threshold(contract.data, contract.requirements, "data")
    data = load(contract)
    _require_frozen(contract, data)
    if explain and isinstance(data, Predictions):
        data = replace(data, detailed=True)
    in_use = _load_in_use(contract, data)
    checks = [*_checks("primary", contract.headline, data, in_use)]
    checks += [c for each in contract.guardrails for c in _checks("guardrail", each, data, in_use)]
    how = (note for each in checks for note in conventions(each.requirement.measure, each.score))
    notes = (*data.notes, *(in_use.notes if in_use else ()), *dict.fromkeys(how))
    if contract.format < FREEZES_SLICES and isinstance(data, Predictions) and data.groups:
        notes += (SLICES_NOT_FROZEN.format(contract.format),)
    warnings = data.warnings + (() if contract.guardrails else (NO_GUARDRAIL,))
    return GateVerdict(contract.harm, data.summary, tuple(checks), notes, warnings)


def load(contract: Contract) -> Data:
    """The data that a contract names."""
    measures = [requirement.measure for requirement in contract.requirements]
    by = [requirement.by for requirement in contract.requirements if requirement.by is not None]
    with in_contract_words():
        data = contract.data.load(measures, by)
        require_named_scores(contract.data, data)
    return data


def _load_in_use(contract: Contract, data: Data) -> Rival | None:
    if contract.in_use is None:
        return None
    compared = [requirement for requirement in contract.requirements if requirement.no_worse]
    _require_threshold(contract.in_use, compared, "in_use")
    shared = {key: value for key, value in vars(contract.data).items() if key in OF_THE_TASK}
    shared.pop("task", None)  # which `load_rival` settles, since one model may have scores
    with in_contract_words(section="in_use"):
        in_use = load_rival(IN_USE, replace(contract.in_use, **shared), data)
        require_named_scores(contract.in_use, in_use.data)
        if not contract.partial_in_use:
            require_whole(in_use.data, data)
    return in_use


def _require_threshold(source: Source, requirements: Sequence[Requirement], section: str) -> None:
    """A contract must state its threshold, although `score` assumes 0.5 for probabilities."""
    of_flags = [each.metric for each in requirements if each.measure.kind == "labels"]
    if not isinstance(source, TableSource) or source.threshold is not None:
        return
    if of_flags and isinstance(source.score, str):
        raise InputError(
            f"{of_flags[0]} depends on which scores are flagged. "
            f"Say so in [{section}], as in threshold = 0.5."
        )


def _require_frozen(contract: Contract, data: Data) -> None:
    found = contract.digest(data)
    promised, line = contract.truth_sha256, f'truth_sha256 = "{found}"'
    if not promised:
        raise InputError(f"The ground truth is not frozen yet. Add this line to [data]:\n{line}")
    if promised.lower() != found:
        change = "a true value was edited, or rows were added, removed or reordered"
        if isinstance(data, JudgedRun):
            change = "a judgment was added, removed or given another grade"
        elif contract.format >= FREEZES_SLICES and data.groups:
            change += (
                f". The slices in {quoted(data.groups)} are frozen too, so a row may have moved "
                "to another slice, or the contract may slice by other columns than it did"
            )
        raise InputError(
            f"The ground truth has changed since the contract froze its SHA-256: {change}. "
            f"Restore it, or if the change is agreed, put this line in [data]:\n{line}"
        )


def _checks(role: str, requirement: Requirement, data: Data, in_use: Rival | None) -> list[Check]:
    with in_contract_words():
        checks = [Check(role, requirement, score, at) for at, score in _scores(requirement, data)]
    if not (in_use and requirement.no_worse):
        return checks
    with in_contract_words(section="in_use"), about(in_use.name):
        theirs = dict(_scores(requirement, in_use.data))
    return [check._replace(in_use=theirs[check.slice]) for check in checks]


def _scores(requirement: Requirement, data: Data) -> Iterator[tuple[str | None, Working]]:
    """The name and score of each slice to check. Without `by`, None and the overall score."""
    if requirement.by is None:
        yield None, data.measure(requirement.measure)
        return
    slices = data.slices(requirement.measure, requirement.by)
    # A table's slices are the same in any letter case. A run's queries are not.
    names = {} if isinstance(data, JudgedRun) else {str(name).casefold(): name for name in slices}
    for wanted in requirement.only or slices:
        if requirement.only and isinstance(wanted, Numeric):  # TOML reads 1.10 as 1.1
            alike = [each for each in slices if label_key(each) == label_key(wanted)]
            if len(alike) > 1:
                raise InputError(
                    f"In only, the number {wanted} could be any of the slices {quoted(alike)}. "
                    "Put the name in quotation marks."
                )
        name = wanted if wanted in slices else names.get(tidy(str(wanted)).casefold())
        if name is None:
            raise InputError(
                f"{requirement.by!r} has no slice {wanted!r}. It has {quoted(slices)}."
            )
        yield str(name), slices[name].score
