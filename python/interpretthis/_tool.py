"""The host's functions that scripts may call."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ._config import is_number
from ._native import ToolTable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inspect import Signature
    from typing import Any

    from ._records import ToolRequest
    from ._signatures import Summary
    from ._values.parameters import Parameters

_COROUTINE_FLAG = 0x80  # inspect.CO_COROUTINE
_OPTIONS = ("_parallelizable", "_timeout", "_requires_approval", "_validate", "_listed")
_CACHES = ("_signature", "_parameters", "_classes")


class Tool:
    """A function that scripts may call, sync or async, with options. A bare callable is a tool with the defaults.

    Calls of a `parallelizable` tool may overlap with each other and with the script. A sync one runs on other threads.
    A call that takes longer than `timeout` seconds raises TimeoutError in the script. A tool that `requires_approval`
    never runs unasked: the interpreter's approver decides on each call, or else the run pauses. It may also be a
    function, sync or async, that gets each call and returns whether that one needs approval. Arguments are checked
    against the function's annotations and converted to them, unless `validate` is false. A tool that is not `listed` is
    left out of `describe()`, and scripts find it with `search_tools`.
    """

    __slots__ = (*_OPTIONS, "_function", "_is_async", *_CACHES)

    def __init__(
        self,
        function: Callable[..., Any],
        *,
        parallelizable: bool = False,
        timeout: float | None = None,
        requires_approval: bool | Callable[[ToolRequest], object] = False,
        validate: bool = True,
        listed: bool = True,
    ) -> None:
        # A framework's own tool need not be callable. Its integration puts a function in its place.
        if not callable(function) and not isinstance(getattr(function, "name", None), str):
            raise TypeError(f"a tool must be callable, not {type(function).__name__}")
        if timeout is not None and not (is_number(timeout) and timeout > 0):
            raise ValueError(f"timeout must be a positive number of seconds or None, not {timeout!r}")
        self._function = function
        self._parallelizable = bool(parallelizable)
        self._timeout = timeout
        self._requires_approval = requires_approval if callable(requires_approval) else bool(requires_approval)
        self._is_async = _is_coroutine_function(function)
        self._validate = bool(validate)
        self._listed = bool(listed)
        self._signature: Signature | None = None
        self._parameters: Parameters | None = None
        self._classes: dict[type, None] | None = None

    @property
    def function(self) -> Callable[..., Any]:
        return self._function

    @property
    def parallelizable(self) -> bool:
        return self._parallelizable

    @property
    def timeout(self) -> float | None:
        return self._timeout

    @property
    def requires_approval(self) -> bool | Callable[[ToolRequest], object]:
        return self._requires_approval

    @property
    def validate(self) -> bool:
        return self._validate

    @property
    def listed(self) -> bool:
        return self._listed

    def __repr__(self) -> str:
        approval = f", requires_approval={self._requires_approval!r}" if self._requires_approval else ""
        options = approval + ", validate=False" * (not self._validate) + ", listed=False" * (not self._listed)
        return f"Tool({self._function!r}, parallelizable={self._parallelizable}, timeout={self._timeout}{options})"

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        # The caches hold annotations, which may not pickle.
        return None, {name: getattr(self, name) for name in Tool.__slots__} | dict.fromkeys(_CACHES)

    def _inspect(self) -> Signature:
        if self._signature is None:
            from ._signatures import signature_of

            self._signature = signature_of(self._function)
        return self._signature

    def _shown_classes(self) -> dict[type, None]:
        if self._classes is None:
            from ._values.annotations import find_classes, hints_of_tool

            found: dict[type, None] = {}
            for annotation in hints_of_tool(self._function, self._inspect()).values():
                find_classes(annotation, found)
            self._classes = found
        return self._classes

    def _summary(self) -> Summary:
        from ._signatures import Summary

        return Summary(self._inspect(), self._function, self._checked().plain_types)

    def _checked(self) -> Parameters:
        if self._parameters is None:
            from ._values.parameters import Parameters

            self._parameters = Parameters(self._function, self._inspect(), self._validate)
        return self._parameters

    def _convert(self, index: int, value: object, has_tags: bool) -> object:
        return self._checked().convert(index, value, has_tags)


def _is_coroutine_function(function: Any) -> bool:
    """Does without `inspect`, which is slow to import. An awaitable from any other callable is awaited too."""
    if isinstance(getattr(function, "keywords", None), dict) and hasattr(function, "func"):  # A partial.
        return _is_coroutine_function(function.func)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return bool(getattr(code, "co_flags", 0) & _COROUTINE_FLAG)


Tools = Mapping[str, Tool | Callable[..., object]]
Toolbox = tuple[ToolTable, tuple[Tool, ...]]

NO_TOOLS: Toolbox = (ToolTable([]), ())


def wrap(tools: Tools) -> dict[str, Tool]:
    if not isinstance(tools, Mapping):
        raise TypeError(f"tools must be a mapping of names to callables, not {type(tools).__name__}")
    for name, tool in tools.items():
        if not isinstance(name, str):
            raise TypeError(f"the name of a tool must be a string, not {name!r}")
        if not callable(function := tool.function if isinstance(tool, Tool) else tool):
            raise TypeError(f"a tool must be callable, not {type(function).__name__}")
    return {name: tool if isinstance(tool, Tool) else Tool(tool) for name, tool in tools.items()}


def pack(tools: dict[str, Tool]) -> Toolbox:
    """The tools in the form that the engine takes."""
    ordered = sorted(tools.items())
    return ToolTable(ordered), tuple(tool for _, tool in ordered)
