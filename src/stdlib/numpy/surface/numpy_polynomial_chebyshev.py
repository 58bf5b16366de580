"""Chebyshev series, as arrays of coefficients with the lowest degree first and as a class."""

from _numpy_bases import CHEBYSHEV
from _numpy_series import Series
from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = [
    "Chebyshev", "cheb2poly", "chebadd", "chebcompanion", "chebder", "chebdiv", "chebdomain", "chebfit",
    "chebfromroots", "chebgauss", "chebgrid2d", "chebgrid3d", "chebint", "chebinterpolate", "chebline", "chebmul",
    "chebmulx", "chebone", "chebpow", "chebpts1", "chebpts2", "chebroots", "chebsub", "chebtrim", "chebval",
    "chebval2d", "chebval3d", "chebvalnd", "chebvander", "chebvander2d", "chebvander3d", "chebweight", "chebx",
    "chebzero", "poly2cheb",
]  # fmt: skip

chebdomain = np.array([-1.0, 1.0])
chebzero = np.array([0])
chebone = np.array([1])
chebx = np.array([0, 1])

chebadd = CHEBYSHEV.add
chebcompanion = CHEBYSHEV.companion
chebder = CHEBYSHEV.der
chebdiv = CHEBYSHEV.div
chebfit = CHEBYSHEV.fit
chebfromroots = CHEBYSHEV.fromroots
chebgauss = CHEBYSHEV.gauss
chebgrid2d = CHEBYSHEV.grid2d
chebgrid3d = CHEBYSHEV.grid3d
chebint = CHEBYSHEV.integ
chebline = CHEBYSHEV.line
chebmul = CHEBYSHEV.mul
chebmulx = CHEBYSHEV.mulx
chebpow = CHEBYSHEV.pow
chebroots = CHEBYSHEV.roots
chebsub = CHEBYSHEV.sub
chebtrim = CHEBYSHEV.trim
chebval = CHEBYSHEV.val
chebval2d = CHEBYSHEV.val2d
chebval3d = CHEBYSHEV.val3d
chebvalnd = CHEBYSHEV.valnd
chebvander = CHEBYSHEV.vander
chebvander2d = CHEBYSHEV.vander2d
chebvander3d = CHEBYSHEV.vander3d
chebweight = CHEBYSHEV.weight
cheb2poly = CHEBYSHEV.to_powers
poly2cheb = CHEBYSHEV.from_powers


def _count(npts: Any, least: int) -> int:
    if int(npts) != npts:
        raise ValueError("npts must be integer")
    if npts < least:
        raise ValueError(f"npts must be >= {least}")
    return int(npts)


def chebpts1(npts: int) -> Array:
    """The roots of a Chebyshev polynomial."""
    count = _count(npts, 1)
    return np.sin(0.5 * np.pi / count * np.arange(1 - count, count + 1, 2))


def chebpts2(npts: int) -> Array:
    """The extremes of a Chebyshev polynomial."""
    return np.cos(np.linspace(-np.pi, 0, _count(npts, 2)))


def chebinterpolate(func: Any, deg: int, args: Any = ()) -> Array:
    """The series that equals a function at the points of `chebpts1`."""
    if not isinstance(deg, int | np.integer):
        raise TypeError("deg must be an int")
    if deg < 0:
        raise ValueError("expected deg >= 0")
    points = chebpts1(deg + 1)
    terms = np.dot(chebvander(points, deg).T, func(points, *args))
    terms[0] /= deg + 1
    terms[1:] /= 0.5 * (deg + 1)
    return terms


class Chebyshev(Series):
    """A Chebyshev series."""

    domain = np.array([-1.0, 1.0])
    window = np.array([-1.0, 1.0])
    basis_name = "T"
    _line = chebline
    _multiply = chebmul
    _divide = chebdiv
    _value = chebval
    _integral = chebint
    _derivative = chebder
    _vander = chebvander
    _roots = chebroots

    @classmethod
    def interpolate(cls, func: Any, deg: int, domain: ArrayLike = None, args: Any = ()) -> Self:
        """The series that equals a function at the Chebyshev points of a domain."""
        to_domain = cls.identity(domain)
        return cls(chebinterpolate(lambda x: func(chebval(x, to_domain.coef), *args), deg), domain)
