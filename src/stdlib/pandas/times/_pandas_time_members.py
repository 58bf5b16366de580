"""The properties and methods that `.dt`, the time indexes and the time arrays share."""

from datetime import timedelta

from _pandas_calendar import (
    DAY_NAMES,
    MISSING,
    MONTH_NAMES,
    NANOS,
    PER_SECOND,
    day_field,
    iso_year_and_week,
    rescale,
    round_ticks,
    weekday,
)
from _pandas_column import Plain, object_array
from _pandas_kernels import write_dates
from _pandas_nat import NaT
from _pandas_support import np, pd
from _pandas_text import Text, text_column
from _pandas_time_columns import map_present, numbers_of
from _pandas_timedelta import COMPONENT_UNITS, fixed_step
from _pandas_timestamp import check_locale
from _pandas_zones import check_nonexistent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each field of a clock or a duration: its unit, and how many of those the next field has.
_CLOCK = {"hour": ("h", 24), "minute": ("min", 60), "second": ("s", 60), "microsecond": ("us", 10**6)}
_CLOCK |= {"nanosecond": ("ns", 1000), "seconds": ("s", 86400), "microseconds": ("us", 10**6)}
_CLOCK |= {"nanoseconds": ("ns", 1000)}


class _Field:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, holder: Any, owner: Any = None) -> Any:
        return self if holder is None else holder._field(self.name)

    def __set__(self, holder: Any, value: Any) -> None:
        raise AttributeError(f"'{self.name}' cannot be set")


class TimeMembers:
    _column: Any
    _freq: Any = None

    def _give(self, column: Any, freq: Any = None) -> Any:
        """The public form of a result. An index takes `freq` for its own."""
        raise NotImplementedError

    def _give_array(self, column: Any) -> Any:
        """Like `_give`, for what an index gives as a numpy array."""
        return column.data

    def _row_labels(self) -> Any:
        """The index of a frame with a row for each value."""
        return None


def _part_of(ticks: Any, unit: str, part: str, count: int) -> Any:
    if NANOS[part] >= NANOS[unit]:
        return rescale(ticks, unit, part) % count
    return rescale(ticks % PER_SECOND[unit], unit, part) % count


class _TickMembers(TimeMembers):
    @property
    def unit(self) -> str:
        return str(self._column.unit)

    def as_unit(self, unit: str, round_ok: bool = True) -> Any:
        return self._give(self._column.as_unit(unit, round_ok), self._freq)

    def _rounded(self, freq: Any, mode: str, ambiguous: Any, nonexistent: Any) -> Any:
        column = self._column
        step = fixed_step(freq, column.unit) or 1
        if column.kind == "m":
            return self._give(column.with_data(map_present(column.data, lambda data: round_ticks(data, step, mode))))
        wall = map_present(column.wall(), lambda wall: round_ticks(wall, step, mode))
        return self._give(column.at_wall(wall, ambiguous, nonexistent))

    def round(self, freq: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        return self._rounded(freq, "round", ambiguous, nonexistent)

    def floor(self, freq: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        return self._rounded(freq, "floor", ambiguous, nonexistent)

    def ceil(self, freq: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        return self._rounded(freq, "ceil", ambiguous, nonexistent)


def _plain_datetimes(column: Any) -> list[Any]:
    """The rows as datetimes, with None for NaT."""
    if column.zone is None:
        return list(column.as_unit("us").to_numpy().tolist())
    return [None if stamp is NaT else stamp.to_pydatetime(False) for stamp in column.tolist()]


def formatted(column: Any, date_format: str | None) -> Any:
    """A text column of times or periods. Each distinct text is made once."""
    if column.kind == "M" and date_format is not None:
        directives = {piece.lstrip("-_0^#")[:1] for piece in date_format.split("%")[1:]}
        if directives <= set("aAbBCdDeFgGhjmuUVwWxyY") | {""}:
            column = column.localize(None)
            day = 86400 * PER_SECOND[column.unit]
            column = column.with_data(map_present(column.data, lambda data: data // day * day))
        elif directives <= set("HIklMpRST"):
            column = column.localize(None).as_unit("s")
            column = column.with_data(map_present(column.data, lambda data: data % 86400))
    codes, uniques = column.factorize()
    if date_format is None or column.kind == "P":
        texts = uniques.texts(date_format)
    else:
        is_standard = "%3" not in date_format and "%9" not in date_format
        texts = write_dates(uniques.wall(), PER_SECOND[uniques.unit], date_format) if is_standard else None
        if texts is None:
            moments = uniques.tolist() if "%N" in date_format else _plain_datetimes(uniques)
            texts = [moment.strftime(date_format) for moment in moments]
    return text_column([*texts, None]).take(codes)


class DatetimeMembers(_TickMembers):
    year, month, day, quarter = _Field("year"), _Field("month"), _Field("day"), _Field("quarter")
    hour, minute, second = _Field("hour"), _Field("minute"), _Field("second")
    microsecond, nanosecond = _Field("microsecond"), _Field("nanosecond")
    day_of_week = dayofweek = weekday = _Field("day_of_week")
    day_of_year = dayofyear = _Field("day_of_year")
    days_in_month = daysinmonth = _Field("days_in_month")
    is_leap_year = _Field("is_leap_year")
    is_month_start, is_month_end = _Field("is_month_start"), _Field("is_month_end")
    is_quarter_start, is_quarter_end = _Field("is_quarter_start"), _Field("is_quarter_end")
    is_year_start, is_year_end = _Field("is_year_start"), _Field("is_year_end")

    def _days(self) -> Any:
        return map_present(self._column.wall(), lambda wall: rescale(wall, self._column.unit, "D"))

    def _field(self, name: str) -> Any:
        column = self._column
        if name in _CLOCK:
            return self._give(
                numbers_of(column.wall(), lambda wall: _part_of(wall, column.unit, *_CLOCK[name]), "int32")
            )
        if not name.startswith("is_"):
            return self._give(numbers_of(self._days(), lambda days: day_field(name, days), "int32"))
        from _pandas_anchored_offsets import edge_flags

        freq = None if name == "is_leap_year" else self._freq
        return self._give_array(Plain(map_present(self._days(), lambda days: edge_flags(name, days, freq), False)))

    @property
    def tz(self) -> Any:
        return self._column.zone

    @property
    def date(self) -> Any:
        codes, uniques = self._column.with_data(self._days()).factorize()
        return self._give_array(Plain(object_array([*uniques.data.view("M8[D]").tolist(), NaT]).take(codes)))

    def _objects(self, column: Any, convert: Any) -> Any:
        values = [NaT if moment is None else convert(moment) for moment in _plain_datetimes(column)]
        return self._give_array(Plain(object_array(values)))

    @property
    def time(self) -> Any:
        return self._objects(self._column, lambda moment: moment.time())

    @property
    def timetz(self) -> Any:
        return self._objects(self._column, lambda moment: moment.timetz())

    def to_pydatetime(self) -> Any:
        return self._objects(self._column, lambda moment: moment)

    def _names(self, names: tuple[str, ...], position: Any, locale: str | None) -> Any:
        check_locale(locale)
        return self._give(Text(map_present(self._days(), position, -1).astype("int32"), list(names)))

    def day_name(self, locale: str | None = None) -> Any:
        return self._names(DAY_NAMES, weekday, locale)

    def month_name(self, locale: str | None = None) -> Any:
        return self._names(MONTH_NAMES, lambda days: day_field("month", days) - 1, locale)

    def isocalendar(self) -> Any:
        from _pandas_masked import Masked

        is_missing = self._column.isna()
        days = np.where(is_missing, 0, self._days())
        parts = zip(("year", "week", "day"), (*iso_year_and_week(days), weekday(days) + 1), strict=True)
        arrays = {
            name: Masked(part.astype("int32" if name == "year" else "uint32"), is_missing).public()
            for name, part in parts
        }
        return pd.DataFrame(arrays, index=self._row_labels())

    def strftime(self, date_format: str) -> Any:
        return self._give(formatted(self._column, date_format))

    def normalize(self) -> Any:
        column, day = self._column, 86400 * PER_SECOND[self._column.unit]
        return self._give(column.at_wall(map_present(column.wall(), lambda wall: wall // day * day)), "infer")

    def tz_localize(self, tz: Any, ambiguous: Any = "raise", nonexistent: Any = "raise") -> Any:
        check_nonexistent(nonexistent)
        column = self._column.localize(tz, ambiguous, nonexistent)
        is_unmoved = str(column.zone) == "UTC" or (tz is None and self._column.zone is None)
        # The other frequencies go by the clock on the wall, which stays as it was.
        is_by_clock = (
            self._freq is not None and not self._freq._is_tick and (column.wall() == self._column.wall()).all()
        )
        is_single = len(column) == 1 and column.get(0) is not NaT
        return self._give(column, self._freq if is_unmoved or is_by_clock or is_single else None)

    def tz_convert(self, tz: Any) -> Any:
        return self._give(self._column.convert(tz), self._freq if self._freq and self._freq._is_tick else None)

    def to_period(self, freq: Any = None) -> Any:
        if freq is None:
            from _pandas_inferred_frequency import inferred_frequency, period_alias

            freq = self._freq or inferred_frequency(self._column)
            if freq is None:
                raise ValueError("You must pass a freq argument as current index has none.")
            freq = period_alias(freq)
        return self._give(self._column.to_periods(freq))


class TimedeltaMembers(_TickMembers):
    days, seconds = _Field("days"), _Field("seconds")
    microseconds, nanoseconds = _Field("microseconds"), _Field("nanoseconds")

    def _field(self, name: str) -> Any:
        data, unit = self._column.data, self._column.unit
        if name == "days":
            return self._give(numbers_of(data, lambda ticks: rescale(ticks, unit, "D"), "int64"))
        return self._give(numbers_of(data, lambda ticks: _part_of(ticks, unit, *_CLOCK[name]), "int32"))

    def total_seconds(self) -> Any:
        return self._give(Plain(self._column.floats() / PER_SECOND[self._column.unit]))

    def to_pytimedelta(self) -> Any:
        micros = self._column.as_unit("us").data.tolist()
        return object_array([NaT if each == MISSING else timedelta(0, 0, each) for each in micros])

    @property
    def components(self) -> Any:
        data, unit = self._column.data, self._column.unit
        counts = (2**62, 24, 60, 60, 1000, 1000, 1000)
        parts = {"days": numbers_of(data, lambda ticks: rescale(ticks, unit, "D"), "int64").data}
        for (name, part), count in list(zip(COMPONENT_UNITS.items(), counts, strict=True))[1:]:
            parts[name] = numbers_of(data, lambda ticks, at=(part, count): _part_of(ticks, unit, *at), "int64").data
        return pd.DataFrame(parts, index=self._row_labels())


class PeriodMembers(TimeMembers):
    year, month, day, quarter = _Field("year"), _Field("month"), _Field("day"), _Field("quarter")
    hour, minute, second, qyear = _Field("hour"), _Field("minute"), _Field("second"), _Field("qyear")
    day_of_week = dayofweek = weekday = _Field("day_of_week")
    day_of_year = dayofyear = _Field("day_of_year")
    days_in_month = daysinmonth = _Field("days_in_month")
    week = weekofyear = _Field("week")
    is_leap_year = _Field("is_leap_year")

    def _field(self, name: str) -> Any:
        from _pandas_period import period_field

        column, is_flag = self._column, name == "is_leap_year"
        values = map_present(column.data, lambda data: period_field(name, data, column.freq), False if is_flag else -1)
        return self._give_array(Plain(values)) if is_flag else self._give(Plain(values))

    @property
    def freq(self) -> Any:
        return self._column.freq

    @property
    def start_time(self) -> Any:
        return self._give(self._column.to_timestamps())

    @property
    def end_time(self) -> Any:
        return self._give(self._column.to_timestamps(how="end"))

    def asfreq(self, freq: Any = None, how: str = "E") -> Any:
        return self._give(self._column.asfreq(freq, how))

    def to_timestamp(self, freq: Any = None, how: str = "start") -> Any:
        from _pandas_period import is_end

        return self._give(self._column.to_timestamps(freq, how), None if is_end(how) else "infer")

    def strftime(self, date_format: str) -> Any:
        return self._give(formatted(self._column, date_format))
