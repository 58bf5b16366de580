"""Tools for `with` statements. The exit stacks and the redirections load on first use."""

from abc import ABC, abstractmethod
from functools import wraps

from _structure import export, generic_alias

# ruff: noqa: F822
__all__ = [
    "AbstractAsyncContextManager", "AbstractContextManager", "AsyncContextDecorator", "AsyncExitStack",
    "ContextDecorator", "ExitStack", "aclosing", "asynccontextmanager", "chdir", "closing", "contextmanager",
    "nullcontext", "redirect_stderr", "redirect_stdout", "suppress",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _has_methods(candidate: type, *names: str) -> Any:
    from _abc_basics import defines

    return all(defines(candidate, name) for name in names) or NotImplemented


class AbstractContextManager(ABC):
    """Any class that has `__enter__` and `__exit__`."""

    __slots__ = ()
    __class_getitem__ = classmethod(generic_alias)

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        return _has_methods(candidate, "__enter__", "__exit__") if cls is AbstractContextManager else NotImplemented


class AbstractAsyncContextManager(ABC):
    """Any class that has `__aenter__` and `__aexit__`."""

    __slots__ = ()
    __class_getitem__ = classmethod(generic_alias)

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        is_own = cls is AbstractAsyncContextManager
        return _has_methods(candidate, "__aenter__", "__aexit__") if is_own else NotImplemented


class ContextDecorator:
    """Lets a context manager also decorate a function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        def managed(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwargs)

        return wraps(func)(managed)


class AsyncContextDecorator:
    """Lets an asynchronous context manager also decorate a coroutine function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        async def managed(*args: Any, **kwargs: Any) -> Any:
            result = None
            async with self._recreate_cm():
                result = await func(*args, **kwargs)
            return result

        return wraps(func)(managed)


class _GeneratorDriver:
    def __init__(self, func: Any, args: tuple[Any, ...], kwds: dict[str, Any]) -> None:
        self.gen = func(*args, **kwds)
        self.func, self.args, self.kwds = func, args, kwds
        self.__doc__ = getattr(func, "__doc__", None) or type(self).__doc__

    def _recreate_cm(self) -> Any:
        return type(self)(self.func, self.args, self.kwds)


def _came_back(thrown: BaseException, raised: BaseException, traceback: Any) -> bool:
    """Whether the generator let the exception through. If so, its traceback loses the detour."""
    # A generator turns an escaping StopIteration into a RuntimeError.
    is_converted = isinstance(thrown, (StopIteration, StopAsyncIteration)) and isinstance(raised, RuntimeError)
    if raised is thrown or is_converted and raised.__cause__ is thrown:
        thrown.__traceback__ = traceback
        return True
    return False


class _GeneratorContextManager(_GeneratorDriver, ContextDecorator):
    """Runs a generator up to its `yield` on entry, and to its end on exit."""

    __class_getitem__ = classmethod(generic_alias)

    def __enter__(self) -> Any:
        # A thread can be set aside inside a generator that a loop is stepping, and not inside `next`.
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield") from None

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is not None and error is None:
            error = kind()
        try:
            if error is not None:
                self.gen.throw(error)
            else:
                for _ in self.gen:
                    break
                else:
                    return False
        except StopIteration as stop:
            return error is not None and stop is not error
        except BaseException as raised:
            if _came_back(error, raised, traceback):
                return False
            raise
        try:
            raise RuntimeError("generator didn't stop" if error is None else "generator didn't stop after throw()")
        finally:
            self.gen.close()


class _AsyncGeneratorContextManager(_GeneratorDriver, AsyncContextDecorator):
    """Runs an asynchronous generator up to its `yield` on entry, and to its end on exit."""

    async def __aenter__(self) -> Any:
        try:
            return await anext(self.gen)
        except StopAsyncIteration:
            raise RuntimeError("generator didn't yield") from None

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is not None and error is None:
            error = kind()
        try:
            await (anext(self.gen) if error is None else self.gen.athrow(error))
        except StopAsyncIteration as stop:
            return error is not None and stop is not error
        except BaseException as raised:
            if _came_back(error, raised, traceback):
                return False
            raise
        try:
            raise RuntimeError("generator didn't stop" if error is None else "generator didn't stop after athrow()")
        finally:
            await self.gen.aclose()


def contextmanager(func: Any) -> Callable[..., Any]:
    """Make context managers from a generator function that yields once."""

    def make_manager(*args: Any, **kwds: Any) -> Any:
        return _GeneratorContextManager(func, args, kwds)

    return wraps(func)(make_manager)


def asynccontextmanager(func: Any) -> Callable[..., Any]:
    """Make asynchronous context managers from an asynchronous generator function that yields once."""

    def make_manager(*args: Any, **kwds: Any) -> Any:
        return _AsyncGeneratorContextManager(func, args, kwds)

    return wraps(func)(make_manager)


class closing:
    """Calls the object's `close` on exit."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *exc_info: Any) -> None:
        self.thing.close()


class aclosing:
    """Awaits the object's `aclose` on exit."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *exc_info: Any) -> None:
        await self.thing.aclose()


class nullcontext:
    """Does nothing, in either kind of `with`."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *exc_info: Any) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *exc_info: Any) -> None:
        pass


class suppress:
    """Swallows exceptions of these classes, also from within a group."""

    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool | None:
        if kind is None:
            return None
        if issubclass(kind, self._exceptions):
            return True
        if not issubclass(kind, BaseExceptionGroup):
            return False
        if (rest := error.split(self._exceptions)[1]) is not None:
            raise rest
        return True


def _load(name: str) -> Any:
    if name.endswith("Stack"):
        import _exit_stacks

        return getattr(_exit_stacks, name)
    import _redirections

    return getattr(_redirections, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
