"""Questions about dtypes and layouts, and conversions that depend on them."""

from _numpy_support import Array, ArrayLike, DTypeLike, check_placement, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "asarray_chkfinite", "common_type", "isdtype", "isfortran", "iterable", "min_scalar_type", "mintypecode", "require",
    "typecodes",
]  # fmt: skip

typecodes = {
    "Character": "c",
    "Integer": "bhilqnp",
    "UnsignedInteger": "BHILQNP",
    "Float": "efdg",
    "Complex": "FDG",
    "AllInteger": "bBhHiIlLqQnNpP",
    "AllFloat": "efdgFDG",
    "Datetime": "Mm",
    "All": "?bhilqnpBHILQNPefdgFDGSUVOMm",
}
_KINDS = {
    "bool": "b", "signed integer": "i", "unsigned integer": "u", "integral": "iu", "real floating": "f",
    "complex floating": "c", "numeric": "iufc",
}  # fmt: skip
_REQUIREMENTS = {
    "C_CONTIGUOUS": "C", "CONTIGUOUS": "C", "F_CONTIGUOUS": "F", "FORTRAN": "F", "ALIGNED": "A", "WRITEABLE": "W",
    "OWNDATA": "O", "ENSUREARRAY": "E", "C": "C", "F": "F", "A": "A", "W": "W", "O": "O", "E": "E",
}  # fmt: skip


def iterable(y: object) -> bool:
    """Whether `iter` accepts the value."""
    if type(y) is int:
        return False
    try:
        iter(y)  # type: ignore[call-overload]
    except TypeError:
        return False
    return True


def isfortran(a: Array) -> bool:
    """Whether an array is in Fortran's order and not also in C's."""
    return bool(a.flags.f_contiguous and not a.flags.c_contiguous)


def _is_dtype(value: object) -> bool:
    return isinstance(value, np.dtype) or isinstance(value, type) and issubclass(value, np.generic)


def isdtype(dtype: DTypeLike, kind: Any) -> bool:
    """Whether a dtype is of one of the given kinds, each a name or a dtype."""
    if not _is_dtype(dtype):
        raise TypeError(f"dtype argument must be a NumPy dtype, but it is a {type(dtype)}.")
    dtype, found = np.dtype(dtype), False
    for one in kind if isinstance(kind, tuple) else (kind,):
        if isinstance(one, str) and one not in _KINDS:
            raise ValueError(f"kind argument is a string, but {one!r} is not a known kind name.")
        if not isinstance(one, str) and not _is_dtype(one):
            raise TypeError(f"kind argument must be comprised of NumPy dtypes or strings only, but is a {type(one)}.")
        found |= dtype.kind in _KINDS[one] if isinstance(one, str) else dtype.type is np.dtype(one).type
    return found


def common_type(*arrays: Array) -> Any:
    """The inexact scalar type that can hold the items of all the arrays."""
    for a in arrays:
        if _is_dtype(a):
            raise TypeError(
                f"common_type takes array inputs, not '{a}'. To find a common type for dtypes or scalar types use "
                "np.result_type or np.promote_types instead."
            )
    if any(a.dtype.kind not in "iufc" for a in arrays):
        raise TypeError("can't get common type for non-numeric array")
    return np.result_type(*[float if a.dtype.kind in "iu" else a.dtype for a in arrays]).type


def min_scalar_type(a: ArrayLike, /) -> Any:
    """The smallest dtype of its kind that holds a scalar. An array gives its own dtype."""
    a = np.asarray(a)
    if a.ndim or a.dtype.kind not in "iufc":
        return a.dtype
    value = a.item()
    if a.dtype.kind in "iu":
        bits = next(bits for bits in (8, 16, 32, 64) if -(2 ** (bits - 1)) <= value < 2**bits)
        return np.dtype(f"{'u' if value >= 0 else ''}int{bits}")
    size = max(abs(value.real), abs(value.imag))
    if a.dtype.kind == "c":
        return np.dtype("complex64" if size < 3.4e38 else complex)
    if not 65000 <= size < np.inf:
        raise unsupported("float16")
    return np.dtype("float32" if size < 3.4e38 else a.dtype)


def mintypecode(typechars: Any, typeset: str = "GDFgdf", default: str = "d") -> str:
    """The code of the smallest type in `typeset` to which all the given ones can be cast."""
    codes = {one if isinstance(one, str) else np.asarray(one).dtype.char for one in typechars} & set(typeset)
    return "D" if {"F", "d"} <= codes else min(codes, key="GDFgdfQqLlIiHhBb?".index, default=default)


def asarray_chkfinite(a: ArrayLike, dtype: DTypeLike = None, order: str | None = None) -> Array:
    """`asarray` for what has no NaN or infinity."""
    a = np.asarray(a, dtype, order)
    if a.dtype.kind in "fc" and not np.isfinite(a).all():
        raise ValueError("array must not contain infs or NaNs")
    return a


def require(a: ArrayLike, dtype: DTypeLike = None, requirements: Any = None, *, like: Any = None) -> Array:
    """An array that has the given flags, copied only if it must be."""
    check_placement(like=like)
    wanted = {_REQUIREMENTS[one.upper()] for one in requirements or ()}
    if {"C", "F"} <= wanted:
        raise ValueError('Cannot specify both "C" and "F" order')
    order = "C" if "C" in wanted else "F" if "F" in wanted else "A" if wanted else "K"
    a = np.asarray(a, dtype, order)
    return a.copy(order) if "W" in wanted and not a.flags.writeable or "O" in wanted and not a.flags.owndata else a
