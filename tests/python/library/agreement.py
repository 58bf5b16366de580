"""Compares expressions with the host's CPython."""

from hypothesis import settings
from hypothesis import strategies as st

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


def same_outcome(code, **variables):
    """The script leaves the same `outcome` in the sandbox and in the host. Its `attempt` gives the name of the class
    of an error in place of a result."""
    prelude = "def attempt(action):\n try: return action()\n except Exception as error: return type(error).__name__\n"
    result = Interpreter().execute(f"{prelude}{code}\noutcome", variables)
    exec(prelude + code, variables)
    assert result.ok, result.traceback
    assert result.value == variables["outcome"]


def edited(texts, pieces):
    """A strategy for one of `texts` with up to two small changes, each of which may put in one of `pieces`."""

    def apply(text, edits):
        for place, length, piece in edits:
            at = place * len(text) // 1000
            text = text[:at] + piece + text[at + length :]
        return text

    edit = st.tuples(st.integers(0, 1000), st.integers(0, 1), st.sampled_from(pieces))
    return st.builds(apply, st.sampled_from(texts), st.lists(edit, max_size=2))
