"""For classes of the library: errors for what would otherwise be accepted and have no effect."""

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ReadOnly:
    """Guards the instance's own attribute of the same name. The class itself writes that with `store`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, instance: object, value: object) -> None:
        raise AttributeError(f"attribute {self.name!r} of {type(instance).__name__!r} objects is not writable")

    def __delete__(self, instance: object) -> None:
        self.__set__(instance, None)


def read_only() -> Any:
    return ReadOnly()


def store(instance: object, /, **attributes: object) -> None:
    _sandbox.set_instance_state(instance, attributes)


def refuse_overrides(subclass: type, base: type, names: str) -> None:
    """`names` are undocumented parts of CPython's class, which this library's never uses."""
    for name in names.split():
        if getattr(subclass, name, None) is not getattr(base, name, None):
            _sandbox.unsupported("text-modules", f"{base.__name__} has no {name} for a subclass to override")
