"""Mends a page of tools before the client checks it, since the client refuses the whole page for one odd tool."""

from collections.abc import Awaitable, Callable
from typing import Any

from jsonschema import SchemaError  # type: ignore[import-untyped,unused-ignore]
from jsonschema.validators import validator_for  # type: ignore[import-untyped,unused-ignore]
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from ._requests import logger


async def repair_listing(message: Any, send: Callable[[Any], Awaitable[dict[str, Any]]]) -> dict[str, Any]:
    """A middleware of the client. Of each tool it keeps what a script's function is made from."""
    page = await send(message)
    if message.method != "tools/list" or not isinstance(page.get("tools"), list):
        return page
    is_modern = message.context.protocol_version in MODERN_PROTOCOL_VERSIONS
    tools = []
    for tool in page["tools"]:
        if isinstance(tool, dict) and isinstance(tool.get("name"), str):
            tools.append(_tool(tool, is_modern))
        else:
            logger.warning("left out a tool of an MCP server that has no name: %.200r", tool)
    return page | {"tools": tools}


def _tool(tool: dict[str, Any], is_modern: bool) -> dict[str, Any]:
    mended: dict[str, Any] = {
        key: tool[key] for key in ("name", "title", "description") if isinstance(tool.get(key), str)
    }
    mended["inputSchema"] = _input_schema(tool.get("inputSchema"))
    if isinstance(hints := tool.get("annotations"), dict) and hints.get("readOnlyHint") is True:
        mended["annotations"] = {"readOnlyHint": True}
    if (output := tool.get("outputSchema")) is not None:
        # Before the protocol of 2026, structured content is always an object.
        output = {"type": "object"} | output if isinstance(output, dict) and not is_modern else output
        if _is_valid(output) and (is_modern or output["type"] == "object"):
            mended["outputSchema"] = output
        else:
            logger.warning("ignored the output schema of the MCP tool %r, which is not valid", tool["name"])
    return mended


def _input_schema(schema: object) -> dict[str, Any]:
    mended = (schema if isinstance(schema, dict) else {}) | {"type": "object"}
    mended.pop("$schema", None)
    if isinstance(properties := mended.pop("properties", None), dict):
        mended["properties"] = {name: each if isinstance(each, dict) else {} for name, each in properties.items()}
    if isinstance(required := mended.pop("required", None), list):
        mended["required"] = [name for name in required if isinstance(name, str)]
    return mended


def _is_valid(schema: object) -> bool:
    """With a schema that is not, the client would fail each call after the tool had run."""
    if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
        return False
    try:
        validator_for(schema).check_schema(schema)
    except (SchemaError, RecursionError):
        return False
    return True
