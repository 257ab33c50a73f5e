"""Evaluation metrics that show every step of their arithmetic.

Each metric returns a `Working`: use it as a number, or print it to see how it was reached.
"""

# To import a metric here is to export it.
# ruff: noqa: F401
# mypy: implicit-reexport

from .metrics import declaration as _declaration
from .metrics.accuracy import accuracy, balanced_accuracy, baseline_accuracy, cohen_kappa, mcc
from .metrics.answers import exact_match, token_f1
from .metrics.bleu import bleu
from .metrics.calibration import calibration_error
from .metrics.classification import f1, false_positive_rate, fbeta, precision, recall, specificity
from .metrics.counts import Confusion
from .metrics.curves import best_threshold, expected_cost, pr_auc, pr_curve, roc_auc, roc_curve
from .metrics.door import confusion
from .metrics.generation import bertscore, faithfulness, pass_at_k, percentile
from .metrics.inputs import InputError
from .metrics.losses import brier, cross_entropy, perplexity
from .metrics.overlap import rouge
from .metrics.proportions import mcnemar, two_proportion_test, wilson_interval
from .metrics.ranked_list import Ranking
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
from .metrics.regression import adjusted_r2, explained_variance, mae, mape, max_error, mse, r2, rmse
from .metrics.resampling import bootstrap
from .slices import by_slice
from .working import Working

__all__ = ["Confusion", "InputError", "Ranking", "Working", "by_slice", "confusion"]
__all__ += sorted(_declaration.METRICS)
