"""Tuples whose items have names."""

from _collections import tuple_getter  # type: ignore[import-not-found]
from keyword import iskeyword

import _sandbox
from _structure import new_tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def _validate(typename: str, fields: list[str]) -> None:
    for name in (typename, *fields):
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")


def _field_names(typename: str, given: Any, rename: bool) -> tuple[str, ...]:
    words = given.replace(",", " ").split() if isinstance(given, str) else given
    # Exact strings, so that what is checked is what goes into the generated source.
    names = [str.__str__(str(word)) for word in words]
    if not rename:
        _validate(typename, names)
    accepted: dict[str, None] = {}
    for position, name in enumerate(names):
        if rename:
            if not name.isidentifier() or iskeyword(name) or name.startswith("_") or name in accepted:
                name = f"_{position}"
        elif name.startswith("_"):
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        elif name in accepted:
            raise ValueError(f"Encountered duplicate field name: {name!r}")
        accepted[name] = None
    _validate(typename, [])
    return tuple(accepted)


def tuple_namespace(
    typename: Any, field_names: Any, defaults: Any, *, rename: bool = False
) -> tuple[str, dict[str, Any]]:
    """The name and the body of a named tuple class."""
    typename = str(typename)
    fields = _field_names(typename, field_names, rename)
    listed = ", ".join(fields) + ("," if len(fields) == 1 else "")
    source = f"def __new__(_cls, {listed}):\n return __new_tuple__(_cls, ({listed}))"
    new = _sandbox.define_function(source, {"__new_tuple__": new_tuple, "__name__": f"namedtuple_{typename}"})
    new.__qualname__ = f"{typename}.__new__"
    new.__doc__ = f"Create new instance of {typename}({listed})"
    optional = {}
    if defaults is not None:
        new.__defaults__ = defaults = tuple(defaults)
        if len(defaults) > len(fields):
            raise TypeError("Got more default values than field names")
        optional = dict(zip(fields[len(fields) - len(defaults) :], defaults, strict=True))
    layout = f"({', '.join([name + '=%r' for name in fields])})"

    def _make(cls: Any, iterable: Iterable[Any]) -> Any:
        items = tuple(iterable)
        if len(items) != len(fields):
            raise TypeError(f"Expected {len(fields)} arguments, got {len(items)}")
        return new_tuple(cls, items)

    def _replace(self: Any, /, **kwds: Any) -> Any:
        made = self._make([kwds.pop(name, old) for name, old in zip(fields, self, strict=False)])
        if kwds:
            raise TypeError(f"Got unexpected field names: {list(kwds)!r}")
        return made

    def _asdict(self: Any) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=False))

    def __repr__(self: Any) -> str:
        return type(self).__name__ + layout % self  # type: ignore[no-any-return]

    def __getnewargs__(self: Any) -> tuple[Any, ...]:
        return tuple(self)

    for method in (_make, _replace, _asdict, __repr__):
        method.__qualname__ = f"{typename}.{method.__name__}"
    namespace = {
        "__module__": _sandbox.caller_module(),
        "__doc__": f"{typename}({listed})",
        "__slots__": (),
        "_fields": fields,
        "_field_defaults": optional,
        "__new__": new,
        "_make": classmethod(_make),
        "__replace__": _replace,
        "_replace": _replace,
        "__repr__": __repr__,
        "_asdict": _asdict,
        "__getnewargs__": __getnewargs__,
        "__match_args__": fields,
    }
    for position, name in enumerate(fields):
        namespace[name] = tuple_getter(position, f"Alias for field number {position}")
    return typename, namespace


def namedtuple(
    typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: str | None = None
) -> Any:
    """Make a subclass of tuple whose items can also be read by name."""
    name, namespace = tuple_namespace(typename, field_names, defaults, rename=rename)
    cls = type(name, (tuple,), namespace)
    if module is not None:
        cls.__module__ = module
    return cls
