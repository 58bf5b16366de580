"""Calendar arithmetic. Days and months are counted from the start of 1970.

Each function takes ints or whole int64 arrays, so a Timestamp and a column share their rules.
"""

from _pandas_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING = -(2**63)
LARGEST = 2**63 - 1
EPOCH_ORDINAL = 719163
PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
NANOS = {
    "W": 7 * 86400 * 10**9,
    "D": 86400 * 10**9,
    "h": 3600 * 10**9,
    "min": 60 * 10**9,
    "s": 10**9,
    "ms": 10**6,
    "us": 10**3,
    "ns": 1,
}
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DAY_CODES = tuple(name[:3].upper() for name in DAY_NAMES)
MONTH_CODES = tuple(name[:3].upper() for name in MONTH_NAMES)


def finer(unit: str, other: str) -> str:
    return unit if NANOS[unit] <= NANOS[other] else other


def check_unit(unit: str) -> str:
    if unit not in PER_SECOND:
        raise ValueError("Supported units are 's', 'ms', 'us', 'ns'")
    return unit


def rescale(ticks: Any, unit: str, target: str) -> Any:
    """Counts in another unit, rounded down."""
    if unit == target:
        return ticks
    if NANOS[unit] > NANOS[target]:
        return ticks * (NANOS[unit] // NANOS[target])
    return ticks // (NANOS[target] // NANOS[unit])


def choose(condition: Any, yes: Any, no: Any) -> Any:
    if type(condition) is bool:
        return yes if condition else no
    return np.where(condition, yes, no)


def month_of(days: Any) -> Any:
    if type(days) is not int:
        return days.view("M8[D]").astype("M8[M]").view("int64")
    # The estimate by a month's mean length is off by one at most.
    month = days * 4800 // 146097
    return month + 1 if first_day(month + 1) <= days else month - (first_day(month) > days)


def first_day(months: Any) -> Any:
    if type(months) is not int:
        return months.view("M8[M]").astype("M8[D]").view("int64")
    # A year that starts in March has its leap day last.
    year, month = divmod(months + 1970 * 12 - 2, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 - 719468


def last_day(months: Any) -> Any:
    return first_day(months + 1) - 1


def day_number(year: Any, month: Any, day: Any) -> Any:
    return first_day((year - 1970) * 12 + month - 1) + day - 1


def weekday(days: Any) -> Any:
    return (days + 3) % 7


def is_leap(year: Any) -> Any:
    return (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0))


def iso_year_and_week(days: Any) -> tuple[Any, Any]:
    thursday = days - weekday(days) + 3
    years = month_of(thursday) // 12
    return years + 1970, (thursday - first_day(years * 12)) // 7 + 1


def day_field(name: str, days: Any) -> Any:
    """A property of dates, by pandas' name for it."""
    if name == "day_of_week":
        return weekday(days)
    if name == "week":
        return iso_year_and_week(days)[1]
    months = month_of(days)
    match name:
        case "year":
            return months // 12 + 1970
        case "month":
            return months % 12 + 1
        case "day":
            return days - first_day(months) + 1
        case "quarter":
            return months % 12 // 3 + 1
        case "day_of_year":
            return days - first_day(months // 12 * 12) + 1
        case "days_in_month":
            return first_day(months + 1) - first_day(months)
        case "is_leap_year":
            return is_leap(months // 12 + 1970)
    _, span, edge = name.split("_")
    length = {"month": 1, "quarter": 3, "year": 12}[span]
    if edge == "start":
        return (days == first_day(months)) & (months % length == 0)
    return (days == last_day(months)) & (months % length == length - 1)


def round_ticks(ticks: Any, step: int, mode: str) -> Any:
    """To a multiple of `step`, by "floor", "ceil" or "round", whose ties go to the even multiple."""
    if mode == "floor":
        return ticks // step * step
    if mode == "ceil":
        return -(-ticks // step) * step
    whole, rest = ticks // step, ticks % step
    return (whole + ((rest > step - rest) | ((rest == step - rest) & (whole % 2 == 1)))) * step
