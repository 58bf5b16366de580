"""The abstract classes of generators, coroutines and asynchronous iteration."""

from abc import ABCMeta, abstractmethod

from _abc_basics import Iterator, having, subscriptable

__all__ = ["AsyncGenerator", "AsyncIterable", "AsyncIterator", "Awaitable", "Coroutine", "Generator"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def _raise(typ: Any, val: Any, tb: Any) -> NoReturn:
    error = typ if val is None and tb is None else typ() if val is None else val
    raise error if tb is None else error.with_traceback(tb)


def _close(resumable: Any, noun: str) -> None:
    try:
        resumable.throw(GeneratorExit)
    except GeneratorExit, StopIteration:
        return
    raise RuntimeError(f"{noun} ignored GeneratorExit")


@having("__iter__", "__next__", "send", "throw", "close")
class Generator(Iterator):
    __slots__ = ()

    def __next__(self) -> Any:
        return self.send(None)

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        _raise(typ, val, tb)

    def close(self) -> None:
        _close(self, "generator")


@having("__await__")
class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = subscriptable

    @abstractmethod
    def __await__(self) -> Any:
        return iter((None,))


@having("__await__", "send", "throw", "close")
class Coroutine(Awaitable):
    __slots__ = ()
    send = Generator.send
    throw = Generator.throw

    def close(self) -> None:
        _close(self, "coroutine")


@having("__aiter__")
class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = subscriptable

    @abstractmethod
    def __aiter__(self) -> Any:
        raise NotImplementedError


@having("__aiter__", "__anext__")
class AsyncIterator(AsyncIterable):
    __slots__ = ()

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration

    def __aiter__(self) -> Any:
        return self


@having("__aiter__", "__anext__", "asend", "athrow", "aclose")
class AsyncGenerator(AsyncIterator):
    __slots__ = ()

    async def __anext__(self) -> Any:
        return await self.asend(None)

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        _raise(typ, val, tb)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except GeneratorExit, StopAsyncIteration:
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")
