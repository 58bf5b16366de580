"""Assertions about arrays."""

from operator import eq, lt

from _numpy_mismatches import Report, compare
from _numpy_support import Array, ArrayLike, DTypeLike, np, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = [
    "assert_", "assert_allclose", "assert_almost_equal", "assert_approx_equal", "assert_array_almost_equal",
    "assert_array_almost_equal_nulp", "assert_array_equal", "assert_array_less", "assert_array_max_ulp", "assert_equal",
    "assert_no_warnings", "assert_raises", "assert_raises_regex", "assert_warns",
]  # fmt: skip


def assert_(val: object, msg: Any = "") -> None:
    """Fail unless the value is true."""
    if not val:
        raise AssertionError(msg() if callable(msg) else msg)


def assert_array_equal(
    actual: ArrayLike, desired: ArrayLike, err_msg: str = "", verbose: bool = True, *, strict: bool = False
) -> None:
    """Fail unless the arrays are equal. NaN equals NaN, and a scalar is compared with every item."""
    compare(eq, actual, desired, Report("Arrays are not equal", err_msg, verbose), strict)


def assert_array_less(
    x: ArrayLike, y: ArrayLike, err_msg: str = "", verbose: bool = True, *, strict: bool = False
) -> None:
    """Fail unless each item of `x` is less than that of `y`."""
    report = Report("Arrays are not strictly ordered `x < y`", err_msg, verbose, names="xy")
    compare(lt, x, y, report, strict, equal_inf=False)


def assert_allclose(
    actual: ArrayLike,
    desired: ArrayLike,
    rtol: float = 1e-07,
    atol: float = 0,
    equal_nan: bool = True,
    err_msg: str = "",
    verbose: bool = True,
    *,
    strict: bool = False,
) -> None:
    """Fail unless `isclose` holds for all the items."""
    report = Report(f"Not equal to tolerance rtol={rtol:g}, atol={atol:g}", err_msg, verbose)
    compare(lambda x, y: np.isclose(x, y, rtol, atol, equal_nan), actual, desired, report, strict, equal_nan)


def assert_array_almost_equal(
    actual: ArrayLike, desired: ArrayLike, decimal: int = 6, err_msg: str = "", verbose: bool = True
) -> None:
    """Fail unless the items differ by less than 1.5 in the given decimal place."""
    report = Report(f"Arrays are not almost equal to {decimal} decimals", err_msg, verbose, decimal)
    compare(lambda x, y: abs(x - y.astype(np.result_type(y, 1.0))) < 1.5 * 10.0**-decimal, actual, desired, report)


def _same_non_finite(actual: Any, desired: Any) -> bool:
    return bool(actual == desired or actual != actual and desired != desired)


def assert_almost_equal(actual: Any, desired: Any, decimal: int = 7, err_msg: str = "", verbose: bool = True) -> None:
    """`assert_array_almost_equal`, for numbers too."""
    report = Report(f"Arrays are not almost equal to {decimal} decimals", err_msg, verbose)
    if np.iscomplexobj(actual) or np.iscomplexobj(desired):
        try:
            for part in (np.real, np.imag):
                assert_almost_equal(part(actual), part(desired), decimal)
        except AssertionError:
            raise report.failure(actual, desired) from None
    elif isinstance(actual, np.ndarray | tuple | list) or isinstance(desired, np.ndarray | tuple | list):
        assert_array_almost_equal(actual, desired, decimal, err_msg)
    elif not (_same_non_finite(actual, desired) or abs(desired - actual) < 1.5 * 10.0**-decimal):
        raise report.failure(actual, desired)


def assert_approx_equal(
    actual: float, desired: float, significant: int = 7, err_msg: str = "", verbose: bool = True
) -> None:
    """Fail unless two numbers agree in so many significant digits."""
    from math import floor, isfinite, log10

    actual, desired = float(actual), float(desired)
    if _same_non_finite(actual, desired):
        return
    if isfinite(actual) and isfinite(desired):
        scale = 10.0 ** floor(log10(0.5 * (abs(desired) + abs(actual))))
        if abs(desired / scale - actual / scale) < 10.0 ** -(significant - 1):
            return
    raise Report(f"Items are not equal to {significant} significant digits:", err_msg, verbose).failure(actual, desired)


def _same_scalar(actual: Any, desired: Any) -> bool:
    if np.isscalar(actual) != np.isscalar(desired):
        return False
    if not isinstance(actual, int | float | complex | np.number) or isinstance(actual, np.timedelta64):
        return bool(actual == desired or type(actual) is type(desired) and actual != actual and desired != desired)
    if not isinstance(desired, int | float | complex | np.number):
        return bool(actual == desired)
    return all(
        _same_non_finite(one, other) and (one != 0 or np.signbit(one) == np.signbit(other))
        for one, other in ((actual.real, desired.real), (actual.imag, desired.imag))
    )


def assert_equal(actual: Any, desired: Any, err_msg: str = "", verbose: bool = True, *, strict: bool = False) -> None:
    """Fail unless two values are equal, looking inside dicts, lists, tuples and arrays."""
    if isinstance(desired, dict):
        assert_(isinstance(actual, dict), repr(type(actual)))
        assert_equal(len(actual), len(desired), err_msg, verbose)
        for key in desired:
            assert_(key in actual, repr(key))
            assert_equal(actual[key], desired[key], f"key={key!r}\n{err_msg}", verbose)
    elif isinstance(desired, list | tuple) and isinstance(actual, list | tuple):
        assert_equal(len(actual), len(desired), err_msg, verbose)
        for at, item in enumerate(desired):
            assert_equal(actual[at], item, f"item={at!r}\n{err_msg}", verbose)
    elif isinstance(actual, np.ndarray) or isinstance(desired, np.ndarray):
        assert_array_equal(actual, desired, err_msg, verbose, strict=strict)
    elif not _same_scalar(actual, desired):
        raise Report("Items are not equal:", err_msg, verbose).failure(actual, desired)


def _ulps(a: ArrayLike, b: ArrayLike, dtype: DTypeLike = None) -> Array:
    """How many floats lie from each item of `a` to that of `b`."""
    if np.iscomplexobj(a) or np.iscomplexobj(b):
        raise NotImplementedError("_nulp not implemented for complex array")
    a, b = np.asarray(a, dtype), np.asarray(b, dtype)
    if a.shape != b.shape:
        raise ValueError(f"Arrays do not have the same shape: {(1, *a.shape)} - {(1, *b.shape)}")
    common, places = np.common_type(a, b), []
    for one in (a, b):
        floats = np.array([one], common)
        floats[floats != floats] = np.nan
        bits = abs(floats).view(f"i{floats.itemsize}")
        places.append(np.where(floats < 0, -bits, bits))
    return abs((places[0] - places[1]).astype(common))


def assert_array_almost_equal_nulp(x: ArrayLike, y: ArrayLike, nulp: int = 1) -> None:
    """Fail unless the items are within so many units in the last place of the larger."""
    if not np.all(abs(np.subtract(x, y)) <= nulp * np.spacing(np.maximum(np.abs(x), np.abs(y)))):
        most = "" if np.iscomplexobj(x) or np.iscomplexobj(y) else f" (max is {_ulps(x, y).max():g})"
        raise AssertionError(f"Arrays are not equal to {nulp} ULP{most}")


def assert_array_max_ulp(a: ArrayLike, b: ArrayLike, maxulp: int = 1, dtype: DTypeLike = None) -> Array:
    """Fail unless the items are at most so many floats apart. It gives the distances."""
    distances = _ulps(a, b, dtype)
    if not (distances <= maxulp).all():
        most = distances.max()
        raise AssertionError(f"Arrays are not almost equal up to {maxulp:g} ULP (max difference is {most:g} ULP)")
    return distances


class Raising:
    """Expects an exception from a `with` block."""

    def __init__(self, expected: Any, pattern: Any, where: str) -> None:
        self._expected, self._pattern, self._where = expected, pattern, where

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        import re

        if error is None:
            raise AssertionError(f"{getattr(self._expected, '__name__', self._expected)} not raised{self._where}")
        if not isinstance(error, self._expected):
            return False
        self.exception = error
        if self._pattern is not None and not re.search(self._pattern, str(error)):
            raise AssertionError(f'"{re.compile(self._pattern).pattern}" does not match "{error}"')
        return True


class Warned:
    """Expects a warning of a class from a `with` block or, for None, no warning."""

    def __init__(self, expected: Any, where: str) -> None:
        import warnings

        self._expected, self._where = expected, where
        self._catcher = warnings.catch_warnings(record=True, action="always")
        self._log: Any = None

    def __enter__(self) -> None:
        self._log = self._catcher.__enter__()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._catcher.__exit__(None, None, None)
        if error is None and self._expected is None:
            assert_(not self._log, f"Got warnings{self._where}: {[one.message for one in self._log]}")
        elif error is None:
            assert_(
                any(issubclass(one.category, self._expected) for one in self._log), "No warning raised" + self._where
            )


def _around(block: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Call the function in `args` within the block or, if there is none, give the block."""
    if not args:
        return block
    with block:
        return args[0](*args[1:], **kwargs)


def _naming(args: tuple[Any, ...], words: str) -> str:
    return f" {words} {getattr(args[0], '__name__', args[0])}" if args else ""


def assert_raises(exception_class: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Fail unless a call, or a `with` block, raises the exception."""
    return _around(Raising(exception_class, None, _naming(args, "by")), args, kwargs)


def assert_raises_regex(exception_class: Any, expected_regexp: Any, *args: Any, **kwargs: Any) -> Any:
    """Like `assert_raises`, with a pattern for the message."""
    return _around(Raising(exception_class, expected_regexp, _naming(args, "by")), args, kwargs)


def assert_warns(warning_class: Any, *args: Any, **kwargs: Any) -> Any:
    """Fail unless a call, or a `with` block, issues the warning."""
    warn(
        "NumPy warning suppression and assertion utilities are deprecated. Use warnings.catch_warnings, "
        "warnings.filterwarnings, pytest.warns, or pytest.filterwarnings instead. (Deprecated NumPy 2.4)",
        DeprecationWarning,
    )
    return _around(Warned(warning_class, _naming(args, "when calling")), args, kwargs)


def assert_no_warnings(*args: Any, **kwargs: Any) -> Any:
    """Fail if a call, or a `with` block, issues a warning."""
    return _around(Warned(None, _naming(args, "when calling")), args, kwargs)
