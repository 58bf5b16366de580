"""Columns of times, durations and periods, and their dtypes. Each is an int64 array, in which the least is NaT."""

from datetime import datetime, timedelta

from _pandas_calendar import LARGEST, MISSING, NANOS, PER_SECOND, check_unit, rescale
from _pandas_column import Column, Plain
from _pandas_dtypes import ExtensionDtype, column_kind
from _pandas_errors import OutOfBoundsDatetime, OutOfBoundsTimedelta
from _pandas_kernels import write_dates
from _pandas_nat import NaT, is_missing_time
from _pandas_support import nan, np
from _pandas_text import Text
from _pandas_timedelta import Timedelta, duration_text, fraction_digits, new_duration
from _pandas_timestamp import Timestamp, new_stamp
from _pandas_zones import from_wall, get_zone, offsets_of, to_wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FRACTIONS = {"s": "", "ms": ".%3", "us": ".%f", "ns": ".%9"}
_FORMATS = {"D": "%Y-%m-%d"} | {unit: "%Y-%m-%d %H:%M:%S" + fraction for unit, fraction in _FRACTIONS.items()}

__all__ = ["DatetimeTZDtype", "PeriodDtype"]


class DatetimeTZDtype(ExtensionDtype):
    kind = column_kind = "M"
    type = Timestamp
    na_value = NaT
    unit: str
    tz: Any

    def __init__(self, unit: Any = "ns", tz: Any = None) -> None:
        if isinstance(unit, DatetimeTZDtype):
            unit, tz = unit.unit, unit.tz
        if unit not in PER_SECOND:
            raise ValueError("DatetimeTZDtype only supports s, ms, us, ns units")
        if tz is None:
            raise TypeError("A 'tz' is required.")
        self.unit, self.tz = unit, get_zone(tz)

    @property
    def name(self) -> str:
        return f"datetime64[{self.unit}, {self.tz}]"

    @property
    def base(self) -> Any:
        return np.dtype(f"M8[{self.unit}]")


class PeriodDtype(ExtensionDtype):
    column_kind = "P"
    na_value = NaT
    freq: Any

    def __init__(self, freq: Any) -> None:
        from _pandas_period import period_freq

        if isinstance(freq, PeriodDtype):
            freq = freq.freq
        elif isinstance(freq, str) and freq.lower().startswith("period["):
            freq = freq[7:-1]
        self.freq = period_freq(freq)

    def __eq__(self, other: Any) -> Any:
        return super().__eq__(other[:1].lower() + other[1:] if isinstance(other, str) else other)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def name(self) -> str:
        from _pandas_period import period_code

        return f"period[{period_code(self.freq)}]"

    @property
    def type(self) -> Any:
        from _pandas_period import Period

        return Period


def unit_of(dtype: Any) -> str:
    return str(dtype.unit if isinstance(dtype, DatetimeTZDtype) else np.datetime_data(dtype)[0])


def ticks_of(floats: Any) -> Any:
    """Floats as int64, rounded towards zero, with NaT for those that are not finite."""
    is_finite = np.isfinite(floats)
    if is_finite.all():
        return floats.astype("int64")
    return np.where(is_finite, np.where(is_finite, floats, 0.0).astype("int64"), MISSING)


def map_present(data: Any, function: Any, missing: Any = MISSING) -> Any:
    """Applies a function of int64 arrays, which never sees NaT."""
    is_missing = data == MISSING
    if not is_missing.any():
        return function(data)
    present = (~is_missing).nonzero()[0]
    results = function(data.take(present))
    filled = np.full(len(data), missing, "float64" if missing != missing else results.dtype)
    filled[present] = results
    return filled


class TimeColumn(Column):
    na_value = NaT
    missing_data = MISSING
    array_name = ""

    def box(self, ticks: int) -> Any:
        raise NotImplementedError

    def scalar(self, value: Any) -> Any:
        """A value as the column's kind of scalar, or NaT. It is None if the value is of another kind."""
        raise NotImplementedError

    def get(self, position: Any) -> Any:
        return self.box(self.data.item(position))

    def tolist(self) -> list[Any]:
        ticks = self.data.tolist()
        boxed = {each: self.box(each) for each in set(ticks)}
        return [boxed[each] for each in ticks]

    def isin(self, values: Any) -> Any:
        return super().isin([value for value in values if not isinstance(value, str)])

    def cells(self) -> list[str]:
        return list(self.texts())

    def public(self) -> Any:
        from _pandas_arrays import wrap
        from _pandas_time_arrays import ARRAYS

        return wrap(ARRAYS[self.kind], self)

    def operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_time_operators import operate_on_times

        return operate_on_times(self, op, other, reflected)

    def unary(self, op: str) -> Any:
        sign = {"neg": "unary -", "pos": "unary +", "invert": "unary ~", "abs": "abs()"}[op]
        raise TypeError(f"bad operand type for {sign}: '{self.array_name}'")

    def cast(self, dtype: Any) -> Any:
        kind = column_kind(dtype)
        if kind in "iu":
            if dtype != "int64":
                raise TypeError(
                    f"Converting from {self.dtype} to {dtype} is not supported. "
                    "Do obj.astype('int64').astype(dtype) instead"
                )
            return Plain(self.data)
        if kind == "T":
            codes, uniques = self.factorize()
            return Text(codes.astype("int32"), uniques.texts(), dtype)
        if kind == "b":
            return Plain(self.data != 0)
        if kind in "fcMmPN":
            raise TypeError(f"Cannot cast {self.array_name} to dtype {dtype}")
        return super().cast(dtype)

    def unsupported_operation(self, name: str) -> TypeError:
        return TypeError(f"'{self.array_name}' with dtype {self.dtype} does not support operation '{name}'")

    def from_floats(self, floats: Any, name: str) -> Any:
        if name in ("sum", "prod", "var", "skew", "kurt", "cumsum", "cumprod"):
            raise TypeError(f"{self.dtype} type does not support operation '{name}'")
        return self.with_data(ticks_of(floats))

    def reduce(self, name: str, skipna: bool = True, **options: Any) -> Any:
        if name in ("min", "max"):
            return super().reduce(name, skipna)
        if name not in ("mean", "median", "std"):
            raise self.unsupported_operation(name)
        result = Plain(self.floats()).reduce(name, skipna, **options)
        return self.from_floats(np.array([result], "float64"), name).get(0)

    def accumulate(self, name: str, skipna: bool = True) -> Any:
        if name == "cumprod" or (name == "cumsum" and self.kind != "m"):
            raise TypeError(f"Accumulation {name} not supported for <class 'pandas.arrays.{self.array_name}'>")
        function = {"cumsum": np.add, "cummin": np.minimum, "cummax": np.maximum}[name]
        data = map_present(self.data, function.accumulate)
        return self.with_data(data if skipna else np.where(self.isna().cumsum() > 0, MISSING, data))


class _Ticks(TimeColumn):
    """Times or durations, which count a unit."""

    unit: str
    out_of_bounds: Any

    def in_unit(self, data: Any, unit: str) -> Any:
        raise NotImplementedError

    def as_unit(self, unit: str, round_ok: bool = True) -> Any:
        if check_unit(unit) == self.unit:
            return self
        if NANOS[unit] < NANOS[self.unit]:
            too_large = abs(self.data) > LARGEST // (NANOS[self.unit] // NANOS[unit])
            if too_large.any():
                kind = "nanosecond" if unit == "ns" else unit
                raise self.out_of_bounds(f"Out of bounds {kind} timestamp: {self.get(too_large.argmax())}")
        elif not round_ok and (self.dropna().data % (NANOS[unit] // NANOS[self.unit])).any():
            raise ValueError("Cannot losslessly convert units")
        return self.in_unit(map_present(self.data, lambda data: rescale(data, self.unit, unit)), unit)

    def encode(self, value: Any) -> int:
        scalar = self.scalar(value)
        if scalar is NaT:
            return MISSING
        if scalar is None or scalar._nanos % NANOS[self.unit] or abs(scalar._nanos // NANOS[self.unit]) > LARGEST:
            raise self.refusal(value)
        return int(scalar._nanos // NANOS[self.unit])

    def to_numpy(self) -> Any:
        view = self.data.view(f"{self.kind}8[{self.unit}]")
        view.flags.writeable = False
        return view

    def values(self) -> Any:
        return _Ticks.to_numpy(self)

    def is_whole_days(self, ticks: Any) -> bool:
        return not ((ticks % (86400 * PER_SECOND[self.unit]) != 0) & (ticks != MISSING)).any()


class Datetimes(_Ticks):
    kind = "M"
    array_name = "DatetimeArray"
    out_of_bounds = OutOfBoundsDatetime

    def __init__(self, data: Any, unit: str, zone: Any = None) -> None:
        self.data, self.unit, self.zone = data, unit, zone

    @property
    def dtype(self) -> Any:
        return np.dtype(f"M8[{self.unit}]") if self.zone is None else DatetimeTZDtype(self.unit, self.zone)

    def with_data(self, data: Any) -> Any:
        return Datetimes(data, self.unit, self.zone)

    def in_unit(self, data: Any, unit: str) -> Any:
        return Datetimes(data, unit, self.zone)

    def put(self, key: Any, value: Any) -> Any:
        """A column of `date` objects fits, though one such object does not."""
        from _pandas_times import dates_as_times

        return super().put(key, dates_as_times(value) if isinstance(value, Column) else value)

    def box(self, ticks: int) -> Any:
        return new_stamp(ticks, self.unit, self.zone)

    def scalar(self, value: Any) -> Any:
        if isinstance(value, str):
            try:
                stamp = Timestamp(value, tz=self.zone)
            except ValueError:
                return None
        elif isinstance(value, (datetime, np.datetime64)):
            stamp = Timestamp(value)
        else:
            return NaT if is_missing_time(value) and not isinstance(value, np.timedelta64) else None
        return stamp if stamp is NaT or (stamp.tzinfo is None) == (self.zone is None) else None

    def wall(self) -> Any:
        return to_wall(self.data, self.unit, self.zone)

    def at_wall(self, wall: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        return self.with_data(from_wall(wall, self.unit, self.zone, ambiguous, nonexistent))

    def localize(self, zone: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        if zone is None:
            return Datetimes(self.wall(), self.unit)
        if self.zone is not None:
            raise TypeError("Already tz-aware, use tz_convert to convert.")
        return Datetimes(self.data, self.unit, get_zone(zone)).at_wall(self.data, ambiguous, nonexistent)

    def convert(self, zone: Any) -> Any:
        if self.zone is None:
            raise TypeError("Cannot convert tz-naive timestamps, use tz_localize to localize")
        return Datetimes(self.data, self.unit, get_zone(zone))

    def to_periods(self, freq: Any) -> Any:
        from _pandas_period import ordinal_at, period_freq, warn_of_dropped_zone

        if self.zone is not None:
            warn_of_dropped_zone("PeriodArray/Index")
        freq = period_freq(freq)
        return Periods(map_present(self.wall(), lambda wall: ordinal_at(wall, self.unit, freq)), freq)

    def to_numpy(self) -> Any:
        return super().to_numpy() if self.zone is None else self.objects()

    def cast(self, dtype: Any) -> Any:
        if isinstance(dtype, PeriodDtype):
            return self.to_periods(dtype.freq)
        if column_kind(dtype) != "M":
            return super().cast(dtype)
        unit, zone = unit_of(dtype), getattr(dtype, "tz", None)
        if zone is None and self.zone is not None:
            raise TypeError(
                "Cannot use .astype to convert from timezone-aware dtype to timezone-naive dtype. "
                "Use obj.tz_localize(None) or obj.tz_convert('UTC').tz_localize(None) instead."
            )
        if zone is not None and self.zone is None and not (len(self) and self.isna().all()):
            raise TypeError(
                "Cannot use .astype to convert from timezone-naive dtype to timezone-aware dtype. "
                "Use obj.tz_localize instead or series.dt.tz_localize instead"
            )
        if unit == "generic":
            raise TypeError(
                "Casting to unit-less dtype 'datetime64' is not supported. Pass e.g. 'datetime64[ns]' instead."
            )
        if unit not in PER_SECOND:
            return super().cast(dtype)
        return Datetimes(self.as_unit(unit).data, unit, zone)

    def shown_unit(self) -> str:
        """The coarsest unit that shows all of the times, or "D" for the dates alone."""
        present = self.dropna().data
        if self.zone is None and self.is_whole_days(present):
            return "D"
        return next(
            unit for unit in PER_SECOND if unit == self.unit or not (present % rescale(1, unit, self.unit)).any()
        )

    def texts(self, unit: str | None = None) -> list[str]:
        unit = unit or self.shown_unit()
        texts = write_dates(self.wall(), PER_SECOND[self.unit], _FORMATS[unit])
        if texts is None:
            wall = self.wall().view(f"M8[{self.unit}]").astype(f"M8[{unit}]")
            texts = [text if text == "NaT" else text.replace("T", " ") for text in wall.astype(str).tolist()]
        if self.zone is None:
            return texts
        leads = (offsets_of(self.data, self.unit, self.zone) // PER_SECOND[self.unit]).tolist()
        suffixes = {lead: _lead_text(lead) for lead in set(leads)}
        return [text if text == "NaT" else text + suffixes[lead] for text, lead in zip(texts, leads, strict=True)]

    def from_floats(self, floats: Any, name: str) -> Any:
        return Durations(ticks_of(floats), self.unit) if name in ("std", "sem") else super().from_floats(floats, name)

    def reduce(self, name: str, skipna: bool = True, **options: Any) -> Any:
        if name in ("any", "all"):
            raise TypeError(
                f"'{name}' with datetime64 dtypes is not supported. Use (obj != pd.Timestamp(0)).{name}() instead."
            )
        return super().reduce(name, skipna, **options)


def _lead_text(lead: int) -> str:
    minutes, seconds = divmod(abs(lead), 60)
    return f"{'-' if lead < 0 else '+'}{minutes // 60:02}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")


class Durations(_Ticks):
    kind = "m"
    array_name = "TimedeltaArray"
    out_of_bounds = OutOfBoundsTimedelta

    def __init__(self, data: Any, unit: str) -> None:
        self.data, self.unit = data, unit

    @property
    def dtype(self) -> Any:
        return np.dtype(f"m8[{self.unit}]")

    def with_data(self, data: Any) -> Any:
        return Durations(data, self.unit)

    def in_unit(self, data: Any, unit: str) -> Any:
        return Durations(data, unit)

    def box(self, ticks: int) -> Any:
        return new_duration(ticks, self.unit)

    def scalar(self, value: Any) -> Any:
        if isinstance(value, (str, timedelta, np.timedelta64)) or getattr(value, "_tick_unit", None):
            try:
                return Timedelta(value)
            except ValueError:
                return None
        return NaT if is_missing_time(value) and not isinstance(value, np.datetime64) else None

    def cast(self, dtype: Any) -> Any:
        if column_kind(dtype) != "m":
            return super().cast(dtype)
        if unit_of(dtype) not in PER_SECOND:
            raise ValueError(
                f"Cannot convert from {self.dtype} to {dtype}. Supported resolutions are 's', 'ms', 'us', 'ns'"
            )
        return self.as_unit(unit_of(dtype))

    def texts(self) -> list[str]:
        spans = [None if ticks == MISSING else ticks * NANOS[self.unit] for ticks in self.data.tolist()]
        if self.is_whole_days(self.data):
            return ["NaT" if span is None else f"{span // NANOS['D']} days" for span in spans]
        digits = max(fraction_digits(span or 0) for span in spans)
        return ["NaT" if span is None else duration_text(span, digits) for span in spans]

    def unary(self, op: str) -> Any:
        if op == "invert":
            return super().unary(op)
        # The least int64 is its own negation, so NaT stays NaT.
        return self if op == "pos" else self.with_data(-self.data if op == "neg" else abs(self.data))

    def from_floats(self, floats: Any, name: str) -> Any:
        return self.with_data(ticks_of(floats)) if name in ("sum", "cumsum") else super().from_floats(floats, name)

    def reduce(self, name: str, skipna: bool = True, **options: Any) -> Any:
        if name in ("any", "all"):
            return Plain(self.dropna().data if skipna else self.data).reduce(name)
        if name != "sum":
            return super().reduce(name, skipna, **options)
        present = self.dropna().data
        if len(present) < options.get("min_count", 0) or (not skipna and len(present) < len(self)):
            return NaT
        if abs(present.sum(dtype="float64")) > LARGEST:
            raise ValueError("overflow in timedelta operation")
        return self.box(int(present.sum()))


class Periods(TimeColumn):
    kind = "P"
    array_name = "PeriodArray"

    def __init__(self, data: Any, freq: Any) -> None:
        self.data, self.freq = data, freq

    @property
    def dtype(self) -> Any:
        return PeriodDtype(self.freq)

    def with_data(self, data: Any) -> Any:
        return Periods(data, self.freq)

    def box(self, ticks: int) -> Any:
        from _pandas_period import new_period

        return new_period(ticks, self.freq)

    def scalar(self, value: Any) -> Any:
        from _pandas_period import Period

        if isinstance(value, str):
            try:
                return Period(value, self.freq)
            except ValueError:
                return None
        if isinstance(value, Period):
            return value if value._freq == self.freq else None
        return NaT if is_missing_time(value) else None

    def encode(self, value: Any) -> int:
        scalar = self.scalar(value)
        if scalar is None:
            raise self.refusal(value)
        return MISSING if scalar is NaT else int(scalar._ordinal)

    def texts(self, format: str | None = None) -> list[str]:
        from _pandas_period import period_text

        ordinals = self.data.tolist()
        texts = {each: "NaT" if each == MISSING else period_text(each, self.freq, format) for each in set(ordinals)}
        return [texts[each] for each in ordinals]

    def values(self) -> Any:
        return self.objects()

    def asfreq(self, freq: Any, how: str) -> Any:
        from _pandas_period import converted, is_end, period_freq

        target, at_end = period_freq(freq), is_end(how)
        return Periods(map_present(self.data, lambda data: converted(data, self.freq, target, at_end)), target)

    def to_timestamps(self, freq: Any = None, how: str = "start") -> Any:
        from _pandas_period import edge_times, is_end

        at_end = is_end(how)
        data = map_present(self.data, lambda data: edge_times(data, self.freq, freq, at_end)[0])
        return Datetimes(data, edge_times(0, self.freq, freq, at_end)[1])

    def cast(self, dtype: Any) -> Any:
        if isinstance(dtype, PeriodDtype):
            return self.asfreq(dtype.freq, "E")
        if column_kind(dtype) == "M":
            return self.to_timestamps().localize(getattr(dtype, "tz", None)).as_unit(unit_of(dtype))
        return super().cast(dtype)

    def reduce(self, name: str, skipna: bool = True, **options: Any) -> Any:
        if name == "mean":
            raise TypeError(
                "mean is not implemented for PeriodArray since the meaning is ambiguous.  "
                "An alternative is obj.to_timestamp(how='start').mean()"
            )
        if name == "std":
            raise self.unsupported_operation(name)
        return super().reduce(name, skipna, **options)


def numbers_of(data: Any, function: Any, dtype: str) -> Any:
    """A column of a whole number for each time, or of floats if some are NaT."""
    values = map_present(data, function, nan)
    return Plain(values if values.dtype.kind == "f" else values.astype(dtype, copy=False))
