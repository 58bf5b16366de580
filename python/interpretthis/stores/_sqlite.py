"""A store in a SQLite file."""

import contextlib
import os
import sqlite3
import threading
import time
import weakref
from pathlib import Path
from typing import Any

from .._errors import StoreError
from ._protocol import FORMAT_VERSION, Closing, check_format, checked_age, checked_expiry, id_bytes, id_range

_BUSY_SECONDS = 30.0

# The data come last, so that reading the other columns does not walk their pages.
_TABLE = """
CREATE TABLE IF NOT EXISTS interpretthis_states (
    id BLOB PRIMARY KEY NOT NULL, revision TEXT NOT NULL, saved_at REAL NOT NULL, expires_at REAL, data BLOB NOT NULL
)"""
_LOAD = """
SELECT revision, CASE WHEN revision = :known THEN NULL ELSE data END FROM interpretthis_states
WHERE id = :id AND (expires_at IS NULL OR expires_at > :now)"""
_CREATE = """
INSERT INTO interpretthis_states VALUES (:id, :revision, :now, :now + :lifetime, :data)
ON CONFLICT (id) DO UPDATE SET revision = :revision, saved_at = :now, expires_at = :now + :lifetime, data = :data
WHERE expires_at <= :now OR revision = :revision"""
_UPDATE = """
UPDATE interpretthis_states SET revision = :revision, saved_at = :now, expires_at = :now + :lifetime, data = :data
WHERE id = :id AND revision IN (:expected, :revision) AND (expires_at IS NULL OR expires_at > :now)"""
_DELETE = "DELETE FROM interpretthis_states WHERE id = :id"
_DELETE_RANGE = "DELETE FROM interpretthis_states WHERE id >= :start AND id < :end"
_PRUNE = "DELETE FROM interpretthis_states WHERE expires_at <= :now OR saved_at <= :now - :age"

# Guards `_stores`, and the making of a file.
_lock = threading.Lock()
_stores: "weakref.WeakSet[SQLiteStore]" = weakref.WeakSet()


class SQLiteStore(Closing):
    """Keeps conversations in a file, which the processes of one machine may share. It is made if it is missing.

    A conversation expires `expires_after` seconds after its last run.
    """

    _connection: sqlite3.Connection | None = None

    def __init__(self, path: str | os.PathLike[str], *, expires_after: float | None = None) -> None:
        if os.fspath(path) in ("", ":memory:"):
            raise ValueError(f"a SQLiteStore needs the path of a file, not {path!r}: use a MemoryStore")
        self._path = Path(path).expanduser().absolute()
        self._lifetime = checked_expiry(expires_after)
        self._lock = threading.Lock()
        with _lock:
            _stores.add(self)
            _create_private(self._path)
        self._execute("SELECT 1")

    def load(self, id: str, known: str | None = None) -> tuple[str, bytes | None] | None:
        rows, _ = self._execute(_LOAD, id=id_bytes(id), known=known)
        return rows[0] if rows else None

    def save(self, id: str, revision: str, data: bytes, expected: str | None) -> bool:
        statement = _CREATE if expected is None else _UPDATE
        _, changed = self._execute(
            statement, id=id_bytes(id), revision=revision, data=data, expected=expected, lifetime=self._lifetime
        )
        return changed == 1

    def delete(self, id: str) -> None:
        self._execute(_DELETE, id=id_bytes(id))

    def delete_prefix(self, prefix: str) -> None:
        start, end = id_range(prefix)
        self._execute(_DELETE_RANGE, start=start, end=end)

    def prune(self, older_than: float | None = None) -> int:
        """Removes what has expired, and what was last saved over `older_than` seconds ago. Returns how many."""
        _, removed = self._execute(_PRUNE, age=checked_age(older_than))
        return removed

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def __del__(self) -> None:
        self._disconnect()

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _execute(self, statement: str, **parameters: object) -> tuple[list[Any], int]:
        """The rows, and how many were changed. The statement is a transaction of its own."""
        with self._lock:
            try:
                if self._connection is None:
                    self._connection = _connect(self._path)
                parameters["now"] = time.time()
                cursor = self._connection.execute(statement, parameters)
                return cursor.fetchall(), cursor.rowcount
            except sqlite3.Error as error:
                raise StoreError(f"the SQLite store {self._path} failed: {error}") from error


def _create_private(path: Path) -> None:
    """Only the owner may read users' variables. Closing a file that SQLite has open would drop its locks."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError as error:
        raise StoreError(f"the SQLite store {path} cannot be made: {error}") from error


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # A claim must outlast a loss of power, or its call could run twice.
        connection.execute("PRAGMA synchronous = FULL")
        if not _has_tables(connection):
            _create_tables(connection)
        (version,) = connection.execute("SELECT max(version) FROM interpretthis_format").fetchone()
        check_format(version, f"the SQLite store {path}")
        _use_write_ahead_log(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _has_tables(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'interpretthis_format'").fetchall())


def _create_tables(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    if not _has_tables(connection):
        connection.execute("CREATE TABLE interpretthis_format (version INTEGER NOT NULL)")
        connection.execute("INSERT INTO interpretthis_format VALUES (?)", (FORMAT_VERSION,))
        connection.execute(_TABLE)
    connection.execute("COMMIT")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for the lock that this takes, and workers that start together all want it."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


# The stores that are held closed while the process forks.
_forking: list[SQLiteStore] = []


def _before_fork() -> None:
    """A child that inherits a connection believes that it holds the parent's locks, and can corrupt the file."""
    _lock.acquire()
    _forking.extend(_stores)
    for store in _forking:
        store._lock.acquire()
        store._disconnect()


def _after_fork() -> None:
    while _forking:
        _forking.pop()._lock.release()
    _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
