"""Assertions that two tables are equal."""

from _pandas_dtypes import same_dtype
from _pandas_support import NO_DEFAULT, is_list_like, is_missing, is_number, np, pd, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["assert_extension_array_equal", "assert_frame_equal", "assert_index_equal", "assert_series_equal"]


def _fail(subject: Any, reason: Any, left: Any, right: Any, index: Any = None, note: str = "") -> Any:
    labels = "" if index is None else f"[index]: {_listed(index)}\n"
    raise AssertionError(f"{subject} are different\n\n{reason}\n{labels}[left]:  {left}\n[right]: {right}{note}")


def _listed(values: Any) -> str:
    return f"[{', '.join(map(str, values))}]"


def _check_kin(left: Any, right: Any, check_type: Any, check_flags: Any, check_datetimelike_compat: Any) -> None:
    if check_datetimelike_compat:
        raise unsupported("check_datetimelike_compat")
    if check_type and not (type(left) is type(right) if left.ndim == 1 else isinstance(left, type(right))):
        _fail(type(right).__name__, "classes are different", type(left).__name__, type(right).__name__)
    if check_flags and left._refuses_duplicates != right._refuses_duplicates:
        raise AssertionError(f"{left.flags!r} != {right.flags!r}")


def _check_class(left: Any, right: Any, wanted: Any) -> None:
    for value in (left, right):
        if not isinstance(value, wanted):
            raise AssertionError(f"{wanted.__name__} Expected type {wanted}, found {type(value)} instead")


def _check_attribute(subject: Any, name: Any, left: Any, right: Any) -> None:
    if not (
        same_dtype(left, right)
        if name == "dtype"
        else left is right or left == right or (is_missing(left) and is_missing(right))
    ):
        _fail(subject, f'Attribute "{name}" are different', left, right)


def _are_close(left: Any, right: Any, rtol: Any, atol: Any) -> Any:
    if is_missing(left) or is_missing(right):
        return (
            is_missing(left)
            and is_missing(right)
            and (type(left) is type(right) or is_number(left) and is_number(right))
        )
    if is_list_like(left) and is_list_like(right) and not isinstance(left, (dict, set)):
        return len(left) == len(right) and all(_are_close(a, b, rtol, atol) for a, b in zip(left, right, strict=True))
    if is_number(left) and is_number(right) and left != right:
        return abs(left - right) <= max(rtol * max(abs(left), abs(right)), atol) < np.inf
    return is_list_like(left) == is_list_like(right) and bool(left == right)


def _check_values(
    subject: Any, left: Any, right: Any, check_exact: Any, rtol: Any, atol: Any, index: Any = None
) -> None:
    if check_exact is NO_DEFAULT:
        check_exact = (
            rtol is NO_DEFAULT and atol is NO_DEFAULT and (left.dtype.kind in "iub" or right.dtype.kind in "iub")
        )
    rtol, atol = (0, 0) if check_exact else (1e-5 if rtol is NO_DEFAULT else rtol, 1e-8 if atol is NO_DEFAULT else atol)
    mine, theirs = left.tolist(), right.tolist()
    if len(mine) != len(theirs):
        _fail(subject, f"{subject} length are different", len(mine), len(theirs))
    is_index, kinds = isinstance(left, pd.Index), {left._column.kind, right._column.kind}
    if kinds <= {"T", "N"} and not is_index:
        _check_values(f"{subject} NA mask", pd.Series(left.isna()), pd.Series(right.isna()), True, 0, 0, index)
        mine, theirs = left.dropna().tolist(), right.dropna().tolist()
    elif "O" not in kinds or len(kinds) > 1:
        # Only among objects does it matter which value stands for a missing one.
        mine, theirs = ([np.nan if is_missing(value) else value for value in side] for side in (mine, theirs))
    unequal = [at for at in range(len(mine)) if not _are_close(mine[at], theirs[at], rtol, atol)]
    if unequal:
        reason, at = f"{subject} values are different ({round(100 * len(unequal) / len(mine), 5)} %)", unequal[0]
        note = f"\nAt positional index {at}, first diff: {mine[at]!r} != {theirs[at]!r}"
        if is_index:
            _fail(subject, reason, left, right, None, note)
        _fail(subject, reason, _listed(mine), _listed(theirs), index, "" if check_exact else note)


def _check_dtypes(
    subject: Any, left: Any, right: Any, check_categorical: Any, check_category_order: Any = True
) -> None:
    if left._column.kind != "C" or right._column.kind != "C":
        _check_attribute(subject, "dtype", left.dtype, right.dtype)
    elif check_categorical:
        _check_attribute(subject, "dtype", left.dtype, right.dtype)
        if check_category_order:
            assert_index_equal(left.dtype.categories, right.dtype.categories, obj=f"{subject}.categories")


def assert_index_equal(
    left: Any,
    right: Any,
    exact: Any = "equiv",
    check_names: Any = True,
    check_exact: Any = True,
    check_categorical: Any = True,
    check_order: Any = True,
    rtol: Any = 1e-5,
    atol: Any = 1e-8,
    obj: Any = None,
    *,
    check_freq: Any = False,
) -> None:
    _check_class(left, right, pd.Index)
    subject = obj or ("MultiIndex" if left.nlevels > 1 else "Index")
    if left.nlevels != right.nlevels:
        _fail(subject, f"{subject} levels are different", f"{left.nlevels}, {left}", f"{right.nlevels}, {right}")
    if exact is True and type(left) is not type(right):
        _fail(subject, f"{subject} classes are different", left, right)
    if not check_order:
        left, right = left.sort_values(), right.sort_values()
    for number in range(left.nlevels):
        mine, theirs = left._keep_levels([number]), right._keep_levels([number])
        if exact:
            _check_dtypes(subject, mine, theirs, check_categorical)
        _check_values(subject, mine, theirs, check_exact, rtol, atol)
    if check_freq:
        _check_attribute(subject, "freq", getattr(left, "freq", None), getattr(right, "freq", None))
    if check_names:
        _check_attribute(subject, "names", list(left.names), list(right.names))


def assert_extension_array_equal(
    left: Any,
    right: Any,
    check_dtype: Any = True,
    index_values: Any = None,
    check_exact: Any = NO_DEFAULT,
    rtol: Any = NO_DEFAULT,
    atol: Any = NO_DEFAULT,
    obj: Any = "ExtensionArray",
) -> None:
    if check_dtype:
        _check_dtypes(obj, left, right, True)
    _check_values(obj, left, right, check_exact, rtol, atol, index_values)


def assert_series_equal(
    left: Any,
    right: Any,
    check_dtype: Any = True,
    check_index_type: Any = "equiv",
    check_series_type: Any = True,
    check_names: Any = True,
    check_exact: Any = NO_DEFAULT,
    check_datetimelike_compat: Any = False,
    check_categorical: Any = True,
    check_category_order: Any = True,
    check_freq: Any = True,
    check_flags: Any = True,
    rtol: Any = NO_DEFAULT,
    atol: Any = NO_DEFAULT,
    obj: Any = "Series",
    *,
    check_index: Any = True,
    check_like: Any = False,
) -> None:
    _check_class(left, right, pd.Series)
    _check_kin(left, right, check_series_type, check_flags, check_datetimelike_compat)
    if len(left) != len(right):
        _fail(obj, "Series length are different", f"{len(left)}, {left.index}", f"{len(right)}, {right.index}")
    if check_index:
        assert_index_equal(
            left.index,
            right.index,
            check_index_type,
            check_names,
            check_exact is True,
            check_categorical,
            not check_like,
            obj=f"{obj}.index",
        )
        if check_freq and left._index._column.kind in "Mm" and left._index._column.kind == right._index._column.kind:
            _check_attribute(f"{obj}.index", "freq", left.index.freq, right.index.freq)
    left = left.reindex_like(right) if check_like else left
    if check_dtype:
        _check_dtypes(f"Attributes of {obj}", left, right, check_categorical, check_category_order)
    _check_values(obj, left, right, check_exact, rtol, atol, left.index)
    if check_names:
        _check_attribute(obj, "name", left.name, right.name)


def assert_frame_equal(
    left: Any,
    right: Any,
    check_dtype: Any = True,
    check_index_type: Any = "equiv",
    check_column_type: Any = "equiv",
    check_frame_type: Any = True,
    check_names: Any = True,
    by_blocks: Any = False,
    check_exact: Any = NO_DEFAULT,
    check_datetimelike_compat: Any = False,
    check_categorical: Any = True,
    check_like: Any = False,
    check_freq: Any = True,
    check_flags: Any = True,
    rtol: Any = NO_DEFAULT,
    atol: Any = NO_DEFAULT,
    obj: Any = "DataFrame",
) -> None:
    _check_class(left, right, pd.DataFrame)
    _check_kin(left, right, check_frame_type, check_flags, check_datetimelike_compat)
    if by_blocks:
        raise unsupported("by_blocks")
    if left.shape != right.shape:
        _fail(obj, f"{obj} shape mismatch", left.shape, right.shape)
    for name, exact in (("index", check_index_type), ("columns", check_column_type)):
        assert_index_equal(
            getattr(left, name),
            getattr(right, name),
            exact,
            check_names,
            check_exact is True,
            check_categorical,
            not check_like,
            obj=f"{obj}.{name}",
        )
    left = left.reindex_like(right) if check_like else left
    if (
        check_freq
        and left._data
        and left._index._column.kind in "Mm"
        and left._index._column.kind == right._index._column.kind
    ):
        _check_attribute(f"{obj}.index", "freq", left.index.freq, right.index.freq)
    for position, label in enumerate(left.columns):
        subject = f'{obj}.iloc[:, {position}] (column name="{label}")'
        assert_series_equal(
            left.iloc[:, position],
            right.iloc[:, position],
            check_dtype,
            check_names=False,
            check_flags=False,
            check_exact=check_exact,
            check_categorical=check_categorical,
            rtol=rtol,
            atol=atol,
            obj=subject,
            check_index=False,
        )
