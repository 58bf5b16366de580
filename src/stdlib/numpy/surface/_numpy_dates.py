"""Business days, and dates as text."""

from _numpy_support import Array, ArrayLike, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["busday_count", "busday_offset", "busdaycalendar", "datetime_as_string", "is_busday"]

_DAY_NAMES = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_NAT = -(2**63)
# Day 0, the first of January 1970, was this many days after a Monday.
_SINCE_MONDAY = 3
_ROLLS = ("raise", "nat", "forward", "following", "backward", "preceding", "modifiedfollowing", "modifiedpreceding")
# The room that numpy leaves for a date in each unit.
_WIDTHS = {
    "Y": 22, "M": 25, "W": 28, "D": 28, "h": 32, "m": 35, "s": 38, "ms": 42, "us": 45, "ns": 48, "ps": 51, "fs": 54,
    "as": 57, "auto": 62, "generic": 4,
}  # fmt: skip


def _week(weekmask: Any) -> Array:
    if isinstance(weekmask, bytes):
        weekmask = weekmask.decode()
    if not isinstance(weekmask, str):
        if len(weekmask) != 7:
            raise ValueError("A business day weekmask array must have length 7")
        if any(day not in (0, 1) for day in weekmask):
            raise ValueError("A business day weekmask array must have all 1's and 0's")
        return np.array(weekmask, bool)
    if len(weekmask) == 7 and not weekmask.strip("01"):
        return np.array([digit == "1" for digit in weekmask])
    letters = "".join(weekmask.split())
    names = {letters[at : at + 3] for at in range(0, len(letters), 3)}
    if not names <= set(_DAY_NAMES):
        raise ValueError(f'Invalid business day weekmask string "{weekmask}"')
    return np.array([name in names for name in _DAY_NAMES])


def _days(dates: ArrayLike, may_round: bool = False) -> Array:
    """Dates as numbers of days. Those in an array may never have a finer unit, and others only if `may_round`."""
    dates = dates if isinstance(dates, np.ndarray) else np.asarray(dates, "M8[D]" if may_round else "M8")
    if not np.can_cast(dates.dtype, "M8[D]"):
        raise TypeError(
            f"Iterator operand 0 dtype could not be cast from {dates.dtype!r} to dtype('<M8[D]') "
            "according to the rule 'safe'"
        )
    return dates.astype("M8[D]").astype("int64")


class busdaycalendar:
    """Which days of the week are business days, and the holidays that fall on them."""

    def __init__(self, weekmask: Any = "1111100", holidays: ArrayLike = None) -> None:
        self._week = _week(weekmask)
        if not self._week.any():
            raise ValueError("Cannot construct a numpy.busdaycal with a weekmask of all zeros")
        days = _days([] if holidays is None else holidays, True)
        if days.ndim != 1:
            raise ValueError("holidays must be a provided as a one-dimensional array")
        days = np.unique(days[days != _NAT])
        self._holidays = days[self._week[(days + _SINCE_MONDAY) % 7]]

    @property
    def weekmask(self) -> Array:
        return self._week.copy()

    @property
    def holidays(self) -> Array:
        return self._holidays.astype("M8[D]")


def _calendar(name: str, weekmask: Any, holidays: ArrayLike, busdaycal: busdaycalendar | None) -> busdaycalendar:
    if busdaycal is None:
        if weekmask is not None and not _week(weekmask).any():
            raise ValueError("the business day weekmask must have at least one valid business day")
        return busdaycalendar("1111100" if weekmask is None else weekmask, holidays)
    if weekmask is not None or holidays is not None:
        raise ValueError(f"Cannot supply both the weekmask/holidays and the busdaycal parameters to {name}()")
    return busdaycal


def _weekdays_before(week: Array, days: Array) -> Array:
    """A running count of the days that the week allows, from a fixed Monday up to each day."""
    counts, days = week.cumsum(), days + _SINCE_MONDAY
    return days // 7 * counts[-1] + (counts - week)[days % 7]


def _rank(calendar: busdaycalendar, days: Array) -> Array:
    """The number of the first business day that is not before each day."""
    return _weekdays_before(calendar._week, days) - calendar._holidays.searchsorted(days)


def _day_of_rank(calendar: busdaycalendar, ranks: Array) -> Array:
    ranks = ranks + _rank(calendar, calendar._holidays).searchsorted(ranks, "right")
    allowed = calendar._week.nonzero()[0]
    return ranks // len(allowed) * 7 + allowed[ranks % len(allowed)] - _SINCE_MONDAY


def _is_open(calendar: busdaycalendar, days: Array) -> Array:
    known = days != _NAT
    days = np.where(known, days, 0)
    return known & (_rank(calendar, days + 1) > _rank(calendar, days))


def _delivered(result: Any, out: Array) -> Any:
    if out is None:
        return np.asarray(result)[()]
    np.copyto(out, result, "safe")
    return out


def is_busday(
    dates: ArrayLike, weekmask: Any = None, holidays: ArrayLike = None, busdaycal: Any = None, out: Array = None
) -> Any:
    """Whether each date is a business day."""
    return _delivered(_is_open(_calendar("is_busday", weekmask, holidays, busdaycal), _days(dates, True)), out)


def busday_count(
    begindates: ArrayLike,
    enddates: ArrayLike,
    weekmask: Any = None,
    holidays: ArrayLike = None,
    busdaycal: Any = None,
    out: Array = None,
) -> Any:
    """The number of business days from each first date up to, and without, the second."""
    calendar = _calendar("busday_count", weekmask, holidays, busdaycal)
    begin, end = _days(begindates), _days(enddates)
    if np.any((begin == _NAT) | (end == _NAT)):
        raise ValueError("Cannot compute a business day count with a NaT (not-a-time) date")
    backwards = begin > end
    return _delivered(_rank(calendar, end + backwards) - _rank(calendar, begin + backwards), out)


def _months(days: Array) -> Array:
    return np.asarray(days).astype("M8[D]").astype("M8[M]")


def busday_offset(
    dates: ArrayLike,
    offsets: ArrayLike,
    roll: str = "raise",
    weekmask: Any = None,
    holidays: ArrayLike = None,
    busdaycal: Any = None,
    out: Array = None,
) -> Any:
    """Each date rolled to a business day, and then moved by a number of them."""
    if roll not in _ROLLS:
        raise ValueError(f'Invalid business day roll parameter "{roll}"')
    calendar, days = _calendar("busday_offset", weekmask, holidays, busdaycal), _days(dates)
    blank, closed = days == _NAT, ~_is_open(calendar, days)
    if roll == "raise" and closed.any():
        raise ValueError(f"{'NaT input' if blank.any() else 'Non-business day date'} in busday_offset")
    days = np.where(blank, 0, days)
    later = _rank(calendar, days)
    ranks, other = (later - closed, later) if roll.endswith(("backward", "preceding")) else (later, later - closed)
    if roll.startswith("modified"):
        ranks = np.where(_months(_day_of_rank(calendar, ranks)) == _months(days), ranks, other)
    moved = _day_of_rank(calendar, ranks + np.asarray(offsets, "int64"))
    return _delivered(np.where(closed if roll == "nat" else blank, _NAT, moved).astype("M8[D]"), out)


def _shortest(text: str) -> str:
    """A date without the parts at its end that are zero. Hours never stand without minutes."""
    day, _, time = text.partition("T")
    if text == "NaT" or not time.strip("0:."):
        return text if text == "NaT" else day + "-01" * (2 - day.lstrip("-").count("-"))
    while "." in time and time.endswith("000"):
        time = time[:-3].removesuffix(".")
    return f"{day}T{time + ':00' if len(time) == 2 else time.removesuffix(':00') if len(time) == 8 else time}"


def datetime_as_string(
    arr: ArrayLike, unit: str | None = None, timezone: Any = "naive", casting: str = "same_kind"
) -> Any:
    """Dates in ISO 8601."""
    dates = np.asarray(arr)
    if dates.dtype.kind != "M":
        raise TypeError("input must have type NumPy datetime")
    if not isinstance(timezone, str) or timezone == "local":
        raise unsupported("datetime_as_string with a time zone other than 'naive' and 'UTC'")
    if timezone not in ("naive", "UTC"):
        raise ValueError(f'Unsupported timezone input string "{timezone}"')
    own = np.datetime_data(dates.dtype)[0]
    if unit not in (None, "auto"):
        if not np.can_cast(dates.dtype, f"M8[{unit}]", casting):
            raise TypeError(
                f"Cannot create a datetime string as units '{unit}' from a NumPy datetime with units '{own}' "
                f"according to the rule '{casting}'"
            )
        dates = dates.astype("M8[D]" if unit == "W" else f"M8[{unit}]")
    texts = dates.astype(str).ravel().tolist()
    if unit == "auto":
        texts = list(map(_shortest, texts))
    if timezone == "UTC":
        texts = [text + "Z" if ":" in text or "T" in text[:-1] else text for text in texts]
    return np.array(texts, f"U{_WIDTHS[unit or own]}").reshape(dates.shape)[()]
