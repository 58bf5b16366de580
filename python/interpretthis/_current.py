"""Tells a tool which call it is serving."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar

from ._native import running_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._records import ToolRequest

# For the calls that do not stay on the run's thread. The engine itself knows those that do.
_scheduled: ContextVar[ToolRequest | None] = ContextVar("interpretthis.current_call", default=None)


def current_call() -> ToolRequest | None:
    """The call that the running tool is serving, or None outside a tool.

    Its `id` names this one call, and is the one that the approver or a pause has shown. So it can serve as an
    idempotency key.
    """
    return running_call() or _scheduled.get()


def as_call(request: ToolRequest, function: Callable[..., object], *arguments: object) -> None:
    """Calls a function that copies the context, in which `current_call()` is then `request`."""
    token = _scheduled.set(request)
    try:
        function(*arguments)
    finally:
        _scheduled.reset(token)
