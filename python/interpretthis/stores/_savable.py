"""A checkpoint of as much as can be saved."""

import re

from .._errors import StateFormatError
from .._interpreter import Interpreter

# Stands among the variables that were not kept, and cannot be the name of one.
PAUSED_RUN = "the paused run"

# Each costs another export.
_MAX_LEFT_OUT = 200
_REFUSAL = re.compile(r"the variable '(\w+)' (holds .*), which cannot be saved")


def export_savable(interpreter: Interpreter) -> tuple[bytes, dict[str, str]]:
    """The checkpoint, and what it lacks with the reason for each. The interpreter stays as it is."""
    not_kept: dict[str, str] = {}
    while True:
        try:
            return interpreter.export_state(), not_kept
        except StateFormatError as error:
            if not not_kept:
                interpreter = _without_tools(interpreter)
            refusal = _REFUSAL.match(error.message)
            if interpreter.pending:
                # It is replayed from all the variables that it began with.
                interpreter.abandon()
                not_kept[PAUSED_RUN] = error.message
            elif refusal and refusal[1] not in not_kept and len(not_kept) < _MAX_LEFT_OUT:
                interpreter.execute(f"del {refusal[1]}")
                not_kept[refusal[1]] = f"it {refusal[2]}"
            else:
                raise


def _without_tools(interpreter: Interpreter) -> Interpreter:
    """A copy in which a finalizer of the script's can have no effect."""
    copy = Interpreter(config=interpreter.config)
    copy._session = interpreter._session.fork()
    return copy
