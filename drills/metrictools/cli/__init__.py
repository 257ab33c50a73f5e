"""The `metricbook` command."""

import click

from ..terminal import Commands, run
from .choose import choose
from .explain import explain
from .export import export
from .gate import gate
from .open import copy, open_workbook
from .score import score


@click.group(
    cls=Commands,
    commands=[explain, open_workbook, copy, score, choose, gate, export],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="metricbook")
def metricbook() -> None:
    """Evaluation metrics that show every step of their arithmetic."""


def main() -> None:
    run(metricbook)
