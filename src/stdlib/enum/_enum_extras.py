"""What only packages see in `enum`. The host's own modules, such as `http`, use the first."""

from enum import Enum

from _enum_body import EnumDict as _EnumDict
from _enum_body import _is_descriptor, _is_wrapped_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["_EnumDict", "_is_descriptor", "_is_dunder", "_is_sunder", "_simple_enum"]


class _simple_enum:
    """A decorator that makes an enumeration of the body of a plain class."""

    def __init__(self, etype: Any = Enum, *, boundary: Any = None) -> None:
        self.etype, self.boundary = etype, boundary

    def __call__(self, cls: Any) -> Any:
        metaclass, bases = type(self.etype), (self.etype,)
        body = metaclass.__prepare__(cls.__name__, bases)
        for name in cls.__dict__:
            if name not in ("__dict__", "__weakref__"):
                body[name] = cls.__new__ if name == "__new__" else cls.__dict__[name]
        return metaclass(cls.__name__, bases, body, boundary=self.boundary)


def _is_dunder(name: str) -> bool:
    return _is_wrapped_in(name, 2)


def _is_sunder(name: str) -> bool:
    return _is_wrapped_in(name, 1)
