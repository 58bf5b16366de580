"""LangChain's tools as functions of a script."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import Signature
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, ToolException
from langchain_core.tools import Tool as TextTool
from langchain_core.utils.function_calling import convert_to_json_schema
from langchain_core.utils.pydantic import get_fields
from pydantic import BaseModel, ValidationError

from ... import expose
from .._calls import Asks, Calls
from .._privacy import withheld
from .._runs import abort
from .._tools import function_from_schema, return_annotation


def adapt(tool: BaseTool, calls: Calls, runtime: Any, *, is_async: bool) -> Any:
    schema, injected = _parameters(tool)
    if others := injected - {"runtime"}:
        raise ValueError(
            f"a script cannot call {tool.name}, whose argument {min(others)!r} is injected: "
            "have it take `runtime: ToolRuntime`, or give it to the agent directly"
        )
    supplied = dict.fromkeys(injected, runtime)
    # A handled error would come back as text, which the script would take for the result.
    raising = tool.model_copy(update={"handle_tool_error": False, "handle_validation_error": False})

    def config() -> RunnableConfig | None:
        if runtime is None:
            return None
        from ._interrupts import config_for_call

        return config_for_call(calls.answered())

    def call(arguments: dict[str, Any]) -> Any:
        with _failures(tool):
            return _with_handles(raising.invoke(arguments | supplied, config()))

    async def call_async(arguments: dict[str, Any]) -> Any:
        with _failures(tool):
            return _with_handles(await raising.ainvoke(arguments | supplied, config()))

    function, coroutine = getattr(tool, "func", None), getattr(tool, "coroutine", None)
    chosen = call_async if is_async or (coroutine and not function) else call
    returns = return_annotation(function or coroutine) if tool.response_format == "content" else Signature.empty
    return function_from_schema(chosen, schema, tool.description, returns)


def _parameters(tool: BaseTool) -> tuple[dict[str, Any], set[str]]:
    """The schema of what a model gives, and the names of what it must not."""
    if isinstance(tool, TextTool) and not tool.args_schema:
        return {"properties": tool.args, "required": list(tool.args)}, set()
    if isinstance(visible := tool.tool_call_schema, dict):
        return visible, set()
    schema = visible.model_json_schema() if issubclass(visible, BaseModel) else convert_to_json_schema(visible)
    return schema, set(get_fields(tool.get_input_schema())) - set(get_fields(visible))


@contextmanager
def _failures(tool: BaseTool) -> Iterator[None]:
    """The script gets the text that the tool would show to a model. Any other error is for the agent to handle."""
    try:
        yield
    except ValidationError as error:
        raise ValueError(handled(tool.handle_validation_error, error)) from error
    except ToolException as error:
        shown = handled(tool.handle_tool_error, error) if tool.handle_tool_error else withheld(tool.name, error)
        raise RuntimeError(shown) from error
    except Exception as error:
        graph_errors = sys.modules.get("langgraph.errors")
        if graph_errors and isinstance(error, graph_errors.GraphInterrupt) and len(interrupts := error.args[0]) == 1:
            raise Asks(tool.name, interrupts[0].value) from error
        raise abort(error) from error


def handled(handler: Any, error: Exception) -> Any:
    """What one of a tool's `handle_...` settings makes of an error."""
    if handler is True and isinstance(error, ValidationError):
        return "The arguments are not valid."
    return handler(error) if callable(handler) else handler if isinstance(handler, str) else str(error)


def is_media_block(value: object) -> bool:
    """Whether it is a block of a message's content that holds an image, a sound or a file."""
    if not isinstance(value, dict):
        return False
    if value.get("type") == "image_url":
        return "image_url" in value
    return value.get("type") in ("image", "audio", "video", "file") and {"base64", "mime_type"} <= value.keys()


def _with_handles(output: Any) -> Any:
    if isinstance(output, list) and any(map(is_media_block, output)):
        return [expose(each) if is_media_block(each) else each for each in output]
    return expose(output) if is_media_block(output) else output
