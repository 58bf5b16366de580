"""The sandbox as a tool of the OpenAI Agents SDK."""

import copy
import inspect
import json
import uuid
from collections.abc import Collection, Hashable
from typing import Any

from agents import (
    FunctionTool,
    ModelBehaviorError,
    ToolInputGuardrailData,
    ToolInputGuardrailTripwireTriggered,
    ToolOutputGuardrailData,
    ToolOutputGuardrailTripwireTriggered,
    ToolOutputText,
)
from agents.agent_tool_state import consume_agent_tool_run_result, get_agent_tool_state_scope
from agents.tool import (
    invoke_function_tool,
    maybe_invoke_function_tool_failure_error_function,
    set_function_tool_failure_error_function,
)
from agents.tool_context import ToolContext
from openai.types.responses import ResponseFunctionToolCall
from pydantic_core import to_json

from ..._config import Config
from ..._tool import Tool, Tools
from .._conversations import MAX_CONVERSATIONS, Conversations
from .._runs import TOOL_NAME, Approver, Guard, abort, code_parameters, reply
from .._tools import ToolCollection, by_name, function_from_schema, parallel_names, return_annotation


class SandboxTool(FunctionTool):
    """Runs a model's Python, which can call `tools`. Calls of those named in `parallel` may overlap.

    Variables last for one `Runner.run`, or for all runs that have the same `RunConfig.group_id`. Other arguments are
    those of `FunctionTool`, such as `name` and `needs_approval`.
    """

    def __init__(
        self,
        tools: ToolCollection[FunctionTool] = (),
        *,
        config: Config | None = None,
        approver: Approver | None = None,
        tool_result_guard: Guard | None = None,
        max_conversations: int = MAX_CONVERSATIONS,
        parallel: Collection[str] = (),
        **fields: Any,
    ) -> None:
        self._tools = by_name(tools)
        self._parallel = parallel_names(parallel, self._tools, FunctionTool)
        self._conversations = Conversations(config, approver, tool_result_guard, max_conversations)
        description = self._conversations.describe(self._sandbox_tools(None))
        defaults: dict[str, Any] = {"name": TOOL_NAME, "description": description}
        super().__init__(params_json_schema=code_parameters(), on_invoke_tool=self._invoke, **defaults | fields)

    def forget(self, group_id: str) -> None:
        """Drops the variables of a group of runs."""
        self._conversations.forget(group_id)

    async def _invoke(self, context: ToolContext[Any], arguments: str) -> str:
        try:
            code = json.loads(arguments)["code"]
        except (ValueError, TypeError, KeyError, RecursionError):
            code = None
        if not isinstance(code, str):
            return 'The arguments must be a JSON object with the source as a string in "code".'
        result = await self._conversations.run_async(_conversation(context), code, self._sandbox_tools(context))
        return reply(result, self._conversations.config)

    def _sandbox_tools(self, context: Any) -> Tools:
        return {
            name: _adapt(tool, context, name in self._parallel) if isinstance(tool, FunctionTool) else tool
            for name, tool in self._tools.items()
            if not (isinstance(tool, FunctionTool) and tool.is_enabled is False)
        }


class _Run:
    """Stands for a run. Its usage is the one object that all its tool calls share."""

    def __init__(self, context: ToolContext[Any]) -> None:
        self._usage = context.usage

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Run) and other._usage is self._usage

    def __hash__(self) -> int:
        return id(self._usage)


def _conversation(context: ToolContext[Any]) -> Hashable:
    return (context.run_config and context.run_config.group_id) or _Run(context)


def _adapt(tool: FunctionTool, outer: ToolContext[Any], is_parallel: bool) -> Tool:
    async def call(arguments: dict[str, Any]) -> Any:
        call_id, text = f"script_{uuid.uuid4().hex}", to_json(arguments).decode()
        request = ResponseFunctionToolCall(type="function_call", call_id=call_id, name=tool.name, arguments=text)
        return await _call(tool, ToolContext.from_agent_context(outer, call_id, request))

    # A strict schema requires everything, and drops a default of None.
    schema = dict(tool.params_json_schema)
    function = getattr(tool, "__wrapped__", None)
    if function is not None:
        parameters = inspect.signature(function).parameters
        optional = {name for name, each in parameters.items() if each.default is None}
        schema["required"] = [name for name in schema.get("required", ()) if name not in optional]
    adapted = function_from_schema(call, schema, tool.description, return_annotation(function))
    return Tool(
        adapted, parallelizable=is_parallel, timeout=tool.timeout_seconds, requires_approval=bool(tool.needs_approval)
    )


async def _call(tool: FunctionTool, context: ToolContext[Any]) -> Any:
    """Does what the runner does around a call, which it does not see."""
    agent: Any = context.agent
    is_enabled = tool.is_enabled(context, agent) if callable(tool.is_enabled) else tool.is_enabled
    if not (await is_enabled if inspect.isawaitable(is_enabled) else is_enabled):
        raise PermissionError(f"{tool.name} is not enabled now")
    before = ToolInputGuardrailData(context, agent)
    await _guard(tool.tool_input_guardrails, before, ToolInputGuardrailTripwireTriggered)
    output = await _output(tool, context)
    # An agent that is used as a tool also returns when it stops for an approval, though with no answer.
    if context.tool_call and consume_agent_tool_run_result(
        context.tool_call, scope_id=get_agent_tool_state_scope(context)
    ):
        raise PermissionError(f"{tool.name} has to wait for an approval, which a script cannot")
    after = ToolOutputGuardrailData(context, agent, output)
    await _guard(tool.tool_output_guardrails, after, ToolOutputGuardrailTripwireTriggered)
    return output.text if isinstance(output, ToolOutputText) else output


async def _guard(guardrails: list[Any] | None, data: object, tripwire: type[Any]) -> None:
    for guardrail in guardrails or ():
        try:
            verdict = await guardrail.run(data)
        except Exception as error:
            raise abort(error) from error
        if verdict.behavior["type"] == "raise_exception":
            raise abort(tripwire(guardrail, verdict))
        if verdict.behavior["type"] == "reject_content":
            raise PermissionError(verdict.behavior["message"])


async def _output(tool: FunctionTool, context: ToolContext[Any]) -> Any:
    # The SDK turns a failure into text, which the script would take for the result.
    raising = set_function_tool_failure_error_function(copy.copy(tool), None)
    raising.timeout_seconds = None
    try:
        return await invoke_function_tool(function_tool=raising, context=context, arguments=context.tool_arguments)
    except Exception as error:
        # The tool's `failure_error_function` decides how much a model may learn, or that the run fails.
        message = await maybe_invoke_function_tool_failure_error_function(
            function_tool=tool, context=context, error=error
        )
        if message is None:
            raise abort(error) from error
        raise (TypeError if isinstance(error, ModelBehaviorError) else RuntimeError)(message) from error
