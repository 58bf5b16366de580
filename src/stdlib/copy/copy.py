"""Shallow and deep copies."""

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
# The built-in bases whose contents a new instance of a subclass takes from its `__new__`.
_IMMUTABLE_BASES: Any = (tuple, str, int, float, bytes, complex)


def _constructor_arguments(x: Any) -> tuple[Any, Any]:
    cls = type(x)
    if hasattr(cls, "__getnewargs_ex__"):
        args, kwargs = x.__getnewargs_ex__()
        return args, kwargs
    if hasattr(cls, "__getnewargs__"):
        return x.__getnewargs__(), {}
    for base in _IMMUTABLE_BASES:
        if isinstance(x, base):
            return (base.__getitem__(x, slice(None)) if base in (tuple, str, bytes) else base.conjugate(x),), {}
    if not isinstance(x, (list, dict)):
        try:
            # This refuses any class that keeps data where we cannot see it.
            object.__new__(cls)
        except TypeError:
            name = cls.__name__ if cls.__module__ in ("builtins", "__main__") else f"{cls.__module__}.{cls.__name__}"
            raise TypeError(f"cannot pickle {name!r} object") from None
    return (), {}


def _new_instance(cls: Any, args: Any, kwargs: Any) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _recipe(x: Any) -> Any:
    """What `__reduce__` gives: the class's own if it has one, else the one that every object implies."""
    cls = type(x)
    if hasattr(cls, "__reduce_ex__"):
        return x.__reduce_ex__(4)
    if hasattr(cls, "__reduce__"):
        return x.__reduce__()
    if cls is type(_sandbox):
        raise TypeError("cannot pickle 'module' object")
    state = x.__getstate__()
    if isinstance(x, (set, frozenset, bytearray)):
        return cls, (list(x),), state
    if isinstance(x, BaseException):
        return cls, x.args, state
    items = iter(x) if isinstance(x, list) else None
    pairs = iter(x.items()) if isinstance(x, dict) else None
    return _new_instance, (cls, *_constructor_arguments(x)), state, items, pairs


def _rebuild(x: Any, duplicate: Callable[[Any], Any], memo: dict[int, Any]) -> Any:
    if is_plain_instance(x):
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
