"""The abstract classes of sets."""

from abc import abstractmethod

from _abc_basics import Collection, Iterable

__all__ = ["MutableSet", "Set"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _is_within(part: Any, whole: Any) -> bool:
    return len(part) <= len(whole) and all(item in whole for item in part)


def _as_set(like: Set, other: Any) -> Any:
    return other if isinstance(other, Set) else like._from_iterable(other)


class Set(Collection):
    """Given membership, iteration and length, it provides the comparisons and operators of a set."""

    __slots__ = ()
    _abc_registry = [frozenset]

    @classmethod
    def _from_iterable(cls: Any, it: Any) -> Any:
        return cls(it)

    def _hash(self) -> int:
        return hash(frozenset(self))

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def __le__(self, other: Any) -> Any:
        return _is_within(self, other) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return _is_within(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(iter([item for item in other if item in self]))

    def __or__(self, other: Any) -> Any:
        return self._from_iterable(iter([*self, *other])) if isinstance(other, Iterable) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        excluded = _as_set(self, other)
        return self._from_iterable(iter([item for item in self if item not in excluded]))

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(iter([item for item in _as_set(self, other) if item not in self]))

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        other = _as_set(self, other)
        return (self - other) | (other - self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class MutableSet(Set):
    """Given also `add` and `discard`, it provides the other ways to change a set."""

    __slots__ = ()
    _abc_registry = [set]  # type: ignore[list-item]

    @abstractmethod
    def add(self, value: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for item in self:
            self.discard(item)
            return item
        raise KeyError

    def clear(self) -> None:
        try:
            while True:
                self.pop()
        except KeyError:
            pass

    def __ior__(self, it: Any) -> Any:
        for item in it:
            self.add(item)
        return self

    def __iand__(self, it: Any) -> Any:
        return MutableSet.__isub__(self, self - it)

    def __isub__(self, it: Any) -> Any:
        for item in list(it) if it is self else it:
            self.discard(item)
        return self

    def __ixor__(self, it: Any) -> Any:
        for item in list(_as_set(self, it)):
            (self.discard if item in self else self.add)(item)
        return self
