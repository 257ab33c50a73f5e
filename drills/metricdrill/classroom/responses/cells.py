"""The answers in a notebook, from each cell's source or else its stored output. None is run.

An answer is read only if everything that the notebook says about it agrees.
"""

import math
import re
from codecs import BOM_UTF8
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from metricbook import InputError

from ...questions.arithmetic import LONGEST
from ...questions.parsing import read_letters, read_number
from ..students.names import printable

UNREAD = "?"  # stands in a response for an answer that could not be read
NAME = r"[qQ][0-9]{1,3}[a-h]?"
# Any way of setting an answer, such as `q3 += 1` or `q3, q4 = pair`. Only `q3 = …` can be read.
SETS = re.compile(rf"(?<![\w\"'{{.])({NAME})\b(?=([\w ,:]{{0,40}}[-+*/]*)=(?!=)(.{{0,999}}))")
# The last line of a cell that shows an answer, for each kind of output.
SHOWS = {
    "execute_result": re.compile(rf"({NAME})(?: *=[^;]*)?"),
    "display_data": re.compile(rf"display\( *({NAME}) *\)"),
    "stream": re.compile(rf"print\( *({NAME}) *\)"),
}
UNTOUCHED = re.compile(rf"(?:{NAME}|print|Ellipsis|[\s=.…()\"'])*+")
NUMBER = re.compile(r"-?[0-9]*[.,]?[0-9]+%?")
LETTERS = re.compile(r"[A-G]([ ,]*[A-G])?|True|False")  # without their quotation marks
QUOTED = re.compile(r"""[(\[{]?(?: *(?:"[^"]*"|'[^']*') *+,?)+ *[)\]}]?""")
WRAPPED = re.compile(r"(?:np\.(?:float|int|str_)[0-9]*|array|Decimal)\((.*)\)")
FRACTION = re.compile(r"Fraction\((-?[0-9]+), *([0-9]+)\)")
FUNCTION = re.compile(r"\b(?:(?:math|np|numpy)\.)?(sqrt|log2|log10|exp|abs)(?=\()")

Text = str | list[str]


class _OutputData(Struct):
    plain: Text = msgspec.field(default="", name="text/plain")


class _Output(Struct):
    output_type: str = ""
    name: str = ""
    text: Text = ""
    data: _OutputData | None = None


class _Cell(Struct):
    cell_type: str
    source: Text = ""
    outputs: list[_Output] = msgspec.field(default_factory=list)


class _Notebook(Struct):
    cells: list[_Cell]


class CellAnswer(NamedTuple):
    text: str  # as it would be typed into a response sheet
    why_unread: str = ""


class _Mention(NamedTuple):
    """A line that sets an answer, or an output that shows one."""

    text: str
    value: str | None  # None if only running the code would give it, and empty for the dots
    is_output: bool = False


def read_answers(content: bytes) -> dict[str, CellAnswer]:
    """By name, such as q3b. Raises ValueError if it is not a whole notebook."""
    said: dict[str, list[_Mention]] = defaultdict(list)
    for cell in msgspec.json.decode(content.removeprefix(BOM_UTF8), type=_Notebook).cells:
        if cell.cell_type == "code":
            for name, one in _mentions("".join(cell.source), *_last_output(cell)):
                said[name].append(one)
    return {name: _answer(tuple(all_of_it)) for name, all_of_it in said.items()}


def _last_output(cell: _Cell) -> tuple[str, str]:
    """Its kind and its text. Of what was printed, only the last line."""
    for output in reversed(cell.outputs):
        if output.data:
            return output.output_type, "".join(output.data.plain).strip()
        if output.name != "stderr":
            return output.output_type, "".join(output.text).strip().rpartition("\n")[2]
    return "", ""


@lru_cache(maxsize=4096)
def _mentions(source: str, kind: str, output: str) -> list[tuple[str, _Mention]]:
    """The last line that sets each answer, and the output if the cell ends by showing one."""
    code = re.sub("#.*", "", source).strip().replace("\r", "")
    last = {}
    for match in SETS.finditer(code):
        starts_line = not match.start() or code[match.start() - 1] == "\n"
        text = match[3].strip(" \t;")
        value = _value(text) if starts_line and not match[2].strip() else None
        if value != "" or match[1].lower() not in last:
            line = code if value == "" else f"{match[1]}{match[2]}= {text}"
            last[match[1].lower()] = _Mention(line, value)
    found = list(last.items())
    shows = kind in SHOWS and SHOWS[kind].fullmatch(code.rpartition("\n")[2])
    if shows and (value := _value(output)) != "":
        found.append((shows[1].lower(), _Mention(output, value, is_output=True)))
    return found


@lru_cache(maxsize=4096)
def _answer(everything: tuple[_Mention, ...]) -> CellAnswer:
    said = [one for one in everything if one.value != ""]  # less the dots that were handed out
    if not said:
        if all(UNTOUCHED.fullmatch(one.text) for one in everything):
            return CellAnswer("")
        return CellAnswer(UNREAD, "the dots are still there, in a cell that holds other work.")
    last = said[-1]
    if last.value is None:
        how = "is no number or letter" if last.is_output else "is code, and its value is not shown"
        return CellAnswer(UNREAD, f"{_quoted(last)} {how}.")
    if all(one.is_output for one in said):
        return CellAnswer(UNREAD, f"no line sets it, though there is {_quoted(last)}.")
    known = [one for one in said if one.value is not None]
    for other in known[1:]:
        if not _same(known[0].value or "", other.value or ""):
            return CellAnswer(UNREAD, f"{_quoted(known[0])} and {_quoted(other)} disagree.")
    return CellAnswer(known[0].value or "")


def _value(text: str) -> str | None:
    """A literal or plain arithmetic, as a sheet would hold it. Empty for no answer."""
    if len(text) > LONGEST:
        return None
    if NUMBER.fullmatch(text) or LETTERS.fullmatch(text):
        return text
    if text in ("...", "…", "Ellipsis", ""):
        return ""
    text = FRACTION.sub(r"(\1/\2)", WRAPPED.sub(r"\1", text))
    if QUOTED.fullmatch(text):
        return printable(" ".join(re.findall("[\"']([^\"']*)[\"']", text)))
    if re.search(r"\b[^\W\d]", FUNCTION.sub("", text)):  # a variable, even one called e
        return None
    try:
        value, *_ = read_number(FUNCTION.sub(r"\1", text))
    except InputError:
        return None
    return f"{float(value):.12g}"


def _same(one: str, other: str) -> bool:
    if one == other:
        return True
    try:
        if letters := read_letters(one):
            return letters == read_letters(other)
        return math.isclose(read_number(one)[0], read_number(other)[0], abs_tol=1e-12)
    except InputError:
        return False


def _quoted(said: _Mention) -> str:
    return f"{'the output' if said.is_output else 'the line'} {printable(said.text[:60])!r}"
