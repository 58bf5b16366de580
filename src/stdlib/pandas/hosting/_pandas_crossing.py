"""Tables on their way to or from the host. docs/checkpoint-format.md has their parts, which journals hold."""

from _pandas_build import Labelled, column_of_array
from _pandas_categories import categories_column
from _pandas_column import Plain
from _pandas_dtypes import pandas_dtype
from _pandas_frame import new_frame
from _pandas_index import index_of
from _pandas_series import new_series
from _pandas_support import NA, is_missing, np, pd
from _pandas_text import Text, text_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []

# A RangeIndex costs nothing, and yet the host would make so many rows to use it.
_LONGEST_RANGE = 1 << 24


def _column_of(kind: str, *parts: Any) -> Any:
    match kind:
        case "plain":
            return Plain(parts[0]) if parts[0].dtype.kind == "O" else column_of_array(parts[0])
        case "coded":
            return Text(parts[0], parts[1], pandas_dtype(parts[2]))
        case "texts":
            return text_column(parts[0].tolist(), pandas_dtype(parts[1]))
        case "categorical":
            codes, categories = _codes_of(*parts[0])
            return categories_column(codes, categories, parts[1])
        case "masked":
            from _pandas_masked import Masked

            return Masked(*parts)
        case "zoned":
            return column_of_array(parts[0]).localize("UTC").convert(parts[1])
        case "periods":
            return pd.PeriodIndex.from_ordinals(parts[0], freq=parts[1])._column
    from _pandas_intervals import Intervals

    return Intervals(_column_of(*parts[0]), _column_of(*parts[1]), parts[2])


def _codes_of(kind: str, labels: Any, *parts: Any) -> Any:
    """The codes of a categorical or of a level, and the index that they point into."""
    index = _index_of(*labels)
    if kind == "codes":
        return parts[0], index
    codes = -parts[1].astype("int64")
    codes[~parts[1]] = index.get_indexer_for(index_of(_column_of(*parts[0])))
    return codes, index


def _index_of(kind: str, *parts: Any) -> Any:
    if kind == "range":
        return pd.RangeIndex(parts[0], name=parts[1])
    if kind == "levels":
        from _pandas_multi_index import new_multi_index

        pairs = [_codes_of(*level) for level in parts[0]]
        return new_multi_index([level for _, level in pairs], [codes.astype("int64") for codes, _ in pairs], parts[1])
    index = index_of(_column_of(*parts[0]), parts[1])
    if parts[2] is not None:
        index.freq = parts[2]
    return index


def value_of(kind: str, *parts: Any) -> Any:
    match kind:
        case "noted":
            table = value_of(*parts[2:])
            table.attrs, table.flags.allows_duplicate_labels = parts[:2]
            return table
        case "frame":
            return new_frame([_column_of(*column) for column in parts[0]], _index_of(*parts[1]), _index_of(*parts[2]))
        case "series":
            return new_series(_column_of(*parts[0]), _index_of(*parts[1]), parts[2])
        case "index":
            return _index_of(*parts)
    column = _column_of(*parts)
    return column.public() if kind == "array" else column.get(0)


def _column_parts(column: Any) -> tuple[Any, ...]:
    """Strings leave row by row, so that the size of the host's copy is counted in full."""
    match column.kind:
        case "T":
            return "texts", column.objects() if column.na_value is not NA else _with_none(column), column.dtype.name
        case "N":
            return "masked", column.data, column.mask
        case "M" if column.zone is not None:
            return "zoned", column.values(), column.zone
        case "P":
            return "periods", column.data, column.dtype.name[len("period[") : -1]
        case "C":
            return "categorical", _code_parts(column.data, column.dtype.categories), bool(column.dtype.ordered)
        case "I":
            return "intervals", _column_parts(column.left), _column_parts(column.right), column.closed
    return "plain", column.to_numpy()


def _with_none(column: Any) -> Any:
    return np.where(column.isna(), None, column.objects())


def _code_parts(codes: Any, labels: Any) -> tuple[Any, ...]:
    is_absent = codes < 0
    return "values", _index_parts(labels), _column_parts(labels.take(codes[~is_absent])._column), is_absent


def _index_parts(index: Any) -> tuple[Any, ...]:
    if isinstance(index, pd.RangeIndex):
        if len(index) > _LONGEST_RANGE:
            raise ValueError(f"an index of {len(index)} rows cannot leave the sandbox")
        return "range", index._range, index.name
    if hasattr(type(index), "levels"):
        return "levels", tuple(map(_code_parts, index._codes, index._levels, strict=True)), tuple(index._names)
    column = _column_parts(index._column)
    freq: Any = index.freq if column[0] in ("plain", "zoned") and hasattr(type(index), "inferred_freq") else None
    # An offset with settings of its own has no name that would give it back.
    is_named = freq is not None and freq._prefix and freq == freq.freqstr
    return "labels", column, index.name, freq.freqstr if is_named else None


def take_apart(value: Any) -> tuple[object, ...] | None:
    """As `_boundary.take_apart`. A time that a datetime or a timedelta can hold is left to that."""
    parts: tuple[Any, ...]
    if is_missing(value):
        return None, None
    if isinstance(value, pd.DataFrame):
        columns = tuple(_column_parts(column) for column in value._data)
        parts = "frame", columns, _index_parts(value._columns), _index_parts(value._index)
    elif isinstance(value, pd.Series):
        parts = "series", _column_parts(value._column), _index_parts(value._index), value._name
    elif isinstance(value, pd.Index):
        parts = "index", *_index_parts(value)
    elif isinstance(value, Labelled):
        parts = "array", *_column_parts(value._column)
    elif _is_only_pandas_scalar(value):
        parts = "scalar", *_column_parts(pd.Series([value])._column)
    else:
        return None
    if parts[0] in ("frame", "series") and (value._attrs or value._refuses_duplicates):
        parts = "noted", value.attrs, not value._refuses_duplicates, *parts
    return "pandas.value", parts


def _is_only_pandas_scalar(value: Any) -> bool:
    match type(value).__name__:
        case "Timestamp":
            return bool(value.nanosecond)
        case "Timedelta":
            return bool(value.nanoseconds)
        case name:
            return name in ("Interval", "Period")


def _plain_values(column: Any) -> list[Any]:
    column = column.decoded() if column.kind == "C" else column
    values = (column.astype("str") if column.kind in "MmPI" else column).tolist()
    return [None if is_absent else value for value, is_absent in zip(values, column.isna().tolist(), strict=True)]


def plain_form(value: Any) -> object:
    """For a host without pandas: a list for each column, with times as text and None for what is missing."""
    if not isinstance(value, (pd.DataFrame, pd.Series)):
        return _plain_values(value._column) if isinstance(value, Labelled) else str(value)
    frame = pd.DataFrame(value)
    if frame.index.name is not None or not frame.index.equals(pd.RangeIndex(len(frame))):
        frame = frame.reset_index()
    if not frame.columns.is_unique:
        raise ValueError("a table with two columns of one name cannot leave as plain columns")
    labels = frame.columns.tolist() if frame.columns.nlevels > 1 else _plain_values(frame._columns._column)
    return {label: _plain_values(column) for label, column in zip(labels, frame._data, strict=True)}
