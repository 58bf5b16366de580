"""Timestamp, a datetime that counts seconds, milliseconds, microseconds or nanoseconds since 1970."""

import operator
from datetime import UTC, date, datetime, timedelta

from _pandas_calendar import (
    DAY_NAMES,
    EPOCH_ORDINAL,
    LARGEST,
    MISSING,
    MONTH_NAMES,
    NANOS,
    PER_SECOND,
    check_unit,
    day_field,
    finer,
    rescale,
    round_ticks,
)
from _pandas_errors import OutOfBoundsDatetime
from _pandas_nat import NAT_TEXTS, NaT, is_missing_time
from _pandas_support import np, unsupported
from _pandas_timedelta import (
    FLOATS,
    INTEGERS,
    Limit,
    as_duration,
    count_of,
    duration_unit,
    fixed_step,
    new_duration,
    numpy_ticks,
)
from _pandas_zones import EPOCH, UTC_EPOCH, check_nonexistent, get_zone, instant_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

__all__ = ["Timestamp"]

_MICROSECOND = timedelta(microseconds=1)
_FIELDS = ("year", "month", "day", "hour", "minute", "second", "microsecond")


def new_stamp(ticks: int, unit: str, zone: Any = None) -> Any:
    """The Timestamp at an instant, or NaT."""
    if not MISSING < ticks <= LARGEST:
        if ticks == MISSING:
            return NaT
        raise OutOfBoundsDatetime(f"Out of bounds timestamp: {ticks} with unit '{unit}'")
    try:
        since = timedelta(0, 0, ticks if unit == "us" else ticks * NANOS[unit] // 1000)
        at = EPOCH + since if zone is None else (UTC_EPOCH + since).astimezone(zone)
    except OverflowError:
        raise unsupported("a Timestamp outside the years 1 to 9999") from None
    stamp: Any = datetime.__new__(
        Timestamp, at.year, at.month, at.day, at.hour, at.minute, at.second, at.microsecond, zone, fold=at.fold
    )
    stamp._value = ticks
    stamp._unit = unit
    return stamp


def stamp_at_wall(wall: int, unit: str, zone: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
    return new_stamp(wall if zone is None else instant_of(wall, unit, zone, ambiguous, nonexistent), unit, zone)


def micros_of(moment: datetime) -> int:
    """The instant of a plain datetime."""
    return (moment - (EPOCH if moment.tzinfo is None else UTC_EPOCH)) // _MICROSECOND


def check_locale(locale: str | None) -> None:
    if locale is not None and locale.partition(".")[0] not in ("en_US", "en_GB", "C", "POSIX"):
        raise unsupported(f"the locale {locale!r}")


def integer_addition_error(kind: str) -> TypeError:
    return TypeError(
        f"Addition/subtraction of integers and integer-arrays with {kind} is no longer supported.  "
        "Instead of adding/subtracting `n`, use `n * obj.freq`"
    )


def _from_text(text: str, zone: Any) -> Any:
    from _pandas_date_parsing import parse_date

    if text in NAT_TEXTS:
        return NaT
    if text in ("now", "today"):
        return Timestamp.now(zone)
    stamp = parse_date(text).stamp()
    if zone is None:
        return stamp
    return stamp.tz_localize(zone) if stamp.tzinfo is None else stamp.tz_convert(zone)


def _from_datetime(moment: datetime, zone: Any, nanosecond: int | None, fold: int | None) -> Any:
    if zone is not None and moment.tzinfo is not None:
        raise ValueError(
            "Cannot pass a datetime or Timestamp with tzinfo with the tz parameter. Use tz_convert instead."
        )
    if isinstance(moment, Timestamp):
        ticks, unit = moment._value, moment._unit
    else:
        ticks, unit = micros_of(moment), "us"
    if nanosecond:
        if not 0 <= nanosecond <= 999:
            raise ValueError("nanosecond must be in 0..999")
        ticks, unit = rescale(ticks, unit, "ns") + nanosecond, "ns"
    if zone is None:
        return new_stamp(ticks, unit, moment.tzinfo)
    return stamp_at_wall(ticks, unit, zone, not (moment.fold if fold is None else fold))


class _DayField:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, stamp: Any, owner: Any = None) -> Any:
        return self if stamp is None else day_field(self.name, stamp.toordinal() - EPOCH_ORDINAL)


class Timestamp(datetime):
    __module__ = "pandas"
    __slots__ = ("_unit", "_value")
    __array_priority__ = 100
    _value: int
    _unit: str
    min: ClassVar[Any] = Limit(-LARGEST, new_stamp)
    max: ClassVar[Any] = Limit(LARGEST, new_stamp)
    resolution: ClassVar[Any] = Limit(1, new_duration)

    def __new__(
        cls,
        ts_input: Any = ...,
        year: Any = None,
        month: Any = None,
        day: Any = None,
        hour: Any = None,
        minute: Any = None,
        second: Any = None,
        microsecond: Any = None,
        tzinfo: Any = None,
        *,
        nanosecond: int | None = None,
        tz: Any = None,
        unit: str | None = None,
        fold: int | None = None,
    ) -> Any:
        if tzinfo is not None and tz is not None:
            raise ValueError("Can provide at most one of tz, tzinfo")
        zone = get_zone(tz if tzinfo is None else tzinfo)
        fields = (year, month, day, hour, minute, second, microsecond)
        if ts_input is ...:
            given = {name: field for name, field in zip(_FIELDS, fields, strict=True) if field is not None}
            return _from_datetime(datetime(**given), zone, nanosecond, fold)
        if isinstance(ts_input, INTEGERS) and year is not None:
            # The arguments are datetime's, so each is one place to the left of its name.
            moment = datetime(int(ts_input), year, month, day or 0, hour or 0, minute or 0, second or 0)
            return _from_datetime(moment, zone or microsecond, nanosecond, fold)
        if isinstance(ts_input, str):
            if nanosecond is not None or fields != (None,) * 7:
                raise ValueError(
                    "Cannot pass a date attribute keyword argument when passing a date string; 'tz' is keyword-only"
                )
            return _from_text(ts_input, zone)
        if is_missing_time(ts_input):
            return NaT
        if isinstance(ts_input, datetime):
            if type(ts_input) is Timestamp and zone is None and not nanosecond:
                return ts_input
            return _from_datetime(ts_input, zone, nanosecond, fold)
        if isinstance(ts_input, date):
            return stamp_at_wall((ts_input.toordinal() - EPOCH_ORDINAL) * 86400, "s", zone)
        if isinstance(ts_input, np.datetime64):
            return stamp_at_wall(*numpy_ticks(ts_input), zone)
        if isinstance(ts_input, INTEGERS + FLOATS) and not isinstance(ts_input, (bool, np.timedelta64)):
            ticks, stored = count_of(ts_input, duration_unit(unit))
            if abs(ticks) > LARGEST:
                raise OutOfBoundsDatetime(f"cannot convert input {ts_input} with the unit '{unit or 'ns'}'")
            return new_stamp(ticks, stored, zone)
        if hasattr(ts_input, "to_timestamp") and hasattr(ts_input, "ordinal"):
            raise ValueError("Cannot convert Period to Timestamp unambiguously. Use to_timestamp")
        raise TypeError(f"Cannot convert input [{ts_input}] of type {type(ts_input)} to Timestamp")

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return cls(datetime.now(get_zone(tz)))

    @classmethod
    def today(cls, tz: Any = None) -> Any:
        return cls.now(tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now(UTC)

    @classmethod
    def fromtimestamp(cls, ts: float, tz: Any = None) -> Any:
        return cls(datetime.fromtimestamp(ts, get_zone(tz)))

    @classmethod
    def utcfromtimestamp(cls, ts: float) -> Any:
        return cls.fromtimestamp(ts, UTC)

    @classmethod
    def fromordinal(cls, ordinal: int, tz: Any = None) -> Any:
        return cls(datetime.fromordinal(ordinal), tz=tz)

    @classmethod
    def fromisoformat(cls, date_string: str) -> Any:
        return cls(datetime.fromisoformat(date_string))

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> Any:
        return cls(datetime.fromisocalendar(year, week, day))

    @classmethod
    def combine(cls, date: Any, time: Any) -> Any:  # type: ignore[override]
        return cls(datetime.combine(date, time))

    @classmethod
    def strptime(cls, date_string: str, format: str) -> Any:
        raise NotImplementedError("Timestamp.strptime() is not implemented. Use to_datetime() to parse date strings.")

    day_of_week = dayofweek = _DayField("day_of_week")
    day_of_year = dayofyear = _DayField("day_of_year")
    days_in_month = daysinmonth = _DayField("days_in_month")
    week = weekofyear = _DayField("week")
    quarter = _DayField("quarter")
    is_leap_year = _DayField("is_leap_year")
    is_month_start, is_month_end = _DayField("is_month_start"), _DayField("is_month_end")
    is_quarter_start, is_quarter_end = _DayField("is_quarter_start"), _DayField("is_quarter_end")
    is_year_start, is_year_end = _DayField("is_year_start"), _DayField("is_year_end")

    @property
    def _nanos(self) -> int:
        return self._value * NANOS[self._unit]

    @property
    def _wall(self) -> int:
        """The ticks that a clock in its zone shows."""
        lead = self.utcoffset()
        return self._value + (lead.days * 86400 + lead.seconds) * PER_SECOND[self._unit] if lead else self._value

    @property
    def value(self) -> int:
        if abs(self._nanos) > LARGEST:
            raise OverflowError(
                "Cannot convert Timestamp to nanoseconds without overflow. Use `.asm8.view('i8')` to cast represent "
                f"Timestamp in its own unit (here, {self._unit})."
            )
        return self._nanos

    @property
    def unit(self) -> str:
        return self._unit

    @property
    def nanosecond(self) -> int:
        return self._value % 1000 if self._unit == "ns" else 0

    @property
    def tz(self) -> Any:
        return self.tzinfo

    def day_name(self, locale: str | None = None) -> str:
        check_locale(locale)
        return DAY_NAMES[self.weekday()]

    def month_name(self, locale: str | None = None) -> str:
        check_locale(locale)
        return MONTH_NAMES[self.month - 1]

    def as_unit(self, unit: str, round_ok: bool = True) -> Any:
        ticks = rescale(self._value, self._unit, check_unit(unit))
        if abs(ticks) > LARGEST:
            raise OutOfBoundsDatetime(f"Cannot cast {self} to unit='{unit}' without overflow.")
        if not round_ok and ticks * NANOS[unit] != self._nanos:
            raise ValueError("Cannot losslessly convert units")
        return new_stamp(ticks, unit, self.tzinfo)

    def to_pydatetime(self, warn: bool = True) -> datetime:
        if warn and self.nanosecond:
            import warnings

            warnings.warn("Discarding nonzero nanoseconds in conversion.", UserWarning, stacklevel=2)
        return datetime.combine(self.date(), self.timetz())

    def to_datetime64(self) -> Any:
        return np.datetime64(self._value, self._unit)

    asm8 = property(to_datetime64)

    def to_numpy(self, dtype: Any = None, copy: bool = False) -> Any:
        if dtype is not None or copy:
            raise ValueError("Timestamp.to_numpy dtype and copy arguments are ignored.")
        return self.to_datetime64()

    def to_period(self, freq: Any = None) -> Any:
        from _pandas_period import Period, warn_of_dropped_zone

        if self.tzinfo is not None:
            warn_of_dropped_zone("Period")
        return Period(self, freq)

    def to_julian_date(self) -> Any:
        seconds = self.second / 3600 + self.microsecond / 3600 / 1e6 + self.nanosecond / 3600 / 1e9
        return np.float64(self.toordinal() + 1721424.5 + (self.hour + self.minute / 60 + seconds) / 24)

    def timestamp(self) -> float:
        return round(self._value / PER_SECOND[self._unit], 6)

    def tz_localize(self, tz: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        if not isinstance(ambiguous, bool) and ambiguous not in ("NaT", "raise"):
            raise ValueError("'ambiguous' parameter must be one of: True, False, 'NaT', 'raise' (default)")
        check_nonexistent(nonexistent)
        if tz is not None and self.tzinfo is not None:
            raise TypeError("Cannot localize tz-aware Timestamp, use tz_convert for conversions")
        return stamp_at_wall(self._wall, self._unit, get_zone(tz), ambiguous, nonexistent)

    def tz_convert(self, tz: Any) -> Any:
        if self.tzinfo is None:
            raise TypeError("Cannot convert tz-naive Timestamp, use tz_localize to localize")
        return new_stamp(self._value, self._unit, get_zone(tz))

    def astimezone(self, tz: Any) -> Any:  # type: ignore[override]
        return self.tz_convert(tz)

    def normalize(self) -> Any:
        return self._rounded(86400 * PER_SECOND[self._unit], "floor", "raise", "raise")

    def _rounded(self, step: int, mode: str, ambiguous: Any, nonexistent: Any) -> Any:
        if not step:
            return self
        return stamp_at_wall(round_ticks(self._wall, step, mode), self._unit, self.tzinfo, ambiguous, nonexistent)

    def round(self, freq: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        return self._rounded(fixed_step(freq, self._unit), "round", ambiguous, nonexistent)

    def floor(self, freq: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        return self._rounded(fixed_step(freq, self._unit), "floor", ambiguous, nonexistent)

    def ceil(self, freq: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        return self._rounded(fixed_step(freq, self._unit), "ceil", ambiguous, nonexistent)

    def replace(  # type: ignore[override]
        self,
        year: Any = None,
        month: Any = None,
        day: Any = None,
        hour: Any = None,
        minute: Any = None,
        second: Any = None,
        microsecond: Any = None,
        nanosecond: Any = None,
        tzinfo: Any = ...,
        fold: Any = None,
    ) -> Any:
        changes = {}
        fields = (year, month, day, hour, minute, second, microsecond, fold)
        for name, field in zip((*_FIELDS, "fold"), fields, strict=True):
            if field is not None:
                if not isinstance(field, INTEGERS):
                    raise ValueError(f"value must be an integer, received {type(field)} for {name}")
                changes[name] = int(field)
        moment = self.to_pydatetime(False).replace(tzinfo=self.tzinfo if tzinfo is ... else tzinfo, **changes)
        nanos = micros_of(moment) * 1000 + (self.nanosecond if nanosecond is None else int(nanosecond))
        unit = next(unit for unit in PER_SECOND if NANOS[unit] <= NANOS[self._unit] and nanos % NANOS[unit] == 0)
        return new_stamp(nanos // NANOS[unit], unit, moment.tzinfo)

    def strftime(self, format: str) -> str:
        if "%N" in format:
            fraction = f"{self._nanos % 10**9:09}"
            format = "%%".join(piece.replace("%N", fraction) for piece in format.split("%%"))
        return datetime.strftime(self, format)

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        if timespec != "nanoseconds" and (timespec != "auto" or not self.nanosecond):
            return datetime.isoformat(self, sep, timespec)
        text = datetime.isoformat(self, sep, "microseconds")
        return f"{text[:26]}{self.nanosecond:03}{text[26:]}"

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        text = self.isoformat(" ")
        if self.tzinfo is None:
            return f"Timestamp('{text}')"
        return f"Timestamp('{text[:19]}{text[19:].replace(':', '')}', tz='{self.tzinfo}')"

    def __reduce_ex__(self, protocol: Any) -> Any:
        return new_stamp, (self._value, self._unit, self.tzinfo)

    def __hash__(self) -> int:
        return hash(self._value) if self.nanosecond else datetime.__hash__(self)

    def _compare(self, other: Any, compare: Any) -> Any:
        if type(other) is not Timestamp:
            if isinstance(other, np.ndarray):
                if other.dtype.kind == "M" and self.tzinfo is None:
                    return compare(self.to_datetime64(), other)
                answers = [self._compare(item, compare) for item in other.ravel()]
                if any(answer is NotImplemented for answer in answers):
                    return NotImplemented
                return np.array(answers, bool).reshape(other.shape)
            if not isinstance(other, (date, np.datetime64)):
                return NotImplemented
            if isinstance(other, date) and not isinstance(other, datetime):
                advice = "Use ts == pd.Timestamp(date) or ts.date() == date instead."
                return _incomparable(compare, f"Cannot compare Timestamp with datetime.date. {advice}")
            other = Timestamp(other)
            if other is NaT:
                return compare is operator.ne
        if (self.tzinfo is None) != (other.tzinfo is None):
            return _incomparable(compare, "Cannot compare tz-naive and tz-aware timestamps")
        return compare(self._value * NANOS[self._unit], other._value * NANOS[other._unit])

    def __eq__(self, other: Any) -> Any:
        return self._compare(other, operator.eq)

    def __ne__(self, other: Any) -> Any:
        return self._compare(other, operator.ne)

    def __lt__(self, other: Any) -> Any:
        return self._compare(other, operator.lt)

    def __le__(self, other: Any) -> Any:
        return self._compare(other, operator.le)

    def __gt__(self, other: Any) -> Any:
        return self._compare(other, operator.gt)

    def __ge__(self, other: Any) -> Any:
        return self._compare(other, operator.ge)

    def __add__(self, other: Any) -> Any:
        duration = as_duration(other)
        if duration is NaT:
            return NaT
        if duration is not None:
            unit = finer(self._unit, duration._unit)
            return new_stamp((self._nanos + duration._nanos) // NANOS[unit], unit, self.tzinfo)
        if isinstance(other, np.ndarray) and other.dtype.kind == "m":
            if self.tzinfo is None:
                return self.to_datetime64() + other
            return np.array([self + item for item in other.ravel()], object).reshape(other.shape)
        if _is_integral(other):
            raise integer_addition_error("Timestamp")
        return NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, (datetime, np.datetime64)):
            other = Timestamp(other)
            if other is NaT:
                return NaT
            if (self.tzinfo is None) != (other.tzinfo is None):
                raise TypeError("Cannot subtract tz-naive and tz-aware datetime-like objects.")
            unit = finer(self._unit, other._unit)
            return new_duration((self._nanos - other._nanos) // NANOS[unit], unit)
        if isinstance(other, np.ndarray) and other.dtype.kind in "mM":
            return self + -other if other.dtype.kind == "m" else self.to_datetime64() - other
        if _is_integral(other):
            raise integer_addition_error("Timestamp")
        duration = as_duration(other)
        return NotImplemented if duration is None else self + -duration

    def __rsub__(self, other: Any) -> Any:
        if isinstance(other, np.ndarray) and other.dtype.kind == "M":
            return other - self.to_datetime64()
        return Timestamp(other) - self if isinstance(other, (datetime, np.datetime64)) else NotImplemented


def _is_integral(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, (np.ndarray, np.integer)) and value.dtype.kind in "iu")


def _incomparable(compare: Any, message: str) -> bool:
    if compare in (operator.eq, operator.ne):
        return compare is operator.ne
    raise TypeError(message)
