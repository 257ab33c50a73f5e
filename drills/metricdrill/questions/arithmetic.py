"""Typed arithmetic, such as 305/(305+95), parsed into the library's tree and never executed.

    sum     = product, then any number of + product or − product
    product = signed, then any number of × signed or ÷ signed
    signed  = power, with one sign before it or none
    power   = atom, or atom ^ signed atom
    atom    = number, name, (sum), |sum|, √atom or function(sum)

Where calculators and books disagree, the text is refused and the message says why.
"""

import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NoReturn

from metricbook import InputError
from metricbook.working import Working, exp, ln, log2, sqrt

LONGEST = 200  # characters
DEEPEST = 20  # brackets inside brackets
HIGHEST_POWER = 1000
LARGEST = 10**100
MOST_BITS = 10_000  # in an exact value: about 3,000 digits

SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("⁄∕÷", "/") | dict.fromkeys("×·⋅∙∗", "*")
)
FUNCTIONS: dict[str, Callable[[Working], Working]] = {
    "sqrt": sqrt,
    "ln": ln,
    "log2": log2,
    "log10": lambda x: ln(x) / ln(10),
    "exp": exp,
    "abs": abs,
}
BRACKETS = {"(": ")", "[": "]", "|": "|"}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
AMBIGUOUS = {
    ",": "In arithmetic, a comma could be a decimal comma or mark thousands. Write 0.5 or 1150.",
    "%": "In arithmetic, 25% could mean 0.25 or 25. Write the one that you mean.",
    "log": "Books give log different bases. Write ln, log2 or log10.",
}
TOO_LARGE = "A number in it is above 1e100, or has more than 3,000 digits."

_NUMBER = r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2}(?![0-9]))?"
_TOKEN = rf"{_NUMBER}|[^\W\d]\w*|\S"


def read_arithmetic(text: str, names: Mapping[str, Working] | None = None) -> Working:
    """The tree of `text`, which may mention `names`. InputError if it has no one finite value."""
    if len(text) > LONGEST:
        raise InputError(f"That has {len(text)} characters; the limit is {LONGEST}.")
    parser = _Parser(text.strip(), names or {})
    tree = parser.sum()
    parser.close("")
    return tree


def _tokens(text: str, names: Mapping[str, Working]) -> list[str]:
    # Normalising alone would turn 3² into 32, and 1½ into 11/2.
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text.replace("**", "^"))
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    if not names:
        text = re.sub(r"(?<=[0-9)]) *[xX](?![a-zA-Z_])", "*", text)
    text = unicodedata.normalize("NFKC", text).translate(SIGNS).lstrip("=≈~")
    return [match[0] for match in re.finditer(_TOKEN, text)]


def _bits(number: Working) -> int:
    exact = number.exact
    return max(exact.numerator.bit_length(), exact.denominator.bit_length()) if exact else 0


class _Parser:
    """A method for each rule of the grammar. Each takes its tokens from the front."""

    def __init__(self, text: str, names: Mapping[str, Working]) -> None:
        self.text, self.names, self.depth = text, names, 0
        self.tokens = [*_tokens(text, names), ""]  # the empty token marks the end
        for token in self.tokens:
            if token not in names and token.lower() in AMBIGUOUS:
                self.refuse(AMBIGUOUS[token.lower()])

    def sum(self) -> Working:
        tree = self.product()
        while sign := self.take("+", "-"):
            tree = self.apply(OPERATORS[sign], tree, self.product())
        return tree

    def product(self) -> Working:
        tree = self.signed(self.power)
        while sign := self.take("*", "/"):
            right = self.signed(self.power)
            if sign == "/" and right == 0:
                raise InputError(f"{self.text!r} divides by zero.")
            tree = self.apply(OPERATORS[sign], tree, right)
        return tree

    def signed(self, operand: Callable[[], Working]) -> Working:
        return -operand() if self.take("+", "-") == "-" else operand()

    def power(self) -> Working:
        base = self.atom()
        if not self.take("^"):
            return base
        exponent = self.signed(self.atom)
        if self.take("^"):
            self.refuse("Calculators differ on a power of a power. Add brackets.")
        if abs(exponent) > HIGHEST_POWER:
            self.refuse(f"The highest power allowed is {HIGHEST_POWER}.")
        if _bits(base) * abs(float(exponent)) > MOST_BITS:
            self.refuse(TOO_LARGE)
        is_square = exponent == 2 and not exponent.name
        return self.apply(operator.pow, base, 2 if is_square else exponent)

    def atom(self) -> Working:
        token = self.tokens.pop(0)
        if token in self.names:
            return self.names[token]
        if re.fullmatch(_NUMBER, token):
            number = Fraction(token)
            return self.apply(Working, int(number) if number.denominator == 1 else number)
        if token == "e":
            return exp(1)
        if token in BRACKETS:
            inside = self.nested(self.sum)
            self.close(BRACKETS[token])
            return abs(inside) if token == "|" else inside
        if token == "√":
            return self.apply(sqrt, self.nested(self.atom))
        if token.lower() in FUNCTIONS:
            if self.tokens[0] != "(":
                self.refuse(f"Put brackets after {token}, as in {token}(8).")
            return self.apply(FUNCTIONS[token.lower()], self.atom())
        unknown = f"There is no {token}. The names are {', '.join(self.names)}."
        return self.refuse(unknown if self.names and token.isidentifier() else "")

    def nested(self, rule: Callable[[], Working]) -> Working:
        self.depth += 1
        if self.depth > DEEPEST:
            self.refuse(f"Brackets and roots may go {DEEPEST} deep at most.")
        tree = rule()
        self.depth -= 1
        return tree

    def close(self, bracket: str) -> None:
        """Take a closing bracket, or the end of the text."""
        token = self.tokens.pop(0)
        if token == bracket:
            return
        if token in ("", ")", "]"):
            self.refuse("Its brackets do not match.")
        if token in ("(", "[", "√", *FUNCTIONS, *self.names) or re.fullmatch(_NUMBER, token):
            self.refuse(
                "Two numbers stand side by side, which could mean a product, a sum or two answers. "
                "Put a sign between them, as in 2*(3) or 1 + 1/2."
            )
        self.refuse()

    def take(self, *signs: str) -> str:
        return self.tokens.pop(0) if self.tokens[0] in signs else ""

    def apply(self, operation: Callable[..., Working], *operands: object) -> Working:
        try:
            tree = operation(*operands)
        except OverflowError:
            self.refuse(TOO_LARGE)
        except ZeroDivisionError:
            raise InputError(f"{self.text!r} divides by zero.") from None
        if tree.undefined or float(tree) == float("-inf"):
            self.refuse("It takes a root, a power or a logarithm that has no value.")
        if abs(tree) > LARGEST or _bits(tree) > MOST_BITS:
            self.refuse(TOO_LARGE)
        return tree

    def refuse(self, why: str = "") -> NoReturn:
        usual = "Type a number, such as 0.25, 1/4 or 25%, or arithmetic, such as 3/(3+9)."
        formula = "Use numbers, names, brackets and + - * / ^."
        raise InputError(
            f"Could not read {self.text!r}. {why or (formula if self.names else usual)}"
        )
