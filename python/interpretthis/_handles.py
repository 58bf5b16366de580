"""Gives scripts handles on live objects of the host."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar

from ._native import Exposed
from ._tool import Tool, _is_coroutine_function, pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# An integration sets this while its script runs. From a member's name and its exception, it gives the one to raise.
rewording: ContextVar[Callable[[str, Exception], Exception] | None] = ContextVar(
    "interpretthis.rewording", default=None
)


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
        label = f"{class_name}.{name}"
        use = getattr(obj, name) if is_method else _reader(obj, name)
        tool = tools[label] = Tool(_caller(label, use, keeping_handle))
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


def _reader(obj: object, name: str) -> Callable[[], object]:
    return lambda: getattr(obj, name)


def _caller(label: str, use: Callable[..., Any], finish: Callable[[object], object]) -> Callable[..., object]:
    from functools import wraps

    def call(*positional: object, **keywords: object) -> object:
        try:
            return finish(use(*positional, **keywords))
        except Exception as error:
            _raise_if_reworded(label, error)
            raise

    async def call_async(*positional: object, **keywords: object) -> object:
        try:
            return finish(await use(*positional, **keywords))
        except Exception as error:
            _raise_if_reworded(label, error)
            raise

    return wraps(use)(call_async if _is_coroutine_function(use) else call)


def _raise_if_reworded(label: str, error: Exception) -> None:
    if (reword := rewording.get()) and (other := reword(label, error)) is not error:
        raise other from error
