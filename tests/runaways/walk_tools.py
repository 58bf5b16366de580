"""Runs endless scripts on every kind of tool: quick, failing, slow or stuck, on any thread or on a loop.

Each run gets a forked process with a capped address space, so this needs Linux. It reports crashes, hangs, more
threads than `max_concurrent_tools`, stacks that stay mapped, memory past three times the limit, and time that no
operations paid for. Only an optimised build gives meaningful times.
"""

import argparse
import asyncio
import itertools
import os
import pickle
import random
import re
import resource
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from process_memory import address_space, current_rss, peak_rss

from interpretthis import Config, ExecutionResult, Interpreter, LimitExceededError, Tool

MIB = 1 << 20
ADDRESS_SPACE_CAP = 3072 * MIB
HANG_AFTER_SECONDS = 120
CONFIG = Config(max_memory_bytes=32 * MIB, max_while_iterations=10**9, max_concurrent_tools=4)
ALLOWED_NS_PER_OPERATION = 200
# The first calls in the background are free, and the first run imports asyncio.
ALLOWED_SECONDS_BESIDES = 0.15
# The main thread, the run's, the background loop and the clock. A thread that is ending may be counted with its heir.
ALLOWED_THREADS = 4 + 2 * CONFIG.max_concurrent_tools
# The system's allocator reserves 64 MiB for each thread that allocates, and each has a stack.
ALLOWED_ADDRESS_GROWTH = 4 * CONFIG.max_memory_bytes + ALLOWED_THREADS * 80 * MIB
TIMEOUT = 0.0005


class HeavyError(Exception):
    def __init__(self) -> None:
        self.body = bytes(1) * MIB


def fail_heavily(value: object) -> None:
    page = "x" * (MIB + id(value) % 2)
    raise ValueError(len(page))


def raise_heavy_error(_: object) -> None:
    raise HeavyError


# What a tool does. The last two wait first, and have no time to spare.
DEEDS: dict[str, Callable[[object], object]] = {
    "returns": lambda value: 1,
    "echoes": lambda value: value,
    "fails": lambda value: 1 / 0,
    "fails with large locals": fail_heavily,
    "fails with a large error": raise_heavy_error,
    "is slow": lambda value: 1,
    "never returns": lambda value: 1,
}
WAITS = {"is slow": 4 * TIMEOUT, "never returns": 10**6}
# The time of these is the tool's own.
UNTIMED = {"fails with large locals", "fails with a large error", "is slow"}

MANNERS = ["plain", "timed", "parallel", "async", "async timed", "async parallel", "awaitable"]

ATTEMPT = "def attempt(*arguments):\n try: return tool(*arguments)\n except Exception: pass\n"
SCRIPTS = {
    "retry": "while True: attempt(1)",
    "batches": "while True:\n try: [tool(n) for n in range(50)]\n except Exception: pass",
    "wrong arguments": "while True: attempt(1, 2), attempt(), attempt(attempt)",
    "many small arguments": "rows = [{n} for n in range(1000)]\nwhile True: attempt(rows)",
    "kept errors": "kept = []\nwhile True:\n try: tool(1)\n except Exception as error: kept.append(error)",
    "gather": "import asyncio\nwhile True: await asyncio.gather(*[tool(n) for n in range(50)], return_exceptions=True)",
    "cancelled tasks": (
        "import asyncio\nasync def one(): await tool(1)\nwhile True:\n"
        " tasks = [asyncio.create_task(one()) for _ in range(8)]\n await asyncio.sleep(0)\n"
        " for task in tasks: task.cancel()\n await asyncio.gather(*tasks, return_exceptions=True)"
    ),
}
HOOKS = ["no hooks", "sync hooks", "async hooks"]


@dataclass(frozen=True)
class Trial:
    deed: str
    manner: str
    script: str
    hooks: str
    entry: str

    def __str__(self) -> str:
        return f"{self.script}: {self.manner} tool {self.deed}, {self.hooks}, {self.entry}"


def trials() -> Iterator[Trial]:
    for parts in itertools.product(DEEDS, MANNERS, SCRIPTS, HOOKS, ["execute", "execute_async"]):
        trial = Trial(*parts)
        # Nothing can end a call that stays on the run's thread.
        if trial.deed not in WAITS or trial.manner != "plain":
            yield trial


class Run:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.most_threads = 0

    def tool(self) -> Tool:
        manner, deed, wait = self.trial.manner, DEEDS[self.trial.deed], WAITS.get(self.trial.deed)

        def call(value: object) -> object:
            self.most_threads = max(self.most_threads, threading.active_count())
            if wait:
                time.sleep(wait)
            return deed(value)

        async def call_async(value: object) -> object:
            self.most_threads = max(self.most_threads, threading.active_count())
            if wait:
                await asyncio.sleep(wait)
            return deed(value)

        function = call_async if "async" in manner else (lambda it: call_async(it)) if manner == "awaitable" else call
        timeout = TIMEOUT if wait else 30 if "timed" in manner else None
        has_hooks = self.trial.hooks != "no hooks"
        return Tool(function, parallelizable="parallel" in manner, timeout=timeout, requires_approval=has_hooks)

    def interpreter(self, config: Config) -> Interpreter:
        async def approve(_: object) -> bool:
            return True

        async def guard(_: object, result: object) -> object:
            return result

        hooks = {
            "no hooks": {},
            "sync hooks": {"approver": lambda _: True, "tool_result_guard": lambda _, result: result},
            "async hooks": {"approver": approve, "tool_result_guard": guard},
        }
        return Interpreter(tools={"tool": self.tool()}, config=config, **hooks[self.trial.hooks])

    def execute(self, interpreter: Interpreter, code: str) -> ExecutionResult:
        is_async = self.trial.entry == "execute_async"
        return asyncio.run(interpreter.execute_async(code)) if is_async else interpreter.execute(code)

    def faults(self, operations: int, is_measured: bool) -> Iterator[str]:
        interpreter = self.interpreter(CONFIG.replace(max_operations=operations))
        self.execute(interpreter, "import asyncio\n" + ATTEMPT).check()
        rss, addresses, started = current_rss(), address_space(), time.process_time()
        result = self.execute(interpreter, SCRIPTS[self.trial.script])
        seconds = time.process_time() - started
        if not isinstance(result.error, LimitExceededError):
            yield f"it ended with {result.error!r}"
        nanoseconds = (seconds - ALLOWED_SECONDS_BESIDES) * 1e9 / result.usage.operations
        if is_measured and self.trial.deed not in UNTIMED and nanoseconds > ALLOWED_NS_PER_OPERATION:
            yield f"an operation took {nanoseconds:.0f} ns"
        if any(call.name != "tool" for call in result.tool_calls):
            yield "a call has the wrong record"
        if self.most_threads > ALLOWED_THREADS:
            yield f"there were {self.most_threads} threads"
        if (growth := peak_rss() - rss) > 3 * CONFIG.max_memory_bytes:
            yield f"the process grew by {growth // MIB} MiB"
        if (growth := address_space() - addresses) > ALLOWED_ADDRESS_GROWTH:
            yield f"the address space grew by {growth // MIB} MiB"
        if self.execute(interpreter, "1 + 1").value != 2:
            yield "the interpreter is of no use afterwards"


def in_child(trial: Trial, operations: int, is_measured: bool) -> list[str]:
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE_CAP, ADDRESS_SPACE_CAP))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            signal.alarm(HANG_AFTER_SECONDS)
            with open(writer, "wb") as pipe:
                pickle.dump(list(Run(trial).faults(operations, is_measured)), pipe)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        data = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status == 0:
        return pickle.loads(data)
    return ["it hung" if status == -signal.SIGALRM else f"it crashed, with status {status}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="make only the runs whose descriptions match")
    parser.add_argument("--share", type=float, default=1, help="make this share of the runs, chosen by the seed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--operations", type=int, default=3_000_000, help="the limit of each run")
    parser.add_argument("--no-measure", action="store_true", help="do not judge times")
    options = parser.parse_args()

    chooser = random.Random(options.seed)
    chosen = [trial for trial in trials() if re.search(options.only, str(trial)) and chooser.random() < options.share]
    count = 0
    for trial in chosen:
        for fault in in_child(trial, options.operations, not options.no_measure):
            count += 1
            print(f"{trial}: {fault}", flush=True)
    print(f"{len(chosen)} runs, {count} faults")
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main())
