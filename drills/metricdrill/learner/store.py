"""The progress file: answers, mocks, exercises and settings, in SQLite.

Each call opens the file, runs one transaction and closes it. So a kill loses nothing that was
added, and any number of terminals and kernels can share the file.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeVar

import msgspec

from metricbook import InputError

from .records import Answer, Asked, Attempt, Mock, WrongStep

APPLICATION = int.from_bytes(b"mdrl")  # tells our file from any other program's database
SMALLEST = 512  # bytes in a database; SQLite would take some shorter files for empty ones
PATIENCE = 10  # seconds to wait for another writer
KEPT = 2000  # whole questions, the latest, which take about 3 MB

# What each format adds to the one before. A new file goes through them all.
FORMATS = (
    (
        f"PRAGMA application_id = {APPLICATION}",
        """CREATE TABLE answers (
            id INTEGER PRIMARY KEY,
            day TEXT NOT NULL,
            mode TEXT NOT NULL,
            question TEXT NOT NULL,
            template TEXT NOT NULL,
            topic TEXT NOT NULL,
            given TEXT NOT NULL,
            correct INTEGER NOT NULL,
            mistake TEXT
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
    ),
    (
        "ALTER TABLE answers ADD COLUMN stem TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE answers ADD COLUMN aid TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE mocks (
            id INTEGER PRIMARY KEY,
            day TEXT NOT NULL,
            track TEXT NOT NULL,
            score INTEGER NOT NULL,
            questions INTEGER NOT NULL
        )""",
        """CREATE TABLE attempts (
            id INTEGER PRIMARY KEY,
            day TEXT NOT NULL,
            exercise TEXT NOT NULL,
            correct INTEGER NOT NULL,
            mistake TEXT
        )""",
    ),
    (
        "ALTER TABLE answers RENAME COLUMN template TO skill",
        "ALTER TABLE answers ADD COLUMN parts INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE answers ADD COLUMN parts_right INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE wrong_steps (
            id INTEGER PRIMARY KEY,
            day TEXT NOT NULL,
            skill TEXT NOT NULL,
            step TEXT NOT NULL,
            last INTEGER NOT NULL
        )""",
        """CREATE TABLE asked (
            id INTEGER PRIMARY KEY,
            answer INTEGER NOT NULL,
            packed BLOB NOT NULL
        )""",
    ),
)
FORMAT = len(FORMATS)
TABLES = {Answer: "answers", Mock: "mocks", Attempt: "attempts", WrongStep: "wrong_steps"}
NAMES = "SELECT name FROM sqlite_master"
BAD_DATES = """
    SELECT 1 FROM answers WHERE date(day) IS NOT day
    UNION ALL SELECT 1 FROM settings WHERE name = 'exam' AND date(value) IS NOT value"""

Record = Answer | Mock | Attempt | WrongStep | Asked
R = TypeVar("R", Answer, Mock, Attempt, WrongStep)


class StoreError(InputError):
    """The file cannot be read or written. It is as it was before."""


def home() -> Path:
    """METRICDRILL_HOME, or else the user's data folder."""
    if chosen := os.environ.get("METRICDRILL_HOME"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (pathlib raises for "~nobody")
    from platformdirs import user_data_path

    return user_data_path("metricdrill", appauthor=False)


class Store:
    """Reading never creates or upgrades the file. Any method may raise StoreError."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()) / "progress.sqlite3"
        self._sound = False

    def answers(self) -> list[Answer]:
        """Every answer, in the order given."""
        return self._read(Answer)

    def mocks(self) -> list[Mock]:
        return self._read(Mock)

    def attempts(self) -> list[Attempt]:
        return self._read(Attempt)

    def wrong_steps(self) -> list[WrongStep]:
        return self._read(WrongStep)

    def asked(self) -> list[Asked | None]:
        """For each of the `answers`, its question if that is kept."""
        query = (
            "SELECT packed FROM answers LEFT JOIN asked ON answer = answers.id ORDER BY answers.id"
        )
        with self._transaction(writing=False) as db:
            return [Asked(packed) if packed else None for (packed,) in db.execute(query)]

    def seen(self) -> dict[str, int]:
        """The fingerprint of each question shown so far, with a higher number for a later one."""
        with self._transaction(writing=False) as db:
            return dict(db.execute("SELECT stem, id FROM answers ORDER BY id"))

    def setting(self, name: str) -> str | None:
        with self._transaction(writing=False) as db:
            row = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
            return row[0] if row else None

    def add(self, records: Iterable[Record] = (), **settings: str | None) -> None:
        """Store all of these, or none of them."""
        with self._transaction(writing=True) as db:
            for record in records:
                if isinstance(record, Asked):
                    db.execute("INSERT INTO asked VALUES (NULL, last_insert_rowid(), ?)", record)
                    db.execute("DELETE FROM asked WHERE id <= last_insert_rowid() - ?", [KEPT])
                    continue
                columns, marks = ", ".join(record._fields), ", ".join("?" * len(record))
                db.execute(
                    f"INSERT INTO {TABLES[type(record)]} ({columns}) VALUES ({marks})",
                    (record.day.isoformat(), *record[1:]),
                )
            db.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())

    def _read(self, kind: type[R]) -> list[R]:
        with self._transaction(writing=False) as db:
            rows = db.execute(f"SELECT {', '.join(kind._fields)} FROM {TABLES[kind]} ORDER BY id")
            try:
                return msgspec.convert(rows.fetchall(), list[kind], strict=False)  # type: ignore[valid-type]
            except msgspec.ValidationError:
                raise self._damaged() from None

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """A checked file in today's format. A reader upgrades only a copy of it, in memory."""
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            exists = self.path.exists()
            if exists and 0 < self.path.stat().st_size < SMALLEST:
                raise self._damaged()
            with ExitStack() as opened:
                db = opened.enter_context(_connect(self.path if exists or writing else ":memory:"))
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                version = self._version(db)
                if version < FORMAT:
                    if not writing:
                        file, db = db, opened.enter_context(_connect(":memory:"))
                        file.backup(db)
                    for statement in chain(*FORMATS[version:], [f"PRAGMA user_version = {FORMAT}"]):
                        db.execute(statement)
                yield db
                db.commit()
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR":  # a table is missing
                raise self._damaged() from error
            cause = error.strerror if isinstance(error, OSError) else error
            verb = "write to" if writing else "read"
            raise StoreError(f"Cannot {verb} {self.path} ({cause}).") from error
        except sqlite3.DatabaseError as error:
            raise self._damaged() from error

    def _version(self, db: sqlite3.Connection) -> int:
        """0 for a blank file. Refuse whatever is not that or a sound file of one of our formats."""
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if not (application or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            return 0
        if version > FORMAT and application == APPLICATION:
            raise StoreError(
                f"{self.path} is from a newer metricbook (format {version}; this one reads "
                f"{FORMAT}), and is left as it is. Upgrade metricbook to use it."
            )
        if application != APPLICATION or version < 1:
            raise self._damaged()
        if not self._sound:
            # The stored questions are most of the file, and each is checked when it is read.
            tables = {*TABLES.values(), "settings"} & {name for (name,) in db.execute(NAMES)}
            checks = {db.execute(f"PRAGMA quick_check({table})").fetchone() for table in tables}
            if checks != {("ok",)} or db.execute(BAD_DATES).fetchone():
                raise self._damaged()
        self._sound = True
        return int(version)

    def _damaged(self) -> StoreError:
        self._sound = False
        return StoreError(
            f"{self.path} is damaged or is not a progress file, and is left as it is. "
            "Move it away to start afresh."
        )


def _connect(path: Path | str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None))
