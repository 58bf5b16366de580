"""`pd.col`: an expression over columns that is worked out once it meets a DataFrame."""

import operator

from _pandas_operator_methods import Operators
from _pandas_operators import FUNCTIONS, SYMBOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["col"]


def _value(part: Any, frame: Any) -> Any:
    if isinstance(part, (list, tuple)) and type(part) in (list, tuple):
        return type(part)(_value(item, frame) for item in part)
    return part._evaluate(frame) if isinstance(part, Expression) else part


def _operand_text(part: Any) -> Any:
    return f"({part!r})" if isinstance(part, Expression) and part._step in FUNCTIONS else repr(part)


class Expression(Operators):
    """A step, such as an operator or an attribute, and its operands."""

    __array_priority__ = 2000

    def __init__(self, step: Any, *operands: Any) -> None:
        self._step, self._operands = step, operands

    def _operate(self, op: str, other: Any, reflected: bool) -> Any:
        return Expression(op, other, self) if reflected else Expression(op, self, other)

    def _unary(self, op: str) -> Any:
        return Expression(op, self)

    def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **kwargs: Any) -> Any:
        return Expression(
            "call", ufunc if method == "__call__" else getattr(ufunc, method), inputs, tuple(kwargs.items())
        )

    def __getattr__(self, name: Any) -> Any:
        if name[:1] == "_":
            raise AttributeError(name)
        return Expression("attribute", self, name)

    def __getitem__(self, key: Any) -> Any:
        return Expression("item", self, key)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return Expression("call", self, args, tuple(kwargs.items()))

    def __bool__(self) -> bool:
        raise TypeError("boolean value of an expression is ambiguous")

    def __iter__(self) -> Any:
        raise TypeError("Expression objects are not iterable")

    def _evaluate(self, frame: Any) -> Any:
        step = self._step
        if step == "col":
            name = self._operands[0]
            if name not in frame.columns:
                raise ValueError(
                    f"Column '{name}' not found in given DataFrame.\n\nHint: did you mean one of "
                    f"{frame.columns.tolist()} instead?"
                )
            return frame[name]
        first, *rest = [_value(part, frame) for part in self._operands]
        if step == "call":
            return first(*rest[0], **dict(rest[1]))
        if step in ("attribute", "item"):
            return getattr(first, rest[0]) if step == "attribute" else first[rest[0]]
        if rest:
            return FUNCTIONS[step](first, rest[0])
        return getattr(operator, step)(first)

    def __repr__(self) -> str:
        step, (first, *rest) = self._step, self._operands
        if step in ("col", "abs"):
            return f"{step}({first!r})"
        if step == "call":
            arguments = [*map(repr, rest[0]), *[f"{name}={value!r}" for name, value in rest[1]]]
            return f"{first if isinstance(first, Expression) else first.__name__}({', '.join(arguments)})"
        if step in ("attribute", "item"):
            return (
                f"{_operand_text(first)}.{rest[0]}" if step == "attribute" else f"{_operand_text(first)}[{rest[0]!r}]"
            )
        return (
            f"{_operand_text(first)} {SYMBOLS[step]} {_operand_text(rest[0])}"
            if rest
            else f"{SYMBOLS[step]}{_operand_text(first)}"
        )


def col(col_name: Any) -> Any:
    """Stands for a column of whichever DataFrame it is given to."""
    return Expression("col", col_name)
