"""A bounded mapping in which a state only ever pushes out others of its own rank."""

import enum
from collections import OrderedDict
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Rank(enum.Enum):
    FIRST = "first"
    """Nothing came before or after this state, so it may be all that a one-off run leaves."""
    LIVE = "live"
    """The latest state of a conversation that has gone on, or that waits for approval."""
    SUPERSEDED = "superseded"
    """A later state goes on from this one, which only a new branch would need."""


class Ranked(Generic[Value]):
    """Each rank has the limits to itself, and drops what was put longest ago. The caller does any locking."""

    def __init__(self, max_count: float, max_weight: float) -> None:
        self._max_count = max_count
        self._max_weight = max_weight
        self.spare_weight = 0
        """A rank other than LIVE may pass `max_count` while it weighs less than this."""
        self._rank_of: dict[str, Rank] = {}
        self._queues: dict[Rank, OrderedDict[str, tuple[Value, int]]] = {rank: OrderedDict() for rank in Rank}
        self._weights = dict.fromkeys(Rank, 0)

    def ids(self) -> list[str]:
        return list(self._rank_of)

    def get(self, id: str) -> Value | None:
        rank = self._rank_of.get(id)
        return None if rank is None else self._queues[rank][id][0]

    def put(self, id: str, value: Value, weight: int, rank: Rank) -> None:
        """The value stays even if it alone is past the limit."""
        self.remove(id)
        queue = self._queues[rank]
        queue[id] = value, weight
        self._rank_of[id] = rank
        self._weights[rank] += weight
        while len(queue) > 1 and self._is_over(rank):
            self.remove(next(iter(queue)))

    def _is_over(self, rank: Rank) -> bool:
        weight = self._weights[rank]
        is_spared = rank is not Rank.LIVE and weight < self.spare_weight
        return weight > self._max_weight or (len(self._queues[rank]) > self._max_count and not is_spared)

    def move(self, id: str, rank: Rank) -> None:
        if id in self._rank_of:
            self.put(id, *self._queues[self._rank_of[id]][id], rank)

    def remove(self, id: str) -> None:
        if (rank := self._rank_of.pop(id, None)) is not None:
            _, weight = self._queues[rank].pop(id)
            self._weights[rank] -= weight
