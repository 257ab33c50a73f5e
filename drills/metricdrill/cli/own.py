"""An instructor's own files: `--bank`, `--blueprint`, and the subcommand `lint`."""

from collections.abc import Sequence
from pathlib import Path

import click

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.terminal import for_shell, paragraph

from ..bank.blueprint import Blueprint
from ..bank.files import visible
from ..selection import read_blueprint
from ..terminal import screen
from .options import flags_given

bank_option = click.option(
    "--bank",
    "banks",
    multiple=True,
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Add your own questions, from the TOML files in DIR; may be repeated.",
)
blueprint_option = click.option(
    "--blueprint",
    "blueprint_file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="A TOML file that says what to ask, and for how many points.",
)


def read_own(
    banks: Sequence[Path], file: Path | None = None, *rivals: str, core: bool = False
) -> Blueprint | None:
    """Add the banks, and read any blueprint, which the parameters in `rivals` cannot go with."""
    if file and (flags := flags_given(*rivals)):
        raise InputError(f"--blueprint says what to ask, so leave out {' and '.join(flags)}.")
    for folder in banks:
        from ..bank.own.folder import use

        use(folder)
    return read_blueprint(file, core) if file else None


def spelled_out_own(banks: Sequence[Path], file: Path | None = None) -> str:
    """The two options as one would type them, each after a space."""
    given = [*(("--bank", folder) for folder in banks), ("--blueprint", file)]
    return "".join(f" {flag} {for_shell(path)}" for flag, path in given if path)


@click.command(short_help="Check a folder of your own questions.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def lint(folder: Path) -> int:
    """Name every fault of the bank in DIR, and try to guess its keys without reading.

    It exits with 1 if there is a fault. Any blueprint in DIR is checked too.
    """
    from ..bank.own.lint import examine

    found = examine(folder)
    for path in found.blueprints:
        try:
            read_blueprint(path)
        except InputError as error:
            found.faults.append(visible(str(error)))
    for line in [*found.faults, *found.remarks]:
        screen.write(paragraph(line, screen.width(), hang=2))
    verdict = how_many(len(found.faults), "fault") if found.faults else "No faults"
    screen.write(f"{verdict}. {found.summary}")
    return int(bool(found.faults))
