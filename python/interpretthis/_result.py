"""What a run gives back."""

from __future__ import annotations

from ._errors import ApprovalRequired

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

    from ._errors import InterpretThisError
    from ._native import CallLog, _Report
    from ._records import ToolCall, ToolRequest, Usage


class ExecutionResult:
    """The outcome of a run. The failure of a script is data here, and `check` raises it.

    Only an interpreter makes one.
    """

    __slots__ = ("stdout", "stderr", "value", "error", "finished", "_calls", "_usage", "_settled", "_not_kept")

    stdout: str
    """What the script printed, also if it then failed."""
    stderr: str
    """Its warnings and log records."""
    value: Any
    """The value of a trailing expression, or that of a tool's `Finish`."""
    error: InterpretThisError | None
    """Why the run failed or paused."""
    finished: bool
    """Whether a tool ended the run by raising `Finish`."""

    def __init__(self, report: _Report, /) -> None:
        self._calls: CallLog | tuple[ToolCall, ...] | None
        self.stdout, self.stderr, self.value, self.error, self.finished, self._calls, self._usage, self._settled = (
            report
        )
        self._not_kept: dict[str, str] | None = None

    @property
    def ok(self) -> bool:
        """Whether there is no error."""
        return self.error is None

    @property
    def pending(self) -> ToolRequest | None:
        """The call that needs approval, if the run has paused."""
        return self.error.pending if isinstance(self.error, ApprovalRequired) else None

    @property
    def traceback(self) -> str | None:
        """What CPython would print for the error. This is the text to show to the script's author."""
        return None if self.error is None else self.error.traceback

    @property
    def tool_calls(self) -> tuple[ToolCall, ...]:
        """In the order in which the script made them."""
        # It is read once, since another thread may be replacing it.
        if isinstance(log := self._calls, tuple):
            return log
        from ._records import tool_call

        calls = self._calls = tuple(tool_call(*log[index]) for index in range(len(log))) if log else ()
        return calls

    @property
    def usage(self) -> Usage:
        """What the run used, from its start if it was resumed."""
        from ._records import Usage

        operations, peak_memory_bytes, duration = self._usage
        return Usage(operations=operations, peak_memory_bytes=peak_memory_bytes, duration=duration)

    @property
    def files(self) -> dict[str, bytes]:
        """The files in memory that the run made or changed, by path."""
        return self._settled[0] if self._settled else {}

    @property
    def transaction_id(self) -> str | None:
        """In a workspace, the id of the transaction that the script submitted."""
        return self._settled[1] if self._settled else None

    @property
    def not_kept(self) -> dict[str, str]:
        """The variables that a `Conversation` could not store after the run, each with the reason."""
        return dict(self._not_kept or ())

    def check(self) -> Self:
        """Raises the error if there is one, and otherwise returns the result."""
        if self.error is not None:
            raise self.error
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        report = (
            self.stdout,
            self.stderr,
            self.value,
            self.error,
            self.finished,
            self.tool_calls,
            self._usage,
            self._settled,
        )
        return type(self), (report,), (None, {"_not_kept": self._not_kept})

    def __repr__(self) -> str:
        outcome = f"value={self.value!r}" if self.ok else f"error={self.error!r}"
        return f"ExecutionResult(ok={self.ok}, stdout={self.stdout!r}, {outcome})"

    def _repr_html_(self) -> str:
        from ._display import result_html

        return result_html(self)
