"""Checking texts, and cutting them into tokens for BLEU and ROUGE."""

import re
from functools import cache, partial
from typing import Any
from unicodedata import category, normalize

from ..messages import how_many
from . import inputs
from .columns import Argument
from .inputs import InputError

LONGEST = 100_000  # characters in one text

Texts = Any  # one text or a list of them; a list of alternatives can stand for any reference
Item = tuple[list[str], str]  # the references, and their candidate

# Scripts with no spaces between words: Thai, Lao, Myanmar, Khmer, Japanese and Chinese.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
SYMBOL = re.compile(r"""([!"#$%&()*+/:;<=>?@\[\\\]^_`{|}~])""")
MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}


def items(reference: Texts, candidate: Texts, may_have_no_answer: bool = False) -> list[Item]:
    """Each candidate with its references. A question with no answer may have none of them."""
    references = partial(_references, may_be_empty=may_have_no_answer)
    if isinstance(candidate, str) or inputs.is_missing(candidate):
        return [(references("reference", reference), _text("candidate", candidate))]
    candidates = Argument("candidate", candidate)
    truths = Argument("reference", [reference] if isinstance(reference, str) else reference)
    if len(truths) != len(candidates):
        raise InputError(
            f"reference and candidate differ in length ({len(truths)} and {len(candidates)}). "
            "Pass one reference, or one list of alternatives, for each candidate. sacreBLEU nests "
            "them the other way round. Pass each text as one string, not as a list of words."
        )
    if candidates.headers[1:]:
        raise InputError(f"candidate has shape {candidates.cells.shape}. Pass a single column.")
    return [
        (references(f"reference[{i}]", truth), _text(f"candidate[{i}]", text))
        for i, (truth, text) in enumerate(zip(truths.cells, candidates.cells, strict=True))
    ]


def _references(name: str, texts: Any, may_be_empty: bool) -> list[str]:
    """An empty text beside real references is only padding, and no answer to match."""
    if isinstance(texts, str | bytes) or not hasattr(texts, "__iter__"):
        return [_text(name, texts)]
    listed = Argument(name, texts, may_be_empty=may_be_empty).cells
    checked = (_text(f"{name}[{i}]", text) for i, text in enumerate(listed))
    return [*filter(str.strip, checked)] or [""]


def _text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f'{name} is {text!r:.60}, not text. Pass a string; "" is an empty text.')
    if len(text) > LONGEST:
        raise InputError(
            f"{name} has {how_many(len(text), 'character')}, and the limit for one text is "
            f"{LONGEST:,}. Pass a corpus as a list of texts."
        )
    return text


def is_unspaced(corpus: list[Item], run: int = 1) -> bool:
    """Whether any text has so many characters in a row of a script that has no spaces."""
    texts = (text for references, candidate in corpus for text in (*references, candidate))
    return any(not text.isascii() and re.search(f"[{UNSPACED}]{{{run}}}", text) for text in texts)


def has_line_breaks(corpus: list[Item]) -> bool:
    return any("\n" in text.strip() for truths, output in corpus for text in (*truths, output))


def tokens_13a(text: str) -> list[str]:
    """BLEU's tokens. Punctuation stands alone, but 3.5, 1,000, well-known and it's stay whole."""
    text = text.rstrip()
    for markup, plain in MARKUP.items():
        text = text.replace(markup, plain)
    text = " ".join(["", *SYMBOL.split(text), ""])
    text = re.sub(r"[^0-9][.,]", lambda pair: " ".join(pair[0]) + " ", text)
    text = re.sub(r"[.,][^0-9]", lambda pair: " " + " ".join(pair[0]), text)
    return re.sub(r"-(?<=[0-9]-)", " - ", text).split()  # a range, such as 3-5


def words(text: str) -> list[str]:
    """ROUGE's tokens: runs of letters, digits and accents, in lower case."""
    if text.isascii():
        return text.lower().translate(ASCII_WORDS).split()
    return _split("".join(map(_in_a_word, text)))


def _split(text: str) -> list[str]:
    """An accent is the same however it is stored. Without spaces, each character is a word."""
    text = normalize("NFC", text.lower())
    return text.split() if text.isascii() else re.findall(rf"[{UNSPACED}]|[^\s{UNSPACED}]+", text)


@cache
def _in_a_word(character: str) -> str:
    if character in "\u00ad\u200c\u200d\ufe0e\ufe0f":  # invisible hints on how to draw a word
        return ""
    return character if category(character)[0] in "LMN" else " "


ASCII_WORDS = "".join(_in_a_word(chr(code)) for code in range(128))
