"""One computation gives a value and its working.

A metric builds a small tree of named numbers. Its value is that tree evaluated, and its working
is the same tree printed, so the two cannot disagree. In reading order:

    arithmetic   operators on numbers that stay exact for as long as they can
    rounding     how one number is shown
    expression   the tree
    rows         sums over columns of data
    notation     how one formula is spelt, as text or LaTeX
    calculator   numbers in place of names, with enough digits that the line holds
    layout       which lines and tables to show
    text, markdown   the two printers
"""

# To import a name here is to export it.
# ruff: noqa: F401
# mypy: implicit-reexport

from .arithmetic import Value
from .expression import Table, Working, exp, given, ln, log2, sqrt, step
from .markdown import working_as_markdown
from .rounding import show
from .rows import column, largest, mean, total
from .text import working_as_text

# The printers need the tree, and the tree knows nothing of them, so they are joined here.
Working.__repr__ = working_as_text  # type: ignore[assignment, method-assign]
Working._repr_markdown_ = working_as_markdown
