"""A figure that is redrawn whenever one of its controls moves."""

import html
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ..plots.canvas import PIXELS, Bundle, Chart, img, png

Settings = Mapping[widgets.ValueWidget, object]
_HEAD = Path(__file__).with_suffix(".html").read_text("utf-8")  # what runs in the browser


class Lab:
    """Controls above a figure, and a caption below it.

    Set up on `figure` whatever never changes: axes, limits, labels. `draw` reads the controls, adds
    the marks that depend on them, and returns the caption, which is also the alt text. Its marks
    are removed before it is called again. Reusing the axes and their layout keeps a slider quick.
    """

    def __init__(
        self, figure: Figure, controls: Sequence[widgets.Widget], draw: Callable[[], str]
    ) -> None:
        self.figure, self.caption = figure, ""
        self._draw, self._fixed, self._setting = draw, set(self._marks()), False
        self._links: dict[widgets.ValueWidget, Callable[[], None]] = {}
        self._screen = widgets.HTML()
        self._controls = row(*controls)
        self._presets = row()
        head = widgets.HTML(_HEAD, layout={"display": "none"})
        self.widget = widgets.VBox([self._presets, self._controls, self._screen, head])
        self.widget.add_class("lab")
        self.redraw()
        figure.set_layout_engine("none")
        for control in self.controls:
            control.observe(self._moved, "value")

    @property
    def controls(self) -> list[widgets.ValueWidget]:
        """Every widget that holds a value for `draw` to read."""
        held = (w for w in _within(self._controls) if isinstance(w, widgets.ValueWidget))
        return [w for w in held if not isinstance(w, widgets.Label | widgets.HTML)]

    @property
    def buttons(self) -> list[widgets.Button]:
        return [w for w in _within(self.widget) if isinstance(w, widgets.Button)]

    def preset(self, label: str, settings: Settings) -> None:
        """Add a button that puts the controls at these settings."""
        button = widgets.Button(description=label, layout={"width": "auto"})
        button.on_click(lambda _: self.set(settings))
        self._presets.children += (button,)

    def link(self, control: widgets.ValueWidget, follow: Callable[[], None]) -> None:
        """When this control moves, let `follow` adjust the others before the redraw."""
        self._links[control] = follow

    def set(self, settings: Settings) -> None:
        """Move several controls in turn, and redraw once."""
        with self._one_redraw():
            for control, value in settings.items():
                control.value = value

    def redraw(self) -> None:
        for mark in set(self._marks()) - self._fixed:
            mark.remove()
        for panel in self.figure.axes:
            panel.containers.clear()  # or the legend would still list the bars just removed
        self.caption = self._draw()
        self._screen.value = (
            img(png(self.figure, small=False), self.caption)
            + f'<p style="max-width:{PIXELS}px;line-height:1.4">{html.escape(self.caption)}</p>'
        )

    def _moved(self, change: Mapping[str, Any]) -> None:
        with self._one_redraw():
            if follow := self._links.get(change["owner"]):
                follow()

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        """Redraw after the outermost of these, however many controls move inside it."""
        nested, self._setting = self._setting, True
        try:
            yield
        finally:
            self._setting = nested
        if not nested:
            self.redraw()

    def _marks(self) -> Iterator[Artist]:
        for panel in self.figure.axes:
            yield from (*panel.lines, *panel.patches, *panel.collections, *panel.texts)
            yield from (*panel.images, *panel.artists, *panel.tables)

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        """The live widget, and a still picture for wherever a widget cannot show."""
        data, metadata = Chart(self.figure, self.caption)._repr_mimebundle_()
        return self.widget._repr_mimebundle_() | data, metadata


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """A slider with room for its label, two to a row. A whole step gives whole numbers."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    decimals = len(str(step).partition(".")[2])
    return kind(
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=f".{decimals}f",
        style={"description_width": "150px"},
        layout={"width": f"{PIXELS // 2 - 6}px"},
    )


def row(*children: widgets.Widget) -> widgets.Box:
    """Widgets side by side, wrapping at the width of the figure."""
    return widgets.Box(children, layout={"flex_flow": "row wrap", "max_width": f"{PIXELS}px"})


def _within(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _within(child)
