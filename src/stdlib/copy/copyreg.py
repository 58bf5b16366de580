"""How objects say what they are made of, for `copy` and for a mounted `pickle`."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "__newobj__", "__newobj_ex__", "_extension_cache", "_extension_registry", "_inverted_registry", "_reconstructor",
    "constructor", "dispatch_table", "pickle",
]  # fmt: skip

dispatch_table: dict[type, Callable[[Any], Any]] = {}
# `pickle` looks for extension codes in these.
_extension_registry: dict[Any, int] = {}
_inverted_registry: dict[int, Any] = {}
_extension_cache: dict[int, Any] = {}

# The built-in bases whose contents a new instance of a subclass takes from its `__new__`.
_IMMUTABLE_BASES: Any = (tuple, str, int, float, bytes, complex)


def pickle(ob_type: type, pickle_function: Callable[[Any], Any], constructor_ob: Any = None) -> None:
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function
    if constructor_ob is not None:
        constructor(constructor_ob)


def constructor(object: Any) -> None:
    if not callable(object):
        raise TypeError("constructors must be callable")


def __newobj__(cls: Any, *args: Any) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: Any, kwargs: Any) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _reconstructor(cls: Any, base: Any, state: Any) -> Any:
    if base is object:
        return object.__new__(cls)
    made = base.__new__(cls, state)
    if base.__init__ is not object.__init__:
        base.__init__(made, state)
    return made


def _refuse_if_opaque(cls: Any) -> None:
    try:
        # This refuses any class that keeps data where we cannot see it.
        object.__new__(cls)
    except TypeError:
        name = cls.__name__ if cls.__module__ in ("builtins", "__main__") else f"{cls.__module__}.{cls.__name__}"
        raise TypeError(f"cannot pickle {name!r} object") from None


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
        _refuse_if_opaque(cls)
    return (), {}


def _by_constructor(x: Any) -> Any:
    """The recipe of the built-in classes that are called to make a copy, or None for any other."""
    if isinstance(x, (set, frozenset, bytearray)):
        return type(x), (list(x),), x.__getstate__()
    if isinstance(x, (range, slice)):
        return type(x), (x.start, x.stop, x.step)
    return (type(x), x.args, x.__getstate__()) if isinstance(x, BaseException) else None


def _reduce_by_new(x: Any) -> Any:
    """`object.__reduce_ex__`, from protocol 2 on."""
    # A strict script must not come by `getattr` this way.
    if type(x) is _sandbox.TYPES["MethodType"] and _sandbox.in_package():
        return getattr, (x.__self__, x.__name__)
    if type(x) is _sandbox.TYPES["BuiltinFunctionType"] and x.__module__ is not None:
        return x.__name__
    if (recipe := _by_constructor(x)) is not None:
        return recipe
    args, kwargs = _constructor_arguments(x)
    items = iter(x) if isinstance(x, list) else None
    pairs = iter(x.items()) if isinstance(x, dict) else None
    making = (__newobj_ex__, (type(x), args, kwargs)) if kwargs else (__newobj__, (type(x), *args))
    return *making, x.__getstate__(), items, pairs


def _reduce_plainly(x: Any) -> Any:
    """`object.__reduce__`"""
    if (recipe := _by_constructor(x)) is not None:
        return recipe
    base: Any = next(iter([base for base in (*_IMMUTABLE_BASES, list, dict) if isinstance(x, base)]), object)
    if base is object:
        _refuse_if_opaque(type(x))
    arguments, state = (type(x), base, None if base is object else base(x)), x.__getstate__()
    return (_reconstructor, arguments, state) if state else (_reconstructor, arguments)
