"""The methods that only a DataFrame has, but for its statistics. The larger families are loaded when called."""

from _pandas_build import Labelled, make_column
from _pandas_chaining import warn_if_chained
from _pandas_column import Plain
from _pandas_index import default_index, index_of_columns, index_of_labels, range_if_even
from _pandas_selection import resolved
from _pandas_series_methods import mapping_maker, native_list
from _pandas_support import NO_DEFAULT, Mixin, by_number, is_dict_like, is_list_like, listed, np, pd, reject_engine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class FrameMethods(Mixin):
    def assign(self, **kwargs: Any) -> Any:
        result = self.copy(deep=False)
        for label, value in kwargs.items():
            result[label] = resolved(value, result)
        return result

    def select(self, *args: Any, **kwargs: Any) -> Any:
        items = list(args[0]) if len(args) == 1 and is_list_like(args[0]) and not isinstance(args[0], tuple) else args
        source, parts = self.copy(deep=False), []
        for item in items:
            part = resolved(item, source) if callable(item) else source[[item]]
            if part.ndim == 1:
                if part.name is None:
                    raise TypeError("an expression given by position must have a name; use .rename(...) or a keyword")
                source[part.name] = part
            parts.append(part)
        for label, value in kwargs.items():
            source[label] = resolved(value, source)
            parts.append(source[[label]])
        return pd.concat(parts, axis=1, sort=False) if parts else self._take_columns(slice(0))

    def rename(
        self,
        mapper: Any = None,
        *,
        index: Any = None,
        columns: Any = None,
        axis: Any = None,
        copy: Any = NO_DEFAULT,
        inplace: Any = NO_DEFAULT,
        level: Any = None,
        errors: Any = "ignore",
    ) -> Any:
        if mapper is None and index is None and columns is None:
            raise TypeError("must pass an index to rename")
        return self._rename(self._by_axis(mapper, index, columns, axis, "mapper"), inplace, level, errors)

    def set_index(
        self,
        keys: Any,
        *,
        drop: bool = True,
        append: Any = False,
        inplace: Any = NO_DEFAULT,
        verify_integrity: Any = NO_DEFAULT,
    ) -> Any:
        keys = keys if isinstance(keys, list) else [keys]
        columns, names = (self._index._level_columns(), self._index._name_list()) if append else ([], [])
        sources = [self._index] * len(names)
        labels = [key for key in keys if not is_list_like(key) or isinstance(key, tuple)]
        absent = [label for label in labels if label not in self._columns]
        if absent:
            raise KeyError(f"None of {absent} are in the columns")
        for key in keys:
            if isinstance(key, pd.Index):
                columns, names = columns + key._level_columns(), names + key._name_list()
            elif is_list_like(key) and not isinstance(key, tuple):
                columns, names = (
                    [*columns, make_column(key)],
                    [*names, key._name if isinstance(key, pd.Series) else None],
                )
            else:
                series = self[key]
                if series.ndim == 2:
                    raise ValueError("Index data must be 1-dimensional")
                columns, names = [*columns, series._column], [*names, key]
            sources += [key] * (len(columns) - len(sources))
            if len(columns[-1]) != len(self):
                raise ValueError(
                    f"Length mismatch: Expected {len(self)} rows, received array of length {len(columns[-1])}"
                )
        if len(keys) == 1 and isinstance(keys[0], pd.Index) and not append:
            index = keys[0]._view()
        elif len(columns) == 1 and columns[0].kind == "i" and columns[0].dtype.itemsize == 8 and len(self) > 1:
            index = range_if_even(columns[0].data, names[0])
        else:
            index = index_of_columns(columns, names)
        if index.nlevels > 1:
            from _pandas_multi_index import with_frequencies

            index = with_frequencies(index, sources)
        if verify_integrity is True and not index.is_unique:
            raise ValueError(f"Index has duplicate keys: {index[index.duplicated()].unique()}")
        result = self.drop(columns=labels) if drop and labels else self
        return self._finish(result._with_index(index), inplace)

    def reset_index(
        self,
        level: Any = None,
        *,
        drop: bool = False,
        inplace: Any = NO_DEFAULT,
        col_level: Any = 0,
        col_fill: Any = "",
        allow_duplicates: Any = False,
        names: Any = None,
    ) -> Any:
        from _pandas_applying import soften
        from _pandas_frame import new_frame

        index, columns = self._index, self._columns
        numbers = range(index.nlevels) if level is None else sorted(index._level_numbers(level))
        rest = index.droplevel(by_number(numbers)) if len(numbers) < index.nlevels else default_index(len(index))
        if drop:
            return self._finish(self._with_index(rest), inplace)
        if names is None:
            unnamed = "index" if index.nlevels == 1 and "index" not in columns else None
            names = [
                unnamed or f"level_{number}" if name is None else name for number, name in enumerate(index._name_list())
            ]
        labels = [listed(names)[number] for number in numbers]
        if columns.nlevels > 1:
            above = columns._level_number(col_level)
            parts = [label if isinstance(label, tuple) else (label,) for label in labels]
            fills = [part[0] if col_fill is None else col_fill for part in parts]
            labels = [
                ((fill,) * above + part + (fill,) * columns.nlevels)[: columns.nlevels]
                for part, fill in zip(parts, fills, strict=True)
            ]
        for position, label in enumerate(labels):
            if not allow_duplicates and (label in columns or label in labels[:position]):
                raise ValueError(f"cannot insert {label}, already exists")
        levels = index._level_columns()
        all_labels = labels + columns.tolist()
        joined = (
            index_of_labels(all_labels, columns._name_list())
            if columns.nlevels > 1
            else pd.Index(all_labels, object if None in all_labels else None, name=columns._name, tupleize_cols=False)
        )
        data = [soften(levels[number]) for number in numbers] + self._data
        return self._finish(self._heir(new_frame(data, joined, rest)), inplace)

    def sort_values(
        self,
        by: Any,
        *,
        axis: Any = 0,
        ascending: Any = True,
        inplace: Any = NO_DEFAULT,
        kind: Any = "quicksort",
        na_position: Any = "last",
        ignore_index: bool = False,
        key: Any = None,
    ) -> Any:
        from _pandas_keys import sort_order

        axis, labels = self._axis_number(axis), by if isinstance(by, list) else [by]
        source = self.T if axis else self
        columns = [source._key_column(label) for label in labels]
        if key is not None:
            from _pandas_applying import sort_key

            columns = [
                sort_key(key, pd.Series(column, source._index, name=label))
                for column, label in zip(columns, labels, strict=True)
            ]
        result = (
            self._take(axis, sort_order(columns, ascending, na_position, kind)) if columns else self.copy(deep=False)
        )
        if ignore_index:
            result = result._with_axis(axis, default_index(len(source)))
        return self._finish(result, inplace)

    def nlargest(self, n: Any, columns: Any, keep: Any = "first") -> Any:
        from _pandas_counting import extreme_rows

        return self._take_rows(
            extreme_rows([self[label]._column for label in listed(columns)], n, keep, "nlargest", listed(columns))
        )

    def nsmallest(self, n: Any, columns: Any, keep: Any = "first") -> Any:
        from _pandas_counting import extreme_rows

        return self._take_rows(
            extreme_rows([self[label]._column for label in listed(columns)], n, keep, "nsmallest", listed(columns))
        )

    def duplicated(self, subset: Any = None, keep: Any = "first") -> Any:
        from _pandas_keys import duplicated

        if self.empty:
            return pd.Series(np.zeros(len(self), bool), self._index)
        try:
            columns = self._subset(subset)
        except KeyError as error:
            raise KeyError(pd.Index(error.args[0])) from None
        if len(columns) == 1 and columns[0].kind == "O":
            # Alone, a column may hold what cannot be hashed.
            return self._heir(pd.Series(columns[0], self._index).duplicated(keep))
        return self._heir(pd.Series(Plain(duplicated(columns, keep)), self._index))

    def drop_duplicates(
        self, subset: Any = None, *, keep: Any = "first", inplace: Any = NO_DEFAULT, ignore_index: bool = False
    ) -> Any:
        return self._finish(self._take_rows(~self.duplicated(subset, keep)._column.data), inplace, ignore_index)

    def dropna(
        self,
        *,
        axis: Any = 0,
        how: Any = NO_DEFAULT,
        thresh: Any = NO_DEFAULT,
        subset: Any = None,
        inplace: Any = NO_DEFAULT,
        ignore_index: bool = False,
    ) -> Any:
        if how is not NO_DEFAULT and thresh is not NO_DEFAULT:
            raise TypeError("You cannot set both the how and thresh arguments at the same time.")
        if how not in (NO_DEFAULT, "any", "all"):
            raise ValueError(f"invalid how option: {how}")
        axis = self._axis_number(axis)
        if axis:
            source = self if subset is None else self.loc[listed(subset)]
            counts, total = source.count()._column.data, len(source)
        else:
            columns = self._subset(subset)
            counts, total = np.full(len(self), len(columns)), len(columns)
            for column in columns:
                counts -= column.isna()
        keep = counts >= (thresh if thresh is not NO_DEFAULT else 1 if how == "all" else total)
        return self._finish(self.copy(deep=False) if keep.all() else self._take(axis, keep), inplace, ignore_index)

    def isin(self, values: Any) -> Any:
        from _pandas_operators import operate

        if isinstance(values, (pd.Series, pd.DataFrame)):
            return self._with_data(
                [
                    operate(column, "eq", other)
                    for column, other in zip(self._data, self._spread(values, 0), strict=True)
                ]
            )
        if isinstance(values, dict):
            return self._map_labelled(lambda label, column: pd.Series(column).isin(values.get(label, []))._column)
        if not is_list_like(values):
            raise TypeError(
                "only list-like or dict-like objects are allowed to be passed to DataFrame.isin(), you "
                f"passed a '{type(values).__name__}'"
            )
        values = values if isinstance(values, (Labelled, np.ndarray)) else list(values)
        return self._map_columns(lambda column: pd.Series(column).isin(values)._column)

    def select_dtypes(self, include: Any = None, exclude: Any = None) -> Any:
        from _pandas_types import dtype_filter

        is_wanted = dtype_filter(include, exclude)
        return self._take_columns(np.array([is_wanted(column.dtype) for column in self._data], bool))

    def to_dict(self, orient: Any = "dict", *, into: Any = dict, index: Any = True) -> Any:
        make, orient = mapping_maker(into), orient.lower()
        if not index and orient not in ("split", "tight"):
            raise ValueError("'index=False' is only valid when 'orient' is 'split' or 'tight'")
        labels = self._columns.tolist()
        if orient == "series":
            return make(self.items())
        columns = [native_list(column) for column in self._data]
        if orient == "list":
            return make(zip(labels, columns, strict=True))
        if orient == "records":
            return [
                make(zip(labels, row, strict=True))
                for row in (zip(*columns, strict=True) if columns else [()] * len(self))
            ]
        rows = list(self._index) if orient in ("dict", "index") else self._index.tolist()
        if orient == "dict":
            return make(
                (label, make(zip(rows, column, strict=True))) for label, column in zip(labels, columns, strict=True)
            )
        data = [list(row) for row in zip(*columns, strict=True)] if columns else [[] for _ in rows]
        if orient == "index":
            if not self._index.is_unique:
                raise ValueError("DataFrame index must be unique for orient='index'.")
            return make((label, make(zip(labels, row, strict=True))) for label, row in zip(rows, data, strict=True))
        if orient not in ("split", "tight"):
            raise ValueError(f"orient '{orient}' not understood")
        pairs = [("index", rows)] * bool(index) + [("columns", labels), ("data", data)]
        if orient == "tight":
            pairs += [("index_names", self._index._name_list())] * bool(index) + [
                ("column_names", self._columns._name_list())
            ]
        return make(pairs)

    def to_records(self, index: Any = True, column_dtypes: Any = None, index_dtypes: Any = None) -> Any:
        from _pandas_records import to_records

        return to_records(self, index, column_dtypes, index_dtypes)

    def to_string(
        self,
        buf: Any = None,
        *,
        columns: Any = None,
        col_space: Any = None,
        header: Any = True,
        index: Any = True,
        na_rep: Any = "NaN",
        formatters: Any = None,
        float_format: Any = None,
        sparsify: Any = None,
        index_names: Any = True,
        justify: Any = None,
        max_rows: Any = None,
        max_cols: Any = None,
        show_dimensions: Any = False,
        decimal: Any = ".",
        line_width: Any = None,
        min_rows: Any = None,
        max_colwidth: Any = None,
        encoding: Any = None,
    ) -> Any:
        from _pandas_printing import FramePrinter, deliver

        printer = FramePrinter(
            self if columns is None else self[list(columns)],
            col_space,
            header,
            index,
            na_rep,
            formatters,
            float_format,
            sparsify,
            index_names,
            justify,
            decimal,
            max_colwidth,
        )
        return deliver(printer.text(max_rows, min_rows, max_cols, show_dimensions, line_width), buf, encoding)

    def info(
        self,
        verbose: Any = None,
        buf: Any = None,
        max_cols: Any = None,
        memory_usage: Any = None,
        show_counts: Any = None,
    ) -> None:
        from _pandas_info import frame_info

        frame_info(self, verbose, buf, max_cols, memory_usage, show_counts)

    def memory_usage(self, index: Any = True, deep: bool = False) -> Any:
        from _pandas_info import column_bytes

        sizes = [self._index.memory_usage(deep)] * bool(index) + [column_bytes(column, deep) for column in self._data]
        return pd.Series(sizes, ["Index", *self._columns] if index else self._columns, "int64")

    def apply(
        self,
        func: Any,
        axis: Any = 0,
        raw: bool = False,
        result_type: Any = None,
        args: Any = (),
        by_row: Any = "compat",
        engine: Any = None,
        engine_kwargs: Any = None,
        **kwargs: Any,
    ) -> Any:
        from _pandas_applying import apply_to_frame

        reject_engine(None if engine == "python" else engine, engine_kwargs)
        return self._heir(apply_to_frame(self, func, self._axis_number(axis), raw, result_type, args, by_row, kwargs))

    def map(self, func: Any, na_action: Any = None, **kwargs: Any) -> Any:
        from _pandas_applying import map_column

        if is_dict_like(func) or not callable(func):
            raise TypeError("the first argument must be callable")
        return self._map_columns(lambda column: map_column(column, func, na_action, kwargs))

    def query(
        self,
        expr: Any,
        *,
        parser: Any = "pandas",
        engine: Any = None,
        local_dict: Any = None,
        global_dict: Any = None,
        resolvers: Any = None,
        level: Any = 0,
        inplace: Any = NO_DEFAULT,
    ) -> Any:
        from _pandas_query import evaluate

        if not isinstance(expr, str):
            raise ValueError(f"expr must be a string to be evaluated, {type(expr)} given")
        return self._finish(
            self.loc[evaluate(expr, self, None, parser, engine, local_dict, global_dict, resolvers, level)], inplace
        )

    def eval(
        self,
        expr: Any,
        *,
        inplace: Any = NO_DEFAULT,
        parser: Any = "pandas",
        engine: Any = None,
        local_dict: Any = None,
        global_dict: Any = None,
        resolvers: Any = None,
        level: Any = 0,
    ) -> Any:
        from _pandas_query import evaluate

        target = self.copy(deep=False)
        result = evaluate(expr, target, target, parser, engine, local_dict, global_dict, resolvers, level)
        if inplace is True and result is not target:
            raise ValueError("Cannot operate inplace if there is no assignment")
        return self._finish(result, inplace)

    def merge(
        self,
        right: Any,
        how: Any = "inner",
        on: Any = None,
        left_on: Any = None,
        right_on: Any = None,
        left_index: Any = False,
        right_index: Any = False,
        sort: Any = False,
        suffixes: Any = ("_x", "_y"),
        copy: Any = NO_DEFAULT,
        indicator: Any = False,
        validate: Any = None,
    ) -> Any:
        from _pandas_merging import merge

        return merge(
            self, right, how, on, left_on, right_on, left_index, right_index, sort, suffixes, copy, indicator, validate
        )

    def join(
        self,
        other: Any,
        on: Any = None,
        how: Any = "left",
        lsuffix: Any = "",
        rsuffix: Any = "",
        sort: Any = False,
        validate: Any = None,
        *,
        suffixes: Any = NO_DEFAULT,
    ) -> Any:
        from _pandas_merging import join

        return join(self, other, on, how, (lsuffix, rsuffix) if suffixes is NO_DEFAULT else suffixes, sort, validate)

    def combine(self, other: Any, func: Any, fill_value: Any = None, overwrite: Any = True) -> Any:
        from _pandas_combining import combine_frames

        return combine_frames(self, other, func, fill_value, overwrite)

    def update(
        self, other: Any, join: Any = "left", overwrite: Any = True, filter_func: Any = None, errors: Any = "ignore"
    ) -> None:
        from _pandas_combining import update

        warn_if_chained(is_method=True)
        self._become(update(self, other, join, overwrite, filter_func, errors))

    def pivot(self, *, columns: Any, index: Any = NO_DEFAULT, values: Any = NO_DEFAULT) -> Any:
        return pd.pivot(self, columns=columns, index=index, values=values)

    def pivot_table(
        self,
        values: Any = None,
        index: Any = None,
        columns: Any = None,
        aggfunc: Any = "mean",
        fill_value: Any = None,
        margins: Any = False,
        dropna: bool = True,
        margins_name: Any = "All",
        observed: Any = True,
        sort: Any = True,
        **kwargs: Any,
    ) -> Any:
        table = pd.pivot_table(
            self, values, index, columns, aggfunc, fill_value, margins, dropna, margins_name, observed, sort, **kwargs
        )
        return self._heir(table)

    def melt(
        self,
        id_vars: Any = None,
        value_vars: Any = None,
        var_name: Any = None,
        value_name: Any = "value",
        col_level: Any = None,
        ignore_index: bool = True,
    ) -> Any:
        return self._heir(pd.melt(self, id_vars, value_vars, var_name, value_name, col_level, ignore_index))

    def stack(self, level: Any = -1, dropna: Any = NO_DEFAULT, sort: Any = NO_DEFAULT, future_stack: Any = True) -> Any:
        from _pandas_stacking import stack

        return self._heir(stack(self, level, dropna, sort, future_stack))

    def explode(self, column: Any, ignore_index: bool = False) -> Any:
        from _pandas_melting import explode_frame

        return self._finish(self._heir(explode_frame(self, column)), False, ignore_index)
