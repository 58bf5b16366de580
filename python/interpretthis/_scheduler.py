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

from ._alarms import Alarm
from ._threads import this_thread

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop, Task

    from ._tool import Tool
    from ._workers import Workers

# Added to a ticket, it tells the engine that the call has not ended in its first step.
_SUSPENDED = 1 << 63

# A sync call that is cancelled, and has no timeout, is overdue after this long.
_CANCELLED_SECONDS = 10.0

# An event loop holds its tasks only weakly.
_tasks: set[Task[None]] = set()


class _Call:
    def __init__(
        self, scheduler: Scheduler, ticket: int, timeout: float | None, invoke: Callable[[], Any], is_async: bool
    ) -> None:
        self.scheduler = scheduler
        self.ticket = ticket
        self.timeout = timeout
        self.invoke = invoke
        self.is_async = is_async
        self.awaitable: Awaitable[Any] | None = None
        self.context = contextvars.copy_context()
        self.started: float | None = None
        self.alarm: Alarm | None = None
        self.task: Task[None] | None = None
        self.is_abandoned = False
        # Whether the engine has yet to hear how the first step went.
        self.is_in_first_step = False
        # Whether it returned, what it returned or raised, and the seconds that it took.
        self.outcome: tuple[bool, object, float] | None = None

    def seconds(self) -> float:
        return 0.0 if self.started is None else time.perf_counter() - self.started

    def awaiting(self, awaitable: Awaitable[Any]) -> _Call:
        """Goes on with what a plain function has returned."""
        self.awaitable, self.invoke = awaitable, lambda: awaitable
        return self

    def drop(self) -> None:
        """For a call that will never start. Its coroutine would warn that it was never awaited."""
        if inspect.iscoroutine(self.awaitable):
            self.awaitable.close()

    def work(self) -> Callable[[], None]:
        return self.scheduler._work(self)

    def refuse(self, error: RuntimeError) -> None:
        self.scheduler._conclude(self, False, error)


class Scheduler:
    """Its public methods are for the run's thread. `mark_done` is called with each ticket that is done.

    A call takes one of the run's `limit` places, and a sync call also takes one of the interpreter's `workers`. One
    that is overdue gives up the first and keeps the second, so that stuck threads do not hold up coroutines.
    """

    def __init__(
        self,
        mark_done: Callable[[int], None],
        limit: int,
        loop: AbstractEventLoop | None,
        workers: Workers,
    ) -> None:
        self._mark_done = mark_done
        self._limit = limit
        self._loop = loop
        self._workers = workers
        self._workers.begin_run(limit)
        self._level = this_thread.level
        self._lock = threading.Lock()
        self._calls: dict[int, _Call] = {}
        self._queued: OrderedDict[int, _Call] = OrderedDict()
        self._active: set[_Call] = set()

    def start(self, ticket: int, tool: Tool, positional: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self._submit(
            _Call(self, ticket, tool.timeout, partial(tool._function, *positional, **keywords), tool._is_async)
        )

    def adopt(self, ticket: int, tool: Tool, awaitable: Awaitable[Any]) -> None:
        """Takes over a call of a plain function that has returned something to await."""
        self._submit(_Call(self, ticket, tool.timeout, _do_nothing, True).awaiting(awaitable))

    def await_hook(self, ticket: int, awaitable: Awaitable[Any]) -> None:
        """Awaits the answer of the approver or the guard, which need not wait for a place among the tools."""
        call = self._calls[ticket] = _Call(self, ticket, None, _do_nothing, True).awaiting(awaitable)
        try:
            self._hand_to_loop(call)
        except RuntimeError as error:  # The loop is closed.
            self._settle(call, False, error)

    def withdraw(self, ticket: int) -> tuple[bool | None, object, float]:
        """The outcome of a call. One that is not done is cancelled, and has None for whether it returned."""
        with self._lock:
            call = self._calls.pop(ticket)
            call.is_abandoned = True
            # The call lets go of it, since a traceback leads back to the call.
            outcome, call.outcome = call.outcome, None
            if outcome:
                return outcome
            if self._queued.pop(ticket, None):
                call.drop()
            if call in self._active and not call.is_async and call.timeout is None:
                with contextlib.suppress(RuntimeError):  # There are too many threads.
                    call.alarm = Alarm(_CANCELLED_SECONDS, partial(self._expire, call))
        if self._workers.recall(call):
            self._conclude(call, False, None)
        # It keeps its place until it really ends, or is overdue.
        self._interrupt(call)
        return None, None, call.seconds()

    def _submit(self, call: _Call) -> None:
        call.is_in_first_step = True
        with self._lock:
            self._calls[call.ticket] = self._queued[call.ticket] = call
            must_wait = not call.is_async or len(self._active) + len(self._queued) > self._limit
        if must_wait:
            self._note_suspension(call)
        self._fill()

    def _note_suspension(self, call: _Call) -> None:
        with self._lock:
            if call.is_in_first_step and not call.outcome and not call.is_abandoned:
                self._mark_done(call.ticket | _SUSPENDED)
            call.is_in_first_step = False

    def _fill(self) -> None:
        """Starts queued calls while there is room."""
        while self._queued and (call := self._next()):
            try:
                if call.is_async:
                    self._start_clock(call)
                    self._hand_to_loop(call)
                else:
                    self._workers.submit(call)
            except RuntimeError as error:  # There are too many threads, or the loop is closed.
                self._settle(call, False, error)

    def _next(self) -> _Call | None:
        with self._lock:
            if not self._queued or len(self._active) >= self._limit:
                return None
            _, call = self._queued.popitem(last=False)
            self._active.add(call)
            return call

    def _start_clock(self, call: _Call) -> None:
        call.started = time.perf_counter()
        if call.timeout is not None:
            call.alarm = Alarm(call.timeout, partial(self._expire, call))

    def _settle(self, call: _Call, has_returned: bool, value: object) -> None:
        """Records the first outcome of a call, and frees its place."""
        with self._lock:
            self._active.discard(call)
            alarm, call.alarm = call.alarm, None
            if not call.outcome and not call.is_abandoned:
                call.outcome = has_returned, value, call.seconds()
                self._mark_done(call.ticket)
        if alarm:
            alarm.cancel()

    def _conclude(self, call: _Call, has_returned: bool, value: object) -> None:
        self._settle(call, has_returned, value)
        self._fill()

    def _expire(self, call: _Call) -> None:
        self._workers.note_overdue(call)
        self._settle(call, False, TimeoutError(f"the tool did not answer within {call.timeout or 0:g} seconds"))
        call.is_abandoned = True
        self._interrupt(call)
        self._fill()

    def _interrupt(self, call: _Call) -> None:
        if task := call.task:
            with contextlib.suppress(RuntimeError):  # The loop is closed.
                task.get_loop().call_soon_threadsafe(task.cancel)

    def _work(self, call: _Call) -> Callable[[], None]:
        """Makes a sync call, on a worker's thread. See `Job.work`."""
        if call.is_abandoned or call.outcome:
            return partial(self._conclude, call, False, None)
        this_thread.level = self._level
        try:
            self._start_clock(call)
            value = call.context.run(call.invoke)
            if inspect.isawaitable(value):
                self._hand_to_loop(call.awaiting(value))
                return _do_nothing
        except BaseException as error:
            return partial(self._conclude, call, False, error)
        return partial(self._conclude, call, True, value)

    def _hand_to_loop(self, call: _Call) -> None:
        if self._loop is None:
            from ._loops import background_loop

            self._loop = background_loop(self._level)
        self._loop.call_soon_threadsafe(self._create_task, self._loop, call)

    def _create_task(self, loop: AbstractEventLoop, call: _Call) -> None:
        def ended(task: Task[None]) -> None:
            _tasks.discard(task)
            call.task = None
            if task.cancelled():  # Before its first step, so `_await` did not see it.
                from asyncio import CancelledError

                call.drop()
                self._settle(call, False, CancelledError())
            elif error := task.exception():  # A GeneratorExit, which `_await` must let through.
                self._settle(call, False, error)
            self._fill()

        task = call.task = loop.create_task(self._await(call), context=call.context)
        _tasks.add(task)
        task.add_done_callback(ended)
        if call.is_abandoned:
            task.cancel()
        elif call.is_in_first_step:
            loop.call_soon(self._note_suspension, call)

    async def _await(self, call: _Call) -> None:
        try:
            value = await call.invoke()
        except GeneratorExit:
            raise
        except BaseException as error:
            self._settle(call, False, error)
        else:
            self._settle(call, True, value)


def _do_nothing() -> None:
    pass
