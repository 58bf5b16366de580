"""The methods that Series, Index and the arrays share, since each holds one column."""

from _pandas_build import Labelled, make_column, put_widening
from _pandas_column import Plain
from _pandas_dtypes import column_kind, pandas_dtype
from _pandas_operator_methods import Operators
from _pandas_support import NO_DEFAULT, is_list_like, np, reject_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def to_array(column: Any, dtype: Any = None, copy: Any = False, na_value: Any = NO_DEFAULT) -> Any:
    if na_value is not NO_DEFAULT:
        missing = column.isna()
        if missing.any():
            column = (
                put_widening(Plain(column.objects()) if column.kind in "NC" else column, missing, na_value)
                if dtype is not None or column.kind != "N"
                else _filled(column, missing, na_value)
            )
    if dtype is None:
        array = column.to_numpy()
    elif dtype is not str and column_kind(pandas_dtype(dtype)) == "O":
        array = column.to_numpy() if column.kind == "O" else column.objects()
    elif column.kind == "N" and dtype is str:
        array = column.objects().astype(str)
    elif column.kind == "N":
        array = column.astype(dtype).data.copy()
    else:
        array = column.to_numpy().astype(dtype, copy=False)
    return array.copy() if copy else array


def _filled(column: Any, missing: Any, value: Any) -> Any:
    try:
        return Plain(column.put(missing, value).to_numpy()) if value == value else Plain(column.to_numpy())
    except TypeError:
        return Plain(column.objects()).put(missing, value)


def is_monotonic(column: Any, rising: Any = True) -> Any:
    if rising and column.is_rising is not None:
        return column.is_rising
    try:
        keys = column.sort_keys()
        # A missing category counts as the least, which its code is.
        answer = (column.kind == "C" or not column.isna().any()) and bool(
            (keys[1:] >= keys[:-1] if rising else keys[1:] <= keys[:-1]).all()
        )
    except TypeError:
        answer = False
    if rising:
        column.is_rising = answer
    return answer


def extreme_position(column: Any, name: Any, skipna: bool = True) -> Any:
    """The first position of the least (`min`) or the greatest (`max`) value."""
    if not len(column):
        raise ValueError(f"attempt to get arg{name} of an empty sequence")
    missing, keys = column.isna(), column.sort_keys()
    if not missing.any():
        return keys.argmin() if name == "min" else keys.argmax()
    if not skipna:
        raise ValueError("Encountered an NA value with skipna=False")
    present = (~missing).nonzero()[0]
    if not len(present):
        raise ValueError("Encountered all NA values")
    keys = keys.take(present)
    return present[keys.argmin() if name == "min" else keys.argmax()]


def check_only_axis(axis: Any) -> None:
    if axis not in (None, 0, -1, "index"):
        raise ValueError("`axis` must be fewer than the number of dimensions (1)")


def _read_only(array: Any) -> Any:
    if isinstance(array, Labelled):
        array._is_read_only = True
    return array


def wanted_values(values: Any) -> Any:
    if not is_list_like(values):
        raise TypeError(
            f"only list-like objects are allowed to be passed to isin(), you passed a `{type(values).__name__}`"
        )
    if isinstance(values, np.ndarray) and values.dtype.kind not in "Mm":
        return values.ravel().tolist()
    return list(values)


class Vector(Labelled, Operators):
    ndim = 1

    def __len__(self) -> int:
        return len(self._column)

    def __iter__(self) -> Any:
        column = self._column
        return iter([column.get(row) for row in range(len(column))] if column.kind == "N" else column.tolist())

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return to_array(self._column, dtype, bool(copy))

    @property
    def dtype(self) -> Any:
        return self._column.dtype

    @property
    def shape(self) -> Any:
        return (len(self),)

    @property
    def size(self) -> Any:
        return len(self)

    @property
    def nbytes(self) -> Any:
        return self._column.byte_count()

    @property
    def T(self) -> Any:
        return self

    def transpose(self, *args: Any, **kwargs: Any) -> Any:
        reject_keywords("transpose", kwargs, args)
        return self

    def tolist(self) -> Any:
        return self._column.tolist()

    def to_numpy(self, dtype: Any = None, copy: Any = False, na_value: Any = NO_DEFAULT) -> Any:
        return to_array(self._column, dtype, copy, na_value)

    def item(self) -> Any:
        if len(self) != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return self.tolist()[0]

    def argmax(self, axis: Any = None, skipna: bool = True, *args: Any, **kwargs: Any) -> Any:
        check_only_axis(axis)
        reject_keywords("argmax", kwargs, args)
        return extreme_position(self._column, "max", skipna)

    def argmin(self, axis: Any = None, skipna: bool = True, *args: Any, **kwargs: Any) -> Any:
        check_only_axis(axis)
        reject_keywords("argmin", kwargs, args)
        return extreme_position(self._column, "min", skipna)

    def searchsorted(self, value: Any, side: Any = "left", sorter: Any = None) -> Any:
        column = self._column
        if column.kind == "N" and column.mask.any():
            raise ValueError("searchsorted requires array to be sorted, which is impossible with NAs present.")
        values = make_column(value if is_list_like(value) else [value])
        if column.kind in "MmPC":
            keys, sought = column.data, np.array([column.encode(item) for item in values.tolist()], "int64")
        else:
            keys, sought = column.to_numpy(), values.to_numpy()
        found = keys.searchsorted(sought, side=side, sorter=None if sorter is None else np.asarray(sorter))
        return found if is_list_like(value) else found[0]


class LabelledVector(Vector):
    """What Series and Index have beyond the arrays."""

    @property
    def values(self) -> Any:
        return _read_only(self._column.values())

    @property
    def array(self) -> Any:
        return _read_only(self._column.public())

    @property
    def empty(self) -> Any:
        return not len(self)

    @property
    def hasnans(self) -> Any:
        return bool(self._column.isna().any())

    @property
    def is_unique(self) -> Any:
        return self.nunique(dropna=False) == len(self)

    @property
    def is_monotonic_increasing(self) -> Any:
        return is_monotonic(self._column)

    @property
    def is_monotonic_decreasing(self) -> Any:
        return is_monotonic(self._column, False)

    def to_list(self) -> Any:
        return self.tolist()

    def nunique(self, dropna: bool = True) -> Any:
        codes, uniques = self._column.factorize()
        return len(uniques) + int(not dropna and (codes < 0).any())

    def factorize(self, sort: Any = False, use_na_sentinel: Any = True) -> Any:
        from _pandas_index import index_of
        from _pandas_keys import factorize_keeping_missing

        column = self._column
        codes, uniques = column.factorize(sort) if use_na_sentinel else factorize_keeping_missing(column, sort)
        return codes, index_of(uniques)

    def value_counts(
        self, normalize: Any = False, sort: Any = True, ascending: Any = False, bins: Any = None, dropna: bool = True
    ) -> Any:
        from _pandas_counting import value_counts

        return value_counts(self, normalize, sort, ascending, bins, dropna)
