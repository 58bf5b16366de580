"""Gives scripts handles on live objects of the host."""

from __future__ import annotations

from collections.abc import Callable

from ._native import Exposed
from ._tool import Tool, _is_coroutine_function, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def expose(obj: object, /, *names: str) -> object:
    """What to give a script, as a variable or a tool's result, so that it has a handle on `obj` and not a copy.

    The script can read the attributes and call the methods in `names`, and nothing else. Each use is a tool call.
    Handed to a tool or left as the script's value, the handle is `obj` again.
    """
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"the name of a member must be a string, not {name!r}")
        if not name.isidentifier() or name.startswith("__"):
            raise ValueError(f"{name!r} cannot be exposed: name plain attributes and methods")
    cls = type(obj)
    # A generic class may have brackets in its name.
    class_name = "".join(letter if f"_{letter}".isidentifier() else "_" for letter in cls.__name__)

    def keeping_handle(result: object) -> object:
        # A method that returns its own object must not give the script a copy of all of it.
        return expose(obj, *names) if result is obj else result

    members: list[tuple[str, bool | None]] = []
    tools = {}
    for name in sorted(set(names)):
        is_method = _is_method(obj, name)
        function = _caller(getattr(obj, name), keeping_handle) if is_method else _reader(obj, name, keeping_handle)
        tool = tools[f"{class_name}.{name}"] = Tool(function)
        members.append((name, tool._is_async if is_method else None))
    return Exposed(obj, class_name, members, pack(tools), hasattr(cls, "__bool__") or hasattr(cls, "__len__"))


def _is_method(obj: object, name: str) -> bool:
    """It runs no property. A name that the object lacks is an AttributeError."""
    from functools import partialmethod, singledispatchmethod
    from inspect import getattr_static

    try:
        found = getattr_static(obj, name)
    except AttributeError:
        found = getattr(obj, name)
    return callable(found) or isinstance(found, classmethod | partialmethod | singledispatchmethod)


def _reader(obj: object, name: str, finish: Callable[[object], object]) -> Callable[[], object]:
    return lambda: finish(getattr(obj, name))


def _caller(method: Callable[..., Any], finish: Callable[[object], object]) -> Callable[..., object]:
    from functools import wraps

    def call(*positional: object, **keywords: object) -> object:
        return finish(method(*positional, **keywords))

    async def call_async(*positional: object, **keywords: object) -> object:
        return finish(await method(*positional, **keywords))

    return wraps(method)(call_async if _is_coroutine_function(method) else call)
