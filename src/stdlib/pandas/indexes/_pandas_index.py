"""`Index` and `RangeIndex`: the labels of an axis."""

from _pandas_build import Labelled, infer_column, make_column
from _pandas_column import Plain
from _pandas_dtypes import INT64
from _pandas_index_lookup import IndexLookup
from _pandas_index_methods import IndexMethods
from _pandas_outer_methods import IndexOuter
from _pandas_support import is_float, is_hashable, is_integer, is_list_like, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Index", "RangeIndex"]


def index_of(column: Any, name: Any = None) -> Any:
    """The index of the class that suits a column."""
    kind = column.kind
    if kind in "TiOfbuNc":
        return Index._new(column, name)
    if kind in "CI":
        return (pd.CategoricalIndex if kind == "C" else pd.IntervalIndex)._new(column, name)
    from _pandas_times import index_class

    return index_class(column)._new(column, name)


def index_of_columns(columns: Any, names: Any) -> Any:
    """A plain index of one column, or a MultiIndex of several."""
    if len(columns) == 1:
        return index_of(columns[0], names[0])
    from _pandas_multi_index import multi_index_of

    return multi_index_of(columns, names)


def index_of_labels(labels: Any, names: Any = (None,)) -> Any:
    """The index for a list of labels. Tuples make a MultiIndex."""
    if labels and type(labels[0]) is not str and all(isinstance(label, tuple) and label for label in labels):
        width = max(map(len, labels))
        return pd.MultiIndex.from_tuples(labels, names=list(names) if len(names) == width else None)
    return index_of(infer_column(labels), names[0] if len(names) == 1 else None)


def index_of_keys(keys: Any) -> Any:
    """The index for the keys of a dict, in which evenly spaced integers make a RangeIndex."""
    index = index_of_labels(keys)
    return (
        range_if_even(index._column.data)
        if len(keys) > 1 and type(keys[0]) is int and index._column.kind == "i"
        else index
    )


def as_index(labels: Any) -> Any:
    """An index that no script holds, so that tables can share it."""
    if isinstance(labels, Index):
        return labels._view()
    if type(labels) is list and labels:
        if isinstance(labels[0], (list, np.ndarray, Labelled, range)) and all(is_list_like(part) for part in labels):
            return pd.MultiIndex.from_arrays(labels)
        return index_of(infer_column(labels))
    return Index(labels)


def default_index(length: Any) -> Any:
    index = object.__new__(RangeIndex)
    index._range = range(length)
    return index


def check_name(name: Any) -> Any:
    if not is_hashable(name):
        raise TypeError("Index.name must be a hashable type")
    return name


class FrozenList(list):  # type: ignore[type-arg]
    """The list of an index's names, levels or codes."""

    def __repr__(self) -> str:
        from _pandas_cells import plain_text

        return f"FrozenList({plain_text(list(self), True)})"

    def __str__(self) -> str:
        return repr(self)[len("FrozenList(") : -1]

    def __setitem__(self, key: Any, value: Any) -> Any:
        raise TypeError("'FrozenList' does not support mutable operations.")

    def __eq__(self, other: Any) -> Any:
        return list.__eq__(self, list(other) if isinstance(other, tuple) else other)

    def __add__(self, other: Any) -> Any:
        return FrozenList([*self, *other])


class Index(IndexMethods, IndexLookup, IndexOuter):
    """An unchanging sequence of labels, with a name that may change.

    Tables share their indexes. A script gets a view instead, whose `_owner` is told when it is renamed.
    """

    __array_priority__ = 1000
    _name: Any = None
    _owner: Any = None
    _source: Any = None
    nlevels: Any = 1

    def __new__(
        cls, data: Any = None, dtype: Any = None, copy: Any = None, name: Any = None, tupleize_cols: Any = True
    ) -> Any:
        if not is_list_like(data):
            raise TypeError(f"Index(...) must be called with a collection of some kind, {data!r} was passed")
        if name is None and isinstance(data, (Index, pd.Series)):
            name = data._name
        if dtype is None and isinstance(data, range):
            return RangeIndex(data, name=name)
        if dtype is None and isinstance(data, RangeIndex):
            return data.rename(name)
        if not isinstance(data, (Labelled, np.ndarray, range)):
            data = list(data)
            if tupleize_cols and dtype is None and data and all(isinstance(label, tuple) and label for label in data):
                return pd.MultiIndex.from_tuples(data, names=name)
        elif isinstance(data, np.ndarray) and data.ndim != 1:
            raise ValueError("Index data must be 1-dimensional")
        elif dtype is None and isinstance(data, Index) and data.nlevels == 1:
            return data.rename(name)
        return index_of(make_column(data, dtype), check_name(name))

    @classmethod
    def _new(cls, column: Any, name: Any = None) -> Any:
        index = object.__new__(cls)
        index._column = column
        index._name = name
        return index

    def _view(self) -> Any:
        return self._new(self._column, self._name)

    def _like(self, column: Any) -> Any:
        return index_of(column, self._name)

    def _select(self, key: Any) -> Any:
        return self._new(self._column.select(key), self._name)

    def _take_or_missing(self, positions: Any) -> Any:
        return index_of(self._column.take_or_missing(positions), self._name)

    def _level_columns(self) -> Any:
        return [self._column]

    def _name_list(self) -> Any:
        return [self._name]

    def _set_names(self, names: Any) -> None:
        self._name = check_name(names[0])

    def _named(self, names: Any) -> Any:
        index = self._view()
        index._set_names(names)
        return index

    def _label(self, position: Any) -> Any:
        return self._column.get(position)

    def _changed(self) -> None:
        if self._owner is not None:
            self._owner._index_changed(self)

    def _combined(self, result: Any, other: Any) -> Any:
        return result

    def _labels_text(self) -> Any:
        from _pandas_cells import label_cells

        return label_cells(self._column)

    def _repr_items(self) -> Any:
        from _pandas_index_text import quoted_items

        return quoted_items(self._column)

    def _repr_attributes(self) -> Any:
        return []

    def _footer(self) -> Any:
        return ""

    def _summary(self) -> Any:
        ends = f", {self[0]} to {self[-1]}" if len(self) else ""
        return f"{type(self).__name__}: {len(self)} entries{ends}"

    @property
    def name(self) -> Any:
        return self._name

    @name.setter
    def name(self, name: Any) -> None:
        self._name = check_name(name)
        self._changed()

    @property
    def names(self) -> Any:
        return FrozenList(self._name_list())

    @names.setter
    def names(self, names: Any) -> None:
        if not is_list_like(names):
            raise ValueError("Names must be a list-like")
        self.set_names(names, inplace=True)

    def __getitem__(self, key: Any) -> Any:
        if is_integer(key):
            if not -len(self) <= key < len(self):
                raise IndexError(f"index {key} is out of bounds for axis 0 with size {len(self)}")
            return self._label(key)
        if isinstance(key, slice):
            return self._select(key)
        if isinstance(key, tuple):
            if len(key) != 1:
                raise ValueError(
                    "Multi-dimensional indexing (e.g. `obj[:, None]`) is no longer supported. Convert to a "
                    "numpy array before indexing instead."
                )
            return self[key[0]]
        if not is_list_like(key):
            raise IndexError(
                "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or "
                "boolean arrays are valid indices"
            )
        from _pandas_arrays import array_key

        column = make_column(key)
        if len(column) and column.kind not in "biuN":
            raise IndexError("arrays used as indices must be of integer (or boolean) type")
        return self._select(array_key(column))

    def __setitem__(self, key: Any, value: Any) -> Any:
        raise TypeError("Index does not support mutable operations")

    def __bool__(self) -> bool:
        raise ValueError(
            f"The truth value of a {type(self).__name__} is ambiguous. Use a.empty, a.item(), a.any() or a.all()."
        )

    def __repr__(self) -> str:
        from _pandas_index_text import index_text

        return index_text(self)

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: Any = False) -> Any:
        return Index(result, name=self._name)

    def __copy__(self) -> Any:
        return self._view()

    def __deepcopy__(self, memo: Any) -> Any:
        return self._view()

    def __getattr__(self, name: Any) -> Any:
        from _pandas_gaps import missing_attribute

        raise missing_attribute(self, "Index", name)

    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_operators import operate

        if isinstance(other, (pd.Series, pd.DataFrame)):
            return NotImplemented
        name = None if isinstance(other, Index) and other._name != self._name else self._name
        if is_list_like(other) and not (isinstance(other, tuple) and self._column.kind == "O"):
            other = make_column(other)
            if len(other) != len(self):
                raise ValueError("Lengths must match to compare" if op in ("eq", "ne") else "Lengths must match")
        result = operate(self._column, op, other, reflected)
        if op in ("eq", "ne", "lt", "le", "gt", "ge"):
            return result.data if result.kind == "b" else result.public()
        return index_of(result, name)

    def _unary(self, op: str) -> Any:
        return self._like(self._column.unary(op))


class RangeIndex(Index):
    """Evenly spaced integers, which take no memory until their values are needed."""

    _range: Any
    _values: Any = None

    def __new__(
        cls,
        start: Any = None,
        stop: Any = None,
        step: Any = None,
        dtype: Any = None,
        copy: Any = False,
        name: Any = None,
    ) -> Any:
        if dtype is not None and np.dtype(dtype).kind != "i":
            raise ValueError(f"Incorrect `dtype` passed: expected signed integer, received {dtype}")
        if isinstance(start, (range, RangeIndex)):
            return cls.from_range(start if isinstance(start, range) else start._range, name)
        if start is None and stop is None:
            raise TypeError("RangeIndex(...) must be called with integers")
        start, stop = (0, start) if stop is None else (start or 0, stop)
        if step == 0:
            raise ValueError("Step must not be zero")
        return cls.from_range(range(start, stop, step or 1), check_name(name))

    @classmethod
    def from_range(cls, data: Any, name: Any = None, dtype: Any = None) -> Any:
        index = object.__new__(RangeIndex)
        index._range = data
        index._name = name
        return index

    @classmethod
    def _new(cls, column: Any, name: Any = None) -> Any:
        return Index._new(column, name)

    @property
    def _column(self) -> Any:
        if self._values is None:
            self._values = Plain(np.arange(self._range.start, self._range.stop, self._range.step))
        return self._values

    @property
    def start(self) -> Any:
        return self._range.start

    @property
    def stop(self) -> Any:
        return self._range.stop

    @property
    def step(self) -> Any:
        return self._range.step

    @property
    def dtype(self) -> Any:
        return INT64

    @property
    def is_unique(self) -> Any:
        return True

    @property
    def nbytes(self) -> Any:
        # What pandas reports: the size of CPython's range and of its three integers.
        return 132

    def __len__(self) -> int:
        return len(self._range)

    def __iter__(self) -> Any:
        return iter(self._range)

    def tolist(self) -> Any:
        return list(self._range)

    def _view(self) -> Any:
        return self.from_range(self._range, self._name)

    def _label(self, position: Any) -> Any:
        return self._range[position]

    def _labels_text(self) -> Any:
        width = max((len(str(label)) for label in self._range), default=0)
        return [str(label).ljust(width) for label in self._range]

    def _select(self, key: Any) -> Any:
        labels = self._range
        if isinstance(key, slice):
            return self.from_range(labels[key], self._name)
        if key.dtype.kind == "b":
            if len(key) != len(labels):
                raise IndexError(
                    f"boolean index did not match indexed array along axis 0; size of axis is {len(labels)} "
                    f"but size of corresponding boolean axis is {len(key)}"
                )
            key = key.nonzero()[0]
        elif len(key) and (key.min() < 0 or key.max() >= len(labels)):
            key = np.arange(len(labels)).take(key)
        return range_if_even(
            key.astype(INT64) if labels.start == 0 and labels.step == 1 else key * labels.step + labels.start,
            self._name,
        )

    def _combined(self, result: Any, other: Any) -> Any:
        if isinstance(other, RangeIndex) and result.nlevels == 1 and result._column.kind == "i":
            return range_if_even(result._column.data, result._name)
        return result

    def get_loc(self, key: Any) -> Any:
        if is_integer(key) or (is_float(key) and float(key).is_integer()):
            if int(key) in self._range:
                return self._range.index(int(key))
        elif not is_hashable(key):
            return Index.get_loc(self, key)
        raise KeyError(key)

    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        if is_integer(other) and (op in ("add", "sub") or (op == "mul" and other)):
            labels, other = self._range, int(other)
            scale = other if op == "mul" else -1 if op == "sub" and reflected else 1
            offset = 0 if op == "mul" else -other if op == "sub" and not reflected else other
            return self.from_range(
                range(labels.start * scale + offset, labels.stop * scale + offset, labels.step * scale), self._name
            )
        return Index._operate(self, op, other, reflected)

    def __repr__(self) -> str:
        name = "" if self._name is None else f", name={self._name!r}"
        return f"RangeIndex(start={self.start}, stop={self.stop}, step={self.step}{name})"


def range_if_even(values: Any, name: Any = None) -> Any:
    """A RangeIndex if these integers are evenly spaced, and otherwise an Index."""
    count = len(values)
    if not count:
        return RangeIndex.from_range(range(0), name)
    first = values.item(0)
    step = values.item(1) - first if count > 1 else 1
    if (
        step
        and values.item(-1) == first + step * (count - 1)
        and (count < 4 or (values[1:] - values[:-1] == step).all())
    ):
        return RangeIndex.from_range(range(first, first + step * count, step), name)
    return Index._new(Plain(values), name)
