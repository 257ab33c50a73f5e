"""A lesson as a learner who edits its numbers sees it."""

import ast
import io
import re
from contextlib import redirect_stdout

import nbformat
from tests.notebooks.workbook import LESSONS


def cells(number, kind):
    (path,) = (path for path in LESSONS if path.name.startswith(number))
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def words(number):
    return " ".join(cells(number, "markdown"))


def lesson_with(number, edits):
    """What the lesson and its lab show, once each key of `edits` is replaced by its value."""
    sources, names = cells(number, "code"), {}
    assert all(any(old in source for source in sources) for old in edits)
    with redirect_stdout(io.StringIO()) as shown:
        for source in sources:
            if re.search(r"\bex\.|\bquiz\(", source):
                continue
            for old, new in edits.items():
                source = source.replace(old, new)
            body = ast.parse(source).body
            last = ast.unparse(body.pop()) if isinstance(body[-1], ast.Expr) else "None"
            exec(ast.unparse(ast.Module(body, [])), names)
            result = eval(last, names)
            if result is not None:
                print(getattr(result, "alt", getattr(result, "caption", result)))
    return " ".join(shown.getvalue().split())
