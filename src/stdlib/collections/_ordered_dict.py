"""`OrderedDict`. Every dict keeps its order, so this adds only moving keys and comparing by order."""

import _sandbox
from _structure import guarded_repr, move_to_end, ordered_iterator, popitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_ABSENT: Any = object()


# `ordered_iterator` takes a mapping, and whether to give keys, to give values and to go backwards.
class _View:
    __slots__ = ("_mapping",)
    _has_keys = _has_values = True

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return dict.__len__(self._mapping)

    def __iter__(self) -> Any:
        return ordered_iterator(self._mapping, self._has_keys, self._has_values, False)

    def __reversed__(self) -> Any:
        return ordered_iterator(self._mapping, self._has_keys, self._has_values, True)

    def __repr__(self) -> Any:
        return guarded_repr(self, lambda view: f"{type(view).__name__}({list(view)!r})", "...")

    @property
    def mapping(self) -> Any:
        return _sandbox.TYPES["MappingProxyType"](self._mapping)


class _SetView(_View):
    """Its set operations are those of the plain dict's view."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]

    def _plain(self) -> Any:
        return dict.items(self._mapping) if self._has_values else dict.keys(self._mapping)

    def __contains__(self, item: Any) -> bool:
        return item in self._plain()


def _delegate(name: str) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        return getattr(self._plain(), name)(other._plain() if isinstance(other, _SetView) else other)

    return method


for _name in "eq ne lt le gt ge and rand or ror sub rsub xor rxor".split():
    setattr(_SetView, f"__{_name}__", _delegate(f"__{_name}__"))
_SetView.isdisjoint = _delegate("isdisjoint")  # type: ignore[attr-defined]


class odict_keys(_SetView):
    __module__ = "builtins"
    __slots__ = ()
    _has_values = False


class odict_items(_SetView):
    __module__ = "builtins"
    __slots__ = ()


class odict_values(_View):
    __module__ = "builtins"
    __slots__ = ()
    _has_keys = False


def _fill(target: Any, source: Any) -> None:
    """Store through `__setitem__`, which a subclass may have replaced."""
    if type(target) is OrderedDict and (type(source) is dict or type(source) is OrderedDict):
        dict.update(target, dict.items(source))
        return
    if hasattr(source, "keys"):
        source = [(key, source[key]) for key in source.keys()]
    elif hasattr(source, "items"):
        source = source.items()
    for pair in source:
        items = tuple(pair)
        if len(items) != 2:
            shortage = f"need more than {len(items)} value{'' if items else 's'} to unpack"
            raise ValueError(shortage if len(items) < 2 else "too many values to unpack (expected 2)")
        target[items[0]] = items[1]


def _describe(mapping: Any) -> str:
    contents = {key: mapping[key] for key in list(mapping.keys())}
    return f"{type(mapping).__name__}({contents!r})"


def fromkeys(cls: Any, iterable: Iterable[Any], value: Any = None) -> Any:
    """A mapping in which each of the keys has this value."""
    made = cls()
    for key in iterable:
        made[key] = value
    return made


class OrderedDict(dict):  # type: ignore[type-arg]
    """A dict whose keys can be moved to either end."""

    __is_builtin__ = True
    move_to_end = move_to_end
    popitem = popitem

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        if len(args) > 1:
            raise TypeError(f"expected at most 1 argument, got {len(args)}")
        if args:
            _fill(self, args[0])
        if kwargs:
            _fill(self, kwargs)

    def update(self, /, *args: Any, **kwargs: Any) -> None:
        if len(args) > 1:
            raise TypeError(f"update() takes at most 1 positional argument ({len(args)} given)")
        for source in (*args, kwargs):
            _fill(self, source)

    fromkeys: Any = classmethod(fromkeys)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        return dict.pop(self, key) if default is _ABSENT else dict.pop(self, key, default)

    def copy(self) -> Any:
        made = type(self)()
        for key in list(dict.keys(self)):
            made[key] = self[key]
        return made

    def keys(self) -> Any:
        return odict_keys(self)

    def values(self) -> Any:
        return odict_values(self)

    def items(self) -> Any:
        return odict_items(self)

    def __iter__(self) -> Any:
        return ordered_iterator(self, True, False, False)

    def __reversed__(self) -> Any:
        return ordered_iterator(self, True, False, True)

    def __eq__(self, other: object) -> bool:
        is_equal = dict.__eq__(self, other)
        if is_equal is True and isinstance(other, OrderedDict):
            return list(dict.keys(self)) == list(dict.keys(other))
        return is_equal

    def __ne__(self, other: object) -> bool:
        is_equal = OrderedDict.__eq__(self, other)
        return is_equal if is_equal is NotImplemented else not is_equal

    def __or__(self, other: Any) -> Any:
        return OrderedDict.__ior__(type(self)(self), other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return OrderedDict.__ior__(type(self)(other), self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        _fill(self, other)
        return self

    def __repr__(self) -> Any:
        if not self:
            return f"{type(self).__name__}()"
        return guarded_repr(self, _describe, "...")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), _sandbox.instance_state(self) or None, None, iter(self.items())
