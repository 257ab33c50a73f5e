"""`metricbook choose`: the four steps from a task to a metric contract."""

from pathlib import Path
from typing import Any

import click

from metricbook.choosing import TASKS, rules_for
from metricbook.metrics.inputs import InputError

FILE = click.Path(path_type=Path)
FAILURES = "\n".join(
    f"  {task:<16}{', '.join(rule.id for rule in rules_for(task))}" for task in TASKS
)


@click.command(
    short_help="Choose a metric, and write its contract.",
    epilog=f"\b\nEach task, and its failures:\n{FAILURES}",
)
@click.option("--task", metavar="TASK", help="The task, by what the system puts out.")
@click.option("--failure", metavar="NAME", help="The failure that cannot ship. Nothing is asked.")
@click.option("--harm", metavar="TEXT", help="That failure, in your own sentence.")
@click.option("-k", "--k", type=int, metavar="N", help="The cut-off rank, for retrieval.")
@click.option("--table", type=FILE, metavar="FILE", help="A table of predictions.")
@click.option("--truth", metavar="COL", help="Its true labels or values.")
@click.option("--pred", metavar="COL", help="Its predicted labels or values.")
@click.option(
    "--score", metavar="COL", multiple=True, help="Its scores, higher for the positive class."
)
@click.option("--positive", metavar="LABEL", help="The class to be found, unless 1 or True.")
@click.option("--ignore", metavar="LABEL", multiple=True, help="Leave out rows with this truth.")
@click.option("--is-class", metavar="LABEL", multiple=True, help="A word such as NA is a class.")
@click.option("--threshold", type=float, metavar="X", help="Flag scores from here up.")
@click.option("--by", metavar="COL", help="The slices, where the worst is the guardrail.")
@click.option("--decimal", metavar="MARK", help="point or comma, if the table leaves it unclear.")
@click.option("--sheet", metavar="NAME", help="The worksheet to read, in xlsx.")
@click.option(
    "--multiline", is_flag=True, default=None, help="Allow a cell whose lines look like rows."
)
@click.option("--run", type=FILE, metavar="FILE", help="A TREC run.")
@click.option("--qrels", type=FILE, metavar="FILE", help="Its judgments.")
@click.option("--level", type=int, metavar="N", help="Their lowest relevant grade; 1 if unset.")
@click.option("--third-column", metavar="KIND", help="rank or score, in a run of three columns.")
@click.option("--outputs", type=FILE, metavar="FILE", help="Generated text, one output a line.")
@click.option(
    "--references",
    type=FILE,
    metavar="FILE",
    multiple=True,
    help="A reference text for each line. Repeat it for more.",
)
@click.option("--against", metavar="COL|FILE", help="The model in use: be no worse than it.")
@click.option("--against-threshold", type=float, metavar="X", help="It flags scores from here up.")
@click.option("--margin", type=float, metavar="X", help="How much worse than it is allowed.")
@click.option(
    "--limit",
    "limits",
    type=float,
    metavar="X",
    multiple=True,
    help="The headline's limit. Repeat it for each guardrail.",
)
@click.option("--out", type=FILE, metavar="FILE", help="Where to write; contract.toml if unset.")
def choose(**options: Any) -> None:
    """Choose a headline metric and its guardrail in four steps, and write them as a contract.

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
    walk(**{key: value for key, value in options.items() if value not in (None, ())})
