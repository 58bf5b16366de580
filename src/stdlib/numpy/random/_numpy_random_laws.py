"""The distributions that `Generator` and `RandomState` offer in the same form."""

from _numpy_streams import bounded, draw
from _numpy_support import Array, ArrayLike, Shape, np, unsupported, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _numpy_streams import Stream

_INFINITY = float("inf")
# Counts are floats in the samplers, which hold no larger integer exactly.
_LARGEST_COUNT = 2**53
# Above these orders, numpy's decompositions may give other vectors than ours, and so other draws.
_LARGEST_COVARIANCES = {"svd": 25, "eigh": 12}


def counts_of(given: ArrayLike) -> Any:
    """A parameter that is an integer, or an array of them."""
    if type(given) is int and given <= _LARGEST_COUNT:
        return given
    is_array = isinstance(given, np.ndarray) and given.ndim > 0
    counts = given.astype(np.int64, casting="safe") if is_array else np.array(given, np.int64)
    if (counts > _LARGEST_COUNT).any():
        raise unsupported("a random draw from a count above 2**53")
    return counts


def check_chances(chances: Array) -> None:
    """Checks the rows of probabilities for a multinomial draw, whose last items stand for all that is left."""
    if not ((chances >= 0) & (chances <= 1)).all():
        raise ValueError("pvals < 0, pvals > 1 or pvals contains NaNs")
    if (chances[..., :-1].sum(axis=-1) > 1 + 1e-12).any():
        raise ValueError(f"sum(pvals[{'...,' * (chances.ndim > 1)}:-1]) > 1.0")


def shape_of(size: Shape) -> tuple[int, ...]:
    return () if size is None else tuple(size) if np.ndim(size) else (size,)


def vector_of(given: ArrayLike) -> Array:
    len(given)
    vector = np.array(given, np.float64)
    if vector.ndim != 1:
        raise ValueError(
            "setting an array element with a sequence. "
            "The requested array would exceed the maximum number of dimension of 1."
        )
    return vector


def normalized_rows(rows: Array) -> Array:
    # A running sum adds in the order that the last digits depend on.
    return rows * (1.0 / rows.cumsum(axis=-1)[..., -1:])


def checked_moments(mean: ArrayLike, cov: ArrayLike, check_valid: str) -> tuple[Array, Array]:
    mean, cov = np.array(mean), np.array(cov)
    if "c" in (mean.dtype.kind, cov.dtype.kind):
        raise TypeError("mean and cov must not be complex")
    if mean.ndim != 1:
        raise ValueError("mean must be 1 dimensional")
    if cov.ndim != 2 or cov.shape[0] != cov.shape[1]:
        raise ValueError("cov must be 2 dimensional and square")
    if len(mean) != len(cov):
        raise ValueError("mean and cov must have same length")
    if check_valid not in ("warn", "raise", "ignore"):
        raise ValueError("check_valid must equal 'warn', 'raise', or 'ignore'")
    return mean, cov.astype(np.float64)


def check_axes_are_known(cov: Array, method: str) -> None:
    largest = _LARGEST_COVARIANCES.get(method, len(cov))
    if len(cov) > largest and not (cov == cov[0, 0] * np.eye(len(cov))).all():
        raise unsupported(f"multivariate_normal by {method} in over {largest} dimensions")


def report_covariance(is_valid: bool, check_valid: str) -> None:
    message = "covariance is not symmetric positive-semidefinite."
    if not is_valid and check_valid == "raise":
        raise ValueError(message)
    if not is_valid and check_valid == "warn":
        warn(message)


class Distributions:
    """Each parameter may be an array. Without a `size`, the result has the shape that they broadcast to."""

    _is_legacy = False
    _stream: Stream
    _bit_generator: Any

    def __str__(self) -> str:
        return f"{type(self).__name__}({type(self._bit_generator).__name__})"

    def __repr__(self) -> str:
        return f"{self} at 0x{id(self):X}"

    def bytes(self, length: int) -> Any:
        """Random bytes."""
        words = bounded(self._stream, self._is_legacy, 32, max(1, (length + 3) // 4), 0, 2**32 - 1)
        return words.astype(np.uint32).tobytes()[:length]

    def uniform(self, low: ArrayLike = 0.0, high: ArrayLike = 1.0, size: Shape = None) -> Any:
        """Floats from `low` up to `high`."""
        if isinstance(low, (int, float)) and isinstance(high, (int, float)):
            width = float(high) - float(low)
            is_finite, is_reversed = -_INFINITY < width < _INFINITY, width < 0
        else:
            width = np.asarray(high, np.float64) - np.asarray(low, np.float64)
            is_finite, is_reversed = np.isfinite(width).all(), (width < 0).any()
        if not is_finite:
            subject = "Range" if self._is_legacy or np.ndim(width) else "high - low range"
            raise OverflowError(f"{subject} exceeds valid bounds")
        if is_reversed and not self._is_legacy:
            raise ValueError("high - low < 0")
        return draw(self._stream, self._is_legacy, "uniform", size, (low, width))

    def triangular(self, left: ArrayLike, mode: ArrayLike, right: ArrayLike, size: Shape = None) -> Any:
        """Floats from `left` to `right`, whose density peaks at `mode`."""
        left, mode, right = [np.asarray(corner, np.float64) for corner in (left, mode, right)]
        for faults, text in (
            (left > mode, "left > mode"),
            (mode > right, "mode > right"),
            (left == right, "left == right"),
        ):
            if faults.any():
                raise ValueError(text)
        return draw(self._stream, self._is_legacy, "triangular", size, (left, mode, right))

    def binomial(self, n: ArrayLike, p: ArrayLike, size: Shape = None) -> Any:
        """The number of successes in `n` trials."""
        return draw(self._stream, self._is_legacy, "binomial", size, (p, counts_of(n)))

    def hypergeometric(self, ngood: ArrayLike, nbad: ArrayLike, nsample: ArrayLike, size: Shape = None) -> Any:
        """The number of good items among `nsample` that are taken without replacement."""
        good, bad, taken = counts_of(ngood), counts_of(nbad), counts_of(nsample)
        if not self._is_legacy and np.any(np.maximum(good, bad) >= 10**9):
            raise ValueError(f"both ngood and nbad must be less than {10**9}")
        if np.any(good + bad < taken):
            raise ValueError("ngood + nbad < nsample")
        if self._is_legacy and np.any(taken < 1):
            raise ValueError(f"nsample < 1 or nsample {'contains NaNs' if np.ndim(good + bad + taken) else 'is NaN'}")
        return draw(self._stream, self._is_legacy, "hypergeometric", size, (good, bad, taken))

    def beta(self, a: ArrayLike, b: ArrayLike, size: Shape = None) -> Any:
        """The beta distribution."""
        return draw(self._stream, self._is_legacy, "beta", size, (a, b))

    def chisquare(self, df: ArrayLike, size: Shape = None) -> Any:
        """The chi-square distribution."""
        return draw(self._stream, self._is_legacy, "chisquare", size, (df,))

    def exponential(self, scale: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The exponential distribution whose mean is `scale`."""
        return draw(self._stream, self._is_legacy, "exponential", size, (scale,))

    def f(self, dfnum: ArrayLike, dfden: ArrayLike, size: Shape = None) -> Any:
        """The F distribution."""
        return draw(self._stream, self._is_legacy, "f", size, (dfnum, dfden))

    def gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The gamma distribution."""
        return draw(self._stream, self._is_legacy, "gamma", size, (shape, scale))

    def geometric(self, p: ArrayLike, size: Shape = None) -> Any:
        """The number of trials up to the first success."""
        return draw(self._stream, self._is_legacy, "geometric", size, (p,))

    def gumbel(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The Gumbel distribution."""
        return draw(self._stream, self._is_legacy, "gumbel", size, (loc, scale))

    def laplace(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The double exponential distribution."""
        return draw(self._stream, self._is_legacy, "laplace", size, (loc, scale))

    def logistic(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The logistic distribution."""
        return draw(self._stream, self._is_legacy, "logistic", size, (loc, scale))

    def lognormal(self, mean: ArrayLike = 0.0, sigma: ArrayLike = 1.0, size: Shape = None) -> Any:
        """Numbers whose logarithm is normal."""
        return draw(self._stream, self._is_legacy, "lognormal", size, (mean, sigma))

    def logseries(self, p: ArrayLike, size: Shape = None) -> Any:
        """The logarithmic series distribution."""
        return draw(self._stream, self._is_legacy, "logseries", size, (p,))

    def noncentral_chisquare(self, df: ArrayLike, nonc: ArrayLike, size: Shape = None) -> Any:
        """The noncentral chi-square distribution."""
        return draw(self._stream, self._is_legacy, "noncentral_chisquare", size, (df, nonc))

    def noncentral_f(self, dfnum: ArrayLike, dfden: ArrayLike, nonc: ArrayLike, size: Shape = None) -> Any:
        """The noncentral F distribution."""
        return draw(self._stream, self._is_legacy, "noncentral_f", size, (dfnum, dfden, nonc))

    def normal(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The normal distribution."""
        return draw(self._stream, self._is_legacy, "normal", size, (loc, scale))

    def pareto(self, a: ArrayLike, size: Shape = None) -> Any:
        """The Lomax distribution: Pareto's, moved to start at 0."""
        return draw(self._stream, self._is_legacy, "pareto", size, (a,))

    def poisson(self, lam: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The Poisson distribution."""
        return draw(self._stream, self._is_legacy, "poisson", size, (lam,))

    def power(self, a: ArrayLike, size: Shape = None) -> Any:
        """Numbers in [0, 1] whose density grows as the power `a - 1`."""
        return draw(self._stream, self._is_legacy, "power", size, (a,))

    def rayleigh(self, scale: ArrayLike = 1.0, size: Shape = None) -> Any:
        """The Rayleigh distribution."""
        return draw(self._stream, self._is_legacy, "rayleigh", size, (scale,))

    def standard_cauchy(self, size: Shape = None) -> Any:
        """The Cauchy distribution about 0."""
        return draw(self._stream, self._is_legacy, "standard_cauchy", size)

    def standard_t(self, df: ArrayLike, size: Shape = None) -> Any:
        """Student's t distribution."""
        return draw(self._stream, self._is_legacy, "standard_t", size, (df,))

    def vonmises(self, mu: ArrayLike, kappa: ArrayLike, size: Shape = None) -> Any:
        """Angles about `mu`, in [-pi, pi]."""
        return draw(self._stream, self._is_legacy, "vonmises", size, (mu, kappa))

    def wald(self, mean: ArrayLike, scale: ArrayLike, size: Shape = None) -> Any:
        """The inverse Gaussian distribution."""
        return draw(self._stream, self._is_legacy, "wald", size, (mean, scale))

    def weibull(self, a: ArrayLike, size: Shape = None) -> Any:
        """The Weibull distribution."""
        return draw(self._stream, self._is_legacy, "weibull", size, (a,))

    def zipf(self, a: ArrayLike, size: Shape = None) -> Any:
        """The zeta distribution."""
        return draw(self._stream, self._is_legacy, "zipf", size, (a,))
