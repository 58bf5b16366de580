"""The methods of a grouped table that take functions: `agg`, `transform`, `apply` and `filter`."""

from _pandas_applying import function_name, named_aggregations, require_labels
from _pandas_build import column_of_array, concat_columns, full_column, infer_column, make_column
from _pandas_column import Column
from _pandas_frame import DataFrame, new_frame
from _pandas_index import as_index, index_of_labels
from _pandas_series import Series, series_of_values
from _pandas_support import Mixin, is_bool, is_dict_like, is_list_like, is_missing, np, pd, reject_engine, unsupported
from _pandas_table import in_class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REDUCTIONS = frozenset(
    ["all", "any", "corrwith", "count", "first", "idxmax", "idxmin", "kurt", "last", "max", "mean", "median", "min"]
    + ["nunique", "prod", "quantile", "sem", "size", "skew", "std", "sum", "var"]
)
_TRANSFORMS = frozenset("bfill cumcount cummax cummin cumprod cumsum diff ffill ngroup pct_change rank shift".split())
_DROP_ATTRS = ("count", "nunique", "quantile", "size")
_NARROWED = (("i", "i"), ("u", "u"), ("u", "i"), ("f", "f"))


def _named_functions(functions: Any) -> Any:
    """Each function with its label. Several lambdas are numbered."""
    pairs = [each if isinstance(each, tuple) else (function_name(each), each) for each in functions]
    if len(pairs) < 2:
        return pairs
    numbers = iter(range(len(pairs)))
    return [(f"<lambda_{next(numbers)}>" if label == "<lambda>" else label, each) for label, each in pairs]


def _in_dtype_of(source: Any, values: Any) -> Any:
    """Results of a function, in the dtype of its input if that is of their kind and holds them."""
    column = infer_column(values) if values else source.select(slice(0))
    if (source.kind, column.kind) in _NARROWED and column.data.itemsize > source.data.itemsize:
        with np.errstate(all="ignore"):
            narrowed = column.data.astype(source.dtype)
            is_near = np.allclose(narrowed, column.data, 0, 5e-4, True)
        return column.with_data(narrowed) if is_near else column
    if source.kind == "N" and (column.kind in "biuf" or any(value is pd.NA for value in values)):
        return pd.array(values)._column
    if source.kind == "T" and (column.kind == "T" or (column.kind == "f" and column.isna().all())):
        return column.astype(source.dtype)
    if source.kind == "C" and column.kind == source.labels.kind and column.dropna().isin(source.labels.tolist()).all():
        return column.astype(source.dtype)
    return column


class GroupFunctions(Mixin):
    def _in_order(self, table: Any) -> Any:
        """The rows of the first group, then those of the second, and so on. A group is a slice of them."""
        return table._take_rows(self._grouping.order)

    def _pieces(self, keep_empty: bool = False) -> Any:
        """The key and the slice of each group."""
        pairs = zip(self._grouping.labels(), self._grouping.spans(), strict=True)
        return [(label, span) for label, span in pairs if keep_empty or span.stop > span.start]

    def _piece(self, ordered: Any, label: Any, span: slice) -> Any:
        """A group, with its key as its `name`."""
        piece = ordered._take_rows(span)
        object.__setattr__(piece, "name", label)
        return piece

    def _call_method(self, name: Any, args: Any, kwargs: Any) -> Any:
        method = None if name[:1] == "_" else getattr(type(self), name, None)
        if method is None:
            raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
        return method(self, *args, **kwargs) if callable(method) else getattr(self, name)

    def _aggregate_column(self, series: Any, func: Any, args: Any, kwargs: Any) -> Any:
        """The column of one function's results for a Series, or the table of a method that is no reduction."""
        if isinstance(func, str):
            result = self._of(series, True)._call_method(func, args, kwargs)
            index = self._grouping.index
            if result.ndim != 1 or func in _TRANSFORMS or result._index.nlevels != index.nlevels:
                return result
            return result._column if result._index.equals(index) else result
        ordered = self._in_order(series)
        values = [_single(func(ordered._take_rows(span), *args, **kwargs)) for span in self._grouping.spans()]
        return _in_dtype_of(series._column, values)

    def _frame_of(self, labels: Any, data: Any, names: Any = (None,)) -> Any:
        heading, index = index_of_labels(labels, names), self._grouping.index
        if all(isinstance(part, Column) for part in data):
            return self._keyed(self._built_of_series(new_frame(data, heading, index)))
        if not self._as_index or len({getattr(part, "ndim", 1) for part in data}) > 1:
            raise unsupported("this mixture of aggregations with methods that give several values")
        parts = [Series(part, index) if isinstance(part, Column) else part for part in data]
        return pd.concat(parts, axis=1, keys=heading, sort=False)

    def agg(self, func: Any = None, *args: Any, engine: Any = None, engine_kwargs: Any = None, **kwargs: Any) -> Any:
        reject_engine(engine, engine_kwargs)
        if isinstance(func, str):
            return self._call_method(func, args, kwargs)
        table = self._table
        if table.ndim == 1:
            return self._aggregate_series(func, args, kwargs)
        if func is None:
            triples = named_aggregations(kwargs)
            require_labels(table, [column for _, column, _ in triples])
            return self._frame_of(
                list(kwargs), [self._aggregate_column(table[column], each, args, {}) for _, column, each in triples]
            )
        if not is_list_like(func):
            values = self._values()
            try:
                data = [self._aggregate_column(series, func, args, kwargs) for _, series in values.items()]
            except KeyError:
                return self.apply(func, *args, **kwargs)
            return self._keyed(self._without_attrs(values._with_data(data, self._grouping.index)))
        if is_dict_like(func):
            require_labels(table, func.keys())
            if any(is_dict_like(each) for _, each in func.items()):
                raise pd.errors.SpecificationError("nested renamer is not supported")
            plan = [
                (name, series, each)
                for label, each in func.items()
                for name, series in (table[[label]].items() if table[label].ndim == 2 else [(label, table[label])])
            ]
        else:
            names = [name for name, _ in _named_functions(func)]
            if len(set(names)) < len(names):
                raise pd.errors.SpecificationError(
                    "Function names must be unique if there is no new column names assigned"
                )
            plan = [(label, series, func) for label, series in self._values().items()]
        if not any(is_list_like(each) for _, _, each in plan):
            labels = [label for label, _, _ in plan]
            data = [self._aggregate_column(series, each, args, kwargs) for _, series, each in plan]
            if any(isinstance(part, pd.DataFrame) for part in data):
                # Beside a table such as that of `ohlc`, a single column repeats its label on the second level.
                data = [
                    Series(part, self._grouping.index).to_frame(label) if isinstance(part, Column) else part
                    for label, part in zip(labels, data, strict=True)
                ]
            result = self._frame_of(labels, data, table._columns._name_list())
            keeps_attrs = all(isinstance(each, str) and each not in _DROP_ATTRS for _, _, each in plan)
            return result.__finalize__(table) if keeps_attrs and table._attrs else result
        labels, data = [], []
        for label, series, functions in plan:
            for name, each in _named_functions(functions if is_list_like(functions) else [functions]):
                labels.append((*label, name) if table._columns.nlevels > 1 else (label, name))
                data.append(self._aggregate_column(series, each, args, kwargs))
        return self._frame_of(labels, data, [*table._columns._name_list(), None] if not is_dict_like(func) else (None,))

    aggregate = agg

    def _aggregate_series(self, func: Any, args: Any, kwargs: Any) -> Any:
        series = self._table
        if func is None:
            if not kwargs:
                raise TypeError("Must provide 'func' or named aggregation **kwargs.")
            for each in kwargs.values():
                if not callable(each) and not isinstance(each, str):
                    raise TypeError(f"func is expected but received {type(each).__name__} in **kwargs.")
            func, kwargs = list(kwargs.items()), {}
        if is_dict_like(func):
            raise pd.errors.SpecificationError("nested renamer is not supported")
        if not is_list_like(func):
            result = series._with_data([self._aggregate_column(series, func, args, kwargs)], self._grouping.index)
            return self._keyed(self._without_attrs(result))
        pairs = _named_functions(func)
        return self._frame_of(
            [label for label, _ in pairs], [self._aggregate_column(series, each, args, kwargs) for _, each in pairs]
        )

    def transform(
        self, func: Any = None, *args: Any, engine: Any = None, engine_kwargs: Any = None, **kwargs: Any
    ) -> Any:
        reject_engine(engine, engine_kwargs)
        table = self._values()
        if func is None:
            return DataFrame(
                {label: self[column].transform(each) for label, column, each in named_aggregations(kwargs)}
            )
        if is_list_like(func):
            return self._transform_several(table, func, args, kwargs)
        if isinstance(func, str):
            if func in _TRANSFORMS:
                return self._call_method(func, args, kwargs)
            if func not in _REDUCTIONS:
                raise ValueError(f"'{func}' is not a valid function name for transform(name)")
            groups = self._of(table, True)
            if not self._observed and not self._grouping.sizes.all():
                # Empty groups would change the dtype, or fail.
                groups._grouping = self._grouping.without_empty()
            result, codes = groups._call_method(func, args, kwargs), groups._grouping.codes
            data = [column.take_or_missing(codes) for column in result._column_list()]
            if result.ndim == 1 and data[0].kind == "O":
                data = [column_of_array(data[0].data)]
            result = result._with_data(data, table._index)
            return self._without_attrs(result) if table.ndim == 1 else result
        pieces = self._pieces()
        if not pieces:
            if table.ndim == 2:
                raise ValueError("No objects to concatenate")
            return table._take_rows(slice(0)) if self._grouping.count else Series(name=table._name, dtype="float64")
        positions = np.full(len(table), -1)
        positions[self._grouping.order] = np.arange(len(self._grouping.order))
        ordered = self._in_order(table)
        function = (lambda group: func(group, *args, **kwargs)) if args or kwargs else func
        groups = [self._piece(ordered, label, span) for label, span in pieces]
        if table.ndim == 1:
            results = [_spread(group, function(group), np.nan) for group in groups]
        else:
            results = _transformed_frames(groups, function, table._index.is_unique)
        joined = results[0]._with_data(
            [concat_columns(list(parts)) for parts in zip(*[result._column_list() for result in results], strict=True)]
        )
        joined = joined._with_data(
            [column.take_or_missing(positions) for column in joined._column_list()], table._index
        )
        return joined if table.ndim == 2 else self._without_attrs(table._like(joined._column))

    def _transform_several(self, table: Any, func: Any, args: Any, kwargs: Any) -> Any:
        if is_dict_like(func):
            if table.ndim == 1:
                raise pd.errors.SpecificationError("nested renamer is not supported")
            if any(is_list_like(each) for each in func.values()):
                raise unsupported("transform with lists of functions in a dict")
            return DataFrame({label: self[label].transform(each, *args, **kwargs) for label, each in func.items()})
        if table.ndim == 2:
            return pd.concat(
                [self._of(series).transform(func, *args, **kwargs) for _, series in table.items()],
                axis=1,
                keys=table._columns,
                sort=False,
            )
        return DataFrame({label: self.transform(each, *args, **kwargs) for label, each in _named_functions(func)})

    def filter(self, func: Any, dropna: bool = True, *args: Any, **kwargs: Any) -> Any:
        table, keep = self._table, np.zeros(len(self._table), bool)
        ordered = self._in_order(table)
        for label, span in self._pieces():
            answer = func(self._piece(ordered, label, span), *args, **kwargs)
            answer = answer.squeeze() if isinstance(answer, (Series, DataFrame)) else answer
            if is_list_like(answer) or (table.ndim == 2 and not is_bool(answer) and not is_missing(answer)):
                raise TypeError(
                    f"filter function returned a {type(answer).__name__}, but expected a scalar bool"
                    if table.ndim == 2
                    else "the filter must return a boolean result"
                )
            keep[self._grouping.order[span]] = not is_missing(answer) and bool(answer)
        return table._take_rows(keep) if dropna else table.where(Series(keep, table._index))

    def apply(self, func: Any, *args: Any, include_groups: Any = False, **kwargs: Any) -> Any:
        if include_groups:
            raise ValueError("include_groups=True is no longer allowed.")
        if isinstance(func, str):
            return self._call_method(func, args, kwargs)
        return self._apply((lambda group: func(group, *args, **kwargs)) if args or kwargs else func, self._values())

    def _apply(self, func: Any, table: Any, is_transform: Any = None, stacks_series: Any = False) -> Any:
        pieces = self._pieces(keep_empty=True)
        if not pieces:
            empty = table._take_rows(slice(0))
            is_keyed = self._group_keys and (self._as_index or table.ndim == 1)
            return empty._with_index(self._grouping.index) if is_keyed else empty
        results, keeps_rows, ordered = [], is_transform is None, self._in_order(table)
        for label, span in pieces:
            piece = self._piece(ordered, label, span)
            labels = piece._index
            results.append(func(piece))
            keeps_rows = (
                keeps_rows and isinstance(results[-1], (Series, DataFrame)) and results[-1]._index.equals(labels)
            )
        index, name = self._grouping.index, table._name if table.ndim == 1 else None
        first = next((result for result in results if result is not None), None)
        if first is None and table.ndim == 2:
            return table.iloc[:0].reset_index(drop=True)
        if isinstance(first, dict) and table.ndim == 1:
            return table._heir(DataFrame(results, index).stack().rename(name))
        if isinstance(first, (list, tuple, dict)) and table.ndim == 2 and not self._as_index:
            return self._keyed(DataFrame(results, index, pd.Index([None], object)))
        if not isinstance(first, (Series, DataFrame)):
            is_array = table.ndim == 2 and self._as_index and isinstance(first, (np.ndarray, pd.Index))
            result = series_of_values(results, index, self._selection if is_array else name)
            result = table._heir(result) if table.ndim == 1 else self._without_attrs(result)
            return (
                result
                if self._as_index
                else self._keyed(
                    result.to_frame(name)._with_axis(1, pd.Index([name], object if name is None else None))
                )
            )
        if (
            first.ndim == 1
            and table.ndim == 2
            and not stacks_series
            and all(result is None or result._index.equals(first._index) for result in results)
            and not (keeps_rows and len(results) > 1)
        ):
            return self._keyed(table._heir(_rows_of_series(results, first, index)))
        joined = self._join_results(results, keeps_rows and first.ndim >= table.ndim)
        joined = joined.__finalize__(table) if table._attrs else joined
        return joined.rename(name) if table.ndim == 1 and joined.ndim == 1 else joined

    def _join_results(self, results: Any, keeps_rows: Any) -> Any:
        if self._group_keys and not self._as_index:
            return pd.concat(results)
        if self._group_keys:
            keys = self._grouping.index
            return pd.concat(results, keys=keys, names=keys._name_list())
        joined = pd.concat(results)
        if not keeps_rows:
            return joined
        order = self._grouping.order.argsort(kind="stable")
        if len(order) == len(self._table) and self._table._index.is_unique:
            return joined._take_rows(order)._with_index(self._table._index)
        if not joined._index.is_unique:
            # The rows go back by their labels, so those with equal labels come together.
            places = np.empty(len(order), "int64")
            places[order] = joined._index._select(order).factorize(use_na_sentinel=False)[0]
            order = places.argsort(kind="stable")
        return joined._take_rows(order)


def _spread(series: Any, result: Any, for_none: Any = None) -> Any:
    """What a function gave for a group, at the group's length."""
    if isinstance(result, Series):
        return series._like(series._for_rows(result))
    if not is_list_like(result):
        return series._like(full_column(for_none if result is None else result, len(series)))
    return series._like(Series(result, series._index)._column)


def _check_rows(group: Any, result: Any, is_unique: bool) -> None:
    """Refuses a function's result whose rows cannot be put back by their labels."""
    labels = result._index
    if labels is group._index or labels.equals(group._index):
        return
    if not labels.isin(group._index).all():
        raise ValueError("Length mismatch: the function gave rows with labels that its group does not have")
    if not is_unique:
        raise unsupported("a grouped transform that drops or reorders rows of a DataFrame with duplicate labels")


def _inferred(frame: Any) -> Any:
    """A frame of one repeated row as a constructor makes it: objects may become strings or times, and `attrs` go."""
    result = frame._map_columns(lambda column: column_of_array(column.data) if column.kind == "O" else column)
    return in_class_of(frame, result)


def _by_columns(group: Any, function: Any, is_unique: bool) -> Any:
    columns = [series for _, series in group.items()]
    results = [function(series) for series in columns]
    for result in results:
        if isinstance(result, Series):
            _check_rows(group, result, is_unique)
    frame = group._with_data([_spread(*pair)._column for pair in zip(columns, results, strict=True)])
    if any(is_list_like(result) for result in results):
        return frame
    # One value for each column makes one row, which has one dtype.
    is_mixed = len({str(column.dtype) for column in frame._data}) > 1
    return _inferred(frame.astype(frame._common_dtype()) if is_mixed else frame)


def _as_whole(group: Any, result: Any, is_unique: bool) -> Any:
    """What a function gave for a whole group, in the group's shape. None if it has not the group's columns."""
    if not isinstance(result, (Series, DataFrame)) or not result._axis(result.ndim - 1).equals(group._columns):
        return None
    if result.ndim == 1:
        rows = np.zeros(len(group), "int64")
        return _inferred(group._with_data([result._column.take(rows + at) for at in range(len(result))]))
    _check_rows(group, result, is_unique)
    return result if result._index.equals(group._index) else result.reindex(group._index)


def _transformed_frames(groups: Any, function: Any, is_unique: bool) -> Any:
    """The function gets each column of the first group. It gets the other groups whole if that gives the same there."""
    first = _by_columns(groups[0], function, is_unique)
    try:
        takes_frames = first.equals(_as_whole(groups[0], function(groups[0]), is_unique))
    except Exception:
        takes_frames = False
    results = [first]
    for group in groups[1:]:
        whole = _as_whole(group, function(group), is_unique) if takes_frames else None
        results.append(_by_columns(group, function, is_unique) if whole is None else whole)
    return results


def _single(value: Any) -> Any:
    """What a function's result is as a cell: a table loses its labels, and one of a single row is its value."""
    if isinstance(value, pd.Index) and value.nlevels == 1:
        value = Series(value)
    if isinstance(value, Series):
        column = value._column
        return column.get(0) if len(column) == 1 else column.to_numpy() if column.kind in "biufcO" else column.public()
    return value.to_numpy() if isinstance(value, DataFrame) else value


def _rows_of_series(results: Any, first: Any, index: Any) -> Any:
    """The frame that has a row for each of these Series, which have like labels."""
    from _pandas_applying import soften

    blank = make_column(np.full(len(first), np.nan))
    joined, width = concat_columns([blank if result is None else result._column for result in results]), len(first)
    joined = column_of_array(joined.to_numpy()) if joined.kind == "N" else joined
    names = {None if result is None else result._name for result in results}
    labels = (
        first._index
        if first._index._name is not None or len(names) != 1 or first._index.nlevels > 1
        else first._index.rename(names.pop())
    )
    return new_frame(
        [soften(joined.select(slice(position, None, width))) for position in range(width)], as_index(labels), index
    )
