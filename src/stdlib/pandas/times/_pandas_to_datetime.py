"""`to_datetime` and `to_timedelta`, and the same conversions for columns."""

from datetime import UTC, date, timedelta, timezone

from _numpy import from_bytes
from _pandas_build import make_column
from _pandas_calendar import LARGEST, MISSING, NANOS, finer, first_day
from _pandas_column import Plain, object_array
from _pandas_errors import OutOfBoundsDatetime, OutOfBoundsTimedelta
from _pandas_nat import NAT_TEXTS, NaT, is_missing_time
from _pandas_support import NO_DEFAULT, is_bool, is_float, is_integer, is_list_like, np, pd, warn
from _pandas_time_columns import Datetimes, Durations, map_present
from _pandas_timedelta import Timedelta, duration_unit
from _pandas_timestamp import Timestamp
from _pandas_zones import get_zone, same_zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["to_datetime", "to_timedelta"]

_MIXED_ZONES = (
    "Mixed timezones detected. Pass utc=True in to_datetime or tz='UTC' in DatetimeIndex to convert to a common "
    "timezone."
)
_PART_NAMES = {"ms": "ms", "us": "us", "ns": "ns", "millisecond": "ms", "microsecond": "us", "nanosecond": "ns"}
_PART_NAMES |= {"year": "year", "month": "month", "day": "day", "hour": "h", "minute": "min", "second": "s"}


def packed(scalars: list[Any]) -> tuple[Any, str]:
    """The ticks of Timestamps or Timedeltas, in the finest of their units."""
    unit = "s"
    for other in {scalar._unit for scalar in scalars if scalar is not NaT}:
        unit = finer(unit, other)
    ticks = [each._value if each is NaT or each._unit == unit else each.as_unit(unit)._value for each in scalars]
    return np.array(ticks, "int64"), unit


def counted(column: Any, unit: str, error: Any, coerces: bool) -> tuple[Any, str]:
    """So many of a unit for each number, as ticks and their unit, by the rule of `count_of`."""
    is_missing = column.isna()
    numbers = np.where(is_missing, 0, column.data) if is_missing.any() else column.data
    with np.errstate(all="ignore"):
        whole = numbers.astype("int64")
        is_whole = numbers.dtype.kind != "f" or ((whole == numbers) | ~np.isfinite(numbers)).all()
        stored = "us" if is_whole and unit != "ns" else "ns"
        size = NANOS[unit] // NANOS[stored]
        too_large = ((numbers > LARGEST // size) | (numbers < -(LARGEST // size))) if len(numbers) else is_missing
        if too_large.any() and not coerces:
            raise error(f"cannot convert input {numbers[too_large.argmax()]} with the unit '{unit}'")
        ticks = whole * size
        if not is_whole:
            ticks += ((numbers - whole).round(len(str(size)) - 1) * size).astype("int64") if size > 1 else 0
    is_missing = is_missing | too_large
    return (np.where(is_missing, MISSING, ticks) if is_missing.any() else ticks), stored


class DateReader:
    """Turns a column into times. With a `zone`, naive times are taken to be in it, and the others are converted."""

    warns = True

    def __init__(
        self,
        format: str | None = "mixed",
        zone: Any = None,
        dayfirst: bool = False,
        yearfirst: bool = False,
        exact: bool = True,
        unit: str | None = None,
        coerces: bool = False,
    ) -> None:
        self.format, self.zone, self.unit, self.coerces = format, get_zone(zone), unit, coerces
        self.dayfirst, self.yearfirst, self.exact = dayfirst, yearfirst, exact
        self.compiled: Any = None

    def read(self, column: Any, ambiguous: Any = "raise") -> Any:
        if column.kind == "C":
            column = column.decoded()
        if column.kind in "iufN" and column.data.dtype.kind != "b":
            return self._from_numbers(column)
        if column.kind == "P":
            raise TypeError("Passing PeriodDtype data is invalid. Use `data.to_timestamp()` instead")
        if column.kind == "T":
            column = self.read_texts(column.without_unused())
        elif column.kind == "O":
            self._settle_format(column.tolist())
            column = self._from_stamps([self._stamp(value) for value in column.tolist()], column.tolist())
        elif column.kind != "M":
            if not self.coerces:
                raise TypeError(f"dtype {column.dtype} cannot be converted to datetime64[ns]")
            column = Datetimes(np.full(len(column), MISSING), "ns")
        if self.zone is None:
            return column
        return column.localize(self.zone, ambiguous) if column.zone is None else column.convert(self.zone)

    def _from_numbers(self, column: Any) -> Any:
        if self.format not in (None, "mixed"):
            from _pandas_text import text_column

            codes, uniques = column.factorize()
            return self.read(text_column([*[str(int(number)) for number in uniques.tolist()], None]).take(codes))
        if self.unit is None and column.kind == "f" and column.isna().all():
            return Datetimes(np.full(len(column), MISSING), "s", self.zone)
        return Datetimes(*counted(column, duration_unit(self.unit), OutOfBoundsDatetime, self.coerces), self.zone)

    def _settle_format(self, values: list[Any]) -> None:
        """Infers the format from the first value that is not missing, if there is to be one."""
        from _pandas_date_formats import DateFormat, guess_datetime_format

        if self.format is None:
            present = (value for value in values if not is_missing_time(value))
            dated = (value for value in present if not isinstance(value, str) or value not in _UNDATED)
            first = next(dated, None)
            self.format = (type(first) is str and guess_datetime_format(first, self.dayfirst)) or "mixed"
            if self.warns and type(first) is str and self.format == "mixed" and next(dated, None) is not None:
                warn(
                    "Could not infer format, so each element will be parsed individually, falling back to `dateutil`. "
                    "To ensure parsing is consistent and as-expected, please specify a format."
                )
        if self.format not in ("mixed", "ISO8601"):
            self.compiled = DateFormat(self.format, self.exact)

    def _parse(self, text: str) -> Any:
        from _pandas_date_formats import ADVICE
        from _pandas_date_parsing import parse_date, parse_iso

        if text in _UNDATED:
            return Timestamp(text)
        if self.format == "mixed":
            return parse_date(text, self.dayfirst, self.yearfirst).stamp()
        try:
            if self.compiled:
                return self.compiled.read(text)
            parsed = parse_iso(text)
            if parsed is None:
                raise ValueError(f"Time data {text} is not ISO8601 format")
            return parsed.stamp()
        except ValueError as error:
            raise ValueError(f"{error}{ADVICE}") from None

    def _stamp(self, value: Any) -> Any:
        try:
            if isinstance(value, str):
                return self._parse(value)
            if isinstance(value, (date, np.datetime64)) or is_missing_time(value):
                return Timestamp(value)
            if self.format != "mixed":
                return self._parse(str(value))
            if is_integer(value) or is_float(value):
                return Timestamp(value, unit=self.unit)
            raise TypeError(f"{type(value)} is not convertible to datetime")
        except ValueError, TypeError:
            if self.coerces:
                return NaT
            raise

    def _from_stamps(self, stamps: list[Any], values: list[Any]) -> Any:
        present = [position for position, stamp in enumerate(stamps) if stamp is not NaT]
        zone = stamps[present[0]].tzinfo if present else None
        for position in present:
            stamp = stamps[position]
            if same_zone(stamp.tzinfo, zone):
                continue
            if self.zone is not None:
                aware = [each if each is NaT or each.tzinfo else each.tz_localize(self.zone) for each in stamps]
                return Datetimes(*packed(aware), self.zone)
            if isinstance(values[position], str) or isinstance(values[present[0]], str):
                raise ValueError(_MIXED_ZONES)
            if not self.coerces:
                if stamp.tzinfo is None:
                    raise ValueError("Cannot mix tz-aware with tz-naive values")
                raise ValueError("Tz-aware datetime.datetime cannot be converted to datetime64 unless utc=True")
            stamps[position] = NaT
        return Datetimes(*packed(stamps), zone)

    def _shortcut_format(self, first: str) -> str | None:
        """A format by which the texts that fit it are read as they would be one at a time."""
        from _pandas_date_formats import guess_datetime_format
        from _pandas_date_parsing import parse_iso

        if self.compiled:
            return str(self.compiled.format).replace("%-", "%")
        is_dashed = first[4:5] == first[7:8] == "-"
        return guess_datetime_format(first, None) if is_dashed and not self.dayfirst and parse_iso(first) else None

    def _read_quickly(self, texts: list[str]) -> Any:
        """The times, or None if their zones or units need a closer look."""
        from _pandas_reading import read_dates
        from _pandas_text import for_kernel

        format = self._shortcut_format(texts[0])
        if format is None:
            return None
        pairs = from_bytes(read_dates(for_kernel(texts), format), "int64")
        is_read, zone = pairs[::2] != MISSING, None
        if not is_read.any():
            return None
        if "%z" in format:
            leads = pairs[1::2][is_read]
            if self.zone is None and (leads != leads[0]).any():
                return None
            zone = timezone(timedelta(seconds=int(leads[0]))) if leads[0] else UTC
        ticks = pairs[::2] - pairs[1::2] * 10**6
        for position in (~is_read).nonzero()[0].tolist():
            stamp = self._stamp(texts[position])
            if stamp is not NaT and (stamp._unit != "us" or not same_zone(stamp.tzinfo, zone)):
                return None
            ticks[position] = stamp._value
        return Datetimes(ticks, "us", zone)

    def read_texts(self, column: Any) -> Any:
        """For a column whose table has only its own strings, in the order in which they come."""
        texts = column.table
        self._settle_format(texts)
        times = self._read_quickly(texts) if len(texts) > 1 else None
        if times is None:
            times = self._from_stamps([self._stamp(text) for text in texts], texts)
        return times.take_or_missing(column.data)


_UNDATED = NAT_TEXTS | {"now", "today"}


def read_durations(column: Any, unit: str | None = None, coerces: bool = False) -> Any:
    if column.kind == "C":
        column = column.decoded()
    if column.kind == "m":
        return column
    if column.kind in "iufN" and column.data.dtype.kind != "b":
        return Durations(*counted(column, duration_unit(unit), OutOfBoundsTimedelta, coerces))
    if column.kind == "M" and column.isna().all():
        return Durations(column.data, column.unit)
    if column.kind not in "TO":
        raise TypeError(f"dtype {column.dtype} cannot be converted to timedelta64[ns]")
    codes, uniques = column.factorize()
    durations = []
    for value in uniques.tolist():
        if isinstance(value, str) and unit is not None and not coerces:
            raise ValueError("unit must not be specified if the input contains a str")
        try:
            durations.append(Timedelta(value, None if isinstance(value, str) else unit))
        except ValueError:
            if not coerces:
                raise
            if not (isinstance(value, str) or is_integer(value) or is_float(value)):
                raise TypeError(f"Invalid type for timedelta scalar: {type(value)}") from None
            durations.append(NaT)
    return Durations(*packed(durations)).take_or_missing(codes)


def _check_errors(errors: str) -> bool:
    if errors not in ("raise", "coerce"):
        raise ValueError("errors must be one of 'raise', or 'coerce'.")
    return errors == "coerce"


def as_column(values: Any) -> Any:
    """Like `make_column`, but times in a list are left for a reader to judge."""
    if getattr(values, "ndim", 1) > 1:
        raise TypeError("arg must be a string, datetime, list, tuple, 1-d array, or Series")
    column = make_column(values)
    return Plain(object_array(list(values))) if column.kind == "b" and isinstance(values, (list, tuple)) else column


def _converted(arg: Any, convert: Any) -> Any:
    """Applies a conversion of columns to a Series, a sequence or a scalar."""
    from _pandas_index import index_of

    if isinstance(arg, pd.Series):
        # To `groupby`, the result is never the column that it came from.
        return arg._like(convert(arg._column)).copy()
    if not is_list_like(arg):
        return convert(Plain(object_array([arg])) if is_bool(arg) else make_column([arg])).get(0)
    column = convert(as_column(arg))
    if not isinstance(arg, pd.Index):
        return index_of(column)
    return arg if column is arg._column else index_of(column, arg.name)


def _assemble(parts: Any, coerces: bool, utc: bool) -> Any:
    """Times from a frame with the columns year, month, day and perhaps those of the clock."""
    frame = pd.DataFrame(parts)
    if not frame.columns.is_unique:
        raise ValueError("cannot assemble with duplicate keys")
    lowered = {label: str(label).lower() for label in frame.columns}
    roles = {
        _PART_NAMES.get(name) or _PART_NAMES.get(name[:-1] * name.endswith("s")): label
        for label, name in lowered.items()
    }
    absent = sorted({"year", "month", "day"} - roles.keys())
    if absent:
        raise ValueError(
            f"to assemble mappings requires at least that [year, month, day] be specified: "
            f"[{','.join(absent)}] is missing"
        )
    extra = sorted(name for label, name in lowered.items() if label not in [roles[role] for role in roles if role])
    if extra:
        raise ValueError(f"extra keys have been passed to the datetime assemblage: [{','.join(extra)}]")
    errors = "coerce" if coerces else "raise"
    numbers = {role: pd.to_numeric(frame[label], errors=errors)._column for role, label in roles.items()}
    year, month, day = (numbers.pop(role).floats() for role in ("year", "month", "day"))
    is_valid = (year >= 1) & (year <= 9999) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    is_valid &= (year % 1 == 0) & (month % 1 == 0) & (day % 1 == 0)
    months = np.where(is_valid, (year - 1970) * 12 + month - 1, 0).astype("int64")
    days = first_day(months) + np.where(is_valid, day - 1, 0).astype("int64")
    is_valid &= days < first_day(months + 1)
    is_wrong = ~is_valid & ~np.isnan(year + month + day)
    if is_wrong.any() and not coerces:
        at = is_wrong.argmax()
        text = f"{year[at]:04.0f}-{month[at]:02.0f}-{day[at]:02.0f}"
        raise ValueError(f'cannot assemble the datetimes: invalid or out-of-bounds date "{text}"')
    column = Datetimes(np.where(is_valid, days * (NANOS["D"] // 1000), MISSING), "us", UTC if utc else None)
    for unit, counts in numbers.items():
        column = column.operate("add", read_durations(counts, unit, coerces), False)
    return pd.Series(column.public(), index=frame.index)


def _from_origin(column: Any, origin: Any, reader: DateReader) -> Any:
    if column.kind not in "iufN":
        raise ValueError(
            f"the values are not compatible with origin='{origin}'; they must be numeric with a unit specified"
        )
    if isinstance(origin, str) and origin == "julian":
        if reader.unit != "D":
            raise ValueError("unit must be 'D' for origin='julian'")
        return reader.read(Plain(column.floats() - 2440587.5))
    start = Timestamp(origin, unit=reader.unit) if is_integer(origin) or is_float(origin) else Timestamp(origin)
    if start.tzinfo is not None:
        raise ValueError(f"origin offset {start} must be tz-naive")
    times = reader.read(column)
    return times.with_data(map_present(times.data, lambda data: data + start.as_unit(times.unit)._value))


def to_datetime(
    arg: Any,
    errors: str = "raise",
    dayfirst: bool = False,
    yearfirst: bool = False,
    utc: bool = False,
    format: str | None = None,
    exact: Any = NO_DEFAULT,
    unit: str | None = None,
    origin: Any = "unix",
    cache: bool = True,
) -> Any:
    coerces = _check_errors(errors)
    if exact is not NO_DEFAULT and format in ("mixed", "ISO8601"):
        raise ValueError("Cannot use 'exact' when 'format' is 'mixed' or 'ISO8601'")
    if isinstance(arg, (dict, pd.DataFrame)):
        return _assemble(arg, coerces, utc)
    if unit is not None:
        if format is not None:
            raise ValueError("cannot specify both format and unit")
        format = "mixed"
    reader = DateReader(format, UTC if utc else None, dayfirst, yearfirst, bool(exact), unit, coerces)
    if isinstance(origin, str) and origin == "unix":
        return _converted(arg, reader.read)
    return _converted(arg, lambda column: _from_origin(column, origin, reader))


def to_timedelta(arg: Any, unit: str | None = None, errors: str = "raise") -> Any:
    coerces = _check_errors(errors)
    duration_unit(unit)
    if isinstance(arg, str) and unit is not None:
        raise ValueError("unit must not be specified if the input is/contains a str")
    if getattr(arg, "_tick_unit", None):
        return Timedelta(arg)
    return _converted(arg, lambda column: read_durations(column, unit, coerces))
