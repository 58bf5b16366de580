"""Runs the tool calls of one run that do not stay on its thread: coroutines on a loop, and others on threads."""

from __future__ import annotations

import contextlib
import contextvars
import inspect
import threading
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop, Task

    from ._tool import Tool

# An event loop holds its tasks only weakly.
_tasks: set[Task[None]] = set()


class _Call:
    def __init__(self, ticket: int, timeout: float | None, invoke: Callable[[], Any], is_async: bool) -> None:
        self.ticket = ticket
        self.timeout = timeout
        self.invoke = invoke
        self.is_async = is_async
        self.context = contextvars.copy_context()
        self.started: float | None = None
        self.timer: threading.Timer | None = None
        self.task: Task[None] | None = None
        self.is_abandoned = False
        # Whether it returned, what it returned or raised, and the seconds that it took.
        self.outcome: tuple[bool, object, float] | None = None

    def seconds(self) -> float:
        return 0.0 if self.started is None else time.perf_counter() - self.started


class Scheduler:
    """Its public methods are for the run's thread. `mark_done` is called with each ticket that is done."""

    def __init__(self, mark_done: Callable[[int], None], limit: int, loop: AbstractEventLoop | None) -> None:
        self._mark_done = mark_done
        self._limit = limit
        self._loop = loop
        # Which background loop is free for this run: see `_loops`.
        self._level = getattr(threading.current_thread(), "interpretthis_level", 0)
        self._lock = threading.Lock()
        self._calls: dict[int, _Call] = {}
        self._queued: OrderedDict[int, _Call] = OrderedDict()
        self._active: set[_Call] = set()

    def start(self, ticket: int, tool: Tool, positional: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self._submit(_Call(ticket, tool.timeout, partial(tool.function, *positional, **keywords), tool._is_async))

    def adopt(self, ticket: int, tool: Tool, awaitable: Awaitable[Any]) -> None:
        """Takes over a call of a plain function that has returned something to await."""
        self._submit(_Call(ticket, tool.timeout, lambda: awaitable, True))

    def await_hook(self, ticket: int, awaitable: Awaitable[Any]) -> None:
        """Awaits the answer of the approver or the guard, which need not wait for a place among the tools."""
        call = self._calls[ticket] = _Call(ticket, None, lambda: awaitable, True)
        try:
            self._hand_to_loop(call)
        except RuntimeError as error:  # The loop is closed.
            self._settle(call, False, error)

    def withdraw(self, ticket: int) -> tuple[bool | None, object, float]:
        """The outcome of a call. One that is not done is cancelled, and has None for whether it returned."""
        with self._lock:
            call = self._calls.pop(ticket)
            if call.outcome:
                return call.outcome
            self._queued.pop(ticket, None)
            call.is_abandoned = True
        # It keeps its place until it really ends, or a script could start any number of threads.
        self._interrupt(call)
        return None, None, call.seconds()

    def _submit(self, call: _Call) -> None:
        with self._lock:
            self._calls[call.ticket] = self._queued[call.ticket] = call
        self._fill()

    def _fill(self, may_continue: bool = False) -> _Call | None:
        """Starts queued calls while there is room. One may be returned for the calling worker thread to make."""
        kept = None
        while call := self._next():
            try:
                if call.timeout is not None:
                    call.timer = threading.Timer(min(call.timeout, threading.TIMEOUT_MAX), self._expire, (call,))
                    call.timer.daemon = True
                    call.timer.start()
                if call.is_async:
                    self._hand_to_loop(call)
                elif may_continue and kept is None:
                    kept = call
                else:
                    threading.Thread(target=self._work, args=(call,), name="interpretthis tool", daemon=True).start()
            except RuntimeError as error:  # There are too many threads, or the loop is closed.
                self._settle(call, False, error)
        return kept

    def _next(self) -> _Call | None:
        with self._lock:
            if not self._queued or len(self._active) >= self._limit:
                return None
            _, call = self._queued.popitem(last=False)
            self._active.add(call)
            call.started = time.perf_counter()
            return call

    def _settle(self, call: _Call, has_returned: bool, value: object) -> None:
        """Records the first outcome of a call, and frees its place."""
        if call.timer:
            call.timer.cancel()
        with self._lock:
            self._active.discard(call)
            if not call.outcome and not call.is_abandoned:
                call.outcome = has_returned, value, call.seconds()
                self._mark_done(call.ticket)

    def _expire(self, call: _Call) -> None:
        self._settle(call, False, TimeoutError(f"the tool did not answer within {call.timeout:g} seconds"))
        call.is_abandoned = True
        self._interrupt(call)
        self._fill()

    def _interrupt(self, call: _Call) -> None:
        if task := call.task:
            with contextlib.suppress(RuntimeError):  # The loop is closed.
                task.get_loop().call_soon_threadsafe(task.cancel)

    def _work(self, call: _Call | None) -> None:
        threading.current_thread().interpretthis_level = self._level  # type: ignore[attr-defined]
        while call:
            try:
                value = call.context.run(call.invoke)
                if inspect.isawaitable(value):
                    call.invoke = partial(_identity, value)
                    self._hand_to_loop(call)
                    return
                self._settle(call, True, value)
            except BaseException as error:
                self._settle(call, False, error)
            call = self._fill(may_continue=True)

    def _hand_to_loop(self, call: _Call) -> None:
        from ._loops import background_loop

        loop = self._loop or background_loop(self._level)
        loop.call_soon_threadsafe(self._create_task, loop, call)

    def _create_task(self, loop: AbstractEventLoop, call: _Call) -> None:
        def ended(task: Task[None]) -> None:
            _tasks.discard(task)
            if task.cancelled():  # Before its first step, so `_await` did not see it.
                from asyncio import CancelledError

                self._settle(call, False, CancelledError())
            elif error := task.exception():  # A GeneratorExit, which `_await` must let through.
                self._settle(call, False, error)
            self._fill()

        task = call.task = loop.create_task(self._await(call), context=call.context)
        _tasks.add(task)
        task.add_done_callback(ended)
        if call.is_abandoned:
            task.cancel()

    async def _await(self, call: _Call) -> None:
        try:
            value = await call.invoke()
        except GeneratorExit:
            raise
        except BaseException as error:
            self._settle(call, False, error)
        else:
            self._settle(call, True, value)


def _identity(value: object) -> object:
    return value
