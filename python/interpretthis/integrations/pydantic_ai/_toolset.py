"""The `run_python` tool, which stands in for an agent's function tools."""

from dataclasses import dataclass
from typing import Any

from pydantic_ai import DeferredToolRequests, RunContext, ToolApproved, ToolDefinition, ToolDenied, ToolReturn
from pydantic_ai.exceptions import ApprovalRequired, ModelRetry, UserError
from pydantic_ai.messages import BinaryContent, ToolCallPart
from pydantic_ai.native_tools._tool_search import ToolSearchTool
from pydantic_ai.toolsets import ToolsetTool, WrapperToolset
from pydantic_core import SchemaValidator, core_schema

from ..._tool import Tool
from ...stores._threads import off_loop
from .._calls import Answer, Calls, Question
from .._media import pillow_classes, png
from .._notices import NOT_WAITING
from .._places import MARK, Place
from .._runs import TOOL_NAME, code_parameters
from .._sandbox import Sandbox
from .._script import Reply, Script
from .._toolkit import Toolkit
from .._tools import identifier
from ._functions import Functions, content_of
from ._history import Run, Waiting
from ._values import MEDIA

NO_OVERRIDE = "a call in a script takes no override_args: approve it or deny it as it was made"

_VALIDATOR = SchemaValidator(
    core_schema.typed_dict_schema({"code": core_schema.typed_dict_field(core_schema.str_schema())})
)


@dataclass(frozen=True)
class Settings:
    sandbox: Sandbox
    toolkit: Toolkit
    adapted: dict[str, Any]
    parallel: frozenset[str]
    exclude: frozenset[str]
    max_retries: int

    def hides(self, tool: ToolDefinition) -> bool:
        is_marked = tool.defer_loading or tool.unless_native or tool.with_native or tool.tool_kind
        is_special = is_marked and not _is_searchable(tool)
        is_excluded = identifier(tool.name) in self.exclude and tool.name not in self.adapted
        is_hidden = tool.kind in ("function", "unapproved") and not is_special and not is_excluded
        if not is_hidden and isinstance(self.adapted.get(tool.name), Tool):
            raise UserError(f"scripts cannot call {tool.name}, so the options of its Tool would not hold")
        return is_hidden


def _is_searchable(tool: ToolDefinition) -> bool:
    """Whether it is deferred only until a search finds it, and not until a capability is loaded."""
    return tool.defer_loading and tool.with_native == ToolSearchTool.kind and not (tool.unless_native or tool.tool_kind)


@dataclass(kw_only=True)
class _RunPython(ToolsetTool[Any]):
    hidden: dict[str, ToolsetTool[Any]]


@dataclass
class Toolset(WrapperToolset[Any]):
    settings: Settings
    run: Run

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        tools = await self.wrapped.get_tools(ctx)
        if TOOL_NAME in tools:
            raise UserError(f"CodeMode needs the name {TOOL_NAME!r}, which another tool has")
        hidden = {name: tool for name, tool in tools.items() if self.settings.hides(tool.tool_def)}
        left = {name: tool for name, tool in tools.items() if name not in hidden}
        if not any(tool.tool_def.with_native == ToolSearchTool.kind for tool in left.values()):
            # The agent's own search would find only what the model cannot call.
            left = {name: tool for name, tool in left.items() if tool.tool_def.tool_kind != "tool-search"}
        definition = ToolDefinition(
            name=TOOL_NAME,
            description=self.settings.sandbox.describe(self._calls(ctx, hidden, can_pause=False).tools),
            parameters_json_schema=code_parameters(),
            sequential=True,
        )
        run_python = _RunPython(
            toolset=self,
            tool_def=definition,
            max_retries=self.settings.max_retries,
            args_validator=_VALIDATOR,
            hidden=hidden,
        )
        return left | {TOOL_NAME: run_python}

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        if not isinstance(tool, _RunPython):
            return await self.wrapped.call_tool(name, tool_args, ctx, tool)
        place = self.run.place(ctx)
        request = await self._first_request(ctx, place, tool_args["code"])
        while not isinstance(request, Reply):
            # Without marks in the history, a second approval could not be told from the first one sent again.
            calls = self._calls(ctx, tool.hidden, can_pause=place.step is not None)
            reply = await self.settings.sandbox.run_async(place, request, calls)
            request = await self._answer(ctx, place, reply.question) if reply.question else reply
        self.run.metadata[ctx.tool_call_id or ""] = request.metadata
        return _output(request)

    async def _first_request(self, ctx: RunContext[Any], place: Place, code: str) -> Script | Answer | Reply:
        call = ctx.tool_call_id or ""
        self.run.questions.pop(call, None)
        if not ctx.tool_call_approved:
            return Script(code)
        if waiting := self.run.waiting.get(call):
            question = waiting.question
        elif earlier := await off_loop(self.settings.sandbox.recall, place):
            question = next((each.id for each in (*earlier.answered, earlier.question) if each), "")
        else:
            return Reply(text=NOT_WAITING)
        if question is None:
            return Script(code)
        return Answer(question_id=question, refusal=self.run.refusals.pop(call, None), details=ctx.tool_call_metadata)

    async def _answer(self, ctx: RunContext[Any], place: Place, question: Question) -> Answer:
        """That of a capability that handles deferred calls. If none does, the call is deferred."""
        metadata = question.details or {}
        requests = DeferredToolRequests(
            approvals=[as_call(question, question.id)],
            metadata={question.id: metadata} if metadata else {},
            validated_args={question.id: question.arguments},
        )
        results = ctx.tool_manager and await ctx.tool_manager.resolve_deferred_tool_calls(requests)
        match results and results.to_tool_call_results().get(question.id):
            case ToolApproved(override_args=None) if results:
                return Answer(question_id=question.id, details=results.metadata.get(question.id))
            case ToolApproved():
                raise UserError(NO_OVERRIDE)
            case ToolDenied(message=message):
                return Answer(question_id=question.id, refusal=message)
        call = ctx.tool_call_id or ""
        self.run.questions[call] = question
        self.run.wait(ctx.messages, call, Waiting(self.run.states.get(call), place.step, question.id))
        raise ApprovalRequired(metadata | {MARK: {"name": question.name, "arguments": question.arguments}})

    def _calls(self, ctx: RunContext[Any], hidden: dict[str, ToolsetTool[Any]], *, can_pause: bool) -> Calls:
        settings = self.settings
        calls = settings.sandbox.calls(can_pause=can_pause)
        functions = Functions(self.wrapped, hidden, ctx, calls, tuple(settings.sandbox.converters))
        functions.add_all(settings.parallel, settings.adapted)
        if clashes := calls.tools.keys() & settings.toolkit.own().keys():
            raise UserError(f"both the agent and CodeMode have a tool named {min(clashes)}")
        settings.toolkit.add_own(calls)
        return calls


def as_call(question: Question, call_id: str) -> ToolCallPart:
    return ToolCallPart(question.name, question.arguments, call_id)


def _output(reply: Reply) -> Any:
    if not reply.ok:
        raise ModelRetry(reply.text) from (reply.result.error if reply.result else None)
    content = content_of(reply.attachments)
    for each in reply.media:
        if isinstance(each, pillow_classes()):
            content.append(BinaryContent(png(each), media_type="image/png"))
        elif isinstance(each, MEDIA):
            content.append(each)
    content += [BinaryContent(each.data, media_type=each.media_type) for each in reply.bitmaps]
    return ToolReturn(reply.text, content=content) if content else reply.text
