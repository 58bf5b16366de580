"""DatetimeIndex."""

from datetime import date, datetime, time

from _pandas_build import make_column
from _pandas_calendar import MISSING, PER_SECOND, rescale
from _pandas_column import Plain
from _pandas_dtypes import column_kind, pandas_dtype
from _pandas_frequencies import to_offset
from _pandas_nat import NaT
from _pandas_support import NO_DEFAULT, np
from _pandas_time_columns import unit_of
from _pandas_time_indexes import FrequentIndex, name_of, source_column
from _pandas_time_members import DatetimeMembers
from _pandas_timestamp import Timestamp
from _pandas_zones import get_zone, same_zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["DatetimeIndex"]


def _clock_time(value: Any) -> time:
    if isinstance(value, time):
        return value
    if isinstance(value, datetime):
        return value.time()
    text = str(value)
    try:
        return time.fromisoformat(text)
    except ValueError:
        pass
    for format in ("%H:%M", "%H%M", "%I:%M%p", "%I%M%p", "%H:%M:%S", "%H%M%S", "%I:%M:%S%p", "%I%M%S%p"):
        try:
            return datetime.strptime(text.replace(" ", ""), format).time()
        except ValueError:
            continue
    raise ValueError(f"Cannot convert arg {[value]} to a time")


class DatetimeIndex(DatetimeMembers, FrequentIndex):  # type: ignore[misc]
    def __new__(
        cls,
        data: Any = None,
        freq: Any = NO_DEFAULT,
        tz: Any = NO_DEFAULT,
        ambiguous: Any = "raise",
        dayfirst: bool = False,
        yearfirst: bool = False,
        dtype: Any = None,
        copy: Any = None,
        name: Any = None,
    ) -> Any:
        from _pandas_to_datetime import DateReader

        source, zone, unit = source_column("DatetimeIndex", data), None if tz is NO_DEFAULT else get_zone(tz), None
        if dtype is not None:
            dtype = pandas_dtype(dtype)
            if column_kind(dtype) != "M" or unit_of(dtype) not in PER_SECOND:
                raise ValueError(
                    f"Unexpected value for 'dtype': '{dtype}'. Must be 'datetime64[s]', 'datetime64[ms]', "
                    "'datetime64[us]', 'datetime64[ns]' or DatetimeTZDtype'."
                )
            if zone is not None and not same_zone(zone, getattr(dtype, "tz", None)):
                raise ValueError("cannot supply both a tz and a dtype with a tz")
            zone, unit = getattr(dtype, "tz", None), unit_of(dtype)
        own = getattr(source, "zone", None) if hasattr(data, "dtype") else None
        if own is not None and zone is not None and not same_zone(own, zone):
            raise TypeError(f"data is already tz-aware {own}, unable to set specified tz: {zone}")
        column = DateReader("mixed", zone, dayfirst, yearfirst, unit=unit).read(source, ambiguous)
        return cls._with_given_freq(column.as_unit(unit or column.unit), data, name_of(data, name), freq)

    @property
    def tzinfo(self) -> Any:
        return self._column.zone

    @property
    def is_normalized(self) -> bool:
        return bool(self._column.is_whole_days(self._column.wall()))

    def to_julian_date(self) -> Any:
        return self._like(
            Plain(np.array([np.nan if each is NaT else each.to_julian_date() for each in self], "float64"))
        )

    def snap(self, freq: Any = "s") -> Any:
        offset = to_offset(freq)
        pairs = [(stamp, offset.rollback(stamp), offset.rollforward(stamp)) for stamp in self]
        return self._like(
            make_column([back if stamp - back < ahead - stamp else ahead for stamp, back, ahead in pairs], self.dtype)
        )

    def _as_label(self, value: Any) -> Any:
        return Timestamp(value) if type(value) is date else value

    def _span(self, text: str) -> tuple[int, int, str]:
        from _pandas_date_parsing import parse_date
        from _pandas_period import last_tick, ordinal_at, period_freq
        from _pandas_zones import instant_of

        column, parsed = self._column, parse_date(text)
        stamp, freq = parsed.stamp(), period_freq(parsed.resolution)
        if stamp.tzinfo is not None and column.zone is None:
            raise ValueError("The index must be timezone aware when indexing with a date string with a UTC offset")
        first = -rescale(-stamp._wall, stamp._unit, column.unit)
        last = last_tick(ordinal_at(stamp._wall, stamp._unit, freq), freq, column.unit)
        zone = stamp.tzinfo or column.zone
        if zone is not None:
            first = instant_of(first, column.unit, zone, True, "shift_forward")
            last = instant_of(last, column.unit, zone, False, "shift_backward")
        return first, last, parsed.resolution

    def get_loc(self, key: Any) -> Any:
        return self.indexer_at_time(key) if isinstance(key, time) else super().get_loc(key)

    def slice_indexer(self, start: Any = None, end: Any = None, step: Any = None) -> Any:
        if isinstance(start, time) and isinstance(end, time):
            if step not in (None, 1):
                raise ValueError("Must have step size of 1 with time slices")
            return self.indexer_between_time(start, end)
        if isinstance(start, time) or isinstance(end, time):
            raise KeyError("Cannot mix time and non-time slice keys")
        is_textual = all(label is None or isinstance(label, str) for label in (start, end))
        if not is_textual or self.is_monotonic_increasing:
            return super().slice_indexer(start, end, step)
        data, is_within = self._column.data, self._column.data != MISSING
        for label, side in ((start, "left"), (end, "right")):
            if label is not None:
                bound = self._bound(label, side)
                if not (data == bound).any():
                    raise KeyError(
                        "Value based partial slicing on non-monotonic DatetimeIndexes with non-existing keys is not "
                        "allowed."
                    )
                is_within &= data >= bound if side == "left" else data <= bound
        return is_within.nonzero()[0][::step]

    def _clock_micros(self, zone: Any = None) -> Any:
        column = self._column if zone is None else self._column.convert(zone)
        micros = rescale(column.wall() % (86400 * PER_SECOND[column.unit]), column.unit, "us")
        return np.where(column.isna(), np.nan, micros)

    def indexer_at_time(self, time: Any, asof: bool = False) -> Any:
        if asof:
            raise NotImplementedError("'asof' argument is not supported")
        clock = Timestamp(time).timetz() if isinstance(time, str) else time
        if clock.tzinfo is not None and self._column.zone is None:
            raise ValueError("Index must be timezone aware.")
        return (self._clock_micros(clock.tzinfo) == _micros_of_day(clock)).nonzero()[0]

    def indexer_between_time(
        self, start_time: Any, end_time: Any, include_start: bool = True, include_end: bool = True
    ) -> Any:
        start, end = _micros_of_day(_clock_time(start_time)), _micros_of_day(_clock_time(end_time))
        micros = self._clock_micros()
        is_after = micros >= start if include_start else micros > start
        is_before = micros <= end if include_end else micros < end
        return (is_after & is_before if start <= end else is_after | is_before).nonzero()[0]


def _micros_of_day(clock: Any) -> int:
    return int(((clock.hour * 60 + clock.minute) * 60 + clock.second) * 10**6 + clock.microsecond)
