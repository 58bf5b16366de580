"""Pools of threads. Their calls of parallel tools overlap, and so do their sleeps."""

from collections import deque
from itertools import islice
from threading import Thread

import _threads
from _futures import (
    ALL_COMPLETED,
    FIRST_COMPLETED,
    FIRST_EXCEPTION,
    CancelledError,
    Future,
    InvalidStateError,
    as_completed,
    deadline_after,
    time_until,
    wait,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = [
    "ALL_COMPLETED", "BrokenExecutor", "CancelledError", "Executor", "FIRST_COMPLETED", "FIRST_EXCEPTION", "Future",
    "InvalidStateError", "ProcessPoolExecutor", "ThreadPoolExecutor", "TimeoutError", "as_completed", "wait",
]  # fmt: skip

_DEFAULT_WORKERS = 32
_BROKEN = "A thread initializer failed, the thread pool is not usable anymore"
_pools = 0


def __getattr__(name: str) -> object:
    return TimeoutError


class BrokenExecutor(RuntimeError):
    pass


class _Results:
    """What `map` gives. The calls that are left are cancelled once one has failed."""

    def __init__(self, pool: Executor, function: Any, calls: Any, timeout: float | None, ahead: int | None) -> None:
        """It makes `ahead` of the calls at once, and then another for each result. None stands for all."""
        self.pool, self.function, self.calls, self.deadline = pool, function, calls, deadline_after(timeout)
        self.futures = deque([pool.submit(function, *args) for args in islice(calls, ahead)])
        if ahead is None:
            self.calls = ()

    def __iter__(self) -> _Results:
        return self

    def __next__(self) -> Any:
        if not self.futures:
            raise StopIteration
        try:
            for args in islice(self.calls, 1):
                self.futures.append(self.pool.submit(self.function, *args))
            self.futures[0].result(time_until(self.deadline))
        except BaseException:
            self.close()
            raise
        return self.futures.popleft().result()

    def close(self) -> None:
        while self.futures:
            self.futures.pop().cancel()


class Executor:
    def submit(self, fn: Callable[..., object], /, *args: Any, **kwargs: Any) -> Future:
        raise NotImplementedError

    def map(
        self,
        fn: Callable[..., object],
        *iterables: Iterable[Any],
        timeout: float | None = None,
        chunksize: int = 1,
        buffersize: int | None = None,
    ) -> _Results:
        if buffersize is not None and not isinstance(buffersize, int):
            raise TypeError("buffersize must be an integer or None")
        if buffersize is not None and buffersize < 1:
            raise ValueError("buffersize must be None or > 0")
        return _Results(self, fn, zip(*iterables, strict=False), timeout, buffersize)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown(wait=True)


class ThreadPoolExecutor(Executor):
    """A worker ends when it finds nothing to do, so that a pool can be kept from one run to the next."""

    _is_broken = False

    def __init__(
        self, max_workers: int | None = None, thread_name_prefix: str = "", initializer: Any = None, initargs: Any = ()
    ) -> None:
        global _pools
        if max_workers is not None and max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        if initializer is not None and not callable(initializer):
            raise TypeError("initializer must be a callable")
        self._max_workers = _DEFAULT_WORKERS if max_workers is None else max_workers
        self._prefix = thread_name_prefix or f"ThreadPoolExecutor-{_pools}"
        _pools += not thread_name_prefix
        self._initializer, self._is_shut_down = initializer and (initializer, initargs), False
        self._jobs: deque[Any] = deque()
        # Each keeps its ident, and so its thread-local values, when it is started again.
        self._workers: list[Thread] = []

    def submit(self, fn: Callable[..., object], /, *args: Any, **kwargs: Any) -> Future:
        if self._is_broken:
            raise BrokenExecutor(_BROKEN)
        if self._is_shut_down:
            raise RuntimeError("cannot schedule new futures after shutdown")
        future = Future()
        self._jobs.append((future, fn, args, kwargs))
        idle: Any = [worker for worker in self._workers if worker.ident not in _threads.alive]
        if idle:
            _threads.start(idle[0].ident, _go_on, idle[0], False)
        elif len(self._workers) < self._max_workers:
            name = f"{self._prefix}_{len(self._workers)}"
            self._workers.append(Thread(target=_begin, args=(self,), name=name, daemon=False))
            self._workers[-1].start()
        return future

    def _initialize(self) -> None:
        if self._initializer:
            function, args = self._initializer
            try:
                function(*args)
            except BaseException:
                self._is_broken = True
                while self._jobs:
                    self._jobs.popleft()[0].set_exception(BrokenExecutor(_BROKEN))
                raise

    def _work_off(self) -> None:
        while self._jobs:
            future, function, args, kwargs = self._jobs.popleft()
            if future.set_running_or_notify_cancel():
                try:
                    result = function(*args, **kwargs)
                except BaseException as error:
                    future.set_exception(error)
                else:
                    future.set_result(result)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._is_shut_down = True
        while cancel_futures and self._jobs:
            self._jobs.popleft()[0].cancel()
        for worker in self._workers if wait else ():
            worker.join()


def _begin(pool: ThreadPoolExecutor) -> None:
    pool._initialize()
    pool._work_off()


def _go_on(worker: Any) -> None:
    worker._args[0]._work_off()


class ProcessPoolExecutor(Executor):
    def __init__(self, *args: object, **kwargs: object) -> None:
        from _sandbox import unsupported

        unsupported("threads", "there are no processes; use ThreadPoolExecutor, or a plain loop")


def _saved_state() -> int:
    return _pools


def _restore_state(pools: int) -> None:
    global _pools
    _pools = pools
