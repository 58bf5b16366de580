"""The function forms of the array's attributes and views."""

from _numpy import as_strided, layout, normalize_axes, normalize_axis, shares_buffer
from _numpy_support import Array, ArrayLike, Axis, DTypeLike, Shape, check_placement, np, own_method, receiver, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "astype", "diagonal", "imag", "may_share_memory", "ndim", "permute_dims", "ravel", "real", "reshape", "shape",
    "shares_memory", "size", "squeeze", "swapaxes", "transpose",
]  # fmt: skip


def shape(a: ArrayLike) -> Any:
    return receiver(a, "shape").shape


def ndim(a: ArrayLike) -> Any:
    return receiver(a, "ndim").ndim


def size(a: ArrayLike, axis: Axis = None) -> Any:
    if axis is None:
        return receiver(a, "size").size
    lengths, count = shape(a), 1
    for number in normalize_axes(axis, len(lengths)):
        count *= lengths[number]
    return count


def real(val: ArrayLike) -> Any:
    return receiver(val, "real").real


def imag(val: ArrayLike) -> Any:
    return receiver(val, "imag").imag


def astype(x: Array, dtype: DTypeLike, /, *, copy: bool = True, device: object = None) -> Any:
    if not isinstance(x, np.ndarray | np.generic):
        raise TypeError(f"Input should be a NumPy array or scalar. It is a {type(x)} instead.")
    check_placement(device)
    return x.astype(dtype, copy=copy)


def reshape(a: ArrayLike, /, shape: Shape, order: str = "C", *, copy: bool | None = None) -> Any:
    return wrapped(np.asarray(a).reshape(shape, order=order, copy=copy), a)


def ravel(a: ArrayLike, order: str = "C") -> Array:
    return np.asarray(a).ravel(order)


def transpose(a: ArrayLike, axes: Axis = None) -> Any:
    if axes is None and (method := own_method(a, "transpose")):
        return method()
    return np.asarray(a).transpose(axes)


permute_dims = transpose


def swapaxes(a: ArrayLike, axis1: int, axis2: int) -> Array:
    if type(a) is not np.ndarray:
        return wrapped(swapaxes(np.asarray(a), axis1, axis2), a)
    order = list(range(a.ndim))
    first, second = normalize_axis(axis1, a.ndim), normalize_axis(axis2, a.ndim)
    order[first], order[second] = second, first
    return a.transpose(order)


def last_axes_swapped(a: Array) -> Array:
    if a.ndim < 2:
        raise ValueError("matrix transpose with ndim < 2 is undefined")
    return swapaxes(a, -1, -2)


def squeeze(a: ArrayLike, axis: Axis = None) -> Any:
    if method := own_method(a, "squeeze"):
        return method() if axis is None else method(axis=axis)
    if isinstance(a, np.generic):
        return a
    if type(a) is not np.ndarray:
        return wrapped(squeeze(np.asarray(a), axis), a)
    lengths = a.shape
    if axis is None:
        return a.reshape([length for length in lengths if length != 1])
    dropped = () if not lengths and axis in (0, -1) else normalize_axes(axis, len(lengths))
    if any(lengths[number] != 1 for number in dropped):
        raise ValueError("cannot select an axis to squeeze out which has size not equal to one")
    return a.reshape([length for number, length in enumerate(lengths) if number not in dropped])


def diagonal(a: ArrayLike, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
    a = np.asarray(a)
    if a.ndim < 2:
        raise ValueError("diag requires an array of at least two dimensions")
    rows, columns = normalize_axis(axis1, a.ndim), normalize_axis(axis2, a.ndim)
    if rows == columns:
        raise ValueError("axis1 and axis2 cannot be the same")
    if (rows, columns) != (a.ndim - 2, a.ndim - 1):
        a = a.transpose([*[axis for axis in range(a.ndim) if axis not in (rows, columns)], rows, columns])
    a = a[..., offset:] if offset >= 0 else a[..., -offset:, :]
    (*lengths, height, width), (*strides, down, across) = a.shape, a.strides
    return as_strided(a, (*lengths, min(height, width)), (*strides, down + across), False)


def _span(a: Array) -> tuple[int, int]:
    """The first byte that it uses, and the one past its last."""
    start, reaches = layout(a)[3], [(length - 1) * stride for length, stride in zip(a.shape, a.strides, strict=True)]
    return start + sum(min(reach, 0) for reach in reaches), start + sum(max(reach, 0) for reach in reaches) + a.itemsize


def _starts(a: Array) -> Array:
    """The first byte of each item."""
    starts = np.asarray(layout(a)[3])
    for length, stride in zip(a.shape, a.strides, strict=True):
        starts = np.add.outer(starts, np.arange(length if stride else 1) * stride)
    return starts.ravel()


def may_share_memory(a: ArrayLike, b: ArrayLike, /, max_work: int | None = None) -> bool:
    a, b = np.asarray(a), np.asarray(b)
    if not (a.size and b.size and shares_buffer(a, b)):
        return False
    (start, end), (other_start, other_end) = _span(a), _span(b)
    return start < other_end and other_start < end and (not max_work or shares_memory(a, b))


def shares_memory(a: ArrayLike, b: ArrayLike, /, max_work: int | None = None) -> bool:
    a, b = np.asarray(a), np.asarray(b)
    if max_work == 0 or not may_share_memory(a, b):
        return may_share_memory(a, b)
    own, other = np.sort(_starts(a)), _starts(b)
    return bool((own.searchsorted(other + b.itemsize) > own.searchsorted(other - a.itemsize, "right")).any())
