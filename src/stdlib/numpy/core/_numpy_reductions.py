"""The function forms of the array's reductions.

An object with a method of the same name, such as a Series, is asked first.
"""

from _numpy import count_true
from _numpy_support import Array, ArrayLike, Axis, DTypeLike, np, own_method, receiver, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "all", "amax", "amin", "any", "argmax", "argmin", "count_nonzero", "cumprod", "cumsum", "max", "min", "prod", "sum",
    "trace",
]  # fmt: skip

_ndarray = np.ndarray


def _reduce(name: str, a: ArrayLike, axis: Axis, dtype: DTypeLike, out: Array, options: dict[str, Any]) -> Any:
    if dtype is not None:
        options["dtype"] = dtype
    if method := own_method(a, name):
        return method(axis=axis, out=out, **options)
    if name == "sum" and hasattr(a, "__next__"):
        raise TypeError(
            "Calling np.sum(generator) is deprecated. Use np.sum(np.fromiter(generator)) or the python sum builtin "
            "instead."
        )
    return getattr(np.asarray(a), name)(axis, out=out, **options)


def _given(keepdims: Any, initial: Any, where: Any) -> dict[str, Any]:
    options = {"keepdims": keepdims, "initial": initial, "where": where}
    return {name: value for name, value in options.items() if value is not ...}


def sum(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    keepdims: Any = ...,
    initial: Any = ...,
    where: Any = ...,
) -> Any:
    if type(a) is _ndarray and keepdims is initial is where is ...:
        return a.sum(axis, dtype, out)
    return _reduce("sum", a, axis, dtype, out, _given(keepdims, initial, where))


def prod(
    a: ArrayLike,
    axis: Axis = None,
    dtype: DTypeLike = None,
    out: Array = None,
    keepdims: Any = ...,
    initial: Any = ...,
    where: Any = ...,
) -> Any:
    return _reduce("prod", a, axis, dtype, out, _given(keepdims, initial, where))


def max(
    a: ArrayLike, axis: Axis = None, out: Array = None, keepdims: Any = ..., initial: Any = ..., where: Any = ...
) -> Any:
    if type(a) is _ndarray and keepdims is initial is where is ...:
        return a.max(axis, out)
    return _reduce("max", a, axis, None, out, _given(keepdims, initial, where))


def min(
    a: ArrayLike, axis: Axis = None, out: Array = None, keepdims: Any = ..., initial: Any = ..., where: Any = ...
) -> Any:
    if type(a) is _ndarray and keepdims is initial is where is ...:
        return a.min(axis, out)
    return _reduce("min", a, axis, None, out, _given(keepdims, initial, where))


amax, amin = max, min


def any(a: ArrayLike, axis: Axis = None, out: Array = None, keepdims: Any = ..., *, where: Any = ...) -> Any:
    if type(a) is _ndarray and keepdims is where is ...:
        return a.any(axis, out)
    return _reduce("any", a, axis, None, out, _given(keepdims, ..., where))


def all(a: ArrayLike, axis: Axis = None, out: Array = None, keepdims: Any = ..., *, where: Any = ...) -> Any:
    if type(a) is _ndarray and keepdims is where is ...:
        return a.all(axis, out)
    return _reduce("all", a, axis, None, out, _given(keepdims, ..., where))


def argmax(a: ArrayLike, axis: Axis = None, out: Array = None, *, keepdims: bool = False) -> Any:
    if keepdims or out is not None:
        return np.asarray(a).argmax(axis, out, keepdims=keepdims)
    return receiver(a, "argmax").argmax(axis)


def argmin(a: ArrayLike, axis: Axis = None, out: Array = None, *, keepdims: bool = False) -> Any:
    if keepdims or out is not None:
        return np.asarray(a).argmin(axis, out, keepdims=keepdims)
    return receiver(a, "argmin").argmin(axis)


def _running(name: str, a: ArrayLike, axis: int | None, dtype: DTypeLike, out: Array) -> Any:
    if dtype is None and out is None and (method := own_method(a, name)):
        return method(axis)
    return wrapped(getattr(np.asarray(a), name)(axis, dtype, out), a)


def cumsum(a: ArrayLike, axis: int | None = None, dtype: DTypeLike = None, out: Array = None) -> Any:
    return a.cumsum(axis, dtype, out) if type(a) is _ndarray else _running("cumsum", a, axis, dtype, out)


def cumprod(a: ArrayLike, axis: int | None = None, dtype: DTypeLike = None, out: Array = None) -> Any:
    return a.cumprod(axis, dtype, out) if type(a) is _ndarray else _running("cumprod", a, axis, dtype, out)


def count_nonzero(a: ArrayLike, axis: Axis = None, *, keepdims: bool = False) -> Any:
    if axis is None and not keepdims:
        return np.int64(count_true(a))
    return np.asarray(a).astype(bool, copy=False).sum(axis, keepdims=keepdims)


def trace(
    a: ArrayLike, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: DTypeLike = None, out: Array = None
) -> Any:
    return np.diagonal(a, offset, axis1, axis2).sum(-1, dtype, out)
