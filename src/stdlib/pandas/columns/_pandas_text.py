"""The column of strings: a code for each row, into a table of distinct strings."""

from _numpy import factorize
from _pandas_column import Column, Plain, object_array, renumber
from _pandas_dtypes import BOOL, STR
from _pandas_kernels import encode_texts, order_texts, take_texts
from _pandas_support import NA, is_missing, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INT32 = np.dtype("int32")
# Only so many packed strings become objects at once.
_RUN_LENGTH = 1024


class PackedTexts:
    """A long table of strings, kept as one string and the places at which they end. It is read like a list."""

    def __init__(self, parts: tuple[str, bytes]) -> None:
        self.parts = parts

    def __len__(self) -> int:
        return len(self.parts[1]) // 4

    def __getitem__(self, position: int) -> Any:
        return take_texts(self.parts, [position], None)[0]

    def _run(self, start: int) -> list[str]:
        return take_texts(self.parts, np.arange(start, min(start + _RUN_LENGTH, len(self))), None)

    def __iter__(self) -> Any:
        from itertools import chain

        return chain.from_iterable(map(self._run, range(0, len(self), _RUN_LENGTH)))


def as_table(given: Any) -> Any:
    """The table that a kernel has given."""
    return given if type(given) is list else PackedTexts(given)


def for_kernel(table: Any) -> Any:
    return table.parts if type(table) is PackedTexts else table


def _encoded(tables: list[Any]) -> tuple[Any, Any]:
    """A code for each entry of some tables, and one table of them all."""
    found = encode_texts([for_kernel(table) for table in tables])
    if found is not None:
        return found[0], as_table(found[1])
    seen: dict[Any, int] = {}
    codes = [seen.setdefault(value, len(seen)) if isinstance(value, str) else -1 for each in tables for value in each]
    return np.array(codes, INT32), [value if type(value) is str else _plain(value) for value in seen]


def text_column(values: Any, dtype: Any = STR) -> Any:
    """A column of these values, each of which is a string or missing."""
    return Text(*_encoded([values if type(values) is list else list(values)]), dtype)


def text_column_of_array(array: Any) -> Any:
    """The column for an array of numpy's strings."""
    codes, firsts = factorize(array)
    return text_column(array.take(firsts).tolist()).take(codes)


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, np.str_) else value


class Text(Column):
    """Code -1 is a missing value. The table may have entries that no row uses."""

    kind = "T"
    missing_data = -1

    def __init__(self, data: Any, table: Any, dtype: Any = STR) -> None:
        self.data = data
        self.table = table
        self.dtype = dtype

    @property
    def na_value(self) -> Any:
        return self.dtype.na_value

    def with_data(self, data: Any) -> Any:
        return Text(data, self.table, self.dtype)

    def get(self, position: Any) -> Any:
        code = self.data.item(position)
        return self.table[code] if code >= 0 else self.dtype.na_value

    def tolist(self) -> Any:
        # Rows with the same string share its object.
        table = list(self.table) if len(self.table) < len(self.data) else for_kernel(self.table)
        return take_texts(table, self.data, self.dtype.na_value)

    def isna(self) -> Any:
        return self.data < 0

    def objects(self) -> Any:
        column = self.compact()
        return object_array([*column.table, self.na_value]).take(column.data)

    def compact(self) -> Any:
        """The same values, with a table that is not much longer than the column."""
        return self if len(self.table) <= len(self.data) else self.without_unused()

    def without_unused(self) -> Any:
        codes, firsts = factorize(self.data)
        used = self.data.take(firsts)
        present = (used >= 0).nonzero()[0]
        if len(present) < len(used):
            codes, used = renumber(codes, present, len(used)), used.take(present)
        if len(used) == len(self.table) and (used[1:] > used[:-1]).all():
            return self
        table = take_texts(for_kernel(self.table), used, None)
        return Text(codes.astype(INT32), table if type(self.table) is list else _encoded([table])[1], self.dtype)

    def recode(self, table: Any) -> Any:
        """The column in which each entry of the table is replaced by a string or a missing value."""
        codes, table = _encoded([table, [None]])
        return Text(codes.take(self.data), table, self.dtype)

    def put(self, key: Any, value: Any) -> Any:
        if not isinstance(value, Column):
            value = text_column([self._checked(value)])
            key = key if isinstance(key, (slice, np.ndarray)) else [key]
        elif value.kind != "T":
            value = text_column([self._checked(item) for item in value.tolist()])
        both = self.join([value])
        data = both.data[: len(self.data)].copy()
        data[key] = both.data[len(self.data) :]
        return both.with_data(data)

    def _checked(self, value: Any) -> Any:
        if isinstance(value, str) or is_missing(value):
            return value
        raise TypeError(
            f"Invalid value '{value}' for dtype '{self.dtype}'. Value should be a string or missing value, "
            f"got '{type(value).__name__}' instead."
        )

    def join(self, others: Any) -> Any:
        if all(other.table is self.table for other in others):
            return Column.join(self, others)
        if len(others) == 1 and len(others[0].table) == 1 and len(self.table) < 2 * len(self.data) + 16:
            # One string is sooner searched for than the table is hashed, as a loop of assignments needs.
            value, table = others[0].table[0], self.table if type(self.table) is list else list(self.table)
            table = table if value in table else [*table, value]
            added = np.array([table.index(value), -1], INT32).take(others[0].data)
            return Text(np.concatenate([self.data, added]), table, self.dtype)
        columns = [column.compact() for column in (self, *others)]
        places, table = _encoded([part for column in columns for part in (column.table, [None])])
        parts, start = [], 0
        for column in columns:
            end = start + len(column.table) + 1
            parts.append(places[start:end].take(column.data))
            start = end
        return Text(np.concatenate(parts), table, self.dtype)

    def _in_order(self, codes: Any) -> Any:
        """Distinct codes, sorted by their strings."""
        order = order_texts(for_kernel(self.table), codes)
        return np.array(sorted(codes.tolist(), key=self.table.__getitem__), INT32) if order is None else order

    def sort_keys(self) -> Any:
        column = self.compact()
        count = len(column.table)
        return renumber(column.data, column._in_order(np.arange(count)), count)

    def factorize(self, sort: Any = False) -> Any:
        if not sort:
            return Column.factorize(self)
        column = self.compact()
        table = column.table
        used = np.zeros(len(table) + 1, BOOL)
        used[column.data] = True
        order = column._in_order(used[:-1].nonzero()[0])
        return renumber(column.data, order, len(table)), column.with_data(order)

    def isin(self, values: Any) -> Any:
        column = self.compact()
        wanted = {value for value in values if isinstance(value, str)}
        found = [value in wanted for value in column.table]
        found.append(any(is_missing(value) for value in values))
        return np.array(found, BOOL).take(column.data)

    def floats(self) -> Any:
        raise TypeError(f"dtype '{self.dtype}' does not support this operation, which needs numbers")

    def operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_operators import operate_on_text

        return operate_on_text(self, op, other, reflected)

    def reduce(self, name: Any, skipna: bool = True, **options: Any) -> Any:
        if name in ("any", "all"):
            return Plain(self.objects()).reduce(name, skipna)
        if name != "sum":
            return Column.reduce(self, name, skipna)
        present = self.dropna()
        if len(present) < options.get("min_count", 0) or (not skipna and len(present) < len(self)):
            return self.na_value
        return "".join(present.tolist())

    def cells(self) -> Any:
        missing = "<NA>" if self.na_value is NA else "NaN"
        return [value if isinstance(value, str) else missing for value in self.tolist()]

    def byte_count(self) -> Any:
        return 8 * len(self.data)
