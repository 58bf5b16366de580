"""`io.Reader` and `io.Writer`."""

from abc import ABC, abstractmethod
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Reader", "Writer"]


def _provides(candidate: type, method: str) -> Any:
    return True if getattr(candidate, method, None) is not None else NotImplemented


class Reader(ABC):
    """Anything with `read`."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    @abstractmethod
    def read(self, size: int = -1, /) -> Any: ...

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        return _provides(candidate, "read") if cls is Reader else NotImplemented


class Writer(ABC):
    """Anything with `write`."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    @abstractmethod
    def write(self, data: Any, /) -> int: ...

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        return _provides(candidate, "write") if cls is Writer else NotImplemented
