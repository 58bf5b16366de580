"""A server's tools by the names that scripts use, kept up to date."""

import asyncio
import json
import re
import weakref
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from mcp import Client, types
from pydantic_core import to_jsonable_python

from ..._interpreter import Interpreter
from ..._tool import Tool
from ..._values.arrays import as_list
from .._tools import distinct_identifiers, function_from_schema, identifier
from . import _results
from ._requests import list_tools, logger, start

Send = Callable[[str, dict[str, Any]], Awaitable[types.CallToolResult]]


class ChangingTools(dict[str, Tool]):
    """Iteration is over a copy, since the connection's thread adds and removes tools."""

    def _copy(self) -> dict[str, Tool]:
        return dict(list(super().items()))

    def __iter__(self) -> Iterator[str]:
        return iter(self._copy())

    def keys(self) -> Any:
        return self._copy().keys()

    def values(self) -> Any:
        return self._copy().values()

    def items(self) -> Any:
        return self._copy().items()


class Catalog:
    """Keeps `tools` in step with the server, but for entries that the host has replaced or removed."""

    def __init__(self, tools: ChangingTools, send: Send, namespace: str | None, timeout: float | None) -> None:
        if namespace:
            Interpreter(tools={f"{namespace}.tool": print})  # Refuses a name that scripts cannot write.
        self._tools = weakref.ref(tools)
        self._send = send
        self._prefix = f"{namespace}." if namespace else ""
        self._timeout = timeout
        # These are by the server's names. A script's name never passes to another tool, even after its own has gone.
        self._names: dict[str, str] = {}
        self._listed: dict[str, types.Tool] = {}
        self._published: dict[str, Tool] = {}
        self._left_to_host: set[str] = set()
        self._one_at_a_time = asyncio.Lock()
        self._stale: Client | None = None
        self._refresher: asyncio.Task[None] | None = None

    async def refresh(self, client: Client) -> None:
        async with self._one_at_a_time:
            listed: dict[str, types.Tool] = {}
            for tool in await list_tools(client, self._timeout):
                listed.setdefault(tool.name, tool)
            self._publish(listed)

    def refresh_soon(self, client: Client) -> None:
        self._stale = client
        if self._refresher is None or self._refresher.done():
            self._refresher = start(self._refresh_while_stale())

    async def _refresh_while_stale(self) -> None:
        while client := self._stale:
            self._stale = None
            try:
                await self.refresh(client)
            except Exception as error:
                logger.warning("kept an MCP server's earlier tools, since they could not be listed again: %r", error)

    async def settled(self) -> None:
        """Waits for a listing that is under way, so that the next script has the tools that this call brought."""
        if self._refresher and not self._refresher.done():
            await asyncio.wait([self._refresher], timeout=self._timeout)

    def stop(self) -> None:
        if self._refresher:
            self._refresher.cancel()

    def _publish(self, listed: dict[str, types.Tool]) -> None:
        earlier, self._listed = self._listed, listed
        if (tools := self._tools()) is None:
            return
        new = [name for name in listed if name not in self._names]
        self._names |= distinct_identifiers(new, self._names.values(), self._preferred_name)
        for original in dict.fromkeys([*earlier, *listed]):
            name = self._prefix + self._names[original]
            # The host may have put an approval on a tool, or withheld it. The server must not undo that.
            if tools.get(name) is not self._published.get(original):
                self._left_to_host.add(original)
            if original in self._left_to_host or listed.get(original) == earlier.get(original):
                continue
            if original in listed:
                tools[name] = self._published[original] = self._adapt(listed[original])
            else:
                del tools[name], self._published[original]

    def _preferred_name(self, original: str) -> str:
        # Two leading underscores are mangled in a class, and may make a name that the sandbox refuses.
        name = re.sub("^__+", "_", identifier(original))
        # A server's own `help` or `search_tools` keeps its name, as any tool of the host's does.
        is_taken = not any(each.kind == "name" for each in Interpreter().validate(name))
        is_builtin = not self._prefix and is_taken and name not in ("help", "search_tools")
        return name + "_" * is_builtin

    def _adapt(self, tool: types.Tool) -> Tool:
        async def call(arguments: dict[str, Any]) -> Any:
            result = await self._send(tool.name, _as_json(arguments))
            return _results.value_of(result, self._listed.get(tool.name, tool))

        returns, remark = _results.promise(tool)
        description = "\n\n".join(filter(None, [tool.description or tool.title, remark]))
        function = function_from_schema(call, tool.input_schema, description, returns)
        # The server checks the arguments.
        return Tool(function, parallelizable=bool(tool.annotations and tool.annotations.read_only_hint), validate=False)


def _as_json(arguments: dict[str, Any]) -> Any:
    """The client would send a NaN or an infinity as null."""
    try:
        plain = to_jsonable_python(arguments, fallback=as_list)
        json.dumps(plain, allow_nan=False)
    except ValueError as error:
        raise ValueError(f"the arguments cannot be sent as JSON: {error}") from None
    return plain
