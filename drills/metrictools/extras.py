"""What only instructors need is installed apart, as the `teach` extra."""

from collections.abc import Iterator
from contextlib import contextmanager

from metricbook.metrics.inputs import InputError


@contextmanager
def teach_extra(purpose: str) -> Iterator[None]:
    """Wrap the imports that need the extra, so that a missing package says how to get it.

    with teach_extra("Exporting slides"):
        from ..export import slides
    """
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        if package in ("", "metricbook", "metrictools", "metricdrill"):
            raise
        raise InputError(
            f"{purpose} needs the teach extra ({package} is not installed).\n"
            "In a clone of metricbook, run one of:\n"
            "  python -m uv sync --extra teach\n"
            '  pip install ".[teach]"'
        ) from error
