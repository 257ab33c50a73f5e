"""How one formula is spelt, as text or as LaTeX, with no more brackets than it needs."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from . import arithmetic as op
from .expression import Working
from .rounding import numeral

# How tightly a piece of a formula holds together, loosest first.
ANY, SIGNED, SUM, PRODUCT, PREFIX, POWER, ATOM = range(7)

FRACTION = re.compile(r"(\d+)/(\d+)")
SCIENTIFIC = re.compile(r"([\d.]+)e(-?\d+)")


class Spelling(NamedTuple):
    """A pattern, how tightly it binds, and how tightly each operand must to go unbracketed."""

    pattern: str
    binds: int
    needs: tuple[int, ...]


class Notation(NamedTuple):
    spellings: Mapping[op.Operator, Spelling]
    brackets: str
    word: Callable[[str], str]

    def formula(self, node: Working) -> str:
        """What `node` is made of, down to the nearest names."""
        return self._expand(node)[0]

    def title(self, node: Working) -> str:
        """What `node` is called: its name, or failing that its formula."""
        return self._mention(node)[0]

    def _mention(self, node: Working) -> tuple[str, int]:
        return self._leaf(node.name) if node.name else self._expand(node)

    def _expand(self, node: Working) -> tuple[str, int]:
        if node.operator is None:
            return self._leaf(numeral(node.value, None).text)
        pattern, binds, needs = self.spellings[node.operator]
        pieces = []
        for operand, needed in zip(node.operands, needs, strict=True):
            text, has = self._mention(operand)
            pieces.append(text if has >= needed else self.brackets % text)
        return pattern % tuple(pieces), binds

    def _leaf(self, text: str) -> tuple[str, int]:
        if text.startswith("−") or FRACTION.fullmatch(text):
            return self.word(text), SIGNED
        return self.word(text), PREFIX if SCIENTIFIC.fullmatch(text) else ATOM


def _latex_word(text: str) -> str:
    if text.startswith("−"):
        return "-" + _latex_word(text[1:])
    if match := FRACTION.fullmatch(text):
        return rf"\tfrac{{{match[1]}}}{{{match[2]}}}"
    if match := SCIENTIFIC.fullmatch(text):
        return rf"{match[1]} \times 10^{{{match[2]}}}"
    if re.fullmatch(r"[\d.]+", text):
        return text
    symbols = {"²": "^2", "β": r"\beta ", "∞": r"\infty "} | {s: f"\\{s}" for s in "#%&_{}"}
    pieces = filter(None, re.split(f"([{''.join(symbols)}])", re.sub(r"[\\$^~<>]", " ", text)))
    return "".join(symbols.get(piece) or rf"\text{{{piece}}}" for piece in pieces)


TEXT = Notation(
    {
        op.SAME: Spelling("%s", ANY, (ANY,)),
        op.ADD: Spelling("%s + %s", SUM, (SIGNED, SUM)),
        op.SUBTRACT: Spelling("%s − %s", SUM, (SIGNED, PRODUCT)),
        op.MULTIPLY: Spelling("%s × %s", PRODUCT, (PRODUCT, PRODUCT)),
        op.DIVIDE: Spelling("%s / %s", PRODUCT, (PRODUCT, PREFIX)),
        op.POWER: Spelling("%s^%s", POWER, (ATOM, ATOM)),
        op.SQUARE: Spelling("%s²", POWER, (ATOM,)),
        op.NEGATE: Spelling("−%s", SIGNED, (PREFIX,)),
        op.ABS: Spelling("|%s|", ATOM, (ANY,)),
        op.SQRT: Spelling("√%s", PREFIX, (ATOM,)),
        op.LN: Spelling("ln(%s)", ATOM, (ANY,)),
        op.LOG2: Spelling("log₂(%s)", ATOM, (ANY,)),
        op.EXP: Spelling("exp(%s)", ATOM, (ANY,)),
        op.SUM: Spelling("Σ %s", PREFIX, (PREFIX,)),
        op.MAX: Spelling("max %s", PREFIX, (PREFIX,)),
    },
    brackets="(%s)",
    word=str,
)

LATEX = Notation(
    {
        **TEXT.spellings,
        op.SUBTRACT: Spelling("%s - %s", SUM, (SIGNED, PRODUCT)),
        op.MULTIPLY: Spelling(r"%s \times %s", PRODUCT, (PRODUCT, PRODUCT)),
        op.DIVIDE: Spelling(r"\frac{%s}{%s}", PREFIX, (ANY, ANY)),
        op.POWER: Spelling("{%s}^{%s}", POWER, (ATOM, ANY)),
        op.SQUARE: Spelling("{%s}^2", POWER, (ATOM,)),
        op.NEGATE: Spelling("-%s", SIGNED, (PREFIX,)),
        op.ABS: Spelling(r"\left\vert %s \right\vert", ATOM, (ANY,)),
        op.SQRT: Spelling(r"\sqrt{%s}", PREFIX, (ANY,)),
        op.LN: Spelling(r"\ln(%s)", ATOM, (ANY,)),
        op.LOG2: Spelling(r"\log_2(%s)", ATOM, (ANY,)),
        op.EXP: Spelling(r"\exp(%s)", ATOM, (ANY,)),
        op.SUM: Spelling(r"\sum %s", PREFIX, (PREFIX,)),
        op.MAX: Spelling(r"\max %s", PREFIX, (PREFIX,)),
    },
    brackets=r"\left(%s\right)",
    word=_latex_word,
)
