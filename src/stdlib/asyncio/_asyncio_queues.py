"""Queues between tasks."""

from _collections import deque  # type: ignore[import-not-found]
from heapq import heappop, heappush

from _asyncio_locks import gives_up_turn, join_line, wake_all, wake_first
from _structure import generic_alias

__all__ = ["LifoQueue", "PriorityQueue", "Queue", "QueueEmpty", "QueueFull", "QueueShutDown"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class QueueEmpty(Exception):
    __module__ = "asyncio.queues"


class QueueFull(Exception):
    __module__ = "asyncio.queues"


class QueueShutDown(Exception):
    __module__ = "asyncio.queues"


class Queue:
    """First in, first out. As in CPython, a subclass changes that through `_init`, `_put` and `_get`."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, maxsize: int = 0) -> None:
        self._maxsize = maxsize
        self._getters, self._putters, self._joiners = deque(), deque(), deque()
        self._unfinished_tasks = 0
        self._is_shut_down = False
        self._init(maxsize)

    def _init(self, maxsize: int) -> None:
        self._queue = deque()

    def _put(self, item: object) -> None:
        self._queue.append(item)

    def _get(self) -> Any:
        return self._queue.popleft()

    def _contents(self) -> str:
        text = f"maxsize={self._maxsize!r}"
        if getattr(self, "_queue", None):
            text += f" _queue={list(self._queue)!r}"
        for name, line in ("_getters", self._getters), ("_putters", self._putters):
            if waiting := sum([not turn.done() for turn in line]):
                text += f" {name}[{waiting}]"
        if self._unfinished_tasks:
            text += f" tasks={self._unfinished_tasks}"
        return text + " shutdown" * self._is_shut_down

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x} {self._contents()}>"

    def __str__(self) -> str:
        return f"<{type(self).__name__} {self._contents()}>"

    @property
    def maxsize(self) -> int:
        return self._maxsize

    def qsize(self) -> int:
        return len(self._queue)

    def empty(self) -> bool:
        return not self._queue

    def full(self) -> bool:
        return 0 < self._maxsize <= self.qsize()

    def put_nowait(self, item: object) -> None:
        if self._is_shut_down:
            raise QueueShutDown
        if self.full():
            raise QueueFull
        self._put(item)
        self._unfinished_tasks += 1
        wake_first(self._getters)

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueShutDown if self._is_shut_down else QueueEmpty
        item = self._get()
        wake_first(self._putters)
        return item

    async def put(self, item: object) -> None:
        while self.full() and not self._is_shut_down:
            turn = join_line(self._putters)
            try:
                await turn
            except BaseException:
                if gives_up_turn(turn):
                    wake_first(self._putters)
                raise
        self.put_nowait(item)

    async def get(self) -> Any:
        while self.empty() and not self._is_shut_down:
            turn = join_line(self._getters)
            try:
                await turn
            except BaseException:
                if gives_up_turn(turn):
                    wake_first(self._getters)
                raise
        return self.get_nowait()

    def task_done(self) -> None:
        if self._unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self._unfinished_tasks -= 1
        if not self._unfinished_tasks:
            wake_all(self._joiners)

    async def join(self) -> None:
        if self._unfinished_tasks:
            await join_line(self._joiners)

    def shutdown(self, immediate: bool = False) -> None:
        self._is_shut_down = True
        while immediate and not self.empty():
            self._get()
            if self._unfinished_tasks:
                self.task_done()
        wake_all(self._getters)
        wake_all(self._putters)


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _get(self) -> Any:
        return self._queue.pop()


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _put(self, item: Any) -> None:
        heappush(self._queue, item)

    def _get(self) -> Any:
        return heappop(self._queue)
