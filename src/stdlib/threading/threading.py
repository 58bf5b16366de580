"""Threads that take turns. One runs until it sleeps, waits for another, or calls a parallel tool."""

from collections import namedtuple

import _sandbox
import _threads
from _refusals import read_only, store
from _thread_locks import (
    TIMEOUT_MAX,
    Barrier,
    BoundedSemaphore,
    BrokenBarrierError,
    Condition,
    Event,
    Lock,
    RLock,
    Semaphore,
    local,
)
from _threads import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "Barrier", "BoundedSemaphore", "BrokenBarrierError", "Condition", "Event", "ExceptHookArgs", "Lock", "RLock",
    "Semaphore", "TIMEOUT_MAX", "Thread", "ThreadError", "Timer", "active_count", "current_thread", "enumerate",
    "__excepthook__", "excepthook", "get_ident", "get_native_id", "local", "main_thread", "stack_size",
]  # fmt: skip

ThreadError, get_native_id = RuntimeError, get_ident
ExceptHookArgs = namedtuple("ExceptHookArgs", "exc_type exc_value exc_traceback thread", module="threading")

_LEAST_STACK = 32 << 10

_stack_size = 0
_named = 0


class Thread:
    ident = read_only()

    def __init__(
        self,
        group: None = None,
        target: Callable[..., object] | None = None,
        name: object = None,
        args: Any = (),
        kwargs: dict[str, Any] | None = None,
        *,
        daemon: bool | None = None,
    ) -> None:
        global _named
        if group is not None:
            raise AssertionError("group argument must be None for now")
        if not name:
            _named += 1
            name = f"Thread-{_named}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")  # type: ignore[union-attr]
        self._target, self._args, self._kwargs = target, args, kwargs or {}
        self.name, self._is_daemon = str(name), _threads.current.is_daemon if daemon is None else daemon
        store(self, ident=None)

    @property
    def daemon(self) -> bool:
        return self._is_daemon

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        if self.ident is not None:
            raise RuntimeError("cannot set daemon status of active thread")
        self._is_daemon = daemonic

    def isDaemon(self) -> bool:
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        self.daemon = daemonic

    def getName(self) -> str:
        return self.name

    def setName(self, name: object) -> None:
        self.name = str(name)

    @property
    def native_id(self) -> Any:
        return self.ident

    def run(self) -> None:
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def start(self) -> None:
        if not hasattr(self, "_target"):
            raise RuntimeError("thread.__init__() not called")
        if self.ident is not None:
            raise RuntimeError("threads can only be started once")
        ident = _threads.new_ident()
        store(self, ident=ident)
        _threads.start(ident, _live, self, self.daemon)

    def _has_ended(self) -> bool:
        return self.ident not in _threads.alive and self.ident != _threads.MAIN_IDENT

    def is_alive(self) -> bool:
        if not self._has_ended():
            _threads.let_others_run()
        return not self._has_ended()

    def join(self, timeout: float | None = None) -> None:
        if self.ident is None:
            raise RuntimeError("cannot join thread before it is started")
        if self.ident == get_ident():
            raise RuntimeError("cannot join current thread")
        _threads.wait_until(self._has_ended, timeout)

    def __repr__(self) -> str:
        state = "initial" if self.ident is None else "stopped" if self._has_ended() else "started"
        details = " daemon" * bool(self.daemon) + ("" if self.ident is None else f" {self.ident}")
        return f"<{type(self).__name__}({self.name}, {state}{details})>"


def excepthook(args: Any, /) -> None:
    if not issubclass(args.exc_type, SystemExit):
        name = get_ident() if args.thread is None else args.thread.name
        _sandbox.write_stderr(f"Exception in thread {name}:\n{''.join(_sandbox.format_exception(args.exc_value))}")


__excepthook__ = excepthook


def _live(thread: Thread) -> None:
    try:
        try:
            thread.run()
        except BaseException as error:
            excepthook(ExceptHookArgs(type(error), error, error.__traceback__, thread))
    except Exception as error:
        _sandbox.write_stderr(f"Exception in threading.excepthook:\n{''.join(_sandbox.format_exception(error))}")


def stack_size(size: int = 0, /) -> int:
    """Frames are not on a stack of the machine's, so any size is enough."""
    global _stack_size
    if size and size < _LEAST_STACK:
        raise ValueError("size must be 0 or a positive value" if size < 0 else f"size not valid: {size} bytes")
    before, _stack_size = _stack_size, size
    return before


class Timer(Thread):
    def __init__(self, interval: float, function: Callable[..., object], args: Any = None, kwargs: Any = None) -> None:
        super().__init__()
        self.interval, self.function, self.args, self.kwargs = interval, function, args or [], kwargs or {}
        self.finished = Event()

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


_main_thread = Thread(name="MainThread", daemon=False)
store(_main_thread, ident=_threads.MAIN_IDENT)


def main_thread() -> Thread:
    return _main_thread


def current_thread() -> Any:
    return _threads.current.owner or _main_thread


def enumerate() -> list[Thread]:
    return [_main_thread, *[strand.owner for strand in _threads.alive.values()]]


def active_count() -> int:
    _threads.let_others_run()
    return 1 + len(_threads.alive)


def _saved_state() -> tuple[int, int]:
    return _named, _stack_size


def _restore_state(saved: tuple[int, int]) -> None:
    global _named, _stack_size
    _named, _stack_size = saved
