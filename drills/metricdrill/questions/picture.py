"""A picture in a question, as plain data. plotting.py draws it, and only when it is shown."""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Style = Literal["line", "dashed", "guide", "dots", "circles", "squares"]


class Axis(Struct, frozen=True):
    """It runs from its first tick to its last, with a grid line at each."""

    label: str
    ticks: tuple[float, ...]


class Series(Struct, frozen=True):
    """Its `name` goes in the legend, and its `labels` beside its points, in order."""

    style: Style
    points: tuple[Point, ...]
    name: str = ""
    labels: tuple[str, ...] = ()


class Plot(Struct, frozen=True):
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    title: str = ""


class Picture(Struct, frozen=True, tag="picture"):
    """Plots side by side. `alt` says what kind of picture it is, and never what to read off it."""

    alt: str
    plots: tuple[Plot, ...]

    @property
    def inches(self) -> tuple[float, float]:
        """Its width and height on paper."""
        return (3.7, 2.7) if len(self.plots) == 1 else (5.8, 2.4)
