"""The parts of `dataclasses` that defining an ordinary class does not need."""

from dataclasses import MISSING, dataclass, fields

import _sandbox
from _copy import deepcopy, is_atom
from _structure import rebind_class_cell

__all__ = ["asdict", "astuple", "make_dataclass"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


def _unfold(value: Any, record: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """A deep copy in which `record` makes the stand-in for each dataclass instance, from its names and values."""
    if is_atom(value):
        return value
    cls = type(value)
    if hasattr(cls, "__dataclass_fields__"):
        return record([(each.name, _unfold(getattr(value, each.name), record)) for each in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_unfold(item, record) for item in value]
        return cls(*items) if isinstance(value, tuple) and hasattr(value, "_fields") else cls(items)
    if isinstance(value, dict):
        pairs = [(_unfold(key, record), _unfold(item, record)) for key, item in value.items()]
        return cls(value.default_factory, pairs) if hasattr(cls, "default_factory") else cls(pairs)  # type: ignore[attr-defined]
    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Callable[[list[tuple[str, Any]]], Any] = dict) -> Any:
    """The fields of an instance as a dict, converted at every depth."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("asdict() should be called on dataclass instances")
    return _unfold(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Callable[[list[Any]], Any] = tuple) -> Any:
    """The fields of an instance as a tuple, converted at every depth."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("astuple() should be called on dataclass instances")
    return _unfold(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def make_dataclass(
    cls_name: str,
    fields: Iterable[Any],
    *,
    bases: tuple[Any, ...] = (),
    namespace: dict[str, Any] | None = None,
    module: str | None = None,
    decorator: Callable[..., Any] = dataclass,
    **options: Any,
) -> Any:
    """Make a dataclass from fields given as `name`, `(name, type)` or `(name, type, default or Field)`."""
    import typing
    from keyword import iskeyword
    from types import new_class

    hints: dict[str, Any] = {}
    body = {"__module__": module or _sandbox.caller_module(), **(namespace or {}), "__annotations__": hints}
    for item in fields:
        parts = (item, typing.Any) if isinstance(item, str) else item
        if len(parts) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name, hint, *default = parts
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in hints:
            raise TypeError(f"Field name duplicated: {name!r}")
        hints[name] = hint
        if default:
            body[name] = default[0]
    usual = dict.fromkeys(["init", "repr", "eq", "match_args"], True)
    usual |= dict.fromkeys(["order", "unsafe_hash", "frozen", "kw_only", "slots", "weakref_slot"], False)
    for option in options.keys() - usual:
        raise TypeError(f"make_dataclass() got an unexpected keyword argument {option!r}")
    return decorator(new_class(cls_name, bases, {}, lambda prepared: prepared.update(body)), **usual | options)


def _own_slots(cls: type) -> Iterable[str]:
    slots = cls.__dict__.get("__slots__", ())
    return (slots,) if isinstance(slots, str) else slots


def with_slots(cls: Any, fields: list[Any], weakref_slot: bool) -> Any:
    """A class like `cls` that has a slot for each field. Slots cannot be added to a class that exists."""
    if "__slots__" in cls.__dict__:
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited = {slot for base in cls.__mro__[1:] for slot in _own_slots(base)}
    docs = {each.name: each.doc for each in fields}
    dropped = {*docs, "__dict__", "__weakref__"}
    namespace = {name: value for name, value in cls.__dict__.items() if name not in dropped}
    if weakref_slot:
        docs["__weakref__"] = None
    slots = {name: doc for name, doc in docs.items() if name not in inherited}
    namespace["__slots__"] = slots if any(doc is not None for doc in slots.values()) else tuple(slots)
    namespace["__qualname__"] = cls.__qualname__
    slotted = type(cls)(cls.__name__, cls.__bases__, namespace)
    # The methods share one cell for `super()`, which still holds the old class.
    for member in namespace.values():
        accessors = (member.fget, member.fset, member.fdel) if isinstance(member, property) else (member,)
        for function in accessors:
            rebind_class_cell(function, cls, slotted)
            if callable(function) or isinstance(function, classmethod):
                rebind_class_cell(getattr(function, "__wrapped__", None), cls, slotted)
    return slotted


def _hint_text(hint: Any) -> str:
    from _aliases import type_repr

    text = type_repr(hint)
    return text.replace("typing.", "") if getattr(hint, "__module__", None) == "typing" else text


def signature_text(cls: Any) -> str:
    """The name of a dataclass and the parameters of its generated `__init__`."""
    hints = getattr(cls.__init__, "__annotations__", {})
    positional: list[str] = []
    keyword_only: list[str] = []
    for name, each in cls.__dataclass_fields__.items():
        if name in hints:
            text = f"{name}: {_hint_text(hints[name])}"
            if each.default_factory is not MISSING:
                text += " = <factory>"
            elif each.default is not MISSING:
                text += f" = {each.default!r}"
            (keyword_only if each.kw_only else positional).append(text)
    return f"{cls.__name__}({', '.join([*positional, '*', *keyword_only] if keyword_only else positional)})"
