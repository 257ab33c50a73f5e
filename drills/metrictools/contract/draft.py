"""The contract that a row of the decision table calls for. What nobody has decided is marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from metricbook.choosing import Rule
from metricbook.metrics.inputs import InputError

from ..runs.judged import BY_QUERY, RunSource
from ..scoring.measure import Measure
from ..scoring.source import TableSource
from ..tables.records import Progress
from .file import FILL_IN
from .terms import Requirement

OF_RUNS = ("retrieval", "benchmark")

# What to do where the gate has no data to measure.
WITHOUT_A_GATE = {
    "language-model": "The gate does not read token probabilities. Compute the headline on frozen "
    "text with metricbook.perplexity(token_probabilities), and compare only models that share a "
    "tokenizer. For the task metric, choose again by what that task puts out.",
} | dict.fromkeys(
    ("translation", "summary", "short-answer", "code", "open-ended", "rag", "generation"),
    "The gate does not read generated text. Compute the headline with the library, and write down "
    "its settings, the frozen references and the limits. If people or a judge grade each output, "
    "you can check the judge against the people as a classification task.",
)

# What each key of [data] holds, and `by`.
WANTED = {
    "table": "the file of predictions",
    "truth": "the column of true answers",
    "pred": "the column of predictions",
    "score": "the column of scores",
    "threshold": "the lowest score that is flagged",
    "by": "the column that names each row's slice",
    "run": "the TREC run file",
    "qrels": "the file of judgments",
}


class Term(NamedTuple):
    """A metric that needs a limit. Its name has the letter k until the cut-off is known."""

    role: str
    metric: str
    sliced: bool

    @property
    def lacks_k(self) -> bool:
        return self.metric.endswith("@k")

    @property
    def measure(self) -> Measure:
        return Measure.named(self.metric.replace("@k", "@1"))

    @property
    def key(self) -> str:
        return "at_most" if self.measure.lower_is_better else "at_least"

    @property
    def wanted(self) -> str:
        end = "highest" if self.measure.lower_is_better else "lowest"
        where = f" in any {BY_QUERY if self.measure.kind == 'ranking' else 'slice'}"
        return f"the {end} {self.metric} that may ship{where * self.sliced}"

    def check(self, limit: float) -> float:
        """The limit, if the gate would take it."""
        limits: dict[str, Any] = {self.key: limit}
        try:
            Requirement(self.measure.typed, **limits)
        except InputError as error:
            message = str(error).replace(self.key, "The limit")
            raise InputError(message.replace(self.measure.typed, self.metric)) from None
        return limit


@dataclass
class Draft:
    """The decisions so far. `data` has keys of [data], and `by` for a guardrail on slices."""

    rule: Rule
    k: int | None = None
    data: dict[str, Any] = field(default_factory=dict)
    truth_sha256: str | None = None
    averaged: bool = False  # many classes, and none of them the positive one

    @property
    def of_run(self) -> bool:
        return self.rule.task in OF_RUNS

    @property
    def terms(self) -> list[Term]:
        picks = {"headline": self.rule.headline, "guardrail": self.rule.guardrail}
        return [
            Term(role, "macro_" * self.averaged + name.format(k=self.k or "k"), pick.sliced)
            for role, pick in picks.items()
            for name in pick.metrics
        ]

    @property
    def needed(self) -> list[str]:
        """The keys that the gate cannot do without."""
        if self.of_run:
            return ["run", "qrels"]
        scored = self.rule.task == "scoring" or "score" in self.data
        output = ["score", "threshold"] if scored else ["pred"]
        return ["table", "truth", *output, *["by"] * self.rule.guardrail.sliced]

    @property
    def allowed(self) -> list[str]:
        if self.of_run:
            return [*self.needed, "level"]
        return [*self.needed, "decimal", *["positive"] * (self.rule.task != "regression")]

    def freeze(self, progress: Progress | None = None) -> Sequence[str]:
        """Read the data, try each metric on it, and keep its digest. Returns what was found."""
        if not self.data.keys() >= set(self.needed) - {"threshold", "by"}:
            return ()
        keys = {key: value for key, value in self.data.items() if key != "by"}
        self.averaged = False
        measures = [term.measure for term in self.terms]
        if self.of_run:
            run = RunSource(**keys).load(measures, (), progress)
            self.truth_sha256 = run.truth_sha256()
            return run.summary, *run.notes, *run.warnings
        by = [self.data["by"]] if "by" in self.data else []
        # The digest does not depend on the threshold, so any will do for trying the metrics.
        trial: dict[str, Any] = {"threshold": 0, **keys} if "score" in keys else keys
        table = TableSource(**trial).load(measures, by, progress)
        if table.task == "scored" and "pred" in keys:
            raise HoldsScoresError(f"Column {keys['pred']!r} holds scores. Name it with --score.")
        if table.task == "regression" != self.rule.task:
            raise InputError("These columns hold amounts, not classes. Choose the regression task.")
        self.averaged = table.task == "multiclass"
        for term in self.terms:
            table.measure(term.measure)
        self.truth_sha256 = table.truth_sha256()
        summary = table.summary if "threshold" in keys else table.summary.split(" Scores from")[0]
        macro = "No class is the positive one, so each metric is the macro average over classes."
        return summary, *table.notes, *[macro] * self.averaged

    def document(self, harm: str | None, limits: Sequence[float | None]) -> Mapping[str, Any]:
        """The contract's keys, given a limit or None for each of the terms."""
        data = {key: FILL_IN + WANTED[key] for key in self.needed} | self.data
        by = data.pop("by", BY_QUERY)
        headline, *guardrails = (
            {
                "metric": f"{FILL_IN}{term.metric}, with a number for k"
                if term.lacks_k
                else term.metric,
                term.key: f"{FILL_IN}{term.wanted}" if limit is None else limit,
                "by": by if term.sliced else None,
            }
            for term, limit in zip(self.terms, limits, strict=True)
        )
        return {
            "harm": harm or self.usual_harm,
            "data": data | {"truth_sha256": self.truth_sha256},
            "headline": headline,
            "guardrail": guardrails,
        }

    @property
    def usual_harm(self) -> str:
        return f"What cannot ship: {self.rule.failure}."


class HoldsScoresError(InputError):
    """The column that was named for predictions has scores, which need a threshold."""
