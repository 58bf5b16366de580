"""Reading and formatting fractions."""

import re
from fractions import Fraction

_DIGITS = r"\d+(?:_\d+)*"
_LITERAL = rf"([-+]?)(?:({_DIGITS})\s*/\s*({_DIGITS})|({_DIGITS})?(?:\.({_DIGITS})?)?(?:[eE]([-+]?{_DIGITS}))?)"
_SPEC = r"(?s)(?:(.)?([<>=^]))?([-+ ]?)(z?)(#?)([0-9]*)([,_]?)(?:\.(?=[0-9,_])([0-9]*)([,_]?))?([eEfFgG%]?)"


def parse(text: str) -> tuple[int, int]:
    """The numerator and denominator that a literal spells, not reduced."""
    found = re.fullmatch(_LITERAL, text.strip())
    if not found or not (found[2] or found[4] or found[5]):
        raise ValueError(f"Invalid literal for Fraction: {text!r}")
    sign, top, bottom, whole, decimals, exponent = found.groups("")
    if top:
        return int(sign + top), int(bottom)
    places = len(decimals.replace("_", ""))
    digits = int(decimals or "0") + int(whole or "0") * 10**places
    if sign == "-":
        digits = -digits
    shift = int(exponent or "0") - places
    return (digits * 10**shift, 1) if shift >= 0 else (digits, 10**-shift)


def _scaled(size: Fraction, places: int) -> int:
    return round(size * Fraction(10) ** places)


def _significant(size: Fraction, count: int) -> tuple[str, int]:
    """The first `count` digits, rounded, and the power of ten of the first."""
    if not size:
        return "0" * count, 0
    power = len(str(size.numerator)) - len(str(size.denominator))
    if size < Fraction(10) ** power:
        power -= 1
    digits = str(_scaled(size, count - 1 - power))
    return digits[:count], power + len(digits) - count


def _positional(size: Fraction, kind: str, precision: int, keep_zeros: bool) -> tuple[str, str, str]:
    """The digits before the point, those after it, and what follows them."""
    if kind in "fF%":
        digits = str(_scaled(size, precision + 2 * (kind == "%"))).zfill(precision + 1)
        point = len(digits) - precision
        return digits[:point], digits[point:], "%" if kind == "%" else ""
    is_general = kind in "gG"
    digits, power = _significant(size, max(precision, 1) if is_general else precision + 1)
    if is_general and -4 <= power < len(digits):
        digits, point, suffix = "0" * -power + digits, max(power, 0) + 1, ""
    else:
        point, suffix = 1, f"{'E' if kind.isupper() else 'e'}{power:+03d}"
    decimals = digits[point:]
    return digits[:point], decimals.rstrip("0") if is_general and not keep_zeros else decimals, suffix


def _in_threes(digits: str, separator: str) -> str:
    return separator.join([digits[start : start + 3] for start in range(0, len(digits), 3)]) if separator else digits


def render(value: Fraction, spec: str) -> str:
    """Formats as a ratio, or in the manner of a float if the spec has a presentation type."""
    invalid = f"Invalid format specifier {spec!r} for object of type {type(value).__name__!r}"
    found = re.fullmatch(_SPEC, spec)
    if not found:
        raise ValueError(invalid)
    fill, align, sign, no_negative_zero, alternate, width_text, comma, precision, point_comma, kind = found.groups("")
    pads_with_zeros = len(width_text) > 1 and width_text[0] == "0"
    if (pads_with_zeros and align) or (not kind and (pads_with_zeros or no_negative_zero or precision or point_comma)):
        raise ValueError(invalid)
    width = int(width_text or "0")
    size = Fraction(abs(value.numerator), value.denominator)
    is_negative = value.numerator < 0

    if kind:
        whole, decimals, tail = _positional(size, kind, int(precision or "6"), bool(alternate))
        if no_negative_zero and not (whole + decimals).strip("0"):
            is_negative = False
        if decimals or alternate:
            tail = f".{_in_threes(decimals, point_comma)}{tail}"
    else:
        whole = str(size.numerator)
        tail = f"/{size.denominator:{comma}}" if size.denominator > 1 or alternate else ""

    sign = "-" if is_negative else sign.strip("-")
    if pads_with_zeros or (kind and fill + align == "0="):
        room = width - len(sign) - len(tail)
        whole = whole.zfill(room - (room - 1) // 4 if comma else room)
    body = _in_threes(whole[::-1], comma)[::-1] + tail
    spare = max(width - len(sign) - len(body), 0)
    fill = fill or " "
    if align == "=":
        return sign + fill * spare + body
    before = {"<": 0, "^": spare // 2}.get(align, spare)
    return fill * before + sign + body + fill * (spare - before)
