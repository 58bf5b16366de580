"""OpenTelemetry's spans for a run and its tool calls, in the conventions for generative AI."""

import asyncio
import inspect
import json
import os
import time
from collections.abc import Awaitable
from types import TracebackType
from typing import Any, Self

from opentelemetry import trace
from opentelemetry.trace import Span, StatusCode

from ._current import current_call
from ._display import safe_repr, shortened
from ._errors import Finish, InterpretThisError, LimitExceededError
from ._native import __version__
from ._records import ToolRequest
from ._result import ExecutionResult
from ._tool import Tool, Toolbox

# The variable with which the conventions ask all instrumentations for content.
_CAPTURE_VARIABLE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
_CAPTURING = ("true", "span_only", "span_and_event")
_MAX_CHARACTERS = 16_000


def _start(name: str, attributes: dict[str, Any], parent: Span | None = None) -> Span:
    context = None if parent is None else trace.set_span_in_context(parent)
    return trace.get_tracer("interpretthis", __version__).start_span(name, context, attributes=attributes)


def _made_current(span: Span) -> Any:
    # Left to itself it would record an exception's text, which may hold content.
    return trace.use_span(span, record_exception=False, set_status_on_exception=False)


def _content(value: object) -> str:
    try:
        return shortened(value if isinstance(value, str) else json.dumps(value, default=safe_repr), _MAX_CHARACTERS)
    except (TypeError, ValueError, RecursionError):
        return shortened(safe_repr(value), _MAX_CHARACTERS)


class RunSpan:
    """The span of one run, or of one stretch of it between pauses. It is the current one inside `with`."""

    def __init__(self, code_or_call: str, is_resumed: bool, has_content: bool) -> None:
        self._has_content = has_content or os.environ.get(_CAPTURE_VARIABLE, "").lower() in _CAPTURING
        self._span = _start("execute_code python", {"gen_ai.operation.name": "execute_code"})
        if is_resumed:
            self._span.set_attribute("interpretthis.resumed_call.id", code_or_call)
        else:
            self._record(self._span, "interpretthis.code", code_or_call)
        self._current = _made_current(self._span)
        # The ids of the calls that needed approval and whose tools ran.
        self._approved: set[str] = set()
        self._asking: set[str] = set()

    def __enter__(self) -> Self:
        self._current.__enter__()
        return self

    def __exit__(self, cls: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._current.__exit__(None, None, None)
        self._end(self._span, error)

    def around(self, toolbox: Toolbox) -> Toolbox:
        table, tools = toolbox
        if not self._span.is_recording():
            return toolbox
        self._asking = {name for name, tool in zip(table.names(), tools, strict=True) if tool.requires_approval}
        traced: Any = tuple(_Traced(tool, self) for tool in tools)
        return table, traced

    def ended(self, result: ExecutionResult) -> ExecutionResult:
        span, usage = self._span, result.usage
        if not span.is_recording():
            return result
        span.set_attribute("interpretthis.usage.operations", usage.operations)
        span.set_attribute("interpretthis.usage.peak_memory_bytes", usage.peak_memory_bytes)
        span.set_attribute("interpretthis.usage.tool_calls", len(result._calls or ()))
        for name, content in ("stdout", result.stdout), ("stderr", result.stderr), ("value", result.value):
            if content is not None and not (isinstance(content, str) and not content):
                self._record(span, f"interpretthis.{name}", content)
        if pending := result.pending:
            span.set_attribute("interpretthis.pending_call.id", pending.id)
            span.set_attribute("interpretthis.pending_call.name", pending.name)
        elif error := result.error:
            self._fail(span, error)
            if isinstance(error, LimitExceededError):
                span.set_attribute("interpretthis.limit", error.limit_name)
        for call in result.tool_calls if self._asking else ():
            # The host refused it, or answered in the tool's place.
            if call.name in self._asking and call.id not in self._approved:
                request = ToolRequest(id=call.id, name=call.name, arguments=call.arguments or {})
                self._end(self._start_call(request), call.error)
        return result

    def call(self, tool: Tool, positional: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        request = current_call()
        assert request is not None
        if tool.requires_approval:
            self._approved.add(request.id)
        span, deadline = self._start_call(request), time.monotonic() + (tool.timeout or float("inf"))
        try:
            with _made_current(span):
                result = tool.function(*positional, **keywords)
        except BaseException as error:
            self._end(span, error)
            raise
        return (
            self._awaited(span, result, deadline)
            if inspect.isawaitable(result)
            else self._returned(span, result, deadline)
        )

    async def _awaited(self, span: Span, awaitable: Awaitable[Any], deadline: float) -> Any:
        try:
            with _made_current(span):
                result = await awaitable
        except BaseException as error:
            # The timer started a moment before the tool.
            is_late = isinstance(error, asyncio.CancelledError) and time.monotonic() >= deadline - 0.01
            self._end(span, TimeoutError() if is_late else error)
            raise
        return self._returned(span, result, deadline)

    def _returned(self, span: Span, result: Any, deadline: float) -> Any:
        self._record(span, "gen_ai.tool.call.result", result)
        self._end(span, TimeoutError() if time.monotonic() > deadline else None)
        return result

    def _start_call(self, request: ToolRequest) -> Span:
        attributes = {
            "gen_ai.operation.name": "execute_tool",
            "gen_ai.tool.name": request.name,
            "gen_ai.tool.type": "function",
            "gen_ai.tool.call.id": request.id,
        }
        span = _start(f"execute_tool {request.name}", attributes, self._span)
        self._record(span, "gen_ai.tool.call.arguments", request.arguments)
        return span

    def _record(self, span: Span, name: str, content: object) -> None:
        if self._has_content:
            span.set_attribute(name, _content(content))

    def _fail(self, span: Span, error: BaseException) -> None:
        is_of_script = isinstance(error, InterpretThisError) and error.type_name
        span.set_attribute("error.type", getattr(error, "type_name") if is_of_script else type(error).__qualname__)  # noqa: B009
        span.set_status(StatusCode.ERROR, _content(str(error)) if self._has_content else None)

    def _end(self, span: Span, error: BaseException | None) -> None:
        if error is not None and not isinstance(error, Finish):
            self._fail(span, error)
        span.end()


class _Traced:
    """Stands for a `Tool` in one run. Only what is called differs."""

    __slots__ = ("_tool", "_run")

    def __init__(self, tool: Tool, run: RunSpan) -> None:
        self._tool, self._run = tool, run

    def _function(self, /, *positional: Any, **keywords: Any) -> Any:
        return self._run.call(self._tool, positional, keywords)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._tool, name)
