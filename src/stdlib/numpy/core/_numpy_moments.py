"""Means and spreads, worked out in numpy's steps so that the digits agree."""

from _numpy import normalize_axes
from _numpy_support import Array, ArrayLike, Axis, DTypeLike, np, own_method, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["mean", "std", "var"]

_ndarray = np.ndarray
_float64 = np.dtype(float)


def _count(a: Array, axis: Axis, keepdims: bool, where: Any) -> Any:
    """How many items go into each result."""
    if where is not True:
        return np.broadcast_to(where, a.shape).sum(axis, keepdims=keepdims)
    if axis is None:
        return a.size
    count, shape = 1, a.shape
    for number in normalize_axes(axis, len(shape)):
        count *= shape[number]
    return count


def _divided(total: Any, count: Any) -> Any:
    """The quotient, in the dtype of `total`, and in its place if it is an array."""
    if type(total) is _ndarray:
        return np.divide(total, count, out=total, casting="unsafe")
    quotient = total / (count if isinstance(total, np.generic) else np.asarray(count)[()])
    return quotient if type(quotient) is type(total) or not isinstance(total, np.number) else type(total)(quotient)


def _chosen(keepdims: bool, where: Any) -> dict[str, Any]:
    return ({"keepdims": keepdims} if keepdims else {}) | ({} if where is True else {"where": where})


def mean(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    keepdims: bool = False,
    *,
    where: Any = True,
) -> Any:
    if type(a) is not _ndarray:
        if method := own_method(a, "mean"):
            return method(axis=axis, dtype=dtype, out=out, **_chosen(keepdims, where))
        a = np.asarray(a)
    count = _count(a, axis, keepdims, where)
    if not (count if where is True else count.all()):
        warn("Mean of empty slice")
    if dtype is None and a.dtype.kind in "iub":
        dtype = _float64
    return _divided(
        a.sum(axis, dtype, out, keepdims) if where is True else a.sum(axis, dtype, out, keepdims, where=where), count
    )


def var(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: Any = True,
    mean: Any = None,
    correction: float | None = None,
) -> Any:
    if correction is not None:
        if ddof != 0:
            raise ValueError("ddof and correction can't be provided simultaneously.")
        ddof = correction
    if type(a) is not _ndarray:
        if mean is None and (method := own_method(a, "var")):
            return method(axis=axis, dtype=dtype, out=out, ddof=ddof, **_chosen(keepdims, where))
        a = np.asarray(a)
    count = _count(a, axis, keepdims, where)
    if ddof >= count if where is True else (ddof >= count).any():
        warn("Degrees of freedom <= 0 for slice")
    if dtype is None and a.dtype.kind in "iub":
        dtype = _float64
    if mean is None:
        mean = _divided(a.sum(axis, dtype, None, True, where=where), _count(a, axis, True, where))
    deviations = np.asarray(a - mean)
    if deviations.dtype.kind == "c":
        squares = deviations.real**2 + deviations.imag**2
    elif deviations.dtype.kind == "O":
        squares = deviations * deviations.conjugate()
    else:
        squares = np.multiply(deviations, deviations, deviations)
    freedom = max(count - ddof, 0) if where is True else np.maximum(count - ddof, 0)
    return _divided(np.asarray(squares).sum(axis, dtype, out, keepdims, where=where), freedom)


def std(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    ddof: float = 0,
    keepdims: bool = False,
    *,
    where: Any = True,
    mean: Any = None,
    correction: float | None = None,
) -> Any:
    if type(a) is not _ndarray and mean is None and correction is None and (method := own_method(a, "std")):
        return method(axis=axis, dtype=dtype, out=out, ddof=ddof, **_chosen(keepdims, where))
    variance = var(np.asarray(a), axis, dtype, out, ddof, keepdims, where=where, mean=mean, correction=correction)
    if type(variance) is _ndarray:
        return np.sqrt(variance, variance)
    root = np.sqrt(variance)
    return root if type(root) is type(variance) or not isinstance(variance, np.number) else type(variance)(root)
