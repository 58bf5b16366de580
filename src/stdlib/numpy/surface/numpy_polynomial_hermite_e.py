"""HermiteE series, as arrays of coefficients with the lowest degree first and as a class."""

from _numpy_bases import HERMITE_E
from _numpy_series import Series
from _numpy_support import np

__all__ = [
    "HermiteE", "herme2poly", "hermeadd", "hermecompanion", "hermeder", "hermediv", "hermedomain", "hermefit",
    "hermefromroots", "hermegauss", "hermegrid2d", "hermegrid3d", "hermeint", "hermeline", "hermemul", "hermemulx",
    "hermeone", "hermepow", "hermeroots", "hermesub", "hermetrim", "hermeval", "hermeval2d", "hermeval3d", "hermevalnd",
    "hermevander", "hermevander2d", "hermevander3d", "hermeweight", "hermex", "hermezero", "poly2herme",
]  # fmt: skip

hermedomain = np.array([-1.0, 1.0])
hermezero = np.array([0])
hermeone = np.array([1])
hermex = np.array([0, 1])

hermeadd = HERMITE_E.add
hermecompanion = HERMITE_E.companion
hermeder = HERMITE_E.der
hermediv = HERMITE_E.div
hermefit = HERMITE_E.fit
hermefromroots = HERMITE_E.fromroots
hermegauss = HERMITE_E.gauss
hermegrid2d = HERMITE_E.grid2d
hermegrid3d = HERMITE_E.grid3d
hermeint = HERMITE_E.integ
hermeline = HERMITE_E.line
hermemul = HERMITE_E.mul
hermemulx = HERMITE_E.mulx
hermepow = HERMITE_E.pow
hermeroots = HERMITE_E.roots
hermesub = HERMITE_E.sub
hermetrim = HERMITE_E.trim
hermeval = HERMITE_E.val
hermeval2d = HERMITE_E.val2d
hermeval3d = HERMITE_E.val3d
hermevalnd = HERMITE_E.valnd
hermevander = HERMITE_E.vander
hermevander2d = HERMITE_E.vander2d
hermevander3d = HERMITE_E.vander3d
hermeweight = HERMITE_E.weight
herme2poly = HERMITE_E.to_powers
poly2herme = HERMITE_E.from_powers


class HermiteE(Series):
    """A HermiteE series."""

    domain = np.array([-1.0, 1.0])
    window = np.array([-1.0, 1.0])
    basis_name = "He"
    _line = hermeline
    _multiply = hermemul
    _divide = hermediv
    _value = hermeval
    _integral = hermeint
    _derivative = hermeder
    _vander = hermevander
    _roots = hermeroots
