"""Timedelta, a duration that counts seconds, milliseconds, microseconds or nanoseconds."""

import operator
from collections import namedtuple
from datetime import date, datetime, timedelta

from _pandas_calendar import LARGEST, MISSING, NANOS, PER_SECOND, check_unit, finer, rescale, round_ticks
from _pandas_errors import OutOfBoundsTimedelta
from _pandas_nat import NAT_TEXTS, NaT, is_missing_time
from _pandas_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

__all__ = ["Timedelta"]

Components = namedtuple("Components", "days hours minutes seconds milliseconds microseconds nanoseconds")
COMPONENT_UNITS = dict(zip(Components._fields, ("D", "h", "min", "s", "ms", "us", "ns"), strict=True))
_KEYWORD_UNITS = {"weeks": "W", **COMPONENT_UNITS}
_UNIT_NAMES = {
    name: unit
    for unit, names in {
        "W": "w",
        "D": "d day days",
        "h": "h hr hour hours",
        "min": "m min minute minutes",
        "s": "s sec second seconds",
        "ms": "ms milli millis millisecond milliseconds",
        "us": "us µs micro micros microsecond microseconds",
        "ns": "ns nano nanos nanosecond nanoseconds",
    }.items()
    for name in names.split()
}
INTEGERS = (int, np.integer)
FLOATS = (float, np.floating)


def duration_unit(name: str | None) -> str:
    if name is None:
        return "ns"
    if name in ("M", "Y", "y"):
        raise ValueError(
            "Units 'M', 'Y', and 'y' are no longer supported, as they do not represent unambiguous timedelta values "
            "durations."
        )
    if name.lower() not in _UNIT_NAMES:
        raise ValueError(f"invalid unit abbreviation: {name}")
    return _UNIT_NAMES[name.lower()]


def count_of(number: Any, unit: str) -> tuple[int, str]:
    """So many of a unit, as ticks and their unit: microseconds for a whole number, and else nanoseconds."""
    whole = int(number)
    if whole == number:
        return (whole, "ns") if unit == "ns" else (whole * (NANOS[unit] // 1000), "us")
    digits = len(str(NANOS[unit])) - 1
    fraction = float(number) - whole
    return whole * NANOS[unit] + int((round(fraction, digits) if digits else fraction) * NANOS[unit]), "ns"


def numpy_ticks(value: Any) -> tuple[int, str]:
    """The ticks and the unit of a datetime64 or a timedelta64, in the nearest unit that pandas has."""
    unit = np.datetime_data(value.dtype)[0]
    if unit in ("Y", "M") and value.dtype.kind == "m":
        raise ValueError(
            f"Unit {unit} is not supported. Only unambiguous timedelta values durations are supported. "
            "Allowed units are 'W', 'D', 'h', 'm', 's', 'ms', 'us', 'ns'"
        )
    unit = nearest_unit(unit)
    return int(value.astype(f"{value.dtype.kind}8[{unit}]").astype("int64")), unit


def nearest_unit(unit: str) -> str:
    return unit if unit in PER_SECOND else "ns" if unit in ("generic", "ps", "fs", "as") else "s"


def new_duration(ticks: int, unit: str) -> Any:
    if not MISSING < ticks <= LARGEST:
        if ticks == MISSING:
            return NaT
        raise OutOfBoundsTimedelta(f"Cannot cast {ticks} from {unit} to '{unit}' without overflow.")
    micros = ticks if unit == "us" else ticks * NANOS[unit] // 1000
    duration: Any = timedelta.__new__(Timedelta, 0, 0, micros)
    duration._value = ticks
    duration._unit = unit
    return duration


def as_duration(value: Any) -> Any:
    """A Timedelta or NaT for an operand that is a fixed length of time, and else None."""
    if type(value) is Timedelta or value is NaT:
        return value
    if isinstance(value, (timedelta, np.timedelta64)) or getattr(value, "_is_tick", False):
        return Timedelta(value)
    return None


def fraction_digits(nanos: int) -> int:
    return 9 if nanos % 1000 else 6 if nanos % 10**9 else 0


def duration_text(nanos: int, digits: int | None = None) -> str:
    """With so many digits of a second, or else as many as it needs."""
    days, rest = divmod(nanos, NANOS["D"])
    seconds, fraction = divmod(rest, 10**9)
    digits = fraction_digits(nanos) if digits is None else digits
    tail = f".{fraction:09}"[: digits + 1] if digits else ""
    return f"{days} days {'+' if days < 0 else ''}{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{tail}"


def fixed_step(freq: Any, unit: str) -> int:
    """The ticks in a frequency that times are rounded to; 0 if it is finer than they are."""
    from _pandas_frequencies import to_offset

    nanos = abs(to_offset(freq).nanos)
    if nanos == 0:
        raise ValueError("Division by zero in rounding")
    return int(nanos // NANOS[unit])


class Limit:
    """`min`, `max` or `resolution`, which depends on a value's unit. The class's own is in nanoseconds."""

    def __init__(self, ticks: int, make: Any) -> None:
        self.ticks, self.make = ticks, make

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self.make(self.ticks, "ns" if instance is None else instance._unit)


class Timedelta(timedelta):
    __module__ = "pandas"
    __slots__ = ("_unit", "_value")
    __array_priority__ = 100
    _value: int
    _unit: str
    min: ClassVar[Any] = Limit(-LARGEST, new_duration)
    max: ClassVar[Any] = Limit(LARGEST, new_duration)
    resolution: ClassVar[Any] = Limit(1, new_duration)

    def __new__(cls, value: Any = ..., unit: str | None = None, **kwargs: Any) -> Any:
        if value is ...:
            return _from_keywords(kwargs)
        if kwargs:
            raise ValueError(f"Cannot pass both a Timedelta input and timedelta keyword arguments, got {list(kwargs)}")
        if isinstance(value, Timedelta):
            return value
        if isinstance(value, str):
            if unit is not None:
                raise ValueError("unit must not be specified if the value is a str")
            return NaT if value in NAT_TEXTS else new_duration(*parse_duration(value))
        if isinstance(value, timedelta):
            return new_duration((value.days * 86400 + value.seconds) * 10**6 + value.microseconds, "us")
        if is_missing_time(value):
            return NaT
        if isinstance(value, np.timedelta64):
            return new_duration(*numpy_ticks(value))
        if isinstance(value, INTEGERS + FLOATS) and not isinstance(value, bool):
            return new_duration(*count_of(value, duration_unit(unit)))
        if getattr(value, "_tick_unit", None):
            stored = nearest_unit(value._tick_unit)
            return new_duration(value.nanos // NANOS[stored], stored)
        raise ValueError(
            f"Value must be Timedelta, string, integer, float, timedelta or convertible, not {type(value).__name__}"
        )

    @property
    def _nanos(self) -> int:
        return self._value * NANOS[self._unit]

    @property
    def value(self) -> int:
        if abs(self._nanos) > LARGEST:
            raise OverflowError(
                "Cannot convert Timedelta to nanoseconds without overflow. Use `.asm8.view('i8')` to cast represent "
                f"Timedelta in its own unit (here, {self._unit})."
            )
        return self._nanos

    @property
    def unit(self) -> str:
        return self._unit

    @property
    def nanoseconds(self) -> int:
        return self._nanos % 1000

    @property
    def components(self) -> Any:
        rest, parts = self._nanos, []
        for unit in COMPONENT_UNITS.values():
            part, rest = divmod(rest, NANOS[unit])
            parts.append(part)
        return Components(*parts)

    @property
    def resolution_string(self) -> str:
        return next(unit for unit in COMPONENT_UNITS.values() if self._nanos % NANOS[unit] == 0)

    def total_seconds(self) -> float:
        return self.days * 86400 + self.seconds + self.microseconds / 1_000_000 + self.nanoseconds / 1e9

    def as_unit(self, unit: str, round_ok: bool = True) -> Any:
        ticks = rescale(self._value, self._unit, check_unit(unit))
        if abs(ticks) > LARGEST:
            raise OutOfBoundsTimedelta(f"Cannot cast {self} to unit='{unit}' without overflow.")
        if not round_ok and ticks * NANOS[unit] != self._nanos:
            raise ValueError("Cannot losslessly convert units")
        return new_duration(ticks, unit)

    def to_pytimedelta(self) -> timedelta:
        return timedelta(microseconds=round_ticks(self._nanos, 1000, "round") // 1000)

    def to_timedelta64(self) -> Any:
        return np.timedelta64(self._value, self._unit)

    asm8 = property(to_timedelta64)

    def to_numpy(self, dtype: Any = None, copy: bool = False) -> Any:
        if dtype is not None or copy:
            raise ValueError("Timedelta.to_numpy dtype and copy arguments are ignored")
        return self.to_timedelta64()

    def view(self, dtype: Any) -> Any:
        return np.array(self.to_timedelta64()).view(dtype)[()]

    def isoformat(self) -> str:
        parts = self.components
        seconds = f"{parts.seconds}.{self._nanos % 10**9:09}".rstrip("0").rstrip(".")
        return f"P{parts.days}DT{parts.hours}H{parts.minutes}M{seconds}S"

    def _rounded(self, freq: Any, mode: str) -> Any:
        step = fixed_step(freq, self._unit)
        return new_duration(round_ticks(self._value, step, mode), self._unit) if step else self

    def round(self, freq: Any) -> Any:
        return self._rounded(freq, "round")

    def floor(self, freq: Any) -> Any:
        return self._rounded(freq, "floor")

    def ceil(self, freq: Any) -> Any:
        return self._rounded(freq, "ceil")

    def __repr__(self) -> str:
        return f"Timedelta('{self}')"

    def __str__(self) -> str:
        return duration_text(self._nanos)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return Timedelta, (self.to_timedelta64(),)

    def __hash__(self) -> int:
        return hash(self._nanos) if self.nanoseconds else timedelta.__hash__(self)

    def __bool__(self) -> bool:
        return self._value != 0

    def _compare(self, other: Any, compare: Any) -> Any:
        if isinstance(other, np.ndarray):
            return compare(self.to_timedelta64(), other) if other.dtype.kind == "m" else NotImplemented
        other = as_duration(other)
        if other is None:
            return NotImplemented
        return compare is operator.ne if other is NaT else compare(self._nanos, other._nanos)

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

    def __neg__(self) -> Any:
        return new_duration(-self._value, self._unit)

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return new_duration(abs(self._value), self._unit)

    def __add__(self, other: Any) -> Any:
        duration = Timedelta(other) if getattr(other, "_tick_unit", None) else as_duration(other)
        if duration is NaT:
            return NaT
        if duration is not None:
            unit = finer(self._unit, duration._unit)
            return new_duration((self._nanos + duration._nanos) // NANOS[unit], unit)
        if isinstance(other, (datetime, np.datetime64)):
            from _pandas_timestamp import Timestamp

            return Timestamp(other) + self
        if isinstance(other, date):
            return other + self.to_pytimedelta()
        return self.to_timedelta64() + other if _is_array_of(other, "mM") else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if _is_array_of(other, "m"):
            return self.to_timedelta64() - other
        duration = Timedelta(other) if getattr(other, "_tick_unit", None) else as_duration(other)
        return NotImplemented if duration is None else self + -duration

    def __rsub__(self, other: Any) -> Any:
        if isinstance(other, date) and not isinstance(other, datetime):
            return other - self.to_pytimedelta()
        return (-self).__add__(other)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, bool):
            raise TypeError("Cannot multiply Timedelta by bool. Explicitly cast to integer instead.")
        if isinstance(other, INTEGERS) and not isinstance(other, np.timedelta64):
            return new_duration(self._value * int(other), self._unit)
        if isinstance(other, FLOATS):
            return NaT if other != other else new_duration(int(self._value * float(other)), self._unit)
        return other * self.to_timedelta64() if _is_array_of(other, "iuf") else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        duration = as_duration(other)
        if duration is not None:
            return float("nan") if duration is NaT else self._nanos / duration._nanos
        if isinstance(other, INTEGERS):
            quotient = abs(self._value) // abs(int(other))
            return new_duration(quotient if (self._value < 0) == (other < 0) else -quotient, self._unit)
        if isinstance(other, FLOATS):
            return NaT if other != other else new_duration(int(self._value / float(other)), self._unit)
        return self.to_timedelta64() / other if _is_array_of(other, "iufm") else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        if _is_array_of(other, "m"):
            return other / self.to_timedelta64()
        duration = as_duration(other)
        return NotImplemented if duration is None else duration / self

    def __floordiv__(self, other: Any) -> Any:
        duration = as_duration(other)
        if duration is not None:
            return float("nan") if duration is NaT else self._nanos // duration._nanos
        if isinstance(other, INTEGERS):
            return new_duration(self._value // int(other), self._unit)
        if isinstance(other, FLOATS):
            return NaT if other != other else new_duration(int(self._value // float(other)), self._unit)
        return self.to_timedelta64() // other if _is_array_of(other, "iufm") else NotImplemented

    def __rfloordiv__(self, other: Any) -> Any:
        if _is_array_of(other, "m"):
            return other // self.to_timedelta64()
        duration = as_duration(other)
        return NotImplemented if duration is None else duration // self

    def __divmod__(self, other: Any) -> Any:
        quotient = self.__floordiv__(other)
        return quotient if quotient is NotImplemented else (quotient, self - quotient * (as_duration(other) or other))

    def __rdivmod__(self, other: Any) -> Any:
        if other is NaT:
            return NaT / self, NaT
        duration = as_duration(other)
        return NotImplemented if duration is None else divmod(duration, self)

    def __mod__(self, other: Any) -> Any:
        pair = self.__divmod__(other)
        return pair if pair is NotImplemented else pair[1]

    def __rmod__(self, other: Any) -> Any:
        if other is NaT:
            return NaT
        duration = as_duration(other)
        return NotImplemented if duration is None else duration % self


def _is_array_of(value: Any, kinds: str) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in kinds


def _from_keywords(parts: dict[str, Any]) -> Any:
    if not parts or not parts.keys() <= _KEYWORD_UNITS.keys():
        raise ValueError(
            "cannot construct a Timedelta from the passed arguments, allowed keywords are "
            "[weeks, days, hours, minutes, seconds, milliseconds, microseconds, nanoseconds]"
        )
    nanos = 0
    seconds: Any = 0
    for name, number in parts.items():
        if not isinstance(number, INTEGERS + FLOATS):
            raise TypeError(f"Invalid type {type(number)}. Must be int or float.")
        number = int(number) if isinstance(number, INTEGERS) else float(number)
        size = NANOS[_KEYWORD_UNITS[name]]
        if size >= 10**9:
            seconds += number * (size // 10**9)
        else:
            nanos += int(number * size)
    nanos += int(seconds * 10**9)
    return new_duration(nanos, "ns") if nanos % 1000 or "nanoseconds" in parts else new_duration(nanos // 1000, "us")


def _decimal_nanos(number: str, unit: str) -> int:
    whole, _, fraction = number.partition(".")
    return int(whole + fraction or "0") * NANOS[unit] // int(10 ** len(fraction))


def _parse_iso_duration(text: str) -> int:
    import re

    number = r"(-?\d+(?:\.\d+)?)"
    found = re.fullmatch(rf"(-?)P(?:{number}W)?(?:{number}D)?T?(?:{number}H)?(?:{number}M)?(?:{number}S)?", text)
    if not found or not any(found.groups()[1:]):
        raise ValueError(f"Invalid ISO 8601 Duration format - {text}")
    parts = zip(found.groups()[1:], ("W", "D", "h", "min", "s"), strict=True)
    nanos = sum(_decimal_nanos(part, unit) for part, unit in parts if part)
    return -nanos if found[1] else nanos


def parse_duration(text: str) -> tuple[int, str]:
    """The ticks and the unit of a text such as "1 days 02:00:00", "1h30min" or "P1DT2H"."""
    import re

    if text.startswith(("P", "-P")):
        nanos = _parse_iso_duration(text)
        return (nanos, "ns") if nanos % 1000 else (nanos // 1000, "us")
    body = text.replace(" ", "").replace(",", "").replace("+", "")
    sign = -1 if body.startswith("-") else 1
    body = body.removeprefix("-")
    if "-" in body:
        raise ValueError("only leading negative signs are allowed")
    if body.isdigit():
        return (sign * int(body), "ns") if int(body) % 1000 else (sign * int(body) // 1000, "us")
    if not body:
        raise ValueError("symbols w/o a number")
    nanos, is_fine, clock_sign = 0, False, sign
    for number, clock, name in re.findall(r"(?=.)([\d.]*)(:[\d:.]*)?([^\d.:]*)", body):
        if clock:
            parts = clock.split(":")
            if len(parts) != 3 or name or not (number.isdigit() and parts[1].isdigit() and parts[2]):
                raise ValueError("expected hh:mm:ss format")
            nanos += clock_sign * ((int(number) * 60 + int(parts[1])) * NANOS["min"] + _decimal_nanos(parts[2], "s"))
            is_fine |= len(parts[2].partition(".")[2]) > 6
        elif not number:
            raise ValueError("unit abbreviation w/o a number")
        elif not name:
            raise ValueError("have leftover units" if nanos else "no units specified")
        elif name in ("M", "Y", "y"):
            raise ValueError(
                "Units 'M', 'Y' and 'y' do not represent unambiguous timedelta values and are not supported."
            )
        else:
            unit = duration_unit(name)
            nanos += sign * _decimal_nanos(number, unit)
            # In "-1 days +02:00:00" the sign belongs to the days alone.
            is_fine, clock_sign = is_fine or unit == "ns", 1
    return (nanos, "ns") if is_fine or nanos % 1000 else (nanos // 1000, "us")
