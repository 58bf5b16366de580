"""The sandbox as an MCP server. Nothing that a client sends can change a limit, the root or the policy."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from mcp.server.mcpserver import Audio, Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import AudioContent, CallToolResult, ImageContent, InputRequiredResult, TextContent, ToolAnnotations
from pydantic import Field

from ..._config import Config
from ..._display import safe_repr
from ..._errors import InterpretThisError
from ..._native import __version__
from ...stores import Store
from ...stores._threads import off_loop
from .._calls import Answer
from .._media import pillow_classes, png
from .._places import Place, check_conversation, is_step_id, new_token
from .._runs import CODE_DESCRIPTION, TOOL_NAME, Approver, Guard, bounded, failure, printed
from .._sandbox import MAX_CONVERSATIONS, Converters, Sandbox
from .._script import Reply, Script
from .._toolkit import Toolkit
from .._tools import ToolCollection
from . import _elicitation
from ._identity import Clients

if TYPE_CHECKING:
    from ...workspace import Transaction, Workspace

_Code = Annotated[str, Field(description=CODE_DESCRIPTION)]

_MEDIA = (Image, Audio, ImageContent, AudioContent)


def create_server(
    tools: ToolCollection[Any] = (),
    *,
    config: Config | None = None,
    approver: Approver | None = None,
    tool_result_guard: Guard | None = None,
    converters: Converters | None = None,
    store: Store | None = None,
    key: bytes | None = None,
    conversation: Callable[[Context[Any, Any]], str] | None = None,
    max_conversations: int = MAX_CONVERSATIONS,
    workspace: Workspace | None = None,
) -> MCPServer[Any]:
    """A server with `run_python` and `reset`, and `run_in_workspace` if it has a workspace.

    Each client has its own variables, unless `conversation` names whose they are from the request's `Context`. A call
    that needs approval is put to the client's user by elicitation.
    """
    if workspace is not None and (
        (approver and not workspace._approver) or (tool_result_guard and not workspace._guard)
    ):
        raise ValueError("give the workspace an approver and a tool_result_guard too: its scripts use its own")
    check_conversation(conversation)
    toolkit = Toolkit(tools, shown=(ToolError,))
    sandbox = Sandbox(
        config=config,
        approver=approver,
        tool_result_guard=tool_result_guard,
        converters=converters,
        store=store,
        key=key,
        max_conversations=max_conversations,
        media=_MEDIA,
    )
    clients = Clients(sandbox, conversation)
    server: MCPServer[Any] = MCPServer(
        "interpretthis",
        version=__version__,
        log_level="WARNING",
        lifespan=clients.lifespan,
        middleware=[clients.offer_state],
        request_state_security=_elicitation.security(key),
    )

    async def run_python(
        context: Context[Any, Any], code: _Code, state: str | None = None
    ) -> CallToolResult | InputRequiredResult:
        step, answer = _elicitation.answered(context) or (new_token(), None)
        place = clients.place(context, state, step)
        request: Script | Answer | InputRequiredResult = answer or Script(code)
        while not isinstance(request, InputRequiredResult):
            calls = sandbox.calls(can_pause=_elicitation.can_ask(context))
            for name, tool in toolkit.own().items():
                calls.add(name, tool)
            reply = await sandbox.run_async(place, request, calls)
            if reply.question is None:
                return _result(reply, place)
            request = await _elicitation.ask(context, step, reply.question)
        return request

    async def reset(context: Context[Any, Any]) -> CallToolResult:
        place = clients.place(context, None, new_token())
        if is_step_id(place.id):
            return _answer("Leave out `state`, and the next script starts without variables.")
        await off_loop(sandbox.delete, place)
        return _answer("All variables are forgotten.")

    # Nothing is known about what the host's tools do.
    hints = None if toolkit.given else ToolAnnotations(read_only_hint=True, open_world_hint=False)
    server.add_tool(run_python, TOOL_NAME, description=sandbox.describe(toolkit.own()), annotations=hints)
    server.add_tool(reset, description=f"Forgets the variables, functions and classes of {TOOL_NAME}.")
    if workspace is not None:
        _add_workspace(server, workspace, toolkit, config)
    return server


def _result(reply: Reply, place: Place) -> CallToolResult:
    result = _answer(reply.text, is_error=not reply.ok)
    for each in reply.media:
        if isinstance(each, pillow_classes()):
            each = Image(data=png(each), format="png")
        if isinstance(each, Image | Audio):
            each = each.to_image_content() if isinstance(each, Image) else each.to_audio_content()
        if isinstance(each, ImageContent | AudioContent):
            result.content.append(each)
    if is_step_id(place.id):
        result.content.append(TextContent(type="text", text=f'To go on with these variables, pass state="{place.id}".'))
    return result


def _add_workspace(server: MCPServer[Any], workspace: Workspace, toolkit: Toolkit, config: Config | None) -> None:
    async def run_in_workspace(code: _Code) -> CallToolResult:
        try:
            transaction = await workspace.preview_async(code, tools=toolkit.own(), config=config)
        except InterpretThisError as error:
            return _answer(str(error), is_error=True)
        assert transaction.result is not None
        is_applied, verdict = await asyncio.to_thread(_settle, workspace, transaction)
        result = transaction.result
        value = "" if result.value is None else bounded(safe_repr(result.value), config)
        changes = bounded("\n".join(map(str, transaction.changes)), config)
        parts = [printed(result), value, failure(result, config), verdict, changes]
        return _answer("\n".join(part.removesuffix("\n") for part in parts if part), is_error=not is_applied)

    server.add_tool(run_in_workspace, description=workspace.describe(tools=toolkit.own(), config=config))


def _settle(workspace: Workspace, transaction: Transaction) -> tuple[bool, str]:
    """Commits what the policy allows unasked. Gives whether all is well, and what to tell the model."""
    reasons = "; ".join(transaction.reasons)
    if transaction.state == "failed":
        return False, "No file was changed."
    if transaction.decision == "deny":
        return False, f"Denied, and no file was changed: {reasons}"
    if transaction.decision == "review":
        return True, (
            f"Not applied yet: {reasons}. Ask the user to review and commit transaction {transaction.id} "
            "with `interpretthis workspace`. It would:"
        )
    try:
        if not transaction.changes:
            workspace.discard(transaction.id)
            return True, "No file was changed."
        workspace.commit(transaction.id)
    except InterpretThisError as error:
        return False, f"Not applied: {error}"
    return True, f"Committed as transaction {transaction.id}:"


def _answer(text: str, *, is_error: bool = False) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=is_error)
