"""A metric with its exact configuration, and what data of any kind must offer to be measured."""

import inspect
from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, Self

from metricbook.metrics.inputs import InputError
from metricbook.names import lookup
from metricbook.slices import LOWER_IS_BETTER, Function, Slices
from metricbook.working import Working

NOT_A_SCORE = ("roc_curve", "pr_curve", "best_threshold")

# The settings that a metric may have besides its name, and the types of each.
SETTINGS: dict[str, tuple[type, ...]] = {
    "average": (str,),
    "beta": (int, float),
    "clip": (int, float),
    "fn_cost": (int, float),
    "fp_cost": (int, float),
    "gain": (str,),
    "k": (int,),
    "positive": (str, int, bool),
    "predictors": (int,),
}


class Measure(NamedTuple):
    """A metric under the name that was typed, with every setting that it needs."""

    typed: str
    family: str
    function: Function
    settings: Mapping[str, Any]

    @classmethod
    def named(cls, typed: str, **settings: Any) -> Self:
        metric = lookup(typed)
        if metric.name in NOT_A_SCORE:
            raise InputError(f"{typed} is not a score. `metricbook explain` can show it.")
        for key, fixed in metric.settings.items():
            if settings.setdefault(key, fixed) != fixed:
                raise InputError(f"{typed} already sets {key} to {fixed}. Leave {key} out.")
        parameters = inspect.signature(metric.function).parameters
        if extra := [key for key in settings if key not in parameters]:
            raise InputError(f"{typed} has no setting {extra[0]}. Leave it out.")
        needed = [key for key in SETTINGS if key in parameters and key not in settings]
        if missing := [key for key in needed if parameters[key].default is inspect.Parameter.empty]:
            example = {"beta": "f2", "k": f"{typed}@10"}.get(missing[0])
            how = f"Put it in the name, as in {example}." if example else "A contract can set that."
            raise InputError(f"{typed} needs {' and '.join(missing)}. {how}")
        return cls(typed, metric.family, metric.function, settings)

    @property
    def lower_is_better(self) -> bool:
        return self.function in LOWER_IS_BETTER


class Data(Protocol):
    """A model's output beside the ground truth: all that the gate needs to know of either."""

    @property
    def summary(self) -> str:
        """What the data was taken to be, in a sentence or two."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What had to be decided while reading it."""

    def measure(self, measure: Measure) -> Working: ...

    def slices(self, measure: Measure, by: str) -> Slices: ...

    def truth_sha256(self) -> str:
        """A digest of the ground truth's values, whatever file they were saved in."""
