"""`Series`: one column, its labels and its name."""

from _pandas_arithmetic import SeriesArithmetic
from _pandas_build import Labelled, full_column, infer_column, make_column, missing_column, object_array, reject_sharing
from _pandas_chaining import warn_if_chained
from _pandas_column import Column, Plain
from _pandas_index import as_index, default_index, index_of_keys
from _pandas_outer_methods import SeriesOuter
from _pandas_selection import ALL, by_label, is_positional, pick, reject_unordered, resolved
from _pandas_series_methods import SeriesMethods
from _pandas_support import is_bool, is_hashable, is_list_like, np, pd
from _pandas_table import Table, set_field
from _pandas_vector import LabelledVector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Series"]

_blank = object.__new__


def new_series(column: Any, index: Any, name: Any = None) -> Any:
    series = _blank(Series)
    set_field(series, "_column", column)
    set_field(series, "_index", index)
    set_field(series, "_name", name)
    return series


def _is_mask(key: Any) -> Any:
    column = make_column(key)
    return column.dtype.kind == "b" or (column.kind == "O" and len(column) and is_bool(column.get(0)))


def _from_mapping(data: Any, index: Any, dtype: Any) -> Any:
    if index is None:
        values, index = list(data.values()), index_of_keys(list(data)) if data else default_index(0)
        return make_column(values, dtype), index
    if not data:
        dtype = object if dtype is None and not len(index) else dtype
        return missing_column(len(index), None if dtype is None else make_column([], dtype)), index
    column = Series(data).reindex(index)._column if dtype is None else Series(data, dtype=object).reindex(index)._column
    return (column if dtype is None else column.astype(dtype)), index


class Series(SeriesMethods, SeriesArithmetic, Table, SeriesOuter, LabelledVector):
    """A column of values with a label for each."""

    __array_priority__ = 1000
    _name: Any

    def __init__(
        self, data: Any = None, index: Any = None, dtype: Any = None, name: Any = None, copy: Any = None
    ) -> None:
        reject_sharing(data, dtype, copy)
        index = None if index is None else as_index(index)
        if name is None and isinstance(data, (Series, pd.Index)):
            name = data._name
        if isinstance(data, Series):
            data = data if index is None else data.reindex(index)
            column, index = make_column(data, dtype), data._index
        elif (
            data is None
            or isinstance(data, dict)
            or (hasattr(data, "keys") and hasattr(data, "values") and not isinstance(data, Table))
        ):
            column, index = _from_mapping(data or {}, index, dtype)
        elif isinstance(data, Column) or is_list_like(data):
            column = make_column(data, dtype)
            if index is None:
                index = default_index(len(column))
            elif len(column) != len(index):
                raise ValueError(f"Length of values ({len(column)}) does not match length of index ({len(index)})")
        else:
            index = default_index(1) if index is None else index
            column = full_column(data, len(index), dtype)
        if name is not None and not is_hashable(name):
            raise TypeError("Series.name must be a hashable type")
        set_field(self, "_column", column)
        set_field(self, "_index", index)
        set_field(self, "_name", name)

    @property
    def _constructor(self) -> Any:
        return Series

    @property
    def _constructor_expanddim(self) -> Any:
        return pd.DataFrame

    def _heir(self, result: Any) -> Any:
        """A new table that is made from this one, with what it inherits."""
        return result if self._attrs is None and type(self) is Series else self._inherited(result)

    def _like(self, column: Any) -> Any:
        return self._heir(new_series(column, self._index, self._name))

    def _column_list(self) -> Any:
        return [self._column]

    def _column_labels(self) -> Any:
        return [self._name]

    def _with_data(self, data: Any, index: Any = None) -> Any:
        return self._heir(new_series(data[0], self._index if index is None else index, self._name))

    def _map_columns(self, function: Any) -> Any:
        return self._heir(new_series(function(self._column), self._index, self._name))

    def _with_index(self, index: Any) -> Any:
        return self._heir(new_series(self._column, index, self._name))

    def _with_axis(self, axis: Any, index: Any) -> Any:
        return self._heir(new_series(self._column, index, self._name))

    def _take_rows(self, key: Any) -> Any:
        return self._heir(new_series(self._column.select(key), self._index._select(key), self._name))

    def _become(self, other: Any) -> None:
        self._check_labels(other._index)
        self._close_draft()
        set_field(self, "_column", other._column)
        set_field(self, "_index", other._index)
        set_field(self, "_name", other._name)

    def _numeric(self) -> Any:
        if self._column.kind not in "biufcN":
            raise TypeError("Series does not allow numeric_only=True with non-numeric dtypes.")
        return self

    @property
    def name(self) -> Any:
        return self._name

    @name.setter
    def name(self, name: Any) -> None:
        if not is_hashable(name):
            raise TypeError("Series.name must be a hashable type")
        set_field(self, "_name", name)

    @property
    def dtypes(self) -> Any:
        return self._column.dtype

    @property
    def axes(self) -> Any:
        return [self.index]

    @property
    def cat(self) -> Any:
        from _pandas_categorical import CategoricalAccessor

        return CategoricalAccessor(self)

    def keys(self) -> Any:
        return self.index

    def items(self) -> Any:
        return zip(self._index, self, strict=True)

    def __repr__(self) -> str:
        from _pandas_printing import series_repr

        return series_repr(self)

    def __getitem__(self, key: Any) -> Any:
        index = self._index
        if type(key) is str or type(key) is int:
            if index.nlevels == 1:
                found = index.get_loc(key)
                return self._column.get(found) if type(found) is int and self._owned is None else pick(self, found)
        elif isinstance(key, slice) and is_positional(key):
            return self._take_rows(key)
        elif isinstance(key, tuple):
            if index.nlevels == 1 and any(part is None for part in key):
                raise ValueError(
                    "Multi-dimensional indexing (e.g. `obj[:, None]`) is no longer supported. Convert to a "
                    "numpy array before indexing instead."
                )
            if len(key) == 1 and isinstance(key[0], slice):
                return self[key[0]]
            if index.nlevels == 1 and len(key) > 1 and not (is_hashable(key) and key in index):
                raise KeyError("key of type tuple not found and not a MultiIndex")
            if any(is_list_like(part) and not isinstance(part, tuple) for part in key):
                raise pd.errors.InvalidIndexError(key)
            return self.loc[key]
        return pick(self, *by_label(index, resolved(key, self)))

    def __setitem__(self, key: Any, value: Any) -> None:
        from _pandas_assignment import assign, assign_by_label

        if self._owned is None:
            warn_if_chained()
        key = resolved(key, self)
        reject_unordered(key)
        if isinstance(key, slice) and is_positional(key):
            assign(self, key, ALL, value, aligned=False)
        elif isinstance(value, Series) and isinstance(key, (list, np.ndarray, Labelled)) and not _is_mask(key):
            # Brackets with a list of labels take the values in order, where `loc` would align them.
            assign(self, by_label(self._index, key)[0], ALL, value, aligned=False)
        else:
            assign_by_label(self, key, ALL, value)

    def __delitem__(self, key: Any) -> None:
        self._become(self._take_rows(self._index._kept_after_drop([key], None, "raise")))

    def _reduce(self, name: Any, axis: Any, skipna: bool, numeric_only: Any, **options: Any) -> Any:
        if axis:
            self._axis_number(axis)
        return (self._numeric() if numeric_only else self)._column.reduce(name, skipna, **options)


def series_of_values(values: Any, index: Any, name: Any = None) -> Any:
    """A Series of results, with the dtype that they suggest."""
    return new_series(infer_column(values) if values else Plain(object_array(values)), index, name)
