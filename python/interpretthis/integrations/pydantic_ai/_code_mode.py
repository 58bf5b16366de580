"""Code mode for pydantic-ai: the model calls an agent's tools from Python."""

import datetime
import uuid
from collections.abc import Collection
from dataclasses import dataclass, replace
from inspect import Signature
from typing import Any

from pydantic import TypeAdapter
from pydantic_ai import RunContext, ToolDefinition, ToolDenied, ToolReturn
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering, ToolSearch
from pydantic_ai.exceptions import (
    ApprovalRequired,
    CallDeferred,
    ModelRetry,
    RunCancelled,
    ToolFailed,
    UsageLimitExceeded,
    UserError,
)
from pydantic_ai.messages import ToolCallPart
from pydantic_ai.tool_manager import ToolManager
from pydantic_ai.toolsets import AbstractToolset, ToolsetTool, WrapperToolset
from pydantic_core import SchemaValidator, core_schema

from ..._config import Config
from ..._tool import Tool, Tools
from .._conversations import MAX_CONVERSATIONS, Conversations
from .._runs import TOOL_NAME, Approver, Guard, abort, code_parameters, reply
from .._schemas import annotation
from .._tools import ToolCollection, by_identifier, by_name, function_from_schema, identifier, names

_VALIDATOR = SchemaValidator(
    core_schema.typed_dict_schema({"code": core_schema.typed_dict_field(core_schema.str_schema())})
)
_ANYTHING: TypeAdapter[Any] = TypeAdapter(Any)
_FORMATS: dict[str, type] = {
    "date": datetime.date,
    "date-time": datetime.datetime,
    "time": datetime.time,
    "duration": datetime.timedelta,
    "uuid": uuid.UUID,
}


class CodeMode(AbstractCapability[Any]):
    """Replaces an agent's function tools with one that runs Python, in which they and `tools` are functions.

    Each conversation has variables of its own. Tools named in `exclude` stay ordinary tools, as do those that need
    approval, run elsewhere or are loaded on demand. Calls of those named in `parallel` may overlap. More than
    `max_retries` failed scripts in a row fail the run.
    """

    def __init__(
        self,
        tools: ToolCollection[Any] = (),
        *,
        config: Config | None = None,
        approver: Approver | None = None,
        tool_result_guard: Guard | None = None,
        max_conversations: int = MAX_CONVERSATIONS,
        parallel: Collection[str] = (),
        exclude: Collection[str] = (),
        max_retries: int = 3,
    ) -> None:
        self._tools = by_name(tools)
        self._conversations = Conversations(config, approver, tool_result_guard, max_conversations)
        self._parallel, self._exclude = names(parallel), names(exclude)
        self._max_retries = max_retries

    # The base is a dataclass, whose fields say nothing about this one.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @classmethod
    def get_serialization_name(cls) -> None:
        return None

    def get_ordering(self) -> CapabilityOrdering:
        """Outside the others, so that what they do to tools also holds in scripts."""
        return CapabilityOrdering(position="outermost", wraps=[ToolSearch])

    def get_wrapper_toolset(self, toolset: AbstractToolset[Any]) -> AbstractToolset[Any]:
        return _Toolset(toolset, self)

    def forget(self, conversation_id: str) -> None:
        """Drops the variables of a conversation."""
        self._conversations.forget(conversation_id)

    def _hides(self, tool: ToolDefinition) -> bool:
        is_special = tool.defer_loading or tool.unless_native or tool.with_native or tool.tool_kind
        return tool.kind == "function" and not is_special and identifier(tool.name) not in self._exclude


@dataclass(kw_only=True)
class _RunPython(ToolsetTool[Any]):
    hidden: dict[str, ToolsetTool[Any]]


@dataclass
class _Toolset(WrapperToolset[Any]):
    mode: CodeMode

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        tools = await self.wrapped.get_tools(ctx)
        if TOOL_NAME in tools:
            raise UserError(f"CodeMode needs the name {TOOL_NAME!r}, which another tool has")
        hidden = {name: tool for name, tool in tools.items() if self.mode._hides(tool.tool_def)}
        definition = ToolDefinition(
            name=TOOL_NAME,
            description=self.mode._conversations.describe(self._functions(_Calls(self.wrapped, hidden, ctx))),
            parameters_json_schema=code_parameters(),
            sequential=True,
        )
        run_python = _RunPython(
            toolset=self,
            tool_def=definition,
            max_retries=self.mode._max_retries,
            args_validator=_VALIDATOR,
            hidden=hidden,
        )
        return {name: tool for name, tool in tools.items() if name not in hidden} | {TOOL_NAME: run_python}

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        if not isinstance(tool, _RunPython):
            return await self.wrapped.call_tool(name, tool_args, ctx, tool)
        conversations, calls = self.mode._conversations, _Calls(self.wrapped, tool.hidden, ctx)
        key = ctx.conversation_id or ctx.run_id
        result = await conversations.run_async(key, tool_args["code"], self._functions(calls))
        text = reply(result, conversations.config)
        if not result.ok:
            raise ModelRetry(text) from result.error
        return ToolReturn(text, content=calls.content) if calls.content else text

    def _functions(self, calls: "_Calls") -> Tools:
        functions = calls.functions(self.mode._parallel)
        if clashes := functions.keys() & self.mode._tools.keys():
            raise UserError(f"both the agent and CodeMode have a tool named {min(clashes)}")
        return functions | self.mode._tools


class _Calls:
    """The calls of one script. They pass through the agent's validation, hooks and usage limits."""

    def __init__(self, toolset: AbstractToolset[Any], tools: dict[str, ToolsetTool[Any]], ctx: RunContext[Any]) -> None:
        self._ctx = ctx
        self._tools = tools
        self._manager = ToolManager(toolset=toolset, root_capability=ctx.root_capability, ctx=ctx, tools=tools)
        self._started = self._in_flight = 0
        # What tools have for the model rather than for the script, such as images.
        self.content: list[Any] = []

    def functions(self, parallel: frozenset[str]) -> dict[str, Tool]:
        may_overlap = self._manager.get_parallel_execution_mode() != "sequential"
        definitions = by_identifier((name, tool.tool_def) for name, tool in self._tools.items())
        return {
            name: Tool(self._function(each), parallelizable=may_overlap and name in parallel and not each.sequential)
            for name, each in definitions.items()
        }

    def _function(self, tool: ToolDefinition) -> Any:
        async def call(arguments: dict[str, Any]) -> Any:
            return self._value(await self._call(tool.name, arguments))

        schema = tool.return_schema
        returns = annotation(schema, schema, f"{tool.name}_result", _FORMATS) if schema else Signature.empty
        return function_from_schema(call, tool.parameters_json_schema, tool.description, returns)

    async def _call(self, name: str, arguments: dict[str, Any]) -> Any:
        ctx = self._ctx
        self._started += 1
        self._in_flight += 1
        try:
            if ctx.usage_limits:
                # The script itself is a call that has not been counted yet.
                projected = replace(ctx.usage, tool_calls=ctx.usage.tool_calls + self._in_flight + 1)
                ctx.usage_limits.check_before_tool_call(projected)
            call = ToolCallPart(name, arguments, f"{ctx.tool_call_id}_{self._started}")
            return await self._manager.handle_call(call, wrap_validation_errors=False)
        except (UsageLimitExceeded, RunCancelled) as error:
            raise abort(error) from error
        except (ApprovalRequired, CallDeferred) as error:
            raise PermissionError(f"{name} has to wait for an answer from outside, which a script cannot") from error
        except (ModelRetry, ToolFailed) as error:
            raise RuntimeError(error.message) from error
        finally:
            self._in_flight -= 1

    def _value(self, output: Any) -> Any:
        if isinstance(output, ToolDenied):
            raise PermissionError(output.message)
        if isinstance(output, ToolReturn):
            self.content += [output.content] if isinstance(output.content, str) else output.content or []
            output = output.return_value
        # Models become dicts, as their schemas say.
        return _ANYTHING.dump_python(output, by_alias=True)
