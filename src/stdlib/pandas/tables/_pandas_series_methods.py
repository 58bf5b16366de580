"""The methods that only a Series has, or that differ from a DataFrame's."""

from _pandas_chaining import warn_if_chained
from _pandas_column import Plain
from _pandas_index import as_index, default_index
from _pandas_support import (
    NO_DEFAULT,
    Mixin,
    is_dict_like,
    is_hashable,
    is_list_like,
    np,
    pd,
    reject_engine,
    reject_keywords,
)
from _pandas_vector import wanted_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def native(value: Any) -> Any:
    """A numpy number as Python's, and `NA` as None, as `to_dict` gives them."""
    if isinstance(value, (np.number, np.bool_)) and not isinstance(value, np.timedelta64):
        return value.item()
    return None if value is pd.NA else value


def native_list(column: Any) -> Any:
    values = column.tolist()
    return [native(value) for value in values] if column.kind == "O" or column.na_value is pd.NA else values


def mapping_maker(into: Any) -> Any:
    """The function that makes the mapping which `into` asks for, from pairs."""
    if into is dict:
        return dict
    kind = into if isinstance(into, type) else type(into)
    if kind.__name__ != "defaultdict":
        if not hasattr(kind, "keys"):
            raise TypeError(f"unsupported type: {into}")
        return kind
    if into is kind:
        raise TypeError("to_dict() only accepts initialized defaultdicts")
    return lambda pairs: kind(into.default_factory, pairs)


class SeriesMethods(Mixin):
    def to_dict(self, *, into: Any = dict) -> Any:
        return mapping_maker(into)(zip(self._index, native_list(self._column), strict=True))

    def to_frame(self, name: Any = NO_DEFAULT) -> Any:
        from _pandas_frame import new_frame
        from _pandas_index import index_of_labels

        label = self._name if name is NO_DEFAULT else name
        columns = default_index(1) if label is None and name is NO_DEFAULT else index_of_labels([label])
        return self._heir(new_frame([self._column], columns, self._index))

    def to_string(
        self,
        buf: Any = None,
        *,
        na_rep: Any = "NaN",
        float_format: Any = None,
        header: Any = True,
        index: Any = True,
        length: Any = False,
        dtype: Any = False,
        name: Any = False,
        max_rows: Any = None,
        min_rows: Any = None,
    ) -> Any:
        from _pandas_printing import deliver, series_text

        return deliver(
            series_text(self, na_rep, float_format, header, index, length, dtype, name, max_rows, min_rows), buf
        )

    def info(
        self,
        verbose: Any = None,
        buf: Any = None,
        max_cols: Any = None,
        memory_usage: Any = None,
        show_counts: Any = True,
    ) -> None:
        from _pandas_info import series_info

        series_info(self, verbose, buf, max_cols, memory_usage, show_counts)

    def memory_usage(self, index: Any = True, deep: bool = False) -> Any:
        from _pandas_info import column_bytes

        return column_bytes(self._column, deep) + (self._index.memory_usage(deep) if index else 0)

    def rename(
        self,
        index: Any = None,
        *,
        axis: Any = None,
        copy: Any = NO_DEFAULT,
        inplace: Any = NO_DEFAULT,
        level: Any = None,
        errors: Any = "ignore",
    ) -> Any:
        self._axis_number(axis or 0)
        if callable(index) or is_dict_like(index):
            return self._rename([(0, index)], inplace, level, errors)
        if not is_hashable(index):
            raise TypeError("Series.name must be a hashable type")
        result = self if inplace is True else self.copy(deep=False)
        result._name = index
        return result

    def reset_index(
        self,
        level: Any = None,
        *,
        drop: bool = False,
        name: Any = NO_DEFAULT,
        inplace: Any = NO_DEFAULT,
        allow_duplicates: Any = False,
    ) -> Any:
        if drop:
            index = self._index
            is_partial = level is not None and len(index._level_numbers(level)) < index.nlevels
            return self._finish(
                self._with_index(index.droplevel(level) if is_partial else default_index(len(index))), inplace
            )
        if inplace is True:
            raise TypeError("Cannot reset_index inplace on a Series to create a DataFrame")
        return self.to_frame(name).reset_index(level, allow_duplicates=allow_duplicates)

    def count(self) -> Any:
        return np.int64(len(self) - np.count_nonzero(self._column.isna()))

    def unique(self) -> Any:
        from _pandas_arrays import array_or_extension
        from _pandas_keys import distinct

        return array_or_extension(distinct(self._column))

    def duplicated(self, keep: Any = "first") -> Any:
        from _pandas_keys import duplicated, hashable_form

        column = hashable_form(self._column)
        # None and NaN are different values here, though not among the rows of a DataFrame.
        is_none = [Plain(np.array([value is None for value in column.tolist()], bool))] if column.kind == "O" else []
        return self._like(Plain(duplicated([column, *is_none], keep)))

    def drop_duplicates(self, *, keep: Any = "first", inplace: Any = NO_DEFAULT, ignore_index: bool = False) -> Any:
        return self._finish(self._take_rows(~self.duplicated(keep)._column.data), inplace, ignore_index)

    def dropna(self, *, axis: Any = 0, inplace: Any = NO_DEFAULT, how: Any = None, ignore_index: bool = False) -> Any:
        self._axis_number(axis or 0)
        missing = self._column.isna()
        return self._finish(
            self._take_rows(~missing) if missing.any() else self.copy(deep=False), inplace, ignore_index
        )

    def isin(self, values: Any) -> Any:
        found = self._column.isin(wanted_values(values))
        if self._column.kind == "N":
            return self._like(Plain(found).astype("boolean"))
        return self._like(Plain(found))

    def between(self, left: Any, right: Any, inclusive: Any = "both") -> Any:
        if inclusive not in ("both", "left", "right", "neither"):
            raise ValueError("Inclusive has to be either string of 'both','left', 'right', or 'neither'.")
        above = self >= left if inclusive in ("both", "left") else self > left
        return above & (self <= right if inclusive in ("both", "right") else self < right)

    def case_when(self, caselist: Any) -> Any:
        from _pandas_selection import resolved

        if not isinstance(caselist, list):
            raise TypeError(f"The caselist argument should be a list; instead got {type(caselist)}")
        if not caselist:
            raise ValueError("provide at least one boolean condition, with a corresponding replacement.")
        from _pandas_build import common_dtype, make_column

        cases = [(resolved(cond, self), resolved(value, self)) for cond, value in caselist]
        result = self.astype(
            common_dtype(
                [self.dtype, *[make_column(value if is_list_like(value) else [value]).dtype for _, value in cases]]
            )
        )
        for cond, value in reversed(cases):
            result = result.mask(cond, value)
        return result

    def idxmax(self, axis: Any = 0, skipna: bool = True, *args: Any, **kwargs: Any) -> Any:
        return self._index._label(self.argmax(axis, skipna, *args, **kwargs))

    def idxmin(self, axis: Any = 0, skipna: bool = True, *args: Any, **kwargs: Any) -> Any:
        return self._index._label(self.argmin(axis, skipna, *args, **kwargs))

    def sort_values(
        self,
        *,
        axis: Any = 0,
        ascending: Any = True,
        inplace: Any = NO_DEFAULT,
        kind: Any = "quicksort",
        na_position: Any = "last",
        ignore_index: bool = False,
        key: Any = None,
    ) -> Any:
        from _pandas_applying import sort_key
        from _pandas_keys import sort_order
        from _pandas_series import new_series

        self._axis_number(axis)
        order = sort_order([self._column if key is None else sort_key(key, self)], ascending, na_position, kind)
        # Indexing, unlike taking rows, drops the frequency of an index of times.
        result = self._heir(new_series(self._column.select(order), self._index[order], self._name))
        return self._finish(result, inplace, ignore_index)

    def argsort(self, axis: Any = 0, kind: Any = "quicksort", order: Any = None, stable: Any = None) -> Any:
        from _pandas_keys import order_of

        if axis not in (-1, None):
            self._axis_number(axis)
        if order is not None:
            raise ValueError("Cannot specify order when the array has no fields.")
        return self._like(Plain(order_of(self._column, kind="stable" if stable else kind)))

    def nlargest(self, n: Any = 5, keep: Any = "first") -> Any:
        from _pandas_counting import extreme_rows

        return self._take_rows(extreme_rows([self._column], n, keep, "nlargest"))

    def nsmallest(self, n: Any = 5, keep: Any = "first") -> Any:
        from _pandas_counting import extreme_rows

        return self._take_rows(extreme_rows([self._column], n, keep, "nsmallest"))

    def mode(self, dropna: bool = True) -> Any:
        from _pandas_counting import modes

        column = modes(self._column, dropna)
        return self._with_data([column], default_index(len(column)))

    def quantile(self, q: Any = 0.5, interpolation: Any = "linear") -> Any:
        from _pandas_reductions import quantiles

        if not is_list_like(q):
            return quantiles(self._column, [q], interpolation).get(0)
        return self._with_data(
            [quantiles(self._column, list(q), interpolation)], as_index(np.array(list(q), "float64"))
        )

    def corr(self, other: Any, method: Any = "pearson", min_periods: Any = None) -> Any:
        from _pandas_describing import correlation

        left, right = self.align(other, join="inner")
        return correlation(left._column, right._column, method, min_periods)

    def cov(self, other: Any, min_periods: Any = None, ddof: Any = 1) -> Any:
        from _pandas_describing import covariance

        left, right = self.align(other, join="inner")
        return covariance(left._column, right._column, min_periods, ddof)

    def autocorr(self, lag: Any = 1) -> Any:
        return self.corr(self.shift(lag))

    def map(
        self, func: Any = None, na_action: Any = None, engine: Any = None, *, arg: Any = None, **kwargs: Any
    ) -> Any:
        from _pandas_applying import map_column

        reject_engine(engine, None)
        if func is None and arg is None:
            raise ValueError("The `func` parameter is required")
        return self._like(map_column(self._column, arg if func is None else func, na_action, kwargs))

    def apply(self, func: Any, args: Any = (), *, by_row: Any = "compat", **kwargs: Any) -> Any:
        from _pandas_applying import apply_to_series

        return apply_to_series(self, func, args, by_row, kwargs)

    def repeat(self, repeats: Any, axis: Any = None) -> Any:
        reject_keywords("repeat", {"axis": axis})
        return self._take_rows(np.arange(len(self)).repeat(np.asarray(repeats)))

    def explode(self, ignore_index: bool = False) -> Any:
        from _pandas_melting import explode_column

        column, counts = explode_column(self._column)
        return self._finish(self._with_data([column], self._index.repeat(counts)), False, ignore_index)

    def combine(self, other: Any, func: Any, fill_value: Any = None) -> Any:
        from _pandas_combining import combine_series

        return combine_series(self, other, func, fill_value)

    def update(self, other: Any) -> None:
        from _pandas_filling import put_where

        warn_if_chained(is_method=True)
        values = self._for_rows(other)
        self._become(self._like(put_where(self._column, ~values.isna(), values, strict=True)))
