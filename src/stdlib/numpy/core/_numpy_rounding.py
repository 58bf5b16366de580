"""Rounding and clipping."""

from _numpy import clipped, rounded
from _numpy_support import Array, ArrayLike, np, own_method, stored_in, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["around", "clip", "round"]


def _power_of_ten(exponent: int) -> float:
    """Past the ninth it is reached by multiplying, as in numpy, whose results then show the error."""
    power = 10.0 ** min(exponent, 9)
    for _ in range(min(exponent, 400) - 9):
        power *= 10.0
    return power


def round(a: ArrayLike, decimals: int = 0, out: Array = None) -> Any:
    if type(a) is not np.ndarray:
        if out is None and (method := own_method(a, "round")):
            return method(decimals)
        a = np.asarray(a)
    if out is None and type(decimals) is int and 0 <= decimals <= 9 and (quick := rounded(a, 10**decimals)) is not None:
        return quick
    kind, decimals = a.dtype.kind, range(decimals).stop
    if kind == "c":
        result = a.copy()
        result.real, result.imag = round(a.real, decimals), round(a.imag, decimals)
    elif kind in "iu" and decimals >= 0:
        result = a.copy("K")
    elif decimals == 0:
        return np.rint(a, out)
    else:
        scale = _power_of_ten(abs(decimals))
        result = np.asarray(a * scale if decimals > 0 else a / scale)
        np.rint(result, result)
        (np.divide if decimals > 0 else np.multiply)(result, scale, result)
        result = result.astype(a.dtype, casting="unsafe" if kind in "iu" else "same_kind", copy=False)
    return stored_in(out, result if result.ndim or out is not None else result[()])


around = round


def clip_method(a: Array, min: Any = None, max: Any = None, out: Array = None, **options: Any) -> Any:
    is_plain = out is None and not options and type(min) in (int, float) and type(max) in (int, float) and min <= max
    if is_plain and (quick := clipped(a, min, max)) is not None:
        return quick
    if a.dtype.kind in "iu" and a.dtype != np.int64:
        # A Python int that the dtype cannot hold is no bound at all.
        limits = np.iinfo(a.dtype)
        min = None if type(min) is int and min <= limits.min else min
        max = None if type(max) is int and max >= limits.max else max
    if min is None:
        return np.positive(a, out, **options) if max is None else np.minimum(a, max, out, **options)
    if max is None:
        return np.maximum(a, min, out, **options)
    return np.minimum(np.maximum(a, min), max, out, **options)


def clip(
    a: ArrayLike,
    a_min: Any = ...,
    a_max: Any = ...,
    out: Array = None,
    *,
    min: Any = ...,
    max: Any = ...,
    **options: Any,
) -> Any:
    if a_min is a_max is ...:
        a_min, a_max = None if min is ... else min, None if max is ... else max
    elif a_min is ... or a_max is ...:
        raise TypeError(f"clip() missing 1 required positional argument: '{'a_min' if a_min is ... else 'a_max'}'")
    elif min is not ... or max is not ...:
        raise ValueError("Passing `min` or `max` keyword argument when `a_min` and `a_max` are provided is forbidden.")
    if out is None and not options and (method := own_method(a, "clip")):
        return method(a_min, a_max)
    result = clip_method(np.asarray(a), a_min, a_max, out, **options)
    return result if type(a) is np.ndarray else wrapped(result, a)
