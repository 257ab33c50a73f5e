"""`metricdrill diagnose`: which mistake gives an answer, on the learner's own numbers."""

from typing import Any

import click

from metricbook import InputError

from .options import json_flag, write_json


class _WithInputs(click.Command):
    """A command with the options of `metricbook explain`, which are loaded only when it runs."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        from metrictools.cli.explain import explain

        inputs = [option for option in explain.params if isinstance(option, click.Option)]
        return [*super().get_params(ctx), *inputs]


@click.command(cls=_WithInputs, short_help="Find the mistake behind your answer to any exercise.")
@click.argument("words", metavar="METRIC", nargs=-1, required=True)
@click.option("--answer", required=True, help="What you got: a number, or arithmetic.")
@json_flag
def diagnose(words: tuple[str, ...], answer: str, as_json: bool, **options: Any) -> None:
    """Mark your answer for METRIC on your own numbers, and name the mistake that gives it.
    The inputs are those of `metricbook explain`. Nothing is recorded.

    \b
      metricdrill diagnose f1 --tp 30 --fp 20 --fn 10 --answer 0.675
      metricdrill diagnose rmse --actual 12,15,13 --predicted 10,16,17 --answer 7
    """
    from metricbook.working.notation import TEXT
    from metrictools.cli.explain import call_of, in_flags

    from .. import diagnosis
    from ..terminal import screen

    name = " ".join(words)
    facts, fixed = diagnosis.metric_named(name)
    arguments, settings, example = call_of(name, facts, fixed, options)
    if example:
        raise InputError(f"Give the numbers that you worked {name} on. --help lists the options.")
    try:
        found = diagnosis.diagnose(facts.function, *arguments, answer=answer, **settings)
    except InputError as error:
        raise InputError(in_flags(str(error))) from None
    if as_json:
        write_json(found.as_json())
    else:
        screen.show(found.blocks(TEXT))
