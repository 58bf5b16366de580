"""`stack` and `unstack`, which move levels between the rows and the columns."""

from _pandas_build import column_of_array, concat_columns, missing_column, take_filling
from _pandas_frame import new_frame
from _pandas_keys import combine_codes, number_keys, row_codes
from _pandas_multi_index import MultiIndex, new_multi_index, side_by_side
from _pandas_series import new_series
from _pandas_support import NO_DEFAULT, by_number, is_list_like, np, pd, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _distinct_labels(index: Any, numbers: Any, sort: Any) -> Any:
    """The number of each row's labels at some levels, and those labels. They are sorted as the levels are."""
    keys = combine_codes(
        [index._codes[number] + 1 for number in numbers], [len(index._levels[number]) + 1 for number in numbers]
    )
    codes, firsts = number_keys(keys, sort)
    labels, level = index._select(firsts)._keep_levels(numbers), index._levels[numbers[0]]
    # The level itself has the frequency.
    has_freq = len(numbers) == 1 and getattr(level, "freq", None) is not None and level.equals(labels)
    return codes, level._named(labels._name_list()) if has_freq else labels


def unstack(table: Any, level: Any, fill_value: Any, sort: Any) -> Any:
    index = table._index
    if not isinstance(index, MultiIndex):
        if table.ndim == 1:
            raise ValueError(f"index must be a MultiIndex to unstack, {type(index)} was passed")
        return stack(table.T, -1, NO_DEFAULT, NO_DEFAULT, True)
    index = index.remove_unused_levels()
    moved = index._level_numbers(level)
    kept = [number for number in range(index.nlevels) if number not in moved]
    if len(moved) > 1 and table.ndim == 2 and table._columns.nlevels > 1:
        # Below several levels of columns, the levels move one at a time, which makes every combination of them.
        for done, number in enumerate(moved):
            table = unstack(
                table, by_number([number - sum(other < number for other in moved[:done])]), fill_value, sort
            )
        return table
    if not kept:
        if table.ndim == 1:
            raise ValueError(f"index must be a MultiIndex to unstack, {pd.Index} was passed")
        return stack(table.T, by_number(moved), NO_DEFAULT, NO_DEFAULT, True)
    rows, row_labels = _distinct_labels(index, kept, sort)
    places, labels = _distinct_labels(index, moved, sort and len(moved) == 1)
    positions = np.full((len(labels), len(row_labels)), -1)
    positions[places, rows] = np.arange(len(index))
    if np.count_nonzero(positions >= 0) < len(index):
        raise ValueError("Index contains duplicate entries, cannot reshape")
    data, height = [], len(row_labels)
    for column in table._column_list():
        whole = take_filling(column, positions.ravel(), fill_value, strict=column.kind in "TMm")
        data += [whole.select(slice(number * height, (number + 1) * height)) for number in range(len(labels))]
    if table.ndim == 2:
        width = len(table._data)
        labels = _below(
            table._columns,
            as_levels(labels, keeps_missing=not (index._codes[moved[0]] < 0).any()),
            np.arange(width).repeat(len(labels)),
            np.arange(width * len(labels)) % max(len(labels), 1),
        )
    return new_frame(data, labels, row_labels)


def as_levels(index: Any, keeps_missing: bool = True) -> Any:
    """An index as a MultiIndex whose level keeps the labels in their order."""
    if isinstance(index, MultiIndex):
        return index
    codes, level = index.factorize(use_na_sentinel=not keeps_missing)
    return new_multi_index([level], [codes], [index._name])


def _below(outer: Any, inner: Any, outer_rows: Any, inner_rows: Any) -> Any:
    return side_by_side(as_levels(outer)._select(outer_rows), as_levels(inner)._select(inner_rows))


def in_one_array(frame: Any) -> Any:
    """Nullable numbers beside another dtype become objects, as they do in `to_numpy`."""
    is_mixed = any(column.kind == "N" for column in frame._data) and len({str(each.dtype) for each in frame._data}) > 1
    return frame.astype(object) if is_mixed else frame


def stack(frame: Any, level: Any, dropna: Any, sort: Any, future_stack: Any) -> Any:
    if not future_stack:
        result = stack(frame, level, NO_DEFAULT, NO_DEFAULT, True)
        if frame._columns.nlevels > 1 and sort is not False:
            raise unsupported("stack with future_stack=False on several levels of columns")
        return result.dropna(how="all") if dropna else result
    for name, value in (("dropna", dropna), ("sort", sort)):
        if value is not NO_DEFAULT:
            advice = (
                "does not introduce rows of NA values"
                if name == "dropna"
                else "does not sort; call sort_index() on the result"
            )
            raise ValueError(
                f"{name} must be unspecified as the new implementation {advice}. This argument will be "
                "removed in a future version of pandas."
            )
    columns = frame._columns
    moved = columns._level_numbers(list(level) if is_list_like(level) else level)
    if len(set(moved)) < len(moved):
        raise ValueError(f"level should not contain duplicate values: {level}")
    kept = [number for number in range(columns.nlevels) if number not in moved]
    if not columns.is_unique:
        raise ValueError("Columns with duplicate values are not supported in stack")
    if not kept:
        labels, parts = columns._keep_levels(moved), [in_one_array(frame)._data]
    else:
        levels = columns._level_columns()
        places, firsts = row_codes([levels[number] for number in moved])
        targets, target_firsts = row_codes([levels[number] for number in kept])
        labels, parts = columns._select(firsts)._keep_levels(moved), [[None] * len(firsts) for _ in target_firsts]
        for column, place, target in zip(frame._data, places.tolist(), targets.tolist(), strict=True):
            parts[target][place] = column
    length, width = len(frame), len(labels)
    rows, places = np.arange(length).repeat(width), np.arange(length * width) % max(width, 1)
    data = []
    for part in parts:
        like = next((column for column in part if column is not None), None)
        filled = [missing_column(length, like) if column is None else column for column in part]
        data.append(concat_columns(filled).take(places * length + rows) if filled else missing_column(0))
    if not kept and data[0].kind == "O" and any(column.kind != "O" for column in frame._data):
        data = [column_of_array(data[0].data)]
    elif not kept and not length and data[0].kind == "T" and any(column.kind != "T" for column in frame._data):
        data = [data[0].astype(object)]
    index = _below(frame._index, labels, rows, places)
    return (
        new_frame(data, columns._select(target_firsts)._keep_levels(kept), index)
        if kept
        else new_series(data[0], index)
    )
