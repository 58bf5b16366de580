"""Functions that act on functions. `partial`, `reduce`, `cmp_to_key` and the cached function are native."""

from _functools import Placeholder, _lru_cache_wrapper, cmp_to_key, partial, reduce  # type: ignore[import-not-found]

import _sandbox
from _structure import export, generic_alias

# ruff: noqa: F822
__all__ = [
    "WRAPPER_ASSIGNMENTS", "WRAPPER_UPDATES", "Placeholder", "cache", "cached_property", "cmp_to_key", "lru_cache",
    "partial", "partialmethod", "reduce", "singledispatch", "singledispatchmethod", "total_ordering", "update_wrapper",
    "wraps",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)

_ABSENT = object()
_CacheInfo: Any = None


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Any:
    """Give a wrapper the name, docstring and attributes of what it wraps."""
    for name in assigned:
        value = getattr(wrapped, name, _ABSENT)
        if value is not _ABSENT:
            setattr(wrapper, name, value)
    for name in updated:
        if name != "__dict__":
            getattr(wrapper, name).update(getattr(wrapped, name, {}))
            continue
        try:
            attributes = wrapped.__dict__
        except AttributeError:
            continue
        if attributes:
            wrapper.__dict__.update(attributes)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Callable[[Any], Any]:
    """`update_wrapper` as a decorator."""

    def decorate(wrapper: Any) -> Any:
        return update_wrapper(wrapper, wrapped, assigned, updated)

    return decorate


def _cache_info(*figures: int | None) -> Any:
    """For the native `cache_info`. The class is made on first use."""
    global _CacheInfo
    if _CacheInfo is None:
        import collections

        make: Any = collections.namedtuple
        _CacheInfo = make("CacheInfo", "hits misses maxsize currsize", module="functools")
    return _CacheInfo(*figures)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    """Remember the results of the `maxsize` most recent calls, or of all calls if it is None."""
    if isinstance(maxsize, int):
        maxsize = max(maxsize, 0)
    elif callable(maxsize) and isinstance(typed, bool):
        return lru_cache(128, typed)(maxsize)
    elif maxsize is not None:
        raise TypeError("Expected first argument to be an integer, a callable, or None")

    def decorate(user_function: Any) -> Any:
        def cache_parameters() -> dict[str, Any]:
            return {"maxsize": maxsize, "typed": typed}

        cached = _lru_cache_wrapper(user_function, maxsize, typed)
        cached.cache_parameters = cache_parameters
        return update_wrapper(cached, user_function)

    return decorate


def cache(user_function: Any, /) -> Any:
    """Remember the result of every call."""
    return lru_cache(None)(user_function)


def _derive_comparison(known: str, wanted: str) -> Callable[[Any, Any], Any]:
    """One ordering from another. They differ in direction, in whether they admit equality, or in both."""
    # The names are spelled `__lt__`: the third letter is the direction, and a fourth of "e" admits equality.
    negates = known[2] != wanted[2]
    admits_equal = wanted[3] == "e"
    # Negating a comparison turns both its direction and its treatment of equality.
    is_exact = negates and admits_equal != (known[3] == "e")
    when_equal = None if is_exact else admits_equal

    def compare(self: Any, other: Any) -> Any:
        result = getattr(type(self), known)(self, other)
        if result is NotImplemented:
            return result
        if negates:
            result = not result
        if when_equal is None:
            return result
        return result or self == other if when_equal else result and self != other

    compare.__name__ = wanted
    return compare


def total_ordering(cls: Any) -> Any:
    """Give a class that has one ordering method the others."""
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if getattr(cls, name, None) is not getattr(object, name)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            setattr(cls, name, _derive_comparison(defined[0], name))
    return cls


class cached_property:
    """A property that is computed once and then kept as an attribute of the instance."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, func: Any) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__ = func.__doc__
        self.__module__ = func.__module__

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            raise TypeError(
                f"Cannot assign the same cached_property to two different names ({self.attrname!r} and {name!r})."
            )
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        name = self.attrname
        if name is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        class_name = type(instance).__name__
        if isinstance(instance, type):
            raise TypeError(
                f"The '__dict__' attribute on {class_name!r} instance does not support item assignment "
                f"for caching {name!r} property."
            )
        if not _sandbox.has_dict(instance):
            raise TypeError(f"No '__dict__' attribute on {class_name!r} instance to cache {name!r} property.")
        # The value is there already when this is reached through `super()` or a subclass that has `__set__`.
        value = _sandbox.instance_state(instance).get(name, _ABSENT)
        if value is _ABSENT:
            value = self.func(instance)
            _sandbox.set_instance_state(instance, {name: value})
        return value


def _load(name: str) -> Any:
    if name == "partialmethod":
        from _partial_method import partialmethod

        return partialmethod
    import _single_dispatch

    return getattr(_single_dispatch, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)


def _call_in_thread(parts: Any) -> Any:
    """The engine calls this in place of a `partial` or of a cached function."""
    function, args, kwargs, cached, key = parts
    result = function(*args, **kwargs)
    if cached is not None:
        from _functools import keep_result

        keep_result(cached, key, result)
    return result
