"""Evaluation metrics that show every step of their arithmetic.

Each metric returns a `Working`: use it as a number, or print it to see how it was reached.
"""

from .metrics.agreement import accuracy, balanced_accuracy, baseline_accuracy, cohen_kappa, mcc
from .metrics.classification import f1, false_positive_rate, fbeta, precision, recall, specificity
from .metrics.counts import Confusion, confusion
from .metrics.curves import best_threshold, expected_cost, pr_auc, pr_curve, roc_auc, roc_curve
from .metrics.inputs import InputError
from .metrics.losses import brier, cross_entropy, perplexity
from .metrics.ranking import (
    average_precision,
    dcg,
    mean_average_precision,
    mrr,
    ndcg,
    precision_at,
    r_precision,
    recall_at,
    reciprocal_rank,
    success_at,
)
from .metrics.regression import adjusted_r2, explained_variance, mae, max_error, mse, r2, rmse
from .metrics.results import Ranking
from .slices import by_slice
from .working import Working

__all__ = [
    "Confusion",
    "InputError",
    "Ranking",
    "Working",
    "accuracy",
    "adjusted_r2",
    "average_precision",
    "balanced_accuracy",
    "baseline_accuracy",
    "best_threshold",
    "brier",
    "by_slice",
    "cohen_kappa",
    "confusion",
    "cross_entropy",
    "dcg",
    "expected_cost",
    "explained_variance",
    "f1",
    "false_positive_rate",
    "fbeta",
    "mae",
    "max_error",
    "mcc",
    "mean_average_precision",
    "mrr",
    "mse",
    "ndcg",
    "perplexity",
    "pr_auc",
    "pr_curve",
    "precision",
    "precision_at",
    "r2",
    "r_precision",
    "recall",
    "recall_at",
    "reciprocal_rank",
    "rmse",
    "roc_auc",
    "roc_curve",
    "specificity",
    "success_at",
]
