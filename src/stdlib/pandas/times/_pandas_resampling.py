"""`resample`, and the other methods of a table that act on its index of times."""

from collections import defaultdict
from itertools import count

from _pandas_support import pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Rule:
    """The arguments of `resample` that say how to cut times."""

    def __init__(self, freq: Any, closed: Any, label: Any, convention: Any, origin: Any, offset: Any) -> None:
        if convention not in ("start", "end", "s", "e"):
            raise ValueError(f"Unsupported value {convention} for `convention`")
        self.freq, self.closed, self.label = freq, closed, label
        self.convention, self.origin, self.offset = convention, origin, offset


class Resampler:
    """Groups a table's rows by the bins of their times. `_times` is an index of those."""

    __module__ = "pandas.api.typing"

    def __init__(self, table: Any, times: Any, rule: Rule, on: Any, group_keys: bool) -> None:
        self._table, self._times, self._rule, self._on, self._group_keys = table, times, rule, on, group_keys

    def _bins(self) -> Any:
        from _pandas_time_bins import Bins

        return Bins(self._times._column, self._rule)

    def _grouped(self, table: Any = None) -> Any:
        from _pandas_groupby import grouped

        bins, table = self._bins(), self._table if table is None else table
        codes = bins.codes
        if not self._times.is_monotonic_increasing:
            order = self._times._column.data.argsort(kind="stable")
            table, codes = table._take_rows(order), codes.take(order)
        exclude = () if self._on is None else (self._on,)
        return grouped(table, codes, bins.labels.rename(self._times.name), exclude=exclude, group_keys=self._group_keys)

    def __getitem__(self, key: Any) -> Any:
        # As in pandas, chosen columns are plain groups: their `ffill` fills within each bin, and adds no rows.
        return self._selecting(key)._grouped()

    def _selecting(self, key: Any) -> Any:
        if self._table.ndim == 1 or not all(
            label in self._table.columns for label in (key if isinstance(key, list) else [key])
        ):
            raise KeyError(f"Column not found: {key}")
        return type(self)(self._table[key], self._times, self._rule, None, self._group_keys)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and self._table.ndim == 2 and name in self._table.columns:
            return self[name]
        if name in ("freq", "closed", "label", "convention", "origin", "offset"):
            return getattr(self._bins() if name in ("freq", "closed", "label") else self._rule, name)
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    def __iter__(self) -> Any:
        return iter(self._grouped())

    def __str__(self) -> str:
        fields = ("freq", "closed", "label", "convention", "origin")
        return f"{type(self).__name__} [{', '.join(f'{name}={getattr(self, name)}' for name in fields)}]"

    @property
    def obj(self) -> Any:
        return self._table

    @property
    def ax(self) -> Any:
        return self._times.sort_values()

    @property
    def ndim(self) -> int:
        return int(self._table.ndim)

    @property
    def ngroups(self) -> int:
        return len(self._bins().labels)

    @property
    def groups(self) -> dict[Any, Any]:
        sizes = self.size()
        return dict(zip(sizes.index, sizes.to_numpy().cumsum(), strict=True))

    @property
    def indices(self) -> dict[Any, list[int]]:
        indices, start = defaultdict(list), 0
        for label, end in self.groups.items():
            if end > start:
                indices[label], start = list(range(start, end)), end
        return indices

    def get_group(self, name: Any) -> Any:
        return self._grouped().get_group(name)

    def pipe(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(func, tuple):
            return func[0](*args, **{func[1]: self}, **kwargs)
        return func(self, *args, **kwargs)

    def _reduced(self, method: str, /, *args: Any, **kwargs: Any) -> Any:
        return getattr(self._grouped(), method)(*args, **kwargs)

    def sum(self, numeric_only: bool = False, min_count: int = 0) -> Any:
        return self._reduced("sum", numeric_only=numeric_only, min_count=min_count)

    def prod(self, numeric_only: bool = False, min_count: int = 0) -> Any:
        return self._reduced("prod", numeric_only=numeric_only, min_count=min_count)

    def min(self, numeric_only: bool = False, min_count: int = 0) -> Any:
        return self._reduced("min", numeric_only=numeric_only, min_count=min_count)

    def max(self, numeric_only: bool = False, min_count: int = 0) -> Any:
        return self._reduced("max", numeric_only=numeric_only, min_count=min_count)

    def first(self, numeric_only: bool = False, min_count: int = 0, skipna: bool = True) -> Any:
        return self._reduced("first", numeric_only=numeric_only, min_count=min_count, skipna=skipna)

    def last(self, numeric_only: bool = False, min_count: int = 0, skipna: bool = True) -> Any:
        return self._reduced("last", numeric_only=numeric_only, min_count=min_count, skipna=skipna)

    def mean(self, numeric_only: bool = False) -> Any:
        return self._reduced("mean", numeric_only=numeric_only)

    def median(self, numeric_only: bool = False) -> Any:
        return self._reduced("median", numeric_only=numeric_only)

    def std(self, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self._reduced("std", ddof=ddof, numeric_only=numeric_only)

    def var(self, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self._reduced("var", ddof=ddof, numeric_only=numeric_only)

    def sem(self, ddof: int = 1, numeric_only: bool = False) -> Any:
        return self._reduced("sem", ddof=ddof, numeric_only=numeric_only)

    def quantile(self, q: Any = 0.5, **kwargs: Any) -> Any:
        return self._reduced("quantile", q, **kwargs)

    def ohlc(self) -> Any:
        return self._reduced("ohlc")

    def nunique(self) -> Any:
        return self._reduced("nunique")

    def size(self) -> Any:
        return self._reduced("size")

    def count(self) -> Any:
        return self._reduced("count")

    def aggregate(self, func: Any = None, *args: Any, **kwargs: Any) -> Any:
        if isinstance(func, str) and hasattr(Resampler, func):
            return getattr(self, func)(*args, **kwargs)
        if isinstance(func, dict) and self._table.ndim == 1:
            return pd.concat({name: self.aggregate(each, *args, **kwargs) for name, each in func.items()}, axis=1)
        if not callable(func):
            return self._reduced("agg", func, *args, **kwargs)
        groups = self._grouped()
        # The first bin of each column shows whether the function reduces.
        width, calls = max(groups.ngroups, 1), count()

        def reduced(group: Any) -> Any:
            result = func(group, *args, **kwargs)
            is_checked = next(calls) % width == 0 and group._column.kind != "O"
            if is_checked and isinstance(result, pd.Series) and len(result) != 1 and result._column.kind in "biufcO":
                raise ValueError("Must produce aggregated value")
            return result

        try:
            return groups.agg(reduced)
        except AttributeError, KeyError:
            # The function wants whole rows, and was given one column.
            return self._reduced("apply", func, *args, **kwargs)
        except ValueError as error:
            if "Must produce aggregated value" not in str(error):
                raise
            return self._reduced("apply", func, *args, **kwargs)

    agg = apply = aggregate

    def transform(self, arg: Any, *args: Any, **kwargs: Any) -> Any:
        return self._reduced("transform", arg, *args, **kwargs)

    def _upsampled(self, method: str | None, limit: Any = None, fill_value: Any = None) -> Any:
        if not self._times.equals(self._table.index):
            raise ValueError(
                "Upsampling from level= or on= selection is not supported, use .set_index(...) to explicitly set "
                "index to datetime-like"
            )
        table, points = self._table.sort_index(kind="stable"), self._bins().points.rename(self._times.name)
        if points._column.kind == "P":
            table = table.set_axis(table.index.asfreq(points.freq, self._rule.convention))
        filling = {} if fill_value is None else {"fill_value": fill_value}
        return table.reindex(points, method=method, limit=limit, **filling).set_axis(points)

    def asfreq(self, fill_value: Any = None) -> Any:
        return self._upsampled(None, fill_value=fill_value)

    def ffill(self, limit: Any = None) -> Any:
        return self._upsampled("ffill", limit)

    def bfill(self, limit: Any = None) -> Any:
        return self._upsampled("bfill", limit)

    def nearest(self, limit: Any = None) -> Any:
        return self._upsampled("nearest", limit)

    def interpolate(
        self,
        method: str = "linear",
        *,
        axis: Any = 0,
        limit: Any = None,
        limit_direction: Any = "forward",
        limit_area: Any = None,
        **kwargs: Any,
    ) -> Any:
        result = known = self._upsampled(None)
        if result.index._column.kind != "P":
            # The rows between the new times also guide the curve.
            known = pd.concat([result, self._table[~self._table.index.isin(result.index)]]).sort_index()
        known = known.interpolate(
            method, axis=axis, limit=limit, limit_direction=limit_direction, limit_area=limit_area, **kwargs
        )
        return known.reindex(result.index).set_axis(result.index)


class DatetimeIndexResampler(Resampler):
    __module__ = "pandas.core.resample"


class TimedeltaIndexResampler(Resampler):
    __module__ = "pandas.core.resample"


class PeriodIndexResampler(Resampler):
    __module__ = "pandas.core.resample"


_RESAMPLERS = {"M": DatetimeIndexResampler, "m": TimedeltaIndexResampler, "P": PeriodIndexResampler}


def resample(table: Any, rule: Rule, on: Any, level: Any, group_keys: bool) -> Any:
    from _pandas_frequencies import to_offset

    if on is not None and level is not None:
        raise ValueError("The Grouper cannot specify both a key and a level!")
    if on is not None:
        if table.ndim == 1 or on not in table.columns:
            raise KeyError(f"The grouper name {on} is not found")
        times = pd.Index(table[on])
    else:
        times = table.index if level is None else table.index.get_level_values(level)
    kind = times._column.kind if times.nlevels == 1 else "O"
    rule.freq = to_offset(rule.freq, kind == "P")
    if kind not in _RESAMPLERS:
        raise TypeError(
            "Only valid with DatetimeIndex, TimedeltaIndex or PeriodIndex, but got an instance of "
            f"'{type(times).__name__}'"
        )
    return _RESAMPLERS[kind](table, times._view(), rule, on, group_keys)


def as_frequency(table: Any, freq: Any, method: Any, how: Any, normalize: bool, fill_value: Any) -> Any:
    index = table.index
    if isinstance(index, pd.PeriodIndex):
        if method is not None:
            raise NotImplementedError("'method' argument is not supported")
        return table.set_axis(index.asfreq(freq, how or "E"))
    if not len(index):
        return table.set_axis(pd.DatetimeIndex(index, freq=freq))
    make_range = pd.timedelta_range if isinstance(index, pd.TimedeltaIndex) else pd.date_range
    times = make_range(index.min(), index.max(), freq=freq, name=index.name, unit=getattr(index, "unit", "ns"))
    result = table.reindex(times, method=method, **({} if fill_value is None else {"fill_value": fill_value}))
    return result.set_axis(times.normalize() if normalize else times)


def clock_index(table: Any, axis: Any) -> Any:
    index = table._axis(table._axis_number(axis or 0))
    if not isinstance(index, pd.DatetimeIndex):
        raise TypeError("Index must be DatetimeIndex")
    return index


def with_changed_zone(table: Any, axis: Any, level: Any, method: str, *args: Any) -> Any:
    """Calls `tz_convert` or `tz_localize` of an axis, or of one of its levels."""
    number = table._axis_number(axis)
    index = table._axis(number)
    if index.nlevels == 1 and level not in (None, 0, index.name):
        raise ValueError(f"The level {level} is not valid")
    times = index if index.nlevels == 1 else index.levels[index._level_number(level)]
    if not isinstance(times, pd.DatetimeIndex):
        if len(times):
            raise TypeError(f"{('index', 'columns')[number]} is not a valid DatetimeIndex or PeriodIndex")
        times = pd.DatetimeIndex([], tz=args[0])
    else:
        times = getattr(times, method)(*args)
    return table.set_axis(times if index.nlevels == 1 else index.set_levels(times, level=level), axis=number)


def with_changed_axis(table: Any, axis: Any, method: str, *args: Any) -> Any:
    """Calls `to_period` or `to_timestamp` of an axis."""
    index = table._axis(table._axis_number(axis))
    if not hasattr(type(index), method):
        raise TypeError(f"unsupported Type {type(index).__name__}")
    return table.set_axis(getattr(index, method)(*args), axis=axis)
