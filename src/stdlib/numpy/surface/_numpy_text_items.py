"""The methods of `str` and `bytes`, for each item of an array."""

from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []


def texts(a: ArrayLike) -> Array:
    a = np.asarray(a)
    if a.dtype.kind not in "US":
        raise TypeError("string operation on non-string array")
    return a


def each(function: Any, a: Array, *arguments: Any) -> tuple[list[Any], tuple[int, ...]]:
    """What a function, or the method of that name, gives for each item, and the shape that they broadcast to."""
    if isinstance(function, str):
        function = getattr(str if a.dtype.kind == "U" else bytes, function)
    arrays = np.broadcast_arrays(a, *arguments) if arguments else (a,)
    return list(map(function, *[one.ravel().tolist() for one in arrays], strict=True)), arrays[0].shape


def gathered(dtype: Any, function: Any, a: Array, *arguments: Any) -> Array:
    """The results of `each` as an array."""
    results, shape = each(function, a, *arguments)
    if dtype is object:
        return np.fromiter(results, object, len(results)).reshape(shape)
    return np.array(results, dtype).reshape(shape)


def alike(value: ArrayLike, a: Array) -> Any:
    """An argument as the same kind of text as `a`."""
    return None if value is None else texts(value).astype(a.dtype.kind)
