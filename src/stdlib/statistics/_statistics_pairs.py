"""Relations between two samples."""

from collections import namedtuple
from math import fsum, isfinite, sqrt, sumprod
from statistics import StatisticsError

from _statistics_exact import float_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

LinearRegression = namedtuple("LinearRegression", ("slope", "intercept"), module="statistics")


def _check_lengths(name: str, x: Sequence[Any], y: Sequence[Any]) -> None:
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(f"{name} requires at least two data points")


def _centred(values: Sequence[Any]) -> tuple[float, list[float]]:
    centre = fsum(values) / len(values)
    return centre, [value - centre for value in values]


def _centred_ranks(values: Sequence[Any]) -> list[float]:
    """Each value's distance from the middle rank. Equal values share the mean of their ranks."""
    count = len(values)
    order = sorted(range(count), key=list(values).__getitem__)
    ranks = [0.0] * count
    start = 0
    for end in range(1, count + 1):
        if end == count or values[order[end]] != values[order[start]]:
            for index in order[start:end]:
                ranks[index] = (start + end - count) / 2
            start = end
    return ranks


def _root_of_product(x: float, y: float) -> float:
    """Rounds once, and neither overflows nor underflows on the way."""
    if not (isfinite(x) and isfinite(y)):
        return sqrt(x * y)
    (a, b), (c, d) = x.as_integer_ratio(), y.as_integer_ratio()
    root: float = float_root(a * c, b * d)
    return root


def covariance(x: Sequence[Any], y: Sequence[Any], /) -> float:
    """The sample covariance."""
    _check_lengths("covariance", x, y)
    return sumprod(_centred(x)[1], _centred(y)[1]) / (len(x) - 1)


def correlation(x: Sequence[Any], y: Sequence[Any], /, *, method: str = "linear") -> float:
    """Pearson's correlation coefficient, or Spearman's if the method is 'ranked'."""
    _check_lengths("correlation", x, y)
    if method == "linear":
        x, y = _centred(x)[1], _centred(y)[1]
    elif method == "ranked":
        x, y = _centred_ranks(x), _centred_ranks(y)
    else:
        raise ValueError(f"Unknown method: {method!r}")
    scale = _root_of_product(sumprod(x, x), sumprod(y, y))
    if not scale:
        raise StatisticsError("at least one of the inputs is constant")
    return sumprod(x, y) / scale


def linear_regression(x: Sequence[Any], y: Sequence[Any], /, *, proportional: bool = False) -> LinearRegression:
    """The least-squares line, through the origin if it is `proportional`."""
    _check_lengths("linear regression", x, y)
    if not proportional:
        (x_centre, x), (y_centre, y) = _centred(x), _centred(y)
    joint, spread = sumprod(x, y) + 0.0, sumprod(x, x)
    if not spread:
        raise StatisticsError("x is constant")
    slope = joint / spread
    return LinearRegression(slope, 0.0 if proportional else y_centre - slope * x_centre)
