"""The methods of Series and DataFrame that work on labels: renaming, dropping, reindexing, aligning and sorting."""

from _pandas_build import make_column, take_filling
from _pandas_index import index_of, index_of_labels
from _pandas_support import (
    NO_DEFAULT,
    Mixin,
    by_number,
    is_dict_like,
    is_list_like,
    is_missing,
    is_number,
    listed,
    np,
    pd,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _renamer(mapper: Any) -> Any:
    if is_dict_like(mapper):
        if isinstance(mapper, pd.Series) and not mapper._index.is_unique:
            raise ValueError("Cannot rename with a Series with non-unique index.")
        return lambda label: mapper[label] if label in mapper else label
    if not callable(mapper):
        raise TypeError(f"'{type(mapper).__name__}' object is not callable")
    return mapper


def _renamed(index: Any, mapper: Any, level: Any, errors: Any) -> Any:
    rename = _renamer(mapper)
    numbers = range(index.nlevels) if level is None else [index._level_number(level)]
    if errors == "raise" and is_dict_like(mapper):
        absent = [
            label for label in mapper.keys() if not any(label in index._keep_levels([number]) for number in numbers)
        ]
        if absent:
            raise KeyError(f"{absent} not found in axis")
    if not len(index):
        return index
    if index.nlevels == 1:
        labels = [rename(label) for label in index.tolist()]
        if index._column.kind == "N" and all(is_number(label) or is_missing(label) for label in labels):
            return index_of(pd.array(labels)._column, index._name)
        column = make_column(labels)
        if index._column.kind == "C" and all(label in index.categories for label in column.dropna().tolist()):
            column = column.astype(index.dtype)
        return index_of(column, index._name)
    labels = [
        tuple(rename(part) if number in numbers else part for number, part in enumerate(label))
        for label in index.tolist()
    ]
    return index_of_labels(labels, index._name_list())


def align(
    left: Any, right: Any, join: Any = "outer", axes: Any = (0,), level: Any = None, fill_value: Any = None
) -> Any:
    """Two tables with the same labels on these axes. A Series lines up with any axis of a DataFrame."""
    for axis in axes:
        mine, theirs = min(axis, left.ndim - 1), min(axis, right.ndim - 1)
        first, second = left._axis(mine), right._axis(theirs)
        if first is not second and not first.equals(second):
            index, rows, found = first._join(second, join, level)
            left, right = (
                left._reindexed(mine, index, rows, fill_value),
                right._reindexed(theirs, index, found, fill_value),
            )
    return left, right


class Labels(Mixin):
    def _reindexed(self, axis: Any, index: Any, positions: Any, fill_value: Any = None) -> Any:
        """The table with new labels on one axis, and the values from `positions`. None keeps them all."""
        if positions is None:
            return self._with_axis(axis, index)
        if not axis:
            data = [take_filling(column, positions, fill_value, column.kind == "T") for column in self._column_list()]
            return self._with_data(data, index)
        from _pandas_build import full_column
        from _pandas_frame import new_frame

        blank = full_column(np.nan if fill_value is None else fill_value, len(self))
        data = [self._data[position] if position >= 0 else blank for position in positions.tolist()]
        return self._heir(new_frame(data, index, self._index))

    def _by_axis(self, given: Any, index: Any, columns: Any, axis: Any, what: Any) -> Any:
        """What a method was given for each axis, as one argument and `axis`, or as `index` and `columns`."""
        if index is None and columns is None:
            return [] if given is None else [(self._axis_number(axis or 0), given)]
        if given is not None:
            raise (ValueError if what == "labels" else TypeError)(f"Cannot specify both '{what}' and 'index'/'columns'")
        if axis is not None and what != "labels":
            raise TypeError("Cannot specify both 'axis' and any of 'index' or 'columns'")
        return [(number, value) for number, value in enumerate((index, columns)[: self.ndim]) if value is not None]

    def set_axis(self, labels: Any, *, axis: Any = 0, copy: Any = NO_DEFAULT) -> Any:
        axis = self._axis_number(axis)
        return self._with_axis(axis, self._checked_axis(axis, labels))

    def _rename(self, pairs: Any, inplace: Any, level: Any, errors: Any) -> Any:
        result = self
        for axis, mapper in pairs:
            result = result._with_axis(axis, _renamed(self._axis(axis), mapper, level, errors))
        return self._finish(result, inplace)

    def rename_axis(
        self,
        mapper: Any = NO_DEFAULT,
        *,
        index: Any = NO_DEFAULT,
        columns: Any = NO_DEFAULT,
        axis: Any = 0,
        copy: Any = NO_DEFAULT,
        inplace: Any = NO_DEFAULT,
    ) -> Any:
        if mapper is not NO_DEFAULT and (callable(mapper) or is_dict_like(mapper)):
            raise ValueError("Use `.rename` to alter labels with a mapper.")
        result = self.copy(deep=False)
        for number, names in enumerate((index, columns)) if mapper is NO_DEFAULT else [(axis, mapper)]:
            if names is NO_DEFAULT:
                continue
            number = self._axis_number(number)
            labels = self._axis(number)
            if callable(names) or is_dict_like(names):
                names = [_renamer(names)(name) for name in labels._name_list()]
            result = result._with_axis(number, labels.set_names(names))
        return self._finish(result, inplace)

    def add_prefix(self, prefix: Any, axis: Any = None) -> Any:
        return self._rename(
            [(self.ndim - 1 if axis is None else self._axis_number(axis), lambda label: f"{prefix}{label}")],
            False,
            None,
            "ignore",
        )

    def add_suffix(self, suffix: Any, axis: Any = None) -> Any:
        return self._rename(
            [(self.ndim - 1 if axis is None else self._axis_number(axis), lambda label: f"{label}{suffix}")],
            False,
            None,
            "ignore",
        )

    def drop(
        self,
        labels: Any = None,
        *,
        axis: Any = 0,
        index: Any = None,
        columns: Any = None,
        level: Any = None,
        inplace: Any = NO_DEFAULT,
        errors: Any = "raise",
    ) -> Any:
        if labels is None and index is None and columns is None:
            raise ValueError("Need to specify at least one of 'labels', 'index' or 'columns'")
        if labels is None and self._axis_number(axis):
            raise ValueError("Cannot specify both 'axis' and 'index'/'columns'")
        result = self.copy(deep=False)
        for number, dropped in self._by_axis(labels, index, columns, axis, "labels"):
            own = self._axis(number)
            kept = own._kept_after_drop(dropped, level, errors)
            if own.nlevels == 1 and own._column.kind == "M" and not own.is_unique:
                # Among times that repeat, pandas finds a string but drops nothing for it.
                kept = ~own.isin(dropped if is_list_like(dropped) else [dropped])
            result = result._take(number, kept)
            if getattr(own, "_freq", None) is not None:
                result = result._with_axis(number, own.delete(~kept))
        return self._finish(result, inplace)

    def reindex(
        self,
        labels: Any = None,
        *,
        index: Any = None,
        columns: Any = None,
        axis: Any = None,
        method: Any = None,
        copy: Any = NO_DEFAULT,
        level: Any = None,
        fill_value: Any = None,
        limit: Any = None,
        tolerance: Any = None,
    ) -> Any:
        if axis is not None and (index is not None or columns is not None):
            raise TypeError("Cannot specify both 'axis' and any of 'index' or 'columns'")
        if labels is not None and columns is not None and index is None:
            labels, index = None, labels
        result = self.copy(deep=False)
        for number, target in self._by_axis(labels, index, columns, axis, "labels"):
            own, along = self._axis(number), level
            if (
                level is None
                and own.nlevels == 1
                and isinstance(target, pd.MultiIndex)
                and (self.ndim == 1 or target is index)
            ):
                along = own._name if own._name is not None and own._name in target._name_list() else None
            target, positions = own.reindex(target, method=method, level=along, limit=limit, tolerance=tolerance)
            result = result._reindexed(number, target, positions, fill_value)
        return result

    def reindex_like(
        self, other: Any, method: Any = None, copy: Any = NO_DEFAULT, limit: Any = None, tolerance: Any = None
    ) -> Any:
        columns = other._columns if self.ndim == 2 else None
        return self.reindex(index=other._index, columns=columns, method=method, limit=limit, tolerance=tolerance)

    def align(
        self,
        other: Any,
        join: Any = "outer",
        axis: Any = None,
        level: Any = None,
        copy: Any = NO_DEFAULT,
        fill_value: Any = None,
    ) -> Any:
        if not isinstance(other, Labels):
            raise TypeError(f"unsupported type: {type(other)}")
        if axis is None and self.ndim > other.ndim:
            raise ValueError("Must specify axis=0 or 1")
        axes = range(min(self.ndim, other.ndim)) if axis is None else [self._axis_number(axis)]
        left, right = align(self, other, join, axes, level, fill_value)
        if fill_value is not None and other.ndim == 1:
            return left.fillna(fill_value), right.fillna(fill_value)
        return left.copy(deep=False), right.copy(deep=False)

    def droplevel(self, level: Any, axis: Any = 0) -> Any:
        axis = self._axis_number(axis)
        return self._with_axis(axis, self._axis(axis).droplevel(level))

    def _multi_axis(self, axis: Any, verb: Any) -> Any:
        axis = self._axis_number(axis)
        if not isinstance(self._axis(axis), pd.MultiIndex):
            raise TypeError(f"Can only {verb} levels on a hierarchical axis.")
        return axis

    def swaplevel(self, i: Any = -2, j: Any = -1, axis: Any = 0) -> Any:
        axis = self._multi_axis(axis, "swap")
        return self._with_axis(axis, self._axis(axis).swaplevel(i, j))

    def reorder_levels(self, order: Any, axis: Any = 0) -> Any:
        axis = self._multi_axis(axis, "reorder")
        return self._with_axis(axis, self._axis(axis).reorder_levels(order))

    def sort_index(
        self,
        *,
        axis: Any = 0,
        level: Any = None,
        ascending: Any = True,
        inplace: Any = NO_DEFAULT,
        kind: Any = "quicksort",
        na_position: Any = "last",
        sort_remaining: Any = True,
        ignore_index: bool = False,
        key: Any = None,
    ) -> Any:
        axis = self._axis_number(axis)
        index = self._axis(axis)
        is_simple = key is None and level is None and type(ascending) is bool and index.nlevels == 1
        if is_simple and (index.is_monotonic_increasing if ascending else index.is_monotonic_decreasing):
            result = self.copy(deep=False)
        else:
            result = self._take(axis, index._order_by_levels(level, ascending, sort_remaining, na_position, key, kind))
            if index.nlevels > 1 and not all(each.is_monotonic_increasing for each in index._levels):
                # The order of the levels is the one that `unstack` gives.
                if not (level is None and ascending is True and index.is_monotonic_increasing):
                    result = result._with_axis(axis, result._axis(axis)._with_sorted_levels())
        if ignore_index:
            result = result._with_axis(axis, pd.RangeIndex(len(index)))
        return self._finish(result, inplace)

    def xs(self, key: Any, axis: Any = 0, level: Any = None, drop_level: Any = True) -> Any:
        axis = self._axis_number(axis)
        index = self._axis(axis)
        if isinstance(key, list):
            raise TypeError("list keys are not supported in xs, pass a tuple instead")
        if level is not None and not isinstance(index, pd.MultiIndex):
            raise TypeError("Index must be a MultiIndex")
        if level is None and (drop_level or index.nlevels == 1):
            return self[key] if axis else self.loc[key] if self.ndim == 1 else self.loc[key, :]
        mask, fixed = index._locate(key, None if level is None else index._level_numbers(level))
        result = self._take(axis, mask)
        return result.droplevel(by_number(fixed), axis) if drop_level and len(fixed) < index.nlevels else result

    def truncate(self, before: Any = None, after: Any = None, axis: Any = None, copy: Any = NO_DEFAULT) -> Any:
        axis = self._axis_number(axis or 0)
        index = self._axis(axis)
        if not index.is_monotonic_increasing and not index.is_monotonic_decreasing:
            raise ValueError("truncate requires a sorted index")
        if index._column.kind == "M":
            before, after = (None if end is None else pd.Timestamp(end) for end in (before, after))
        if before is not None and after is not None and before > after:
            raise ValueError(f"Truncate: {after} must be after {before}")
        return self._take(
            axis,
            index.slice_indexer(before, after) if index.is_monotonic_increasing else index.slice_indexer(after, before),
        )

    def filter(
        self,
        arg: Any = None,
        /,
        like: Any = None,
        regex: Any = None,
        axis: Any = None,
        *,
        items: Any = None,
        cond: Any = None,
        na: Any = False,
    ) -> Any:
        if arg is not None:
            cond, items = (arg, items) if callable(arg) or type(arg).__name__ == "Expression" else (cond, arg)
        given = sum(value is not None for value in (items, like, regex, cond))
        if given != 1:
            raise TypeError(
                "Keyword arguments `items`, `cond`, `like`, or `regex` are mutually exclusive"
                if given
                else "Must pass either `items`, `cond`, `like`, or `regex`"
            )
        if cond is not None:
            return self._filter_by_mask(cond, self._axis_number(axis or 0), na)
        axis = self.ndim - 1 if axis is None else self._axis_number(axis)
        index = self._axis(axis)
        if items is not None:
            present = pd.Index([label for label in dict.fromkeys(items) if label in index])
            if type(index) is pd.RangeIndex or not len(present):
                return self._take(axis, index._require(present))
            return self.reindex(present, axis=axis)
        if regex is not None:
            import re

            pattern = re.compile(regex)
        return self._take(
            axis,
            np.array(
                [like in str(label) if regex is None else pattern.search(str(label)) is not None for label in index],
                bool,
            ),
        )

    def _filter_by_mask(self, cond: Any, axis: Any, na: Any) -> Any:
        from _pandas_selection import as_mask, resolved

        mask = resolved(cond, self)
        if not is_list_like(mask):
            raise TypeError("The condition must give one bool for each label")
        mask = mask if isinstance(mask, pd.Series) else pd.Series(mask, self._axis(axis))
        if na == "raise" and mask.hasnans:
            raise ValueError("The mask contains missing values")
        return self._take(axis, as_mask(mask.astype("boolean").fillna(na is True), self._axis(axis)))

    def _key_column(self, label: Any) -> Any:
        """The column or the level of the index that a label names."""
        if self.ndim == 2 and label in self._columns:
            position = self._columns.get_loc(label)
            if type(position) is not int:
                found = self[label]
                if found.ndim == 2:
                    raise ValueError(f"The column label '{label}' is not unique.")
                return found._column
            if label is not None and label in self._index._name_list():
                raise ValueError(f"'{label}' is both an index level and a column label, which is ambiguous.")
            return self._data[position]
        if label is not None and label in self._index._name_list():
            return self._index.get_level_values(label)._column
        raise KeyError(label)

    def _subset(self, labels: Any) -> Any:
        """The columns with these labels, or all of them for None."""
        if labels is None:
            return self._data
        labels = list(labels) if isinstance(labels, tuple) and labels not in self._columns else listed(labels)
        positions = self._columns.get_indexer_for(labels).tolist()
        if -1 in positions:
            raise KeyError([label for label in labels if label not in self._columns])
        return [self._data[position] for position in positions]
