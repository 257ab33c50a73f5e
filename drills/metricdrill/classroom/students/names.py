"""Ids and names, made safe to print or to name a file, and fit to compare."""

import re
import sys
import unicodedata

from metrictools.tables import tidy
from metrictools.tables.textfile import COLOUR
from metrictools.terminal import plain

from ..exam.model import Student

LONGEST = 300  # characters in a name or an id
SHORTENED = re.compile(r"\d([.,]\d+)?E\+\d\d", re.IGNORECASE)  # a long id, after a spreadsheet
TURNS = re.compile("[\u202a-\u202e\u2066-\u2069\ufffe\uffff]")  # these can reverse the text after


def printable(text: str) -> str:
    """Without control characters, which no spreadsheet or terminal can be trusted with."""
    text = tidy(COLOUR.sub("", text))
    kept = (char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
    return tidy(TURNS.sub("", "".join(kept)))


def file_stem(number: int, of: int, student: Student | None, variant: str) -> str:
    """The number in front keeps the class in order, and apart on a disk that ignores case."""
    who = plain(f"{student.name} {student.id}" if student else "", sys.getfilesystemencoding())
    slug = "-".join(re.findall(r"[^\W_]+", who))[:40].strip("-")
    return "-".join(filter(None, [f"{number:0{max(3, len(str(of)))}}", slug, variant]))


def unguarded(text: str) -> str:
    """Text without what keeps it text in a spreadsheet: '007 and ="007" are both 007."""
    text = re.sub(r'^="(.*)"$', r"\1", text)
    return re.sub(r"^'+|(?<=;)'+(?=\s*[=+\-@])", "", text)


def id_key(id: str) -> str:
    """What is left of an id once a spreadsheet has taken it for a number."""
    id = unguarded(id).casefold()
    number = re.fullmatch(r"0*([0-9]+)(?:[.,]0{1,2})?", id)
    return number[1] if number else id


def name_key(name: str) -> str:
    """`Doe, Jane` is `Jane Doe`. A column of names may really hold ids."""
    last, _, first = id_key(name).replace("’", "'").partition(",")
    return " ".join(f"{first} {last}".split())


def name_words(name: str) -> list[str]:
    """A name's words, without accents."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
