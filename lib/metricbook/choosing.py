"""The decision table: from a task and the failure that cannot ship, to the metrics to use.

Its rows are in choosing.toml. The `choose` command, chapter 01's lab and the drill's which-metric
questions all read them.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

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

# Each task, by what the system puts out.
TASKS = {
    "classification": "a class, such as spam or not spam",
    "scoring": "a score, with the threshold not yet chosen",
    "regression": "a number",
    "retrieval": "a ranked list of documents",
    "benchmark": "ranked lists for a whole set of test queries",
    "language-model": "a probability for each next token",
    "translation": "the same text in another language",
    "summary": "a shorter version of a text",
    "short-answer": "a few words that answer a question",
    "code": "a program",
    "open-ended": "text that can be right in many different words",
    "rag": "an answer written from retrieved documents",
    "generation": "free text of several kinds",
}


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


RULES: tuple[Rule, ...]  # every row, which `__getattr__` reads when it is first asked for


def __getattr__(name: str) -> tuple[Rule, ...]:
    if name != "RULES":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _rules()


@cache
def _rules() -> tuple[Rule, ...]:
    import tomllib

    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["rule"]
    for row in rows:
        for role in ("headline", "guardrail"):
            row[role] = Pick(**row[role] | {"metrics": tuple(row[role].get("metrics", ()))})
    return tuple(Rule(**row) for row in rows)


def rules_for(task: str) -> tuple[Rule, ...]:
    """The rows for one task."""
    _look_up("task", task, TASKS)
    return tuple(rule for rule in _rules() if rule.task == task)


def recommend(task: str, failure: str) -> Rule:
    """The row for a task and the id of a failure."""
    return _look_up(f"{task} failure", failure, {rule.id: rule for rule in rules_for(task)})


def task_of(failure: str) -> str:
    """The task that a failure's id belongs to."""
    return _look_up("failure", failure, {rule.id: rule.task for rule in _rules()})


def _look_up(kind: str, word: str, known: Mapping[str, Found]) -> Found:
    if word not in known:
        hint = suggest(word, known) or f"Choose from {', '.join(known)}."
        raise InputError(f"{word!r} is not a known {kind}. {hint}")
    return known[word]
