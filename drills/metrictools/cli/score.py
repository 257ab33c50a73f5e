"""`metricbook score`: the metrics of a table of predictions, of generated text, or of a run."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from metricbook.metrics.inputs import InputError
from metricbook.working import Working

from ..terminal import echo, require_output
from .options import FILE, data_options
from .progress import reading

# Each kind of file imports what it needs when it is scored, so that no other command waits for it.
if TYPE_CHECKING:
    from ..comparing.rival import Data, Source
    from ..comparing.uncertainty import Uncertainty
    from ..runs.report import RunReport
    from ..scoring.measure import Measure
    from ..scoring.report import ScoreReport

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
def score(file: Path, names: tuple[str, ...], explain: bool, as_json: bool, **options: Any) -> None:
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
    given = {key: value for key, value in options.items() if value not in (None, ())}
    of_run = {key: given.pop(key) for key in OF_A_RUN if key in given}
    resampling = Resampling(given.pop("interval"), given.pop("against", None))
    report: ScoreReport | RunReport
    if "qrels" in of_run:
        if given:
            kind = "text" if min(given) == "references" else "a table"
            flag = min(given).replace("_", "-")
            raise InputError(f"--{flag} is for {kind}, and --qrels for a run. Drop one.")
        report = _of_run(file, names, resampling, **of_run)
    elif of_run:
        flag = min(of_run).replace("_", "-")
        raise InputError(f"--{flag} is for a TREC run. Name its judgments with --qrels.")
    else:
        try:
            report = _of_rows(file, names, resampling, explain, **given)
        except InputError:
            from ..runs.files import looks_like_run

            if looks_like_run(file):
                message = f"{file} looks like a TREC run. Name its judgments with --qrels."
                raise InputError(message) from None
            raise
    echo(json.dumps(report.as_json(explain), indent=2) if as_json else report.as_text(explain))


class Resampling(NamedTuple):
    """The options --interval and --against."""

    interval: bool
    against: str | None

    def run(
        self,
        source: "Source",
        data: "Data",
        measures: Sequence["Measure"],
        scores: Mapping[str, Working],
    ) -> "Uncertainty | None":
        if not self.interval and self.against is None:
            return None
        from ..comparing.rival import load_rival, source_of
        from ..comparing.uncertainty import uncertainty

        rival = None
        if self.against is not None:
            with reading() as progress:
                other = source_of(self.against, source)
                rival = load_rival(repr(self.against), other, data, progress)
        with reading("Resampling") as progress:
            return uncertainty(data, measures, scores, self.interval, rival, progress)


def _of_rows(
    file: Path,
    names: tuple[str, ...],
    resampling: Resampling,
    explain: bool,
    by: str = "",
    **options: Any,
) -> "ScoreReport":
    references = options.pop("references", ())
    if references and (
        extra := [key for key in options if (key, options[key]) != ("task", "text")]
    ):
        flag = extra[0].replace("_", "-")
        raise InputError(f"--{flag} is for a table, and --references for lines. Drop one.")
    if not references and "truth" not in options:
        raise InputError(
            "Name a table's column of true values with --truth, a file of reference texts with "
            "--references, or a run's judgments with --qrels."
        )
    from ..scoring.measure import Measure
    from ..scoring.report import table_report
    from ..scoring.source import TableSource
    from ..scoring.texts import TextSource

    measures = [Measure.named(name) for name in names]
    source = TextSource(file, references) if references else TableSource(file, **options)
    with reading() as progress:
        data = source.load(measures, [by] if by else [], progress)
    measures = measures or [Measure.named(name) for name in data.usual_metrics]
    report = table_report(replace(data, name_classes=explain), measures, by)
    return replace(report, uncertainty=resampling.run(source, data, measures, report.metrics))


def _of_run(
    file: Path,
    names: tuple[str, ...],
    resampling: Resampling,
    qrels: Path,
    level: int | None = None,
    third_column: str | None = None,
    query: str | None = None,
) -> "RunReport":
    from ..runs.judged import RunSource
    from ..runs.report import RunReport
    from ..scoring.measure import Measure

    measures = [Measure.named(name) for name in names]
    source = RunSource(file, qrels, level, third_column)
    with reading() as progress:
        data = source.load(measures, progress=progress)
    report = RunReport(data, measures, query)
    report.uncertainty = resampling.run(source, data, [*report.measures.values()], report.means)
    return report
