"""Plain records that the interpreter gives back. They are not tuples, so that they can gain fields."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._errors import ExecutionCancelledError, ToolError


@dataclass(frozen=True, kw_only=True)
class ToolCall:
    """One call of a tool."""

    id: str = field(default="", compare=False)
    """As an approver and `current_call()` show it."""
    name: str
    arguments: dict[str, Any] | None
    """By keyword, with any that had to stay positional as a tuple under `"*"`.

    None once the arguments of the run's calls have taken `max_memory_bytes` together.
    """
    duration: float
    """In seconds."""
    error: BaseException | None
    """What the tool raised, or an `ExecutionCancelledError` if it was still going on when it was given up."""


@dataclass(frozen=True, kw_only=True)
class ToolRequest:
    """A call that a script has asked for."""

    id: str
    """Names this one call."""
    name: str
    arguments: dict[str, Any]
    """By keyword, with any that had to stay positional as a tuple under `"*"`."""


@dataclass(frozen=True, kw_only=True)
class Usage:
    """What a run used."""

    operations: int
    """As counted against `max_operations`."""
    peak_memory_bytes: int
    """The most that was in use at a collection or at the end of the run. It may include recent garbage."""
    duration: float
    """Wall-clock seconds, tools included."""


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A fault of a script, found without running it."""

    kind: Literal["syntax", "security", "limit", "import", "name", "arguments", "type"]
    message: str
    line: int
    """From 1."""
    column: int
    """In characters, from 1."""

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


def tool_call(
    call_id: str,
    name: str,
    arguments: tuple[tuple[Any, ...], dict[str, Any]] | None,
    duration: float,
    has_returned: bool | None,
    error: BaseException | None,
) -> ToolCall:
    if has_returned is None:
        error = ExecutionCancelledError("the call was cancelled")
    elif not has_returned and error is None:
        error = ToolError("the call failed, and its exception was not kept")
    by_keyword = arguments and _by_keyword(*arguments)
    return ToolCall(id=call_id, name=name, arguments=by_keyword, duration=duration, error=error)


def tool_request(call_id: str, name: str, positional: tuple[Any, ...], keywords: dict[str, Any]) -> ToolRequest:
    return ToolRequest(id=call_id, name=name, arguments=_by_keyword(positional, keywords))


def _by_keyword(positional: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
    return {"*": positional, **keywords} if positional else keywords


ToolCall.__module__ = ToolRequest.__module__ = Usage.__module__ = Problem.__module__ = "interpretthis"
