"""Legendre series, as arrays of coefficients with the lowest degree first and as a class."""

from _numpy_bases import LEGENDRE
from _numpy_series import Series
from _numpy_support import np

__all__ = [
    "Legendre", "leg2poly", "legadd", "legcompanion", "legder", "legdiv", "legdomain", "legfit", "legfromroots",
    "leggauss", "leggrid2d", "leggrid3d", "legint", "legline", "legmul", "legmulx", "legone", "legpow", "legroots",
    "legsub", "legtrim", "legval", "legval2d", "legval3d", "legvalnd", "legvander", "legvander2d", "legvander3d",
    "legweight", "legx", "legzero", "poly2leg",
]  # fmt: skip

legdomain = np.array([-1.0, 1.0])
legzero = np.array([0])
legone = np.array([1])
legx = np.array([0, 1])

legadd = LEGENDRE.add
legcompanion = LEGENDRE.companion
legder = LEGENDRE.der
legdiv = LEGENDRE.div
legfit = LEGENDRE.fit
legfromroots = LEGENDRE.fromroots
leggauss = LEGENDRE.gauss
leggrid2d = LEGENDRE.grid2d
leggrid3d = LEGENDRE.grid3d
legint = LEGENDRE.integ
legline = LEGENDRE.line
legmul = LEGENDRE.mul
legmulx = LEGENDRE.mulx
legpow = LEGENDRE.pow
legroots = LEGENDRE.roots
legsub = LEGENDRE.sub
legtrim = LEGENDRE.trim
legval = LEGENDRE.val
legval2d = LEGENDRE.val2d
legval3d = LEGENDRE.val3d
legvalnd = LEGENDRE.valnd
legvander = LEGENDRE.vander
legvander2d = LEGENDRE.vander2d
legvander3d = LEGENDRE.vander3d
legweight = LEGENDRE.weight
leg2poly = LEGENDRE.to_powers
poly2leg = LEGENDRE.from_powers


class Legendre(Series):
    """A Legendre series."""

    domain = np.array([-1.0, 1.0])
    window = np.array([-1.0, 1.0])
    basis_name = "P"
    _line = legline
    _multiply = legmul
    _divide = legdiv
    _value = legval
    _integral = legint
    _derivative = legder
    _vander = legvander
    _roots = legroots
