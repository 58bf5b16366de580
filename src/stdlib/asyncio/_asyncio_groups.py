"""The context managers that cancel their own task: `timeout` and `TaskGroup`."""

from _asyncio_futures import CancelledError
from _event_loop import get_running_loop

__all__ = ["TaskGroup", "Timeout", "timeout", "timeout_at"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Timeout:
    """Cancels the task that is inside it when its time is up, and turns that into a TimeoutError."""

    def __init__(self, when: float | None) -> None:
        self._when = when
        # From `timeout`. Using it rather than `_when` keeps the order of timers independent of the real clock.
        self._delay: float | None = None
        self._state = "created"
        self._task: Any = None
        self._timer: Any = None
        self._earlier_requests = 0

    def __repr__(self) -> str:
        return f"<Timeout [{self._state}]>"

    def when(self) -> float | None:
        return self._when

    def expired(self) -> bool:
        return self._state in ("expiring", "expired")

    def reschedule(self, when: float | None) -> None:
        if self._state == "created":
            raise RuntimeError("Timeout has not been entered")
        if self._state != "active":
            raise RuntimeError(f"Cannot change state of {self._state} Timeout")
        self._when = when
        self._arm(None if when is None else when - get_running_loop().time())

    def _arm(self, delay: float | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if delay is not None:
            loop = get_running_loop()
            self._timer = loop.call_later(delay, self._expire) if delay > 0 else loop.call_soon(self._expire)

    def _expire(self) -> None:
        self._state = "expiring"
        self._task.cancel()

    async def __aenter__(self) -> Timeout:
        if self._state != "created":
            raise RuntimeError("Timeout has already been entered")
        self._task = get_running_loop()._current
        self._earlier_requests = self._task.cancelling()
        self._state = "active"
        if self._delay is None:
            self.reschedule(self._when)
        else:
            self._arm(self._delay)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._arm(None)
        if self._state != "expiring":
            self._state = "finished"
            return
        self._state = "expired"
        if self._task.uncancel() <= self._earlier_requests and isinstance(error, CancelledError):
            raise TimeoutError from error


def timeout(delay: float | None) -> Timeout:
    limit = Timeout(None if delay is None else get_running_loop().time() + delay)
    limit._delay = delay
    return limit


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


class TaskGroup:
    """Waits for its tasks on exit. If one fails, it cancels the others and the task that is inside it."""

    def __init__(self) -> None:
        self._parent: Any = None
        self._tasks: dict[Any, None] = {}
        self._errors: list[BaseException] = []
        self._emptied: Any = None
        self._is_exiting = False
        self._is_aborting = False
        self._cancelled_parent = False

    def __repr__(self) -> str:
        state = " cancelling" if self._is_aborting else " entered" if self._parent else ""
        return f"<TaskGroup{f' tasks={len(self._tasks)}' if self._tasks else ''}{state}>"

    async def __aenter__(self) -> TaskGroup:
        if self._parent is not None:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        self._parent = get_running_loop()._current
        return self

    def create_task(self, coro: Any, *, name: object = None, context: object = None) -> Any:
        for is_refused, reason in (
            (self._parent is None, "has not been entered"),
            (self._is_exiting and not self._tasks, "is finished"),
            (self._is_aborting, "is shutting down"),
        ):
            if is_refused:
                raise RuntimeError(f"TaskGroup {self!r} {reason}")
        task = self._parent.get_loop().create_task(coro, name=name, context=context)
        self._tasks[task] = None
        task.add_done_callback(self._task_done)
        return task

    def _abort(self) -> None:
        if not self._is_aborting:
            self._is_aborting = True
            for task in self._tasks:
                task.cancel()

    def _task_done(self, task: Any) -> None:
        del self._tasks[task]
        if not self._tasks and self._emptied is not None and not self._emptied.done():
            self._emptied.set_result(None)
        if task.cancelled() or task.exception() is None:
            return
        self._errors.append(task.exception())
        if not self._is_aborting and not self._is_exiting:
            self._cancelled_parent = self._parent.cancel()
        self._abort()

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._is_exiting = True
        cancellation = error if isinstance(error, CancelledError) else None
        if error is not None:
            self._abort()
        while self._tasks:
            self._emptied = self._parent.get_loop().create_future()
            try:
                await self._emptied
            except CancelledError as cancelled:
                cancellation = cancelled
                self._abort()
        if self._cancelled_parent and self._parent.uncancel() == 0:
            cancellation = None
        if error is not None and not isinstance(error, CancelledError):
            self._errors.append(error)
        for failure in self._errors:
            if isinstance(failure, (SystemExit, KeyboardInterrupt)):
                raise failure
        if self._errors:
            # A cancellation from outside must not be lost behind the errors.
            if self._parent.cancelling():
                self._parent.uncancel()
                self._parent.cancel()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", self._errors) from None
        if cancellation is not None:
            raise cancellation
