"""Futures, and the tasks that drive coroutines."""

import _sandbox
from _decimal_contexts import context_in_use, enter_context, leave_context
from _structure import generic_alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

# How many tasks were named by a number.
_numbered_tasks = 0


class CancelledError(BaseException):
    __module__ = "asyncio.exceptions"


class InvalidStateError(Exception):
    __module__ = "asyncio.exceptions"


class _InContext:
    """A callback, and the decimal context from where it was scheduled."""

    def __init__(self, callback: Callable[..., object], context: Any) -> None:
        self._callback, self._context = callback, context

    def __call__(self, *args: object) -> None:
        outer_context = enter_context(self._context)
        try:
            self._callback(*args)
        finally:
            leave_context(outer_context)


def refuse_context(context: object) -> None:
    """For the argument `context`, which only a package can have a value for."""
    if context is not None:
        _sandbox.unsupported("event-loop", "a task or a callback cannot be given a context")


def in_this_context(callback: Callable[..., object]) -> Callable[..., object]:
    """The callback as it is to be called later. The methods of a future need no context, and a task has its own."""
    context = context_in_use()
    if context is None or type(callback) is _InContext or isinstance(getattr(callback, "__self__", None), Future):
        return callback
    return _InContext(callback, context)


def _bare(callback: Callable[..., object]) -> Callable[..., object]:
    return callback._callback if type(callback) is _InContext else callback


class Future:
    """A result that is not there yet."""

    __module__ = "_asyncio"
    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, *, loop: Any = None) -> None:
        if loop is None:
            from _event_loop import get_event_loop

            loop = get_event_loop()
        self._loop = loop
        self._state = "pending"
        self._result: object = None
        self._error: BaseException | None = None
        self._callbacks: list[Callable[[Any], object]] = []

    def _outcome(self) -> str:
        if self._state != "finished":
            return ""
        return f" result={self._result!r}" if self._error is None else f" exception={self._error!r}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._state}{self._outcome()}>"

    def get_loop(self) -> Any:
        return self._loop

    def done(self) -> bool:
        return self._state != "pending"

    def cancelled(self) -> bool:
        return self._state == "cancelled"

    def result(self) -> Any:
        if self._state == "pending":
            raise InvalidStateError("Result is not set.")
        if self._error is not None:
            self._mark_retrieved()
            raise self._error
        return self._result

    def exception(self) -> BaseException | None:
        if self._state == "pending":
            raise InvalidStateError("Exception is not set.")
        if self._state == "cancelled":
            self.result()
        self._mark_retrieved()
        return self._error

    def _mark_retrieved(self) -> None:
        if self._error is not None:
            self._loop._unseen_failures.pop(self, None)

    def _finish(self, state: str, result: object, error: BaseException | None) -> None:
        if self._state != "pending":
            raise InvalidStateError("invalid state")
        self._state, self._result, self._error = state, result, error
        callbacks, self._callbacks = self._callbacks, []
        for callback in callbacks:
            self._loop.call_soon(callback, self)

    def set_result(self, result: object, /) -> None:
        self._finish("finished", result, None)

    def set_exception(self, exception: BaseException | type[BaseException], /) -> None:
        error = exception() if isinstance(exception, type) else exception
        if not isinstance(error, BaseException):
            raise TypeError("invalid exception object")
        if isinstance(error, StopIteration):
            cause, error = error, RuntimeError("StopIteration cannot be raised into a Future")
            error.__cause__ = cause
        self._finish("finished", None, error)

    def cancel(self, msg: object = None) -> bool:
        if self._state != "pending":
            return False
        self._finish("cancelled", None, _cancellation(msg))
        return True

    def add_done_callback(self, callback: Callable[[Any], object], /, *, context: object = None) -> None:
        refuse_context(context)
        callback = in_this_context(callback)
        if self._state == "pending":
            self._callbacks.append(callback)
        else:
            self._loop.call_soon(callback, self)

    def remove_done_callback(self, callback: Callable[[Any], object], /) -> int:
        count = len(self._callbacks)
        self._callbacks = [known for known in self._callbacks if _bare(known) != callback]
        return count - len(self._callbacks)

    def __await__(self) -> Generator[Future, None, Any]:
        if self._state == "pending":
            yield self
        return self.result()

    __iter__ = __await__


def wake(future: Future) -> None:
    """Finish the future with None, unless it is done."""
    if not future.done():
        future.set_result(None)


def _next_name() -> str:
    global _numbered_tasks
    _numbered_tasks += 1
    return f"Task-{_numbered_tasks}"


def skip_shutdown_tasks() -> None:
    """CPython ends a run with two tasks of its own, which shows in the names of later ones."""
    global _numbered_tasks
    _numbered_tasks += 2


def _cancellation(message: object) -> CancelledError:
    return CancelledError() if message is None else CancelledError(message)


class Task(Future):
    """Drives a coroutine, a step at a time, and is the future of its result."""

    __module__ = "_asyncio"
    # The decimal context that its steps use. False if that is the one of whatever runs the loop.
    _decimal_context: Any = False

    def __init__(self, coro: Any, *, loop: Any = None, name: object = None, context: object = None) -> None:
        if not (hasattr(coro, "send") and hasattr(coro, "__await__")):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        refuse_context(context)
        super().__init__(loop=loop)
        loop = self._loop
        self._name = _next_name() if name is None else str(name)
        self._coroutine = coro
        self._waiting_for: Future | None = None
        self._cancel_requests = 0
        # What the next step is to throw into the coroutine.
        self._cancellation: CancelledError | None = None
        # A script with a top-level `await` is a task too, and what it sets must last.
        if getattr(coro, "__name__", None) != "<module>":
            self._decimal_context = context_in_use()
        loop._tasks[self] = None
        loop.call_soon(self._step)

    def __repr__(self) -> str:
        return f"<Task {self._state} name={self._name!r} coro=<{self._coroutine.__qualname__}()>{self._outcome()}>"

    def get_name(self) -> str:
        return self._name

    def set_name(self, value: object, /) -> None:
        self._name = str(value)

    def get_coro(self) -> Any:
        return self._coroutine

    def set_result(self, result: object, /) -> None:
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception: object, /) -> None:
        raise RuntimeError("Task does not support set_exception operation")

    def cancel(self, msg: object = None) -> bool:
        if self._state != "pending":
            return False
        self._cancel_requests += 1
        if self._waiting_for is None or not self._waiting_for.cancel(msg):
            self._cancellation = _cancellation(msg)
        return True

    def cancelling(self) -> int:
        return self._cancel_requests

    def uncancel(self) -> int:
        if self._cancel_requests:
            self._cancel_requests -= 1
            if not self._cancel_requests:
                self._cancellation = None
        return self._cancel_requests

    def _end(self, state: str, result: object, error: BaseException | None) -> None:
        del self._loop._tasks[self]
        self._finish(state, result, error)

    def _step(self, _: object = None, error: BaseException | None = None) -> None:
        """Run the coroutine to its next suspension. As a callback of a future, this is given that future."""
        if self._cancellation is not None:
            error, self._cancellation = self._cancellation, None
        self._waiting_for = None
        self._loop._current = self
        has_own_context = self._decimal_context is not False
        outer_context = enter_context(self._decimal_context) if has_own_context else None
        try:
            awaited = self._coroutine.send(None) if error is None else self._coroutine.throw(error)
        except StopIteration as stop:
            if self._cancellation is None:
                self._end("finished", stop.value, None)
            else:
                self._end("cancelled", None, self._cancellation)
        except CancelledError as cancelled:
            self._end("cancelled", None, cancelled)
        except BaseException as failure:
            self._end("finished", None, failure)
            if isinstance(failure, (SystemExit, KeyboardInterrupt)):
                raise
            self._loop._unseen_failures[self] = None
        else:
            self._wait_for(awaited)
        finally:
            self._loop._current = None
            if has_own_context:
                self._decimal_context = leave_context(outer_context)

    def _wait_for(self, awaited: object) -> None:
        if awaited is None:
            self._loop.call_soon(self._step)
        elif not isinstance(awaited, Future):
            self._loop.call_soon(self._step, None, RuntimeError(f"Task got bad yield: {awaited!r}"))
        elif awaited is self:
            self._loop.call_soon(self._step, None, RuntimeError(f"Task cannot await on itself: {self!r}"))
        elif awaited._loop is not self._loop:
            self._loop.call_soon(self._step, None, RuntimeError(f"{awaited!r} is attached to a different loop"))
        else:
            self._waiting_for = awaited
            awaited.add_done_callback(self._step)
            if self._cancellation is not None and awaited.cancel(*self._cancellation.args):
                self._cancellation = None


def _saved_state() -> int:
    return _numbered_tasks


def _restore_state(state: int) -> None:
    global _numbered_tasks
    _numbered_tasks = state
