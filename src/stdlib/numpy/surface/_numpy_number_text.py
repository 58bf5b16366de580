"""One number as text: floats in either notation, and integers in any base."""

from operator import index

from _numpy import float_digits
from _numpy_support import np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["base_repr", "binary_repr", "format_float_positional", "format_float_scientific"]

_INFINITY = float("inf")


def _rounded(size: float, count: int, fractional: bool) -> tuple[str, int]:
    """The digits and exponent of `size`, rounded to `count` digits after the point or in all."""
    if fractional:
        digits = f"{size:.{count}f}".replace(".", "").lstrip("0")
        return (digits, len(digits) - count - 1) if digits else ("0", -count)
    mantissa, _, power = f"{size:.{max(count - 1, 0)}e}".partition("e")
    return mantissa.replace(".", ""), int(power)


def _digits(x: Any, most: int | None, least: int | None, unique: bool, fractional: bool) -> tuple[str, int]:
    """The digits that stand for `abs(x)`, and the power of ten of the first."""
    size = abs(float(x))
    if not size:
        return "0", 0
    digits, exponent = float_digits(x)
    count = len(digits) - exponent - 1 if fractional else len(digits)
    if most is not None and (count > most or not unique):
        wanted = most
    elif least is not None and count < least:
        wanted = least
    else:
        return digits, exponent
    digits, exponent = _rounded(size, wanted, fractional)
    if digits[-1] == "0" and digits != "0":
        # The zeros that a carry leaves are dropped, and so are those past the number's exact end.
        top, bottom = size.as_integer_ratio()
        shift = exponent - len(digits) + 1
        if int(digits) * bottom * 10 ** max(shift, 0) >= top * 10 ** max(-shift, 0):
            digits = digits.rstrip("0")
    return digits, exponent


def positional_parts(
    x: Any, precision: int | None, unique: bool, least: int | None = None, fractional: bool = True
) -> tuple[str, str]:
    """The digits of a finite numpy float before and after the point, without a sign."""
    digits, exponent = _digits(x, precision, least, unique, fractional)
    if exponent < 0:
        whole, fraction = "0", "0" * (-exponent - 1) + digits
    else:
        whole, fraction = digits[: exponent + 1].ljust(exponent + 1, "0"), digits[exponent + 1 :]
    wanted = (least if unique else precision) or 0
    return whole, fraction.ljust(wanted if fractional else wanted - len(whole), "0")


def scientific_parts(x: Any, precision: int | None, unique: bool, least: int | None = None) -> tuple[str, str, int]:
    """The digits of a finite numpy float before and after the point, without a sign, and its exponent."""
    most = None if precision is None else precision + 1
    digits, exponent = _digits(x, most, None if least is None else least + 1, unique, False)
    return digits[0], digits[1:].ljust((least if unique else precision) or 0, "0"), exponent


def _checked(x: Any, unique: bool, trim: str, **counts: int | None) -> Any:
    """`x` as a numpy float, once the options are found to be sound."""
    for name, count in counts.items():
        if count is not None and index(count) < 0:
            raise ValueError(f"{name} must be >= 0")
    precision, least = counts["precision"], counts["min_digits"]
    if precision and least and least > precision:
        raise ValueError("min_digits must be less than or equal to precision")
    if trim not in ("k", ".", "0", "-"):
        raise TypeError(f"if supplied, trim must be 'k', '.', '0' or '-' found `{trim:>100}`")
    if not unique and precision is None:
        raise TypeError("in non-unique mode `precision` must be supplied")
    if isinstance(x, str | bytes):
        raise TypeError(f"must be real number, not {type(x).__name__}")
    return x if isinstance(x, np.floating) else np.float64(float(x))


def _sign_of(x: Any, plus: bool) -> str:
    return "-" if repr(float(x))[0] == "-" else "+" if plus else ""


def _trimmed(fraction: str, trim: str) -> str:
    """The point and what follows it."""
    if trim != "k":
        fraction = fraction.rstrip("0")
    return "." + fraction if fraction or trim in "k." else ".0" if trim == "0" else ""


def format_float_positional(
    x: Any,
    precision: int | None = None,
    unique: bool = True,
    fractional: bool = True,
    trim: str = "k",
    sign: bool = False,
    pad_left: int | None = None,
    pad_right: int | None = None,
    min_digits: int | None = None,
) -> str:
    """A float as text without an exponent."""
    if not fractional and precision == 0:
        raise ValueError("precision must be greater than 0 if fractional=False")
    x = _checked(x, unique, trim, precision=precision, pad_left=pad_left, pad_right=pad_right, min_digits=min_digits)
    if x != x or abs(x) == _INFINITY:
        return "nan" if x != x else _sign_of(x, sign) + "inf"
    whole, fraction = positional_parts(x, precision, unique, min_digits, fractional)
    rest = _trimmed(fraction, trim)
    return (_sign_of(x, sign) + whole).rjust(pad_left or 0) + (rest if pad_right is None else rest.ljust(pad_right + 1))


def format_float_scientific(
    x: Any,
    precision: int | None = None,
    unique: bool = True,
    trim: str = "k",
    sign: bool = False,
    pad_left: int | None = None,
    exp_digits: int | None = None,
    min_digits: int | None = None,
) -> str:
    """A float as text with an exponent."""
    x = _checked(x, unique, trim, precision=precision, pad_left=pad_left, exp_digits=exp_digits, min_digits=min_digits)
    if x != x or abs(x) == _INFINITY:
        return "nan" if x != x else _sign_of(x, sign) + "inf"
    whole, fraction, exponent = scientific_parts(x, precision, unique, min_digits)
    width = 2 if exp_digits is None else min(exp_digits, 5)
    if trim == "-" and x:
        # numpy keeps the point when it has worked out zeros and then trimmed them.
        worked_out = _digits(x, None if precision is None else precision + 1, None, unique, False)[0]
        trim = "." if len(worked_out) > 1 or unique and min_digits and precision != 0 else trim
    return f"{(_sign_of(x, sign) + whole).rjust(pad_left or 0)}{_trimmed(fraction, trim)}e{exponent:+0{width + 1}d}"


def binary_repr(num: int, width: int | None = None) -> str:
    """An integer in base 2. With a width, a negative one is in two's complement."""
    num = index(num)
    if width is None:
        return f"{num:b}"
    if num == 0:
        return "0" * (width or 1)
    needed = num.bit_length() if num > 0 else (~num).bit_length() + 1
    if width < needed:
        raise ValueError(f"Insufficient bit width={width} provided for binwidth={needed}")
    return f"{num if num > 0 else num + (1 << index(width)):b}".zfill(width)


def base_repr(number: int, base: int = 2, padding: int = 0) -> str:
    """An integer in a base from 2 to 36, after `padding` zeros."""
    if base > 36:
        raise ValueError("Bases greater than 36 not handled in base_repr.")
    if base < 2:
        raise ValueError("Bases less than 2 not handled in base_repr.")
    rest, digits = abs(int(number)), []
    while rest:
        rest, digit = divmod(rest, index(base))
        digits.append("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[digit])
    return ("-" if number < 0 else "") + "0" * padding + ("".join(reversed(digits)) or "0")
