"""NaT, the missing time, duration or period."""

from datetime import date, datetime, timedelta

from _pandas_calendar import MISSING
from _pandas_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["NaT"]

NAT_TEXTS = frozenset(("", "NaT", "nat", "NAT", "nan", "NaN", "NAN"))
_NAN = float("nan")


def _is_time(value: Any) -> bool:
    return isinstance(value, (datetime, timedelta, np.datetime64, np.timedelta64)) or hasattr(value, "_is_time_step")


class NaTType(datetime):
    __module__ = "pandas.api.typing"
    __slots__ = ()
    __array_priority__ = 100
    value = _value = MISSING
    tz = None
    is_leap_year = is_month_start = is_month_end = is_quarter_start = is_quarter_end = False
    is_year_start = is_year_end = False

    def __new__(cls) -> Any:
        return NaT

    def __repr__(self) -> str:
        return "NaT"

    __str__ = __repr__

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        return "NaT"

    def __hash__(self) -> int:
        return hash(MISSING)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return NaTType, ()

    def __eq__(self, other: Any) -> Any:
        return np.zeros(other.shape, bool) if isinstance(other, np.ndarray) else self._unequal(other, False)

    def __ne__(self, other: Any) -> Any:
        return np.ones(other.shape, bool) if isinstance(other, np.ndarray) else self._unequal(other, True)

    def _unequal(self, other: Any, answer: bool) -> Any:
        return answer if _is_time(other) or isinstance(other, date) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        if _is_time(other):
            return False
        if isinstance(other, date):
            raise TypeError("Cannot compare NaT with datetime.date object")
        return NotImplemented

    __le__ = __gt__ = __ge__ = __lt__

    def __add__(self, other: Any) -> Any:
        if isinstance(other, np.ndarray) and other.dtype.kind in "mM":
            return np.full(other.shape, MISSING).view("M8[ns]")
        return self if _is_time(other) or isinstance(other, int) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self if _is_time(other) or isinstance(other, int) else NotImplemented

    __radd__ = __add__
    __rsub__ = __sub__

    def __mul__(self, other: Any) -> Any:
        return self if isinstance(other, (int, float, np.integer, np.floating)) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return _NAN if other is self or isinstance(other, (timedelta, np.timedelta64)) else self * other

    __floordiv__ = __truediv__

    def __rtruediv__(self, other: Any) -> Any:
        return _NAN if isinstance(other, timedelta) else NotImplemented

    def __neg__(self) -> Any:
        return self

    __pos__ = __neg__

    def to_datetime64(self) -> Any:
        return np.datetime64("NaT", "ns")

    asm8 = property(to_datetime64)

    def to_numpy(self, dtype: Any = None, copy: bool = False) -> Any:
        if dtype is None:
            return self.to_datetime64()
        if np.dtype(dtype).kind not in "mM":
            raise ValueError("NaT.to_numpy dtype must be a datetime64 dtype, timedelta64 dtype, or None.")
        return np.array(MISSING).view(dtype)[()]


def _give_nat(self: Any, *args: Any, **kwargs: Any) -> Any:
    return self


def _give_nan(self: Any, *args: Any, **kwargs: Any) -> float:
    return _NAN


class _Unsupported:
    """A method of datetime that has no answer for NaT."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise ValueError(f"NaTType does not support {self.name}")


def _add_members() -> None:
    fields = (
        "year quarter month day hour minute second millisecond microsecond nanosecond week weekofyear day_of_year "
        "dayofyear day_of_week dayofweek days_in_month daysinmonth days seconds microseconds nanoseconds qyear"
    )
    for name in fields.split():
        setattr(NaTType, name, property(_give_nan))
    for name in "weekday isoweekday total_seconds month_name day_name".split():
        setattr(NaTType, name, _give_nan)
    for name in "date to_pydatetime now today round floor ceil tz_convert tz_localize replace as_unit".split():
        setattr(NaTType, name, _give_nat)
    refused = (
        "astimezone combine ctime dst fromisocalendar fromordinal fromtimestamp isocalendar strftime strptime time "
        "timestamp timetuple timetz toordinal tzname utcfromtimestamp utcnow utcoffset utctimetuple"
    )
    for name in refused.split():
        setattr(NaTType, name, _Unsupported(name))


_add_members()
NaT: Any = datetime.__new__(NaTType, 1, 1, 1)


def is_missing_time(value: Any) -> bool:
    """Whether a scalar stands for NaT where a time is expected."""
    if value is None or value is NaT:
        return True
    if isinstance(value, (float, np.floating, np.datetime64, np.timedelta64)):
        return bool(value != value)
    return type(value).__name__ == "NAType"
