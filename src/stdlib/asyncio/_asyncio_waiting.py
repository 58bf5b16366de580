"""Waiting for several things at once, or for a limited time."""

from _asyncio_futures import CancelledError, Future, wake
from _event_loop import ensure_future, get_event_loop, get_running_loop, is_coroutine

__all__ = ["as_completed", "gather", "shield", "wait", "wait_for"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def _futures_of(awaitables: Iterable[Any]) -> list[Any]:
    """One future for each, where an awaitable that comes twice runs once."""
    known: dict[int, Any] = {}
    awaitables = list(awaitables)
    for awaitable in awaitables:
        if id(awaitable) not in known:
            known[id(awaitable)] = ensure_future(awaitable)
    return [known[id(awaitable)] for awaitable in awaitables]


class _GatheringFuture(Future):
    """What `gather` returns."""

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
    if inner.done():
        return inner
    outer = inner._loop.create_future()

    def relay(inner: Any) -> None:
        inner._mark_retrieved()
        if not outer.done():
            outer._finish(inner._state, inner._result, inner._error)

    inner.add_done_callback(relay)
    return outer


async def wait_for(fut: Any, timeout: float | None) -> object:
    if timeout is None or timeout > 0:
        from _asyncio_groups import timeout as time_limit

        async with time_limit(timeout):
            result = await fut
        return result
    fut = ensure_future(fut)
    if not fut.cancel():
        return fut.result()
    await wait([fut])
    try:
        return fut.result()
    except CancelledError as cancellation:
        raise TimeoutError from cancellation


def _require_collection(awaitables: object) -> None:
    if isinstance(awaitables, Future) or is_coroutine(awaitables):
        raise TypeError(f"expect a list of futures, not {type(awaitables).__name__}")


async def wait(fs: Any, *, timeout: float | None = None, return_when: str = "ALL_COMPLETED") -> Any:
    _require_collection(fs)
    fs = list(fs)
    if not fs:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in ("FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(type(item).__name__ == "coroutine" for item in fs):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    futures = list(dict.fromkeys(_futures_of(fs)))
    loop = get_running_loop()
    enough = loop.create_future()
    left = len(futures)

    def count(future: Any) -> None:
        nonlocal left
        left -= 1
        has_failed = future._error is not None and not future.cancelled()
        if left == 0 or return_when == "FIRST_COMPLETED" or return_when == "FIRST_EXCEPTION" and has_failed:
            wake(enough)

    for future in futures:
        future.add_done_callback(count)
    timer = None if timeout is None else loop.call_later(timeout, wake, enough)
    try:
        await enough
    finally:
        if timer is not None:
            timer.cancel()
        for future in futures:
            future.remove_done_callback(count)
    return {future for future in futures if future.done()}, {future for future in futures if not future.done()}


class _Completions:
    """Futures in the order in which they finish: as awaitables under `for`, as themselves under `async for`."""

    def __init__(self, awaitables: Iterable[Any], timeout: float | None) -> None:
        from _asyncio_queues import Queue

        # None stands for a future that was too late.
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
        return self._take(wants_result=True)

    def __anext__(self) -> Any:
        if not self._unclaimed:
            raise StopAsyncIteration
        self._unclaimed -= 1
        return self._take(wants_result=False)


def as_completed(fs: Any, *, timeout: float | None = None) -> _Completions:
    _require_collection(fs)
    return _Completions(fs, timeout)
