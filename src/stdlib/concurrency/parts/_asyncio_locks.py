"""Locks, events and queues: tasks waiting in line."""

from _collections import deque  # type: ignore[import-not-found]
from heapq import heappop, heappush

from _event_loop import get_running_loop

__name__ = "asyncio"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Line:
    """Tasks that wait for their turn, first come first served."""

    def __init__(self) -> None:
        self._waiting = deque()

    async def wait(self, pass_on: Callable[[], object]) -> None:
        """`pass_on` is called if the task is cancelled after its turn has come."""
        turn = get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            await turn
        except BaseException:
            if not turn.cancel() and not turn.cancelled():
                pass_on()
            raise

    def wake(self) -> bool:
        while self._waiting:
            turn = self._waiting.popleft()
            if not turn.done():
                turn.set_result(None)
                return True
        return False

    def wake_all(self) -> None:
        while self.wake():
            pass


class _Guard:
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
        self._line = _Line()

    def locked(self) -> bool:
        return self._value == 0

    async def acquire(self) -> bool:
        if self._value:
            self._value -= 1
        else:
            await self._line.wait(self.release)
        return True

    def release(self) -> None:
        # A waiting task is handed the place directly, so that no newcomer can take it.
        if not self._line.wake():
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
        self._place = Semaphore()

    def locked(self) -> bool:
        return self._place.locked()

    async def acquire(self) -> bool:
        return await self._place.acquire()

    def release(self) -> None:
        if not self.locked():
            raise RuntimeError("Lock is not acquired.")
        self._place.release()


class Event:
    def __init__(self) -> None:
        self._is_set = False
        self._line = _Line()

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        self._line.wake_all()

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await self._line.wait(self.is_set)
        return True


class Condition(_Guard):
    def __init__(self, lock: Lock | None = None) -> None:
        lock = Lock() if lock is None else lock
        self.locked, self.acquire, self.release = lock.locked, lock.acquire, lock.release
        self._line = _Line()

    async def wait(self) -> bool:
        if not self.locked():
            raise RuntimeError("cannot wait on un-acquired lock")
        self.release()
        try:
            await self._line.wait(self._line.wake)
        finally:
            await self.acquire()
        return True

    async def wait_for(self, predicate: Callable[[], object]) -> object:
        while not (answer := predicate()):
            await self.wait()
        return answer

    def notify(self, n: int = 1) -> None:
        if not self.locked():
            raise RuntimeError("cannot notify on un-acquired lock")
        while n > 0 and self._line.wake():
            n -= 1

    def notify_all(self) -> None:
        self.notify(len(self._line._waiting))


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


class QueueShutDown(Exception):
    pass


class Queue:
    def __init__(self, maxsize: int = 0) -> None:
        self._maxsize = maxsize
        self._items = self._new_store()
        self._getters, self._putters = _Line(), _Line()
        self._unfinished = 0
        self._idle = Event()
        self._idle.set()
        self._is_shut_down = False

    def __class_getitem__(cls, item: object) -> object:
        import types

        return types.GenericAlias(cls, item)

    def _new_store(self) -> Any:
        return deque()

    def _store(self, item: object) -> None:
        self._items.append(item)

    def _take(self) -> Any:
        return self._items.popleft()

    @property
    def maxsize(self) -> int:
        return self._maxsize

    def qsize(self) -> int:
        return len(self._items)

    def empty(self) -> bool:
        return not self._items

    def full(self) -> bool:
        return 0 < self._maxsize <= len(self._items)

    def put_nowait(self, item: object) -> None:
        if self._is_shut_down:
            raise QueueShutDown
        if self.full():
            raise QueueFull
        self._store(item)
        self._unfinished += 1
        self._idle.clear()
        self._getters.wake()

    def get_nowait(self) -> Any:
        if not self._items:
            raise QueueShutDown if self._is_shut_down else QueueEmpty
        item = self._take()
        self._putters.wake()
        return item

    async def put(self, item: object) -> None:
        while self.full() and not self._is_shut_down:
            await self._putters.wait(self._putters.wake)
        self.put_nowait(item)

    async def get(self) -> Any:
        while not self._items and not self._is_shut_down:
            await self._getters.wait(self._getters.wake)
        return self.get_nowait()

    def task_done(self) -> None:
        if self._unfinished <= 0:
            raise ValueError("task_done() called too many times")
        self._unfinished -= 1
        if not self._unfinished:
            self._idle.set()

    async def join(self) -> None:
        await self._idle.wait()

    def shutdown(self, immediate: bool = False) -> None:
        self._is_shut_down = True
        while immediate and self._items:
            self._take()
            if self._unfinished:
                self.task_done()
        self._getters.wake_all()
        self._putters.wake_all()


class LifoQueue(Queue):
    def _take(self) -> Any:
        return self._items.pop()


class PriorityQueue(Queue):
    def _new_store(self) -> Any:
        return []

    def _store(self, item: Any) -> None:
        heappush(self._items, item)

    def _take(self) -> Any:
        return heappop(self._items)


EXPORTS = {
    item.__name__: item
    for item in (
        BoundedSemaphore,
        Condition,
        Event,
        LifoQueue,
        Lock,
        PriorityQueue,
        Queue,
        QueueEmpty,
        QueueFull,
        QueueShutDown,
        Semaphore,
    )
}
