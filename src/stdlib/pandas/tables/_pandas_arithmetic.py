"""The operators of Series and DataFrame, and their methods such as `add`, which take more arguments."""

from _pandas_build import full_column, make_column, missing_column
from _pandas_column import Column
from _pandas_filling import put_where
from _pandas_labels import align
from _pandas_operators import COMPARISONS, LOGICAL, operate
from _pandas_support import Mixin, is_list_like, np, pd
from _pandas_table import Table, set_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _fill_lone_missing(left: Any, right: Any, fill_value: Any) -> Any:
    """Two operands, with `fill_value` wherever exactly one of them is missing."""
    right = right if isinstance(right, Column) else full_column(right, len(left))
    mine, theirs = left.isna(), right.isna()
    return put_where(left, mine & ~theirs, fill_value), put_where(right, theirs & ~mine, fill_value)


class SeriesArithmetic(Mixin):
    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        if type(other) is int or type(other) is float or type(other) is str:
            return self._like(self._column.operate(op, other, reflected))
        if isinstance(other, pd.Series):
            if op in COMPARISONS and other._index is not self._index and not other._index.equals(self._index):
                raise ValueError("Can only compare identically-labeled Series objects")
        elif isinstance(other, Table) or type(other).__name__ == "Expression":
            return NotImplemented
        return self._combine(op, other, reflected, 0, None, None)

    def _combine(self, op: str, other: Any, reflected: bool, axis: Any, level: Any, fill_value: Any) -> Any:
        left, name, operand = self, self._name, other
        if axis:
            self._axis_number(axis)
        if isinstance(other, (pd.Series, pd.Index)) and other._name is not name and other._name != name:
            name = None
        if isinstance(other, pd.Series):
            if other._index is not self._index:
                fill = False if op == "and" and self._column.kind == "b" == other._column.kind else None
                left, other = align(self, other, level=level, fill_value=fill)
            other = other._column
        elif isinstance(other, Table):
            raise TypeError(f"Series.{op} does not support a DataFrame `other`. Use df.{op}(ser) instead.")
        elif isinstance(other, np.ndarray) and not other.ndim:
            other = other[()]
        elif isinstance(other, tuple) and op in COMPARISONS and self._column.kind in "OC":
            pass  # A tuple is one value to a column that may hold tuples.
        elif is_list_like(other) and not isinstance(other, (set, dict, frozenset)):
            if op in LOGICAL and not hasattr(other, "dtype"):
                raise TypeError(
                    "Logical ops (and, or, xor) between Pandas objects and dtype-less sequences (e.g. list, tuple) are "
                    "no longer supported. Wrap the object in a Series, Index, or np.array before operating instead."
                )
            other = make_column(other)
            if len(other) == 1 and op not in COMPARISONS:
                other = other.get(0)
            elif len(other) != len(self):
                if op in COMPARISONS:
                    raise ValueError("Lengths must match to compare", self.shape, (len(other),))
                raise ValueError(f"operands could not be broadcast together with shapes {self.shape} ({len(other)},) ")
        column = left._column
        if fill_value is not None:
            column, other = _fill_lone_missing(column, other, fill_value)
        result = left._like(operate(column, op, other, reflected))
        set_field(result, "_name", name)
        return result.__finalize__(operand) if isinstance(operand, pd.Series) and operand._attrs is not None else result

    def add(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("add", other, False, axis, level, fill_value)

    def radd(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("add", other, True, axis, level, fill_value)

    def sub(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("sub", other, False, axis, level, fill_value)

    def rsub(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("sub", other, True, axis, level, fill_value)

    def mul(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("mul", other, False, axis, level, fill_value)

    def rmul(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("mul", other, True, axis, level, fill_value)

    def truediv(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("truediv", other, False, axis, level, fill_value)

    def rtruediv(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("truediv", other, True, axis, level, fill_value)

    def floordiv(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("floordiv", other, False, axis, level, fill_value)

    def rfloordiv(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("floordiv", other, True, axis, level, fill_value)

    def mod(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("mod", other, False, axis, level, fill_value)

    def rmod(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("mod", other, True, axis, level, fill_value)

    def pow(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("pow", other, False, axis, level, fill_value)

    def rpow(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("pow", other, True, axis, level, fill_value)

    def eq(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("eq", other, False, axis, level, fill_value)

    def ne(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("ne", other, False, axis, level, fill_value)

    def lt(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("lt", other, False, axis, level, fill_value)

    def le(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("le", other, False, axis, level, fill_value)

    def gt(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("gt", other, False, axis, level, fill_value)

    def ge(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self._combine("ge", other, False, axis, level, fill_value)

    def divmod(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self.floordiv(other, level, fill_value, axis), self.mod(other, level, fill_value, axis)

    def rdivmod(self, other: Any, level: Any = None, fill_value: Any = None, axis: Any = 0) -> Any:
        return self.rfloordiv(other, level, fill_value, axis), self.rmod(other, level, fill_value, axis)

    div = divide = truediv
    rdiv = rtruediv
    multiply = mul
    subtract = sub


class FrameArithmetic(Mixin):
    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        if op in COMPARISONS and isinstance(other, Table):
            if other.ndim == 1 and not other._index.equals(self._columns):
                raise ValueError(
                    "Operands are not aligned. Do `left, right = left.align(right, axis=1)` before operating."
                )
            if other.ndim == 2 and not (other._index.equals(self._index) and other._columns.equals(self._columns)):
                raise ValueError("Can only compare identically-labeled (both index and columns) DataFrame objects")
        return self._combine(op, other, reflected, 1, None, None)

    def _operand(self, other: Any, axis: Any) -> Any:
        """A sequence or an array as the Series or the DataFrame that it stands for."""
        if getattr(other, "ndim", 1) == 2:
            if any(length not in (1, mine) for length, mine in zip(other.shape, self.shape, strict=True)):
                raise ValueError(f"Unable to coerce to DataFrame, shape must be {self.shape}: given {other.shape}")
            return pd.DataFrame(np.broadcast_to(other, self.shape), self._index, self._columns)
        labels = self._axis(axis)
        if len(other) != len(labels):
            raise ValueError(f"Unable to coerce to Series, length must be {len(labels)}: given {len(other)}")
        return pd.Series(other, labels)

    def _combine(self, op: str, other: Any, reflected: bool, axis: Any, level: Any, fill_value: Any) -> Any:
        axis, left = 1 if axis is None else self._axis_number(axis), self
        if is_list_like(other) and not isinstance(other, Table):
            other = self._operand(other, axis)
        absent = []
        if isinstance(other, pd.DataFrame):
            left, right = align(self, other, axes=(0, 1), level=level)
            operands = right._data
            if (
                fill_value is None
                and op not in COMPARISONS
                and level is None
                and left._columns is not self._columns
                and self._columns.nlevels == other._columns.nlevels
            ):
                absent = (
                    (~(left._columns.isin(self._columns) & left._columns.isin(other._columns))).nonzero()[0].tolist()
                )
        elif isinstance(other, pd.Series):
            left, right = align(self, other, axes=(axis,), level=level)
            if axis and right._column.kind == "O" and op not in COMPARISONS:
                left = left.astype(object)
            operands = (
                [right._column.get(position) for position in range(len(right))]
                if axis
                else [right._column] * len(left._data)
            )
        else:
            operands = [other] * len(left._data)
        data = []
        for position, (column, operand) in enumerate(zip(left._data, operands, strict=True)):
            if fill_value is not None:
                column, operand = _fill_lone_missing(column, operand, fill_value)
            data.append(
                missing_column(len(left), column if column.kind not in "iuf" else operand)
                if position in absent and (column.kind not in "iuf" or operand.kind not in "iuf")
                else operate(column, op, operand, reflected)
            )
        if op in ("floordiv", "mod") and any(
            old.kind == "i" and new.kind == "f" and getattr(operand, "dtype", np.dtype(type(operand))).kind == "i"
            for old, new, operand in zip(left._data, data, operands, strict=True)
        ):
            # A division by zero makes floats of all the integer columns together.
            data = [column.astype("float64") if column.kind == "i" else column for column in data]
        result = left._with_data(data)
        return result.__finalize__(other) if isinstance(other, Table) and other._attrs is not None else result

    def add(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("add", other, False, axis, level, fill_value)

    def radd(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("add", other, True, axis, level, fill_value)

    def sub(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("sub", other, False, axis, level, fill_value)

    def rsub(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("sub", other, True, axis, level, fill_value)

    def mul(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("mul", other, False, axis, level, fill_value)

    def rmul(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("mul", other, True, axis, level, fill_value)

    def truediv(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("truediv", other, False, axis, level, fill_value)

    def rtruediv(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("truediv", other, True, axis, level, fill_value)

    def floordiv(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("floordiv", other, False, axis, level, fill_value)

    def rfloordiv(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("floordiv", other, True, axis, level, fill_value)

    def mod(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("mod", other, False, axis, level, fill_value)

    def rmod(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("mod", other, True, axis, level, fill_value)

    def pow(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("pow", other, False, axis, level, fill_value)

    def rpow(self, other: Any, axis: Any = "columns", level: Any = None, fill_value: Any = None) -> Any:
        return self._combine("pow", other, True, axis, level, fill_value)

    def eq(self, other: Any, axis: Any = "columns", level: Any = None) -> Any:
        return self._combine("eq", other, False, axis, level, None)

    def ne(self, other: Any, axis: Any = "columns", level: Any = None) -> Any:
        return self._combine("ne", other, False, axis, level, None)

    def lt(self, other: Any, axis: Any = "columns", level: Any = None) -> Any:
        return self._combine("lt", other, False, axis, level, None)

    def le(self, other: Any, axis: Any = "columns", level: Any = None) -> Any:
        return self._combine("le", other, False, axis, level, None)

    def gt(self, other: Any, axis: Any = "columns", level: Any = None) -> Any:
        return self._combine("gt", other, False, axis, level, None)

    def ge(self, other: Any, axis: Any = "columns", level: Any = None) -> Any:
        return self._combine("ge", other, False, axis, level, None)

    div = divide = truediv
    rdiv = rtruediv
    multiply = mul
    subtract = sub
