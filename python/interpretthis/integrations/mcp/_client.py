"""The tools of an MCP server, as functions of a script."""

import asyncio
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from anyio.from_thread import start_blocking_portal
from mcp import Client, types

from ..._config import is_number
from ..._tool import Tool
from ._catalog import Catalog, ChangingTools
from ._connection import Connection
from ._requests import call_tool, follow_changes


async def load_tools(client: Client, *, namespace: str | None = None, timeout: float | None = 60) -> dict[str, Tool]:
    """The tools of a connected client, for `execute_async` on this event loop.

    `namespace` goes before each name. A request may take `timeout` seconds, unless the client has its own limit.
    """
    loop, timeout = asyncio.get_running_loop(), _timeout(client, timeout)

    async def send(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        if asyncio.get_running_loop() is not loop:
            raise RuntimeError("this tool needs execute_async on its client's event loop; elsewhere, use connect()")
        result = await call_tool(client, name, arguments, timeout)
        await catalog.settled()
        return result

    tools = ChangingTools()
    catalog = Catalog(tools, send, namespace, timeout)
    follower = await follow_changes(client, lambda: catalog.refresh_soon(client), timeout)
    weakref.finalize(tools, _cancel, follower).atexit = False
    try:
        await catalog.refresh(client)
    except BaseException:
        follower.cancel()
        raise
    return tools


@contextmanager
def connect(server: Any, *, namespace: str | None = None, timeout: float | None = 60) -> Iterator[dict[str, Tool]]:
    """Connects on a thread of its own, and gives tools that work from any thread or loop until the block ends.

    `server` is a `Client` that is not yet connected, or what one takes: a URL, `StdioServerParameters` or a server.
    The other options are those of `load_tools`.
    """
    template = server if isinstance(server, Client) else Client(server)
    timeout = _timeout(template, timeout)
    with start_blocking_portal() as portal:

        async def send(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
            connection.check_open()
            return await asyncio.wrap_future(portal.start_task_soon(connection.call, name, arguments))

        tools = ChangingTools()
        connection = Connection(template, Catalog(tools, send, namespace, timeout), timeout)
        try:
            portal.call(connection.client)
            yield tools
        finally:
            portal.call(connection.close)


def _timeout(client: Client, timeout: float | None) -> float | None:
    if timeout is not None and not (is_number(timeout) and timeout > 0):
        raise ValueError(f"timeout must be a positive number of seconds or None, not {timeout!r}")
    return timeout if client.read_timeout_seconds is None else client.read_timeout_seconds


def _cancel(task: asyncio.Task[None]) -> None:
    if not task.done() and not task.get_loop().is_closed():
        task.get_loop().call_soon_threadsafe(task.cancel)
