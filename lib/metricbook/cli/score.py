"""`metricbook score`: the metrics of a file of predictions."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..terminal import echo
from .progress import reading


@click.command(short_help="Score a table of predictions.")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--truth", metavar="COL", required=True, help="The true labels or values.")
@click.option("--pred", metavar="COL", help="The predicted labels or values.")
@click.option("--score", metavar="COL", help="Scores, higher for the positive class.")
@click.option("--positive", metavar="LABEL", help="The class to be found, unless 1 or True.")
@click.option("--threshold", type=float, help="Flag scores from here up; 0.5 for probabilities.")
@click.option("--by", metavar="COL", help="Also score each slice: the rows that share a value.")
@click.option("-m", "--metric", "names", metavar="NAME", multiple=True, help="Repeat it for more.")
@click.option("--task", metavar="TASK", help="binary, multiclass, scored or regression.")
@click.option("--decimal", metavar="MARK", help="point or comma, if the file leaves it unclear.")
@click.option("--explain", is_flag=True, help="Show the working.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
def score(
    file: Path, by: str | None, names: tuple[str, ...], explain: bool, as_json: bool, **options: Any
) -> None:
    """Score the predictions in FILE, a table in CSV, TSV, xlsx or JSON Lines.

    It says which task it took the columns for, prints that task's metrics beside a baseline that
    ignores its input, and warns where a number may mislead.

    \b
      metricbook score churn.csv --truth left --pred predicted --positive yes
      metricbook score fraud.csv --truth fraud --score risk --by country
      metricbook score sales.xlsx --truth sold --pred forecast -m mae --explain
    """
    # These bring in NumPy, which the other commands should not wait for.
    from ..scoring.measure import Measure
    from ..scoring.report import table_report
    from ..scoring.source import TableSource

    measures = [Measure.named(name) for name in names]
    with reading() as progress:
        data = TableSource(file, **options).load(measures, [by] if by else [], progress)
    report = table_report(replace(data, name_classes=explain), measures, by or "")
    echo(json.dumps(report.as_json(explain), indent=2) if as_json else report.as_text(explain))
