"""The abstract classes of sequences."""

from _collections import deque  # type: ignore[import-not-found]
from abc import abstractmethod

from _abc_basics import Collection, Reversible

__all__ = ["ByteString", "MutableSequence", "Sequence"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Sequence(Reversible, Collection):
    """Given `__getitem__` and a length, it provides the reading methods of a tuple."""

    __slots__ = ()
    __match_kind__ = 1  # Sequence patterns match it.
    _abc_registry = [tuple, str, bytes, range, memoryview]

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        # It reads until an IndexError, since the length may change meanwhile.
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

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
        position = start
        while stop is None or position < stop:
            try:
                item = self[position]
            except IndexError:
                break
            if item is value or item == value:
                return position
            position += 1
        raise ValueError

    def count(self, value: Any) -> int:
        return list(iter(self)).count(value)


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
        try:
            while True:
                self.pop()
        except IndexError:
            pass

    def reverse(self) -> None:
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1


class ByteString(Sequence):
    """The old name for `bytes | bytearray`."""

    __slots__ = ()
    _abc_registry = [bytes, bytearray]
