"""Locks, events and conditions.

Each keeps a line of futures, one for each task that waits. A cancelled one stays there until it reaches the front.
"""

from _collections import deque  # type: ignore[import-not-found]

from _asyncio_futures import CancelledError, Future
from _event_loop import get_running_loop

__all__ = ["BoundedSemaphore", "Condition", "Event", "Lock", "Semaphore"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def join_line(line: deque[Future]) -> Future:
    turn = get_running_loop().create_future()
    line.append(turn)
    return turn


def gives_up_turn(turn: Future) -> bool:
    """Leave the line. Returns whether the turn had come already, and so must be passed on."""
    return not turn.cancel() and not turn.cancelled()


def wake_first(line: deque[Future]) -> bool:
    """Returns whether any task was waiting."""
    while line:
        turn = line.popleft()
        if not turn.done():
            turn.set_result(None)
            return True
    return False


def wake_all(line: deque[Future]) -> None:
    while wake_first(line):
        pass


class _Guard:
    """`async with` for anything that has `acquire` and `release`."""

    acquire: Any
    release: Any

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: object) -> None:
        self.release()


class Semaphore(_Guard):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value = value
        self._waiters = deque()

    def locked(self) -> bool:
        return self._value == 0

    async def acquire(self) -> bool:
        if self._value:
            self._value -= 1
            return True
        turn = join_line(self._waiters)
        try:
            await turn
        except BaseException:
            if gives_up_turn(turn):
                Semaphore.release(self)
            raise
        return True

    def release(self) -> None:
        # A waiting task is handed the place directly, so that no newcomer can take it.
        if not wake_first(self._waiters):
            self._value += 1


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._bound = value

    def release(self) -> None:
        if self._value >= self._bound:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Lock(_Guard):
    def __init__(self) -> None:
        # It is "promised" to a task that has been woken and has not run yet.
        self._state = "free"
        self._waiters = deque()

    def locked(self) -> bool:
        return self._state == "held"

    async def acquire(self) -> bool:
        if self._state != "free":
            turn = join_line(self._waiters)
            try:
                await turn
            except BaseException:
                if gives_up_turn(turn):
                    self._pass_on()
                raise
        self._state = "held"
        return True

    def release(self) -> None:
        if self._state != "held":
            raise RuntimeError("Lock is not acquired.")
        self._pass_on()

    def _pass_on(self) -> None:
        self._state = "promised" if wake_first(self._waiters) else "free"


class Event:
    def __init__(self) -> None:
        self._is_set = False
        self._waiters = deque()

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        wake_all(self._waiters)

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await join_line(self._waiters)
        return True


class Condition(_Guard):
    def __init__(self, lock: Lock | None = None) -> None:
        lock = Lock() if lock is None else lock
        self.locked, self.acquire, self.release = lock.locked, lock.acquire, lock.release
        self._waiters = deque()

    async def wait(self) -> bool:
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        self.release()
        turn = join_line(self._waiters)
        cancellation = None
        try:
            await turn
        except CancelledError as error:
            cancellation = error
        # The caller will release the lock, so it must have it again even if it is cancelled.
        while True:
            try:
                await self.acquire()
                break
            except CancelledError as error:
                cancellation = error
        if cancellation is None:
            return True
        if gives_up_turn(turn):
            wake_first(self._waiters)
        raise cancellation

    async def wait_for(self, predicate: Callable[[], object]) -> object:
        while not (answer := predicate()):
            await self.wait()
        return answer

    def notify(self, n: int = 1) -> None:
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        while n > 0 and wake_first(self._waiters):
            n -= 1

    def notify_all(self) -> None:
        self.notify(len(self._waiters))
