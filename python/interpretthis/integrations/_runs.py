"""Interpreters whose results go to a model, and the text that it gets."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .._config import Config
from .._display import safe_repr, shortened
from .._errors import Finish
from .._interpreter import Interpreter
from .._records import ToolRequest
from .._result import ExecutionResult

Approver = Callable[[ToolRequest], object]
Guard = Callable[[ToolRequest, Any], object]

TOOL_NAME = "run_python"
CODE_DESCRIPTION = "The Python source to run."

# A low limit on output should not cut a traceback down to nothing.
_LEAST_SHOWN = 4096


class _Abort(NamedTuple):
    error: BaseException


def code_parameters() -> dict[str, Any]:
    """The JSON Schema of the arguments of a tool that runs code."""
    properties = {"code": {"type": "string", "description": CODE_DESCRIPTION}}
    return {"type": "object", "properties": properties, "required": ["code"], "additionalProperties": False}


def abort(error: BaseException) -> Finish:
    """For a tool to raise: the script cannot catch `error`, and `reply` raises it to the framework."""
    return Finish(_Abort(error))


def new_interpreter(config: Config | None, approver: Approver | None, guard: Guard | None) -> Interpreter:
    """One whose results `reply` can show."""
    interpreter = Interpreter(config=config, approver=approver or refuse, tool_result_guard=guard)
    interpreter._show_values()
    return interpreter


def refuse(call: ToolRequest) -> bool:
    """The approver when none is given, since a framework could not resume a paused run."""
    return False


def bounded(text: str, config: Config | None) -> str:
    """The engine limits what is printed, but not a value or the message of an exception."""
    return shortened(text, max((config or Config()).max_stdout_bytes, _LEAST_SHOWN))


def printed(result: ExecutionResult) -> str:
    return _lines(result.stdout, result.stderr)


def failure(result: ExecutionResult, config: Config | None) -> str:
    return "" if result.error is None else bounded(result.traceback or str(result.error), config)


def reply(result: ExecutionResult, config: Config | None) -> str:
    """What a console would show: the output, then the value or the traceback."""
    value = result.value
    if isinstance(value, _Abort):
        raise value.error
    shown = "" if value is None else safe_repr(value) if result.finished else value
    return _lines(printed(result), bounded(shown, config), failure(result, config)) or "(no output)"


def _lines(*parts: str) -> str:
    text = ""
    for part in filter(None, parts):
        text += "\n" * (text[-1:] not in ("", "\n")) + part
    return text
