"""The operators as methods, such as `add` and `eq`, which take an axis, a level and a value for the missing."""

from _pandas_support import Mixin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SeriesArithmetic(Mixin):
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
