"""What the bank's TOML files share: their place, ids, text, version and faults."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import suggest
from metrictools.documents import checked, read_document

from ..questions.rich_text import MARKUP

FOLDER = Path(__file__).with_name("topics")
VERSION = 3
LONGEST_ID = 80
T = TypeVar("T")

Text = Annotated[str, Meta(pattern=r"\S")]

# What a terminal would obey, what XML cannot hold, and what can reverse the text after it.
CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]"
# Between double quotation marks, TOML reads \times as a tab and "imes".
EATEN = r"(\t(?=imes|ext|heta|au|o\b|frac|ilde)|\n(?=(eq?|u)\b))"


def visible(text: str) -> str:
    """Control codes spelt out as TOML writes them, and each paragraph on one line."""
    text = text if text.isprintable() else re.sub(CONTROL, _escaped, text)
    return "\n\n".join(
        " ".join(filter(None, re.split(r"[ \t\n]", part))) for part in re.split(r"\n\s*\n", text)
    )


def _escaped(code: re.Match[str]) -> str:
    import json

    return json.dumps(code[0])[1:-1]


def _with_backslashes(found: re.Match[str]) -> str:
    spelt = visible(re.sub(EATEN, _escaped, found[0]) + "$")
    return spelt[:-1] if MARKUP.fullmatch(spelt) else found[0]


def _as_text(keys: Any, maths: bool) -> Any:
    if isinstance(keys, dict):
        return {visible(key): _as_text(value, maths) for key, value in keys.items()}
    if isinstance(keys, list):
        return [_as_text(value, maths) for value in keys]
    if isinstance(keys, str) and maths:
        keys = re.sub(r"\$[^$]+(?=\$)", _with_backslashes, keys)
    return visible(keys) if isinstance(keys, str) else keys


def read_with_version(path: Path) -> tuple[dict[str, Any], int]:
    """The keys of an instructor's file, and its version."""
    try:
        keys = read_document(path, dict, newest=VERSION)
    except InputError as error:
        advice = " Put text with a backslash between 'single' quotation marks."
        raise InputError(f"{error}{advice if 'escape' in str(error) else ''}") from None
    keys = _as_text(keys, maths=keys["version"] >= 3)
    return keys, keys.pop("version")


def made_id(words: str, *more: str) -> str:
    """For a question with no id: its first words, and a digest of what it asks."""
    import hashlib

    letters = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    asked = "\n".join(" ".join(unicodedata.normalize("NFC", x).split()) for x in (words, *more))
    first = [word[:12] for word in re.findall("[a-z0-9]+", letters)[:4]] or ["question"]
    return "-".join([*first, hashlib.sha256(asked.encode()).hexdigest()[:5]])


def checked_id(id: str) -> str:
    if len(id) > LONGEST_ID or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id):
        raise InputError(
            f"The id {id!r} must be lower-case letters and digits joined by hyphens, "
            f"at most {LONGEST_ID} characters."
        )
    return id


def checked_topic(topic: object) -> str:
    if not isinstance(topic, str) or topic not in TOPICS:
        advice = suggest(str(topic), TOPICS) or f"Choose from: {', '.join(TOPICS)}."
        raise InputError(f"There is no topic {topic!r}. {advice}")
    return topic


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of any complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class SeveralFaultsError(InputError):
    """It reads as the first of its `faults`."""

    faults: list[str]


class Faults:
    """The faults of one question. Reading goes on past each, so that all are named at once."""

    def __init__(self, place: str) -> None:
        self._places = [place]
        self.found: list[str] = []

    def add(self, fault: str) -> None:
        self.found.append(": ".join([*self._places, fault]))

    @contextmanager
    def noting(self, *place: str) -> Iterator[None]:
        """An InputError ends this block, and nothing more."""
        outer, self._places = self._places, [*self._places, *place]
        try:
            yield
        except InputError as error:
            self.add(str(error))
        finally:
            self._places = outer

    def checked(self, keys: dict[str, Any], schema: type[T]) -> T:
        """The sound keys as a schema's type. Each of its keys must have a default."""
        with suppress(InputError):
            return checked(keys, schema, "")
        sound = {}
        for key, value in keys.items():
            try:
                checked({key: value}, schema, self._places[0])
                sound[key] = value
            except InputError as error:
                self.found.append(str(error))
        return checked(sound, schema, self._places[0])

    def stop_at_any(self) -> None:
        if self.found:
            error = SeveralFaultsError(self.found[0])
            error.faults = list(dict.fromkeys(self.found))
            raise error
