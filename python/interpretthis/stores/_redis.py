"""A store on a Redis server."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .._errors import StoreError
from ._protocol import FORMAT_VERSION, Closing, check_format, checked_age, checked_expiry, driver, id_bytes

if TYPE_CHECKING:
    from redis import Redis

_TIMEOUT_SECONDS = 30

_LOAD = """
local revision = redis.call('HGET', KEYS[1], 'revision')
if not revision then return {} end
if revision == ARGV[1] then return {revision} end
return {revision, redis.call('HGET', KEYS[1], 'data')}
"""
# A client may send a command again if its reply is lost. `recent` tells that from a race, even after later saves.
_SAVE = """
local revision, data, expected, milliseconds = unpack(ARGV)
local recent = redis.call('HGET', KEYS[1], 'recent') or ''
if string.find(recent, ' ' .. revision .. ' ', 1, true) then return 1 end
if (redis.call('HGET', KEYS[1], 'revision') or '') ~= expected then return 0 end
redis.call('HSET', KEYS[1], 'recent', string.sub(' ' .. revision .. ' ' .. recent, 1, 1024))
local now = redis.call('TIME')
redis.call('HSET', KEYS[1], 'revision', revision, 'data', data, 'saved_at', string.format('%d.%06d', now[1], now[2]))
if milliseconds == '0' then redis.call('PERSIST', KEYS[1]) else redis.call('PEXPIRE', KEYS[1], milliseconds) end
return 1
"""
_DELETE_IF_OLD = """
local saved_at, now = redis.call('HGET', KEYS[1], 'saved_at'), redis.call('TIME')
if saved_at and now[1] + now[2] / 1e6 - saved_at >= tonumber(ARGV[1]) then return redis.call('DEL', KEYS[1]) end
return 0
"""


class RedisStore(Closing):
    """Keeps conversations on a Redis server, given as a URL or a `redis.Redis`, under keys that start with `prefix`.

    A conversation expires `expires_after` seconds after its last run.
    """

    def __init__(
        self, server: str | Redis, *, prefix: str = "interpretthis", expires_after: float | None = None
    ) -> None:
        with driver("redis"):
            import redis

        self._milliseconds = math.ceil((checked_expiry(expires_after) or 0) * 1000)
        # Or else the keys of one store could be among those of another.
        if not (isinstance(prefix, str) and prefix and ":state:" not in f"{prefix}:"):
            raise ValueError(f"prefix must be a string that is not empty and has no part ':state', not {prefix!r}")
        self._prefix = prefix.encode()
        self._owns_client = isinstance(server, str)
        if isinstance(server, str):
            server = redis.Redis.from_url(server, socket_timeout=_TIMEOUT_SECONDS)
        elif not isinstance(server, redis.Redis):
            raise TypeError(f"server must be a URL or a synchronous redis.Redis, not {type(server).__name__}")
        if server.get_connection_kwargs().get("decode_responses"):
            raise ValueError("a RedisStore keeps bytes, so its client must not have decode_responses")
        self._client = server
        self._failure = redis.RedisError
        self._load, self._save, self._delete_if_old = map(server.register_script, (_LOAD, _SAVE, _DELETE_IF_OLD))
        self._is_checked = False

    def load(self, id: str, known: str | None = None) -> tuple[str, bytes | None] | None:
        with self._talking():
            found = self._load([self._key(id)], [known or ""])
        return (found[0].decode(), found[1] if len(found) > 1 else None) if found else None

    def save(self, id: str, revision: str, data: bytes, expected: str | None) -> bool:
        with self._talking():
            return bool(self._save([self._key(id)], [revision, data, expected or "", self._milliseconds]))

    def delete(self, id: str) -> None:
        with self._talking():
            self._client.delete(self._key(id))

    def delete_prefix(self, prefix: str) -> None:
        with self._talking():
            for key in self._keys_from(self._key(prefix)):
                self._client.delete(key)

    def prune(self, older_than: float | None = None) -> int:
        """Removes what was last saved over `older_than` seconds ago, and returns how many. Redis does the expiring."""
        age = checked_age(older_than)
        if older_than is None:
            return 0
        with self._talking():
            return sum(self._delete_if_old([key], [age]) for key in self._keys_from(self._prefix + b":state:"))

    def _keys_from(self, start: bytes) -> Iterator[bytes]:
        literal = re.sub(rb"[][*?\\]", rb"\\\g<0>", start)
        return self._client.scan_iter(literal + b"*", count=1000)

    def close(self) -> None:
        if self._owns_client:
            self._client.close()

    def _key(self, id: str) -> bytes:
        return self._prefix + b":state:" + id_bytes(id)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            if not self._is_checked:
                self._check_format()
            yield
        except self._failure as error:
            raise StoreError(f"the Redis store failed: {error}") from error

    def _check_format(self) -> None:
        key = self._prefix + b":format"
        self._client.set(key, FORMAT_VERSION, nx=True)
        found = self._client.get(key)
        check_format(int(found) if isinstance(found, bytes) and found.isdigit() else found, "the Redis store")
        self._is_checked = True
