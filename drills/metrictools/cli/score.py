"""`metricbook score`: the metrics of a table of predictions, or of a retrieval run."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from metricbook.metrics.inputs import InputError

from ..terminal import echo
from .progress import reading

# Each kind of file imports what it needs when it is scored, so that no other command waits for it.
if TYPE_CHECKING:
    from ..runs.report import RunReport
    from ..scoring.report import ScoreReport


@click.command(short_help="Score a table of predictions, or a TREC run.")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--truth", metavar="COL", help="The true labels or values.")
@click.option("--pred", metavar="COL", help="The predicted labels or values.")
@click.option("--score", metavar="COL", help="Scores, higher for the positive class.")
@click.option("--positive", metavar="LABEL", help="The class to be found, unless 1 or True.")
@click.option("--threshold", type=float, help="Flag scores from here up; 0.5 for probabilities.")
@click.option("--by", metavar="COL", help="Also score each slice: the rows that share a value.")
@click.option("-m", "--metric", "names", metavar="NAME", multiple=True, help="Repeat it for more.")
@click.option("--task", metavar="TASK", help="binary, multiclass, scored or regression.")
@click.option("--decimal", metavar="MARK", help="point or comma, if the file leaves it unclear.")
@click.option("--qrels", type=click.Path(path_type=Path), metavar="FILE", help="A run's judgments.")
@click.option("--level", type=int, metavar="N", help="A run's lowest relevant grade; 1 if unset.")
@click.option("--query", metavar="ID", help="Show the working for this query of a run.")
@click.option("--explain", is_flag=True, help="Show the working.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
def score(file: Path, names: tuple[str, ...], explain: bool, as_json: bool, **options: Any) -> None:
    """Score FILE: a table in CSV, TSV, xlsx or JSON Lines, or with --qrels, a TREC run.

    For a table, it says which task it took the columns for, prints that task's metrics beside a
    baseline that ignores its input, and warns where a number may mislead. For a run, it prints
    each query's metrics and their means.

    \b
      metricbook score churn.csv --truth left --pred predicted --positive yes
      metricbook score fraud.csv --truth fraud --score risk --by country
      metricbook score sales.xlsx --truth sold --pred forecast -m mae --explain
      metricbook score bm25.run --qrels test.qrels -m map -m ndcg@10 --query 301
    """
    given = {key: value for key, value in options.items() if value is not None}
    of_run = {key: given.pop(key) for key in ("qrels", "level", "query") if key in given}
    report: ScoreReport | RunReport
    if "qrels" in of_run:
        if given:
            raise InputError(f"--{min(given)} is for a table, and --qrels for a run. Drop one.")
        report = _of_run(file, names, **of_run)
    elif of_run:
        raise InputError(f"--{min(of_run)} is for a TREC run. Name its judgments with --qrels.")
    else:
        try:
            report = _of_table(file, names, explain, **given)
        except InputError:
            from ..runs.files import looks_like_run

            if looks_like_run(file):
                message = f"{file} looks like a TREC run. Name its judgments with --qrels."
                raise InputError(message) from None
            raise
    echo(json.dumps(report.as_json(explain), indent=2) if as_json else report.as_text(explain))


def _of_table(
    file: Path, names: tuple[str, ...], explain: bool, by: str = "", **options: Any
) -> "ScoreReport":
    if "truth" not in options:
        raise InputError(
            "Name a table's column of true values with --truth, or a run's judgments with --qrels."
        )
    from ..scoring.measure import Measure
    from ..scoring.report import table_report
    from ..scoring.source import TableSource

    measures = [Measure.named(name) for name in names]
    with reading() as progress:
        data = TableSource(file, **options).load(measures, [by] if by else [], progress)
    return table_report(replace(data, name_classes=explain), measures, by)


def _of_run(
    file: Path,
    names: tuple[str, ...],
    qrels: Path,
    level: int | None = None,
    query: str | None = None,
) -> "RunReport":
    from ..runs.judged import RunSource
    from ..runs.report import RunReport
    from ..scoring.measure import Measure

    measures = [Measure.named(name) for name in names]
    with reading() as progress:
        data = RunSource(file, qrels, level).load(measures, progress=progress)
    return RunReport(data, measures, query)
