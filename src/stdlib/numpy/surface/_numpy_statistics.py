"""Ranges, weighted averages, and covariance."""

from _numpy_axes import named_axes
from _numpy_support import Array, ArrayLike, Axis, DTypeLike, np, own_method, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["average", "corrcoef", "cov", "minmax", "ptp"]


def ptp(a: ArrayLike, axis: Axis = None, out: Array = None, keepdims: bool = False) -> Any:
    """The greatest item less the least."""
    if out is None and not keepdims and own_method(a, "__array_ufunc__"):
        return np.maximum.reduce(a, axis) - np.minimum.reduce(a, axis)
    a = np.asarray(a)
    return np.subtract(a.max(axis, keepdims=keepdims), a.min(axis, keepdims=keepdims), out=out)


def minmax(
    a: ArrayLike, axis: Axis = None, out: Any = None, keepdims: bool = False, initial: Any = None, where: Any = True
) -> tuple[Any, Any]:
    """The least item and the greatest."""
    a, outs = np.asarray(a), (None, None) if out is None else out
    starts = [{} if one is None else {"initial": one} for one in (initial if type(initial) is tuple else [initial] * 2)]
    try:
        least = a.min(axis, outs[0], keepdims, where=where, **starts[0])
    except ValueError as error:
        raise ValueError(str(error).replace("minimum", "minimummaximum")) from None
    return least, a.max(axis, outs[1], keepdims, where=where, **starts[1])


def fitted_weights(weights: ArrayLike, a: Array, axes: tuple[int, ...] | None) -> Array:
    """Weights for all of `a`, or for the given axes of it, shaped to broadcast against it."""
    weights = np.asarray(weights)
    if weights.shape == a.shape:
        return weights
    if axes is None:
        raise TypeError("Axis must be specified when shapes of a and weights differ.")
    if weights.shape != tuple([a.shape[axis] for axis in axes]):
        raise ValueError("Shape of weights must be consistent with shape of a along specified axis.")
    weights = weights.transpose([axes.index(axis) for axis in sorted(axes)])
    return weights.reshape([length if axis in axes else 1 for axis, length in enumerate(a.shape)])


def average(
    a: ArrayLike, axis: Axis = None, weights: ArrayLike = None, returned: bool = False, *, keepdims: bool = False
) -> Any:
    """The weighted mean and, if `returned`, the sum of the weights."""
    a = np.asarray(a)
    axes = None if axis is None else named_axes(axis, a.ndim, "axis")
    if weights is None:
        mean = a.mean(axes, keepdims=keepdims)
        total = np.array(a.size / np.size(mean), np.asarray(mean).dtype if a.dtype.kind != "m" else None)
    else:
        weights = fitted_weights(weights, a, axes)
        dtype = np.result_type(a.dtype, weights.dtype, *(["f8"] if a.dtype.kind in "iub" else []))
        total = weights.sum(axes, dtype, keepdims=keepdims)
        if np.any(total == 0.0):
            raise ZeroDivisionError("Weights sum to zero, can't be normalized")
        mean = np.multiply(a, weights, dtype=dtype).sum(axes, keepdims=keepdims) / total
    if not returned:
        return mean
    return mean, np.broadcast_to(total, np.shape(mean)).copy()[()]


def _observation_weights(given: ArrayLike, name: str, count: int) -> Array:
    weights = np.asarray(given, float)
    if name == "fweights" and (weights != weights.round()).any():
        raise TypeError("fweights must be integer")
    if weights.ndim > 1:
        raise RuntimeError(f"cannot handle multidimensional {name}")
    if weights.shape[0] != count:
        raise RuntimeError(f"incompatible numbers of samples and {name}")
    if (weights < 0).any():
        raise ValueError(f"{name} cannot be negative")
    return weights


def _variables(m: ArrayLike, y: ArrayLike, rowvar: bool, dtype: DTypeLike) -> Array:
    """A new matrix with a row for each variable."""
    given = [np.asarray(m)] if y is None else [np.asarray(m), np.asarray(y)]
    for name, a in zip("my", given, strict=False):
        if a.ndim > 2:
            raise ValueError(f"{name} has more than 2 dimensions")
    dtype = np.result_type(*given, np.float64) if dtype is None else dtype
    rows = np.array(given[0], dtype, ndmin=2)
    rows = rows.T if not rowvar and given[0].ndim != 1 else rows
    if y is None or not len(rows):
        return rows
    more = np.array(given[1], dtype, ndmin=2)
    return np.concatenate((rows, more.T if not rowvar and len(more) != 1 else more))


def cov(
    m: ArrayLike,
    y: ArrayLike = None,
    rowvar: bool = True,
    bias: bool = False,
    ddof: int | None = None,
    fweights: ArrayLike = None,
    aweights: ArrayLike = None,
    *,
    dtype: DTypeLike = None,
) -> Array:
    """The covariance matrix."""
    if ddof is not None and ddof != int(ddof):
        raise ValueError("ddof must be integer")
    rows = _variables(m, y, rowvar, dtype)
    if not len(rows):
        return np.zeros((0, 0))
    count, ddof = rows.shape[1], int(not bias) if ddof is None else ddof
    weights = None if fweights is None else _observation_weights(fweights, "fweights", count)
    if aweights is not None:
        aweights = _observation_weights(aweights, "aweights", count)
        weights = aweights if weights is None else weights * aweights
    if weights is None:
        means, freedom = rows.mean(1), count - ddof
    else:
        means, totals = average(rows, 1, weights, True)
        lost = ddof if aweights is None or not ddof else ddof * sum(weights * aweights) / totals[0]
        freedom = totals[0] - lost
    if freedom <= 0:
        warn("Degrees of freedom <= 0 for slice")
        freedom = 0.0
    rows -= means[:, None]
    columns = (rows if weights is None else rows * weights).T
    products = np.dot(rows, columns.conj() if rows.dtype.kind == "c" else columns)
    products *= np.true_divide(1, freedom)
    return products.squeeze()


def corrcoef(x: ArrayLike, y: ArrayLike = None, rowvar: bool = True, *, dtype: DTypeLike = None) -> Any:
    """The matrix of Pearson's correlation coefficients."""
    matrix = cov(x, y, rowvar, dtype=dtype)
    if not matrix.ndim:
        return matrix / matrix
    deviations = np.sqrt(matrix.diagonal().real)
    matrix /= deviations[:, None]
    matrix /= deviations
    for part in (matrix.real, matrix.imag) if matrix.dtype.kind == "c" else (matrix,):
        part[...] = part.clip(-1, 1)
    return matrix
