"""Medians and quantiles, with NaN spreading or left out."""

from math import ceil, floor, prod

from _numpy_axes import named_axes
from _numpy_nan_reductions import all_missing
from _numpy_support import Array, ArrayLike, Axis, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["median", "nanmedian", "nanpercentile", "nanquantile", "percentile", "quantile"]

# Hyndman and Fan's alpha and beta, for the methods that interpolate between plotting positions.
_PLOTTING = {
    "interpolated_inverted_cdf": (0, 1),
    "hazen": (0.5, 0.5),
    "weibull": (0, 0),
    "median_unbiased": (1 / 3, 1 / 3),
    "normal_unbiased": (3 / 8, 3 / 8),
}
_METHODS = (
    "inverted_cdf", "averaged_inverted_cdf", "closest_observation", "interpolated_inverted_cdf", "hazen", "weibull",
    "linear", "median_unbiased", "normal_unbiased", "lower", "higher", "midpoint", "nearest",
)  # fmt: skip
_CHOOSING = ("inverted_cdf", "closest_observation", "lower", "higher", "nearest")


def _lines(a: Array, axis: Axis) -> Array:
    """The array with the axes to reduce merged into one, which comes first."""
    if axis is None:
        return a.ravel()
    axes = named_axes(axis, a.ndim)
    kept = [one for one in range(a.ndim) if one not in axes]
    length = prod([a.shape[one] for one in axes])
    return a.transpose([*axes, *kept]).reshape([length, *[a.shape[one] for one in kept]])


def _delivered(result: Any, a: Array, axis: Axis, out: Array, keepdims: bool, leading: tuple[int, ...] = ()) -> Any:
    if keepdims:
        axes = range(a.ndim) if axis is None else named_axes(axis, a.ndim)
        result = np.reshape(result, leading + tuple([1 if one in axes else n for one, n in enumerate(a.shape)]))
    if out is None:
        return result
    if out.shape != np.shape(result) and np.ndim(result):
        raise ValueError(f"Wrong shape of argument 'out', shape={np.shape(result)} is required; got {out.shape}.")
    out[...] = result
    return out


def _spread_nan(result: Any, ordered: Array) -> Any:
    """NaN sorts last, and a line that has one gives it as its result."""
    if ordered.dtype.kind not in "fcmM" or not len(ordered):
        return result
    last = ordered[-1]
    if ordered.ndim == 1 and last == last:
        return result
    return np.where(last != last, last, result)[()]


def _middle(lines: Array) -> Any:
    ordered, count = np.sort(lines, 0), len(lines)
    return _spread_nan(ordered[max(count - 1, 0) // 2 : count // 2 + 1].mean(0), ordered)


def median(
    a: ArrayLike, axis: Axis = None, out: Array = None, overwrite_input: bool = False, keepdims: bool = False
) -> Any:
    """The middle value. The input is never overwritten."""
    a = np.asarray(a)
    return _delivered(_middle(_lines(a, axis)), a, axis, out, keepdims)


def _without_nan(lines: Array, weights: Array, reduce: Any, leading: tuple[int, ...]) -> Any:
    """`reduce(items, weights)` for each line's items that are not NaN."""
    results = []
    for place in np.ndindex(lines.shape[1:]):
        line = lines[:, *place]
        known = line == line
        if not known.any():
            warn(all_missing(lines))
            results.append(np.full(leading, line[0], lines.dtype))
        else:
            results.append(reduce(line[known], None if weights is None else weights[:, *place][known]))
    return np.moveaxis(np.array(results), 0, -1).reshape(leading + lines.shape[1:])[()]


def nanmedian(
    a: ArrayLike, axis: Axis = None, out: Array = None, overwrite_input: bool = False, keepdims: bool = False
) -> Any:
    """The middle value of those that are not NaN."""
    a = np.asarray(a)
    if not a.size:
        return np.nanmean(a, axis, out=out, keepdims=keepdims)
    lines = _lines(a, axis)
    result = _middle(lines) if (a == a).all() else _without_nan(lines, None, lambda items, _: _middle(items), ())
    return _delivered(result, a, axis, out, keepdims)


def _position(count: int, q: Any, method: str) -> tuple[int, Any]:
    """The place of a quantile among sorted items, and how far on to the next it lies; None if it is just that item."""
    if method in ("inverted_cdf", "closest_observation"):
        exact = count * q - 1 - (0.5 if method == "closest_observation" else 0)
        stays = exact == floor(exact) and (method == "inverted_cdf" or exact % 2 == 1)
        return max(floor(exact) + (not stays), 0), None
    if method in _PLOTTING:
        alpha, beta = _PLOTTING[method]
        exact = count * q + (alpha + q * (1 - alpha - beta)) - 1
    else:
        exact = count * q - 1 if method == "averaged_inverted_cdf" else (count - 1) * q
    if method in _CHOOSING:
        return floor(exact) if method == "lower" else ceil(exact) if method == "higher" else round(exact), None
    if method == "linear" and isinstance(exact, int | np.integer):
        return int(exact), None
    place = floor(exact)
    if method == "midpoint":
        return place, 0.0 if exact == place else 0.5
    if method == "averaged_inverted_cdf":
        return place, 0.5 if exact == place else 1.0
    return place, exact - place


def _one_quantile(ordered: Array, q: Any, method: str) -> Any:
    last = len(ordered) - 1
    place, share = _position(last + 1, q, method)
    if share is None:
        return ordered[place]
    if isinstance(q, np.generic):
        share = type(q * 1.0)(share)
    low, high = ordered[min(max(place, 0), last)], ordered[min(max(place + 1, 0), last)]
    # Measuring from the nearer end keeps the result monotonic and exact at both ends.
    return high - (high - low) * (1 - share) if share >= 0.5 or place >= last else low + (high - low) * share


def _weighted(lines: Array, weights: Array, q: Any) -> Any:
    results = np.empty(np.shape(q) + lines.shape[1:], lines.dtype)
    for place in np.ndindex(lines.shape[1:]):
        line = lines[:, *place]
        order = line.argsort()
        shares = weights[:, *place][order].cumsum(dtype=float)
        if not 0 < shares[-1] < np.inf:
            raise ValueError("Weights included NaN, inf or were all zero.")
        shares /= shares[-1]
        if isinstance(q, np.ndarray) and q.dtype.kind == "f":
            shares = shares.astype(q.dtype)
        shares[shares == 0] = -1
        ordered = line[order]
        results[..., *place] = _spread_nan(ordered[np.minimum(shares.searchsorted(q), len(line) - 1)], ordered)
    # numpy gives an array without dimensions here, unless the result is NaN.
    return results if results.ndim or results == results else results[()]


def _quantiles(lines: Array, weights: Array, q: Any, method: str) -> Any:
    if weights is not None:
        return _weighted(lines, weights, q)
    if not len(lines):
        raise IndexError("index -1 is out of bounds for axis 0 with size 0")
    ordered = np.sort(lines, 0)
    if not isinstance(q, np.ndarray):
        return _spread_nan(_one_quantile(ordered, q, method), ordered)
    results = np.array([_one_quantile(ordered, one, method) for one in q.flat], object if lines.dtype == "O" else None)
    return _spread_nan(results.reshape(q.shape + lines.shape[1:])[()], ordered)


def _checked_weights(weights: ArrayLike, a: Array, axis: Axis, method: str) -> Array:
    from _numpy_statistics import fitted_weights

    if method != "inverted_cdf":
        raise ValueError(f"Only method 'inverted_cdf' supports weights. Got: {method}.")
    weights = fitted_weights(weights, a, None if axis is None else named_axes(axis, a.ndim, "axis"))
    if (weights < 0).any():
        raise ValueError("Weights must be non-negative.")
    return _lines(np.broadcast_to(weights, a.shape), axis)


def _quantile(
    a: ArrayLike, q: Any, whole: int, axis: Axis, out: Array, method: str, keepdims: bool, weights: Any, skip: bool
) -> Any:
    a = np.asarray(a)
    if a.dtype.kind == "c":
        raise TypeError("a must be an array of real numbers")
    plain = type(q) in (int, float)
    q = q if plain else np.asarray(q)
    if whole != 1:
        q = q / whole if plain else np.asarray(q / whole)
    if not (0 <= q <= 1 if plain else ((q >= 0) & (q <= 1)).all()):
        raise ValueError(f"{'Quantiles' if whole == 1 else 'Percentiles'} must be in the range [0, {whole}]")
    if weights is not None:
        weights = _checked_weights(weights, a, axis, method)
    if skip and not a.size:
        return np.nanmean(a, axis, out=out, keepdims=keepdims)
    leading = () if plain else q.shape
    if len(leading) > 2:
        raise ValueError("q must be a scalar or 1d")
    if method not in _METHODS:
        raise ValueError(f"{method!r} is not a valid method. Use one of: {dict.fromkeys(_METHODS).keys()}")
    lines = _lines(a, axis)
    if skip and not (a == a).all():
        result = _without_nan(lines, weights, lambda items, shares: _quantiles(items, shares, q, method), leading)
    else:
        result = _quantiles(lines, weights, q, method)
    return _delivered(result, a, axis, out, keepdims, leading)


def quantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Array = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike = None,
) -> Any:
    """The value below which a share `q` of the items lie."""
    return _quantile(a, q, 1, axis, out, method, keepdims, weights, False)


def percentile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Array = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike = None,
) -> Any:
    """The value below which `q` percent of the items lie."""
    return _quantile(a, q, 100, axis, out, method, keepdims, weights, False)


def nanquantile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Array = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike = None,
) -> Any:
    """`quantile` of the items that are not NaN."""
    return _quantile(a, q, 1, axis, out, method, keepdims, weights, True)


def nanpercentile(
    a: ArrayLike,
    q: ArrayLike,
    axis: Axis = None,
    out: Array = None,
    overwrite_input: bool = False,
    method: str = "linear",
    keepdims: bool = False,
    *,
    weights: ArrayLike = None,
) -> Any:
    """`percentile` of the items that are not NaN."""
    return _quantile(a, q, 100, axis, out, method, keepdims, weights, True)
