"""Period, a span of the calendar such as a month. Its ordinal counts such spans since 1970."""

import operator
from datetime import date, timedelta

from _pandas_anchored_offsets import MonthEnd, QuarterEnd, Week, YearEnd
from _pandas_calendar import MISSING, NANOS, day_field, day_number, first_day, month_of, rescale
from _pandas_errors import IncompatibleFrequency
from _pandas_frequencies import to_offset
from _pandas_nat import NAT_TEXTS, NaT, is_missing_time
from _pandas_offsets import BaseOffset
from _pandas_support import np, warn
from _pandas_timedelta import INTEGERS, Timedelta
from _pandas_timestamp import Timestamp, new_stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Period"]

_CLOCK_FIELDS = {"hour": ("h", 24), "minute": ("min", 60), "second": ("s", 60)}
_FORMATS = {"YE": "%F", "QE": "%FQ%q", "ME": "%Y-%m", "D": "%Y-%m-%d", "B": "%Y-%m-%d", "h": "%Y-%m-%d %H:00"}
_FORMATS |= {"min": "%Y-%m-%d %H:%M", "s": "%Y-%m-%d %H:%M:%S", "ms": "%Y-%m-%d %H:%M:%S.%l"}
_FORMATS |= {"us": "%Y-%m-%d %H:%M:%S.%u", "ns": "%Y-%m-%d %H:%M:%S.%n"}


def warn_of_dropped_zone(kind: str) -> None:
    warn(f"Converting to {kind} representation will drop timezone information.", UserWarning)


def period_freq(freq: Any) -> Any:
    offset = to_offset(freq, True)
    if offset._prefix not in _FORMATS and not (type(offset) is Week and offset.weekday is not None):
        raise ValueError(f"{freq} is not supported as period frequency")
    if offset.n <= 0:
        raise ValueError(f"Frequency must be positive, because it represents span: {period_code(offset)}")
    return offset


def period_code(freq: Any) -> str:
    """A period's frequency string, in which "ME" is "M"."""
    text: str = freq.freqstr
    return text.replace(freq._prefix, freq._prefix[0], 1) if freq._prefix in ("ME", "QE", "YE") else text


def _fiscal_lead(freq: Any) -> int:
    return 0 if type(freq) is MonthEnd else int(12 - freq._month)


def ordinal_at(ticks: Any, unit: str, freq: Any) -> Any:
    """The period in which a wall time lies, for an int or an array. `unit` may also be "D", "h" or "min"."""
    if freq._tick_unit:
        return rescale(ticks, unit, freq._tick_unit)
    days = rescale(ticks, unit, "D")
    if freq._prefix == "W":
        return (days + 3 - (freq.weekday + 1) % 7) // 7 + 1
    if freq._prefix == "B":
        return freq._latest(days - 1) - 2
    return (month_of(days) + _fiscal_lead(freq)) // freq._span


def start_of(ordinals: Any, freq: Any) -> tuple[Any, str]:
    """When periods begin, and the unit of that."""
    if freq._tick_unit:
        return ordinals, freq._tick_unit
    if freq._prefix == "W":
        return (ordinals - 1) * 7 - 3 + (freq.weekday + 1) % 7, "D"
    if freq._prefix == "B":
        return freq._anchor(ordinals + 3), "D"
    return first_day(ordinals * freq._span - _fiscal_lead(freq)), "D"


def last_tick(ordinals: Any, freq: Any, unit: str, count: int = 1) -> Any:
    """The last tick of `count` periods."""
    if freq._prefix == "B":
        return rescale(start_of(ordinals + (count - 1), freq)[0] + 1, "D", unit) - 1
    ticks, own = start_of(ordinals + count, freq)
    return rescale(ticks, own, unit) - 1 if NANOS[unit] < NANOS[own] else rescale(ticks - 1, own, unit)


def is_end(how: str) -> bool:
    if how.upper() not in ("S", "START", "BEGIN", "E", "END", "FINISH"):
        raise ValueError("How must be one of S or E")
    return how.upper() in ("E", "END", "FINISH")


def converted(ordinals: Any, freq: Any, target: Any, at_end: bool) -> Any:
    if not at_end:
        return ordinal_at(*start_of(ordinals, freq), target)
    unit = target._tick_unit or "D"
    ticks = last_tick(ordinals, freq, unit, freq.n)
    if target._prefix == "B" and not freq._tick_unit:
        return target._latest(ticks) - 3
    return ordinal_at(ticks, unit, target)


def edge_times(ordinals: Any, freq: Any, target: Any, at_end: bool) -> tuple[Any, str]:
    """What `to_timestamp` gives: ticks, and their unit."""
    target = None if target is None else period_freq(target)
    unit = "ns" if (freq if target is None or at_end else target)._prefix == "ns" else "us"
    if at_end:
        return last_tick(ordinals, freq, unit, freq.n), unit
    if target is None:
        return rescale(*start_of(ordinals, freq), unit), unit
    ordinals = converted(ordinals, freq, target, False)
    if target._tick_unit:
        return rescale(ordinals, target._tick_unit, unit), unit
    return rescale(last_tick(ordinals, target, "D"), "D", unit), unit


def period_field(name: str, ordinals: Any, freq: Any) -> Any:
    if name in _CLOCK_FIELDS:
        unit, count = _CLOCK_FIELDS[name]
        return rescale(*start_of(ordinals, freq), unit) % count
    days = last_tick(ordinals, freq, "D")
    if name in ("quarter", "qyear"):
        quarters = ordinals if type(freq) is QuarterEnd else month_of(days) // 3
        return quarters % 4 + 1 if name == "quarter" else quarters // 4 + 1970
    return day_field(name, days)


def steps_of(other: Any, freq: Any, owner: str = "Period") -> int:
    """How many ordinals an offset or a duration stands for."""
    if freq._tick_unit and (not isinstance(other, BaseOffset) or other._tick_unit):
        steps, rest = divmod(Timedelta(other)._nanos, NANOS[freq._tick_unit])
        if not rest:
            return int(steps)
    elif isinstance(other, BaseOffset) and not other._tick_unit:
        if other.base == freq.base:
            return other.n
        raise different_freq(other, freq, owner)
    raise IncompatibleFrequency(f"Input cannot be converted to Period(freq={period_code(freq)})")


def different_freq(other: Any, freq: Any, owner: str = "Period") -> Exception:
    code = None if other is None else period_code(other)
    return IncompatibleFrequency(f"Input has different freq={code} from {owner}(freq={period_code(freq)})")


def period_text(ordinal: int, freq: Any, format: str | None = None) -> str:
    if format is None and freq._prefix == "W":
        days = (start_of(ordinal, freq)[0], last_tick(ordinal, freq, "D"))
        return "/".join(str(new_stamp(day * 86400, "s").date()) for day in days)
    if format is None and freq._prefix == "YE":
        return str(ordinal + 1970)
    own = freq._tick_unit or "D"
    nanos = last_tick(ordinal, freq, own) * NANOS[own]
    fraction = f"{nanos % 10**9:09}"
    pieces = []
    for piece in (format or _FORMATS[freq._prefix]).split("%%"):
        if "%q" in piece or "%f" in piece or "%F" in piece:
            year, quarter = (period_field(name, ordinal, freq) for name in ("qyear", "quarter"))
            piece = piece.replace("%q", str(quarter)).replace("%f", f"{year % 100:02}").replace("%F", str(year))
        pieces.append(piece.replace("%l", fraction[:3]).replace("%u", fraction[:6]).replace("%n", fraction))
    return str(new_stamp(nanos // 10**9, "s").strftime("%%".join(pieces)))


def new_period(ordinal: int, freq: Any) -> Any:
    if ordinal == MISSING:
        return NaT
    period = object.__new__(Period)
    period._ordinal = ordinal
    period._freq = freq
    return period


def _from_text(text: str, freq: Any) -> Any:
    from _pandas_date_parsing import parse_date

    if text in NAT_TEXTS:
        return NaT
    if len(text) == 21 and text[10] == "/":
        first, last = Timestamp(text[:10]), Timestamp(text[11:])
        if (last - first).days != 6:
            raise ValueError("Could not parse as weekly-freq Period")
        return Period(last, freq or Week(weekday=last.weekday()))
    if freq is not None and freq._prefix == "ME" and len(text) == 6 and text.isdigit():
        text = f"{text[:4]}-{text[4:]}"
    parsed = parse_date(text.upper())
    stamp = parsed.stamp()
    if parsed.resolution == "Q" and type(freq) in (QuarterEnd, YearEnd):
        stamp -= MonthEnd(_fiscal_lead(freq)) if _fiscal_lead(freq) else timedelta()
    return Period(stamp, freq or parsed.resolution)


class _PeriodField:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, period: Any, owner: Any = None) -> Any:
        return self if period is None else period_field(self.name, period._ordinal, period._freq)


class Period:
    __module__ = "pandas"
    __slots__ = ("_freq", "_ordinal")
    __array_priority__ = 100
    _is_time_step = True
    _ordinal: int
    _freq: Any

    def __new__(
        cls,
        value: Any = None,
        freq: Any = None,
        ordinal: Any = None,
        year: Any = None,
        month: Any = None,
        quarter: Any = None,
        day: Any = None,
        hour: Any = None,
        minute: Any = None,
        second: Any = None,
    ) -> Any:
        freq = None if freq is None else period_freq(freq)
        if ordinal is not None:
            if value is not None:
                raise ValueError("Only value or ordinal but not both should be given but not both")
            if not isinstance(ordinal, INTEGERS):
                raise ValueError("Ordinal must be an integer")
            if freq is None:
                raise ValueError("Must supply freq for ordinal value")
            return new_period(int(ordinal), freq)
        if value is None and (year, month, quarter, day, hour, minute, second) != (None,) * 7:
            if freq is None:
                raise ValueError("If value is None, freq cannot be None")
            if quarter is not None:
                if not 1 <= quarter <= 4:
                    raise ValueError("Quarter must be 1 <= q <= 4")
                lead = _fiscal_lead(freq) if type(freq) in (QuarterEnd, YearEnd) else 0
                days = first_day(int((year - 1970) * 12 + (quarter - 1) * 3 - lead))
            else:
                days = day_number(int(year), int(month or 1), int(day or 1))
            seconds = days * 86400 + int((hour or 0) * 3600 + (minute or 0) * 60 + (second or 0))
            return new_period(ordinal_at(seconds, "s", freq), freq)
        if isinstance(value, Period):
            return value if freq is None or freq == value._freq else value.asfreq(freq)
        if is_missing_time(value):
            return NaT
        if isinstance(value, (str, *INTEGERS)):
            return _from_text(str(value), freq)
        if not isinstance(value, (date, np.datetime64)):
            raise ValueError("Value must be Period, string, integer, or datetime")
        if freq is None:
            raise ValueError("Must supply freq for datetime value")
        stamp = Timestamp(value)
        return new_period(ordinal_at(stamp._wall, stamp._unit, freq), freq)

    @classmethod
    def now(cls, freq: Any) -> Any:
        return cls(Timestamp.now(), freq)

    year, month, day = _PeriodField("year"), _PeriodField("month"), _PeriodField("day")
    hour, minute, second = _PeriodField("hour"), _PeriodField("minute"), _PeriodField("second")
    quarter, qyear, is_leap_year = _PeriodField("quarter"), _PeriodField("qyear"), _PeriodField("is_leap_year")
    day_of_week = dayofweek = weekday = _PeriodField("day_of_week")
    day_of_year = dayofyear = _PeriodField("day_of_year")
    days_in_month = daysinmonth = _PeriodField("days_in_month")
    week = weekofyear = _PeriodField("week")

    @property
    def ordinal(self) -> int:
        return self._ordinal

    @property
    def freq(self) -> Any:
        return self._freq

    @property
    def freqstr(self) -> str:
        return period_code(self._freq)

    @property
    def start_time(self) -> Any:
        return self.to_timestamp()

    @property
    def end_time(self) -> Any:
        return self.to_timestamp(how="end")

    def asfreq(self, freq: Any, how: str = "E") -> Any:
        target = period_freq(freq)
        return new_period(converted(self._ordinal, self._freq, target, is_end(how)), target)

    def to_timestamp(self, freq: Any = None, how: str = "start") -> Any:
        return new_stamp(*edge_times(self._ordinal, self._freq, freq, is_end(how)))

    def strftime(self, fmt: str | None) -> str:
        return period_text(self._ordinal, self._freq, fmt)

    def __str__(self) -> str:
        return period_text(self._ordinal, self._freq)

    def __format__(self, spec: str) -> str:
        return self.strftime(spec or None)

    def __repr__(self) -> str:
        return f"Period('{self}', '{self.freqstr}')"

    def __reduce_ex__(self, protocol: Any) -> Any:
        return Period, (None, self.freqstr, self._ordinal)

    def __hash__(self) -> int:
        return hash((self._ordinal, self._freq._prefix))

    def _compare(self, other: Any, compare: Any) -> Any:
        if other is NaT:
            return compare is operator.ne
        if not isinstance(other, Period):
            return NotImplemented
        if other._freq is not self._freq and other._freq != self._freq:
            if compare in (operator.eq, operator.ne):
                return compare is operator.ne
            raise different_freq(other._freq, self._freq)
        return compare(self._ordinal, other._ordinal)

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
        if other is NaT or (isinstance(other, np.timedelta64) and other != other):
            return NaT
        if isinstance(other, (timedelta, np.timedelta64, BaseOffset)):
            return new_period(self._ordinal + steps_of(other, self._freq), self._freq)
        if isinstance(other, INTEGERS):
            return new_period(self._ordinal + int(other) * self._freq.n, self._freq)
        return NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Period):
            if other._freq != self._freq:
                raise different_freq(other._freq, self._freq)
            return self._freq.base * (self._ordinal - other._ordinal)
        if other is NaT or isinstance(other, (timedelta, np.timedelta64, BaseOffset, *INTEGERS)):
            return self + -other
        return NotImplemented
