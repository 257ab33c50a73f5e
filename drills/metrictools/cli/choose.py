"""`metricbook choose`: the four steps from a task to a metric contract."""

from typing import Any

import click

from metricbook.choosing import TASKS, rules_for
from metricbook.metrics.inputs import InputError

from .options import FILE, data_options, typed

FAILURES = "\n".join(
    f"  {task:<16}{', '.join(rule.id for rule in rules_for(task))}" for task in TASKS
)
LIMIT = "The primary metric's limit. Repeat it for each guardrail."


@click.command(
    short_help="Choose a metric, and write its contract.",
    epilog=f"\b\nEach task, and its failures:\n{FAILURES}",
)
@click.option("--task", metavar="TASK", help="The task, by what the system puts out.")
@click.option("--failure", metavar="NAME", help="The failure that cannot ship. Nothing is asked.")
@click.option("--harm", metavar="TEXT", help="That failure, in your own sentence.")
@click.option("-k", "--k", type=int, metavar="N", help="The cut-off rank, for retrieval.")
@click.option("--table", type=FILE, metavar="FILE", help="A table of predictions.")
@click.option("--run", type=FILE, metavar="FILE", help="A TREC run.")
@click.option("--outputs", type=FILE, metavar="FILE", help="Generated text, one output a line.")
@data_options
@click.option("--against", metavar="COL|FILE", help="The model in use: be no worse than it.")
@click.option("--against-threshold", type=float, metavar="X", help="It flags scores from here up.")
@click.option("--against-partial", is_flag=True, default=None, help="It may lack some answers.")
@click.option("--margin", type=float, metavar="X", help="How much worse than it is allowed.")
@click.option("--limit", "limits", type=float, metavar="X", multiple=True, help=LIMIT)
@click.option("--out", type=FILE, metavar="FILE", help="Where to write; contract.toml if unset.")
def choose(**options: Any) -> None:
    """Choose a primary metric and its guardrail in four steps, and write them as a contract.

    It asks for whatever the options leave out, unless --failure is given. What you do not decide
    is marked FILL IN, and `metricbook gate` lists it. No file is ever replaced.

    \b
      metricbook choose
      metricbook choose --task regression --failure large-miss
      metricbook choose --failure miss --limit 0.9 --limit 0.6 \\
          --table fraud.csv --truth fraud --pred flagged
      metricbook choose --failure unsupported-words --limit 0.3 \\
          --outputs new.txt --references human.txt --against old.txt --margin 0.01
    """
    from .steps import walk  # it brings in NumPy, which the other commands should not wait for

    if len(options["score"]) > 1:
        raise InputError(
            "choose takes one --score. For a column for each class, leave out the data, and "
            'then write score = ["first", "second"] in the [data] of the contract.'
        )
    options["score"] = next(iter(options["score"]), None)
    walk(**typed(options))
