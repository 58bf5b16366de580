"""Measure what it costs to keep many interpreters, to use one for long, and to run two at once. Linux only.

    python hosting.py

Exits 1 if a figure misses its target.
"""

import os
import statistics
import sys
import time
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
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
    def seconds(interpreter: Interpreter, run: int) -> float:
        start = time.perf_counter()
        interpreter.execute(f"def f(n):\n    return [n, {run}]\nrow = {{'k{run}': f(1)}}").check()
        return time.perf_counter() - start

    old, new = Interpreter(), Interpreter()
    for run in range(10_000):
        seconds(old, run)
    return statistics.median(seconds(old, run) / seconds(new, run) for run in range(500))


def run_busy_script() -> None:
    Interpreter(config=Config(max_operations=10**9)).execute(BUSY).check()


def speedups() -> tuple[float, float]:
    """Of two threads over one, and of two processes, which is the most that the machine allows."""

    def seconds(pool: Executor) -> float:
        start = time.perf_counter()
        for run in [pool.submit(run_busy_script) for _ in range(2)]:
            run.result()
        return time.perf_counter() - start

    with ThreadPoolExecutor(1) as alone, ThreadPoolExecutor(2) as threads, ProcessPoolExecutor(2) as processes:
        rounds = [[seconds(pool) for pool in (alone, threads, processes)] for _ in range(60)]
    one, two_threads, two_processes = map(min, zip(*rounds, strict=True))
    return one / two_threads, one / two_processes


def main() -> int:
    idle, slowdown, (speedup, ceiling) = idle_kibibytes(), slowdown_after_many_runs(), speedups()
    print(f"idle interpreter, after one run   {idle:5.1f} KiB (target: under 32)")
    print(f"10,000th small run / first runs   {slowdown:5.2f}x    (target: under 1.2)")
    print(f"speed of two threads / one        {speedup:5.2f}x    (target: at least 1.7)")
    print(f"speed of two processes / one      {ceiling:5.2f}x")
    return int(idle >= 32 or slowdown >= 1.2 or speedup < 1.7)


if __name__ == "__main__":
    sys.exit(main())
