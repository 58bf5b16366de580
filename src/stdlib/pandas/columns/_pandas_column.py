"""A column of values. Columns never change, so any number of tables can share one."""

from _numpy import factorize
from _pandas_dtypes import BOOL, FLOAT64, OBJECT, pandas_dtype, same_dtype
from _pandas_support import NA, is_bool, is_float, is_integer, is_missing, nan, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def object_array(values: Any) -> Any:
    """A 1-D array of these objects, even if they are sequences."""
    if values and isinstance(values[0], (str, int, float, np.generic)):
        return np.array(values, OBJECT)
    return np.fromiter(values, OBJECT, len(values))


def sorted_positions(values: Any) -> Any:
    """The order of distinct labels. Numbers go before strings, and missing parts of tuples go last."""
    positions = range(len(values))
    try:
        return sorted(positions, key=values.__getitem__)
    except TypeError:
        return sorted(positions, key=lambda position: _mixed_key(values[position]))


def _mixed_key(value: Any) -> Any:
    if isinstance(value, tuple):
        return (2, [_mixed_key(part) for part in value])
    return (3, 0) if is_missing(value) else (int(isinstance(value, str)), value)


def renumber(codes: Any, order: Any, count: Any) -> Any:
    """Codes after their `count` values are rearranged so that `order` lists them. The others become -1."""
    places = np.full(count + 1, -1)
    places[order] = np.arange(len(order))
    return places.take(codes)


class Column:
    """The defaults suit a column that is one array, `data`, in which `missing_data` marks a missing value."""

    data: Any
    dtype: Any
    kind: Any
    na_value: Any = nan
    missing_data: Any = nan
    # What an index has worked out about these labels.
    lookup: Any = None
    is_rising: Any = None
    # `memory_usage` shows this, so a checkpoint keeps it although it drops `lookup`.
    was_searched = False

    def __len__(self) -> int:
        return len(self.data)

    def with_data(self, data: Any) -> Any:
        raise NotImplementedError

    def get(self, position: Any) -> Any:
        raise NotImplementedError

    def encode(self, value: Any) -> Any:
        """A scalar as it is kept in `data`. Raises TypeError if the dtype cannot hold it."""
        raise NotImplementedError

    def tolist(self) -> Any:
        return [self.get(position) for position in range(len(self))]

    def isna(self) -> Any:
        return self.data == self.missing_data

    def select(self, key: Any) -> Any:
        return self.with_data(self.data[key])

    def take(self, positions: Any) -> Any:
        return self.with_data(self.data.take(positions))

    def take_or_missing(self, positions: Any) -> Any:
        """Like `take`, where -1 gives a missing value."""
        if not len(self.data):
            return self.with_data(np.full(len(positions), self.missing_data, self.data.dtype))
        data = self.data.take(positions)
        data[positions < 0] = self.missing_data
        return self.with_data(data)

    def dropna(self) -> Any:
        missing = self.isna()
        return self.select(~missing) if missing.any() else self

    def put(self, key: Any, value: Any) -> Any:
        """A copy with a scalar or a column's values at `key`. Raises TypeError if the dtype cannot hold them."""
        data = self.data.copy()
        if not isinstance(value, Column):
            data[key] = self.encode(value)
        elif same_dtype(self.dtype, value.dtype) and self.kind != "C":
            data[key] = value.data
        else:
            data[key] = np.array([self.encode(item) for item in value.tolist()], data.dtype)
        return self.with_data(data)

    def refusal(self, value: Any) -> Any:
        return TypeError(f"Invalid value '{value}' for dtype '{self.dtype}'")

    def join(self, others: Any) -> Any:
        """This column followed by others of its dtype."""
        return self.with_data(np.concatenate([self.data, *[other.data for other in others]]))

    def objects(self) -> Any:
        return object_array(self.tolist())

    def to_numpy(self) -> Any:
        return self.objects()

    def public(self) -> Any:
        from _pandas_arrays import public_array

        return public_array(self)

    def values(self) -> Any:
        return self.public()

    def texts(self) -> Any:
        return [str(value) for value in self.tolist()]

    def cells(self) -> Any:
        return self.texts()

    def astype(self, dtype: Any) -> Any:
        dtype = pandas_dtype(dtype)
        return self if self.kind != "C" and same_dtype(self.dtype, dtype) else self.cast(dtype)

    def cast(self, dtype: Any) -> Any:
        from _pandas_casts import cast

        return cast(self, dtype)

    def floats(self) -> Any:
        """The values as float64, with NaN for the missing."""
        values = self.data.astype(FLOAT64)
        values[self.isna()] = nan
        return values

    def from_floats(self, floats: Any, name: Any) -> Any:
        raise TypeError(f"dtype '{self.dtype}' does not support operation '{name}'")

    def sort_keys(self) -> Any:
        """An array that sorts as the values do, wherever they are not missing."""
        return self.data

    def factorize(self, sort: Any = False) -> Any:
        """The number of each row's value, or -1 if it is missing, and the distinct values."""
        codes, firsts = factorize(self.data)
        uniques = self.take(firsts)
        missing = uniques.isna()
        has_missing = missing.any()
        if not (sort or has_missing):
            return codes, uniques
        order = (~missing).nonzero()[0]
        if sort:
            order = order.take((uniques.take(order) if has_missing else uniques).order_of_distinct())
        return renumber(codes, order, len(firsts)), uniques.take(order)

    def order_of_distinct(self) -> Any:
        return self.sort_keys().argsort(kind="stable")

    def isin(self, values: Any) -> Any:
        """Which rows hold one of a list of scalars."""
        wanted = set()
        for value in values:
            try:
                wanted.add(int(self.encode(value)))
            except TypeError, ValueError:
                continue
        codes, firsts = factorize(self.data)
        return np.array([item in wanted for item in self.data.take(firsts).tolist()], BOOL).take(codes)

    def operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_operators import operate_on_objects

        return operate_on_objects(self, op, other, reflected)

    def unary(self, op: str) -> Any:
        raise TypeError(f"bad operand type for unary {op}: '{self.dtype}'")

    def reduce(self, name: Any, skipna: bool = True, **options: Any) -> Any:
        if name not in ("min", "max"):
            raise TypeError(
                f"Cannot perform reduction '{name}' with {'string' if self.kind == 'T' else self.dtype} dtype"
            )
        present = self.dropna()
        if not len(present) or (not skipna and len(present) < len(self)):
            return self.na_value
        keys = present.sort_keys()
        return present.get(keys.argmin() if name == "min" else keys.argmax())

    def accumulate(self, name: Any, skipna: bool = True) -> Any:
        from _pandas_reductions import accumulate

        return accumulate(self, name, skipna)

    def byte_count(self) -> Any:
        return self.data.nbytes


class Plain(Column):
    """Bools, numbers or objects in a numpy array."""

    def __init__(self, data: Any) -> None:
        self.data = data
        self.dtype = dtype = data.dtype
        self.kind = dtype.kind

    def _describe_data(self) -> None:
        self.dtype, self.kind = self.data.dtype, self.data.dtype.kind

    def with_data(self, data: Any) -> Any:
        return Plain(data)

    def get(self, position: Any) -> Any:
        return self.data[position]

    def tolist(self) -> Any:
        return self.data.tolist()

    def select(self, key: Any) -> Any:
        return Plain(self.data[key])

    def take(self, positions: Any) -> Any:
        return Plain(self.data.take(positions))

    def isna(self) -> Any:
        if self.kind in "fc":
            return np.isnan(self.data)
        if self.kind == "O":
            return np.array([is_missing(value) for value in self.data.tolist()], BOOL)
        return np.zeros(len(self.data), BOOL)

    def dropna(self) -> Any:
        return self if self.kind in "iub" else Column.dropna(self)

    def take_or_missing(self, positions: Any) -> Any:
        if self.kind not in "iub":
            return Column.take_or_missing(self, positions)
        if not len(positions) or positions.min() >= 0:
            return self.take(positions)
        return Plain(self.data.astype(OBJECT if self.kind == "b" else FLOAT64)).take_or_missing(positions)

    def encode(self, value: Any) -> Any:
        kind = self.kind
        if kind == "O":
            return value
        if kind == "b":
            if is_bool(value):
                return value
        elif kind in "iu":
            if is_integer(value) or (is_float(value) and float(value).is_integer()):
                bits = self.dtype.itemsize * 8 - (kind == "i")
                if (-(1 << bits) if kind == "i" else 0) <= int(value) < 1 << bits:
                    return int(value)
        elif value is None or value is NA:
            return nan
        elif is_float(value) or is_integer(value):
            if self.dtype.itemsize >= 8 or value != value or float(np.float32(value)) == value:
                return value
        elif kind == "c" and isinstance(value, complex):
            return value
        raise self.refusal(value)

    def put(self, key: Any, value: Any) -> Any:
        if isinstance(value, Column):
            items = self._fitted(value)
        elif self.kind == "O":
            items = value if is_integer(key) else object_array([value])
        elif self.kind in "iu" and (value is None or value is NA or (is_float(value) and value != value)):
            return Plain(self.data.astype(FLOAT64)).put(key, nan)
        else:
            items = self.encode(value)
        data = self.data.copy()
        data[key] = items
        return Plain(data)

    def _fitted(self, column: Any) -> Any:
        if self.kind == "O":
            return column.objects()
        if type(column) is Plain and column.dtype == self.dtype:
            return column.data
        if column.kind in "iuf" and self.kind != "b":
            with np.errstate(all="ignore"):
                items = column.data.astype(self.dtype)
            if self.kind in "fc" and self.dtype.itemsize >= 8:
                return items
            if ((items == column.data) | ((items != items) & column.isna())).all():
                return items
        try:
            return np.array([self.encode(item) for item in column.tolist()], self.dtype)
        except TypeError:
            raise self.refusal(column.to_numpy()) from None

    def objects(self) -> Any:
        return self.data if self.kind == "O" else self.data.astype(OBJECT)

    def to_numpy(self) -> Any:
        view = self.data[:]
        view.flags.writeable = False
        return view

    def values(self) -> Any:
        return self.to_numpy()

    def texts(self) -> Any:
        if self.kind == "f" and self.dtype.itemsize < 8:
            return [str(value) for value in self.data]
        return [value.decode() if type(value) is bytes else str(value) for value in self.data.tolist()]

    def floats(self) -> Any:
        if self.kind == "O":
            return np.array([nan if is_missing(value) else float(value) for value in self.data.tolist()], FLOAT64)
        if self.kind == "c":
            raise TypeError("this operation needs real numbers, and the column is complex")
        return self.data.astype(FLOAT64, copy=False)

    def from_floats(self, floats: Any, name: Any) -> Any:
        return Plain(floats.astype(self.dtype, copy=False) if self.kind == "f" else floats)

    def sort_keys(self) -> Any:
        if self.kind != "O":
            return self.data
        from _pandas_keys import hashable_form

        try:
            codes, uniques = self.factorize()
        except TypeError:
            # Lists can be compared, though they cannot be hashed.
            codes = hashable_form(self).factorize()[0]
            present = (codes >= 0).nonzero()[0]
            uniques = self.take(present.take(factorize(codes.take(present))[1]))
        values = uniques.tolist()
        return renumber(codes, np.array(sorted(range(len(values)), key=values.__getitem__), "int64"), len(values))

    def factorize(self, sort: Any = False) -> Any:
        if self.kind != "O":
            return Column.factorize(self, sort)
        seen: dict[Any, int] = {}
        codes = np.array(
            [-1 if is_missing(value) else seen.setdefault(value, len(seen)) for value in self.data.tolist()], "int64"
        )
        values = list(seen)
        if not sort:
            return codes, Plain(object_array(values))
        order = np.array(sorted_positions(values), "int64")
        return renumber(codes, order, len(values)), Plain(object_array(values).take(order))

    def isin(self, values: Any) -> Any:
        if self.kind == "O":
            wanted = {_membership_key(value) for value in values}
            return np.array([_membership_key(value) in wanted for value in self.data.tolist()], BOOL)
        if len(values) <= 8 and all(type(value) is int and abs(value) < 2**53 for value in values):
            found = np.zeros(len(self.data), BOOL)
            for value in values:
                found |= self.data == value
            return found
        wanted = {_membership_key(value) for value in values}
        codes, firsts = factorize(self.data)
        distinct = self.data.take(firsts).tolist()
        return np.array([(item if item == item else _NAN_KEY) in wanted for item in distinct], BOOL).take(codes)

    def operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_operators import operate_on_plain

        return operate_on_plain(self, op, other, reflected)

    def unary(self, op: str) -> Any:
        data = self.data
        if op == "invert" or (op == "neg" and self.kind == "b"):
            return Plain(~data)
        return self if op == "pos" else Plain(-data if op == "neg" else abs(data))

    def reduce(self, name: Any, skipna: bool = True, **options: Any) -> Any:
        from _pandas_reductions import reduce_plain

        return reduce_plain(self, name, skipna, **options)


_NAN_KEY = (None, "any NaN")


def _membership_key(value: Any) -> Any:
    if isinstance(value, list):
        return (list, tuple(map(_membership_key, value)))
    if isinstance(value, dict):
        return (dict, frozenset((key, _membership_key(item)) for key, item in value.items()))
    if isinstance(value, set):
        return frozenset(value)
    return _NAN_KEY if is_float(value) and value != value else value
