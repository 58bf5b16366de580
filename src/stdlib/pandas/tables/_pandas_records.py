"""What `to_records` gives. Our numpy has no structured dtypes, so these classes keep an array for each field."""

from _pandas_support import is_dict_like, is_integer, np, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def to_records(frame: Any, index: Any, column_dtypes: Any, index_dtypes: Any) -> Any:
    parts = []
    if index:
        names = frame._index._name_list()
        for number, (name, column) in enumerate(zip(names, frame._index._level_columns(), strict=True)):
            unnamed = "index" if len(names) == 1 else f"level_{number}"
            parts.append(_field(unnamed if name is None else name, number, column, index_dtypes))
    for number, (label, column) in enumerate(zip(frame._column_labels(), frame._data, strict=True)):
        parts.append(_field(label, number, column, column_dtypes))
    if not parts or len(dict(parts)) < len(parts):
        raise ValueError("the fields of records need names, and no two the same")
    return recarray(dict(parts))


def _field(label: Any, number: int, column: Any, dtypes: Any) -> Any:
    dtype = dtypes.get(label, dtypes.get(number)) if is_dict_like(dtypes) else dtypes
    return str(label), np.array(column.to_numpy(), dtype)


class RecordDtype:
    def __init__(self, descr: Any) -> None:
        self.descr = descr

    @property
    def names(self) -> Any:
        return tuple(name for name, _ in self.descr)

    def __getitem__(self, name: Any) -> Any:
        return np.dtype(dict(self.descr)[name] if isinstance(name, str) else self.descr[name][1])

    def __str__(self) -> str:
        return f"(numpy.record, {_described(self.descr)})"

    def __repr__(self) -> str:
        return f"dtype({self})"


def _described(descr: Any) -> str:
    return repr([(name, "?" if code == "|b1" else code.lstrip("|")) for name, code in descr])


def _rows_text(fields: Any) -> Any:
    """Each row as numpy prints it, with the values of a field padded alike."""
    columns = [
        np.array2string(array, separator="\0", max_line_width=2**40, threshold=2**40)[1:-1].split("\0")
        for array in fields.values()
        if len(array)
    ]
    return [f"({', '.join(row)}{',' * (len(row) == 1)})" for row in zip(*columns, strict=True)]


class Fields:
    def __init__(self, fields: Any) -> None:
        self._fields = fields

    @property
    def dtype(self) -> Any:
        return RecordDtype([(name, array.dtype.str) for name, array in self._fields.items()])

    def __getattr__(self, name: str) -> Any:
        if name[:1] != "_" and name in self._fields:
            return self[name]
        if name[:1] != "_" and hasattr(np.ndarray, name):
            raise unsupported(f"{name} of records")
        raise AttributeError(f"{type(self).__name__} has no attribute {name}")

    def __getitem__(self, key: Any) -> Any:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        raise unsupported("comparing records, unless tolist() has converted them,")

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        raise unsupported("making an array of records")


class record(Fields):
    """One row."""

    def __len__(self) -> int:
        return len(self._fields)

    def __iter__(self) -> Any:
        return iter([array[0] for array in self._fields.values()])

    def __getitem__(self, key: Any) -> Any:
        return self._fields[key][0] if isinstance(key, str) else list(self)[key]

    def item(self) -> Any:
        return tuple(array.item() for array in self._fields.values())

    tolist = item

    def __str__(self) -> str:
        cells = [str(value) if isinstance(value, np.number) else repr(_shown(value)) for value in self]
        return f"({', '.join(cells)}{',' * (len(cells) == 1)})"

    def __repr__(self) -> str:
        return f"np.record({self}, dtype={_described(self.dtype.descr)})"


def _shown(value: Any) -> Any:
    return str(value) if isinstance(value, np.datetime64) else value.item() if isinstance(value, np.generic) else value


class recarray(Fields):
    """The rows of a table, whose values are reached by position or by the name of their field."""

    ndim = 1

    def __len__(self) -> int:
        return len(next(iter(self._fields.values())))

    @property
    def shape(self) -> Any:
        return (len(self),)

    @property
    def size(self) -> int:
        return len(self)

    def __iter__(self) -> Any:
        return iter([self[row] for row in range(len(self))])

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            if key not in self._fields:
                raise ValueError(f"no field of name {key}")
            return self._fields[key]
        if is_integer(key):
            return record({name: array[[key]] for name, array in self._fields.items()})
        return recarray({name: array[key] for name, array in self._fields.items()})

    def tolist(self) -> Any:
        return list(zip(*[array.tolist() for array in self._fields.values()], strict=True))

    def _listed(self, prefix: str, separator: str, suffix: str) -> str:
        rows = np.array(_rows_text(self._fields), object)
        return str(np.array2string(rows, prefix=prefix, separator=separator, suffix=suffix, formatter={"all": str}))

    def __str__(self) -> str:
        return self._listed("", " ", "")

    def __repr__(self) -> str:
        return f"rec.array({self._listed('rec.array(', ', ', ',')},\n          dtype={_described(self.dtype.descr)})"
