"""`os.PathLike`."""

from abc import ABC, abstractmethod
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PathLike(ABC):
    """Anything with `__fspath__`."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    @abstractmethod
    def __fspath__(self) -> Any: ...

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        return True if cls is PathLike and getattr(candidate, "__fspath__", None) is not None else NotImplemented
