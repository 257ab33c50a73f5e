"""The decision table: from a task and the failure that cannot ship, to the metrics to use.

Its rows are in choosing.toml. The `choose` command, chapter 01's lab and the drill's which-metric
questions all read them.
"""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .messages import suggest
from .metrics.inputs import InputError

Found = TypeVar("Found")

STEPS = (
    "Classify the task by its output.",
    "Name the failure that cannot ship.",
    "Check cost and cadence: decide how often you can afford each measurement, and keep its test "
    "data fixed.",
    "Set a threshold for a primary metric and for at least one guardrail.",
)


class Pick(NamedTuple):
    """A metric in words, and the names that a contract gives it, if the gate can check it.

    A name may hold `{k}`, for the cut-off. `sliced` holds every slice or query to the limit.
    """

    words: str
    metrics: tuple[str, ...] = ()
    sliced: bool = False


class Rule(NamedTuple):
    """One row of the table. `headline` is the primary metric, and `tempting` a common wrong one."""

    task: str
    id: str
    failure: str
    headline: Pick
    guardrail: Pick
    reason: str
    tempting: str
    why_not: str


def _rule(row: dict[str, Any]) -> Rule:
    for role in ("headline", "guardrail"):
        row[role] = Pick(**row[role] | {"metrics": tuple(row[role].get("metrics", ()))})
    return Rule(**row)


_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
TASKS: dict[str, str] = _TABLE["tasks"]
RULES = tuple(map(_rule, _TABLE["rule"]))


def rules_for(task: str) -> tuple[Rule, ...]:
    """The rows for one task."""
    _look_up("task", task, TASKS)
    return tuple(rule for rule in RULES if rule.task == task)


def recommend(task: str, failure: str) -> Rule:
    """The row for a task and the id of a failure."""
    return _look_up(f"{task} failure", failure, {rule.id: rule for rule in rules_for(task)})


def task_of(failure: str) -> str:
    """The task that a failure's id belongs to."""
    return _look_up("failure", failure, {rule.id: rule.task for rule in RULES})


def _look_up(kind: str, word: str, known: Mapping[str, Found]) -> Found:
    if word not in known:
        hint = suggest(word, known) or f"Choose from {', '.join(known)}."
        raise InputError(f"{word!r} is not a known {kind}. {hint}")
    return known[word]
