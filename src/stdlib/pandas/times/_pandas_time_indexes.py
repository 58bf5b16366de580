"""What DatetimeIndex, TimedeltaIndex and PeriodIndex share."""

from datetime import date, datetime

from _pandas_build import make_column
from _pandas_calendar import NANOS, PER_SECOND, rescale
from _pandas_errors import NullFrequencyError
from _pandas_frequencies import to_offset
from _pandas_index import Index, check_name, index_of
from _pandas_nat import NaT
from _pandas_support import NO_DEFAULT, is_float, is_integer, is_list_like, is_missing, np, pd, reject_keywords
from _pandas_time_members import TimeMembers
from _pandas_timedelta import Timedelta
from _pandas_timestamp import Timestamp
from _pandas_zones import same_zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# From coarse to fine, by frequency code.
_RESOLUTIONS = {"Y": "year", "Q": "quarter", "M": "month", "W": "week", "D": "day", "h": "hour", "min": "minute"}
_RESOLUTIONS |= {"s": "second", "ms": "millisecond", "us": "microsecond", "ns": "nanosecond"}


def time_index(column: Any, name: Any = None, freq: Any = None) -> Any:
    """`freq` is taken on trust, unless it is "infer"."""
    index = index_of(column, name)
    if isinstance(freq, str):
        freq = to_offset(index.inferred_freq)
    if freq is not None:
        index._freq = freq
    return index


def fineness(code: str) -> int:
    return list(_RESOLUTIONS).index(code)


def source_column(kind: str, data: Any) -> Any:
    from _pandas_to_datetime import as_column

    if not is_list_like(data):
        raise TypeError(f"{kind}(...) must be called with a collection of some kind, {data!r} was passed")
    return as_column(data)


def name_of(data: Any, name: Any) -> Any:
    return data.name if name is None and isinstance(data, (Index, pd.Series)) else check_name(name)


class TimeIndex(TimeMembers, Index):
    def _give(self, column: Any, freq: Any = None) -> Any:
        return time_index(column, self._name, freq) if column.kind in "Mm" else index_of(column, self._name)

    def _row_labels(self) -> Any:
        return self._view() if self._column.kind == "M" else None

    @property
    def asi8(self) -> Any:
        return self._column.data.copy()

    @property
    def freqstr(self) -> Any:
        return self.freq and self.freq.freqstr

    @property
    def resolution(self) -> str:
        return _RESOLUTIONS[self._resolution()]

    def _resolution(self) -> str:
        raise NotImplementedError

    def mean(self, *, skipna: bool = True, axis: Any = 0) -> Any:
        return self._column.reduce("mean", skipna)

    def _labels_text(self) -> list[str]:
        return list(self._column.texts())

    def _repr_items(self) -> list[str]:
        from _pandas_time_arrays import quoted_texts

        column = self._column
        is_each_its_own = column.kind == "M" and column.shown_unit() not in ("D", "s")
        return quoted_texts(column, [str(stamp) for stamp in column.tolist()] if is_each_its_own else column.texts())

    def _footer(self) -> str:
        return "" if self.freq is None else f"Freq: {self.freqstr}"

    def _summary(self) -> str:
        ends = ""
        if len(self):
            column = self._column
            is_short = (
                column.kind == "M"
                and column.shown_unit() == "D"
                or column.kind == "m"
                and column.is_whole_days(column.data)
            )
            pair = column.take(np.array([0, -1]))
            ends = ", {} to {}".format(*(pair.texts() if is_short else pair.tolist()))
        return f"{type(self).__name__}: {len(self)} entries{ends}\n{self._footer()}".rstrip()

    def _span(self, text: str) -> tuple[int, int, str]:
        """The first and the last tick of what a text names, and the code of its resolution."""
        raise NotImplementedError

    def _rows_between(self, first: int, last: int) -> Any:
        data = self._column.data
        if self.is_monotonic_increasing:
            return slice(int(data.searchsorted(first)), int(data.searchsorted(last, "right")))
        rows = ((data >= first) & (data <= last)).nonzero()[0]
        return slice(rows.item(0), rows.item(-1) + 1) if len(rows) and self.is_monotonic_decreasing else rows

    def get_loc(self, key: Any) -> Any:
        if isinstance(key, str) and (self._column.kind == "m" or key in ("NaT", "nan")):
            return self._exact_loc(key)
        if isinstance(key, str):
            try:
                first, last, code = self._span(key)
            except ValueError:
                raise KeyError(key) from None
            if fineness(code) < fineness(self._resolution()):
                rows, data = self._rows_between(first, last), self._column.data
                if isinstance(rows, slice) and len(data) and (last < data.min() or first > data.max()):
                    raise KeyError(key)
                return rows
            return self._exact_loc(key)
        return super().get_loc(key)

    def _exact_loc(self, text: str) -> Any:
        label = self._column.scalar(text)
        try:
            return super().get_loc(text if label is None else label)
        except KeyError:
            raise KeyError(text) from None

    def _bound(self, label: Any, side: str) -> int:
        """The first or the last tick that a slice's label takes in."""
        column = self._column
        if isinstance(label, str):
            try:
                return self._span(label)[side == "right"]  # type: ignore[return-value]
            except ValueError:
                label_value = None
        else:
            is_day = isinstance(label, date) and not isinstance(label, datetime)
            label_value = column.scalar(Timestamp(label, tz=column.zone) if is_day and column.kind == "M" else label)
        if label_value is None:
            if column.kind == "M" and isinstance(label, datetime):
                raise TypeError("Cannot compare tz-naive and tz-aware datetime-like objects.")
            if column.kind == "P" and isinstance(label, datetime):
                return int(pd.Period(label, column.freq).ordinal)
            raise TypeError(
                f"cannot do slice indexing on {type(self).__name__} with these indexers [{label}] of type "
                f"{type(label).__name__}"
            )
        if label_value is NaT or column.kind == "P":
            return int(column.encode(label_value))
        size = NANOS[column.unit]
        return int(label_value._nanos // size if side == "right" else -(-label_value._nanos // size))

    def _slice_bound(self, label: Any, side: str) -> int:
        data = self._column.data
        if self.is_monotonic_increasing:
            return int(data.searchsorted(self._bound(label, side), side))
        if self.is_monotonic_decreasing:
            other = "right" if side == "left" else "left"
            return len(data) - int(data[::-1].searchsorted(self._bound(label, other), other))
        if isinstance(label, date) and not isinstance(label, datetime):
            label = Timestamp(label)
        if label not in self:
            raise KeyError(
                f"Cannot get {side} slice bound for non-monotonic index with a missing label {label!r}. "
                "Either sort the index or specify an existing label."
            )
        return int(super()._slice_bound(label, side))

    def _comparable(self, other: Any) -> Any:
        if other.nlevels > 1 or other._column.kind not in "TO" or not len(other):
            return other
        labels = other.tolist()
        if len({isinstance(label, str) for label in labels if not is_missing(label)}) > 1:
            return other
        scalars = [self._column.scalar(self._as_label(label)) for label in labels]
        if any(scalar is None for scalar in scalars):
            return other
        column = make_column(scalars)
        return index_of(column, other._name) if column.kind == self._column.kind else other

    def _as_label(self, value: Any) -> Any:
        return value


class FrequentIndex(TimeIndex):
    """An index of times or durations, which may know their frequency."""

    def _view(self) -> Any:
        return time_index(self._column, self._name, self._freq)

    @classmethod
    def _with_given_freq(cls, column: Any, data: Any, name: Any, freq: Any) -> Any:
        if freq is NO_DEFAULT:
            is_kept = isinstance(data, cls) and same_zone(
                getattr(column, "zone", None), getattr(data._column, "zone", None)
            )
            return time_index(column, name, data._freq if is_kept else None)
        if isinstance(freq, str) and freq == "infer":
            return time_index(column, name, freq)
        index = time_index(column, name)
        index.freq = freq
        return index

    @property
    def freq(self) -> Any:
        return self._freq

    @freq.setter
    def freq(self, freq: Any) -> None:
        freq = to_offset(freq)
        if freq is not None and not self._conforms(freq):
            raise ValueError(
                f"Inferred frequency {self.inferred_freq} from passed values does not conform to passed frequency "
                f"{freq.freqstr}"
            )
        self._freq = freq
        self._changed()

    def _conforms(self, freq: Any) -> bool:
        column = self._column
        if not len(column):
            return True
        if column.isna().any() or (column.kind == "m" and not freq._tick_unit):
            return False
        ticks = column.data if column.kind == "m" or freq._is_tick else column.wall()
        if freq._tick_unit:
            steps, rest = divmod(freq.nanos, NANOS[column.unit])
            return not rest and bool((ticks[1:] - ticks[:-1] == steps).all())
        is_first_on = freq._is_on(ticks.item(0), column.unit)
        return bool(is_first_on and (freq._move_wall(ticks[:-1], column.unit) == ticks[1:]).all())

    @property
    def inferred_freq(self) -> Any:
        from _pandas_inferred_frequency import inferred_frequency

        return inferred_frequency(self._column)

    def _resolution(self) -> str:
        column = self._column.dropna()
        ticks = column.wall() if column.kind == "M" else column.data
        codes = ("D", "h", "min", *PER_SECOND)
        return next(code for code in codes if code == column.unit or not (ticks % rescale(1, code, column.unit)).any())

    def _select(self, key: Any) -> Any:
        step = None
        if self._freq is not None and isinstance(key, slice):
            step = key.step or 1
        elif self._freq is not None:
            is_mask = key.dtype.kind == "b"
            rows = key.nonzero()[0] if is_mask else np.where(key < 0, key + len(self), key)
            step = int(rows[1] - rows[0]) if len(rows) > 1 else 1
            if (is_mask and step != 1) or (rows[1:] - rows[:-1] != step).any():
                step = None
        freq = None if not step else self._freq if step == 1 else self._freq * step
        return time_index(self._column.select(key), self._name, freq)

    def __getitem__(self, key: Any) -> Any:
        result = super().__getitem__(key)
        if is_list_like(key) and not isinstance(key, tuple) and np.asarray(key).dtype.kind != "b":
            result._freq = None
        return result

    def factorize(self, sort: Any = False, use_na_sentinel: Any = True) -> Any:
        codes, uniques = super().factorize(sort, use_na_sentinel)
        if self._freq is not None and len(uniques) == len(self):
            uniques = self._select(codes.argsort())._named([None])
        return codes, uniques

    def delete(self, loc: Any) -> Any:
        """The frequency is kept only if the labels go from one end."""
        result = super().delete(loc)
        has_an_end = not len(result) or result[0] == self[0] or result[-1] == self[-1]
        return result if result._freq is None or has_an_end else time_index(result._column, result._name)

    def repeat(self, repeats: Any, axis: Any = None) -> Any:
        return time_index(super().repeat(repeats, axis)._column, self._name)

    def _combined(self, result: Any, other: Any) -> Any:
        if type(result) is not type(self):
            return result
        freq = self._freq
        is_kept = freq is not None and (getattr(other, "_freq", None) == freq or not len(other))
        return time_index(result._column, result._name, freq if is_kept and result._conforms(freq) else None)

    def union(self, other: Any, sort: Any = None) -> Any:
        result = super().union(other, sort)
        if type(result) is type(self) and result._freq is None and len(other) and not self.equals(result):
            return time_index(result._column, result._name, "infer")
        return result

    def _keeping_freq(self, result: Any) -> Any:
        return self._combined(result, self)

    def difference(self, other: Any, sort: Any = None) -> Any:
        return self._keeping_freq(super().difference(other, sort))

    def insert(self, loc: Any, item: Any) -> Any:
        return self._keeping_freq(super().insert(loc, item))

    def astype(self, dtype: Any, copy: bool = True) -> Any:
        return self._keeping_freq(super().astype(dtype))

    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        result, freq = super()._operate(op, other, reflected), self._freq
        if freq is None or not isinstance(result, FrequentIndex) or is_list_like(other) or not freq._tick_unit:
            return result
        if op in ("mul", "truediv"):
            if not (is_integer(other) or is_float(other)) or not other or other != other:
                return result
            scaled = Timedelta(freq.nanos) * other if op == "mul" else Timedelta(freq.nanos) / other
            freq = freq * other if op == "mul" and is_integer(other) else to_offset(scaled)
        elif op not in ("add", "sub") or (hasattr(other, "_tick_unit") and not other._tick_unit):
            return result
        elif op == "sub" and reflected:
            freq = -freq
        is_safe = freq._is_tick or all(getattr(each._column, "zone", None) is None for each in (self, result))
        return time_index(result._column, result._name, freq if is_safe and result._conforms(freq) else None)

    def shift(self, periods: int = 1, freq: Any = None) -> Any:
        freq = self._freq if freq is None else to_offset(freq)
        if freq is not None and freq != self._freq:
            return self + freq * periods
        if periods == 0 or not len(self):
            return self._view()
        if freq is None:
            raise NullFrequencyError("Cannot shift with no freq")
        return time_index(self._column.operate("add", freq * periods, False), self._name, freq)

    def std(self, axis: Any = None, ddof: int = 1, skipna: bool = True, **kwargs: Any) -> Any:
        reject_keywords("std", kwargs)
        return self._column.reduce("std", skipna, ddof=ddof)

    def _repr_attributes(self) -> list[str]:
        return [f"freq={self.freqstr!r}"]
