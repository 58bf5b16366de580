"""Whether arrays are equal or close, and what kind of numbers they hold."""

from _numpy_support import Array, ArrayLike, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "allclose", "angle", "array_equal", "array_equiv", "fix", "isclose", "iscomplex", "iscomplexobj", "isneginf",
    "isposinf", "isreal", "isrealobj", "nan_to_num", "real_if_close", "sort_complex",
]  # fmt: skip

_NUMBERS = (int, float, complex)


def isclose(a: ArrayLike, b: ArrayLike, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: bool = False) -> Any:
    """Whether each item of `a` is within `atol + rtol * abs(b)` of that of `b`."""
    a, b, rtol, atol = [one if isinstance(one, _NUMBERS) else np.asarray(one) for one in (a, b, rtol, atol)]
    if isinstance(b, int):
        b = float(b)
    elif isinstance(b, np.ndarray) and b.dtype.kind in "iub":
        b = b.astype(float)
    with np.errstate(invalid="ignore"):
        close = np.less_equal(abs(a - b), atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return close | np.isnan(a) & np.isnan(b) if equal_nan else close


def allclose(a: ArrayLike, b: ArrayLike, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: bool = False) -> bool:
    """Whether `isclose` holds everywhere."""
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(a1: ArrayLike, a2: ArrayLike, equal_nan: bool = False) -> bool:
    """Whether two arrays have the same shape and items."""
    try:
        a1, a2 = np.asarray(a1), np.asarray(a2)
    except ValueError, TypeError:
        return False
    if a1.shape != a2.shape:
        return False
    if equal_nan and a1 is a2:
        return True
    return bool(np.all((a1 == a2) | np.isnan(a1) & np.isnan(a2) if equal_nan else a1 == a2))


def array_equiv(a1: ArrayLike, a2: ArrayLike) -> bool:
    """Whether two arrays have the same items once they are broadcast."""
    try:
        a1, a2 = np.asarray(a1), np.asarray(a2)
        np.broadcast_shapes(a1.shape, a2.shape)
    except ValueError, TypeError:
        return False
    return bool(np.all(a1 == a2))


def iscomplexobj(x: ArrayLike) -> bool:
    """Whether the dtype is complex."""
    kind = getattr(getattr(x, "dtype", None), "type", None) or np.asarray(x).dtype.type
    return issubclass(kind, np.complexfloating)


def isrealobj(x: ArrayLike) -> bool:
    """Whether the dtype is not complex."""
    return not iscomplexobj(x)


def iscomplex(x: ArrayLike) -> Any:
    """Whether each item has an imaginary part."""
    x = np.asarray(x)
    return x.imag != 0 if x.dtype.kind == "c" else np.zeros(x.shape, bool)[()]


def isreal(x: ArrayLike) -> Any:
    """Whether each item lacks an imaginary part."""
    return np.imag(x) == 0


def _is_infinite(x: ArrayLike, negative: bool, out: Array) -> Any:
    infinite = np.isinf(x)
    if iscomplexobj(x):
        raise TypeError(
            f"This operation is not supported for {np.asarray(x).dtype} values because it would be ambiguous."
        )
    return np.logical_and(infinite, np.signbit(x) == negative, out=out)


def isposinf(x: ArrayLike, out: Array = None) -> Any:
    """Whether each item is plus infinity."""
    return _is_infinite(x, False, out)


def isneginf(x: ArrayLike, out: Array = None) -> Any:
    """Whether each item is minus infinity."""
    return _is_infinite(x, True, out)


def nan_to_num(x: ArrayLike, copy: bool = True, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    """Finite numbers in place of NaN and the infinities."""
    x = np.array(x, copy=copy)
    if x.dtype.kind in "fc" and not np.isfinite(x).all():
        for part in (x.real, x.imag) if x.dtype.kind == "c" else (x,):
            largest = np.finfo(part.dtype).max
            gaps, high, low = part != part, part == np.inf, part == -np.inf
            np.copyto(part, nan, where=gaps)
            np.copyto(part, largest if posinf is None else posinf, where=high)
            np.copyto(part, -largest if neginf is None else neginf, where=low)
    return x if x.ndim else x[()]


def real_if_close(a: ArrayLike, tol: float = 100) -> Array:
    """The real parts, if all imaginary ones are tiny. A `tol` above 1 counts in machine epsilons."""
    a = np.asarray(a)
    if a.dtype.kind == "c" and (abs(a.imag) < (tol * np.finfo(float).eps if tol > 1 else tol)).all():
        return a.real
    return a


def angle(z: ArrayLike, deg: bool = False) -> Any:
    """The argument of complex numbers."""
    z = np.asarray(z)
    radians = np.arctan2(z.imag, z.real) if z.dtype.kind == "c" else np.arctan2(0, z)
    return radians * (180 / np.pi) if deg else radians


def sort_complex(a: ArrayLike) -> Array:
    """A sorted complex copy."""
    a = np.sort(a)
    return a.astype("complex64" if a.dtype.kind in "iu" and a.itemsize < 4 else complex)


def fix(x: ArrayLike, out: Array = None) -> Any:
    """Numbers rounded towards zero."""
    warn(
        "numpy.fix is deprecated. Use numpy.trunc instead, which is faster and follows the Array API standard.",
        DeprecationWarning,
    )
    return np.trunc(x, out=out)
