"""Reading a folder of TOML files, past any fault, and adding its questions to the bank."""

import re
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
from ...questions.rich_text import read_rich
from .. import catalogue, files
from ..files import Faults, SeveralFaultsError, checked_topic, visible, within
from ..loader import read_question
from ..verbal import VerbalSkill
from .formulas import read_formula
from .stories import read_calculation

MOST_FILES = 200
GENERAL = "choosing"  # the topic of a question that names none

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
    """A folder's skills, each with its place in a file, and a message for each fault."""

    def __init__(self, folder: Path) -> None:
        self.skills: list[bank.Skill] = []
        self.places: dict[str, str] = {}  # by id
        self.blueprints: list[Path] = []
        self.faults: list[str] = []
        self.without_topic: list[Path] = []
        self.files = _files(folder)
        catalogue.mistakes()  # all the built-in ones first, so that a clash shows
        for path in sorted(self.files, key=lambda path: not _holds_mistakes(path)):
            with self.noting():
                keys, version = files.read_with_version(path)
                if "section" in keys:
                    self.blueprints.append(path)
                elif _holds_mistakes(path):
                    self._read_mistakes(keys, path, version)
                else:
                    self._read_questions(checked(keys, _OwnFile, str(path)), path, version)
        if not (self.skills or self.faults):
            self.faults.append(visible(f"{folder} has no [[question]] and no [[calculation]]."))

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except SeveralFaultsError as error:
            self.faults += map(visible, error.faults)
        except InputError as error:
            self.faults.append(visible(str(error)))

    def _read_mistakes(self, keys: dict[str, Any], path: Path, version: int) -> None:
        for topic, table in keys.items():
            with self.noting():
                for id, entry in catalogue.entries(topic, table, str(path)).items():
                    with self.noting():
                        place = f"{path}, mistake {id!r}"
                        with within(place):
                            words = _as_plain_text(entry) if version >= 3 else entry
                        catalogue.OWN[id] = catalogue.add_mistake(id, topic, words, place)

    def _read_questions(self, file: _OwnFile, path: Path, version: int) -> None:
        for number, keys in enumerate(file.question, 1):
            place = f"{path}, question {keys.get('id', number)!r}"
            with self.noting():
                faults = Faults(place)
                topic = self._topic(keys.pop("topic", file.topic), path, version, faults)
                skill = read_question(keys, topic, faults, version)
                with within(place):
                    _check_variants(skill)
                self._keep(skill, place)
        for number, keys in enumerate(file.calculation, 1):
            place = f"{path}, calculation {keys.get('id', number)!r}"
            with self.noting():
                if "skill" in keys or (version < 3 and "steps" not in keys):
                    self._keep(read_calculation(keys, place, version), place)
                elif version < 3:
                    raise InputError(f"{place}: To give steps, begin the file with version = 3.")
                else:
                    faults = Faults(place)
                    topic = self._topic(keys.pop("topic", file.topic), path, version, faults)
                    self._keep(read_formula(keys, topic, faults, place), place)

    def _topic(self, given: object, path: Path, version: int, faults: Faults) -> str:
        """The one that is given, or else that the file or its folder is named after."""
        names = [name.lower() for name in (path.stem, path.resolve().parent.name)]
        if version >= 3:
            names = re.findall("[a-z]+", " ".join(names))
        if topic := str(given).strip().lower() or next((n for n in names if n in TOPICS), ""):
            with faults.noting():
                return checked_topic(topic)
        elif version < 3:
            faults.add('It has no topic. Add one, as in topic = "regression".')
        elif path not in self.without_topic:
            self.without_topic.append(path)
        return GENERAL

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


def _as_plain_text(entry: object) -> object:
    """A mistake stands in lists, plots and spreadsheets, so its maths is written on one line."""
    if isinstance(entry, dict):
        return {key: _as_plain_text(value) for key, value in entry.items()}
    return str(read_rich(entry)) if isinstance(entry, str) else entry


def _check_variants(skill: VerbalSkill) -> None:
    keys: dict[object, set[str]] = {}
    for stem, options in skill.variants:
        key = {option.text for option in options if option.correct}
        if keys.setdefault((stem, frozenset(option.text for option in options)), key) != key:
            raise InputError(f"One stem has two different keys: {str(stem[0])[:60]!r}.")
