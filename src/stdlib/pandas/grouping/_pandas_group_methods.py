"""The methods of a grouped table that have kernels, and call no function of the script's."""

import _pandas_aggregations as kernels
from _pandas_build import column_of_array, concat_columns
from _pandas_column import Plain
from _pandas_frame import new_frame
from _pandas_index import as_index
from _pandas_series import new_series
from _pandas_support import (
    NO_DEFAULT,
    Mixin,
    is_integer,
    is_list_like,
    np,
    pd,
    reject_engine,
    reject_keywords,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class GroupMethods(Mixin):
    def _by_column(self, function: Any, numeric_only: bool = False) -> Any:
        table = self._values(numeric_only)
        return self._keyed(
            table._with_data([function(column) for column in table._column_list()], self._grouping.index)
        )

    def _aggregate(
        self,
        name: Any,
        numeric_only: bool = False,
        skipna: bool = True,
        min_count: Any = 0,
        ddof: Any = 1,
        engine: Any = None,
        engine_kwargs: Any = None,
    ) -> Any:
        reject_engine(engine, engine_kwargs)
        if not isinstance(numeric_only, (bool, np.bool_)):
            raise ValueError("numeric_only accepts only Boolean values")
        grouping = self._grouping

        def aggregated(column: Any) -> Any:
            result = kernels.aggregate(column, grouping, name, skipna, min_count, ddof)
            # A Series makes strings and times of such objects, as its constructor does. A frame keeps them.
            is_inferred = result.kind == "O" and self.ndim == 1 and name in ("min", "max")
            return column_of_array(result.data) if is_inferred else result

        return self._by_column(aggregated, numeric_only)

    def sum(
        self,
        numeric_only: bool = False,
        min_count: Any = 0,
        skipna: bool = True,
        engine: Any = None,
        engine_kwargs: Any = None,
    ) -> Any:
        return self._aggregate("sum", numeric_only, skipna, min_count, 1, engine, engine_kwargs)

    def prod(self, numeric_only: bool = False, min_count: Any = 0, skipna: bool = True) -> Any:
        return self._aggregate("prod", numeric_only, skipna, min_count)

    def min(
        self,
        numeric_only: bool = False,
        min_count: Any = -1,
        skipna: bool = True,
        engine: Any = None,
        engine_kwargs: Any = None,
    ) -> Any:
        return self._aggregate("min", numeric_only, skipna, min_count, 1, engine, engine_kwargs)

    def max(
        self,
        numeric_only: bool = False,
        min_count: Any = -1,
        skipna: bool = True,
        engine: Any = None,
        engine_kwargs: Any = None,
    ) -> Any:
        return self._aggregate("max", numeric_only, skipna, min_count, 1, engine, engine_kwargs)

    def first(self, numeric_only: bool = False, min_count: Any = -1, skipna: bool = True) -> Any:
        return self._aggregate("first", numeric_only, skipna, min_count)

    def last(self, numeric_only: bool = False, min_count: Any = -1, skipna: bool = True) -> Any:
        return self._aggregate("last", numeric_only, skipna, min_count)

    def mean(
        self, numeric_only: bool = False, skipna: bool = True, engine: Any = None, engine_kwargs: Any = None
    ) -> Any:
        return self._aggregate("mean", numeric_only, skipna, 0, 1, engine, engine_kwargs)

    def median(self, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._aggregate("median", numeric_only, skipna)

    def std(
        self,
        ddof: Any = 1,
        engine: Any = None,
        engine_kwargs: Any = None,
        numeric_only: bool = False,
        skipna: bool = True,
    ) -> Any:
        return self._aggregate("std", numeric_only, skipna, 0, ddof, engine, engine_kwargs)

    def var(
        self,
        ddof: Any = 1,
        engine: Any = None,
        engine_kwargs: Any = None,
        numeric_only: bool = False,
        skipna: bool = True,
    ) -> Any:
        return self._aggregate("var", numeric_only, skipna, 0, ddof, engine, engine_kwargs)

    def sem(self, ddof: Any = 1, numeric_only: bool = False, skipna: bool = True) -> Any:
        return self._aggregate("sem", numeric_only, skipna, 0, ddof)

    def skew(self, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._aggregate("skew", numeric_only, skipna)

    def kurt(self, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._aggregate("kurt", numeric_only, skipna)

    def any(self, skipna: bool = True) -> Any:
        return self._aggregate("any", False, skipna)

    def all(self, skipna: bool = True) -> Any:
        return self._aggregate("all", False, skipna)

    def count(self) -> Any:
        return self._without_attrs(self._aggregate("count"))

    def size(self) -> Any:
        table, sizes = self._table, Plain(self._grouping.sizes)
        name = "size" if not self._as_index else table._name if table.ndim == 1 else None
        column = sizes.astype("Int64") if table.ndim == 1 and table._column.kind == "N" else sizes
        return self._keyed(self._without_attrs(new_series(column, self._grouping.index, name)))

    def nunique(self, dropna: bool = True) -> Any:
        return self._without_attrs(
            self._by_column(lambda column: kernels.distinct_counts(column, self._grouping, dropna))
        )

    def _extreme_labels(self, name: Any, skipna: bool, numeric_only: Any) -> Any:
        def labels(column: Any) -> Any:
            if not skipna and column.isna().any():
                raise ValueError(f"{name} with skipna=False encountered an NA value.")
            positions = kernels.extreme_rows(column, self._grouping, name)
            if (positions < 0).any():
                raise ValueError(
                    f"{name} with skipna=True encountered all NA values in a group."
                    if self._observed or self._grouping.sizes.all()
                    else f"Can't get {name} of an empty group due to unobserved categories. "
                    "Specify observed=True in groupby instead."
                )
            return self._table._index._column.take(positions)

        return self._by_column(labels, numeric_only)

    def idxmax(self, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._extreme_labels("idxmax", skipna, numeric_only)

    def idxmin(self, skipna: bool = True, numeric_only: bool = False) -> Any:
        return self._extreme_labels("idxmin", skipna, numeric_only)

    def quantile(self, q: Any = 0.5, interpolation: Any = "linear", numeric_only: bool = False) -> Any:
        from _pandas_grouping import codes_without_missing
        from _pandas_multi_index import levels_and_codes, new_multi_index

        grouping = self._grouping
        if not is_list_like(q):
            return self._without_attrs(
                self._by_column(lambda column: kernels.quantile(column, grouping, q, interpolation), numeric_only)
            )
        table, fractions = self._values(numeric_only), list(q)
        order = np.arange(len(fractions) * grouping.count).reshape(len(fractions), grouping.count).T.ravel()
        data = [
            concat_columns(
                [kernels.quantile(column, grouping, fraction, interpolation) for fraction in fractions]
            ).take(order)
            for column in table._column_list()
        ]
        levels, codes = levels_and_codes(grouping.index.repeat(len(fractions)))
        index = new_multi_index(
            [*levels, as_index(np.array(fractions, "float64"))],
            [*codes_without_missing(levels, codes), order // max(grouping.count, 1)],
            [*grouping.index._name_list(), None],
        )
        result = self._without_attrs(table._with_data(data, index))
        return result if self._as_index else result.reset_index()

    def _each_series(self, function: Any, table: Any) -> Any:
        """The frames that a function gives for each grouped column, below the labels of those."""
        if table.ndim == 1:
            return self._keyed(function(self._of(table, True)))
        return self._keyed(
            pd.concat(
                [function(self._of(series, True)) for _, series in table.items()],
                axis=1,
                keys=table._columns,
                sort=False,
            )
        )

    def ohlc(self) -> Any:
        if any(column.kind not in "biufN" for column in self._values()._column_list()):
            raise pd.errors.DataError("No numeric types to aggregate")
        result = self._each_series(
            lambda groups: pd.DataFrame(
                {"open": groups.first(), "high": groups.max(), "low": groups.min(), "close": groups.last()}
            ),
            self._values(),
        )
        return self._built_of_series(result)

    def describe(self, percentiles: Any = None, include: Any = None, exclude: Any = None) -> Any:
        from _pandas_describing import described_columns

        def summaries(groups: Any) -> Any:
            series = groups._table
            rows = [series._take_rows(rows).describe(percentiles) for rows in self._grouping.rows()]
            result = pd.concat(rows or [series.describe(percentiles)], axis=1, sort=False).T
            return result._take_rows(slice(len(rows)))._with_index(self._grouping.index)

        table = self._values()
        table = table if table.ndim == 1 else described_columns(table, include, exclude)
        result = self._of(table, True)._each_series(summaries, table)
        if table.ndim == 2 and any(column.kind not in "iufN" for column in table._data):
            # Every column has the statistics of them all.
            names = table._take_rows(slice(1)).describe(percentiles, "all")._index
            for label, column in zip(table._columns, table._data, strict=True):
                for name in names.difference(result[label]._columns):
                    result[label, name] = pd.Series(np.nan, result._index, float if column.kind in "iuf" else object)
            result = result[[(label, name) for label in table._columns for name in names]]
        if table.ndim == 1:
            result = new_frame(result._data, result._columns, result._index)
        if not len(table):
            return result._with_index(result._columns[:0] if table.ndim == 1 else pd.RangeIndex(0))
        if not self._sort and result._index.nlevels > 1:
            # The groups of one outer key come together.
            result = result._take_rows(np.lexsort(result._index._codes[::-1]))
        return self._keyed(result)

    def _numbers(self, values: Any) -> Any:
        column = Plain(values).take_or_missing(np.where(self._grouping.codes < 0, -1, np.arange(len(values))))
        return self._without_attrs(new_series(column, self._table._index))

    def _map_values(self, function: Any, numeric_only: bool = False) -> Any:
        return self._without_attrs(self._values(numeric_only)._map_columns(function))

    def _check_times(self, column: Any, name: str) -> None:
        """Where a key is missing, pandas takes NaT for a very early time."""
        codes = self._grouping.codes
        if column.kind in "Mm" and (codes < 0).any() and (column.isna() & (codes >= 0)).any():
            raise unsupported(f"a grouped {name} of times with NaT where a key is missing (pass dropna=False)")

    def _places_from_end(self) -> Any:
        grouping = self._grouping
        return np.concatenate([grouping.sizes, [0]]).take(grouping.codes) - 1 - grouping.places()

    def cumcount(self, ascending: Any = True) -> Any:
        return self._numbers(self._grouping.places() if ascending else self._places_from_end())

    def ngroup(self, ascending: Any = True) -> Any:
        # Empty bins of time have numbers, and unused categories do not.
        is_used = (self._grouping.sizes > 0) | self._observed
        numbers = np.concatenate([is_used.cumsum() - 1, [0]]).take(self._grouping.codes)
        return self._numbers(numbers if ascending else is_used.sum() - 1 - numbers)

    def _accumulate(self, name: Any, numeric_only: Any, skipna: bool, keywords: Any) -> Any:
        reject_keywords(name, keywords)

        def accumulated(column: Any) -> Any:
            result = kernels.accumulate(column, self._grouping, name, skipna)
            self._check_times(column, name)
            return result

        return self._map_values(accumulated, numeric_only)

    def cumsum(self, numeric_only: bool = False, skipna: bool = True, **kwargs: Any) -> Any:
        return self._accumulate("cumsum", numeric_only, skipna, kwargs)

    def cumprod(self, numeric_only: bool = False, skipna: bool = True, **kwargs: Any) -> Any:
        return self._accumulate("cumprod", numeric_only, skipna, kwargs)

    def cummin(self, numeric_only: bool = False, skipna: bool = True, **kwargs: Any) -> Any:
        return self._accumulate("cummin", numeric_only, skipna, kwargs)

    def cummax(self, numeric_only: bool = False, skipna: bool = True, **kwargs: Any) -> Any:
        return self._accumulate("cummax", numeric_only, skipna, kwargs)

    def rank(self, method: Any = "average", ascending: Any = True, na_option: Any = "keep", pct: bool = False) -> Any:
        from _pandas_counting import rank

        def ranks(column: Any) -> Any:
            self._check_times(column, "rank")
            result = rank(column, self._grouping.codes, method, ascending, na_option, pct)
            return result.astype("Float64") if column.kind == "N" else result

        return self._map_values(ranks)

    def shift(self, periods: Any = 1, freq: Any = None, fill_value: Any = NO_DEFAULT, suffix: Any = None) -> Any:
        if is_list_like(periods):
            frames = [
                pd.DataFrame(self.shift(step, freq, fill_value)).add_suffix(f"{suffix or ''}_{step}")
                for step in periods
            ]
            return self._table._heir(pd.concat(frames, axis=1, sort=False))
        if suffix:
            raise ValueError("Cannot specify `suffix` if `periods` is an int.")
        if freq is not None:
            return pd.concat(
                [group.shift(periods, freq, fill_value=fill_value) for _, group in self._of(self._values())]
            )
        return self._values()._map_columns(
            lambda column: kernels.shift(
                column, self._grouping, periods, None if fill_value is NO_DEFAULT else fill_value
            )
        )

    def diff(self, periods: Any = 1) -> Any:
        table = self._values()
        result = table - self.shift(periods)

        def finished(old: Any, new: Any) -> Any:
            if new.kind == "O":
                return new.put(new.isna(), np.nan)
            # The differences of small integers are small floats.
            return new.astype("float32") if old.kind == "i" and old.data.itemsize <= 2 else new

        return result._with_data(
            [finished(*pair) for pair in zip(table._column_list(), result._column_list(), strict=True)]
        )

    def pct_change(self, periods: Any = 1, fill_method: Any = None, freq: Any = None) -> Any:
        if fill_method is not None:
            raise ValueError(f"fill_method must be None; got {fill_method=}. Call ffill() or bfill() first.")
        if freq is not None:
            return self.transform(lambda group: group.pct_change(periods, freq=freq))
        return self._without_attrs(self._values() / self.shift(periods) - 1)

    def ffill(self, limit: Any = None) -> Any:
        return self._map_values(lambda column: kernels.carry(column, self._grouping, True, limit))

    def bfill(self, limit: Any = None) -> Any:
        return self._map_values(lambda column: kernels.carry(column, self._grouping, False, limit))

    def _rows_at(self, selectors: Any) -> Any:
        """The rows whose position in their group is among these integers and slices."""
        ahead, behind = self._grouping.places(), self._places_from_end()
        mask = np.zeros(len(ahead), bool)
        for selector in selectors:
            if is_integer(selector):
                mask |= ahead == selector if selector >= 0 else behind == -1 - selector
                continue
            if not isinstance(selector, slice):
                raise TypeError(
                    f"Invalid index {type(selector)}. Must be integer, list-like, slice or a tuple of "
                    "integers and slices"
                )
            start, stop, step = selector.start or 0, selector.stop, selector.step or 1
            if step < 0:
                raise ValueError(f"Invalid step {step}. Must be non-negative")
            first = start if start >= 0 else np.maximum(ahead + behind + 1 + start, 0)
            chosen = (ahead >= first) & ((ahead - first) % step == 0)
            mask |= chosen if stop is None else chosen & (ahead < stop if stop >= 0 else behind >= -stop)
        return self._table._take_rows(mask & (ahead >= 0))

    def head(self, n: Any = 5) -> Any:
        return self._rows_at([slice(n)])

    def tail(self, n: Any = 5) -> Any:
        return self._rows_at([slice(-n, None)] if n else [])

    @property
    def nth(self) -> Any:
        return NthSelector(self)

    def take(self, indices: Any, **kwargs: Any) -> Any:
        return self._apply(lambda group: group.take(indices, **kwargs), self._values(), is_transform=False)

    def sample(
        self, n: Any = None, frac: Any = None, replace: Any = False, weights: Any = None, random_state: Any = None
    ) -> Any:
        from _pandas_sampling import random_source, sample_positions, sample_weights

        source, weights = random_source(random_state), sample_weights(self._table, weights, 0)
        chosen = [
            rows.take(
                sample_positions(len(rows), n, frac, replace, None if weights is None else weights.take(rows), source)
            )
            for rows in self._grouping.rows()
            if len(rows)
        ]
        return self._table._take_rows(np.concatenate(chosen) if chosen else slice(0))

    def _window(self, window: Any) -> Any:
        """Unlike `rolling`, the other windows always put the keys in the index."""
        window._groupby = self._of(window._table, True)
        return window

    def rolling(
        self,
        window: Any,
        min_periods: Any = None,
        center: Any = False,
        win_type: Any = None,
        on: Any = None,
        closed: Any = None,
        method: Any = "single",
    ) -> Any:
        from _pandas_windows import Rolling

        # Without `as_index`, the keys are columns of the result, so a Series must become a frame.
        table = self._values() if self._as_index or self.ndim == 2 else self._table.to_frame()
        return Rolling(table, window, min_periods, center, win_type, on, closed, None, method, self)

    def expanding(self, min_periods: Any = 1, method: Any = "single") -> Any:
        return self._window(self._values().expanding(min_periods, method))

    def ewm(
        self,
        com: Any = None,
        span: Any = None,
        halflife: Any = None,
        alpha: Any = None,
        min_periods: Any = 0,
        adjust: Any = True,
        ignore_na: Any = False,
        times: Any = None,
        method: Any = "single",
    ) -> Any:
        times = self._table[times] if isinstance(times, str) else times
        return self._window(
            self._values().ewm(com, span, halflife, alpha, min_periods, adjust, ignore_na, times, method)
        )

    def resample(self, rule: Any, *args: Any, include_groups: Any = False, **kwargs: Any) -> Any:
        if include_groups:
            raise ValueError("include_groups=True is no longer allowed.")
        return GroupedResampler(self, rule, args, kwargs, None)


class NthSelector:
    """`GroupBy.nth`, which takes positions in brackets or as an argument."""

    def __init__(self, groupby: Any) -> None:
        self._groupby = groupby

    def __getitem__(self, n: Any) -> Any:
        return self._groupby._rows_at(n if is_list_like(n) else [n])

    def __call__(self, n: Any, dropna: Any = None) -> Any:
        if not dropna:
            return self[n]
        groupby = self._groupby
        missing = pd.DataFrame(groupby._table).isna()
        dropped = (missing.any(axis=1) if dropna == "any" else missing.all(axis=1)).to_numpy()
        groupby = groupby._of(groupby._table)
        groupby._grouping = type(groupby._grouping)(
            np.where(dropped, -1, groupby._grouping.codes), groupby._grouping.index
        )
        return groupby.nth[n]


class GroupedResampler:
    """`GroupBy.resample`. Each of a resampler's methods is called for every group, and the results are joined."""

    def __init__(self, groupby: Any, rule: Any, args: Any, kwargs: Any, selection: Any, method: Any = None) -> None:
        self._groupby, self._rule, self._args, self._kwargs, self._selection, self._method = (
            groupby,
            rule,
            args,
            kwargs,
            selection,
            method,
        )

    def __getitem__(self, key: Any) -> Any:
        return GroupedResampler(self._groupby, self._rule, self._args, self._kwargs, key)

    def __getattr__(self, name: Any) -> Any:
        from _pandas_resampling import Resampler

        if name[:1] != "_" and callable(getattr(Resampler, name, None)):
            return GroupedResampler(self._groupby, self._rule, self._args, self._kwargs, self._selection, name)
        if name[:1] != "_" and self._groupby.ndim == 2 and name in self._groupby._table:
            return self[name]
        raise AttributeError(f"'DatetimeIndexResamplerGroupby' object has no attribute '{name}'")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self._method is None:
            raise TypeError("'DatetimeIndexResamplerGroupby' object is not callable")

        def resampled(group: Any) -> Any:
            resampler = group.resample(self._rule, *self._args, **self._kwargs)
            resampler = resampler if self._selection is None else resampler._selecting(self._selection)
            return getattr(resampler, self._method)(*args, **kwargs)

        groupby = self._groupby
        return groupby._apply(
            resampled,
            groupby._values(),
            is_transform=False,
            stacks_series=self._selection is not None or self._method == "size",
        )
