"""The abstract classes of sequences."""

__name__ = "collections.abc"

from _collections import deque  # type: ignore[import-not-found]
from abc import abstractmethod

from _abc_basics import Collection, Reversible

__all__ = ["ByteString", "MutableSequence", "Sequence"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _items_from(sequence: Any, position: int, stop: int | None = None) -> Any:
    """Read items until one raises IndexError, since the length may change meanwhile."""
    while stop is None or position < stop:
        try:
            item = sequence[position]
        except IndexError:
            return
        yield item
        position += 1


class Sequence(Reversible, Collection):
    """Given `__getitem__` and a length, it provides the reading methods of a tuple."""

    __slots__ = ()
    __match_kind__ = 1
    _abc_registry = [tuple, str, bytes, range, memoryview]

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        return _items_from(self, 0)

    def __reversed__(self) -> Any:
        for position in range(len(self) - 1, -1, -1):
            yield self[position]

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        if start < 0:
            start = max(start + len(self), 0)
        if stop is not None and stop < 0:
            stop += len(self)
        for position, item in enumerate(_items_from(self, start, stop), start):
            if item is value or item == value:
                return position
        raise ValueError

    def count(self, value: Any) -> int:
        return list(self).count(value)


class MutableSequence(Sequence):
    """Given also `__setitem__`, `__delitem__` and `insert`, it provides the other ways to change a list."""

    __slots__ = ()
    _abc_registry = [list, bytearray, deque]

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: Any, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self, index: Any = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        for _ in range(len(self)):
            self.pop()

    def reverse(self) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1


class ByteString(Sequence):
    """The old name for `bytes | bytearray`."""

    __slots__ = ()
    _abc_registry = [bytes, bytearray]
