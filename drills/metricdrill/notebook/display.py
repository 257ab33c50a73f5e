"""How the quiz and the projector reach the screen."""

from typing import Any

import ipywidgets as widgets


def show(output: widgets.Output, markdown: str) -> None:
    """Replace what `output` shows. Jupyter typesets the maths."""
    shown = {"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}}
    output.outputs = (shown,) if markdown else ()


def bundle(widget: widgets.Widget, still: str) -> Any:
    """The live widget, and Markdown for wherever it cannot show."""
    return widget._repr_mimebundle_() | {"text/markdown": still, "text/plain": still}
