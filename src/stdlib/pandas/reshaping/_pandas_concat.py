"""`concat`."""

from _pandas_build import concat_columns, missing_column, stack_columns
from _pandas_frame import DataFrame, new_frame
from _pandas_index import as_index, default_index, index_of_labels
from _pandas_index_lookup import shared_names
from _pandas_index_methods import append_indexes
from _pandas_series import Series, new_series
from _pandas_support import NO_DEFAULT, is_list_like, np, pd, unsupported
from _pandas_table import joined_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["concat"]


def _other_axis(indexes: Any, join: Any, sort: Any) -> Any:
    """The labels of the axis that is not joined end to end."""
    result = indexes[0]
    # Times are sorted unless `sort` is False, which also finds their frequency.
    sorts_times = sort is not False and all(isinstance(index, pd.DatetimeIndex) for index in indexes)
    for index in indexes[1:]:
        if index is result or index.equals(result):
            result = result if index._name_list() == result._name_list() else result._named(shared_names(result, index))
        elif join == "inner":
            result = result.intersection(index)
        elif not len(index) or not len(result):
            filled = result if len(result) else index
            is_alike = result.nlevels == index.nlevels
            result = filled._named(shared_names(result, index) if is_alike else [None] * filled.nlevels)
        elif type(index) is pd.RangeIndex and not result.is_unique and index.isin(result).all():
            # The rows of a range are repeated for labels that are.
            continue
        elif type(result) is pd.RangeIndex and index.is_monotonic_increasing and result.equals(index.unique()):
            result = index
        else:
            result = result.unique().union(index.unique(), sort=None if sorts_times else False)
    is_unsorted = sort is True or (sorts_times and join == "outer" and result is not indexes[0])
    if not is_unsorted or result.is_monotonic_increasing:
        return result
    # Numbers come before strings, as in a union.
    is_mixed = result.dtype == object and all(isinstance(label, (int, float, str)) for label in result)
    return result._set_result(result, result, None) if is_mixed else result.sort_values()


def keyed_index(keys: Any, indexes: Any, names: Any = None) -> Any:
    """The labels of several indexes end to end, each below its key."""
    from _pandas_multi_index import levels_and_codes, new_multi_index

    inner = append_indexes(indexes)
    if len({index.nlevels for index in indexes}) > 1:
        raise AssertionError("Cannot concat indices that do not have the same number of levels")
    sizes = np.array([len(index) for index in indexes], "int64")
    if keys.nlevels == 1:
        codes, level = keys.factorize(use_na_sentinel=False)
        outer_levels, outer_codes = [level], [codes]
    else:
        outer_levels, outer_codes = levels_and_codes(keys)
    if inner.nlevels == 1 and all(index.equals(indexes[0]) for index in indexes):
        inner = inner._named(indexes[0]._name_list())
        codes, level = indexes[0].factorize()
        # Equal labels may be of several dtypes, and then the level has the one that they share.
        level = level if level.dtype == inner.dtype else inner.factorize()[1]
        levels, all_codes = [level], [np.tile(codes, len(indexes))]
    else:
        levels, all_codes = levels_and_codes(inner)
    names = keys._name_list() if names is None else list(names)
    names = names + inner._name_list() if len(names) == keys.nlevels else names
    if len(names) != keys.nlevels + inner.nlevels:
        raise ValueError("Length of names must match number of levels in MultiIndex.")
    return new_multi_index(outer_levels + levels, [codes.repeat(sizes) for codes in outer_codes] + all_codes, names)


def _tables_and_keys(objs: Any, keys: Any) -> Any:
    if isinstance(objs, (Series, DataFrame)) or not is_list_like(objs):
        raise TypeError(
            "first argument must be an iterable of pandas objects, "
            f'you passed an object of type "{type(objs).__name__}"'
        )
    if hasattr(objs, "keys"):
        keys = list(objs.keys() if keys is None else keys)
        objs = [objs[key] for key in keys]
    objs = list(objs)
    if not objs:
        raise ValueError("No objects to concatenate")
    if keys is not None:
        keys = (
            as_index(keys)
            if isinstance(keys, pd.Index)
            else index_of_labels(list(keys) if is_list_like(keys) else pd.Index(keys))
        )
        if len(keys) != len(objs):
            raise ValueError(
                f"The length of the keys ({len(keys)}) must match the length of the objects to concatenate "
                f"({len(objs)})"
            )
        keys = keys if all(table is not None for table in objs) else keys[[table is not None for table in objs]]
    tables = [table for table in objs if table is not None]
    if not tables:
        raise ValueError("All objects passed were None")
    for table in tables:
        if not isinstance(table, (Series, DataFrame)):
            raise TypeError(
                f"cannot concatenate object of type '{type(table)}'; only Series and DataFrame objs are valid"
            )
    return tables, keys


def _is_same(name: Any, other: Any) -> Any:
    return name is other or (name is not pd.NA and other is not pd.NA and name == other)


def concat(
    objs: Any,
    *,
    axis: Any = 0,
    join: Any = "outer",
    ignore_index: bool = False,
    keys: Any = None,
    levels: Any = None,
    names: Any = None,
    verify_integrity: Any = False,
    sort: Any = NO_DEFAULT,
    copy: Any = NO_DEFAULT,
    union_categories: Any = False,
) -> Any:
    """Joins tables end to end, or with `axis=1` side by side."""
    if join not in ("outer", "inner"):
        raise ValueError("Only can inner (intersect) or outer (union) join the other axis")
    if levels is not None or union_categories:
        raise unsupported("concat with `levels` or `union_categories`")
    if ignore_index and keys is not None:
        raise ValueError(f"Cannot set {ignore_index=} and specify keys. Either should be used.")
    if axis not in (0, 1, "index", "rows", "columns"):
        raise ValueError(f"No axis named {axis} for object type DataFrame")
    tables, keys = _tables_and_keys(objs, keys)
    sources = tables
    if keys is None and names is None and join == "outer" and all(table.ndim == 2 for table in tables):
        # A frame with no rows and no columns, as a loop starts from, counts for nothing.
        tables = [table for table in tables if table.shape != (0, 0)] or tables
    axis = int(axis in (1, "columns"))
    all_series = all(table.ndim == 1 for table in tables)
    if axis or not all_series:
        tables = _as_frames(tables, axis)
    indexes = [table._axis(axis) for table in tables]
    if ignore_index:
        labels = default_index(sum(map(len, indexes)))
    elif keys is None:
        labels = append_indexes(indexes)
        # Below labels of one level, even none, those of several are tuples.
        labels = labels.to_flat_index() if indexes[0].nlevels == 1 < labels.nlevels else labels
    elif axis and all_series:
        labels = keys if names is None else keys.set_names(names)
    else:
        labels = keyed_index(keys, indexes, names)
    if verify_integrity and not labels.is_unique:
        raise ValueError(f"Indexes have overlapping values: {labels[labels.duplicated()].unique()}")
    if all_series and not axis:
        name = tables[0]._name if all(_is_same(table._name, tables[0]._name) for table in tables) else None
        return joined_from(new_series(concat_columns([table._column for table in tables]), labels, name), sources)
    shared = _other_axis([table._axis(1 - axis) for table in tables], join, sort)
    if not axis:
        return joined_from(new_frame(_stacked(tables, shared), shared, labels), sources)
    data = []
    for table in tables:
        if all_series and not table._index.is_unique and not table._index.equals(shared):
            raise ValueError("cannot reindex on an axis with duplicate labels")
        data += (
            table._data
            if table._index.equals(shared)
            else table._reindexed(0, shared, table._index.get_indexer(shared))._data
        )
    return joined_from(new_frame(data, labels, shared), sources)


def _as_frames(tables: Any, axis: Any) -> Any:
    frames, unnamed = [], 0
    for table in tables:
        if table.ndim == 1 and table._name is None:
            table = table.to_frame()._with_axis(1, pd.RangeIndex(unnamed, unnamed + 1))
            unnamed += axis
        frames.append(table.to_frame() if table.ndim == 1 else table)
    return frames


def _stacked(frames: Any, labels: Any) -> Any:
    places = [
        range(len(labels)) if frame._columns.equals(labels) else frame._columns.get_indexer(labels).tolist()
        for frame in frames
    ]
    data = []
    for number in range(len(labels)):
        parts = [
            frame._data[found[number]] if found[number] >= 0 else None
            for frame, found in zip(frames, places, strict=True)
        ]
        like = next(part for part in parts if part is not None)
        data.append(
            stack_columns(
                [
                    missing_column(len(frame) or 1, like).select(slice(len(frame))) if part is None else part
                    for frame, part in zip(frames, parts, strict=True)
                ]
            )
        )
    return data
