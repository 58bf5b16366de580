"""A format spec, and a template for `str.format` and `%`."""

from datetime import datetime
from decimal import Decimal
from fractions import Fraction

VALUES = [0, -1234567, 10**30, True, -0.0, 1234.5678, 1e300, 5e-324, float("nan"), 1.5 - 2j, "é€😀", "", None]
VALUES += [Decimal("-1234.5678"), Decimal("1e-30"), Decimal("NaN"), Fraction(-22, 7), datetime(2024, 2, 29, 13, 5)]
NAMED = {"a": VALUES, "b": 1.5, "c": "text", b"a": b"bytes", b"b": 7}
REFUSALS = (ValueError, TypeError, OverflowError, LookupError, AttributeError)


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except REFUSALS:
        return None


def check(first: bytes, rest: bytes) -> None:
    spec, template = first.decode(errors="replace"), rest.decode(errors="replace")
    for value in VALUES:
        text = attempt(format, value, spec)
        assert text == attempt("{:{}}".format, value, spec)
        assert text is None or len(text) == len(list(text))
        attempt(template.__mod__, value)
        attempt(rest.__mod__, value)
    attempt(template.format, *VALUES)
    attempt(template.format_map, NAMED)
    for arguments in (NAMED, (5, -3, 2.5), (-5, "text")):
        attempt(template.__mod__, arguments)
        attempt(rest.__mod__, arguments)
