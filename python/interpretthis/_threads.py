"""What the package needs to know of the thread that it runs on."""

import contextvars
import os
import threading
from collections.abc import Callable


class _Local(threading.local):
    # Which background loop is free for a run on this thread: see `_loops`.
    level = 0


this_thread = _Local()

_lock = threading.Lock()
_last_to_end: threading.Thread | None = None


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def let_others_run() -> None:
    """Entering any Python function hands the GIL to a thread that has asked for it, and runs signal handlers."""


def start_shared_thread(name: str, target: Callable[..., object], *arguments: object) -> None:
    """Starts a daemon thread that serves any run, and so must not keep the context variables of the one that needed it.

    On free-threaded Python, a thread begins with a copy of the context in which it is started.
    """
    contextvars.Context().run(threading.Thread(target=target, args=arguments, name=name, daemon=True).start)


def end_thread() -> None:
    """The last act of a thread of this package: it joins the one that ended before it.

    A thread's stack stays mapped until its `Thread` is joined or dropped. A tool's traceback keeps that object.
    """
    global _last_to_end
    with _lock:
        earlier, _last_to_end = _last_to_end, threading.current_thread()
    if earlier:
        earlier.join()


def _forget_after_fork() -> None:
    global _lock, _last_to_end
    _lock, _last_to_end = threading.Lock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
