"""The threads on which one interpreter's sync tools run.

A thread cannot be stopped, so a call that has timed out keeps its thread, also after its run has ended.
"""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Protocol

from ._alarms import Alarm
from ._threads import end_thread, start_shared_thread

# How long a thread waits for another call before it ends.
_LINGER_SECONDS = 0.05

# How long a call may be overdue before it counts as stuck. Until then, calls that need its thread wait for it.
_GRACE_SECONDS = 1.0


class Job(Protocol):
    def work(self) -> Callable[[], None]:
        """Makes the call. What it returns reports the outcome, once the thread is free for another. Neither raises."""

    def refuse(self, error: RuntimeError) -> None:
        """Fails a call that has waited in vain for a thread."""


class Workers:
    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._process = os.getpid()
        self._lock = threading.Lock()
        self._limit = 1
        # Each job that has a thread, and the time from which it counts as stuck if it is overdue.
        self._running: dict[Job, float | None] = {}
        self._waiting: OrderedDict[Job, None] = OrderedDict()
        # The inbox of each thread that has no job.
        self._idle: list[SimpleQueue[Job]] = []
        self._alarm: Alarm | None = None

    def begin_run(self, limit: int) -> None:
        if self._process != os.getpid():  # A forked child has none of the threads.
            self._reset()
        self._limit = limit

    def submit(self, job: Job) -> None:
        """Raises RuntimeError if the system has no thread to give."""
        with self._lock:
            if self._waiting or len(self._running) >= self._limit:
                self._waiting[job] = None
                self._watch()
                return
            self._running[job] = None
            if self._idle:
                self._idle.pop().put(job)
                return
        inbox: SimpleQueue[Job] = SimpleQueue()
        inbox.put(job)
        try:
            start_shared_thread("interpretthis tool", self._serve, inbox)
        except RuntimeError:
            with self._lock:
                del self._running[job]
            raise

    def recall(self, job: Job) -> bool:
        """Takes back a job, if it is still waiting for a thread."""
        with self._lock:
            return self._waiting.pop(job, False) is None

    def note_overdue(self, job: Job) -> None:
        with self._lock:
            if job in self._running:
                self._running[job] = time.monotonic() + _GRACE_SECONDS
                self._watch()

    def _seconds_until_stuck(self) -> float | None:
        """How long until all the threads are stuck. None while some call may still answer in time."""
        times = [when for when in self._running.values() if when is not None]
        return max(times) - time.monotonic() if times and len(times) == len(self._running) else None

    def _watch(self) -> None:
        if self._waiting and not self._alarm and (seconds := self._seconds_until_stuck()) is not None:
            self._alarm = Alarm(seconds, self._refuse_if_stuck)

    def _refuse_if_stuck(self) -> None:
        with self._lock:
            self._alarm = None
            if (seconds := self._seconds_until_stuck()) is None or seconds > 0:
                self._watch()
                return
            refused, self._waiting = self._waiting, OrderedDict()
        for job in refused:
            job.refuse(
                RuntimeError(
                    "the tool was not called: all places for tool calls are stuck with earlier calls that timed out or "
                    f"were cancelled, and have not returned (max_concurrent_tools is {self._limit})"
                )
            )

    def _serve(self, inbox: SimpleQueue[Job]) -> None:
        while self._do_next(inbox):
            pass
        end_thread()

    def _do_next(self, inbox: SimpleQueue[Job]) -> bool:
        """False if no job has come."""
        job = self._receive(inbox)
        if job is None:
            return False
        report = job.work()
        with self._lock:
            del self._running[job]
            if self._waiting and len(self._running) < self._limit:
                following, _ = self._waiting.popitem(last=False)
                self._running[following] = None
                inbox.put(following)
            else:
                self._idle.append(inbox)
                with contextlib.suppress(RuntimeError):  # There are too many threads.
                    self._watch()
        report()
        # The traceback of a failure leads to this frame, and the cycle would keep the failure until a collection.
        del report
        return True

    def _receive(self, inbox: SimpleQueue[Job]) -> Job | None:
        with contextlib.suppress(Empty):
            return inbox.get(timeout=_LINGER_SECONDS)
        with self._lock:
            if not inbox.empty():
                return inbox.get()
            self._idle.remove(inbox)
            return None
