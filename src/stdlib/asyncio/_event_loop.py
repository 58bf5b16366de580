"""The event loop: callbacks that are ready, timers, and the host's tool calls."""

from heapq import heappop, heappush

from _asyncio_futures import Future, Task, in_this_context, refuse_context
from _fibers import scheduler
from _tool_calls import (
    cancel_call,
    ends_at_once,
    finish_call,
    is_async,
    is_parallel,
    is_tool_result,
    monotonic,
    note_queued,
    note_task,
    open_async_generators,
    running_loop,
    seconds_blocked,
    set_running_loop,
    start_call,
    tool_call,
    wait_for_calls,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# How far the timers' clock moves in a turn without a wait, so that busy tasks cannot keep a timer from its turn.
_BUSY_TURN_SECONDS = 1e-4

_chosen_loop: EventLoop | None = None


class Handle:
    """A call that the loop is to make."""

    __slots__ = ("_callback", "_arguments", "_when")

    def __init__(self, callback: Callable[..., object], arguments: tuple[object, ...], when: float = 0.0) -> None:
        self._callback: Callable[..., object] | None = callback
        self._arguments = arguments
        self._when = when

    def cancel(self) -> None:
        self._callback = None
        self._arguments = ()

    def cancelled(self) -> bool:
        return self._callback is None

    def when(self) -> float:
        return self._when


class EventLoop:
    """Timers follow a clock of their own that moves only while the loop waits, or the script sleeps or waits for a
    tool. So their order never depends on how fast the script computes."""

    def __init__(self) -> None:
        self._ready: list[Handle] = []
        # A heap, by the value of `_waited` at which each is due and then by the order in which they were set.
        self._timers: list[tuple[float, int, Handle]] = []
        self._timer_count = 0
        self._waited = 0.0
        self._queued_calls: list[tuple[object, Future]] = []
        self._running_calls: dict[int, tuple[object, Future]] = {}
        self._tasks: dict[Task, None] = {}
        self._current: Task | None = None
        self._unseen_failures: dict[Task, None] = {}
        # The tasks that are closing asynchronous generators.
        self._closings: dict[Task, None] = {}
        # Those that were open before there was this loop, which it must leave open.
        self._generators_of_others = open_async_generators()
        self._exception_handler: Any = None
        self._is_closed = self._is_stopping = self._is_debug = False

    def time(self) -> float:
        return monotonic()

    def is_running(self) -> bool:
        return running_loop() is self

    def is_closed(self) -> bool:
        return self._is_closed

    def close(self) -> None:
        if self.is_running():
            raise RuntimeError("Cannot close a running event loop")
        failures, self._unseen_failures = self._unseen_failures, {}
        for task in failures:
            message = "Task exception was never retrieved"
            self.call_exception_handler({"message": message, "exception": task._error, "future": task})
        self._is_closed = True
        self._ready, self._timers, self._generators_of_others = [], [], []
        self._queued_calls, self._running_calls = [], {}

    def get_debug(self) -> bool:
        return self._is_debug

    def set_debug(self, enabled: bool) -> None:
        self._is_debug = enabled

    def get_exception_handler(self) -> Any:
        return self._exception_handler

    def set_exception_handler(self, handler: Any) -> None:
        if handler is not None and not callable(handler):
            raise TypeError(f"A callable object or None is expected, got {handler!r}")
        self._exception_handler = handler

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        import _sandbox

        lines = [f"{context.get('message') or 'Unhandled exception in event loop'}\n"]
        lines += [f"{key}: {context[key]!r}\n" for key in sorted(context) if key not in ("message", "exception")]
        if context.get("exception") is not None:
            lines += _sandbox.format_exception(context["exception"])
        _sandbox.write_stderr("".join(lines))

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        if self._exception_handler is None:
            return self.default_exception_handler(context)
        try:
            self._exception_handler(self, context)
        except Exception as error:
            self.default_exception_handler({"message": "Unhandled error in exception handler", "exception": error})

    def shutdown_asyncgens(self) -> Any:
        from _asyncio_runs import close_generators

        return close_generators(self)

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:
        """There are no threads to wait for."""

    def call_soon(self, callback: Callable[..., object], *args: object, context: object = None) -> Handle:
        if self._is_closed:
            raise RuntimeError("Event loop is closed")
        refuse_context(context)
        handle = Handle(in_this_context(callback), args)
        self._ready.append(handle)
        return handle

    call_soon_threadsafe = call_soon

    def call_later(
        self, delay: float, callback: Callable[..., object], *args: object, context: object = None
    ) -> Handle:
        if self._is_closed:
            raise RuntimeError("Event loop is closed")
        refuse_context(context)
        handle = Handle(in_this_context(callback), args, self.time() + delay)
        self._timer_count += 1
        self._waited += seconds_blocked()
        heappush(self._timers, (round(self._waited + delay, 9), self._timer_count, handle))
        return handle

    def call_at(self, when: float, callback: Callable[..., object], *args: object, context: object = None) -> Handle:
        return self.call_later(when - self.time(), callback, *args, context=context)

    def create_future(self) -> Future:
        return Future(loop=self)

    def create_task(self, coro: Any, *, name: object = None, context: object = None) -> Task:
        if isinstance(coro, tool_call):
            note_task(coro)
            coro = _awaiting(coro)
        elif is_tool_result(coro):
            coro = _awaiting(coro)
        return Task(coro, loop=self, name=name, context=context)

    def run_in_executor(self, executor: Any, func: Callable[..., object], *args: object) -> Future:
        if hasattr(executor, "submit"):
            from _asyncio_threads import wrap_future

            return wrap_future(executor.submit(func, *args), loop=self)
        return self.create_task(to_thread(func, *args))

    def _take_over(self) -> EventLoop | None:
        """Become the running loop, and return the one that was."""
        if self._is_closed:
            raise RuntimeError("Event loop is closed")
        outer: EventLoop | None = running_loop()
        if outer is self:
            raise RuntimeError("This event loop is already running")
        set_running_loop(self)
        return outer

    def run_until_complete(self, future: Any) -> object:
        outer = self._take_over()
        try:
            future = as_future(future, self)
            while not future.done() and not self._is_stopping:
                self._turn()
            if not future.done():
                raise RuntimeError("Event loop stopped before Future completed.")
            # The callbacks that finishing has scheduled get their turn.
            self._run_ready()
        finally:
            self._is_stopping = False
            set_running_loop(outer)
        return future.result()

    def run_forever(self) -> None:
        outer = self._take_over()
        try:
            if self._is_stopping:
                self._run_ready()
            while not self._is_stopping:
                self._turn()
        finally:
            self._is_stopping = False
            set_running_loop(outer)

    def stop(self) -> None:
        self._is_stopping = True

    def _turn(self) -> None:
        timers, threads = self._timers, scheduler()
        has_threads = threads is not None and bool(threads.alive)
        while timers and timers[0][2]._callback is None:
            heappop(timers)
        if self._queued_calls:
            self._start_calls()
        elif not self._ready and not timers and not self._running_calls and not has_threads:
            raise RuntimeError("every task is waiting for something that can never happen")
        self._waited += seconds_blocked()
        if timers or self._running_calls or has_threads:
            seconds = 0.0 if self._ready else max(timers[0][0] - self._waited, 0.0) if timers else None
            self._wait(seconds, threads if has_threads else None)
        while timers and timers[0][0] <= self._waited:
            self._ready.append(heappop(timers)[2])
        self._run_ready()

    def _run_ready(self) -> None:
        ready, self._ready = self._ready, []
        for handle in ready:
            if handle._callback is not None:
                try:
                    handle._callback(*handle._arguments)
                except SystemExit, KeyboardInterrupt:
                    # The others still get their turn if the loop runs again, as it does to cancel its tasks.
                    self._ready[:0] = ready[ready.index(handle) + 1 :]
                    raise
                except BaseException as error:
                    self.call_exception_handler({"message": "Exception in callback", "exception": error})

    def _wait(self, seconds: float | None, threads: Any) -> None:
        started = monotonic()
        if threads is not None and seconds != 0:
            ticket = threads.wait_in_loop(self, list(self._running_calls), seconds)
        else:
            if threads is not None:
                threads.wait_until(bool, 0, True)
            ticket = wait_for_calls(list(self._running_calls), seconds) if seconds or self._running_calls else None
        if ticket is None and seconds and not self._ready:
            self._waited = self._timers[0][0]
        elif seconds == 0:
            self._waited += _BUSY_TURN_SECONDS
        else:
            self._waited += monotonic() - started
        if ticket is not None:
            self._deliver(*self._running_calls.pop(ticket))

    def _start_calls(self, *, awaited: object = None, is_patient: bool = False) -> None:
        """Starts queued calls in order, as far as they may overlap those that are running, or else waits for those."""
        while self._queued_calls:
            call, future = self._queued_calls[0]
            other = next(iter(self._running_calls.values()), None)
            has_turn = other is None or is_parallel(call) and is_parallel(other[0])
            if not (has_turn or is_patient or future.done()):
                return
            del self._queued_calls[0]
            if future.done():
                cancel_call(call)
                continue
            try:
                ticket = start_call(call)
            except Exception as error:
                future.set_exception(error)
                continue
            if ticket is None or call is awaited and ends_at_once(ticket):
                self._deliver(call, future)
            else:
                self._running_calls[ticket] = (call, future)

    def _deliver(self, call: object, future: Future) -> None:
        if future.done():
            return
        result = failure = None
        try:
            result = finish_call(call)
        except Exception as error:
            failure = error
        if self._current is None and self._is_timer_overdue():
            # A sync tool has kept the loop from a timeout, which comes first.
            self._run_due_timers()
        if future.done():
            return
        if failure is None:
            future.set_result(result)
        else:
            future.set_exception(failure)

    def _is_timer_overdue(self) -> bool:
        """Whether one is due now that the script has been blocked."""
        blocked = seconds_blocked()
        self._waited += blocked
        return bool(blocked and self._timers) and self._timers[0][0] <= self._waited

    def _run_due_timers(self) -> None:
        ready, self._ready = self._ready, []
        try:
            while self._timers and self._timers[0][0] <= self._waited:
                self._ready.append(heappop(self._timers)[2])
            self._run_ready()
        finally:
            self._ready[:0] = ready

    def _future_of_call(self, call: object) -> Future:
        note_queued(call)
        future = _CallFuture(loop=self)
        self._queued_calls.append((call, future))
        return future


class _CallFuture(Future):
    """The result of a tool call. Cancelling it stops the call if that is running."""

    def cancel(self, msg: object = None) -> bool:
        running = self._loop._running_calls
        for ticket in [ticket for ticket, (_, future) in running.items() if future is self]:
            cancel_call(running.pop(ticket)[0])
        return super().cancel(msg)


async def _awaiting(awaitable: Any) -> object:
    return await awaitable


async def to_thread(func: Callable[..., object], /, *args: object, **kwargs: object) -> object:
    """A tool overlaps others as it would anywhere. Another function gets a thread only if the script has threads."""
    if type(func).__name__ == "tool":
        # Only here is the tool's call an awaitable.
        return await func(*args, **kwargs)  # type: ignore[misc]
    return await _outcome_of(func, args, kwargs)


def _outcome_of(func: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]) -> Future:
    """Calls the function now. If it blocks past a timeout, the timeout comes first, as it would beside a thread."""
    loop = get_running_loop()
    if scheduler() is not None:
        from _asyncio_threads import in_new_thread

        return in_new_thread(loop, func, args, kwargs)
    outcome = loop.create_future()
    try:
        outcome.set_result(func(*args, **kwargs))
    except Exception as error:
        outcome.set_exception(error)
    if not loop._is_timer_overdue():
        return outcome
    return loop.create_task(_awaiting(outcome))


_sample = _awaiting(None)
_COROUTINE = type(_sample)
_sample.close()


def is_coroutine(value: object) -> bool:
    return type(value) is _COROUTINE or isinstance(value, tool_call)


def get_running_loop() -> EventLoop:
    loop: EventLoop | None = running_loop()
    if loop is None:
        raise RuntimeError("no running event loop")
    return loop


def set_event_loop(loop: EventLoop | None) -> None:
    global _chosen_loop
    _chosen_loop = loop


def get_event_loop() -> EventLoop:
    loop: EventLoop | None = running_loop() or _chosen_loop
    if loop is None:
        raise RuntimeError("There is no current event loop in thread 'MainThread'.")
    return loop


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    return coro_or_future if isinstance(coro_or_future, Future) else as_future(coro_or_future, loop or get_event_loop())


def as_future(value: Any, loop: EventLoop) -> Any:
    if isinstance(value, Future):
        return value
    if isinstance(value, tool_call):
        return loop.create_task(value) if is_async(value) else loop._future_of_call(value)
    if type(value) is _COROUTINE:
        return Task(value, loop=loop)
    if hasattr(type(value), "__await__") or is_tool_result(value):
        return Task(_awaiting(value), loop=loop)
    raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")


def await_call(call: object) -> Any:
    """The engine's `__await__` for a tool call."""
    loop = get_running_loop()
    future = loop._future_of_call(call)
    if is_async(call):
        # As a coroutine does, it starts at the `await`, and lets other tasks run only if it has to wait.
        loop._start_calls(awaited=call)
    return future.__await__()


def start_queued_calls() -> None:
    """For the engine, before a plain call of a tool."""
    get_running_loop()._start_calls(is_patient=True)


def _saved_state() -> Any:
    return _chosen_loop


def _restore_state(state: Any) -> None:
    set_event_loop(state)
