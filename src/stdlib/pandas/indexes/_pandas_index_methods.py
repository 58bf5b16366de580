"""The methods that make one index from another."""

from _pandas_build import common_dtype, concat_columns, infer_column, make_column, put_widening, take_filling
from _pandas_column import Plain, sorted_positions
from _pandas_index_lookup import in_different_zones, key_columns, shared_names
from _pandas_keys import duplicated, factorize_keeping_missing, sort_order
from _pandas_support import (
    NO_DEFAULT,
    LevelNumber,
    Mixin,
    is_dict_like,
    is_integer,
    is_list_like,
    is_scalar,
    listed,
    np,
    pd,
    reject_keywords,
)
from _pandas_vector import check_only_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def append_indexes(indexes: Any) -> Any:
    from _pandas_index import index_of, index_of_columns

    first = indexes[0]
    names = first._name_list()
    for index in indexes[1:]:
        names = names if index._name_list() == names else shared_names(first._named(names), index)
    filled = [index for index in indexes if len(index)] or [first]
    if any(index.nlevels != filled[0].nlevels for index in filled):
        return index_of(concat_columns([index._column for index in filled]))
    levels = zip(*[index._level_columns() for index in filled], strict=True)
    columns = [concat_columns(list(parts)) for parts in levels]
    result = index_of_columns(columns, names if len(names) == len(columns) else [None] * len(columns))
    if type(first) is pd.RangeIndex and result.nlevels == 1 and result._column.kind == "i":
        return first._combined(result, first)
    if len(indexes) > 1 and all(type(index) is type(first) for index in indexes):
        return first._combined(result, indexes[1])
    return result


def _numbers_before_strings(index: Any) -> Any:
    """Labels of mixed types in order, if they are numbers and strings."""
    labels = index.tolist()
    if not all(isinstance(label, (int, float, str)) or label is None for label in labels):
        return index
    return index._select(np.array(sorted_positions(labels), "int64"))


class IndexMethods(Mixin):
    def _level_number(self, level: Any) -> Any:
        if type(level) is LevelNumber:
            return int(level)
        names = self._name_list()
        if names.count(level) > 1 and not is_integer(level):
            raise ValueError(f"The name {level} occurs multiple times, use a level number")
        if level in names and (len(names) > 1 or not is_integer(level)):
            return names.index(level)
        if not is_integer(level):
            raise KeyError(
                f"Level {level} not found"
                if len(names) > 1
                else f"Requested level ({level}) does not match index name ({names[0]})"
            )
        if not -len(names) <= level < len(names):
            raise IndexError(
                f"Too many levels: Index has only {len(names)} level{'s' * (len(names) > 1)}, not {level + 1}"
            )
        return level % len(names)

    def _level_numbers(self, levels: Any) -> Any:
        return [self._level_number(level) for level in (levels if is_list_like(levels) else [levels])]

    def _keep_levels(self, numbers: Any) -> Any:
        return self._view()

    def get_level_values(self, level: Any) -> Any:
        return self._keep_levels([self._level_number(level)])

    def droplevel(self, level: Any = 0) -> Any:
        dropped = self._level_numbers(level)
        if len(dropped) >= self.nlevels:
            raise ValueError(
                f"Cannot remove {len(dropped)} levels from an index with {self.nlevels} levels: at least one "
                "level must be left."
            )
        return self._keep_levels([number for number in range(self.nlevels) if number not in dropped])

    def set_names(self, names: Any, *, level: Any = None, inplace: Any = False) -> Any:
        result = self._name_list()
        if is_dict_like(names) and not isinstance(names, pd.Series):
            if len(result) == 1:
                raise TypeError("Can only pass dict-like as `names` for MultiIndex.")
            result = [names.get(name, name) for name in result]
        elif level is not None:
            if len(result) == 1:
                raise ValueError("Level must be None for non-MultiIndex")
            for number, name in zip(self._level_numbers(level), names if is_list_like(level) else [names], strict=True):
                result[number] = name
        elif not is_list_like(names) and len(result) > 1:
            raise TypeError("Must pass list-like as `names`.")
        else:
            given = list(names) if is_list_like(names) else [names]
            if len(given) != len(result):
                raise ValueError(
                    "Length of names must match number of levels in MultiIndex."
                    if len(result) > 1
                    else f"Length of new names must be 1, got {len(given)}"
                )
            result = given
        if not inplace:
            return self._named(result)
        self._set_names(result)
        self._changed()
        return None

    def rename(self, name: Any, *, inplace: Any = False) -> Any:
        return self.set_names([name], inplace=inplace)

    def copy(self, name: Any = None, deep: bool = False) -> Any:
        return self._view() if name is None else self.rename(name)

    def astype(self, dtype: Any, copy: Any = True) -> Any:
        column = self._column.astype(dtype)
        return self._view() if column is self._column and self.nlevels == 1 else self._like(column)

    def infer_objects(self, copy: Any = True) -> Any:
        return (
            self._like(infer_column(self.tolist())) if self._column.kind == "O" and self.nlevels == 1 else self._view()
        )

    @property
    def inferred_type(self) -> Any:
        from _pandas_types import infer_dtype

        return infer_dtype(self, skipna=False)

    def take(
        self, indices: Any, axis: Any = 0, allow_fill: Any = NO_DEFAULT, fill_value: Any = NO_DEFAULT, **kwargs: Any
    ) -> Any:
        reject_keywords("take", {key: value for key, value in kwargs.items() if (key, value) != ("mode", "raise")})
        positions = np.asarray(indices, "int64")
        if allow_fill is True or (allow_fill and fill_value is not NO_DEFAULT and fill_value is not None):
            return self._like(take_filling(self._column, positions, None if fill_value is NO_DEFAULT else fill_value))
        return self._select(positions)

    def repeat(self, repeats: Any, axis: Any = None) -> Any:
        reject_keywords("repeat", {"axis": axis})
        return self._select(np.arange(len(self)).repeat(np.asarray(repeats)))

    def ravel(self, order: Any = "C") -> Any:
        return self._view()

    def view(self, cls: Any = None) -> Any:
        if cls is None:
            return self._view()
        return (self._column.data if self._column.kind in "MmP" else self.to_numpy()).copy().view(cls)

    def to_flat_index(self) -> Any:
        return self._view()

    def delete(self, loc: Any) -> Any:
        keep = np.ones(len(self), bool)
        keep[loc] = False
        return self._select(keep)

    def _of_label(self, label: Any) -> Any:
        """An index of one label, to go beside these."""
        from _pandas_index import index_of

        column = infer_column([np.nan if label is None and self._column.kind in "iuf" else label])
        if len(self) and self._column.kind not in "biufO":
            try:
                column = self._column.select(slice(1)).put(0, label)
            except TypeError, ValueError:
                pass
        return index_of(column, self._name)

    def insert(self, loc: Any, item: Any) -> Any:
        if not -len(self) <= loc <= len(self):
            raise IndexError(f"index {loc} is out of bounds for axis 0 with size {len(self)}")
        if type(self) is pd.RangeIndex and type(item) is int and loc == len(self) > 1:
            labels = self._range
            if item == labels[-1] + labels.step:
                return self.from_range(range(labels.start, item + labels.step, labels.step), self._name)
        added = self._of_label(item)
        if type(self) is pd.RangeIndex and is_integer(item):
            if len(self) == 1 and abs(item - self[0]) != abs(self.step):
                return self._like(self._column).insert(loc, item)
            added = self.from_range(range(item, item + 1), self._name)
        return append_indexes([self, added] if loc == len(self) else [self[:loc], added, self[loc:]])

    def append(self, other: Any) -> Any:
        others = list(other) if isinstance(other, (list, tuple)) else [other]
        if not all(isinstance(index, IndexMethods) for index in others):
            raise TypeError("all inputs must be Index")
        return append_indexes([self, *others])

    def _kept_after_drop(self, labels: Any, level: Any, errors: Any) -> Any:
        labels = (
            labels
            if isinstance(labels, IndexMethods)
            else listed(labels)
            if self.nlevels > 1 and level is None
            else list(labels)
            if is_list_like(labels) and not (isinstance(labels, tuple) and labels in self)
            else [labels]
        )
        keep, absent = np.ones(len(self), bool), []
        if type(self) is pd.Index and level is None and type(labels) is list and self._column.kind == "T":
            lookup = self._positions()
            if len(lookup) == len(self) and all(type(label) is str and label in lookup for label in labels):
                for label in labels:
                    keep[lookup[label]] = False
                return keep
        if self.nlevels > 1 and level is None:
            for label in labels:
                try:
                    keep[self.get_loc(label)] = False
                except KeyError:
                    absent.append(label)
        else:
            index = self if level is None else self.get_level_values(level)
            target = index._target(labels)
            rows, found = index._pairs(target)
            keep[found[found >= 0]] = False
            absent = target.take(rows[found < 0]).tolist() if len(found) and found.min() < 0 else []
        if absent and errors != "ignore":
            raise KeyError(f"{absent} not found in axis" if level is None else f"labels {absent} not found in level")
        return keep

    def drop(self, labels: Any, errors: Any = "raise") -> Any:
        return self.delete(~self._kept_after_drop(labels, None, errors))

    def duplicated(self, keep: Any = "first") -> Any:
        return duplicated(self._level_columns(), keep)

    def drop_duplicates(self, *, keep: Any = "first") -> Any:
        repeated = self.duplicated(keep)
        return self._select(~repeated) if repeated.any() else self._view()

    def unique(self, level: Any = None) -> Any:
        return (self if level is None else self.get_level_values(level)).drop_duplicates()

    def isna(self) -> Any:
        return self._column.isna()

    def notna(self) -> Any:
        return ~self.isna()

    isnull = isna
    notnull = notna

    def dropna(self, how: Any = "any") -> Any:
        if how not in ("any", "all"):
            raise ValueError(f"invalid how option: {how}")
        missing = sum(column.isna().astype("int64") for column in self._level_columns())
        return self._select(missing < (1 if how == "any" else self.nlevels))

    def fillna(self, value: Any) -> Any:
        if not is_scalar(value):
            raise TypeError(f"'value' must be a scalar, passed: {type(value).__name__}")
        return self.putmask(self.isna(), value)

    def putmask(self, mask: Any, value: Any) -> Any:
        mask = np.asarray(mask, bool)
        if not mask.any():
            return self._view()
        return self._like(
            put_widening(self._column, mask, make_column(value).select(mask) if is_list_like(value) else value)
        )

    def where(self, cond: Any, other: Any = None) -> Any:
        return self.putmask(~np.asarray(cond, bool), other)

    def map(self, mapper: Any, na_action: Any = None) -> Any:
        from _pandas_index import index_of_labels

        mapped = pd.Series(self._column).map(mapper, na_action)._column
        return (
            index_of_labels(mapped.tolist(), self._name_list())
            if mapped.kind == "O" and len(mapped)
            else self._like(mapped)
        )

    def replace(self, to_replace: Any = None, value: Any = NO_DEFAULT, regex: Any = False) -> Any:
        return self._like(pd.Series(self._column).replace(to_replace, value, regex=regex)._column)

    def diff(self, periods: Any = 1) -> Any:
        return self._like(pd.Series(self._column).diff(periods)._column)

    def round(self, decimals: Any = 0) -> Any:
        return self._like(pd.Series(self._column).round(decimals)._column)

    def shift(self, periods: Any = 1, freq: Any = None) -> Any:
        raise NotImplementedError(
            "This method is only implemented for DatetimeIndex, PeriodIndex and TimedeltaIndex; Got type "
            f"{type(self).__name__}"
        )

    def argsort(self, *args: Any, **kwargs: Any) -> Any:
        kind = "stable" if kwargs.get("stable") else kwargs.get("kind")
        return sort_order(self._level_columns(), kwargs.get("ascending", True), kwargs.get("na_position", "last"), kind)

    def sort_values(
        self, *, return_indexer: Any = False, ascending: Any = True, na_position: Any = "last", key: Any = None
    ) -> Any:
        keys = (
            self._level_columns()
            if key is None
            else [make_column(key(self._keep_levels([number]))) for number in range(self.nlevels)]
        )
        is_sorted = self.is_monotonic_increasing and key is None and ascending is True
        order = sort_order(keys, ascending, na_position, "stable" if is_sorted else "quicksort")
        result = self._view() if is_sorted else self._select(order)
        return (result, order) if return_indexer else result

    def _order_by_levels(
        self,
        level: Any,
        ascending: Any,
        sort_remaining: Any,
        na_position: Any,
        key: Any = None,
        kind: Any = "quicksort",
    ) -> Any:
        numbers = list(range(self.nlevels)) if level is None else self._level_numbers(level)
        columns = self._level_columns()
        if key is not None:
            for number in numbers:
                columns[number] = make_column(key(self._keep_levels([number])))
                if len(columns[number]) != len(self):
                    raise ValueError("User-provided `key` function must not change the shape of the array.")
        elif self.nlevels > 1:
            for number, labels in enumerate(self._levels):
                if labels.hasnans and (self._codes[number] >= 0).all():
                    # A missing label that is part of its level, as a key of groups is, counts as the greatest.
                    columns[number] = Plain(factorize_keeping_missing(columns[number], True)[0])
        if sort_remaining and not is_list_like(ascending):
            numbers += [number for number in range(self.nlevels) if number not in numbers]
        kind = kind if self.nlevels == 1 else "stable"
        return sort_order([columns[number] for number in numbers], ascending, na_position, kind)

    def sortlevel(
        self, level: Any = 0, ascending: Any = True, sort_remaining: Any = True, na_position: Any = "first"
    ) -> Any:
        order = self._order_by_levels(level, ascending, sort_remaining, na_position)
        return self._select(order), order

    def _extreme(self, name: Any, axis: Any, skipna: bool, args: Any, kwargs: Any) -> Any:
        check_only_axis(axis)
        reject_keywords(name, kwargs, args)
        result = self._column.reduce(name, skipna)
        return int(result) if type(self) is pd.RangeIndex and len(self) else result

    def min(self, axis: Any = None, skipna: bool = True, *args: Any, **kwargs: Any) -> Any:
        return self._extreme("min", axis, skipna, args, kwargs)

    def max(self, axis: Any = None, skipna: bool = True, *args: Any, **kwargs: Any) -> Any:
        return self._extreme("max", axis, skipna, args, kwargs)

    def any(self, *args: Any, **kwargs: Any) -> Any:
        reject_keywords("any", kwargs, args)
        return self._column.reduce("any")

    def all(self, *args: Any, **kwargs: Any) -> Any:
        reject_keywords("all", kwargs, args)
        return self._column.reduce("all")

    def memory_usage(self, deep: bool = False) -> Any:
        from _pandas_info import column_bytes, lookup_bytes

        if type(self) is pd.RangeIndex or self.nlevels > 1:
            return self.nbytes
        return column_bytes(self._column, deep) + self._column.was_searched * lookup_bytes(self)

    def to_series(self, index: Any = None, name: Any = None) -> Any:
        series = pd.Series(self._column, name=self._name if name is None else name)
        return series.set_axis(self if index is None else index)

    def to_frame(self, index: Any = True, name: Any = NO_DEFAULT, allow_duplicates: Any = False) -> Any:
        from _pandas_frame import new_frame
        from _pandas_index import as_index, default_index

        labels = [number if given is None else given for number, given in enumerate(self._name_list())]
        if name is not NO_DEFAULT:
            labels = [name] if self.nlevels == 1 else list(name)
        if len(labels) != self.nlevels:
            raise ValueError("'name' should have same length as number of levels on index.")
        if not allow_duplicates and len(set(labels)) < len(labels):
            raise ValueError("Cannot create duplicate column labels if allow_duplicates is False")
        columns = default_index(len(labels)) if labels == list(range(len(labels))) else as_index(labels)
        return new_frame(self._level_columns(), columns, self._view() if index else default_index(len(self)))

    def groupby(self, values: Any) -> Any:
        return pd.Series(0, index=self).groupby(np.asarray(values)).groups

    def _operand(self, other: Any, sort: Any) -> Any:
        if sort not in (None, False, True):
            raise ValueError(f"The 'sort' keyword only takes the values of None, True, or False; {sort} was passed.")
        if not is_list_like(other):
            raise TypeError("Input must be Index or array-like")
        is_index = isinstance(other, IndexMethods)
        other = other if is_index else pd.Index(other)
        other = self._comparable(other) if self.nlevels > 1 else other
        return other._named(self._name_list()) if not is_index and other.nlevels == self.nlevels else other

    def _is_in(self, other: Any) -> Any:
        from _pandas_keys import joint_codes

        mine, theirs, count = joint_codes(*key_columns(self, other))
        return np.bincount(theirs, minlength=count).take(mine) > 0

    def _set_result(self, result: Any, other: Any, sort: Any) -> Any:
        if sort is not False:
            try:
                result = result._select(sort_order(result._level_columns()))
            except TypeError:
                if sort:
                    raise
                if not (self.is_monotonic_increasing and other.is_monotonic_increasing):
                    result = _numbers_before_strings(result)
        names = shared_names(self, other)
        return self._combined(result._named(names) if len(names) == result.nlevels else result, other)

    def union(self, other: Any, sort: Any = None) -> Any:
        other = self._operand(other, sort)
        if in_different_zones(self, other):
            return self.tz_convert("UTC").union(other.tz_convert("UTC"), sort)
        if not len(other) or not len(self) or self.equals(other):
            return self._set_result(self if len(self) else other, other, bool(sort))
        if self.is_unique and other.is_unique:
            added = (~other._is_in(self)).nonzero()[0] + len(self)
            # Appending all the labels first gives the dtype that holds both kinds, even if none is new.
            both = append_indexes([self, other])._select(np.concatenate([np.arange(len(self)), added]))
            return self._set_result(both, other, sort)
        # Each label occurs as often as it does on the side that has it more.
        from _pandas_keys import joint_codes

        mine, theirs, count = joint_codes(*key_columns(self, other))
        repeats = np.maximum(np.bincount(mine, minlength=count), np.bincount(theirs, minlength=count))
        both = append_indexes([self, other])
        is_first = ~both.duplicated()
        return self._set_result(
            both[is_first].repeat(repeats.take(np.concatenate([mine, theirs])[is_first])), other, sort
        )

    def intersection(self, other: Any, sort: Any = False) -> Any:
        other = self._operand(other, sort)
        shared = self._select(self._is_in(other)).unique()
        if self.dtype.kind in "iu" and other.dtype.kind == "f" and len(other):
            shared = shared.astype(common_dtype([self.dtype, other.dtype]))
        else:
            shared = self._in_shared_dtype(shared, other)
        return self._set_result(shared, other, sort)

    def difference(self, other: Any, sort: Any = None) -> Any:
        other = self._operand(other, sort)
        # The other index looks these labels up, so its times are found by strings and by dates.
        own, found = other._comparable(self)._with_dates_as_times(other) if other.nlevels == 1 else (self, other)
        return self._set_result(self._select(~own._is_in(found)).unique(), other, sort)

    def symmetric_difference(self, other: Any, result_name: Any = None, sort: Any = None) -> Any:
        other = self._operand(other, sort)
        result = self._set_result(
            append_indexes([self.difference(other, False), other.difference(self, False)]), other, sort
        )
        return result if result_name is None else result.set_names(result_name)
