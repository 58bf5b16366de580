"""Reading with `loc`, `iloc`, `at` and `iat`.

A key on one axis becomes a pair. Its first part is a position, a slice, a mask or an array of positions. Its second is
the index of the result if that is not simply the selected labels.
"""

from _pandas_build import Labelled, make_column
from _pandas_chaining import warn_if_chained
from _pandas_support import by_number, is_bool, is_float, is_integer, is_list_like, is_missing, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["IndexSlice"]

ALL = slice(None)


def resolved(key: Any, table: Any) -> Any:
    """A key or a value, or what it gives for the table if it is a function or a `pd.col` expression."""
    if type(key).__name__ == "Expression":
        return key._evaluate(table)
    return key(table) if callable(key) and not isinstance(key, type) else key


def as_mask(key: Any, index: Any) -> Any:
    """The key as an array of bools if it is a mask, and otherwise None."""
    if isinstance(key, Labelled):
        column = key._column
    elif isinstance(key, np.ndarray) and key.dtype.kind in "bO" and key.ndim == 1:
        column = make_column(key)
    elif isinstance(key, list) and key and is_bool(key[0]):
        column = make_column(key)
    else:
        return None
    if column.kind == "b":
        mask = column.data
    elif column.kind == "N" and column.dtype.kind == "b":
        mask = column.filled(False)
    elif (
        column.kind == "O"
        and len(column)
        and all(is_bool(flag) or is_missing(flag) for flag in column.tolist())
        and not column.isna().all()
    ):
        if column.isna().any():
            raise ValueError("Cannot mask with non-boolean array containing NA / NaN values")
        mask = column.data.astype(bool)
    else:
        return None
    if isinstance(key, pd.Series) and key._index is not index and not key._index.equals(index):
        positions = key._index.get_indexer_for(index)
        if len(positions) != len(index) or (positions < 0).any():
            raise pd.errors.IndexingError(
                "Unalignable boolean Series provided as indexer (index of the boolean Series and of the "
                "indexed object do not match)."
            )
        return mask.take(positions)
    if len(mask) != len(index):
        raise IndexError(f"Boolean index has wrong length: {len(mask)} instead of {len(index)}")
    return mask


def reject_unordered(key: Any) -> None:
    if isinstance(key, (set, dict)):
        raise TypeError(f"Passing a {type(key).__name__} as an indexer is not supported. Use a list instead.")


def is_nested(key: Any) -> Any:
    return any(isinstance(part, slice) or is_list_like(part) for part in key)


def is_positional(key: Any) -> Any:
    """Whether a slice in `[]` counts positions and not labels."""
    return all(end is None or is_integer(end) for end in (key.start, key.stop))


def by_label(index: Any, key: Any, axis: Any = 0) -> Any:
    if type(key) is not str and type(key) is not int:
        if isinstance(key, slice):
            return (ALL if key == ALL else index.slice_indexer(key.start, key.stop, key.step)), None
        if key is Ellipsis:
            return ALL, None
        if isinstance(key, np.ndarray) and not key.ndim:
            key = key[()]
        if isinstance(key, tuple):
            if index.nlevels > 1 and is_nested(key):
                rows = index.get_locs(key)
                fixed = [number for number, part in enumerate(key) if not is_list_like(part)]
                if not fixed or any(isinstance(part, slice) or _is_flags(part) for part in key):
                    return rows, None
                return rows, index._select(rows).droplevel(by_number(fixed))
        elif is_list_like(key) and not (isinstance(key, frozenset) and key in index):
            return _by_labels(index, key, axis)
    if index.nlevels == 1:
        return index.get_loc(key), None
    if isinstance(key, tuple) and len(key) == index.nlevels:
        found = index.get_loc(key)
        if type(found) is int:
            return found, None
    mask, fixed = index._locate(key)
    chosen = index._select(mask)
    return mask, chosen.droplevel(by_number(fixed)) if len(fixed) < index.nlevels else chosen


def _is_flags(part: Any) -> Any:
    return is_list_like(part) and make_column(part).kind == "b"


def _by_labels(index: Any, key: Any, axis: Any) -> Any:
    reject_unordered(key)
    mask = as_mask(key, index)
    if mask is not None:
        return mask, None
    if getattr(key, "ndim", 1) > 1:
        raise ValueError("Cannot index with multidimensional key")
    positions = index._require(
        key if isinstance(key, (Labelled, np.ndarray, list)) else list(key), "columns" if axis else "index"
    )
    # Times give an index with no frequency, unless they have one themselves.
    drops_frequency = hasattr(type(index), "inferred_freq") and getattr(key, "freq", None) is None
    return positions, index[positions] if drops_frequency else None


def by_position(index: Any, key: Any) -> Any:
    length = len(index)
    if isinstance(key, np.ndarray) and not key.ndim:
        key = key[()]
    if is_integer(key):
        if not -length <= key < length:
            raise IndexError("single positional indexer is out-of-bounds")
        return int(key) % length, None
    if isinstance(key, slice):
        for end in (key.start, key.stop, key.step):
            if end is not None and not is_integer(end):
                raise TypeError(
                    f"cannot do positional indexing on {type(index).__name__} with these indexers [{end}] of "
                    f"type {type(end).__name__}"
                )
        return key, None
    if key is Ellipsis:
        return ALL, None
    if not is_list_like(key):
        raise TypeError("Cannot index by location index with a non-integer key")
    reject_unordered(key)
    mask = as_mask(key, index)
    if mask is not None:
        return mask, None
    column = make_column(key)
    if len(column) and column.dtype.kind not in "iuf":
        raise IndexError(f".iloc requires numeric indexers, got {column.to_numpy()}")
    positions = column.astype("int64").data
    if len(positions) and (positions.max() >= length or positions.min() < -length):
        raise IndexError("positional indexers are out-of-bounds")
    return positions, None


def pick(table: Any, rows: Any, row_labels: Any = None, columns: Any = ALL, column_labels: Any = None) -> Any:
    """What a pair of located keys selects."""
    if table.ndim == 2 and type(columns) is int:
        if type(rows) is int:
            return table._peek()[columns].get(rows)
        table = table._series_at(columns)
    elif table.ndim == 2 and columns is not ALL:
        table = table._take_columns(columns)
        table = table if column_labels is None else table._with_axis(1, column_labels)
    if type(rows) is int:
        return table._peek()[0].get(rows) if table.ndim == 1 else table._row(rows)
    if rows is ALL or (type(rows) is slice and rows == ALL and row_labels is None):
        return table.copy(deep=False)
    result = table._take_rows(rows)
    return result if row_labels is None else result._with_index(row_labels)


class Indexer:
    def __init__(self, table: Any, axis: Any = None) -> None:
        self._table = table
        self._along = axis

    def __call__(self, axis: Any = None) -> Any:
        return type(self)(self._table, None if axis is None else self._table._axis_number(axis))

    def _keys(self, key: Any, is_assigned: bool = False) -> Any:
        """The keys for the rows and for the columns."""
        table = self._table
        if self._along is not None:
            return (ALL, key) if self._along else (key, ALL)
        if type(key) is not tuple:
            return resolved(key, table), ALL
        key = tuple([resolved(part, table) for part in key])
        if self._is_row_key(key, is_assigned):
            return key, ALL
        if len(key) > table.ndim:
            raise pd.errors.IndexingError("Too many indexers")
        return key[0], key[1] if len(key) == 2 else ALL

    def _is_row_key(self, key: Any, is_assigned: bool) -> Any:
        return False

    def __setitem__(self, key: Any, value: Any) -> None:
        # A table that has a draft has been assigned to before, so something holds it.
        if self._table._owned is None:
            warn_if_chained()
        self._assign(key, value)

    def _assign(self, key: Any, value: Any) -> None:
        raise NotImplementedError


class LocIndexer(Indexer):
    def _is_row_key(self, key: Any, is_assigned: bool) -> Any:
        table = self._table
        index = table._index
        if index.nlevels == 1:
            return table.ndim == 1 and index._column.kind == "O" and not is_nested(key) and key in index
        if len(key) > index.nlevels:
            return False
        if table.ndim == 1 or len(key) > 2:
            return not isinstance(key[0], tuple)
        if is_nested(key):
            return False
        # The second part names columns, which may be new, unless the pair is the label of existing rows.
        return key in index or (not is_assigned and len(key) == 2 and key[1] not in table._columns)

    def __getitem__(self, key: Any) -> Any:
        table = self._table
        rows, columns = self._keys(key)
        index = table._index
        if rows is key or type(key) is tuple and columns is ALL:
            # Whole levels beside single labels, as in `s.loc[:, "x"]`, drop the levels of the labels.
            if (
                isinstance(rows, tuple)
                and index.nlevels > 1
                and self._along is None
                and is_nested(rows)
                and all(part == ALL if isinstance(part, slice) else not is_list_like(part) for part in rows)
            ):
                mask, fixed = index._locate(rows)
                return table._take_rows(mask).droplevel(by_number(fixed))
        if columns is ALL:
            return pick(table, *by_label(index, rows))
        return pick(table, *by_label(index, rows), *by_label(table._columns, columns, 1))

    def _assign(self, key: Any, value: Any) -> None:
        from _pandas_assignment import assign_by_label

        rows, columns = self._keys(key, is_assigned=True)
        assign_by_label(self._table, rows, columns, value)


class ILocIndexer(Indexer):
    def __getitem__(self, key: Any) -> Any:
        table = self._table
        rows, columns = self._keys(key)
        if columns is ALL:
            return pick(table, by_position(table._index, rows)[0])
        if isinstance(rows, str) or isinstance(columns, str):
            raise ValueError(
                "Location based indexing can only have [integer, integer slice (START point is INCLUDED, END point "
                "is EXCLUDED), listlike of integers, boolean array] types"
            )
        if type(rows) is int and type(columns) is int:
            for position, length in ((columns, len(table._columns)), (rows, len(table._index))):
                if not -length <= position < length:
                    raise IndexError(f"index {position} is out of bounds for axis 0 with size {length}")
            return table._peek()[columns].get(rows)
        return pick(table, by_position(table._index, rows)[0], None, by_position(table._columns, columns)[0])

    def _assign(self, key: Any, value: Any) -> None:
        from _pandas_assignment import assign

        table = self._table
        rows, columns = self._keys(key)
        if is_integer(rows) and rows >= len(table):
            raise IndexError("iloc cannot enlarge its target object")
        columns = ALL if table.ndim == 1 else by_position(table._columns, columns)[0]
        if isinstance(value, dict) and table.ndim == 2 and type(columns) is not int:
            value = pd.Series(value, dtype=object).reindex(table._columns._select(columns))
        assign(table, by_position(table._index, rows)[0], columns, value, aligned=False)


class AtIndexer(Indexer):
    def _pair(self, key: Any) -> Any:
        if self._table.ndim == 1:
            return key, ALL
        if not isinstance(key, tuple) or len(key) != 2:
            raise TypeError("DataFrame.at needs a row label and a column label")
        if any(isinstance(part, slice) or (is_list_like(part) and not isinstance(part, tuple)) for part in key):
            raise pd.errors.InvalidIndexError("You can only assign a scalar value not a list-like; use loc")
        return key

    def __getitem__(self, key: Any) -> Any:
        table = self._table
        rows, columns = self._pair(key)
        if columns is ALL:
            return pick(table, *by_label(table._index, rows))
        return pick(table, *by_label(table._index, rows), *by_label(table._columns, columns, 1))

    def _assign(self, key: Any, value: Any) -> None:
        from _pandas_assignment import assign_by_label

        rows, columns = self._pair(key)
        assign_by_label(self._table, rows, columns, value)


class IatIndexer(ILocIndexer):
    def _keys(self, key: Any, is_assigned: bool = False) -> Any:
        if any(not is_integer(part) or is_float(part) for part in (key if isinstance(key, tuple) else [key])):
            raise ValueError("iAt based indexing can only have integer indexers")
        return ILocIndexer._keys(self, key)


class SliceMaker:
    """`pd.IndexSlice`, which gives back what is in its brackets."""

    def __getitem__(self, key: Any) -> Any:
        return key


IndexSlice = SliceMaker()
