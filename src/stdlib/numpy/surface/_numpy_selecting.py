"""Working out indexes, and choosing or changing items by them."""

from math import prod
from operator import index

from _numpy import normalize_axis
from _numpy_support import Array, ArrayLike, Shape, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "argwhere", "extract", "flatnonzero", "ix_", "piecewise", "place", "put_along_axis", "putmask",
    "ravel_multi_index", "select", "take_along_axis", "top_k", "unravel_index",
]  # fmt: skip


def flatnonzero(a: ArrayLike) -> Array:
    """The flat indexes of the items that are not zero."""
    return np.asarray(a).ravel().nonzero()[0]


def argwhere(a: ArrayLike) -> Array:
    """The index of each item that is not zero, as a row."""
    a = np.asarray(a)
    return np.array(a.nonzero()).T if a.ndim else np.zeros((int(bool(a)), 0), int)


def ix_(*args: ArrayLike) -> tuple[Array, ...]:
    """The index that selects every combination of the given indexes."""
    lines = []
    for axis, given in enumerate(args):
        line = np.asarray(given)
        if line.ndim != 1:
            raise ValueError("Cross index must be 1 dimensional")
        if line.dtype.kind == "b":
            line = line.nonzero()[0]
        elif not line.size and line is not given:
            line = line.astype(int)
        lines.append(line.reshape((1,) * axis + (line.size,) + (1,) * (len(args) - axis - 1)))
    return tuple(lines)


def _integers(given: ArrayLike) -> Array:
    values = np.asarray(given)
    if values.dtype.kind not in "iub":
        if not values.size and values is not given:
            raise TypeError(
                "indices must be integral: the provided empty sequence was inferred as float. Wrap it with "
                "'np.array(indices, dtype=np.intp)'"
            )
        raise TypeError("only int indices permitted")
    return values.astype(int, copy=False)


def _lengths(shape: Shape, order: str) -> tuple[list[int], int]:
    """The lengths of a shape, and its size."""
    if order not in ("C", "F"):
        raise ValueError("only 'C' or 'F' order is permitted")
    lengths = [index(length) for length in (shape if type(shape) is tuple or np.iterable(shape) else (shape,))]
    return lengths, prod(lengths)


def unravel_index(indices: ArrayLike, shape: Shape, order: str = "C") -> tuple[Any, ...]:
    """Flat indexes as an index for each axis."""
    lengths, size = _lengths(shape, order)
    if size >= 2**63:
        raise ValueError("dimensions are too large; arrays and shapes with a total size greater than 'intp' are not "
                         "supported.")  # fmt: skip
    if isinstance(indices, int | np.int64) and 0 <= indices < size:
        rest = np.int64(indices)
    else:
        rest = _integers(indices)
        if (outside := (rest < 0) | (rest >= size)).any():
            raise ValueError(f"index {rest[outside][0]} is out of bounds for array with size {size}")
    if not lengths and rest.ndim:
        raise ValueError("multiple indices are not supported for 0d arrays")
    places = []
    for length in lengths if order == "F" else lengths[::-1]:
        places.append(rest % length)
        rest = rest // length
    return tuple(places if order == "F" else places[::-1])


def ravel_multi_index(multi_index: Any, dims: Shape, mode: Any = "raise", order: str = "C") -> Any:
    """An index for each axis as flat indexes."""
    lengths, size = _lengths(dims, order)
    if not np.iterable(multi_index) or len(multi_index) != len(lengths):
        raise ValueError(f"parameter multi_index must be a sequence of length {len(lengths)}")
    if size >= 2**63:
        raise ValueError("invalid dims: array size defined by dims is larger than the maximum possible size.")
    modes = [mode] * len(lengths) if isinstance(mode, str) else list(mode)
    if len(modes) != len(lengths):
        raise ValueError(f"list of clipmodes has wrong length ({len(modes)} instead of {len(lengths)})")
    axes = list(zip(np.broadcast_arrays(*map(_integers, multi_index)), lengths, modes, strict=True))
    flat = np.int64(0)
    for places, length, rule in axes if order == "C" else axes[::-1]:
        if not size and places.size:
            raise ValueError("cannot unravel if shape has zero entries (is empty).")
        if rule == "wrap":
            places = places % length
        elif rule == "clip":
            places = places.clip(0, length - 1)
        elif rule != "raise":
            raise ValueError(f"clipmode must be one of 'clip', 'raise', or 'wrap' (got {rule!r})")
        elif ((places < 0) | (places >= length)).any():
            raise ValueError("invalid entry in coordinates array")
        flat = flat * length + places
    return flat


def _along_axis(arr: Array, indices: Array, axis: int) -> tuple[Array, ...]:
    axis = normalize_axis(axis, arr.ndim)
    if indices.dtype.kind not in "iu":
        raise IndexError("`indices` must be an integer array")
    if indices.ndim != arr.ndim:
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    last = arr.ndim - 1
    return tuple(
        [
            indices if one == axis else np.arange(length).reshape((length,) + (1,) * (last - one))
            for one, length in enumerate(arr.shape)
        ]
    )


def _check_flat(indices: Array) -> None:
    if indices.ndim != 1:
        raise ValueError("when axis=None, `indices` must have a single dimension.")


def take_along_axis(arr: Array, indices: Array, axis: int | None = -1) -> Array:
    """From each line along an axis, the items that the matching line of `indices` names."""
    arr, indices = np.asarray(arr), np.asarray(indices)
    if axis is None:
        _check_flat(indices)
        arr, axis = arr.ravel(), 0
    return arr[_along_axis(arr, indices, axis)]


def put_along_axis(arr: Array, indices: Array, values: ArrayLike, axis: int | None) -> None:
    """Write to the places that `take_along_axis` reads."""
    if axis is None:
        _check_flat(indices)
        flat = arr.flatten()
        flat[_along_axis(flat, indices, 0)] = values
        arr[...] = flat.reshape(arr.shape)
    else:
        arr[_along_axis(arr, indices, axis)] = values


def top_k(
    a: ArrayLike, k: int, /, *, axis: int | None = -1, mode: str = "largest", sorted: bool = True
) -> tuple[Array, Array]:
    """The `k` largest or smallest items along an axis, always in order, and their indexes."""
    if k < 0:
        raise ValueError(f"k(={k}) provided must be a non-negative integer.")
    if mode not in ("largest", "smallest"):
        raise ValueError(f'mode(="{mode}") must be either "largest" or "smallest".')
    a = np.asarray(a)
    a, axis = (a.ravel(), 0) if axis is None else (a, normalize_axis(axis, a.ndim))
    if k > a.shape[axis]:
        raise ValueError(f"kth(={k - 1}) out of bounds ({a.shape[axis]})")
    order = np.argsort(a, axis, stable=True, descending=mode == "largest").take(np.arange(k), axis)
    return take_along_axis(a, order, axis), order


def extract(condition: ArrayLike, arr: ArrayLike) -> Array:
    """The items for which the condition holds, in a flat array."""
    return np.asarray(arr).ravel().take(flatnonzero(condition))


def _masked(name: str, arr: Array, mask: ArrayLike) -> Array:
    if not isinstance(arr, np.ndarray):
        what = "putmask: first argument must be an array"
        raise TypeError(what if name == "putmask" else f"argument 1 must be numpy.ndarray, not {type(arr).__name__}")
    if np.size(mask) != arr.size:
        raise ValueError(f"{name}: mask and data must be the same size")
    return flatnonzero(mask)


def _fitted(values: ArrayLike, arr: Array) -> Array:
    if isinstance(values, np.ndarray) and not np.can_cast(values.dtype, arr.dtype):
        raise TypeError(f"Cannot cast array data from {values.dtype!r} to {arr.dtype!r} according to the rule 'safe'")
    return np.asarray(values, arr.dtype).ravel()


def place(arr: Array, mask: ArrayLike, vals: ArrayLike) -> None:
    """Write the values, in turn and over again, where the mask is true."""
    places, vals = _masked("place", arr, mask), _fitted(vals, arr)
    if places.size:
        if not vals.size:
            raise ValueError("Cannot insert from an empty array!")
        arr.put(places, vals)


def putmask(a: Array, /, mask: ArrayLike, values: ArrayLike) -> None:
    """Where the mask is true, write the value that has the same flat index, the values being repeated."""
    places, values = _masked("putmask", a, mask), _fitted(values, a)
    if values.size:
        a.put(places, values[places % values.size])


def select(condlist: Any, choicelist: Any, default: ArrayLike = 0) -> Array:
    """At each place, the choice whose condition is the first to hold there."""
    if len(condlist) != len(choicelist):
        raise ValueError("list of cases must be same length as list of conditions")
    if not len(condlist):
        raise ValueError("select with an empty condition list is not possible")
    choices = [item if type(item) in (int, float, complex) else np.asarray(item) for item in (*choicelist, default)]
    try:
        dtype = np.result_type(*choices)
    except TypeError as error:
        raise TypeError(f"Choicelist and default value do not have a common dtype: {error}") from None
    conditions = [np.asarray(condition) for condition in condlist]
    shape = np.broadcast_shapes(*[condition.shape for condition in conditions])
    shape = np.broadcast_shapes(shape, np.broadcast_shapes(*map(np.shape, choices)))
    for at, condition in enumerate(conditions):
        if condition.dtype.kind != "b":
            raise TypeError(f"invalid entry {at} in condlist: should be boolean ndarray")
    result = np.full(shape, choices[-1], dtype)
    for at in reversed(range(len(conditions))):
        np.copyto(result, choices[at], where=conditions[at])
    return result


def piecewise(x: ArrayLike, condlist: Any, funclist: Any, *args: Any, **kw: Any) -> Array:
    """Each function applied where its condition holds. One more function is for where none does."""
    x = np.asarray(x)
    if np.isscalar(condlist) or x.ndim and not isinstance(condlist[0], list | np.ndarray):
        condlist = [condlist]
    conditions = list(np.asarray(condlist, bool))
    count = len(conditions)
    if len(funclist) == count + 1:
        conditions.append(~np.any(conditions, axis=0))
    elif len(funclist) != count:
        raise ValueError(f"with {count} condition(s), either {count} or {count + 1} functions are expected")
    result = np.zeros_like(x)
    for condition, function in zip(conditions, funclist, strict=True):
        if not callable(function):
            result[condition] = function
        elif (items := x[condition]).size:
            result[condition] = function(items, *args, **kw)
    return result
