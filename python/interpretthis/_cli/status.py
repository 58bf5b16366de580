"""How a command ends."""

from enum import IntEnum

from .._errors import (
    ExecutionCancelledError,
    InternalError,
    InterpretThisError,
    LimitExceededError,
    SandboxSyntaxError,
    SecurityError,
)


class UsageError(Exception):
    """A mistake in the command line, or in a file that it names."""


class Status(IntEnum):
    OK = 0
    FAILED = 1
    USAGE = 2
    REFUSED = 3
    LIMIT = 4
    NOT_APPLIED = 5
    INTERNAL = 70
    INTERRUPTED = 130
    BROKEN_PIPE = 141


EXPLANATION = """\
exit status:
  0    success
  1    the script raised an exception, or check found a problem
  2    a mistake in the command line, or in a file that it names
  3    the script has a syntax error, or uses what the sandbox refuses
  4    the script passed a limit
  5    the workspace denied a change, or could not do what was asked
  70   a bug in the interpreter
  130  interrupted
  141  the reader of standard output has gone
"""

_BY_CLASS = {
    SandboxSyntaxError: Status.REFUSED,
    SecurityError: Status.REFUSED,
    LimitExceededError: Status.LIMIT,
    InternalError: Status.INTERNAL,
    ExecutionCancelledError: Status.INTERRUPTED,
}


def status_of(error: InterpretThisError | None, otherwise: Status = Status.FAILED) -> Status:
    if error is None:
        return Status.OK
    return next((status for cls, status in _BY_CLASS.items() if isinstance(error, cls)), otherwise)
