"""The dtypes that pandas adds to numpy's, and the reading of a dtype from its name."""

from _pandas_support import NA, nan, np, pd, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "BooleanDtype",
    "CategoricalDtype",
    "Float32Dtype",
    "Float64Dtype",
    "Int16Dtype",
    "Int32Dtype",
    "Int64Dtype",
    "Int8Dtype",
    "IntervalDtype",
    "StringDtype",
    "UInt16Dtype",
    "UInt32Dtype",
    "UInt64Dtype",
    "UInt8Dtype",
]

BOOL = np.dtype("bool")
INT64 = np.dtype("int64")
FLOAT64 = np.dtype("float64")
OBJECT = np.dtype("object")


class ExtensionDtype:
    """A dtype that numpy lacks. `column_kind` says which class of column holds it."""

    name: Any = ""
    kind: Any = "O"
    type: Any = object
    na_value: Any = nan
    column_kind: Any = "O"

    def __str__(self) -> str:
        return str(self.name)

    def __repr__(self) -> str:
        return str(self.name)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, str):
            return other == self.name
        return isinstance(other, ExtensionDtype) and other.name == self.name

    def __ne__(self, other: Any) -> Any:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.name)


class StringDtype(ExtensionDtype):
    """Text, with NaN for a missing value (`str`) or with `NA` (`string`)."""

    type = str
    column_kind = "T"
    storage = "python"

    def __init__(self, storage: Any = None, na_value: Any = NA) -> None:
        if storage not in (None, "python"):
            raise unsupported(f"the string storage {storage!r}")
        self.name = "string" if na_value is NA else "str"

    @property
    def na_value(self) -> Any:
        return NA if self.name == "string" else nan

    def __repr__(self) -> str:
        return f"<StringDtype(storage='python', na_value={self.na_value})>"

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, str):
            return other == self.name or other == "string"
        return isinstance(other, StringDtype) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


STR = StringDtype(na_value=nan)
STRING = StringDtype()


class MaskedDtype(ExtensionDtype):
    """A numpy dtype whose values may also be `NA`."""

    na_value = NA
    column_kind = "N"

    @property
    def numpy_dtype(self) -> Any:
        return np.dtype("bool" if self.name == "boolean" else self.name.lower())

    @property
    def kind(self) -> Any:
        return self.numpy_dtype.kind

    @property
    def type(self) -> Any:
        return self.numpy_dtype.type

    @property
    def itemsize(self) -> Any:
        return self.numpy_dtype.itemsize

    def __repr__(self) -> str:
        return "BooleanDtype" if self.name == "boolean" else f"{self.name}Dtype()"


class BooleanDtype(MaskedDtype):
    name = "boolean"


class Int8Dtype(MaskedDtype):
    name = "Int8"


class Int16Dtype(MaskedDtype):
    name = "Int16"


class Int32Dtype(MaskedDtype):
    name = "Int32"


class Int64Dtype(MaskedDtype):
    name = "Int64"


class UInt8Dtype(MaskedDtype):
    name = "UInt8"


class UInt16Dtype(MaskedDtype):
    name = "UInt16"


class UInt32Dtype(MaskedDtype):
    name = "UInt32"


class UInt64Dtype(MaskedDtype):
    name = "UInt64"


class Float32Dtype(MaskedDtype):
    name = "Float32"


class Float64Dtype(MaskedDtype):
    name = "Float64"


_MASKED = {
    kind.name: kind
    for kind in (
        BooleanDtype,
        Int8Dtype,
        Int16Dtype,
        Int32Dtype,
        Int64Dtype,
        UInt8Dtype,
        UInt16Dtype,
        UInt32Dtype,
        UInt64Dtype,
        Float32Dtype,
        Float64Dtype,
    )
}
_MASKED_BY_NUMPY_NAME = {"bool" if name == "boolean" else name.lower(): kind for name, kind in _MASKED.items()}


def masked_dtype(dtype: Any) -> Any:
    """The nullable form of a numpy dtype."""
    return _MASKED_BY_NUMPY_NAME[dtype.name]()


class CategoricalDtype(ExtensionDtype):
    """A fixed set of values, perhaps with an order."""

    name = "category"
    column_kind = "C"

    def __init__(self, categories: Any = None, ordered: Any = False) -> None:
        if categories is not None:
            from _pandas_index import as_index, index_of

            categories = as_index(categories)
            if categories._column.kind == "C":
                categories = index_of(categories._column.decoded())
            if categories.hasnans:
                raise ValueError("Categorical categories cannot be null")
            if not categories.is_unique:
                raise ValueError("Categorical categories must be unique")
        self._categories = categories
        self._ordered = ordered

    @property
    def categories(self) -> Any:
        return self._categories

    @property
    def ordered(self) -> Any:
        return self._ordered

    def __eq__(self, other: Any) -> Any:
        if other is self or isinstance(other, str):
            return other is self or other == "category"
        if not isinstance(other, CategoricalDtype) or bool(self._ordered) != bool(other._ordered):
            return False
        mine, theirs = self._categories, other._categories
        if mine is None or theirs is None:
            return mine is theirs
        if len(mine) != len(theirs) or mine.dtype != theirs.dtype:
            return False
        return mine.equals(theirs) if self._ordered else set(mine) == set(theirs)

    def __hash__(self) -> int:
        return hash("category")

    def __repr__(self) -> str:
        if self._categories is None:
            return f"CategoricalDtype(categories=None, ordered={self._ordered}, categories_dtype=None)"
        from _pandas_index_text import items_text

        shown = items_text(self._categories, "CategoricalDtype").rstrip(", ")
        return (
            f"CategoricalDtype(categories={shown}, ordered={self._ordered}, categories_dtype={self._categories.dtype})"
        )


class IntervalDtype(ExtensionDtype):
    """Intervals whose ends have one dtype, and which are closed on the same side."""

    name = "interval"
    column_kind = "I"

    def __init__(self, subtype: Any = None, closed: Any = None) -> None:
        self.subtype = None if subtype is None else pandas_dtype(subtype)
        self.closed = closed

    def __str__(self) -> str:
        parts = [str(part) for part in (self.subtype, self.closed) if part is not None]
        return f"interval[{', '.join(parts)}]" if parts else "interval"

    __repr__ = __str__

    def __eq__(self, other: Any) -> Any:
        return isinstance(other, (str, IntervalDtype)) and str(other) in ("interval", str(self))

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def type(self) -> Any:
        return pd.Interval


def column_kind(dtype: Any) -> Any:
    return dtype.column_kind if isinstance(dtype, ExtensionDtype) else dtype.kind


def same_dtype(first: Any, second: Any) -> Any:
    """Equality that never asks numpy to read one of pandas' dtypes."""
    if first is second:
        return True
    return isinstance(first, ExtensionDtype) == isinstance(second, ExtensionDtype) and first == second


def pandas_dtype(dtype: Any) -> Any:
    """The dtype that a name, a class or a dtype stands for."""
    if isinstance(dtype, (np.dtype, ExtensionDtype)):
        return dtype
    if dtype is str:
        return STR
    if isinstance(dtype, str):
        return _named_dtype(dtype)
    if isinstance(dtype, type) and issubclass(dtype, ExtensionDtype):
        raise TypeError(
            f"Expected an instance of {dtype.__name__}, but got the class instead. Try instantiating 'dtype'."
        )
    found = np.dtype(dtype)
    if found.kind == "O" and dtype is not object and dtype is not np.object_:
        raise TypeError(f"dtype '{dtype}' not understood")
    return found


def _interval_parts(text: Any) -> Any:
    subtype, _, closed = text.rpartition(", ")
    return (subtype, closed) if closed in ("left", "right", "both", "neither") else (text or None, None)


def _named_dtype(name: Any) -> Any:
    if name == "str":
        return STR
    if name in ("string", "string[python]"):
        return STRING
    if name == "category":
        return CategoricalDtype(ordered=None)
    if name in _MASKED:
        return _MASKED[name]()
    if name.endswith("[pyarrow]") or name.startswith("Sparse"):
        raise unsupported(f"the dtype {name!r}")
    if name.lower().startswith("interval"):
        return IntervalDtype(*_interval_parts(name[9:-1]))
    if name.lower().startswith("period[") or (name.startswith(("datetime64[", "M8[")) and "," in name):
        from _pandas_times import time_dtype

        found = time_dtype(name)
        if found is not None:
            return found
    return np.dtype(name)
