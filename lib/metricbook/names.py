"""Metric names as people type them: the library's own, short forms, and trec_eval's."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from unicodedata import normalize

from .messages import suggest
from .metrics import agreement, classification, curves, losses, ranking, regression
from .metrics.inputs import InputError

# What each family is computed from decides which data a command must hand it.
FAMILIES: dict[str, tuple[Callable[..., Any], ...]] = {
    "counts": (
        agreement.accuracy,
        agreement.baseline_accuracy,
        agreement.balanced_accuracy,
        classification.precision,
        classification.recall,
        classification.specificity,
        classification.false_positive_rate,
        classification.f1,
        classification.fbeta,
        agreement.mcc,
        agreement.cohen_kappa,
    ),
    "scores": (
        curves.roc_auc,
        curves.pr_auc,
        curves.roc_curve,
        curves.pr_curve,
        curves.expected_cost,
        curves.best_threshold,
    ),
    "regression": (
        regression.mse,
        regression.rmse,
        regression.mae,
        regression.max_error,
        regression.r2,
        regression.adjusted_r2,
        regression.explained_variance,
    ),
    "losses": (losses.cross_entropy, losses.brier, losses.perplexity),
    "ranking": (
        ranking.precision_at,
        ranking.recall_at,
        ranking.success_at,
        ranking.reciprocal_rank,
        ranking.r_precision,
        ranking.average_precision,
        ranking.dcg,
        ranking.ndcg,
    ),
    "rankings": (ranking.mrr, ranking.mean_average_precision),
}

_LIBRARY = {f.__name__: (family, f) for family, functions in FAMILIES.items() for f in functions}

_ALIASES = {
    "ap": "average_precision",
    "auc": "roc_auc",
    "fpr": "false_positive_rate",
    "kappa": "cohen_kappa",
    "log_loss": "cross_entropy",
    "map": "mean_average_precision",
    "recip_rank": "reciprocal_rank",
    "rprec": "r_precision",
    "rr": "reciprocal_rank",
    "sensitivity": "recall",
    "tpr": "recall",
}

# What a name means when a cut-off follows it, as in p@5, P_5 or P.5.
_AT_K = {
    "p": "precision_at",
    "precision": "precision_at",
    "recall": "recall_at",
    "success": "success_at",
    "ap": "average_precision",
    "map": "average_precision",
    "map_cut": "average_precision",
    "ndcg_cut": "ndcg",
} | {
    name: name
    for name in ("precision_at", "recall_at", "success_at", "average_precision", "dcg", "ndcg")
}


class Metric(NamedTuple):
    """A library function, and the arguments that its typed name fixes, such as k in `ndcg@5`."""

    family: str
    function: Callable[..., Any]
    settings: Mapping[str, Any]

    @property
    def name(self) -> str:
        return self.function.__name__


def lookup(typed: str) -> Metric:
    """The metric that a name means, in any letter case: `F2`, `macro_f1`, `ndcg@5`, `P_10`."""
    name = re.sub(r"[-\s]+", "_", normalize("NFKC", typed).strip().lower())
    settings: dict[str, Any] = {}
    if match := re.fullmatch(r"(macro|micro|weighted)_(precision|recall|f1|fbeta|f[\d.]+)", name):
        settings["average"], name = match.groups()
    if (match := re.fullmatch(r"(.+)[@_.](\d{1,9})", name)) and match[1] in _AT_K:
        name, settings["k"] = _AT_K[match[1]], int(match[2])
        if settings["k"] < 1:
            raise InputError(f"The cut-off in {typed} must be at least 1.")
    elif (match := re.fullmatch(r"f(\d{1,3}(\.\d+)?)", name)) and name != "f1":
        name, settings["beta"] = "fbeta", float(match[1])
    name = _ALIASES.get(name, name)
    if name not in _LIBRARY:
        raise InputError(_unknown(typed, name))
    return Metric(*_LIBRARY[name], settings)


def _unknown(typed: str, name: str) -> str:
    if name in _AT_K:
        return f"{typed} needs a cut-off, as in {typed}@10."
    stem, at, k = name.partition("@")
    if at and stem in _AT_K:
        return f"The cut-off in {typed} must be a whole number of up to 9 digits, as in {stem}@10."
    if at and _ALIASES.get(stem, stem) in _LIBRARY:
        return f"{stem} takes no cut-off. Leave out @{k}."
    k = k if k.isdigit() else "5"
    choices = [f"{start}@{k}" for start in _AT_K] if at else [*_LIBRARY, *_ALIASES]
    hint = suggest(f"{stem}@{k}" if at else name, choices)
    return " ".join(
        filter(None, [f"No metric is named {typed!r}.", hint, "`metricbook explain` lists them."])
    )
