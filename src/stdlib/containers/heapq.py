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
    arrange, drop, advance = (heapify_max, heappop_max, heapreplace_max) if reverse else (heapify, heappop, heapreplace)
    # The turn of an input settles ties, so the items themselves are never compared after their keys.
    heads: list[tuple[Any, int, T, Iterator[T]]] = []
    for turn, iterable in enumerate(iterables):
        rest = iter(iterable)
        for item in rest:
            heads.append((item if key is None else key(item), -turn if reverse else turn, item, rest))
            break
    arrange(heads)
    while heads:
        _, turn, item, rest = heads[0]
        yield item
        if len(heads) == 1:
            yield from rest
            return
        for item in rest:
            advance(heads, (item if key is None else key(item), turn, item, rest))
            break
        else:
            drop(heads)
