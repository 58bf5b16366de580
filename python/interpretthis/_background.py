"""Runs a script on a thread of its own, for `execute_async`.

A pool of a fixed size would not do: any number of runs may be waiting for tools that in turn wait for each other. A few
threads linger after their runs, since starting one takes longer than a short script.
"""

from __future__ import annotations

import asyncio
import atexit
import contextlib
import contextvars
import inspect
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ._native import start_small_thread
from ._threads import end_thread, start_shared_thread

if TYPE_CHECKING:
    from ._native import Session, _Report

# How long the process waits, as it exits, for cancelled runs to leave the engine.
_EXIT_SECONDS = 1.0

# How long a cancelled caller waits for its run to end, and how often the next one looks if it has not.
_CANCEL_SECONDS = 0.1
_LOOK_SECONDS = 0.005

# Where the address space is capped, ordinary stacks may take this share of it. Further runs get small ones.
_ORDINARY_STACK_BYTES = 8 << 20
_ORDINARY_SHARE = 16

_MOST_LINGERING = 4
_LINGER_SECONDS = 0.05

_running: set[BackgroundRun] = set()
# The inbox of each thread that waits for another run. Whoever removes one from here must put a run in it.
_lingering: list[queue.SimpleQueue[BackgroundRun]] = []


def _has_room_for_an_ordinary_stack() -> bool:
    if sys.platform == "win32":
        return True
    import resource

    cap, _ = resource.getrlimit(resource.RLIMIT_AS)
    return cap == resource.RLIM_INFINITY or len(_running) * _ORDINARY_STACK_BYTES * _ORDINARY_SHARE <= cap


def _serve(inbox: queue.SimpleQueue[BackgroundRun]) -> None:
    is_lingering = True
    while is_lingering and (background := _next_run(inbox)):
        background.work()
        # It is offered before the caller is woken, whose next run can then have it.
        if is_lingering := len(_lingering) < _MOST_LINGERING:
            _lingering.append(inbox)
        background.wake_caller()
        del background
    end_thread()


def _next_run(inbox: queue.SimpleQueue[BackgroundRun]) -> BackgroundRun | None:
    with contextlib.suppress(queue.Empty):
        return inbox.get(timeout=_LINGER_SECONDS)
    try:
        _lingering.remove(inbox)
    except ValueError:
        return inbox.get()
    return None


class BackgroundRun:
    def __init__(self, session: Session) -> None:
        self.loop = asyncio.get_running_loop()
        self._session = session
        self._outcome: _Report | BaseException | None = None
        self._has_ended = asyncio.Event()
        self._in_the_engine = threading.Lock()
        self._in_the_engine.acquire()
        # One answer for each piece of output: what the callback raised, or None.
        self._answers: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
        self._delivery: asyncio.Task[None] | None = None
        self._is_cancelled = False

    async def execute(self, run: Callable[[], _Report]) -> _Report:
        """`run` finds the session claimed, and gives the claim up."""
        while self._session.is_left_behind():
            await asyncio.sleep(_LOOK_SECONDS)
        self._session.claim()
        _running.add(self)
        self._run: Callable[[], _Report] = partial(contextvars.copy_context().run, run)
        try:
            self._start()
        except RuntimeError:
            _running.discard(self)
            self._session.release()
            raise
        try:
            await self._has_ended.wait()
        except BaseException as interruption:
            self.cancel()
            if isinstance(interruption, asyncio.CancelledError):
                if self._delivery:
                    self._delivery.cancel()
                # A run usually ends at once. One that a sync tool holds up is waited for by the interpreter's next use.
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_CANCEL_SECONDS):
                        await self._has_ended.wait()
            raise
        outcome, self._outcome = self._outcome, None
        if isinstance(outcome, BaseException):
            raise outcome
        assert outcome is not None
        return outcome

    def _start(self) -> None:
        def work_once() -> None:
            self.work()
            self.wake_caller()

        try:
            _lingering.pop().put(self)
        except IndexError:
            if not _has_room_for_an_ordinary_stack():
                return start_small_thread(work_once)
            inbox: queue.SimpleQueue[BackgroundRun] = queue.SimpleQueue()
            inbox.put(self)
            start_shared_thread("interpretthis", _serve, inbox)

    def work(self) -> None:
        try:
            self._outcome = self._run()
        except BaseException as error:
            self._outcome = error
        del self._run
        _running.discard(self)
        self._in_the_engine.release()

    def wake_caller(self) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has been closed.
            self.loop.call_soon_threadsafe(self._has_ended.set)

    def cancel(self) -> None:
        self._is_cancelled = True
        self._answers.put(None)
        if self._outcome is None:
            self._session.cancel()
            self._session.leave_behind()

    def relay(self, on_output: Callable[[str], object]) -> Callable[[str], None]:
        """A callback for the run's thread, which has `on_output` called on the loop and waits for it."""

        async def deliver(text: str) -> None:
            try:
                if inspect.isawaitable(answer := on_output(text)):
                    await answer
            except BaseException as error:
                self._answers.put(error)
            else:
                self._answers.put(None)

        def begin(text: str) -> None:
            self._delivery = self.loop.create_task(deliver(text))

        def call(text: str) -> None:
            if not self._is_cancelled:
                self.loop.call_soon_threadsafe(begin, text)
                if error := self._answers.get():
                    raise error

        return call


@atexit.register
def _stop_all() -> None:
    runs = list(_running)
    for run in runs:
        run.cancel()
    deadline = time.monotonic() + _EXIT_SECONDS
    for run in runs:
        run._in_the_engine.acquire(timeout=max(0.0, deadline - time.monotonic()))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_running.clear)
    os.register_at_fork(after_in_child=_lingering.clear)
