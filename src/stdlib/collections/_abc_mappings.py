"""The abstract classes of mappings and their views."""

from abc import abstractmethod

import _sandbox
from _abc_basics import Collection, Sized, subscriptable
from _abc_sets import Set
from _ordered_dict import odict_items, odict_keys, odict_values

__all__ = ["ItemsView", "KeysView", "Mapping", "MappingView", "MutableMapping", "ValuesView"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABSENT: Any = object()


class Mapping(Collection):
    """Given `__getitem__`, iteration and length, it provides the reading methods of a dict."""

    __slots__ = ()
    __match_kind__ = 2  # Mapping patterns match it.
    __reversed__ = None
    _abc_registry = [_sandbox.TYPES["MappingProxyType"]]

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> Any:
        return KeysView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def __eq__(self, other: Any) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    """Given also `__setitem__` and `__delitem__`, it provides the other ways to change a dict."""

    __slots__ = ()
    _abc_registry = [dict]

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        value = self[key] if default is _ABSENT else Mapping.get(self, key, _ABSENT)
        if value is _ABSENT:
            return default
        del self[key]
        return value

    def popitem(self) -> Any:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        try:
            while True:
                self.popitem()
        except KeyError:
            pass

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _ABSENT)
        if value is _ABSENT:
            value = self[key] = default
        return value

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        if isinstance(other, Mapping) or hasattr(other, "keys"):
            for key in other if isinstance(other, Mapping) else other.keys():
                self[key] = other[key]
        else:
            for key, value in other:
                self[key] = value
        for key, value in kwds.items():
            self[key] = value


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = subscriptable

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


_plain_set: Any = classmethod(lambda cls, items: set(items))


class KeysView(MappingView, Set):
    __slots__ = ()
    _abc_registry = [type({}.keys()), odict_keys]  # type: ignore[list-item]
    _from_iterable = _plain_set

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()
    _abc_registry = [type({}.items()), odict_items]  # type: ignore[list-item]
    _from_iterable = _plain_set

    def __contains__(self, item: Any) -> bool:
        key, wanted = item
        value = Mapping.get(self._mapping, key, _ABSENT)
        return value is not _ABSENT and (value is wanted or value == wanted)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield key, self._mapping[key]


class ValuesView(MappingView, Collection):
    __slots__ = ()
    _abc_registry = [type({}.values()), odict_values]

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield self._mapping[key]
