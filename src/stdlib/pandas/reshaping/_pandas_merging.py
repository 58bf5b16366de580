"""`merge` and `DataFrame.join`."""

from _pandas_build import Labelled, make_column
from _pandas_dtypes import same_dtype
from _pandas_errors import MergeError
from _pandas_frame import DataFrame, new_frame
from _pandas_index import default_index, index_of_columns, index_of_labels
from _pandas_keys import coalesce, duplicated, join_positions
from _pandas_support import NO_DEFAULT, is_list_like, np, pd
from _pandas_table import joined_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["merge"]

_CARDINALITIES = {"1:1": "one_to_one", "1:m": "one_to_many", "m:1": "many_to_one", "m:m": "many_to_many"}


def as_frame(table: Any) -> Any:
    if isinstance(table, DataFrame):
        return table
    if not isinstance(table, pd.Series):
        raise TypeError(f"Can only merge Series or DataFrame objects, a {type(table)} was passed")
    if table._name is None:
        raise ValueError("Cannot merge a Series without a name")
    return table.to_frame()


def key_list(keys: Any) -> Any:
    return None if keys is None else list(keys) if isinstance(keys, (list, tuple)) else [keys]


class Side:
    """One table of a merge, its key columns, and their labels. A key that is not a label has None."""

    def __init__(self, frame: Any, keys: Any) -> None:
        self.frame, self.uses_index = frame, keys is None
        if keys is not None and frame._columns.nlevels > 1:
            # "a" names the column ("a", "").
            blanks = ("",) * (frame._columns.nlevels - 1)
            keys = [
                (key, *blanks) if isinstance(key, str) and (key, *blanks) in frame._columns else key for key in keys
            ]
        if keys is None:
            self.columns, self.labels = frame._index._level_columns(), [None] * frame._index.nlevels
        else:
            self.labels = [None if isinstance(key, (Labelled, np.ndarray, list)) else key for key in keys]
            self.columns = [
                make_column(key) if label is None else frame._key_column(label)
                for key, label in zip(keys, self.labels, strict=True)
            ]
            for key, column in zip(keys, self.columns, strict=True):
                if len(column) != len(frame):
                    raise KeyError(key)

    def has_column(self, label: Any) -> Any:
        return label is not None and label in self.frame._columns

    def loosen_key(self, number: int) -> None:
        column, label = self.columns[number], self.labels[number]
        if self.has_column(label):
            loose = self.columns[number] = column.decoded() if column.kind == "C" else column.astype(object)
            self.frame = self.frame._map_labelled(lambda each, old: loose if each == label else old)


def sides_of(left: Any, right: Any, on: Any, left_on: Any, right_on: Any, left_index: Any, right_index: Any) -> Any:
    on, left_on, right_on = key_list(on), key_list(left_on), key_list(right_on)
    if on is not None:
        if left_on is not None or right_on is not None:
            raise MergeError('Can only pass argument "on" OR "left_on" and "right_on", not a combination of both.')
        if left_index or right_index:
            raise MergeError(
                'Can only pass argument "on" OR "left_index" and "right_index", not a combination of both.'
            )
        left_on = right_on = on
    elif left_on is None and right_on is None and not left_index and not right_index:
        left_on = right_on = left._columns.intersection(right._columns).tolist()
        if not left_on:
            raise MergeError(
                "No common columns to perform merge on. Merge options: left_on=None, right_on=None, "
                "left_index=False, right_index=False"
            )
    for name, keys, uses_index in (("left", left_on, left_index), ("right", right_on, right_index)):
        if keys is not None and uses_index:
            raise MergeError(f'Can only pass argument "{name}_on" OR "{name}_index" not both.')
        if keys is None and not uses_index:
            raise MergeError(f'Must pass "{name}_on" OR "{name}_index".')
    second, first = Side(right, right_on), Side(left, left_on)
    if len(first.columns) != len(second.columns) and not (left_index and right_index):
        raise ValueError(
            'len(left_on) must equal the number of levels in the index of "right"'
            if right_index
            else "len(right_on) must equal len(left_on)"
        )
    return first, second


def _check_comparable(first: Any, second: Any, label: Any) -> None:
    def family(column: Any) -> Any:
        if column.kind == "O":
            return (
                "text"
                if all(isinstance(value, str) for value in column.dropna().tolist()) and len(column.dropna())
                else "objects"
            )
        if column.kind in "MmP":
            return f"time {column.kind} {isinstance(column.dtype, np.dtype)}"
        return "text" if column.kind == "T" else "numbers" if column.kind in "iufN" else "objects"

    families = {family(first), family(second)}
    if len(families) > 1 and ("objects" not in families or any(name.startswith("time") for name in families)):
        raise ValueError(
            f"You are trying to merge on {first.dtype} and {second.dtype} columns for key '{label}'. If you "
            "wish to proceed you should use pd.concat"
        )


def _reconcile_keys(first: Any, second: Any) -> None:
    """Refuses keys that cannot be compared. A left key of another dtype becomes objects, or a category its values."""
    for number, (mine, theirs) in enumerate(zip(first.columns, second.columns, strict=True)):
        if bool(len(mine)) != bool(len(theirs)) or same_dtype(mine.dtype, theirs.dtype):
            continue
        label = first.labels[number]
        _check_comparable(mine, theirs, second.labels[number] if label is None else label)
        kinds = {mine.dtype.kind, theirs.dtype.kind}
        if mine.kind == "M" == theirs.kind and getattr(mine.dtype, "tz", None) is not None:
            # A key that only the right side has is shown in the zone of the left.
            second.columns[number] = pd.Series(theirs).dt.tz_convert(mine.dtype.tz)._column
        elif not (kinds <= {"i", "u", "f"} or kinds in ({"b"}, {"M"}, {"m"})):
            first.loosen_key(number)
            if theirs.kind == "N" and theirs.dtype.kind in "iu" and theirs.isna().any():
                second.columns[number] = theirs.astype("float64")


def _repeated_keys(side: Any, name: str) -> str:
    """The part of an error that shows the first keys that a side has again, if it has any."""
    rows = duplicated(side.columns).nonzero()[0][:5]
    if not len(rows):
        return ""
    labels = side.frame._index._name_list() if side.uses_index else side.labels
    keys = new_frame(
        [column.take(rows) for column in side.columns],
        index_of_labels([number if label is None else label for number, label in enumerate(labels)]),
        default_index(len(rows)),
    )
    return f"\nDuplicates in {name}:\n {keys.to_string(index=False)} ..."


def _validate(first: Any, second: Any, validate: Any) -> None:
    wanted = _CARDINALITIES.get(validate, validate)
    if wanted not in _CARDINALITIES.values():
        choices = "".join(f'\n- "{name}"' for name in [*_CARDINALITIES, *_CARDINALITIES.values()])
        raise ValueError(f'"{validate}" is not a valid argument. Valid arguments are:{choices}')
    left = _repeated_keys(first, "left") if wanted.startswith("one") else ""
    right = _repeated_keys(second, "right") if wanted.endswith("one") else ""
    if left or right:
        where = "either left or right" if left and right else "left" if left else "right"
        end = "." if left and right else "\n" if wanted == "many_to_one" else ""
        raise MergeError(
            f"Merge keys are not unique in {where} dataset; not a {wanted.replace('_', '-')} merge{end}{left}{right}"
        )


def _suffixed(left: Any, right: Any, suffixes: Any) -> Any:
    if not is_list_like(suffixes, allow_sets=False) or isinstance(suffixes, dict):
        raise TypeError(
            f"Passing 'suffixes' as a {type(suffixes)}, is not supported. Provide 'suffixes' as a tuple instead."
        )
    shared = set(left) & set(right)
    if not shared:
        return left + right
    left_suffix, right_suffix = suffixes
    if not left_suffix and not right_suffix:
        raise ValueError(
            f"columns overlap but no suffix specified: {pd.Index([label for label in left if label in shared])}"
        )

    def renamed(label: Any, suffix: Any) -> Any:
        if label not in shared or suffix is None:
            return label
        return (f"{label[0]}{suffix}", *label[1:]) if isinstance(label, tuple) else f"{label}{suffix}"

    labels = [renamed(label, left_suffix) for label in left] + [renamed(label, right_suffix) for label in right]
    repeated = {label for label in labels if labels.count(label) > max(1, left.count(label), right.count(label))}
    if repeated and len(set(left)) == len(left) and len(set(right)) == len(right):
        raise MergeError(f"Passing 'suffixes' which cause duplicate columns {repeated} is not allowed.")
    return labels


def _rows_of(frame: Any, positions: Any) -> Any:
    """The columns at these rows. Those of a side whose rows all stay in place are shared, not copied."""
    if len(positions) == len(frame) and (positions == np.arange(len(frame))).all():
        return list(frame._data)
    if not len(positions) or positions.min() >= 0:
        return [column.take(positions) for column in frame._data]
    return [column.take_or_missing(positions) for column in frame._data]


def _labels_at(index: Any, positions: Any, keys: Any) -> Any:
    """The labels of the side that gave columns as keys. Against a MultiIndex, pandas takes -1 as the last row."""
    has_gaps = len(positions) and positions.min() < 0
    return index._take_or_missing(positions) if has_gaps and keys.nlevels == 1 else index._select(positions)


def assemble(first: Any, second: Any, rows: Any, found: Any, suffixes: Any, index: Any = None) -> Any:
    """The result of a merge, from the positions of its rows in each side."""
    left, right = first.frame, second.frame
    if left._columns.nlevels != right._columns.nlevels:
        raise MergeError(
            f"Not allowed to merge between different levels. ({left._columns.nlevels} levels on the left, "
            f"{right._columns.nlevels} on the right)"
        )
    pairs = list(zip(first.labels, second.labels, first.columns, second.columns, strict=True)) if index is None else []
    dropped = [theirs for mine, theirs, _, _ in pairs if mine == theirs and second.has_column(theirs)]
    right = (
        right._take_columns(np.array([label not in dropped for label in right._columns.tolist()], bool))
        if dropped
        else right
    )
    left_labels, right_labels = left._columns.tolist(), right._columns.tolist()
    labels, data = _suffixed(left_labels, right_labels, suffixes), _rows_of(left, rows) + _rows_of(right, found)
    levels = {}
    for number, (mine, theirs, left_key, right_key) in enumerate(pairs):
        if mine is not None and theirs is not None and mine != theirs:
            continue
        label = theirs if mine is None else mine
        # A key whose column has gained a suffix comes again under its own label.
        if first.has_column(mine) and mine in labels and (not len(rows) or rows.min() >= 0):
            continue
        keys = coalesce(left_key, rows, right_key, found)
        if first.has_column(mine) and mine in labels:
            data[left_labels.index(mine)] = keys
        elif mine is None and second.has_column(theirs) and theirs in labels:
            data[len(left_labels) + right_labels.index(theirs)] = keys
        elif label is not None and not first.has_column(mine) and not second.has_column(theirs):
            levels[label] = keys
        elif not first.has_column(mine) or mine not in labels:
            labels, data = (
                [*labels[:number], f"key_{number}" if label is None else label, *labels[number:]],
                [*data[:number], keys, *data[number:]],
            )
            left_labels.insert(number, None)
    if index is None:
        if first.uses_index and not len(right):
            index = left._index._select(rows)
        elif second.uses_index and not len(left):
            index = right._index._select(found)
        elif second.uses_index:
            index = _labels_at(left._index, rows, right._index)
        elif first.uses_index:
            index = _labels_at(right._index, found, left._index)
        else:
            index = index_of_columns(list(levels.values()), list(levels)) if levels else default_index(len(rows))
    names = left._columns._name_list()
    return new_frame(
        data, index_of_labels(labels, names if names == right._columns._name_list() else [None] * len(names)), index
    )


def merge(
    left: Any,
    right: Any,
    how: Any = "inner",
    on: Any = None,
    left_on: Any = None,
    right_on: Any = None,
    left_index: Any = False,
    right_index: Any = False,
    sort: Any = False,
    suffixes: Any = ("_x", "_y"),
    copy: Any = NO_DEFAULT,
    indicator: Any = False,
    validate: Any = None,
) -> Any:
    """Joins the rows of two tables that have equal keys."""
    left, right, index = as_frame(left), as_frame(right), None
    if how not in ("left", "right", "inner", "outer", "cross", "left_anti", "right_anti"):
        raise ValueError(
            f"'{how}' is not a valid Merge type: left, right, inner, outer, left_anti, right_anti, cross, asof"
        )
    if how == "cross":
        if on is not None or left_on is not None or right_on is not None or left_index or right_index:
            raise MergeError("Can not pass on, right_on, left_on or set right_index=True or left_index=True")
        first, second = Side(left, []), Side(right, [])
        rows, found = np.arange(len(left)).repeat(len(right)), np.arange(len(left) * len(right)) % max(len(right), 1)
    else:
        first, second = sides_of(left, right, on, left_on, right_on, left_index, right_index)
        if validate is not None:
            _validate(first, second, validate)
        if left_index and right_index:
            index, rows, found = left._index._join(right._index, how.removesuffix("_anti"), None, sort)
            rows, found = (np.arange(len(index)) if positions is None else positions for positions in (rows, found))
        else:
            # The left keys as they were given match the same rows, and sooner than objects do.
            keys = list(first.columns)
            _reconcile_keys(first, second)
            rows, found = join_positions(keys, second.columns, how.removesuffix("_anti"), sort)
    result = joined_from(assemble(first, second, rows, found, suffixes, index), [left, right])
    if indicator:
        label = indicator if isinstance(indicator, str) else "_merge"
        if label in result._columns:
            raise ValueError("Cannot use name of an existing column for indicator column")
        result[label] = pd.Categorical.from_codes(
            np.where(found < 0, 0, np.where(rows < 0, 1, 2)), ["left_only", "right_only", "both"]
        )
    if how.endswith("_anti"):
        return result._take_rows((found if how == "left_anti" else rows) < 0)
    return result


def join(frame: Any, other: Any, on: Any, how: Any, suffixes: Any, sort: Any, validate: Any) -> Any:
    if isinstance(other, pd.Series) and other._name is None:
        raise ValueError("Other Series must have a name")
    if isinstance(other, (pd.Series, DataFrame)):
        if how == "cross":
            return merge(frame, other, how, on, suffixes=suffixes, sort=sort, validate=validate)
        return merge(
            frame,
            other,
            how,
            left_on=on,
            left_index=on is None,
            right_index=True,
            suffixes=suffixes,
            sort=sort,
            validate=validate,
        )
    if on is not None:
        raise ValueError("Joining multiple DataFrames only supported for joining on index")
    if any(suffixes):
        raise ValueError("Suffixes not supported when joining multiple DataFrames")
    tables = [frame, *other]
    if not all(table._index.is_unique for table in tables):
        for table in tables[1:]:
            frame = merge(frame, table, how, left_index=True, right_index=True, sort=sort, validate=validate)
        return frame
    result = pd.concat(
        tables, axis=1, join="inner" if how == "inner" else "outer", verify_integrity=True, sort=sort or how == "outer"
    )
    if how in ("left", "right"):
        labels = tables[0 if how == "left" else -1]._index
        return result.reindex(labels.sort_values() if sort else labels)
    return result
