"""The turns that threads take. A thread runs until it has to wait, and no other runs meanwhile.

Whoever waits says what for, as a test. A thread that can be set aside is; the main thread, and one that is inside a
builtin, runs the others itself until its own test holds.
"""

import _fibers
import _sandbox
from _decimal_contexts import enter_context, leave_context
from _tool_calls import finish_call, monotonic, start_call, wait_for_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Strand:
    """What the scheduler knows of a thread. It lasts for one run at most."""

    __slots__ = ("ident", "owner", "is_daemon", "fiber", "test", "deadline", "decimals")

    def __init__(self, ident: int, owner: Any, is_daemon: bool) -> None:
        self.ident, self.owner, self.is_daemon = ident, owner, is_daemon
        self.fiber: Any = None
        self.decimals: Any = None
        self.test: Callable[[], object] = bool
        self.deadline: float | None = None


MAIN_IDENT = 1
current = _main = Strand(MAIN_IDENT, None, False)
# All but the main one, by ident.
alive: dict[int, Strand] = {}
_last_ident = MAIN_IDENT
# Those that have been set aside, longest first.
_waiting: list[Strand] = []
# The tickets of the calls that threads wait for, and whether each is done.
_calls: dict[int, bool] = {}
# Time has reached this, even if the host's clock stands still.
_reached = 0.0


def get_ident() -> int:
    return current.ident


def _now() -> float:
    return max(monotonic(), _reached)


def _run(strand: Strand, step: Callable[..., Any], *arguments: Any) -> None:
    global current
    outer, current, outer_decimals = current, strand, enter_context(strand.decimals)
    strand.fiber = None
    try:
        strand.fiber = step(*arguments)
    finally:
        current, strand.decimals = outer, leave_context(outer_decimals)
        if strand.fiber is None:
            alive.pop(strand.ident, None)
        else:
            _waiting.append(strand)


def new_ident() -> int:
    global _last_ident
    _last_ident += 1
    return _last_ident


def start(ident: int, body: Callable[[Any], object], owner: Any, is_daemon: bool) -> None:
    """Runs `body(owner)` as a thread, until it first waits."""
    strand = alive[ident] = Strand(ident, owner, is_daemon)
    _run(strand, _fibers.start, body, owner)


def _next_ready(own_deadline: float | None) -> Strand | None:
    """The first whose test holds, or else the one whose time ran out first."""
    earliest, deadline = None, own_deadline
    for strand in _waiting:
        if strand.test():
            return strand
        if strand.deadline is not None and (deadline is None or strand.deadline <= deadline):
            earliest, deadline = strand, strand.deadline
    return earliest if earliest is not None and deadline is not None and deadline <= _now() else None


def _idle(own_deadline: float | None) -> bool:
    """Waits for a tool or for the next deadline. False if there is neither."""
    global _reached
    deadlines = [each for each in (own_deadline, *[strand.deadline for strand in _waiting]) if each is not None]
    tickets = [ticket for ticket, is_done in _calls.items() if not is_done]
    if not tickets and not deadlines:
        return False
    ticket = wait_for_calls(tickets, max(min(deadlines) - _now(), 0) if deadlines else None)
    if ticket is None:
        _reached = max(_reached, min(deadlines))
    else:
        _calls[ticket] = True
    return True


def _run_others(test: Callable[[], object], deadline: float | None) -> bool:
    """Until the test holds or the deadline has passed. False if neither can ever happen."""
    while not test():
        if (strand := _next_ready(deadline)) is not None:
            _waiting.remove(strand)
            _run(strand, _fibers.resume, strand.fiber)
        elif deadline is not None and deadline <= _now():
            break
        elif not _idle(deadline):
            return False
    return True


def wait_until(test: Callable[[], object], timeout: float | None = None) -> bool:
    """Whether the test holds in the end."""
    if test():
        return True
    deadline = None if timeout is None else _now() + timeout
    if _fibers.can_suspend():
        current.test, current.deadline = test, deadline
        _fibers.suspend()
    elif not _run_others(test, deadline):
        raise RuntimeError("deadlock: this would wait for ever, since no other thread can go on")
    return bool(test())


def let_others_run() -> None:
    """For a question that a script may ask over and over until another thread has done something."""
    if _waiting or current is not _main:
        wait_until(bool, 0.001 if _calls else 0)


def sleep(seconds: float) -> None:
    if alive:
        wait_until(bool, seconds)
    else:
        wait_for_calls([], seconds)


def call_tool(tool: Any, /, *args: Any, **kwargs: Any) -> Any:
    """A thread's call of a parallel tool."""
    call = _fibers.new_call(tool, args, kwargs)
    if (ticket := start_call(call)) is not None:
        _calls[ticket] = False
        wait_until(lambda: _calls[ticket])
        del _calls[ticket]
    return finish_call(call)


def forget_all() -> None:
    """The engine calls this before each script."""
    global current, _reached
    current, _reached = _main, 0.0
    alive.clear()
    _waiting.clear()
    _calls.clear()


def finish_all() -> None:
    """The engine calls this after each script, which ends only when its threads have."""
    if not _run_others(lambda: all([strand.is_daemon for strand in alive.values()]), None):
        _sandbox.write_stderr("Warning: the script has left threads that would wait for ever. They have been ended.\n")
    forget_all()


def _saved_state() -> int:
    return _last_ident


def _restore_state(last_ident: int) -> None:
    global _last_ident
    _last_ident = last_ident
