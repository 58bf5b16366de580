"""Compares expressions about numbers and dates with the host's CPython."""

from hypothesis import settings

from interpretthis import Interpreter

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def agree(expressions, **variables):
    """Each expression gives the same repr, or the same class of error. Messages differ between versions."""
    lines = ["import math, struct", "from datetime import date, datetime, time, timedelta, timezone", "results = []"]
    for expression in expressions:
        lines += [
            f"try: results.append(repr({expression}))",
            "except Exception as error: results.append(type(error).__name__)",
        ]
    code = "\n".join(lines)
    expected = dict(variables)
    exec(code, expected)
    result = Interpreter().execute(code + "\nresults", variables)
    assert result.ok, result.error
    assert dict(zip(expressions, result.value, strict=True)) == dict(zip(expressions, expected["results"], strict=True))
