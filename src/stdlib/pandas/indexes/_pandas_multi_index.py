"""`MultiIndex`: labels that are tuples, kept as one array of codes for each level."""

from _pandas_build import Labelled, column_for_codes, infer_column, make_column
from _pandas_column import Plain, object_array, renumber
from _pandas_dtypes import OBJECT
from _pandas_index import FrozenList, Index, as_index, check_name, index_of
from _pandas_index_lookup import mask_or_slice
from _pandas_keys import combine_codes, row_codes, sort_order
from _pandas_support import NO_DEFAULT, by_number, is_hashable, is_integer, is_list_like, is_missing, nan, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["MultiIndex"]


def new_multi_index(levels: Any, codes: Any, names: Any) -> Any:
    index = object.__new__(MultiIndex)
    index._levels, index._codes, index._names = levels, codes, list(names)
    index._cache = {}
    return index


def level_of(column: Any) -> Any:
    """The codes of a column and its level, sorted where that can be done."""
    if column.kind == "C":
        return column.data.astype("int64"), index_of(
            column.with_data(np.arange(len(column.labels)).astype(column.data.dtype))
        )
    try:
        codes, uniques = column.factorize(sort=True)
    except TypeError:
        codes, uniques = column.factorize()
    return codes, index_of(infer_column(uniques.tolist()) if uniques.kind == "O" else uniques)


def level_like(source: Any, level: Any) -> Any:
    """A level that was made from `source`, with the frequency that this has."""
    if not isinstance(source, Index) or source.nlevels > 1 or source._column.kind not in "Mm":
        return level
    return level if getattr(source, "freq", None) is None else source.sort_values().rename(None)


def with_frequencies(index: Any, sources: Any) -> Any:
    return new_multi_index(list(map(level_like, sources, index._levels, strict=True)), index._codes, index._names)


def multi_index_of(columns: Any, names: Any) -> Any:
    pairs = [level_of(column) for column in columns]
    return new_multi_index([level for _, level in pairs], [codes for codes, _ in pairs], names)


def levels_and_codes(index: Any) -> Any:
    """The levels and codes of any index."""
    if isinstance(index, MultiIndex):
        return list(index._levels), list(index._codes)
    codes, level = level_of(index._column)
    return [level_like(index, level)], [codes]


def side_by_side(*indexes: Any) -> Any:
    """The MultiIndex that has the levels of several indexes of one length."""
    levels: list[Any] = []
    codes: list[Any] = []
    names: list[Any] = []
    for index in indexes:
        more_levels, more_codes = levels_and_codes(index)
        levels, codes, names = levels + more_levels, codes + more_codes, names + index._name_list()
    return new_multi_index(levels, codes, names)


def _checked_names(names: Any, sources: Any) -> Any:
    if names is NO_DEFAULT:
        return [source.name if isinstance(source, (Index, pd.Series)) else None for source in sources]
    if names is None:
        return [None] * len(sources)
    if not is_list_like(names):
        raise ValueError("Names should be list-like for a MultiIndex")
    if len(names) != len(sources):
        raise ValueError("Length of names must match number of levels in MultiIndex.")
    return [check_name(name) for name in names]


class MultiIndex(Index):
    _levels: Any
    _codes: Any
    _names: Any
    # What has been worked out about the labels. Views share it.
    _cache: Any = None

    def __new__(
        cls,
        levels: Any = None,
        codes: Any = None,
        sortorder: Any = None,
        names: Any = None,
        copy: Any = False,
        name: Any = None,
        verify_integrity: Any = True,
    ) -> Any:
        if levels is None or codes is None:
            raise TypeError("Must pass both levels and codes")
        if len(levels) != len(codes):
            raise ValueError("Length of levels and codes must be the same.")
        if not len(levels):
            raise ValueError("Must pass non-zero number of levels/codes")
        index = new_multi_index(
            [Index(level, tupleize_cols=False).rename(None) for level in levels],
            [np.array(part, "int64") for part in codes],
            _checked_names(name if names is None else names, levels),
        )
        for number, (level, part) in enumerate(zip(index._levels, index._codes, strict=True)):
            if len(part) != len(index):
                raise ValueError(f"Unequal code lengths: {[len(part) for part in codes]}")
            if len(part) and (part.max() >= len(level) or part.min() < -1):
                raise ValueError(
                    f"On level {number}, code max ({part.max()}) >= length of level ({len(level)}). NOTE: "
                    "this index is in an inconsistent state"
                )
            if not level.is_unique:
                raise ValueError(f"Level values must be unique: {level.tolist()} on level {number}")
        return index

    @classmethod
    def from_arrays(cls, arrays: Any, sortorder: Any = None, names: Any = NO_DEFAULT) -> Any:
        arrays = list(arrays) if is_list_like(arrays) else [arrays]
        if not all(is_list_like(array) for array in arrays):
            raise TypeError("Input must be a list / sequence of array-likes.")
        columns = [column_for_codes(array) for array in arrays]
        if not columns:
            raise ValueError("Must pass non-zero number of levels/codes")
        if any(len(column) != len(columns[0]) for column in columns):
            raise ValueError("all arrays must be same length")
        return with_frequencies(multi_index_of(columns, _checked_names(names, arrays)), arrays)

    @classmethod
    def from_tuples(cls, tuples: Any, sortorder: Any = None, names: Any = None) -> Any:
        if not is_list_like(tuples):
            raise TypeError("Input must be a list / sequence of tuple-likes.")
        rows = [tuple(row) for row in tuples]
        if not rows and names is None:
            raise TypeError("Cannot infer number of levels from empty list")
        width = max(map(len, rows)) if rows else len(names)
        levels = [[row[level] if level < len(row) else nan for row in rows] for level in range(width)]
        return cls.from_arrays(levels, names=names)

    @classmethod
    def from_product(cls, iterables: Any, sortorder: Any = None, names: Any = NO_DEFAULT) -> Any:
        iterables = list(iterables) if is_list_like(iterables) else [iterables]
        if not all(is_list_like(part) for part in iterables):
            raise TypeError("Input must be list-like")
        pairs = [
            level_of(make_column(part if isinstance(part, (Labelled, np.ndarray)) else list(part)))
            for part in iterables
        ]
        return new_multi_index(
            [level_like(part, level) for part, (_, level) in zip(iterables, pairs, strict=True)],
            product_codes([codes for codes, _ in pairs]),
            _checked_names(names, iterables),
        )

    @classmethod
    def from_frame(cls, df: Any, sortorder: Any = None, names: Any = None) -> Any:
        if not isinstance(df, pd.DataFrame):
            raise TypeError("Input must be a DataFrame")
        return cls.from_arrays([series for _, series in df.items()], names=df._columns if names is None else names)

    def _remembered(self) -> Any:
        if self._cache is None:
            self._cache = {}
        return self._cache

    @property
    def _column(self) -> Any:
        cache = self._remembered()
        if "tuples" not in cache:
            cache["tuples"] = Plain(
                object_array(list(zip(*[column.tolist() for column in self._level_columns()], strict=True)))
            )
        return cache["tuples"]

    @property
    def nlevels(self) -> Any:
        return len(self._levels)

    @property
    def levels(self) -> Any:
        return FrozenList(level.rename(name) for level, name in zip(self._levels, self._names, strict=True))

    @property
    def codes(self) -> Any:
        return FrozenList(
            codes.astype("int8" if len(level) < 127 else "int16" if len(level) < 32767 else "int32")
            for level, codes in zip(self._levels, self._codes, strict=True)
        )

    @property
    def levshape(self) -> Any:
        return tuple(len(level) for level in self._levels)

    @property
    def dtype(self) -> Any:
        return OBJECT

    @property
    def dtypes(self) -> Any:
        labels = [f"level_{number}" if name is None else name for number, name in enumerate(self._names)]
        return pd.Series([level.dtype for level in self._levels], index=labels, dtype=object)

    @property
    def nbytes(self) -> Any:
        names = sum(16 if name is None else 41 + len(str(name)) for name in self._names)
        return sum(level.nbytes for level in self._levels) + sum(codes.nbytes for codes in self.codes) + names

    @property
    def is_unique(self) -> Any:
        cache = self._remembered()
        if "is_unique" not in cache:
            cache["is_unique"] = len(row_codes([Plain(codes) for codes in self._codes])[1]) == len(self)
        return cache["is_unique"]

    def _is_sorted(self, depth: Any, ascending: Any = True) -> Any:
        try:
            return bool((sort_order(self._level_columns()[:depth], ascending) == np.arange(len(self))).all())
        except TypeError:
            return False

    @property
    def is_monotonic_increasing(self) -> Any:
        return self._is_sorted(self.nlevels) and not any((codes < 0).any() for codes in self._codes)

    @property
    def is_monotonic_decreasing(self) -> Any:
        return self._is_sorted(self.nlevels, False)

    def __len__(self) -> int:
        return len(self._codes[0])

    def _view(self) -> Any:
        index = new_multi_index(self._levels, self._codes, self._names)
        index._cache = self._remembered()
        return index

    def _like(self, column: Any) -> Any:
        return index_of(column)

    def _select(self, key: Any) -> Any:
        return new_multi_index(self._levels, [codes[key] for codes in self._codes], self._names)

    def _take_or_missing(self, positions: Any) -> Any:
        return new_multi_index(
            self._levels, [np.where(positions < 0, -1, codes.take(positions)) for codes in self._codes], self._names
        )

    def _level_columns(self) -> Any:
        return [level._column.take_or_missing(codes) for level, codes in zip(self._levels, self._codes, strict=True)]

    def _name_list(self) -> Any:
        return list(self._names)

    def _set_names(self, names: Any) -> None:
        self._names = [check_name(name) for name in names]

    def _label(self, position: Any) -> Any:
        return tuple(
            nan if codes[position] < 0 else level._label(codes.item(position))
            for level, codes in zip(self._levels, self._codes, strict=True)
        )

    def _keep_levels(self, numbers: Any) -> Any:
        if len(numbers) == 1:
            level, codes, name = self._levels[numbers[0]], self._codes[numbers[0]], self._names[numbers[0]]
            if level._column.kind in "Mm" and level.freq is not None and not (codes < 0).any():
                return level._select(codes).rename(name)
            return index_of(level._column.take_or_missing(codes), name)
        return new_multi_index(
            *([part[number] for number in numbers] for part in (self._levels, self._codes, self._names))
        )

    def _of_label(self, label: Any) -> Any:
        label = label if isinstance(label, tuple) else (label,) + ("",) * (self.nlevels - 1)
        if len(label) != self.nlevels:
            raise ValueError("Item must have length equal to number of levels.")
        return multi_index_of(
            [level._of_label(part)._column for level, part in zip(self._levels, label, strict=True)], self._names
        )

    def _comparable(self, other: Any) -> Any:
        if (
            other.nlevels == 1
            and len(other)
            and other._column.kind == "O"
            and all(isinstance(label, tuple) for label in other)
        ):
            other = MultiIndex.from_tuples(other.tolist())
        if isinstance(other, MultiIndex) and other.nlevels == self.nlevels:
            return new_multi_index(
                [mine._comparable(theirs) for mine, theirs in zip(self._levels, other._levels, strict=True)],
                other._codes,
                other._names,
            )
        return other

    def _level_mask(self, number: Any, label: Any) -> Any:
        """The rows that have a label at one level, and whether it names a single value of that level."""
        codes = self._codes[number]
        if is_missing(label):
            return codes < 0, True
        found = self._levels[number].get_loc(label)
        if is_integer(found):
            return codes == found, True
        return self._codes_mask(number, found), False

    def _codes_mask(self, number: Any, key: Any) -> Any:
        chosen = np.zeros(len(self._levels[number]) + 1, bool)
        chosen[:-1][key] = True
        return chosen.take(self._codes[number])

    def _locate(self, key: Any, numbers: Any = None) -> Any:
        """The mask of the rows that match labels at some levels, and the levels that this fixes."""
        parts = key if isinstance(key, tuple) else (key,)
        if len(parts) > self.nlevels:
            raise KeyError(f"Key length ({len(parts)}) exceeds index depth ({self.nlevels})")
        mask, fixed = np.ones(len(self), bool), []
        for number, part in zip(numbers or range(len(parts)), parts, strict=True):
            if isinstance(part, slice):
                mask &= self._part_mask(number, part)
                continue
            try:
                matches, is_single = self._level_mask(number, part)
            except KeyError:
                raise KeyError(key) from None
            mask &= matches
            fixed += [number] * is_single
        if not mask.any():
            raise KeyError(key)
        return mask, fixed

    def get_loc(self, key: Any) -> Any:
        if not is_hashable(key):
            raise pd.errors.InvalidIndexError(key)
        is_whole = isinstance(key, tuple) and len(key) == self.nlevels
        if is_whole and len(self) < 2000:
            lookup = self._positions()
            if key in lookup and len(lookup) == len(self):
                return lookup[key]
        mask, fixed = self._locate(key)
        found = mask_or_slice(mask)
        if type(found) is int and not (len(fixed) == self.nlevels and self.is_unique):
            return slice(found, found + 1)
        return found

    def get_loc_level(self, key: Any, level: Any = 0, drop_level: Any = True) -> Any:
        numbers = self._level_numbers(level) if level != 0 or not isinstance(key, (tuple, list)) else None
        mask, fixed = self._locate(tuple(key) if isinstance(key, list) else key, numbers)
        found = mask_or_slice(mask)
        if len(fixed) == self.nlevels and type(found) is int:
            return found, None
        index = self._select(mask)
        found = mask if fixed[:1] != [0] else slice(found, found + 1) if type(found) is int else found
        return found, index.droplevel(by_number(fixed)) if drop_level and len(fixed) < self.nlevels else index

    def _part_mask(self, number: Any, part: Any) -> Any:
        level = self._levels[number]
        if isinstance(part, slice):
            if part.start is None and part.stop is None and part.step is None:
                return np.ones(len(self), bool)
            if not self._is_sorted(number + 1):
                depth = max(depth for depth in range(number + 1) if not depth or self._is_sorted(depth))
                raise pd.errors.UnsortedIndexError(
                    f"MultiIndex slicing requires the index to be lexsorted: slicing on levels [{number}], "
                    f"lexsort depth {depth}"
                )
            order = level.argsort()
            return self._codes_mask(number, order[level.take(order).slice_indexer(part.start, part.stop, part.step)])
        if not is_list_like(part):
            return self._level_mask(number, part)[0]
        column = make_column(part)
        if column.kind == "b" and len(column) == len(self):
            return column.data
        mask = np.zeros(len(self), bool)
        for label in column.tolist():
            mask |= self._level_mask(number, label)[0]
        return mask

    def equal_levels(self, other: Any) -> Any:
        return self.nlevels == other.nlevels and all(map(Index.equals, self._levels, other._levels, strict=True))

    def get_locs(self, seq: Any) -> Any:
        mask, ranks, is_in_order = np.ones(len(self), bool), [], True
        for number, part in enumerate(seq):
            mask &= self._part_mask(number, part)
            if is_list_like(part) and len(part) and make_column(part).kind != "b":
                wanted = self._levels[number]._target(list(part)).unique()
                ranks.append(
                    Plain(np.concatenate([wanted.get_indexer(self._levels[number]), [-1]]).take(self._codes[number]))
                )
                codes = self._levels[number].get_indexer(wanted)
                absent = wanted[(codes < 0) & wanted.notna()]
                if len(absent) and wanted._column.kind not in "MmP":
                    raise KeyError(absent.tolist()[0])
                is_in_order = is_in_order and (codes[1:] >= codes[:-1]).all()
        rows = mask.nonzero()[0]
        if not len(rows) and not any(is_list_like(part) or isinstance(part, slice) for part in seq):
            raise KeyError(seq)
        # What counts is the order of the codes, which need not be that of the labels.
        if not ranks or (is_in_order and (sort_order([*map(Plain, self._codes)]) == np.arange(len(self))).all()):
            return rows
        return rows.take(sort_order([rank.take(rows) for rank in ranks]))

    def _require(self, labels: Any, axis_name: Any = "index") -> Any:
        target = as_index(labels) if not isinstance(labels, Index) else labels
        if target.nlevels == 1 and len(target) and not isinstance(target[0], tuple):
            return self._keep_levels([0])._require(target, axis_name)
        return Index._require(self, target, axis_name)

    def _slice_bound(self, label: Any, side: Any) -> Any:
        parts = label if isinstance(label, tuple) else (label,)
        if not self._is_sorted(len(parts)):
            depth = max(depth for depth in range(len(parts)) if not depth or self._is_sorted(depth))
            raise pd.errors.UnsortedIndexError(
                f"Key length ({len(parts)}) was greater than MultiIndex lexsort depth ({depth})"
            )
        start, stop = 0, len(self)
        for number, part in enumerate(parts):
            run = self._select(slice(start, stop))._keep_levels([number])
            start, stop = start + run._slice_bound(part, "left"), start + run._slice_bound(part, "right")
        return start if side == "left" else stop

    def rename(self, names: Any, *, level: Any = None, inplace: Any = False) -> Any:
        return self.set_names(names, level=level, inplace=inplace)

    def copy(self, names: Any = None, deep: bool = False, name: Any = None) -> Any:  # type: ignore[override]
        return self._view() if names is None and name is None else self.set_names(name if names is None else names)

    def drop(self, codes: Any, level: Any = None, errors: Any = "raise") -> Any:  # type: ignore[override]
        return self._select(self._kept_after_drop(codes, level, errors))

    def isna(self) -> Any:
        raise NotImplementedError("isna is not defined for MultiIndex")

    def astype(self, dtype: Any, copy: Any = True) -> Any:
        if self._column.astype(dtype).kind != "O":
            raise TypeError("Setting a MultiIndex dtype to anything other than object is not supported")
        return self._view()

    def to_flat_index(self) -> Any:
        return index_of(self._column)

    def swaplevel(self, i: Any = -2, j: Any = -1) -> Any:
        order, first, second = list(range(self.nlevels)), self._level_number(i), self._level_number(j)
        order[first], order[second] = second, first
        return self._keep_levels(order)

    def reorder_levels(self, order: Any) -> Any:
        if len(order) != self.nlevels:
            raise AssertionError(f"Length of order must be same as number of levels ({self.nlevels}), got {len(order)}")
        return self._keep_levels(self._level_numbers(order))

    def _replacing(self, current: Any, given: Any, level: Any) -> Any:
        result = list(current)
        numbers = range(self.nlevels) if level is None else self._level_numbers(level)
        given = given if level is None or is_list_like(level) else [given]
        if not is_list_like(given) or not all(is_list_like(part) for part in given):
            raise TypeError("Levels and codes must be list of lists-like")
        if len(given) != len(numbers):
            raise ValueError("Length of levels must match number of levels.")
        for number, part in zip(numbers, given, strict=True):
            result[number] = part
        return result

    def set_levels(self, levels: Any, *, level: Any = None, verify_integrity: Any = True) -> Any:
        return MultiIndex(self._replacing(self._levels, levels, level), self._codes, names=self._names)

    def set_codes(self, codes: Any, *, level: Any = None, verify_integrity: Any = True) -> Any:
        return MultiIndex(self._levels, self._replacing(self._codes, codes, level), names=self._names)

    def _is_in_order(self) -> bool:
        """Whether the rows are sorted both by their labels and by their codes."""
        keys = combine_codes([codes + 1 for codes in self._codes], [len(level) + 1 for level in self._levels])
        return bool((keys[1:] >= keys[:-1]).all() and self.is_monotonic_increasing)

    def _with_sorted_levels(self) -> Any:
        if all(level.is_monotonic_increasing for level in self._levels) or self._is_in_order():
            return self
        levels, all_codes = list(self._levels), list(self._codes)
        for number, level in enumerate(levels):
            try:
                order = sort_order([level._column])
            except TypeError:
                continue
            if not level.is_monotonic_increasing:
                levels[number], all_codes[number] = level._select(order), renumber(all_codes[number], order, len(level))
        return new_multi_index(levels, all_codes, self._names)

    def remove_unused_levels(self) -> Any:
        levels, all_codes = [], []
        for level, codes in zip(self._levels, self._codes, strict=True):
            used = np.bincount(codes[codes >= 0], minlength=len(level)).nonzero()[0]
            # A level that lists the missing value counts -1 as a use of it.
            if len(used) < len(level) and len(used) + (level.hasnans and (codes < 0).any()) < len(level):
                seen = Plain(codes).factorize()[1].tolist()
                if -1 in seen:
                    # The label that comes first takes the place of the missing one.
                    seen[seen.index(-1)] = seen[0]
                    del seen[0]
                used = np.array(seen, "int64")
                level, codes = level._select(used), renumber(codes, used, len(level))
            levels.append(level)
            all_codes.append(codes)
        return new_multi_index(levels, all_codes, self._names)

    def truncate(self, before: Any = None, after: Any = None) -> Any:
        return self[self.slice_indexer(before, after)]

    def __repr__(self) -> str:
        from _pandas_index_text import multi_index_text

        return multi_index_text(self)


def product_codes(parts: Any) -> Any:
    """The codes of every combination, with the last part changing fastest."""
    total = 1
    for part in parts:
        total *= len(part)
    result, run = [], total
    for part in parts:
        run = run // len(part) if total else 1
        result.append(part.take(np.arange(total) // run % len(part)) if total else part[:0])
    return result
