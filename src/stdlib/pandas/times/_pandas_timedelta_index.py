"""TimedeltaIndex."""

from _pandas_calendar import NANOS
from _pandas_support import NO_DEFAULT, reject_keywords
from _pandas_time_indexes import FrequentIndex, name_of, source_column, time_index
from _pandas_time_members import TimedeltaMembers
from _pandas_timedelta import Timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["TimedeltaIndex"]


class TimedeltaIndex(TimedeltaMembers, FrequentIndex):  # type: ignore[misc]
    def __new__(
        cls, data: Any = None, freq: Any = NO_DEFAULT, dtype: Any = None, copy: Any = None, name: Any = None
    ) -> Any:
        from _pandas_to_datetime import read_durations

        source = source_column("TimedeltaIndex", data)
        column = read_durations(source) if dtype is None else source.astype(dtype)
        if column.kind != "m":
            raise ValueError(f"dtype '{dtype}' is invalid, should be np.timedelta64 dtype")
        return cls._with_given_freq(column, data, name_of(data, name), freq)

    def _span(self, text: str) -> tuple[int, int, str]:
        duration, size = Timedelta(text), NANOS[self._column.unit]
        code = duration.resolution_string
        return -(-duration._nanos // size), (duration._nanos + NANOS[code] - 1) // size, code

    def _unary(self, op: str) -> Any:
        freq = self._freq if op == "pos" else -self._freq if op == "neg" and self._freq else None
        return time_index(self._column.unary(op), self._name, freq)

    def sum(self, *, skipna: bool = True, min_count: int = 0, **kwargs: Any) -> Any:
        reject_keywords("sum", kwargs)
        return self._column.reduce("sum", skipna, min_count=min_count)

    def median(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        reject_keywords("median", kwargs)
        return self._column.reduce("median", skipna)
