"""Hermite series, as arrays of coefficients with the lowest degree first and as a class."""

from _numpy_bases import HERMITE
from _numpy_series import Series
from _numpy_support import np

__all__ = [
    "Hermite", "herm2poly", "hermadd", "hermcompanion", "hermder", "hermdiv", "hermdomain", "hermfit", "hermfromroots",
    "hermgauss", "hermgrid2d", "hermgrid3d", "hermint", "hermline", "hermmul", "hermmulx", "hermone", "hermpow",
    "hermroots", "hermsub", "hermtrim", "hermval", "hermval2d", "hermval3d", "hermvalnd", "hermvander", "hermvander2d",
    "hermvander3d", "hermweight", "hermx", "hermzero", "poly2herm",
]  # fmt: skip

hermdomain = np.array([-1.0, 1.0])
hermzero = np.array([0])
hermone = np.array([1])
hermx = np.array([0, 0.5])

hermadd = HERMITE.add
hermcompanion = HERMITE.companion
hermder = HERMITE.der
hermdiv = HERMITE.div
hermfit = HERMITE.fit
hermfromroots = HERMITE.fromroots
hermgauss = HERMITE.gauss
hermgrid2d = HERMITE.grid2d
hermgrid3d = HERMITE.grid3d
hermint = HERMITE.integ
hermline = HERMITE.line
hermmul = HERMITE.mul
hermmulx = HERMITE.mulx
hermpow = HERMITE.pow
hermroots = HERMITE.roots
hermsub = HERMITE.sub
hermtrim = HERMITE.trim
hermval = HERMITE.val
hermval2d = HERMITE.val2d
hermval3d = HERMITE.val3d
hermvalnd = HERMITE.valnd
hermvander = HERMITE.vander
hermvander2d = HERMITE.vander2d
hermvander3d = HERMITE.vander3d
hermweight = HERMITE.weight
herm2poly = HERMITE.to_powers
poly2herm = HERMITE.from_powers


class Hermite(Series):
    """A Hermite series."""

    domain = np.array([-1.0, 1.0])
    window = np.array([-1.0, 1.0])
    basis_name = "H"
    _line = hermline
    _multiply = hermmul
    _divide = hermdiv
    _value = hermval
    _integral = hermint
    _derivative = hermder
    _vander = hermvander
    _roots = hermroots
