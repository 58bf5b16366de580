"""Context variables, for packages. Each thread has its own, and asyncio's tasks do not."""

import _sandbox
from _refusals import read_only, store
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
        if any([self is entered for entered in _contexts.values()]):
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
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
    var, old_value = read_only(), read_only()
    _is_used = False
    # None for one from a checkpoint that does not tell.
    _context: Context | None = None

    def __init__(self, var: ContextVar, old_value: Any) -> None:
        store(self, var=var, old_value=old_value)
        self._context = _current()

    def __enter__(self) -> Token:
        return self

    def __exit__(self, *exception: object) -> None:
        self.var.reset(self)

    def __class_getitem__(cls, item: object) -> Any:
        return generic_alias(cls, item)


class ContextVar:
    name = read_only()

    def __init__(self, name: str, *, default: Any = _ABSENT) -> None:
        store(self, name=name)
        self._default = default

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
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._is_used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._context is not None and token._context is not _current():
            raise ValueError(f"{token!r} was created in a different Context")
        token._is_used = True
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
