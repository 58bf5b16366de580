"""The text that a model gets for a run."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .._config import Config
from .._display import safe_repr, shortened
from .._errors import Finish
from .._records import ToolRequest
from .._result import ExecutionResult

Approver = Callable[[ToolRequest], object]
Guard = Callable[[ToolRequest, Any], object]

NO_OUTPUT = "(no output)"
TOOL_NAME = "run_python"
CODE_DESCRIPTION = "The Python source to run."

# A low limit on output should not cut a traceback down to nothing.
_LEAST_SHOWN = 4096
_POINTER = re.compile(r" \(see CONFORMANCE\.md#[a-z-]+\)")


class Abort(NamedTuple):
    error: BaseException


def code_parameters() -> dict[str, Any]:
    """The JSON Schema of the arguments of a tool that runs code."""
    properties = {"code": {"type": "string", "description": CODE_DESCRIPTION}}
    return {"type": "object", "properties": properties, "required": ["code"], "additionalProperties": False}


def abort(error: BaseException) -> Finish:
    """For a tool to raise: the script cannot catch `error`, and it is raised to the framework."""
    return Finish(Abort(error))


def bounded(text: str, config: Config | None) -> str:
    """The engine limits what is printed, but not a value or the message of an exception."""
    return shortened(text, max((config or Config()).max_stdout_bytes, _LEAST_SHOWN))


def _for_a_model(text: str) -> str:
    """A model cannot open the manual, and a script may print the message of an exception that it has caught."""
    return _POINTER.sub("", text)


def printed(result: ExecutionResult) -> str:
    return _for_a_model(_lines(result.stdout, result.stderr))


def failure(result: ExecutionResult, config: Config | None) -> str:
    return "" if result.error is None else bounded(_for_a_model(result.traceback or str(result.error)), config)


def reply(result: ExecutionResult, config: Config | None, printed_earlier: str = "") -> str:
    """What a console would show: the output, then the value or the traceback."""
    value = result.value
    shown = "" if value is None else safe_repr(value) if result.finished else value
    if handles := media_of(result):
        # The repr of a host's object is not for the model.
        shown = ", ".join(f"<{type(each).__name__} handle>" for each in handles)
    output = printed_earlier + printed(result)
    return _lines(output, bounded(_for_a_model(shown), config), failure(result, config)) or NO_OUTPUT


def media_of(result: ExecutionResult) -> tuple[object, ...]:
    """The host's objects, if the value of a script whose values are shown is one handle or several."""
    value = result.value
    if value is None or isinstance(value, str) or result.finished:
        return ()
    return tuple(value) if isinstance(value, list | tuple) else (value,)


def add_notice(result: ExecutionResult, *notices: str) -> None:
    for notice in notices:
        result.stderr = _lines(result.stderr, f"({notice})\n")


def _lines(*parts: str) -> str:
    text = ""
    for part in filter(None, parts):
        text += "\n" * (text[-1:] not in ("", "\n")) + part
    return text
