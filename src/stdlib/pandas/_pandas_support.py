"""What every part of pandas shares: the packages, the missing values, and tests of what a value is."""

from _numpy_support import np as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    pd: Any

    class Mixin:
        """The base of a class of methods, which uses attributes of the classes that it is mixed into."""

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...
        def __getitem__(self, key: Any) -> Any: ...
        def __len__(self) -> int: ...
        def __iter__(self) -> Any: ...
else:
    import pandas as pd  # noqa: F401

    Mixin = object

__all__ = ["NA"]

nan = np.nan
_TIME_CLASSES = frozenset(
    ["Timestamp", "Timedelta", "Period", "NaTType", "BaseOffset", "datetime", "timedelta", "datetime64", "timedelta64"]
)
_SCALAR_CLASSES = _TIME_CLASSES | {"date", "time", "Decimal", "Fraction", "Interval", "NAType"}
_UNEQUAL_WHEN_MISSING = frozenset(
    ["NaTType", "float32", "complex", "complex128", "datetime64", "timedelta64", "Decimal"]
)


class NoDefault:
    """The default of an argument for which None has a meaning."""

    def __repr__(self) -> str:
        return "<no_default>"


NO_DEFAULT: Any = NoDefault()


class LevelNumber(int):
    """The position of a level. A plain integer may be the name of another level."""


def by_number(levels: Any) -> Any:
    return [LevelNumber(level) for level in levels]


class NAType:
    """The missing value of the nullable dtypes, which spreads through operators."""

    __array_priority__ = 1000

    def __repr__(self) -> str:
        return "<NA>"

    def __format__(self, spec: Any) -> str:
        try:
            return format("<NA>", spec)
        except ValueError:
            return "<NA>"

    def __bool__(self) -> bool:
        raise TypeError("boolean value of NA is ambiguous")

    def __hash__(self) -> int:
        return 2**61 - 1

    def __reduce__(self) -> Any:
        return "NA"

    def _spread(self, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return np.full(other.shape, self, dtype=object)
        return self if is_scalar(other) and other is not None else NotImplemented

    def _itself(self) -> Any:
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _spread
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __xor__ = __rxor__ = _spread
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _spread
    __neg__ = __pos__ = __abs__ = __invert__ = _itself

    def __pow__(self, other: Any) -> Any:
        return type(other)(1) if is_number(other) and other == 0 else self._spread(other)

    def __rpow__(self, other: Any) -> Any:
        return other if is_number(other) and other == 1 else self._spread(other)

    def __and__(self, other: Any) -> Any:
        return False if other is False else self if other is True or other is self else NotImplemented

    def __or__(self, other: Any) -> Any:
        return True if other is True else self if other is False or other is self else NotImplemented

    __rand__ = __and__
    __ror__ = __or__


NA: Any = NAType()


def unsupported(what: str) -> NotImplementedError:
    """The error to raise for something that real pandas has and this one lacks."""
    return NotImplementedError(f"{what} is not supported by this sandbox's pandas")


def warn(message: Any, category: Any = UserWarning) -> None:
    import warnings

    warnings.warn(message, category, stacklevel=1)


def reject_engine(engine: Any, engine_kwargs: Any) -> None:
    if engine not in (None, "cython") or engine_kwargs:
        raise unsupported(f"the engine {engine!r}")


def reject_keywords(method: Any, keywords: Any, positional: Any = ()) -> None:
    """Refuse the extra arguments that numpy's functions pass on, unless they have their defaults."""
    for name, value in keywords.items():
        if name not in ("dtype", "out", "keepdims", "axis", "order", "initial", "overwrite_input"):
            raise TypeError(f"{method}() got an unexpected keyword argument '{name}'")
        if value is not None and value is not False:
            raise ValueError(f"the '{name}' parameter is not supported in the pandas implementation of {method}()")
    if any(value is not None for value in positional):
        raise TypeError(f"{method}() got too many positional arguments")


def is_missing(value: Any) -> Any:
    if value is None or value is NA:
        return True
    kind = type(value)
    if kind is str or kind is int:
        return False
    return (isinstance(value, float) or kind.__name__ in _UNEQUAL_WHEN_MISSING) and bool(value != value)


def is_bool(obj: Any) -> Any:
    return obj is True or obj is False or isinstance(obj, np.bool_)


def is_integer(obj: Any) -> Any:
    if type(obj) is int:
        return True
    return isinstance(obj, (int, np.integer)) and not isinstance(obj, (bool, np.timedelta64))


def is_float(obj: Any) -> Any:
    return isinstance(obj, (float, np.floating))


def is_number(obj: Any) -> Any:
    if isinstance(obj, (int, float, complex, np.number)):
        return not isinstance(obj, np.timedelta64)
    return type(obj).__name__ in ("Decimal", "Fraction")


def _inherits(value: Any, names: Any) -> Any:
    for base in type(value).__mro__:
        if base.__name__ in names:
            return True
    return False


def is_time(value: Any) -> Any:
    """Whether this is a time, a duration, a period or an offset."""
    return not isinstance(value, (str, int, float)) and _inherits(value, _TIME_CLASSES)


def is_scalar(val: Any) -> Any:
    if val is None or isinstance(val, (str, int, float, bytes, complex, np.generic)):
        return True
    return _inherits(val, _SCALAR_CLASSES)


def is_list_like(obj: Any, allow_sets: Any = True) -> Any:
    if isinstance(obj, (list, tuple)):
        return True
    if obj is None or isinstance(obj, (str, int, float, bytes, type, np.generic)):
        return False
    if isinstance(obj, np.ndarray):
        return obj.ndim > 0
    return hasattr(obj, "__iter__") and (allow_sets or not isinstance(obj, (set, frozenset)))


def is_dict_like(obj: Any) -> Any:
    if isinstance(obj, dict):
        return True
    return hasattr(obj, "keys") and hasattr(obj, "__getitem__") and not isinstance(obj, type)


def is_hashable(obj: Any) -> Any:
    try:
        hash(obj)
    except TypeError:
        return False
    return True


def listed(labels: Any) -> Any:
    """One label or several, as a list. A tuple is one label."""
    if type(labels) is list:
        return labels
    return list(labels) if is_list_like(labels) and not isinstance(labels, tuple) else [labels]
