"""Power series, as arrays of coefficients with the lowest power first and as the class `Polynomial`."""

import _numpy_series_terms as series
from _numpy_polynomials import real_if_exact
from _numpy_ranges import along
from _numpy_series import Series
from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Polynomial", "polyadd", "polycompanion", "polyder", "polydiv", "polydomain", "polyfit", "polyfromroots",
    "polygrid2d", "polygrid3d", "polyint", "polyline", "polymul", "polymulx", "polyone", "polypow", "polyroots",
    "polysub", "polytrim", "polyval", "polyval2d", "polyval3d", "polyvalfromroots", "polyvalnd", "polyvander",
    "polyvander2d", "polyvander3d", "polyx", "polyzero",
]  # fmt: skip

polydomain = np.array([-1.0, 1.0])
polyzero = np.array([0])
polyone = np.array([1])
polyx = np.array([0, 1])


def polyline(off: Any, scl: Any) -> Array:
    return np.array([off, scl] if scl != 0 else [off])


def polytrim(c: ArrayLike, tol: float = 0) -> Array:
    return series.without_small_terms(c, tol)


def polyadd(c1: ArrayLike, c2: ArrayLike) -> Array:
    return series.added(c1, c2)


def polysub(c1: ArrayLike, c2: ArrayLike) -> Array:
    return series.added(c1, c2, -1)


def polymulx(c: ArrayLike) -> Array:
    [terms] = series.as_series(c)
    return terms if len(terms) == 1 and terms[0] == 0 else np.concatenate((terms[:1] * 0, terms))


def polymul(c1: ArrayLike, c2: ArrayLike) -> Array:
    return series.trimmed(np.convolve(*series.as_series(c1, c2)))


def polydiv(c1: ArrayLike, c2: ArrayLike) -> tuple[Array, Array]:
    rest, divisor = series.as_series(c1, c2)
    lead, degree = divisor[-1], len(divisor) - 1
    if lead == 0:
        raise ZeroDivisionError
    if len(rest) <= degree:
        return rest[:1] * 0, rest
    if not degree:
        return rest / lead, rest[:1] * 0
    monic = divisor[:-1] / lead
    for top in range(len(rest) - 1, degree - 1, -1):
        rest[top - degree : top] -= monic * rest[top]
    return rest[degree:] / lead, series.trimmed(rest[:degree])


def polypow(c: ArrayLike, pow: int, maxpower: int | None = None) -> Array:
    return series.raised(np.convolve, c, pow, maxpower)


def polyfromroots(roots: ArrayLike) -> Array:
    return series.from_roots(polyline, polymul, roots)


def _powers(terms: Array, count: int) -> Array:
    return along(np.arange(1, count + 1).astype(terms.dtype), 0, terms.ndim)


def _derivative(terms: Array) -> Array:
    return terms[1:] * _powers(terms, len(terms) - 1)


def _antiderivative(terms: Array) -> Array:
    return np.concatenate((terms[:1] * 0, terms / _powers(terms, len(terms))))


def polyder(c: ArrayLike, m: int = 1, scl: Any = 1, axis: int = 0) -> Array:
    return series.derived(_derivative, c, m, scl, axis)


def polyint(c: ArrayLike, m: int = 1, k: Any = (), lbnd: Any = 0, scl: Any = 1, axis: int = 0) -> Array:
    return series.integrated(_antiderivative, polyval, c, m, k, lbnd, scl, axis)


def polyval(x: Any, c: ArrayLike, tensor: bool = True) -> Any:
    x, terms = series.operands(x, c, tensor)
    value = terms[-1] + x * 0
    for term in terms[-2::-1]:
        value = term + value * x
    return value


def polyvalfromroots(x: Any, r: ArrayLike, tensor: bool = True) -> Any:
    x, roots = series.operands(x, r, tensor)
    if not tensor and isinstance(x, np.ndarray) and x.ndim >= roots.ndim:
        raise ValueError("x.ndim must be < r.ndim when tensor == False")
    return np.prod(x - roots, axis=0)


def polyval2d(x: ArrayLike, y: ArrayLike, c: ArrayLike) -> Any:
    return series.at_points(polyval, c, (x, y))


def polyval3d(x: ArrayLike, y: ArrayLike, z: ArrayLike, c: ArrayLike) -> Any:
    return series.at_points(polyval, c, (x, y, z))


def polyvalnd(pts: Any, c: ArrayLike) -> Any:
    return series.at_points(polyval, c, pts)


def polygrid2d(x: ArrayLike, y: ArrayLike, c: ArrayLike) -> Any:
    return series.on_grid(polyval, c, (x, y))


def polygrid3d(x: ArrayLike, y: ArrayLike, z: ArrayLike, c: ArrayLike) -> Any:
    return series.on_grid(polyval, c, (x, y, z))


def polyvander(x: ArrayLike, deg: int) -> Array:
    if series.whole_number(deg, "deg") < 0:
        raise ValueError("deg must be non-negative")
    x = np.array(x, ndmin=1) + 0.0
    powers = np.empty((deg + 1, *x.shape), x.dtype)
    powers[0] = x * 0 + 1
    for power in range(1, deg + 1):
        powers[power] = powers[power - 1] * x if power > 1 else x
    return np.moveaxis(powers, 0, -1)


def polyvander2d(x: ArrayLike, y: ArrayLike, deg: Any) -> Array:
    return series.product_vander(polyvander, (x, y), deg)


def polyvander3d(x: ArrayLike, y: ArrayLike, z: ArrayLike, deg: Any) -> Array:
    return series.product_vander(polyvander, (x, y, z), deg)


def polyfit(
    x: ArrayLike, y: ArrayLike, deg: Any, rcond: float | None = None, full: bool = False, w: ArrayLike = None
) -> Any:
    return series.fitted(polyvander, x, y, deg, rcond, full, w)


def polycompanion(c: ArrayLike) -> Array:
    [terms] = series.as_series(c)
    if len(terms) < 2:
        raise ValueError("Series must have maximum degree of at least 1.")
    if len(terms) == 2:
        return np.array([[-terms[0] / terms[1]]])
    matrix = np.eye(len(terms) - 1, k=-1, dtype=terms.dtype)
    matrix[:, -1] -= terms[:-1] / terms[-1]
    return matrix


def polyroots(c: ArrayLike) -> Array:
    [terms] = series.as_series(c)
    if len(terms) < 3:
        return -terms[:-1] / terms[1:]
    found = np.sort(np.linalg.eigvals(polycompanion(terms)))
    return found if terms.dtype.kind == "c" else real_if_exact(found)


class Polynomial(Series):
    """A power series."""

    domain = np.array([-1.0, 1.0])
    window = np.array([-1.0, 1.0])
    basis_name = None
    _line = staticmethod(polyline)
    _multiply = staticmethod(polymul)
    _divide = staticmethod(polydiv)
    _value = staticmethod(polyval)
    _integral = staticmethod(polyint)
    _derivative = staticmethod(polyder)
    _vander = staticmethod(polyvander)
    _roots = staticmethod(polyroots)
