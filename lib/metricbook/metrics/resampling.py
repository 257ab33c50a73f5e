"""The bootstrap: an interval for any metric, from drawing the test set again out of itself."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from ..working import Table, Working, given, show, step
from . import columns, corpus, door, inputs
from .classification import f1
from .columns import Argument
from .counts import Matrix
from .curves import pr_auc, roc_auc
from .declaration import Inputs, declared
from .inputs import InputError, Labels
from .proportions import Interval, of_samples

MOST_RESAMPLES = 100_000
FEW_ROWS, FEW_DIFFERENCES = 30, 10
STRICT = [1] * 40 + [0] * 960, [1] * 30 + [0] * 10 + [1] * 20 + [0] * 940

Scorer = Callable[[Any], Any]  # one system's score on a draw, which is a NumPy array


@of_samples(
    "bootstrap",
    aliases=("bootstrap interval", "paired bootstrap"),
    inputs=Inputs("any metric", ("metric", "actual", "predicted"), (f1, *STRICT)),
    low=-math.inf,
    high=math.inf,
    formula="the middle 95% of the metric's values on rows drawn again with replacement",
    rewards="It is narrower when the score depends less on which rows were in the test set.",
    use="Use it for an interval on any metric, or on the difference between two systems.",
    trap="It is too narrow with few rows or related rows, and it fails for a largest value.",
)
def bootstrap(
    metric: Callable[..., Any],
    y_true: Labels,
    y_pred: Labels,
    against: Labels | None = None,
    resamples: int = 1000,
    seed: int = 0,
    **settings: Any,
) -> Interval:
    """A 95% percentile interval for a metric, such as `mb.f1`. It has `.low` and `.high`.

    With `against`, a second system's outputs, it is for the first's score minus the second's, and
    both are scored on the same draws. Other settings, such as `beta`, go to the metric. A metric of
    your own takes one `Confusion`, or `(y_true, y_pred)`.
    """
    if isinstance(metric, partial) and not metric.args:
        settings, metric = metric.keywords | settings, metric.func
    facts = declared(metric)
    of_rows = facts and facts.better and facts.inputs.columns[0] in ("actual", "reference")
    if not callable(metric) or (facts and not of_rows):
        raise InputError("metric must be a metric of rows, such as mb.f1 or mb.mae, uncalled.")
    of_counts = not facts and inputs.takes_one_argument(metric, settings)
    settings = inputs.in_our_words(settings) if facts or of_counts else settings
    if facts and not set(facts.required) <= set(settings) <= set(facts.parameters):
        takes = [f"{k}= (needed)" if k in facts.required else f"{k}=" for k in facts.parameters]
        raise InputError(f"The settings of {facts.name} are: {', '.join(takes) or 'none'}.")
    of_scores = bool(facts and facts.inputs.kind in ("scores", "probabilities"))
    actual, outputs, settled = Argument("y_true", y_true), [], []
    for name, values in [("y_pred", y_pred), ("against", against)][: 1 if against is None else 2]:
        truth, output, own = actual, Argument(name, values), settings
        columns.same_length(truth, output)
        if of_scores or ((facts or of_counts) and settings.get("threshold") is not None):
            takes_labels = bool(facts and "labels" in facts.parameters)
            truth, output, own = door.for_parts(truth, output, settings, takes_labels)
        outputs.append(output)
        settled.append(own)
    settings = settled[0]
    if settings != settled[-1]:
        raise InputError("against must have the same columns as y_pred, in the same order.")

    score, of_labels = partial(metric, **settings), facts and facts.inputs.kind == "labels"
    if of_counts:
        score, of_labels = partial(_on_confusion, metric, **settings), True
    whole = [_named(metric, score(truth.cells, outputs[0].cells))]  # this refuses bad input
    if against is not None:
        try:
            whole.append(_named(metric, score(truth.cells, outputs[1].cells)))
        except InputError as error:
            raise InputError(f"With against in place of y_pred, {error}") from None

    rows: int | list[int] = len(truth)
    scorers: list[Scorer] = []  # a quick way to score a draw, where there is one
    if of_labels and settings.get("threshold") is None and not truth.is_indicators:
        kinds = Counter(zip(*(x.labels().tolist() for x in (truth, *outputs)), strict=True))
        scorers = [partial(_on_counts, score, list(kinds), i + 1) for i in range(len(outputs))]
        rows = list(kinds.values())
    elif facts and facts.inputs.kind == "texts":
        counted = (corpus.statistics(metric, truth.cells, x.cells, **settings) for x in outputs)
        scorers = [on_sums(*each) for each in counted]
    elif facts:
        is_area = metric in (roc_auc, pr_auc) and not outputs[0].width
        if is_area or settings.get("positive") is not None:  # a draw may lack that label
            flags = door.is_positive(truth, settings.pop("positive", None))
            truth, score = Argument(truth.name, flags.cells), partial(metric, **settings)
        with columns.in_floats():  # into arrays, once
            truth, *outputs = (Argument(x.name, x.column().cells) for x in (truth, *outputs))
        scorers = [on_sorted(metric, truth.cells, x.cells) for x in outputs if is_area]
    plain: list[Any] = [lambda at, x=x: score(truth.take(at), x.take(at)) for x in outputs]
    drawn = on_draws(scorers or plain, rows, resamples, seed, as_places=not scorers)
    unlike = filter(None, map(_differ, outputs[0].cells, outputs[-1].cells))
    differing = None if against is None else sum(islice(unlike, FEW_DIFFERENCES))
    return interval_of(whole, drawn, len(truth), seed, differing)


def on_draws(
    scorers: list[Scorer], rows: int | list[int], resamples: int, seed: int, as_places: bool = False
) -> list[list[float]]:
    """The scores on each draw, which counts each row or kind of row, or lists rows `as_places`."""
    import numpy as np

    if (resamples := inputs.whole("resamples", resamples, low=40)) > MOST_RESAMPLES:
        raise InputError(f"resamples is {resamples:,}, and the limit is {MOST_RESAMPLES:,}.")
    if (n := rows if isinstance(rows, int) else sum(rows)) < 2:
        raise InputError("A bootstrap needs at least two rows to draw from.")
    rng = np.random.default_rng(inputs.whole("seed", seed))
    if isinstance(rows, int):
        places = (rng.integers(n, size=n) for _ in range(resamples))
        draws = places if as_places else (np.bincount(each, minlength=n) for each in places)
    else:
        draws = (rng.multinomial(n, np.divide(rows, n)) for _ in range(resamples))
    with columns.in_floats(), np.errstate(all="ignore"):
        return [[_value(scorer, draw) for scorer in scorers] for draw in draws]


def interval_of(
    whole: list[Working], drawn: list[list[float]], n: int, seed: int, differing: int | None = None
) -> Interval:
    """For one system or the gap between two, from their scores on all n rows and on each draw."""
    score, name, resamples = whole[0], whole[0].name, len(drawn)
    if len(whole) == 2:
        gap = whole[0].called("first") - whole[1].called("second")
        score = step("difference", gap, unless="both scores are infinite")
    values = (first - sum(second) for first, *second in drawn)
    kept = [] if score.undefined else sorted(x for x in values if not math.isnan(x))
    lost = f"{name} is undefined on {resamples - len(kept)} of the {resamples} resamples"
    if len(kept) < resamples / 2:
        return Interval(**vars(score.reads(f"There is no interval: {lost}.")))

    place = math.ceil(len(kept) * 25 / 1000)
    low, high = kept[place - 1], kept[-place]
    result = score.after(_InOrder(score.name, kept, place)).reads(
        f"The {n} rows were resampled {resamples} times, with seed {seed}. "
        + _reading(name, low, high, len(whole) == 2, differing)
    )
    result = result.noting(f"{lost}, which are left out.", when=len(kept) < resamples)
    narrow = "so the interval is likely to be too narrow."
    result = result.noting(f"There are under {FEW_ROWS} rows, {narrow}", when=n < FEW_ROWS)
    result = result.noting(f"Nearly all resamples score the same, {narrow}", when=low == high)
    return Interval(**vars(result), low=low, high=high, results=kept)


def on_sums(rows: Any, formula: Callable[[Any], Any]) -> Scorer:
    """For a metric that is a formula of totals, to which each row adds one or several numbers."""
    import numpy as np

    table = np.array(rows, float)
    return lambda times: formula(np.einsum("i,i...", times, table))


def on_sorted(metric: Callable[..., Any], actual: Any, scores: Any) -> Scorer:
    """For ROC-AUC and PR-AUC, with the scores sorted once and not again for each draw."""
    import numpy as np

    from .long import LongColumn

    order = scores.argsort()
    rows = order[actual[order]], order[~actual[order]]  # the positives, and the negatives
    below = cache(lambda kind, side: scores[rows[kind]].searchsorted(scores[rows[0]], side))

    class Drawn(LongColumn):  # the positives' cells are their places in sorted order
        def __init__(self, kind: int, times: Any) -> None:
            self.kind, self.running = kind, np.zeros(len(times) + 1, int)
            times.cumsum(out=self.running[1:])
            self.cells = None if kind else np.arange(len(times)).repeat(times)

        def __len__(self) -> int:
            return int(self.running[-1])

        def backwards(self) -> LongColumn:
            return LongColumn(self.cells)  # only for a table of the working, which is not shown

        def count_below(self, limits: Any, side: str = "left") -> LongColumn:
            return LongColumn(self.running.take(below(self.kind, side)).take(limits.cells))

    return lambda times: metric(Drawn(0, times.take(rows[0])), Drawn(1, times.take(rows[1])))


class _InOrder(NamedTuple):
    """The resamples' values from low to high, and the place of the interval's low end."""

    name: str
    values: list[float]
    place: int

    def table(self) -> Table:
        last = len(self.values)
        places = {"lowest": 1, "low": self.place, "high": last + 1 - self.place, "highest": last}
        rows = ((word, str(at), show(self.values[at - 1])) for word, at in places.items())
        return Table(("resample", "place in order", self.name), tuple(rows))


def _reading(name: str, low: float, high: float, paired: bool, differing: int | None) -> str:
    span = f"is the middle 95% of the results: {show(low)} to {show(high)}."
    if not paired:
        return f"The interval for {name} {span}"
    verdict = "That includes 0, so this data cannot tell the two apart."
    if not low <= 0 <= high:
        side = "higher" if low > 0 else "lower"
        verdict = f"That leaves out 0, so this data shows that the first's {name} is {side}."
        if differing is not None and differing < FEW_DIFFERENCES:
            verdict = f"That leaves out 0, but they differ on too few rows ({differing}) to tell."
    return f"The interval for the difference in {name} {span} {verdict}"


def _named(metric: object, score: Any) -> Working:
    """A score without its working, which would bury the bootstrap's."""
    name = getattr(metric, "__name__", "score").replace("<lambda>", "score")
    if not isinstance(score, Working):
        score = given("", inputs.number("the metric's result", score) if score == score else score)
    return step(score.name or name, Working(score.value), unless=score.undefined or "")


def _differ(first: Any, second: Any) -> bool:
    return bool(any(unlike) if getattr(unlike := first != second, "ndim", 0) else unlike)


def _value(scorer: Scorer, drawn: Any) -> float:
    try:
        return float(scorer(drawn))
    except (ZeroDivisionError, ValueError):  # it ran on all the rows, so this draw has no score
        return math.nan


def _on_confusion(metric: Callable[..., Any], *data: Any, **settings: Any) -> Any:
    counting = {key: settings.pop(key) for key in ("positive", "threshold") if key in settings}
    return metric(door.confusion(*data, **counting), **settings)


def _on_counts(score: partial[Any], kinds: list[Any], system: int, drawn: Any) -> Any:
    """Labels need only be counted, so the time does not grow with the number of rows."""
    pairs: Counter[tuple[Any, Any]] = Counter()
    for kind, count in zip(kinds, drawn.tolist(), strict=True):
        if count or not score.keywords.get("average"):  # the positive class must stay known
            pairs[kind[0], kind[system]] += count
    return score(Matrix(pairs), ())
