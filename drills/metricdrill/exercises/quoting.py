"""`check(D)` and `check(80%)` are told to use quotes, in any Jupyter.

Python would raise before the check could reply, and Run All would stop there. So IPython passes
each cell through `with_advice` first.
"""

import ast
import re
import sys
from collections.abc import Mapping
from typing import Any

from .exercise import ByHand, Scenario

CHECK = re.compile(r"(?P<module>\w+)\.(?P<name>\w+)\.check\((?P<typed>.+?)\)\s*(#.*)?")
CALL_OR_COMMENT = re.compile(r"[\w.]+\(.*|#.*|")
LETTERS = re.compile(r"[a-h]{1,4}", re.IGNORECASE)


def watch_cells() -> None:
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        shell.input_transformers_post.append(lambda lines: with_advice(lines, shell.user_ns))


def with_advice(lines: list[str], names: Mapping[str, Any]) -> list[str]:
    """A cell that does more than call things is left alone, since it may define the name."""
    if not all(CALL_OR_COMMENT.fullmatch(line.strip()) for line in lines):
        return lines
    return [_advised(line, names) for line in lines]


def _advised(line: str, names: Mapping[str, Any]) -> str:
    if not (call := CHECK.fullmatch(line.strip())):
        return line
    exercise = getattr(names.get(call["module"]), call["name"], None)
    if not isinstance(exercise, ByHand | Scenario):
        return line
    try:
        nodes = ast.walk(ast.parse(line.strip()))
    except SyntaxError:
        lacks_quotes = not re.search("['\"]", line) and line.count("(") == line.count(")")
    else:
        unknown = {node.id for node in nodes if isinstance(node, ast.Name)} - names.keys()
        lacks_quotes = isinstance(exercise, Scenario) and any(map(LETTERS.fullmatch, unknown))
    advice = f"{call['module']}.{call['name']}.needs_quotes({call['typed'].strip(' []')!r})\n"
    return advice if lacks_quotes else line
