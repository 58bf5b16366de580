"""Sorting and searching. Every sort is stable."""

from _numpy import normalize_axis, search_sorted, sorted_lanes, sorting_indices
from _numpy_support import Array, ArrayLike, Axis, np, own_method, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["argpartition", "argsort", "lexsort", "partition", "searchsorted", "sort"]

# The kinds of dtype that the kernels turn into keys.
_KEYED = "biufMm"


def _comparable(items: Array) -> list[Any]:
    """A Python value for each item of a lane, with the order that numpy gives the items."""
    values: list[Any] = items.tolist()
    if items.dtype.kind != "c":
        return values
    return [(z.real != z.real, z.imag != z.imag, *[part for part in (z.real, z.imag) if part == part]) for z in values]


def _rows(lanes: Array) -> Array:
    return lanes.reshape(lanes.size // max(lanes.shape[-1], 1), lanes.shape[-1])


def _taken(lanes: Array, indices: Array) -> Array:
    if lanes.ndim == 1:
        return lanes[indices]
    rows = _rows(lanes)
    return rows[np.arange(len(rows))[:, None], _rows(indices)].reshape(lanes.shape)


def _ascending(lanes: Array) -> Array:
    if lanes.dtype.kind not in "cO":
        return sorting_indices(lanes)
    indices = np.empty(lanes.shape, int)
    for place, lane in zip(_rows(indices), _rows(lanes), strict=True):
        place[:] = sorted(range(len(lane)), key=_comparable(lane).__getitem__)
    return indices


def _descending(lanes: Array) -> Array:
    """Ties keep their order here too, and NaNs still come last."""
    indices = lanes.shape[-1] - 1 - _ascending(lanes[..., ::-1])[..., ::-1]
    if lanes.dtype.kind not in "fcMm":
        return indices
    return _taken(indices, sorting_indices(np.isnan(_taken(lanes, indices))))


def _check_options(kind: str | None, order: object, stable: bool | None, descending: bool | None) -> None:
    if order is not None:
        raise ValueError("Cannot specify order when the array has no fields.")
    if kind is None:
        return
    if stable is not None or descending is not None:
        raise ValueError("`kind` and keyword parameters can't be provided at the same time. Use only one of them.")
    if kind[:1].lower() not in ("q", "m", "h", "s"):
        raise ValueError(f"sort kind must be one of 'quick', 'heap', or 'stable' (got {kind!r})")


def _lanes(a: ArrayLike, axis: Axis) -> tuple[Array, int | None]:
    """The array with `axis` last, and the axis to swap back unless that was the last already."""
    a = np.asarray(a)
    if axis is None:
        return a.ravel(), None
    axis = normalize_axis(axis, a.ndim)
    return (a, None) if axis == a.ndim - 1 else (a.swapaxes(axis, -1), axis)


def _is_plain(a: ArrayLike, axis: Axis) -> bool:
    return type(a) is np.ndarray and axis == -1 and a.ndim == 1 and a.dtype.kind in _KEYED


def _laid_out_like(lanes: Array, result: Array, axis: int | None) -> Array:
    if result.ndim == 1:
        return result
    copy = np.empty_like(lanes)
    copy[...] = result
    return copy if axis is None else copy.swapaxes(axis, -1).copy("K")


def argsort(
    a: ArrayLike,
    axis: Axis = -1,
    kind: str | None = None,
    order: object = None,
    *,
    stable: bool | None = None,
    descending: bool | None = None,
) -> Any:
    if _is_plain(a, axis) and kind is order is descending is None:
        return sorting_indices(a)
    _check_options(kind, order, stable, descending)
    if not descending and axis in (0, -1) and (method := own_method(a, "argsort")):
        return method(kind="stable" if stable else kind) if stable or kind else method()
    a = np.asarray(a)
    lanes, axis = _lanes(a if a.ndim else a.ravel(), axis)
    indices = _descending(lanes) if descending else _ascending(lanes)
    return indices if axis is None else indices.swapaxes(axis, -1).copy()


def sort(
    a: ArrayLike,
    axis: Axis = -1,
    kind: str | None = None,
    order: object = None,
    *,
    stable: bool | None = None,
    descending: bool | None = None,
) -> Array:
    if _is_plain(a, axis) and kind is order is stable is descending is None:
        return sorted_lanes(a)
    _check_options(kind, order, stable, descending)
    lanes, axis = _lanes(a, axis)
    # The two zeros of floats are equal but can be told apart, so a stable sort must keep their order.
    minds_zeros = (stable or kind is not None) and lanes.dtype.kind == "f" and np.signbit(lanes[lanes == 0]).any()
    if descending or minds_zeros or lanes.dtype.kind not in _KEYED:
        return _laid_out_like(lanes, _taken(lanes, _descending(lanes) if descending else _ascending(lanes)), axis)
    return _laid_out_like(lanes, sorted_lanes(lanes), axis)


def _check_writeable(a: Array, axis: Axis, verb: str) -> None:
    normalize_axis(axis, a.ndim)
    if not a.flags.writeable:
        raise ValueError(f"{verb} array is read-only")


def sort_in_place(
    a: Array,
    axis: int = -1,
    kind: str | None = None,
    order: object = None,
    *,
    stable: bool | None = None,
    descending: bool | None = None,
) -> None:
    _check_writeable(a, axis, "sort")
    a[...] = sort(a, axis, kind, order, stable=stable, descending=descending)


def _ranks(kth: Any, lanes: Array, kind: str, order: object) -> Array:
    _check_options(None, order, None, None)
    if kind != "introselect":
        raise ValueError(f"select kind must be 'introselect' (got {kind!r})")
    ranks, length = np.asarray(kth), lanes.shape[-1]
    if ranks.dtype.kind not in "iu":
        raise TypeError("Partition index must be integer")
    if ranks.ndim > 1:
        raise ValueError("object too deep for desired array")
    wanted = [rank + length if rank < 0 else rank for rank in ranks.ravel().tolist()]
    for rank in wanted:
        if lanes.size and not 0 <= rank < length:
            raise ValueError(f"kth(={rank}) out of bounds ({length})")
    return np.array(sorted(wanted), int)


def partition(
    a: ArrayLike,
    kth: Any,
    axis: Axis = -1,
    kind: str = "introselect",
    order: object = None,
    descending: bool | None = None,
) -> Array:
    lanes, swapped = _lanes(a, axis)
    ranks = _ranks(kth, lanes, kind, order)
    if descending or lanes.dtype.kind not in _KEYED:
        return sort(a, axis, descending=descending)
    return _laid_out_like(lanes, sorted_lanes(lanes, ranks), swapped)


def partition_in_place(
    a: Array, kth: Any, axis: int = -1, kind: str = "introselect", order: object = None, descending: bool | None = None
) -> None:
    _check_writeable(a, axis, "partition")
    a[...] = partition(a, kth, axis, kind, order, descending)


def argpartition(
    a: ArrayLike,
    kth: Any,
    axis: Axis = -1,
    kind: str = "introselect",
    order: object = None,
    descending: bool | None = None,
) -> Array:
    _ranks(kth, _lanes(a, axis)[0], kind, order)
    return wrapped(argsort(np.asarray(a), axis, descending=descending), a)


def lexsort(keys: Any, axis: int = -1) -> Any:
    arrays = [np.asarray(key) for key in keys]
    if not arrays:
        raise TypeError("need sequence of keys with len > 0 in lexsort")
    if any(key.shape != arrays[0].shape for key in arrays):
        raise ValueError("all keys need to be the same shape")
    if arrays[0].ndim == 0:
        return np.int64(0)
    lanes, swapped = _lanes(arrays[0], axis)
    indices = _ascending(lanes)
    for key in arrays[1:]:
        indices = _taken(indices, _ascending(_taken(_lanes(key, axis)[0], indices)))
    return indices if swapped is None else indices.swapaxes(swapped, -1).copy()


def searchsorted(a: ArrayLike, v: ArrayLike, side: str = "left", sorter: ArrayLike = None) -> Any:
    if side not in ("left", "right"):
        raise ValueError(f"search side must be 'left' or 'right' (got {side!r})")
    if method := own_method(a, "searchsorted"):
        return method(v, side=side, sorter=sorter)
    a, v = np.asarray(a), np.asarray(v)
    if a.ndim != 1:
        raise ValueError(f"object {'too deep' if a.ndim else 'of too small depth'} for desired array")
    if sorter is not None:
        if np.shape(sorter) != a.shape:
            raise ValueError("sorter.size must equal a.size")
        a = a[np.asarray(sorter)]
    if a.dtype != v.dtype:
        try:
            common = np.promote_types(a.dtype, v.dtype)
        except TypeError:
            common = np.dtype(object)
        a, v = a.astype(common, copy=False), v.astype(common, copy=False)
    if a.dtype.kind not in "cO":
        return search_sorted(a, v, side == "right")[()] if v.ndim == 0 else search_sorted(a, v, side == "right")
    import bisect

    find, known = bisect.bisect_right if side == "right" else bisect.bisect_left, _comparable(a)
    return np.array([find(known, value) for value in _comparable(v.ravel())], int).reshape(v.shape)[()]


def extreme_indices_slowly(lanes: Array, is_least: bool) -> Array:
    """`argmax` or `argmin` along the last axis, for items that have no keys."""
    found = []
    for lane in _rows(lanes):
        values = _comparable(lane)
        nans = np.isnan(lane).nonzero()[0] if lanes.dtype.kind == "c" else []
        found.append(nans[0] if len(nans) else (min if is_least else max)(range(len(values)), key=values.__getitem__))
    return np.array(found, int).reshape(lanes.shape[:-1])
