"""`metricbook explain`: one metric's working, on numbers typed at the command line."""

import inspect
import re
import textwrap
from collections.abc import Callable
from typing import Any, TypeVar

import click

from metricbook import examples
from metricbook.metrics.counts import Confusion
from metricbook.metrics.inputs import InputError
from metricbook.metrics.results import Ranking
from metricbook.names import FAMILIES, Metric, lookup
from metricbook.working import Table, Working, show
from metricbook.working.text import table_as_text

from ..terminal import echo

SETTINGS = (
    *("beta", "average", "positive", "labels", "clip", "predictors"),
    *("k", "gain", "threshold", "fp_cost", "fn_cost"),
)
COUNTS = ("tp", "fp", "fn", "tn")
FLAGS = {"y_true": "--actual", "y_pred": "--predicted", "token_probabilities": "--probabilities"}

Command = TypeVar("Command", bound=Callable[..., Any])


def _number(text: str) -> float:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        raise ValueError(f"{text!r} is not a number. Separate numbers with commas.") from None
    return int(number) if number.is_integer() else number


def _label(text: str) -> float | str:
    """A number where it reads as one, so that 1 and 1.0 are the same class."""
    word = text.strip()
    if word.lower() in ("true", "false"):
        return word.lower() == "true"
    try:
        return _number(word)
    except ValueError:
        return word


def _list_of(item: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    def read(text: str) -> list[Any]:
        cells = [cell.strip() for cell in text.split(",")] if text.strip() else []
        if "" in cells:
            raise ValueError(f"value {cells.index('') + 1} is blank. Remove the extra comma.")
        return [item(cell) for cell in cells]

    return read


def _lists(
    name: str, help: str, item: Callable[[str], Any] = _label, **more: Any
) -> Callable[[Command], Command]:
    return click.option(name, type=_list_of(item), metavar="LIST", help=help, **more)


@click.command(short_help="Show a metric's working on your numbers.")
@click.argument("name", metavar="METRIC", required=False)
@click.option("--tp", type=int, help="True positives.")
@click.option("--fp", type=int, help="False positives.")
@click.option("--fn", type=int, help="False negatives.")
@click.option("--tn", type=int, help="True negatives.")
@_lists("--actual", "The true labels or values.")
@_lists("--predicted", "The predicted labels or values.")
@_lists("--scores", "A score for each row.", _number)
@_lists(
    "--probabilities",
    "One for each row; or repeat it, with one for each class.",
    _number,
    multiple=True,
)
@_lists(
    "--positions",
    "Ranks of the relevant results. Repeat it for each query.",
    _number,
    multiple=True,
)
@click.option("--relevant", type=int, multiple=True, help="How many relevant documents exist.")
@click.option("--length", type=int, multiple=True, help="How many results were returned.")
@_lists("--grades", "Grades in rank order. Repeat it for each query.", multiple=True)
@_lists("--judged", "Grades of every relevant document that exists.", multiple=True)
@click.option("--positive", type=_label, metavar="LABEL", help="The positive class.")
@_lists("--labels", "The classes, in the order of each --probabilities.")
@click.option("--average", metavar="HOW", help="macro, micro or weighted.")
@click.option("--beta", type=float, help="The β of Fβ.")
@click.option("--threshold", type=float, help="Flag the scores at or above this.")
@click.option("--fp-cost", type=float, help="The price of a false alarm.")
@click.option("--fn-cost", type=float, help="The price of a miss.")
@click.option("--clip", type=float, help="Keep probabilities this far from 0 and 1.")
@click.option("--predictors", type=int, help="The number of predictors, for adjusted R².")
@click.option("-k", "--k", type=int, help="The cut-off rank; or write it as in p@5.")
@click.option("--gain", metavar="HOW", help="linear or exponential.")
def explain(name: str | None, **options: Any) -> None:
    """Show the working of METRIC. Without METRIC, list the metrics; without data, use an example.

    \b
      metricbook explain f1 --tp 30 --fp 20 --fn 10
      metricbook explain r2 --actual 120,150,130 --predicted 110,155,140
      metricbook explain ndcg@5 --positions 1,4,8 --relevant 3
    """
    if name is None:
        echo(_catalogue())
        return
    metric = lookup(name)
    data = {key: value for key, value in options.items() if value is not None and value != ()}
    settings = {key: data.pop(key) for key in SETTINGS if key in data}
    for key, fixed in metric.settings.items():
        if settings.setdefault(key, fixed) != fixed:
            raise InputError(f"{name} already sets {_flag(key)} to {fixed}. Leave the option out.")

    heading = ""
    if data:
        arguments = _arguments(metric, data, settings.get("k", 0))
    else:
        source, arguments, defaults = _example(metric, "average" in settings)
        settings = {k: v for k, v in defaults.items() if k in _parameters(metric)} | settings
        heading = f"On {source}. See --help to use your own numbers.\n\n"
    _check(metric, settings, unused=data)
    try:
        result = metric.function(*arguments, **settings)
    except InputError as error:
        raise InputError(_in_flags(str(error))) from None
    echo(heading + (str(result) if isinstance(result, Working) else _curve(result)))


def _arguments(metric: Metric, data: dict[str, Any], k: int) -> list[Any]:
    """The metric's data, taken out of `data`."""

    def take(*keys: str, otherwise: str = "") -> list[Any]:
        if missing := [key for key in keys if key not in data]:
            raise InputError(f"{metric.name} needs {_flags(missing)}{otherwise}.")
        return [data.pop(key) for key in keys]

    from_counts = metric.family == "counts" or metric.name == "expected_cost"
    if from_counts and data.keys() & COUNTS:
        tp, fp, fn = take("tp", "fp", "fn")
        return [Confusion(tp=tp, fp=fp, fn=fn, tn=data.pop("tn", None))]
    if metric.name == "baseline_accuracy" and "predicted" not in data:
        return take("actual")
    if metric.family == "counts" or (from_counts and "predicted" in data):
        return take("actual", "predicted", otherwise=", or the counts --tp, --fp, --fn and --tn")
    if metric.family == "scores":
        return take("actual", "scores")
    if metric.family == "regression":
        return take("actual", "predicted")
    if metric.family == "losses":
        *actual, rows = take(*["actual"] * (metric.name != "perplexity"), "probabilities")
        return [*actual, rows[0] if len(rows) == 1 else list(rows)]
    rankings = _rankings(metric, data, k)
    if metric.family == "ranking" and len(rankings) > 1:
        raise InputError(f"{metric.name} takes one list. For several queries, use map or mrr.")
    return [rankings] if metric.family == "rankings" else rankings


def _rankings(metric: Metric, data: dict[str, Any], k: int) -> list[Ranking]:
    def per_query(key: str, queries: int) -> list[Any]:
        values = list(data.pop(key, [None]))
        if len(values) not in (1, queries):
            raise InputError(f"Give {_flag(key)} once, or once for each of the {queries} lists.")
        return values * (queries // len(values))

    if lists := data.pop("positions", None):
        data.setdefault("length", [max(k, 1, *ranks) for ranks in lists])
        sizes = per_query("length", len(lists)), per_query("relevant", len(lists))
        return list(map(Ranking.from_positions, lists, *sizes))
    if lists := data.pop("grades", None):
        return list(map(Ranking, lists, per_query("judged", len(lists))))
    raise InputError(f"{metric.name} needs --positions (with --relevant) or --grades.")


def _example(metric: Metric, averaged: bool) -> tuple[str, list[Any], dict[str, Any]]:
    """Constructed data that suits the metric: what it is, the arguments, and some settings."""
    settings = {"beta": 2, "fp_cost": 1, "fn_cost": 20, "predictors": 1, "k": 5}
    if averaged:
        return "six constructed rows", [list("aaabbc"), list("aabbcc")], settings
    if metric.family == "counts" or metric.name == "expected_cost":
        return "the moderation example", [examples.STRICT], settings
    if metric.family == "regression":
        tickets = [examples.TICKETS_ACTUAL, examples.TICKETS_PREDICTED]
        return "the tickets example", tickets, settings
    if metric.family == "ranking":
        whole_list = metric.name == "average_precision"
        return "the retrieval example", [examples.RETRIEVAL], {} if whole_list else settings
    if metric.family == "rankings":
        return "two constructed queries", [[examples.RETRIEVAL, Ranking([0, 1, 1])]], settings
    rows = [[1, 0, 1, 0], [0.8, 0.4, 0.35, 0.1]]
    return "four constructed rows", rows[1:] if metric.name == "perplexity" else rows, settings


def _check(metric: Metric, settings: dict[str, Any], unused: dict[str, Any]) -> None:
    parameters = _parameters(metric)
    if extra := [*unused, *(key for key in settings if key not in parameters)]:
        raise InputError(f"{metric.name} has no use for {_flags(extra)} here. Leave that out.")
    needed = [key for key, required in parameters.items() if required and key in SETTINGS]
    if missing := [key for key in needed if key not in settings]:
        raise InputError(f"{metric.name} needs {_flags(missing)}.")


def _parameters(metric: Metric) -> dict[str, bool]:
    """The metric's parameters, and whether each is required."""
    parameters = inspect.signature(metric.function).parameters
    return {key: parameter.default is parameter.empty for key, parameter in parameters.items()}


def _curve(curve: Any) -> str:
    first, second, _ = curve._fields
    rows = tuple((show(t, 6), show(a), show(b)) for a, b, t in zip(*curve, strict=True))
    return table_as_text(Table(("flag from", first, second), rows))


def _catalogue() -> str:
    lines = [
        textwrap.fill(
            ", ".join(function.__name__ for function in functions),
            80,
            initial_indent=f"{family:<12}",
            subsequent_indent=" " * 12,
        )
        for family, functions in FAMILIES.items()
    ]
    short = "Short forms work too: f2, macro_f1, p@5, recall@5, ndcg@5, map, P_10, Rprec."
    return "\n".join([*lines, "", short, "Try: metricbook explain f1 --tp 30 --fp 20 --fn 10"])


def _in_flags(message: str) -> str:
    """A message of the library's, with its arguments named as this command names them."""
    message = re.sub(r"(\w+)\[(\d+)\]", lambda m: f"value {int(m[2]) + 1} of {m[1]}", message)
    message = re.sub(rf"\b({'|'.join(SETTINGS)})=(?![\w'])", lambda m: _flag(m[1]), message)
    return re.sub("|".join(FLAGS), lambda m: FLAGS[m[0]], message)


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def _flags(keys: list[str]) -> str:
    return " and ".join(map(_flag, keys))
