"""The functions of pandas that take any sequence or scalar."""

from _pandas_arrays import ExtensionArray, array_or_extension
from _pandas_build import Labelled, make_column
from _pandas_column import Plain, object_array
from _pandas_keys import distinct, factorize_keeping_missing
from _pandas_support import is_missing, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["factorize", "isna", "isnull", "notna", "notnull", "unique"]


def isna(obj: Any) -> Any:
    """Whether a value is missing, or which values of a sequence are."""
    if obj is None or isinstance(obj, (str, int, float)):
        return obj is None or bool(obj != obj)
    if isinstance(obj, (Labelled, pd.DataFrame)):
        return obj.isna()
    if isinstance(obj, list):
        if not obj or not all(isinstance(item, (list, tuple, np.ndarray)) and len(item) == len(obj[0]) for item in obj):
            return Plain(object_array(obj)).isna()
        obj = np.array(obj, object)
    if isinstance(obj, np.ndarray):
        return make_column(obj.ravel()).isna().reshape(obj.shape)[()]
    return is_missing(obj)


def notna(obj: Any) -> Any:
    """The opposite of `isna`."""
    missing = isna(obj)
    return not missing if isinstance(missing, bool) else ~missing


isnull = isna
notnull = notna


def _array_column(values: Any, function: Any) -> Any:
    if not isinstance(values, (Labelled, np.ndarray)):
        raise TypeError(
            f"{function} requires a Series, Index, ExtensionArray, np.ndarray or NumpyExtensionArray got "
            f"{type(values).__name__}."
        )
    return (
        Plain(values)
        if isinstance(values, np.ndarray) and values.dtype.kind == "O" and values.ndim == 1
        else make_column(values)
    )


def _like_input(column: Any, values: Any) -> Any:
    return column.to_numpy().astype(values.dtype) if isinstance(values, np.ndarray) else array_or_extension(column)


def unique(values: Any) -> Any:
    """The distinct values, in order of appearance."""
    if isinstance(values, pd.Series) and values._column.kind in "Mm" and isinstance(values.dtype, np.dtype):
        return values.unique().to_numpy()
    if isinstance(values, (pd.Index, pd.Series, ExtensionArray)):
        return values.unique()
    return _like_input(distinct(_array_column(values, "unique")), values)


def factorize(values: Any, sort: Any = False, use_na_sentinel: Any = True, size_hint: Any = None) -> Any:
    """The number of each value, and the distinct values."""
    if isinstance(values, (pd.Index, pd.Series)):
        return values.factorize(sort, use_na_sentinel)
    column = _array_column(values, "factorize")
    codes, uniques = column.factorize(sort) if use_na_sentinel else factorize_keeping_missing(column, sort)
    return codes, _like_input(uniques, values)
