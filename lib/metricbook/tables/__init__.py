"""The one reader for tables as people save them: CSV, TSV, xlsx and JSON Lines.

textfile  the encoding of a text file
formats   a file's records as lists of text, whatever its format and separator
sheet     the header among them, and the rows under it
numbers   cells as numbers, with decimal points or decimal commas
"""

from .numbers import NumberReader
from .sheet import Batch, Sheet, fold, read_table, tidy

__all__ = ["Batch", "NumberReader", "Sheet", "fold", "read_table", "tidy"]
