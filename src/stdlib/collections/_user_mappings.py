"""Mappings that keep their items in other mappings: `ChainMap` and `UserDict`."""

import _sandbox
from _abc_mappings import Mapping, MutableMapping
from _ordered_dict import fromkeys
from _structure import guarded_repr

__all__ = ["ChainMap", "UserDict"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


class ChainMap(MutableMapping):
    """Several mappings seen as one. Reading searches them in order; writing changes only the first."""

    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))

    def new_child(self, m: Any = None, **kwargs: Any) -> Any:
        """A chain that has one more mapping, in front."""
        if m is not None and kwargs:
            m.update(kwargs)
        return type(self)(kwargs if m is None else m, *self.maps)

    @property
    def parents(self) -> Any:
        """The chain without its first mapping."""
        return type(self)(*self.maps[1:])

    def copy(self) -> Any:
        first, *others = self.maps
        return type(self)(first.copy(), *others)

    __copy__ = copy

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __contains__(self, key: Any) -> bool:
        return any(key in layer for layer in self.maps)

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in reversed(self.maps) for key in layer})

    def __len__(self) -> int:
        return len({key for layer in self.maps for key in layer})

    def __bool__(self) -> bool:
        return any(self.maps)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def pop(self, key: Any, *args: Any) -> Any:
        try:
            return self.maps[0].pop(key, *args)
        except KeyError:
            raise KeyError(f"Key not found in the first mapping: {key!r}") from None

    def popitem(self) -> Any:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return ChainMap.__ior__(self.copy(), other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        merged = dict(other)
        for layer in reversed(self.maps):
            merged.update(layer)
        return type(self)(merged)

    def __repr__(self) -> Any:
        return guarded_repr(self, lambda chain: f"{type(chain).__name__}({', '.join(map(repr, chain.maps))})", "...")


def _plain(other: Any) -> Any:
    return other.data if isinstance(other, UserDict) else other


def shallow_clone(wrapper: Any, data: Any) -> Any:
    """An object of the same class and attributes around other data, made without its `__init__`."""
    cls: Any = type(wrapper)
    clone = cls.__new__(cls)
    _sandbox.set_instance_state(clone, _sandbox.instance_state(wrapper) | {"data": data})
    return clone


class UserDict(MutableMapping):
    """A mapping around the dict `data`, all of whose methods go through the few that a subclass overrides."""

    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data: Any = {}
        if dict is not None:
            self.update(dict)
        if kwargs:
            self.update(kwargs)

    fromkeys: Any = classmethod(fromkeys)

    def __getitem__(self, key: Any) -> Any:
        if key in self.data:
            return self.data[key]
        if fallback := getattr(type(self), "__missing__", None):
            return fallback(self, key)
        raise KeyError(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __iter__(self) -> Any:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __or__(self, other: Any) -> Any:
        return type(self)(self.data | _plain(other)) if isinstance(_plain(other), dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(_plain(other) | self.data) if isinstance(_plain(other), dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= _plain(other)
        return self

    def __copy__(self) -> Any:
        return shallow_clone(self, self.data.copy())

    def copy(self) -> Any:
        clone = shallow_clone(self, {})
        clone.update(self)
        return clone
