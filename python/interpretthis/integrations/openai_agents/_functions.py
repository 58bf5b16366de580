"""The SDK's function tools as functions of a script."""

import copy
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from agents import (
    FunctionTool,
    ModelBehaviorError,
    RunContextWrapper,
    ToolInputGuardrailData,
    ToolInputGuardrailTripwireTriggered,
    ToolOutputFileContent,
    ToolOutputGuardrailData,
    ToolOutputGuardrailTripwireTriggered,
    ToolOutputImage,
    ToolOutputText,
    ToolTimeoutError,
)
from agents.agent_tool_state import consume_agent_tool_run_result, get_agent_tool_state_scope
from agents.tool import (
    invoke_function_tool,
    maybe_invoke_function_tool_failure_error_function,
    set_function_tool_failure_error_function,
)
from agents.tool_context import ToolContext
from agents.util._approvals import evaluate_function_tool_approval
from openai.types.responses import ResponseFunctionToolCall
from pydantic_core import to_json

from ..._records import ToolRequest
from ..._values.arrays import as_list
from .._calls import Calls, call_id
from .._media import Media, with_media_marked
from .._runs import abort
from .._tools import distinct_identifiers, function_from_schema, replaced_types, return_annotation, unwrapped

MEDIA = (ToolOutputImage, ToolOutputFileContent)


def add(calls: Calls, name: str, given: object, outer: Any, *, is_parallel: bool) -> None:
    """`outer` is the context of the call that runs the script."""
    tool: FunctionTool = unwrapped(given)
    # A strict schema requires everything, and drops a default of None.
    schema = with_media_marked(tool.params_json_schema, MEDIA)
    properties = schema.get("properties", {})
    function = getattr(tool, "__wrapped__", None)
    defaults = {
        key: each["default"] for key, each in properties.items() if isinstance(each, dict) and "default" in each
    }
    if function is not None:
        defaults |= {key: None for key, each in inspect.signature(function).parameters.items() if each.default is None}
        schema["required"] = [key for key in schema.get("required", ()) if key not in defaults]

    def context_for(id: str, arguments: dict[str, Any]) -> ToolContext[Any]:
        text = to_json(arguments, fallback=as_list).decode()
        request = ResponseFunctionToolCall(type="function_call", call_id=id, name=tool.name, arguments=text)
        return ToolContext.from_agent_context(outer, id, request)

    async def call(arguments: dict[str, Any]) -> Any:
        return _without_wrappers(await _call(tool, context_for(call_id(), arguments)))

    async def needs_approval(request: ToolRequest) -> bool:
        # The condition sees every argument, as it would from a model.
        originals = {name: key for key, name in distinct_identifiers(properties).items()}
        arguments = {originals.get(key, key): value for key, value in request.arguments.items()}
        context = context_for(request.id, {key: defaults[key] for key in properties if key in defaults} | arguments)
        await _check_enabled(tool, context)
        with _failing_the_run():
            verdict = await evaluate_function_tool_approval(tool, context, context.tool_arguments, request.id)
        return verdict.outcome != "invoke"

    returns = replaced_types(return_annotation(function), {ToolOutputText: str, **dict.fromkeys(MEDIA, Media)})
    adapted = function_from_schema(call, schema, tool.description, returns)
    condition = False if tool.needs_approval is False else needs_approval
    calls.add_adapted(
        name, adapted, given, is_parallel=is_parallel, needs_approval=condition, is_deferred=tool.defer_loading
    )


async def holds(is_enabled: Any, context: RunContextWrapper[Any], agent: Any) -> bool:
    return bool(await settled(is_enabled(context, agent)) if callable(is_enabled) else is_enabled)


async def _check_enabled(tool: FunctionTool, context: ToolContext[Any]) -> None:
    with _failing_the_run():
        may_run = await holds(tool.is_enabled, context, context.agent)
    if not may_run:
        raise PermissionError(f"{tool.name} is not enabled now")


def _without_wrappers(output: Any) -> Any:
    if isinstance(output, list) and any(isinstance(each, ToolOutputText) for each in output):
        return [_without_wrappers(each) for each in output]
    return output.text if isinstance(output, ToolOutputText) else output


async def _call(tool: FunctionTool, context: ToolContext[Any]) -> Any:
    """Does what the runner does around a call, which it does not see."""
    agent: Any = context.agent
    await _check_enabled(tool, context)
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
    return output


async def _guard(guardrails: list[Any] | None, data: object, tripwire: type[Any]) -> None:
    for guardrail in guardrails or ():
        with _failing_the_run():
            verdict = await guardrail.run(data)
        if verdict.behavior["type"] == "raise_exception":
            raise abort(tripwire(guardrail, verdict))
        if verdict.behavior["type"] == "reject_content":
            raise PermissionError(verdict.behavior["message"])


async def _output(tool: FunctionTool, context: ToolContext[Any]) -> Any:
    # The SDK turns a failure into text, which the script would take for the result.
    raising = set_function_tool_failure_error_function(copy.copy(tool), None)
    raising.timeout_behavior = "raise_exception"
    try:
        return await invoke_function_tool(function_tool=raising, context=context, arguments=context.tool_arguments)
    except Exception as error:
        if isinstance(error, ToolTimeoutError) and error.tool_name == tool.name:
            raise await _timeout(tool, context, error) from error
        # The tool's `failure_error_function` decides how much a model may learn, or that the run fails.
        with _failing_the_run():
            message = await maybe_invoke_function_tool_failure_error_function(
                function_tool=tool, context=context, error=error
            )
        if message is None:
            raise abort(error) from error
        raise (TypeError if isinstance(error, ModelBehaviorError) else RuntimeError)(message) from error


async def _timeout(tool: FunctionTool, context: ToolContext[Any], error: ToolTimeoutError) -> BaseException:
    if tool.timeout_behavior == "raise_exception":
        return abort(error)
    with _failing_the_run():
        describe = tool.timeout_error_function
        return TimeoutError(await settled(describe(context, error)) if describe else str(error))


@contextmanager
def _failing_the_run() -> Iterator[None]:
    """For the host's callbacks, whose errors the runner would raise and show to no model."""
    try:
        yield
    except Exception as error:
        raise abort(error) from error


async def settled(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value
