"""An export replaces only the pages that it wrote, which it knows by their generator tag."""

import re
from pathlib import Path

from metricbook.metrics.inputs import InputError

from ..saving import require_writable


def require_replaceable(page: Path, kind: str) -> None:
    require_writable(page)
    if not (page.exists() or page.is_symlink()):
        return
    head = b""
    if page.is_file():
        with page.open("rb") as file:
            head = file.read(300)
    maker = re.search(rb'<meta name="generator" content="metricbook export (\w+)">', head)
    if not maker:
        raise InputError(
            f"{page} exists, and metricbook did not write it. Nothing was changed. "
            "Move it, or name another folder for --out."
        )
    if (other := maker[1].decode()) != kind:
        raise InputError(
            f"{page.parent} already holds the {other} export. Nothing was changed. "
            f"Name another folder for --out, such as {page.parent / kind}."
        )
