"""A connection to an MCP server that is made again when it has been lost."""

import asyncio
import dataclasses
from typing import Any

from mcp import Client, SessionNotFoundError, StdioServerParameters, types

from ._catalog import Catalog
from ._listing import repair_listing
from ._requests import call_tool, follow_changes, logger, plain_failures, start


class _Link:
    """One client. A task of its own enters and leaves it, as its cancel scopes require."""

    def __init__(self) -> None:
        self.client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self.task: asyncio.Task[None] | None = None
        self.is_over = asyncio.Event()


class Connection:
    """All but `check_open` is for one event loop."""

    def __init__(self, template: Client, catalog: Catalog, timeout: float | None) -> None:
        self._template = template
        self._catalog = catalog
        self._timeout = timeout
        self._link: _Link | None = None
        self._holders: set[asyncio.Task[None]] = set()
        self._is_closed = False

    def check_open(self) -> None:
        if self._is_closed:
            raise ConnectionError("the connection to the MCP server has been closed")

    async def call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            result = await self._call_once(name, arguments)
        except SessionNotFoundError:
            # The server has restarted, and turned the call away without running it.
            result = await self._call_once(name, arguments)
        await self._catalog.settled()
        return result

    async def _call_once(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        link = self._current()
        client = await asyncio.shield(link.client)
        try:
            return await call_tool(client, name, arguments, self._timeout)
        except SessionNotFoundError:
            link.is_over.set()
            raise
        except ConnectionError:
            # Over HTTP each request stands alone, and others may be under way.
            if isinstance(self._template.server, StdioServerParameters):
                link.is_over.set()
            raise

    async def client(self) -> Client:
        return await asyncio.shield(self._current().client)

    def _current(self) -> _Link:
        self.check_open()
        if self._link and not self._link.is_over.is_set():
            return self._link
        if self._link and not isinstance(self._template.server, str | StdioServerParameters):
            raise ConnectionError(
                "the connection to the MCP server has been lost, and its transport cannot be reopened"
            )
        link = self._link = _Link()
        link.task = start(self._hold(link))
        self._holders.add(link.task)
        link.task.add_done_callback(self._holders.discard)
        return link

    async def _hold(self, link: _Link) -> None:
        failure: BaseException = ConnectionError("the connection to the MCP server has been closed")
        try:
            with plain_failures(self._timeout):
                await self._serve(link)
        except Exception as error:
            failure = error
            if link.client.done():
                logger.warning("lost the connection to an MCP server: %r", error)
        finally:
            link.is_over.set()
            if not link.client.done():
                link.client.set_exception(failure)
                link.client.exception()  # Whoever waited may have given up.

    async def _serve(self, link: _Link) -> None:
        client = self._new_client()
        try:
            async with client:
                follower = await follow_changes(client, lambda: self._catalog.refresh_soon(client), self._timeout)
                try:
                    await self._catalog.refresh(client)
                    link.client.set_result(client)
                    await link.is_over.wait()
                finally:
                    follower.cancel()
        except ExceptionGroup as group:
            # Each of the client's task groups wraps what passes through it.
            error: Exception = group
            while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
                error = error.exceptions[0]
            raise error from error.__cause__

    def _new_client(self) -> Client:
        template = self._template

        async def on_message(message: Any) -> None:
            """Servers from before subscriptions announce changes unasked."""
            if isinstance(message, types.ToolListChangedNotification):
                self._catalog.refresh_soon(client)
            if template.message_handler:
                await template.message_handler(message)

        client = dataclasses.replace(
            template,
            read_timeout_seconds=self._timeout,
            keep_open_on_network_error=isinstance(template.server, str),
            message_handler=on_message,
            middleware=[*(template.middleware or ()), repair_listing],
        )
        return client

    async def close(self) -> None:
        self._is_closed = True
        self._catalog.stop()
        if link := self._link:
            link.is_over.set()
            if link.task and not link.client.done():
                link.task.cancel()
        await asyncio.gather(*self._holders, return_exceptions=True)
