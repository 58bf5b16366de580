"""Views whose items overlap."""

import _numpy
from _numpy_axes import named_axes
from _numpy_support import Array, ArrayLike, Axis, Shape, np

__all__ = ["as_strided", "sliding_window_view"]


def as_strided(
    x: ArrayLike,
    shape: Shape = None,
    strides: Shape = None,
    subok: bool = False,
    writeable: bool = True,
    *,
    check_bounds: bool | None = None,
) -> Array:
    """A view with the given shape and strides. Its bounds are always checked, against the whole buffer of `x`."""
    x = np.asarray(x)
    if strides is None:
        # Without strides, a contiguous array is read in C order under its new shape.
        strides = x.strides if shape is None or not x.flags.c_contiguous else _c_strides(tuple(shape), x.itemsize)
    shape = x.shape if shape is None else tuple(shape)
    if len(shape) != len(strides):
        raise ValueError("mismatch in length of strides and shape")
    return _numpy.as_strided(x, shape, tuple(strides), bool(writeable and x.flags.writeable))


def _c_strides(shape: Shape, step: int) -> list[int]:
    strides = []
    for length in reversed(shape):
        strides.append(step)
        step *= length
    return strides[::-1]


def sliding_window_view(
    x: ArrayLike, window_shape: Shape, axis: Axis = None, *, subok: bool = False, writeable: bool = False
) -> Array:
    """A view of every window of a shape. The windows' own axes come last."""
    x = np.asarray(x)
    window = tuple(window_shape) if np.iterable(window_shape) else (window_shape,)
    if min(window, default=0) < 0:
        raise ValueError("`window_shape` cannot contain negative values")
    axes = range(x.ndim) if axis is None else named_axes(axis, x.ndim, repeats=True)
    if len(window) != len(axes) and axis is None:
        raise ValueError(
            "Since axis is `None`, must provide window_shape for all dimensions of `x`; "
            f"got {len(window)} window_shape elements and `x.ndim` is {x.ndim}."
        )
    if len(window) != len(axes):
        raise ValueError(
            "Must provide matching length window_shape and axis; "
            f"got {len(window)} window_shape elements and {len(axes)} axes elements."
        )
    shape = list(x.shape)
    for one, length in zip(axes, window, strict=True):
        if shape[one] < length:
            raise ValueError("window shape cannot be larger than input array shape")
        shape[one] -= length - 1
    return as_strided(x, (*shape, *window), (*x.strides, *[x.strides[one] for one in axes]), writeable=writeable)
