"""Runs a script on a thread of its own, for `execute_async`.

A pool would not do: any number of runs may be waiting for tools that in turn wait for each other.
"""

from __future__ import annotations

import asyncio
import atexit
import contextlib
import contextvars
import inspect
import os
import queue
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import Session, _Report

# How long the process waits, as it exits, for cancelled runs to leave the engine.
_EXIT_SECONDS = 1.0

_running: set[BackgroundRun] = set()


class BackgroundRun:
    def __init__(self, session: Session) -> None:
        self.loop = asyncio.get_running_loop()
        self._session = session
        self._outcome: _Report | BaseException | None = None
        self._has_ended = asyncio.Event()
        self._thread: threading.Thread | None = None
        # One answer for each piece of output: what the callback raised, or None.
        self._answers: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
        self._delivery: asyncio.Task[None] | None = None
        self._is_cancelled = False

    async def execute(self, run: Callable[[], _Report]) -> _Report:
        """`run` finds the session claimed, and gives the claim up."""
        context = contextvars.copy_context()
        self._thread = threading.Thread(target=context.run, args=(self._run, run), name="interpretthis", daemon=True)
        self._session.claim()
        _running.add(self)
        try:
            self._thread.start()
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
                # The interpreter is free for the next run by the time the caller hears of it.
                await self._has_ended.wait()
            raise
        outcome, self._outcome = self._outcome, None
        if isinstance(outcome, BaseException):
            raise outcome
        assert outcome is not None
        return outcome

    def _run(self, run: Callable[[], _Report]) -> None:
        try:
            self._outcome = run()
        except BaseException as error:
            self._outcome = error
        _running.discard(self)
        with contextlib.suppress(RuntimeError):  # The loop has been closed.
            self.loop.call_soon_threadsafe(self._has_ended.set)

    def cancel(self) -> None:
        self._is_cancelled = True
        self._answers.put(None)
        if self._outcome is None:
            self._session.cancel()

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
        if run._thread:
            run._thread.join(max(0.0, deadline - time.monotonic()))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_running.clear)
