"""Evenly spaced numbers, and grids of them."""

from operator import index

from _numpy_support import Array, ArrayLike, DTypeLike, Shape, check_placement, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["fromfunction", "geomspace", "indices", "linspace", "logspace", "meshgrid"]

_PLAIN = (int, float, np.float64, np.int64)


def _operand(value: ArrayLike) -> Any:
    """An array, unless `value` is one of Python's numbers, which adapt to the other operand's dtype."""
    return value if type(value) in (int, float, complex) else np.asarray(value)


def linspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: DTypeLike = None,
    axis: int = 0,
    *,
    device: Any = None,
) -> Any:
    """`num` evenly spaced numbers from `start` to `stop`."""
    num = index(num)
    if num < 0:
        raise ValueError(f"Number of samples, {num}, must be non-negative.")
    if device is not None:
        check_placement(device)
    gaps = num - 1 if endpoint else num
    step: Any
    if type(start) in _PLAIN and type(stop) in _PLAIN and gaps > 0 and not axis and dtype is None:
        step = float(stop) - float(start)
        if 1e-300 < abs(step) < 1e300:
            step /= gaps
            values = np.arange(float(num)) * step + float(start)
            if endpoint:
                values[-1] = float(stop)
            return (values, np.float64(step)) if retstep else values
    start, stop = _operand(start), _operand(stop)
    working = np.result_type(start, stop, 1.0)
    start, stop = np.asarray(start, working), np.asarray(stop, working)
    # Equal ends may be infinite.
    span = np.subtract(
        stop, start, out=np.zeros(np.broadcast_shapes(start.shape, stop.shape), working), where=start != stop
    )[()]
    values = np.arange(num).astype(working).reshape((-1,) + (1,) * np.ndim(span))
    step = span / gaps if gaps > 0 else np.nan
    if gaps <= 0:
        values = values * span
    elif np.any(step == 0):
        values = values / gaps * span
    else:
        values = values * step
    values += start
    if endpoint and num > 1:
        values[-1, ...] = stop
    if axis:
        values = np.moveaxis(values, 0, axis)
    if dtype is not None:
        values = (np.floor(values) if np.dtype(dtype).kind in "iu" else values).astype(dtype, copy=False)
    return (values, step) if retstep else values


def logspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: int = 50,
    endpoint: bool = True,
    base: ArrayLike = 10.0,
    dtype: DTypeLike = None,
    axis: int = 0,
) -> Array:
    """Powers of `base` whose exponents are evenly spaced."""
    if not isinstance(base, int | float) and np.ndim(base):
        ndim = max(np.ndim(start), np.ndim(stop), np.ndim(base))
        start, stop, base = [np.array(value, ndmin=ndim) for value in (start, stop, base)]
        base = np.expand_dims(base, axis)
    values = np.power(base, linspace(start, stop, num, endpoint, axis=axis))
    return values if dtype is None else values.astype(dtype, copy=False)


def geomspace(
    start: ArrayLike, stop: ArrayLike, num: int = 50, endpoint: bool = True, dtype: DTypeLike = None, axis: int = 0
) -> Array:
    """A geometric progression from `start` to `stop`."""
    start, stop = np.asarray(start), np.asarray(stop)
    if np.any(start == 0) or np.any(stop == 0):
        raise ValueError("Geometric sequence cannot include zero")
    working = np.result_type(start, stop, float(num), np.zeros((), dtype))
    # The progression is turned so that it starts on the positive real axis, and turned back at the end.
    direction = np.sign(start.astype(working))
    start, stop = start.astype(working) / direction, stop.astype(working) / direction
    values = logspace(np.log10(start), np.log10(stop), num, endpoint, dtype=working)
    if num > 0:
        values[0] = start
    if num > 1 and endpoint:
        values[-1] = stop
    values *= direction
    return (np.moveaxis(values, 0, axis) if axis else values).astype(working if dtype is None else dtype, copy=False)


def along(values: Array, axis: int, ndim: int) -> Array:
    """The values along one axis of `ndim`; the others have length 1."""
    shape = [1] * ndim
    shape[axis] = values.size
    return values.reshape(shape)


def meshgrid(*xi: ArrayLike, copy: bool = True, sparse: bool = False, indexing: str = "xy") -> tuple[Array, ...]:
    """An array for each coordinate of the grid that the vectors span."""
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    axes = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        axes[:2] = 1, 0
    grids = [along(np.asarray(vector), axes[at], len(xi)) for at, vector in enumerate(xi)]
    if not sparse:
        grids = np.broadcast_arrays(*grids)
    return tuple([grid.copy() for grid in grids] if copy else grids)


def indices(dimensions: Shape, dtype: DTypeLike = int, sparse: bool = False) -> Any:
    """For each axis of a shape, the array of every place's index along it."""
    shape = tuple(dimensions)
    lines = [along(np.arange(length, dtype=dtype), axis, len(shape)) for axis, length in enumerate(shape)]
    if sparse:
        return tuple(lines)
    grids = np.empty((len(shape), *shape), dtype)
    for axis, line in enumerate(lines):
        grids[axis] = line
    return grids


def fromfunction(function: Any, shape: Shape, *, dtype: DTypeLike = float, like: Any = None, **kwargs: Any) -> Any:
    """What `function` gives for the index arrays of a shape."""
    check_placement(like=like)
    return function(*indices(shape, dtype), **kwargs)
