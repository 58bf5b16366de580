"""A store in the memory of one process."""

import math
import threading
import time
from typing import NamedTuple

from ._cache import MAX_STATES, Cache
from ._protocol import Closing, checked_age, checked_expiry, id_bytes
from ._ranks import Rank, Ranked


class _Row(NamedTuple):
    revision: str
    data: bytes
    saved_at: float


class MemoryStore(Closing):
    """Keeps conversations for as long as it lives, or until `expires_after` seconds have passed since their last run.

    With `max_conversations`, the one that ran longest ago makes room. Those that have run only once are counted apart,
    so they never push out one that has gone on.
    """

    def __init__(self, *, expires_after: float | None = None, max_conversations: int | None = None) -> None:
        if max_conversations is not None and (type(max_conversations) is not int or max_conversations < 1):
            raise ValueError(f"max_conversations must be an integer of at least 1, not {max_conversations!r}")
        self._lifetime = checked_expiry(expires_after) or math.inf
        self._lock = threading.RLock()
        self._rows: Ranked[_Row] = Ranked(max_conversations or math.inf, math.inf)
        self._pruned_at = time.monotonic()
        # Its own, so that the engines go when the store does.
        self._cache = Cache(max_conversations or MAX_STATES)

    def load(self, id: str, known: str | None = None) -> tuple[str, bytes | None] | None:
        id_bytes(id)
        with self._lock:
            row = self._rows.get(id)
        if row is None or time.monotonic() - row.saved_at >= self._lifetime:
            return None
        return row.revision, None if row.revision == known else row.data

    def save(self, id: str, revision: str, data: bytes, expected: str | None) -> bool:
        return self._save(id, revision, data, expected, Rank.FIRST if expected is None else Rank.LIVE)

    def _save(self, id: str, revision: str, data: bytes, expected: str | None, rank: Rank) -> bool:
        with self._lock:
            present, _ = self.load(id) or (None, None)
            if present not in (expected, revision):
                return False
            now = time.monotonic()
            if now - self._pruned_at >= self._lifetime:
                self.prune()
            self._rows.put(id, _Row(revision, data, now), len(data), rank)
            return True

    def _spare(self, size: int) -> None:
        """A conversation's first state looks like a one-off run's. This keeps `size` bytes of those, however many."""
        self._rows.spare_weight = size

    def _move(self, id: str, rank: Rank) -> None:
        with self._lock:
            self._rows.move(id, rank)

    def delete(self, id: str) -> None:
        id_bytes(id)
        with self._lock:
            self._rows.remove(id)
        self._cache.remove(id)

    def delete_prefix(self, prefix: str) -> None:
        id_bytes(prefix)
        with self._lock:
            for id in self._rows.ids():
                if id.startswith(prefix):
                    self._rows.remove(id)
        self._cache.remove_prefix(prefix)

    def prune(self, older_than: float | None = None) -> int:
        """Removes what has expired, and what was last saved over `older_than` seconds ago. Returns how many."""
        age = min(checked_age(older_than), self._lifetime)
        with self._lock:
            now = self._pruned_at = time.monotonic()
            old = [id for id in self._rows.ids() if (row := self._rows.get(id)) and now - row.saved_at >= age]
            for id in old:
                self.delete(id)
        return len(old)
