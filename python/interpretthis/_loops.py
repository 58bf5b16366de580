"""The event loops on which `execute` runs coroutine tools.

Nearly every run uses the same one, so that clients that are bound to a loop work from run to run. But a coroutine tool
that itself calls `execute` blocks that loop. Its thread has a level, and the inner run uses the loop of the next.
"""

import asyncio
import contextvars
import os
import threading

from ._threads import start_shared_thread, this_thread

_lock = threading.Lock()
_loops: dict[int, asyncio.AbstractEventLoop] = {}

# A parent's loops. Closing them in the child would disturb the selector that the two share.
_inherited: list[asyncio.AbstractEventLoop] = []


def background_loop(level: int) -> asyncio.AbstractEventLoop:
    with _lock:
        if level not in _loops:
            # A loop keeps a copy of the context in which it is made.
            loop = contextvars.Context().run(asyncio.new_event_loop)
            start_shared_thread("interpretthis loop", _serve, loop, level)
            _loops[level] = loop
        return _loops[level]


def _serve(loop: asyncio.AbstractEventLoop, level: int) -> None:
    this_thread.level = level + 1
    loop.run_forever()


def _forget_after_fork() -> None:
    global _lock
    _lock = threading.Lock()
    _inherited.extend(_loops.values())
    _loops.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
