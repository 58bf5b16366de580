"""The sandbox as an MCP server. Nothing that a client sends can change a limit, the root or the policy."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any

from mcp.server.mcpserver import Audio, Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import AudioContent, CallToolResult, ImageContent, InputRequiredResult, TextContent, ToolAnnotations
from pydantic import Field

from ..._config import Config
from ..._native import __version__
from ...stores import Store
from ...stores._threads import off_loop
from ...workspace import Workspace
from .._calls import Answer
from .._media import pillow_classes, png
from .._places import MARK, Place, check_conversation, is_step_id, new_token
from .._runs import CODE_DESCRIPTION, NO_OUTPUT, TOOL_NAME, Approver, Guard
from .._sandbox import MAX_CONVERSATIONS, MAX_DESCRIPTION_CHARACTERS, Converters, Files, Sandbox
from .._script import Reply, Script
from .._toolkit import Toolkit
from .._tools import ToolCollection
from . import _elicitation
from ._identity import Clients

_Code = Annotated[str, Field(description=CODE_DESCRIPTION)]
_Turn = tuple[Reply, Place]

_MEDIA = (Image, Audio, ImageContent, AudioContent)


def create_server(
    tools: ToolCollection[Any] = (),
    *,
    config: Config | None = None,
    approver: Approver | None = None,
    tool_result_guard: Guard | None = None,
    converters: Converters | None = None,
    files: Files | None = None,
    modules: Mapping[str, str] | None = None,
    packages: Collection[str] | None = None,
    store: Store | None = None,
    key: bytes | None = None,
    check_types: bool = False,
    max_description_characters: int | None = MAX_DESCRIPTION_CHARACTERS,
    conversation: Callable[[Context[Any, Any]], str] | None = None,
    max_conversations: int = MAX_CONVERSATIONS,
    workspace: Workspace | None = None,
) -> MCPServer[Any]:
    """A server with `run_python` and `reset`, and `run_in_workspace` if its scripts have a workspace.

    Each client has its own variables, unless `conversation` names whose they are from the request's `Context`. A call
    that needs approval is put to the client's user by elicitation.
    """
    check_conversation(conversation)
    toolkit = Toolkit(tools, shown=(ToolError,))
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

    async def converse(context: Context[Any, Any], code: str, state: str | None) -> _Turn | InputRequiredResult:
        step, answer = _elicitation.answered(context) or (new_token(), None)
        place = clients.place(context, state, step)
        request: Script | Answer | InputRequiredResult = answer or Script(code)
        while not isinstance(request, InputRequiredResult):
            calls = sandbox.calls(can_pause=_elicitation.can_ask(context))
            toolkit.add_own(calls)
            reply = await sandbox.run_async(place, request, calls)
            if reply.question is None:
                return reply, place
            request = await _elicitation.ask(context, step, reply.question)
        return request

    async def run_python(
        context: Context[Any, Any], code: _Code, state: str | None = None
    ) -> CallToolResult | InputRequiredResult:
        turn = await converse(context, code, state)
        return turn if isinstance(turn, InputRequiredResult) else _result(*turn)

    async def run_in_workspace(
        context: Context[Any, Any], code: _Code, state: str | None = None
    ) -> CallToolResult | InputRequiredResult:
        turn = await converse(context, code, state)
        if isinstance(turn, InputRequiredResult):
            return turn
        reply, place = turn
        if reply.ok:
            place = clients.place(context, place.id if is_step_id(place.id) else None, new_token())
            verdict = await sandbox.run_async(place, Script("submit_changes()"), sandbox.calls(can_pause=False))
            output = "" if reply.text == NO_OUTPUT else reply.text.removesuffix("\n") + "\n"
            reply = replace(reply, text=output + verdict.text, ok=verdict.ok)
        return _result(reply, place)

    async def reset(context: Context[Any, Any]) -> CallToolResult:
        place = clients.place(context, None, new_token())
        if is_step_id(place.id):
            return _answer("Leave out `state`, and the next script starts without variables.")
        await off_loop(sandbox.delete, place)
        return _answer("All variables are forgotten.")

    # Nothing is known about what the host's tools do.
    hints = None if toolkit.given or workspace else ToolAnnotations(read_only_hint=True, open_world_hint=False)
    server.add_tool(run_python, TOOL_NAME, description=sandbox.describe(toolkit.own()), annotations=hints)
    server.add_tool(
        reset, description=f"Forgets the variables, functions and classes of {TOOL_NAME}, and any pending changes."
    )
    if workspace is not None:
        description = f"As {TOOL_NAME}, with the same variables. If the script succeeds, it calls submit_changes()."
        server.add_tool(run_in_workspace, description=description)
    return server


def _result(reply: Reply, place: Place) -> CallToolResult:
    result = _answer(reply.text, is_error=not reply.ok)
    result.meta = {f"{MARK}/{key}": value for key, value in reply.metadata.items()} or None
    for each in reply.media:
        if isinstance(each, pillow_classes()):
            each = Image(data=png(each), format="png")
        if isinstance(each, Image | Audio):
            each = each.to_image_content() if isinstance(each, Image) else each.to_audio_content()
        if isinstance(each, ImageContent | AudioContent):
            result.content.append(each)
    result.content += [
        ImageContent(type="image", data=each.base64, mime_type=each.media_type) for each in reply.pictures
    ]
    if is_step_id(place.id):
        result.content.append(TextContent(type="text", text=f'To go on with these variables, pass state="{place.id}".'))
    return result


def _answer(text: str, *, is_error: bool = False) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=is_error)
