"""Offsets that step between certain days, such as the ends of months."""

from _pandas_calendar import (
    DAY_CODES,
    MONTH_CODES,
    PER_SECOND,
    choose,
    day_field,
    day_number,
    first_day,
    last_day,
    month_of,
    weekday,
)
from _pandas_offsets import BaseOffset
from _pandas_support import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class AnchoredOffset(BaseOffset):
    """Its days, the anchors, are numbered in order. The two methods that say how take ints or arrays."""

    def _anchor(self, number: Any) -> Any:
        raise NotImplementedError

    def _latest(self, days: Any) -> Any:
        """The number of the last anchor that is not after the day."""
        raise NotImplementedError

    def _move(self, wall: Any, unit: str) -> Any:
        day = 86400 * PER_SECOND[unit]
        days = wall // day
        number = self._latest(days)
        if self.n <= 0:
            number = number + (self._anchor(number) != days)
        return wall + (self._anchor(number + self.n) - days) * day

    def _is_on(self, wall: Any, unit: str) -> Any:
        days = wall // (86400 * PER_SECOND[unit])
        return self._anchor(self._latest(days)) == days


def first_weekday(months: Any) -> Any:
    days = first_day(months)
    return days + (weekday(days) > 4) * (7 - weekday(days))


def last_weekday(months: Any) -> Any:
    days = last_day(months)
    return days - (weekday(days) > 4) * (weekday(days) - 4)


def _checked(value: int, low: int, high: int, message: str) -> int:
    if not low <= value <= high:
        raise ValueError(message)
    return int(value)


class MonthlyOffset(AnchoredOffset):
    """It has an anchor in every `_span`th month, of which the month `_month` is one."""

    _span = 1
    _is_end = False
    _is_business = False

    @property
    def _month(self) -> int:
        return 1

    def _day_in(self, months: Any) -> Any:
        if self._is_business:
            return last_weekday(months) if self._is_end else first_weekday(months)
        return last_day(months) if self._is_end else first_day(months)

    def _anchor(self, number: Any) -> Any:
        return self._day_in(number * self._span + (self._month - 1))

    def _latest(self, days: Any) -> Any:
        number = (month_of(days) - (self._month - 1)) // self._span
        return number - (self._anchor(number) > days)


class MonthBegin(MonthlyOffset):
    _prefix = "MS"


class MonthEnd(MonthlyOffset):
    _prefix, _is_end = "ME", True


class BusinessMonthBegin(MonthlyOffset):
    _prefix, _is_business = "BMS", True


class BusinessMonthEnd(MonthlyOffset):
    _prefix, _is_end, _is_business = "BME", True, True


class _QuarterOffset(MonthlyOffset):
    _span, _usual_month = 3, 3
    _parameters = ("startingMonth",)
    startingMonth: int

    def __init__(self, n: Any = 1, normalize: bool = False, startingMonth: int | None = None) -> None:
        super().__init__(n, normalize)
        self._set(startingMonth=self._usual_month if startingMonth is None else int(startingMonth))

    @property
    def _month(self) -> int:
        return self.startingMonth

    @property
    def rule_code(self) -> str:
        return f"{self._prefix}-{MONTH_CODES[self._month - 1]}"


class QuarterBegin(_QuarterOffset):
    _prefix = "QS"


class QuarterEnd(_QuarterOffset):
    _prefix, _is_end = "QE", True


class BQuarterBegin(_QuarterOffset):
    _prefix, _title, _is_business = "BQS", "BusinessQuarterBegin", True


class BQuarterEnd(_QuarterOffset):
    _prefix, _title, _is_end, _is_business = "BQE", "BusinessQuarterEnd", True, True


class HalfYearBegin(_QuarterOffset):
    _prefix, _span, _usual_month = "HYS", 6, 1


class HalfYearEnd(_QuarterOffset):
    _prefix, _span, _usual_month, _is_end = "HYE", 6, 6, True


class BHalfYearBegin(_QuarterOffset):
    _prefix, _title, _span, _usual_month, _is_business = "BHYS", "BusinessHalfYearBegin", 6, 1, True


class BHalfYearEnd(_QuarterOffset):
    _prefix, _title, _span, _usual_month, _is_end, _is_business = "BHYE", "BusinessHalfYearEnd", 6, 6, True, True


class _YearOffset(MonthlyOffset):
    _span = 12
    _parameters = ("month",)
    month: int

    def __init__(self, n: Any = 1, normalize: bool = False, month: int | None = None) -> None:
        super().__init__(n, normalize)
        month = (12 if self._is_end else 1) if month is None else month
        self._set(month=_checked(month, 1, 12, "Month must go from 1 to 12"))

    @property
    def _month(self) -> int:
        return self.month

    @property
    def rule_code(self) -> str:
        return f"{self._prefix}-{MONTH_CODES[self._month - 1]}"


class YearBegin(_YearOffset):
    _prefix = "YS"


class YearEnd(_YearOffset):
    _prefix, _is_end = "YE", True


class BYearBegin(_YearOffset):
    _prefix, _is_business = "BYS", True


class BYearEnd(_YearOffset):
    _prefix, _is_end, _is_business = "BYE", True, True


class _SemiMonthOffset(AnchoredOffset):
    _parameters = ("day_of_month",)
    _lowest_day = 1
    day_of_month: int

    def __init__(self, n: Any = 1, normalize: bool = False, day_of_month: int | None = None) -> None:
        super().__init__(n, normalize)
        day = 15 if day_of_month is None else int(day_of_month)
        message = f"day_of_month must be {self._lowest_day}<=day_of_month<=27, got {day}"
        self._set(day_of_month=_checked(day, self._lowest_day, 27, message))

    @property
    def rule_code(self) -> str:
        return f"{self._prefix}-{self.day_of_month}"

    def _latest(self, days: Any) -> Any:
        first = month_of(days) * 2
        return first - 1 + (self._anchor(first) <= days) + (self._anchor(first + 1) <= days)


class SemiMonthBegin(_SemiMonthOffset):
    _prefix, _lowest_day = "SMS", 2

    def _anchor(self, number: Any) -> Any:
        return first_day(number // 2) + number % 2 * (self.day_of_month - 1)


class SemiMonthEnd(_SemiMonthOffset):
    _prefix = "SME"

    def _anchor(self, number: Any) -> Any:
        return choose(number % 2 == 1, last_day(number // 2), first_day(number // 2) + (self.day_of_month - 1))


def _checked_weekday(day: int) -> int:
    return _checked(day, 0, 6, f"Day must be 0<=day<=6, got {day}")


class Week(AnchoredOffset):
    _prefix = "W"
    _parameters = ("weekday",)
    weekday: Any

    def __init__(self, n: Any = 1, normalize: bool = False, weekday: int | None = None) -> None:
        super().__init__(n, normalize)
        self._set(weekday=None if weekday is None else _checked_weekday(weekday))

    @property
    def rule_code(self) -> str:
        return "W" if self.weekday is None else f"W-{DAY_CODES[self.weekday]}"

    def _anchor(self, number: Any) -> Any:
        return number * 7 + (self.weekday - 3)

    def _latest(self, days: Any) -> Any:
        return (days - (self.weekday - 3)) // 7

    def _move(self, wall: Any, unit: str) -> Any:
        return wall + self.n * 7 * 86400 * PER_SECOND[unit] if self.weekday is None else super()._move(wall, unit)

    def _is_on(self, wall: Any, unit: str) -> Any:
        return self.weekday is None or super()._is_on(wall, unit)


class WeekOfMonth(MonthlyOffset):
    _prefix = "WOM"
    _parameters = ("week", "weekday")
    week: int
    weekday: int

    def __init__(self, n: Any = 1, normalize: bool = False, week: int = 0, weekday: int = 0) -> None:
        super().__init__(n, normalize)
        self._set(weekday=_checked_weekday(weekday), week=_checked(week, 0, 3, f"Week must be 0<=week<=3, got {week}"))

    @property
    def rule_code(self) -> str:
        return f"WOM-{self.week + 1}{DAY_CODES[self.weekday]}"

    def _day_in(self, months: Any) -> Any:
        days = first_day(months)
        return days + (self.weekday - weekday(days)) % 7 + 7 * self.week


class LastWeekOfMonth(MonthlyOffset):
    _prefix = "LWOM"
    _parameters = ("weekday",)
    weekday: int

    def __init__(self, n: Any = 1, normalize: bool = False, weekday: int = 0) -> None:
        super().__init__(n, normalize)
        if self.n == 0:
            raise ValueError("N cannot be 0")
        self._set(weekday=_checked_weekday(weekday))

    @property
    def rule_code(self) -> str:
        return f"LWOM-{DAY_CODES[self.weekday]}"

    def _day_in(self, months: Any) -> Any:
        days = last_day(months)
        return days - (weekday(days) - self.weekday) % 7


class Easter(AnchoredOffset):
    _parameters = ("method",)

    def __init__(self, n: Any = 1, normalize: bool = False, method: int = 3) -> None:
        super().__init__(n, normalize)
        if method != 3:
            raise unsupported("an Easter other than the Western one")
        self._set(method=method)

    def _anchor(self, number: Any) -> Any:
        # The Gregorian computus, for the year `number`.
        golden, century, year = number % 19, number // 100, number % 100
        moon = (19 * golden + century - century // 4 - (century - (century + 8) // 25 + 1) // 3 + 15) % 30
        sunday = (32 + 2 * (century % 4) + 2 * (year // 4) - moon - year % 4) % 7
        return day_number(number, 3, 22 + moon + sunday - 7 * ((golden + 11 * moon + 22 * sunday) // 451))

    def _latest(self, days: Any) -> Any:
        year = month_of(days) // 12 + 1970
        return year - (self._anchor(year) > days)


def edge_flags(name: str, days: Any, freq: Any) -> Any:
    """`is_month_end` and its kin, which follow the fiscal year and the business days of a frequency."""
    if freq is None:
        return day_field(name, days)
    _, span, edge = name.split("_")
    last_month = 12
    if isinstance(freq, (_QuarterOffset, _YearOffset)):
        last_month = freq._month if freq._is_end else freq._month - 1
    months = month_of(days)
    if freq._prefix.startswith("B"):
        boundary = first_weekday(months) if edge == "start" else last_weekday(months)
    else:
        boundary = first_day(months) if edge == "start" else last_day(months)
    length = {"month": 1, "quarter": 3, "year": 12}[span]
    return (days == boundary) & ((months + (edge == "end") - last_month) % length == 0)
