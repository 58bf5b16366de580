"""The normal distribution."""

from math import erfc, exp, fabs, hypot, log, sqrt, tau
from statistics import StatisticsError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

# The rational approximations of Wichura's algorithm AS 241 (1988): numerator and denominator, highest power first.
# fmt: off
_CENTRE = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608),
    (5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
     5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0),
)
_NEAR_TAIL = (
    (7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
     3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
     0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1.0),
)
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386, 0.026532189526576123093,
     0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772),
    (2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.868691311456132591e-4,
     0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1.0),
)
# fmt: on


def _rational(approximation: tuple[tuple[float, ...], tuple[float, ...]], x: float, factor: float) -> float:
    top = bottom = 0.0
    for above, below in zip(*approximation, strict=True):
        top = top * x + above
        bottom = bottom * x + below
    return top * factor / bottom


def standard_quantile(p: float) -> float:
    """The inverse of the standard normal distribution function."""
    offset = p - 0.5
    if fabs(offset) <= 0.425:
        return _rational(_CENTRE, 0.180625 - offset * offset, offset)
    depth = sqrt(-log(p if offset < 0.0 else 1.0 - p))
    side = -1.0 if offset < 0.0 else 1.0
    return _rational(_NEAR_TAIL, depth - 1.6, side) if depth <= 5.0 else _rational(_FAR_TAIL, depth - 5.0, side)


def _require_spread(method: str, spread: float) -> None:
    if not spread:
        raise StatisticsError(f"{method}() not defined when sigma is zero")


class NormalDist:
    """The normal distribution with mean `mu` and standard deviation `sigma`."""

    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: Any = 0.0, sigma: Any = 1.0) -> None:
        if sigma < 0.0:
            raise StatisticsError("sigma must be non-negative")
        self._mu = float(mu)
        self._sigma = float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable[Any]) -> Self:
        """The distribution with the mean and standard deviation of a sample."""
        from _statistics_exact import Sample, float_root

        sample = Sample(data)
        if sample.count < 2:
            raise StatisticsError("stdev requires at least two data points")
        if sample.unbounded is not None:
            return cls(float(sample.unbounded), float(sample.unbounded))
        total, common = sample.sum()
        top, bottom = sample.squared_deviations()
        return cls(total / (common * sample.count), float_root(top, bottom * (sample.count - 1)))

    @property
    def mean(self) -> float:
        return self._mu

    median = mode = mean

    @property
    def stdev(self) -> float:
        return self._sigma

    @property
    def variance(self) -> float:
        return self._sigma * self._sigma

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        """Draws `n` values."""
        import random

        draw = random.random if seed is None else random.Random(seed).random
        return [self._mu + standard_quantile(draw()) * self._sigma for _ in range(n)]

    def pdf(self, x: float) -> float:
        """The density at `x`."""
        variance = self._sigma * self._sigma
        _require_spread("pdf", variance)
        offset = x - self._mu
        return exp(offset * offset / (-2.0 * variance)) / sqrt(tau * variance)

    def cdf(self, x: float) -> float:
        """The probability of a value up to `x`."""
        _require_spread("cdf", self._sigma)
        return 0.5 * erfc((self._mu - x) / (self._sigma * sqrt(2.0)))

    def inv_cdf(self, p: float) -> float:
        """The value at which `cdf` reaches `p`."""
        if p <= 0.0 or p >= 1.0:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        return self._mu + standard_quantile(float(p)) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        """The `n - 1` points that cut the distribution into `n` equally likely intervals."""
        return [self.inv_cdf(step / n) for step in range(1, n)]

    def zscore(self, x: float) -> float:
        """How many standard deviations `x` lies above the mean."""
        _require_spread("zscore", self._sigma)
        return (x - self._mu) / self._sigma

    def overlap(self, other: NormalDist) -> float:
        """The area that lies under both densities (Inman and Bradley, 1989)."""
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted((self, other), key=lambda each: (each._sigma, each._mu))
        _require_spread("overlap", narrow.variance)
        distance, gap = fabs(wide._mu - narrow._mu), wide.variance - narrow.variance
        if not gap:
            return erfc(distance / (2.0 * narrow._sigma * sqrt(2.0)))
        # Densities of unequal spread cross at two points.
        middle = narrow._mu * wide.variance - wide._mu * narrow.variance
        reach = narrow._sigma * wide._sigma * sqrt(distance * distance + gap * log(wide.variance / narrow.variance))
        right, left = [fabs(wide.cdf(x) - narrow.cdf(x)) for x in ((middle + reach) / gap, (middle - reach) / gap)]
        return 1.0 - (right + left)

    def __add__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    __radd__ = __add__

    def __sub__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return self + -other
        return NormalDist(self._mu - other, self._sigma)

    def __rsub__(self, other: Any) -> NormalDist:
        difference: NormalDist = self - other
        return -difference

    def __mul__(self, factor: float) -> NormalDist:
        return NormalDist(self._mu * factor, self._sigma * fabs(factor))

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> NormalDist:
        return NormalDist(self._mu / divisor, self._sigma / fabs(divisor))

    def __pos__(self) -> NormalDist:
        return NormalDist(self._mu, self._sigma)

    def __neg__(self) -> NormalDist:
        return NormalDist(-self._mu, self._sigma)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NormalDist):
            return NotImplemented
        return self._mu == other._mu and self._sigma == other._sigma

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"

    def __getstate__(self) -> tuple[float, float]:
        return self._mu, self._sigma

    def __setstate__(self, state: tuple[float, float]) -> None:
        self._mu, self._sigma = state
