"""Withholds a value's own `str` and `repr` where they could show what a converter hides."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any

from .answers import TEXTS
from .recipes import Converters, Ready, Recipe, has_converter

# For each kind of recipe that has them, the position of its answers. Its content comes after them.
_ANSWERS_AT = {"instance.record": 4, "instance.tuple": 1, "instance.subclass": 3}


def without_hidden_text(recipe: Recipe, converters: Converters) -> Recipe:
    kind, parts, steps = recipe
    at = _ANSWERS_AT.get(kind or "")
    if at is None or not any(name in (parts[at] or ()) for name in TEXTS):
        return recipe
    if not _reach_a_converter(parts[at + 1 :], converters):
        return recipe
    answers = {name: answer for name, answer in parts[at].items() if name not in TEXTS}
    return kind, (*parts[:at], answers, *parts[at + 1 :]), steps


def _reach_a_converter(values: Iterable[Any], converters: Converters) -> bool:
    # It keeps what it has seen alive, so that no id is used twice.
    waiting, seen = list(values), dict[int, object]()
    while waiting:
        value = waiting.pop()
        if id(value) not in seen:
            seen[id(value)] = value
            if type(value) is not Ready and has_converter(value, converters):
                return True
            waiting += _content(value)
    return False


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
