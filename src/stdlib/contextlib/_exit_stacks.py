"""Context managers that hold any number of others."""

import _sandbox
from _structure import generic_alias

__all__ = ["AsyncExitStack", "ExitStack"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def _details(error: Any) -> tuple[Any, Any, Any]:
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


def _chain(error: BaseException, previous: BaseException | None, outer: BaseException | None) -> None:
    """Make the contexts of what an exit raised end in the `previous` error, as nested `with` statements would.

    They now end in `outer`, which the caller of the stack is handling.
    """
    link: Any = error
    while link.__context__ not in (None, previous, outer):
        link = link.__context__
    if link.__context__ is not None and link.__context__ is outer and link is not previous:
        link.__context__ = previous


def _raise_as_chained(error: Any) -> NoReturn:
    """A plain `raise` would replace the context."""
    context = error.__context__
    try:
        raise error
    finally:
        error.__context__ = context


def _protocol(manager: Any, enter: str, exit: str, kind: str) -> tuple[Any, Any]:
    cls = type(manager)
    if not hasattr(cls, enter) or not hasattr(cls, exit):
        raise TypeError(f"'{cls.__module__}.{cls.__qualname__}' object does not support the {kind} protocol")
    return getattr(cls, enter), _bound(getattr(cls, exit), manager)


def _bound(method: Any, receiver: Any) -> Any:
    return _sandbox.TYPES["MethodType"](method, receiver)


class _Stack:
    __class_getitem__ = classmethod(generic_alias)

    def __init__(self) -> None:
        # Each exit, and whether its result is awaited.
        self._exits: list[tuple[Any, bool]] = []

    def enter_context(self, cm: Any) -> Any:
        """Enter a context manager now, and exit it with the stack."""
        enter, exit = _protocol(cm, "__enter__", "__exit__", "context manager")
        result = enter(cm)
        self._exits.append((exit, False))
        return result

    def push(self, exit: Any) -> Any:
        """Add the `__exit__` of a context manager, or a function that acts like one."""
        method = getattr(type(exit), "__exit__", None)
        self._exits.append((exit if method is None else _bound(method, exit), False))
        return exit

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Add a call. It cannot suppress an exception."""

        def exit(*details: Any) -> None:
            callback(*args, **kwds)

        self._exits.append((exit, False))
        return callback

    def pop_all(self) -> Any:
        """Hand every exit over to a new stack."""
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir


class ExitStack(_Stack):
    """Runs the exits that were added to it, last first."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> bool:
        arrived = error = details[1]
        outer = _sandbox.current_exception()
        is_new = False
        while self._exits:
            exit, _ = self._exits.pop()
            try:
                if exit(*_details(error)):
                    error, is_new = None, False
            except BaseException as raised:
                _chain(raised, error, outer)
                error, is_new = raised, True
        if is_new:
            _raise_as_chained(error)
        return arrived is not None and error is None

    def close(self) -> None:
        """Run the exits now."""
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack):
    """An exit stack that also takes asynchronous exits."""

    async def enter_async_context(self, cm: Any) -> Any:
        """Enter an asynchronous context manager now, and exit it with the stack."""
        enter, exit = _protocol(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        result = await enter(cm)
        self._exits.append((exit, True))
        return result

    def push_async_exit(self, exit: Any) -> Any:
        """Add the `__aexit__` of a context manager, or a coroutine function that acts like one."""
        method = getattr(type(exit), "__aexit__", None)
        self._exits.append((exit if method is None else _bound(method, exit), True))
        return exit

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Add a call to be awaited. It cannot suppress an exception."""

        async def exit(*details: Any) -> None:
            await callback(*args, **kwds)

        self._exits.append((exit, True))
        return callback

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *details: Any) -> bool:
        arrived = error = details[1]
        outer = _sandbox.current_exception()
        is_new = False
        while self._exits:
            exit, is_awaited = self._exits.pop()
            try:
                suppresses = exit(*_details(error))
                if is_awaited:
                    suppresses = await suppresses
                if suppresses:
                    error, is_new = None, False
            except BaseException as raised:
                _chain(raised, error, outer)
                error, is_new = raised, True
        if is_new:
            _raise_as_chained(error)
        return arrived is not None and error is None

    async def aclose(self) -> None:
        """Run the exits now."""
        await self.__aexit__(None, None, None)
