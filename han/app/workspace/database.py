"""The workspace on disk: one SQLite database, and files that are named by their SHA-256.

Several processes may share it. Files come and go only under the database's write lock, and are
whole before a row names them. So a kill can leave no more than a file that no row names, and the
next write deletes that.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any

import platformdirs

from han.errors import HanError

HOME = "HAN_HOME"  # environment variable
FORMAT_VERSION = 1
_WAIT = 60  # seconds, for another writer
_SPARE_BYTES = 4 * 10**6  # more than all the values of an item
_SCHEMA = [
    "CREATE TABLE visitors (id TEXT PRIMARY KEY, seen REAL NOT NULL)",
    """CREATE TABLE items (
        id TEXT PRIMARY KEY, visitor TEXT NOT NULL REFERENCES visitors ON DELETE CASCADE,
        kind TEXT NOT NULL, name TEXT NOT NULL, added REAL NOT NULL)""",
    "CREATE INDEX items_by_visitor ON items (visitor)",
    """CREATE TABLE records (  -- each holds JSON, or the hash of a file
        item TEXT NOT NULL REFERENCES items ON DELETE CASCADE, key TEXT NOT NULL,
        size INTEGER NOT NULL, hash TEXT, json TEXT, PRIMARY KEY (item, key))""",
    f"PRAGMA user_version = {FORMAT_VERSION}",
]

_transaction = ContextVar[sqlite3.Connection | None]("transaction", default=None)


class StorageError(HanError):
    """The workspace is full, or can't be read or written."""


def home() -> Path:
    named = os.getenv(HOME) or platformdirs.user_data_dir("han", appauthor=False)
    return Path(named).expanduser().absolute()


def files() -> Path:
    return home() / "workspace-files"


def drafts() -> Path:
    """Folders for work in progress. Each is named ITEM.anything, and goes with its item."""
    return home() / "workspace-drafts"


def _database() -> Path:
    return home() / "workspace.sqlite"


def _spare() -> Path:
    """Even a deletion needs room, for its journal. This file holds some back for a full disk."""
    return home() / "workspace-spare"


@contextmanager
def refusing() -> Iterator[None]:
    """A full disk, a read-only folder and a damaged database all become one kind of refusal."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(
            f"The server can't use its workspace: {cause}. If its disk is full, delete a file or "
            f"a model. Whoever runs it can name another folder in {HOME}."
        ) from error


def select(query: str, *values: object) -> list[Any]:
    """Nothing is made on disk until something is kept."""
    if database := _transaction.get():
        return database.execute(query, values).fetchall()
    if not os.path.exists(_database()):
        return []
    with refusing(), closing(sqlite3.connect(_database(), _WAIT)) as database:
        return database.execute(query, values).fetchall() if _version(database) else []


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """All of the block is kept, or none of it. One inside another is part of it."""
    if database := _transaction.get():
        yield database
        return
    with refusing(), closing(_connect()) as database:
        database.execute("BEGIN IMMEDIATE")
        for statement in () if _version(database) else _SCHEMA:
            database.execute(statement)
        token = _transaction.set(database)
        try:
            with database:
                yield database
        finally:
            _transaction.reset(token)
            with suppress(OSError, sqlite3.Error):  # the next write tries again
                _tidy(database)


def delete(table: str, condition: str, *values: object) -> bool:
    """The first row that meets the condition, and all that belongs to it. False if none does."""
    first = f"SELECT id FROM {table} WHERE {condition}"
    with transaction() as rows:
        if found := select(first, *values):
            _spare().unlink(missing_ok=True)
            rows.execute(f"DELETE FROM {table} WHERE id = ?", found[0])
    return bool(found)


def store(content: IO[bytes], digest: str) -> None:
    """Within a transaction."""
    if not (files() / digest).exists():
        with (draft := files() / "draft").open("wb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(files() / digest)


def _connect() -> sqlite3.Connection:
    home().mkdir(0o700, parents=True, exist_ok=True)
    if not any(home().iterdir()):  # a folder that holds anything else is not ours to close
        with suppress(PermissionError):
            home().chmod(0o700)
    files().mkdir(0o700, exist_ok=True)
    drafts().mkdir(0o700, exist_ok=True)
    with suppress(FileExistsError):  # to open and close it would drop this process's locks on it
        _database().touch(0o600, exist_ok=False)
    database = sqlite3.connect(_database(), _WAIT, isolation_level=None)
    # What is deleted is overwritten. A write-ahead log would keep copies, so there is none.
    database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    return database


def _version(database: sqlite3.Connection) -> int:
    """0 for a database with no tables yet."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise StorageError("The workspace was written by a newer han. Upgrade han to open it.")
    return int(version)


def _tidy(database: sqlite3.Connection) -> None:
    """Delete what no row names, and take the spare room back."""
    database.execute("BEGIN IMMEDIATE")
    hashes = {digest for (digest,) in database.execute("SELECT hash FROM records")}
    items = {item for (item,) in database.execute("SELECT id FROM items")}
    for folder in drafts().iterdir():
        if folder.stem not in items:
            shutil.rmtree(folder, ignore_errors=True)
    for file in files().iterdir():
        if file.name not in hashes:
            file.unlink()
    _spare().touch(0o600)
    with _spare().open("ab") as spare:
        spare.write(os.urandom(max(0, _SPARE_BYTES - spare.tell())))  # zeros might be compressed
