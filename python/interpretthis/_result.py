"""What a run gives back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from ._errors import ExecutionCancelledError, InterpretThisError, ToolError

if TYPE_CHECKING:
    from ._native import CallLog

    Report = tuple[str, str, Any, InterpretThisError | None, bool, CallLog | None, tuple[int, int, float]]


class ToolCall(NamedTuple):
    """One call of a tool."""

    name: str
    arguments: dict[str, Any] | None
    """By keyword, with any that had to stay positional as a tuple under `"*"`.

    None once the arguments of the run's calls have taken `max_memory_bytes` together.
    """
    duration: float
    """In seconds."""
    error: BaseException | None
    """What the tool raised, or an `ExecutionCancelledError` if it was still going on when it was given up."""


class Usage(NamedTuple):
    """What a run used."""

    operations: int
    """As counted against `max_operations`."""
    peak_memory_bytes: int
    """The most that was in use at a collection or at the end of the run. It may include recent garbage."""
    duration: float
    """Wall-clock seconds, tools included."""


class Problem(NamedTuple):
    """A fault of a script, found without running it."""

    kind: Literal["syntax", "security", "limit", "import", "name", "arguments"]
    message: str
    line: int
    """From 1."""
    column: int
    """In characters, from 1."""

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


class ExecutionResult:
    """The outcome of a run. The failure of a script is data here, and `check` raises it."""

    __slots__ = ("stdout", "stderr", "value", "error", "finished", "_calls", "_usage")

    stdout: str
    """What the script printed, also if it then failed."""
    stderr: str
    """Its warnings and log records."""
    value: Any
    """The value of a trailing expression, or that of a tool's `Finish`."""
    error: InterpretThisError | None
    finished: bool
    """Whether a tool ended the run by raising `Finish`."""

    def __init__(self, report: Report, /) -> None:
        self._calls: CallLog | tuple[ToolCall, ...] | None
        self.stdout, self.stderr, self.value, self.error, self.finished, self._calls, self._usage = report

    @property
    def ok(self) -> bool:
        return self.error is None

    @property
    def traceback(self) -> str | None:
        """What CPython would print for the error. This is the text to show to the script's author."""
        return None if self.error is None else self.error.traceback

    @property
    def tool_calls(self) -> tuple[ToolCall, ...]:
        """In the order in which the script made them."""
        if not isinstance(self._calls, tuple):
            self._calls = tuple(_tool_call(*entry) for entry in self._calls.entries()) if self._calls else ()
        return self._calls

    @property
    def usage(self) -> Usage:
        return Usage(*self._usage)

    def check(self) -> Self:
        """Raises the error if there is one, and otherwise returns the result."""
        if self.error is not None:
            raise self.error
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        report = (self.stdout, self.stderr, self.value, self.error, self.finished, self.tool_calls, self._usage)
        return type(self), (report,)

    def __repr__(self) -> str:
        outcome = f"value={self.value!r}" if self.ok else f"error={self.error!r}"
        return f"ExecutionResult(ok={self.ok}, stdout={self.stdout!r}, {outcome})"


def _tool_call(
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
    if arguments is None:
        return ToolCall(name, None, duration, error)
    positional, keywords = arguments
    return ToolCall(name, {"*": positional, **keywords} if positional else keywords, duration, error)
