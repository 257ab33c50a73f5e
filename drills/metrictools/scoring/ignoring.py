"""--ignore: leaving out the rows whose truth says that they are not to be scored."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from metricbook.messages import how_many

from ..tables import Batch, tidy
from .columns import SheetColumn, label_key


class Ignoring:
    """Takes the rows with an ignored truth out of each batch, before their other cells are read."""

    def __init__(self, truth: SheetColumn, labels: Sequence[str | int]) -> None:
        key = tidy if truth.labels == "exact" else label_key
        self.truth, self.labels = truth, {key(str(label)): label for label in labels}
        self.rows = array("I")
        self.counts: Counter[str] = Counter()

    def kept(self, batch: Batch) -> Batch:
        if not self.labels:
            return batch
        cells = batch.columns[self.truth.index]
        keys = {cell: key for cell in set(cells) if (key := self.truth.key(cell)) in self.labels}
        keep = [cell not in keys for cell in cells]
        self.counts.update(keys[cell] for cell in cells if cell in keys)
        self.rows.extend(row for row, kept in zip(batch.rows, keep, strict=True) if not kept)
        columns = [list(compress(column, keep)) for column in batch.columns]
        return Batch(list(compress(batch.rows, keep)), columns)

    def notes(self) -> list[str]:
        return [
            f"Left out: {how_many(self.counts[key], 'row')} whose truth is {str(label)!r}."
            if self.counts[key]
            else f"No row was left out for {str(label)!r}, since it is never the truth."
            for key, label in self.labels.items()
        ]
