"""The turns that threads take. A thread runs until it has to wait, and no other runs meanwhile.

Whoever waits says what for, as a test. A thread that can be set aside is; the main thread, and one that is inside a
builtin, runs the others itself until its own test holds.
"""

import _fibers
import _sandbox
from _decimal_contexts import enter_context, leave_context
from _tool_calls import finish_call, monotonic, running_loop, set_running_loop, start_call, wait_for_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class Strand:
    """What the scheduler knows of a thread. It lasts for one run at most."""

    __slots__ = ("ident", "owner", "is_daemon", "fiber", "test", "deadline", "decimals", "loop")

    def __init__(self, ident: int, owner: Any, is_daemon: bool) -> None:
        self.ident, self.owner, self.is_daemon = ident, owner, is_daemon
        self.fiber: Any = None
        self.decimals: Any = None
        self.loop: Any = None
        self.test: Callable[[], object] = bool
        self.deadline: float | None = None


MAIN_IDENT = 1
current = _main = Strand(MAIN_IDENT, None, False)
# All but the main one, by ident.
alive: dict[int, Strand] = {}
_last_ident = MAIN_IDENT
# Those that have been set aside, longest first.
_waiting: list[Strand] = []
# Those that are running others from inside a wait of their own, or inside `start`, innermost last.
_beneath: list[Strand] = []
# Why a thread could not wait. It is raised again in the main one, since a thread's error would only be printed.
_fault: BaseException | None = None
# The tickets of the calls that threads wait for, and whether each is done.
_calls: dict[int, bool] = {}
# Time has reached this, even if the host's clock stands still.
_reached = 0.0


def get_ident() -> int:
    return current.ident


def _now() -> float:
    return max(monotonic(), _reached)


def _run(strand: Strand, step: Callable[..., Any], *arguments: Any) -> None:
    global current, _fault
    outer, current, outer_decimals = current, strand, enter_context(strand.decimals)
    outer.loop, strand.fiber = running_loop(), None
    set_running_loop(strand.loop)
    _beneath.append(outer)
    try:
        strand.fiber = step(*arguments)
    finally:
        current, strand.decimals, strand.loop = _beneath.pop(), leave_context(outer_decimals), running_loop()
        set_running_loop(outer.loop)
        if strand.fiber is None:
            alive.pop(strand.ident, None)
        else:
            _waiting.append(strand)
    if _fault is not None and current is _main:
        fault, _fault = _fault, None
        raise fault


def new_ident() -> int:
    global _last_ident
    _last_ident += 1
    return _last_ident


def start(ident: int, body: Callable[[Any], object], owner: Any, is_daemon: bool) -> None:
    """Runs `body(owner)` as a thread, until it first waits."""
    strand = alive[ident] = Strand(ident, owner, is_daemon)
    current.test, current.deadline = object, None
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


def _refuse_if_in_the_way(deadline: float | None) -> None:
    """A thread that cannot be set aside must not wait in vain for what one that is beneath it could do meanwhile."""
    global _fault
    for strand in _beneath:
        if strand.test() or strand.deadline is not None and (deadline is None or strand.deadline < deadline):
            advice = "write the call or the loop in the thread's own code"
            try:
                _sandbox.unsupported("threads", f"a thread cannot wait for this one inside a builtin; {advice}")
            except NotImplementedError as error:
                _fault = error
                raise


def _run_others(test: Callable[[], object], deadline: float | None) -> bool:
    """Until the test holds or the deadline has passed. False if neither can ever happen."""
    while not test():
        if (strand := _next_ready(deadline)) is not None:
            _waiting.remove(strand)
            current.test, current.deadline = test, deadline
            _run(strand, _fibers.resume, strand.fiber)
        elif deadline is not None and deadline <= _now():
            break
        elif not _idle(deadline):
            return False
    return True


def wait_until(test: Callable[[], object], timeout: float | None = None, is_pause: bool = False) -> bool:
    """Whether the test holds in the end. A pause is a wait that expects nothing of other threads."""
    if test():
        return True
    deadline = None if timeout is None else _now() + timeout
    if _fibers.can_suspend():
        current.test, current.deadline = test, deadline
        _fibers.suspend()
        return bool(test())
    has_ended = _run_others(test, deadline)
    if test():
        return True
    if not is_pause and (timeout is None or timeout > 0):
        _refuse_if_in_the_way(deadline)
    if not has_ended:
        raise RuntimeError("deadlock: this would wait for ever, since no other thread can go on")
    return False


def let_others_run() -> None:
    """For a question that a script may ask over and over until another thread has done something."""
    if _waiting or current is not _main:
        wait_until(bool, 0.001 if _calls else 0, True)


def wait_in_loop(loop: Any, tickets: list[int], seconds: float | None) -> int | None:
    """An event loop's wait, which also ends when a thread has given it a callback. Gives the ticket of a done call."""
    _calls.update(dict.fromkeys(tickets, False))
    try:
        wait_until(lambda: loop._ready or any(map(_calls.get, tickets)), seconds, seconds is not None)
    finally:
        done = [ticket for ticket in tickets if _calls.pop(ticket)]
    return done[0] if done else None


def calls_until(function: Callable[[], Any], sentinel: object) -> Iterator[Any]:
    """A thread's `iter(function, sentinel)`."""
    while True:
        try:
            value = function()
        except StopIteration:
            return
        if value is sentinel or sentinel == value:
            return
        yield value


def sleep(seconds: float) -> None:
    if alive:
        wait_until(bool, seconds, True)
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
    global current, _reached, _fault
    current, _reached, _fault, _main.loop, _main.test = _main, 0.0, None, None, bool
    _beneath.clear()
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
