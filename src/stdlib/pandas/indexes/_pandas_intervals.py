"""`Interval`, and its column, array and index."""

from _pandas_arrays import ExtensionArray
from _pandas_build import common_dtype, infer_column, make_column
from _pandas_column import Column, Plain
from _pandas_dtypes import IntervalDtype, pandas_dtype
from _pandas_index import Index, index_of
from _pandas_index_lookup import mask_or_slice
from _pandas_keys import row_codes
from _pandas_support import Mixin, is_integer, is_list_like, is_missing, is_number, is_time, nan, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Interval", "IntervalIndex", "interval_range"]


class Sides(Mixin):
    """Which ends belong to an interval, from its `closed`."""

    @property
    def closed_left(self) -> Any:
        return self.closed in ("left", "both")

    @property
    def closed_right(self) -> Any:
        return self.closed in ("right", "both")

    @property
    def open_left(self) -> Any:
        return not self.closed_left

    @property
    def open_right(self) -> Any:
        return not self.closed_right

    @property
    def length(self) -> Any:
        return self.right - self.left

    @property
    def mid(self) -> Any:
        left = self.left
        return (
            0.5 * (left + self.right)
            if is_number(left) or isinstance(left, Index) and left.dtype.kind in "iuf"
            else left + 0.5 * self.length
        )

    @property
    def is_empty(self) -> Any:
        return (self.left == self.right) & (self.closed != "both")

    def _holds(self, point: Any) -> Any:
        above = self.left <= point if self.closed_left else self.left < point
        return above & (self.right >= point if self.closed_right else self.right > point)

    def overlaps(self, other: Any) -> Any:
        if not isinstance(other, Interval):
            raise TypeError(f"`other` must be an Interval, got {type(other).__name__}")
        starts_in_time = (
            self.left <= other.right if self.closed_left and other.closed_right else self.left < other.right
        )
        return starts_in_time & (
            self.right >= other.left if self.closed_right and other.closed_left else self.right > other.left
        )


def _checked_side(closed: Any) -> Any:
    if closed not in ("left", "right", "both", "neither"):
        raise ValueError(f"invalid option for 'closed': {closed}")
    return closed


class Interval(Sides):
    """The numbers or times between two ends."""

    def __init__(self, left: Any, right: Any, closed: Any = "right") -> None:
        if not all(is_number(end) or is_time(end) for end in (left, right)):
            raise ValueError(
                "Only numeric, Timestamp and Timedelta endpoints are allowed when constructing an Interval."
            )
        if not left <= right:
            raise ValueError("left side of interval must be <= right side")
        self._ends = (left, right, _checked_side(closed))

    @property
    def left(self) -> Any:
        return self._ends[0]

    @property
    def right(self) -> Any:
        return self._ends[1]

    @property
    def closed(self) -> Any:
        return self._ends[2]

    def __contains__(self, key: Any) -> Any:
        if not isinstance(key, Interval):
            return bool(self._holds(key))
        starts = self.left < key.left if self.open_left and key.closed_left else self.left <= key.left
        return bool(
            starts and (key.right < self.right if self.open_right and key.closed_right else key.right <= self.right)
        )

    def __hash__(self) -> int:
        return hash(self._ends)

    def __eq__(self, other: Any) -> Any:
        return self._ends == other._ends if isinstance(other, Interval) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._ends < other._ends if isinstance(other, Interval) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._ends <= other._ends if isinstance(other, Interval) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return Interval(self.left + other, self.right + other, self.closed)

    def __sub__(self, other: Any) -> Any:
        return Interval(self.left - other, self.right - other, self.closed)

    def __mul__(self, other: Any) -> Any:
        return Interval(self.left * other, self.right * other, self.closed)

    def __truediv__(self, other: Any) -> Any:
        return Interval(self.left / other, self.right / other, self.closed)

    def __floordiv__(self, other: Any) -> Any:
        return Interval(self.left // other, self.right // other, self.closed)

    __radd__ = __add__
    __rmul__ = __mul__

    def __repr__(self) -> str:
        show = str if isinstance(self.left, np.generic) or type(self.left).__name__ == "Timestamp" else repr
        return f"Interval({show(self.left)}, {show(self.right)}, closed={self.closed!r})"

    def __str__(self) -> str:
        return f"{'[' if self.closed_left else '('}{self.left}, {self.right}{']' if self.closed_right else ')'}"


class Intervals(Column):
    """A column of left ends and one of right ends."""

    kind = "I"

    def __init__(self, left: Any, right: Any, closed: Any) -> None:
        self.left, self.right, self.closed = left, right, closed

    @property
    def data(self) -> Any:
        return self.left.data

    @property
    def dtype(self) -> Any:
        return IntervalDtype(self.left.dtype, self.closed)

    def get(self, position: Any) -> Any:
        left = self.left.get(position)
        return nan if is_missing(left) else Interval(left, self.right.get(position), self.closed)

    def tolist(self) -> Any:
        return [
            nan if is_missing(left) else Interval(left, right, self.closed)
            for left, right in zip(self.left.tolist(), self.right.tolist(), strict=True)
        ]

    def isna(self) -> Any:
        return self.left.isna()

    def select(self, key: Any) -> Any:
        return Intervals(self.left.select(key), self.right.select(key), self.closed)

    def take(self, positions: Any) -> Any:
        return self.select(positions)

    def take_or_missing(self, positions: Any) -> Any:
        return Intervals(self.left.take_or_missing(positions), self.right.take_or_missing(positions), self.closed)

    def put(self, key: Any, value: Any) -> Any:
        values = value.tolist() if isinstance(value, Column) else [value]
        if not all(is_missing(item) or (isinstance(item, Interval) and item.closed == self.closed) for item in values):
            raise TypeError(f"'value' should be an interval type, got {type(value)} instead.")
        return intervals_from_list(Plain(self.objects()).put(key, value).tolist())

    def join(self, others: Any) -> Any:
        return Intervals(
            self.left.join([other.left for other in others]),
            self.right.join([other.right for other in others]),
            self.closed,
        )

    def sort_keys(self) -> Any:
        return row_codes([self.left, self.right], sort=True)[0]

    def factorize(self, sort: Any = False) -> Any:
        present = ~self.isna()
        found, firsts = row_codes([self.left.select(present), self.right.select(present)], sort)
        codes = np.full(len(self), -1)
        codes[present] = found
        return codes, self.select(present).take(firsts)

    def isin(self, values: Any) -> Any:
        return Plain(self.objects()).isin(values)

    def floats(self) -> Any:
        raise TypeError("interval dtype does not support this operation, which needs numbers")

    def byte_count(self) -> Any:
        return 2 * self.left.byte_count()


def intervals_from_ends(left: Any, right: Any, closed: Any, dtype: Any = None) -> Any:
    if len(left) != len(right):
        raise ValueError("left and right must have the same length")
    dtype = None if dtype is None else pandas_dtype(dtype)
    subtype = (
        dtype.subtype
        if dtype is not None and dtype.subtype is not None
        else common_dtype([left.dtype, right.dtype])
        if len(left)
        else "int64"
    )
    left, right = left.astype(subtype), right.astype(subtype)
    if left.kind not in "iufMm":
        raise TypeError("category, object, and string subtypes are not supported for IntervalArray")
    if (left.isna() != right.isna()).any():
        raise ValueError("missing values must be missing in the same location both left and right sides")
    if (left.data > right.data).any():
        raise ValueError("left side of interval must be <= right side")
    return Intervals(left, right, _checked_side(closed or "right"))


def intervals_from_list(values: Any, dtype: Any = None, closed: Any = None) -> Any:
    sides = set()
    for value in values:
        if isinstance(value, Interval):
            sides.add(value.closed)
        elif not is_missing(value):
            raise TypeError(f"type {type(value)} with value {value} is not an interval")
    if len(sides) > 1 and closed is None:
        raise ValueError("intervals must all be closed on the same side")
    left = infer_column([value.left if isinstance(value, Interval) else nan for value in values])
    right = infer_column([value.right if isinstance(value, Interval) else nan for value in values])
    return intervals_from_ends(left, right, closed or (sides.pop() if sides else None), dtype)


class IntervalMethods(Sides):
    """What the array and the index share."""

    @classmethod
    def from_arrays(
        cls, left: Any, right: Any, closed: Any = "right", name: Any = None, copy: Any = False, dtype: Any = None
    ) -> Any:
        column = intervals_from_ends(make_column(left), make_column(right), closed, dtype)
        return cls._new(column, name) if issubclass(cls, Index) else column.public()

    @classmethod
    def from_breaks(
        cls, breaks: Any, closed: Any = "right", name: Any = None, copy: Any = False, dtype: Any = None
    ) -> Any:
        column = make_column(breaks)
        return cls.from_arrays(column.select(slice(-1)), column.select(slice(1, None)), closed, name, copy, dtype)

    @classmethod
    def from_tuples(
        cls, data: Any, closed: Any = "right", name: Any = None, copy: Any = False, dtype: Any = None
    ) -> Any:
        pairs = [pair if is_list_like(pair) else (nan, nan) for pair in data]
        return cls.from_arrays([left for left, _ in pairs], [right for _, right in pairs], closed, name, copy, dtype)

    @property
    def left(self) -> Any:
        return index_of(self._column.left)

    @property
    def right(self) -> Any:
        return index_of(self._column.right)

    @property
    def closed(self) -> Any:
        return self._column.closed

    @property
    def is_non_overlapping_monotonic(self) -> Any:
        left, right = self._column.left.data, self._column.right.data
        if self.closed == "both":
            return bool((right[:-1] < left[1:]).all() or (left[:-1] > right[1:]).all())
        return bool((right[:-1] <= left[1:]).all() or (left[:-1] >= right[1:]).all())

    def contains(self, other: Any) -> Any:
        if isinstance(other, Interval):
            raise NotImplementedError("contains not implemented for two intervals")
        return self._holds(other)

    def set_closed(self, closed: Any) -> Any:
        return self._like(Intervals(self._column.left, self._column.right, _checked_side(closed)))

    def to_tuples(self, na_tuple: Any = True) -> Any:
        pairs = [
            pair if na_tuple or not is_missing(pair[0]) else nan for pair in zip(self.left, self.right, strict=True)
        ]
        index = Index(pairs, tupleize_cols=False)
        return index if isinstance(self, Index) else index.to_numpy(copy=True)


class IntervalArray(IntervalMethods, ExtensionArray):
    def __init__(
        self, data: Any, closed: Any = None, dtype: Any = None, copy: Any = False, verify_integrity: Any = True
    ) -> None:
        self._column = intervals_from_list(list(data), dtype, closed)


class IntervalIndex(IntervalMethods, Index):
    """Looking a point up finds the intervals that hold it."""

    def __new__(
        cls,
        data: Any,
        closed: Any = None,
        dtype: Any = None,
        copy: Any = None,
        name: Any = None,
        verify_integrity: Any = True,
    ) -> Any:
        return cls._new(
            intervals_from_list(list(data), dtype, closed), getattr(data, "name", None) if name is None else name
        )

    @property
    def is_overlapping(self) -> Any:
        present = self.dropna()
        return not present[~present.is_empty].sort_values().is_non_overlapping_monotonic

    def get_loc(self, key: Any) -> Any:
        if isinstance(key, Interval) or is_missing(key):
            return Index.get_loc(self, key)
        try:
            mask = self._holds(key)
        except TypeError:
            raise KeyError(key) from None
        if not mask.any():
            raise KeyError(key)
        return mask_or_slice(mask)

    def __contains__(self, key: Any) -> Any:
        return (isinstance(key, Interval) or is_missing(key)) and Index.__contains__(self, key)

    def get_indexer(self, target: Any, method: Any = None, limit: Any = None, tolerance: Any = None) -> Any:
        if self.is_overlapping:
            raise pd.errors.InvalidIndexError(
                "cannot handle overlapping indices; use IntervalIndex.get_indexer_non_unique"
            )
        return Index.get_indexer(self, target, method, limit, tolerance)

    def _pairs(self, target: Any) -> Any:
        if target._column.kind not in "iufMmN" or not len(self):
            return Index._pairs(self, target)
        if self.is_overlapping:
            found = [self._holds(point).nonzero()[0].tolist() or [-1] for point in target]
            return np.arange(len(found)).repeat([len(part) for part in found]), np.array(
                [row for part in found for row in part], "int64"
            )
        order = self.argsort()
        places = self.left.take(order).searchsorted(target, side="right" if self.closed_left else "left") - 1
        found = order.take(places)
        return np.arange(len(target)), np.where((places >= 0) & self.take(found)._holds(target), found, -1)

    def _slice_bound(self, label: Any, side: Any) -> Any:
        if isinstance(label, Interval):
            return Index._slice_bound(self, label, side)
        if not (self.is_non_overlapping_monotonic and self.is_monotonic_increasing):
            raise KeyError(
                "can only get slices from an IntervalIndex if bounds are non-overlapping and all monotonic "
                "increasing or decreasing"
            )
        if side == "left":
            return int(self.right.searchsorted(label, side="left" if self.closed_right else "right"))
        return int(self.left.searchsorted(label, side="right" if self.closed_left else "left"))


def interval_range(
    start: Any = None, end: Any = None, periods: Any = None, freq: Any = None, name: Any = None, closed: Any = "right"
) -> Any:
    """Adjoining intervals of one length."""
    known = end if start is None else start
    if freq is None and None in (start, end, periods):
        freq = 1 if is_number(known) else "D"
    if sum(value is not None for value in (start, end, periods, freq)) != 3:
        raise ValueError("Of the four parameters: start, end, periods, and freq, exactly three must be specified")
    if not is_number(known):
        make = pd.timedelta_range if isinstance(known, pd.Timedelta) else pd.date_range
        breaks = make(start=start, end=end, periods=None if periods is None else periods + 1, freq=freq)
    else:
        is_whole = all(value is None or is_integer(value) for value in (start, end, freq))
        if periods is None:
            breaks = np.arange(start, end + freq * 0.1, freq)
        else:
            breaks = np.linspace(
                end - periods * freq if start is None else start,
                start + periods * freq if end is None else end,
                periods + 1,
            )
        breaks = breaks.astype("int64") if is_whole and (breaks == np.floor(breaks)).all() else breaks
    return IntervalIndex.from_breaks(breaks, closed, name)
