"""Cuts a column of times into the bins of a frequency."""

from _pandas_calendar import NANOS, PER_SECOND, finer
from _pandas_frequencies import to_offset
from _pandas_ranges import wall_range
from _pandas_support import np, warn
from _pandas_time_columns import Periods
from _pandas_time_indexes import time_index
from _pandas_timedelta import Timedelta
from _pandas_timestamp import Timestamp, new_stamp, stamp_at_wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A bin of these is closed on the right, and takes in the whole of its last day.
_ENDS = ("ME", "YE", "QE", "BME", "BYE", "BQE", "W")
_ORIGINS = ("epoch", "start", "start_day", "end", "end_day")


def _checked_side(name: str, side: Any, default: str) -> Any:
    if side not in (None, "left", "right"):
        raise ValueError(f"Unsupported value {side} for `{name}`")
    return side or default


def _checked_origin(origin: Any) -> Any:
    if isinstance(origin, str) and origin in _ORIGINS:
        return origin
    try:
        return Timestamp(origin)
    except ValueError, TypeError:
        raise ValueError(
            "'origin' should be equal to 'epoch', 'start', 'start_day', 'end', 'end_day' or should be a Timestamp "
            f"convertible type. Got '{origin}' instead."
        ) from None


def _codes(ticks: Any, edges: Any, closed: str) -> Any:
    if len(edges) > len(ticks) or (ticks[1:] < ticks[:-1]).any():
        return edges.searchsorted(ticks, "right" if closed == "left" else "left") - 1
    # Times that are in order need a search only for each edge.
    ends = np.concatenate([[0], ticks.searchsorted(edges, closed), [len(ticks)]])
    return np.arange(-1, len(edges)).repeat(ends[1:] - ends[:-1])


class Bins:
    """`codes` has each row's bin, or -1. `labels` names all the bins, and `points` are the times that they include."""

    def __init__(self, column: Any, grouper: Any) -> None:
        if column.kind not in "MmP":
            raise TypeError(
                "Only valid with DatetimeIndex, TimedeltaIndex or PeriodIndex, but got an instance of 'Index'"
            )
        self.freq = to_offset(grouper.freq, column.kind == "P")
        self.origin = _checked_origin(grouper.origin)
        self.shift = 0 if grouper.offset is None else Timedelta(grouper.offset)._nanos
        is_from_end = self.freq._prefix in _ENDS or self.origin in ("end", "end_day")
        self.closed = _checked_side("closed", grouper.closed, "right" if is_from_end else "left")
        self.label = _checked_side("label", grouper.label, "right" if is_from_end else "left")
        if self.freq.n <= 0:
            raise ValueError(f"cannot resample by the frequency {self.freq.freqstr}, which is not positive")
        if column.kind == "P":
            self._cut_periods(column, grouper.convention or "e")
            return
        if (
            column.kind == "M"
            and not isinstance(self.origin, str)
            and (self.origin.tz is None) != (column.zone is None)
        ):
            raise ValueError("The origin must have the same timezone as the index.")
        column = column.as_unit(finer(column.unit, self.freq._unit))
        present = column.dropna()
        if not len(present):
            self.codes, self.labels = np.full(len(column), -1), time_index(present, None, self.freq)
            self.points = self.labels
            return
        first, last = int(present.data.min()), int(present.data.max())
        if column.kind == "m":
            self._cut_durations(column, first, last)
            return
        if self.freq._is_tick or (self.freq._tick_unit and column.zone is None):
            marks = edges = self._tick_edges(column, first, last)
        else:
            marks, edges = self._calendar_edges(column, first, last)
        self.codes = _codes(column.data, edges, self.closed)
        sides = {"left": marks[:-1], "right": marks[1:]}
        freq = self.freq if len(present) == len(column) else None
        self.labels = time_index(column.with_data(sides[self.label]), None, freq)
        self.points = time_index(column.with_data(sides[self.closed]), None, self.freq)

    def _even_edges(self, anchor: int, first: int, last: int, step: int) -> Any:
        nudge = self.closed == "right"
        # Bins that are counted back from the end have one more if the first time is on an edge.
        lead = nudge or self.origin in ("end", "end_day")
        return np.arange((first - lead - anchor) // step, (last - nudge - anchor) // step + 2) * step + anchor

    def _cut_durations(self, column: Any, first: int, last: int) -> None:
        """Each bin is named by its closed side, and `offset` moves only the names."""
        if not self.freq._tick_unit:
            raise ValueError(
                f"Resampling on a TimedeltaIndex requires fixed-duration `freq`, e.g. '24h' or '3D', not {self.freq}"
            )
        step, is_right = self.freq.nanos // NANOS[column.unit], self.closed == "right"
        marks = np.arange((last - first) // step + 1 + is_right) * step + first
        codes = marks.searchsorted(column.data) if is_right else marks.searchsorted(column.data, "right") - 1
        self.codes = np.where(column.isna(), -1, codes)
        self.labels = self.points = time_index(
            column.with_data(marks + self.shift // NANOS[column.unit]), None, self.freq
        )

    def _tick_edges(self, column: Any, first: int, last: int) -> Any:
        unit, origin = column.unit, self.origin
        if not isinstance(origin, str):
            anchor = origin.as_unit(unit)._value
        elif origin in ("start", "end"):
            anchor = first if origin == "start" else last
        elif origin == "epoch":
            anchor = stamp_at_wall(0, unit, column.zone)._value
        else:
            anchor = (column.box(first).floor("D") if origin == "start_day" else column.box(last).ceil("D"))._value
        return self._even_edges(anchor + self.shift // NANOS[unit], first, last, self.freq.nanos // NANOS[unit])

    def _calendar_edges(self, column: Any, first: int, last: int) -> tuple[Any, Any]:
        """The times that name the edges, and the edges themselves."""
        if self.shift or self.origin != "start_day":
            name = "offset" if self.shift else "origin"
            warn(
                f"The '{name}' keyword does not take effect when resampling with a 'freq' that is not Tick-like "
                "(h, m, s, ms, us, ns)",
                RuntimeWarning,
            )
        freq, unit, day = self.freq, column.unit, 86400 * PER_SECOND[column.unit]
        start, end = (new_stamp(column.box(ticks)._wall // day * day, unit) for ticks in (first, last))
        start = freq.rollback(start) if self.closed == "left" else start - freq
        walls = wall_range(start.as_unit(unit)._value, (end + freq).as_unit(unit)._value, None, freq, unit)
        marks = edges = column.at_wall(walls, True, "shift_forward").data
        if freq._prefix in _ENDS:
            if self.closed == "right":
                edges = column.at_wall(walls + day, True, "shift_forward").data - 1
            if edges[-2] > last:
                marks, edges = marks[:-1], edges[:-1]
        return marks, edges

    def _cut_periods(self, column: Any, convention: str) -> None:
        from _pandas_period import period_freq

        freq = period_freq(self.freq)
        ordinals = column.asfreq(freq, convention).data
        present = column.dropna()
        if len(present):
            first, last = int(present.asfreq(freq, convention).data.min()), int(present.asfreq(freq, "E").data.max())
        else:
            first, last = 0, -1
        if freq._is_tick:
            first -= first % (NANOS["D"] // NANOS[freq._tick_unit]) % freq.n
        self.codes = np.where(column.isna(), -1, (ordinals - first) // freq.n)
        self.labels = self.points = time_index(Periods(np.arange(first, last + 1, freq.n), freq))
