"""The public face of a column, which `Series.array`, `unique` and `pd.array` give."""

from _pandas_build import Labelled, make_column, take_filling
from _pandas_column import Column
from _pandas_dtypes import STRING, ExtensionDtype, pandas_dtype, same_dtype
from _pandas_keys import columns_equal, distinct, duplicated, factorize_keeping_missing, sort_order
from _pandas_operators import operate
from _pandas_support import NA, is_integer, is_list_like, is_missing, np, pd, reject_keywords
from _pandas_vector import Vector, check_only_axis, wanted_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["array"]


def wrap(cls: Any, column: Any) -> Any:
    array = object.__new__(cls)
    array._column = column
    return array


def public_array(column: Any) -> Any:
    if column.kind == "C":
        return wrap(pd.Categorical, column)
    if column.kind == "I":
        from _pandas_intervals import IntervalArray

        return wrap(IntervalArray, column)
    if column.kind == "N":
        return wrap({"b": BooleanArray, "f": FloatingArray}.get(column.dtype.kind, IntegerArray), column)
    return wrap(StringArray if column.kind == "T" else NumpyExtensionArray, column)


def array_or_extension(column: Any) -> Any:
    """An ndarray where numpy has the dtype, and otherwise one of pandas' arrays."""
    return column.data.copy() if column.kind in "biufcO" else column.public()


def array(data: Any, dtype: Any = None, copy: Any = True) -> Any:
    """An array of the nullable dtype that suits the data, or of the given one."""
    if not is_list_like(data):
        raise ValueError(f"Cannot pass scalar '{data}' to 'pandas.array'.")
    if dtype is not None or (isinstance(data, Labelled) and isinstance(data._column.dtype, ExtensionDtype)):
        return make_column(data, dtype).public()
    column = make_column(data)
    if not isinstance(data, (np.ndarray, Labelled)) and column.kind in "fO":
        present = make_column([value for value in data if not is_missing(value)])
        column = make_column(data, object) if len(present) else column
        column = column.astype(_nullable_dtype(present)) if len(present) else column
    return column.astype(_nullable_dtype(column)).public()


def _nullable_dtype(column: Any) -> Any:
    from _pandas_dtypes import masked_dtype

    return STRING if column.kind == "T" else masked_dtype(column.dtype) if column.kind in "biuf" else column.dtype


class ExtensionArray(Vector):
    """Assigning to an item replaces the column, so no table that shares it is changed."""

    __array_priority__ = 1000
    # Set on the values of a Series or an Index, since an assignment would not reach those.
    _is_read_only = False

    def _like(self, column: Any) -> Any:
        return column.public()

    def __getitem__(self, key: Any) -> Any:
        if is_integer(key):
            return self._column.get(key)
        return self._column.select(key if isinstance(key, slice) else array_key(key)).public()

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._is_read_only:
            raise ValueError("Cannot modify read-only array")
        key = key if is_integer(key) or isinstance(key, slice) else array_key(key)
        self._column = self._column.put(key, make_column(value) if is_list_like(value) else value)

    def __getattr__(self, name: Any) -> Any:
        from _pandas_gaps import missing_attribute

        raise missing_attribute(self, "array", name)

    def __contains__(self, value: Any) -> Any:
        return bool(self._column.isin([value]).any())

    def __repr__(self) -> str:
        from _pandas_index_text import array_text

        return array_text(self)

    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        if isinstance(other, (pd.Series, pd.DataFrame, pd.Index)):
            return NotImplemented
        if is_list_like(other):
            other = make_column(other)
            if len(other) != len(self):
                raise ValueError("Lengths must match")
        result = operate(self._column, op, other, reflected)
        return result.data if result.kind == "b" else result.public()

    def _unary(self, op: str) -> Any:
        return self._column.unary(op).public()

    def item(self, index: Any = None) -> Any:
        if index is None and len(self) != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return self[index or 0]

    def copy(self) -> Any:
        return self._column.public()

    def isna(self) -> Any:
        return self._column.isna()

    def dropna(self) -> Any:
        return self._column.dropna().public()

    def fillna(self, value: Any, limit: Any = None, copy: Any = True) -> Any:
        return pd.Series(self).fillna(pd.Series(value) if is_list_like(value) else value, limit=limit).array

    def astype(self, dtype: Any, copy: Any = True) -> Any:
        dtype = pandas_dtype(dtype)
        column = self._column.astype(dtype)
        return column.public() if isinstance(dtype, ExtensionDtype) else column.to_numpy().copy()

    def unique(self) -> Any:
        return distinct(self._column).public()

    def duplicated(self, keep: Any = "first") -> Any:
        return duplicated([self._column], keep)

    def factorize(self, use_na_sentinel: Any = True) -> Any:
        codes, uniques = self._column.factorize() if use_na_sentinel else factorize_keeping_missing(self._column)
        return codes, uniques.public()

    def value_counts(self, dropna: bool = True) -> Any:
        return pd.Series(self).value_counts(sort=False, dropna=dropna)

    def isin(self, values: Any) -> Any:
        return pd.Series(self).isin(wanted_values(values)).values

    def argsort(
        self,
        *args: Any,
        ascending: Any = True,
        kind: Any = "quicksort",
        na_position: Any = "last",
        axis: Any = -1,
        order: Any = None,
        stable: Any = None,
    ) -> Any:
        check_only_axis(axis)
        reject_keywords("argsort", {"order": order}, args)
        return sort_order([self._column], ascending, na_position, "stable" if stable else kind)

    def take(self, indices: Any, *, allow_fill: Any = False, fill_value: Any = None) -> Any:
        positions = np.asarray(indices, "int64")
        return (
            take_filling(self._column, positions, fill_value) if allow_fill else self._column.take(positions)
        ).public()

    def sort(self, *, ascending: Any = True, kind: Any = "quicksort", na_position: Any = "last") -> None:
        self._column = self._column.take(self.argsort(ascending=ascending, kind=kind, na_position=na_position))

    def count(self) -> Any:
        return (~self.isna()).sum()

    def delete(self, loc: Any, axis: Any = 0) -> Any:
        return self.take(np.delete(np.arange(len(self)), loc, axis))

    def insert(self, loc: Any, item: Any) -> Any:
        if not -len(self) <= loc <= len(self):
            raise IndexError(f"loc must be an integer between -{len(self)} and {len(self)}")
        positions = np.insert(np.arange(len(self)), loc, -1)
        return self._column.take_or_missing(positions).put(positions < 0, item).public()

    def memory_usage(self, deep: bool = False) -> Any:
        return pd.Series(self).memory_usage(index=False, deep=deep)

    def repeat(self, repeats: Any, axis: Any = None) -> Any:
        reject_keywords("repeat", {"axis": axis})
        return self.take(np.arange(len(self)).repeat(repeats))

    def shift(self, periods: Any = 1, fill_value: Any = None) -> Any:
        return pd.Series(self).shift(periods, fill_value=fill_value).array

    def map(self, mapper: Any, na_action: Any = None) -> Any:
        return array_or_extension(pd.Series(self).map(mapper, na_action)._column)

    def swapaxes(self, axis1: Any, axis2: Any) -> Any:
        return self.take(np.arange(len(self)).swapaxes(axis1, axis2))

    def ravel(self, order: Any = "C") -> Any:
        return self

    def reshape(self, *shape: Any) -> Any:
        """Gives an ndarray, since these arrays have one dimension."""
        return self.to_numpy().reshape(*shape)

    def equals(self, other: Any) -> Any:
        return (
            isinstance(other, ExtensionArray)
            and same_dtype(self.dtype, other.dtype)
            and columns_equal(self._column, other._column)
        )

    def _reduce(self, name: Any, skipna: bool, keywords: Any) -> Any:
        options = {key: keywords.pop(key) for key in ("ddof", "min_count") if key in keywords}
        check_only_axis(keywords.pop("axis", None))
        reject_keywords(name, keywords)
        return self._column.reduce(name, skipna, **options)

    def min(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("min", skipna, kwargs)

    def max(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("max", skipna, kwargs)

    def sum(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("sum", skipna, kwargs)

    def prod(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("prod", skipna, kwargs)

    def mean(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("mean", skipna, kwargs)

    def std(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("std", skipna, kwargs)

    def var(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("var", skipna, kwargs)

    def any(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("any", skipna, kwargs)

    def all(self, *, skipna: bool = True, **kwargs: Any) -> Any:
        return self._reduce("all", skipna, kwargs)


def array_key(key: Any) -> Any:
    column: Any = key if isinstance(key, Column) else make_column(key)
    if column.kind == "N":
        return column.filled(False) if column.dtype.kind == "b" else column.astype("int64").data
    return column.data if len(column) else np.zeros(0, "int64")


class NumpyExtensionArray(ExtensionArray):
    def __init__(self, values: Any, copy: Any = False) -> None:
        self._column = make_column(values)


class StringArray(ExtensionArray):
    def __init__(self, values: Any, *, dtype: Any = None, copy: Any = False) -> None:
        self._column = make_column(values, STRING if dtype is None else dtype)


class MaskedArray(ExtensionArray):
    def __init__(self, values: Any, mask: Any, copy: Any = False) -> None:
        self._column = array(values)._column.put(np.asarray(mask), NA)

    def round(self, decimals: Any = 0) -> Any:
        return pd.Series(self).round(decimals)._column.public()


class BooleanArray(MaskedArray):
    pass


class IntegerArray(MaskedArray):
    pass


class FloatingArray(MaskedArray):
    pass
