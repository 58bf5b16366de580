"""Mappings and sets whose entries go when their objects do."""

from collections.abc import Mapping, MutableMapping, MutableSet

import _sandbox
import _weak_links
from _weak_references import ReferenceType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


class _Entry(ReferenceType):
    """It takes itself out of `table`, where it is the value of `key` or else a key."""

    __slots__ = ("table", "key")

    def __new__(cls, obj: object, table: dict[Any, Any], *key: object) -> Any:
        return super().__new__(cls, obj, _remove)

    def __init__(self, obj: object, table: dict[Any, Any], *key: object) -> None:
        self.table, self.key = table, key


def _remove(entry: _Entry) -> None:
    if not entry.key:
        entry.table.pop(entry, None)
    elif entry.table.get(entry.key[0]) is entry:
        del entry.table[entry.key[0]]


class _Table:
    data: dict[Any, Any]

    def _current(self) -> dict[Any, Any]:
        if not _sandbox.in_package():
            _weak_links.catch_up()
        return self.data

    def __len__(self) -> int:
        return len(self._current())

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Any:
        return type(self)(self)  # type: ignore[call-arg]


class _Mapping(_Table, MutableMapping):  # type: ignore[type-arg]
    __copy__ = _Table.copy

    def __init__(self, other: Any = (), /, **more: Any) -> None:
        self.data = {}
        self.update(() if other is None else other, **more)

    def __iter__(self) -> Iterator[Any]:
        return iter([key for key, _ in self.items()])

    def keys(self) -> Any:
        return iter(self)

    def values(self) -> Any:
        return iter([value for _, value in self.items()])

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"


class WeakValueDictionary(_Mapping):
    def __getitem__(self, key: object) -> Any:
        if (value := _weak_links.target(self._current()[key])) is None:
            raise KeyError(key)
        return value

    def get(self, key: object, default: Any = None) -> Any:
        value = _weak_links.target(self._current().get(key))
        return default if value is None else value

    def __setitem__(self, key: object, value: object) -> None:
        self.data[key] = _Entry(value, self.data, key)

    def __delitem__(self, key: object) -> None:
        del self._current()[key]

    def items(self) -> Any:
        pairs = [(key, _weak_links.target(entry)) for key, entry in self._current().items()]
        return iter([pair for pair in pairs if pair[1] is not None])

    def valuerefs(self) -> list[Any]:
        return list(self._current().values())

    def itervaluerefs(self) -> Iterator[Any]:
        return iter(self.valuerefs())

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)([(deepcopy(key, memo), value) for key, value in self.items()])


def _holds(table: dict[Any, Any], key: object) -> bool:
    try:
        reference = ReferenceType(key)
    except TypeError:
        return False
    return reference in table


class WeakKeyDictionary(_Mapping):
    def __getitem__(self, key: object) -> Any:
        return self.data[ReferenceType(key)]

    def __contains__(self, key: object) -> bool:
        return _holds(self.data, key)

    def __setitem__(self, key: object, value: object) -> None:
        self.data[_Entry(key, self.data)] = value

    def __delitem__(self, key: object) -> None:
        del self.data[ReferenceType(key)]

    def items(self) -> Any:
        pairs = [(_weak_links.target(entry), value) for entry, value in self._current().items()]
        return iter([pair for pair in pairs if pair[0] is not None])

    def keyrefs(self) -> list[Any]:
        return list(self._current())

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)([(key, deepcopy(value, memo)) for key, value in self.items()])


class WeakSet(_Table, MutableSet):  # type: ignore[type-arg]
    def __init__(self, data: Iterable[object] | None = None) -> None:
        self.data = {}
        self.update(() if data is None else data)

    def __contains__(self, item: object) -> bool:
        return _holds(self.data, item)

    def __iter__(self) -> Iterator[Any]:
        return iter([item for item in map(_weak_links.target, self._current()) if item is not None])

    def add(self, item: object) -> None:
        self.data[_Entry(item, self.data)] = None

    def discard(self, item: object) -> None:
        self.data.pop(ReferenceType(item), None)

    def update(self, other: Iterable[object]) -> None:
        for item in other:
            self.add(item)

    def issubset(self, other: Iterable[object]) -> bool:
        return self <= type(self)(other)

    def issuperset(self, other: Iterable[object]) -> bool:
        return self >= type(self)(other)

    def remove(self, item: object) -> None:
        del self.data[ReferenceType(item)]

    def __eq__(self, other: object) -> Any:
        return super().__eq__(other) if isinstance(other, WeakSet) else NotImplemented

    def difference_update(self, other: Any) -> None:
        self -= other

    def intersection_update(self, other: Any) -> None:
        self &= other

    def symmetric_difference_update(self, other: Any) -> None:
        self ^= other

    def __reduce__(self) -> Any:
        state = {name: value for name, value in _sandbox.instance_state(self).items() if name != "data"}
        return type(self), (list(self),), state or None

    union, intersection = MutableSet.__or__, MutableSet.__and__
    difference, symmetric_difference = MutableSet.__sub__, MutableSet.__xor__

    def __repr__(self) -> str:
        return repr(set(self._current()))
