"""What numpy's ufuncs do with a Series, a DataFrame, an Index or one of the arrays."""

from _pandas_build import Labelled, column_of_array
from _pandas_column import Plain
from _pandas_support import np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OPERATORS = {
    "add": "add",
    "subtract": "sub",
    "multiply": "mul",
    "divide": "truediv",
    "true_divide": "truediv",
    "floor_divide": "floordiv",
    "remainder": "mod",
    "power": "pow",
    "bitwise_and": "and",
    "bitwise_or": "or",
    "bitwise_xor": "xor",
    "equal": "eq",
    "not_equal": "ne",
    "less": "lt",
    "less_equal": "le",
    "greater": "gt",
    "greater_equal": "ge",
}
_UNARY = {"negative": "neg", "positive": "pos", "absolute": "abs"}
_REDUCTIONS = {"add": "sum", "multiply": "prod", "maximum": "max", "minimum": "min"}


def _is_ours(value: Any) -> Any:
    return isinstance(value, (Labelled, pd.DataFrame))


def _operand(value: Any, name: str, method: str) -> Any:
    if isinstance(value, Labelled):
        column = value._column
        if column.kind == "C" and not isinstance(value, pd.Index):
            raise TypeError(f"Object with dtype category cannot perform the numpy op {name}")
        if column.kind == "N" and method == "__call__":
            return column.filled(1)
    return np.asarray(value) if _is_ours(value) else value


def apply_ufunc(owner: Any, ufunc: Any, method: Any, inputs: Any, kwargs: Any) -> Any:
    name = ufunc.__name__
    if method == "__call__" and not kwargs:
        if name in _OPERATORS:
            reflected = owner is not inputs[0]
            return owner._operate(_OPERATORS[name], inputs[0 if reflected else 1], reflected)
        if name in _UNARY:
            return owner._unary(_UNARY[name])
        if name == "matmul":
            return owner.dot(inputs[1]) if owner is inputs[0] else owner.__rmatmul__(inputs[0])
    if method == "reduce" and name in _REDUCTIONS and set(kwargs) <= {"axis"}:
        is_extreme = name in ("maximum", "minimum")
        if isinstance(owner, (pd.Series, pd.DataFrame)) or isinstance(owner, pd.Index) and is_extreme:
            return getattr(owner, _REDUCTIONS[name])(skipna=False, **kwargs)
    tables = [value for value in inputs if isinstance(value, (pd.Series, pd.DataFrame))]
    if tables and method == "outer":
        raise NotImplementedError("outer of a Series or a DataFrame; convert it with to_numpy() first")
    if len({table.ndim for table in tables}) > 1:
        raise NotImplementedError(f"Cannot apply ufunc {ufunc} to mixed DataFrame and Series inputs.")
    if len(tables) == 2:
        inputs = tables = tables[0].align(tables[1])
    owner = tables[0] if tables else owner
    if owner.ndim == 2 and method == "__call__" and len(inputs) == 1 and ufunc.nout == 1 and not kwargs:
        return owner._map_columns(lambda column: ufunc(pd.Series(column))._column)
    arrays = [_operand(value, name, method) for value in inputs]
    if "where" in kwargs:
        kwargs = {**kwargs, "where": np.asarray(kwargs["where"])}
    if any(_is_ours(target) for target in kwargs.get("out", ())):
        raise TypeError("`out` must be an ndarray; assign the result instead")
    result = getattr(ufunc, method)(*arrays, **kwargs)
    if isinstance(result, tuple):
        return tuple(_labelled(owner, inputs, part) for part in result)
    return _labelled(owner, inputs, result)


def _labelled(owner: Any, inputs: Any, result: Any) -> Any:
    if not isinstance(result, np.ndarray) or result.shape != owner.shape:
        return result
    if owner.ndim == 2:
        return pd.DataFrame(result, owner._index, owner._columns)
    column = column_of_array(result.copy())
    masks = [value._column.mask for value in inputs if isinstance(value, Labelled) and value._column.kind == "N"]
    if masks and type(column) is Plain and column.kind in "biuf":
        from _pandas_masked import Masked

        column = Masked(column.data, masks[0] | masks[-1] | column.isna())
    if isinstance(owner, pd.Index) and column.kind == "b":
        return result
    wrapped = owner._like(column)
    names = [value._name for value in inputs if isinstance(value, pd.Series)]
    if isinstance(owner, pd.Series) and (not names or any(name != owner._name for name in names)):
        wrapped.name = None
    return wrapped
