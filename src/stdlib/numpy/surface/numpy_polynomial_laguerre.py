"""Laguerre series, as arrays of coefficients with the lowest degree first and as a class."""

from _numpy_bases import LAGUERRE
from _numpy_series import Series
from _numpy_support import np

__all__ = [
    "Laguerre", "lag2poly", "lagadd", "lagcompanion", "lagder", "lagdiv", "lagdomain", "lagfit", "lagfromroots",
    "laggauss", "laggrid2d", "laggrid3d", "lagint", "lagline", "lagmul", "lagmulx", "lagone", "lagpow", "lagroots",
    "lagsub", "lagtrim", "lagval", "lagval2d", "lagval3d", "lagvalnd", "lagvander", "lagvander2d", "lagvander3d",
    "lagweight", "lagx", "lagzero", "poly2lag",
]  # fmt: skip

lagdomain = np.array([0.0, 1.0])
lagzero = np.array([0])
lagone = np.array([1])
lagx = np.array([1, -1])

lagadd = LAGUERRE.add
lagcompanion = LAGUERRE.companion
lagder = LAGUERRE.der
lagdiv = LAGUERRE.div
lagfit = LAGUERRE.fit
lagfromroots = LAGUERRE.fromroots
laggauss = LAGUERRE.gauss
laggrid2d = LAGUERRE.grid2d
laggrid3d = LAGUERRE.grid3d
lagint = LAGUERRE.integ
lagline = LAGUERRE.line
lagmul = LAGUERRE.mul
lagmulx = LAGUERRE.mulx
lagpow = LAGUERRE.pow
lagroots = LAGUERRE.roots
lagsub = LAGUERRE.sub
lagtrim = LAGUERRE.trim
lagval = LAGUERRE.val
lagval2d = LAGUERRE.val2d
lagval3d = LAGUERRE.val3d
lagvalnd = LAGUERRE.valnd
lagvander = LAGUERRE.vander
lagvander2d = LAGUERRE.vander2d
lagvander3d = LAGUERRE.vander3d
lagweight = LAGUERRE.weight
lag2poly = LAGUERRE.to_powers
poly2lag = LAGUERRE.from_powers


class Laguerre(Series):
    """A Laguerre series."""

    domain = np.array([0.0, 1.0])
    window = np.array([0.0, 1.0])
    basis_name = "L"
    _line = lagline
    _multiply = lagmul
    _divide = lagdiv
    _value = lagval
    _integral = lagint
    _derivative = lagder
    _vander = lagvander
    _roots = lagroots
