"""Keeps the text of a tool's exception, which may hold a secret, from the script and so from the model."""

import copy
import functools
import inspect
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .._handles import rewording
from .._tool import Tool

_log = logging.getLogger("interpretthis")


def withheld(name: str, error: Exception) -> str:
    """Logs the error, and gives what the script is told in its place."""
    _log.warning("the tool %s failed", name, exc_info=error)
    return f"{name} failed, and only the host can see why"


def private(name: str, tool: Tool, shown: tuple[type[Exception], ...]) -> Tool:
    """The same tool. Its exceptions keep their built-in class, and only those that are `shown` keep their text."""
    if Exception in shown:
        return tool

    @contextmanager
    def failures() -> Iterator[None]:
        try:
            yield
        except shown:
            raise
        except Exception as error:
            raise _like(error, withheld(name, error)) from error

    tool = copy.copy(tool)
    tool._function = _within(failures, tool.function, tool._is_async)
    return tool


@contextmanager
def private_handles(shown: tuple[type[Exception], ...]) -> Iterator[None]:
    """Does as `private` does for the members of handles, which are not known before the script runs."""
    token = rewording.set(
        lambda name, error: error if isinstance(error, shown) else _like(error, withheld(name, error))
    )
    try:
        yield
    finally:
        rewording.reset(token)


def _like(error: Exception, text: str) -> Exception:
    """Of its nearest built-in class that can be made from a text alone."""
    special = (UnicodeDecodeError, UnicodeEncodeError, UnicodeTranslateError, BaseExceptionGroup)
    bases = (cls for cls in type(error).__mro__ if cls.__module__ == "builtins" and issubclass(cls, Exception))
    # A generator would turn a StopIteration into something else.
    return next(cls for cls in bases if not issubclass(cls, (*special, StopIteration, StopAsyncIteration)))(text)


def _within(manager: Callable[[], Any], function: Any, is_async: bool) -> Any:
    """A function with the same stub, which makes its calls in a `with` block."""
    # What a partial has bound stays hidden from scripts only while it is a partial.
    if isinstance(function, functools.partial):
        rebuilt = functools.partial(_within(manager, function.func, is_async), *function.args, **function.keywords)
        vars(rebuilt).update(vars(function))
        return rebuilt
    # The package's own tools, and those of an MCP server, write their errors for the model.
    if (getattr(function, "__module__", None) or "").startswith("interpretthis."):
        return function

    async def awaited(result: Awaitable[Any]) -> Any:
        with manager():
            return await result

    def call(*positional: Any, **keywords: Any) -> Any:
        with manager():
            result = function(*positional, **keywords)
        return awaited(result) if inspect.isawaitable(result) else result

    async def call_async(*positional: Any, **keywords: Any) -> Any:
        with manager():
            return await function(*positional, **keywords)

    is_instance = not (inspect.isroutine(function) or inspect.isclass(function) or hasattr(function, "__wrapped__"))
    described = function.__call__ if is_instance and inspect.isfunction(type(function).__call__) else function
    wrapper: Any = functools.wraps(described, updated=())(call_async if is_async else call)
    wrapper.__doc__ = described.__doc__ or inspect.getdoc(function)
    if hasattr(function, "__signature__"):
        wrapper.__signature__ = function.__signature__
    return wrapper
