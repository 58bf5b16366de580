"""`apply`, `map`, `agg` and `transform` of Series and DataFrame."""

from _pandas_build import column_of_array, infer_column, make_column, object_array
from _pandas_column import Plain
from _pandas_frame import new_frame
from _pandas_index import as_index, default_index, index_of, index_of_labels
from _pandas_series import Series, new_series, series_of_values
from _pandas_series_methods import native
from _pandas_support import NA, is_dict_like, is_list_like, is_missing, nan, np, pd, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STATISTICS = ("all", "any", "cumprod", "cumsum", "max", "mean", "median", "min", "prod", "std", "sum", "var")


def soften(column: Any) -> Any:
    """A column of objects in the dtype that its values suggest."""
    return infer_column(column.tolist()) if column.kind == "O" and len(column) else column


def sort_key(key: Any, series: Any) -> Any:
    column = make_column(key(series))
    if len(column) != len(series):
        raise ValueError("User-provided `key` function must not change the shape of the array.")
    return column


def function_name(func: Any) -> Any:
    if isinstance(func, str):
        return func
    return getattr(func, "__name__", None) or (
        function_name(func.func) if hasattr(func, "func") else type(func).__name__
    )


def map_column(column: Any, mapper: Any, na_action: Any = None, kwargs: Any = None) -> Any:
    if na_action not in (None, "ignore"):
        raise ValueError(f"na_action must either be 'ignore' or None, {na_action!r} was passed")
    if column.kind == "C":
        return _map_categories(column, mapper, na_action, kwargs)
    if is_dict_like(mapper):
        if not hasattr(mapper, "__missing__"):
            return _look_up(column, mapper, na_action)
        # Any NaN finds the entry for NaN, though no two of them are equal.
        column = Plain(column.objects()).put(column.isna(), nan) if column.kind == "f" else column
        mapper = mapper.__getitem__
    if not callable(mapper):
        raise TypeError(f"'{type(mapper).__name__}' object is not callable")
    if not len(column):
        return column
    values, kwargs = column.tolist(), kwargs or {}
    if na_action:
        results = [value if is_missing(value) else mapper(value, **kwargs) for value in values]
    else:
        results = [mapper(value, **kwargs) for value in values] if kwargs else [mapper(value) for value in values]
    mapped = infer_column(results)
    if mapped.kind == "O" and any(isinstance(result, np.ndarray) and not result.ndim for result in results):
        # As from `np.where` of single values.
        results = [each.item() if isinstance(each, np.ndarray) and not each.ndim else each for each in results]
        mapped = infer_column(results)
    if column.kind == "N" and mapped.isna().all():
        return column.take_or_missing(np.full(len(column), -1))
    if column.kind == "N" and mapped.kind != "T" and (mapped.kind in "biuf" or any(each is NA for each in results)):
        mapped = pd.array(results)._column
        if mapped.dtype.kind == column.dtype.kind or mapped.dtype.kind + column.dtype.kind == "iu":
            narrowed = mapped.astype(column.dtype)
            return narrowed if narrowed.dropna().tolist() == mapped.dropna().tolist() else mapped
        return mapped
    return mapped.astype(column.dtype) if mapped.kind == "T" == column.kind else mapped


def _look_up(column: Any, mapping: Any, na_action: Any) -> Any:
    if column.kind == "T" and type(mapping) is dict and mapping and all(type(key) is str for key in mapping):
        column, places = column.compact(), dict(zip(mapping, range(len(mapping)), strict=True))
        found = np.array([*[places.get(text, -1) for text in column.table], -1])
        return soften(infer_column(list(mapping.values())).take_or_missing(found.take(column.data)))
    if isinstance(mapping, Series):
        keys, values = mapping._index, mapping._column
    else:
        keys, values = (
            index_of(infer_column(list(mapping.keys()))),
            infer_column(list(mapping.values())) if len(mapping) else Plain(np.zeros(0)),
        )
    if not len(values) and not len(column) and column.kind not in "CN":
        return Plain(np.zeros(0, object if column.kind in "TO" else float))
    if na_action and keys.nlevels == 1:
        keys, values = keys[keys.notna()], values.select(keys.notna())
    found = keys.get_indexer(index_of(column))
    if isinstance(mapping, dict) and not na_action and soften(column).kind != "T" and column.kind in "OMm":
        # Unless the other values are strings, the key NaN stands only for NaN, and None and NaT each for itself.
        places = {type(key): place for place, key in enumerate(keys) if is_missing(key)}
        for row in column.isna().nonzero()[0].tolist():
            found[row] = places.get(float if isinstance(column.get(row), float) else type(column.get(row)), -1)
    result = values.take_or_missing(found)
    if result.kind == "O":
        result = soften(result) if column.kind == "T" else column_of_array(result.data)
    if column.kind == "N" and result.kind in "biuf":
        from _pandas_masked import nullable

        return nullable(result)
    return result


def _map_categories(column: Any, mapper: Any, na_action: Any, kwargs: Any) -> Any:
    from _pandas_categories import categories_column

    labels = index_of(map_column(column.labels, mapper, None, kwargs))
    absent = nan
    if not na_action and column.isna().any():
        if is_dict_like(mapper):
            absent = map_column(Plain(np.array([nan])), mapper).get(0)
            absent = nan if is_missing(absent) else absent
        else:
            absent = mapper(nan, **(kwargs or {}))
    if labels.is_unique and not labels.hasnans and isinstance(absent, float) and absent != absent:
        return categories_column(column.data, labels, column.dtype.ordered)
    from _pandas_build import take_filling

    if absent is None and labels._column.kind == "O":
        return labels._column.take_or_missing(column.data).put(column.isna(), None)
    return take_filling(labels._column, column.data, absent)


def call_by_name(table: Any, name: Any, args: Any, kwargs: Any) -> Any:
    attribute = None if name[:1] == "_" else getattr(table, name, None)
    if attribute is None:
        if not hasattr(np, name):
            raise AttributeError(f"'{name}' is not a valid function for '{type(table).__name__}' object")
        return getattr(np, name)(table, *args, **kwargs)
    return attribute(*args, **kwargs) if callable(attribute) else attribute


def apply_to_series(series: Any, func: Any, args: Any, by_row: Any, kwargs: Any) -> Any:
    if isinstance(func, str):
        return call_by_name(series, func, args, kwargs)
    if is_list_like(func):
        pairs = func.items() if is_dict_like(func) else [(function_name(each), each) for each in func]
        if args or kwargs:
            raise _no_arguments()
        results = [(label, _apply_listed(series, each, args, by_row, kwargs)) for label, each in pairs]
        return _gather_results(series, results, is_dict_like(func))
    if isinstance(func, np.ufunc) or not by_row:
        return func(series, *args, **kwargs)
    column = map_column(series._column, (lambda value: func(value, *args, **kwargs)) if args or kwargs else func)
    if column.kind == "O" and len(column) and isinstance(column.get(0), Series):
        return pd.DataFrame(column.tolist(), index=series._index)
    return series._like(column)


def _is_statistic(func: Any) -> Any:
    name = getattr(func, "__name__", "")
    if func is sum or func is min or func is max:
        return True
    return name.removeprefix("nan") in _STATISTICS and func is getattr(np, name, None)


def _no_arguments() -> Any:
    """pandas drops them without a word."""
    return unsupported("passing arguments on to these functions (bind them with a lambda)")


def _apply_listed(series: Any, func: Any, args: Any, by_row: Any, kwargs: Any) -> Any:
    """One of several functions. It gets the whole Series if it is a statistic, or fails on single values."""
    if by_row and callable(func) and (args or kwargs or not _is_statistic(func)):
        try:
            return apply_to_series(series, func, args, by_row, kwargs)
        except ValueError, AttributeError, TypeError:
            pass
    return apply_to_series(series, func, args, by_row and not callable(func), kwargs)


def apply_to_frame(
    frame: Any, func: Any, axis: Any, raw: Any, result_type: Any, args: Any, by_row: Any, kwargs: Any
) -> Any:
    if result_type not in (None, "reduce", "broadcast", "expand"):
        raise ValueError("invalid value for result_type, must be one of {None, 'reduce', 'broadcast', 'expand'}")
    if by_row not in (False, "compat"):
        raise ValueError(f"by_row={by_row} not allowed")
    if isinstance(func, str) or is_list_like(func):
        return aggregate(frame, func, axis, args, kwargs, by_row)
    if isinstance(func, np.ufunc):
        return func(frame, *args, **kwargs)
    inner, outer = frame._axis(axis), frame._axis(1 - axis)
    if not len(inner) or not len(outer):
        return _apply_to_empty(frame, func, axis, result_type, args, kwargs)
    columns, labels = frame._row_columns() if axis else frame._data, outer.tolist()
    if raw:
        results = [func(columns[position].to_numpy(), *args, **kwargs) for position in range(len(labels))]
    elif args or kwargs:
        results = [
            func(new_series(columns[position], inner, label), *args, **kwargs) for position, label in enumerate(labels)
        ]
    else:
        results = [func(new_series(columns[position], inner, label)) for position, label in enumerate(labels)]
    first = results[0]
    if result_type == "broadcast":
        spread = np.array([np.broadcast_to(np.asarray(result), len(inner)) for result in results], frame.values.dtype)
        return pd.DataFrame(spread if axis else spread.T, frame._index, frame._columns)
    is_sequence = is_list_like(first) and hasattr(first, "__len__")
    if axis:
        expands = isinstance(first, Series) or (is_sequence and (result_type == "expand" or raw))
    else:
        expands = (
            is_sequence
            and result_type != "reduce"
            and (result_type == "expand" or not isinstance(first, (dict, set)))
            and (
                isinstance(first, Series)
                or len({len(result) if is_list_like(result) else -1 for result in results}) == 1
            )
        )
    if not expands:
        return series_of_values(results, outer)
    result = _side_by_side(results, outer, axis)
    if not isinstance(first, Series) and len(first) == len(inner) and (raw or not axis):
        result = result._with_axis(axis, inner)
    return result


def _side_by_side(results: Any, labels: Any, axis: Any) -> Any:
    """A frame with each result as a column, or for axis 1 as a row."""
    first = results[0]
    if (
        axis
        and isinstance(first, Series)
        and all(isinstance(result, Series) and result._index.equals(first._index) for result in results)
    ):
        from _pandas_build import concat_columns

        joined, width = concat_columns([result._column for result in results]), len(first)
        return new_frame(
            [soften(joined.select(slice(position, None, width))) for position in range(width)], first._index, labels
        )
    frame = pd.DataFrame(dict(enumerate(results)))._with_axis(1, labels)
    return frame.T.infer_objects() if axis else frame


def _apply_to_empty(frame: Any, func: Any, axis: Any, result_type: Any, args: Any, kwargs: Any) -> Any:
    """Calls the function on an empty Series, to learn whether it reduces."""
    result, outer = nan, frame._axis(1 - axis)
    if result_type in ("expand", "broadcast"):
        return frame.copy(deep=False)
    try:
        result = func(
            Series(index=frame._columns, dtype="float64") if axis else Series([], dtype="float64"), *args, **kwargs
        )
    except Exception:
        if result_type != "reduce":
            return frame.copy(deep=False)
    return (
        frame.copy(deep=False)
        if isinstance(result, Series) and result_type is None
        else Series(result if len(outer) else nan, index=outer)
    )


def _gather_results(series: Any, pairs: Any, stacks: bool = False) -> Any:
    labels, results = as_index([label for label, _ in pairs]), [result for _, result in pairs]
    tables = [isinstance(result, (Series, pd.DataFrame)) for result in results]
    if all(tables) and results:
        return pd.concat(results, axis=0 if stacks else 1, keys=labels, sort=False)
    if any(tables):
        raise ValueError("cannot combine transform and aggregation operations")
    return series_of_values(results, labels, series._name)


def _aggregate_series(series: Any, func: Any, args: Any, kwargs: Any, by_row: Any) -> Any:
    if isinstance(func, str):
        return call_by_name(series, func, args, kwargs)
    if not is_list_like(func):
        return _apply_listed(series, func, args, by_row, kwargs) if by_row else func(series, *args, **kwargs)
    pairs = list(func.items()) if is_dict_like(func) else [(function_name(each), each) for each in func]
    if any(is_list_like(each) for _, each in pairs):
        raise pd.errors.SpecificationError("nested renamer is not supported")
    results = [(label, _aggregate_series(series, each, args, kwargs, by_row)) for label, each in pairs]
    return _gather_results(series, results, is_dict_like(func))


def _named_statistics(series: Any, names: Any, args: Any, kwargs: Any) -> Any:
    """Those of a DataFrame's column are objects if it has objects, and nullable if it is."""
    pairs = [(name, call_by_name(series, name, args, kwargs)) for name in names]
    results, column = _gather_results(series, pairs), series._column
    if results.ndim == 2 or set(names) <= {"count", "nunique", "size", "idxmin", "idxmax", "any", "all"}:
        return results
    if column.kind == "O":
        return results._like(Plain(object_array([native(value) for _, value in pairs])))
    return results._like(pd.array(results.tolist())._column) if column.na_value is NA else results


def require_labels(frame: Any, labels: Any) -> None:
    absent = [label for label in labels if label not in frame._columns]
    if absent:
        raise KeyError(f"Label(s) {absent} do not exist")


def named_aggregations(kwargs: Any) -> Any:
    """The label, column and function of each keyword of `agg`."""
    from _pandas_grouping import NamedAgg

    if not kwargs or not all(
        isinstance(pair, NamedAgg) or (isinstance(pair, tuple) and len(pair) == 2) for pair in kwargs.values()
    ):
        raise TypeError("Must provide 'func' or tuples of '(column, aggfunc).")
    return [
        (label, pair.column, pair._bound()) if isinstance(pair, NamedAgg) else (label, *pair)
        for label, pair in kwargs.items()
    ]


def aggregate(table: Any, func: Any, axis: Any, args: Any, kwargs: Any, by_row: Any = False) -> Any:
    axis = table._axis_number(axis)
    if (args or kwargs.keys() - {"numeric_only"}) and (is_dict_like(func) or (by_row and is_list_like(func))):
        raise _no_arguments()
    if table.ndim == 1:
        func, kwargs = (kwargs, {}) if func is None else (func, kwargs)
        return _aggregate_series(table, func, args, kwargs, by_row)
    if isinstance(func, str):
        if func == "size":
            return Series(table.shape[axis], table._axis(1 - axis))
        return call_by_name(table, func, args, {**kwargs, "axis": 1} if axis else kwargs)
    if func is not None and not is_list_like(func):
        return table.apply(func, axis, args=args, **kwargs)
    if kwargs.get("numeric_only") and not is_dict_like(func):
        table = table._numeric()
    if kwargs.get("bool_only") and not is_dict_like(func):
        table = table.select_dtypes(["bool", "boolean"])
    if axis:
        result = aggregate(table.T, func, 0, args, kwargs, by_row)
        return result.T
    if func is None:
        triples = named_aggregations(kwargs)
        found: dict[Any, Any] = {}
        require_labels(table, [column for _, column, _ in triples])
        for label, column, each in triples:
            found.setdefault(column, {})[label] = _aggregate_series(table[column], each, (), {}, False)
        return pd.DataFrame({column: Series(values) for column, values in found.items()}, index=list(kwargs))
    if not is_dict_like(func):
        if not by_row and all(isinstance(each, str) for each in func):
            parts = [_named_statistics(series, func, args, kwargs) for _, series in table.items()]
        else:
            parts = [_aggregate_series(series, func, args, kwargs, by_row) for _, series in table.items()]
        return pd.concat(parts, axis=1, keys=table._columns, sort=False)
    require_labels(table, func.keys())
    if not len(func):
        return pd.DataFrame()
    if any(table[label].ndim == 2 for label, _ in func.items()):
        raise unsupported("a dict of functions for a label that several columns have")
    if any(is_dict_like(each) for _, each in func.items()):
        raise pd.errors.SpecificationError("nested renamer is not supported")
    has_lists = any(is_list_like(each) for _, each in func.items())
    pairs = [
        (
            label,
            _aggregate_series(
                table[label], [each] if has_lists and not is_list_like(each) else each, args, kwargs, by_row
            ),
        )
        for label, each in func.items()
    ]
    result = _gather_results(new_series(Plain(object_array([])), default_index(0)), pairs)
    if result.ndim == 1:
        return result
    if not by_row and has_lists and result._columns.nlevels == 1 and table._columns.nlevels > 1:
        result = result._with_axis(1, index_of_labels(result._columns.tolist()))
    is_alike = result._columns.nlevels == table._columns.nlevels
    return result.rename_axis(columns=table._columns._name_list()) if is_alike else result


def transform(table: Any, func: Any, axis: Any, args: Any, kwargs: Any) -> Any:
    if table._axis_number(axis):
        return transform(table.T, func, 0, args, kwargs).T
    if is_list_like(func):
        if not is_dict_like(func):
            func = (
                {function_name(each): each for each in func} if table.ndim == 1 else dict.fromkeys(table._columns, func)
            )
        if not func:
            raise ValueError("No transform functions were provided")
        if table.ndim == 2:
            require_labels(table, func)
        has_lists = any(is_list_like(each) for each in func.values())
        parts = {
            label: transform(
                table if table.ndim == 1 else table[label],
                [each] if has_lists and not is_list_like(each) else each,
                0,
                args,
                kwargs,
            )
            for label, each in func.items()
        }
        return pd.concat(parts, axis=1, sort=False)
    if isinstance(func, str):
        result = call_by_name(table, func, args, kwargs)
    else:
        try:
            result = table.apply(func, args=args, **kwargs)
        except Exception:
            result = func(table, *args, **kwargs)
    if not isinstance(result, (Series, pd.DataFrame)) or not result._index.equals(table._index):
        raise ValueError("Function did not transform")
    return result
