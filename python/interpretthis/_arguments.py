"""Checks what the host gives to an interpreter, and puts it in the form that a run needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ._config import Config
from ._tool import Tool, Tools, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ALWAYS_COPIED = (type(None), bool, int, float, complex, str, bytes, bytearray, list, tuple, dict, set, frozenset)


class Overrides:
    """The tools and the configuration that a run has for itself. It keeps them while it is paused."""

    def __init__(self, tools: dict[str, Tool], config: Config | None) -> None:
        self.tools = tools
        self.config = config

    def updated(self, tools: Tools | None, config: Config | None) -> Overrides:
        if tools is None and config is None:
            return self
        return Overrides(
            self.tools if tools is None else self.tools | wrap(tools),
            self.config if config is None else checked_config(config),
        )


NO_OVERRIDES = Overrides({}, None)


def check_hooks(approver: Any, tool_result_guard: Any) -> None:
    if not (approver is None or callable(approver)):
        raise TypeError(f"approver must be callable, not {type(approver).__name__}")
    if not (tool_result_guard is None or callable(tool_result_guard)):
        raise TypeError(f"tool_result_guard must be callable, not {type(tool_result_guard).__name__}")


def checked_converters(converters: Mapping[type, Callable[[Any], Any]]) -> dict[type, Callable[[Any], Any]] | None:
    if not isinstance(converters, Mapping):
        raise TypeError(f"converters must be a mapping of classes to functions, not {type(converters).__name__}")
    for cls, converter in converters.items():
        if not isinstance(cls, type) or not callable(converter):
            raise TypeError(f"converters must map classes to functions, not {cls!r} to {converter!r}")
        if cls in _ALWAYS_COPIED:
            raise ValueError(f"a value of type '{cls.__name__}' always enters as it is, and cannot have a converter")
    return dict(converters) or None


def checked_config(config: Config) -> Config:
    if not isinstance(config, Config):
        raise TypeError(f"config must be a Config, not {type(config).__name__}")
    return config


def checked_script(code: str, variables: Mapping[str, Any] | None) -> dict[str, Any] | None:
    """Returns a copy of the variables."""
    if not isinstance(code, str):
        raise TypeError(f"code must be a string, not {type(code).__name__}")
    if variables is not None and not isinstance(variables, Mapping):
        raise TypeError(f"variables must be a mapping, not {type(variables).__name__}")
    return None if variables is None else dict(variables)


def checked_key(key: bytes | None) -> bytes | None:
    if key is not None and not isinstance(key, bytes | bytearray):
        raise TypeError(f"key must be bytes, not {type(key).__name__}")
    if key is not None and not key:
        raise ValueError("the key is empty")
    return key and bytes(key)
