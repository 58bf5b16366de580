"""`rolling` and `expanding`. A window is a start and an end for each row."""

import _pandas_kernels as kernels
from _pandas_build import concat_columns
from _pandas_column import Plain
from _pandas_support import by_number, is_dict_like, is_integer, is_list_like, nan, np, pd, reject_engine, unsupported
from _pandas_table import in_class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def window_floats(column: Any) -> Any:
    if column.kind in "MmPCI":
        raise pd.errors.DataError(f"Cannot aggregate non-numeric type: {column.dtype}")
    try:
        values = column.astype("float64").data
    except ValueError, TypeError:
        raise pd.errors.DataError(f"Cannot aggregate non-numeric type: {column.dtype}") from None
    return np.where(np.isinf(values), nan, values) if np.isinf(values).any() else values


def _counts(values: Any, starts: Any, ends: Any) -> Any:
    missing = np.isnan(values)
    if not missing.any():
        return ends - starts
    running = np.concatenate([[0], (~missing).cumsum()])
    return running.take(ends) - running.take(starts)


class Window:
    """What all windows share: the choice of columns, grouping, and statistics of pairs."""

    _table: Any
    _groupby: Any = None
    _on: Any = None
    _step: Any = None
    _min_periods: Any
    # The column that `on` names, which stays when others are chosen.
    _times: Any = None

    def _of(self, table: Any) -> Any:
        from copy import copy

        window = copy(self)
        window._table = table
        return window

    def __getitem__(self, key: Any) -> Any:
        table = self._table
        if table.ndim == 1 or not all(label in table for label in (key if isinstance(key, list) else [key])):
            raise KeyError(f"Column not found: {key}")
        if isinstance(key, list) and self._on is not None:
            # With groups, the times become the labels of the rows.
            others = [label for label in key if label != self._on]
            key = others if self._groupby is not None else key if self._on in key else [*key, self._on]
        window = self._of(table[key])
        if self._groupby is not None:
            # A choice of columns puts the keys in the index, whatever `as_index` was.
            window._groupby = self._groupby._of(window._table, True)
        return window

    def __getattr__(self, name: Any) -> Any:
        if name[:1] != "_" and self._table.ndim == 2 and name in self._table:
            return self[name]
        from _pandas_gaps import missing_attribute

        raise missing_attribute(self, "Window", name)

    @property
    def obj(self) -> Any:
        return self._table.copy(deep=False)

    @property
    def ndim(self) -> Any:
        return self._table.ndim

    def pipe(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        from _pandas_table import pipe

        return pipe(self, func, args, kwargs)

    def _is_of_series(self) -> Any:
        """Whether the groups are of a Series, which without `as_index` is held as a frame."""
        return self._groupby is not None and self._groupby.ndim == 1

    def _describe(self, options: Any) -> str:
        given = ",".join(f"{name}={value}" for name, value in options.items() if value is not None)
        return f"{type(self).__name__}{'' if self._groupby is None else 'GroupBy'} [{given},method=single]"

    def _runs(self) -> Any:
        """The positions of each group's rows. Without groups there is one run of them all."""
        return (
            [np.arange(len(self._table))]
            if self._groupby is None
            else [rows for rows in self._groupby._grouping.rows() if len(rows)]
        )

    def _labelled(self, result: Any, order: Any) -> Any:
        """Puts the keys of the groups before the labels of a result whose rows are in this order."""
        if self._groupby is None:
            return result._take_rows(slice(None, None, self._step)) if self._step else result
        from _pandas_multi_index import side_by_side
        from _pandas_stacking import as_levels

        grouping, index = self._groupby._grouping, result._index
        if self._on is not None and (result.ndim == 1 or self._on not in result):
            index = pd.Index(pd.Series(self._times.take(order)), name=self._on)
        result = result._with_index(side_by_side(as_levels(grouping.index)._select(grouping.codes.take(order)), index))
        return (
            result
            if self._groupby._as_index or result.ndim == 1
            else result.reset_index(by_number(range(grouping.index.nlevels)))
        )

    def _compute(self, function: Any, numeric_only: bool = False, prepare: Any = window_floats) -> Any:
        """Applies `function(values, rows)` to each run of each column."""
        table, runs = self._table, self._runs()
        order = runs[0] if len(runs) == 1 else np.concatenate(runs) if runs else np.zeros(0, "int64")
        if numeric_only:
            table = (
                table._numeric()
                if table.ndim == 1
                else table._take_columns(
                    np.array(
                        [
                            column.kind in "biufN" or label == self._on
                            for label, column in zip(table._columns, table._data, strict=True)
                        ],
                        bool,
                    )
                )
            )

        def compute(label: Any, column: Any) -> Any:
            if table.ndim == 2 and self._on is not None and label == self._on:
                return column.take(order)
            values = prepare(column)
            if self._groupby is None and len(values):
                return Plain(function(values, order))
            return (
                concat_columns([Plain(function(values.take(rows), rows)) for rows in runs])
                if len(order)
                else Plain(np.zeros(0))
            )

        result = in_class_of(table, table._map_labelled(compute))
        return self._labelled(
            result if self._groupby is None else result._with_index(table._index._select(order)), order
        )

    def agg(self, func: Any = None, *args: Any, **kwargs: Any) -> Any:
        from _pandas_applying import function_name, named_aggregations

        table = self._table
        if isinstance(func, str):
            if func[:1] == "_" or not hasattr(type(self), func):
                raise AttributeError(f"'{func}' is not a valid function for '{type(self).__name__}' object")
            return getattr(self, func)(*args, **kwargs)
        if func is None:
            if table.ndim == 1:
                return self.agg(kwargs)
            return pd.DataFrame({label: self[column].agg(each) for label, column, each in named_aggregations(kwargs)})
        if not is_list_like(func):
            return self.apply(func, args=args, kwargs=kwargs)
        if table.ndim == 2 and self._is_of_series():
            return self[table._columns[0]].agg(func, *args, **kwargs)
        if table.ndim == 1:
            pairs = list(func.items()) if is_dict_like(func) else [(function_name(each), each) for each in func]
            return pd.concat(
                [self.agg(each, *args, **kwargs) for _, each in pairs],
                axis=1,
                keys=[label for label, _ in pairs],
                sort=False,
            )
        if self._on is not None and self._groupby is None and not is_dict_like(func):
            raise ValueError(
                f"invalid on specified as {self._on}, must be a column (of DataFrame), an Index or None. "
                "With `on`, choose one column or give agg a dict."
            )
        plan = dict(func) if is_dict_like(func) else dict.fromkeys(table, func)
        has_lists = any(is_list_like(each) for each in plan.values())
        return pd.concat(
            {
                label: self[label].agg([each] if has_lists and not is_list_like(each) else each, *args, **kwargs)
                for label, each in plan.items()
            },
            axis=1,
            names=table._columns._name_list(),
            sort=False,
        )

    aggregate = agg

    def _of_pairs(self, function: Any, other: Any, pairwise: Any, numeric_only: Any) -> Any:
        from _pandas_window_pairs import of_pairs

        window = self[self._table._columns[0]] if self._table.ndim == 2 and self._is_of_series() else self
        return of_pairs(window, function, other, pairwise, numeric_only)


class BoundedWindow(Window):
    def _bounds(self, rows: Any) -> Any:
        raise NotImplementedError

    def _fewest(self) -> Any:
        """How many values a window needs."""
        return self._min_periods

    def _over(self, function: Any, numeric_only: Any, least: Any = 0) -> Any:
        """Applies `function(values, starts, ends)`, and blanks the windows that have too few values."""

        def compute(values: Any, rows: Any) -> Any:
            starts, ends = self._bounds(rows)
            return np.where(
                _counts(values, starts, ends) >= max(self._fewest(), least), function(values, starts, ends), nan
            )

        return self._compute(compute, numeric_only)

    def _each(self, function: Any, numeric_only: Any, least: Any = 1) -> Any:
        """Applies a function to the values that are present in each window."""

        def compute(values: Any, starts: Any, ends: Any) -> Any:
            results, is_present = np.full(len(starts), nan), ~np.isnan(values)
            for row in (_counts(values, starts, ends) >= max(least, self._fewest())).nonzero()[0].tolist():
                span = slice(starts.item(row), ends.item(row))
                results[row] = function(values[span][is_present[span]], values[span])
            return results

        return self._over(compute, numeric_only, least)

    def __iter__(self) -> Any:
        pieces, table = [], self._table
        if self._on is not None:
            table = table._with_index(pd.Index(pd.Series(self._times), name=self._on))
            table = table.drop(columns=self._on, errors="ignore") if table.ndim == 2 else table
        for rows in self._runs():
            starts, ends = self._bounds(rows)
            pieces += [
                table._take_rows(rows[start:end]) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
            ]
        return iter(pieces[:: self._step])

    def count(self, numeric_only: bool = False) -> Any:
        def compute(values: Any, rows: Any) -> Any:
            starts, ends = self._bounds(rows)
            return np.where(ends - starts >= self._fewest(), _counts(values, starts, ends), nan)

        return self._compute(compute, numeric_only, lambda column: np.where(column.isna(), nan, 1.0))

    def sum(self, numeric_only: bool = False) -> Any:
        return self._over(lambda values, starts, ends: kernels.window_sums(values, starts, ends, False), numeric_only)

    def mean(self, numeric_only: bool = False) -> Any:
        return self._over(lambda values, starts, ends: kernels.window_sums(values, starts, ends, True), numeric_only, 1)

    def var(self, ddof: Any = 1, numeric_only: bool = False) -> Any:
        return self._over(
            lambda values, starts, ends: kernels.window_variances(values, starts, ends, ddof), numeric_only, 1
        )

    def std(self, ddof: Any = 1, numeric_only: bool = False) -> Any:
        return self._over(
            lambda values, starts, ends: np.sqrt(kernels.window_variances(values, starts, ends, ddof)), numeric_only, 1
        )

    def sem(self, ddof: Any = 1, numeric_only: bool = False) -> Any:
        return self._over(
            lambda values, starts, ends: (
                np.sqrt(kernels.window_variances(values, starts, ends, ddof))
                / np.sqrt(np.maximum(_counts(values, starts, ends), 1))
            ),
            numeric_only,
            1,
        )

    def min(self, numeric_only: bool = False) -> Any:
        return self._over(
            lambda values, starts, ends: kernels.window_extremes(values, starts, ends, False), numeric_only, 1
        )

    def max(self, numeric_only: bool = False) -> Any:
        return self._over(
            lambda values, starts, ends: kernels.window_extremes(values, starts, ends, True), numeric_only, 1
        )

    def median(self, numeric_only: bool = False) -> Any:
        return self.quantile(0.5, "midpoint", numeric_only)

    def quantile(self, q: Any, interpolation: Any = "linear", numeric_only: bool = False) -> Any:
        if not 0 <= q <= 1:
            raise ValueError(f"quantile value {q} not in [0, 1]")
        if interpolation not in ("linear", "lower", "higher", "midpoint", "nearest"):
            raise ValueError(f"Interpolation '{interpolation}' is not supported")

        def compute(values: Any, starts: Any, ends: Any) -> Any:
            places = q * np.maximum(_counts(values, starts, ends) - 1, 0)
            if interpolation in ("lower", "higher", "nearest"):
                places = (
                    np.floor(places)
                    if interpolation == "lower"
                    else np.ceil(places)
                    if interpolation == "higher"
                    else np.rint(places)
                )
            order = values.argsort(kind="stable")
            low, high = (
                kernels.window_ranked(values, order, starts, ends, ranks.astype("int64"))
                for ranks in (np.floor(places), np.ceil(places))
            )
            return (low + high) / 2 if interpolation == "midpoint" else low + (high - low) * (places % 1)

        return self._over(compute, numeric_only, 1)

    def skew(self, numeric_only: bool = False) -> Any:
        return self._over(
            lambda values, starts, ends: kernels.window_shapes(values, starts, ends, False), numeric_only, 3
        )

    def kurt(self, numeric_only: bool = False) -> Any:
        return self._over(
            lambda values, starts, ends: kernels.window_shapes(values, starts, ends, True), numeric_only, 4
        )

    def _edge(self, is_last: bool, numeric_only: bool) -> Any:
        def compute(values: Any, starts: Any, ends: Any) -> Any:
            present = (~np.isnan(values)).nonzero()[0]
            places = present.searchsorted(ends) - 1 if is_last else present.searchsorted(starts)
            return np.concatenate([values.take(present), [nan]]).take(places)

        return self._over(compute, numeric_only, 1)

    def first(self, numeric_only: bool = False) -> Any:
        return self._edge(False, numeric_only)

    def last(self, numeric_only: bool = False) -> Any:
        return self._edge(True, numeric_only)

    def nunique(self, numeric_only: bool = False) -> Any:
        return self._each(lambda present, _: len(set(present.tolist())), numeric_only, 0)

    def rank(
        self, method: Any = "average", ascending: Any = True, pct: bool = False, numeric_only: bool = False
    ) -> Any:
        if method not in ("average", "min", "max"):
            raise ValueError(f"Method '{method}' is not supported")

        def rank_of_last(present: Any, whole: Any) -> Any:
            before, ties = (
                np.count_nonzero(present < whole[-1] if ascending else present > whole[-1]),
                np.count_nonzero(present == whole[-1]),
            )
            found = before + (1 if method == "min" else ties if method == "max" else (ties + 1) / 2)
            return nan if not ties else found / len(present) if pct else found

        return self._each(rank_of_last, numeric_only)

    def apply(
        self,
        func: Any,
        raw: bool = False,
        engine: Any = None,
        engine_kwargs: Any = None,
        args: Any = None,
        kwargs: Any = None,
    ) -> Any:
        from _pandas_series import new_series

        reject_engine(engine, engine_kwargs)
        index = self._table._index if self._on is None else pd.Index(pd.Series(self._times), name=self._on)

        def compute(values: Any, rows: Any) -> Any:
            starts, ends = self._bounds(rows)
            labels, results = index._select(rows), np.full(len(rows), nan)
            wanted = (_counts(values, starts, ends) >= self._fewest()) & (np.arange(len(rows)) % (self._step or 1) == 0)
            for row in wanted.nonzero()[0].tolist():
                span = slice(starts.item(row), ends.item(row))
                result = func(
                    values[span].copy() if raw else new_series(Plain(values[span]), labels._select(span)),
                    *(args or ()),
                    **(kwargs or {}),
                )
                if result is None or isinstance(result, str) or is_list_like(result):
                    raise TypeError(f"must be real number, not {type(result).__name__}")
                results[row] = result
            return results

        return self._compute(compute)

    def _covariances(self, x: Any, y: Any, rows: Any, ddof: Any) -> Any:
        starts, ends = self._bounds(rows)
        counts = _counts(x, starts, ends)
        is_flat = (kernels.window_variances(x, starts, ends, 0) == 0) | (
            kernels.window_variances(y, starts, ends, 0) == 0
        )
        # Measured from one of their own values, large numbers lose no digits to what they have in common.
        x, y = (values - values[~np.isnan(values)][:1].sum() for values in (x, y))
        products, x_sums, y_sums = (kernels.window_sums(values, starts, ends, False) for values in (x * y, x, y))
        moments = np.where(is_flat, 0.0, counts * products - x_sums * y_sums)
        return np.where(counts >= max(self._fewest(), ddof + 1), moments / counts / (counts - ddof), nan)

    def cov(self, other: Any = None, pairwise: Any = None, ddof: Any = 1, numeric_only: bool = False) -> Any:
        return self._of_pairs(lambda x, y, rows: self._covariances(x, y, rows, ddof), other, pairwise, numeric_only)

    def corr(self, other: Any = None, pairwise: Any = None, ddof: Any = 1, numeric_only: bool = False) -> Any:
        def compute(x: Any, y: Any, rows: Any) -> Any:
            starts, ends = self._bounds(rows)
            spread = kernels.window_variances(x, starts, ends, ddof) * kernels.window_variances(y, starts, ends, ddof)
            return np.where(spread > 0, (self._covariances(x, y, rows, ddof) / spread**0.5).clip(-1, 1), nan)

        return self._of_pairs(compute, other, pairwise, numeric_only)


def check_options(min_periods: Any, method: Any) -> None:
    if method != "single":
        raise (
            unsupported("a window with method 'table'")
            if method == "table"
            else ValueError("method must be 'table' or 'single'")
        )
    if min_periods is not None and not is_integer(min_periods):
        raise ValueError("min_periods must be an integer")
    if min_periods is not None and min_periods < 0:
        raise ValueError("min_periods must be >= 0")


class Rolling(BoundedWindow):
    """Windows of a number of rows, or of a span of time."""

    __module__ = "pandas.api.typing"

    def __init__(
        self,
        table: Any,
        window: Any,
        min_periods: Any,
        center: Any,
        win_type: Any,
        on: Any,
        closed: Any,
        step: Any,
        method: Any,
        groupby: Any = None,
    ) -> None:
        check_options(min_periods, method)
        if win_type is not None:
            raise unsupported("rolling with win_type, which needs scipy,")
        if step is not None and not (is_integer(step) and step >= 0):
            raise ValueError("step must be >= 0" if is_integer(step) else "step must be an integer")
        if closed not in (None, "right", "both", "left", "neither"):
            raise ValueError("closed must be 'right', 'left', 'both' or 'neither'")
        if on is not None and (table.ndim == 1 or on not in table):
            raise ValueError(f"invalid on specified as {on}, must be a column (of DataFrame), an Index or None")
        self._table, self._size, self._center, self._on, self._closed, self._step, self._groupby = (
            table,
            window,
            center,
            on,
            closed,
            step,
            groupby,
        )
        self._times = None if on is None else table[on]._column
        if hasattr(window, "get_window_bounds"):
            self._min_periods = window.window_size if min_periods is None else min_periods
        elif is_integer(window) and window >= 0:
            if min_periods is not None and min_periods > window:
                raise ValueError(f"min_periods {min_periods} must be <= window {window}")
            self._min_periods = min_periods
        elif isinstance(window, (int, float, np.number)) or (len(table) and self._clock().kind not in "MmP"):
            raise ValueError("window must be an integer 0 or greater")
        else:
            self._min_periods = 1 if min_periods is None else min_periods

    def _fewest(self) -> Any:
        return self._size if self._min_periods is None else self._min_periods

    def _clock(self) -> Any:
        return self._table._index._column if self._times is None else self._times

    def _given_bounds(self, count: int) -> Any:
        options = {"min_periods": self._min_periods, "center": self._center, "closed": self._closed, "step": None}
        starts, ends = (np.asarray(each, "int64") for each in self._size.get_window_bounds(count, **options))
        if not len(starts) == len(ends) == count:
            raise ValueError(f"an indexer must give bounds for each of the {count} rows")
        starts, ends = starts.clip(0, count), ends.clip(0, count)
        if (starts[1:] < starts[:-1]).any() or (ends[1:] < ends[:-1]).any() or (ends < starts).any():
            raise unsupported("an indexer whose windows move backward")
        return starts, ends

    def _bounds(self, rows: Any) -> Any:
        if hasattr(self._size, "get_window_bounds"):
            return self._given_bounds(len(rows))
        if not is_integer(self._size):
            from _pandas_times import window_bounds

            return window_bounds(self._clock().take(rows), self._size, self._closed, self._center)
        ends = np.arange(1, len(rows) + 1) + ((self._size - 1) // 2 if self._center else 0)
        starts = ends - (self._size + (self._closed in ("left", "both")))
        if self._center or self._closed in ("left", "neither"):
            ends = np.minimum(ends - (self._closed in ("left", "neither")), len(rows))
            starts = np.minimum(starts, ends)
        return np.maximum(starts, 0), ends

    def __repr__(self) -> str:
        options = {
            "window": self._size,
            "min_periods": self._min_periods,
            "center": self._center,
            "on": self._on,
            "closed": self._closed,
            "step": self._step,
        }
        return self._describe(options)


class Expanding(BoundedWindow):
    """Windows from the first row to each row."""

    __module__ = "pandas.api.typing"

    def __init__(self, table: Any, min_periods: Any, method: Any) -> None:
        check_options(min_periods, method)
        self._table, self._min_periods = table, 1 if min_periods is None else min_periods

    def _bounds(self, rows: Any) -> Any:
        return np.zeros(len(rows), "int64"), np.arange(1, len(rows) + 1)

    def __repr__(self) -> str:
        return self._describe({"min_periods": self._min_periods})
