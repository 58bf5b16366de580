"""Running coroutines, and waiting for several things at once."""

import _event_loop
from _asyncio_futures import CancelledError, Future, InvalidStateError, Task
from _event_loop import EventLoop, Handle, as_future, get_running_loop
from _tool_calls import makes_coroutines, running_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable
    from typing import Any

_EXTRAS = ("Barrier", "BrokenBarrierError", "Runner")
_GROUPS = ("TaskGroup", "Timeout", "timeout", "timeout_at")
_LOCKS = (
    "BoundedSemaphore",
    "Condition",
    "Event",
    "LifoQueue",
    "Lock",
    "PriorityQueue",
    "Queue",
    "QueueEmpty",
    "QueueFull",
    "QueueShutDown",
    "Semaphore",
)

__all__ = [
    "ALL_COMPLETED",
    "AbstractEventLoop",
    "CancelledError",
    "EventLoop",
    "FIRST_COMPLETED",
    "FIRST_EXCEPTION",
    "Future",
    "Handle",
    "InvalidStateError",
    "Task",
    "TimeoutError",
    "TimerHandle",
    "all_tasks",
    "as_completed",
    "create_task",
    "current_task",
    "ensure_future",
    "gather",
    "get_event_loop",
    "get_running_loop",
    "iscoroutine",
    "iscoroutinefunction",
    "isfuture",
    "new_event_loop",
    "run",
    "set_event_loop",
    "shield",
    "sleep",
    "to_thread",
    "wait",
    "wait_for",
    *_EXTRAS,
    *_GROUPS,
    *_LOCKS,
]

ALL_COMPLETED = "ALL_COMPLETED"
FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
AbstractEventLoop = EventLoop
TimeoutError = TimeoutError
TimerHandle = Handle

_chosen_loop: Any = None


def __getattr__(name: str) -> object:
    if name in _GROUPS:
        from _asyncio_groups import EXPORTS as groups

        return groups[name]
    if name in _LOCKS:
        from _asyncio_locks import EXPORTS as locks

        return locks[name]
    if name in _EXTRAS:
        from _asyncio_extras import EXPORTS as extras

        return extras[name]
    raise AttributeError(f"module 'asyncio' has no attribute {name!r}")


def run(main: Any, *, debug: object = None) -> Any:
    """Unlike CPython's, it also works in a script that has a top-level `await`."""
    if not (hasattr(type(main), "__await__") or _event_loop.is_tool_result(main)):
        raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
    _event_loop.refuse_nesting("asyncio.run")
    return _event_loop.run_main(main)


def new_event_loop() -> Any:
    return EventLoop()


def set_event_loop(loop: Any) -> None:
    global _chosen_loop
    _chosen_loop = loop


def get_event_loop() -> Any:
    loop = running_loop() or _chosen_loop
    if loop is None:
        raise RuntimeError("There is no current event loop in thread 'MainThread'.")
    return loop


def current_task(loop: Any = None) -> Any:
    return (loop or get_running_loop())._current


def all_tasks(loop: Any = None) -> set[Any]:
    return set((loop or get_running_loop())._tasks)


def iscoroutine(obj: object) -> bool:
    return bool(_event_loop.is_coroutine(obj))


def iscoroutinefunction(func: Any) -> bool:
    return bool(makes_coroutines(func))


def isfuture(obj: object) -> bool:
    return isinstance(obj, Future)


def create_task(coro: Any, *, name: object = None, context: object = None) -> Any:
    return get_running_loop().create_task(coro, name=name)


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    return coro_or_future if isinstance(coro_or_future, Future) else as_future(coro_or_future, loop or get_event_loop())


async def to_thread(func: Callable[..., object], /, *args: object, **kwargs: object) -> object:
    return await _event_loop.call_in_task(func, args, kwargs)


class _NextTurn:
    def __await__(self) -> Generator[None]:
        yield


def _wake(future: Any, result: object = None) -> None:
    if not future.done():
        future.set_result(result)


async def sleep(delay: float, result: object = None) -> object:
    if delay <= 0:
        await _NextTurn()
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    loop = get_running_loop()
    future = loop.create_future()
    timer = loop.call_later(delay, _wake, future, result)
    try:
        return await future
    finally:
        timer.cancel()


def _futures_of(awaitables: Iterable[Any]) -> list[Any]:
    """One future for each, where an awaitable that comes twice runs once."""
    known: dict[int, Any] = {}
    awaitables = list(awaitables)
    for awaitable in awaitables:
        if id(awaitable) not in known:
            known[id(awaitable)] = ensure_future(awaitable)
    return [known[id(awaitable)] for awaitable in awaitables]


class _GatheringFuture(Future):
    def __init__(self, children: list[Any], return_exceptions: bool) -> None:
        super().__init__(loop=children[0]._loop if children else None)
        self._children = children
        self._keeps_errors = return_exceptions
        self._was_cancelled = False
        distinct = dict.fromkeys(children)
        self._left = len(distinct)
        for child in distinct:
            child.add_done_callback(self._child_done)
        if not children:
            self.set_result([])

    def cancel(self, msg: object = None) -> bool:
        if self.done():
            return False
        reached = [child.cancel(msg) for child in self._children]
        self._was_cancelled |= any(reached)
        return any(reached)

    def _child_done(self, child: Any) -> None:
        self._left -= 1
        child._mark_retrieved()
        if self.done():
            return
        if child._error is not None and not self._keeps_errors:
            self.set_exception(child._error)
        elif self._left == 0 and self._was_cancelled:
            self.set_exception(CancelledError())
        elif self._left == 0:
            self.set_result([_outcome(child) for child in self._children])


def _outcome(future: Any) -> object:
    if future.cancelled():
        return CancelledError(*(future._error.args or ("",)))
    return future._result if future._error is None else future._error


def gather(*coros_or_futures: Any, return_exceptions: bool = False) -> Any:
    return _GatheringFuture(_futures_of(coros_or_futures), return_exceptions)


def shield(arg: Any) -> Any:
    inner = ensure_future(arg)
    outer = inner._loop.create_future()

    def relay(_: object) -> None:
        inner._mark_retrieved()
        if not outer.done():
            outer._finish(inner._state, inner._result, inner._error)

    inner.add_done_callback(relay)
    return outer


async def wait_for(fut: Any, timeout: float | None) -> object:
    from _asyncio_groups import timeout as time_limit

    async with time_limit(timeout):
        if timeout is not None and timeout <= 0:
            fut = ensure_future(fut)
            if not fut.done():
                fut.cancel()
                raise TimeoutError
        return await fut


def _require_collection(awaitables: object) -> None:
    if isfuture(awaitables) or iscoroutine(awaitables):
        raise TypeError(f"expect a list of futures, not {type(awaitables).__name__}")


async def wait(fs: Any, *, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> tuple[set[Any], set[Any]]:
    _require_collection(fs)
    fs = list(fs)
    if not fs:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(type(item).__name__ == "coroutine" for item in fs):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    futures = dict.fromkeys(_futures_of(fs))
    loop = get_running_loop()
    enough = loop.create_future()
    left = len(futures)

    def count(future: Any) -> None:
        nonlocal left
        left -= 1
        has_failed = future._error is not None and not future.cancelled()
        if left == 0 or return_when == FIRST_COMPLETED or return_when == FIRST_EXCEPTION and has_failed:
            _wake(enough)

    for future in futures:
        future.add_done_callback(count)
    timer = None if timeout is None else loop.call_later(timeout, _wake, enough)
    try:
        await enough
    finally:
        if timer is not None:
            timer.cancel()
    return {future for future in futures if future.done()}, {future for future in futures if not future.done()}


class _Completions:
    """Futures in the order in which they finish: as awaitables under `for`, as themselves under `async for`."""

    def __init__(self, awaitables: Iterable[Any], timeout: float | None) -> None:
        from _asyncio_locks import Queue

        self._finished = Queue()
        self._running = dict.fromkeys(_futures_of(awaitables))
        self._unclaimed = len(self._running)
        for future in self._running:
            future.add_done_callback(self._arrive)
        self._timer = (
            get_event_loop().call_later(timeout, self._expire) if timeout is not None and self._running else None
        )

    def _arrive(self, future: Any) -> None:
        if future in self._running:
            del self._running[future]
            self._finished.put_nowait(future)
            if self._timer is not None and not self._running:
                self._timer.cancel()

    def _expire(self) -> None:
        for _ in self._running:
            self._finished.put_nowait(None)
        self._running.clear()

    async def _take(self, wants_result: bool) -> Any:
        future = await self._finished.get()
        if future is None:
            raise TimeoutError
        return future.result() if wants_result else future

    def __iter__(self) -> _Completions:
        return self

    __aiter__ = __iter__

    def __next__(self) -> Any:
        if not self._unclaimed:
            raise StopIteration
        self._unclaimed -= 1
        return self._take(True)

    async def __anext__(self) -> Any:
        if not self._unclaimed:
            raise StopAsyncIteration
        self._unclaimed -= 1
        return await self._take(False)


def as_completed(fs: Any, *, timeout: float | None = None) -> _Completions:
    _require_collection(fs)
    return _Completions(fs, timeout)
