"""Records of many cells. Most columns are never wanted, so none is made into text until it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class WideGrid:
    """Unquoted lines of one width, as UTF-8, with the place where each cell ends."""

    data: Any  # an array of bytes
    bounds: Any  # −1, then the place of every separator and line end
    width: int
    separator: str

    def __len__(self) -> int:
        return (len(self.bounds) - 1) // self.width

    def __iter__(self) -> Iterator[list[str]]:
        lines = self.data.tobytes().decode().split("\n")[:-1]
        return (line.split(self.separator) for line in lines)

    def column(self, index: int) -> list[str]:
        ends = self.bounds[index + 1 :: self.width]
        lengths = ends - self.bounds[index : -1 : self.width]  # each with the mark that ends it
        totals = lengths.cumsum()
        places = np.arange(totals[-1]) + (ends + 1 - totals).repeat(lengths)
        text: str = self.data.take(places).tobytes().decode()
        return text.split(text[-1])[:-1]


def wide_grid(text: str, separator: str, width: int) -> WideGrid | None:
    """These whole lines, if each has `width` cells."""
    data = np.frombuffer(text.encode(), np.uint8)
    line_ends = data == ord("\n")
    ends = np.flatnonzero(line_ends | (data == ord(separator)))
    if len(ends) != np.count_nonzero(line_ends) * width:
        return None
    if not line_ends[ends[width - 1 :: width]].all():
        return None
    return WideGrid(data, np.concatenate([[-1], ends]), width, separator)
