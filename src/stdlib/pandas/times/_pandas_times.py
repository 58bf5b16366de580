"""What the rest of pandas asks of the time types."""

from datetime import date, datetime, timedelta

from _pandas_calendar import MISSING, PER_SECOND, finer
from _pandas_dtypes import OBJECT, column_kind
from _pandas_nat import is_missing_time
from _pandas_support import np, pd
from _pandas_time_columns import Datetimes, DatetimeTZDtype, Durations, PeriodDtype, Periods, unit_of
from _pandas_timedelta import Timedelta, nearest_unit
from _pandas_timestamp import Timestamp
from _pandas_zones import same_zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def time_dtype(text: str) -> Any:
    """The dtype of a name such as "datetime64[ns, UTC]" or "period[M]"."""
    if text.lower().startswith("period["):
        return PeriodDtype(text)
    unit, _, zone = text.partition("[")[2].removesuffix("]").partition(",")
    return DatetimeTZDtype(unit.strip(), zone.strip()) if unit.strip() in PER_SECOND else None


def column_from_array(array: Any) -> Any:
    kind, unit = array.dtype.kind, nearest_unit(unit_of(array.dtype))
    if kind == "m" and unit_of(array.dtype) in ("Y", "M"):
        raise ValueError("Units 'M' and 'Y' do not represent unambiguous timedelta values and are not supported.")
    data = array.astype(f"{kind}8[{unit}]", copy=False).view("int64")
    return Datetimes(data, unit) if kind == "M" else Durations(data, unit)


def infer_time_column(values: list[Any]) -> Any:
    """The column for a list whose values are all of one kind of time, or missing. Otherwise it is None."""
    from _pandas_to_datetime import packed

    types = set(map(type, values))
    if types == {datetime} and not any(value.tzinfo for value in values):
        return column_from_array(np.array(values, "M8[us]"))
    present = [value for value in values if not is_missing_time(value)]
    if not present and np.timedelta64 in types:
        return Durations(np.full(len(values), MISSING), "s")
    if all(isinstance(value, (datetime, np.datetime64)) for value in present):
        zones = [getattr(value, "tzinfo", None) for value in present] or [None]
        if all(same_zone(zone, zones[0]) for zone in zones):
            return Datetimes(*packed([Timestamp(value) for value in values]), zones[0])
    elif all(isinstance(value, (timedelta, np.timedelta64)) for value in present):
        return Durations(*packed([Timedelta(value) for value in values]))
    elif all(type(value).__name__ == "Period" and value._freq == present[0]._freq for value in present):
        return Periods(np.array([getattr(value, "_ordinal", MISSING) for value in values], "int64"), present[0]._freq)
    return None


def read_periods(column: Any, freq: Any) -> Any:
    """Periods from a column of any kind. With no `freq` the values must be periods."""
    from _pandas_period import Period, different_freq, period_freq

    if column.kind == "P":
        return column if freq is None else column.asfreq(freq, "E")
    if column.kind == "f" and not column.isna().all():
        raise TypeError("PeriodIndex does not allow floating point in construction")
    codes, uniques = (None, column) if column.kind == "M" else column.factorize()
    values = [] if column.kind == "M" else uniques.tolist()
    if freq is None:
        freq = next((value._freq for value in values if isinstance(value, Period)), None)
        if freq is None:
            raise ValueError("freq not specified and cannot be inferred")
    freq = period_freq(freq)
    if column.kind == "M":
        return column.to_periods(freq)
    for value in values:
        if isinstance(value, Period) and value._freq != freq:
            raise different_freq(value._freq, freq, "PeriodIndex")
    ordinals = [getattr(Period(value, freq), "_ordinal", MISSING) for value in values]
    return Periods(np.array(ordinals, "int64"), freq).take_or_missing(codes)


def cast_to_time(column: Any, dtype: Any) -> Any:
    from _pandas_build import infer_column
    from _pandas_to_datetime import DateReader, read_durations

    kind = column_kind(dtype)
    if kind == "P":
        return read_periods(column, dtype.freq)
    unit, zone = unit_of(dtype), getattr(dtype, "tz", None)
    if unit == "generic":
        raise ValueError(f"The '{dtype}' dtype has no unit. Please pass in '{dtype}[ns]' instead.")
    if unit not in PER_SECOND and column.kind in "iu":
        return column_from_array(column.data.astype(dtype))
    if unit not in PER_SECOND:
        raise TypeError(f"dtype={dtype} is not supported. Supported resolutions are 's', 'ms', 'us', and 'ns'")
    if kind == "m":
        if column.kind == "O" and (numbers := infer_column(column.tolist())).kind in "iuf":
            column = numbers
        return read_durations(column, unit if column.kind in "iufN" else None).as_unit(unit)
    times = DateReader(zone=zone, unit=unit).read(column)
    if zone is None and times.zone is not None:
        raise ValueError("cannot supply both a tz and a timezone-naive dtype (i.e. datetime64[ns])")
    return times.as_unit(unit)


def common_time_dtype(dtypes: list[Any]) -> Any:
    kinds = {column_kind(dtype) for dtype in dtypes}
    zone = getattr(dtypes[0], "tz", None)
    if kinds not in ({"M"}, {"m"}) or not all(same_zone(getattr(dtype, "tz", None), zone) for dtype in dtypes):
        return OBJECT
    unit = "s"
    for dtype in dtypes:
        unit = finer(unit, unit_of(dtype))
    return np.dtype(f"{kinds.pop()}8[{unit}]") if zone is None else DatetimeTZDtype(unit, zone)


def index_class(column: Any) -> Any:
    return pd.DatetimeIndex if column.kind == "M" else pd.TimedeltaIndex if column.kind == "m" else pd.PeriodIndex


def scalar_operate(column: Any, op: str, scalar: Any, reflected: bool) -> Any:
    from _pandas_time_operators import operate_on_times

    return operate_on_times(column, op, scalar, reflected)


def shift_index(index: Any, periods: int, freq: Any) -> Any:
    if index._column.kind not in "MmP":
        raise NotImplementedError(
            "This method is only implemented for DatetimeIndex, PeriodIndex and TimedeltaIndex; "
            f"Got type {type(index).__name__}"
        )
    if isinstance(freq, str) and freq == "infer":
        freq = index.freq or index.inferred_freq
        if freq is None:
            raise ValueError("Freq was not set in the index hence cannot be inferred")
    if index._column.kind != "P":
        return index.shift(periods, freq)
    from _pandas_period import period_code, period_freq

    if period_freq(freq) != index.freq:
        raise ValueError(f"Given freq {period_code(period_freq(freq))} does not match PeriodIndex freq {index.freqstr}")
    return index.shift(periods)


def window_bounds(times: Any, window: Any, closed: str | None, center: bool) -> tuple[Any, Any]:
    """The first row of each row's window of a length of time, and the row after its last."""
    from _pandas_frequencies import to_offset

    column = getattr(times, "_column", times)
    if column.kind not in "MmP":
        raise ValueError("window must be an integer 0 or greater")
    try:
        offset = to_offset(window)
    except ValueError:
        raise ValueError(f"passed window {window} is not compatible with a datetimelike index") from None
    if column.isna().any():
        raise ValueError("index values must not have NaT")
    tick = column.freq.base.nanos if column.kind == "P" else 10**9 // PER_SECOND[column.unit]
    ticks, length = column.data, offset.nanos // tick
    if (ticks[1:] < ticks[:-1]).any():
        ticks = -ticks
        if (ticks[1:] < ticks[:-1]).any():
            raise ValueError("index values must be monotonic")
    has_left, has_right = closed in ("left", "both"), closed in (None, "right", "both")
    if center:
        has_left, has_right = has_left or length % 2 == 1, has_right or length % 2 == 1
        starts = ticks.searchsorted(ticks - length // 2, "left" if has_left else "right")
        return starts, ticks.searchsorted(ticks + length // 2, "right" if has_right else "left")
    ends = np.arange(1, len(ticks) + 1) if has_right else ticks.searchsorted(ticks, "left")
    return np.minimum(ticks.searchsorted(ticks - length, "left" if has_left else "right"), ends), ends


def dates_as_times(column: Any) -> Any:
    """The times of a column of `date` objects. Any other column is left as it is."""
    if column.kind != "O" or not len(column) or not isinstance(column.data[0], date):
        return column
    values = column.tolist()
    if date not in set(map(type, values)) or not all(isinstance(value, date) for value in values):
        return column
    from _pandas_to_datetime import DateReader

    try:
        return DateReader().read(column)
    except ValueError:
        return column


def time_bins(column: Any, grouper: Any) -> tuple[Any, Any]:
    from _pandas_time_bins import Bins

    bins = Bins(column, grouper)
    return bins.codes, bins.labels
