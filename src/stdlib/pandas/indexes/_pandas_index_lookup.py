"""Finds labels in an index, and pairs the labels of two."""

from _pandas_column import Plain
from _pandas_dtypes import same_dtype
from _pandas_keys import coalesce, columns_equal, join_positions, joint_codes, match, sort_order
from _pandas_support import is_bool, is_hashable, is_list_like, is_missing, is_number, np, pd, unsupported
from _pandas_vector import LabelledVector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def mask_or_slice(mask: Any) -> Any:
    """The rows of a mask: a position if there is one, a slice if they adjoin, and otherwise the mask."""
    rows = mask.nonzero()[0]
    if len(rows) == 1:
        return rows.item(0)
    return slice(rows.item(0), rows.item(-1) + 1) if rows.item(-1) - rows.item(0) == len(rows) - 1 else mask


def shared_names(first: Any, second: Any) -> Any:
    mine, theirs = first._name_list(), second._name_list()
    if len(mine) != len(theirs):
        return [None] * len(mine)
    return [name if name == other else None for name, other in zip(mine, theirs, strict=True)]


def in_different_zones(first: Any, second: Any) -> Any:
    """Whether two indexes have times in different zones, which are combined in UTC."""
    zones = [getattr(type(index), "tz", None) and index.tz for index in (first, second)]
    return None not in zones and str(zones[0]) != str(zones[1])


def key_columns(first: Any, second: Any) -> Any:
    """The columns by which the labels of two indexes are compared."""
    if first.nlevels == second.nlevels:
        return first._level_columns(), second._level_columns()
    return [first._column], [second._column]


def _dates_as_times(first: Any, second: Any) -> Any:
    """Two columns, of which one that holds `date` objects becomes times if the other is times."""
    if {first.kind, second.kind} != {"M", "O"}:
        return first, second
    from _pandas_times import dates_as_times

    return dates_as_times(first), dates_as_times(second)


class IndexLookup(LabelledVector):
    def _positions(self) -> Any:
        """The last position of each label. Times are keyed by their integers."""
        column = self._column
        if column.lookup is None:
            labels = column.data.tolist() if column.kind in "MmP" else column.tolist()
            column.lookup = dict(zip(labels, range(len(labels)), strict=True))
            column.was_searched = True
        return column.lookup

    @property
    def is_unique(self) -> Any:
        column = self._column
        if column.lookup is not None and column.kind in "Ti":
            return len(column.lookup) == len(column)
        return self.nunique(dropna=False) == len(column)

    @property
    def has_duplicates(self) -> Any:
        return not self.is_unique

    def get_loc(self, key: Any) -> Any:
        column = self._column
        lookup = column.lookup or self._positions()
        sought = key
        if type(key) is not str or column.kind != "T":
            if not is_hashable(key) or isinstance(key, slice):
                raise pd.errors.InvalidIndexError(key)
            if is_missing(key):
                if not column.isna().any() or (key is None and column.kind in "fN"):
                    raise KeyError(key)
                return mask_or_slice(column.isna())
            if column.kind in "biuf" and is_bool(key) != (column.kind == "b"):
                raise KeyError(key)
            if column.kind in "MmP":
                try:
                    sought = int(column.encode(key))
                except TypeError, ValueError:
                    raise KeyError(key) from None
        position = lookup.get(sought)
        if position is None:
            raise KeyError(key)
        if len(lookup) == len(column.data):
            return position
        mask = column.isin([key])
        found = mask_or_slice(mask)
        return mask if isinstance(found, slice) and not self.is_monotonic_increasing else found

    def __contains__(self, key: Any) -> Any:
        hash(key)
        try:
            self.get_loc(key)
        except KeyError, TypeError, pd.errors.InvalidIndexError:
            return False
        return True

    def _comparable(self, other: Any) -> Any:
        return other

    def _with_dates_as_times(self, other: Any) -> Any:
        if self.nlevels > 1 or other.nlevels > 1:
            return self, other
        pairs = zip((self, other), _dates_as_times(self._column, other._column), strict=True)
        return [index if column is index._column else index._like(column) for index, column in pairs]

    def _target(self, labels: Any) -> Any:
        from _pandas_index import as_index

        return self._comparable(as_index(labels))

    def get_indexer(self, target: Any, method: Any = None, limit: Any = None, tolerance: Any = None) -> Any:
        target = self._target(target)
        if not self.is_unique:
            raise pd.errors.InvalidIndexError("Reindexing only valid with uniquely valued Index objects")
        if method is not None:
            own, target = self._with_dates_as_times(target)
            return own._nearby(target, method, limit, tolerance)
        for name, value in (("limit", limit), ("tolerance", tolerance)):
            if value is not None:
                raise ValueError(f"{name} argument only valid if doing pad, backfill or nearest reindexing")
        return self._pairs(target)[1]

    def _pairs(self, target: Any) -> Any:
        """Positions in `target` and here of each match of its labels, with -1 here for one that is absent."""
        kinds = {self._column.kind, target._column.kind} if self.nlevels == 1 == target.nlevels else set()
        if not len(self) or not len(target) or ("b" in kinds and kinds & {"i", "u", "f"}):
            return np.arange(len(target)), np.full(len(target), -1)
        if self.nlevels == 1 == target.nlevels and self._column.kind == "T" == target._column.kind and len(target) < 64:
            lookup = self._positions()
            if len(lookup) == len(self):
                return np.arange(len(target)), np.array([lookup.get(label, -1) for label in target.tolist()])
        wanted, own = zip(*map(_dates_as_times, *key_columns(target, self), strict=True), strict=True)
        theirs, mine, count = joint_codes(list(wanted), list(own))
        return match(theirs, mine, count, True)

    def _nearby(self, target: Any, method: Any, limit: Any, tolerance: Any) -> Any:
        if method not in ("pad", "ffill", "backfill", "bfill", "nearest"):
            raise ValueError(f"Invalid fill method. Expecting pad (ffill), backfill (bfill) or nearest. Got {method}")
        if not self.is_monotonic_increasing:
            if not self.is_monotonic_decreasing:
                raise ValueError("index must be monotonic increasing or decreasing")
            opposite = "nearest" if method == "nearest" else "bfill" if method in ("pad", "ffill") else "ffill"
            found = self[::-1]._nearby(target[::-1], opposite, limit, tolerance)[::-1]
            return np.where(found < 0, -1, len(self) - 1 - found)
        if not len(self):
            return np.full(len(target), -1)
        left, right = key_columns(self, target)
        mine, theirs, _ = joint_codes(left, right, sort=True)
        before, after = mine.searchsorted(theirs, side="right") - 1, mine.searchsorted(theirs)
        is_inexact = before != after
        after[after == len(mine)] = -1
        if limit is not None:
            if not target.is_monotonic_increasing:
                raise ValueError(
                    f"limit argument for {method!r} method only well-defined if index and target are monotonic"
                )
            before, after = _limited(before, is_inexact, limit), _limited(after[::-1], is_inexact[::-1], limit)[::-1]
        found = before if method in ("pad", "ffill") else after
        if method == "nearest":
            is_before = np.asarray(abs(self.take(before) - target) < abs(self.take(after) - target))
            found = np.where((is_before & (before >= 0)) | (after < 0), before, after)
        if tolerance is not None:
            tolerance = pd.Timedelta(tolerance) if isinstance(tolerance, str) else tolerance
            found = np.where(abs(self.take(found) - target) <= tolerance, found, -1)
        return found

    def get_indexer_non_unique(self, target: Any) -> Any:
        rows, found = self._pairs(self._target(target))
        return found, rows[found < 0]

    def get_indexer_for(self, target: Any) -> Any:
        return self._pairs(self._target(target))[1]

    def _require(self, labels: Any, axis_name: Any = "index") -> Any:
        """The positions of a list of labels, all of which must be here."""
        if type(labels) is list and self.nlevels == 1 and type(self) is pd.Index and self._column.kind == "T":
            lookup = self._positions()
            found = [lookup.get(label, -1) if type(label) is str else -1 for label in labels]
            if -1 not in found and len(lookup) == len(self):
                return np.array(found, "int64")
        target = self._target(labels)
        rows, found = self._pairs(target)
        if len(found) and found.min() < 0:
            if found.max() < 0:
                raise KeyError(f"None of [{target!r}] are in the [{axis_name}]")
            raise KeyError(f"{target.take(rows[found < 0]).unique().tolist()} not in index")
        return found

    def _slice_bound(self, label: Any, side: Any) -> Any:
        column = self._column
        if column.kind in "MmP":
            sought, keys = column.encode(label), column.data
        else:
            wants_number = column.kind in "iufN"
            if column.kind in "iufNT" and is_number(label) != wants_number:
                raise TypeError(
                    f"cannot do slice indexing on {type(self).__name__} with these indexers [{label}] of type "
                    f"{type(label).__name__}"
                )
            sought, keys = (
                (column.encode(label), column.data)
                if column.kind == "C"
                else (label, column.data if wants_number else column.objects())
            )
        if self.is_monotonic_increasing:
            return int(keys.searchsorted(sought, side=side))
        if self.is_monotonic_decreasing:
            return len(keys) - int(keys[::-1].searchsorted(sought, side="right" if side == "left" else "left"))
        found = self.get_loc(label)
        found = mask_or_slice(found) if isinstance(found, np.ndarray) else found
        if isinstance(found, np.ndarray):
            raise KeyError(f"Cannot get {side} slice bound for non-unique label: {label!r}")
        if isinstance(found, slice):
            return found.start if side == "left" else found.stop
        return found + (side == "right")

    def get_slice_bound(self, label: Any, side: Any) -> Any:
        if side not in ("left", "right"):
            raise ValueError(f"Invalid value for side kwarg, must be either 'left' or 'right': {side}")
        return self._slice_bound(label, side)

    def slice_locs(self, start: Any = None, end: Any = None, step: Any = None) -> Any:
        is_backward = step is not None and step < 0
        low, high = (end, start) if is_backward else (start, end)
        first = 0 if low is None else self._slice_bound(low, "left")
        last = len(self) if high is None else self._slice_bound(high, "right")
        if not is_backward:
            return first, last
        return (last - 1 if last else -len(self) - 1), (first - 1 if first else -len(self) - 1)

    def slice_indexer(self, start: Any = None, end: Any = None, step: Any = None) -> Any:
        first, last = self.slice_locs(start, end, step)
        return slice(first, last, step)

    def asof(self, label: Any) -> Any:
        position = self.get_indexer([label], method="pad").item(0)
        return self._column.na_value if position < 0 else self[position]

    def equals(self, other: Any) -> Any:
        if self is other:
            return True
        if not isinstance(other, IndexLookup) or len(self) != len(other):
            return False
        if type(self) is pd.RangeIndex is type(other):
            return self._range == other._range
        return all(columns_equal(mine, theirs) for mine, theirs in zip(*key_columns(self, other), strict=True))

    def identical(self, other: Any) -> Any:
        return (
            self.equals(other)
            and type(self) is type(other)
            and self.names == other.names
            and same_dtype(self.dtype, other.dtype)
        )

    def reindex(
        self, target: Any, method: Any = None, level: Any = None, limit: Any = None, tolerance: Any = None
    ) -> Any:
        from _pandas_index import as_index

        is_named = hasattr(target, "name")
        if self.nlevels > 1:
            target = self._target(pd.Index(target) if not is_named and level is None else target)
        else:
            # Strings find times, but stay strings in the result.
            target = as_index(target)
        if not is_named and target.nlevels == self.nlevels:
            target = target._named(self._name_list()) if len(target) else self[:0]
        if type(self) is pd.RangeIndex and not is_named and target.nlevels == 1:
            target = self._combined(target, self)
        if level is not None and max(self.nlevels, target.nlevels) > 1:
            if method is not None:
                raise TypeError("Fill method not supported if level passed")
            if target.nlevels > 1:
                return target, self.get_indexer(target.get_level_values(level))
            places = target.get_indexer(self.get_level_values(level))
            found = (places >= 0).nonzero()[0]
            # Rows are put in order only within each run that has the same labels on the outer levels.
            starts_run = np.zeros(len(found), bool)
            for codes in self._codes[: self._level_number(level)]:
                starts_run[1:] |= codes.take(found[1:]) != codes.take(found[:-1])
            found = found.take(sort_order([Plain(starts_run.cumsum()), Plain(places.take(found))]))
            return self._select(found), found
        if self.equals(target):
            return target, None
        if not self.is_unique:
            raise ValueError(
                "cannot handle a non-unique multi-index!"
                if self.nlevels > 1
                else "cannot reindex on an axis with duplicate labels"
            )
        return target, self.get_indexer(target, method, limit, tolerance)

    def _join(self, other: Any, how: Any = "outer", level: Any = None, sort: Any = False) -> Any:
        """The joined index, and the positions in each side, where None stands for all in order."""
        from _pandas_index import index_of_columns

        if how not in ("left", "right", "inner", "outer"):
            raise ValueError(f"do not recognize join method {how}")
        mine, theirs = self._name_list(), other._name_list()
        if self.nlevels != other.nlevels or (self.nlevels > 1 and mine != theirs and None not in mine + theirs):
            if len(self) and len(other) or set(mine) & set(theirs) - {None}:
                return self._join_on_names(other, how, level, sort)
            empty, full = (self, other) if not len(self) else (other, self)
            joined = full if how == "outer" or how == ("right" if full is other else "left") else empty
            return joined, *(None if side is joined else np.full(len(joined), -1) for side in (self, other))
        own, other = self._with_dates_as_times(other) if self.nlevels == 1 else (self, self._comparable(other))
        if own is not self:
            return own._join(other, how, level, sort)
        if self.nlevels == 1 and self._column.kind == "M" == other._column.kind:
            if (self._column.zone is None) != (other._column.zone is None) and len(self) and len(other):
                raise TypeError("Cannot join tz-naive with tz-aware DatetimeIndex")
        if in_different_zones(self, other):
            return self.tz_convert("UTC")._join(other.tz_convert("UTC"), how, level, sort)
        left, right = self._level_columns(), other._level_columns()
        rows, found = join_positions(left, right, how, sort)
        is_text_first = self.nlevels == 1 and left[0].kind == "T" and right[0].kind in "iufMP"
        if how == "outer" and is_text_first and self.is_monotonic_increasing and other.is_monotonic_increasing:
            # As in a union, labels that cannot be compared and are each in order stay one side after the other.
            order = (rows < 0).argsort(kind="stable")
            rows, found = rows.take(order), found.take(order)
        takes_theirs = how == "right" or (how == "outer" and not len(self)) or (how == "inner" and not len(other))
        names = theirs if takes_theirs else mine
        if how in ("left", "inner") or how == "right":
            joined = (other._select(found) if how == "right" else self._select(rows))._named(names)
            joined = self._in_shared_dtype(joined, other)._named(names) if how == "inner" else joined
        else:
            joined = index_of_columns([coalesce(a, rows, b, found) for a, b in zip(left, right, strict=True)], names)
        return self._combined(joined, other), _unless_in_order(rows, len(self)), _unless_in_order(found, len(other))

    def _in_shared_dtype(self, common: Any, other: Any) -> Any:
        """The labels that this index and another have in common, in a dtype that suits both."""
        if self.nlevels > 1 or other.nlevels > 1:
            return common if self.nlevels > 1 or len(common) or not len(self) else pd.Index([], object)
        kinds = {self._column.kind, other._column.kind}
        if len(kinds) == 1 or not kinds <= set("ifTO"):
            return common
        if any(not len(side) and (type(side) is pd.RangeIndex or side._column.kind == "O") for side in (self, other)):
            # Such an index says nothing of its labels' dtype.
            return other[:0]
        return common.astype("float64" if kinds == {"i", "f"} else object)

    def _join_on_names(self, other: Any, how: Any, level: Any, sort: Any) -> Any:
        from _pandas_index import index_of_columns

        if self.nlevels == 1:
            joined, found, rows = other._join_on_names(
                self, {"left": "right", "right": "left"}.get(how, how), level, sort
            )
            return joined, rows, found
        mine, theirs = self._name_list(), other._name_list()
        if level is not None and other.nlevels > 1:
            raise unsupported("joining two MultiIndexes on a level")
        if how == "right" and None not in mine and set(mine) == set(theirs) and mine != theirs:
            joined, found, rows = other._join_on_names(self, "left", level, sort)
            return joined, rows, found
        if level is not None:
            pairs = [(self._level_number(level), 0)]
        else:
            pairs = [
                (number, theirs.index(name)) for number, name in enumerate(mine) if name is not None and name in theirs
            ]
            if other.nlevels == 1 and theirs[0] is None and None in mine:
                pairs = [(mine.index(None), 0)]
        if not pairs:
            raise ValueError("cannot join with no overlapping index names")
        left, right = self._level_columns(), other._level_columns()
        if other.nlevels == 1:
            how = "inner" if how in ("inner", "right") else "left"
        rows, found = join_positions([left[a] for a, _ in pairs], [right[b] for _, b in pairs], how, sort)
        columns = [column.take_or_missing(rows) for column in left]
        for a, b in pairs:
            columns[a] = coalesce(left[a], rows, right[b], found)
        rest = [number for number in range(other.nlevels) if number not in [b for _, b in pairs]]
        columns += [right[number].take_or_missing(found) for number in rest]
        return (
            index_of_columns(columns, mine + [theirs[number] for number in rest]),
            _unless_in_order(rows, len(self)),
            found,
        )

    def join(
        self, other: Any, *, how: Any = "left", level: Any = None, return_indexers: Any = False, sort: Any = False
    ) -> Any:
        result = self._join(other if isinstance(other, IndexLookup) else pd.Index(other), how, level, sort)
        return result if return_indexers else result[0]

    def isin(self, values: Any, level: Any = None) -> Any:
        from _pandas_vector import wanted_values

        index = self if level is None else self.get_level_values(level)
        if index.nlevels > 1 and is_list_like(values):
            return Plain(index._column.objects()).isin([tuple(value) for value in values])
        return index._column.isin(wanted_values(values))


def _unless_in_order(positions: Any, length: Any) -> Any:
    return None if len(positions) == length and (positions == np.arange(length)).all() else positions


def _limited(found: Any, is_inexact: Any, limit: Any) -> Any:
    """Drops the inexact matches of one label after the first `limit`."""
    seen = is_inexact.cumsum()
    is_start = np.concatenate([[True], found[1:] != found[:-1]])[: len(found)]
    earlier = np.maximum.accumulate(np.where(is_start, seen - is_inexact, 0))
    return np.where(is_inexact & (seen - earlier > limit), -1, found)
