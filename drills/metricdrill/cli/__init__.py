"""The `metricdrill` command. `commands` lists its subcommands."""

import gc


def main() -> None:
    # Most of what a command makes lasts until it exits, so searching for garbage only costs time.
    # The imports make the most, so they wait until now.
    gc.set_threshold(100_000)
    from metrictools.terminal import run

    from .commands import metricdrill

    try:
        run(metricdrill)
    finally:
        gc.freeze()  # or Python searches it all once more as it exits
