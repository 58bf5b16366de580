"""PeriodIndex."""

from datetime import datetime

from _pandas_dtypes import column_kind, pandas_dtype
from _pandas_nat import NaT
from _pandas_support import np, pd
from _pandas_time_columns import Periods
from _pandas_time_indexes import TimeIndex, fineness, name_of, source_column
from _pandas_time_members import PeriodMembers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["PeriodIndex"]


class PeriodIndex(PeriodMembers, TimeIndex):
    def __new__(cls, data: Any = None, freq: Any = None, dtype: Any = None, copy: Any = None, name: Any = None) -> Any:
        from _pandas_period import period_freq
        from _pandas_times import read_periods

        if dtype is not None:
            dtype = pandas_dtype(dtype)
            if column_kind(dtype) != "P":
                raise ValueError("dtype must be PeriodDtype")
            if freq is not None and period_freq(freq) != dtype.freq:
                raise pd.errors.IncompatibleFrequency("specified freq and dtype are different")
            freq = dtype.freq
        if freq is None and isinstance(data, pd.DatetimeIndex):
            return data.to_period().rename(name_of(data, name))
        return cls._new(read_periods(source_column("PeriodIndex", data), freq), name_of(data, name))

    @classmethod
    def from_ordinals(cls, ordinals: Any, *, freq: Any, name: Any = None) -> Any:
        from _pandas_period import period_freq

        return cls._new(Periods(np.array(ordinals, "int64"), period_freq(freq)), name)

    @classmethod
    def from_fields(
        cls,
        *,
        year: Any = None,
        quarter: Any = None,
        month: Any = None,
        day: Any = None,
        hour: Any = None,
        minute: Any = None,
        second: Any = None,
        freq: Any = None,
    ) -> Any:
        fields = {"year": year, "quarter": quarter, "month": month, "day": day}
        fields |= {"hour": hour, "minute": minute, "second": second}
        given = {name: np.asarray(field) for name, field in fields.items() if field is not None}
        rows = zip(*[field.tolist() for field in np.broadcast_arrays(*given.values())], strict=True)
        freq = freq or ("Q" if quarter is not None else None)
        return cls([pd.Period(freq=freq, **dict(zip(given, row, strict=True))) for row in rows], freq)

    @property
    def freqstr(self) -> str:
        from _pandas_period import period_code

        return period_code(self.freq)

    @property
    def is_full(self) -> bool:
        if len(self) and not self.is_monotonic_increasing:
            raise ValueError("Index is not monotonic")
        return bool((self._column.data[1:] - self._column.data[:-1] < 2).all())

    @property
    def values(self) -> Any:
        return self._column.objects()

    def _resolution(self) -> str:
        return str(self.freq._tick_unit or {"B": "D", "W": "D"}.get(self.freq._prefix, self.freq._prefix[0]))

    def _span(self, text: str) -> tuple[int, int, str]:
        from _pandas_date_parsing import parse_date

        code = parse_date(text).resolution
        period = pd.Period(text, code if fineness(code) < fineness(self._resolution()) else self.freq)
        return period.asfreq(self.freq, "S").ordinal, period.asfreq(self.freq, "E").ordinal, code

    def get_loc(self, key: Any) -> Any:
        if not isinstance(key, datetime) or key is NaT:
            return super().get_loc(key)
        try:
            return super().get_loc(pd.Period(key, self.freq))
        except KeyError:
            raise KeyError(key) from None

    def shift(self, periods: int = 1, freq: Any = None) -> Any:
        if freq is not None:
            raise TypeError("`freq` argument is not supported for PeriodIndex.shift")
        return self + periods
