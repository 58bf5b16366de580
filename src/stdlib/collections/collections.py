"""Container types. Only `Counter` is defined here; the others are native or load on first use."""

from _collections import count_elements, defaultdict, deque  # type: ignore[import-not-found]
from operator import add, eq, ge, itemgetter, le, sub

from _structure import export, zero_count

# ruff: noqa: F822
__all__ = [
    "ChainMap", "Counter", "OrderedDict", "UserDict", "UserList", "UserString", "abc", "defaultdict", "deque",
    "namedtuple",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_count_of = itemgetter(1)


def _is_mapping(value: Any) -> bool:
    if isinstance(value, dict):
        return True
    if type(value) is list or type(value) is str or not hasattr(value, "items"):
        return False
    from collections.abc import Mapping

    return isinstance(value, Mapping)


class Counter(dict):  # type: ignore[type-arg]
    """A dict from elements to how often they occur. An absent element counts as zero."""

    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        if kwds:
            self.update(iterable, **kwds)
        else:
            self.update(iterable)

    __missing__ = zero_count

    def __delitem__(self, elem: Any) -> None:
        dict.pop(self, elem, None)

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Count the elements of an iterable, or add the counts of a mapping."""
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            count_elements(self, iterable)
        elif self:
            for element, count in iterable.items():
                self[element] = count + self.get(element, 0)
        else:
            dict.update(self, iterable)
        if kwds:
            self.update(kwds)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Like `update`, but take the counts away. They may fall to zero and below."""
        if iterable is None:
            pass
        elif _is_mapping(iterable):
            for element, count in iterable.items():
                self[element] = self.get(element, 0) - count
        else:
            for element in iterable:
                self[element] = self.get(element, 0) - 1
        if kwds:
            self.subtract(kwds)

    def total(self) -> Any:
        """The sum of the counts."""
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        """The `n` commonest elements with their counts, or all of them. Ties keep their order."""
        if n is None:
            return sorted(self.items(), key=_count_of, reverse=True)
        if n == 1 and self:
            return [max(self.items(), key=_count_of)]
        # A heap is quicker than sorting only when it is small.
        if n >= 0 and 16 * n < len(self):
            from heapq import nlargest

            return nlargest(n, self.items(), key=_count_of)
        return sorted(self.items(), key=_count_of, reverse=True)[: n if n >= 0 else 0]

    def elements(self) -> Iterator[Any]:
        """Each element, as many times as its count."""
        from itertools import chain, repeat, starmap

        return chain.from_iterable(starmap(repeat, self.items()))

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self) -> Any:
        return type(self)(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        if not self:
            return f"{type(self).__name__}()"
        try:
            ranked = dict(self.most_common())
        except TypeError:
            ranked = dict(self)
        return f"{type(self).__name__}({ranked!r})"

    def __eq__(self, other: Any) -> Any:
        return _all_counts(self, other, eq)

    def __ne__(self, other: Any) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return _all_counts(self, other, le)

    def __ge__(self, other: Any) -> Any:
        return _all_counts(self, other, ge)

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return _combined(self, other, add)

    def __sub__(self, other: Any) -> Any:
        return _combined(self, other, sub)

    def __or__(self, other: Any) -> Any:
        return _combined(self, other, max)

    def __and__(self, other: Any) -> Any:
        return _combined(self, other, _lesser)

    def __pos__(self) -> Counter:
        return Counter({element: count for element, count in self.items() if count > 0})

    def __neg__(self) -> Counter:
        return Counter({element: 0 - count for element, count in self.items() if count < 0})

    def __iadd__(self, other: Any) -> Any:
        for element, count in other.items():
            self[element] += count
        return _drop_exhausted(self)

    def __isub__(self, other: Any) -> Any:
        for element, count in other.items():
            self[element] -= count
        return _drop_exhausted(self)

    def __ior__(self, other: Any) -> Any:
        for element, count in other.items():
            if count > self[element]:
                self[element] = count
        return _drop_exhausted(self)

    def __iand__(self, other: Any) -> Any:
        for element, count in self.items():
            self[element] = min(count, other[element])
        return _drop_exhausted(self)


def _lesser(mine: Any, theirs: Any) -> Any:
    return mine if mine < theirs else theirs


def _all_counts(left: Counter, right: Any, holds: Callable[[Any, Any], Any]) -> Any:
    if not isinstance(right, Counter):
        return NotImplemented
    for element, count in left.items():
        if not holds(count, right[element]):
            return False
    for element, count in right.items():
        if element not in left and not holds(left[element], count):
            return False
    return True


def _combined(left: Counter, right: Any, combine: Callable[[Any, Any], Any]) -> Any:
    """The elements of either side whose combined count is positive."""
    if not isinstance(right, Counter):
        return NotImplemented
    result = Counter()
    for element, count in left.items():
        if (combined := combine(count, right[element])) > 0:
            result[element] = combined
    for element, count in right.items():
        if element not in left and (combined := combine(0, count)) > 0:
            result[element] = combined
    return result


def _drop_exhausted(counter: Counter) -> Counter:
    for element in [element for element, count in counter.items() if not count > 0]:
        del counter[element]
    return counter


def _load(name: str) -> Any:
    if name == "OrderedDict":
        from _ordered_dict import OrderedDict

        return OrderedDict
    if name == "namedtuple":
        from _named_tuple import namedtuple

        return namedtuple
    if name == "abc":
        import collections.abc as abc

        return abc
    if name in ("ChainMap", "UserDict"):
        import _user_mappings

        return getattr(_user_mappings, name)
    import _user_sequences

    return getattr(_user_sequences, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
