"""`value_counts` of a grouped table."""

from _pandas_column import Plain, renumber
from _pandas_grouping import combined_grouping, level_for
from _pandas_index import index_of
from _pandas_keys import combine_codes, number_keys, order_of
from _pandas_multi_index import new_multi_index
from _pandas_series import new_series
from _pandas_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _key_levels(groups: Any) -> Any:
    """Each row's code for each key, with the key's level."""
    codes, index = groups._grouping.codes, groups._grouping.index
    if index.nlevels == 1:
        return [(codes, index_of(index._column))]
    pairs = [level_for(column, None, groups._sort, groups._observed, False) for column in index._level_columns()]
    return [(np.append(places, -1).take(codes), level) for places, level in pairs]


def _keys_at(index: Any, numbers: Any) -> Any:
    """One number for each row of an index, which sorts as the places of its labels in these levels do."""
    places = [np.where(index._codes[at] < 0, index._levels[at].isna().argmax(), index._codes[at]) for at in numbers]
    return combine_codes(places, [len(index._levels[at]) for at in numbers])


def _by_keys(index: Any, rows: Any, keys: Any) -> Any:
    """Sorts rows of an index by some levels. By a single one, pandas uses a sort that is not stable."""
    if len(keys) == 1:
        return rows.take(order_of(index._level_columns()[keys[0]].take(rows), kind="quicksort"))
    return rows.take(_keys_at(index, keys).take(rows).argsort(kind="stable")) if keys else rows


def _sorted_combinations(index: Any, keys: Any, complete: Any) -> Any:
    """The order of the combinations when groups are sorted, which decides that of equal counts."""
    rows, others = np.arange(len(index)), [at for at in range(index.nlevels) if at not in complete]
    if complete and others:
        # Each combination of the other values is followed by all the categories.
        codes, firsts = number_keys(_keys_at(index, others), False)
        order = codes.take(_by_keys(index, firsts, [at for at in keys if at in others]))
        rows = np.lexsort([_keys_at(index, complete), renumber(codes, order, len(order))])
    return _by_keys(index, rows, keys)


def _counted_level(level: Any, codes: Any) -> Any:
    """A level of counted values and its codes. Categories are in their order, and have no missing value."""
    if level._column.kind != "C":
        return level, codes
    order = order_of(level._column)[: len(level._column.labels)]
    return level._select(order), renumber(codes, order, len(level))


def count_values(groups: Any, columns: Any, names: Any, normalize: Any, sort: Any, ascending: Any, dropna: Any) -> Any:
    keys = _key_levels(groups)
    counted = [at for at, name in enumerate(names) if name not in groups._keys]
    columns, names = [columns[at] for at in counted], [names[at] for at in counted]
    pairs = keys + [level_for(column, None, False, False, dropna) for column in columns]
    levels, names = [level for _, level in pairs], [*groups._grouping.index._name_list(), *names]
    complete = [
        at for at, level in enumerate(levels) if level._column.kind == "C" and (at >= len(keys) or not groups._observed)
    ]
    found = combined_grouping([codes for codes, _ in pairs], levels, names, False, complete)
    index, counts, key_numbers = found.index, found.sizes, list(range(len(keys)))
    order, owners = np.arange(len(counts)), counts
    if len(counts):
        owners = number_keys(_keys_at(index, key_numbers), True)[0]
        order = _sorted_combinations(index, key_numbers, complete) if groups._sort else order
        if sort:
            order = order.take((counts if ascending else -counts).take(order).argsort(kind="stable"))
        if groups._sort:
            order = order.take(owners.take(order).argsort(kind="stable"))
    values = counts / np.maximum(np.bincount(owners, counts).take(owners), 1) if normalize else counts
    codes = [part.take(order) for part in index._codes]
    for at in range(len(keys), len(levels)):
        levels[at], codes[at] = _counted_level(levels[at], codes[at])
    column = Plain(values.take(order))
    if any(each.kind == "N" for each in columns) and groups.ndim == 1:
        column = column.astype("Float64" if normalize else "Int64")
    index = new_multi_index(levels, codes, names)
    index = index._keep_levels([0]) if len(levels) == 1 else index._with_sorted_levels() if groups._sort else index
    result = groups._table._heir(new_series(column, index, "proportion" if normalize else "count"))
    return result if groups._as_index else result.reset_index(allow_duplicates=len(set(names)) < len(names))
