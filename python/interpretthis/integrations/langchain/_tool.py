"""The sandbox as a LangChain tool."""

from collections.abc import Collection, Hashable
from typing import Annotated, Any

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, InjectedToolArg, ToolException
from langchain_core.tools import Tool as TextTool
from langchain_core.utils.function_calling import convert_to_json_schema
from langchain_core.utils.pydantic import get_fields
from pydantic import BaseModel, Field, PrivateAttr

from ..._config import Config
from ..._result import ExecutionResult
from ..._tool import Tool, Tools
from .._conversations import MAX_CONVERSATIONS, Conversations
from .._runs import CODE_DESCRIPTION, TOOL_NAME, Approver, Guard, reply
from .._tools import ToolCollection, by_name, function_from_schema, parallel_names, return_annotation

_NOT_KEPT = "\n(Variables are not kept after this run: the call has no thread_id.)"


class _Arguments(BaseModel):
    code: str = Field(description=CODE_DESCRIPTION)
    # LangGraph fills in a parameter of this name.
    runtime: Annotated[Any, InjectedToolArg] = None


class SandboxTool(BaseTool):
    """Runs a model's Python, which can call `tools`. Each `thread_id` has variables of its own.

    Calls of the tools named in `parallel` may overlap. Other arguments are those of `BaseTool`, such as `name`.
    """

    _tools: dict[str, Any] = PrivateAttr()
    _parallel: frozenset[str] = PrivateAttr()
    _conversations: Conversations = PrivateAttr()

    def __init__(
        self,
        tools: ToolCollection[BaseTool] = (),
        *,
        config: Config | None = None,
        approver: Approver | None = None,
        tool_result_guard: Guard | None = None,
        max_conversations: int = MAX_CONVERSATIONS,
        parallel: Collection[str] = (),
        **fields: Any,
    ) -> None:
        named, conversations = by_name(tools), Conversations(config, approver, tool_result_guard, max_conversations)
        overlapping = parallel_names(parallel, named, BaseTool)
        description = conversations.describe(_sandbox_tools(named, overlapping, None, is_async=False))
        defaults = {"name": TOOL_NAME, "description": description, "args_schema": _Arguments, "handle_tool_error": True}
        super().__init__(**defaults | fields)
        self._tools, self._parallel, self._conversations = named, overlapping, conversations

    def forget(self, thread_id: object) -> None:
        """Drops the variables of a thread."""
        self._conversations.forget(str(thread_id))

    def _run(self, code: str, config: RunnableConfig, runtime: Any = None) -> str:
        key = _conversation(config, runtime)
        tools = _sandbox_tools(self._tools, self._parallel, runtime, is_async=False)
        return self._reply(key, self._conversations.run(key, code, tools))

    async def _arun(self, code: str, config: RunnableConfig, runtime: Any = None) -> str:
        key = _conversation(config, runtime)
        tools = _sandbox_tools(self._tools, self._parallel, runtime, is_async=True)
        return self._reply(key, await self._conversations.run_async(key, code, tools))

    def _reply(self, key: Hashable, result: ExecutionResult) -> str:
        text = reply(result, self._conversations.config)
        if key is None:
            text = text.removesuffix("\n") + _NOT_KEPT
        if not result.ok:
            raise ToolException(text) from result.error
        return text


def _conversation(config: RunnableConfig | None, runtime: Any) -> Hashable:
    """The thread, or else this turn of an agent: the user's last message and the first answer to it."""
    if (thread := (config or {}).get("configurable", {}).get("thread_id")) is not None:
        return str(thread)
    state = getattr(runtime, "state", None)
    messages = state.get("messages") if isinstance(state, dict) else getattr(state, "messages", state)
    question = answer = None
    for message in messages if isinstance(messages, list) else ():
        if (kind := getattr(message, "type", None)) == "human":
            question, answer = message.id, None
        elif kind == "ai":
            answer = answer or message.id
    return (question, answer) if answer else None


def _sandbox_tools(tools: dict[str, Any], parallel: frozenset[str], runtime: Any, *, is_async: bool) -> Tools:
    return tools | {
        name: Tool(_adapt(tool, runtime, is_async), parallelizable=name in parallel)
        for name, tool in tools.items()
        if isinstance(tool, BaseTool)
    }


def _adapt(tool: BaseTool, runtime: Any, is_async: bool) -> Any:
    schema, injected = _parameters(tool)
    if others := injected - {"runtime"}:
        raise ValueError(
            f"a script cannot call {tool.name}, whose argument {min(others)!r} is injected: "
            "have it take `runtime: ToolRuntime`, or give it to the agent directly"
        )
    supplied = dict.fromkeys(injected, runtime)
    # A handled error would come back as text, which the script would take for the result.
    raising = tool.model_copy(update={"handle_tool_error": False, "handle_validation_error": False})

    def call(arguments: dict[str, Any]) -> Any:
        try:
            return raising.invoke(arguments | supplied)
        except ToolException as error:
            raise _handled(tool, error) from error

    async def call_async(arguments: dict[str, Any]) -> Any:
        try:
            return await raising.ainvoke(arguments | supplied)
        except ToolException as error:
            raise _handled(tool, error) from error

    function, coroutine = getattr(tool, "func", None), getattr(tool, "coroutine", None)
    chosen = call_async if is_async or (coroutine and not function) else call
    if tool.response_format != "content":
        return function_from_schema(chosen, schema, tool.description)
    return function_from_schema(chosen, schema, tool.description, return_annotation(function or coroutine))


def _parameters(tool: BaseTool) -> tuple[dict[str, Any], set[str]]:
    """The schema of what a model gives, and the names of what it must not."""
    if isinstance(tool, TextTool) and not tool.args_schema:
        return {"properties": tool.args, "required": list(tool.args)}, set()
    if isinstance(visible := tool.tool_call_schema, dict):
        return visible, set()
    schema = visible.model_json_schema() if issubclass(visible, BaseModel) else convert_to_json_schema(visible)
    return schema, set(get_fields(tool.get_input_schema())) - set(get_fields(visible))


def _handled(tool: BaseTool, error: ToolException) -> RuntimeError:
    """With the text that the tool would have shown to a model."""
    handler = tool.handle_tool_error
    return RuntimeError(handler(error) if callable(handler) else handler if isinstance(handler, str) else str(error))
