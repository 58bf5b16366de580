"""Queues that threads can wait on."""

from collections import deque
from heapq import heappop, heappush

import _threads
from _structure import generic_alias
from _thread_locks import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Empty", "Full", "LifoQueue", "PriorityQueue", "Queue", "ShutDown", "SimpleQueue"]


class Empty(Exception):
    __module__ = "_queue"


class Full(Exception):
    pass


class ShutDown(Exception):
    pass


def _wait(test: Any, block: bool, timeout: float | None) -> None:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    if block:
        _threads.wait_until(test, timeout)
    elif not test():
        _threads.let_others_run()


class Queue:
    queue: Any

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks, self.is_shutdown = maxsize, 0, False
        # For scripts that hold it while they change `queue`. The methods need none, since threads take turns.
        self.mutex = Lock()
        self._init(maxsize)

    def _init(self, maxsize: int) -> None:
        self.queue = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def _can_put(self) -> bool:
        return self.is_shutdown or not 0 < self.maxsize <= self._qsize()

    def _can_get(self) -> bool:
        return self.is_shutdown or self._qsize() > 0

    def _is_finished(self) -> bool:
        return not self.unfinished_tasks

    def qsize(self) -> int:
        if _threads.alive:
            _threads.let_others_run()
        return self._qsize()

    def empty(self) -> bool:
        return not self.qsize()

    def full(self) -> bool:
        return 0 < self.maxsize <= self.qsize()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        if self.maxsize > 0:
            _wait(self._can_put, block, timeout)
            if not self._can_put():
                raise Full
        if self.is_shutdown:
            raise ShutDown
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if timeout is not None or not self._qsize():
            _wait(self._can_get, block, timeout)
            if not self._qsize():
                raise ShutDown if self.is_shutdown else Empty
        return self._get()

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)

    def task_done(self) -> None:
        if self.unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        _threads.wait_until(self._is_finished)

    def shutdown(self, immediate: bool = False) -> None:
        self.is_shutdown = True
        while immediate and self._qsize():
            self._get()
            self.unfinished_tasks = max(self.unfinished_tasks - 1, 0)

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)


class PriorityQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)


class LifoQueue(Queue):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class SimpleQueue:
    __module__ = "_queue"

    def __init__(self) -> None:
        self._inner = Queue()

    def qsize(self) -> int:
        return self._inner.qsize()

    def empty(self) -> bool:
        return self._inner.empty()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        self._inner.put(item)

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        return self._inner.get(block, timeout)

    def put_nowait(self, item: Any) -> None:
        self._inner.put(item)

    def get_nowait(self) -> Any:
        return self._inner.get(False)

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)
