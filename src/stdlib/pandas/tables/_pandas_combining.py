"""The methods that make one table of two with like labels: `combine_first`, `combine`, `update`, `compare`
and `dot`."""

from _pandas_build import common_dtype, concat_columns, infer_column
from _pandas_column import Plain
from _pandas_filling import put_where
from _pandas_frame import new_frame
from _pandas_index_lookup import shared_names
from _pandas_labels import align
from _pandas_series import new_series
from _pandas_support import np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _first_present(first: Any, rows: Any, second: Any, found: Any) -> Any:
    """The value of `first` at `rows` where there is one, and otherwise that of `second` at `found`."""
    usable = (rows >= 0) & ~first.take_or_missing(rows).isna()
    positions = np.where(usable | (found < 0), rows, found + len(first))
    return concat_columns([first, second]).take_or_missing(positions)


def combine_first(table: Any, other: Any) -> Any:
    index, rows, found = (
        (table._index, None, None) if table._index.equals(other._index) else table._index._join(other._index)
    )
    if index is not table._index:
        index = index._named(shared_names(table._index, other._index))
    rows, found = (np.arange(len(index)) if positions is None else positions for positions in (rows, found))
    if table.ndim == 1:
        if table._column.kind == "M" and other._column.kind != "M":
            other = pd.to_datetime(other)
        return new_series(_first_present(table._column, rows, other._column, found), index, table._name)
    labels, data = table._columns.union(other._columns, sort=False), []
    for label in labels:
        if label in table and label in other:
            data.append(_first_present(table[label]._column, rows, other[label]._column, found))
        else:
            data.append(
                table[label]._column.take_or_missing(rows)
                if label in table
                else other[label]._column.take_or_missing(found)
            )
    return new_frame(data, labels, index)


def _values_by_label(series: Any) -> Any:
    found: dict[Any, list[Any]] = {}
    for label, value in series.items():
        found.setdefault(label, []).append(value)
    return {label: iter(values) for label, values in found.items()}


def _like_source(results: Any, source: Any) -> Any:
    """Results as a column, which is nullable or categorical if their source is and they allow it."""
    if source.kind == "N":
        return pd.array(results)._column
    column = infer_column(results)
    is_category = source.kind == "C" and all(value in source.dtype.categories for value in column.dropna().tolist())
    return column.astype(source.dtype) if is_category else column


def combine_series(series: Any, other: Any, func: Any, fill_value: Any) -> Any:
    if not isinstance(other, pd.Series):
        return series._like(_like_source([func(value, other) for value in series], series._column))
    index, absent = series._index.union(other._index), series._column.na_value if fill_value is None else fill_value
    if series._index.equals(other._index):
        results = [func(mine, theirs) for mine, theirs in zip(series, other, strict=True)]
    else:
        # The n-th use of a label on one side is paired with its n-th use on the other.
        mine, theirs = _values_by_label(series), _values_by_label(other)
        results = [
            func(next(mine.get(label, iter(())), absent), next(theirs.get(label, iter(())), absent)) for label in index
        ]
    return new_series(
        _like_source(results, series._column), index, series._name if series._name == other._name else None
    )


def combine_frames(frame: Any, other: Any, func: Any, fill_value: Any, overwrite: Any) -> Any:
    if other.empty or frame.empty:
        return (frame if other.empty else other).copy()
    left, right = align(frame, other, axes=(0, 1))
    labels, results = frame._columns.union(other._columns, sort=False), {}
    for label in labels:
        mine, theirs = left[label], right[label]
        if not overwrite and theirs.isna().all():
            results[label] = mine
            continue
        if fill_value is not None:
            mine, theirs = mine.fillna(fill_value), theirs.fillna(fill_value)
        dtype = common_dtype([mine.dtype, theirs.dtype]) if label in frame else theirs.dtype
        result = pd.Series(func(mine.astype(dtype), theirs.astype(dtype)), index=left._index)
        is_whole = dtype.kind in "iu" and result.dtype.kind == "f" and (result % 1 == 0).all()
        results[label] = result.astype(dtype) if is_whole else result
    return pd.DataFrame(results, index=left._index, columns=labels)


def update(frame: Any, other: Any, join: Any, overwrite: Any, filter_func: Any, errors: Any) -> Any:
    if join != "left":
        raise NotImplementedError("Only left join is supported")
    if errors not in ("ignore", "raise"):
        raise ValueError("The parameter errors must be either 'ignore' or 'raise'")
    other = other if isinstance(other, pd.DataFrame) else pd.DataFrame(other)
    if not other._index.is_unique:
        raise ValueError("Update not allowed with duplicate indexes on other.")
    positions = other._index.get_indexer(frame._index)

    def updated(label: Any, column: Any) -> Any:
        if label not in other or not len(other):
            return column
        values = other[label]._column.take(positions)
        mask = (positions >= 0) & ~values.isna()
        if filter_func is not None:
            mask &= np.asarray(filter_func(column.to_numpy()))
        elif errors == "raise" and (mask & ~column.isna()).any():
            raise ValueError("Data overlaps.")
        elif not overwrite:
            mask &= column.isna()
        return put_where(column, mask, values, strict=True)

    return frame._map_labelled(updated)


def compare(table: Any, other: Any, align_axis: Any, keep_shape: Any, keep_equal: Any, result_names: Any) -> Any:
    if getattr(other, "ndim", None) != table.ndim or not isinstance(other, (pd.Series, pd.DataFrame)):
        raise TypeError(
            f"can only compare '{type(table).__name__}' (not '{type(other).__name__}') with '{type(table).__name__}'"
        )
    if not isinstance(result_names, tuple):
        raise TypeError(
            f"Passing 'result_names' as a {type(result_names)} is not supported. Provide 'result_names' as a tuple "
            "instead."
        )
    differs = ~((table == other).fillna(False).astype(bool) | (table.isna() & other.isna()))
    sides = [table, other] if keep_equal else [table.where(differs), other.where(differs)]
    if not keep_shape:
        sides = [side[differs] if table.ndim == 1 else side.loc[differs.any(axis=1), differs.any()] for side in sides]
    axis = int(align_axis in (1, "columns"))
    result = pd.concat(sides, axis=axis, keys=list(result_names))
    if axis >= table.ndim:
        return result
    labels = result._axis(axis)
    result = result._with_axis(axis, labels.reorder_levels([*range(1, labels.nlevels), 0]))
    return result._take(axis, np.arange(len(labels)).reshape(2, len(labels) // 2).T.ravel())


def dot(table: Any, other: Any) -> Any:
    inner = table._axis(table.ndim - 1)
    is_table = isinstance(other, (pd.Series, pd.DataFrame))
    if is_table:
        if len(inner.union(other._index)) > min(len(inner), len(other)):
            raise ValueError("matrices are not aligned")
        other = other.reindex(inner)
    values = np.asarray(other)
    if len(values) != len(inner):
        raise ValueError(f"Dot product shape mismatch, {table.shape} vs {values.shape}")
    result = np.dot(table.to_numpy(), values)
    labels = other._columns if is_table and other.ndim == 2 else None
    if table.ndim == 1:
        return result if labels is None else new_series(Plain(result), labels)
    return pd.Series(result, table._index) if result.ndim == 1 else pd.DataFrame(result, table._index, labels)
