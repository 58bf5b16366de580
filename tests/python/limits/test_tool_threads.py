"""The threads that tools run on are bounded, whatever the tools do."""

import asyncio
import threading
import time

import pytest

from interpretthis import Config, Interpreter, Tool, ToolError

PATIENCE = 30


class Stuck:
    """A sync tool that does not return until it is released."""

    def __init__(self):
        self.released, self.threads = threading.Event(), []

    def __call__(self):
        self.threads.append(threading.current_thread())
        self.released.wait(PATIENCE)

    def release(self):
        self.released.set()
        for thread in self.threads:
            thread.join(PATIENCE)


@pytest.fixture
def stuck():
    tool = Stuck()
    yield tool
    tool.release()


@pytest.mark.parametrize("parallelizable", [False, True])
def test_calls_fail_once_all_places_are_stuck_and_work_again_when_one_is_free(stuck, parallelizable):
    async def awaited():
        return "awaited"

    hang = Tool(stuck, timeout=0.002, parallelizable=parallelizable)
    tools = {"hang": hang, "aside": Tool(lambda: "aside", timeout=PATIENCE), "here": lambda: "here", "awaited": awaited}
    interpreter = Interpreter(tools=tools, config=Config(max_concurrent_tools=3))
    result = interpreter.execute("for _ in range(200):\n    try: hang()\n    except Exception: pass")
    assert [type(call.error) for call in result.check().tool_calls] == [TimeoutError] * 3 + [RuntimeError] * 197

    error = interpreter.execute("aside()").error
    assert isinstance(error, ToolError) and "stuck" in error.message and "max_concurrent_tools is 3" in error.message
    assert interpreter.execute("here(), awaited()").check().value == ("here", "awaited")
    assert interpreter.fork().execute("aside()").check().value == "aside"
    assert len(stuck.threads) == 3
    stuck.release()
    assert interpreter.execute("aside()").check().value == "aside"


def test_a_call_waits_for_one_that_is_only_a_little_late():
    tools = {"late": Tool(lambda: time.sleep(0.05), timeout=0.001), "quick": Tool(lambda: 1, timeout=PATIENCE)}
    interpreter = Interpreter(tools=tools, config=Config(max_concurrent_tools=1))
    assert interpreter.execute("try: late()\nexcept TimeoutError: pass\nquick()").check().value == 1


def test_runs_that_are_stopped_do_not_add_threads(stuck):
    config = Config(max_concurrent_tools=2, max_execution_time=0.02)
    interpreter = Interpreter(tools={"hang": Tool(stuck, parallelizable=True)}, config=config)
    for _ in range(8):
        assert interpreter.execute("[hang() for _ in range(5)]").error.limit_name == "max_execution_time"
    stuck.release()
    assert len(stuck.threads) <= 2


def test_a_timeout_takes_no_thread_of_its_own():
    async def main():
        barrier, before = asyncio.Barrier(100), threading.active_count()

        async def meet():
            await barrier.wait()
            return threading.active_count() - before

        tools = {"meet": Tool(meet, parallelizable=True, timeout=PATIENCE)}
        interpreter = Interpreter(tools=tools, config=Config(max_concurrent_tools=100))
        return await interpreter.execute_async("max([meet() for _ in range(100)])")

    assert asyncio.run(main()).check().value <= 2


def test_a_short_timeout_is_not_held_up_by_a_long_one(stuck):
    tools = {"long": Tool(lambda: None, timeout=10**400), "short": Tool(stuck, timeout=0.01)}
    assert Interpreter(tools=tools).execute("long()\nshort()").error.type_name == "TimeoutError"
