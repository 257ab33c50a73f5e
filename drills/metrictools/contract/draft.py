"""The contract for a row of the decision table, with FILL IN for what is not yet decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from metricbook.choosing import Rule
from metricbook.metrics.inputs import InputError

from ..comparing.rival import Data, Source, about, load_rival, require_whole, source_of
from ..runs.judged import BY_QUERY, RunSource
from ..scoring.measure import Measure
from ..scoring.source import TableSource, require_named_scores
from ..scoring.texts import TextSource
from .file import FILL_IN, own_keys
from .terms import FORMAT, Requirement

OF_RUNS = ("retrieval", "benchmark")
OF_TEXT = ("translation", "summary", "short-answer")

# What to do where the gate has no data to measure.
WITHOUT_A_GATE = {
    "language-model": "The gate does not read token probabilities. Compute perplexity on frozen "
    "text with metricbook.perplexity(token_probabilities), and compare only models that share a "
    "tokenizer. For the task metric, choose again by what that task puts out.",
    "code": "The gate does not run programs. Run a frozen set of tests on several samples for each "
    "problem, and average metricbook.pass_at_k(samples, correct, k) over the problems. For "
    "latency, use metricbook.percentile(times, 95).",
    "open-ended": "The gate runs no model, and BERTScore and a judge each need one. Compute the "
    "token similarities with an embedding model, and pass them to metricbook.bertscore. Or let "
    "people and a judge grade the same outputs, and gate the judge as a classification task.",
    "rag": "The gate cannot tell whether a claim is supported. Let people or a judge mark each "
    "claim, and use metricbook.faithfulness(supported, claims). To gate the search that finds the "
    "context, choose again with --failure missed-evidence.",
    "generation": "No one metric suits every kind of text. Make a test set for each kind, and "
    "choose again for each: the gate can check a translation, a summary or a short answer.",
}

# What to do where the gate can check the primary metric, but not all of the guardrail.
BESIDE_THE_GATE = {
    "translation": "The gate cannot time the system or read for meaning. Check latency with "
    "metricbook.percentile(times, 95), and ask people to read a sample.",
    "summary": "ROUGE precision stands in for length, because padding lowers it. The gate cannot "
    "check faithfulness: let people or a judge mark each claim, and use metricbook.faithfulness.",
}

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
    "outputs": "the file of outputs, one on each line",
    "references": "the file of references, one on each line",
}


class MetricToLimit(NamedTuple):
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
        return f"the {end} {self.metric} that may ship{where if self.sliced else ''}"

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
    against: str | None = None  # the model in use: a column or a file
    against_threshold: float | None = None
    against_partial: bool | None = None
    margin: float | None = None
    in_use: dict[str, Any] | None = None  # its keys, once the data is read

    @property
    def of_run(self) -> bool:
        return self.rule.task in OF_RUNS

    @property
    def of_text(self) -> bool:
        return self.rule.task in OF_TEXT

    @property
    def terms(self) -> list[MetricToLimit]:
        picks = {"Primary metric": self.rule.headline, "Guardrail": self.rule.guardrail}
        average = "macro_" if self.averaged else ""
        return [
            MetricToLimit(role, average + name.format(k=self.k or "k"), pick.sliced)
            for role, pick in picks.items()
            for name in pick.metrics
        ]

    @property
    def needed(self) -> list[str]:
        """The keys that the gate cannot do without."""
        if self.of_run:
            return ["run", "qrels"]
        if self.of_text:
            in_table = self.data.keys() & {"table", "truth", "pred"}
            return ["table", "truth", "pred"] if in_table else ["outputs", "references"]
        scored = self.rule.task == "scoring" or "score" in self.data
        output = ["score", "threshold"] if scored else ["pred"]
        by = ["by"] if self.rule.guardrail.sliced else []
        return ["table", "truth", *output, *by]

    @property
    def allowed(self) -> list[str]:
        if self.of_run:
            return [*self.needed, "level", "third_column"]
        keys = [*self.needed, "sheet", "multiline"] if "table" in self.needed else self.needed
        if self.of_text:
            return keys
        positive = [] if self.rule.task == "regression" else ["positive"]
        return [*keys, "decimal", "ignore", "is_class", "labels", "all_rows", *positive]

    def freeze(self) -> Sequence[str]:
        """Read the data, try each metric on it, and keep its digest. Returns what was found."""
        if not self.data.keys() >= set(self.needed) - {"threshold", "by"}:
            return ()
        keys = {key: value for key, value in self.data.items() if key != "by"}
        self.averaged = False
        measures = [term.measure for term in self.terms]
        if self.of_run:
            run = (runs := RunSource(**keys)).load(measures)
            self.truth_sha256 = run.truth_sha256()
            return run.summary, *run.notes, *run.warnings, *self._try_in_use(runs, run)
        by = [self.data["by"]] if "by" in self.data else []
        # The digest does not depend on the threshold, so any will do for trying the metrics.
        trial: dict[str, Any] = {"threshold": 0, **keys} if "score" in keys else keys
        source = TextSource(**keys) if "outputs" in keys else TableSource(**trial)
        table = source.load(measures, by)
        require_named_scores(source, table)
        if table.task == "regression" != self.rule.task:
            raise InputError("These columns hold amounts, not classes. Choose the regression task.")
        self.averaged = table.task == "multiclass"
        for term in self.terms:
            table.measure(term.measure)
        if by or "by" not in self.needed:  # the digest covers the slices
            self.truth_sha256 = table.frozen_sha256()
        summary = table.summary if "threshold" in keys else table.summary.split(" Scores from")[0]
        macro = "No class is the positive one, so each metric is the macro average over classes."
        remarks = [summary, *table.notes, *table.warnings, *([macro] if self.averaged else [])]
        return *remarks, *self._try_in_use(source, table)

    def _try_in_use(self, source: Source, data: Data) -> Sequence[str]:
        if self.against is None:
            return ()
        other = source_of(self.against, source)
        rival = load_rival(repr(self.against), other, data)
        if not self.against_partial:
            require_whole(rival.data, data)
        with about(rival.name):
            rival.data.measure(self.terms[0].measure)
        if isinstance(other, TableSource):
            other = replace(other, threshold=None)  # it has its own
        self.in_use = own_keys(other, source)
        return rival.notes

    @property
    def needs_threshold(self) -> bool:
        """Whether the model in use has scores, and the primary metric needs a threshold."""
        return "score" in self.needed and self.terms[0].measure.kind == "labels"

    def _in_use(self) -> dict[str, Any]:
        """The keys of [in_use]. If the table has not been read, `against` is taken for a column."""
        key = next(key for key in ("run", "outputs", "pred", "score") if key in self.needed)
        keys = self.in_use or {key: self.against}
        if self.needs_threshold:
            blank = f"{FILL_IN}{WANTED['threshold']} by the model in use"
            keys["threshold"] = blank if self.against_threshold is None else self.against_threshold
        return keys | {"partial": self.against_partial}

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
        if self.of_text and "table" in data:
            data["task"] = "text"
        if self.against is not None:
            guardrails += [{"metric": headline["metric"], "no_worse": True, "margin": self.margin}]
        return {
            "format": FORMAT,
            "harm": harm or self.usual_harm,
            "in_use": None if self.against is None else self._in_use(),
            "data": data | {"truth_sha256": self.truth_sha256},
            "headline": headline,
            "guardrail": guardrails,
        }

    @property
    def usual_harm(self) -> str:
        return f"What cannot ship: {self.rule.failure}."
