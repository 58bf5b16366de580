"""Goes through what a host's value holds: the items of its containers and the fields of its records."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .recipes import Ready


def parts_of(values: Iterable[Any]) -> Iterator[Any]:
    """The values and all that is in them, once each. It advances no iterator."""
    # It keeps what it has seen alive, so that no id is used twice.
    waiting, seen = list(values), dict[int, object]()
    while waiting:
        value = waiting.pop()
        if id(value) not in seen:
            seen[id(value)] = value
            if type(value) is not Ready:
                yield value
            waiting += _content(value)


def _content(value: Any) -> Iterable[Any]:
    if type(value) is Ready:
        return [value.recipe[1]]
    if isinstance(value, Mapping):
        return [*value.keys(), *value.values()]
    if isinstance(value, list | tuple | set | frozenset | deque):
        return value
    if hasattr(type(value), "__dataclass_fields__"):
        return [getattr(value, name, None) for name in value.__dataclass_fields__]
    if hasattr(type(value), "__pydantic_serializer__"):
        return [vars(value), getattr(value, "__pydantic_extra__", None)]
    return ()
