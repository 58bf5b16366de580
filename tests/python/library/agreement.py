"""Compares expressions with the host's CPython."""

from hypothesis import settings

from interpretthis import Interpreter

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def agree(expressions, *, compares_messages=False, **variables):
    """Each expression gives the same repr, or the same class of error. Messages differ between versions."""
    described = "repr(error)" if compares_messages else "type(error).__name__"
    lines = ["import math, struct", "from datetime import date, datetime, time, timedelta, timezone", "results = []"]
    for expression in expressions:
        lines += [
            f"try: results.append(repr({expression}))",
            f"except Exception as error: results.append({described})",
        ]
    code = "\n".join(lines)
    expected = dict(variables)
    exec(code, expected)
    result = Interpreter().execute(code + "\nresults", variables)
    assert result.ok, result.error
    assert dict(zip(expressions, result.value, strict=True)) == dict(zip(expressions, expected["results"], strict=True))
