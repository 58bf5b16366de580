"""The format specs that the hot loop applies for itself, and their near misses, agree with the host's CPython."""

import random

from interpretthis import Interpreter

EDGES = [0, -1, 999, 1000, -(2**63), 2**63 - 1, True, 0.0, -0.0, 0.5, 2.5, -0.004, 0.005, 999.9996, 5e-324, 1.8e19]
OTHERS = [1e300, float("inf"), float("-inf"), float("nan"), "", "é", "日本語", "abc" * 50, None]
SPEC_PARTS = [
    ["", "", "", "<", ">", "<<", "0>", "^"],
    ["", "", "0"],
    ["", "1", "5", "12", "30", "100"],
    ["", ","],
    ["", "", ".0", ".1", ".2", ".9", ".10"],
    ["", "d", "f", "f", "%", "s"],
]
CODE = """
results = []
for value, spec in cases:
    try:
        text = f"{value:{spec}}"
        results.append((text, len(text)))
    except (TypeError, ValueError) as error:
        results.append(type(error).__name__)
results
"""


def test_specs_agree():
    source = random.Random(0)

    def value():
        number = source.uniform(-1, 1) * 10 ** source.randint(-9, 18)
        return source.choice([source.choice(EDGES), source.choice(OTHERS), number, round(number, 3), int(number)])

    cases = [(value(), "".join(map(source.choice, SPEC_PARTS))) for _ in range(10_000)]
    expected = {"cases": cases}
    exec(CODE, expected)
    results = Interpreter().execute(CODE, {"cases": cases}).check().value
    assert [row for row in zip(cases, results, expected["results"], strict=True) if row[1] != row[2]] == []
