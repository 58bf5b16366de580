"""Holidays by rule, and calendars of them."""

from datetime import timedelta

from _pandas_anchored_offsets import Easter
from _pandas_offsets import DateOffset, Day
from _pandas_support import pd
from _pandas_timestamp import Timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "AbstractHolidayCalendar",
    "EasterMonday",
    "GoodFriday",
    "Holiday",
    "USColumbusDay",
    "USFederalHolidayCalendar",
    "USLaborDay",
    "USMartinLutherKingJr",
    "USMemorialDay",
    "USPresidentsDay",
    "USThanksgivingDay",
    "nearest_workday",
    "next_monday",
    "next_monday_or_tuesday",
    "next_workday",
    "previous_friday",
    "previous_workday",
    "sunday_to_monday",
    "weekend_to_monday",
]


def _moved(day: Any, moves: dict[int, int]) -> Any:
    return day + timedelta(moves.get(day.weekday(), 0))


def nearest_workday(dt: Any) -> Any:
    return _moved(dt, {5: -1, 6: 1})


def sunday_to_monday(dt: Any) -> Any:
    return _moved(dt, {6: 1})


def next_monday(dt: Any) -> Any:
    return _moved(dt, {5: 2, 6: 1})


weekend_to_monday = next_monday


def next_monday_or_tuesday(dt: Any) -> Any:
    return _moved(dt, {5: 2, 6: 2, 0: 1})


def previous_friday(dt: Any) -> Any:
    return _moved(dt, {5: -1, 6: -2})


def next_workday(dt: Any) -> Any:
    return next_monday(dt + timedelta(1))


def previous_workday(dt: Any) -> Any:
    return previous_friday(dt - timedelta(1))


class Holiday:
    def __init__(
        self,
        name: str,
        year: Any = None,
        month: Any = None,
        day: Any = None,
        offset: Any = None,
        observance: Any = None,
        start_date: Any = None,
        end_date: Any = None,
        days_of_week: Any = None,
    ) -> None:
        if offset is not None and observance is not None:
            raise NotImplementedError("Cannot use both offset and observance.")
        self.name, self.year, self.month, self.day = name, year, month, day
        self.offset, self.observance, self.days_of_week = offset, observance, days_of_week
        self.start_date = None if start_date is None else Timestamp(start_date)
        self.end_date = None if end_date is None else Timestamp(end_date)

    def _day_in(self, year: int) -> Any:
        day = Timestamp(year, self.month, self.day)
        for offset in self.offset if isinstance(self.offset, list) else [self.offset] if self.offset else []:
            day += offset
        return self.observance(day) if self.observance else day

    def dates(self, start_date: Any, end_date: Any, return_name: bool = False) -> Any:
        first, last = Timestamp(start_date), Timestamp(end_date)
        if self.year is not None:
            days = [Timestamp(self.year, self.month, self.day)]
        else:
            first, last = max(first, self.start_date or first), min(last, self.end_date or last)
            days = [day for day in map(self._day_in, range(first.year - 1, last.year + 2)) if first <= day <= last]
        days = [day for day in days if self.days_of_week is None or day.weekday() in self.days_of_week]
        index = pd.DatetimeIndex(days, dtype="M8[us]")
        return pd.Series(self.name, index=index) if return_name else index


class AbstractHolidayCalendar:
    rules: list[Holiday] = []
    start_date = Timestamp(1970, 1, 1)
    end_date = Timestamp(2200, 12, 31)

    def __init__(self, name: str = "", rules: Any = None) -> None:
        self.name = name or type(self).__name__
        if rules is not None:
            self.rules = rules

    def rule_from_name(self, name: str) -> Holiday | None:
        return next((rule for rule in self.rules if rule.name == name), None)

    def holidays(self, start: Any = None, end: Any = None, return_name: bool = False) -> Any:
        first = Timestamp(self.start_date if start is None else start)
        last = Timestamp(self.end_date if end is None else end)
        names = pd.concat([rule.dates(first, last, True) for rule in self.rules]).sort_index().loc[first:last]
        return names if return_name else names.index


# Each falls on the first such weekday from its date on.
USMartinLutherKingJr = Holiday(
    "Birthday of Martin Luther King, Jr.", None, 1, 15, DateOffset(weekday=0), start_date="1986-01-01"
)
USPresidentsDay = Holiday("Washington's Birthday", None, 2, 15, DateOffset(weekday=0))
USMemorialDay = Holiday("Memorial Day", None, 5, 25, DateOffset(weekday=0))
USLaborDay = Holiday("Labor Day", None, 9, 1, DateOffset(weekday=0))
USColumbusDay = Holiday("Columbus Day", None, 10, 8, DateOffset(weekday=0))
USThanksgivingDay = Holiday("Thanksgiving Day", None, 11, 22, DateOffset(weekday=3))
GoodFriday = Holiday("Good Friday", None, 1, 1, [Easter(), Day(-2)])
EasterMonday = Holiday("Easter Monday", None, 1, 1, [Easter(), Day(1)])


class USFederalHolidayCalendar(AbstractHolidayCalendar):
    rules = [
        Holiday("New Year's Day", month=1, day=1, observance=nearest_workday),
        USMartinLutherKingJr,
        USPresidentsDay,
        USMemorialDay,
        Holiday("Juneteenth National Independence Day", None, 6, 19, None, nearest_workday, "2021-06-18"),
        Holiday("Independence Day", month=7, day=4, observance=nearest_workday),
        USLaborDay,
        USColumbusDay,
        Holiday("Veterans Day", month=11, day=11, observance=nearest_workday),
        USThanksgivingDay,
        Holiday("Christmas Day", month=12, day=25, observance=nearest_workday),
    ]
