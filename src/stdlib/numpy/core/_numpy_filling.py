"""New arrays: filled, like others, over a range, or from an iterator or bytes."""

from _numpy import blank_like, from_bytes, progression, set_writeable
from _numpy_support import Array, ArrayLike, DTypeLike, Shape, check_placement, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "ascontiguousarray", "asfortranarray", "copy", "empty_like", "frombuffer", "fromiter", "full", "full_like",
    "ones_like", "zeros_like",
]  # fmt: skip


def _filled(array: Array, value: ArrayLike) -> Array:
    is_exact = type(value) is int and array.dtype.kind in "iu"
    array[...] = (
        value if is_exact else np.asarray(value, object if array.dtype.kind == "O" and np.isscalar(value) else None)
    )
    return array


def full(
    shape: Shape, fill_value: ArrayLike, dtype: DTypeLike = None, order: str = "C", *, device: object = None
) -> Array:
    if dtype is None:
        fill_value = np.asarray(fill_value)
        dtype = fill_value.dtype
    return _filled(np.empty(shape, dtype, order, device=device), fill_value)


def empty_like(
    prototype: ArrayLike,
    /,
    dtype: DTypeLike = None,
    order: str = "K",
    subok: bool = True,
    shape: Shape = None,
    *,
    device: object = None,
) -> Array:
    if device is not None:
        check_placement(device)
    return blank_like(prototype, dtype, order or "K", shape)


def zeros_like(
    a: ArrayLike,
    dtype: DTypeLike = None,
    order: str = "K",
    subok: bool = True,
    shape: Shape = None,
    *,
    device: object = None,
) -> Array:
    array = empty_like(a, dtype, order, subok, shape, device=device)
    return _filled(array, 0) if array.dtype.hasobject else array


def ones_like(
    a: ArrayLike,
    dtype: DTypeLike = None,
    order: str = "K",
    subok: bool = True,
    shape: Shape = None,
    *,
    device: object = None,
) -> Array:
    return _filled(empty_like(a, dtype, order, subok, shape, device=device), 1)


def full_like(
    a: ArrayLike,
    fill_value: ArrayLike,
    dtype: DTypeLike = None,
    order: str = "K",
    subok: bool = True,
    shape: Shape = None,
    *,
    device: object = None,
) -> Array:
    return _filled(empty_like(a, dtype, order, subok, shape, device=device), fill_value)


def copy(a: ArrayLike, order: str = "K", subok: bool = False) -> Array:
    return np.array(a, order=order)


def ascontiguousarray(a: ArrayLike, dtype: DTypeLike = None) -> Array:
    return np.array(a, dtype, copy=None, order="C", ndmin=1)


def asfortranarray(a: ArrayLike, dtype: DTypeLike = None) -> Array:
    return np.array(a, dtype, copy=None, order="F", ndmin=1)


def fromiter(iter: Any, dtype: DTypeLike, count: int = -1) -> Array:
    from itertools import islice

    dtype = np.dtype(dtype)
    if dtype.itemsize == 0:
        raise ValueError("Must specify length when using variable-size data-type.")
    items = list(iter if count < 0 else islice(iter, count))
    if len(items) < count:
        raise ValueError(f"iterator too short: Expected {count} but iterator had only {len(items)} items.")
    if dtype.hasobject:
        array = np.empty(len(items), dtype)
        for index, item in enumerate(items):
            array[index] = item
        return array
    array = np.array(items, dtype)
    if array.ndim != 1:
        raise ValueError("setting an array element with a sequence.")
    return array


def frombuffer(buffer: Any, dtype: DTypeLike = None, count: int = -1, offset: int = 0) -> Array:
    """It is a copy, and so always read-only: a write could not reach the buffer."""
    content = buffer.tobytes() if hasattr(buffer, "tobytes") else bytes(memoryview(buffer))
    if not 0 <= offset <= len(content):
        raise ValueError(f"offset must be non-negative and no greater than buffer length ({len(content)})")
    end = len(content) if count < 0 else offset + count * np.dtype(dtype).itemsize
    if end > len(content):
        raise ValueError("buffer is smaller than requested size")
    items = content[offset:end]
    array = from_bytes(items, np.uint8).view(bool) if np.dtype(dtype).kind == "b" else from_bytes(items, dtype)
    set_writeable(array, False)
    return array


def buffer_items(buffer: Any) -> Array:
    """What `asarray` makes of a `bytearray`, a `memoryview` or an `array.array`."""
    code = getattr(buffer, "typecode", "B")
    return frombuffer(buffer, "U1" if code in "uw" else code)


def _length(start: Any, stop: Any, step: Any) -> int:
    import math

    span = stop - start
    if step == 0:
        raise ZeroDivisionError("division by zero")
    steps = span / step
    steps = min(steps.real, steps.imag) if isinstance(steps, complex) else float(steps)
    if steps != steps:
        raise ValueError("arange: cannot compute length")
    if abs(steps) > 2**63:
        raise ValueError("Maximum allowed size exceeded")
    return max(math.ceil(steps), 0) if steps or not span else int(math.copysign(1, steps) > 0)


def any_range(
    start: Any = None, stop: Any = None, step: Any = None, dtype: DTypeLike = None, *, device: object = None
) -> Array:
    """`arange`, but for the plain ints that the engine handles itself."""
    if device is not None:
        check_placement(device)
    if stop is None:
        if start is None:
            raise TypeError("arange() requires stop to be specified.")
        start, stop = None, start
    given = [np.asarray(value) for value in (start, stop, step) if value is not None]
    dtype = None if dtype is None else np.dtype(dtype)
    if (
        any(value.dtype.kind in "Mm" for value in given)
        or dtype is not None
        and dtype.kind in "Mm"
        or hasattr(stop, "isoformat")
    ):
        from _numpy_time_values import time_range

        return time_range(start, stop, step, dtype)
    if dtype is None:
        dtype = np.result_type(int, *given)
    if dtype.kind in "US":
        raise TypeError(f"arange() not supported for inputs with DType {dtype!r}.")
    if any(value.size != 1 for value in given):
        raise ValueError("The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()")
    start, stop, step = tuple(
        value.item() if isinstance(value, np.ndarray | np.integer) else value
        for value in (start or 0, stop, 1 if step is None else step)
    )
    length = _length(start, stop, step)
    if dtype.kind == "b" and length > 2:
        raise TypeError("arange() is only supported for booleans when the result has at most length 2.")
    if length <= 2:
        return np.array([start, start + step][:length], dtype)
    # The step is what lies between the first two items once they have the dtype.
    first, second = np.array([start, start + step], dtype)
    if dtype.kind == "f":
        result = progression(first, second - first, length)
    elif dtype.kind in "iu":
        first, second = np.array([first, second]).astype(int)
        return progression(first, np.subtract(second, first), length).astype(dtype, copy=False)
    else:
        result = first + np.arange(length).astype(dtype) * (second - first)
    result[1] = second
    return result
