"""Taking, putting, repeating and counting items by their indices."""

from _numpy import normalize_axis, repeated_indices, tally
from _numpy_support import Array, ArrayLike, Axis, np, own_method, stored_in, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["bincount", "choose", "compress", "copyto", "nonzero", "put", "repeat", "take"]


def _refused_cast(source: Any, target: Any, casting: str) -> TypeError:
    return TypeError(f"Cannot cast array data from {source!r} to {target!r} according to the rule {casting!r}")


def _integers(values: ArrayLike, *, takes_floats: bool = True) -> Array:
    """As `int64`. An array must be of integers already; Python's floats are cut if `takes_floats`."""
    array = np.asarray(values)
    is_lenient = type(values) is not np.ndarray and (takes_floats or not array.size)
    if array.dtype.kind not in "iub" and not is_lenient:
        raise _refused_cast(array.dtype, np.dtype(int), "safe")
    return array.astype(int, copy=False)


def _within(indices: Array, length: int, mode: str) -> Array:
    if mode == "raise":
        return indices
    if mode not in ("wrap", "clip"):
        raise ValueError(f"clipmode must be one of 'clip', 'raise', or 'wrap' (got {mode!r})")
    return np.asarray(indices % max(length, 1) if mode == "wrap" else indices.clip(0, length - 1))


def _along(a: ArrayLike, axis: Axis) -> tuple[Array, int]:
    a = np.asarray(a)
    if axis is None or a.ndim == 0:
        a = a.ravel()
    return a, normalize_axis(axis or 0, a.ndim)


def _picked(a: Array, indices: Array, axis: int) -> Any:
    """The items at those indices along an axis, in C's order."""
    if axis == 0 and a.ndim == 1:
        return a[indices]
    return np.asarray(a[(slice(None),) * axis + (indices,)], order="C")


def take(a: ArrayLike, indices: ArrayLike, axis: Axis = None, out: Array = None, mode: str = "raise") -> Any:
    is_plain = type(a) is type(indices) is np.ndarray and axis is out is None and mode == "raise"
    if is_plain and a.ndim == 1 and a.size and indices.dtype.kind == "i":
        return a[indices]
    if out is None and mode == "raise" and (method := own_method(a, "take")):
        return method(indices) if axis is None else method(indices, axis=axis)
    a, axis = _along(a, axis)
    indices = _integers(indices)
    if indices.size and not a.shape[axis]:
        raise IndexError("cannot do a non-empty take from an empty axes.")
    return stored_in(out, _picked(a, _within(indices, a.shape[axis], mode), axis))


def put(a: Array, ind: ArrayLike, v: ArrayLike, mode: str = "raise") -> None:
    if type(a) is not np.ndarray:
        raise TypeError(f"argument 1 must be numpy.ndarray, not {type(a).__name__}")
    a.flat[_within(_integers(ind).ravel(), a.size, mode)] = v


def repeat(a: ArrayLike, repeats: ArrayLike, axis: Axis = None) -> Any:
    if axis is None and (method := own_method(a, "repeat")):
        return method(repeats)
    a, axis = _along(a, axis)
    counts, length = _integers(repeats), a.shape[axis]
    if counts.ndim > 1:
        raise ValueError("object too deep for desired array")
    if counts.size != 1 and counts.size != length:
        raise ValueError(f"operands could not be broadcast together with shape ({length},) ({counts.size},)")
    if counts.size and counts.min() < 0:
        raise ValueError(
            "repeats may not contain negative values" if counts.size > 1 else "negative dimensions are not allowed"
        )
    if counts.size != 1:
        is_huge = counts.sum(dtype=float) > 2**62
        return _picked(a, repeated_indices(counts, 2**62 if is_huge else counts.sum()), axis)
    before, after, times = a.shape[:axis], a.shape[axis + 1 :], counts.item()
    result = np.empty((*before, length * times, *after), a.dtype)
    result.reshape(*before, length, times, *after)[...] = a[(slice(None),) * (axis + 1) + (None,)]
    return result


def compress(condition: ArrayLike, a: ArrayLike, axis: Axis = None, out: Array = None) -> Any:
    condition = np.asarray(condition)
    if condition.ndim != 1:
        raise ValueError("condition must be a 1-d array")
    return wrapped(take(np.asarray(a), condition.nonzero()[0], axis, out), a)


def compress_method(a: Array, condition: ArrayLike, axis: Axis = None, out: Array = None) -> Any:
    return compress(condition, a, axis, out)


def choose(a: ArrayLike, choices: Any, out: Array = None, mode: str = "raise") -> Any:
    choices = [choice if isinstance(choice, int | float | complex) else np.asarray(choice) for choice in choices]
    if not choices:
        raise ValueError("0-length sequence.")
    numbers = _within(_integers(np.asarray(a)), len(choices), mode)
    if numbers.size and (numbers.min() < 0 or numbers.max() >= len(choices)):
        raise ValueError("invalid entry in choice array")
    result = np.empty(np.broadcast_shapes(numbers.shape, *map(np.shape, choices)), np.result_type(*choices))
    for number, choice in enumerate(choices):
        copyto(result, choice, where=numbers == number)
    if out is not None:
        return stored_in(out, result.astype(out.dtype))
    return result if result.ndim else result[()]


def nonzero(a: ArrayLike) -> Any:
    return np.asarray(a).nonzero()


def copyto(dst: Array, src: ArrayLike, casting: str = "same_kind", where: ArrayLike = True) -> None:
    if type(dst) is not np.ndarray:
        raise TypeError(f"copyto() argument 1 must be a numpy.ndarray, not {type(dst).__name__}")
    is_weak = type(src) in (int, float, complex) and dst.dtype.kind in "biufcO"
    source = np.asarray(src, np.result_type(dst.dtype, src) if is_weak else None)
    if not np.can_cast(source.dtype, dst.dtype, casting):
        raise _refused_cast(source.dtype, dst.dtype, casting)
    if where is True:
        dst[...] = source
        return
    mask = np.asarray(where, None if type(where) is np.ndarray else bool)
    if mask.dtype != bool:
        raise _refused_cast(mask.dtype, np.dtype(bool), "safe")
    mask = np.broadcast_to(mask, dst.shape)
    dst[mask] = np.broadcast_to(source, dst.shape)[mask] if source.ndim else source


def bincount(x: ArrayLike, /, weights: ArrayLike = None, minlength: int = 0) -> Array:
    bins = x if type(x) is np.ndarray and x.dtype.type is np.int64 else _integers(x, takes_floats=False)
    if bins.ndim != 1:
        raise ValueError(f"object {'too deep' if bins.ndim else 'of too small depth'} for desired array")
    if minlength < 0:
        raise ValueError("'minlength' must not be negative")
    if not bins.size:
        return np.zeros(minlength, int)
    if bins.min() < 0:
        raise ValueError("'list' argument must have no negative elements")
    if weights is not None:
        weights = np.asarray(weights).astype(float, casting="safe", copy=False)
        if weights.ndim != 1:
            raise ValueError("object too deep for desired array")
    return tally(bins, weights, max(bins.max().item() + 1, minlength))
