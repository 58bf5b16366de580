"""A store on a PostgreSQL server."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING, Any, NamedTuple

from .._errors import StoreError
from ._protocol import FORMAT_VERSION, Closing, check_format, checked_age, checked_expiry, driver, id_bytes, id_range

if TYPE_CHECKING:
    from psycopg import Connection

_MAX_CONNECTIONS = 8
# Without these, a server that has vanished would hold a run up for hours.
_TIMEOUTS = {"connect_timeout": 30, "keepalives_idle": 30, "keepalives_interval": 10, "tcp_user_timeout": 60_000}
# Names the advisory lock under which the tables are made.
_SETUP_LOCK = 0x4954434F4E56

_TABLE = """
CREATE TABLE interpretthis_states (
    id bytea PRIMARY KEY, revision text NOT NULL, saved_at timestamptz NOT NULL, expires_at timestamptz,
    data bytea NOT NULL
)"""
_LOAD = """
SELECT revision, CASE WHEN revision = %(known)s THEN NULL ELSE data END FROM interpretthis_states
WHERE id = %(id)s AND (expires_at IS NULL OR expires_at > now())"""
_CREATE = """
INSERT INTO interpretthis_states AS present
VALUES (%(id)s, %(revision)s, now(), now() + make_interval(secs => %(lifetime)s), %(data)s)
ON CONFLICT (id) DO UPDATE
SET revision = excluded.revision, saved_at = now(), expires_at = excluded.expires_at, data = excluded.data
WHERE present.expires_at <= now() OR present.revision = excluded.revision"""
_UPDATE = """
UPDATE interpretthis_states
SET revision = %(revision)s, saved_at = now(), expires_at = now() + make_interval(secs => %(lifetime)s), data = %(data)s
WHERE id = %(id)s AND revision IN (%(expected)s, %(revision)s) AND (expires_at IS NULL OR expires_at > now())"""
_DELETE = "DELETE FROM interpretthis_states WHERE id = %(id)s"
_DELETE_RANGE = "DELETE FROM interpretthis_states WHERE id >= %(start)s AND id < %(end)s"
_PRUNE = """
DELETE FROM interpretthis_states WHERE expires_at <= now() OR saved_at <= now() - make_interval(secs => %(age)s)"""


class _Reply(NamedTuple):
    rows: list[Any]
    changed: int
    was_resent: bool


class _Dropped(Exception):
    """The connection was lost."""


class _Pool:
    """The connections of one process. `psycopg_pool` keeps threads, which a worker that is forked would lack."""

    def __init__(self) -> None:
        self.places = threading.BoundedSemaphore(_MAX_CONNECTIONS)
        self.idle: list[Connection[Any]] = []

    def take(self) -> Connection[Any] | None:
        try:
            return self.idle.pop()
        except IndexError:
            return None

    def run(self, connection: Connection[Any], statement: str, parameters: dict[str, object]) -> tuple[list[Any], int]:
        """The rows, and how many were changed. The connection is kept if all went well."""
        from psycopg.errors import SerializationFailure

        while True:
            try:
                cursor = connection.execute(statement, parameters, binary=True)
                outcome = cursor.fetchall() if cursor.description else [], cursor.rowcount
            except SerializationFailure:
                continue  # At a strict level of isolation, this is how a race is lost.
            except BaseException as error:
                is_dropped = connection.broken and isinstance(error, Exception)
                connection.close()
                if is_dropped:
                    raise _Dropped(error) from error
                raise
            self.idle.append(connection)
            return outcome


class PostgresStore(Closing):
    """Keeps conversations in a PostgreSQL database, given as a URL or a connection string. It makes its own tables.

    A conversation expires `expires_after` seconds after its last run.
    """

    def __init__(self, server: str, *, expires_after: float | None = None) -> None:
        # By process id: a child must neither use nor close its parent's.
        self._pools: dict[int, _Pool] = {}
        with driver("psycopg[binary]"):
            import psycopg

        if not isinstance(server, str):
            raise TypeError(f"server must be a URL or a connection string, not {type(server).__name__}")
        try:
            given = psycopg.conninfo.conninfo_to_dict(server)
        except psycopg.Error:
            # The driver's message quotes the text, which may have a password.
            raise ValueError("server is not a PostgreSQL URL or connection string") from None
        self._server = psycopg.conninfo.make_conninfo("", **{**_TIMEOUTS, **given})
        self._lifetime = checked_expiry(expires_after)

    def load(self, id: str, known: str | None = None) -> tuple[str, bytes | None] | None:
        rows = self._execute(_LOAD, id=id_bytes(id), known=known).rows
        return rows[0] if rows else None

    def save(self, id: str, revision: str, data: bytes, expected: str | None) -> bool:
        statement = _CREATE if expected is None else _UPDATE
        reply = self._execute(
            statement, id=id_bytes(id), revision=revision, data=data, expected=expected, lifetime=self._lifetime
        )
        if reply.was_resent and not reply.changed:
            raise StoreError("the PostgreSQL store lost its connection, and cannot tell whether the state was saved")
        return reply.changed == 1

    def delete(self, id: str) -> None:
        self._execute(_DELETE, id=id_bytes(id))

    def delete_prefix(self, prefix: str) -> None:
        start, end = id_range(prefix)
        self._execute(_DELETE_RANGE, start=start, end=end)

    def prune(self, older_than: float | None = None) -> int:
        """Removes what has expired, and what was last saved over `older_than` seconds ago. Returns how many."""
        return self._execute(_PRUNE, age=checked_age(older_than)).changed

    def close(self) -> None:
        pool = self._pools.get(os.getpid())
        while pool and (connection := pool.take()):
            connection.close()

    def __del__(self) -> None:
        self.close()

    def _execute(self, statement: str, **parameters: object) -> _Reply:
        """The statement is a transaction of its own, and is sent again if its connection is lost."""
        import psycopg

        pool = self._pools.get(os.getpid()) or self._pools.setdefault(os.getpid(), _Pool())
        was_resent = False
        with pool.places:
            try:
                # The server may have dropped a connection while it was idle.
                while connection := pool.take():
                    try:
                        return _Reply(*pool.run(connection, statement, parameters), was_resent)
                    except _Dropped:
                        was_resent = True
                return _Reply(*pool.run(self._connect(), statement, parameters), was_resent)
            except (psycopg.Error, _Dropped) as error:
                raise StoreError(f"the PostgreSQL store failed: {error}") from error

    def _connect(self) -> Connection[Any]:
        import psycopg

        # Prepared statements do not pass through every connection pooler.
        connection = psycopg.connect(self._server, autocommit=True, prepare_threshold=None)
        try:
            _set_up(connection)
        except BaseException:
            connection.close()
            raise
        return connection


def _set_up(connection: Connection[Any]) -> None:
    """Once the tables exist, this needs no right to make any."""
    with connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        connection.execute("SELECT pg_advisory_xact_lock(%s)", (_SETUP_LOCK,))
        # A query, since `to_regclass` may answer from a cache that is older than the lock.
        tables = "SELECT 1 FROM pg_tables WHERE tablename = 'interpretthis_format' AND schemaname = current_schema()"
        if not connection.execute(tables).fetchall():
            connection.execute("CREATE TABLE interpretthis_format (version integer NOT NULL)")
            connection.execute("INSERT INTO interpretthis_format VALUES (%s)", (FORMAT_VERSION,))
            connection.execute(_TABLE)
        [(version,)] = connection.execute("SELECT max(version) FROM interpretthis_format").fetchall()
    check_format(version, "the PostgreSQL store")
