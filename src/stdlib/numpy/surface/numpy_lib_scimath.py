"""Another name for `numpy.emath`."""

from _numpy_support import np

__all__ = ["arccos", "arcsin", "arctanh", "log", "log10", "log2", "logn", "power", "sqrt"]

arccos, arcsin, arctanh = np.emath.arccos, np.emath.arcsin, np.emath.arctanh
log, log10, log2, logn = np.emath.log, np.emath.log10, np.emath.log2, np.emath.logn
power, sqrt = np.emath.power, np.emath.sqrt
