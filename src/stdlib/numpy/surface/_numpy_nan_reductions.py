"""Reductions that leave NaN out."""

from _numpy_support import Array, ArrayLike, Axis, DTypeLike, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "nanargmax", "nanargmin", "nancumprod", "nancumsum", "nanmax", "nanmean", "nanmin", "nanprod", "nanstd", "nansum",
    "nanvar",
]  # fmt: skip


def _filled(a: ArrayLike, value: float) -> tuple[Array, Array]:
    """A copy with `value` for NaN, and where they were. An array whose dtype has no NaN is itself, with None."""
    a = np.asarray(a)
    if a.dtype.kind not in "fcOm":
        return a, None
    gaps, a = np.asarray(a != a), a.copy("K")
    a[gaps] = np.array(value).astype(a.dtype)[()]
    return a, gaps


def all_missing(a: Array) -> str:
    return f"All-{'NaT' if a.dtype.kind in 'mM' else 'NaN'} slice encountered"


def _start(initial: Any) -> dict[str, Any]:
    return {} if initial is None else {"initial": initial}


def _extreme(a: ArrayLike, least: bool, axis: Axis, out: Array, keepdims: bool, initial: Any, where: Any) -> Any:
    is_array, a = isinstance(a, np.ndarray), np.asarray(a)
    if not a.size:
        reduce = (np.fmin if least else np.fmax).reduce if is_array else np.min if least else np.max
        return reduce(a, axis=axis, out=out, keepdims=keepdims, where=where, **_start(initial))
    if a.dtype.kind != "O":
        result = (np.fmin if least else np.fmax).reduce(a, axis, None, out, keepdims, where=where, **_start(initial))
        if np.any(result != result):
            warn(all_missing(a) if is_array else all_missing(a).replace("slice", "axis"))
        return result
    a, gaps = _filled(a, np.inf if least else -np.inf)
    result = (a.min if least else a.max)(axis, out, keepdims, where=where, **_start(initial))
    blank = gaps.all(axis, keepdims=keepdims, where=where)
    if not blank.any():
        return result
    warn("All-NaN axis encountered")
    return _with_nan(result, blank)


def _with_nan(result: Any, blank: Any) -> Any:
    if not isinstance(result, np.ndarray):
        return type(result)(np.nan)
    np.copyto(result, np.nan, "unsafe", blank)
    return result


def nanmin(
    a: ArrayLike, axis: Axis = None, out: Array = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    """The least item that is not NaN."""
    return _extreme(a, True, axis, out, keepdims, initial, where)


def nanmax(
    a: ArrayLike, axis: Axis = None, out: Array = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> Any:
    """The greatest item that is not NaN."""
    return _extreme(a, False, axis, out, keepdims, initial, where)


def _candidates(a: ArrayLike, worst: float, axis: int | None) -> Array:
    a = np.asarray(a)
    gaps = a != a
    if gaps.size and gaps.all(axis).any():
        raise ValueError(all_missing(a))
    if a.dtype.kind not in "mM":
        return _filled(a, worst)[0]
    # NaT is the least integer. With one taken from every item, it wraps round to the greatest.
    return np.asarray(np.subtract(a.astype("int64"), int(worst > 0)))


def nanargmin(a: ArrayLike, axis: int | None = None, out: Array = None, *, keepdims: bool = False) -> Any:
    """The index of the least item that is not NaN."""
    return _candidates(a, np.inf, axis).argmin(axis, out, keepdims=keepdims)


def nanargmax(a: ArrayLike, axis: int | None = None, out: Array = None, *, keepdims: bool = False) -> Any:
    """The index of the greatest item that is not NaN."""
    return _candidates(a, -np.inf, axis).argmax(axis, out, keepdims=keepdims)


def nansum(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    """The sum, with NaN as zero."""
    return _filled(a, 0)[0].sum(axis, dtype, out, keepdims, where=where, **_start(initial))


def nanprod(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    """The product, with NaN as one."""
    return _filled(a, 1)[0].prod(axis, dtype, out, keepdims, where=where, **_start(initial))


def nancumsum(a: ArrayLike, axis: int | None = None, dtype: DTypeLike = None, out: Array = None) -> Array:
    """The running sums, with NaN as zero."""
    return _filled(a, 0)[0].cumsum(axis, dtype, out)


def nancumprod(a: ArrayLike, axis: int | None = None, dtype: DTypeLike = None, out: Array = None) -> Array:
    """The running products, with NaN as one."""
    return _filled(a, 1)[0].cumprod(axis, dtype, out)


def _check_inexact(dtype: DTypeLike, out: Array) -> None:
    if dtype is not None and np.dtype(dtype).kind not in "fcm":
        raise TypeError("If a is inexact, then dtype must be inexact")
    if out is not None and out.dtype.kind not in "fcm":
        raise TypeError("If a is inexact, then out must be inexact")


def _divided(total: Any, count: Any) -> Any:
    """The quotient in the dtype of `total`, and in its place if it is an array."""
    with np.errstate(invalid="ignore", divide="ignore"):
        if type(total) is int:
            return np.divide(total, count)
        if isinstance(total, np.ndarray):
            return np.divide(total, count, out=total, casting="unsafe")
        return type(total)(total / count) if isinstance(total, np.inexact) else total / count


def nanmean(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    keepdims: bool = False,
    *,
    where: Any = True,
) -> Any:
    """The mean of the items that are not NaN."""
    a, gaps = _filled(a, 0)
    if gaps is None:
        return a.mean(axis, dtype, out, keepdims, where=where)
    _check_inexact(dtype, out)
    count = (~gaps).sum(axis, keepdims=keepdims, where=where)
    if not count.all():
        warn("Mean of empty slice")
    return _divided(a.sum(axis, dtype, out, keepdims, where=where), count)


def nanvar(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: Any = True,
    mean: ArrayLike = None,
    correction: float | None = None,
) -> Any:
    """The variance of the items that are not NaN."""
    if correction is not None:
        if ddof:
            raise ValueError("ddof and correction can't be provided simultaneously.")
        ddof = correction
    a, gaps = _filled(a, 0)
    if gaps is None:
        return a.var(axis, dtype, out, ddof, keepdims, where=where, **({} if mean is None else {"mean": mean}))
    _check_inexact(dtype, out)
    count = (~gaps).sum(axis, keepdims=True, where=where)
    if mean is None:
        mean = _divided(a.sum(axis, dtype, keepdims=True, where=where), count)
    np.subtract(a, mean, out=a, casting="unsafe", where=where)
    a[gaps] = 0
    squares = np.asarray((a * a.conj()).real if a.dtype.kind == "c" else a * a)
    total = squares.sum(axis, dtype, out, keepdims, where=where)
    freedom = count.reshape(np.shape(total)) - ddof
    variance = _divided(total, freedom)
    if (freedom <= 0).any():
        warn("Degrees of freedom <= 0 for slice.")
        return _with_nan(variance, freedom <= 0)
    return variance


def nanstd(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: Any = True,
    mean: ArrayLike = None,
    correction: float | None = None,
) -> Any:
    """The standard deviation of the items that are not NaN."""
    variance = nanvar(a, axis, dtype, out, ddof, keepdims, where=where, mean=mean, correction=correction)
    if isinstance(variance, np.ndarray):
        return np.sqrt(variance, out=variance)
    return type(variance)(np.sqrt(variance)) if isinstance(variance, np.generic) else np.sqrt(variance)
