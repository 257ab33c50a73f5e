"""`metricbook explain`: a term's entry, and a metric's working on an example or on your numbers."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from metricbook import examples
from metricbook.metrics.counts import Confusion
from metricbook.metrics.declaration import METRICS, Metric
from metricbook.metrics.inputs import InputError
from metricbook.metrics.ranked_list import Ranking
from metricbook.working import Table, Working, show
from metricbook.working.text import table_as_text

from .. import glossary
from ..names import lookup
from ..tables import tidy
from ..tables.numbers import as_number
from ..terminal import echo, paragraph
from .options import flag, typed

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

COUNTS = ("tp", "fp", "fn", "tn")
FLAGS = {"y_true": "--actual", "y_pred": "--predicted", "token_probabilities": "--probabilities"}

# What to show a metric on, where a worked example suits it. Other inputs bring their own example.
WORKED: dict[str, tuple[str, list[Any]]] = {
    "labels": ("the moderation example", [examples.STRICT]),
    "numbers": ("the tickets example", [examples.TICKETS_ACTUAL, examples.TICKETS_PREDICTED]),
    "ranking": ("the retrieval example", [examples.RETRIEVAL]),
    "rankings": ("two constructed queries", [[examples.RETRIEVAL, Ranking([0, 1, 1], [1, 1])]]),
}
MANY_CLASSES = "six constructed rows", [list("aaabbc"), list("aabbcc")]
MANY_PROBABILITIES = (
    "four constructed rows",
    [[0, 1, 2, 0], [[0.7, 0.2, 0.1], [0.1, 0.8, 0.1], [0.3, 0.3, 0.4], [0.2, 0.5, 0.3]]],
)


def _number(text: str) -> float:
    if (number := as_number(text)) is None:
        raise ValueError(f"{text!r} is not a number. Separate numbers with commas.")
    return int(number) if number.is_integer() else number


def _label(text: str) -> float | str:
    """A number where it reads as one, so that 1 and 1.0 are the same class."""
    word = text.strip()
    if word.lower() in ("true", "false"):
        return word.lower() == "true"
    return word if as_number(word) is None else _number(word)


def _metric(name: str) -> Callable[..., Any]:
    metric, settings = lookup(name)
    return partial(metric.function, **settings)


def _list_of(item: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    def read(text: str) -> list[Any]:
        cells = [cell.strip() for cell in text.split(",")] if text.strip() else []
        if "" in cells:
            raise ValueError(f"value {cells.index('') + 1} is blank. Remove the extra comma.")
        return [item(cell) for cell in cells]

    return read


def _lists(name: str, help: str, item: Callable[[str], Any] = _label, **more: Any) -> Decorator:
    return click.option(name, type=_list_of(item), metavar="LIST", help=help, **more)


_rows = partial(_lists, item=_number, multiple=True)  # an option that is repeated for each row


@click.command(short_help="Look up a term, or work a metric on your numbers.")
@click.argument("term", nargs=-1)
@click.option("--tp", type=int, help="True positives.")
@click.option("--fp", type=int, help="False positives.")
@click.option("--fn", type=int, help="False negatives.")
@click.option("--tn", type=int, help="True negatives.")
@_lists("--actual", "The true labels or values.")
@_lists("--predicted", "The predicted labels or values.")
@_lists("--scores", "A score for each row.", _number)
@_rows("--probabilities", "One for each row; or repeat it, with one for each class.")
@_rows("--positions", "Ranks of the relevant results. Repeat it for each query.")
@click.option("--relevant", type=int, multiple=True, help="How many relevant documents exist.")
@click.option("--length", type=int, multiple=True, help="How many results were returned.")
@_lists("--grades", "Grades in rank order. Repeat it for each query.", multiple=True)
@_lists("--judged", "Grades of every relevant document that exists.", multiple=True)
@click.option("--reference", multiple=True, help="A right text. Repeat it for alternatives.")
@click.option("--candidate", help="The text to score.")
@_rows("--similarities", "One candidate token's row. Repeat it for each.")
@click.option("--kind", metavar="HOW", help="1, 2, L or Lsum, for ROUGE.")
@click.option("--measure", metavar="HOW", help="f1, recall or precision.")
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
@click.option("--metric", type=_metric, metavar="NAME", help="The metric to bootstrap.")
@_lists("--against", "A second system's predictions, for the bootstrap.")
def explain(term: tuple[str, ...], **options: Any) -> None:
    """Look up TERM, which is a metric or a word from the lessons. With numbers, show the metric's
    working on them. Without TERM, list the terms.

    \b
      metricbook explain type I error
      metricbook explain f1 --tp 30 --fp 20 --fn 10
      metricbook explain r2 --actual 120,150,130 --predicted 110,155,140
      metricbook explain ndcg@5 --positions 1,4,8 --relevant 3
    """
    if not term:
        echo(_catalogue())
        return
    name = tidy(" ".join(term))
    entries = "\n\n".join(map(str, glossary.entries(name)))
    data = typed(options)
    if named := glossary.metric_named(name):
        echo(_working(name, *named, data, entries))
    elif data:
        raise InputError(
            f"{name} is not a metric that can be computed. Leave out {_flags([*data])}."
        )
    else:
        echo(entries)


def _working(
    name: str, metric: Metric, fixed: dict[str, Any], data: dict[str, Any], entry: str
) -> str:
    """The working on `data` or, if that holds only settings, the entry and then an example."""
    arguments, settings, source = call_of(name, metric, fixed, data)
    heading = f"{entry}\n\nOn {source}. See --help to use your own numbers.\n\n" if source else ""
    try:
        result = metric.function(*arguments, **settings)
    except InputError as error:
        raise InputError(in_flags(str(error))) from None
    text = str(result) if isinstance(result, Working) else _curve(result)
    return heading + re.sub(r"\b(relevant|judged)=\.", r"--\1.", text)


def call_of(
    name: str, metric: Metric, fixed: dict[str, Any], options: dict[str, Any]
) -> tuple[list[Any], dict[str, Any], str]:
    """The metric's arguments and settings. If no option holds data, also the example used."""
    data = typed(options)
    settings = {key: data.pop(key) for key in list(data) if _is_setting(key, metric)}
    for key, value in fixed.items():
        if settings.setdefault(key, value) != value:
            raise InputError(f"{name} already sets {flag(key)} to {value}. Leave the option out.")

    source = ""
    if data:
        arguments = _arguments(metric, data, settings.get("k", 0))
    else:
        own = "constructed data", list(metric.inputs.example)
        worked = WORKED.get(metric.inputs.kind, own)
        many = MANY_CLASSES if metric.inputs.kind == "labels" else MANY_PROBABILITIES
        averaged = "average" in settings and settings["average"] != "binary"
        source, arguments = many if averaged else worked
        settings = dict(metric.example) | settings
    # The bootstrap takes any setting, and hands it on to its metric.
    known = settings if "metric" in metric.inputs.columns else metric.parameters
    if extra := [*data, *(key for key in settings if key not in known)]:
        raise InputError(f"{metric.name} has no use for {_flags(extra)} here. Leave that out.")
    if missing := [key for key in metric.required if key not in settings]:
        raise InputError(f"{metric.name} needs {_flags(missing)}.")
    return arguments, settings, source


def _add_other_options() -> None:
    """Any input or setting that has no option above gets one, of the type that its example has."""
    for metric in METRICS.values():
        samples = dict(zip(metric.inputs.columns, metric.inputs.example, strict=False))
        samples |= {key: metric.example.get(key, p.default) for key, p in metric.parameters.items()}
        for key, sample in samples.items():
            if any(option.name == key for option in explain.params):
                continue
            how: dict[str, Any] = {"type": _number, "metavar": "NUMBER"}
            if sample is False:
                how = {"is_flag": True, "default": None}
            elif isinstance(sample, bool | str):
                how = {"type": type(sample)}
            elif isinstance(sample, list | tuple):
                how = {"type": _list_of(_label), "metavar": "LIST"}
            explain.params.append(click.Option([flag(key)], help=f"For {metric.title}.", **how))


def _is_setting(key: str, metric: Metric) -> bool:
    """Whether an option is a setting, of this metric or of another, and not data."""
    known = any(key in other.parameters for other in METRICS.values())
    return known and key not in metric.inputs.columns


def _arguments(metric: Metric, data: dict[str, Any], k: int) -> list[Any]:
    """The metric's data, taken out of `data`."""

    def take(*keys: str, otherwise: str = "") -> list[Any]:
        missing = [key for key in keys if key not in data and key not in metric.inputs.optional]
        if missing:
            raise InputError(f"{metric.name} needs {_flags(missing)}{otherwise}.")
        return [data.pop(key) for key in keys if key in data]

    kind, columns = metric.inputs.kind, metric.inputs.columns
    if kind in ("ranking", "rankings"):
        rankings = _rankings(metric, data, k)
        if kind == "ranking" and len(rankings) > 1:
            raise InputError(f"{metric.name} takes one list. For several queries, use map or mrr.")
        return [rankings] if kind == "rankings" else rankings
    if kind == "labels" and data.keys() & COUNTS:
        tp, fp, fn = take("tp", "fp", "fn")
        return [Confusion(tp=tp, fp=fp, fn=fn, tn=data.pop("tn", None))]
    if "threshold" in metric.parameters and "scores" in data:
        return take("actual", "scores")
    if rows := data.get("probabilities"):
        data["probabilities"] = rows[0] if len(rows) == 1 else list(rows)
    counts = ", or the counts --tp, --fp, --fn and --tn" if kind == "labels" else ""
    return take(*columns, otherwise=counts)


def _rankings(metric: Metric, data: dict[str, Any], k: int) -> list[Ranking]:
    def per_query(key: str, queries: int) -> list[Any]:
        values = list(data.pop(key, [None]))
        if len(values) not in (1, queries):
            raise InputError(f"Give {flag(key)} once, or once for each of the {queries} lists.")
        return values * (queries // len(values))

    if lists := data.pop("positions", None):
        data.setdefault("length", [max(k, 1, *ranks) for ranks in lists])
        sizes = per_query("length", len(lists)), per_query("relevant", len(lists))
        return list(map(Ranking.from_positions, lists, *sizes))
    if lists := data.pop("grades", None):
        return list(map(Ranking, lists, per_query("judged", len(lists))))
    raise InputError(f"{metric.name} needs --positions (with --relevant) or --grades.")


def _curve(curve: Any) -> str:
    first, second, _ = curve._fields
    rows = tuple((show(t, 6), show(a), show(b)) for a, b, t in zip(*curve, strict=True))
    return table_as_text(Table(("flag from", first, second), rows))


def _catalogue() -> str:
    tasks: dict[str, list[str]] = {}
    for metric in METRICS.values():
        tasks.setdefault(metric.task, []).append(metric.name)
    tasks["other words"] = sorted((word.title for word in glossary.words()), key=str.lower)
    lines = [paragraph(", ".join(names), 80, f"{task:16}") for task, names in tasks.items()]
    short = "Short forms work too: f2, macro_f1, p@5, recall@5, ndcg@5, mrr@10, map, P_10."
    return "\n".join([*lines, "", short, "Try: metricbook explain f1 --tp 30 --fp 20 --fn 10"])


def in_flags(message: str) -> str:
    """A message of the library's, with its arguments named as this command names them."""
    message = re.sub(r"(\w+)\[(\d+)\]", lambda m: f"value {int(m[2]) + 1} of {m[1]}", message)
    keys = "|".join(option.name or "" for option in explain.params)
    message = re.sub(rf"\b({keys})=(?![\w'])", lambda m: flag(m[1]), message)
    return re.sub("|".join(FLAGS), lambda m: FLAGS[m[0]], message)


def _flags(keys: list[str]) -> str:
    return " and ".join(map(flag, keys))


_add_other_options()
