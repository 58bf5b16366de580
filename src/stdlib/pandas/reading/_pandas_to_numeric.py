"""`to_numeric`, and the reading of numbers from a column of text."""

from _numpy import from_bytes
from _pandas_build import infer_column, make_column
from _pandas_column import Plain, object_array
from _pandas_reading import read_numbers
from _pandas_support import NA, NO_DEFAULT, is_bool, is_list_like, is_missing, is_number, nan, np, pd, unsupported
from _pandas_text import for_kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["to_numeric"]

NO_NUMBER, INT, FLOAT, HUGE = range(4)
_SMALLER = {
    "integer": ("int8", "int16", "int32", "int64"),
    "signed": ("int8", "int16", "int32", "int64"),
    "unsigned": ("uint8", "uint16", "uint32", "uint64"),
    "float": ("float32",),
}


def mark(character: str | None) -> int:
    return 255 if not character else ord(character)


def number_marks(decimal: str = ".", thousands: str | None = None) -> bytes:
    return bytes([255, 255, 255, 255, 255, mark(decimal), mark(thousands), 0, 0, 0])


def parsed_numbers(texts: list[str], marks: bytes) -> tuple[Any, Any, Any]:
    """What kind of number each text is, and its value as an int64 and as a float64."""
    kinds, ints, floats = read_numbers(for_kernel(texts), marks)
    return from_bytes(kinds, "uint8"), from_bytes(ints, "int64"), from_bytes(floats, "float64")


def wants_nullable(dtype_backend: Any) -> bool:
    if dtype_backend == "pyarrow":
        raise unsupported("dtype_backend='pyarrow'")
    if dtype_backend is not NO_DEFAULT and dtype_backend != "numpy_nullable":
        raise ValueError(f"dtype_backend {dtype_backend} is invalid, only 'numpy_nullable' and 'pyarrow' are allowed.")
    return dtype_backend is not NO_DEFAULT


def whole_numbers(data: Any, is_absent: Any, is_nullable: bool) -> Any:
    if is_nullable:
        from _pandas_masked import Masked

        return Masked(np.where(is_absent, 0, data), is_absent)
    return Plain(np.where(is_absent, nan, data) if is_absent.any() else data)


def _from_texts(column: Any, coerces: bool, is_nullable: bool) -> Any:
    column = column.without_unused()
    kinds, ints, floats = parsed_numbers(column.table, number_marks())
    for code in [] if coerces else (kinds == NO_NUMBER).nonzero()[0].tolist():
        if column.table[code]:
            raise ValueError(
                f"Unable to parse string {column.table[code]!r} at position {(column.data == code).argmax()}"
            )
    is_absent = np.concatenate([kinds == NO_NUMBER, [True]]).take(column.data)
    if (kinds <= INT).all() and not (is_nullable and len(column) and is_absent.all()):
        return whole_numbers(np.concatenate([ints, [0]]).take(column.data), is_absent, is_nullable)
    if not (kinds == FLOAT).any() and not is_absent.any():
        numbers = infer_column([int(text) for text in column.table])
        if numbers.kind == "u" or not coerces:
            return numbers.take(column.data)
    return Plain(floats).take_or_missing(column.data)


def _from_objects(values: list[Any], coerces: bool, is_nullable: bool) -> Any:
    types = set(map(type, values))
    if bytes in types:
        values = [value.decode("latin-1") if type(value) is bytes else value for value in values]
    if types == {str}:
        return _from_texts(infer_column(values), coerces, is_nullable)
    texts = list({value for value in values if isinstance(value, str)})
    kinds, _, floats = parsed_numbers(texts, number_marks())
    known = {
        text: number if kind in (NO_NUMBER, FLOAT) else int(text)
        for text, kind, number in zip(texts, kinds.tolist(), floats.tolist(), strict=True)
    }
    numbers = []
    for position, value in enumerate(values):
        if isinstance(value, str):
            if value and known[value] != known[value] and not coerces:
                raise ValueError(f"Unable to parse string {value!r} at position {position}")
            value = known[value]
        elif is_missing(value):
            value = nan
        elif type(value).__name__ in ("Decimal", "Fraction"):
            value = float(value)
        elif not is_number(value) and not is_bool(value):
            if not coerces:
                raise TypeError(f"Invalid object type at position {position}")
            value = nan
        numbers.append(value)
    if not all(is_bool(number) for number in numbers) or not numbers:
        numbers = [int(number) if is_bool(number) else number for number in numbers]
    if is_nullable and all(type(number) is int or number != number for number in numbers):
        return make_column(numbers, "Int64")
    column = infer_column(numbers) if numbers else Plain(np.zeros(0, "int64"))
    return Plain(column.floats()) if column.kind == "O" and coerces else column


def _downcast(column: Any, downcast: str) -> Any:
    from _pandas_dtypes import masked_dtype

    present = column.dropna().data
    if present.dtype.kind not in "iuf" or (downcast != "float" and column.kind == "f" and len(present) < len(column)):
        return column
    for name in _SMALLER[downcast]:
        dtype = np.dtype(name)
        with np.errstate(all="ignore"):
            cast = present.astype(dtype)
            fits = np.allclose(cast, present, rtol=0, atol=5e-4) if downcast == "float" else (cast == present).all()
        if fits and dtype.itemsize <= present.dtype.itemsize:
            return column.astype(masked_dtype(dtype) if column.kind == "N" else dtype)
    return column


def numeric_column(column: Any, coerces: bool = False, is_nullable: bool = False) -> Any:
    from _pandas_dtypes import masked_dtype

    if column.kind == "C":
        column = column.decoded()
    is_nullable = is_nullable or column.na_value is NA
    if column.kind in "MmP":
        column = Plain(column.data)
    elif column.kind == "T":
        column = _from_texts(column, coerces, is_nullable)
    elif column.kind not in "biufcN":
        column = _from_objects(column.tolist(), coerces, is_nullable)
    return column.astype(masked_dtype(column.dtype)) if is_nullable and column.kind in "biuf" else column


def to_numeric(arg: Any, errors: str = "raise", downcast: Any = None, dtype_backend: Any = NO_DEFAULT) -> Any:
    if downcast is not None and downcast not in _SMALLER:
        raise ValueError("invalid downcasting method provided")
    if errors not in ("raise", "coerce"):
        raise ValueError("invalid error value specified")
    if is_number(arg) or is_bool(arg):
        return float(arg) if type(arg).__name__ == "Decimal" else arg
    if getattr(arg, "ndim", 1) > 1:
        raise TypeError("arg must be a list, tuple, 1-d array, or Series")
    if isinstance(arg, (list, tuple)) or not is_list_like(arg):
        source = Plain(object_array(list(arg) if is_list_like(arg) else [arg]))
    else:
        source = make_column(arg)
    column = numeric_column(source, errors == "coerce", wants_nullable(dtype_backend))
    column = column if downcast is None else _downcast(column, downcast)
    if isinstance(arg, (pd.Series, pd.Index)):
        return arg._like(column).copy()
    if not is_list_like(arg):
        return column.get(0)
    return column.public() if column.kind == "N" else column.data.copy()
