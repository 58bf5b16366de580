"""Sorting values into bins."""

from operator import index

from _numpy_ranges import along, linspace
from _numpy_support import Array, ArrayLike, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["digitize", "histogram", "histogram2d", "histogram_bin_edges", "histogramdd"]

_ESTIMATORS = ("auto", "doane", "fd", "rice", "scott", "sqrt", "stone", "sturges")
# Weights are added up in blocks of this many, which decides the last digits of a sum.
_BLOCK = 65536


def digitize(x: ArrayLike, bins: ArrayLike, right: bool = False) -> Any:
    """The bin that each value falls in."""
    x, bins = np.asarray(x), np.asarray(bins)
    if x.dtype.kind == "c":
        raise TypeError("x may not be complex")
    if bins.ndim != 1:
        raise ValueError(f"object {'too deep' if bins.ndim else 'of too small depth'} for desired array")
    if not np.can_cast(bins.dtype, float):
        raise TypeError(f"Cannot cast array data from {bins.dtype!r} to dtype('float64') according to the rule 'safe'")
    side = "left" if right else "right"
    if not (bins[1:] < bins[:-1]).any():
        return bins.searchsorted(x, side)
    if (bins[1:] > bins[:-1]).any():
        raise ValueError("bins must be monotonically increasing or decreasing")
    return len(bins) - bins[::-1].searchsorted(x, side)


def _limits(a: Array, given: Any) -> tuple[Any, Any]:
    low, high = given if given is not None else (a.min(), a.max()) if a.size else (0, 1)
    if low > high:
        raise ValueError("max must be larger than min in range parameter.")
    if not (np.isfinite(low) and np.isfinite(high)):
        raise ValueError(f"{'autodetected' if given is None else 'supplied'} range of [{low}, {high}] is not finite")
    return (low - 0.5, high + 0.5) if low == high else (low, high)


def _span(low: Any, high: Any) -> Any:
    """`high - low`, without the overflow of a narrow integer."""
    return int(high) - int(low) if isinstance(high, np.integer) and isinstance(low, np.integer) else high - low


def _stone_width(a: Array, spread: Any, limits: Any) -> Any:
    """The width that cross-validation finds best."""
    size, most, risks = a.size, max(100, int(a.size**0.5)), []
    for count in range(1, most + 1):
        shares = histogram(a, count, limits)[0] / size
        risks.append((2 - (size + 1) * shares.dot(shares)) / (spread / count))
    best = risks.index(min(risks)) + 1
    if best == most:
        warn("The number of bins estimated may be suboptimal.")
    return spread / best


def _width(a: Array, rule: str, limits: Any) -> Any:
    """The width of bin that a rule suggests, or zero if it has none."""
    size, spread = a.size, _span(a.min(), a.max())
    if rule == "auto":
        return min(max(_width(a, "fd", limits), _width(a, "sqrt", limits) / 2), _width(a, "sturges", limits))
    if rule == "sqrt":
        return spread / np.sqrt(size)
    if rule == "sturges":
        return spread / (np.log2(size) + 1.0)
    if rule == "rice":
        return spread / (2.0 * size ** (1.0 / 3))
    if rule == "scott":
        return (24.0 * np.pi**0.5 / size) ** (1.0 / 3.0) * a.std()
    if rule == "fd":
        upper, lower = np.percentile(a, [75, 25])
        return 2.0 * (upper - lower) * size ** (-1.0 / 3.0)
    if rule == "stone":
        return _stone_width(a, spread, limits) if spread else 0
    if size <= 2 or not a.std() > 0:
        return 0
    skew = (((a - a.mean()) / a.std()) ** 3).mean()
    error = np.sqrt(6.0 * (size - 2) / ((size + 1.0) * (size + 3)))
    return spread / (1.0 + np.log2(size) + np.log2(1.0 + abs(skew) / error))


def _estimated_count(a: Array, rule: str, limits: Any, weights: Array) -> int:
    if rule not in _ESTIMATORS:
        raise ValueError(f"{rule!r} is not a valid estimator for `bins`")
    if weights is not None:
        raise TypeError("Automated estimation of the number of bins is not supported for weighted data")
    low, high = _limits(a, limits)
    a = a[(a >= low) & (a <= high)]
    width = _width(a, rule, (low, high)) if a.size else 0
    return int(np.ceil(_span(low, high) / (max(width, 1) if a.dtype.kind in "iu" else width))) if width else 1


def _edges(a: Array, bins: Any, limits: Any, weights: Array) -> Array:
    if isinstance(bins, str):
        bins = _estimated_count(a, bins, limits, weights)
    if np.ndim(bins) > 1:
        raise ValueError("`bins` must be 1d, when an array")
    if np.ndim(bins):
        edges = np.asarray(bins)
        if (edges[:-1] > edges[1:]).any():
            raise ValueError("`bins` must increase monotonically, when an array")
        return edges
    try:
        count = index(bins)
    except TypeError:
        raise TypeError("`bins` must be an integer, a string, or an array") from None
    if count < 1:
        raise ValueError("`bins` must be positive, when an integer")
    low, high = _limits(a, limits)
    dtype = np.result_type(low, high, a)
    edges = linspace(low, high, count + 1).astype(float if dtype.kind in "iu" else dtype, copy=False)
    if (edges[:-1] >= edges[1:]).any():
        raise ValueError(f"Too many bins for data range. Cannot create {count} finite-sized bins.")
    return edges


def _flattened(a: ArrayLike, weights: ArrayLike) -> tuple[Array, Array]:
    a = np.asarray(a)
    if a.dtype.kind == "b":
        warn("Converting input from bool to <class 'numpy.uint8'> for compatibility.")
        a = a.astype("uint8")
    if weights is not None and np.shape(weights) != a.shape:
        raise ValueError("weights should have the same shape as a.")
    return a.ravel(), None if weights is None else np.asarray(weights).ravel()


def histogram_bin_edges(a: ArrayLike, bins: Any = 10, range: Any = None, weights: ArrayLike = None) -> Array:
    """The edges that `histogram` uses."""
    a, weights = _flattened(a, weights)
    return _edges(a, bins, range, weights)


def _bin_numbers(values: Array, edges: Array) -> Array:
    """Bins count from 1, with 0 and `len(edges)` for what is outside. The last bin has both its edges."""
    numbers = edges.searchsorted(values, "right")
    numbers[values == edges[-1]] = len(edges) - 1
    return numbers


def _weighted_sums(a: Array, weights: Array, edges: Array, even: bool) -> Array:
    kind = weights.dtype.kind
    even = even and kind != "O"
    sums = np.zeros(len(edges) - even, weights.dtype)
    for start in range(0, len(a), _BLOCK):
        values, shares = a[start : start + _BLOCK], weights[start : start + _BLOCK]
        if even:
            numbers = _bin_numbers(values, edges)
            sums += np.bincount(numbers, shares.real, len(edges) + 1)[1:-1].astype(sums.dtype)
            if kind == "c":
                sums.imag += np.bincount(numbers, shares.imag, len(edges) + 1)[1:-1]
        else:
            order = values.argsort()
            values, running = values[order], np.concatenate((np.zeros(1, sums.dtype), shares[order].cumsum()))
            places = np.concatenate((values.searchsorted(edges[:-1]), values.searchsorted(edges[-1:], "right")))
            sums += running[places]
    return sums if even else np.diff(sums)


def histogram(
    a: ArrayLike, bins: Any = 10, range: Any = None, density: bool | None = None, weights: ArrayLike = None
) -> tuple[Array, Array]:
    """How many values fall in each bin, and the bins' edges."""
    a, weights = _flattened(a, weights)
    edges = _edges(a, bins, range, weights)
    if weights is None:
        counts = np.bincount(_bin_numbers(a, edges), minlength=len(edges) + 1)[1:-1].copy()
    else:
        counts = _weighted_sums(a, weights, edges, not np.ndim(bins))
    if density:
        return counts / (edges[1:] - edges[:-1]).astype(float) / counts.sum(), edges
    return counts, edges


def _axis_edges(values: Array, bins: Any, limits: Any, axis: int) -> Array:
    if np.ndim(bins) > 1:
        raise ValueError(f"`bins[{axis}]` must be a scalar or 1d array")
    if np.ndim(bins):
        edges = np.asarray(bins)
        if (edges[:-1] > edges[1:]).any():
            raise ValueError(f"`bins[{axis}]` must be monotonically increasing, when an array")
        return edges
    if bins < 1:
        raise ValueError(f"`bins[{axis}]` must be positive, when an integer")
    if not isinstance(bins, int | np.integer):
        raise TypeError(f"`bins[{axis}]` must be an integer, when a scalar")
    low, high = _limits(values, limits)
    return linspace(low, high, bins + 1)


def histogramdd(
    sample: ArrayLike, bins: Any = 10, range: Any = None, density: bool | None = None, weights: ArrayLike = None
) -> tuple[Array, list[Array]]:
    """A histogram of points. `sample` is a matrix with a row for each point, or a list with an array for each axis."""
    columns = np.asarray(sample).T if len(getattr(sample, "shape", ())) == 2 else np.atleast_2d(sample)
    ndim = len(columns)
    bins = bins if np.iterable(bins) else [bins] * ndim
    if len(bins) != ndim:
        raise ValueError("The dimension of bins must be equal to the dimension of the sample x.")
    if range is not None and len(range) != ndim:
        raise ValueError("range argument must have one entry per dimension")
    edges, shape, cells, size = [], [], 0, 1
    for axis, column in enumerate(columns):
        edges.append(_axis_edges(column, bins[axis], None if range is None else range[axis], axis))
        shape.append(len(edges[axis]) + 1)
        cells, size = cells * shape[axis] + _bin_numbers(column, edges[axis]), size * shape[axis]
    counts = np.bincount(cells, weights, size).reshape(shape).astype(float)[(slice(1, -1),) * ndim]
    if density:
        total = counts.sum()
        for axis, line in enumerate(edges):
            counts = counts / along(line[1:] - line[:-1], axis, ndim)
        counts /= total
    return counts, edges


def histogram2d(
    x: ArrayLike,
    y: ArrayLike,
    bins: Any = 10,
    range: Any = None,
    density: bool | None = None,
    weights: ArrayLike = None,
) -> tuple[Array, Array, Array]:
    """A histogram of points in a plane, and the edges along each axis."""
    if len(x) != len(y):
        raise ValueError("x and y must have the same length.")
    if np.iterable(bins) and len(bins) > 2:
        bins = [bins, bins]
    counts, edges = histogramdd([x, y], bins, range, density, weights)
    return counts, edges[0], edges[1]
