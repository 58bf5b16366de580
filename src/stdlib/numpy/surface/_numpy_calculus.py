"""Differences, sums and interpolation over sampled values."""

from bisect import bisect
from math import isfinite

from _numpy import normalize_axis
from _numpy_axes import as_1d, named_axes
from _numpy_ranges import along
from _numpy_support import Array, ArrayLike, Axis, DTypeLike, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["cumulative_prod", "cumulative_sum", "diff", "ediff1d", "gradient", "interp", "trapezoid", "unwrap"]


def diff(a: ArrayLike, n: int = 1, axis: int = -1, prepend: ArrayLike = None, append: ArrayLike = None) -> Any:
    """The differences of neighbours along an axis, taken `n` times."""
    if n == 0:
        return a
    if n < 0:
        raise ValueError(f"order must be non-negative but got {n!r}")
    a = np.asarray(a)
    if not a.ndim:
        raise ValueError("diff requires input that is at least one dimensional")
    axis = normalize_axis(axis, a.ndim)
    if prepend is not None or append is not None:
        edge = (*a.shape[:axis], 1, *a.shape[axis + 1 :])
        parts = [np.asarray(part) for part in (prepend, a, append) if part is not None]
        a = np.concatenate([part if part.ndim else np.broadcast_to(part, edge) for part in parts], axis)
    before = (slice(None),) * axis
    for _ in range(n):
        a = a[*before, 1:] != a[*before, :-1] if a.dtype.kind == "b" else a[*before, 1:] - a[*before, :-1]
    return a


def ediff1d(ary: ArrayLike, to_end: ArrayLike = None, to_begin: ArrayLike = None) -> Array:
    """The differences of neighbours in the flattened array, between optional ends."""
    items = np.asarray(ary).ravel()
    parts = []
    for name, end in (("to_begin", to_begin), ("to_end", to_end)):
        if end is not None and not np.can_cast(np.asarray(end).dtype, items.dtype, "same_kind"):
            raise TypeError(f"dtype of `{name}` must be compatible with input `ary` under the `same_kind` rule.")
        parts.append(np.ravel([] if end is None else end))
    steps = items[1:] - items[:-1]
    return np.concatenate((parts[0].astype(steps.dtype), steps, parts[1].astype(steps.dtype)))


def _running(ufunc: Any, x: ArrayLike, axis: int | None, dtype: DTypeLike, out: Array, include_initial: bool) -> Array:
    x = as_1d(x)
    if axis is None and x.ndim > 1:
        raise ValueError("For arrays which have more than one dimension ``axis`` argument is required.")
    axis = normalize_axis(axis or 0, x.ndim)
    if not include_initial:
        return ufunc.accumulate(x, axis, dtype, out)
    result = ufunc.accumulate(x, axis, out.dtype if dtype is None and out is not None else dtype)
    start = np.full((*x.shape[:axis], 1, *x.shape[axis + 1 :]), ufunc.identity, result.dtype)
    return np.concatenate((start, result), axis, out)


def cumulative_sum(
    x: ArrayLike,
    /,
    *,
    axis: int | None = None,
    dtype: DTypeLike = None,
    out: Array = None,
    include_initial: bool = False,
) -> Array:
    """The running sums, after a zero if `include_initial`."""
    return _running(np.add, x, axis, dtype, out, include_initial)


def cumulative_prod(
    x: ArrayLike,
    /,
    *,
    axis: int | None = None,
    dtype: DTypeLike = None,
    out: Array = None,
    include_initial: bool = False,
) -> Array:
    """The running products, after a one if `include_initial`."""
    return _running(np.multiply, x, axis, dtype, out, include_initial)


def _steps(spacing: ArrayLike, length: int) -> Any:
    """The one step between samples or, if they differ, all of them."""
    places = np.asarray(spacing)
    if not places.ndim:
        return spacing
    if places.ndim != 1:
        raise ValueError("distances must be either scalars or 1d")
    if len(places) != length:
        raise ValueError("when 1d, distances must match the length of the corresponding dimension")
    steps = diff(places)
    if places.dtype.kind in "iu":
        # Taken as integers, which is exact, and without the wrapping of their dtype.
        steps = diff(places.astype(object)).astype(float)
    return steps[0] if (steps == steps[0]).all() else steps


def _slopes(f: Array, out: Array, step: Any, edge_order: int) -> None:
    """Write the slopes along the first axis. Each is that of the parabola through three neighbours."""
    uneven = np.ndim(step) > 0
    if uneven:
        back, ahead = along(step[:-1], 0, f.ndim), along(step[1:], 0, f.ndim)
        both = back + ahead
        out[1:-1] = (
            -ahead / (back * both) * f[:-2] + (ahead - back) / (back * ahead) * f[1:-1] + back / (ahead * both) * f[2:]
        )
    else:
        out[1:-1] = (f[2:] - f[:-2]) / (2.0 * step)
    if edge_order == 1:
        out[0] = (f[1] - f[0]) / (step[0] if uneven else step)
        out[-1] = (f[-1] - f[-2]) / (step[-1] if uneven else step)
    elif uneven:
        near, far, both = step[0], step[1], step[0] + step[1]
        out[0] = -(2.0 * near + far) / (near * both) * f[0] + both / (near * far) * f[1] - near / (far * both) * f[2]
        near, far, both = step[-1], step[-2], step[-1] + step[-2]
        out[-1] = near / (far * both) * f[-3] - both / (far * near) * f[-2] + (2.0 * near + far) / (near * both) * f[-1]
    else:
        out[0] = -1.5 / step * f[0] + 2.0 / step * f[1] + -0.5 / step * f[2]
        out[-1] = 0.5 / step * f[-3] + -2.0 / step * f[-2] + 1.5 / step * f[-1]


def gradient(f: ArrayLike, *varargs: ArrayLike, axis: Axis = None, edge_order: int = 1) -> Any:
    """The slope at each sample, along each of the axes."""
    f = np.asarray(f)
    axes = range(f.ndim) if axis is None else named_axes(axis, f.ndim)
    if not varargs or len(varargs) == 1 and not np.ndim(varargs[0]):
        steps = list(varargs or (1.0,)) * len(axes)
    elif len(varargs) == len(axes):
        steps = [_steps(spacing, f.shape[one]) for spacing, one in zip(varargs, axes, strict=True)]
    else:
        raise TypeError("invalid number of arguments")
    if edge_order > 2:
        raise ValueError("'edge_order' greater than 2 not supported")
    if f.dtype.kind in "iuM":
        f = f.astype(str(f.dtype).replace("datetime", "timedelta") if f.dtype.kind == "M" else float)
    results = []
    for one, step in zip(axes, steps, strict=True):
        if f.shape[one] <= edge_order:
            raise ValueError(
                "Shape of array too small to calculate a numerical gradient, "
                "at least (edge_order + 1) elements are required."
            )
        results.append(np.empty_like(f, f.dtype if f.dtype.kind in "fcm" else float))
        _slopes(f.swapaxes(0, one), results[-1].swapaxes(0, one), step, edge_order)
    return results[0] if len(results) == 1 else tuple(results)


def trapezoid(y: ArrayLike, x: ArrayLike = None, dx: ArrayLike = 1.0, axis: int = -1) -> Any:
    """The integral by the trapezoidal rule."""
    y = np.asarray(y)
    if not -y.ndim <= axis < y.ndim:
        raise IndexError("list assignment index out of range")
    if x is not None:
        dx = along(diff(x), axis, y.ndim) if np.ndim(x) == 1 else diff(x, axis=axis)
    before = (slice(None),) * (axis % y.ndim)
    return (dx * (y[*before, 1:] + y[*before, :-1]) / 2.0).sum(axis)


def unwrap(p: ArrayLike, discont: float | None = None, axis: int = -1, *, period: float = 6.283185307179586) -> Array:
    """A signal with multiples of `period` added, so that it has no large jumps."""
    p = np.asarray(p)
    dtype = np.result_type(p, period)
    if dtype.kind in "ucO":
        raise TypeError(f"ufunc '_unwrap' did not contain a loop with signature matching types {dtype}")
    steps = diff(p.astype(dtype), axis=axis)
    half, exact = (period // 2, period % 2 == 0) if dtype.kind in "iu" else (period / 2, True)
    wrapped = (steps + half) % period - half
    if exact:
        wrapped[(wrapped == -half) & (steps > 0)] = half
    corrections = wrapped - steps
    corrections[abs(steps) < (period / 2 if discont is None else float(discont))] = 0
    result = p.astype(dtype)
    result[*(slice(None),) * (axis % p.ndim), 1:] += corrections.cumsum(axis).astype(dtype)
    return result


def _numbers(given: ArrayLike, dtype: type) -> Array:
    if isinstance(given, np.ndarray) and given.dtype.kind not in "fi" and not np.can_cast(given.dtype, dtype):
        wanted = np.dtype(dtype)
        raise TypeError(f"Cannot cast array data from {given.dtype!r} to {wanted!r} according to the rule 'safe'")
    return np.asarray(given, dtype)


def _between(x: Array, xp: Array, fp: Array, below: Array, by_reciprocal: bool) -> Array:
    """The straight line from each point `below` to the next, at `x`."""
    above = np.minimum(below + 1, len(xp) - 1)
    x0, x1, y0, y1 = xp[below], xp[above], fp[below], fp[above]
    with np.errstate(all="ignore"):
        slopes = (y1 - y0) * (1.0 / (x1 - x0)) if by_reciprocal else (y1 - y0) / (x1 - x0)
        y = np.where((x == x0) | (below == above), y0, slopes * (x - x0) + y0)
        if (lost := y != y).any():
            # An infinite end can spoil the sum from one side and not from the other.
            again = slopes * (x - x1) + y1
            y = np.where(lost & (x != x0), np.where((again != again) & (y0 == y1), y0, again), y)
    return y


def _one_interpolation(x: float, xp: list[float], fp: list[float]) -> float | None:
    """`interp` at one place between a few points in order, or None if it is no such case."""
    above = bisect(xp, x)
    if not 0 < above < len(xp) or not isfinite(sum(xp) + sum(fp)) or xp != sorted(xp):
        return None
    start, base = xp[above - 1], fp[above - 1]
    y = base if x == start else (fp[above] - base) / (xp[above] - start) * (x - start) + base
    return y if isfinite(y) else None


def _plain_interpolation(x: Array, xp: Array, fp: Array) -> Any:
    """`interp` for finite real points in strictly increasing order, or None for any others."""
    widths, rises = xp[1:] - xp[:-1], fp[1:] - fp[:-1]
    if not (len(widths) and widths.min() > 1e-100 and abs(rises).max() < 1e100 and xp[-1] - xp[0] < 1e100):
        return None
    inside = np.minimum(np.maximum(x, xp[0]), xp[-1])
    below = xp.searchsorted(inside, "right") - 1
    start, base = xp[below], fp[below]
    line = (rises / widths).take(below, mode="clip") * (inside - start) + base
    return np.where(inside == start, base, line)[()]


def interp(
    x: ArrayLike, xp: ArrayLike, fp: ArrayLike, left: Any = None, right: Any = None, period: float | None = None
) -> Any:
    """The values at `x` of the straight lines that join the points `(xp, fp)`."""
    is_complex = np.iscomplexobj(fp)
    x, xp, fp = _numbers(x, float), _numbers(xp, float), _numbers(fp, complex if is_complex else float)
    if period == 0:
        raise ValueError("period must be a non-zero value")
    if xp.ndim != 1 or fp.ndim != 1:
        problem = f"object {'too deep' if max(xp.ndim, fp.ndim) > 1 else 'of too small depth'} for desired array"
        raise ValueError(problem if period is None else "Data points must be 1-D sequences")
    if len(xp) != len(fp):
        raise ValueError("fp and xp are not of the same length" + ("." if period is None else ""))
    if not len(xp) and x.size:
        raise ValueError("array of sample points is empty")
    if not x.size:
        return np.empty(x.shape, fp.dtype)
    if not x.ndim and len(xp) < 100 and period is None and not is_complex:
        if (one := _one_interpolation(x.item(), xp.tolist(), fp.tolist())) is not None:
            return np.float64(one)
    if left is right is period is None and not is_complex and np.isfinite(fp).all() and np.isfinite(xp).all():
        if (plain := _plain_interpolation(x, xp, fp)) is not None:
            return plain
    shape, x = x.shape, x.ravel()
    if period is not None:
        period, left, right = abs(period), None, None
        x, order = x % period, (xp % period).argsort()
        xp, fp = xp[order] % period, fp[order]
        xp, fp = np.concatenate((xp[-1:] - period, xp, xp[:1] + period)), np.concatenate((fp[-1:], fp, fp[:1]))
    early, late = x < xp[0], x > xp[-1]
    if not (xp[1:] >= xp[:-1]).all() and not (early | late).all():
        raise unsupported("interp between points whose xp do not increase")
    below = np.maximum(xp.searchsorted(x, "right") - 1, 0)
    y = _between(x, xp, fp.real, below, is_complex).astype(fp.dtype)
    if is_complex:
        y.imag = _between(x, xp, fp.imag, below, True)
    y[early] = fp[0] if left is None else left
    y[late] = fp[-1] if right is None else right
    if len(xp) > 1:
        y[x != x] = np.nan
    return y.reshape(shape)[()]
