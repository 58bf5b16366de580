"""The abstract classes that any class satisfies by having a method or two."""

from abc import ABCMeta, abstractmethod

from _structure import generic_alias

__all__ = ["Buffer", "Callable", "Collection", "Container", "Hashable", "Iterable", "Iterator", "Reversible", "Sized"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def defines(cls: type, name: str) -> bool:
    """Setting a method to None withdraws it."""
    for base in cls.__mro__:
        namespace = base.__dict__
        if name in namespace:
            return namespace[name] is not None
    return False


def having(*methods: str) -> Any:
    """A decorator: the abstract class, but not its subclasses, counts every class with these methods as its own."""

    def decorate(abstract: Any) -> Any:
        def __subclasshook__(cls: type, candidate: type) -> Any:
            return cls is abstract and all(defines(candidate, name) for name in methods) or NotImplemented

        abstract.__subclasshook__ = classmethod(__subclasshook__)
        return abstract

    return decorate


subscriptable: Any = classmethod(generic_alias)


@having("__hash__")
class Hashable(metaclass=ABCMeta):
    __slots__ = ()

    @abstractmethod
    def __hash__(self) -> int:
        return 0


@having("__len__")
class Sized(metaclass=ABCMeta):
    __slots__ = ()

    @abstractmethod
    def __len__(self) -> int:
        return 0


@having("__contains__")
class Container(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = subscriptable

    @abstractmethod
    def __contains__(self, x: Any) -> bool:
        return False


@having("__iter__")
class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = subscriptable

    @abstractmethod
    def __iter__(self) -> Any:
        return iter(())


@having("__iter__", "__next__")
class Iterator(Iterable):
    __slots__ = ()

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


@having("__iter__", "__reversed__")
class Reversible(Iterable):
    __slots__ = ()

    @abstractmethod
    def __reversed__(self) -> Any:
        return iter(())


@having("__len__", "__iter__", "__contains__")
class Collection(Sized, Iterable, Container):
    __slots__ = ()


@having("__call__")
class Callable(metaclass=ABCMeta):
    __slots__ = ()

    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False

    def __class_getitem__(cls, subscript: Any) -> Any:
        from _typing_aliases import AbstractCallableAlias

        return AbstractCallableAlias(cls, subscript)


@having("__buffer__")
class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    _abc_registry = [bytes, bytearray, memoryview]

    @abstractmethod
    def __buffer__(self, flags: int, /) -> Any:
        raise NotImplementedError
