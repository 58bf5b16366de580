"""Measure what runs leave in the host's process, under the default limit of 128 MiB. Linux only.

    python memory.py

Each case has a process of its own. Exits 1 if one passes three times the limit, or keeps 64 MiB besides its data.
"""

import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from interpretthis import Config, Interpreter

CONFIG = Config(max_operations=10**9)
LIMIT = CONFIG.max_memory_bytes >> 20
IDLE_WASTE = 64
STALL_SECONDS = 1

ROWS = "[{'a': n, 'b': str(n)} for n in range(600_000)]"
GROWING_TEXTS = """
kept = []
for size in [int(40 * 1.2**step) for step in range(20)]:
    kept += [str(n).ljust(size) for n in range(70_000_000 // (size + 70))][::40]
"""
MANY_TYPES = """
class Row: pass
kept = []
for make in str, lambda n: (n,), lambda n: [], lambda n: {}, lambda n: set(), lambda n: Row(), lambda n: 2**70 + n:
    kept += [make(n) for n in range(1_000_000)][::100]
"""

# How many interpreters there are, and the scripts that each runs.
CASES = {
    "Ten interpreters count 600,000 records each": (10, [f"count = len({ROWS})"]),
    "One deletes them in a later run": (1, [f"rows = {ROWS}", "del rows"]),
    "One keeps a sample of 20 batches of ever longer strings": (1, [GROWING_TEXTS]),
    "One keeps a sample of 7 batches, each of another type": (1, [MANY_TYPES]),
}


def status(name: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(name)).split()[1]) >> 10


def after_runs(count: int, scripts: list[str]) -> tuple[int, int, int]:
    """The peak, what stays, and the live data."""
    start, interpreters = status("VmRSS"), [Interpreter(config=CONFIG) for _ in range(count)]
    for interpreter in interpreters:
        for script in scripts:
            interpreter.execute(script).check()
    return status("VmHWM") - start, status("VmRSS") - start, sum(it.accounted_bytes() for it in interpreters) >> 20


def record_of_calls() -> int:
    start = status("VmRSS")
    interpreter = Interpreter(tools={"sink": lambda rows: None})
    assert interpreter.execute("rows = [{1} for _ in range(1000)]\nwhile True: sink(rows)").tool_calls
    return status("VmHWM") - start


def longest_stall() -> float:
    async def watch() -> float:
        run, longest = asyncio.create_task(Interpreter().execute_async("[set() for _ in range(600_000)]")), 0.0
        while not run.done():
            start = time.perf_counter()
            await asyncio.sleep(0.001)
            longest = max(longest, time.perf_counter() - start)
        run.result().check()
        return longest

    return asyncio.run(watch())


def apart(function: Callable[..., object], *arguments: object):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> int:
    has_missed = False
    print(f"{'MiB':58} peak  idle  live")
    for name, case in CASES.items():
        peak, idle, live = apart(after_runs, *case)
        print(f"{name:58}{peak:5} {idle:5} {live:5}", flush=True)
        has_missed |= peak > 3 * LIMIT or idle - live > IDLE_WASTE
    record, stall = apart(record_of_calls), apart(longest_stall)
    print(f"{'The record of endless calls with 1,000 sets each':58}{record:5}")
    print(f"The longest stall of the loop while 600,000 sets come out: {stall:.2f} s (target: under {STALL_SECONDS})")
    return int(has_missed or record > 1.1 * LIMIT or stall >= STALL_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
