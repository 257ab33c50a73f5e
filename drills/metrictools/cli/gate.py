"""`metricbook gate`: hold a model to its metric contract."""

import json
from pathlib import Path

import click

from ..progress import progress_bar
from ..terminal import echo, require_output


@click.command(short_help="Check a model against a metric contract.")
@click.argument("file", metavar="CONTRACT.toml", type=click.Path(path_type=Path))
@click.option("--sha256", is_flag=True, help="Only print the ground truth's SHA-256, to freeze it.")
@click.option("--explain", is_flag=True, help="Show the working.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
def gate(file: Path, sha256: bool, explain: bool, as_json: bool) -> int:
    """Check the predictions that a contract names against its limits.

    Exits 0 if every limit is met, 1 if one is not, and 2 if the contract or the data is at fault.
    A contract looks like this, with the primary metric under [headline]. The first run gives the
    truth_sha256 line to add to [data]. For a TREC run, [data] has run and qrels instead.
    `metricbook choose` writes one for you.

    \b
      format = 3
      harm = "A fraud goes through."
      [data]
      table = "predictions.csv"
      truth = "fraud"
      score = "risk"
      threshold = 0.5
      [headline]
      metric = "recall"
      at_least = 0.9
      [[guardrail]]
      metric = "precision"
      at_least = 0.5
    """
    # These bring in NumPy, which the other commands should not wait for.
    from ..contract import read_contract, verdict

    require_output()
    contract = read_contract(file)
    if sha256:
        with progress_bar():
            digest = contract.digest(verdict.load(contract))
        echo(json.dumps({"truth_sha256": digest}) if as_json else digest)
        return 0
    with progress_bar():
        result = verdict.gate(contract, explain=explain)
    echo(json.dumps(result.as_json(explain), indent=2) if as_json else result.as_text(explain))
    return int(not result.passed)
