"""The one reader for tables as people save them: CSV, TSV, xlsx and JSON, with or without gzip.

textfile  a file's limits, its encoding and its text
records   what every format is read into; delimited, jsonlines and xlsx each read one
formats   which of them a file might be
header    the header among the records
sheet     the rows under it
numbers   cells as numbers, with decimal points or decimal commas
"""

from .header import read_table, read_tables
from .numbers import NumberReader
from .sheet import Batch, Sheet, fold, tidy

__all__ = ["Batch", "NumberReader", "Sheet", "fold", "read_table", "read_tables", "tidy"]
