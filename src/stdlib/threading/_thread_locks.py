"""Locks, and what else threads wait on."""

import _sandbox
import _threads
from _refusals import read_only, store
from _threads import wait_until

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TIMEOUT_MAX = 9223372036.0


def _shown(waitable: object, state: str) -> str:
    return f"<{type(waitable).__module__}.{type(waitable).__qualname__} at {id(waitable):#x}: {state}>"


def _timeout_of(blocking: bool, timeout: float) -> float | None:
    if not blocking and timeout != -1:
        raise ValueError("can't specify a timeout for a non-blocking call")
    if timeout < 0 and timeout != -1:
        raise ValueError("timeout value must be a non-negative number")
    if timeout > TIMEOUT_MAX:
        raise OverflowError("timestamp out of range for platform time_t")
    return 0 if not blocking else None if timeout == -1 else timeout


class _Held:
    __slots__ = ("__weakref__",)
    acquire: Any
    release: Any

    def __enter__(self) -> Any:
        return self.acquire()

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '{type(self).__module__}.{type(self).__name__}' object")


class Lock(_Held):
    __module__ = "_thread"
    __slots__ = ("_is_locked",)

    def __init__(self) -> None:
        self._is_locked = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._is_locked or timeout != -1:
            if not wait_until(lambda: not self._is_locked, _timeout_of(blocking, timeout)):
                return False
        self._is_locked = True
        return True

    def release(self) -> None:
        if not self._is_locked:
            raise RuntimeError("release unlocked lock")
        self._is_locked = False

    def locked(self) -> bool:
        return self._is_locked

    def __repr__(self) -> str:
        return f"<{'locked' if self._is_locked else 'unlocked'} _thread.lock object at {id(self):#x}>"


class RLock(_Held):
    __module__ = "_thread"
    __slots__ = ("_owner", "_count")

    def __init__(self) -> None:
        self._owner = self._count = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        patience = _timeout_of(blocking, timeout)
        if self._count and self._owner != _threads.current.ident and not wait_until(lambda: not self._count, patience):
            return False
        self._owner = _threads.current.ident
        self._count += 1
        return True

    def release(self) -> None:
        if not self._is_owned():
            raise RuntimeError("cannot release un-acquired lock")
        self._count -= 1

    def _is_owned(self) -> bool:
        return self._count > 0 and self._owner == _threads.current.ident

    def locked(self) -> bool:
        return self._count > 0

    def __repr__(self) -> str:
        state, owner = ("locked", self._owner) if self._count else ("unlocked", 0)
        return f"<{state} _thread.RLock object owner={owner} count={self._count} at {id(self):#x}>"


class Condition(_Held):
    def __init__(self, lock: Any = None) -> None:
        self._lock = RLock() if lock is None else lock
        # For each waiter, a list that gets an item when it is notified.
        self._waiters: list[list[bool]] = []

    def acquire(self, *args: Any, **kwargs: Any) -> Any:
        return self._lock.acquire(*args, **kwargs)

    def release(self) -> None:
        self._lock.release()

    def locked(self) -> Any:
        return self._lock.locked()

    def _check_held(self, verb: str) -> None:
        if not (self._lock._is_owned() if isinstance(self._lock, RLock) else self._lock.locked()):
            raise RuntimeError(f"cannot {verb} on un-acquired lock")

    def wait(self, timeout: float | None = None) -> bool:
        self._check_held("wait")
        signal: list[bool] = []
        self._waiters.append(signal)
        depth = self._lock._count if isinstance(self._lock, RLock) else 1
        for _ in range(depth):
            self._lock.release()
        try:
            return wait_until(signal.__len__, timeout)
        finally:
            self._waiters = [other for other in self._waiters if other is not signal]
            for _ in range(depth):
                self._lock.acquire()

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        end = None if timeout is None else _threads._now() + timeout
        while not (result := predicate()) and (end is None or _threads._now() < end):
            self.wait(None if end is None else end - _threads._now())
        return result

    def notify(self, n: int = 1) -> None:
        self._check_held("notify")
        for signal in self._waiters[:n]:
            signal.append(True)
        del self._waiters[:n]

    def notify_all(self) -> None:
        self.notify(len(self._waiters))

    notifyAll = notify_all

    def __repr__(self) -> str:
        return f"<Condition({self._lock!r}, {len(self._waiters)})>"


class Semaphore(_Held):
    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = value

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if not blocking and timeout is not None:
            raise ValueError("can't specify timeout for non-blocking acquire")
        is_free = wait_until(lambda: self._value, timeout if blocking else 0)
        self._value -= is_free
        return is_free

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        self._value += n

    def __repr__(self) -> str:
        return _shown(self, f"value={self._value}")


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._bound = value

    def release(self, n: int = 1) -> None:
        if self._value + n > self._bound:
            raise ValueError("Semaphore released too many times")
        super().release(n)

    def __repr__(self) -> str:
        return _shown(self, f"value={self._value}/{self._bound}")


class Event:
    def __init__(self) -> None:
        # A waiter wakes even if the event is cleared before its turn comes.
        self._is_set, self._times_set = False, 0

    def is_set(self) -> bool:
        if not self._is_set:
            _threads.let_others_run()
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        self._times_set += 1

    def clear(self) -> None:
        self._is_set = False

    def wait(self, timeout: float | None = None) -> bool:
        before = self._times_set
        return self._is_set or wait_until(lambda: self._times_set != before, timeout)

    isSet = is_set

    def __repr__(self) -> str:
        return _shown(self, "set" if self._is_set else "unset")


class BrokenBarrierError(RuntimeError):
    pass


class Barrier:
    parties, n_waiting, broken = read_only(), read_only(), read_only()

    def __init__(self, parties: int, action: Callable[[], object] | None = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        store(self, parties=parties, n_waiting=0, broken=False)
        self._action, self._timeout = action, timeout
        # Gets whether those who are waiting now have passed.
        self._round: list[bool] = []

    def _end_round(self, has_passed: bool) -> None:
        self._round.append(has_passed)
        self._round = []
        store(self, n_waiting=0)

    def wait(self, timeout: float | None = None) -> int:
        if self.broken:
            raise BrokenBarrierError
        position: int = self.n_waiting
        outcome = self._round
        store(self, n_waiting=position + 1)
        try:
            if self.n_waiting < self.parties:
                wait_until(outcome.__len__, self._timeout if timeout is None else timeout)
            else:
                if self._action is not None:
                    self._action()
                self._end_round(True)
        finally:
            if not outcome:
                self.abort()
        if not outcome[0]:
            raise BrokenBarrierError
        return position

    def abort(self) -> None:
        self._end_round(False)
        store(self, broken=True)

    def reset(self) -> None:
        self._end_round(False)
        store(self, broken=False)

    def __repr__(self) -> str:
        return _shown(self, "broken" if self.broken else f"waiters={self.n_waiting}/{self.parties}")


class local:
    """An object that has other attributes in each thread."""

    __slots__ = ("_local_dicts", "_local_arguments", "__dict__", "__weakref__")

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if (args or kwargs) and cls.__init__ is object.__init__:
            raise TypeError("Initialization arguments are not supported")
        self = object.__new__(cls)
        object.__setattr__(self, "_local_dicts", {_threads.current.ident: {}})
        object.__setattr__(self, "_local_arguments", (args, kwargs))
        return self

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(_in_this_thread(self), name)

    def __setattr__(self, name: str, value: object) -> None:
        object.__setattr__(_in_this_thread(self), name, value)

    def __delattr__(self, name: str) -> None:
        object.__delattr__(_in_this_thread(self), name)


def _in_this_thread(self: Any) -> Any:
    dicts, ident = object.__getattribute__(self, "_local_dicts"), _threads.current.ident
    is_new = ident not in dicts
    _sandbox.set_dict(self, dicts.setdefault(ident, {}))
    if is_new and type(self).__init__ is not object.__init__:
        args, kwargs = object.__getattribute__(self, "_local_arguments")
        type(self).__init__(self, *args, **kwargs)
    return self
