"""The tools that an integration has been given."""

from collections.abc import Mapping
from typing import Any

from .._tool import Tool, wrap
from ._calls import Calls
from ._privacy import private
from ._tools import ToolCollection, by_name, unwrapped


class Toolkit:
    """Tools of this `kind` are the framework's, and the others the sandbox's own.

    A mapping is read at each use, since an MCP server's tools may change. The text of an exception from one of the
    sandbox's own tools is withheld from scripts, unless it is of a class in `shown`.
    """

    def __init__(
        self, tools: ToolCollection[Any], kind: type | tuple[()] = (), shown: tuple[type[Exception], ...] = ()
    ) -> None:
        self.given = tools if isinstance(tools, Mapping) else by_name(tools)
        self._kind = kind
        self._shown = shown
        # Each with what it was made from. A `Tool` keeps its signature, which is slow to read.
        self._made: dict[str, tuple[object, Tool]] = {}
        self.own()

    def adapted(self) -> dict[str, Any]:
        """Each as it was given, which may be in a `Tool`."""
        return {name: tool for name, tool in dict(self.given).items() if isinstance(unwrapped(tool), self._kind)}

    def own(self) -> dict[str, Tool]:
        made = {}
        for name, given in dict(self.given).items():
            if (earlier := self._made.get(name)) and earlier[0] is given:
                made[name] = earlier
            elif not isinstance(unwrapped(given), self._kind):
                made[name] = given, private(name, wrap({name: given})[name], self._shown)
        self._made = made
        return {name: tool for name, (_, tool) in made.items()}

    def add_own(self, calls: Calls) -> None:
        calls.shown = self._shown
        for name, tool in self.own().items():
            calls.add(name, tool)
