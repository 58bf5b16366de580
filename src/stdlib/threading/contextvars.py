"""Context variables, for packages. Each thread has its own, and asyncio's tasks do not."""

import _sandbox
from _structure import generic_alias
from _threads import get_ident
from _tool_calls import running_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Context", "ContextVar", "Token", "copy_context"]

_ABSENT: Any = object()
# The context of each thread, by its ident.
_contexts: dict[int, Context] = {}


class Context(dict):  # type: ignore[type-arg]
    def run(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        outer, _contexts[get_ident()] = _current(), self
        try:
            return function(*args, **kwargs)
        finally:
            _contexts[get_ident()] = outer

    def copy(self) -> Context:
        return Context(self)


def _current() -> Context:
    return _contexts.setdefault(get_ident(), Context())


def copy_context() -> Context:
    return _current().copy()


class Token:
    MISSING = _ABSENT

    def __init__(self, var: ContextVar, old_value: Any) -> None:
        self.var, self.old_value = var, old_value

    def __enter__(self) -> Token:
        return self

    def __exit__(self, *exception: object) -> None:
        self.var.reset(self)

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)


class ContextVar:
    def __init__(self, name: str, *, default: Any = _ABSENT) -> None:
        self.name, self._default = name, default

    def get(self, default: Any = _ABSENT, /) -> Any:
        if (value := _current().get(self, self._default if default is _ABSENT else default)) is _ABSENT:
            raise LookupError(self)
        return value

    def set(self, value: object, /) -> Token:
        if (loop := running_loop()) is not None and len(loop._tasks) > 1:
            _sandbox.unsupported("packages", "a context variable cannot be set while several tasks are running")
        token = Token(self, _current().get(self, _ABSENT))
        _current()[self] = value
        return token

    def reset(self, token: Token, /) -> None:
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token.old_value is _ABSENT:
            _current().pop(self, None)
        else:
            _current()[self] = token.old_value

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)


def _saved_state() -> Any:
    return _contexts


def _restore_state(contexts: dict[int, Context]) -> None:
    _contexts.update(contexts)
