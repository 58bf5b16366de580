"""The states that are still in this process, and need not be loaded again."""

import os
import threading

from .._native import Session
from ._ranks import Rank, Ranked
from ._record import Record

MAX_STATES = 256
_MAX_BYTES = 128 << 20


class Live:
    """A record that has been checked with `key`, and perhaps the engine that holds its variables."""

    def __init__(self, record: Record, key: bytes | None) -> None:
        self.record = record
        self.key = key
        self._lock = threading.Lock()
        self._session: Session | None = None
        self._settings: dict[str, object] | None = None

    def hold(self, session: Session, settings: dict[str, object]) -> None:
        with self._lock:
            self._session, self._settings = session, settings

    def session(self, settings: dict[str, object], leave_copy: bool) -> Session | None:
        """An engine for the caller alone. Other settings get none, since loading applies their limits and policy."""
        with self._lock:
            session = self._session
            if session is None or settings != self._settings:
                return None
            if leave_copy:
                return session.fork()
            self._session = None
            return session


class Cache:
    def __init__(self, max_states: int = MAX_STATES) -> None:
        self._max_states = max_states
        self.clear()

    def clear(self) -> None:
        self._lock = threading.Lock()
        self._states: Ranked[Live] = Ranked(self._max_states, _MAX_BYTES)

    def get(self, id: str, key: bytes | None) -> Live | None:
        with self._lock:
            live = self._states.get(id)
        return live if live and live.key == key else None

    def put(self, id: str, live: Live, weight: int, rank: Rank) -> None:
        with self._lock:
            self._states.put(id, live, weight, rank)

    def replace(self, id: str, earlier: Live | None, live: Live | None, weight: int) -> None:
        """For a reader, who must not push out what a run has saved meanwhile."""
        with self._lock:
            if self._states.get(id) is not earlier:
                return
            if live is None:
                self._states.remove(id)
            else:
                self._states.put(id, live, weight, Rank.LIVE)

    def move(self, id: str, rank: Rank) -> None:
        with self._lock:
            self._states.move(id, rank)

    def remove(self, id: str) -> None:
        with self._lock:
            self._states.remove(id)

    def remove_prefix(self, prefix: str) -> None:
        with self._lock:
            for id in self._states.ids():
                if id.startswith(prefix):
                    self._states.remove(id)


# Revisions are unique across stores, so one cache serves them all, and a store object may be made for each request.
SHARED = Cache()

if hasattr(os, "register_at_fork"):
    # Another thread may have held a lock or an engine at the fork.
    os.register_at_fork(after_in_child=SHARED.clear)
