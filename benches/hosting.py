"""Measure what it costs to keep many interpreters, to use one for long, and to run two at once. Linux only.

    python hosting.py

Exits 1 if a figure misses its target.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from interpretthis import Config, Interpreter

BUSY = "total = 0\nfor i in range(5_000_000):\n    total += i % 7"


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def idle_kibibytes() -> float:
    Interpreter().execute("x = 1").check()
    before = resident_bytes()
    kept = [Interpreter() for _ in range(10_000)]
    for interpreter in kept:
        interpreter.execute("rows = [{'n': n} for n in range(3)]\nprint(len(rows))").check()
    return (resident_bytes() - before) / len(kept) / 1024


def slowdown_after_many_runs() -> float:
    interpreter, times = Interpreter(), []
    for run in range(10_000):
        start = time.perf_counter()
        interpreter.execute(f"def f(n):\n    return [n, {run}]\nrow = {{'k{run}': f(1)}}").check()
        times.append(time.perf_counter() - start)
    return min(times[-500:]) / min(times[:500])


def two_threads_over_one() -> float:
    interpreters = [Interpreter(config=Config(max_operations=10**9)) for _ in range(2)]

    def seconds(threads: int) -> float:
        with ThreadPoolExecutor(threads) as pool:
            start = time.perf_counter()
            list(pool.map(lambda interpreter: interpreter.execute(BUSY).check(), interpreters))
            return time.perf_counter() - start

    one, two = zip(*[(seconds(1), seconds(2)) for _ in range(15)], strict=True)
    return min(one) / min(two)


def main() -> int:
    idle, slowdown, speedup = idle_kibibytes(), slowdown_after_many_runs(), two_threads_over_one()
    print(f"idle interpreter, after one run   {idle:5.1f} KiB (target: under 32)")
    print(f"10,000th small run / first runs   {slowdown:5.2f}x    (target: under 1.2)")
    print(f"speed of two threads / one        {speedup:5.2f}x    (target: at least 1.7)")
    return int(idle >= 32 or slowdown >= 1.2 or speedup < 1.7)


if __name__ == "__main__":
    sys.exit(main())
