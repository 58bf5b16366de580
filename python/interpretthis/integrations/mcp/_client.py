"""The tools of an MCP server, as functions of a script."""

import asyncio
import base64
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from anyio.from_thread import start_blocking_portal
from mcp import Client, types
from pydantic_core import to_jsonable_python

from ..._tool import Tool
from .._schemas import annotation
from .._tools import by_identifier, function_from_schema

_Send = Callable[[str, dict[str, Any]], Awaitable[types.CallToolResult]]

_UNSTRUCTURED = "Returns text, or a list if the answer has several parts."


async def load_tools(client: Client, *, namespace: str | None = None) -> dict[str, Tool]:
    """The tools of a connected client, for `execute_async` on this event loop. `namespace` goes before each name."""
    loop = asyncio.get_running_loop()

    async def send(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        if asyncio.get_running_loop() is not loop:
            raise RuntimeError("this tool needs execute_async on its client's event loop; elsewhere, use connect()")
        return await client.call_tool(name, arguments)

    return _adapt_all(await _list(client), send, namespace)


@contextmanager
def connect(server: Any, *, namespace: str | None = None) -> Iterator[dict[str, Tool]]:
    """Connects on a thread of its own, and gives tools that work from any thread or loop until the block ends.

    `server` is a `Client` that is not yet connected, or what one takes: a URL, `StdioServerParameters` or a server.
    """
    client = server if isinstance(server, Client) else Client(server)
    with start_blocking_portal() as portal:

        async def send(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
            if not is_open:
                raise ConnectionError("the connection to the MCP server has been closed")
            return await asyncio.wrap_future(portal.start_task_soon(partial(client.call_tool, name, arguments)))

        connection = ExitStack()
        connection.enter_context(portal.wrap_async_context_manager(client))
        is_open = True
        try:
            yield _adapt_all(portal.call(_list, client), send, namespace)
        finally:
            is_open = False
            # The client is not told of the block's exception, which it would wrap in a group.
            connection.close()


async def _list(client: Client) -> list[types.Tool]:
    tools: list[types.Tool] = []
    cursors: set[str | None] = set()
    cursor = None
    while cursor not in cursors:
        cursors.add(cursor)
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            return tools
    raise RuntimeError("the MCP server's list of tools does not end: it gave the same cursor twice")


def _adapt_all(tools: list[types.Tool], send: _Send, namespace: str | None) -> dict[str, Tool]:
    adapted = by_identifier((tool.name, _adapt(tool, send)) for tool in tools)
    return {f"{namespace}.{name}" if namespace else name: tool for name, tool in adapted.items()}


def _adapt(tool: types.Tool, send: _Send) -> Tool:
    output = tool.output_schema or {}
    is_wrapped = _is_wrapper(output, tool.name)

    async def call(arguments: dict[str, Any]) -> Any:
        result = await send(tool.name, _as_json(arguments))
        if result.is_error:
            text = "\n".join(block.text for block in result.content if isinstance(block, types.TextContent))
            raise RuntimeError(text or f"{tool.name} failed")
        if output and (result.structured_content is not None or output.get("type") != "object"):
            return result.structured_content["result"] if is_wrapped else result.structured_content
        parts = [_part(block) for block in result.content]
        return parts[0] if len(parts) == 1 else parts or result.structured_content

    description = tool.description or tool.title or ""
    if output:
        returns = annotation(output["properties"]["result"] if is_wrapped else output, output, f"{tool.name}_result")
        function = function_from_schema(call, tool.input_schema, description, returns)
    else:
        function = function_from_schema(call, tool.input_schema, f"{description}\n\n{_UNSTRUCTURED}")
    return Tool(function, parallelizable=bool(tool.annotations and tool.annotations.read_only_hint))


def _as_json(arguments: dict[str, Any]) -> Any:
    """The client would send a NaN or an infinity as null."""
    plain = to_jsonable_python(arguments)
    try:
        json.dumps(plain, allow_nan=False)
    except ValueError as error:
        raise ValueError(f"the arguments cannot be sent as JSON: {error}") from None
    return plain


def _is_wrapper(schema: dict[str, Any], tool_name: str) -> bool:
    """Whether it is the object in which servers put a result that is not one.

    It has no title, or from version 1 of the Python SDK that of the function, as in `priceOutput`. A class has its own.
    """
    title = str(schema.get("title", ""))
    is_generated = title in ("", f"{tool_name}Output") or (title.endswith("Output") and not title[0].isupper())
    return is_generated and list(schema.get("properties", ())) == schema.get("required") == ["result"]


def _part(block: types.ContentBlock) -> Any:
    if isinstance(block, types.TextContent):
        return block.text
    if isinstance(block, types.ImageContent | types.AudioContent):
        return {"type": block.type, "mime_type": block.mime_type, "data": base64.b64decode(block.data)}
    return block.model_dump(mode="json", exclude_none=True)
