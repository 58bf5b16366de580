"""The sandbox as an MCP server. Nothing that a client sends can change a limit, the root or the policy."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from ..._config import Config
from ..._display import safe_repr
from ..._errors import InterpretThisError
from ..._native import __version__
from ..._tool import Tools
from .._conversations import Conversations
from .._runs import CODE_DESCRIPTION, TOOL_NAME, Approver, Guard, bounded, failure, printed, reply
from .._tools import ToolCollection, by_name

if TYPE_CHECKING:
    from ...workspace import Transaction, Workspace

_Code = Annotated[str, Field(description=CODE_DESCRIPTION)]

# A server has one conversation, as it has one client over stdio.
_CONVERSATION = "client"


def create_server(
    tools: ToolCollection[Any] = (),
    *,
    config: Config | None = None,
    approver: Approver | None = None,
    tool_result_guard: Guard | None = None,
    workspace: Workspace | None = None,
) -> MCPServer[Any]:
    """A server for one client, with `run_python` and `reset`, and `run_in_workspace` if it has a workspace."""
    if workspace is not None and (
        (approver and not workspace._approver) or (tool_result_guard and not workspace._guard)
    ):
        raise ValueError("give the workspace an approver and a tool_result_guard too: its scripts use its own")
    named, conversations = by_name(tools), Conversations(config, approver, tool_result_guard)
    server: MCPServer[Any] = MCPServer("interpretthis", version=__version__, log_level="WARNING")

    async def run_python(code: _Code) -> CallToolResult:
        result = await conversations.run_async(_CONVERSATION, code, named)
        return _answer(reply(result, config), is_error=not result.ok)

    async def reset() -> CallToolResult:
        conversations.forget(_CONVERSATION)
        return _answer("All variables are forgotten.")

    # Nothing is known about what the host's tools do.
    hints = None if named else ToolAnnotations(read_only_hint=True, open_world_hint=False)
    server.add_tool(run_python, TOOL_NAME, description=conversations.describe(named), annotations=hints)
    server.add_tool(reset, description=f"Forgets the variables, functions and classes of {TOOL_NAME}.")
    if workspace is not None:
        _add_workspace(server, workspace, named, config)
    return server


def _add_workspace(server: MCPServer[Any], workspace: Workspace, tools: Tools, config: Config | None) -> None:
    async def run_in_workspace(code: _Code) -> CallToolResult:
        try:
            transaction = await workspace.preview_async(code, tools=tools, config=config)
        except InterpretThisError as error:
            return _answer(str(error), is_error=True)
        assert transaction.result is not None
        is_applied, verdict = await asyncio.to_thread(_settle, workspace, transaction)
        result = transaction.result
        value = "" if result.value is None else bounded(safe_repr(result.value), config)
        changes = bounded("\n".join(map(str, transaction.changes)), config)
        parts = [printed(result), value, failure(result, config), verdict, changes]
        return _answer("\n".join(part.removesuffix("\n") for part in parts if part), is_error=not is_applied)

    server.add_tool(run_in_workspace, description=workspace.describe(tools=tools, config=config))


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
