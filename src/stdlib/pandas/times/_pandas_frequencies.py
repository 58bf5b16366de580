"""Frequency strings, such as "2h", "ME" and "W-MON"."""

from datetime import timedelta

import _pandas_anchored_offsets as anchored
from _pandas_calendar import DAY_CODES, MONTH_CODES, NANOS
from _pandas_offsets import TICKS, BaseOffset, Day, scaled_tick, tick_of
from _pandas_support import unsupported
from _pandas_timedelta import Timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MONTHLY: dict[str, Any] = {
    kind._prefix: kind
    for kind in (
        *(anchored.MonthBegin, anchored.MonthEnd, anchored.BusinessMonthBegin, anchored.BusinessMonthEnd),
        *(anchored.QuarterBegin, anchored.QuarterEnd, anchored.BQuarterBegin, anchored.BQuarterEnd),
        *(anchored.HalfYearBegin, anchored.HalfYearEnd, anchored.BHalfYearBegin, anchored.BHalfYearEnd),
        *(anchored.YearBegin, anchored.YearEnd, anchored.BYearBegin, anchored.BYearEnd),
    )
}
_BUSINESS = ("B", "C", "bh", "cbh", "CBMS", "CBME")
# Names of ends that now take an E, and other names that pandas has dropped.
_ENDS = ("M", "Q", "Y", "BM", "BQ", "BY", "SM", "CBM")
_DROPPED = {"H": "h", "T": "min", "S": "s", "L": "ms", "U": "us", "N": "ns", "BH": "bh", "CBH": "cbh"}
_DROPPED |= {"A": "Y", "AS": "YS"}
_RESPELLED = {"d": "D", "b": "B", "c": "C", "w": "W", "Min": "min", "MIN": "min"}


def _unknown(name: str, key: str, hint: str = "") -> ValueError:
    return ValueError(f"Invalid frequency: {name}. Failed to parse with error message: {KeyError(key)!r}.{hint}")


def _replacement(name: str) -> str | None:
    prefix, dash, suffix = name.partition("-")
    return _DROPPED[prefix] + dash + suffix if prefix in _DROPPED else None


def _position(codes: tuple[str, ...], code: str, name: str) -> int:
    if code not in codes:
        raise _unknown(name, code)
    return codes.index(code)


def _named_offset(name: str, n: int) -> Any:
    prefix, _, suffix = name.partition("-")
    if prefix in _MONTHLY:
        kind = _MONTHLY[prefix]
        if kind._span == 1:
            if suffix:
                raise ValueError(f"Bad freq suffix {suffix}")
            return kind(n)
        usual = 12 if kind._is_end else 1
        return kind(n, False, _position(MONTH_CODES, suffix, name) + 1 if suffix else usual)
    if prefix == "W":
        return anchored.Week(n, weekday=_position(DAY_CODES, suffix or "SUN", name))
    if prefix in ("SMS", "SME"):
        return (anchored.SemiMonthBegin if prefix == "SMS" else anchored.SemiMonthEnd)(n, False, int(suffix or 15))
    if prefix == "WOM" and suffix:
        return anchored.WeekOfMonth(n, week=int(suffix[0]) - 1, weekday=_position(DAY_CODES, suffix[1:], name))
    if prefix == "LWOM" and suffix:
        return anchored.LastWeekOfMonth(n, weekday=_position(DAY_CODES, suffix, name))
    if name in _BUSINESS:
        from _pandas_business_offsets import BY_PREFIX

        return BY_PREFIX[name](n)
    if prefix in ("RE", "REQ"):
        raise unsupported("a 52-53 week frequency")
    if prefix.upper() in (*_MONTHLY, "SMS", "SME", "DAYS") and prefix != "Ms":
        raise ValueError(f"Invalid frequency: {name}.")
    raise _unknown(name, prefix)


def _current_name(name: str, is_period: bool) -> str:
    """The offset's name for what was written, which for a period is "M", "Q" or "Y"."""
    prefix, dash, suffix = name.partition("-")
    if prefix in _RESPELLED:
        return _RESPELLED[prefix] + dash + suffix.upper()
    upper = prefix.upper()
    if replacement := _replacement(name):
        if is_period:
            raise _unknown(name, prefix, f" Did you mean {replacement}?")
        raise ValueError(f"Invalid frequency: {name}. Did you mean {replacement}?")
    if not is_period:
        if upper in _ENDS:
            current = f"{upper}E{dash}{suffix.upper()}"
            raise ValueError(f"'{name}' is no longer supported for offsets. Please use '{current}' instead.")
        return name
    if prefix in ("ME", "MS", "QE", "QS", "YE", "YS"):
        raise ValueError(f"for Period, please use '{prefix[0]}{dash}{suffix}' instead of '{name}'")
    if upper in ("M", "Q", "Y"):
        if name != name.upper():
            raise ValueError(f"'{name}' is no longer supported, please use '{name.upper()}' instead.")
        return f"{prefix}E{dash}{suffix}"
    return name


def _terms(text: str) -> list[tuple[str, str]]:
    """Splits "1h30min" into counts and names. What follows a name's dash belongs to the name."""
    terms = []
    rest = text.replace(" ", "")
    while rest:
        name = rest.lstrip("+-0123456789.")
        count = rest[: len(rest) - len(name)]
        length = next((at for at, letter in enumerate(name) if not letter.isalpha()), len(name))
        if not length:
            raise ValueError("last element must be blank")
        if name[length : length + 1] == "-":
            length = len(name)
        terms.append((count, name[:length]))
        rest = name[length:]
    return terms


def _parse(text: str, is_period: bool) -> Any:
    total, sign = None, -1 if text.lstrip().startswith("-") else 1
    for count, written in _terms(text):
        name, count = _current_name(written, is_period), count.lstrip("+-") or "1"
        if name == "D" and float(count) % 1 == 0:
            offset = Day(sign * int(float(count)))
        elif name == "D" or name in TICKS:
            offset = TICKS[name](sign * int(count)) if count.isdigit() else scaled_tick(name, sign * float(count))
        else:
            offset = _named_offset(name, sign * int(count))
        if total is not None and total._tick_unit and offset._tick_unit and type(total) is not type(offset):
            total = tick_of(total.nanos + offset.nanos)
        else:
            total = offset if total is None else total + offset
    return total


_parsed: dict[tuple[str, bool], Any] = {}


def to_offset(freq: Any, is_period: bool = False) -> Any:
    if freq is None or isinstance(freq, BaseOffset):
        return freq
    if isinstance(freq, timedelta):
        return tick_of(Timedelta(freq)._nanos)
    if isinstance(freq, tuple):
        raise TypeError(f"to_offset does not support tuples {freq}, pass as a string instead")
    if not isinstance(freq, str) or not freq.strip():
        raise ValueError(f"Invalid frequency: {freq}.")
    offset = _parsed.get((freq, is_period))
    if offset is None:
        try:
            offset = _parse(freq, is_period)
        except (ValueError, TypeError) as error:
            hint = f" Did you mean {_replacement(freq)}?" if _replacement(freq) else ""
            raise ValueError(
                f"Invalid frequency: {freq}. Failed to parse with error message: {error!r}{hint}"
            ) from None
        if len(_parsed) < 64:
            _parsed[freq, is_period] = offset
    return offset


def step_text(nanos: int) -> str:
    """The frequency string of a fixed step."""
    unit = next(unit for unit in ("D", *TICKS) if nanos % NANOS[unit] == 0)
    return unit if nanos == NANOS[unit] else f"{nanos // NANOS[unit]}{unit}"
