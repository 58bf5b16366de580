"""Tests of dtypes and values, which `pandas.api.types` offers and `select_dtypes` uses."""

from _pandas_dtypes import ExtensionDtype, column_kind, pandas_dtype, same_dtype
from _pandas_support import is_bool, is_float, is_integer, is_list_like, is_missing, np, pd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _dtype_of(subject: Any) -> Any:
    if isinstance(subject, (np.dtype, ExtensionDtype)):
        return subject
    if not isinstance(subject, type) and hasattr(subject, "dtype"):
        return subject.dtype
    try:
        return (
            pandas_dtype(subject() if isinstance(subject, type) and issubclass(subject, ExtensionDtype) else subject)
            if isinstance(subject, (str, type))
            else None
        )
    except TypeError:
        return None


def _has_kind(subject: Any, kinds: Any) -> Any:
    dtype = _dtype_of(subject)
    return dtype is not None and dtype.kind in kinds


def _has_column_kind(subject: Any, kinds: Any) -> Any:
    dtype = _dtype_of(subject)
    return dtype is not None and column_kind(dtype) in kinds


def is_numeric_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "biufc")


def is_any_real_numeric_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "iuf")


def is_integer_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "iu")


def is_signed_integer_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "i")


def is_unsigned_integer_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "u")


def is_int64_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "i") and _dtype_of(arr_or_dtype).itemsize == 8


def is_float_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "f")


def is_complex_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "c")


def is_bool_dtype(arr_or_dtype: Any) -> Any:
    if _has_column_kind(arr_or_dtype, "C"):
        return _has_kind(_dtype_of(arr_or_dtype).categories, "b")
    return _has_kind(arr_or_dtype, "b")


def is_object_dtype(arr_or_dtype: Any) -> Any:
    return _has_column_kind(arr_or_dtype, "O")


def is_string_dtype(arr_or_dtype: Any) -> Any:
    if is_list_like(arr_or_dtype) and _has_column_kind(arr_or_dtype, "OC"):
        values = arr_or_dtype.dtype.categories if _has_column_kind(arr_or_dtype, "C") else arr_or_dtype
        return all(isinstance(value, str) for value in values)
    return _has_column_kind(arr_or_dtype, "OTUS")


def is_categorical_dtype(arr_or_dtype: Any) -> Any:
    return _has_column_kind(arr_or_dtype, "C")


def is_interval_dtype(arr_or_dtype: Any) -> Any:
    return _has_column_kind(arr_or_dtype, "I")


def is_period_dtype(arr_or_dtype: Any) -> Any:
    return _has_column_kind(arr_or_dtype, "P")


def is_extension_array_dtype(arr_or_dtype: Any) -> Any:
    return isinstance(_dtype_of(arr_or_dtype), ExtensionDtype)


def is_datetime64_any_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "M")


def is_datetime64_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "M") and not is_extension_array_dtype(arr_or_dtype)


def is_datetime64tz_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "M") and is_extension_array_dtype(arr_or_dtype)


def is_datetime64_ns_dtype(arr_or_dtype: Any) -> Any:
    return str(_dtype_of(arr_or_dtype)).startswith("datetime64[ns")


def is_timedelta64_dtype(arr_or_dtype: Any) -> Any:
    return _has_kind(arr_or_dtype, "m")


def is_timedelta64_ns_dtype(arr_or_dtype: Any) -> Any:
    return str(_dtype_of(arr_or_dtype)) == "timedelta64[ns]"


def is_dtype_equal(source: Any, target: Any) -> Any:
    first, second = _dtype_of(source), _dtype_of(target)
    if first is None or second is None:
        return False
    if isinstance(source, str) or isinstance(target, str):
        return str(first) == str(second)
    return same_dtype(first, second)


def is_array_like(obj: Any) -> Any:
    return is_list_like(obj) and hasattr(obj, "dtype")


def is_complex(obj: Any) -> Any:
    return isinstance(obj, complex)


def is_file_like(obj: Any) -> Any:
    return (hasattr(obj, "read") or hasattr(obj, "write")) and hasattr(obj, "__iter__")


def is_iterator(obj: Any) -> Any:
    return hasattr(type(obj), "__next__")


def is_named_tuple(obj: Any) -> Any:
    return isinstance(obj, tuple) and hasattr(obj, "_fields")


def is_re(obj: Any) -> Any:
    import re

    return isinstance(obj, re.Pattern)


def is_re_compilable(obj: Any) -> Any:
    import re

    try:
        re.compile(obj)
    except TypeError, re.error:
        return False
    return True


_INFERRED_BY_KIND = {
    "i": "integer",
    "u": "integer",
    "f": "floating",
    "b": "boolean",
    "c": "complex",
    "T": "string",
    "U": "string",
    "S": "bytes",
    "C": "categorical",
    "I": "interval",
    "M": "datetime64",
    "m": "timedelta64",
    "P": "period",
}
_INFERRED_BY_CLASS = {
    "Timestamp": "datetime",
    "Timedelta": "timedelta",
    "timedelta64": "timedelta",
    "Decimal": "decimal",
    "Period": "period",
    "Interval": "interval",
}


def _inferred_name(value: Any) -> Any:
    for name, test in (("boolean", is_bool), ("integer", is_integer), ("floating", is_float), ("complex", is_complex)):
        if test(value):
            return name
    name = type(value).__name__
    return (
        "string"
        if isinstance(value, str)
        else name
        if name in ("bytes", "date", "time", "datetime", "timedelta", "datetime64")
        else _INFERRED_BY_CLASS.get(name, "mixed")
    )


def infer_dtype(value: Any, skipna: bool = True) -> Any:
    """A word for what a sequence holds."""
    if hasattr(value, "dtype") and column_kind(value.dtype) != "O":
        return _INFERRED_BY_KIND[value.dtype.kind if column_kind(value.dtype) == "N" else column_kind(value.dtype)]
    values = list(value)
    present = [item for item in values if not is_missing(item)]
    names = {
        _inferred_name(item)
        for item in (present or values if skipna else [item for item in values if item is not pd.NaT])
    }
    if len(names) <= 1:
        return names.pop() if names else "empty"
    if names == {"integer", "floating"}:
        return "integer-na" if all(is_integer(item) for item in present) else "mixed-integer-float"
    return "date" if names == {"date", "datetime"} else "mixed-integer" if "integer" in names else "mixed"


_FAMILIES: Any = {
    "number": "iufcm",
    "integer": "ium",
    "signedinteger": "im",
    "unsignedinteger": "u",
    "floating": "f",
    "inexact": "fc",
    "complexfloating": "c",
    "generic": "biufcmMO",
}


def _test_for(spec: Any) -> Any:
    """The test of whether a dtype is of the kind that `select_dtypes` was given."""
    name = spec if isinstance(spec, str) else spec.__name__ if isinstance(spec, type) else None
    if isinstance(spec, np.dtype) and spec.kind in "Mm" and "[" not in spec.name:
        name = spec.name
    if name in _FAMILIES:
        return lambda dtype: (
            column_kind(dtype) in _FAMILIES[name] or (column_kind(dtype) == "N" and dtype.kind in _FAMILIES[name])
        )
    if name in ("datetime", "datetime64", "timedelta", "timedelta64"):
        return lambda dtype: isinstance(dtype, np.dtype) and dtype.kind == ("M" if name[0] == "d" else "m")
    if name in ("datetimetz", "datetime64tz"):
        return is_datetime64tz_dtype
    if name in ("int", "float"):
        return lambda dtype: dtype.kind == name[0] and dtype.itemsize >= 4
    if isinstance(spec, type) and issubclass(spec, ExtensionDtype):
        return lambda dtype: isinstance(dtype, spec)
    wanted = pandas_dtype(spec)
    kind = column_kind(wanted)
    if kind == "O":
        return lambda dtype: str(dtype) in ("object", "str")
    if kind == "C" and wanted.categories is not None or kind == "I" and wanted.closed is not None:
        return lambda dtype: column_kind(dtype) == kind and dtype == wanted
    if kind in "TCI":
        return lambda dtype: column_kind(dtype) == kind
    if kind in "US":
        raise TypeError("numpy string dtypes are not allowed, use 'str' or 'object' instead")
    if isinstance(spec, np.dtype) or kind in "Mm" and isinstance(wanted, np.dtype):
        return lambda dtype: same_dtype(dtype, wanted)
    return lambda dtype: same_dtype(dtype.numpy_dtype if column_kind(dtype) == "N" and kind != "N" else dtype, wanted)


def dtype_filter(include: Any, exclude: Any) -> Any:
    included, excluded = (
        [] if specs is None else list(specs) if is_list_like(specs) else [specs] for specs in (include, exclude)
    )
    if not included and not excluded:
        raise ValueError("at least one of include or exclude must be nonempty")
    overlap = {str(spec) for spec in included} & {str(spec) for spec in excluded}
    if overlap:
        raise ValueError(f"include and exclude overlap on {overlap}")
    wanted, unwanted = [_test_for(spec) for spec in included], [_test_for(spec) for spec in excluded]
    return lambda dtype: (
        (not wanted or any(test(dtype) for test in wanted)) and not any(test(dtype) for test in unwanted)
    )
