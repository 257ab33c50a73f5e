"""The decision table: from a task and the failure that cannot ship, to a headline and a guardrail.

The `choose` command, chapter 01's lab and the drill's which-metric questions all read this table.
"""

from typing import NamedTuple

from .messages import suggest
from .metrics.inputs import InputError

STEPS = (
    "Classify the task by its output.",
    "Name the failure that cannot ship.",
    "Check cost and cadence: a cheap automatic metric on every commit, a human or judge metric "
    "on a schedule, both on a frozen set.",
    "Set a threshold for a headline metric and for at least one guardrail.",
)

# Each task, by what the system puts out.
TASKS = {
    "classification": "a class, such as spam or not spam",
    "scoring": "a score, with the threshold still open",
    "regression": "a number",
    "retrieval": "a ranked list of documents",
    "benchmark": "ranked lists for a whole set of test queries",
    "language-model": "a probability for each next token",
    "generation": "free text",
}


# What to do where the gate has no data to measure.
WITHOUT_A_GATE = {
    "language-model": "The gate does not read token probabilities. Compute the headline on frozen "
    "text with metricbook.perplexity(token_probabilities), and compare only models that share a "
    "tokenizer. For the task metric, choose again by what that task puts out.",
    "generation": "metricbook computes none of these. Write down the tool, its version and "
    "settings, the frozen references and the limits. If people or a judge grade each output, you "
    "can check the judge against the people as a classification task.",
}


class Pick(NamedTuple):
    """A metric in words, and the names that a contract gives it, if the gate can check it.

    A name may hold `{k}`, for the cut-off. `sliced` holds every slice or query to the limit.
    """

    words: str
    metrics: tuple[str, ...] = ()
    sliced: bool = False


class Rule(NamedTuple):
    """One row of the table. `tempting` is the metric that people reach for instead."""

    task: str
    id: str
    failure: str
    headline: Pick
    guardrail: Pick
    reason: str
    tempting: str
    why_not: str


RULES = (
    Rule(
        "classification",
        "miss",
        "a miss (screening, fraud, safety)",
        Pick("recall, or Fβ with β > 1", ("recall",)),
        Pick("a precision floor", ("precision",)),
        "Recall is the share of positives not missed. Flagging everything makes it 1, so "
        "precision needs a floor.",
        "F1",
        "F1 treats precision and recall alike, and you have said that a miss is worse.",
    ),
    Rule(
        "classification",
        "false-alarm",
        "a false alarm (bans, rejected claims)",
        Pick("precision, or Fβ with β < 1", ("precision",)),
        Pick("a recall floor", ("recall",)),
        "Precision is the share of flags that are right. Flagging only the surest case can make "
        "it 1, so recall needs a floor.",
        "accuracy",
        "Accuracy counts a miss and a false alarm alike, and the large class drowns out both.",
    ),
    Rule(
        "classification",
        "both",
        "a miss and a false alarm alike",
        Pick("F1; accuracy only if the classes are balanced", ("f1",)),
        Pick("the worst slice", ("f1",), sliced=True),
        "F1 is high only when precision and recall both are. An overall score can hide a "
        "subgroup that fails, so check the worst slice.",
        "accuracy",
        "With a rare class, always answering the common one scores high and finds nothing.",
    ),
    Rule(
        "scoring",
        "separation",
        "poor separation, with classes of similar size",
        Pick("ROC-AUC", ("roc_auc",)),
        Pick("precision and recall at the shipped threshold", ("precision", "recall")),
        "ROC-AUC judges the order of the scores at every threshold. Users meet only one "
        "threshold, so report precision and recall there.",
        "accuracy at 0.5",
        "It judges one arbitrary threshold, and can reject a model that separates well.",
    ),
    Rule(
        "scoring",
        "rare-positives",
        "poor separation, with rare positives",
        Pick("PR-AUC", ("pr_auc",)),
        Pick("precision and recall at the shipped threshold", ("precision", "recall")),
        "PR-AUC needs no threshold, and falls when false alarms swamp the few positives. Users "
        "meet only one threshold, so report precision and recall there.",
        "ROC-AUC",
        "Its false positive rate divides by all the negatives, so many false alarms look like few.",
    ),
    Rule(
        "regression",
        "large-miss",
        "one large miss",
        Pick("RMSE, or the largest error", ("rmse",)),
        Pick("MAE", ("mae",)),
        "Squaring makes one large miss outweigh many small ones. MAE watches the ordinary rows.",
        "MAE",
        "One miss of 60 and six misses of 10 add the same to MAE.",
    ),
    Rule(
        "regression",
        "everyday-error",
        "everyday error",
        Pick("MAE", ("mae",)),
        Pick("RMSE", ("rmse",)),
        "MAE is in the target's units, and every unit of error counts the same. RMSE warns when "
        "large misses hide behind it.",
        "RMSE",
        "One unusual row can decide it, whatever happens on ordinary days.",
    ),
    Rule(
        "regression",
        "no-better-than-mean",
        "being no better than the mean",
        Pick("R²", ("r2",)),
        Pick("MAE in real units", ("mae",)),
        "R² compares the squared error with that of always predicting the mean. It has no "
        "units, so MAE says whether the error is small enough to use.",
        "the correlation",
        "Predictions that are all 50 too high still correlate perfectly.",
    ),
    Rule(
        "retrieval",
        "missed-evidence",
        "evidence never reaches the generator (RAG), or a patent or case is missed",
        Pick("recall@k", ("recall@{k}",)),
        Pick("precision@k", ("p@{k}",)),
        "What is not in the top k cannot be used. A larger k never lowers recall, so precision "
        "watches the noise that comes with it.",
        "MRR",
        "MRR stops at the first hit, and never sees the other documents that are missing.",
    ),
    Rule(
        "retrieval",
        "wasted-slots",
        "a scarce context window or a short page is wasted",
        Pick("precision@k", ("p@{k}",)),
        Pick("recall@k", ("recall@{k}",)),
        "Every irrelevant result in the top k lowers precision@k. Recall@k says what was left out.",
        "recall@k",
        "It can be 1 while most of the k slots hold noise.",
    ),
    Rule(
        "retrieval",
        "not-on-top",
        "the one good answer is not on top",
        Pick("MRR", ("mrr",)),
        Pick("recall@k", ("recall@{k}",)),
        "The reciprocal rank halves when the answer slips from first to second. Recall@k says "
        "whether it is on the page at all.",
        "precision@k",
        "It scores a hit at rank 1 and a hit at rank k the same.",
    ),
    Rule(
        "retrieval",
        "bad-order",
        "graded results are badly ordered",
        Pick("nDCG@k", ("ndcg@{k}",)),
        Pick("recall@k", ("recall@{k}",)),
        "nDCG uses both the grade and the position of each result. Recall@k says how much was "
        "found at all.",
        "MAP",
        "It treats relevance as yes or no, so a perfect and a passable result count the same.",
    ),
    Rule(
        "benchmark",
        "poor-ranking",
        "poor ranking overall",
        Pick("MAP", ("map",)),
        Pick("per-query results", ("ap",), sliced=True),
        "AP depends on the rank of every relevant document, and MAP gives each query an equal "
        "say. A mean can hide queries that fail, so look at them one by one.",
        "precision@10",
        "It ignores the order within the top ten, and everything below it.",
    ),
    Rule(
        "language-model",
        "next-token",
        "poor next-token prediction",
        Pick("cross-entropy, or perplexity"),
        Pick("a task metric"),
        "Cross-entropy scores the probability given to each token that came next. Predicting "
        "text well is not yet doing the task, so measure that too.",
        "MSE",
        "Tokens are classes, not quantities: the distance between two token ids means nothing.",
    ),
    Rule(
        "generation",
        "bad-text",
        "text that is wrong or unhelpful",
        Pick("BLEU for translation, ROUGE for summaries; or exact match, BERTScore or a judge"),
        Pick("latency and human review"),
        "Many texts can be right, so compare with references or ask a judge. Each is only a "
        "proxy, so have people read a sample on a schedule.",
        "accuracy or F1 over classes",
        "Free text has no fixed set of classes to count.",
    ),
)


def rules_for(task: str) -> tuple[Rule, ...]:
    """The rows for one task."""
    if task not in TASKS:
        raise InputError(_unknown("task", task, list(TASKS)))
    return tuple(rule for rule in RULES if rule.task == task)


def recommend(task: str, failure: str) -> Rule:
    """The row for a task and the id of a failure."""
    rules = {rule.id: rule for rule in rules_for(task)}
    if failure not in rules:
        raise InputError(_unknown(f"{task} failure", failure, list(rules)))
    return rules[failure]


def task_of(failure: str) -> str:
    """The task that a failure's id belongs to."""
    tasks = {rule.id: rule.task for rule in RULES}
    if failure not in tasks:
        raise InputError(_unknown("failure", failure, list(tasks)))
    return tasks[failure]


def _unknown(kind: str, word: str, choices: list[str]) -> str:
    hint = suggest(word, choices) or f"Choose from {', '.join(choices)}."
    return f"{word!r} is not a known {kind}. {hint}"
