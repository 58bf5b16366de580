"""A traceback shows the lines, and underlines the code, that CPython's does."""

import subprocess
import sys

import pytest

from interpretthis import Interpreter

pytestmark = pytest.mark.skipif(sys.version_info[:2] != (3, 14), reason="the layout changes between versions")

FAILURES = [
    "x = [1]\nprint(x[0] + x[1] * 2)",
    "total = 1\ntotal += None; pass",
    "x = {'a': {}}\nx['a']['b']['c'] = 1",
    "x = 1\nprint(x.absent, 2)",
    "x = (' a '\n    .strip()\n    .absent()\n    .lower())",
    "x = (' a '\n    .strip(1, 2)\n    .lower())",
    "a, (b, c) = 1, 2",
    "for a in 5:\n    pass",
    "for a, b in [(1, 2, 3)]:\n    pass",
    "x = [1 / n for n in (1, 0)]",
    "x = sum(1 / n for n in (1, 0))",
    "x = {[n] for n in (1, 0)}",
    "if 1 < 2 < 'a' and True:\n    pass",
    "x = f'a{1:q}b'",
    "assert 1 == 2, 'no'",
    "with 5 as x:\n    pass",
    "def f():\n    return x + 1\n    x = 0\nf()",
    "def f(a): pass\nf(*1)",
    "def f(g): raise KeyError\n@f\ndef g(): pass",
    "class A:\n    x = 1 / 0",
    "try:\n    1 / 0\nexcept 5:\n    pass",
    "try:\n    1 / 0\nfinally:\n    x = 1",
    "try:\n    1 / 0\nexcept Exception as e:\n    raise KeyError(1) from e",
    "match 1:\n    case len(x):\n        pass",
    "x = 1\ndel x, undefined",
    "x = (lambda: -'a')()",
]


@pytest.mark.parametrize("source", FAILURES)
def test_traceback_matches_cpython(source):
    reference = subprocess.run(
        [sys.executable, "-I", "-S", "-W", "ignore", "-c", source], capture_output=True, text=True
    )
    expected = reference.stderr.replace('"<string>"', '"<script>"')
    assert Interpreter().execute(source).traceback.rstrip() == expected.rstrip()
