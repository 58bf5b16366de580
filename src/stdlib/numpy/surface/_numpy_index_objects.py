"""The objects that build arrays from subscripts: `r_`, `c_`, `s_`, `mgrid` and `ogrid`."""

from math import ceil

from _numpy_ranges import along
from _numpy_support import Array, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["c_", "index_exp", "mgrid", "ogrid", "r_", "s_"]


def _bounds(key: slice) -> tuple[Any, Any, Any]:
    return 0 if key.start is None else key.start, key.stop, 1 if key.step is None else key.step


def _is_count(step: Any) -> bool:
    """An imaginary step gives the number of points, with the end among them."""
    return isinstance(step, complex | np.complexfloating)


class IndexExpression:
    """Gives back the subscript."""

    def __init__(self, maketuple: bool) -> None:
        self.maketuple = maketuple

    def __getitem__(self, key: Any) -> Any:
        return (key,) if self.maketuple and not isinstance(key, tuple) else key


class Grid:
    """Gives the coordinates of the grid that the slices span."""

    def __init__(self, sparse: bool) -> None:
        self.sparse = sparse

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice) and not _is_count(key.step):
            return np.arange(*_bounds(key))
        ranges = [_bounds(part) for part in ([key] if isinstance(key, slice) else key)]
        numbers = [abs(number) if _is_count(number) else number for bounds in ranges for number in bounds]
        dtype = np.result_type(0, *numbers)
        lines = []
        for start, stop, step in ranges:
            if _is_count(step):
                count = int(abs(step))
                step = (stop - start) / float(count - 1) if count != 1 else 1
            else:
                count = ceil((stop - start) / step)
            if count < 0 and not self.sparse:
                raise ValueError("negative dimensions are not allowed")
            lines.append(np.arange(count, dtype=dtype) * step + start)
        if isinstance(key, slice):
            return lines[0]
        lines = [along(line, axis, len(lines)) for axis, line in enumerate(lines)]
        return tuple(lines) if self.sparse else np.array(np.broadcast_arrays(*lines), dtype)


class Concatenator:
    """Joins the items of a subscript. A string at its start gives other settings."""

    def __init__(self, axis: int, ndmin: int, trans1d: int) -> None:
        self.axis, self.ndmin, self.trans1d = axis, ndmin, trans1d

    def _settings(self, text: str) -> list[int]:
        if text in ("r", "c"):
            raise unsupported("numpy.matrix")
        try:
            given = [int(part) for part in text.split(",")][:3]
        except ValueError:
            raise ValueError("unknown special directive" + (f" {text!r}" if "," in text else "")) from None
        return given + [self.axis, self.ndmin, self.trans1d][len(given) :]

    def __getitem__(self, key: Any) -> Array:
        if isinstance(key, str):
            raise unsupported("numpy.matrix")
        items = list(key) if isinstance(key, tuple) else [key]
        axis, ndmin, place = self.axis, self.ndmin, self.trans1d
        if items and isinstance(items[0], str):
            axis, ndmin, place = self._settings(items.pop(0))
        kinds = []
        for at, item in enumerate(items):
            if isinstance(item, str):
                raise ValueError("special directives must be the first entry.")
            if isinstance(item, slice):
                start, stop, step = _bounds(item)
                item = np.linspace(start, stop, int(abs(step))) if _is_count(step) else np.arange(start, stop, step)
            elif type(item) is not np.ndarray and np.isscalar(item):
                kinds.append(item)
                continue
            item = items[at] = np.asarray(item)
            kinds.append(item.dtype)
            if item.ndim >= ndmin:
                continue
            # The array's own axes start at `place`, or end there if it is negative.
            added = ndmin - item.ndim
            leading = min(place if place >= 0 else max(place + added + 1, 0), added)
            items[at] = item.reshape((1,) * leading + item.shape + (1,) * (added - leading))
        dtype = np.result_type(*kinds) if kinds else None
        return np.concatenate([np.array(item, dtype, ndmin=ndmin) for item in items], axis)

    def __len__(self) -> int:
        return 0


s_ = IndexExpression(False)
index_exp = IndexExpression(True)
mgrid = Grid(False)
ogrid = Grid(True)
r_ = Concatenator(0, 1, -1)
c_ = Concatenator(-1, 2, 0)
