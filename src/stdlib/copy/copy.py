"""Shallow and deep copies."""

import copyreg

import _sandbox
from _copy import deepcopy, is_atom, is_plain_instance

__all__ = ["Error", "copy", "deepcopy", "error", "replace"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Error(Exception):
    """An object cannot be copied."""


error = Error

_Method = _sandbox.TYPES["MethodType"]


def _recipe(x: Any) -> Any:
    reducer = copyreg.dispatch_table.get(type(x))
    return x.__reduce_ex__(4) if reducer is None else reducer(x)


def _rebuild(x: Any, duplicate: Callable[[Any], Any], memo: dict[int, Any]) -> Any:
    if is_plain_instance(x) and type(x) not in copyreg.dispatch_table:
        made = memo[id(x)] = object.__new__(type(x))
        _sandbox.set_instance_state(made, duplicate(_sandbox.instance_state(x)))
        return made
    recipe = _recipe(x)
    if isinstance(recipe, str):
        return x
    make, args, *rest = recipe
    if len(rest) > 3:
        raise TypeError("copy supports a __reduce__ of at most five items")
    state, items, pairs = (*rest, None, None, None)[:3]
    made = memo[id(x)] = make(*[duplicate(argument) for argument in args])
    if state is not None:
        state = duplicate(state)
        if hasattr(made, "__setstate__"):
            made.__setstate__(state)
        else:
            for part in state if isinstance(state, tuple) and len(state) == 2 else (state,):
                if part is not None:
                    _sandbox.set_instance_state(made, dict(part))
    for item in items or ():
        made.append(duplicate(item))
    for key, value in pairs or ():
        made[duplicate(key)] = duplicate(value)
    return made


def copy(x: Any) -> Any:
    """A new object that holds the same things."""
    cls = type(x)
    if cls is list or cls is dict or cls is set or cls is bytearray:
        return x.copy()
    if is_atom(x) or cls is tuple or cls is frozenset or cls is slice or cls is _Method or cls is super:
        return x
    if (custom := getattr(cls, "__copy__", None)) is not None:
        return custom(x)
    return _rebuild(x, lambda part: part, {})


def _duplicate_object(x: Any, memo: dict[int, Any]) -> Any:
    """The part of `deepcopy` for everything but atoms, lists, tuples and dicts."""
    cls = type(x)
    if cls is set or cls is frozenset:
        return cls(deepcopy(list(x), memo))
    if cls is _Method:
        return _Method(x.__func__, deepcopy(x.__self__, memo))
    if cls is slice:
        return slice(*deepcopy((x.start, x.stop, x.step), memo))
    if (custom := getattr(x, "__deepcopy__", None)) is not None:
        return custom(memo)
    return _rebuild(x, lambda part: deepcopy(part, memo), memo)


def replace(obj: Any, /, **changes: Any) -> Any:
    """A new object like `obj`, but for some fields."""
    custom = getattr(type(obj), "__replace__", None)
    if custom is None:
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return custom(obj, **changes)
