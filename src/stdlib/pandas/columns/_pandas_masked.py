"""The column of the nullable dtypes: numbers or bools, and a mask of the rows that are `NA`."""

from _pandas_column import Column, Plain
from _pandas_dtypes import BOOL, FLOAT64, masked_dtype
from _pandas_support import NA, is_bool, is_missing, is_number, nan, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def nullable(column: Any) -> Any:
    """A plain column of numbers or bools, with its NaNs as `NA`."""
    return column if column.kind == "N" else Masked(column.data, column.isna())


class Masked(Column):
    kind = "N"
    na_value = NA

    def __init__(self, data: Any, mask: Any) -> None:
        self.data = data
        self.mask = mask
        self.dtype = masked_dtype(data.dtype)

    def _describe_data(self) -> None:
        self.dtype = masked_dtype(self.data.dtype)

    def get(self, position: Any) -> Any:
        return NA if self.mask[position] else self.data[position]

    def tolist(self) -> Any:
        return [NA if missing else value for value, missing in zip(self.data.tolist(), self.mask.tolist(), strict=True)]

    def isna(self) -> Any:
        return self.mask.copy()

    def select(self, key: Any) -> Any:
        return Masked(self.data[key], self.mask[key])

    def take(self, positions: Any) -> Any:
        return Masked(self.data.take(positions), self.mask.take(positions))

    def take_or_missing(self, positions: Any) -> Any:
        if not len(self.data):
            return Masked(np.zeros(len(positions), self.data.dtype), np.ones(len(positions), BOOL))
        return Masked(self.data.take(positions), self.mask.take(positions) | (positions < 0))

    def filled(self, value: Any) -> Any:
        return np.where(self.mask, self.data.dtype.type(value), self.data)

    def put(self, key: Any, value: Any) -> Any:
        mask = self.mask.copy()
        if isinstance(value, Column):
            value = self._fitted(value)
            mask[key] = value.mask
            return Masked(Plain(self.data).put(key, Plain(value.data)).data, mask)
        mask[key] = missing = is_missing(value)
        try:
            return Masked(self.data if missing else Plain(self.data).put(key, value).data, mask)
        except TypeError:
            raise self.refusal(value) from None

    def _fitted(self, column: Any) -> Any:
        """Another column in this dtype, if that changes none of its values."""
        present = column.dropna()
        if not len(present):
            return self.take_or_missing(np.full(len(column), -1))
        if present.dtype.kind != "b" and not present.dtype.kind == "f" == self.dtype.kind:
            try:
                Plain(self.data[:0])._fitted(Plain(present.data) if present.kind == "N" else present)
            except TypeError:
                raise self.refusal(column.to_numpy()) from None
        return column.astype(self.dtype)

    def join(self, others: Any) -> Any:
        parts = [self, *others]
        return Masked(np.concatenate([part.data for part in parts]), np.concatenate([part.mask for part in parts]))

    def to_numpy(self) -> Any:
        if not self.mask.any():
            return self.data.copy()
        if self.data.dtype.kind == "b":
            return self.objects()
        return self.filled(nan) if self.data.dtype.kind == "f" else self.floats()

    def from_floats(self, floats: Any, name: Any) -> Any:
        return nullable(Plain(self.data).from_floats(floats, name))

    def factorize(self, sort: Any = False) -> Any:
        present = ~self.mask
        found, uniques = Plain(self.data[present]).factorize(sort)
        codes = np.full(len(self.data), -1)
        codes[present] = found
        return codes, nullable(uniques)

    def isin(self, values: Any) -> Any:
        found = Plain(self.data).isin(values)
        found[self.mask] = any(value is NA for value in values)
        return found

    def operate(self, op: str, other: Any, reflected: bool) -> Any:
        from _pandas_operators import COMPARISONS, LOGICAL, operate_on_objects, operate_on_plain

        mask = self.mask
        values: Any
        if isinstance(other, Column):
            if op in LOGICAL and other.kind == "O" and self.data.dtype.kind == "b":
                other = other.astype(self.dtype)
            if other.kind not in "Nbiuf":
                return self._with_other_type(op, other, reflected, operate_on_objects)
            other = nullable(other)
            values, unknown = Plain(other.data), other.mask
        elif is_missing(other):
            values, unknown = (
                self.data.dtype.type(1) if other is NA else nan,
                np.bool_(other is NA or op not in COMPARISONS),
            )
        elif is_number(other) or is_bool(other):
            values, unknown = other, np.False_
        else:
            return self._with_other_type(op, other, reflected, operate_on_objects)
        theirs = values.data if isinstance(values, Column) else values
        mask = mask | unknown
        if op in ("floordiv", "mod") and self.data.dtype.kind in "iu":
            pair = (theirs, self.data) if reflected else (self.data, theirs)
            with np.errstate(all="ignore"):
                result = pair[0] // pair[1] if op == "floordiv" else pair[0] % pair[1]
        else:
            result = operate_on_plain(Plain(self.data), op, values, reflected).data
        if op in LOGICAL and op != "xor" and result.dtype.kind == "b":
            # One known operand can settle the result: False for `and`, True for `or`.
            settling = op == "or"
            settled = ((self.data == settling) & ~self.mask) | ((theirs == settling) & ~unknown)
            return Masked(np.where(settled, settling, result), mask & ~settled)
        if op == "pow":
            mine, other_side = (self.data == (0 if reflected else 1)), (theirs == (1 if reflected else 0))
            mask = mask & ~((mine & ~self.mask) | (other_side & ~unknown))
        if op not in COMPARISONS and result.dtype.kind == "f":
            mask = mask | np.isnan(result)
        return Masked(result, mask)

    def _with_other_type(self, op: str, other: Any, reflected: bool, on_objects: Any) -> Any:
        result = on_objects(self, op, other, reflected)
        unknown = self.mask | other.isna() if isinstance(other, Column) else self.mask
        if result.kind == "b":
            return Masked(result.data, unknown)
        return result.put(unknown, NA) if isinstance(other, Column) else result

    def unary(self, op: str) -> Any:
        return Masked(Plain(self.data).unary(op).data, self.mask)

    def reduce(self, name: Any, skipna: bool = True, **options: Any) -> Any:
        has_missing = self.mask.any()
        result = Plain(self.data[~self.mask]).reduce(name, True, **options)
        if has_missing and not skipna and not (name in ("any", "all") and result == (name == "any")):
            return NA
        return NA if result != result else result

    def accumulate(self, name: Any, skipna: bool = True) -> Any:
        mask = self.mask if skipna else self.mask.cumsum() > 0
        found = Plain(self.data[~mask]).accumulate(name).data
        data = np.zeros(len(mask), found.dtype)
        data[~mask] = found
        return Masked(data, mask)

    def floats(self) -> Any:
        values = self.data.astype(FLOAT64)
        values[self.mask] = nan
        return values

    def byte_count(self) -> Any:
        return self.data.nbytes + len(self.mask)
