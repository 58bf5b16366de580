"""A script's threads overlap parallel tools, and pause and resume as other code does."""

import asyncio
import threading

import pytest

from interpretthis import Config, Interpreter, LimitExceededError, Tool

IMPORTS = """import asyncio, functools, queue, threading, time
from concurrent.futures import ThreadPoolExecutor, as_completed
"""


def meeting(count):
    """A parallel tool that returns only once `count` of its calls are going on together."""
    barrier = threading.Barrier(count, timeout=20)

    def meet(value):
        barrier.wait()
        return value

    return Tool(meet, parallelizable=True)


@pytest.mark.parametrize(
    "worker",
    [
        "meet",
        "lambda n: meet(n) + meet(0)",
        "functools.partial(lambda extra, n: meet(n) + extra, 0)",
        "functools.cache(lambda n: meet(n) + 0)",
        "Client()",
        "Client().cached",
        "lambda n: [meet(each) + 0 for each in [n]][0]",
        "lambda n: asyncio.run(later(n))",
    ],
)
def test_a_pool_overlaps_parallel_tools(worker):
    code = f"""
class Client:
    def __call__(self, n): return meet(n) + 0
    @functools.lru_cache
    def cached(self, n): return meet(n) + 0
async def later(n): return await asyncio.gather(meet(n)) and n
with ThreadPoolExecutor(4) as pool:
    results = list(pool.map({worker}, range(8)))
results
"""
    assert Interpreter(tools={"meet": meeting(4)}).execute(IMPORTS + code).check().value == list(range(8))


def test_a_pool_overlaps_async_tools():
    async def main():
        barrier = asyncio.Barrier(3)

        async def meet(value):
            await asyncio.wait_for(barrier.wait(), 20)
            return value

        interpreter = Interpreter(tools={"meet": Tool(meet, parallelizable=True)})
        return await interpreter.execute_async(IMPORTS + "list(ThreadPoolExecutor().map(meet, 'abc'))")

    assert asyncio.run(main()).check().value == ["a", "b", "c"]


def test_an_event_loop_awaits_a_pool():
    code = """
def work(n): return meet(n) + 1
loop = asyncio.get_running_loop()
await asyncio.gather(loop.run_in_executor(ThreadPoolExecutor(), work, 1), asyncio.to_thread(work, 2), meet(4))
"""
    assert Interpreter(tools={"meet": meeting(3)}).execute(IMPORTS + code).check().value == [2, 3, 4]


@pytest.mark.parametrize("settings", [{"workers": 2, "limit": 10}, {"workers": 9, "limit": 2}])
def test_the_pool_and_the_limit_bound_the_calls_at_a_time(settings):
    running, counts, pair = set(), [], threading.Barrier(2, timeout=20)

    def work(n):
        running.add(n)
        counts.append(len(running))
        pair.wait()
        running.remove(n)

    config = Config(max_concurrent_tools=settings["limit"])
    interpreter = Interpreter(tools={"work": Tool(work, parallelizable=True)}, config=config)
    interpreter.execute(IMPORTS + f"list(ThreadPoolExecutor({settings['workers']}).map(work, range(8)))").check()
    assert (len(counts), max(counts)) == (8, 2)


def test_a_failed_call_belongs_to_its_future():
    tools = {"invert": Tool(lambda n: 1 / n, parallelizable=True)}
    code = "pool = ThreadPoolExecutor()\n[type(pool.submit(invert, n).exception()).__name__ for n in (1, 0)]"
    assert Interpreter(tools=tools).execute(IMPORTS + code).check().value == ["NoneType", "ZeroDivisionError"]


def test_a_sequential_tool_never_overlaps_another():
    running, overlaps = set(), []

    def tool(n):
        running.add(n)
        threading.Event().wait(0.01)
        overlaps.append(n < 0 and len(running) > 1)
        running.remove(n)

    interpreter = Interpreter(tools={"read": Tool(tool, parallelizable=True), "write": tool})
    interpreter.execute(IMPORTS + "list(ThreadPoolExecutor().map(lambda n: [read(n), write(-n)], [1, 2, 3]))").check()
    assert overlaps == [False] * 6


def test_threads_pause_and_go_on_in_another_interpreter():
    calls = []

    def tools():
        def fetch(n):
            threading.Event().wait(0.005 * (3 - n))
            calls.append(("fetch", n))
            return n

        def pay(n):
            calls.append(("pay", n))
            return n * 10

        return {
            "fetch": Tool(fetch, parallelizable=True),
            "pay": Tool(pay, parallelizable=True, requires_approval=True),
        }

    code = """
def work(n):
    print("fetched", fetch(n))
    time.sleep(0.001)
    return pay(n) + fetch(n)
with ThreadPoolExecutor() as pool:
    results = [future.result() for future in as_completed([pool.submit(work, n) for n in range(3)])]
sorted(results)
"""
    interpreter = Interpreter(tools=tools())
    result = interpreter.execute(IMPORTS + code)
    while result.pending:
        state, interpreter = interpreter.export_state(), Interpreter(tools=tools())
        interpreter.import_state(state)
        result = interpreter.resume(interpreter.pending.id)
    assert result.check().value == [0, 11, 22]
    assert sorted(calls) == sorted((name, n) for name in ("fetch", "fetch", "pay") for n in range(3))


def test_a_limit_in_a_thread_ends_the_run_and_leaves_no_thread():
    interpreter = Interpreter(config=Config(max_operations=200_000))
    code = "def spin():\n time.sleep(0.001)\n for _ in iter(int, 1): pass\nthreading.Thread(target=spin).start()"
    assert isinstance(interpreter.execute(IMPORTS + code).error, LimitExceededError)
    assert interpreter.execute("threading.active_count(), threading.current_thread().name").value == (1, "MainThread")


def test_a_deadlock_is_an_error():
    assert "deadlock" in Interpreter().execute(IMPORTS + "queue.Queue().get()").error.message


@pytest.mark.parametrize("timeout", [None, 0.01])
def test_a_thread_that_cannot_be_set_aside_says_so(timeout):
    code = f"jobs = queue.Queue()\nthreading.Thread(target=lambda: list(map(jobs.get, [True], [{timeout}]))).start()"
    error = Interpreter().execute(IMPORTS + code + "\njobs.put(1)").error
    assert error.type_name == "NotImplementedError" and "#threads" in error.message
