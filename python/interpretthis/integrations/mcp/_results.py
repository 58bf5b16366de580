"""What a script gets from an MCP tool, and what the tool's stub says of that."""

import base64
import json
from typing import Any

from mcp import types

from .._schemas import annotation

# Holds the parts of an answer that its structured content lacks.
_EXTRA_KEY = "_content"

_UNDECLARED = (
    "The result has no declared type, so look at it first. Text is a str, which may be JSON for json.loads. Several "
    "parts are a list, so a list of one item may come as that item, and an empty one as None. Structured data or an "
    "image is a dict."
)


def promise(tool: types.Tool) -> tuple[Any, str]:
    """The annotation of the tool's result, and a remark for its docstring."""
    if not (output := tool.output_schema):
        return str | list | dict | None, _UNDECLARED
    return annotation(
        output["properties"]["result"] if _is_wrapped(tool) else output, output, f"{tool.name}_result"
    ), ""


def value_of(result: types.CallToolResult, tool: types.Tool) -> Any:
    texts = [block.text for block in result.content if isinstance(block, types.TextContent)]
    structured = result.structured_content
    if result.is_error:
        details = [] if structured is None or _repeats(texts, structured) else [json.dumps(structured)]
        raise RuntimeError("\n".join(texts + details) or f"{tool.name} failed")
    may_be_null = tool.output_schema and tool.output_schema.get("type") != "object"
    if structured is None and not may_be_null:
        parts = [_part(block) for block in result.content]
        return parts[0] if len(parts) == 1 else parts or None
    # With an output schema, the text is the same result for clients that read no other.
    keeps_text = not tool.output_schema and not _repeats(texts, structured)
    extra = [_part(block) for block in result.content if keeps_text or not isinstance(block, types.TextContent)]
    if extra:
        can_hold = isinstance(structured, dict) and _EXTRA_KEY not in structured
        return (structured if can_hold else {"result": structured}) | {_EXTRA_KEY: extra}
    return structured["result"] if _is_wrapped(tool) and _has_only_result(structured) else structured


def _has_only_result(structured: object) -> bool:
    return isinstance(structured, dict) and list(structured) == ["result"]


def _repeats(texts: list[str], structured: Any) -> bool:
    """Whether the text says nothing but the structured content."""
    if len(texts) != 1:
        return not texts
    forms = [structured, structured["result"]] if _has_only_result(structured) else [structured]
    try:
        return texts[0] in forms or json.loads(texts[0]) in forms
    except (ValueError, RecursionError):
        return False


def _is_wrapped(tool: types.Tool) -> bool:
    """Whether its output schema is the object in which servers put a result that is not one.

    That has no title, or from version 1 of the Python SDK the function's, as in `priceOutput`. A class has its own.
    """
    schema = tool.output_schema or {}
    title = str(schema.get("title", ""))
    is_generated = title in ("", f"{tool.name}Output") or (title.endswith("Output") and not title[0].isupper())
    is_closed = not schema.get("additionalProperties")
    return (
        is_generated
        and is_closed
        and _has_only_result(schema.get("properties"))
        and schema.get("required") == ["result"]
    )


def _part(block: types.ContentBlock) -> Any:
    if isinstance(block, types.TextContent):
        return block.text
    if isinstance(block, types.ImageContent | types.AudioContent):
        return {"type": block.type, "mime_type": block.mime_type, "data": base64.b64decode(block.data)}
    return block.model_dump(mode="json", exclude_none=True)
