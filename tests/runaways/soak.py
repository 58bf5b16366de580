"""Checks that many runs on one interpreter, and many interpreters, leave the memory of the process flat."""

import argparse
import sys
from collections.abc import Callable

from process_memory import peak_rss

from interpretthis import Config, Interpreter

ALLOWED_GROWTH = 2 << 20
CONFIG = Config(max_while_iterations=10)
TOOLS = {"echo": lambda value: value, "fail": lambda: {}["key"]}

# Each run has new source, and they end in every way that a run can.
SCRIPTS = [
    "class Row:\n    def size(self): return NUMBER\nrow = Row()\nrow.cycle = [row, 'text NUMBER']\nrow.size()",
    "import re\nprint(re.findall(f'a|{NUMBER % 50}', given))",
    "def numbers():\n    yield NUMBER\npending = numbers()\necho({'next': [next(pending), 2**70]})",
    "fail() or NUMBER",
    "raise KeyError(id([NUMBER]))",
    "while NUMBER >= 0: pass",
    "NUMBER +",
]


def run(interpreter: Interpreter, number: int) -> None:
    choice = number % len(SCRIPTS)
    result = interpreter.execute(SCRIPTS[choice].replace("NUMBER", str(number)), {"given": f"a {number}"})
    assert result.ok == (choice < 3), result.error


def growth(step: Callable[[int], None], count: int) -> int:
    """How much the peak rises in `count` steps, after enough to fill the caches and reach the first collections."""
    warm_up = 10_000
    for number in range(warm_up):
        step(number)
    before = peak_rss()
    for number in range(warm_up, warm_up + count):
        step(number)
    return peak_rss() - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    count = parser.parse_args().count
    shared = Interpreter(tools=TOOLS, config=CONFIG)
    # Interpreters go first: the runs raise the peak more, which would hide a slow rise after them.
    grown = {
        "interpreters": growth(lambda number: run(Interpreter(tools=TOOLS, config=CONFIG), number), count),
        "runs": growth(lambda number: run(shared, number), count),
    }
    for what, size in grown.items():
        print(f"{count} {what}: the peak grew by {size >> 10} KiB")
    return int(max(grown.values()) > ALLOWED_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
