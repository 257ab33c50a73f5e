"""A metric with its exact configuration."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, Self

from metricbook.metrics.declaration import Metric
from metricbook.metrics.inputs import InputError

from ..names import lookup

_lookup = cache(lookup)  # a gate asks for the same metric for every slice or query


class Measure(NamedTuple):
    """A metric under the name that was typed, with every setting that it needs."""

    typed: str
    metric: Metric
    settings: Mapping[str, Any]

    @classmethod
    def named(cls, typed: str, **settings: Any) -> Self:
        metric, fixed = _lookup(typed)
        if metric.better is None:
            raise InputError(f"{typed} is not a score. `metricbook explain` can show it.")
        for key, value in fixed.items():
            if settings.setdefault(key, value) != value:
                raise InputError(f"{typed} already sets {key} to {value}. Leave {key} out.")
        if settings.get("average") == "binary":  # scikit-learn's word for no average
            del settings["average"]
        if extra := [key for key in settings if key not in metric.parameters]:
            raise InputError(f"{typed} has no setting {extra[0]}. Leave it out.")
        if missing := sorted(key for key in metric.required if key not in settings):
            example = {"beta": "f2", "k": f"{typed}@10"}.get(missing[0])
            how = f"Put it in the name, as in {example}." if example else "A contract can set that."
            raise InputError(f"{typed} needs {' and '.join(missing)}. {how}")
        return cls(typed, metric, settings)

    @property
    def kind(self) -> str:
        """What it is computed from: labels, scores, numbers, and so on."""
        return self.metric.inputs.kind

    @property
    def lower_is_better(self) -> bool:
        return self.metric.better == "lower"
