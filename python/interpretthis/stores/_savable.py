"""A checkpoint of as much as can be saved."""

from .._errors import StateFormatError
from .._interpreter import Interpreter

# Stands among the variables that were not kept, and cannot be the name of one.
PAUSED_RUN = "the paused run"


def export_savable(interpreter: Interpreter) -> tuple[bytes, dict[str, str]]:
    """The checkpoint, and what it lacks with the reason for each. The interpreter stays as it is."""
    try:
        return interpreter._session.export_savable(None)
    except StateFormatError as error:
        if not interpreter.pending:
            raise
        # A paused run is replayed from all the variables that it began with, so it cannot be kept without one.
        idle = interpreter._session.fork()
        idle.abandon()
        checkpoint, not_kept = idle.export_savable(None)
        return checkpoint, {PAUSED_RUN: error.message, **not_kept}
