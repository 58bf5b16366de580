"""The classes that `describe` shows, which a script can use by name."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .classes import shape_of
from .recipes import Ready

if TYPE_CHECKING:
    from .._tool import Tool


def classes_of(tools: Iterable["Tool"]) -> list[type]:
    found: dict[type, None] = {}
    for tool in tools:
        found |= tool._shown_classes()
    return list(found)


def class_named(name: str, tools: tuple["Tool", ...]) -> Ready | None:
    named = [cls for cls in classes_of(tools) if cls.__name__ == name]
    if len(named) > 1:
        raise TypeError(f"the host has {len(named)} classes called {name}: give a tool plain values or dicts instead")
    return shape_of(named[0]).stand_in if named else None
