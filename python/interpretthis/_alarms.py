"""Calls functions at set times, on one thread for the whole process. It ends when it has nothing to wait for."""

from __future__ import annotations

import math
import os
import threading
import time
from collections.abc import Callable

from ._threads import start_shared_thread

# The thread looks this often whether its alarms have all been cancelled. That spares `cancel` from waking it.
_LONGEST_SLEEP = 0.5


class Alarm:
    """Calls `action` after `seconds`, unless it is cancelled. The action must be quick, and must not raise."""

    __slots__ = ("action", "when")

    def __init__(self, seconds: float, action: Callable[[], object]) -> None:
        self.action = action
        self.when = time.monotonic() + min(seconds, threading.TIMEOUT_MAX)
        _clock.add(self)

    def cancel(self) -> None:
        _clock.discard(self)


class _Clock:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)
        self._alarms: set[Alarm] = set()
        # When the thread will look next. None if there is no thread.
        self._next_look: float | None = None

    def add(self, alarm: Alarm) -> None:
        with self._lock:
            if self._next_look is None:
                start_shared_thread("interpretthis clock", self._keep_time)
                self._next_look = -math.inf
            elif alarm.when < self._next_look:
                self._changed.notify()
            self._alarms.add(alarm)

    def discard(self, alarm: Alarm) -> None:
        with self._lock:
            self._alarms.discard(alarm)

    def _keep_time(self) -> None:
        while due := self._wait():
            while due:
                due.pop().action()

    def _wait(self) -> list[Alarm]:
        """The alarms that are due, latest first. There are none if the thread is to end."""
        with self._lock:
            is_needed = True
            while is_needed or self._alarms:
                now = time.monotonic()
                if due := [alarm for alarm in self._alarms if alarm.when <= now]:
                    self._alarms.difference_update(due)
                    self._next_look = -math.inf
                    return sorted(due, key=lambda alarm: -alarm.when)
                self._next_look = min([now + _LONGEST_SLEEP, *(alarm.when for alarm in self._alarms)])
                is_needed = self._changed.wait(self._next_look - now)
            self._next_look = None
            return []


_clock = _Clock()


def _forget_after_fork() -> None:
    global _clock
    _clock = _Clock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
