"""Kernel density estimates."""

from bisect import bisect_left, bisect_right
from math import acos, asin, atan, cos, cosh, erfc, exp, log, pi, sin, sqrt, sumprod, tan
from statistics import StatisticsError

from _statistics_normal import standard_quantile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    type Curve = Callable[[float], float]


class _Kernel:
    """A density, its integral and the inverse of that. A bounded kernel is zero outside [-1, 1]."""

    def __init__(self, density: Curve, integral: Curve, quantile: Curve | None = None, is_bounded: bool = True) -> None:
        self.density = density
        self.integral = integral
        self.quantile = quantile or self._bisect
        self.is_bounded = is_bounded

    def _bisect(self, p: float) -> float:
        """Finds a quantile that has no closed form, one bit of a float at a time."""
        t, step = 0.0, 0.5
        for _ in range(53):
            t += step if self.integral(t) < p else -step
            step /= 2
        return t


def _polynomial(t: float, *terms: tuple[float, int]) -> float:
    return sumprod([factor for factor, _ in terms], [t**power for _, power in terms])


_ALIASES = {"gauss": "normal", "uniform": "rectangular", "epanechnikov": "parabolic", "biweight": "quartic"}
_KERNELS = {
    "normal": _Kernel(
        lambda t: exp(-1 / 2 * t * t) / sqrt(2 * pi),
        lambda t: erfc(-t / sqrt(2)) / 2,
        standard_quantile,
        is_bounded=False,
    ),
    "logistic": _Kernel(
        lambda t: 0.5 / (1.0 + cosh(t)),
        lambda t: 1.0 - 1.0 / (exp(t) + 1.0),
        lambda p: log(p / (1 - p)),
        is_bounded=False,
    ),
    "sigmoid": _Kernel(
        lambda t: 1 / pi / cosh(t), lambda t: 2 / pi * atan(exp(t)), lambda p: log(tan(p * (pi / 2))), is_bounded=False
    ),
    "rectangular": _Kernel(lambda t: 0.5, lambda t: t / 2 + 0.5, lambda p: 2 * p - 1),
    "triangular": _Kernel(
        lambda t: 1.0 - abs(t),
        lambda t: t * abs(t) / -2 + t + 0.5,
        lambda p: sqrt(2 * p) - 1 if p < 0.5 else 1 - sqrt(2 - 2 * p),
    ),
    "parabolic": _Kernel(
        lambda t: 0.75 * (1.0 - t * t),
        lambda t: _polynomial(t, (-1 / 4, 3), (3 / 4, 1), (1 / 2, 0)),
        lambda p: 2 * cos((acos(2 * p - 1) + pi) / 3),
    ),
    "quartic": _Kernel(
        lambda t: 15 / 16 * (1.0 - t * t) ** 2,
        lambda t: _polynomial(t, (3 / 16, 5), (-5 / 8, 3), (15 / 16, 1), (1 / 2, 0)),
    ),
    "triweight": _Kernel(
        lambda t: 35 / 32 * (1.0 - t * t) ** 3,
        lambda t: _polynomial(t, (-5 / 32, 7), (21 / 32, 5), (-35 / 32, 3), (35 / 32, 1), (1 / 2, 0)),
    ),
    "cosine": _Kernel(
        lambda t: pi / 4 * cos(pi / 2 * t), lambda t: sin(pi / 2 * t) / 2 + 0.5, lambda p: 2 * asin(2 * p - 1) / pi
    ),
}


def _script_name(data: Sequence[float], h: float, kernel: str) -> str:
    """The kernel's key in `_KERNELS`."""
    if not len(data):
        raise StatisticsError("Empty data sequence")
    if not isinstance(data[0], (int, float)):
        raise TypeError("Data sequence must contain ints or floats")
    if h <= 0.0:
        raise StatisticsError(f"Bandwidth h must be positive, not h={h!r}")
    name = _ALIASES.get(kernel, kernel)
    if name not in _KERNELS:
        raise StatisticsError(f"Unknown kernel name: {kernel!r}")
    return name


def _within_reach(x: float, data: Sequence[float], h: float, ordered: list[float] | None) -> tuple[int, Any]:
    """How many points lie wholly below `x`, and those whose kernel covers it. Only a bounded kernel has `ordered`."""
    if ordered is None:
        return 0, data
    if len(ordered) != len(data):
        ordered[:] = sorted(data)
    start = bisect_left(ordered, x - h)
    return start, ordered[start : bisect_right(ordered, x + h)]


def kde(data: Sequence[float], h: float, kernel: str = "normal", *, cumulative: bool = False) -> Curve:
    """A smooth density, or distribution function, estimated from a sample. It follows data that is added later."""
    name = _script_name(data, h, kernel)
    ordered = sorted(data) if _KERNELS[name].is_bounded else None

    def pdf(x: float) -> float:
        density, (_, points) = _KERNELS[name].density, _within_reach(x, data, h, ordered)
        return sum([density((x - point) / h) for point in points]) / (len(data) * h)

    def cdf(x: float) -> float:
        integral, (below, points) = _KERNELS[name].integral, _within_reach(x, data, h, ordered)
        return sum([integral((x - point) / h) for point in points], below) / len(data)

    estimate = cdf if cumulative else pdf
    estimate.__doc__ = f"{estimate.__name__.upper()} estimate with {h=!r} and {kernel=!r}"
    return estimate


def kde_random(data: Sequence[float], h: float, kernel: str = "normal", *, seed: Any = None) -> Callable[[], float]:
    """A function that draws from the density that `kde` estimates."""
    from random import Random

    name = _script_name(data, h, kernel)
    generator = Random(seed)

    def rand() -> float:
        return generator.choice(data) + h * _KERNELS[name].quantile(generator.random())

    rand.__doc__ = f"Random KDE selection with {h=!r} and {kernel=!r}"
    return rand
