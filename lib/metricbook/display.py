"""Showing Markdown in Jupyter: by itself, inside a widget, or in place of one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import ipywidgets as widgets

RUN_ALL = "choose Run ▸ Run All Cells in Jupyter"  # what a still says to do


@dataclass(frozen=True, repr=False)
class Note:
    """Markdown that Jupyter typesets, and that is readable as it stands elsewhere."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def show(output: "widgets.Output", markdown: str) -> None:
    """Replace what `output` shows. Jupyter typesets the maths."""
    shown = {"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}}
    output.outputs = (shown,) if markdown else ()


def bundle(widget: "widgets.Widget", still: str) -> Any:
    """The live widget, and Markdown for wherever it cannot show."""
    return widget._repr_mimebundle_() | {"text/markdown": still, "text/plain": still}
