"""Code mode for pydantic-ai: the model calls an agent's tools from Python."""

import copy
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

import pydantic_ai
from pydantic_ai import (
    CallToolsNode,
    DeferredToolRequests,
    RunContext,
    ToolApproved,
    ToolDefinition,
    ToolDenied,
    ToolReturn,
)
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering, ToolSearch
from pydantic_ai.exceptions import ModelRetry, ToolFailed, ToolRetryError, UserError
from pydantic_ai.messages import ToolCallPart, ToolReturnPart
from pydantic_ai.toolsets import AbstractToolset, FunctionToolset

from ..._config import Config
from ...stores import Store
from ...workspace import Workspace
from .._places import check_conversation
from .._runs import TOOL_NAME, Approver, Guard
from .._sandbox import MAX_CONVERSATIONS, MAX_DESCRIPTION_CHARACTERS, Converters, Files, Sandbox
from .._toolkit import Toolkit
from .._tools import ToolCollection, names, unwrapped
from ._history import Run, Waiting
from ._toolset import NO_OVERRIDE, Settings, Toolset, as_call
from ._values import MEDIA


class CodeMode(AbstractCapability[Any]):
    """Replaces an agent's function tools with one that runs Python, in which they and `tools` are functions.

    Variables follow the message history, unless `conversation` names whose they are from the `RunContext`. A call that
    needs approval ends the run with `DeferredToolRequests`. Tools named in `exclude` stay ordinary tools, as do those
    that run elsewhere or come with a capability that is loaded on demand. Scripts find deferred tools with
    `search_tools`. Calls of those named in `parallel` may overlap. More than `max_retries`
    failed scripts in a row fail the run.
    """

    def __init__(
        self,
        tools: ToolCollection[pydantic_ai.Tool[Any]] = (),
        *,
        config: Config | None = None,
        approver: Approver | None = None,
        tool_result_guard: Guard | None = None,
        converters: Converters | None = None,
        files: Files | None = None,
        modules: Mapping[str, str] | None = None,
        packages: Collection[str] | None = None,
        workspace: Workspace | None = None,
        store: Store | None = None,
        key: bytes | None = None,
        check_types: bool = False,
        max_description_characters: int | None = MAX_DESCRIPTION_CHARACTERS,
        conversation: Callable[[RunContext[Any]], str] | None = None,
        max_conversations: int = MAX_CONVERSATIONS,
        parallel: Collection[str] = (),
        exclude: Collection[str] = (),
        max_retries: int = 3,
    ) -> None:
        check_conversation(conversation)
        sandbox = Sandbox(
            config=config,
            approver=approver,
            tool_result_guard=tool_result_guard,
            converters=converters,
            files=files,
            modules=modules,
            packages=packages,
            workspace=workspace,
            store=store,
            key=key,
            check_types=check_types,
            max_description_characters=max_description_characters,
            max_conversations=max_conversations,
            media=MEDIA,
        )
        toolkit = Toolkit(tools, pydantic_ai.Tool, shown=(ModelRetry, ToolFailed))
        self._settings = Settings(sandbox, toolkit, toolkit.adapted(), names(parallel), names(exclude), max_retries)
        self._conversation = conversation
        self._run = Run([], conversation)

    # The base is a dataclass, whose fields say nothing about this one.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def forget(self, conversation_id: str) -> None:
        """Drops the variables of the runs with this `conversation_id`, or of one that `conversation` has named."""
        self._settings.sandbox.forget(conversation_id)

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

    def get_ordering(self) -> CapabilityOrdering:
        """Outside the others, so that what they do to tools also holds in scripts."""
        return CapabilityOrdering(position="outermost", wraps=[ToolSearch])

    async def for_run(self, ctx: RunContext[Any]) -> AbstractCapability[Any]:
        mode = copy.copy(self)
        mode._run = Run(ctx.messages, self._conversation)
        return mode

    def get_toolset(self) -> AbstractToolset[Any] | None:
        tools = [_named(unwrapped(tool), name) for name, tool in self._settings.adapted.items()]
        return FunctionToolset(tools) if tools else None

    def get_wrapper_toolset(self, toolset: AbstractToolset[Any]) -> AbstractToolset[Any]:
        return Toolset(toolset, self._settings, self._run)

    async def before_node_run(self, ctx: RunContext[Any], *, node: Any) -> Any:
        """A denial is of one call in a script, which goes on with a PermissionError."""
        results = (node.tool_call_results if isinstance(node, CallToolsNode) else None) or {}
        for call, result in results.items():
            if call not in self._run.waiting or self._run.waiting[call].question is None:
                continue
            if isinstance(result, ToolApproved) and result.override_args is not None:
                raise UserError(NO_OVERRIDE)
            if isinstance(result, ToolDenied):
                self._run.refusals[call], results[call] = result.message, ToolApproved()
        return node

    async def handle_deferred_tool_calls(self, ctx: RunContext[Any], *, requests: DeferredToolRequests) -> None:
        """Shows the call that a script waits at, in the place of `run_python`."""
        for index, call in enumerate(requests.approvals):
            if question := self._run.questions.get(call.tool_call_id):
                requests.approvals[index] = as_call(question, call.tool_call_id)
                requests.validated_args[call.tool_call_id] = question.arguments
            elif call.tool_name == TOOL_NAME:
                self._run.wait(ctx.messages, call.tool_call_id, Waiting(None, None, None))

    async def wrap_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: ToolDefinition, args: Any, handler: Any
    ) -> Any:
        """Gives a script's result its state and its calls, also if it failed. The model does not see metadata."""
        try:
            output = await handler(args)
        except ToolRetryError as error:
            if (metadata := self._run.take_metadata(call.tool_call_id)) and isinstance(
                error.tool_retry, ToolReturnPart
            ):
                error.tool_retry.metadata = metadata
            raise
        if not (metadata := self._run.take_metadata(call.tool_call_id)):
            return output
        output = output if isinstance(output, ToolReturn) else ToolReturn(output)
        return replace(output, metadata={**(output.metadata or {}), **metadata})


def _named(tool: pydantic_ai.Tool[Any], name: str) -> pydantic_ai.Tool[Any]:
    renamed = copy.copy(tool)
    renamed.name = name
    return renamed
