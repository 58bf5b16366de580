"""Makes the columns and the labels of a DataFrame from what its constructor is given."""

from _pandas_build import (
    Labelled,
    column_of_array,
    full_column,
    infer_column,
    make_column,
    missing_column,
    object_array,
)
from _pandas_column import Column, Plain
from _pandas_index import as_index, default_index, index_of_keys, index_of_labels
from _pandas_support import is_hashable, is_list_like, nan, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def frame_parts(data: Any, index: Any, columns: Any, dtype: Any) -> Any:
    """The list of columns, their labels, and those of the rows."""
    for name, labels in (("index", index), ("columns", columns)):
        if isinstance(labels, set):
            raise ValueError(f"{name} cannot be a set")
    index = None if index is None else as_index(index)
    columns = None if columns is None else as_index(columns)
    if data is None or isinstance(data, dict):
        return _from_columns(data or {}, index, columns, dtype)
    if isinstance(data, pd.DataFrame):
        data = data.reindex(index=index, columns=columns)
        return (data if dtype is None else data.astype(dtype))._data, data._columns, data._index
    if isinstance(data, (pd.Series, pd.Index)) and data._name is not None:
        return _from_columns({data._name: data}, index, columns, dtype)
    if isinstance(data, pd.Series):
        data = data if index is None else data.reindex(index)
        return _labelled([make_column(data, dtype)], len(data), data._index, columns)
    if isinstance(data, np.ndarray) and data.ndim:
        return _from_array(data, index, columns, dtype)
    if isinstance(data, Labelled):
        return _labelled([make_column(data, dtype)], len(data), index, columns)
    if type(data).__name__ == "recarray":
        return _from_columns(data._fields, index, columns, dtype)
    if hasattr(data, "keys") and hasattr(data, "values"):
        return _from_columns(dict(data), index, columns, dtype)
    if is_list_like(data):
        return _from_rows(data if type(data) is list else list(data), index, columns, dtype)
    if index is None or columns is None:
        raise ValueError("DataFrame constructor not properly called!")
    return [full_column(data, len(index), dtype)] * len(columns), columns, index


def _labelled(data: Any, length: Any, index: Any, columns: Any) -> Any:
    index = default_index(length) if index is None else index
    columns = default_index(len(data)) if columns is None else columns
    if len(index) != length or len(columns) != len(data):
        raise ValueError(f"Shape of passed values is {(length, len(data))}, indices imply {(len(index), len(columns))}")
    return data, columns, index


def _from_array(array: Any, index: Any, columns: Any, dtype: Any) -> Any:
    if array.ndim > 2:
        raise ValueError(f"Must pass 2-d input. shape={array.shape}")
    if array.ndim == 1 and not len(array) and columns is not None:
        array = array.reshape(0, len(columns))
    parts = [array] if array.ndim == 1 else list(array.T)
    data = [column_of_array(part.copy()) if dtype is None else make_column(part, dtype) for part in parts]
    return _labelled(data, len(array), index, columns)


def _united(indexes: Any) -> Any:
    """All the labels of several indexes, sorted unless they agree."""
    result = indexes[0]
    for index in indexes[1:]:
        if index is not result:
            # An index of floats with no labels still makes sorted floats of integers.
            is_cast = {(one.dtype.kind, len(one) > 0) for one in (result, index)} == {("i", True), ("f", False)}
            result = result.union(index).astype("float64").sort_values() if is_cast else result.union(index)
    return result


def _index_for(values: Any) -> Any:
    indexes = [value._index for value in values if isinstance(value, pd.Series)]
    keys = {key: None for value in values if isinstance(value, dict) for key in value}
    lengths = {
        len(value)
        for value in values
        if not isinstance(value, (pd.Series, dict)) and (isinstance(value, Column) or is_list_like(value))
    }
    has_dicts = any(isinstance(value, dict) for value in values)
    if len(lengths) > 1:
        raise ValueError("All arrays must be of the same length")
    if has_dicts and lengths:
        raise ValueError("Mixing dicts with non-Series may lead to ambiguous ordering.")
    if has_dicts:
        indexes.append(index_of_labels(list(keys)))
    if indexes:
        index = _united(indexes)
        is_plain = not has_dicts and all(type(each) is pd.Index and each._column.kind in "biufOT" for each in indexes)
        if is_plain and index._column.kind == "O" and any(len(each) and not each.equals(index) for each in indexes):
            # Labels that cannot be compared are an error here, though not in a union.
            index = index.sort_values()
        if lengths and len(index) not in lengths:
            raise ValueError(f"array length {lengths.pop()} does not match index length {len(index)}")
        return index
    if values and not lengths:
        raise ValueError("If using all scalar values, you must pass an index")
    return default_index(lengths.pop() if lengths else 0)


def _from_columns(source: Any, index: Any, columns: Any, dtype: Any) -> Any:
    labels = list(source) if columns is None else [label for label in columns if label in source]
    values = [source[label] for label in labels]
    for position, value in enumerate(values):
        if type(value) is not list and is_list_like(value):
            if getattr(value, "ndim", 1) > 1:
                raise ValueError("Per-column arrays must each be 1-dimensional")
            if not hasattr(value, "__len__"):
                values[position] = list(value)
    index = _index_for(values) if index is None else index
    data = [_column_for(value, index, dtype) for value in values]
    if columns is None:
        return data, index_of_keys(labels) if labels else default_index(0), index
    made = dict(zip(labels, data, strict=True))
    blank = missing_column(len(index), make_column([], object if dtype is None else dtype))
    return [made.get(label, blank) for label in columns], columns, index


def _column_for(value: Any, index: Any, dtype: Any) -> Any:
    if isinstance(value, pd.Series):
        return make_column(value if value._index is index else value.reindex(index), dtype)
    if isinstance(value, dict):
        return make_column([value.get(label, nan) for label in index], dtype)
    if not isinstance(value, Column) and not is_list_like(value):
        return full_column(value, len(index), dtype)
    column = make_column(value, dtype)
    if len(column) == 1 and len(index) > 1 and isinstance(value, list):
        return column.take(np.zeros(len(index), "int64"))
    if len(column) != len(index):
        raise ValueError(f"Length of values ({len(column)}) does not match length of index ({len(index)})")
    return (
        column.astype("float64") if not len(column) and dtype is None and isinstance(value, (list, tuple)) else column
    )


def _from_rows(rows: Any, index: Any, columns: Any, dtype: Any) -> Any:
    if not rows:
        return _from_columns({}, index, columns, dtype)
    first = rows[0]
    if hasattr(type(first), "__dataclass_fields__"):
        from dataclasses import asdict

        rows = [asdict(row) for row in rows]
        first = rows[0]
    if not is_list_like(first) or getattr(first, "ndim", 1) != 1:
        if getattr(first, "ndim", 0) > 1:
            raise ValueError(f"Must pass 2-d input. shape={(len(rows), *first.shape)}")
        return _labelled([make_column(rows, dtype)], len(rows), index, columns)
    if isinstance(first, pd.Series):
        if index is None and any(getattr(row, "name", None) is not None for row in rows):
            unnamed = iter(range(len(rows)))
            index = index_of_labels(
                [f"Unnamed {next(unnamed)}" if getattr(row, "name", None) is None else row.name for row in rows]
            )
        rows = [row if isinstance(row, pd.Series) else pd.Series(row) for row in rows]
        if columns is None:
            columns = first._index
            for row in rows:
                columns = columns if row._index.equals(columns) else columns.union(row._index, sort=False)
        parts = [
            list(part)
            for part in zip(
                *[(row if row._index.equals(columns) else row.reindex(columns)).tolist() for row in rows], strict=True
            )
        ]
    elif hasattr(first, "keys"):
        labels = list({key: None for row in rows for key in row.keys()}) if columns is None else columns.tolist()
        columns = index_of_labels(labels) if columns is None else columns
        parts = [[row.get(label, nan) for row in rows] for label in labels]
    else:
        if columns is None and hasattr(first, "_fields"):
            columns = as_index(list(first._fields))
        if isinstance(first, np.ndarray) and all(
            isinstance(row, np.ndarray) and row.shape == first.shape and row.dtype == first.dtype for row in rows
        ):
            return _from_array(np.array(rows), index, columns, dtype)
        rows = [row if isinstance(row, (list, tuple)) else list(row) for row in rows]
        width = max(map(len, rows))
        if columns is not None and len(columns) != width:
            raise ValueError(f"{len(columns)} columns passed, passed data had {width} columns")
        parts = [
            list(part)
            for part in zip(
                *[row if len(row) == width else [*row, *[None] * (width - len(row))] for row in rows], strict=True
            )
        ]
    data = [infer_column(part) if dtype is None else make_column(part, dtype) for part in parts]
    if index is not None and len(index) != len(rows):
        if len(rows) != 1:
            raise ValueError(f"Length of values ({len(rows)}) does not match length of index ({len(index)})")
        return _labelled([column.take(np.zeros(len(index), "int64")) for column in data], len(index), index, columns)
    return _labelled(data, len(rows), index, columns)


def from_dict(data: Any, orient: Any, dtype: Any, columns: Any) -> Any:
    if orient not in ("index", "columns", "tight"):
        raise ValueError(f"Expected 'index', 'columns' or 'tight' for orient parameter. Got '{orient}' instead")
    if orient != "index" and columns is not None:
        raise ValueError(f"cannot use columns parameter with orient='{orient}'")
    if orient == "columns":
        return pd.DataFrame(data, dtype=dtype)
    if orient == "tight":
        return pd.DataFrame(
            data["data"],
            index_of_labels(list(data["index"]), data["index_names"]),
            index_of_labels(list(data["columns"]), data["column_names"]),
            dtype,
        )
    rows = list(data.values())
    if rows and isinstance(rows[0], (dict, pd.Series)):
        turned: dict[Any, Any] = {}
        for label, row in data.items():
            for key, value in row.items():
                turned.setdefault(key, {})[label] = value
        return pd.DataFrame(turned, index_of_labels(list(data)), columns, dtype)
    return pd.DataFrame(rows, index_of_labels(list(data)) if rows else None, columns, dtype)


def from_records(data: Any, index: Any, exclude: Any, columns: Any, coerce_float: Any, nrows: Any) -> Any:
    if isinstance(data, pd.DataFrame):
        raise TypeError(
            "Passing a DataFrame to DataFrame.from_records is not supported. Use set_index and/or drop to "
            "modify the DataFrame instead."
        )
    if nrows is not None and hasattr(data, "__next__"):
        from itertools import islice

        data = list(islice(data, nrows))
    frame = pd.DataFrame(data, columns=sorted(data) if isinstance(data, dict) and columns is None else columns)
    if coerce_float:
        frame = frame._map_columns(_decimals_as_floats)
    if index is not None:
        names_columns = not is_list_like(index) or all(is_hashable(label) and label in frame for label in index)
        frame = (
            frame.set_index(list(index) if is_list_like(index) else index) if names_columns else frame.set_axis(index)
        )
    return frame if exclude is None else frame.drop(columns=list(exclude))


def _decimals_as_floats(column: Any) -> Any:
    if column.kind != "O":
        return column
    values = [float(value) if type(value).__name__ == "Decimal" else value for value in column.tolist()]
    return infer_column(values) if values else Plain(object_array(values))
