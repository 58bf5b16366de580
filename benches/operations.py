"""Measure how long the default budget of ten million operations can be made to last.

    python operations.py

Each script repeats one kind of work until the limit ends it. Times are the CPU time of all threads.
Exits 1 if one passes 2 s.
"""

import argparse
import re
import sys
import time

from interpretthis import Config, Interpreter, Tool

TARGET_SECONDS = 2

SETUP = """
import collections, datetime, decimal, math
class Row:
    def __init__(self): self.size = 1
    def __add__(self, other): return self
    def method(self): pass
def anything(*positional, **named): pass
def run():
    row, n, real, text, long, big = Row(), 7, 1.5, "hello world", "x" * 60, 2**100
    items, pair, table, amount = [1, 2, 3], (1, 2), {"a": 1, "b": 2}, decimal.Decimal("1.5")
    amounts = [amount + step for step in range(1000)]
    for _ in range(10**9):
"""

# Each is the body of a loop, once and also as often as a turn of one operation allows.
STATEMENTS = [
    "x = n * n % 3",
    "x = row.size",
    "x = real % real",
    "x = big // n",
    "x = long + long",
    "x = text.upper()",
    "x = f'{real:.2f}'",
    "x = pair in table",
    "x = items == items",
    "x = [*items, *items]",
    "x = {n: n}",
    "x = {n, real}",
    "x = {'a': n, 'b': n}",
    "x = row.method",
    "x = row + row",
    "x = amount / amount",
    "x = anything(*items, **table)",
    "x, *y = items",
    "def inner(a=1, *, b=2): pass",
    "class Inner: pass",
    "import math",
    "from collections import abc",
    "match table:\n case {'a': 1, **rest}: pass",
    "match row:\n case Row(size=2): pass",
    "x = crm.search",
]
FAILURES = ["undefined", "items.absent", "row.method(1, z=2)", "import scipy", "from math import absent", "crm.absent"]
FAILURES += [
    "quick(1, 2, 3)",
    "quick(other=1)",
    "quick(anything)",
    "failing(1)",
    "failing_aside(1)",
    "failing_async(1)",
]
CALLS = ["quick(1)", "quick(table)", "quick(amount)", "quick(amounts)"]
CALLS += ["timed(1)", "parallel(1) + 1", "awaited(1)", "approved(1)"]


async def awaited(value: object) -> object:
    return value


async def fail_async(value: object) -> object:
    raise ValueError(value)


def fail(value: object) -> object:
    raise ValueError(value)


def echo(value: object) -> object:
    return value


TOOLS = {
    "quick": Tool(echo),
    "crm.search": Tool(echo),
    "timed": Tool(echo, timeout=30),
    "parallel": Tool(echo, parallelizable=True),
    "awaited": Tool(awaited, timeout=30),
    "failing": Tool(fail),
    "failing_aside": Tool(fail, timeout=30),
    "failing_async": Tool(fail_async),
}


def seconds(statement: str, count: int, operations: int) -> float:
    tools = TOOLS | {"approved": Tool(echo, requires_approval=True)}
    interpreter = Interpreter(tools=tools, approver=lambda _: True, config=Config(max_operations=operations))
    interpreter.execute(SETUP + "".join(f"        {line}\n" for line in statement.splitlines() * count)).check()
    start = time.process_time()
    error = interpreter.execute("run()").error
    assert getattr(error, "limit_name", None) == "max_operations", error
    return (time.process_time() - start) * Config().max_operations / operations


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="run only the statements that match")
    parser.add_argument(
        "--operations", type=int, default=Config().max_operations, help="spend fewer, and scale the time"
    )
    options = parser.parse_args()
    caught = [f"try: {failure}\nexcept Exception: pass" for failure in FAILURES]
    cases = [(each, (1, 31)) for each in STATEMENTS + caught] + [(each, (1,)) for each in CALLS]
    worst = 0.0
    for statement, counts in cases:
        if re.search(options.only, statement):
            taken = max(seconds(statement, count, options.operations) for count in counts)
            worst = max(worst, taken)
            print(f"{taken:5.2f} s  {statement.splitlines()[0]}", flush=True)
    print(f"the longest took {worst:.2f} s (target: under {TARGET_SECONDS})")
    return int(worst >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
