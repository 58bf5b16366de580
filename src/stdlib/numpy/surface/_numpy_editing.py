"""Copies of an array with items repeated, moved, added or left out."""

from _numpy import normalize_axis
from _numpy_axes import named_axes
from _numpy_support import Array, ArrayLike, Axis, Shape, np, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["delete", "insert", "resize", "roll", "tile", "trim_zeros"]


def tile(A: ArrayLike, reps: Any) -> Array:
    """An array repeated as a whole, so many times along each axis."""
    a = np.asarray(A)
    if type(reps) is int and reps >= 0 and a.ndim == 1:
        rows = np.empty((reps, len(a)), a.dtype)
        rows[...] = a
        return rows.ravel()
    reps = tuple(reps) if np.iterable(reps) else (reps,)
    a = np.array(a, ndmin=len(reps))
    reps = (1,) * (a.ndim - len(reps)) + reps
    if min(reps, default=0) < 0:
        raise ValueError("negative dimensions are not allowed")
    for axis, count in enumerate(reps):
        if count != 1:
            shape = a.shape
            a = a.reshape(*shape[:axis], 1, *shape[axis:]).repeat(count, axis)
            a = a.reshape(*shape[:axis], count * shape[axis], *shape[axis + 1 :])
    return a


def resize(a: ArrayLike, new_shape: Shape) -> Array:
    """An array of a new shape, filled with the items over and over."""
    shape = (new_shape,) if isinstance(new_shape, int | np.integer) else tuple(new_shape)
    items, size = np.asarray(a).ravel(), 1
    for length in shape:
        if length < 0:
            raise ValueError("all elements of `new_shape` must be non-negative")
        size *= length
    if not items.size or not size:
        return np.zeros(shape, items.dtype)
    return tile(items, -(-size // items.size))[:size].reshape(shape)


def roll(a: ArrayLike, shift: Any, axis: Axis = None) -> Array:
    """A copy with the items shifted; those that fall off one end come in at the other."""
    a = np.asarray(a)
    if axis is None:
        return roll(a.ravel(), shift, 0).reshape(a.shape)
    if type(shift) is type(axis) is int and -a.ndim <= axis < a.ndim:
        shifts = {axis % a.ndim: shift}
    else:
        amounts, axes = np.broadcast_arrays(shift, np.array(named_axes(axis, a.ndim, repeats=True), int))
        if amounts.ndim > 1:
            raise ValueError("'shift' and 'axis' should be scalars or 1D sequences")
        shifts = dict.fromkeys(axes.tolist(), 0)
        for amount, one in zip(amounts.tolist(), axes.tolist(), strict=True):
            shifts[one] += int(amount)
    for one, amount in shifts.items():
        before, cut = (slice(None),) * one, -amount % (a.shape[one] or 1)
        a = np.concatenate((a[*before, cut:], a[*before, :cut]), one)
    return a if shifts else a.copy()


def _with_axis(arr: ArrayLike, axis: int | None) -> tuple[Array, int]:
    a = np.asarray(arr)
    return (a.ravel(), 0) if axis is None else (a, normalize_axis(axis, a.ndim))


def _laid_out_like(result: Array, a: Array) -> Array:
    return np.asfortranarray(result) if a.ndim > 1 and a.flags.f_contiguous and not a.flags.c_contiguous else result


def delete(arr: ArrayLike, obj: Any, axis: int | None = None) -> Any:
    """A copy without the given places along an axis."""
    return wrapped(_deleted(arr, obj, axis), arr)


def insert(arr: ArrayLike, obj: Any, values: ArrayLike, axis: int | None = None) -> Any:
    """A copy with values put before the given places along an axis."""
    return wrapped(_inserted(arr, obj, values, axis), arr)


def _deleted(arr: ArrayLike, obj: Any, axis: int | None) -> Array:
    a, axis = _with_axis(arr, axis)
    length = a.shape[axis]
    if type(obj) is int and 0 <= obj < length and a.ndim == 1:
        return np.concatenate((a[:obj], a[obj + 1 :]))
    if not isinstance(obj, slice):
        places = np.asarray(obj)
        if places.dtype.kind == "b" and places.shape != (length,):
            raise ValueError(
                f"boolean array argument obj to delete must be one dimensional and match the axis length of {length}"
            )
        if places.size == 1 and places.dtype.kind in "iu" and not -length <= places.item() < length:
            raise IndexError(f"index {places.item()} is out of bounds for axis {axis} with size {length}")
        obj = places if places.size or isinstance(obj, np.ndarray) else places.astype(int)
    kept = np.ones(length, bool)
    kept[obj] = False
    return _laid_out_like(a.compress(kept, axis), a)


def _inserted(arr: ArrayLike, obj: Any, values: ArrayLike, axis: int | None) -> Array:
    a, axis = _with_axis(arr, axis)
    length, before = a.shape[axis], (slice(None),) * axis
    places = np.arange(*obj.indices(length)) if isinstance(obj, slice) else np.array(obj)
    if places.dtype.kind == "b":
        if places.ndim != 1:
            raise ValueError("boolean array argument obj to insert must be one dimensional")
        places = places.nonzero()[0]
    if places.ndim > 1:
        raise ValueError("index array argument obj to insert must be one dimensional or scalar")
    shape = list(a.shape)
    if places.size == 1:
        place = places.item()
        if not -length <= place <= length:
            raise IndexError(f"index {obj} is out of bounds for axis {axis} with size {length}")
        values = np.array(values, a.dtype, ndmin=a.ndim)
        if not places.ndim and axis:
            values = np.moveaxis(values, 0, axis)
        shape[axis] = values.shape[axis]
        middle = np.empty(shape, a.dtype)
        middle[...] = values
        return _laid_out_like(np.concatenate((a[*before, :place], middle, a[*before, place:]), axis), a)
    if not places.size and not isinstance(obj, np.ndarray):
        places = places.astype(int)
    if places.size and (places.min() < -length or places.max() > length):
        stray = places.min() if places.min() < -length else places.max()
        raise IndexError(f"index {stray} is out of bounds for axis {axis} with size {length}")
    places[places < 0] += length
    # Each place moves along by the number of insertions before it.
    places[places.argsort(kind="stable")] += np.arange(len(places)).astype(places.dtype)
    shape[axis] += len(places)
    result, old = np.empty(shape, a.dtype), np.ones(shape[axis], bool)
    old[places] = False
    result[*before, places] = values
    result[*before, old] = a
    return _laid_out_like(result, a)


def trim_zeros(filt: Any, trim: str = "fb", axis: Axis = None) -> Any:
    """The part of an array between its leading and trailing zeros."""
    a, trim = np.asarray(filt), trim.lower()
    if trim not in ("fb", "bf", "f", "b"):
        raise ValueError(f"unexpected character(s) in `trim`: {trim!r}")
    axes = range(a.ndim) if axis is None else named_axes(axis, a.ndim, "axis")
    if not axes:
        return filt
    key = [slice(None)] * a.ndim
    filled = (a != 0 if a.dtype.kind == "O" else a).nonzero()
    for one in axes:
        if not filled[one].size:
            key[one] = slice(0, 0)
        else:
            first, last = int(filled[one].min()), int(filled[one].max())
            key[one] = slice(first if "f" in trim else None, last + 1 if "b" in trim else None)
    return filt[key[0]] if a.ndim == 1 else filt[tuple(key)]
