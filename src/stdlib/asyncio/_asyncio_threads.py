"""Awaiting what a thread does."""

from concurrent import futures

from _asyncio_futures import CancelledError, Future, InvalidStateError
from _decimal_contexts import context_in_use, enter_context
from _event_loop import ensure_future, get_event_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["run_coroutine_threadsafe", "wrap_future"]


class _Link:
    """Gives `target` the outcome of `source`, and cancels that with it. One is a loop's future, and one a pool's."""

    def __init__(self, source: Any, target: Any) -> None:
        self.source, self.target = source, target
        source.add_done_callback(self)
        target.add_done_callback(self)

    def __call__(self, ended: Any) -> None:
        source, target = self.source, self.target
        loop = (source if isinstance(source, Future) else target).get_loop()
        if target._state != "pending":
            if target.cancelled() and not loop.is_closed():
                source.cancel()
            # The loop is its executor, and has come to it once the task has ended.
            if target._state == "withdrawn" and source.done():
                target.set_running_or_notify_cancel()
        elif isinstance(target, Future) and loop.is_closed():
            return
        elif source.cancelled():
            target.cancel()
        elif (error := source.exception()) is None:
            target.set_result(source.result())
        else:
            own = {futures.CancelledError: CancelledError, futures.InvalidStateError: InvalidStateError}.get(
                type(error)
            )
            target.set_exception(error if own is None else own(*error.args))


def wrap_future(future: Any, *, loop: Any = None) -> Future:
    if isinstance(future, Future):
        return future
    if not isinstance(future, futures.Future):
        raise AssertionError(f"concurrent.futures.Future is expected, got {future!r}")
    return _Link(future, (loop or get_event_loop()).create_future()).target  # type: ignore[no-any-return]


def run_coroutine_threadsafe(coro: Any, loop: Any) -> Any:
    return _Link(ensure_future(coro, loop=loop), futures.Future()).target


def _call_in_context(context: Any, function: Any, args: Any, kwargs: Any) -> Any:
    enter_context(context)
    return function(*args, **kwargs)


def in_new_thread(loop: Any, function: Any, args: Any, kwargs: Any) -> Future:
    pool = futures.ThreadPoolExecutor(1, "asyncio")
    return wrap_future(pool.submit(_call_in_context, context_in_use(), function, args, kwargs), loop=loop)
