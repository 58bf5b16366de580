"""Joining arrays, and splitting them."""

from _numpy import normalize_axis
from _numpy_axes import as_1d, as_2d, as_3d
from _numpy_support import Array, ArrayLike, DTypeLike, np, own_method, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "append", "array_split", "block", "column_stack", "dsplit", "dstack", "hsplit", "hstack", "split", "stack",
    "unstack", "vsplit", "vstack",
]  # fmt: skip


def _each(convert: Any, arrays: Any) -> list[Array]:
    if not hasattr(arrays, "__getitem__"):
        raise TypeError('arrays to stack must be passed as a "sequence" type such as list or tuple.')
    return [convert(a) for a in arrays]


def vstack(tup: Any, *, dtype: DTypeLike = None, casting: str = "same_kind") -> Array:
    """Arrays joined as rows."""
    return np.concatenate(_each(as_2d, tup), 0, dtype=dtype, casting=casting)


def hstack(tup: Any, *, dtype: DTypeLike = None, casting: str = "same_kind") -> Array:
    """Arrays joined side by side."""
    arrays = _each(as_1d, tup)
    return np.concatenate(arrays, 0 if arrays and arrays[0].ndim == 1 else 1, dtype=dtype, casting=casting)


def dstack(tup: Any) -> Array:
    """Arrays joined along the third axis."""
    return np.concatenate(_each(as_3d, tup), 2)


def column_stack(tup: Any) -> Array:
    """Vectors and matrices joined as columns."""
    return np.concatenate([a if a.ndim > 1 else a.reshape(a.size, 1) for a in _each(np.asarray, tup)], 1)


def stack(
    arrays: Any, axis: int = 0, out: Array = None, *, dtype: DTypeLike = None, casting: str = "same_kind"
) -> Array:
    """Arrays of one shape joined along a new axis."""
    arrays = _each(np.asarray, arrays)
    if not arrays:
        raise ValueError("need at least one array to stack")
    if len({a.shape for a in arrays}) > 1:
        raise ValueError("all input arrays must have the same shape")
    axis = normalize_axis(axis, arrays[0].ndim + 1)
    widen = (slice(None),) * axis + (None,)
    return np.concatenate([a[widen] for a in arrays], axis, out, dtype=dtype, casting=casting)


def unstack(x: Array, /, *, axis: int = 0) -> tuple[Array, ...]:
    """The slices of an array along an axis."""
    if not x.ndim:
        raise ValueError("Input array must be at least 1-d.")
    return tuple(np.moveaxis(x, axis, 0))


def append(arr: ArrayLike, values: ArrayLike, axis: int | None = None) -> Array:
    """A copy with values added at the end."""
    if axis is None:
        return np.concatenate((np.asarray(arr).ravel(), np.asarray(values).ravel()))
    return np.concatenate((np.asarray(arr), values), axis)


def _place_name(place: tuple[int, ...]) -> str:
    return "arrays" + "".join([f"[{at}]" for at in place])


def _survey(nest: Any, place: tuple[int, ...], leaves: list[tuple[tuple[int, ...], int | None]]) -> None:
    """Note the place and dimensions of each block. An empty list has None for its dimensions."""
    if isinstance(nest, tuple):
        raise TypeError(
            f"{_place_name(place)} is a tuple. Only lists can be used to arrange blocks, and np.block does not allow "
            "implicit conversion from tuple to ndarray."
        )
    if not isinstance(nest, list):
        leaves.append((place, np.ndim(nest)))
    elif not nest:
        leaves.append(((*place, 0), None))
    else:
        for at, item in enumerate(nest):
            _survey(item, (*place, at), leaves)


def _assemble(nest: Any, depth: int, ndim: int) -> Array:
    if not depth:
        return np.array(nest, ndmin=ndim)
    return np.concatenate([_assemble(item, depth - 1, ndim) for item in nest], -depth)


def block(arrays: Any) -> Array:
    """One array from nested lists of blocks."""
    leaves: list[tuple[tuple[int, ...], int | None]] = []
    _survey(arrays, (), leaves)
    depth = len(leaves[0][0])
    for place, ndim in leaves:
        if len(place) != depth:
            raise ValueError(
                f"List depths are mismatched. First element was at depth {depth}, but there is an element at depth "
                f"{len(place)} ({_place_name(place[:-1] if ndim is None else place)})"
            )
    for place, ndim in reversed(leaves):
        if ndim is None:
            raise ValueError(f"List at {_place_name(place[:-1])} cannot be empty")
    return _assemble(arrays, depth, max(depth, *[ndim or 0 for _, ndim in leaves]))


def array_split(ary: ArrayLike, indices_or_sections: Any, axis: int = 0) -> list[Array]:
    """Views of the pieces between the given indexes, or of so many nearly equal pieces."""
    a = ary if own_method(ary, "swapaxes") else np.asarray(ary)
    length = a.shape[axis]
    if np.ndim(indices_or_sections):
        cuts = [0, *indices_or_sections, length]
    else:
        count = int(indices_or_sections)
        if count <= 0:
            raise ValueError("number sections must be larger than 0.")
        size, longer = divmod(length, count)
        cuts = [at * size + min(at, longer) for at in range(count + 1)]
    before = (slice(None),) * (axis % a.ndim)
    spans = map(slice, cuts[:-1], cuts[1:], strict=True)
    return [wrapped(a[*before, span] if before else a[span], ary) for span in spans]


def split(ary: Array, indices_or_sections: Any, axis: int = 0) -> list[Array]:
    """Like `array_split`, but a number of pieces must divide the length."""
    if not np.ndim(indices_or_sections) and np.shape(ary)[axis] % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def _check_dimensions(ary: Array, name: str, least: int) -> None:
    if np.ndim(ary) < least:
        raise ValueError(f"{name} only works on arrays of {least} or more dimensions")


def hsplit(ary: Array, indices_or_sections: Any) -> list[Array]:
    """`split` between columns."""
    _check_dimensions(ary, "hsplit", 1)
    return split(ary, indices_or_sections, int(np.ndim(ary) > 1))


def vsplit(ary: Array, indices_or_sections: Any) -> list[Array]:
    """`split` between rows."""
    _check_dimensions(ary, "vsplit", 2)
    return split(ary, indices_or_sections, 0)


def dsplit(ary: Array, indices_or_sections: Any) -> list[Array]:
    """`split` along the third axis."""
    _check_dimensions(ary, "dsplit", 3)
    return split(ary, indices_or_sections, 2)
