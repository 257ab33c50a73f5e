"""The decision table: from a task and the failure that cannot ship, to a headline and a guardrail.

The `choose` command, chapter 01's lab and the drill's which-metric questions all read this table.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from .messages import suggest
from .metrics.inputs import InputError

Found = TypeVar("Found")

STEPS = (
    "Classify the task by its output.",
    "Name the failure that cannot ship.",
    "Check cost and cadence: decide how often you can afford each measurement, and keep its test "
    "data fixed.",
    "Set a threshold for a headline metric and for at least one guardrail.",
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
        "Recall is the share of the real positives that were found, so every miss lowers it. A "
        "model that flags everything has a recall of 1, so precision needs a floor.",
        "F1",
        "F1 treats precision and recall alike, but here a miss is worse than a false alarm.",
    ),
    Rule(
        "classification",
        "false-alarm",
        "a false alarm (bans, rejected claims)",
        Pick("precision, or Fβ with β < 1", ("precision",)),
        Pick("a recall floor", ("recall",)),
        "Precision is the share of the flags that are right. A model that flags only its surest "
        "case can have a precision of 1, so recall needs a floor.",
        "accuracy",
        "Accuracy counts a miss and a false alarm alike. When one class is much larger than the "
        "other, accuracy mostly describes that class.",
    ),
    Rule(
        "classification",
        "both",
        "low precision or low recall (both matter)",
        Pick("F1; accuracy only if the classes are balanced", ("f1",)),
        Pick("the worst slice", ("f1",), sliced=True),
        "F1 is high only when precision and recall both are. It is not a cost: if you know the "
        "price of each error, add up the prices instead. An overall score can hide a group that "
        "does badly, so check the worst slice too.",
        "accuracy",
        "When one class is rare, a model that always answers the common class has a high accuracy "
        "and finds nothing.",
    ),
    Rule(
        "scoring",
        "separation",
        "poor separation, with classes of similar size",
        Pick("ROC-AUC", ("roc_auc",)),
        Pick("precision and recall at the shipped threshold", ("precision", "recall")),
        "ROC-AUC measures how often a positive gets a higher score than a negative, so it needs "
        "no threshold. The product will use one threshold, so report precision and recall there "
        "too.",
        "accuracy at 0.5",
        "Accuracy at 0.5 judges one arbitrary threshold, so it can reject a model that separates "
        "the classes well.",
    ),
    Rule(
        "scoring",
        "rare-positives",
        "poor separation, with rare positives",
        Pick("PR-AUC", ("pr_auc",)),
        Pick("precision and recall at the shipped threshold", ("precision", "recall")),
        "PR-AUC needs no threshold, and it falls when false alarms outnumber the few positives. "
        "The product will use one threshold, so report precision and recall there too.",
        "ROC-AUC",
        "ROC-AUC uses the false positive rate, which divides by all the negatives. When there are "
        "very many negatives, even many false alarms give a small rate.",
    ),
    Rule(
        "regression",
        "large-miss",
        "one large error",
        Pick("RMSE, or the largest error", ("rmse",)),
        Pick("MAE", ("mae",)),
        "RMSE squares each error, so one large error counts for more than many small ones. MAE "
        "checks that the ordinary predictions do not get worse.",
        "MAE",
        "MAE rises just as much for six errors of 10 as for one error of 60.",
    ),
    Rule(
        "regression",
        "everyday-error",
        "everyday error",
        Pick("MAE", ("mae",)),
        Pick("RMSE", ("rmse",)),
        "MAE has the same units as the thing that you predict, and every unit of error counts the "
        "same. RMSE warns you if a few of the errors are very large.",
        "RMSE",
        "One unusual prediction can decide RMSE, whatever happens on ordinary days.",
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
        "The correlation is still perfect when every prediction is 50 too high.",
    ),
    Rule(
        "retrieval",
        "missed-evidence",
        "evidence never reaches the generator (RAG), or a patent or case is missed",
        Pick("recall@k", ("recall@{k}",)),
        Pick("precision@k", ("p@{k}",)),
        "Recall@k is the share of the relevant documents that are in the top k results, and only "
        "those can be used. Raising k never lowers recall, so precision@k checks how many useless "
        "results come with them.",
        "MRR",
        "MRR looks only at the first relevant result, so it does not notice that other relevant "
        "documents are missing.",
    ),
    Rule(
        "retrieval",
        "wasted-slots",
        "a scarce context window or a short page is wasted",
        Pick("precision@k", ("p@{k}",)),
        Pick("recall@k", ("recall@{k}",)),
        "Every irrelevant result in the top k lowers precision@k. Recall@k checks how many of the "
        "relevant documents are still found.",
        "recall@k",
        "Recall@k can be 1 even when most of the k results are irrelevant.",
    ),
    Rule(
        "retrieval",
        "not-on-top",
        "the one good answer is not on top",
        Pick("MRR", ("mrr",)),
        Pick("recall@k", ("recall@{k}",)),
        "MRR scores each query by 1 / rank of its first relevant result, so the score halves when "
        "the answer drops from first to second. Recall@k checks that the answer is on the page at "
        "all.",
        "precision@k",
        "Precision@k is the same whether the answer is first or last in the top k.",
    ),
    Rule(
        "retrieval",
        "bad-order",
        "graded results are badly ordered",
        Pick("nDCG@k", ("ndcg@{k}",)),
        Pick("recall@k", ("recall@{k}",)),
        "nDCG uses both the grade and the position of each result. Recall@k checks how many of "
        "the relevant documents were found at all.",
        "MAP",
        "MAP treats relevance as yes or no, so a perfect result and a barely useful one count the "
        "same.",
    ),
    Rule(
        "benchmark",
        "poor-ranking",
        "poor ranking overall",
        Pick("MAP", ("map",)),
        Pick("per-query results", ("ap",), sliced=True),
        "Average precision (AP) depends on the rank of every relevant document, and MAP is its "
        "mean over the queries. A mean can hide queries that fail, so look at them one by one.",
        "precision@10",
        "Precision@10 ignores the order within the top ten, and every result after the tenth.",
    ),
    Rule(
        "language-model",
        "next-token",
        "poor next-token prediction",
        Pick("cross-entropy, or perplexity"),
        Pick("a task metric"),
        "Cross-entropy scores the probability that the model gave to each token that really came "
        "next. A model can predict text well and still do your task badly, so measure the task "
        "too.",
        "MSE",
        "MSE measures the distance between numbers. Tokens are classes, so the distance between "
        "two token ids means nothing.",
    ),
    Rule(
        "translation",
        "unsupported-words",
        "words that the reference does not support",
        Pick("BLEU", ("bleu",)),
        Pick("latency and human review"),
        "BLEU counts how much of the output is in the reference, so every unsupported word lowers "
        "it. It cannot see meaning or speed, so people should read a sample, and latency needs a "
        "limit.",
        "ROUGE recall",
        "ROUGE recall divides by the length of the reference, so extra words never lower it.",
    ),
    Rule(
        "summary",
        "left-out",
        "content is left out",
        Pick("ROUGE recall", ("rouge-1-recall",)),
        Pick("length and faithfulness", ("rouge-1-precision",)),
        "ROUGE recall is the share of the reference that the summary covers. Adding words never "
        "lowers it, so limit the length, and check that the source supports each claim.",
        "BLEU",
        "BLEU's precisions divide by the length of the output, so they do not show which content "
        "was left out.",
    ),
    Rule(
        "short-answer",
        "wrong-answer",
        "a wrong answer",
        Pick("exact match", ("exact_match",)),
        Pick("token F1", ("token_f1",)),
        "Exact match gives no marks to an answer that is only nearly right. Token F1 gives part "
        "marks, so it shows whether the other answers are close or far off.",
        "BLEU",
        "An answer of fewer than four tokens has no 4-grams, so its BLEU is 0 even when it is "
        "right.",
    ),
    Rule(
        "code",
        "failing-tests",
        "a program fails its tests",
        Pick("pass@k"),
        Pick("latency"),
        "Pass@k runs the tests, and gives the chance that at least one of k samples passes them. "
        "More samples take longer to write and to test, so latency needs a limit.",
        "BLEU",
        "One wrong character can break a program that matches the reference almost word for word.",
    ),
    Rule(
        "open-ended",
        "paraphrase",
        "a right paraphrase is marked wrong",
        Pick("BERTScore, or a judge checked against people"),
        Pick("human review"),
        "BERTScore and a judge model can accept the same meaning in other words. Both can also "
        "accept a false text that looks similar, so people should read a sample.",
        "ROUGE",
        "ROUGE counts shared words, so a right answer in other words can score 0.",
    ),
    Rule(
        "rag",
        "unsupported-claim",
        "a claim that the context does not support",
        Pick("faithfulness"),
        Pick("context recall and latency"),
        "Faithfulness is the share of an answer's claims that the retrieved context supports. An "
        "answer can be faithful to a context that lacks the evidence, so check context recall "
        "too. More context takes longer to read, so latency needs a limit.",
        "answer relevance",
        "An invented answer can be exactly on the subject of the question.",
    ),
    Rule(
        "generation",
        "bad-text",
        "text that is wrong or unhelpful",
        Pick("BLEU for translation, ROUGE for summaries; or exact match, BERTScore or a judge"),
        Pick("latency and human review"),
        "Many different texts can be right, so compare the output with reference texts or ask a "
        "judge. These scores only estimate quality, so people should also read a sample from time "
        "to time.",
        "accuracy or F1 over classes",
        "Free text has no fixed set of classes to count.",
    ),
)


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
