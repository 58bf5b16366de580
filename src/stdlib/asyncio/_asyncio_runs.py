"""Runs a coroutine on a loop of its own, and ends what it leaves behind."""

from _asyncio_futures import Task, refuse_context, skip_shutdown_tasks
from _event_loop import EventLoop
from _tool_calls import cancel_call, finalize_abandoned, open_async_generators, running_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _start_own_task(loop: EventLoop, coroutine: Any) -> Task:
    """It has a name, so that it takes no number from the script's tasks."""
    return Task(coroutine, loop=loop, name="clean-up")


async def _close_generator(loop: EventLoop, generator: Any) -> None:
    try:
        if not generator.ag_running:
            await generator.aclose()
    except Exception as error:
        message = f"an error occurred during closing of asynchronous generator {generator!r}"
        loop.call_exception_handler({"message": message, "exception": error})


def _start_closing(loop: EventLoop, generator: Any) -> None:
    task = _start_own_task(loop, _close_generator(loop, generator))
    loop._closings[task] = None
    task.add_done_callback(loop._closings.pop)


async def close_generators(loop: EventLoop, only_abandoned: bool = False) -> None:
    """Close the loop's asynchronous generators, or only those that nothing holds, and wait until that is done."""
    if only_abandoned:
        finalize_abandoned()
    else:
        others = set(loop._generators_of_others)
        for generator in open_async_generators():
            if generator not in others:
                _start_closing(loop, generator)
    while loop._closings:
        finished = loop.create_future()
        next(iter(loop._closings)).add_done_callback(finished.set_result)
        await finished


async def _wait_for_all(tasks: list[Task]) -> None:
    for task in tasks:
        try:
            await task
        except BaseException:
            pass


def _wind_up(loop: EventLoop, *, keeps_generators: bool = False) -> None:
    """End the tasks, generators and calls that are left, and close the loop."""
    if tasks := [task for task in loop._tasks if task not in loop._closings]:
        # None of them may take another step first.
        for task in tasks:
            task.cancel()
        loop.run_until_complete(_start_own_task(loop, _wait_for_all(tasks)))
    if loop._closings or open_async_generators():
        loop.run_until_complete(_start_own_task(loop, close_generators(loop, only_abandoned=keeps_generators)))
    for call, _ in loop._running_calls.values():
        cancel_call(call)
    loop.close()


def refuse_nesting(caller: str) -> None:
    """The loop of a script's top-level `await` does not count."""
    loop = running_loop()
    if loop is not None and (loop._current is None or loop._current.get_coro().__name__ != "<module>"):
        raise RuntimeError(f"{caller}() cannot be called from a running event loop")


def run_main(main: object) -> object:
    loop = EventLoop()
    try:
        return loop.run_until_complete(main)
    finally:
        _wind_up(loop)


def run_script(module: object) -> object:
    """For the engine: run a script that has a top-level `await`. Generators that it holds go on in the next run."""
    loop = EventLoop()
    loop._generators_of_others.clear()
    try:
        return loop.run_until_complete(module)
    finally:
        _wind_up(loop, keeps_generators=True)


def close_abandoned(generator: Any) -> None:
    """For the engine: close an asynchronous generator that nothing holds any more."""
    if loop := running_loop():
        _start_closing(loop, generator)
    else:
        run_main(generator.aclose())


class Runner:
    """Runs several coroutines, one after another, on one loop."""

    def __init__(self, *, debug: object = None, loop_factory: Callable[[], EventLoop] | None = None) -> None:
        self._loop = (loop_factory or EventLoop)()

    def get_loop(self) -> EventLoop:
        if self._loop.is_closed():
            raise RuntimeError("Runner is closed")
        return self._loop

    def run(self, coro: Any, *, context: object = None) -> object:
        refuse_nesting("Runner.run")
        refuse_context(context)
        return self.get_loop().run_until_complete(coro)

    def close(self) -> None:
        if not self._loop.is_closed():
            _wind_up(self._loop)
            skip_shutdown_tasks()

    def __enter__(self) -> Runner:
        self.get_loop()
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
