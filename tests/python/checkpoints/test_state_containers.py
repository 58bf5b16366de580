"""Containers and their views carry on after a checkpoint."""

import pytest

from interpretthis import Interpreter


@pytest.mark.parametrize(
    ("setup", "use", "expected"),
    [
        ("d = {1: 2}; c = d.items()", "d[3] = 4; list(c)", [(1, 2), (3, 4)]),
        ("d = {1: 2}; c = d.keys().mapping", "d[1] = 5; c[1]", 5),
        ("c = deque('abc', 3)", "c.append('d'); list(c)", ["b", "c", "d"]),
        ("c = defaultdict(list, a=[1])", "c['b'].append(2); dict(c)", {"a": [1], "b": [2]}),
        ("c = range(10**20, 0, -2)[1:], slice(1, 2)", "c[0][c[1]][0]", 10**20 - 4),
        ("c = it.count(5, 2); next(c)", "next(c)", 7),
        ("c = it.repeat(0, 3); next(c)", "list(c)", [0, 0]),
        ("c = it.cycle('abc'); list(it.islice(c, 4))", "''.join(it.islice(c, 6))", "bcabca"),
    ],
)
def test_survives_a_checkpoint(setup, use, expected):
    before, after = Interpreter(), Interpreter()
    before.execute(f"import itertools as it\nfrom collections import defaultdict, deque\n{setup}").check()
    after.import_state(before.export_state())
    assert after.execute(use).value == expected
