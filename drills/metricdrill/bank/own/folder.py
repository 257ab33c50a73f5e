"""Reading a folder of TOML files, past any fault, and adding its questions to the bank."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from metricbook import InputError
from metricbook.chapters import TOPICS
from metricbook.messages import how_many
from metrictools.documents import Schema, checked
from metrictools.terminal import for_shell

from ... import bank
from .. import catalogue, files
from ..files import checked_topic, visible, within
from ..loader import read_question
from ..verbal import VerbalSkill
from .stories import read_calculation

MOST_FILES = 200
LONGEST_STEM, LONGEST_OPTION = 2000, 300  # characters, so that a question fits on a page

_IN_USE: set[Path] = set()


class _OwnFile(Schema):
    topic: str = ""
    question: list[dict[str, Any]] = []
    calculation: list[dict[str, Any]] = []


def use(folder: Path) -> None:
    """Add a bank's questions and mistakes to the built-in ones, unless it has a fault."""
    if folder.resolve() in _IN_USE:
        return
    own = OwnBank(folder)
    if own.faults:
        first, *rest = own.faults
        more = (
            f" It has {how_many(len(rest), 'more fault')}: "
            f"`metricdrill lint {visible(for_shell(folder))}` names them."
        )
        raise InputError(first + more if rest else first)
    bank.add(own.skills)
    _IN_USE.add(folder.resolve())


class OwnBank:
    """What a folder holds that is sound, with the place of each, and a message for the rest."""

    def __init__(self, folder: Path) -> None:
        self.skills: list[bank.Skill] = []
        self.places: dict[str, str] = {}  # by id
        self.blueprints: list[Path] = []
        self.faults: list[str] = []
        self.files = _files(folder)
        catalogue.mistakes()  # all the built-in ones first, so that a clash shows
        for path in sorted(self.files, key=lambda path: not _holds_mistakes(path)):
            with self.noting():
                keys = files.read(path)
                if "section" in keys:
                    self.blueprints.append(path)
                elif _holds_mistakes(path):
                    self._read_mistakes(keys, path)
                else:
                    self._read_questions(checked(keys, _OwnFile, str(path)), path)
        if not (self.skills or self.faults):
            self.faults.append(visible(f"{folder} has no [[question]] and no [[calculation]]."))

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.faults.append(visible(str(error)))

    def _read_mistakes(self, keys: dict[str, Any], path: Path) -> None:
        for topic, table in keys.items():
            with self.noting():
                for id, entry in catalogue.entries(topic, table, str(path)).items():
                    with self.noting():
                        place = f"{path}, mistake {id!r}"
                        catalogue.OWN[id] = catalogue.add_mistake(id, topic, entry, place)

    def _read_questions(self, file: _OwnFile, path: Path) -> None:
        named = [name.lower() for name in (path.stem, path.resolve().parent.name)]
        usual = file.topic or next((name for name in named if name in TOPICS), "")
        for number, keys in enumerate(file.question, 1):
            place = f"{path}, question {keys.get('id', number)!r}"
            with self.noting():
                topic = str(keys.pop("topic", usual)).strip().lower()
                skill = read_question(keys, topic, place)
                with within(place):
                    if not topic:
                        raise InputError('It has no topic. Add one, as in topic = "regression".')
                    checked_topic(topic)
                    _check_variants(skill)
                self._keep(skill, place)
        for number, keys in enumerate(file.calculation, 1):
            place = f"{path}, calculation {keys.get('id', number)!r}"
            with self.noting():
                self._keep(read_calculation(keys, place), place)

    def _keep(self, skill: bank.Skill, place: str) -> None:
        for id in (skill.id, *skill.was):
            if id in bank.by_id():
                raise InputError(
                    f"{place}: A built-in question, or one in another bank, has the id {id!r}. "
                    "Give yours another."
                )
            if id in self.places:
                raise InputError(f"{place}: The id {id!r} is also that of {self.places[id]}.")
        self.places |= dict.fromkeys((skill.id, *skill.was), place)
        self.skills.append(skill)


def _files(folder: Path) -> list[Path]:
    """Those in it and in the folders just below, which is how the built-in bank is laid out."""
    if not folder.is_dir():
        problem = "is a file" if folder.exists() else "does not exist"
        raise InputError(f"{folder} {problem}. A bank is a folder of TOML files.")
    found = (
        path
        for pattern in ("*.[tT][oO][mM][lL]", "*/*.[tT][oO][mM][lL]")
        for path in folder.glob(pattern)
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    if not 1 <= len(files := sorted(islice(found, MOST_FILES + 1))) <= MOST_FILES:
        many = f"over {MOST_FILES}" if files else "no"
        raise InputError(f"{folder} has {many} .toml files. A bank has 1 to {MOST_FILES}.")
    return files


def _holds_mistakes(path: Path) -> bool:
    return path.stem.lower() == "mistakes"


def _check_variants(skill: VerbalSkill) -> None:
    keys: dict[object, set[str]] = {}
    for stem, options in skill.variants:
        if (
            sum(len(str(part)) for part in stem) > LONGEST_STEM
            or max(len(o.text) for o in options) > LONGEST_OPTION
        ):
            raise InputError(
                f"A stem has at most {LONGEST_STEM:,} characters, and an option {LONGEST_OPTION}."
            )
        key = {option.text for option in options if option.correct}
        if keys.setdefault((stem, frozenset(option.text for option in options)), key) != key:
            raise InputError(f"One stem has two different keys: {str(stem[0])[:60]!r}.")
