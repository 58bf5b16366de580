"""Offsets that count working days and hours."""

from bisect import bisect_right
from datetime import time, timedelta

from _pandas_anchored_offsets import AnchoredOffset, MonthlyOffset
from _pandas_calendar import DAY_NAMES, EPOCH_ORDINAL, NANOS, PER_SECOND, first_day, last_day, weekday
from _pandas_offsets import BaseOffset
from _pandas_support import np, unsupported
from _pandas_timedelta import Timedelta
from _pandas_timestamp import Timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WEEKDAYS = "Mon Tue Wed Thu Fri"
_NO_TIME = timedelta()


def _item(table: list[int], position: Any) -> Any:
    return table[position] if type(position) is int else np.array(table, "int64")[position]


def _count_up_to(table: list[int], value: Any) -> Any:
    return bisect_right(table, value) if type(value) is int else np.array(table, "int64").searchsorted(value, "right")


def _day_of(holiday: Any) -> int:
    if isinstance(holiday, np.datetime64):
        return int(holiday.astype("M8[D]").astype("int64"))
    return int(Timestamp(holiday).toordinal() - EPOCH_ORDINAL)


class WorkingDays:
    """Numbers the days that are in a week's mask and are not holidays."""

    def __init__(self, weekmask: Any = _WEEKDAYS, holidays: Any = ()) -> None:
        if isinstance(weekmask, str) and not weekmask.isdigit():
            weekmask = [name[:3] in weekmask for name in DAY_NAMES]
        if len(weekmask) != 7:
            raise ValueError("A business day weekmask array must have length 7")
        self.weekdays = [day for day, flag in enumerate(weekmask) if int(flag)]
        if not self.weekdays:
            raise ValueError("Cannot construct a numpy.busdaycal with a weekmask of all zeros")
        days = {_day_of(holiday) for holiday in holidays}
        self.holidays = sorted(day for day in days if weekday(day) in self.weekdays)
        # The number of the first working day after each holiday.
        self.resumptions = [self.latest(day) + 1 for day in self.holidays]

    def latest(self, days: Any) -> Any:
        weeks = (days + 3) // 7
        return weeks * len(self.weekdays) + _count_up_to(self.weekdays, weekday(days)) - 1 - self._skipped(days)

    def _skipped(self, days: Any) -> Any:
        return _count_up_to(self.holidays, days) if self.holidays else 0

    def day(self, number: Any) -> Any:
        if self.holidays:
            number = number + _count_up_to(self.resumptions, number)
        return number // len(self.weekdays) * 7 + _item(self.weekdays, number % len(self.weekdays)) - 3


_USUAL_DAYS = WorkingDays()


class _CustomDays(BaseOffset):
    """An offset with its own `weekmask` and `holidays`."""

    _days: WorkingDays
    weekmask: Any
    holidays: tuple[Any, ...]

    def _set_calendar(self, weekmask: Any, holidays: Any, calendar: Any) -> None:
        holidays = [] if holidays is None else list(holidays)
        if calendar is not None:
            if not hasattr(calendar, "rules"):
                raise unsupported("a calendar that is not a holiday calendar")
            holidays += calendar.holidays().tolist()
        days = WorkingDays(weekmask, holidays)
        self._set(_days=days, weekmask=weekmask if isinstance(weekmask, str) else tuple(weekmask))
        self._set(holidays=tuple(np.array(days.holidays, "int64").view("M8[D]")))

    def _count_days(self) -> None:
        self._set(_days=WorkingDays(self.weekmask, self.holidays))

    def _times(self, n: int) -> Any:
        """A copy, which shares the calendar and need not work it out again."""
        offset = object.__new__(type(self))
        offset._set(n=n, normalize=self.normalize, _days=self._days, **self.kwds)
        return offset


class BusinessDay(AnchoredOffset):
    _prefix = "B"
    _parameters: tuple[str, ...] = ("offset",)
    _days = _USUAL_DAYS
    offset: timedelta

    def __init__(self, n: Any = 1, normalize: bool = False, offset: timedelta = _NO_TIME) -> None:
        super().__init__(n, normalize)
        self._set(offset=offset)

    def _details(self) -> str:
        return f"offset={self.offset!r}" if self.offset else ""

    @property
    def freqstr(self) -> str:
        size = abs(self.offset)
        counts = (size.days, size.seconds // 3600, size.seconds // 60 % 60, size.seconds % 60, size.microseconds)
        parts = [f"{count}{unit}" for count, unit in zip(counts, ("D", "h", "Min", "s", "us"), strict=True) if count]
        return str(super().freqstr) + ("-" if self.offset < _NO_TIME else "+") * bool(parts) + "".join(parts)

    def _anchor(self, number: Any) -> Any:
        return self._days.day(number)

    def _latest(self, days: Any) -> Any:
        return self._days.latest(days)

    def _move(self, wall: Any, unit: str) -> Any:
        moved = super()._move(wall, unit)
        return moved + Timedelta(self.offset)._nanos // NANOS[unit] if self.offset else moved

    def __add__(self, other: Any) -> Any:
        if isinstance(other, timedelta) or getattr(other, "_is_tick", False):
            extra = other if isinstance(other, timedelta) else Timedelta(other)
            return type(self)(self.n, self.normalize, **{**self.kwds, "offset": self.offset + extra})
        return super().__add__(other)


class CustomBusinessDay(_CustomDays, BusinessDay):
    _prefix = "C"
    _parameters = ("weekmask", "holidays", "offset")

    def __init__(
        self,
        n: Any = 1,
        normalize: bool = False,
        weekmask: Any = _WEEKDAYS,
        holidays: Any = None,
        calendar: Any = None,
        offset: timedelta = _NO_TIME,
    ) -> None:
        super().__init__(n, normalize, offset)
        self._set_calendar(weekmask, holidays, calendar)


class _CustomBusinessMonth(_CustomDays, MonthlyOffset):
    _parameters = ("weekmask", "holidays")

    def __init__(
        self,
        n: Any = 1,
        normalize: bool = False,
        weekmask: Any = _WEEKDAYS,
        holidays: Any = None,
        calendar: Any = None,
    ) -> None:
        super().__init__(n, normalize)
        self._set_calendar(weekmask, holidays, calendar)

    def _details(self) -> str:
        return ""

    def _day_in(self, months: Any) -> Any:
        days = self._days
        return days.day(days.latest(last_day(months)) if self._is_end else days.latest(first_day(months) - 1) + 1)


class CustomBusinessMonthBegin(_CustomBusinessMonth):
    _prefix = "CBMS"


class CustomBusinessMonthEnd(_CustomBusinessMonth):
    _prefix, _is_end = "CBME", True


def _clock_times(times: Any) -> list[time]:
    clocks = []
    for clock in [times] if isinstance(times, (str, time)) else times:
        if isinstance(clock, str):
            hour, _, minute = clock.partition(":")
            if not (hour.isdigit() and minute.isdigit()):
                raise ValueError("time data must match '%H:%M' format")
            clock = time(int(hour), int(minute))
        if clock.second or clock.microsecond:
            raise ValueError("time data must be specified only with hour and minute")
        clocks.append(clock)
    return clocks


class BusinessHour(BaseOffset):
    _prefix = "bh"
    _parameters: tuple[str, ...] = ("start", "end")
    _days = _USUAL_DAYS
    start: tuple[time, ...]
    end: tuple[time, ...]

    def __init__(self, n: Any = 1, normalize: bool = False, start: Any = "09:00", end: Any = "17:00") -> None:
        super().__init__(n, normalize)
        starts, ends = _clock_times(start), _clock_times(end)
        if len(starts) != len(ends):
            raise ValueError("number of starting time and ending time must be the same")
        starts, ends = map(list, zip(*sorted(zip(starts, ends, strict=True)), strict=True))
        self._set(start=tuple(starts), end=tuple(ends))
        shifts = self._shifts("s")
        openings = [opening for opening, _ in shifts[1:]] + [shifts[0][0] + 86400]
        if any(opening + length >= later for (opening, length), later in zip(shifts, openings, strict=True)):
            raise ValueError(
                "invalid starting and ending time(s): opening hours should not touch or overlap with one another"
            )

    def _details(self) -> str:
        hours = ",".join(f"{start:%H:%M}-{end:%H:%M}" for start, end in zip(self.start, self.end, strict=True))
        return f"{self._prefix}={hours}"

    def _shifts(self, unit: str) -> list[tuple[int, int]]:
        """When each opens, and for how long."""
        minutes = [(a.hour * 60 + a.minute, b.hour * 60 + b.minute) for a, b in zip(self.start, self.end, strict=True)]
        return [(start * 60 * PER_SECOND[unit], (end - start) % 1440 * 60 * PER_SECOND[unit]) for start, end in minutes]

    def _worked(self, wall: int, unit: str) -> tuple[int, bool]:
        """The working time up to a moment, and whether that is within the hours."""
        shifts, day = self._shifts(unit), 86400 * PER_SECOND[unit]
        number = self._days.latest((wall - shifts[0][0]) // day)
        clock = wall - self._days.day(number) * day
        today = sum(min(max(clock - opening, 0), length) for opening, length in shifts)
        is_open = any(0 <= clock - opening <= length for opening, length in shifts)
        return number * sum(length for _, length in shifts) + today, is_open

    def _moment(self, worked: int, unit: str, is_closing: bool) -> int:
        """The inverse of `_worked`. Between two shifts it is the opening of the later, unless `is_closing`."""
        shifts = self._shifts(unit)
        number, rest = divmod(worked - is_closing, sum(length for _, length in shifts))
        for opening, length in shifts:
            if rest < length:
                rest += opening
                break
            rest -= length
        return int(self._days.day(number) * 86400 * PER_SECOND[unit] + rest + is_closing)

    def _move(self, wall: Any, unit: str) -> Any:
        if type(wall) is not int:
            return np.array([self._move(each, unit) for each in wall.tolist()], "int64")
        return self._moment(self._worked(wall, unit)[0] + self.n * 3600 * PER_SECOND[unit], unit, self.n < 0)

    def _is_on(self, wall: Any, unit: str) -> Any:
        return self._worked(wall, unit)[1]

    def _rolled(self, dt: Any, is_back: bool) -> Any:
        stamp = Timestamp(dt)
        if self.is_on_offset(stamp):
            return stamp
        wall = self._moment(self._worked(stamp._wall, stamp._unit)[0], stamp._unit, is_back)
        rolled = Timestamp(np.datetime64(wall, stamp._unit), tz=stamp.tzinfo)
        return rolled.normalize() if self.normalize else rolled

    def rollforward(self, dt: Any) -> Any:
        return self._rolled(dt, False)

    def rollback(self, dt: Any) -> Any:
        return self._rolled(dt, True)


class CustomBusinessHour(_CustomDays, BusinessHour):
    _prefix = "cbh"
    _parameters = ("weekmask", "holidays", "start", "end")

    def __init__(
        self,
        n: Any = 1,
        normalize: bool = False,
        weekmask: Any = _WEEKDAYS,
        holidays: Any = None,
        calendar: Any = None,
        start: Any = "09:00",
        end: Any = "17:00",
    ) -> None:
        super().__init__(n, normalize, start, end)
        self._set_calendar(weekmask, holidays, calendar)


BY_PREFIX: dict[str, Any] = {
    kind._prefix: kind
    for kind in (
        *(BusinessDay, CustomBusinessDay, BusinessHour, CustomBusinessHour),
        *(CustomBusinessMonthBegin, CustomBusinessMonthEnd),
    )
}
