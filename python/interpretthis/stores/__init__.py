"""Where conversations are kept: in memory, in a SQLite file, or on a Redis or PostgreSQL server."""

from .. import _exports
from ._memory import MemoryStore
from ._postgres import PostgresStore
from ._protocol import FORMAT_VERSION, Store
from ._redis import RedisStore
from ._sqlite import SQLiteStore

__all__ = ["FORMAT_VERSION", "MemoryStore", "PostgresStore", "RedisStore", "SQLiteStore", "Store"]

_exports.publish(globals())
