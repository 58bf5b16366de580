"""What is asked of an MCP server, with a time limit, and with failures that a script knows how to catch."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Coroutine, Iterator
from typing import Any

from mcp import Client, ConnectionClosedError, MCPError, RequestTimeoutError, types
from mcp.client.subscriptions import ListenNotSupportedError

logger = logging.getLogger("interpretthis.mcp")

_MAX_PAGES = 10_000
_FIRST_DELAY_SECONDS = 0.1
_MAX_DELAY_SECONDS = 30.0

# An event loop holds its tasks only weakly.
_tasks: set[asyncio.Task[None]] = set()


def start(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


@contextlib.contextmanager
def plain_failures(timeout: float | None, consequence: str = "") -> Iterator[None]:
    try:
        yield
    except (RequestTimeoutError, TimeoutError) as error:
        within = "in time" if timeout is None else f"within {timeout:g} seconds"
        raise TimeoutError(f"the MCP server did not answer {within}{consequence}") from error
    except ConnectionClosedError as error:
        raise ConnectionError(f"the connection to the MCP server failed ({error}){consequence}") from error


async def call_tool(
    client: Client, name: str, arguments: dict[str, Any], timeout: float | None
) -> types.CallToolResult:
    with plain_failures(timeout, "; the tool may or may not have run"):
        return await client.call_tool(name, arguments, read_timeout_seconds=timeout)


async def list_tools(client: Client, timeout: float | None) -> list[types.Tool]:
    """The empty string is a cursor. Some servers send it to mean the end, and then repeat it or refuse it."""
    tools: list[types.Tool] = []
    cursors: set[str] = set()
    cursor = None
    while len(cursors) < _MAX_PAGES:
        try:
            with plain_failures(timeout):
                async with asyncio.timeout(timeout):
                    page = await client.list_tools(cursor=cursor, cache_mode="refresh")
        except MCPError as error:
            if cursor == "" and error.code == types.INVALID_PARAMS:
                return tools
            raise
        tools += page.tools
        was_restarted = cursor == "" and (page.next_cursor == "" or page.next_cursor in cursors)
        if page.next_cursor is None or was_restarted:
            return tools
        cursor = page.next_cursor
        if cursor in cursors:
            raise RuntimeError("the MCP server's list of tools does not end: it gave the same cursor twice")
        cursors.add(cursor)
    raise RuntimeError(f"the MCP server's list of tools does not end: it has over {_MAX_PAGES:,} pages")


async def follow_changes(client: Client, changed: Callable[[], None], timeout: float | None) -> asyncio.Task[None]:
    """Subscribes to changes of the tools, where the server and its protocol can. The task goes on until cancelled."""
    has_tried = asyncio.Event()
    task = start(_follow(client, changed, has_tried))
    task.add_done_callback(lambda _: has_tried.set())
    try:
        # So that no change falls between the first listing and the subscription.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(has_tried.wait(), timeout)
    except BaseException:
        task.cancel()
        raise
    has_tried.set()
    return task


async def _follow(client: Client, changed: Callable[[], None], has_tried: asyncio.Event) -> None:
    delay = _FIRST_DELAY_SECONDS
    while _announces_changes(client):
        try:
            async with client.listen(tools_list_changed=True) as subscription:
                if not subscription.honored.tools_list_changed:
                    return
                if has_tried.is_set():
                    changed()  # What happened while there was no subscription is not sent again.
                has_tried.set()
                async for _ in subscription:
                    delay = _FIRST_DELAY_SECONDS
                    changed()
        except ListenNotSupportedError:
            return
        except Exception as error:
            if isinstance(error, MCPError) and error.code == types.METHOD_NOT_FOUND:
                return
            logger.debug("lost the subscription to an MCP server's tools: %s", error)
        has_tried.set()
        await asyncio.sleep(delay)
        delay = min(2 * delay, _MAX_DELAY_SECONDS)


def _announces_changes(client: Client) -> bool:
    try:
        tools = client.server_capabilities.tools
    except RuntimeError:  # The client has been closed.
        return False
    return bool(tools and tools.list_changed)
