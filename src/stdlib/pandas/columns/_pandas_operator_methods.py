"""The operators of Series, DataFrame, Index and the arrays, which all go through `_operate`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Operators:
    __hash__: Any = None

    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        raise NotImplementedError

    def _unary(self, op: str) -> Any:
        raise NotImplementedError

    def __add__(self, other: Any) -> Any:
        return self._operate("add", other, False)

    def __radd__(self, other: Any) -> Any:
        return self._operate("add", other, True)

    def __sub__(self, other: Any) -> Any:
        return self._operate("sub", other, False)

    def __rsub__(self, other: Any) -> Any:
        return self._operate("sub", other, True)

    def __mul__(self, other: Any) -> Any:
        return self._operate("mul", other, False)

    def __rmul__(self, other: Any) -> Any:
        return self._operate("mul", other, True)

    def __truediv__(self, other: Any) -> Any:
        return self._operate("truediv", other, False)

    def __rtruediv__(self, other: Any) -> Any:
        return self._operate("truediv", other, True)

    def __floordiv__(self, other: Any) -> Any:
        return self._operate("floordiv", other, False)

    def __rfloordiv__(self, other: Any) -> Any:
        return self._operate("floordiv", other, True)

    def __mod__(self, other: Any) -> Any:
        return self._operate("mod", other, False)

    def __rmod__(self, other: Any) -> Any:
        return self._operate("mod", other, True)

    def __pow__(self, other: Any) -> Any:
        return self._operate("pow", other, False)

    def __rpow__(self, other: Any) -> Any:
        return self._operate("pow", other, True)

    def __and__(self, other: Any) -> Any:
        return self._operate("and", other, False)

    def __rand__(self, other: Any) -> Any:
        return self._operate("and", other, True)

    def __or__(self, other: Any) -> Any:
        return self._operate("or", other, False)

    def __ror__(self, other: Any) -> Any:
        return self._operate("or", other, True)

    def __xor__(self, other: Any) -> Any:
        return self._operate("xor", other, False)

    def __rxor__(self, other: Any) -> Any:
        return self._operate("xor", other, True)

    def __eq__(self, other: Any) -> Any:
        return self._operate("eq", other, False)

    def __ne__(self, other: Any) -> Any:
        return self._operate("ne", other, False)

    def __lt__(self, other: Any) -> Any:
        return self._operate("lt", other, False)

    def __le__(self, other: Any) -> Any:
        return self._operate("le", other, False)

    def __gt__(self, other: Any) -> Any:
        return self._operate("gt", other, False)

    def __ge__(self, other: Any) -> Any:
        return self._operate("ge", other, False)

    def __neg__(self) -> Any:
        return self._unary("neg")

    def __pos__(self) -> Any:
        return self._unary("pos")

    def __abs__(self) -> Any:
        return self._unary("abs")

    def __invert__(self) -> Any:
        return self._unary("invert")

    def __divmod__(self, other: Any) -> Any:
        return self._operate("floordiv", other, False), self._operate("mod", other, False)

    def __rdivmod__(self, other: Any) -> Any:
        return self._operate("floordiv", other, True), self._operate("mod", other, True)

    def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **kwargs: Any) -> Any:
        from _pandas_ufuncs import apply_ufunc

        return apply_ufunc(self, ufunc, method, inputs, kwargs)
