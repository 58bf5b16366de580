"""Arithmetic and comparison on columns of times, durations and periods."""

import operator
from datetime import datetime, timedelta

from _pandas_build import infer_column
from _pandas_calendar import LARGEST, MISSING, finer
from _pandas_column import Column, Plain, object_array
from _pandas_nat import NaT, is_missing_time
from _pandas_offsets import BaseOffset
from _pandas_support import is_bool, is_float, is_integer, nan, np
from _pandas_time_columns import Datetimes, Durations, Periods, map_present, ticks_of
from _pandas_timedelta import Timedelta
from _pandas_times import dates_as_times
from _pandas_timestamp import Timestamp, integer_addition_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_SIGNS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
_SIGNS |= {"and": "&", "or": "|", "xor": "^"}


def single(value: Any) -> Any:
    """A scalar as a column of one row, which broadcasts. It is None if the value is no time and no number."""
    if isinstance(value, (datetime, np.datetime64)):
        stamp = Timestamp(value)
        return Datetimes(np.array([stamp._value]), getattr(stamp, "_unit", "s"), stamp.tzinfo)
    if isinstance(value, (timedelta, np.timedelta64)) or getattr(value, "_tick_unit", None):
        duration = Timedelta(value)
        return Durations(np.array([duration._value]), getattr(duration, "_unit", "s"))
    if type(value).__name__ == "Period":
        return Periods(np.array([value._ordinal]), value._freq)
    return Plain(np.array([value])) if is_integer(value) or is_float(value) or is_bool(value) else None


def _in_one_unit(left: Any, right: Any) -> tuple[Any, Any]:
    unit = finer(left.unit, right.unit)
    return left.as_unit(unit), right.as_unit(unit)


def _sum(left: Any, right: Any) -> Any:
    """Adds ticks. NaT spreads."""
    total, is_missing = left + right, (left == MISSING) | (right == MISSING)
    if (((left < 0) == (right < 0)) & ((total < 0) != (left < 0)) & ~is_missing).any():
        raise OverflowError("Overflow in int64 addition")
    return np.where(is_missing, MISSING, total) if is_missing.any() else total


def add_offset(column: Any, offset: Any) -> Any:
    if offset._is_tick or getattr(offset, "_moves_instants", False):
        origin = Timestamp(0, unit="s").as_unit("s")
        return _add(column, single(origin + offset - origin))
    column = column.as_unit(finer(column.unit, offset._unit))
    return column.at_wall(map_present(column.wall(), lambda wall: offset._move_wall(wall, column.unit)))


def _add(left: Any, right: Any) -> Any:
    left, right = _in_one_unit(left, right)
    return left.with_data(_sum(left.data, right.data))


def _on_objects(column: Any, op: str, other: Any, reflected: bool) -> Any:
    from _pandas_operators import operate_on_objects

    return operate_on_objects(column, op, other, reflected)


def _compare(column: Any, op: str, other: Any, reflected: bool) -> Any:
    theirs, is_column = None, isinstance(other, Column)
    if is_column and other.kind == "O":
        inferred = infer_column(other.tolist())
        other = inferred if inferred.kind == "T" else dates_as_times(other) if column.kind == "M" else other
    if not is_column:
        scalar = column.scalar(other) if other is not None and not is_float(other) else None
        if scalar is NaT or (is_missing_time(other) and op in ("eq", "ne")):
            return Plain(np.full(len(column), op == "ne"))
        theirs = None if scalar is None else single(scalar)
    elif other.kind == "O":
        return _on_objects(column, op, other, reflected)
    elif other.kind == "T":
        try:
            theirs = other.astype(column.dtype)
        except ValueError:
            return _on_objects(column, op, other, reflected)
    elif other.kind == column.kind:
        is_alike = column.kind == "m" or (
            column.freq == other.freq if column.kind == "P" else (column.zone is None) == (other.zone is None)
        )
        theirs = other if is_alike else None
    if theirs is None:
        if op in ("eq", "ne"):
            return Plain(np.full(len(column), op == "ne"))
        raise TypeError(f"Invalid comparison between dtype={column.dtype} and {_type_name(other)}")
    if column.kind != "P":
        column, theirs = _in_one_unit(column, theirs)
    left, right = (theirs.data, column.data) if reflected else (column.data, theirs.data)
    result, is_present = getattr(operator, op)(left, right), (left != MISSING) & (right != MISSING)
    return Plain(result | ~is_present if op == "ne" else result & is_present)


def _type_name(value: Any) -> str:
    return getattr(value, "array_name", "ndarray") if isinstance(value, Column) else type(value).__name__


def _scale(durations: Any, op: str, numbers: Any) -> Any:
    """Durations times, or over, numbers."""
    if numbers.kind == "b":
        raise TypeError(f"Cannot multiply '{durations.dtype}' by bool, explicitly cast to integers instead")
    ticks, factors = durations.data, numbers.data
    with np.errstate(all="ignore"):
        floats = durations.floats() * factors if op == "mul" else durations.floats() / factors
        if (np.isfinite(floats) & (abs(floats) > LARGEST)).any():
            raise OverflowError("Overflow in timedelta multiplication")
        if numbers.kind == "f":
            return durations.with_data(ticks_of(floats))
        factors = factors.astype("int64")
        exact = ticks * factors if op == "mul" else abs(ticks) // abs(factors) * np.sign(ticks) * np.sign(factors)
    return durations.with_data(np.where(np.isfinite(floats), exact, MISSING))


def _divide(left: Any, op: str, right: Any) -> Any:
    left, right = _in_one_unit(left, right)
    with np.errstate(all="ignore"):
        if op == "truediv":
            return Plain(left.floats() / right.floats())
        is_missing = left.isna() | right.isna()
        if op == "mod":
            return left.with_data(np.where(is_missing | (right.data == 0), MISSING, left.data % right.data))
        quotients = left.data // right.data
    return Plain(np.where(is_missing, nan, quotients) if is_missing.any() else quotients)


def _on_periods(left: Any, op: str, right: Any) -> Any:
    from _pandas_period import different_freq, steps_of

    if right.kind == "P" and op == "sub":
        if left.freq != right.freq:
            raise different_freq(right.freq, left.freq, "PeriodArray")
        base = left.freq.base
        counts = _sum(left.data, -right.data).tolist()
        return Plain(object_array([NaT if count == MISSING else base * count for count in counts]))
    if right.kind in "iu":
        steps = right.data.astype("int64") * left.freq.n
    elif right.kind == "m":
        steps = np.array([MISSING if each is NaT else steps_of(each, left.freq) for each in right.tolist()], "int64")
    else:
        return None
    return left.with_data(_sum(left.data, steps if op == "add" else -steps))


def _arithmetic(left: Any, op: str, right: Any) -> Any:
    """The result for two columns, or None if their kinds have none."""
    if op in ("add", "mul") and (right.kind in "MP" or left.kind not in "MmP"):
        left, right = right, left
    kinds = left.kind + right.kind
    if op in ("add", "sub"):
        if left.kind == "P":
            return _on_periods(left, op, right)
        if kinds in ("Mm", "mm"):
            return _add(left, right if op == "add" else right.unary("neg"))
        if kinds == "MM":
            if op == "add":
                raise TypeError("cannot add DatetimeArray and DatetimeArray")
            if (left.zone is None) != (right.zone is None):
                raise TypeError("Cannot subtract tz-naive and tz-aware datetime-like objects")
            return _add(Durations(left.data, left.unit), Durations(-right.data, right.unit))
        if kinds == "mM":
            raise TypeError("cannot subtract a datelike from a TimedeltaArray")
        if "i" in kinds or "u" in kinds:
            raise integer_addition_error((left if left.kind in "Mm" else right).array_name)
    elif kinds == "mm" and op in ("truediv", "floordiv", "mod"):
        return _divide(left, op, right)
    elif left.kind == "m" and right.kind in "biuf":
        if op == "mod":
            return _add(left, _scale(_scale(left, "floordiv", right), "mul", right).unary("neg"))
        if op in ("mul", "truediv", "floordiv"):
            return _scale(left, op, right)
    return None


def _with_offset(column: Any, op: str, offset: Any) -> Any:
    offset = offset if op == "add" else -offset
    if column.kind == "M":
        return add_offset(column, offset)
    from _pandas_period import steps_of

    return column.with_data(_sum(column.data, np.array([steps_of(offset, column.freq, "PeriodArray")])))


def operate_on_times(column: Any, op: str, other: Any, reflected: bool) -> Any:
    """`column` holds times, or else `other` is a time."""
    if op in _COMPARISONS:
        return _compare(column, op, other, reflected)
    if column.kind == "N":
        column = Plain(column.floats() if column.isna().any() else column.data)
    if isinstance(other, Column):
        if other.kind == "O":
            return _on_objects(column, op, other, reflected)
        theirs = Plain(other.floats() if other.isna().any() else other.data) if other.kind == "N" else other
    elif isinstance(other, BaseOffset) and column.kind in "MP" and (op == "add" or (op == "sub" and not reflected)):
        return _with_offset(column, op, other)
    elif isinstance(other, BaseOffset) and op == "mul" and column.kind in "iu":
        return Plain(object_array([other * count for count in column.tolist()]))
    elif other is NaT and (column.kind != "M" or op != "sub"):
        theirs = Durations(np.array([MISSING]), "s")
    elif other is NaT:
        theirs = column.with_data(np.array([MISSING]))
    else:
        theirs = single(other)
    result = None
    if theirs is not None:
        result = _arithmetic(theirs, op, column) if reflected else _arithmetic(column, op, theirs)
    if result is None:
        if column.kind == "M" and op not in ("add", "sub"):
            raise TypeError(f"cannot perform __{'r' * reflected}{op}__ with this index type: DatetimeArray")
        names = [_type_name(column), _type_name(other).replace("date", "datetime.date", type(other).__name__ == "date")]
        first, second = reversed(names) if reflected else names
        raise TypeError(f"unsupported operand type(s) for {_SIGNS[op]}: '{first}' and '{second}'")
    return result
