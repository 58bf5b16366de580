"""Objects are the same after the heap has shrunk around them, and after their memory has moved."""

import contextlib
import io
import random

import pytest

from interpretthis import Config, Interpreter

SETUP = """
import collections, io
class Row:
    def __init__(self, n):
        for name in "abcdef"[: n % 7]: setattr(self, name, n)
        self.items = [n]
def count(n):
    while True: yield (n := n + 1)
def adder(n):
    def add():
        nonlocal n
        return (n := n + 1)
    return add
def grow(item):
    item.append(len(item))
    return list(item)
# How to make an object, and how to change and read it.
KINDS = [
    (lambda n: [n] * (n % 9), grow),
    (lambda n: collections.deque([n]), grow),
    (lambda n: bytearray(n % 50), grow),
    (lambda n: {n: n, "k": str(n)}, lambda item: (item.setdefault(-len(item), 0), repr(item))),
    (lambda n: {n, n + 1}, lambda item: (item.add(-len(item)), sorted(item))),
    (lambda n: (n, str(n)) * (n % 4), repr),
    (lambda n: "é" * (n % 200) + str(n), lambda item: (item[len(item) // 2], item)),
    (lambda n: "x" * 300 + str(n), lambda item: item + "!"),
    (lambda n: str(n).encode() * 9, bytes.hex),
    (lambda n: n << 200, str),
    (lambda n: io.StringIO(str(n) * 9), lambda item: item.read(3)),
    (Row, lambda item: (grow(item.items), getattr(item, "f", None))),
    (count, next),
    (adder, lambda item: item()),
    (lambda n: iter(range(n, n + 99)), next),
]
kept = []
"""


def steps(seed):
    chooser = random.Random(seed)
    for _ in range(12):
        kinds = chooser.sample(range(15), 3)
        batch = f"[(k, KINDS[k][0](n)) for n in range({chooser.randrange(2000, 9000)}) for k in {kinds}]"
        yield f"kept += {batch}[{chooser.randrange(50)}::{chooser.choice([7, 100, 1000])}]"
        yield chooser.choice(["del kept[::3]", "kept.reverse()", "del kept[: len(kept) // 2]", "pass"])
        yield "print(sum(sum(repr(KINDS[k][1](item)).encode()) * n for n, (k, item) in enumerate(kept)))"


@pytest.mark.parametrize("seed", range(4))
def test_survivors_of_large_batches_behave_as_in_cpython(seed):
    config = Config(strict=False, max_memory_bytes=24 << 20, max_operations=10**8)
    interpreter, variables, chooser = Interpreter(config=config), {}, random.Random(seed)
    for code in [SETUP, *steps(seed)]:
        with contextlib.redirect_stdout(io.StringIO()) as expected:
            exec(code, variables)
        assert interpreter.execute(code).check().stdout == expected.getvalue()
        if chooser.random() < 0.1:
            interpreter = interpreter.fork()
        elif chooser.random() < 0.05:
            interpreter.import_state(interpreter.export_state())


def test_a_survivor_keeps_its_identity_when_its_place_is_used_again():
    interpreter = Interpreter()
    interpreter.execute("last = [[n] for n in range(100_000)][-1]\nsame, identity = last, id(last)").check()
    code = "fresh = [[n] for n in range(200_000)]\nlast is same, id(last) == identity, any(it is last for it in fresh)"
    assert interpreter.execute(code).check().value == (True, True, False)
    assert interpreter.execute("last").value == [99_999]
