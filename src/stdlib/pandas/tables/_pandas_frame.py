"""`DataFrame`: a list of columns, and the labels of its rows and columns."""

from _pandas_arithmetic import FrameArithmetic
from _pandas_build import (
    common_dtype,
    concat_columns,
    full_column,
    make_column,
    object_array,
    reject_sharing,
)
from _pandas_chaining import warn_if_chained
from _pandas_column import Column, Plain
from _pandas_dtypes import OBJECT
from _pandas_frame_building import frame_parts
from _pandas_frame_methods import FrameMethods
from _pandas_frame_statistics import FrameStatistics
from _pandas_index import default_index
from _pandas_outer_methods import FrameOuter
from _pandas_selection import ALL, as_mask, by_label, is_positional, pick, reject_unordered, resolved
from _pandas_series import Series, new_series
from _pandas_support import (
    NO_DEFAULT,
    by_number,
    is_dict_like,
    is_hashable,
    is_integer,
    is_list_like,
    np,
    pd,
    reject_keywords,
)
from _pandas_table import Table, set_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["DataFrame"]

_blank = object.__new__


def new_frame(data: Any, columns: Any, index: Any) -> Any:
    frame = _blank(DataFrame)
    set_field(frame, "_data", data)
    set_field(frame, "_columns", columns)
    set_field(frame, "_index", index)
    return frame


class DataFrame(FrameMethods, FrameStatistics, FrameArithmetic, Table, FrameOuter):
    """A table of labelled columns, each with its own dtype."""

    __array_priority__ = 1000
    ndim = 2
    _data: Any
    _columns: Any

    def __init__(
        self, data: Any = None, index: Any = None, columns: Any = None, dtype: Any = None, copy: Any = None
    ) -> None:
        reject_sharing(data, dtype, copy)
        data, columns, index = frame_parts(data, index, columns, dtype)
        set_field(self, "_data", data)
        set_field(self, "_columns", columns)
        set_field(self, "_index", index)

    @classmethod
    def from_dict(cls, data: Any, orient: Any = "columns", dtype: Any = None, columns: Any = None) -> Any:
        from _pandas_frame_building import from_dict

        frame = from_dict(data, orient, dtype, columns)
        return frame if cls is DataFrame else cls(frame)

    @classmethod
    def from_records(
        cls,
        data: Any,
        index: Any = None,
        exclude: Any = None,
        columns: Any = None,
        coerce_float: Any = False,
        nrows: Any = None,
    ) -> Any:
        from _pandas_frame_building import from_records

        frame = from_records(data, index, exclude, columns, coerce_float, nrows)
        return frame if cls is DataFrame else cls(frame)

    def _column_list(self) -> Any:
        return self._data

    def _column_labels(self) -> Any:
        return self._columns.tolist()

    @property
    def _constructor(self) -> Any:
        return DataFrame

    @property
    def _constructor_sliced(self) -> Any:
        return Series

    def _heir(self, result: Any) -> Any:
        """A new table that is made from this one, with what it inherits."""
        return result if self._attrs is None and type(self) is DataFrame else self._inherited(result)

    def _with_data(self, data: Any, index: Any = None) -> Any:
        return self._heir(new_frame(data, self._columns, self._index if index is None else index))

    def _map_columns(self, function: Any) -> Any:
        return self._heir(new_frame([function(column) for column in self._data], self._columns, self._index))

    def _with_index(self, index: Any) -> Any:
        return self._heir(new_frame(self._data, self._columns, index))

    def _with_axis(self, axis: Any, index: Any) -> Any:
        return self._heir(new_frame(self._data, index, self._index)) if axis else self._with_index(index)

    def _take_rows(self, key: Any) -> Any:
        if not isinstance(key, slice) and key.dtype.kind == "b":
            key = key.nonzero()[0]
            if len(key) == len(self._index):
                return self._with_index(self._index._select(key))
        data = [column.select(key) for column in self._data]
        return self._heir(new_frame(data, self._columns, self._index._select(key)))

    def _take_columns(self, key: Any) -> Any:
        data = self._data
        if isinstance(key, slice):
            data = data[key]
        else:
            key = key.nonzero()[0] if key.dtype.kind == "b" else key
            data = [data[position] for position in key.tolist()]
        return self._heir(new_frame(data, self._columns._select(key), self._index))

    def _become(self, other: Any) -> None:
        self._check_labels(other._index, other._columns)
        self._close_draft()
        set_field(self, "_data", other._data)
        set_field(self, "_columns", other._columns)
        set_field(self, "_index", other._index)

    def _series_at(self, position: Any, name: Any = None) -> Any:
        if self._owned is None:
            column = self._data[position]
        else:
            self._owned.pop(position, None)
            column = self._draft[position]
        return self._heir(new_series(column, self._index, self._columns._label(position) if name is None else name))

    def _common_dtype(self) -> Any:
        data = self._peek()
        kinds = {column.kind for column in data}
        if "O" in kinds or ("T" in kinds and not kinds <= {"T", "C"}):
            return OBJECT
        return common_dtype([column.dtype for column in data]) if data else np.dtype("float64")

    def _row(self, position: Any) -> Any:
        dtype = self._common_dtype()
        if isinstance(dtype, np.dtype) and dtype.kind in "biufcO":
            values = [column.get(position) for column in self._peek()]
            column = Plain(object_array(values) if dtype.kind == "O" else np.array(values, dtype))
        else:
            column = concat_columns([column.select(slice(position, position + 1)) for column in self._data])
        return self._heir(new_series(column, self._columns, self._index._label(position)))

    def _row_columns(self) -> Any:
        """What gives the row at each position as a column, for going through many."""
        dtype = self._common_dtype()
        if isinstance(dtype, np.dtype) and dtype.kind in "biufcO":
            return RowsOfMatrix(self.to_numpy())
        return RowsOfColumn(concat_columns(self._data), len(self))

    def _numeric(self) -> Any:
        return self._take_columns(np.array([column.kind in "biufcN" for column in self._data], bool))

    @property
    def columns(self) -> Any:
        view = self._columns_view
        if view is None or view._source is not self._columns:
            view = self._handed_out(self._columns)
            set_field(self, "_columns_view", view)
        return view

    @columns.setter
    def columns(self, labels: Any) -> None:
        set_field(self, "_columns", self._checked_axis(1, labels))

    @property
    def axes(self) -> Any:
        return [self.index, self.columns]

    @property
    def shape(self) -> Any:
        return (len(self._index), len(self._peek()))

    @property
    def size(self) -> Any:
        return len(self._index) * len(self._peek())

    @property
    def empty(self) -> Any:
        return not self.size

    @property
    def dtypes(self) -> Any:
        dtypes = Plain(object_array([column.dtype for column in self._data]))
        return self._constructor_sliced(new_series(dtypes, self._columns))

    @property
    def values(self) -> Any:
        matrix = self.to_numpy()
        # Writing to the array would be lost, where pandas refuses it.
        if self._data and all(type(column) is Plain and column.dtype == matrix.dtype for column in self._data):
            matrix.flags.writeable = False
        return matrix

    def to_numpy(self, dtype: Any = None, copy: Any = False, na_value: Any = NO_DEFAULT) -> Any:
        from _pandas_vector import to_array

        if len(self._data) == 1 and self._data[0].kind in "NC" and dtype is None and na_value is NO_DEFAULT:
            return self.iloc[:, 0].to_numpy(copy=True).reshape(-1, 1)
        common = self._common_dtype()
        common = common if isinstance(common, np.dtype) else OBJECT
        target = common if dtype is None else np.dtype(dtype)
        if target.kind in "US":
            return self.to_numpy(object, na_value=na_value).astype(dtype)
        matrix = np.empty((len(self._data), len(self._index)), target)
        for position, column in enumerate(self._data):
            matrix[position] = to_array(
                column if na_value is NO_DEFAULT or target.kind != "O" else column.astype(object),
                target,
                False,
                na_value,
            )
        return matrix.T

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return self.to_numpy(dtype)

    def transpose(self, *args: Any, copy: Any = NO_DEFAULT, **kwargs: Any) -> Any:
        reject_keywords("transpose", kwargs, args)
        data = self._data
        is_mixed = any(column.kind in "NC" for column in data) and any(each.dtype != data[0].dtype for each in data)
        rows = (self.astype(object) if is_mixed else self)._row_columns()
        return self._heir(new_frame([rows[position] for position in range(len(self))], self._index, self._columns))

    @property
    def T(self) -> Any:
        return self.transpose()

    def __iter__(self) -> Any:
        return iter(self._columns.tolist())

    def keys(self) -> Any:
        return self.columns

    def items(self) -> Any:
        return iter([(label, self._series_at(position)) for position, label in enumerate(self._columns.tolist())])

    def iterrows(self) -> Any:
        return RowIterator(self.copy(deep=False))

    def itertuples(self, index: Any = True, name: Any = "Pandas") -> Any:
        columns = [list(self._index)] * bool(index) + [
            list(self._series_at(position)) for position in range(len(self._data))
        ]
        if name is None:
            return zip(*columns, strict=True)
        from collections import namedtuple

        return map(
            namedtuple(name, ["Index"] * bool(index) + [str(label) for label in self._columns], rename=True),
            *columns,
            strict=True,
        )

    def __repr__(self) -> str:
        from _pandas_printing import frame_repr

        return frame_repr(self)

    def __getitem__(self, key: Any) -> Any:
        columns = self._columns
        if type(key) is str and columns.nlevels == 1:
            found = columns.get_loc(key)
            if type(found) is int:
                return self._series_at(found, key if columns._column.kind == "T" else None)
            return self._take_columns(found)
        key = resolved(key, self)
        if isinstance(key, slice):
            return self._take_rows(key if is_positional(key) else by_label(self._index, key)[0])
        if isinstance(key, DataFrame):
            return self.where(key)
        reject_unordered(key)
        mask = self._row_mask(key)
        if mask is not None:
            return self._take_rows(mask)
        if isinstance(key, tuple) and (not is_hashable(key) or any(isinstance(part, slice) for part in key)):
            if columns.nlevels == 1:
                raise pd.errors.InvalidIndexError(key)
            result = self.loc[:, key]
            fixed = [number for number, part in enumerate(key) if not (isinstance(part, slice) or is_list_like(part))]
            return result.droplevel(by_number(fixed), 1) if result._columns.nlevels == columns.nlevels else result
        result = pick(self, ALL, None, *by_label(columns, key, 1))
        # Below a label that has only empty strings under it, as `reset_index` leaves, is one column.
        if result.ndim == 2 and len(result._data) == 1 and result._columns.nlevels < columns.nlevels:
            label = result._columns._label(0)
            if label == "" or (isinstance(label, tuple) and all(part == "" for part in label)):
                return result._series_at(0, key)
        return result

    def _row_mask(self, key: Any) -> Any:
        try:
            return as_mask(key, self._index)
        except IndexError:
            raise ValueError(f"Item wrong length {len(key)} instead of {len(self._index)}.") from None

    def _fitted(self, value: Any) -> Any:
        """A value as a column for this frame. A frame without rows takes on the value's."""
        index = self._index
        if isinstance(value, Series) and value._index is index:
            return value._column
        if isinstance(value, DataFrame):
            if len(value._data) != 1:
                raise ValueError("Cannot set a DataFrame with multiple columns to the single column")
            value = value._series_at(0)
        if not isinstance(value, Column) and not is_list_like(value):
            return full_column(value, len(index))
        if is_dict_like(value):
            value = Series(value)
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            if value.shape[1] != 1:
                raise ValueError(f"Expected a 1D array, got an array with shape {value.shape}")
            value = value[:, 0]
        elif not hasattr(value, "__len__"):
            raise TypeError(f"object of type '{type(value).__name__}' has no len()")
        column = make_column(value)
        if not len(index) and len(column):
            labels = value._index if isinstance(value, Series) else default_index(len(column))
            self._become(
                self._reindexed(
                    0, labels if index._name is None else labels.rename(index._name), np.full(len(column), -1)
                )
            )
            return column
        if isinstance(value, Series):
            return self._for_rows(value)
        if len(column) != len(index):
            raise ValueError(f"Length of values ({len(column)}) does not match length of index ({len(index)})")
        return column if len(column) or not isinstance(value, (list, tuple)) else column.astype("float64")

    def __setitem__(self, key: Any, value: Any) -> None:
        warn_if_chained()
        if type(key) is not str:
            from _pandas_assignment import assign, assign_columns

            key = resolved(key, self)
            if isinstance(key, DataFrame) or (isinstance(key, np.ndarray) and key.ndim == 2):
                self._become(self._replaced_where(key, value, True, None, None, True))
                return
            rows = (
                (key if is_positional(key) else by_label(self._index, key)[0])
                if isinstance(key, slice)
                else self._row_mask(key)
            )
            if rows is not None:
                assign(self, rows, ALL, value)
                return
            if is_list_like(key) and not isinstance(key, tuple):
                assign_columns(self, list(key), value)
                return
        try:
            found = self._columns.get_loc(key)
        except KeyError:
            if isinstance(value, DataFrame) and len(value._data) != 1:
                raise ValueError(f"Cannot set a DataFrame with multiple columns to the single column {key}") from None
            self._insert(len(self._data), key, self._fitted(value))
            return
        positions = [found] if type(found) is int else np.arange(len(self._data))[found].tolist()
        if isinstance(value, DataFrame) and len(value._data) * len(positions) != 1:
            if len(value._data) != len(positions):
                raise ValueError("Columns must be same length as key")
            if self._columns.nlevels > 1:
                below = self[key]._columns
                value = value if below.equals(value._columns) else value.reindex(columns=below)
            parts = [self._for_rows(value._series_at(position)) for position in range(len(positions))]
        elif len(positions) > 1 and np.ndim(value) == 2:
            parts = DataFrame(value)._data
        else:
            parts = [self._fitted(value)] * len(positions)
        data = list(self._data)
        for position, part in zip(positions, parts, strict=True):
            data[position] = part
        set_field(self, "_data", data)

    def _insert(self, position: Any, label: Any, column: Any) -> None:
        columns = self._columns
        if (
            type(label) is str
            and position == len(self._data)
            and type(columns) is pd.Index
            and columns._column.kind == "T"
        ):
            from _pandas_text import text_column

            columns = columns._new(text_column([*columns.tolist(), label], columns.dtype), columns._name)
        else:
            columns = columns.insert(position, label)
        set_field(self, "_columns", columns)
        set_field(self, "_data", [*self._data[:position], column, *self._data[position:]])

    def insert(self, loc: Any, column: Any, value: Any, allow_duplicates: Any = False) -> None:
        if not allow_duplicates and column in self._columns:
            raise ValueError(f"cannot insert {column}, already exists")
        if allow_duplicates and self._refuses_duplicates:
            raise ValueError(
                "Cannot specify 'allow_duplicates=True' when 'self.flags.allows_duplicate_labels' is False."
            )
        if not is_integer(loc):
            raise TypeError("loc must be int")
        if not 0 <= loc <= len(self._data):
            raise IndexError(f"loc must be an integer between 0 and {len(self._data)}")
        self._insert(loc, column, self._fitted(value))

    def isetitem(self, loc: Any, value: Any) -> None:
        data = list(self._data)
        if is_integer(loc):
            data[loc] = self._fitted(value)
        else:
            for position, part in zip(loc, DataFrame(value, index=self._index)._data, strict=True):
                data[position] = part
        set_field(self, "_data", data)

    def __delitem__(self, key: Any) -> None:
        keep = np.ones(len(self._data), bool)
        keep[self._columns.get_loc(key)] = False
        self._become(self._take_columns(keep))


class RowsOfMatrix:
    def __init__(self, matrix: Any) -> None:
        self.matrix = matrix

    def __getitem__(self, position: Any) -> Any:
        return Plain(self.matrix[position])


class RowsOfColumn:
    """The rows of a frame whose columns have been joined end to end."""

    def __init__(self, column: Any, length: Any) -> None:
        self.column, self.length = column, length

    def __getitem__(self, position: Any) -> Any:
        return self.column.select(slice(position, None, self.length))


class RowIterator:
    """What `iterrows` gives."""

    _rows: Any = None

    def __init__(self, frame: Any) -> None:
        self._frame = frame
        self._position = 0

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        frame, position = self._frame, self._position
        if self._rows is None:
            is_nullable = any(column.kind == "N" for column in frame._data) and len(frame._data) > 1
            self._rows = ((frame.astype(object) if is_nullable else frame)._row_columns(), frame._index.tolist())
        rows, labels = self._rows
        if position >= len(labels):
            raise StopIteration
        self._position = position + 1
        return labels[position], frame._heir(new_series(rows[position], frame._columns, labels[position]))
