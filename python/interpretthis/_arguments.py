"""Checks what the host gives to an interpreter, and puts it in the form that a run needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import FunctionType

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
    if approver is not None:
        _check_hook("approver", approver, ("call",))
    if tool_result_guard is not None:
        _check_hook("tool_result_guard", tool_result_guard, ("call", "result"))


def _check_hook(name: str, hook: Any, arguments: tuple[str, ...]) -> None:
    """With the wrong parameters it would fail at its first call, and that would look like the tool's fault."""
    if not callable(hook):
        raise TypeError(f"{name} must be callable, not {type(hook).__name__}")
    code = hook.__code__ if isinstance(hook, FunctionType) else None
    if code is not None and (code.co_argcount, code.co_kwonlyargcount) == (len(arguments), 0):
        return  # Reading a signature takes longer than making an interpreter.
    import inspect

    try:
        signature = inspect.signature(hook, follow_wrapped=False)
    except Exception:  # Some builtins have none, and an annotation may fail as it is evaluated.
        return
    try:
        signature.bind(*arguments)
    except TypeError as error:
        raise TypeError(f"{name} must take ({', '.join(arguments)}): {error}") from None


def check_call_id(call_id: str) -> None:
    if not isinstance(call_id, str):
        raise TypeError(f"call_id must be a string, such as pending.id, not {type(call_id).__name__}")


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


def checked_state(state: bytes | bytearray | memoryview) -> bytes:
    try:
        return state if isinstance(state, bytes) else bytes(memoryview(state))
    except TypeError:
        raise TypeError(f"state must be the bytes that export_state gave, not {type(state).__name__}") from None


def checked_key(key: bytes | None) -> bytes | None:
    if key is not None and not isinstance(key, bytes | bytearray):
        raise TypeError(f"key must be bytes, not {type(key).__name__}")
    if key is not None and not key:
        raise ValueError("the key is empty")
    return key and bytes(key)
