"""Views that add, move, reverse or stretch axes."""

from _numpy import normalize_axes, normalize_axis
from _numpy_support import Array, ArrayLike, Axis, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "atleast_1d", "atleast_2d", "atleast_3d", "broadcast_arrays", "expand_dims", "flip", "fliplr", "flipud",
    "matrix_transpose", "moveaxis", "rollaxis", "rot90",
]  # fmt: skip

_BACKWARDS = slice(None, None, -1)


def named_axes(axis: Axis, ndim: int, name: str | None = None, repeats: bool = False) -> tuple[int, ...]:
    """Like `normalize_axes`, with errors that name the argument."""
    axes = []
    for one in axis if np.iterable(axis) else (axis,):
        try:
            axes.append(normalize_axis(one, ndim))
        except np.exceptions.AxisError:
            raise np.exceptions.AxisError(one, ndim, name) from None
    if not repeats and len(set(axes)) < len(axes):
        raise ValueError(f"repeated axis in `{name}` argument" if name else "repeated axis")
    return tuple(axes)


def as_1d(a: ArrayLike) -> Array:
    a = np.asarray(a)
    return a if a.ndim else a.reshape(1)


def as_2d(a: ArrayLike) -> Array:
    a = np.asarray(a)
    return a if a.ndim > 1 else a[None] if a.ndim else a.reshape(1, 1)


def as_3d(a: ArrayLike) -> Array:
    a = as_2d(a)
    return a if a.ndim > 2 else a[..., None]


def atleast_1d(*arys: ArrayLike) -> Any:
    """Each argument as an array of at least one dimension."""
    return as_1d(arys[0]) if len(arys) == 1 else tuple(map(as_1d, arys))


def atleast_2d(*arys: ArrayLike) -> Any:
    """Each argument as an array of at least two dimensions."""
    return as_2d(arys[0]) if len(arys) == 1 else tuple(map(as_2d, arys))


def atleast_3d(*arys: ArrayLike) -> Any:
    """Each argument as an array of at least three dimensions."""
    return as_3d(arys[0]) if len(arys) == 1 else tuple(map(as_3d, arys))


def expand_dims(a: ArrayLike, axis: Axis) -> Array:
    """A view with new axes of length 1 at the given places."""
    a = np.asarray(a)
    shape = list(a.shape)
    if isinstance(axis, tuple | list):
        for place in sorted(named_axes(axis, a.ndim + len(axis))):
            shape.insert(place, 1)
    else:
        shape.insert(normalize_axis(axis, a.ndim + 1), 1)
    return a.reshape(shape)


def moveaxis(a: ArrayLike, source: Axis, destination: Axis) -> Array:
    """A view with some axes moved, and the others in their order."""
    a = np.asarray(a)
    ndim = a.ndim
    if type(source) is type(destination) is int and -ndim <= source < ndim and -ndim <= destination < ndim:
        order = list(range(ndim))
        order.insert(destination % ndim, order.pop(source))
        return a.transpose(order)
    source, destination = named_axes(source, ndim, "source"), named_axes(destination, ndim, "destination")
    if len(source) != len(destination):
        raise ValueError("`source` and `destination` arguments must have the same number of elements")
    moved = dict(zip(destination, source, strict=True))
    others = iter([axis for axis in range(ndim) if axis not in source])
    return a.transpose([moved[place] if place in moved else next(others) for place in range(ndim)])


def rollaxis(a: Array, axis: int, start: int = 0) -> Array:
    """A view with one axis moved to lie before `start`."""
    ndim = a.ndim
    axis, place = normalize_axis(axis, ndim), start + ndim if start < 0 else start
    if not 0 <= place <= ndim:
        raise np.exceptions.AxisError(f"'start' arg requires {-ndim} <= start < {ndim + 1}, but {place} was passed in")
    return moveaxis(a, axis, place - (axis < place))


def matrix_transpose(x: ArrayLike, /) -> Array:
    """A view with the last two axes exchanged."""
    x = np.asarray(x)
    if x.ndim < 2:
        raise ValueError(f"Input array must be at least 2-dimensional, but it is {x.ndim}")
    return x.swapaxes(-1, -2)


def flip(m: ArrayLike, axis: Axis = None) -> Any:
    """A view with the given axes, or all, reversed. A Series stays one."""
    m = m if hasattr(m, "ndim") else np.asarray(m)
    if axis is None:
        return m[(_BACKWARDS,) * m.ndim]
    axes = normalize_axes(axis, m.ndim) if type(axis) is int else named_axes(axis, m.ndim)
    return m[tuple([_BACKWARDS if one in axes else slice(None) for one in range(m.ndim)])]


def fliplr(m: ArrayLike) -> Array:
    """A view with the columns reversed."""
    m = np.asarray(m)
    if m.ndim < 2:
        raise ValueError("Input must be >= 2-d.")
    return m[:, ::-1]


def flipud(m: ArrayLike) -> Array:
    """A view with the rows reversed."""
    m = np.asarray(m)
    if not m.ndim:
        raise ValueError("Input must be >= 1-d.")
    return m[::-1]


def rot90(m: ArrayLike, k: int = 1, axes: Any = (0, 1)) -> Array:
    """A view turned `k` quarters, from the first of the axes towards the second."""
    axes, m = tuple(axes), np.asarray(m)
    if len(axes) != 2:
        raise ValueError("len(axes) must be 2.")
    first, second = axes
    if first == second or abs(first - second) == m.ndim:
        raise ValueError("Axes must be different.")
    if min(axes) < -m.ndim or max(axes) >= m.ndim:
        raise ValueError(f"Axes={axes} out of range for array of ndim={m.ndim}.")
    if not isinstance(k, int | np.integer):
        warn(
            f"Passing a value for k ({k}) that is not an integer type has been deprecated in NumPy 2.5. "
            "The value will be cast to an integer.  In the future this will be an error.",
            DeprecationWarning,
        )
    k = int(k) % 4
    if k in (0, 2):
        return flip(m, axes) if k else m[:]
    return flip(m, second if k == 1 else first).swapaxes(first, second)


def broadcast_arrays(*args: ArrayLike, subok: bool = False) -> tuple[Array, ...]:
    """Views of the arguments that all have their common shape."""
    from _numpy import as_strided

    arrays = [np.asarray(a) for a in args]
    shape = np.broadcast_shapes(*[a.shape for a in arrays])
    return tuple(
        [
            a if a.shape == shape else as_strided(a, shape, np.broadcast_to(a, shape).strides, a.flags.writeable)
            for a in arrays
        ]
    )
