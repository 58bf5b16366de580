"""The categorical column: a code for each row, into the categories of its dtype."""

from _pandas_column import Column, Plain
from _pandas_dtypes import CategoricalDtype, column_kind
from _pandas_index import index_of
from _pandas_support import is_hashable, is_missing, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def categories_column(codes: Any, categories: Any, ordered: Any = False) -> Any:
    """The column for these codes into an index of distinct values."""
    dtype = CategoricalDtype(None, bool(ordered))
    dtype._categories = categories
    count = len(categories)
    return Categories(codes.astype("int8" if count < 127 else "int16" if count < 32767 else "int32"), dtype)


def categorize(column: Any, dtype: Any) -> Any:
    categories, ordered = dtype.categories, dtype.ordered
    if column.kind == "C":
        ordered = column.dtype.ordered if ordered is None else ordered
        if categories is None:
            return categories_column(column.data, column.dtype.categories, ordered)
        places = np.concatenate([categories.get_indexer(column.dtype.categories), [-1]])
        return categories_column(places.take(column.data), categories, ordered)
    if categories is not None:
        return categories_column(categories.get_indexer(index_of(column)), categories, ordered)
    try:
        codes, uniques = column.factorize(sort=True)
    except TypeError:
        if ordered:
            raise TypeError(
                "'values' is not ordered, please explicitly specify the categories order by passing in a "
                "categories argument."
            ) from None
        codes, uniques = column.factorize()
    if uniques.kind == "O":
        from _pandas_build import infer_column

        uniques = infer_column(uniques.tolist())
    return categories_column(codes, index_of(uniques), ordered)


class Categories(Column):
    kind = "C"
    missing_data = -1

    def __init__(self, data: Any, dtype: Any) -> None:
        self.data = data
        self.dtype = dtype

    @property
    def labels(self) -> Any:
        return self.dtype.categories._column

    @property
    def na_value(self) -> Any:
        return self.labels.na_value

    def with_data(self, data: Any) -> Any:
        return Categories(data, self.dtype)

    def decoded(self) -> Any:
        return self.labels.take_or_missing(self.data)

    def get(self, position: Any) -> Any:
        code = self.data.item(position)
        return self.labels.get(code) if code >= 0 else self.na_value

    def tolist(self) -> Any:
        table = [*self.labels.tolist(), self.na_value]
        return [table[code] for code in self.data.tolist()]

    def to_numpy(self) -> Any:
        return self.decoded().to_numpy()

    def encode(self, value: Any) -> Any:
        if is_missing(value):
            return -1
        code = self.dtype.categories._positions().get(value) if is_hashable(value) else None
        if code is None:
            if self.labels.kind in "MmP" and value in self.dtype.categories:
                return self.dtype.categories.get_loc(value)
            raise TypeError(f"Cannot setitem on a Categorical with a new category ({value}), set the categories first")
        return code

    def put(self, key: Any, value: Any) -> Any:
        if isinstance(value, Categories) and value.dtype != self.dtype:
            raise TypeError("Cannot set a Categorical with another, without identical categories")
        return Column.put(self, key, value)

    def isin(self, values: Any) -> Any:
        if self.labels.kind in "MmP":
            # Here strings and dates find times, as they do in an index.
            values = self.dtype.categories._target(list(values)).tolist()
        found = [*self.labels.isin(values).tolist(), any(map(is_missing, values))]
        return np.array(found, bool).take(self.data)

    def join(self, others: Any) -> Any:
        return Column.join(
            self, [other if other.dtype is self.dtype else categorize(other, self.dtype) for other in others]
        )

    def cast(self, dtype: Any) -> Any:
        if isinstance(dtype, CategoricalDtype):
            return categorize(self, dtype)
        if dtype.kind == "O" and isinstance(dtype, np.dtype):
            return Plain(self.objects())
        if dtype.kind in "iu" and isinstance(dtype, np.dtype) and self.isna().any():
            raise ValueError("Cannot convert float NaN to integer")
        if self.labels.kind in "iuI" and column_kind(dtype) == "T":
            # Integers beside a missing value, in intervals too, are written as the floats that they become.
            return self.decoded().astype(dtype)
        labels = Plain(self.labels.objects()) if self.labels.kind == "M" and column_kind(dtype) == "T" else self.labels
        return labels.astype(dtype).take_or_missing(self.data)

    def floats(self) -> Any:
        raise TypeError("category dtype does not support this operation, which needs numbers")

    def operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_operators import COMPARISONS, FUNCTIONS, SYMBOLS, operate

        if op not in COMPARISONS:
            if isinstance(other, Column) and other.kind != "C":
                raise TypeError(f"Object with dtype category cannot perform the numpy op {op}")
            names = ["Categorical", "Categorical" if isinstance(other, Column) else type(other).__name__]
            raise TypeError(
                f"unsupported operand type(s) for {SYMBOLS[op]}: '{names[reflected]}' and '{names[not reflected]}'"
            )
        is_equality = op in ("eq", "ne")
        if not (is_equality or self.dtype.ordered):
            raise TypeError("Unordered Categoricals can only compare equality or not")
        if isinstance(other, Categories):
            if other.dtype != self.dtype:
                raise TypeError("Categoricals can only be compared if 'categories' are the same.")
            codes = categorize(other, self.dtype).data
        elif isinstance(other, Column):
            if not is_equality:
                raise TypeError(f"Cannot compare a Categorical for op __{op}__ with type <class 'numpy.ndarray'>.")
            return operate(self.decoded(), op, other)
        else:
            try:
                codes = self.encode(other)
            except TypeError:
                if not is_equality:
                    raise TypeError(f"Invalid comparison between dtype=category and {type(other).__name__}") from None
                codes = -1
        result = FUNCTIONS[op](codes, self.data) if reflected else FUNCTIONS[op](self.data, codes)
        result[(self.data < 0) | (codes < 0)] = op == "ne"
        return Plain(result)

    def reduce(self, name: Any, skipna: bool = True, **options: Any) -> Any:
        if name not in ("min", "max"):
            raise TypeError(f"'Categorical' with dtype category does not support operation '{name}'")
        self.require_order(name)
        return Column.reduce(self, name, skipna)

    def require_order(self, name: Any) -> None:
        if not self.dtype.ordered:
            raise TypeError(
                f"Categorical is not ordered for operation {name}\nyou can use .as_ordered() to change the "
                "Categorical to an ordered one\n"
            )

    def byte_count(self) -> Any:
        return self.data.nbytes + self.labels.byte_count()
