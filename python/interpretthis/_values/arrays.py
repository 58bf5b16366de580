"""numpy's arrays and scalars, on their way in and out. The host's numpy is imported only to make an array."""

import re
import sys
from typing import Any

from .recipes import Recipe, like, made
from .tables import is_table

_CODE = re.compile(r"\|O|[<|](?:[biufcUS]\d+|[mM]8(?:\[[A-Za-z]+\])?)")
# The sandbox lacks these, and the wider ones hold the same values.
_WIDENED = {"e": "f4", "F": "c16", "T": "O"}


def is_array(value: object) -> bool:
    return "numpy" in sys.modules and type(value) is sys.modules["numpy"].ndarray


def listed(value: Any) -> Any:
    """The nested lists of an array, the list of a Series or an Index, or any other value as it is."""
    if is_table(value) and value.ndim == 1:
        return value.tolist()
    if not is_array(value):
        return value
    # Their `tolist` gives bare integers.
    is_too_fine = value.dtype.kind in "mM" and not value.dtype.str.endswith(("[D]", "[h]", "[m]", "[s]", "ms]", "us]"))
    return (value.astype(str) if is_too_fine else value).tolist()


def as_list(value: object) -> Any:
    """As `listed`, for a writer of JSON that has met a value which it does not know."""
    if (items := listed(value)) is value:
        raise ValueError(f"it has no form for a value of type '{type(value).__name__}'")
    return items


def entering(value: Any) -> Recipe:
    numpy, dtype = sys.modules["numpy"], value.dtype
    is_time, is_scalar = dtype.kind in "mM", isinstance(value, numpy.generic)
    if dtype.char in "gG" or is_time and numpy.datetime_data(dtype)[1] != 1:
        raise TypeError(f"a numpy value of type '{dtype}' cannot enter the sandbox")
    if is_scalar and is_time:
        return like(None) if value != value else made("numpy.ndarray", dtype.str, None, value.tobytes())
    # A subclass, such as a matrix or a masked array, would not behave as a plain array does.
    if is_scalar or dtype.kind == "V" or type(value) not in (numpy.ndarray, numpy.memmap):
        if is_time:
            raise TypeError(f"a {type(value).__name__} of type '{dtype}' cannot enter the sandbox")
        return like(value.tolist())
    wanted = _WIDENED.get(dtype.char) or (dtype.newbyteorder("<") if dtype.itemsize else f"{dtype.kind}1")
    items = numpy.ascontiguousarray(value, wanted).reshape(-1)
    content = items.tolist() if items.dtype.hasobject else memoryview(items.view("u1"))
    return "numpy.ndarray", (items.dtype.str, value.shape, content), ("", "", ".flat")


def leaving(code: object, shape: Any, content: Any) -> Any:
    """A script may have chosen the parts."""
    import numpy

    if not isinstance(code, str) or not _CODE.fullmatch(code):
        raise TypeError("this is not an array")
    if code == "|O":
        items = numpy.fromiter(content, object, len(content))
    else:
        items = numpy.frombuffer(content, code).copy()
    if items.dtype.kind == "U" and items.size and items.view("u4").max() > sys.maxunicode:
        raise ValueError("this array has characters that are not in Unicode")
    return items[0] if shape is None else items.reshape(shape)
