"""Arithmetic, comparison and logic on columns."""

import operator

from _pandas_column import Column, Plain, object_array
from _pandas_dtypes import BOOL, FLOAT64
from _pandas_support import NA, is_integer, is_missing, is_time, nan, np
from _pandas_text import text_column

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FUNCTIONS: Any = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "truediv": operator.truediv,
    "floordiv": operator.floordiv,
    "mod": operator.mod,
    "pow": operator.pow,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}
SYMBOLS = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
    "and": "&",
    "or": "|",
    "xor": "^",
    "eq": "==",
    "ne": "!=",
    "lt": "<",
    "le": "<=",
    "gt": ">",
    "ge": ">=",
    "neg": "-",
    "pos": "+",
    "invert": "~",
}
COMPARISONS = frozenset(["eq", "ne", "lt", "le", "gt", "ge"])
LOGICAL = frozenset(["and", "or", "xor"])
# Of two columns, the one whose kind ranks higher carries the operation out.
_RANKS = {"T": 2, "N": 1, "I": 3, "M": 4, "m": 4, "P": 4, "C": 5}


def operate(column: Any, op: str, other: Any, reflected: bool = False) -> Any:
    """`column op other`, where `other` is a scalar or a column of the same length."""
    if isinstance(other, Column):
        if other.kind != column.kind and _RANKS.get(other.kind, 0) > _RANKS.get(column.kind, 0):
            return other.operate(op, column, not reflected)
    elif column.kind in "biufN" and is_time(other) and op not in COMPARISONS:
        from _pandas_times import scalar_operate

        return scalar_operate(column, op, other, reflected)
    return column.operate(op, other, reflected)


def operate_on_plain(column: Any, op: str, other: Any, reflected: bool) -> Any:
    if isinstance(other, np.number) and other.dtype.kind in "iuf" and op not in COMPARISONS and op not in LOGICAL:
        # In arithmetic a scalar of numpy's counts as one of Python's, so it does not widen the column.
        other = other.item()
    if isinstance(other, Column):
        is_numeric, theirs = other.kind != "O", other.data
    else:
        is_numeric, theirs = (
            isinstance(other, (int, float, complex, np.number, np.bool_)) and not isinstance(other, np.timedelta64),
            other,
        )
    if column.kind == "O" or not is_numeric:
        return _with_non_numbers(column, op, other, reflected)
    left, right = (theirs, column.data) if reflected else (column.data, theirs)
    if op in COMPARISONS or op == "add" or op == "mul" or op == "sub":
        return Plain(FUNCTIONS[op](left, right))
    if op in LOGICAL:
        return _logic_on_numbers(op, left, right)
    if column.kind == "b" and op != "mod" and np.asarray(theirs).dtype.kind == "b":
        raise NotImplementedError(f"operator '{op}' not implemented for bool dtypes")
    with np.errstate(all="ignore"):
        result = FUNCTIONS[op](left, right)
        if op in ("floordiv", "mod") and result.dtype.kind in "iu" and np.any(right == 0):
            result = np.where(right == 0, nan if op == "mod" else np.true_divide(left, right), result.astype(FLOAT64))
    return Plain(result)


def _bad_logic(op: str, dtype: Any, reflected: bool) -> TypeError:
    name = "r" * reflected + op + "_" * (op != "xor")
    return TypeError(f"Cannot perform '{name}' with a dtyped [{dtype}] array and scalar of type [bool]")


def _logic_on_numbers(op: str, left: Any, right: Any) -> Any:
    if type(left) is type(right) and left.dtype.kind == "b" == right.dtype.kind:
        return Plain(FUNCTIONS[op](left, right))
    kinds = np.asarray(left).dtype.kind + np.asarray(right).dtype.kind
    if kinds == "bf":
        right = (right != 0) & (right == right)
    elif "f" in kinds:
        if not np.ndim(left) or not np.ndim(right):
            raise _bad_logic(op, (left if np.ndim(left) else right).dtype, not np.ndim(left))
        names = [type(side.dtype.type().item()).__name__ for side in (left, right)]
        raise TypeError(f"unsupported operand type(s) for {SYMBOLS[op]}: '{names[0]}' and '{names[1]}'")
    result = FUNCTIONS[op](left, right)
    return Plain(result.astype(BOOL) if "b" in kinds else result)


def _with_non_numbers(column: Any, op: str, other: Any, reflected: bool) -> Any:
    if column.kind != "O" and not isinstance(other, Column):
        if op in COMPARISONS and type(other).__name__ not in ("Decimal", "Fraction"):
            if op in ("eq", "ne") or other is NA or other is None:
                return Plain(np.full(len(column), op == "ne"))
            raise TypeError(f"Invalid comparison between dtype={column.dtype} and {type(other).__name__}")
        if isinstance(other, str):
            if op in LOGICAL:
                raise _bad_logic(op, column.dtype, reflected)
            # numpy words the refusal, unless it would repeat the string.
            FUNCTIONS[op](*(column.data[:1], np.array(other))[:: -1 if reflected else 1])
            raise TypeError(f"unsupported operand type(s) for {SYMBOLS[op]}: '{column.dtype}' and 'str'")
    elif column.kind != "O" and op in ("lt", "le", "gt", "ge") and any(value is None for value in other.tolist()):
        raise TypeError(f"Invalid comparison between dtype={column.dtype} and NoneType")
    elif column.kind == "b" and op in LOGICAL:
        other = Plain(np.array([not is_missing(value) and bool(value) for value in other.tolist()], BOOL))
    return operate_on_objects(column, op, other, reflected)


def operate_on_objects(column: Any, op: str, other: Any, reflected: bool) -> Any:
    mine = column.tolist()
    theirs = other.tolist() if isinstance(other, Column) else [other] * len(mine)
    pairs = zip(theirs, mine, strict=True) if reflected else zip(mine, theirs, strict=True)
    function = FUNCTIONS[op]
    if op in COMPARISONS:
        unknown = op == "ne"
        return Plain(
            np.array([unknown if is_missing(a) or is_missing(b) else bool(function(a, b)) for a, b in pairs], BOOL)
        )
    if op in LOGICAL:
        return Plain(
            np.array([not is_missing(a) and bool(function(a, False if is_missing(b) else b)) for a, b in pairs], BOOL)
        )
    results = []
    for a, b in pairs:
        try:
            results.append(function(a, b))
        except TypeError:
            if not (is_missing(a) or is_missing(b)) or other is None:
                raise
            results.append(nan)
    return Plain(object_array(results))


def operate_on_text(column: Any, op: str, other: Any, reflected: bool) -> Any:
    if op in COMPARISONS:
        return _compare_text(column, op, other, reflected)
    if op in LOGICAL:
        return operate_on_objects(column, op, other, reflected)
    is_column = isinstance(other, Column)
    if op == "add" and is_column and other.kind not in "TO" and len(column):
        name = "float" if other.kind == "f" else "int"
        if reflected:
            raise TypeError(f"unsupported operand type(s) for +: '{name}' and 'str'")
        raise TypeError(f'can only concatenate str (not "{name}") to str')
    if op == "mul" and is_column and other.kind == "b":
        raise TypeError("Cannot multiply StringArray by bools. Explicitly cast to integers instead.")
    if not is_column and (isinstance(other, str) if op == "add" else op == "mul" and is_integer(other)):
        column, function = column.compact(), FUNCTIONS[op]
        return column.recode([function(other, text) if reflected else function(text, other) for text in column.table])
    results = operate_on_objects(column, op, nan if other is None else other, reflected)
    values = results.tolist()
    if all(isinstance(value, str) or is_missing(value) for value in values):
        return text_column(
            values, other.dtype if is_column and other.kind == "T" and other.na_value is NA else column.dtype
        )
    return results


def _compare_text(column: Any, op: str, other: Any, reflected: bool) -> Any:
    function = FUNCTIONS[op]
    unknown = None
    if isinstance(other, str):
        column = column.compact()
        answers = [function(other, text) if reflected else function(text, other) for text in column.table]
        answers.append(op == "ne")
        result = np.array(answers, BOOL).take(column.data)
    elif isinstance(other, Column):
        result, unknown = operate_on_objects(column, op, other, reflected).data, other.isna()
    elif op in ("eq", "ne") or is_missing(other):
        result, unknown = np.full(len(column), op == "ne"), is_missing(other)
    else:
        result = operate_on_objects(column, op, other, reflected).data
    if column.na_value is NA or (isinstance(other, Column) and other.na_value is NA):
        from _pandas_masked import Masked

        return Masked(result, column.isna() if unknown is None else column.isna() | unknown)
    return Plain(result)
