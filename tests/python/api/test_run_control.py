"""Streaming, cancellation, threads, event loops, forks and exit."""

import asyncio
import collections.abc
import os
import sys
import threading
import time

import pytest
from timing import in_time, with_slack

from interpretthis import Config, ExecutionCancelledError, Interpreter, Tool

PATIENCE = 30
ENDLESS = Config(max_operations=10**15, max_while_iterations=10**15, max_sleep_seconds=1000)

# Each goes on for ever, in its own way, once it has called `started`.
BUSY = {
    "loop": "started()\nwhile True:\n    try: pass\n    except BaseException: pass",
    "builtin": "started()\nsum(iter(int, 1))",
    "sleep": "import time\nstarted()\ntime.sleep(999)",
    "repr": "class A:\n    def __repr__(self):\n        while True: pass\nstarted()\nA()",
    "conversion": "class A(dict):\n    def items(self):\n        while True: pass\nstarted()\nstarted(A())",
}


class Hanging:
    """A coroutine tool that waits until it is cancelled."""

    def __init__(self):
        self.started, self.cancelled = threading.Event(), threading.Event()

    async def __call__(self):
        self.started.set()
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            self.cancelled.set()
            raise


def when(event, action):
    thread = threading.Thread(target=lambda: (event.wait(PATIENCE), time.sleep(0.02), action()))
    thread.start()
    return thread


def test_output_is_streamed():
    events = []
    interpreter = Interpreter(tools={"mark": lambda: events.append("|")})
    result = interpreter.execute("print('a', 1)\nmark()\nprint('b')", on_output=events.append)
    assert "".join(events) == "a 1\n|b\n" and result.stdout == "a 1\nb\n"


def test_a_failing_callback_ends_the_run_and_is_raised():
    interpreter, code = Interpreter(), "try: print(1)\nexcept BaseException: pass\nlater = 1"
    with pytest.raises(ZeroDivisionError):
        interpreter.execute(code, on_output=lambda text: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        asyncio.run(interpreter.execute_async(code, on_output=lambda text: 1 / 0))
    assert interpreter.state_keys() == []


@pytest.mark.parametrize("code", BUSY.values(), ids=BUSY)
def test_cancel_stops_a_busy_script(code):
    started = threading.Event()
    interpreter = Interpreter(tools={"started": lambda *_: started.set()}, config=ENDLESS)
    canceller = when(started, interpreter.cancel)
    result = interpreter.execute("kept = 1\n" + code)
    canceller.join()
    assert isinstance(result.error, ExecutionCancelledError)
    assert interpreter.execute("for _ in range(50_000): pass\nkept").value == 1


def test_cancel_is_prompt():
    def delay():
        started, moments = threading.Event(), []
        interpreter = Interpreter(tools={"started": started.set}, config=ENDLESS)
        when(started, lambda: (moments.append(time.perf_counter()), interpreter.cancel()))
        interpreter.execute(BUSY["loop"])
        return time.perf_counter() - moments[0]

    assert min(delay() for _ in range(5)) < 0.1


def test_cancel_between_runs_does_nothing():
    interpreter = Interpreter()
    interpreter.cancel()
    assert interpreter.execute("for _ in range(50_000): pass").ok


@pytest.mark.parametrize("parallelizable", [False, True])
def test_cancel_reaches_a_coroutine_tool(parallelizable):
    hang = Hanging()
    interpreter = Interpreter(tools={"hang": Tool(hang, parallelizable=parallelizable)})
    when(hang.started, interpreter.cancel)
    result = interpreter.execute("print(hang())")
    assert isinstance(result.error, ExecutionCancelledError) and hang.cancelled.wait(PATIENCE)
    assert isinstance(result.tool_calls[0].error, ExecutionCancelledError)


def test_queued_calls_do_not_start_after_a_cancellation():
    started, released, calls = threading.Event(), threading.Event(), []
    tool = Tool(lambda n: (calls.append(n), started.set(), released.wait(PATIENCE)), parallelizable=True)
    interpreter = Interpreter(tools={"f": tool}, config=Config(max_concurrent_tools=1))
    when(started, interpreter.cancel)
    interpreter.execute("[f(n) for n in range(5)]")
    workers = [thread for thread in threading.enumerate() if thread.name == "interpretthis tool"]
    released.set()
    for worker in workers:
        worker.join(PATIENCE)
    assert calls == [0]


@with_slack
def test_the_time_limit_covers_tools(seconds):
    hang = Hanging()
    interpreter = Interpreter(tools={"hang": hang, "nap": time.sleep}, config=Config(max_execution_time=seconds))
    assert interpreter.execute("hang()").error.limit_name == "max_execution_time"
    in_time(hang.started.is_set())
    assert hang.cancelled.wait(PATIENCE)
    result = interpreter.execute(f"nap({1.2 * seconds})\nprint('after')")
    assert (result.error.limit_name, result.stdout) == ("max_execution_time", "")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_is_raised_and_keeps_the_variables(fresh_python):
    codes = [*BUSY.values(), "started()\nhang()"]
    program = f"""
        import asyncio, os, signal, threading
        from interpretthis import Config, Interpreter

        async def hang():
            await asyncio.Event().wait()

        signal.signal(signal.SIGINT, signal.default_int_handler)
        def started(*_):
            timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
            timer.start()
        interpreter = Interpreter(tools={{"started": started, "hang": hang}}, config={ENDLESS!r})
        for number, code in enumerate({codes!r}):
            try:
                interpreter.execute(f"kept = {{number}}\\n{{code}}")
            except KeyboardInterrupt:
                print(interpreter.execute("kept").value, end="")
    """
    assert fresh_python(program) == "012345"


def test_a_second_or_nested_run_is_refused():
    def nested(how):
        with pytest.raises(RuntimeError, match="already running"):
            ways[how]()
        return how

    interpreter = Interpreter(tools={"nested": nested, "aside": Tool(nested, parallelizable=True)})
    ways = [lambda: interpreter.execute("1"), lambda: interpreter.get_variable("x"), interpreter.export_state]
    assert interpreter.execute("[f(n) for f in (nested, aside) for n in range(3)]").check().value == [0, 1, 2] * 2


def test_a_tool_can_run_another_interpreter():
    async def descend(n):
        code = "for _ in range(200_000): pass\nn and 1 + descend(n - 1)"
        return Interpreter(tools={"descend": descend}).execute(code, {"n": n}).check().value

    assert Interpreter(tools={"descend": descend}).execute("descend(3)").check().value == 3


def test_coroutine_tools_share_one_background_loop_and_work_inside_a_running_one():
    async def which():
        return id(asyncio.get_running_loop())

    async def main():
        interpreter = Interpreter(tools={"which": which})
        assert interpreter.execute("which()").value == interpreter.execute("which()").value != await which()
        assert (await interpreter.execute_async("which()")).value == await which()

    asyncio.run(main())


def test_execute_async_does_not_block_the_loop_and_can_be_cancelled():
    async def main():
        started, hang = asyncio.Event(), Hanging()

        async def start():
            started.set()

        interpreter = Interpreter(tools={"started": start, "hang": hang}, config=ENDLESS)
        for code in BUSY["loop"], "started()\nhang()":
            started.clear()
            task = asyncio.create_task(interpreter.execute_async("kept = 1\n" + code))
            await started.wait()
            await asyncio.sleep(0.2)
            assert "hang" not in code or await asyncio.to_thread(hang.started.wait, PATIENCE)
            with pytest.raises(RuntimeError, match="already running"):
                await interpreter.execute_async("1")
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task
            assert interpreter.execute("kept").value == 1
        assert await asyncio.to_thread(hang.cancelled.wait, PATIENCE)

    asyncio.run(main())


def test_a_cancellation_that_comes_at_once_is_not_lost():
    async def main():
        interpreter = Interpreter(config=ENDLESS)
        for _ in range(20):
            with pytest.raises(TimeoutError):
                async with asyncio.timeout(0):
                    await interpreter.execute_async("while True: pass")

    asyncio.run(main())


def test_execute_async_streams_on_the_loop():
    async def main():
        pieces = asyncio.Queue(maxsize=1)
        task = asyncio.create_task(
            Interpreter().execute_async("for n in range(9): print(n, end='')", on_output=pieces.put)
        )
        assert [await pieces.get() for _ in range(3)] == ["0", "1", "2"]
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(main())


def test_a_thousand_runs_wait_on_one_barrier():
    async def main():
        barrier = asyncio.Barrier(1000)
        runs = [Interpreter(tools={"meet": barrier.wait}).execute_async("meet()") for _ in range(1000)]
        return await asyncio.wait_for(asyncio.gather(*runs), 4 * PATIENCE)

    assert sorted(result.check().value for result in asyncio.run(main())) == list(range(1000))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_works_and_draws_its_own_random_numbers(fresh_python):
    program = """
        import asyncio, os
        from interpretthis import Interpreter, Tool

        async def one():
            await asyncio.sleep(0.001)
            return 1

        interpreter = Interpreter(tools={"one": one, "two": Tool(lambda: 2, parallelizable=True)})
        code = "import uuid\\nprint(one() + two(), uuid.uuid4())"
        interpreter.execute(code).check()
        if child := os.fork():
            os.waitpid(child, 0)
        print(interpreter.execute(code).check().stdout, end="", flush=True)
    """
    child, parent = fresh_python(program).splitlines()
    assert child[:2] == parent[:2] == "3 " and child != parent


def test_the_process_exits_while_a_run_imports_part_of_the_package(fresh_python):
    program = """
        import sys, threading, time
        from interpretthis import Interpreter, Tool

        importing = threading.Event()

        class Endless:
            def find_spec(self, name, *rest):
                while name == "interpretthis._scheduler":
                    importing.set()
                    time.sleep(0)

        sys.meta_path.insert(0, Endless())
        interpreter = Interpreter(tools={"aside": Tool(lambda: 1, parallelizable=True)})
        threading.Thread(target=interpreter.execute, args=["aside()"], daemon=True).start()
        print(importing.wait(60))
    """
    assert fresh_python(program) == "True\n"


@pytest.mark.parametrize("code", ["hang()", "nap()", "spin()", "aside()", "while True: pass", "while True: quick()"])
@pytest.mark.parametrize("start", ["in_thread", "in_task"])
def test_the_process_exits_with_a_run_in_flight(fresh_python, start, code):
    program = f"""
        import asyncio, threading, time
        from interpretthis import Config, Interpreter, Tool

        async def hang():
            await asyncio.Event().wait()

        def spin():
            while True:
                pass

        started = threading.Event()
        tools = dict(hang=hang, spin=spin, quick=list, nap=lambda: time.sleep(99), started=started.set)
        interpreter = Interpreter(tools=tools | dict(aside=Tool(spin, parallelizable=True)), config={ENDLESS!r})
        in_thread = interpreter.execute
        in_task = lambda code: asyncio.run(interpreter.execute_async(code))
        threading.Thread(target={start}, args=["started()\\n{code}"], daemon=True).start()
        started.wait()
        time.sleep(0.05)
        print("leaving")
    """
    assert fresh_python(program) == "leaving\n"


@pytest.mark.parametrize("code", BUSY.values(), ids=BUSY)
def test_cancelling_twice_leaves_the_interpreter_usable(code):
    async def main():
        started = threading.Event()
        interpreter = Interpreter(tools={"started": lambda *_: started.set()}, config=ENDLESS)
        task = asyncio.create_task(interpreter.execute_async("kept = 1\n" + code))
        await asyncio.to_thread(started.wait, PATIENCE)
        for _ in range(2):
            task.cancel()
            await asyncio.sleep(0)
        with pytest.raises(asyncio.CancelledError):
            await task
        assert interpreter.execute("kept").check().value == 1

    asyncio.run(main())


@pytest.mark.parametrize("cancellations", [1, 2])
@pytest.mark.parametrize("next_use", ["async", "sync"])
def test_cancelling_does_not_wait_for_a_sync_tool_but_the_next_use_does(cancellations, next_use):
    started, released, returned = threading.Event(), threading.Event(), threading.Event()

    async def main():
        tools = {"block": lambda: (started.set(), released.wait(PATIENCE), returned.set())}
        interpreter = Interpreter(tools=tools)
        task = asyncio.create_task(interpreter.execute_async("kept = 1\nblock()\nkept = 2"))
        await asyncio.to_thread(started.wait, PATIENCE)
        for _ in range(cancellations):
            task.cancel()
            await asyncio.sleep(0)
        with pytest.raises(asyncio.CancelledError):
            await task
        assert not returned.is_set()
        if next_use == "async":
            asyncio.get_running_loop().call_later(0.05, released.set)
            assert (await interpreter.execute_async("kept")).check().value == 1
        else:
            threading.Timer(0.05, released.set).start()
            assert interpreter.get_variable("kept") == 1

    asyncio.run(main())


@pytest.mark.parametrize("direction", ["out", "in"])
def test_the_loop_runs_while_a_large_value_is_converted(direction):
    """The turns that the loop has had are noted just before the conversion and just after it."""
    turns, noted = [0], []

    class Noting(collections.abc.Mapping):
        __getitem__ = __len__ = lambda *_: 0

        def __iter__(self):
            noted.append(turns[0])
            return iter(())

    async def main():
        tools = {"note": lambda *_: noted.append(turns[0]), "load": lambda: [Noting(), [0] * 5_000_000, Noting()]}
        interpreter = Interpreter(tools=tools)
        interpreter.execute("rows = [[n] for n in range(size)]", {"size": 500_000 * (direction == "out")}).check()
        code = "note()\nnote(rows)" if direction == "out" else "len(load())"
        task = asyncio.create_task(interpreter.execute_async(code))
        while not task.done():
            turns[0] += 1
            await asyncio.sleep(0.001)
        task.result().check()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        asyncio.run(main())
    finally:
        sys.setswitchinterval(interval)
    assert noted[-1] - noted[0] >= 2
