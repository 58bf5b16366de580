"""How the sandbox is told to make a value. docs/checkpoint-format.md lists the kinds and their parts."""

from collections.abc import Callable, Mapping
from typing import Any

# The kind of value, its parts, and the step of a path that leads to each of them.
# With None for the kind, it is instead a plainer value to convert in this one's place.
Recipe = tuple[str | None, Any, tuple[str, ...]]
Converters = Mapping[type, Callable[[Any], Any]]


def like(value: object) -> Recipe:
    return None, value, ()


def made(kind: str, *parts: object) -> Recipe:
    return kind, parts, ()


class Ready:
    """A part of a value whose recipe is known already. However often a conversion meets it, it is made once."""

    __slots__ = ("recipe",)

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe


def lineage(cls: type) -> list[str]:
    """The class and its bases, each by its package and its name."""
    return [f"{base.__module__.partition('.')[0]}.{base.__name__}" for base in cls.__mro__]


def converter_for(value: object, converters: Converters) -> tuple[type, Callable[[Any], Any]] | None:
    """That of the nearest class, and otherwise of the first abstract one that it is an instance of."""
    for cls in type(value).__mro__:
        if cls in converters:
            return cls, converters[cls]
    return next(((cls, converter) for cls, converter in converters.items() if isinstance(value, cls)), None)


def has_converter(value: object, converters: Converters) -> bool:
    return type(value).__module__ != "builtins" and converter_for(value, converters) is not None
