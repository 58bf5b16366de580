"""The five bases of orthogonal polynomials. Their arithmetic follows from one three-term recurrence."""

import _numpy_series_terms as series
from _numpy_polynomials import real_if_exact
from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []


class Basis:
    """The functions of one module, such as `numpy.polynomial.legendre`, without their prefix."""

    # The integral of the weight function.
    _mass: float
    _is_symmetric = True
    # numpy gives real roots as complex numbers in some of the bases.
    _gives_real_roots = False

    def _recurrence(self, n: int) -> tuple[int, int, int, int]:
        """`(up, level, down, scale)`, for which `scale x P[n] = up P[n+1] + level P[n] + down P[n-1]`."""
        raise NotImplementedError

    def _derivative(self, terms: Array) -> Array:
        raise NotImplementedError

    def _antiderivative(self, terms: Array) -> Array:
        raise NotImplementedError

    def line(self, off: Any, scl: Any) -> Array:
        up, level, _, scale = self._recurrence(0)
        slope = scl * up if scale == 1 else scl * up / scale
        return np.array([off + scl * level, slope] if scl != 0 else [off])

    def trim(self, c: ArrayLike, tol: float = 0) -> Array:
        return series.without_small_terms(c, tol)

    def add(self, c1: ArrayLike, c2: ArrayLike) -> Array:
        return series.added(c1, c2)

    def sub(self, c1: ArrayLike, c2: ArrayLike) -> Array:
        return series.added(c1, c2, -1)

    def mulx(self, c: ArrayLike) -> Array:
        [terms] = series.as_series(c)
        if len(terms) == 1 and terms[0] == 0:
            return terms
        product = np.concatenate((terms[:1] * 0, terms))
        for n, term in enumerate(terms):
            up, level, down, scale = self._recurrence(n)
            product[n + 1] = term * up / scale
            if level:
                product[n] += term * level / scale
            if n:
                product[n - 1] += term * down / scale
        return product

    def _sum_of_multiples(self, terms: Array, factor: Array, times_x: Any) -> Array:
        """The series times `factor`, which is in a basis whose product by x is `times_x`. This is Clenshaw's method."""
        if len(terms) == 1:
            return terms[0] * factor
        low, high = terms[-2] * factor, terms[-1] * factor
        for n in range(len(terms) - 2, -1, -1):
            up, level, down, scale = self._recurrence(n)
            moved = series.added(times_x(high), high * level, -1) if level else times_x(high)
            following = series.added(low, moved * scale / up)
            if n:
                low = series.added(terms[n - 1] * factor, high * down / up, -1)
            high = following
        return high

    def mul(self, c1: ArrayLike, c2: ArrayLike) -> Array:
        shorter, longer = sorted(series.as_series(c1, c2), key=len)
        return series.trimmed(self._sum_of_multiples(shorter, longer, self.mulx))

    def div(self, c1: ArrayLike, c2: ArrayLike) -> tuple[Array, Array]:
        rest, divisor = series.as_series(c1, c2)
        if divisor[-1] == 0:
            raise ZeroDivisionError
        if len(rest) < len(divisor):
            return rest[:1] * 0, rest
        if len(divisor) == 1:
            return rest / divisor[0], rest[:1] * 0
        quotient = np.empty(len(rest) - len(divisor) + 1, rest.dtype)
        for n in reversed(range(len(quotient))):
            multiple = self.mul([0] * n + [1], divisor)
            quotient[n] = rest[-1] / multiple[-1]
            rest = rest[:-1] - quotient[n] * multiple[:-1]
        return quotient, series.trimmed(rest)

    def pow(self, c: ArrayLike, pow: int, maxpower: int | None = 16) -> Array:
        return series.raised(self.mul, c, pow, maxpower)

    def fromroots(self, roots: ArrayLike) -> Array:
        return series.from_roots(self.line, self.mul, roots)

    def to_powers(self, c: ArrayLike) -> Array:
        [terms] = series.as_series(c)
        return self._sum_of_multiples(terms, np.ones(1, terms.dtype), np.polynomial.polynomial.polymulx)

    def from_powers(self, pol: ArrayLike) -> Array:
        result = np.zeros(1)
        for term in series.as_series(pol)[0][::-1]:
            result = series.added(self.mulx(result), term)
        return result

    def der(self, c: ArrayLike, m: int = 1, scl: Any = 1, axis: int = 0) -> Array:
        return series.derived(self._derivative, c, m, scl, axis)

    def integ(self, c: ArrayLike, m: int = 1, k: Any = (), lbnd: Any = 0, scl: Any = 1, axis: int = 0) -> Array:
        return series.integrated(self._antiderivative, self.val, c, m, k, lbnd, scl, axis)

    def val(self, x: Any, c: ArrayLike, tensor: bool = True) -> Any:
        x, terms = series.operands(x, c, tensor)
        low, high = (terms[0], 0) if len(terms) == 1 else (terms[-2], terms[-1])
        for n in range(max(len(terms) - 2, 0), -1, -1):
            up, level, down, scale = self._recurrence(n)
            if level:
                following, fallen = low + high * (level - x) / -up, high * down / up
            else:
                following, fallen = low + high * x * (scale / up), high * (down / up)
            low, high = terms[n - 1] - fallen if n else low, following
        return high

    def val2d(self, x: ArrayLike, y: ArrayLike, c: ArrayLike) -> Any:
        return series.at_points(self.val, c, (x, y))

    def val3d(self, x: ArrayLike, y: ArrayLike, z: ArrayLike, c: ArrayLike) -> Any:
        return series.at_points(self.val, c, (x, y, z))

    def valnd(self, pts: Any, c: ArrayLike) -> Any:
        return series.at_points(self.val, c, pts)

    def grid2d(self, x: ArrayLike, y: ArrayLike, c: ArrayLike) -> Any:
        return series.on_grid(self.val, c, (x, y))

    def grid3d(self, x: ArrayLike, y: ArrayLike, z: ArrayLike, c: ArrayLike) -> Any:
        return series.on_grid(self.val, c, (x, y, z))

    def vander(self, x: ArrayLike, deg: int) -> Array:
        if series.whole_number(deg, "deg") < 0:
            raise ValueError("deg must be non-negative")
        x = np.array(x, ndmin=1) + 0.0
        values = np.empty((deg + 1, *x.shape), x.dtype)
        values[0] = x * 0 + 1
        for n in range(deg):
            up, level, down, scale = self._recurrence(n)
            raised, sign = (values[n] * (level - x), -1) if level else (values[n] * x * scale, 1)
            values[n + 1] = (raised - values[n - 1] * (sign * down) if n else raised) / (sign * up)
        return np.moveaxis(values, 0, -1)

    def vander2d(self, x: ArrayLike, y: ArrayLike, deg: Any) -> Array:
        return series.product_vander(self.vander, (x, y), deg)

    def vander3d(self, x: ArrayLike, y: ArrayLike, z: ArrayLike, deg: Any) -> Array:
        return series.product_vander(self.vander, (x, y, z), deg)

    def fit(
        self, x: ArrayLike, y: ArrayLike, deg: Any, rcond: float | None = None, full: bool = False, w: ArrayLike = None
    ) -> Any:
        return series.fitted(self.vander, x, y, deg, rcond, full, w)

    def _beside_diagonal(self, ups: Array, downs: Array) -> Array:
        return np.copysign(np.sqrt(ups * downs), ups)

    def companion(self, c: ArrayLike) -> Array:
        """The matrix of the product by x, in the basis scaled so that it is symmetric but for its last column."""
        [terms] = series.as_series(c)
        if len(terms) < 2:
            raise ValueError("Series must have maximum degree of at least 1.")
        up, level, down, scale = np.array([self._recurrence(n) for n in range(len(terms) - 1)]).T
        ups, downs = up[:-1] / scale[:-1], down[1:] / scale[1:]
        beside = self._beside_diagonal(ups, downs)
        matrix = (np.diag(level / scale) + np.diag(beside, 1) + np.diag(beside, -1)).astype(terms.dtype)
        # How long each basis polynomial is, beside the last.
        lengths = np.append(np.sqrt(ups / downs)[::-1].cumprod()[::-1], 1)
        matrix[:, -1] -= terms[:-1] / terms[-1] * lengths * (up[-1] / scale[-1])
        return matrix

    def roots(self, c: ArrayLike) -> Array:
        [terms] = series.as_series(c)
        if len(terms) < 3:
            return self.companion(terms)[0] if len(terms) == 2 else terms[:0]
        found = np.sort(np.linalg.eigvals(self.companion(terms)[::-1, ::-1]))
        return real_if_exact(found) if self._gives_real_roots and terms.dtype.kind != "c" else found

    def gauss(self, deg: int) -> tuple[Array, Array]:
        """The points and weights of Gaussian quadrature."""
        if series.whole_number(deg, "deg") <= 0:
            raise ValueError("deg must be a positive integer")
        terms = np.array([0] * deg + [1])
        x = np.linalg.eigvalsh(self.companion(terms))
        # One step of Newton's method polishes the eigenvalues.
        slopes = self.val(x, self.der(terms))
        x -= self.val(x, terms) / slopes
        lower = self.val(x, terms[1:])
        weights = 1 / (lower / abs(lower).max() * (slopes / abs(slopes).max()))
        if self._is_symmetric:
            x, weights = (x - x[::-1]) / 2, (weights + weights[::-1]) / 2
        return x, weights * (self._mass / weights.sum())


def _widened(terms: Array) -> Array:
    return np.concatenate((terms[:1] * 0, terms))


class ChebyshevBasis(Basis):
    def _recurrence(self, n: int) -> tuple[int, int, int, int]:
        return (1, 0, 1, 2) if n else (1, 0, 0, 1)

    def _derivative(self, terms: Array) -> Array:
        for n in range(len(terms) - 1, 2, -1):
            terms[n - 2] += n * terms[n] / (n - 2)
        return np.array([terms[n] * (2 * n if n > 1 else 1) for n in range(1, len(terms))], terms.dtype)

    def _antiderivative(self, terms: Array) -> Array:
        result = _widened(terms)
        for n in range(1, len(terms)):
            result[n + 1] = terms[n] / (2 * (n + 1))
            if n > 1:
                result[n - 1] -= terms[n] / (2 * (n - 1))
        return result

    def mul(self, c1: ArrayLike, c2: ArrayLike) -> Array:
        # T[n] is half of z**n + z**-n, so a product is a convolution.
        first, second = [np.concatenate((one[:0:-1] / 2, one[:1], one[1:] / 2)) for one in series.as_series(c1, c2)]
        product = np.convolve(first, second)[(len(first) + len(second)) // 2 - 1 :].copy()
        product[1:] *= 2
        return series.trimmed(product)

    def gauss(self, deg: int) -> tuple[Array, Array]:
        if series.whole_number(deg, "deg") <= 0:
            raise ValueError("deg must be a positive integer")
        return np.cos(np.pi * np.arange(1, 2 * deg, 2) / (2.0 * deg)), np.full(deg, np.pi / deg)

    def weight(self, x: Any) -> Any:
        return 1.0 / (np.sqrt(1.0 + x) * np.sqrt(1.0 - x))


class LegendreBasis(Basis):
    _mass = 2.0

    def _recurrence(self, n: int) -> tuple[int, int, int, int]:
        return n + 1, 0, n, 2 * n + 1

    def _beside_diagonal(self, ups: Array, downs: Array) -> Array:
        # The same numbers, rounded as numpy's are, since the last digits of `leggauss` depend on them.
        lengths = 1.0 / np.sqrt(2 * np.arange(len(ups) + 1) + 1)
        return np.arange(1, len(ups) + 1) * lengths[:-1] * lengths[1:]

    def _derivative(self, terms: Array) -> Array:
        for n in range(len(terms) - 1, 2, -1):
            terms[n - 2] += terms[n]
        return np.array([terms[n] * (2 * n - 1) for n in range(1, len(terms))], terms.dtype)

    def _antiderivative(self, terms: Array) -> Array:
        result = _widened(terms)
        for n in range(1, len(terms)):
            result[n + 1] = terms[n] / (2 * n + 1)
            if n > 1:
                result[n - 1] -= result[n + 1]
        return result

    def weight(self, x: Any) -> Any:
        return x * 0.0 + 1.0


class HermiteBasis(Basis):
    """The physicists' polynomials have a `_spread` of 2, and the probabilists' of 1."""

    def __init__(self, spread: int) -> None:
        self._spread, self._mass = spread, (2 * np.pi / spread) ** 0.5
        self._gives_real_roots = spread == 2

    def _recurrence(self, n: int) -> tuple[int, int, int, int]:
        return 1, 0, self._spread * n, self._spread

    def _derivative(self, terms: Array) -> Array:
        return np.array([terms[n] * (self._spread * n) for n in range(1, len(terms))], terms.dtype)

    def _antiderivative(self, terms: Array) -> Array:
        return _widened(np.array([term / (self._spread * (n + 1)) for n, term in enumerate(terms)], terms.dtype))

    def weight(self, x: Any) -> Any:
        return np.exp(-0.5 * self._spread * x**2)


class LaguerreBasis(Basis):
    _mass = 1.0
    _is_symmetric = False
    _gives_real_roots = True

    def _recurrence(self, n: int) -> tuple[int, int, int, int]:
        return -n - 1, 2 * n + 1, -n, 1

    def _derivative(self, terms: Array) -> Array:
        return -terms[:0:-1].cumsum(0)[::-1]

    def _antiderivative(self, terms: Array) -> Array:
        result = -_widened(terms)
        result[:-1] += terms
        return result

    def weight(self, x: Any) -> Any:
        return np.exp(-x)


CHEBYSHEV = ChebyshevBasis()
LEGENDRE = LegendreBasis()
HERMITE = HermiteBasis(2)
HERMITE_E = HermiteBasis(1)
LAGUERRE = LaguerreBasis()
