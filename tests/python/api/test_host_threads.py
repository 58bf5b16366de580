"""The host's threads use the package at once, and change values while they cross.

These matter most on free-threaded Python, and hold with a GIL too.
"""

import asyncio
import contextlib
import gc
import itertools
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from interpretthis import Interpreter, Tool, expose

THREADS = 6


@pytest.fixture(autouse=True)
def frequent_switches():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


def together(work):
    """What `work(index)` gives on each of several threads that start at one moment."""
    barrier = threading.Barrier(THREADS, timeout=60)

    def start(index):
        barrier.wait()
        return work(index)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(start, range(THREADS)))


@contextlib.contextmanager
def meanwhile(action):
    """Another thread does `action` over and over."""
    is_over = threading.Event()

    def repeat():
        while not is_over.is_set():
            action()

    with ThreadPoolExecutor(1) as pool:
        repeating = pool.submit(repeat)
        try:
            yield
        finally:
            is_over.set()
        repeating.result()


def copies(value, action, count=150):
    """What a script gets, each time, while another thread does `action`."""
    interpreter = Interpreter(tools={"fetch": lambda: value})
    with meanwhile(action):
        for _ in range(count):
            yield from interpreter.execute("given, fetch()", {"given": value}).check().value


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python always has a GIL")
def test_the_import_leaves_the_gil_off(fresh_python):
    assert fresh_python("import interpretthis, sys; print(sys._is_gil_enabled())") == "False\n"


def test_a_list_is_never_seen_half_reversed():
    forward = list(range(2000))
    shared = forward.copy()
    assert all(copy in (forward, forward[::-1]) for copy in copies(shared, shared.reverse))


@pytest.mark.parametrize("make_key", [str, int])
@pytest.mark.parametrize("size", [40, 2000])
def test_a_dict_is_seen_as_it_was_at_one_moment(make_key, size):
    full = {make_key(n): n for n in range(size)}
    shared = full.copy()
    assert all(copy in (full, {}) for copy in copies(shared, lambda: (shared.clear(), shared.update(full))))


def test_a_set_is_seen_as_it_was_at_one_moment():
    full = set(range(2000))
    shared = full.copy()
    assert all(copy in (full, set()) for copy in copies(shared, lambda: (shared.clear(), shared.update(full))))


def test_a_bytearray_is_seen_as_it_was_at_one_moment():
    shared, states = bytearray(b"a"), (b"a", b"b" * 100_000)
    turns = itertools.cycle(states)
    assert all(copy in states for copy in copies(shared, lambda: shared.__setitem__(slice(None), next(turns))))


def test_what_is_shared_stays_shared_while_references_to_it_come_and_go():
    rows = [row for n in range(100) for row in [[n]] * 2]
    for copy in copies(rows, rows.copy, count=50):
        assert all(copy[n] is copy[n + 1] for n in range(0, 200, 2))


@pytest.mark.parametrize("kind", [set, dict.fromkeys])
def test_a_converter_may_empty_the_container_that_is_crossing(kind):
    class Item:
        pass

    numbers = itertools.count()
    shared = kind([Item(), Item(), Item()])
    interpreter = Interpreter(converters={Item: lambda _: shared.clear() or next(numbers)})
    assert interpreter.execute("sorted(given)", {"given": shared}).check().value == [0, 1, 2]


def test_one_interpreter_runs_one_script_at_a_time():
    interpreter = Interpreter()
    interpreter.execute("total = 0")

    def add(_):
        added = 0
        for _ in range(100):
            try:
                interpreter.execute("before = total\nsum(range(500))\ntotal = before + 1").check()
                added += 1
            except RuntimeError as error:
                assert "already running" in str(error)
        return added

    assert sum(together(add)) == interpreter.get_variable("total") > 0


def test_interpreters_share_tools_and_handles_while_python_collects():
    class Account:
        def twice(self, n: int):
            return 2 * n

    async def later(n: int):
        return n

    def fail():
        raise KeyError("gone")

    tools = {
        "account": lambda: handle,
        "fail": fail,
        "later": Tool(later, parallelizable=True),
        "slow": Tool(lambda n: n, parallelizable=True, timeout=60),
    }
    handle, parent = expose(Account(), "twice"), Interpreter(tools=tools)
    code = """
try: fail()
except KeyError: pass
sum([later(n), slow(n), slow(n), account().twice(n)])
"""
    children = [parent.fork() for _ in range(THREADS)]

    def work(index):
        child, numbers = children[index], range(index, index + 15)
        if index % 2:
            return [child.execute(code, {"n": n}).check().value for n in numbers]
        return [asyncio.run(child.execute_async(code, {"n": n})).check().value for n in numbers]

    with meanwhile(lambda: (gc.collect(0), threading.Event().wait(0.02))):
        assert together(work) == [[5 * n for n in range(index, index + 15)] for index in range(THREADS)]


def test_threads_read_one_result():
    interpreter = Interpreter(tools={"echo": lambda n: n})
    for _ in range(20):
        result = interpreter.execute("for n in range(3): echo(n)")
        assert together(lambda _, result=result: len(result.tool_calls)) == [3] * THREADS


def test_threads_are_the_first_to_use_each_part_at_once(fresh_python):
    program = """
    import asyncio, dataclasses, datetime, decimal, enum, threading
    from concurrent.futures import ThreadPoolExecutor
    from interpretthis import Interpreter, Tool

    Colour = enum.Enum("Colour", "RED")
    Row = dataclasses.make_dataclass("Row", [("price", decimal.Decimal), ("colour", Colour), ("day", datetime.date)])
    row = Row(decimal.Decimal("1.5"), Colour.RED, datetime.date(2024, 2, 29))

    def check(given: list[Row]) -> bool:
        return given == [row]

    tools, barrier = {"check": Tool(check, parallelizable=True, timeout=60)}, threading.Barrier(8)

    def work(index):
        interpreter = Interpreter(tools=tools)
        steps = [
            lambda: interpreter.execute("import json, re\\ncheck([row])", {"row": row}).check().value,
            lambda: asyncio.run(interpreter.execute_async("check([row])", {"row": row})).check().value,
            lambda: "check" in interpreter.describe(),
            lambda: interpreter.validate("check([])") == [],
        ]
        barrier.wait()
        return all(steps[(index + turn) % 4]() for turn in range(4))

    print(list(ThreadPoolExecutor(8).map(work, range(8))))
    """
    assert fresh_python(program) == f"{[True] * 8}\n"


def test_the_threads_that_stay_keep_no_context_variable(fresh_python):
    program = """
    import contextvars, gc, time, weakref
    from interpretthis import Interpreter

    class Request:
        pass

    async def answer():
        return 1

    def serve():
        contextvars.ContextVar("request").set(request := Request())
        Interpreter(tools={"answer": answer}).execute("answer()").check()
        return weakref.ref(request)

    request, deadline = contextvars.Context().run(serve), time.monotonic() + 20
    while request() and time.monotonic() < deadline:
        time.sleep(0.01)
        gc.collect()
    print(request())
    """
    assert fresh_python(program) == "None\n"
