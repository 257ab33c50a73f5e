"""Words with `$maths$` and `code` in them, parsed into data that no face ever runs.

The maths is a small part of TeX's notation. It has no macros, and an unknown command is refused.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct

from metricbook import InputError

DEEPEST = 10  # braces inside braces
LONGEST = 500  # characters in one piece of maths

# As in Pandoc, no space lies just inside a dollar sign, and no digit follows the closing one.
MARKUP = re.compile(
    r"\\\$|`(?P<code>[^`]+)`"
    r"|(?<![\w$])(\$\$?)(?P<maths>(?![\s$])(?:\\.|[^$`\\])+(?<!\s))\2(?!\d)"
)
TOKEN = r"\\[A-Za-z]+|\\.|[0-9]+(?:\.[0-9]+)?|[A-Za-z]+|\s+|."
GREEK = "alpha beta gamma delta epsilon eta theta kappa lambda mu nu pi rho sigma tau phi chi omega"
SYMBOLS = {
    spelt: unicodedata.lookup(f"greek {size} letter {name.replace('lambda', 'lamda')}")
    for name in GREEK.split()
    for size, spelt in (("small", name), ("capital", name.title()))
} | {
    **{"times": "×", "cdot": "·", "div": "÷", "pm": "±", "approx": "≈", "sim": "~", "to": "→"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "lt": "<", "gt": ">"},
    **{"sum": "Σ", "prod": "Π", "infty": "∞", "in": "∈", "cap": "∩", "cup": "∪", "mid": "|"},
    **{
        "dots": "…",
        "ldots": "…",
        "cdots": "…",
        "lvert": "|",
        "rvert": "|",
        "left": "",
        "right": "",
    },
    **{"quad": " ", ",": " ", ";": " ", " ": " ", "!": ""},
    **{same: same for same in ("log", "ln", "exp", "min", "max", *"%${}_&#")},
}
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
UPRIGHT = "text", "mathrm", "operatorname"
SMALL = {
    "sup": dict(zip("0123456789+−nik", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵏ", strict=True)),
    "sub": dict(zip("0123456789+−ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ", strict=True)),
}


class Span(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A piece that is set in its own way. Only a fraction has anything `below`."""

    kind: Literal["code", "maths", "variable", "sup", "sub", "root", "fraction"]
    inside: "tuple[str | Span, ...]"
    below: "tuple[str | Span, ...]" = ()


Pieces = tuple[str | Span, ...]


class Rich(str):
    """A string that reads well as it is, as in "R² = 1 − RSS/TSS", and keeps its `pieces`.

    So a face that can only print text, such as the terminal, needs to know nothing of them.
    """

    pieces: Pieces

    @classmethod
    def of(cls, pieces: Pieces) -> Self:
        text = cls(as_text(pieces))
        text.pieces = pieces
        return text


def read_rich(text: str) -> str:
    """One paragraph. It stays an ordinary string unless it has maths or code."""
    pieces: list[str | Span] = []
    end = 0
    for found in MARKUP.finditer(text):
        pieces.append(text[end : found.start()])
        end = found.end()
        if found["maths"]:
            pieces.append(Span("maths", _Maths(found["maths"]).group(0)))
        else:
            pieces.append(Span("code", (found["code"],)) if found["code"] else "$")
    whole = (*filter(None, pieces), text[end:])
    return Rich.of(whole) if any(isinstance(piece, Span) for piece in whole) else as_text(whole)


def lines(text: str) -> list[str]:
    """Its lines, and none if it is empty. Splitting a string would lose its pieces."""
    return [text] if isinstance(text, Rich) else text.splitlines()


def as_text(pieces: Iterable[str | Span]) -> str:
    """On one line, with brackets wherever a reader could take it in two ways."""
    items = list(pieces)
    texts = [item if isinstance(item, str) else _span_as_text(item) for item in items]
    for place, item in enumerate(items):
        if isinstance(item, Span) and item.kind in ("fraction", "root"):
            before, after = "".join(texts[:place]).strip(), "".join(texts[place + 1 :]).strip()
            touched = item.kind == "fraction" and re.search(r"[\w)/÷]$", before)
            if touched or re.match(r"[\w(^√]", after):
                texts[place] = f"({texts[place]})"
    return "".join(texts)


def _span_as_text(span: Span) -> str:
    def held(pieces: Pieces) -> str:
        text = as_text(pieces).strip()
        return text if re.fullmatch(r"[0-9.]+|[^\W0-9]+", text) else f"({text})"

    inside = as_text(span.inside)
    match span.kind:
        case "code":
            return f"`{inside}`"
        case "fraction":
            return f"{held(span.inside)}/{held(span.below)}"
        case "root":
            return f"√{held(span.inside)}"
        case "sup" | "sub" if set(inside) <= SMALL[span.kind].keys():
            return "".join(SMALL[span.kind][letter] for letter in inside)
        case "sup" | "sub":
            return ("^" if span.kind == "sup" else "_") + held(span.inside)
    return inside


class _Maths:
    """Each method takes its tokens from the front."""

    def __init__(self, source: str) -> None:
        self.source, self.tokens = source, re.findall(TOKEN, source)
        if len(source) > LONGEST:
            raise self.fault(f"It may have {LONGEST} characters at most.")

    def group(self, depth: int, upright: bool = False) -> Pieces:
        """Up to the closing brace, or at depth 0 to the end."""
        pieces: list[str | Span] = []
        while self.tokens and self.tokens[0] != "}":
            is_word = upright and self.tokens[0][0] not in "\\{"
            pieces += [self.tokens.pop(0)] if is_word else self.atom(depth)
        if bool(self.tokens) != bool(depth):
            raise self.fault("Its braces do not match.")
        del self.tokens[:1]
        return tuple(pieces)

    def atom(self, depth: int) -> Pieces:
        if depth > DEEPEST:
            raise self.fault(f"Braces and powers may go {DEEPEST} deep at most.")
        token = self.tokens.pop(0)
        if token == "{":
            return self.group(depth + 1)
        if token in ("^", "_"):
            return (Span("sup" if token == "^" else "sub", self.argument(token, depth)),)
        if not token.startswith("\\"):
            is_variable = len(token) == 1 and token.isalpha()
            signs = {"-": "−", "*": "×"}
            return (Span("variable", (token,)) if is_variable else signs.get(token, token),)
        name = token[1:]
        if name in ("frac", "dfrac", "tfrac"):
            return (Span("fraction", self.braced(token, depth), self.braced(token, depth)),)
        if name == "sqrt":
            return (Span("root", self.braced(token, depth)),)
        if name in UPRIGHT:
            return self.braced(token, depth)
        if name in ACCENTS:
            letters = as_text(self.argument(token, depth))
            return (Span("variable", (letters + ACCENTS[name],)),)
        if name not in SYMBOLS:
            raise self.fault(
                f"It cannot have {token}. Type the sign itself, or see the docs' list."
            )
        return (SYMBOLS[name],)

    def argument(self, of: str, depth: int) -> Pieces:
        """A group, a number, or one letter."""
        if self.tokens and self.tokens[0].isspace():
            del self.tokens[0]
        if not self.tokens or self.tokens[0] in ("}", "^", "_", "-"):
            raise self.fault(f"Put what follows {of} in braces, as in x^{{-1}}.")
        if (word := self.tokens[0]).isalpha() and word[1:]:
            self.tokens[:1] = word[0], word[1:]
        return self.atom(depth + 1)

    def braced(self, of: str, depth: int) -> Pieces:
        if self.tokens and self.tokens[0].isspace():
            del self.tokens[0]
        if self.tokens[:1] != ["{"] or depth > DEEPEST:
            raise self.fault(f"Put each part of {of} in braces, {DEEPEST} deep at most.")
        del self.tokens[0]
        return self.group(depth + 1, upright=of[1:] in UPRIGHT)

    def fault(self, why: str) -> InputError:
        return InputError(f"Could not read the maths ${self.source[:60]}$. {why}")
