"""One computation gives a value and its working.

A metric builds a small tree of named numbers. Its value is that tree evaluated, and its working
is the same tree printed, so the two cannot disagree. In reading order:

    arithmetic   operators on numbers that stay exact for as long as they can
    expression   the tree
    rows         sums over columns of data
    rounding     how one number is shown
    notation     how one formula is spelt, as text or LaTeX
    calculator   numbers in place of names, with enough digits that the line holds
    layout       which lines and tables to show
    text, markdown   the two printers
"""

from .arithmetic import Value
from .expression import Table, Working, exp, given, ln, log2, sqrt, step
from .rounding import show
from .rows import column, largest, mean, total

__all__ = [
    "Table",
    "Value",
    "Working",
    "column",
    "exp",
    "given",
    "largest",
    "ln",
    "log2",
    "mean",
    "show",
    "sqrt",
    "step",
    "total",
]
