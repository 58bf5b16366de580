"""Averages, spreads and relations of samples."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from statistics import NormalDist, correlation, covariance, kde, kde_random, linear_regression
    from typing import Any

__all__ = [
    "NormalDist",
    "StatisticsError",
    "correlation",
    "covariance",
    "fmean",
    "geometric_mean",
    "harmonic_mean",
    "kde",
    "kde_random",
    "linear_regression",
    "mean",
    "median",
    "median_grouped",
    "median_high",
    "median_low",
    "mode",
    "multimode",
    "pstdev",
    "pvariance",
    "quantiles",
    "stdev",
    "variance",
]


class StatisticsError(ValueError):
    """The data cannot give the statistic."""


def __getattr__(name: str) -> Any:
    if name == "NormalDist":
        from _statistics_normal import NormalDist

        return NormalDist
    if name in ("kde", "kde_random"):
        from _statistics_kernels import kde, kde_random

        return kde if name == "kde" else kde_random
    if name in ("correlation", "covariance", "linear_regression"):
        from _statistics_pairs import correlation, covariance, linear_regression

        return {"correlation": correlation, "covariance": covariance, "linear_regression": linear_regression}[name]
    raise AttributeError(f"module 'statistics' has no attribute {name!r}")


def _sample(data: Iterable[Any]) -> Any:
    from _statistics_exact import Sample

    return Sample(data)


def mean(data: Iterable[Any]) -> Any:
    """The arithmetic mean, worked out exactly and given in the type of the data."""
    sample = _sample(data)
    if not sample.count:
        raise StatisticsError("mean requires at least one data point")
    return sample.mean()


def _sized(values: Any) -> Any:
    return values if isinstance(values, (list, tuple)) else list(values)


def fmean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> float:
    """The arithmetic mean as a float."""
    values = _sized(data)
    if weights is None:
        if not values:
            raise StatisticsError("fmean requires at least one data point")
        return math.fsum(values) / len(values)
    factors = _sized(weights)
    if len(factors) != len(values):
        raise StatisticsError("data and weights must be the same length")
    weighted, total = math.sumprod(values, factors), math.fsum(factors)
    if not total:
        raise StatisticsError("sum of weights must be non-zero")
    return weighted / total


def geometric_mean(data: Iterable[Any]) -> float:
    """The n-th root of the product of n values, as a float."""
    values = _sized(data)
    if not values:
        raise StatisticsError("Must have a non-empty dataset")
    logarithms = []
    for value in values:
        if value > 0.0 or math.isnan(value):
            logarithms.append(math.log(value))
        elif value != 0.0:
            raise StatisticsError("No negative inputs allowed", value)
    total = math.fsum(logarithms)
    if len(logarithms) == len(values):
        return math.exp(total / len(values))
    return 0.0 if math.isfinite(total) else math.nan


def _not_negative(value: Any) -> Any:
    if value < 0:
        raise StatisticsError("harmonic mean does not support negative values")
    return value


def harmonic_mean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    """The reciprocal of the mean of the reciprocals."""
    values = _sized(data)
    if not values:
        raise StatisticsError("harmonic_mean requires at least one data point")
    if weights is None and len(values) == 1:
        from decimal import Decimal
        from numbers import Real

        if not isinstance(values[0], (Real, Decimal)):
            raise TypeError("unsupported type")
        return _not_negative(values[0])
    factors = [1] * len(values) if weights is None else _sized(weights)
    if len(factors) != len(values):
        raise StatisticsError("Number of weights does not match data size")
    total_weight = _sample(map(_not_negative, factors)).total()
    try:
        pairs = zip(factors, map(_not_negative, values), strict=True)
        reciprocals = _sample([factor / value if factor else 0 for factor, value in pairs])
    except ZeroDivisionError:
        return 0
    total = reciprocals.total()
    if total <= 0:
        raise StatisticsError("Weighted sum must be positive")
    return reciprocals.convert(total_weight / total)


def _in_order(data: Iterable[Any]) -> list[Any]:
    values = sorted(data)
    if not values:
        raise StatisticsError("no median for empty data")
    return values


def median(data: Iterable[Any]) -> Any:
    """The middle value, or the mean of the two middle values."""
    values = _in_order(data)
    middle, is_odd = divmod(len(values), 2)
    return values[middle] if is_odd else (values[middle - 1] + values[middle]) / 2


def median_low(data: Iterable[Any]) -> Any:
    """The middle value, or the smaller of the two middle values."""
    values = _in_order(data)
    return values[(len(values) - 1) // 2]


def median_high(data: Iterable[Any]) -> Any:
    """The middle value, or the larger of the two middle values."""
    values = _in_order(data)
    return values[len(values) // 2]


def median_grouped(data: Iterable[Any], interval: Any = 1.0) -> float:
    """The median of values that stand for bins `interval` wide, interpolated within its bin."""
    from bisect import bisect_left, bisect_right

    values = _in_order(data)
    middle = values[len(values) // 2]
    below = bisect_left(values, middle)
    within = bisect_right(values, middle) - below
    try:
        width, centre = float(interval), float(middle)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return centre - width / 2.0 + width * (len(values) / 2 - below) / within


def multimode(data: Iterable[Any]) -> list[Any]:
    """The commonest values, in the order in which they first occur."""
    from collections import Counter

    counts = Counter(iter(data))
    highest = max(counts.values(), default=0)
    return [value for value, count in counts.items() if count == highest]


def mode(data: Iterable[Any]) -> Any:
    """The commonest value; of several, the one that occurs first."""
    modes = multimode(data)
    if not modes:
        raise StatisticsError("no mode for empty data")
    return modes[0]


def _spread(name: str, data: Iterable[Any], centre: Any, *, lost_degrees: int, take_root: bool) -> Any:
    sample = _sample(data if centre is None else [(offset := value - centre) * offset for value in data])
    if sample.count <= lost_degrees:
        raise StatisticsError(f"{name} requires at least {'two data points' if lost_degrees else 'one data point'}")
    if take_root and sample.unbounded is not None:
        raise ValueError("inf or nan encountered in data")
    degrees = sample.count - lost_degrees
    if sample.unbounded is not None:
        return sample.convert(sample.unbounded / degrees)
    top, bottom = sample.squared_deviations() if centre is None else sample.sum()
    return sample.root(top, bottom * degrees) if take_root else sample.quotient(top, bottom * degrees)


def variance(data: Iterable[Any], xbar: Any = None) -> Any:
    """The variance of a sample, about `xbar` if it is given."""
    return _spread("variance", data, xbar, lost_degrees=1, take_root=False)


def pvariance(data: Iterable[Any], mu: Any = None) -> Any:
    """The variance of a whole population, about `mu` if it is given."""
    return _spread("pvariance", data, mu, lost_degrees=0, take_root=False)


def stdev(data: Iterable[Any], xbar: Any = None) -> Any:
    """The correctly rounded square root of `variance`."""
    return _spread("stdev", data, xbar, lost_degrees=1, take_root=True)


def pstdev(data: Iterable[Any], mu: Any = None) -> Any:
    """The correctly rounded square root of `pvariance`."""
    return _spread("pstdev", data, mu, lost_degrees=0, take_root=True)


def _cut(values: Sequence[Any], position: int, n: int) -> Any:
    """Interpolates at the index `position / n`, and extrapolates beyond either end."""
    index = min(max(position // n, 0), len(values) - 2)
    past = position - index * n
    return (values[index] * (n - past) + values[index + 1] * past) / n


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    """The `n - 1` points that cut the data into `n` equally likely intervals."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = sorted(data)
    if not values:
        raise StatisticsError("must have at least one data point")
    if len(values) == 1:
        return values * (n - 1)
    if method == "inclusive":
        return [_cut(values, step * (len(values) - 1), n) for step in range(1, n)]
    if method == "exclusive":
        return [_cut(values, step * (len(values) + 1) - n, n) for step in range(1, n)]
    raise ValueError(f"Unknown method: {method!r}")
