"""`metricbook score`: the metrics of a table of predictions, of generated text, or of a run."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from metricbook.metrics.inputs import InputError

from ..progress import progress_bar
from ..terminal import echo, require_output
from .options import FILE, data_options, flag, typed

# Each kind of file imports what it needs when it is scored, so that no other command waits for it.
if TYPE_CHECKING:
    from ..comparing.rival import Source
    from ..runs.report import RunReport
    from ..scoring.report import RowsReport
    from ..scoring.source import TableSource
    from ..scoring.texts import TextSource

OF_A_RUN = ("qrels", "level", "third_column", "query")


@click.command(short_help="Score a table of predictions, generated text or a run.")
@click.argument("file", type=FILE)
@data_options
@click.option("-m", "--metric", "names", metavar="NAME", multiple=True, help="Repeat it for more.")
@click.option("--task", metavar="TASK", help="binary, multiclass, scored, regression or text.")
@click.option("--query", metavar="ID", help="Show the working for this query of a run.")
@click.option("--interval", is_flag=True, help="Give each metric a 95% interval.")
@click.option("--against", metavar="COL|FILE", help="Compare with this system, item by item.")
@click.option("--explain", is_flag=True, help="Show the working.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
def score(file: Path, interval: bool, against: str | None, as_json: bool, **options: Any) -> None:
    """Score FILE: a table in CSV, TSV, xlsx or JSON; with --references, generated text, one
    output a line; or with --qrels, a run from TREC, MS MARCO or JSON. Any may be gzipped.

    For a table, it says which task it took the columns for, prints that task's metrics beside a
    baseline that ignores its input, and warns where a number may mislead. For a run, it prints
    each query's metrics and their means. Probabilities are flagged from 0.5 up, unless you give
    --threshold. For a probability for each class, repeat --score.

    \b
      metricbook score churn.csv --truth left --pred predicted --positive yes
      metricbook score fraud.csv --truth fraud --score risk --by country
      metricbook score pets.csv --truth pet --score p_cat --score p_dog
      metricbook score sales.xlsx --truth sold --pred forecast -m mae --explain
      metricbook score new.txt --references human.txt --against old.txt
      metricbook score qa.jsonl --truth answers --pred output --task text
      metricbook score bm25.run --qrels test.qrels -m map -m ndcg@10 --query 301
    """
    require_output()
    options = typed(options)
    source, report = (_of_run if "qrels" in options else _of_rows)(file, **options)
    if interval or against is not None:
        from ..comparing.rival import load_rival, source_of
        from ..comparing.uncertainty import uncertainty

        data, measures, rival = report.data, report.measures, None
        if against is not None:
            with progress_bar():
                rival = load_rival(repr(against), source_of(against, source), data)
        with progress_bar("Resampling"):
            report.additions = [*uncertainty(data, measures, report.metrics, interval, rival)]
    echo(json.dumps(report.as_json(), indent=2) if as_json else report.as_text())


def _of_run(
    file: Path, explain: bool, names: Sequence[str] = (), query: str | None = None, **options: Any
) -> tuple["Source", "RunReport"]:
    if extra := sorted(options.keys() - OF_A_RUN):
        kind = "text" if extra[0] == "references" else "a table"
        raise InputError(f"{flag(extra[0])} is for {kind}, and --qrels for a run. Drop one.")
    from ..runs.judged import RunSource
    from ..runs.report import RunReport
    from ..scoring.measure import Measure

    measures, source = list(map(Measure.named, names)), RunSource(file, **options)
    with progress_bar():
        data = source.load(measures)
    return source, RunReport(data, measures, explain, query)


def _of_rows(
    file: Path, explain: bool, names: Sequence[str] = (), by: str = "", **options: Any
) -> tuple["Source", "RowsReport"]:
    if extra := sorted(options.keys() & OF_A_RUN):
        raise InputError(f"{flag(extra[0])} is for a TREC run. Name its judgments with --qrels.")
    from ..scoring.measure import Measure
    from ..scoring.report import RowsReport

    try:
        source, measures = _source_of_rows(file, **options), list(map(Measure.named, names))
        with progress_bar():
            data = source.load(measures, [by] if by else [])
    except InputError:
        from ..runs.files import looks_like_run

        if looks_like_run(file):
            message = f"{file} looks like a TREC run. Name its judgments with --qrels."
            raise InputError(message) from None
        raise
    return source, RowsReport(data, measures, explain, by)


def _source_of_rows(
    file: Path, references: tuple[Path, ...] = (), **options: Any
) -> "TableSource | TextSource":
    from ..scoring.source import TableSource
    from ..scoring.texts import TextSource

    if not references and "truth" not in options:
        raise InputError(
            "Name a table's column of true values with --truth, a file of reference texts with "
            "--references, or a run's judgments with --qrels."
        )
    if not references:
        return TableSource(file, **options)
    if extra := [key for key, value in options.items() if (key, value) != ("task", "text")]:
        raise InputError(f"{flag(extra[0])} is for a table, and --references for lines. Drop one.")
    return TextSource(file, references)
