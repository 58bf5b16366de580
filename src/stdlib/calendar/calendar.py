"""Months and years of the proleptic Gregorian calendar as lists, text and HTML, with English names."""

import datetime
from enum import IntEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

__all__ = [
    "IllegalMonthError", "IllegalWeekdayError", "setfirstweekday", "firstweekday", "isleap", "leapdays", "weekday",
    "monthrange", "monthcalendar", "prmonth", "month", "prcal", "calendar", "timegm", "month_name", "month_abbr",
    "day_name", "day_abbr", "Calendar", "TextCalendar", "HTMLCalendar", "LocaleTextCalendar", "LocaleHTMLCalendar",
    "weekheader", "Day", "Month", "JANUARY", "FEBRUARY", "MARCH", "APRIL", "MAY", "JUNE", "JULY", "AUGUST",
    "SEPTEMBER", "OCTOBER", "NOVEMBER", "DECEMBER", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY",
    "SATURDAY", "SUNDAY", "mdays", "error", "week", "prweek",
]  # fmt: skip

error = ValueError
mdays = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


class IllegalMonthError(ValueError, IndexError):
    def __init__(self, month: int) -> None:
        self.month = month

    def __str__(self) -> str:
        return f"bad month number {self.month!r}; must be 1-12"


class IllegalWeekdayError(ValueError):
    def __init__(self, weekday: int) -> None:
        self.weekday = weekday

    def __str__(self) -> str:
        return f"bad weekday number {self.weekday!r}; must be 0 (Monday) to 6 (Sunday)"


def _as_module_constant(member: IntEnum) -> str:
    return f"calendar.{member.name}"


class Month(IntEnum):
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = range(1, 13)
    __repr__ = _as_module_constant


class Day(IntEnum):
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)
    __repr__ = _as_module_constant


JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = Month
MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = Day


class _Names:
    """A read-only sequence whose slices are lists."""

    def __init__(self, names: list[str]) -> None:
        self._names = names

    def __getitem__(self, index: Any) -> Any:
        return self._names[index]

    def __len__(self) -> int:
        return len(self._names)


month_name = _Names(["", *[member.name.title() for member in Month]])
month_abbr = _Names([name[:3] for name in month_name[:]])
day_name = _Names([member.name.title() for member in Day])
day_abbr = _Names([name[:3] for name in day_name[:]])


def isleap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def _leap_years_before(year: int) -> int:
    return (year - 1) // 4 - (year - 1) // 100 + (year - 1) // 400


def leapdays(y1: int, y2: int) -> int:
    return _leap_years_before(y2) - _leap_years_before(y1)


def weekday(year: int, month: int, day: int) -> Day:
    # Weekdays repeat every 400 years, which covers the years that `date` does not.
    return Day(datetime.date(year if 1 <= year <= 9999 else 2000 + year % 400, month, day).weekday())


def _check_month(month: int) -> None:
    if not 1 <= month <= 12:
        raise IllegalMonthError(month)


def monthrange(year: int, month: int) -> tuple[Day, int]:
    _check_month(month)
    return weekday(year, month, 1), 29 if month == 2 and isleap(year) else mdays[month]


def timegm(tuple: Sequence[int]) -> int:
    year, month, day, hour, minute, second = tuple[:6]
    days = (datetime.date(year, month, 1) - datetime.date(1970, 1, 1)).days + day - 1
    return days * 86400 + hour * 3600 + minute * 60 + second


def _whole_weeks(year: int, month: int, firstweekday: int) -> list[tuple[int, int, int]]:
    """The year, month and day of each day in the weeks that the month touches."""
    first, length = monthrange(year, month)
    leading = (first - firstweekday) % 7
    before = (year, month - 1) if month > 1 else (year - 1, 12)
    after = (year, month + 1) if month < 12 else (year + 1, 1)
    length_before = monthrange(*before)[1]
    return (
        [(*before, day + 1) for day in range(length_before - leading, length_before)]
        + [(year, month, day + 1) for day in range(length)]
        + [(*after, day + 1) for day in range(-(leading + length) % 7)]
    )


def _rows(items: Iterable[Any], length: int) -> list[list[Any]]:
    cells = list(items)
    return [cells[at : at + length] for at in range(0, len(cells), length)]


def _year_of(weeks_of: Callable[[int, int], Any], year: int, width: int) -> list[list[Any]]:
    return _rows([weeks_of(year, month) for month in Month], width)


class Calendar:
    """The days of a month, padded to whole weeks."""

    def __init__(self, firstweekday: int = 0) -> None:
        self.firstweekday = firstweekday

    def getfirstweekday(self) -> int:
        return self._first % 7

    def setfirstweekday(self, firstweekday: int) -> None:
        self._first = firstweekday

    firstweekday = property(getfirstweekday, setfirstweekday)

    def iterweekdays(self) -> Iterator[int]:
        yield from [(self.firstweekday + column) % 7 for column in range(7)]

    def itermonthdays3(self, year: int, month: int) -> Iterator[tuple[int, int, int]]:
        yield from _whole_weeks(year, month, self.firstweekday)

    def itermonthdays4(self, year: int, month: int) -> Iterator[tuple[int, int, int, int]]:
        yield from [
            (*date, column % 7) for column, date in enumerate(self.itermonthdays3(year, month), self.firstweekday)
        ]

    def itermonthdates(self, year: int, month: int) -> Iterator[datetime.date]:
        # One at a time, since the last week of the year 9999 ends with days that are not dates.
        for date in self.itermonthdays3(year, month):
            yield datetime.date(*date)

    def itermonthdays(self, year: int, month: int) -> Iterator[int]:
        first, length = monthrange(year, month)
        leading = (first - self.firstweekday) % 7
        yield from [0] * leading + list(range(1, length + 1)) + [0] * (-(leading + length) % 7)

    def itermonthdays2(self, year: int, month: int) -> Iterator[tuple[int, int]]:
        yield from [(day, column % 7) for column, day in enumerate(self.itermonthdays(year, month), self.firstweekday)]

    def monthdatescalendar(self, year: int, month: int) -> list[list[datetime.date]]:
        return _rows(self.itermonthdates(year, month), 7)

    def monthdayscalendar(self, year: int, month: int) -> list[list[int]]:
        return _rows(self.itermonthdays(year, month), 7)

    def monthdays2calendar(self, year: int, month: int) -> list[list[tuple[int, int]]]:
        return _rows(self.itermonthdays2(year, month), 7)

    def yeardatescalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return _year_of(self.monthdatescalendar, year, width)

    def yeardayscalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return _year_of(self.monthdayscalendar, year, width)

    def yeardays2calendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return _year_of(self.monthdays2calendar, year, width)


def _month_title(year: int, month: int, withyear: bool) -> str:
    _check_month(month)
    return f"{month_name[month]} {year}" if withyear else f"{month_name[month]}"


def _spaced(lines: list[str], spacing: int) -> str:
    return "".join([line.rstrip() + "\n" * max(spacing, 1) for line in lines])


class TextCalendar(Calendar):
    """Calendars as plain text."""

    def formatday(self, day: int, weekday: int, width: int) -> str:
        return (f"{day:2}" if day else "").center(width)

    def formatweek(self, theweek: Iterable[tuple[int, int]], width: int) -> str:
        return " ".join([self.formatday(day, column, width) for day, column in theweek])

    def formatweekday(self, day: int, width: int) -> str:
        name: str = (day_name if width >= 9 else day_abbr)[day]
        return name[:width].center(width)

    def formatweekheader(self, width: int) -> str:
        return " ".join([self.formatweekday(day, width) for day in self.iterweekdays()])

    def formatmonthname(self, theyear: int, themonth: int, width: int, withyear: bool = True) -> str:
        return _month_title(theyear, themonth, withyear).center(width)

    def formatmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> str:  # noqa: E741
        w = max(w, 2)
        heading = [self.formatmonthname(theyear, themonth, 7 * w + 6), self.formatweekheader(w)]
        return _spaced(heading + [self.formatweek(week, w) for week in self.monthdays2calendar(theyear, themonth)], l)

    def formatyear(self, theyear: int, w: int = 2, l: int = 1, c: int = 6, m: int = 3) -> str:  # noqa: E741
        w, gap = max(w, 2), " " * max(c, 2)
        width = 7 * w + 6
        lines = [repr(theyear).center(width * m + len(gap) * (m - 1))]
        for row, months in enumerate(self.yeardays2calendar(theyear, m)):
            height = max(map(len, months))
            columns = [
                [self.formatmonthname(theyear, number, width, withyear=False), self.formatweekheader(w)]
                + [self.formatweek(week, w) for week in weeks]
                + [""] * (height - len(weeks))
                for number, weeks in enumerate(months, row * m + 1)
            ]
            lines.append("")
            lines += [gap.join([cell.center(width) for cell in cells]) for cells in zip(*columns, strict=True)]
        return _spaced(lines, l)

    def prweek(self, theweek: Iterable[tuple[int, int]], width: int) -> None:
        print(self.formatweek(theweek, width), end="")

    def prmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> None:  # noqa: E741
        print(self.formatmonth(theyear, themonth, w, l), end="")

    def pryear(self, theyear: int, w: int = 0, l: int = 0, c: int = 6, m: int = 3) -> None:  # noqa: E741
        print(self.formatyear(theyear, w, l, c, m), end="")


def _table_start(css_class: str) -> str:
    return f'<table border="0" cellpadding="0" cellspacing="0" class="{css_class}">\n'


class HTMLCalendar(Calendar):
    """Calendars as HTML tables."""

    cssclasses = cssclasses_weekday_head = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    cssclass_noday = "noday"
    cssclass_month = cssclass_month_head = "month"
    cssclass_year = cssclass_year_head = "year"

    def formatday(self, day: int, weekday: int) -> str:
        return f'<td class="{self.cssclasses[weekday] if day else self.cssclass_noday}">{day or "&nbsp;"}</td>'

    def formatweek(self, theweek: Iterable[tuple[int, int]]) -> str:
        return "<tr>" + "".join([self.formatday(day, column) for day, column in theweek]) + "</tr>"

    def formatweekday(self, day: int) -> str:
        return f'<th class="{self.cssclasses_weekday_head[day]}">{day_abbr[day]}</th>'

    def formatweekheader(self) -> str:
        return "<tr>" + "".join(map(self.formatweekday, self.iterweekdays())) + "</tr>"

    def formatmonthname(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        title = _month_title(theyear, themonth, withyear)
        return f'<tr><th colspan="7" class="{self.cssclass_month_head}">{title}</th></tr>'

    def formatmonth(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        rows = [self.formatmonthname(theyear, themonth, withyear=withyear), self.formatweekheader()]
        rows += map(self.formatweek, self.monthdays2calendar(theyear, themonth))
        return _table_start(self.cssclass_month) + "\n".join(rows) + "\n</table>\n"

    def formatyear(self, theyear: int, width: int = 3) -> str:
        width = max(width, 1)
        cells = [f"<td>{self.formatmonth(theyear, number, withyear=False)}</td>" for number in range(1, 13)]
        rows = [[f'<th colspan="{width}" class="{self.cssclass_year_head}">{theyear}</th>'], *_rows(cells, width)]
        return _table_start(self.cssclass_year) + "".join([f"<tr>{''.join(row)}</tr>" for row in rows]) + "</table>"

    def formatyearpage(
        self, theyear: int, width: int = 3, css: str | None = "calendar.css", encoding: str | None = None
    ) -> bytes:
        encoding = "utf-8" if encoding is None else encoding
        link = "" if css is None else f'<link rel="stylesheet" type="text/css" href="{css}" />\n'
        return (
            f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" '
            '"http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">\n<html>\n<head>\n'
            f'<meta http-equiv="Content-Type" content="text/html; charset={encoding}" />\n{link}'
            f"<title>Calendar for {theyear}</title>\n</head>\n<body>\n"
            f"{self.formatyear(theyear, width)}</body>\n</html>\n"
        ).encode(encoding, "xmlcharrefreplace")


def _english(locale: Any) -> Any:
    name = (locale[0] if isinstance(locale, tuple) else locale) or "C"
    if name.partition(".")[0] not in ("C", "POSIX") and not name.startswith("en_"):
        import _sandbox

        _sandbox.unsupported("calendar-locales", f"calendar has only English names, not those of {name!r}")
    return "C" if locale is None else locale


class LocaleTextCalendar(TextCalendar):
    def __init__(self, firstweekday: int = 0, locale: Any = None) -> None:
        super().__init__(firstweekday)
        self.locale = _english(locale)


class LocaleHTMLCalendar(HTMLCalendar):
    def __init__(self, firstweekday: int = 0, locale: Any = None) -> None:
        super().__init__(firstweekday)
        self.locale = _english(locale)


_default = TextCalendar()
firstweekday = _default.getfirstweekday
monthcalendar = _default.monthdayscalendar
week, prweek, weekheader = _default.formatweek, _default.prweek, _default.formatweekheader
month, prmonth = _default.formatmonth, _default.prmonth
calendar, prcal = _default.formatyear, _default.pryear


def setfirstweekday(firstweekday: int) -> None:
    if not 0 <= firstweekday <= 6:
        raise IllegalWeekdayError(firstweekday)
    _default.firstweekday = firstweekday


# For checkpoints.
_saved_state, _restore_state = _default.getfirstweekday, _default.setfirstweekday
