"""Running coroutines. Whatever combines or coordinates tasks loads on first use."""

import _asyncio_futures
import _event_loop
from _asyncio_futures import CancelledError, Future, InvalidStateError, Task, wake
from _asyncio_runs import Runner, refuse_nesting, run_main
from _event_loop import EventLoop, Handle, ensure_future, get_event_loop, get_running_loop, set_event_loop, to_thread
from _structure import export, make_awaitable
from _tool_calls import is_tool_result, makes_coroutines

# ruff: noqa: F822
__all__ = [
    "ALL_COMPLETED", "FIRST_COMPLETED", "FIRST_EXCEPTION", "AbstractEventLoop", "Barrier", "BoundedSemaphore",
    "BrokenBarrierError", "CancelledError", "Condition", "Event", "EventLoop", "Future", "Handle", "InvalidStateError",
    "LifoQueue", "Lock", "PriorityQueue", "Queue", "QueueEmpty", "QueueFull", "QueueShutDown", "Runner", "Semaphore",
    "Task", "TaskGroup", "Timeout", "TimeoutError", "TimerHandle", "all_tasks", "as_completed", "create_task",
    "current_task", "ensure_future", "gather", "get_event_loop", "get_running_loop", "iscoroutine",
    "iscoroutinefunction", "isfuture", "new_event_loop", "run", "set_event_loop", "shield", "sleep", "timeout",
    "timeout_at", "to_thread", "wait", "wait_for", "wrap_future", "run_coroutine_threadsafe",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

ALL_COMPLETED = "ALL_COMPLETED"
FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
AbstractEventLoop = EventLoop
TimeoutError = TimeoutError
TimerHandle = Handle


def run(main: Any, *, debug: object = None) -> Any:
    """Unlike CPython's, it also works in a script that has a top-level `await`."""
    if not (hasattr(type(main), "__await__") or is_tool_result(main)):
        raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
    refuse_nesting("asyncio.run")
    try:
        return run_main(main)
    finally:
        _asyncio_futures.skip_shutdown_tasks()


def new_event_loop() -> Any:
    return EventLoop()


def current_task(loop: Any = None) -> Any:
    return (loop or get_running_loop())._current


def all_tasks(loop: Any = None) -> set[Any]:
    return set((loop or get_running_loop())._tasks)


def iscoroutine(obj: object) -> bool:
    return _event_loop.is_coroutine(obj)


def iscoroutinefunction(func: Any) -> bool:
    if makes_coroutines(func):
        return True
    from functools import partial

    if isinstance(func, partial):
        return iscoroutinefunction(func.func)
    # The wrapper that `warnings.deprecated` makes counts as what it wraps.
    return hasattr(func, "__deprecated__") and iscoroutinefunction(getattr(func, "__wrapped__", None))


def isfuture(obj: object) -> bool:
    return isinstance(obj, Future)


def create_task(coro: Any, *, name: object = None, context: object = None) -> Any:
    return get_running_loop().create_task(coro, name=name, context=context)


def _next_turn() -> Generator[None]:
    yield


async def sleep(delay: float, result: object = None) -> object:
    if delay <= 0:
        await make_awaitable(_next_turn())
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    loop = get_running_loop()
    future = loop.create_future()
    timer = loop.call_later(delay, wake, future)
    try:
        await future
    finally:
        timer.cancel()
    return result


def _load(name: str) -> object:
    if name in ("as_completed", "gather", "shield", "wait", "wait_for"):
        import _asyncio_waiting

        return getattr(_asyncio_waiting, name)
    if name in ("TaskGroup", "Timeout", "timeout", "timeout_at"):
        import _asyncio_groups

        return getattr(_asyncio_groups, name)
    if name in ("wrap_future", "run_coroutine_threadsafe"):
        import _asyncio_threads

        return getattr(_asyncio_threads, name)
    if "Queue" in name:
        import _asyncio_queues

        return getattr(_asyncio_queues, name)
    if "Barrier" in name:
        import _asyncio_barrier

        return getattr(_asyncio_barrier, name)
    import _asyncio_locks

    return getattr(_asyncio_locks, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
