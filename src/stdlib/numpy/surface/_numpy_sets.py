"""Distinct items, and arrays as sets."""

from operator import index

from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["intersect1d", "isin", "setdiff1d", "setxor1d", "union1d", "unique", "unique_values"]


def _run_starts(ordered: Array, equal_nan: bool) -> Array:
    """Whether each sorted item, or row, differs from the one before."""
    starts = np.ones(len(ordered), bool)
    differs = ordered[1:] != ordered[:-1]
    starts[1:] = differs if ordered.ndim == 1 else differs.any(1)
    if equal_nan and ordered.dtype.kind in "fcmM" and ordered.size and ordered[-1] != ordered[-1]:
        starts[(ordered != ordered).argmax() + 1 :] = False
    return starts


def unique(
    ar: ArrayLike,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    *,
    equal_nan: bool = True,
    sorted: bool = True,
) -> Any:
    """The distinct items, or slices along an axis, always in order."""
    a = np.asarray(ar)
    if axis is not None and not -a.ndim <= index(axis) < a.ndim:
        raise np.exceptions.AxisError(axis, a.ndim)
    if axis is None or a.ndim == 1:
        items, shape = a.ravel(), a.shape
        order = items.argsort(kind="stable") if return_index or return_inverse else None
        ordered = np.sort(items) if order is None else items[order]
        starts = _run_starts(ordered, equal_nan)
        results = [ordered[starts]]
    else:
        if a.dtype.kind == "O":
            raise TypeError("The axis argument to unique is not supported for dtype object")
        slices, shape = np.moveaxis(a, axis, 0), (a.shape[axis],)
        rows = slices.reshape(len(slices), a.size // max(len(slices), 1))
        order = np.lexsort(rows.T[::-1]) if rows.size else np.arange(len(rows))
        starts = _run_starts(rows[order], False)
        results = [np.moveaxis(slices[order[starts]], 0, axis)]
    if return_index and order is not None:
        results.append(order[starts])
    if return_inverse:
        inverse = np.empty(len(starts), int)
        inverse[order] = starts.cumsum() - 1
        results.append(inverse.reshape(shape))
    if return_counts:
        bounds = np.concatenate((starts.nonzero()[0], [len(starts)]))
        results.append(bounds[1:] - bounds[:-1])
    return results[0] if len(results) == 1 else tuple(results)


def unique_values(x: ArrayLike) -> Array:
    """The distinct items, with every NaN distinct. numpy promises no order; here they are sorted."""
    return unique(x, equal_nan=False)


def isin(
    element: ArrayLike,
    test_elements: ArrayLike,
    assume_unique: bool = False,
    invert: bool = False,
    *,
    kind: str | None = None,
) -> Array:
    """Whether each item is among `test_elements`."""
    a, known = np.asarray(element), np.asarray(test_elements).ravel()
    if kind not in (None, "sort", "table"):
        raise ValueError(f"Invalid kind: '{kind}'. Please use None, 'sort' or 'table'.")
    kinds = a.dtype.kind + known.dtype.kind
    if kind == "table" and kinds.strip("iub"):
        raise ValueError(
            "The 'table' method is only supported for boolean or integer arrays. Please select 'sort' or None for kind."
        )
    if kind == "table" and kinds[1] == "i" and known.size:
        if int(known.max()) - int(known.min()) > np.iinfo(known.dtype).max:
            raise RuntimeError(
                "You have specified kind='table', but the range of values in `ar2` or `ar1` exceed the maximum "
                "integer of the datatype. Please set `kind` to None or 'sort'."
            )
    items = a.ravel()
    if len(known) < 10 or "O" in kinds or len(known) < 10 * len(items) ** 0.145 and kinds[0] != kinds[1]:
        found = np.zeros(len(items), bool)
        for at in range(len(known)):
            found |= items == known[at : at + 1]
    elif kinds in ("iu", "ui"):
        members = set(known.tolist())
        found = np.array([item in members for item in items.tolist()], bool)
    else:
        common = np.result_type(items, known)
        known, items = np.sort(known.astype(common, copy=False)), items.astype(common, copy=False)
        found = known.take(known.searchsorted(items), mode="clip") == items
    return (~found if invert else found).reshape(a.shape)


def _distinct(a: ArrayLike, assume_unique: bool) -> Array:
    return np.asarray(a).ravel() if assume_unique else unique(a)


def intersect1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False, return_indices: bool = False) -> Any:
    """The sorted items that are in both and, if asked, where each first stands in either."""
    ar1, ar2 = np.asarray(ar1), np.asarray(ar2)
    common = np.result_type(ar1, ar2)
    if common.kind == "f" and ar1.dtype.kind + ar2.dtype.kind in ("iu", "ui"):
        # No dtype holds both, but either holds what they share.
        shared, *places = intersect1d(ar1.astype(object), ar2.astype(object), assume_unique, True)
        return (shared.astype(ar1.dtype), *places) if return_indices else shared.astype(ar1.dtype)
    ar1, ar2 = ar1.astype(common, copy=False), ar2.astype(common, copy=False)
    first, second = _distinct(ar1, assume_unique), _distinct(ar2, assume_unique)
    both = np.concatenate((first, second))
    order = both.argsort(kind="stable")
    both = both[order]
    twins = both[1:] == both[:-1]
    if not return_indices:
        return both[:-1][twins]
    in_first, in_second = order[:-1][twins], order[1:][twins] - len(first)
    if not assume_unique:
        in_first, in_second = unique(ar1, True)[1][in_first], unique(ar2, True)[1][in_second]
    return both[:-1][twins], in_first, in_second


def union1d(ar1: ArrayLike, ar2: ArrayLike) -> Array:
    """The sorted items that are in either."""
    return unique(np.concatenate((np.ravel(ar1), np.ravel(ar2))))


def setdiff1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False) -> Array:
    """The distinct items of the first that are not in the second."""
    first = _distinct(ar1, assume_unique)
    return first[isin(first, ar2, invert=True)]


def setxor1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False) -> Array:
    """The sorted items that are in just one."""
    both = np.sort(np.concatenate((_distinct(ar1, assume_unique), _distinct(ar2, assume_unique))))
    alone = _run_starts(both, False)
    alone[:-1] = alone[:-1] & alone[1:]
    return both[alone]
