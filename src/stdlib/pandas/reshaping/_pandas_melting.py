"""Makes wide tables long, lists into rows, and values into columns of flags."""

from _pandas_build import column_of_array, concat_columns, object_array
from _pandas_column import Plain
from _pandas_dtypes import column_kind, pandas_dtype
from _pandas_frame import DataFrame, new_frame
from _pandas_index import as_index, default_index, index_of, index_of_labels
from _pandas_support import is_list_like, is_scalar, listed, nan, np, pd, unsupported
from _pandas_table import in_class_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["from_dummies", "get_dummies", "lreshape", "melt", "wide_to_long"]


def _label_list(labels: Any, columns: Any, what: Any) -> Any:
    if labels is None:
        return []
    if is_list_like(labels) and columns.nlevels > 1 and not isinstance(labels, list):
        raise ValueError(f"{what} must be a list of tuples when columns are a MultiIndex")
    return list(labels) if is_list_like(labels) else [labels]


def melt(
    frame: Any,
    id_vars: Any = None,
    value_vars: Any = None,
    var_name: Any = None,
    value_name: Any = "value",
    col_level: Any = None,
    ignore_index: bool = True,
) -> Any:
    """Makes a row of each cell, with its column's label and its value."""
    if value_name in frame._columns:
        raise ValueError(f"value_name ({value_name}) cannot match an element in the DataFrame columns.")
    if col_level is not None:
        frame = frame._with_axis(1, frame._columns.get_level_values(col_level))
    columns = frame._columns
    ids, wanted = _label_list(id_vars, columns, "id_vars"), _label_list(value_vars, columns, "value_vars")
    absent = [label for label in ids + wanted if label not in columns]
    if absent:
        raise KeyError(f"The following id_vars or value_vars are not present in the DataFrame: {absent}")
    values = (
        frame[[label for label in dict.fromkeys(wanted) if label not in ids]]
        if value_vars is not None and (ids or wanted)
        else frame.drop(columns=ids)
    )
    names = columns._name_list()
    if var_name is not None:
        names = list(var_name) if is_list_like(var_name) else [var_name]
        if is_list_like(var_name) and (columns.nlevels == 1 or len(names) > columns.nlevels):
            raise ValueError(f"{var_name=} must be a scalar, or have at most one name for each level of the columns.")
    elif len(names) == 1:
        names = ["variable" if names[0] is None else names[0]]
    elif len(set(names)) < len(names):
        names = [f"variable_{number}" for number in range(len(names))]
    if len({*ids, *names, value_name}) < len(set(ids)) + len(names) + 1:
        raise ValueError("The columns of the result would have duplicate names; choose another var_name or value_name.")
    length, width = values.shape
    rows, places = np.arange(length * width) % max(length, 1), np.arange(width).repeat(length)
    data = [frame[label]._column.take(rows) for label in ids] + [
        level.take(places) for level in values._columns._level_columns()[: len(names)]
    ]
    data.append(concat_columns(values._data) if width else Plain(np.zeros(0)))
    data = [column_of_array(column.data) if column.kind == "O" else column for column in data]
    labels = pd.Index([*ids, *names, value_name], tupleize_cols=False)
    index = default_index(len(rows)) if ignore_index else frame._index._select(rows)
    return in_class_of(frame, new_frame(data, labels, index))


def lreshape(data: Any, groups: Any, dropna: bool = True) -> Any:
    """Stacks each list of columns into one."""
    if len({len(labels) for labels in groups.values()}) > 1:
        raise ValueError("All column lists must be same length")
    ids = data._columns.difference([label for labels in groups.values() for label in labels]).tolist()
    pieces = [data[[*ids, *labels]].set_axis([*ids, *groups], axis=1) for labels in zip(*groups.values(), strict=True)]
    result = pd.concat(pieces, ignore_index=True)
    return result.dropna(subset=list(groups), ignore_index=True) if dropna else result


def wide_to_long(df: Any, stubnames: Any, i: Any, j: Any, sep: Any = "", suffix: Any = r"\d+") -> Any:
    """Stacks the columns whose labels are a stub and a suffix."""
    import re

    stubs, ids = listed(stubnames), listed(i)
    if any(stub in df._columns for stub in stubs):
        raise ValueError("stubname can't be identical to a column name")
    if df[ids].duplicated().any():
        raise ValueError("the id variables need to uniquely identify each row")
    pieces, used = [], []
    for stub in stubs:
        labels = [label for label in df._columns if re.fullmatch(re.escape(stub + sep) + f"(?:{suffix})", str(label))]
        piece = melt(df, ids, labels, j, stub.rstrip(sep))
        piece[j] = [label[len(stub + sep) :] for label in piece[j]]
        try:
            piece[j] = pd.to_numeric(piece[j])
        except ValueError, TypeError:
            pass
        pieces.append(piece.set_index([*ids, j]))
        used += labels
    long, rest = pd.concat(pieces, axis=1, sort=False), df[df._columns.difference(used)]
    if len(ids) == 1:
        return rest.merge(long.reset_index(), on=ids, how="right").set_index([*ids, j])
    return rest.merge(long.reset_index(), on=ids).set_index([*ids, j])


def explode_column(column: Any) -> Any:
    """The items of a column's lists, and how many each row gives."""
    if column.kind != "O":
        return column, np.ones(len(column), "int64")
    rows = [(list(value) or [nan]) if is_list_like(value) else [value] for value in column.tolist()]
    items = Plain(object_array([item for row in rows for item in row]))
    return column_of_array(items.data), np.array([len(row) for row in rows], "int64")


def explode_frame(frame: Any, column: Any) -> Any:
    if not (is_scalar(column) or isinstance(column, (tuple, list))):
        raise ValueError("column must be a scalar, tuple, or list thereof")
    labels = listed(column)
    if not labels or len(set(labels)) < len(labels):
        raise ValueError("column must be unique" if labels else "column must be nonempty")
    exploded = {label: explode_column(frame[label]._column) for label in labels}
    counts = exploded[labels[0]][1]
    if any((other != counts).any() for _, other in exploded.values()):
        raise ValueError("columns must have matching element counts")
    return frame._take_rows(np.arange(len(frame)).repeat(counts))._map_labelled(
        lambda label, repeated: exploded[label][0] if label in exploded else repeated
    )


def _flags(series: Any, prefix: Any, separator: Any, dummy_na: Any, drop_first: Any, dtype: Any) -> Any:
    from _pandas_multi_index import level_of

    codes, labels = level_of(series._column)
    if series._column.kind == "O" and labels._column.kind == "f":
        # Integers among floats keep their type.
        uniques = series._column.factorize(True)[1]
        labels = labels if all(isinstance(value, float) for value in uniques.tolist()) else index_of(uniques)
    if dummy_na:
        codes, labels = (
            np.where(codes < 0, len(labels), codes),
            index_of(labels._column.take_or_missing(np.concatenate([np.arange(len(labels)), [-1]]))),
        )
    if dtype is None:
        dtype = "boolean" if series._column.kind == "T" and series._column.na_value is pd.NA else bool
    data = [Plain(codes == number).astype(dtype) for number in range(bool(drop_first), len(labels))]
    labels = labels[int(bool(drop_first)) :] if len(labels) else default_index(0)
    return new_frame(
        data, labels if prefix is None else as_index([f"{prefix}{separator}{label}" for label in labels]), series._index
    )


def get_dummies(
    data: Any,
    prefix: Any = None,
    prefix_sep: Any = "_",
    dummy_na: Any = False,
    columns: Any = None,
    sparse: Any = False,
    drop_first: Any = False,
    dtype: Any = None,
) -> Any:
    """A column of flags for each distinct value."""
    if sparse:
        raise unsupported("get_dummies with sparse=True")
    if dtype is not None and column_kind(pandas_dtype(dtype)) == "O":
        raise ValueError("dtype=object is not a valid dtype for get_dummies")
    if not isinstance(data, DataFrame):
        return _flags(pd.Series(data), prefix, prefix_sep, dummy_na, drop_first, dtype)
    if columns is not None and not is_list_like(columns):
        raise TypeError("Input must be a list-like for parameter `columns`")
    labels = (
        [label for label, column in zip(data._columns, data._data, strict=True) if column.kind in "OTC"]
        if columns is None
        else list(columns)
    )

    def for_each(given: Any, what: Any) -> Any:
        if isinstance(given, dict):
            return [given[label] for label in labels]
        if is_list_like(given) and len(given) != len(labels):
            raise ValueError(
                f"Length of '{what}' ({len(given)}) did not match the length of the columns being encoded "
                f"({len(labels)})."
            )
        return list(given) if is_list_like(given) else [given] * len(labels)

    prefixes, separators = labels if prefix is None else for_each(prefix, "prefix"), for_each(prefix_sep, "prefix_sep")
    pieces = [
        _flags(series, start, separator, dummy_na, drop_first, dtype)
        for (_, series), start, separator in zip(data[labels].items(), prefixes, separators, strict=True)
    ]
    return pd.concat([data.drop(columns=labels), *pieces], axis=1, sort=False)


def from_dummies(data: Any, sep: Any = None, default_category: Any = None) -> Any:
    """The reverse of `get_dummies`."""
    if not isinstance(data, DataFrame):
        raise TypeError(f"Expected 'data' to be a 'DataFrame'; Received 'data' of type: {type(data).__name__}")
    if data.isna().any(axis=None):
        raise ValueError(f"Dummy DataFrame contains NA value in column: '{data.isna().any().idxmax()}'")
    if not data.isin([0, 1]).all(axis=None):
        raise TypeError("Passed DataFrame contains non-dummy data")
    families: dict[str, Any] = {}
    for label in data._columns:
        if sep is not None and sep not in label:
            raise ValueError(f"Separator not specified for column: {label}")
        families.setdefault("" if sep is None else label.split(sep)[0], []).append(label)
    result = {}
    for prefix, labels in families.items():
        flags = data[labels].to_numpy().astype(bool)
        counts = flags.sum(axis=1)
        if (counts > 1).any():
            raise ValueError(
                f"Dummy DataFrame contains multi-assignment(s); First instance in row: {data._index[counts.argmax()]}"
            )
        if default_category is None and not counts.all():
            raise ValueError(
                f"Dummy DataFrame contains unassigned value(s); First instance in row: {data._index[counts.argmin()]}"
            )
        values = [label if sep is None else label[len(prefix + sep) :] for label in labels]
        values.append(default_category[prefix] if isinstance(default_category, dict) else default_category)
        result[prefix] = [values[place] for place in np.where(counts > 0, flags.argmax(axis=1), -1).tolist()]
    return DataFrame(result, data._index, index_of_labels(list(result)))
