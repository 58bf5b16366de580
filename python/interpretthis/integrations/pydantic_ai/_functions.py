"""An agent's tools as functions of a script."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError
from pydantic_ai import RunContext, ToolDefinition, ToolDenied, ToolReturn
from pydantic_ai.exceptions import (
    ApprovalRequired,
    CallDeferred,
    ModelRetry,
    ToolFailed,
    ToolFailedError,
    ToolRetryError,
)
from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelRequest, ToolCallPart, UserPromptPart
from pydantic_ai.tool_manager import ToolManager
from pydantic_ai.toolsets import AbstractToolset, ToolsetTool

from .._calls import Asks, Calls, call_id
from .._media import with_media_marked
from .._runs import abort
from .._tools import by_identifier, function_from_schema
from ._values import MEDIA, conformed, fields_of, result_annotation


class Functions:
    """The calls of one script pass through the agent's validation, hooks and usage limits."""

    def __init__(
        self,
        toolset: AbstractToolset[Any],
        tools: dict[str, ToolsetTool[Any]],
        ctx: RunContext[Any],
        calls: Calls,
        converted: tuple[type, ...],
    ) -> None:
        self._ctx = ctx
        self._tools = tools
        self._calls = calls
        self._converted = converted
        # The manager would refuse a deferred tool, since only a script's own search has found it.
        found = {
            name: replace(tool, tool_def=replace(tool.tool_def, defer_loading=False, with_native=None))
            for name, tool in tools.items()
            if tool.tool_def.defer_loading
        }
        self._manager = ToolManager(toolset=toolset, root_capability=ctx.root_capability, ctx=ctx, tools=tools | found)
        self._in_flight = 0

    def add_all(self, parallel: frozenset[str], given: Mapping[str, object]) -> None:
        """`given` has the tools that the host may have wrapped in a `Tool`."""
        may_overlap = self._manager.get_parallel_execution_mode() != "sequential"
        for name, tool in by_identifier((name, tool.tool_def) for name, tool in self._tools.items()).items():
            self._calls.add_adapted(
                name,
                self._function(tool),
                given.get(tool.name),
                is_parallel=may_overlap and name in parallel and not tool.sequential,
                needs_approval=tool.kind == "unapproved",
                may_ask=True,
                is_deferred=tool.defer_loading,
            )

    def _function(self, tool: ToolDefinition) -> Any:
        returns = result_annotation(tool)

        schema = with_media_marked(tool.parameters_json_schema, MEDIA)
        # pydantic-ai spreads out the fields of a tool's only parameter.
        if is_spread := schema.get("format") == "media":
            schema = {"properties": {"media": schema}, "required": ["media"]}

        async def call(arguments: dict[str, Any]) -> Any:
            if is_spread:
                arguments = fields_of(arguments["media"])
            return conformed(self._result(await self._call(tool.name, arguments)), returns, self._converted)

        return function_from_schema(call, schema, tool.description, returns)

    async def _call(self, name: str, arguments: dict[str, Any]) -> Any:
        ctx, answered = self._ctx, self._calls.answered()
        self._in_flight += 1
        try:
            if ctx.usage_limits:
                # The script itself is a call that has not been counted yet.
                projected = replace(ctx.usage, tool_calls=ctx.usage.tool_calls + self._in_flight + 1)
                ctx.usage_limits.check_before_tool_call(projected)
            return await self._manager.handle_call(
                ToolCallPart(name, arguments, call_id()),
                approved=self._calls.is_approved(),
                metadata=answered[1].details if answered else None,
                wrap_validation_errors=False,
            )
        except ApprovalRequired as error:
            raise Asks(name, error.metadata) from error
        except CallDeferred as error:
            raise PermissionError(f"{name} has to wait for a result from outside, which a script cannot") from error
        except (ModelRetry, ToolFailed, ToolRetryError, ToolFailedError) as error:
            raise RuntimeError(str(error)) from error
        except ValidationError:
            raise
        except Exception as error:
            # The agent would end its run, and show the model nothing.
            raise abort(error) from error
        finally:
            self._in_flight -= 1

    def _result(self, output: Any) -> Any:
        if isinstance(output, ToolDenied):
            raise PermissionError(output.message)
        if not isinstance(output, ToolReturn):
            return output
        if output.content:
            message = ModelRequest([UserPromptPart(output.content)])
            self._calls.attachments.append(ModelMessagesTypeAdapter.dump_json([message]).decode())
        return output.return_value


def content_of(attachments: tuple[str, ...]) -> list[Any]:
    """What tools have returned for the model rather than for the script."""
    content: list[Any] = []
    for attachment in attachments:
        part: Any = ModelMessagesTypeAdapter.validate_json(attachment)[0].parts[0]
        content += [part.content] if isinstance(part.content, str) else part.content
    return content
