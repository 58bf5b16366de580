"""Has the runs of one conversation in this process take turns, in the order of asking, from any thread or loop."""

import asyncio
import contextlib
import os
import threading
from collections import deque
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Self

_lock = threading.Lock()
# The first place in each line has the turn.
_lines: dict[Hashable, deque["Place"]] = {}
# The turns whose scripts wait for the tool that this code runs in.
_enclosing: ContextVar[tuple["Place", ...]] = ContextVar("interpretthis_turns", default=())


class Place:
    """A place in a line, from the start of a `with` statement to its end. Call `wait` or `wait_async` in it."""

    def __init__(self, line: Hashable) -> None:
        self._line = line
        self._has_turn = False
        self._wake: Callable[[], object] | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    def __enter__(self) -> Self:
        enclosing = _enclosing.get()
        with _lock:
            line = _lines.setdefault(self._line, deque())
            if line and line[0] in enclosing:
                raise RuntimeError("a tool cannot use the conversation whose script called it, which is still running")
            self._has_turn = not line
            line.append(self)
        self._token = _enclosing.set((*enclosing, self))
        return self

    def __exit__(self, *details: object) -> None:
        with _lock:
            # After a fork, the child has no lines.
            if self in (line := _lines.get(self._line, deque())):
                line.remove(self)
                if not line:
                    del _lines[self._line]
                elif self._has_turn:
                    line[0]._give_turn()
        _enclosing.reset(self._token)

    def _give_turn(self) -> None:
        self._has_turn = True
        if self._wake:
            with contextlib.suppress(RuntimeError):  # Its loop is closed.
                self._wake()

    def wait(self) -> None:
        if self._has_turn:
            return
        woken = threading.Event()
        with _lock:
            if self._has_turn:
                return
            loop = asyncio._get_running_loop()
            if loop and any(place._loop is loop for place in _lines[self._line]):
                raise RuntimeError("this event loop is running a script of the conversation: use the async method")
            self._wake = woken.set
        woken.wait()

    async def wait_async(self) -> None:
        loop = self._loop = asyncio.get_running_loop()
        woken = asyncio.Event()
        with _lock:
            if self._has_turn:
                return
            self._wake = lambda: loop.call_soon_threadsafe(woken.set)
        await woken.wait()


def _forget_after_fork() -> None:
    global _lock
    _lock = threading.Lock()
    _lines.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
