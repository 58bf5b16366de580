"""Random integers, choices and shuffles, as `Generator` and `RandomState` share them."""

from _numpy_streams import bounded, draw, orders
from _numpy_support import Array, ArrayLike, DTypeLike, Shape, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _numpy_streams import Stream


def _whole_numbers(bound: ArrayLike) -> Any:
    """An int, or else an array of integers: of Python's own, unless they fit a dtype already."""
    if isinstance(bound, (int, np.integer)):
        return int(bound)
    array = np.asarray(bound)
    if array.ndim == 0:
        return int(bound)
    if array.dtype.kind in "iu":
        return array
    return np.array([int(item) for item in np.asarray(bound, object).flat], object).reshape(array.shape)


def _wrapped(numbers: Any) -> Array:
    """Integers modulo 2**64."""
    is_narrow = isinstance(numbers, np.ndarray) and numbers.dtype.kind != "O"
    return numbers.astype(np.uint64) if is_narrow else np.array(numbers % 2**64, np.uint64)


def integers(
    stream: Stream, is_legacy: bool, low: ArrayLike, high: ArrayLike, size: Shape, dtype: DTypeLike, is_closed: bool
) -> Any:
    """Integers of any dtype from `low` up to `high`, which counts only if `is_closed`."""
    given, dtype = dtype, np.dtype(dtype)
    if dtype.kind not in "biu":
        raise TypeError(f"Unsupported dtype {dtype!r} for {'randint' if is_legacy else 'integers'}")
    if size is not None and np.prod(size) == 0:
        return np.empty(size, dtype)
    low, high = _whole_numbers(low), _whole_numbers(high)
    is_single = isinstance(low, int) and isinstance(high, int)
    width = 1 if dtype.kind == "b" else 8 * dtype.itemsize
    least = -(2 ** (width - 1)) if dtype.kind == "i" else 0
    if low < least if is_single else np.any(low < least):
        raise ValueError(f"low is out of bounds for {dtype}")
    if high > least + 2**width - is_closed if is_single else np.any(high > least + 2**width - is_closed):
        raise ValueError(f"high is out of bounds for {dtype}")
    is_empty = low > high if is_closed else low >= high
    if is_empty if is_single else is_empty.any():
        empty = ("low > high", "high < 0") if is_closed else ("low >= high", "high <= 0")
        raise ValueError(empty[not np.any(low)])
    if is_single and size is None and low >= -(2**62) and high < 2**62:
        drawn = bounded(stream, is_legacy, width, None, low, high - low - (not is_closed))
        return given(drawn) if given is int or given is bool else dtype.type(drawn)
    low = _wrapped(low)
    most = np.subtract(np.subtract(_wrapped(high), low), not is_closed)
    drawn = bounded(stream, is_legacy, width, size, low, most).astype(dtype, copy=False)
    if size is None and is_single:
        return drawn.item() if given is int or given is bool else drawn[()]
    return drawn


def checked_chances(p: ArrayLike, population: int, is_legacy: bool) -> Array:
    len(p)
    is_coarse = isinstance(p, np.ndarray) and p.dtype == np.float32
    chances = np.asarray(p, np.float64)
    quote, subject = ("'", "probabilities") if is_legacy else ("", "Probabilities")
    if chances.ndim != 1:
        raise ValueError(f"{quote}p{quote} must be 1-dimensional")
    if len(chances) != population:
        raise ValueError(f"{quote}a{quote} and {quote}p{quote} must have same size")
    total = float(chances.sum())
    if total != total:
        raise ValueError(f"{subject} contain NaN")
    if population and chances.min() < 0:
        raise ValueError(f"{subject} are not non-negative")
    # The tolerance is the root of the precision.
    if abs(total - 1) > (2**-11.5 if is_coarse else 2**-26):
        advice = "" if is_legacy else ". See Notes section of docstring for more information."
        raise ValueError(f"{subject} do not sum to 1{advice}")
    return chances


def weighted_indices(stream: Stream, chances: Array, size: Shape) -> Any:
    bounds = chances.cumsum()
    bounds /= bounds[-1]
    return bounds.searchsorted(draw(stream, False, "random", size), "right")


def distinct_weighted_indices(stream: Stream, chances: Array, count: int) -> Array:
    """Draws as many as are missing, keeps the first of each, and goes on among the rest."""
    if np.count_nonzero(chances) < count:
        raise ValueError("Fewer non-zero entries in p than size")
    chances = chances.copy()
    found: dict[int, None] = {}
    for _ in range(count):
        fresh = weighted_indices(stream, chances, count - len(found))
        chances[fresh] = 0
        found |= dict.fromkeys(fresh.tolist())
        if len(found) == count:
            break
    return np.array(list(found), np.int64)


def shuffle(stream: Stream, items: Any, axis: int) -> None:
    count = len(items)
    if isinstance(items, np.ndarray):
        if not items.flags.writeable:
            raise ValueError("array is read-only")
        lines = items.swapaxes(0, axis)
        if lines.size:
            lines[...] = lines[orders(stream, len(lines))]
    elif axis != 0:
        raise NotImplementedError("Axis argument is only supported on ndarray objects")
    elif type(items) is list:
        items[:] = [items[index] for index in orders(stream, count).tolist()]
    else:
        from collections.abc import Sequence

        if not isinstance(items, Sequence):
            warn(
                f"you are shuffling a '{type(items).__name__}' object which is not a subclass of 'Sequence'; "
                "`shuffle` is not guaranteed to behave correctly. E.g., non-numpy array/tensor objects with view "
                "semantics may contain duplicates after shuffling.",
                UserWarning,
            )
        for last in range(count - 1, 0, -1):
            other = bounded(stream, True, 64, None, 0, last)
            items[last], items[other] = items[other], items[last]
