"""`pad`."""

from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["pad"]

# The keyword that each mode takes.
_KEYWORDS = {
    "constant": "constant_values", "linear_ramp": "end_values", "maximum": "stat_length", "mean": "stat_length",
    "median": "stat_length", "minimum": "stat_length", "reflect": "reflect_type", "symmetric": "reflect_type",
    "edge": None, "wrap": None, "empty": None,
}  # fmt: skip
_STATISTICS = {"maximum": "max", "minimum": "min", "mean": "mean", "median": "median"}


def _pairs(value: Any, ndim: int, counts: bool = False) -> list[Any]:
    """A value for before and one for after, for each axis."""
    if value is None or type(value) is int and value >= 0 and (counts or not value):
        return [(value, value)] * ndim
    given = np.array(value)
    if counts:
        given = np.round(given).astype(int)
        if given.size and given.min() < 0:
            raise ValueError("index can't contain negative values")
    if given.ndim < 3 and given.size in (1, 2) and given.shape != (2, 1):
        items = given.ravel().tolist() if counts else given.ravel()
        return [(items[0], items[-1])] * ndim
    return list(np.broadcast_to(given, (ndim, 2)).tolist())


def _widths(pad_width: Any, ndim: int) -> list[Any]:
    if isinstance(pad_width, dict):
        by_axis = [(0, 0)] * ndim
        for axis, width in pad_width.items():
            by_axis[axis] = width if isinstance(width, tuple) else (width, width)
        pad_width = by_axis
    if type(pad_width) is not int and np.asarray(pad_width).dtype.kind != "i":
        raise TypeError("`pad_width` must be of integral type.")
    return _pairs(pad_width, ndim, True)


def _mirror(line: Array, start: int, stop: int, with_edge: bool, odd: bool) -> None:
    """Fill a line outside `start:stop` with reflections, each of what is filled so far."""
    skip = 0 if with_edge else 1
    period = stop - start - skip
    while start > 0 or stop < len(line):
        reach = (stop - start - skip) // period * period
        left, right = min(reach, start), min(reach, len(line) - stop)
        image = line[start + skip : start + skip + left][::-1]
        line[start - left : start] = 2 * line[start : start + 1] - image if odd else image
        image = line[stop - skip - right : stop - skip][::-1]
        line[stop : stop + right] = 2 * line[stop - 1 : stop] - image if odd else image
        start, stop = start - left, stop + right


def _statistic(part: Array, mode: str, axis: int) -> Array:
    if not len(part) and mode in ("maximum", "minimum"):
        raise ValueError("stat_length of 0 yields no value for padding")
    value = getattr(np, _STATISTICS[mode])(part.swapaxes(0, axis), axis=axis, keepdims=True).swapaxes(0, axis)
    return value.round() if part.dtype.kind in "iu" else value


def _fill(line: Array, start: int, stop: int, mode: str, setting: Any, axis: int) -> None:
    """Fill the ends of the first axis of `line`, which is `axis` of the result."""
    inner = line[start:stop]
    if mode == "constant":
        line[:start], line[stop:] = setting
    elif mode == "edge" or mode in ("reflect", "symmetric") and len(inner) == 1:
        line[:start], line[stop:] = inner[:1], inner[-1:]
    elif mode == "wrap":
        line[...] = inner[(np.arange(len(line)) - start) % len(inner)]
    elif mode == "linear_ramp":
        line[:start] = np.linspace(setting[0], inner[0, ...], start, False, dtype=line.dtype)
        line[stop:] = np.linspace(setting[1], inner[-1, ...], len(line) - stop, False, dtype=line.dtype)[::-1]
    elif mode in _STATISTICS:
        first, last = [len(inner) if count is None else min(count, len(inner)) for count in setting]
        line[:start] = _statistic(inner[:first], mode, axis)
        line[stop:] = _statistic(inner[len(inner) - last :], mode, axis)
    else:
        _mirror(line, start, stop, mode == "symmetric", setting == "odd")


def pad(array: ArrayLike, pad_width: Any, mode: Any = "constant", **kwargs: Any) -> Array:
    """A copy with a border around it."""
    a = np.asarray(array)
    widths = _widths(pad_width, a.ndim)
    middle = [slice(before, before + length) for (before, _), length in zip(widths, a.shape, strict=True)]
    shape = [part.stop + after for part, (_, after) in zip(middle, widths, strict=True)]
    result = np.zeros(shape, a.dtype, "F" if a.flags.f_contiguous and not a.flags.c_contiguous else "C")
    result[tuple(middle)] = a
    if callable(mode):
        for axis in range(a.ndim):
            lines = np.moveaxis(result, axis, -1)
            for place in np.ndindex(lines.shape[:-1]):
                mode(lines[*place, ...], tuple(widths[axis]), axis, kwargs)
        return result
    if mode not in _KEYWORDS:
        raise ValueError(f"mode '{mode}' is not supported")
    keyword = _KEYWORDS[mode]
    if strangers := set(kwargs) - {keyword}:
        raise ValueError(f"unsupported keyword arguments for mode '{mode}': {strangers}")
    if mode == "empty" or mode == "constant" and not kwargs and a.dtype.kind not in "US":
        return result
    if mode != "constant" and not a.size:
        for axis, length in enumerate(a.shape):
            if not length and any(widths[axis]):
                raise ValueError(f"can't extend empty axis {axis} using modes other than 'constant' or 'empty'")
        return result
    if keyword is None or keyword == "reflect_type":
        settings = [kwargs.get("reflect_type")] * a.ndim
    else:
        settings = _pairs(kwargs.get(keyword, None if mode in _STATISTICS else 0), a.ndim, mode in _STATISTICS)
    for axis, part in enumerate(middle):
        # The corners belong to the later axes.
        region = result[(slice(None),) * (axis + 1) + tuple(middle[axis + 1 :])]
        _fill(region.swapaxes(0, axis), part.start, part.stop, mode, settings[axis], axis)
    return result
