"""Assignment to parts of a Series or a DataFrame, which replaces the columns that it touches."""

from _pandas_build import (
    column_of_array,
    full_column,
    infer_column,
    make_column,
    missing_column,
    put_widening,
    stack_columns,
)
from _pandas_column import Column, Plain, object_array
from _pandas_drafts import append_row, write_cells
from _pandas_selection import ALL, by_label
from _pandas_support import is_bool, is_hashable, is_list_like, is_missing, listed, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _is_label(key: Any) -> Any:
    return (
        not isinstance(key, slice)
        and is_hashable(key)
        and (isinstance(key, tuple) and not any(isinstance(part, slice) for part in key) or not is_list_like(key))
    )


def _is_rows(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and len(value) > 0 and all(map(is_list_like, value))


def assign_by_label(table: Any, rows: Any, columns: Any, value: Any) -> None:
    try:
        positions, labels = by_label(table._index, rows)
    except KeyError:
        if not _is_label(rows):
            raise
        _add_row(table, rows, columns, value)
        return
    if columns is ALL:
        assign(table, positions, ALL, value, labels=labels)
        return
    try:
        found = by_label(table._columns, columns, 1)[0]
    except KeyError:
        if positions is ALL:
            if isinstance(columns, list) and _is_rows(value) and len(value) == len(table):
                # Unlike `table[columns] = rows`, this gives each new column a dtype of its own.
                value = pd.DataFrame(list(value))._with_index(table._index)
            table[columns] = value
            return
        if not len(table) and not is_list_like(value):
            raise ValueError("cannot set a frame with no defined index and a scalar") from None
        grown = table.copy(deep=False)
        added = [label for label in listed(columns) if label not in table._columns]
        for label in added:
            grown[label] = _blank_for(value, len(table), _is_label(columns), type(positions) is int)
        assign(grown, positions, by_label(grown._columns, columns, 1)[0], value, labels=labels, widen=True)
        table._become(grown)
        return
    if not len(table) and positions is ALL and is_list_like(value) and len(value):
        table[columns] = value
    else:
        assign(table, positions, found, value, labels=labels)


def _blank_for(value: Any, length: Any, is_single: Any, is_one_row: Any) -> Any:
    """A column of missing values that is to receive `value` in some rows."""
    if not is_list_like(value):
        return missing_column(length, infer_column([value]))
    if is_single and not is_one_row and getattr(value, "ndim", 1) == 1:
        return missing_column(length, make_column(value))
    return missing_column(length)


def _add_row(table: Any, label: Any, columns: Any, value: Any) -> None:
    index = table._index
    if index.nlevels > 1 and table.ndim == 2 and columns is ALL and not isinstance(label, tuple):
        index = index.to_flat_index()
    is_partial = index.nlevels > (len(label) if isinstance(label, tuple) else 1)
    index = index.insert(len(table), label)
    if table.ndim == 1:
        added = Plain(object_array([value])) if is_list_like(value) else infer_column([value])
        column = table._column
        if len(column) and {column.kind, added.kind} in ({"b", "i"}, {"b", "f"}):
            column = column.astype(object)
        column = _extended(column, added)
        if column.kind == "O" and (value is None or isinstance(value, (str, float))):
            column = column_of_array(column.data)
        table._become(table._with_data([column], index))
        return
    if is_partial or not (isinstance(columns, slice) and columns == ALL):
        grown = table._with_data(
            [column.take_or_missing(np.concatenate([np.arange(len(table)), [-1]])) for column in table._data], index
        )
        if len(table):
            assign_by_label(grown, label, columns, value)
            for position, column in enumerate(table._data):
                if column.kind in "iub":
                    grown._data = [
                        *grown._data[:position],
                        _restored(column, grown._data[position]),
                        *grown._data[position + 1 :],
                    ]
        else:
            for name in listed(columns) if not isinstance(columns, slice) else []:
                if name not in grown._columns:
                    grown[name] = _blank_for(value, 1, False, True)
            assign(grown, 0, by_label(grown._columns, columns, 1)[0], value, widen=True)
            data = list(grown._data)
            for position, column in enumerate(table._data):
                if column.kind in "iu" and data[position].kind == "f" and data[position].get(0) % 1 == 0:
                    data[position] = data[position].astype(column.dtype)
            grown = grown._with_data(data)
        table._become(grown)
        return
    if type(value) in (list, tuple) and not table._refuses_duplicates and append_row(table, index, value):
        return
    if not table._data and not isinstance(value, (pd.Series, dict)):
        raise ValueError("cannot set a frame with no defined columns")
    if isinstance(value, (pd.Series, dict)):
        row = pd.Series(value, dtype=object) if isinstance(value, dict) else value
        if not table._data:
            table._become(table.reindex(columns=row._index))
        row = row.reindex(table._columns)._column
    elif is_list_like(value):
        row = make_column(value)
        if len(row) != len(table._data):
            raise ValueError("cannot set a row with mismatched columns")
    else:
        row = full_column(np.nan if value is None else value, len(table._data))
    if not len(table) and type(index) is pd.RangeIndex:
        index = index._like(index._column)
    cells = [_cell_column(row, position) for position in range(len(row))]
    table._become(
        table._with_data([_extended(column, cell) for column, cell in zip(table._data, cells, strict=True)], index)
    )


def _restored(column: Any, longer: Any) -> Any:
    """A column that was widened to take one more row, in its first dtype if that holds the new value."""
    if column.kind == "b":
        return longer.astype(bool) if is_bool(longer.get(-1)) else longer
    return _extended(column, longer.select(slice(-1, None)))


def _cell_column(row: Any, position: Any) -> Any:
    return infer_column([row.get(position)]) if row.kind == "O" else row.select(slice(position, position + 1))


def _extended(column: Any, added: Any) -> Any:
    if not len(column):
        return added
    value = added.get(0)
    if (
        column.kind not in "biufO"
        and not is_list_like(value)
        and not (column.kind in "MmP" and type(value) is str)
        and not (column.kind == "M" == added.kind and column.zone != added.zone and not is_missing(value))
    ):
        try:
            added = column.select(slice(1)).put(0, value)
        except TypeError, ValueError:
            pass
    elif column.kind in "iuf" and value is None or column.kind == "f" and (added.kind == "b" or is_missing(value)):
        added = Plain(np.array([np.nan if is_missing(value) else value], column.dtype if column.kind == "f" else float))
    elif column.kind in "iuf" and added.kind in "iuf" and value == value:
        try:
            added = column.select(slice(1)).put(0, value)
        except TypeError:
            pass
    return stack_columns([column, added])


def assign(
    table: Any, rows: Any, columns: Any, value: Any, aligned: bool = True, labels: Any = None, widen: bool = False
) -> None:
    """Puts a value at located rows and columns. `labels` are those of the rows, if they have lost levels."""
    data = table._peek()
    is_single = table.ndim == 1 or type(columns) is int
    targets = [0] if table.ndim == 1 else [columns] if is_single else np.arange(len(data))[columns].tolist()
    if not is_list_like(value):
        parts = [value] * len(targets)
    elif type(rows) is int and is_single:
        parts = [_one_cell(data[targets[0]], value, aligned)]
    else:
        parts = _parts(table, rows, targets, is_single, value, aligned, labels)
    if type(rows) is int and not widen and write_cells(table, rows, targets, parts):
        return
    data = list(table._column_list())
    is_empty = isinstance(rows, np.ndarray) and not (rows.any() if rows.dtype.kind == "b" else len(rows))
    for target, part in zip(targets, parts, strict=True):
        if is_empty and (columns is ALL or not len(table)):
            continue
        column = data[target]
        if widen and not isinstance(part, Column) and column.isna().all() and not is_list_like(part):
            column = _blank_for(part, len(column), True, False) if column.kind != "O" else column
        elif widen and isinstance(part, Column) and column.kind == "f" and column.isna().all():
            column = missing_column(len(column), part)
        if (
            column.kind in "iu"
            and isinstance(part, Column)
            and part.kind == "f"
            and part.isna().any()
            and (part.dropna().data % 1 == 0).all()
        ):
            column = column.astype("float64")
        if (
            column.kind == "T"
            and isinstance(part, Column)
            and part.kind in "biuf"
            and not widen
            and not part.isna().all()
        ):
            raise column.refusal(part.to_numpy())
        data[target] = put_widening(column, rows, part) if widen else column.put(rows, part)
    table._become(table._with_data(data))


def _one_cell(column: Any, value: Any, aligned: Any) -> Any:
    if column.kind == "O":
        return value
    if isinstance(value, pd.Series) and aligned:
        raise ValueError("Incompatible indexer with Series")
    if isinstance(value, dict) or len(value) != 1:
        raise ValueError("Must have equal len keys and value when setting with an iterable")
    return next(iter(value))


def _lined_up(value: Any, labels: Any) -> Any:
    """The rows of a table for these labels. Unlike in `reindex`, its own never stand for one of their levels."""
    if value._index.nlevels < labels.nlevels and value._index.is_unique:
        return value._reindexed(0, labels, value._index.get_indexer(labels.to_flat_index()))
    return value.reindex(labels)


def _reject_for_numbers(table: Any, targets: Any, values: Any, kind: str) -> None:
    """Values of this kind do not go into a column of numbers, even if each of them would."""
    for column in [table._peek()[target] for target in targets] if values.kind == kind and len(values) else []:
        if column.kind in "iuf" and not column.isna().all():
            raise column.refusal(values.to_numpy())


def _parts(table: Any, rows: Any, targets: Any, is_single: Any, value: Any, aligned: Any, labels: Any) -> Any:
    """A scalar or a column for each target column."""
    if isinstance(value, dict):
        value = pd.Series(value, dtype=object if type(rows) is int else None)
    if type(rows) is int:
        if isinstance(value, pd.Series) and aligned:
            value = _lined_up(value, table._columns.take(targets))
        elif isinstance(value, pd.DataFrame):
            raise ValueError("Incompatible indexer with DataFrame")
        items = list(value[0] if isinstance(value, np.ndarray) and value.ndim == 2 and len(value) == 1 else value)
        if len(items) not in (1, len(targets)):
            raise ValueError("Must have equal len keys and value when setting with an iterable")
        return items * len(targets) if len(items) == 1 else items
    chosen = table._index._select(rows)
    if isinstance(value, (pd.Series, pd.DataFrame)) and aligned:
        if (
            value.ndim == 1
            and not is_single
            and len(targets) > 1
            and rows is not ALL
            and value._index.isin(table._columns).all()
        ):
            return value.reindex(table._columns.take(targets)).tolist()
        if value._index.equals(table._index):
            value = value._take_rows(rows)
        elif table.ndim == 2:
            value = _lined_up(value, chosen)
        else:
            value = value.reindex(labels if labels is not None and value._index.nlevels == labels.nlevels else chosen)
        if value.ndim == 1:
            _reject_for_numbers(table, targets, value._column, "O")
            return [value._column] * len(targets)
        if table.ndim == 1:
            raise ValueError("Incompatible indexer with DataFrame")
        return value.reindex(columns=table._columns.take(targets))._data
    value = value if hasattr(value, "__len__") else list(value)
    is_flat = (
        value.ndim == 1
        if hasattr(value, "ndim")
        else not (len(value) and all(is_list_like(item) for item in value)) or is_single and len(value[0]) != 1
    )
    if not is_flat:
        frame = pd.DataFrame(value)
        if len(frame._data) not in (1, len(targets)) or len(frame) not in (1, len(chosen)):
            raise ValueError("Must have equal len keys and value when setting with an ndarray")
        parts = frame._data if len(frame) == len(chosen) else [column.get(0) for column in frame._data]
        return parts * len(targets) if len(parts) == 1 else parts
    column = make_column(value)
    if len(targets) == 1 and len(column) == len(chosen):
        is_unchecked = isinstance(value, list) or (isinstance(value, pd.Series) and len(column) == len(table))
        if is_unchecked and table.ndim == 2 and table._peek()[targets[0]].kind in "iu":
            # Only in an array are floats tested for being whole.
            _reject_for_numbers(table, targets, column.dropna(), "f")
        return [column]
    if len(column) == 1 or (not is_single and len(column) == len(targets)):
        return list(value) * len(targets) if len(column) == 1 else list(value)
    if (
        is_single
        and isinstance(rows, np.ndarray)
        and rows.dtype.kind == "b"
        and len(column) == len(rows)
        and table.ndim == 1
    ):
        return [column.select(rows)]
    if table.ndim == 1:
        raise ValueError("cannot set using a list-like indexer with a different length than the value")
    raise ValueError("Must have equal len keys and value when setting with an iterable")


def assign_columns(frame: Any, labels: Any, value: Any) -> None:
    """`frame[labels] = value`, for a list of labels."""
    if isinstance(value, pd.DataFrame):
        parts = [value._series_at(position) for position in range(len(value._data))]
    elif not is_list_like(value):
        parts = [value] * len(labels)
    elif isinstance(value, np.ndarray) and value.ndim == 2:
        parts = list(value.T)
    else:
        parts = list(value)
        if _is_rows(parts) and not isinstance(value, pd.Series):
            # Rows become one matrix, so all the new columns start from a common dtype.
            parts = list(pd.DataFrame(parts).to_numpy().T)
    if len(parts) != len(labels):
        raise ValueError("Columns must be same length as key")
    for label, part in zip(labels, parts, strict=True):
        frame[label] = part
