"""Between numpy's times and those of `datetime`, and the arithmetic on times that has no loop in the engine."""

from datetime import UTC, date, datetime, timedelta

from _numpy_support import Array, ArrayLike, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []

_NAT = -(2**63)
_EPOCH = datetime(1970, 1, 1)
_MICROSECOND = timedelta(microseconds=1)
_MICROSECONDS = {
    "W": 604_800 * 10**6,
    "D": 86_400 * 10**6,
    "h": 3600 * 10**6,
    "m": 60 * 10**6,
    "s": 10**6,
    "ms": 1000,
    "us": 1,
}


def plain(count: int, unit: str, is_span: bool) -> Any:
    """What `item()` gives: the count itself where `datetime` has no equal value."""
    if count == _NAT:
        return None
    try:
        if unit in _MICROSECONDS:
            span = timedelta(microseconds=count * _MICROSECONDS[unit])
            return span if is_span else (_EPOCH + span).date() if unit in "WD" else _EPOCH + span
        if unit in ("Y", "M") and not is_span:
            years, month = divmod(count, 12) if unit == "M" else (count, 0)
            return date(1970 + years, month + 1, 1)
    except OverflowError, ValueError:
        pass
    return count


def simplified(value: Any, dtype: Any) -> Any:
    """A scalar, a text or an int that means the same as `value` does in an array of `dtype`."""
    if isinstance(value, bytes):
        return value.decode("ascii")
    if dtype.kind == "m":
        if isinstance(value, timedelta):
            return np.timedelta64(value // _MICROSECOND, "us")
        if isinstance(value, str) and value.lower() in ("", "nat"):
            return None
        if isinstance(value, str) and value.lstrip("+-").isdigit():
            return int(value)
        raise ValueError("Could not convert object to NumPy timedelta")
    if isinstance(value, str):
        return (
            np.datetime64(date.today())
            if value.lower() == "today"
            else np.datetime64(datetime.now(UTC).replace(tzinfo=None), "s")
        )
    if isinstance(value, datetime):
        if value != value:
            return None
        naive = datetime(value.year, value.month, value.day, value.hour, value.minute, value.second, value.microsecond)
        offset = value.utcoffset()
        if offset is not None:
            warn("no explicit representation of timezones available for np.datetime64", UserWarning)
        return np.datetime64((naive - _EPOCH - (offset or timedelta())) // _MICROSECOND, "us")
    if isinstance(value, date):
        return np.datetime64(value.toordinal() - _EPOCH.toordinal(), "D")
    raise ValueError("Could not convert object to NumPy datetime")


def _is_span(value: Any) -> bool:
    return isinstance(value, int | np.integer | timedelta)


def time_range(start: Any, stop: Any, step: Any, dtype: Any) -> Array:
    """`arange` of times."""
    is_span = dtype.kind == "m" if dtype is not None else _is_span(stop) and (start is None or _is_span(start))
    if start is None and not is_span:
        raise ValueError("arange requires both a start and a stop for NumPy datetime64 ranges")
    is_counted_from_start = not is_span and _is_span(stop) and not _is_span(start)
    given = [] if dtype is None or np.datetime_data(dtype)[0] == "generic" else [np.datetime_data(dtype)[0]]
    moment = np.timedelta64 if is_span else np.datetime64
    start, step = moment(start or 0 if is_span else start, *given), np.timedelta64(1 if step is None else step, *given)
    stop = start + np.timedelta64(stop, *given) if is_counted_from_start else moment(stop, *given)
    if np.isnat(start) or np.isnat(stop) or np.isnat(step):
        raise ValueError("arange: cannot use NaT (not-a-time) datetime values")
    if not step:
        raise ValueError("arange: step cannot be zero")
    unit = np.datetime_data((stop - start + step).dtype)[0]
    first, last, by = tuple(type(time)(time, unit).astype(int).item() for time in (start, stop, step))
    return (first + by * np.arange(len(range(first, last, by)))).astype(f"{start.dtype.kind}8[{unit}]")


def _counts(times: Array) -> tuple[Array, Array]:
    """The counts, with one in place of NaT, and where that was."""
    is_nat = np.isnat(times)
    return np.where(is_nat, 1, times.view(int)), is_nat


def _between_spans(name: str, left: Array, right: Array) -> Any:
    common = np.promote_types(left.dtype, right.dtype)
    (dividend, is_left_nat), (divisor, is_right_nat) = _counts(left.astype(common)), _counts(right.astype(common))
    is_nat = is_left_nat | is_right_nat
    if name == "divide":
        return np.where(is_nat, np.nan, dividend / divisor)
    if name == "floor_divide":
        return np.where(is_nat, 0, dividend // divisor)
    return np.where(is_nat | (divisor == 0), _NAT, dividend % divisor).view(common)


def computed(name: str, left: ArrayLike, right: ArrayLike) -> Array:
    """A product, quotient or remainder in which a span takes part."""
    left, right = np.asarray(left), np.asarray(right)
    span, number = (right, left) if name == "multiply" and right.dtype.kind == "m" else (left, right)
    if span.dtype.kind == number.dtype.kind == "m" and name != "multiply":
        return _between_spans(name, span, number)
    if span.dtype.kind != "m" or number.dtype.kind not in "biuf" or name == "remainder":
        from numpy.exceptions import UFuncTypeError  # type: ignore[attr-defined]

        raise UFuncTypeError(f"ufunc {name!r} cannot use operands with types {left.dtype!r} and {right.dtype!r}")
    counts, is_nat = _counts(span)
    with np.errstate(all="ignore"):
        if number.dtype.kind == "f":
            exact = counts * number.astype(float) if name == "multiply" else counts / number.astype(float)
            result, is_nat = np.asarray(exact).astype(int), is_nat | ~np.isfinite(exact)
        elif name == "multiply":
            factor = number.astype(int)
            result = counts * factor
            if np.any(~is_nat & (factor != 0) & ((result // factor != counts) | (result == _NAT))):
                raise OverflowError("Overflow in timedelta64 * int64 multiplication")
        else:
            # Both kinds of division cut towards zero.
            divisor = number.astype(int)
            result, is_nat = (counts - np.fmod(counts, divisor)) // divisor, is_nat | (divisor == 0)
    return np.where(is_nat, _NAT, result).view(span.dtype)
