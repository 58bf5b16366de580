"""What all date offsets share, the fixed ones, and DateOffset."""

from datetime import date, datetime, timedelta

from _pandas_calendar import NANOS, PER_SECOND, choose, finer, first_day, month_of, rescale, weekday
from _pandas_nat import NaT
from _pandas_support import np, unsupported
from _pandas_timedelta import FLOATS, INTEGERS, Timedelta, as_duration, nearest_unit
from _pandas_timestamp import Timestamp, new_stamp, stamp_at_wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["DateOffset"]


class BaseOffset:
    __module__ = "pandas._libs.tslibs.offsets"
    __array_priority__ = 1000
    _is_time_step = True
    # Whether it is a length of time, and so moves instants. The others move the clock on the wall.
    _is_tick = False
    _tick_unit: Any = None
    _prefix = ""
    _title = ""
    # The names of its constructor's other arguments, which are also attributes.
    _parameters: tuple[str, ...] = ()
    # The unit that a result needs at least.
    _unit = "s"
    n: int
    normalize: bool

    def __init__(self, n: Any = 1, normalize: bool = False) -> None:
        if isinstance(n, np.timedelta64) or not isinstance(n, INTEGERS + FLOATS):
            raise TypeError(f"`n` argument must be an integer, got {type(n)}")
        if n != int(n):
            raise ValueError(f"`n` argument must be an integer, got {n}")
        self._set(n=int(n), normalize=normalize)

    def _set(self, **fields: Any) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("DateOffset objects are immutable.")

    @property
    def kwds(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._parameters if getattr(self, name) is not None}

    def _times(self, n: int) -> Any:
        return type(self)(n, self.normalize, **self.kwds)

    def copy(self) -> Any:
        return self._times(self.n)

    @property
    def base(self) -> Any:
        return self._times(1)

    @property
    def rule_code(self) -> str:
        if not self._prefix:
            raise NotImplementedError("Prefix not defined")
        return self._prefix

    @property
    def name(self) -> str:
        return self.rule_code

    @property
    def freqstr(self) -> str:
        if not self._prefix:
            return repr(self)
        return self.rule_code if self.n == 1 else f"{self.n}{self.rule_code}"

    @property
    def nanos(self) -> int:
        if self._tick_unit is None:
            raise ValueError(f"{self} is a non-fixed frequency")
        return self.n * NANOS[self._tick_unit]

    def _details(self) -> str:
        return ", ".join(f"{name}={getattr(self, name)}" for name in self._parameters)

    def __repr__(self) -> str:
        count = "" if self.n == 1 else f"{self.n} * "
        title = (self._title or type(self).__name__) + ("" if abs(self.n) == 1 else "s")
        details = self._details()
        return f"<{count}{title}{': ' if details else ''}{details}>"

    def _key(self) -> Any:
        return type(self), self.n, self.normalize, tuple(sorted(self.kwds.items()))

    def __hash__(self) -> int:
        return hash(self._key())

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, str):
            from _pandas_frequencies import to_offset

            try:
                other = to_offset(other)
            except ValueError:
                return False
        return isinstance(other, BaseOffset) and self._key() == other._key()

    def _move(self, wall: Any, unit: str) -> Any:
        """Adds it to wall times, an int or an array, none of which is NaT."""
        raise NotImplementedError

    def _move_wall(self, wall: Any, unit: str) -> Any:
        moved = self._move(wall, unit)
        return moved - moved % (86400 * PER_SECOND[unit]) if self.normalize else moved

    def _is_on(self, wall: Any, unit: str) -> Any:
        return True

    def _apply(self, stamp: Any) -> Any:
        unit = finer(stamp._unit, self._unit)
        return stamp_at_wall(self._move_wall(rescale(stamp._wall, stamp._unit, unit), unit), unit, stamp.tzinfo)

    def __add__(self, other: Any) -> Any:
        if isinstance(other, (date, np.datetime64)):
            stamp = Timestamp(other)
            return NaT if stamp is NaT else self._apply(stamp)
        if isinstance(other, np.ndarray) and other.dtype.kind == "O":
            return np.array([item + self for item in other], object)
        return NotImplemented

    def __radd__(self, other: Any) -> Any:
        return self.__add__(other)

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, datetime):
            raise TypeError("Cannot subtract datetime from offset.")
        if type(other) is type(self):
            return self._times(self.n - other.n)
        return self.__add__(-other) if self._tick_unit and as_duration(other) is not None else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        return (-self).__add__(other)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return np.array([self * item for item in other], object)
        return self._times(self.n * int(other)) if isinstance(other, INTEGERS) else NotImplemented

    def __rmul__(self, other: Any) -> Any:
        return self.__mul__(other)

    def __neg__(self) -> Any:
        return self._times(-self.n)

    def is_on_offset(self, dt: Any) -> bool:
        stamp = Timestamp(dt)
        if self.normalize and stamp._wall % (86400 * PER_SECOND[stamp._unit]):
            return False
        return bool(self._is_on(stamp._wall, stamp._unit))

    def rollforward(self, dt: Any) -> Any:
        return Timestamp(dt) if self.is_on_offset(dt) else dt + self._times(1)

    def rollback(self, dt: Any) -> Any:
        return Timestamp(dt) if self.is_on_offset(dt) else dt + self._times(-1)

    def _is_at_edge(self, name: str, stamp: Any) -> bool:
        from _pandas_anchored_offsets import edge_flags

        return bool(edge_flags(name, stamp._wall // (86400 * PER_SECOND[stamp._unit]), self))

    def is_month_start(self, ts: Any) -> bool:
        return self._is_at_edge("is_month_start", ts)

    def is_month_end(self, ts: Any) -> bool:
        return self._is_at_edge("is_month_end", ts)

    def is_quarter_start(self, ts: Any) -> bool:
        return self._is_at_edge("is_quarter_start", ts)

    def is_quarter_end(self, ts: Any) -> bool:
        return self._is_at_edge("is_quarter_end", ts)

    def is_year_start(self, ts: Any) -> bool:
        return self._is_at_edge("is_year_start", ts)

    def is_year_end(self, ts: Any) -> bool:
        return self._is_at_edge("is_year_end", ts)


class Day(BaseOffset):
    """A day of the calendar, which has 23 or 25 hours when the clocks change."""

    _prefix = _tick_unit = "D"

    def __init__(self, n: Any = 1, normalize: bool = False) -> None:
        if normalize:
            raise ValueError("Day offset with `normalize=True` are not allowed.")
        super().__init__(n)

    def _move(self, wall: Any, unit: str) -> Any:
        return wall + self.n * 86400 * PER_SECOND[unit]

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Day):
            return Day(self.n + other.n)
        duration = None if other is NaT else as_duration(other)
        return super().__add__(other) if duration is None else Timedelta(days=self.n) + duration


class Tick(BaseOffset):
    _is_tick = True

    def __init__(self, n: Any = 1, normalize: bool = False) -> None:
        if normalize:
            raise ValueError("Tick offset with `normalize=True` are not allowed.")
        super().__init__(n)

    def _move(self, wall: Any, unit: str) -> Any:
        return wall + self.nanos // NANOS[unit]

    def _apply(self, stamp: Any) -> Any:
        return stamp + Timedelta(self)

    def _key(self) -> Any:
        return Tick, self.nanos

    def __hash__(self) -> int:
        return hash(Timedelta(self))

    def __eq__(self, other: Any) -> Any:
        return Timedelta(self) == other if isinstance(other, (timedelta, np.timedelta64)) else super().__eq__(other)

    def __lt__(self, other: Any) -> Any:
        return Timedelta(self) < other

    def __le__(self, other: Any) -> Any:
        return Timedelta(self) <= other

    def __gt__(self, other: Any) -> Any:
        return Timedelta(self) > other

    def __ge__(self, other: Any) -> Any:
        return Timedelta(self) >= other

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Tick):
            return self._times(self.n + other.n) if type(other) is type(self) else tick_of(self.nanos + other.nanos)
        if isinstance(other, (timedelta, np.timedelta64)):
            return Timedelta(self) + other
        return super().__add__(other)

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, FLOATS):
            return super().__mul__(other)
        return scaled_tick(self._tick_unit, self.n * float(other))

    def __truediv__(self, other: Any) -> Any:
        quotient = Timedelta(self) / other
        return tick_of(quotient._nanos) if isinstance(quotient, Timedelta) else quotient

    def __rtruediv__(self, other: Any) -> Any:
        return other / Timedelta(self)


class Hour(Tick):
    _prefix = _tick_unit = "h"


class Minute(Tick):
    _prefix = _tick_unit = "min"


class Second(Tick):
    _prefix = _tick_unit = "s"


class Milli(Tick):
    _prefix = _tick_unit = _unit = "ms"


class Micro(Tick):
    _prefix = _tick_unit = _unit = "us"


class Nano(Tick):
    _prefix = _tick_unit = _unit = "ns"


TICKS: dict[str, Any] = {"h": Hour, "min": Minute, "s": Second, "ms": Milli, "us": Micro, "ns": Nano}


def tick_of(nanos: int) -> Any:
    """The coarsest Tick of that length."""
    return next(kind(nanos // NANOS[unit]) for unit, kind in TICKS.items() if nanos % NANOS[unit] == 0)


def scaled_tick(unit: str, count: float) -> Any:
    """So many of a unit, in the first unit from there down in which they are a whole number."""
    for name, kind in TICKS.items():
        scaled = count * (NANOS[unit] // NANOS[name])
        if NANOS[name] <= NANOS[unit] and abs(scaled - round(scaled)) < 1e-8:
            return kind(round(scaled))
    raise ValueError("Could not convert to integer offset at any resolution")


_LENGTHS = {
    "weeks": "W",
    "days": "D",
    "hours": "h",
    "minutes": "min",
    "seconds": "s",
    "milliseconds": "ms",
    "microseconds": "us",
    "nanoseconds": "ns",
}
# Each field of the clock that can be replaced: its unit, and how many of those the next field has.
_CLOCK = {"hour": ("h", 24), "minute": ("min", 60), "second": ("s", 60), "microsecond": ("us", 10**6)}
_KEYWORDS = {*_LENGTHS, *_CLOCK, "years", "months", "year", "month", "day", "weekday", "nanosecond"}


class _AnyOffset(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, BaseOffset) if cls is DateOffset else type.__instancecheck__(cls, value)

    def __subclasscheck__(cls, kind: Any) -> bool:
        return issubclass(kind, BaseOffset) if cls is DateOffset else type.__subclasscheck__(cls, kind)


class DateOffset(BaseOffset, metaclass=_AnyOffset):
    """Adds the fields that are named in the plural, and replaces those in the singular."""

    __module__ = "pandas"
    _parts: dict[str, Any]

    def __init__(self, n: Any = 1, normalize: bool = False, **kwds: Any) -> None:
        super().__init__(n, normalize)
        if "millisecond" in kwds:
            raise NotImplementedError(
                "Using DateOffset to replace `millisecond` component in datetime object is not supported. "
                "Use `microsecond=timestamp.microsecond % 1000 + ms * 1000` instead."
            )
        if not kwds.keys() <= _KEYWORDS:
            raise ValueError(f"Invalid argument/s or bad combination of arguments: {list(kwds)}")
        if any(kwds.get(name, 0) % 1 for name in ("years", "months")):
            raise ValueError("Non-integer years and months are ambiguous and not currently supported.")
        if "weekday" in kwds and not isinstance(kwds["weekday"], INTEGERS):
            raise unsupported("a DateOffset whose weekday is not a number")
        self._set(_parts=kwds, **kwds)
        if not self._moves_instants and any(count % 1 for count in kwds.values()):
            raise unsupported("a DateOffset of days or weeks that has a fraction")

    @property
    def kwds(self) -> dict[str, Any]:
        return dict(self._parts)

    def _details(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in sorted(self._parts.items()))

    def _length(self) -> int:
        parts = self._parts or {"days": 1}
        return self.n * sum(round(parts.get(name, 0) * NANOS[unit]) for name, unit in _LENGTHS.items())

    @property
    def _unit(self) -> str:  # type: ignore[override]
        if "nanosecond" in self._parts or "nanoseconds" in self._parts:
            return "ns"
        if "microsecond" in self._parts or "microseconds" in self._parts:
            return "us"
        exact = next(unit for unit in PER_SECOND if self._length() % NANOS[unit] == 0)
        return finer(exact, nearest_unit("ms" if "milliseconds" in self._parts else "s"))

    @property
    def _moves_instants(self) -> bool:
        return bool(self._parts) and not self.normalize and self._parts.keys() <= _LENGTHS.keys() - {"weeks", "days"}

    def _apply(self, stamp: Any) -> Any:
        if not self._moves_instants:
            return super()._apply(stamp)
        unit = finer(stamp._unit, self._unit)
        return new_stamp((stamp._nanos + self._length()) // NANOS[unit], unit, stamp.tzinfo)

    def _move(self, wall: Any, unit: str) -> Any:
        parts, day = self._parts, 86400 * PER_SECOND[unit]
        days, clock = wall // day, wall % day
        if not parts.keys().isdisjoint(("years", "months", "year", "month", "day")):
            months = month_of(days)
            number = int(parts["day"]) - 1 if "day" in parts else days - first_day(months)
            if "year" in parts:
                months = months % 12 + (int(parts["year"]) - 1970) * 12
            if "month" in parts:
                months = months // 12 * 12 + int(parts["month"]) - 1
            months = months + self.n * int(parts.get("years", 0) * 12 + parts.get("months", 0))
            days, last = first_day(months) + number, first_day(months + 1) - 1
            days = choose(days > last, last, days)
        for name, (field_unit, count) in _CLOCK.items():
            if name in parts:
                size = NANOS[field_unit] // NANOS[unit]
                clock = clock + (int(parts[name]) - clock // size % count) * size
        if "nanosecond" in parts:
            clock = clock - clock % 1000 + int(parts["nanosecond"])
        wall = days * day + clock + self._length() // NANOS[unit]
        if "weekday" in parts:
            wall = wall + (int(parts["weekday"]) - weekday(wall // day)) % 7 * day
        return wall
