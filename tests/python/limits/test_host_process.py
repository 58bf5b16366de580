"""What importing the package and running scripts cost the host's process. Each test has a process of its own."""

import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and caps the address space")

PREAMBLE = """
import asyncio, resource, threading
from interpretthis import Config, Interpreter, Tool

resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))

def status(name):
    return int(next(line for line in open("/proc/self/status") if line.startswith(name)).split()[1]) >> 10

Interpreter(tools={"f": Tool(list, timeout=30)}).execute("f()").check().tool_calls
start = status("VmRSS")
grown = lambda: status("VmRSS") - start
peak = lambda: status("VmHWM") - start
"""

# What the process may keep for the next run, in MiB.
SLACK = 36


@pytest.fixture
def measure(fresh_python, monkeypatch):
    """Runs a program under a cap of 3 GiB, and gives the numbers that it prints. Memory is in MiB."""
    # What the system's allocator reserves for threads otherwise depends on the number of cores.
    monkeypatch.setenv("MALLOC_ARENA_MAX", "16")
    return lambda program: [int(word) for word in fresh_python(PREAMBLE + textwrap.dedent(program)).split()]


def test_importing_changes_nothing_for_the_process(fresh_python):
    program = """
        import ctypes, gc, locale, os, resource, signal, sys, threading, warnings

        def settings():
            status = dict(line.split(":", 1) for line in open("/proc/self/status"))
            return (
                [status.get(name) for name in ("THP_enabled", "Threads", "SigBlk", "SigIgn", "SigCgt", "Umask")],
                [resource.getrlimit(kind) for kind in range(16)],
                os.listdir("/proc/self/fd"), dict(os.environ), locale.setlocale(locale.LC_ALL), gc.get_threshold(),
                sys.getrecursionlimit(), sys.getswitchinterval(), threading.stack_size(), sys.path[:], sys.meta_path[:],
                warnings.filters[:], sys.excepthook,
            )

        def address_space():
            return int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()

        # Huge pages are turned on first, since a process inherits that setting.
        ctypes.CDLL(None).prctl(41, 0, 0, 0, 0)
        before, addresses = settings(), address_space()
        import interpretthis
        interpretthis.Interpreter().execute("[0] * 1000").check()
        print(settings() == before, address_space() - addresses < 200 << 20)
    """
    assert fresh_python(program) == "True True\n"


@pytest.mark.parametrize(
    "program",
    [
        """
        tools = {"f": Tool(lambda: 1 / 0, parallelizable=True)}
        kept = Interpreter(tools=tools).execute("for n in range(900):\\n try: f()\\n except ZeroDivisionError: pass")
        print(sum(isinstance(call.error, ZeroDivisionError) for call in kept.tool_calls))
        """,
        """
        import time
        kept = []
        for n in range(900):
            kept.append(Interpreter(tools={"f": Tool(lambda: 1 / 0, timeout=30)}).execute("f()"))
            while n % 30 == 0 and threading.active_count() > 2:
                time.sleep(0.01)
        print(sum(result.error.type_name == "ZeroDivisionError" for result in kept))
        """,
        """
        async def main():
            return [await Interpreter(tools={"f": lambda: 1 / 0}).execute_async("f()") for _ in range(900)]
        print(sum(result.error.type_name == "ZeroDivisionError" for result in asyncio.run(main())))
        """,
    ],
    ids=["one run", "many runs", "async runs"],
)
def test_failed_calls_keep_no_thread_s_stack(measure, program):
    assert measure(program) == [900]


@pytest.mark.parametrize(
    ("tool", "code"),
    [
        ("None", "rows = [{1} for _ in range(1000)]\nfor _ in range(1000): f(rows)"),
        ("None", "rows = [{'n': n + 0.5} for n in range(1000)]\nfor _ in range(1000): f(rows)"),
        ("None", "text = 'x' * 100_000 + '😀'\nfor _ in range(1000): f(text)"),
        ("None", "for n in range(70_000): f(n)"),
        ("(page := 'x' * value) / 0", "for _ in range(1000):\n try: f(500_000)\n except TypeError: pass"),
        ("{}['x' * value]", "for _ in range(300):\n try: f(500_000)\n except KeyError: pass"),
    ],
    ids=["sets", "dicts", "wide text", "many calls", "locals of a failure", "long message"],
)
def test_the_record_of_calls_takes_no_more_than_the_limit(measure, tool, code):
    program = f"""
        interpreter = Interpreter(tools={{"f": lambda value: {tool}}}, config=Config(max_memory_bytes=32 << 20))
        calls = interpreter.execute({code!r}).check().tool_calls
        print(peak(), int(calls[0].arguments is not None))
    """
    peak, has_first_arguments = measure(program)
    assert peak < 32 * 1.4 and has_first_arguments


def test_what_a_failure_shares_with_the_host_does_not_fill_the_record(measure):
    program = """
        TABLE = bytes(10 << 20)
        def f(table=TABLE): 1 / 0
        interpreter = Interpreter(tools={"f": f}, config=Config(max_memory_bytes=1 << 20))
        calls = interpreter.execute("for _ in range(50):\\n try: f()\\n except Exception: pass").tool_calls
        print(sum(isinstance(call.error, ZeroDivisionError) for call in calls))
    """
    assert measure(program) == [50]


@pytest.mark.parametrize("route", ["rows", "f(rows)"])
def test_a_value_whose_copy_would_be_too_large_is_refused(measure, route):
    program = f"""
        interpreter = Interpreter(tools={{"f": lambda rows: None}}, config=Config(max_memory_bytes=32 << 20))
        interpreter.execute("rows = [set() for _ in range(380_000)]").check()
        error = interpreter.execute({route!r}).error
        print(peak(), int("of the host's memory" in error.message), len(interpreter.execute("rows[:150_000]").value))
    """
    peak, is_explained, length = measure(program)
    assert peak < 32 * 3.3 and is_explained and length == 150_000


ROWS = "[{'a': n, 'b': str(n)} for n in range(600_000)]"


@pytest.mark.parametrize(
    "runs",
    [
        [f"n = len({ROWS})"],
        [f"rows = {ROWS}", "del rows"],
        [f"state = {{'rows': {ROWS}, 'n': 1}}", "state['rows'].clear()"],
        [f"class Cache: pass\ncache = Cache()\ncache.rows = {ROWS}", "1 + 1", "cache.rows = None"],
        [f"sample = {ROWS}[::1000]"],
        ["blobs = [bytes(1) * 5_000_000 for _ in range(20)]", "blobs = blobs[-1][:10]"],
    ],
    ids=["garbage", "del", "clear", "attribute", "sample", "large blocks"],
)
def test_idle_interpreters_give_memory_back(measure, runs):
    program = f"""
        kept = [Interpreter() for _ in range(3)]
        for code in {runs!r}:
            for interpreter in kept:
                interpreter.execute(code).check()
        print(grown())
    """
    assert measure(program)[0] < SLACK


def test_dropped_interpreters_give_memory_back(measure):
    program = """
        kept = [Interpreter() for _ in range(150)]
        for interpreter in kept:
            interpreter.execute("rows = [[n] * 50 for n in range(1000)]").check()
        print(grown())
        del kept, interpreter
        print(grown())
    """
    before, after = measure(program)
    assert before > 100 and after < SLACK


@pytest.mark.parametrize(
    "item",
    [
        "str(n).ljust(size)",
        "[n] * (size // 16)",
        "bytes(1) * size",
        "dict.fromkeys(range(size // 80))",
        "(str, lambda n: (n,), lambda n: [], lambda n: {}, lambda n: set(), lambda n: lambda: 0)[batch % 6](n)",
    ],
    ids=["strings", "lists", "bytes", "dicts", "a type for each batch"],
)
def test_a_sample_of_each_batch_does_not_keep_the_batches(measure, item):
    code = f"""
        kept = []
        for batch in range(12):
            size = 0 if {"batch" in item} else int(150 * 1.3**batch)
            kept += [{item} for n in range(20_000_000 // (size + 130))][::40]
    """
    program = f"""
        interpreter = Interpreter(config=Config(max_memory_bytes=32 << 20, max_operations=10**9))
        interpreter.execute({textwrap.dedent(code)!r}).check()
        print(peak(), grown() - (interpreter.accounted_bytes() >> 20))
    """
    peak, waste = measure(program)
    assert peak < 3 * 32 and waste < SLACK


def test_survivors_small_enough_to_be_recycled_are_packed_too(measure):
    code = """
        kept = []
        for length in (4, 6, 8, 10, 12, 14, 16):
            kept += [[n] * length for n in range(20_000_000 // (16 * length + 130))][::40]
    """
    program = f"""
        interpreter = Interpreter(config=Config(max_memory_bytes=32 << 20, max_operations=10**9))
        interpreter.execute({textwrap.dedent(code)!r}).check()
        print(peak())
    """
    assert measure(program)[0] < 2 * 32


@pytest.mark.parametrize(
    ("barrier", "code"),
    [("asyncio", "meet()"), ("asyncio", "import json\nparse(json.dumps([1]))\nmeet()")]
    + [("threading", "meet()")] * (sys.version_info[:2] not in [(3, 12), (3, 13)]),
)
def test_2000_runs_wait_at_once(measure, barrier, code):
    program = f"""
        import json

        async def main():
            tools = {{"meet": {barrier}.Barrier(2000).wait, "parse": json.loads}}
            return await asyncio.gather(*[Interpreter(tools=tools).execute_async({code!r}) for _ in range(2000)])

        print(len({{result.check().value for result in asyncio.run(main())}}))
    """
    assert measure(program) == [2000]


def test_deep_recursion_is_an_error_in_a_crowd_too(measure):
    program = """
        import json

        async def main():
            gate = asyncio.Event()
            crowd = [Interpreter(tools={"wait": gate.wait}).execute_async("wait()") for _ in range(50)]
            crowd = asyncio.gather(*crowd)
            await asyncio.sleep(0)
            interpreter = Interpreter(tools={"parse": json.loads})
            codes = ["parse('[' * 10**6)", "def f(n): return sorted([n], key=f)\\nf(1)"]
            errors = [(await interpreter.execute_async(code)).error for code in codes]
            gate.set()
            await crowd
            print(sum(error.type_name == "RecursionError" for error in errors))

        asyncio.run(main())
    """
    assert measure(program) == [2]
