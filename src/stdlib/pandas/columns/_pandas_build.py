"""Makes columns from what scripts give, and finds the dtype that several can share."""

from _pandas_column import Column, Plain
from _pandas_column import object_array as object_array
from _pandas_dtypes import (
    BOOL,
    FLOAT64,
    INT64,
    OBJECT,
    STR,
    STRING,
    column_kind,
    masked_dtype,
    pandas_dtype,
    same_dtype,
)
from _pandas_kernels import type_samples
from _pandas_support import NA, Mixin, is_list_like, is_missing, is_time, nan, np, unsupported
from _pandas_text import text_column, text_column_of_array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NONE = type(None)


class Labelled(Mixin):
    """The base of the public classes that hold one column: Series, Index and the arrays."""

    _column: Any


def infer_column(values: Any) -> Any:
    """The column for a list, with the narrowest dtype that its values suggest."""
    types = {type(value) for value in type_samples(values)}
    if len(types) == 1:
        if str in types:
            return text_column(values)
        if float in types:
            return Plain(np.array(values, FLOAT64))
        if bool in types:
            return Plain(np.array(values, BOOL))
        if int in types:
            return _integers(values)
    kinds = {_kind_of(kind) for kind in types}
    if kinds == {"b"}:
        return Plain(np.array(values, BOOL))
    if kinds == {"i"}:
        return (
            Plain(np.array(values))
            if len(types) == 1 and types <= _sized_integers()
            else _integers([int(value) for value in values])
        )
    if kinds <= {"i", "f", "c", "None"} and kinds - {"None"}:
        if types == {np.float32}:
            return Plain(np.array(values, "float32"))
        if "i" not in kinds or all(-(2**63) <= value < 2**64 for value in values if type(value) is int):
            numbers = [nan if value is None else value for value in values] if "None" in kinds else values
            return Plain(np.array(numbers, "complex128" if "c" in kinds else FLOAT64))
    elif "T" in kinds:
        if kinds <= {"T", "f", "None", "NA"} and all(isinstance(value, str) or is_missing(value) for value in values):
            return text_column(values)
    elif "O" in kinds:
        found = _infer_from_objects(values)
        if found is not None:
            return found
    return Plain(object_array(values))


def _sized_integers() -> Any:
    return {np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16, np.uint32, np.uint64}


def _kind_of(kind: Any) -> Any:
    if kind is _NONE:
        return "None"
    if issubclass(kind, str):
        return "T"
    if issubclass(kind, (float, np.floating)):
        return "f"
    if issubclass(kind, (bool, np.bool_)):
        return "b"
    if issubclass(kind, (int, np.integer)) and kind is not np.timedelta64:
        return "i"
    return "c" if issubclass(kind, complex) else "NA" if kind is type(NA) else "O"


def _integers(values: Any) -> Any:
    try:
        return Plain(np.array(values, INT64))
    except OverflowError:
        return Plain(np.array(values, "uint64") if min(values) >= 0 and max(values) < 2**64 else object_array(values))


def _infer_from_objects(values: Any) -> Any:
    first = next(value for value in values if _kind_of(type(value)) == "O")
    if is_time(first):
        from _pandas_times import infer_time_column

        return infer_time_column(values)
    if type(first).__name__ == "Interval":
        if all(is_missing(value) or (type(value) is type(first) and value.closed == first.closed) for value in values):
            from _pandas_intervals import intervals_from_list

            return intervals_from_list(values)
    return None


def column_of_array(array: Any) -> Any:
    """The column for a 1-D array that nobody else will change."""
    kind = array.dtype.kind
    if kind in "biufc":
        return Plain(array)
    if kind in "Mm":
        from _pandas_times import column_from_array

        return column_from_array(array)
    if kind == "U":
        return text_column_of_array(array)
    if kind == "S":
        return Plain(array.astype(OBJECT))
    found = infer_column(array.tolist())
    return found if found.kind in "TMmPI" else Plain(array)


def make_column(data: Any, dtype: Any = None) -> Any:
    """The column that a constructor makes of a sequence."""
    if dtype is not None:
        return _make_typed(data, pandas_dtype(dtype))
    if type(data) is list:
        return infer_column(data)
    if isinstance(data, Labelled):
        return data._column
    if isinstance(data, np.ndarray):
        _check_flat(data)
        return column_of_array(data if data.dtype.kind == "U" else data.copy())
    if isinstance(data, Column):
        return data
    if isinstance(data, range):
        return Plain(np.arange(data.start, data.stop, data.step))
    if isinstance(data, (set, frozenset)):
        raise TypeError(f"'{type(data).__name__}' type is unordered")
    if type(data).__name__ == "DataFrame":
        _check_flat(data)
    return infer_column(list(data))


def reject_sharing(data: Any, dtype: Any, copy: Any) -> None:
    """With `copy=False` pandas writes through to an array that it is given. A column never does."""
    if copy is False:
        for array in data.values() if isinstance(data, dict) else [data]:
            if isinstance(array, np.ndarray) and array.flags.writeable and array.dtype.kind not in "US":
                if dtype is None or same_dtype(pandas_dtype(dtype), array.dtype):
                    raise unsupported("sharing the memory of an array, as copy=False asks,")


def column_for_codes(data: Any) -> Any:
    """Like `make_column`, for values that will be numbered: integers beside a missing value stay objects,
    not floats."""
    column = make_column(data)
    if column.kind == "f" and isinstance(data, (list, tuple)) and column.isna().any():
        return Plain(object_array(data))
    return column


def _check_flat(data: Any) -> None:
    if data.ndim != 1:
        raise ValueError(f"Data must be 1-dimensional, got ndarray of shape {data.shape} instead")


def _make_typed(data: Any, dtype: Any) -> Any:
    kind = column_kind(dtype)
    if isinstance(data, (Labelled, Column, np.ndarray, range, set)):
        column = (
            make_column(data)
            if not (isinstance(data, np.ndarray) and data.dtype.kind == "O" and data.ndim == 1)
            else Plain(data.copy())
        )
    else:
        values = list(data)
        column = Plain(object_array(values)) if kind in "OTNb" else infer_column(values)
        if kind in "iu" and column.kind in "iu":
            return Plain(np.array(values, dtype))
    if kind in "iu" and column.kind == "f" and (np.floor(column.data) < column.data).any():
        raise ValueError("Trying to coerce float values to integers")
    return column.astype(dtype)


def full_column(value: Any, length: Any, dtype: Any = None) -> Any:
    if dtype is not None:
        single = make_column([value], dtype)
    elif isinstance(value, np.ndarray):
        single = make_column(value.reshape(1))
    elif type(value).__name__ == "NaTType":
        single = make_column([value], "datetime64[ns]")
    else:
        single = infer_column([value])
    return single.take(np.zeros(length, INT64))


def missing_column(length: Any, like: Any = None) -> Any:
    """A column of missing values, in the dtype nearest to that of `like`."""
    return Plain(np.full(length, nan)) if like is None else like.take_or_missing(np.full(length, -1))


def common_dtype(dtypes: Any) -> Any:
    first = dtypes[0]
    if all(same_dtype(first, dtype) for dtype in dtypes):
        return first
    dtypes = [dtype.categories.dtype if column_kind(dtype) == "C" else dtype for dtype in dtypes]
    kinds = {column_kind(dtype) for dtype in dtypes}
    if kinds == {"T"}:
        return STRING if any(dtype.na_value is NA for dtype in dtypes) else STR
    if kinds <= {"i", "u", "f", "c"} or kinds == {"b"}:
        return np.result_type(*dtypes)
    if kinds <= {"i", "u", "f", "b", "N"} and "N" in kinds:
        plain = common_dtype([dtype.numpy_dtype if column_kind(dtype) == "N" else dtype for dtype in dtypes])
        return plain if plain.kind == "O" else masked_dtype(plain)
    if kinds <= {"M", "m", "P"}:
        from _pandas_times import common_time_dtype

        return pandas_dtype(common_time_dtype(dtypes))
    if kinds == {"I"} and len({dtype.closed for dtype in dtypes}) == 1:
        return type(dtypes[0])(common_dtype([dtype.subtype for dtype in dtypes]), dtypes[0].closed)
    return OBJECT


def concat_columns(columns: Any) -> Any:
    first = columns[0]
    if len(columns) == 1:
        return first
    if not all(same_dtype(first.dtype, column.dtype) for column in columns):
        decoded = [column.decoded() if column.kind == "C" else column for column in columns]
        dtype = common_dtype([column.dtype for column in decoded])
        columns = columns if column_kind(dtype) == "O" else decoded
        columns = [column.astype(dtype) for column in columns]
    return columns[0].join(columns[1:])


def stack_columns(columns: Any) -> Any:
    """Joins the parts of a DataFrame's column. Unlike those of a Series, bools and numbers make numbers."""
    kinds = {column.kind for column in columns}
    # That holds for floats only if the first part has their dtype.
    if (
        "b" in kinds
        and kinds <= set("biuf")
        and all(each.dtype == columns[0].dtype for each in columns if each.kind == "f")
    ):
        dtype = np.result_type(*[column.dtype for column in columns])
        columns = [column.astype(dtype) for column in columns]
    return concat_columns(columns)


def widened(column: Any, value: Any) -> Any:
    """The column in a dtype that also holds a scalar, or the values of another column."""
    if isinstance(value, Column):
        other = value
    elif is_missing(value) and not is_time(value):
        other = Plain(np.array([nan]))
    else:
        other = infer_column([value])
    dtype = common_dtype([column.dtype, other.dtype])
    return column.astype(OBJECT if same_dtype(dtype, column.dtype) else dtype)


def put_widening(column: Any, key: Any, value: Any) -> Any:
    """Like `put`, but changes the dtype where pandas does so sooner than fail."""
    try:
        return column.put(key, value)
    except TypeError, ValueError:
        if column.kind in "CN":
            raise
    return widened(column, value).put(key, value)


def take_filling(column: Any, positions: Any, fill_value: Any = None, strict: bool = False) -> Any:
    """The rows at `positions`, where -1 gives `fill_value` or else a missing value. `strict` keeps the dtype."""
    if fill_value is None or (not is_list_like(fill_value) and is_missing(fill_value) and column.kind != "O"):
        return column.take_or_missing(positions)
    absent = positions < 0
    if not len(column):
        return (
            full_column(fill_value, len(positions), OBJECT if column.kind == "O" else None) if absent.any() else column
        )
    taken = column.take(positions)
    if not absent.any():
        return taken
    return taken.put(absent, fill_value) if strict else put_widening(taken, absent, fill_value)
