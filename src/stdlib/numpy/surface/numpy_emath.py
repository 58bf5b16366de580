"""Functions that give complex results for real numbers outside their real domain."""

from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["arccos", "arcsin", "arctanh", "log", "log10", "log2", "logn", "power", "sqrt"]


def _widened(x: Array, outside: Any) -> Array:
    if x.dtype.kind == "c" or not outside.any():
        return x
    return x.astype("complex64" if x.itemsize < 4 or x.dtype == "float32" else complex)


def _if_negative(x: ArrayLike) -> Array:
    x = np.asarray(x)
    return _widened(x, x < 0)


def _if_beyond_one(x: ArrayLike) -> Array:
    x = np.asarray(x)
    return _widened(x, abs(x) > 1)


def sqrt(x: ArrayLike) -> Any:
    return np.sqrt(_if_negative(x))


def log(x: ArrayLike) -> Any:
    return np.log(_if_negative(x))


def log2(x: ArrayLike) -> Any:
    return np.log2(_if_negative(x))


def log10(x: ArrayLike) -> Any:
    return np.log10(_if_negative(x))


def logn(n: ArrayLike, x: ArrayLike) -> Any:
    return log(x) / log(n)


def power(x: ArrayLike, p: ArrayLike) -> Any:
    p = np.asarray(p)
    return np.power(_if_negative(x), p * 1.0 if (p < 0).any() else p)


def arccos(x: ArrayLike) -> Any:
    return np.arccos(_if_beyond_one(x))


def arcsin(x: ArrayLike) -> Any:
    return np.arcsin(_if_beyond_one(x))


def arctanh(x: ArrayLike) -> Any:
    return np.arctanh(_if_beyond_one(x))
