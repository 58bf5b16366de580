"""Work and memory inside the containers count against the limits, and no more than they should."""

import time

import pytest

from interpretthis import Config, Interpreter

PRELUDE = """
import bisect, heapq, itertools as it
from collections import defaultdict, deque
COLLIDING = range(0, 2**200, 2**61 - 1)
"""

# Each does much work in few steps of the script. Were it not charged, repeating it would take minutes.
HEAVY_STEPS = [
    ("c = [0] * 40_000", step)
    for step in [
        "1 in c",
        "c.count(0)",
        "c == c",
        "c[:]",
        "c[::2] = c[1::2]",
        "c.insert(0, c.pop(0))",
        "c.reverse()",
        "c.sort()",
        "tuple(c)",
        "c + c",
        "sum(c)",
        "max(c)",
        "heapq.heapify(c)",
        "bisect.insort_left(c, c.pop())",
        "next(it.permutations(c))",
    ]
] + [
    ("c = (0,) * 40_000", "hash(c)"),
    ("c = ['x' * 20_000 + str(n) for n in range(99)]", "sorted(c)"),
    ("c = dict.fromkeys(range(20_000))", "c.copy()"),
    ("c = dict.fromkeys(range(20_000))", "list(c.values())"),
    ("c = set(range(20_000))", "c.copy()"),
    ("c = set(range(20_000)); [c.discard(n) for n in range(19_999)]", "next(iter(c))"),
    ("c = set(range(20_000)); [c.discard(n) for n in range(20_000)]", "list(c)"),
    ("c = set(range(20_000)); [c.discard(n) for n in range(20_000)]", "c & c"),
    ("c = deque(range(40_000))", "c.rotate(20_000)"),
    ("c = deque(range(40_000))", "-1 in c"),
    ("c = deque(range(40_000))", "c.copy()"),
    ("", "set(COLLIDING)"),
    ("", "dict.fromkeys(COLLIDING)"),
    ("", "0.5 in range(10**18)"),
    ("", "deque(it.count(), 0)"),
    ("", "next(it.chain.from_iterable(it.repeat(())))"),
    ("", "next(it.islice(it.count(), 10**18, None))"),
    ("", "next(filter(None, it.repeat(0)))"),
    ("", "list(it.groupby(it.repeat(0)))"),
]


@pytest.mark.parametrize(("setup", "step"), HEAVY_STEPS)
def test_hidden_work_is_charged(setup, step):
    interpreter = Interpreter(config=Config(max_operations=200_000))
    assert interpreter.execute(PRELUDE + setup).ok
    started = time.process_time()
    result = interpreter.execute(f"for _ in range(10**12): {step}")
    assert result.error.limit_name == "max_operations"
    assert time.process_time() - started < 5


@pytest.mark.parametrize(
    "code",
    [
        "[0] * 10**15",
        "(0, 1) * 2**62",
        "c = [0]; c *= 10**12",
        "list(range(10**15))",
        "deque([0]) * 10**15",
        "set(range(10**6))",
        "dict.fromkeys(range(10**6))",
        "deque(range(10**6))",
        "sorted(range(100_000))",
        "it.tee([], 10**12)",
        "it.product('ab', repeat=10**12)",
        "it.combinations_with_replacement('a', 10**12)",
        "kept, read = it.tee(it.count()); sum(read)",
        "c = defaultdict(list)\nfor n in it.count(): c[n]",
        "c = [{'a': 0} for _ in range(10_000)]\nfor n, r in enumerate(c): r.update(dict.fromkeys(range(9)))",
    ],
)
def test_memory_is_refused(code):
    result = Interpreter(config=Config(max_memory_bytes=2 << 20)).execute(PRELUDE + code)
    assert result.error.limit_name == "max_memory_bytes"


@pytest.mark.parametrize(
    "code",
    [
        "c = dict.fromkeys(range(N))\nwhile c: del c[next(iter(c))]",
        "c = dict.fromkeys(range(N))\nwhile c: c.popitem()",
        "c = dict.fromkeys(range(N))\nfor _ in range(N): c[7] = c.pop(7)",
        "c = dict.fromkeys(range(N))\nfor n in range(N): del c[n]; c[n + N] = 0",
        "c = {n << 32: n for n in range(N)}",
        "c = set(range(N))\nwhile c: c.pop()",
        "c = deque(range(N))\nfor _ in range(N): c.rotate(); c[N // 2]",
        "c = []\nfor n in range(N): c += [n]",
    ],
)
def test_churn_takes_linear_work(code):
    result = Interpreter(config=Config(max_operations=200_000)).execute(f"{PRELUDE}N = 8000\n{code}")
    assert result.ok, result.error


@pytest.mark.parametrize(
    "code",
    [
        "rows = [{'a': n, 'b': n, 'c': n} for n in range(10_000)]\nfor row in rows: row['d'] = row['e'] = 0",
        "sum(a + b for a, b in zip(*it.tee(range(150_000))))",
        "heapq.nlargest(3, range(150_000))",
    ],
)
def test_stays_small(code):
    result = Interpreter(config=Config(max_memory_bytes=2 << 20, max_operations=10**8)).execute(PRELUDE + code)
    assert result.ok, result.error


@pytest.mark.parametrize(
    ("wrap", "use"),
    [
        ("[c]", "repr(c)"),
        ("(c,)", "hash(c)"),
        ("{0: c}", "repr(c)"),
        ("slice(c)", "hash(c)"),
        ("deque([c])", "repr(c)"),
        ("zip(c)", "next(c)"),
        ("enumerate(c)", "next(c)"),
        ("map(abs, c)", "next(c)"),
        ("it.chain(c)", "next(c)"),
    ],
)
def test_deep_nesting_is_an_error(wrap, use):
    code = f"c = (0,)\nfor _ in range(20_000): c = {wrap}\ntry: {use}\nexcept RecursionError: print('too deep')"
    assert Interpreter().execute(PRELUDE + code).stdout == "too deep\n"
