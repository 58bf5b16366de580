"""Priority queues kept in lists. All but `merge` is written in Rust."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from heapq import (
        heapify,
        heapify_max,
        heappop,
        heappop_max,
        heappush,
        heappush_max,
        heappushpop,
        heappushpop_max,
        heapreplace,
        heapreplace_max,
        nlargest,
        nsmallest,
    )
    from typing import Any

__all__ = [
    "heapify",
    "heapify_max",
    "heappop",
    "heappop_max",
    "heappush",
    "heappush_max",
    "heappushpop",
    "heappushpop_max",
    "heapreplace",
    "heapreplace_max",
    "merge",
    "nlargest",
    "nsmallest",
]


def merge[T](*iterables: Iterable[T], key: Callable[[T], Any] | None = None, reverse: bool = False) -> Iterator[T]:
    """Lazily interleave inputs that are each sorted. Of equal items, those of an earlier input come first."""
    # For each input: a key, a turn that settles ties so that items are never compared, the next item, and the rest.
    heads: list[tuple[Any, int, T, Iterator[T]]] = []
    for turn, iterable in enumerate(iterables):
        rest = iter(iterable)
        for item in rest:
            heads.append((item if key is None else key(item), -turn if reverse else turn, item, rest))
            break
    (heapify_max if reverse else heapify)(heads)
    while heads:
        yield heads[0][2]
        _, turn, _, rest = heads[0]
        if len(heads) == 1:
            yield from rest
            return
        for item in rest:
            (heapreplace_max if reverse else heapreplace)(heads, (item if key is None else key(item), turn, item, rest))
            break
        else:
            (heappop_max if reverse else heappop)(heads)
