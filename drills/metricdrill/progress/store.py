"""The progress file: every answer and the exam date, in SQLite.

Each call opens the file, runs one transaction and closes it. So a kill loses nothing that was
added, and any number of terminals and kernels can share the file.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError

FORMAT = 1
APPLICATION = int.from_bytes(b"mdrl")  # tells our file from any other program's database
SMALLEST = 512  # bytes in a database; SQLite would take some shorter files for empty ones
PATIENCE = 10  # seconds to wait for another writer

SCHEMA = (
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE answers (
        id INTEGER PRIMARY KEY,
        day TEXT NOT NULL,         -- the learner's local date, as 2031-03-09
        mode TEXT NOT NULL,        -- quiz, mock, study or notebook
        question TEXT NOT NULL,
        template TEXT NOT NULL,
        topic TEXT NOT NULL,
        given TEXT NOT NULL,
        correct INTEGER NOT NULL,
        mistake TEXT
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
)
BAD_DATES = """
    SELECT 1 FROM answers WHERE date(day) IS NOT day
    UNION ALL SELECT 1 FROM settings WHERE name = 'exam' AND date(value) IS NOT value"""


class Answer(NamedTuple):
    """One stored answer. Its template, topic or mistake may be gone from a later release."""

    day: date
    mode: str
    question: str
    template: str
    topic: str
    given: str
    correct: bool
    mistake: str | None


COLUMNS = ", ".join(Answer._fields)


class StoreError(InputError):
    """The file cannot be read or written. It is as it was before."""


def home() -> Path:
    """METRICDRILL_HOME, or else the user's data folder."""
    if chosen := os.environ.get("METRICDRILL_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (pathlib raises for "~nobody")
    from platformdirs import user_data_path

    return user_data_path("metricdrill", appauthor=False)


class Store:
    """Reading never creates the file. Any method may raise StoreError."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()) / "progress.sqlite3"
        self._sound = False

    def answers(self) -> list[Answer]:
        """Every answer, in the order given."""
        with self._transaction(writing=False) as db:
            rows = db.execute(f"SELECT {COLUMNS} FROM answers ORDER BY id") if db else ()
            return [
                Answer(date.fromisoformat(day), mode, id, template, topic, given, bool(right), slip)
                for day, mode, id, template, topic, given, right, slip in rows
            ]

    def exam_date(self) -> date | None:
        with self._transaction(writing=False) as db:
            row = db and db.execute("SELECT value FROM settings WHERE name = 'exam'").fetchone()
            return date.fromisoformat(row[0]) if row and row[0] else None

    def add(self, answers: Iterable[Answer]) -> None:
        rows = [(answer.day.isoformat(), *answer[1:]) for answer in answers]
        self._write(f"INSERT INTO answers ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def set_exam_date(self, day: date | None) -> None:
        self._write("REPLACE INTO settings VALUES ('exam', ?)", [(day and day.isoformat(),)])

    def _write(self, statement: str, rows: Iterable[tuple[object, ...]]) -> None:
        with self._transaction(writing=True) as db:
            assert db
            db.executemany(statement, rows)

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[sqlite3.Connection | None]:
        """A checked file, or None for a reader when nothing has been stored yet."""
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                if not writing:
                    yield None
                    return
            elif 0 < self.path.stat().st_size < SMALLEST:
                raise self._damaged()
            with closing(sqlite3.connect(self.path, PATIENCE, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                blank = self._is_blank(db)
                for statement in SCHEMA if blank and writing else ():
                    db.execute(statement)
                yield None if blank and not writing else db
                db.execute("COMMIT")
        except StoreError:
            raise
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR":  # a table is missing
                raise self._damaged() from error
            cause = error.strerror if isinstance(error, OSError) else error
            verb = "write to" if writing else "read"
            raise StoreError(f"Cannot {verb} {self.path} ({cause}).") from error
        except (sqlite3.Error, ValueError, TypeError) as error:
            raise self._damaged() from error

    def _is_blank(self, db: sqlite3.Connection) -> bool:
        """Refuse whatever is neither blank nor a sound file of our format."""
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if not (application or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            return True
        if version > FORMAT and application == APPLICATION:
            raise StoreError(
                f"{self.path} is from a newer metricbook (format {version}; this one reads "
                f"{FORMAT}), and is left as it is. Upgrade metricbook to use it."
            )
        if (application, version) != (APPLICATION, FORMAT):
            raise self._damaged()
        if not self._sound and (
            db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",)
            or db.execute(BAD_DATES).fetchone()
        ):
            raise self._damaged()
        self._sound = True
        return False

    def _damaged(self) -> StoreError:
        self._sound = False
        return StoreError(
            f"{self.path} is damaged or is not a progress file, and is left as it is. "
            "Move it away to start afresh."
        )
