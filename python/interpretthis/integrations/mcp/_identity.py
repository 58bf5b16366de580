"""Tells the clients of a server apart."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from mcp.server.mcpserver import Context
from mcp.server.request_state import authenticated_principal

from .._places import Place, conversation_id, family, is_step_id, new_token, session_id, step_id
from .._runs import TOOL_NAME
from .._sandbox import Sandbox

# The SDK's own are random. Anything else, such as a constant that a client makes up, names no client.
_SESSION = re.compile(r"[0-9a-f]{32}")

_STATE_PARAMETER = {
    "type": "string",
    "description": "The state that the last script's result named, to go on with its variables.",
}


class Clients:
    """A client is its connection, or over HTTP its session. One that has neither passes on the id of its last state."""

    def __init__(self, sandbox: Sandbox, conversation: Callable[[Context[Any, Any]], str] | None) -> None:
        self._sandbox = sandbox
        self._conversation = conversation
        # For calls that the host makes on the server itself.
        self._host = new_token()

    @asynccontextmanager
    async def lifespan(self, server: object) -> AsyncIterator[str]:
        """Entered for each connection, but over HTTP once for all."""
        token = new_token()
        try:
            yield token
        finally:
            self._sandbox.forget(token)

    def place(self, context: Context[Any, Any], state: str | None, step: str) -> Place:
        """`state` is what the client has passed on, if anything."""
        if self._conversation:
            return Place(id=conversation_id(self._conversation(context)), step=step, call=step)
        try:
            request = context.request_context
        except ValueError:
            return Place(id=session_id(self._host), step=step, call=step)
        if client := _client(request):
            return Place(id=session_id(client), step=step, call=step)
        owner = authenticated_principal(request)
        parent = state if state and is_step_id(state) and state.startswith(family(owner)) else None
        follows = bool(state)
        return Place(
            id=step_id(owner, step), parent=parent, step=step, call=step, follows_scripts=follows, is_live=follows
        )

    async def offer_state(self, ctx: Any, call_next: Any) -> Any:
        """Middleware that shows the `state` parameter only to a client that needs it."""
        result = await call_next(ctx)
        if ctx.method != "tools/list":
            return result
        tools = [
            self._listed(tool, ctx) if tool["name"] in (TOOL_NAME, "run_in_workspace") else tool
            for tool in result["tools"]
        ]
        return {**result, "tools": tools}

    def _listed(self, tool: dict[str, Any], request: Any) -> dict[str, Any]:
        properties = {"code": tool["inputSchema"]["properties"]["code"]}
        if not self._conversation and not _client(request):
            properties["state"] = _STATE_PARAMETER
        return {**tool, "inputSchema": {**tool["inputSchema"], "properties": properties}}


def _client(request: Any) -> str | None:
    http = request.request
    if http is None:
        return str(request.lifespan_context)
    session = http.headers.get("mcp-session-id") or http.query_params.get("session_id") or ""
    return f"{session} {authenticated_principal(request)}" if _SESSION.fullmatch(session) else None
