"""What is known about each metric. It is stated once, above the metric's function.

The commands, the contracts and the review table all read `METRICS`, and keep no list of their own.
"""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ..chapters import TOPICS, Chapter
from .inputs import Function, either_words


class Inputs(NamedTuple):
    """A kind of data: what a metric's first arguments hold, and an example of each."""

    kind: str
    columns: tuple[str, ...]
    example: tuple[Any, ...] = ()
    optional: tuple[str, ...] = ()


FOUR_ROWS = (1, 0, 1, 0), (0.8, 0.4, 0.35, 0.1)

LABELS = Inputs("labels", ("actual", "predicted"))  # or one Confusion
SCORES = Inputs("scores", ("actual", "scores"), FOUR_ROWS)
PROBABILITIES = Inputs("probabilities", ("actual", "probabilities"), FOUR_ROWS)
NUMBERS = Inputs("numbers", ("actual", "predicted"))
RANKING = Inputs("ranking", ("ranking",))
RANKINGS = Inputs("rankings", ("rankings",))
REFUND = "the refund arrives within five working days", "the refund arrives within five days"
TEXTS = Inputs("texts", ("reference", "candidate"), REFUND)


@dataclass(frozen=True, eq=False)
class Metric:
    """A metric's function and its facts. `rewards`, `use` and `trap` are whole sentences."""

    function: Callable[..., Any]
    title: str
    task: str
    topic: str  # of the chapter that teaches it
    inputs: Inputs
    formula: str
    rewards: str
    use: str
    trap: str
    low: float = 0
    high: float = 1
    # "neither" is for a number that describes the data, and None for what is not a score.
    better: Literal["higher", "lower", "neither"] | None = "higher"
    aliases: tuple[str, ...] = ()  # as a book writes them
    at_k: tuple[str, ...] = ()  # names that mean this metric only before a cut-off, as in p@5
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # names with settings
    example: Mapping[str, Any] = field(default_factory=dict)  # settings to show it with
    any_classes: bool = False  # it needs no positive class
    graded: bool = False  # it uses a document's grade, and not only whether it is relevant
    per_query: Callable[..., Any] | None = None  # the metric that it is the mean of
    in_slices: str = ""  # what to keep in mind when slices are compared by it

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def chapter(self) -> Chapter:
        return TOPICS[self.topic]

    @property
    def range(self) -> str:
        low, high = (f"{end:g}".replace("-", "−") for end in (self.low, self.high))
        if self.high == math.inf:
            return "any number" if self.low == -math.inf else f"{low} or more"
        return f"at most {high}, with no floor" if self.low == -math.inf else f"{low} to {high}"

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        """The function's parameters after those that take the data."""
        every = list(inspect.signature(self.function).parameters.values())
        rest = every[len(self.inputs.columns) :]
        return {each.name: each for each in rest if each.kind != each.VAR_KEYWORD}

    @property
    def required(self) -> list[str]:
        """Those of the parameters that have no default."""
        return [key for key, each in self.parameters.items() if each.default is each.empty]


METRICS: dict[str, Metric] = {}  # by the function's name


def declare(title: str, **facts: Any) -> Callable[[Function], Function]:
    """Enter a function in `METRICS` with these facts. One with `positive` takes `pos_label` too."""

    def enter(function: Function) -> Function:
        if "positive" in function.__annotations__:
            function = either_words(function)
        METRICS[function.__name__] = Metric(function, title, **facts)
        return function

    return enter


def declared(function: object) -> Metric | None:
    """The facts about a function of the library, or None for any other."""
    return next((metric for metric in METRICS.values() if metric.function is function), None)
