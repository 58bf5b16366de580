"""The public arrays of times, and the `.dt` accessor."""

from _pandas_arrays import ExtensionArray
from _pandas_time_members import DatetimeMembers, PeriodMembers, TimedeltaMembers, TimeMembers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def quoted_texts(column: Any, texts: list[str]) -> list[str]:
    return [text if text == "NaT" and column.kind == "m" else f"'{text}'" for text in texts]


class _TimeArray(TimeMembers, ExtensionArray):
    def _give(self, column: Any, freq: Any = None) -> Any:
        return column.data if column.kind in "biufO" else column.public()

    def _repr_items(self, column: Any) -> list[str]:
        return quoted_texts(column, [str(value) for value in column.tolist()] if column.kind == "M" else column.texts())

    @property
    def asi8(self) -> Any:
        return self._column.data.copy()


class DatetimeArray(DatetimeMembers, _TimeArray):
    pass


class TimedeltaArray(TimedeltaMembers, _TimeArray):
    pass


class PeriodArray(PeriodMembers, _TimeArray):
    pass


ARRAYS: dict[str, Any] = {"M": DatetimeArray, "m": TimedeltaArray, "P": PeriodArray}


class _Properties(TimeMembers):
    def __init__(self, series: Any) -> None:
        self._series = series

    @property
    def _column(self) -> Any:
        column = self._series._column
        return column.decoded() if column.kind == "C" else column

    def _give(self, column: Any, freq: Any = None) -> Any:
        return self._series._like(column)

    def _give_array(self, column: Any) -> Any:
        return self._series._like(column)

    def _row_labels(self) -> Any:
        return self._series.index

    @property
    def freq(self) -> Any:
        from _pandas_inferred_frequency import inferred_frequency

        return inferred_frequency(self._column)


class DatetimeProperties(DatetimeMembers, _Properties):
    @property
    def date(self) -> Any:
        return self._inferred(super().date)

    @property
    def time(self) -> Any:
        return self._inferred(super().time)

    def _inferred(self, objects: Any) -> Any:
        """Objects that are all NaT are taken for times."""
        return objects.astype("M8[s]") if len(objects) and self._column.isna().all() else objects


class TimedeltaProperties(TimedeltaMembers, _Properties):
    pass


class PeriodProperties(PeriodMembers, _Properties):
    pass


def time_accessor(series: Any) -> Any:
    column = series._column
    kind = column.dtype.categories._column.kind if column.kind == "C" else column.kind
    if kind not in ARRAYS:
        raise AttributeError("Can only use .dt accessor with datetimelike values")
    return {"M": DatetimeProperties, "m": TimedeltaProperties, "P": PeriodProperties}[kind](series)
