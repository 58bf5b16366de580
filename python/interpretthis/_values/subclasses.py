"""Mappings, and subclasses of the plain types. A value enters as its base, unless its class has its own ways."""

import collections
import types
from collections.abc import Callable, Mapping
from typing import Any

from .answers import ANSWERED, EQUALITY, LOOKUPS, TEXTS, answers_of, definer, own_methods
from .classes import origin_of
from .recipes import Ready, Recipe, like, made

_FACTORIES = (dict, float, int, list, set, str)
_PLAIN_MAPPINGS: tuple[type, ...] = (types.MappingProxyType, collections.ChainMap, collections.UserDict)
# What a mapping might find, though nothing ever put it there.
_ABSENT_KEY = "interpretthis has no such key"


def _is_standard(base: type, _method: str) -> bool:
    return base.__module__ in ("builtins", "collections", "collections.abc", "_collections_abc")


def _standing_in(cls: type, own: tuple[str, ...], answers: dict[str, Any], plain: object) -> Recipe:
    return made("instance.subclass", origin_of(cls), cls.__name__, own, answers, plain)


def of_builtin(cls: type, base: type) -> Callable[[Any], Recipe]:
    # `str(value)` would call the subclass's own `__str__`.
    exact: dict[type, Any] = {str: str.__str__, int: int.__int__, float: float.__float__}
    convert, own = exact.get(base, base), own_methods(cls, _is_standard)
    if not own:
        return lambda value: like(convert(value))
    if base in (list, tuple, set, frozenset):
        convert = lambda value: base(base.__iter__(value))  # noqa: E731
    return lambda value: _standing_in(type(value), own, answers_of(value, own), convert(value))


def of_library_class(cls: type, base: type, handler: Callable[[Any], Recipe]) -> Callable[[Any], Recipe]:
    """A subclass of a date or a number is its base, unless it prints otherwise or has another truth."""
    suspects = [method for method in ("__str__", "__bool__") if definer(cls, method) is not definer(base, method)]
    if not suspects:
        return handler

    def take_apart(value: Any) -> Recipe:
        recipe = handler(value)
        usual = {"__str__": base.__str__(value), "__bool__": getattr(base, "__bool__", bool)(value)}  # type: ignore[call-arg]
        answers = answers_of(value, suspects)
        if all(answers.get(method) == usual[method] for method in suspects):
            return recipe
        own = (*suspects, "__repr__")
        return _standing_in(type(value), own, answers_of(value, own), Ready(recipe))

    return take_apart


def secret(value: Any) -> Recipe:
    """Its length and its equality would tell something of it."""
    own = (*ANSWERED, *EQUALITY)
    return _standing_in(type(value), own, answers_of(value, (*TEXTS, "__bool__")), None)


def of_mapping(cls: type, usual: Callable[[Any], Recipe]) -> Callable[[Any], Recipe]:
    """`usual` is for one whose class adds nothing to its standard base."""
    own = tuple(each for each in own_methods(cls, _is_standard) if each not in LOOKUPS)
    finders = [definer(cls, method) for method in ("__getitem__", "__contains__", "get", "__missing__")]
    has_own_lookup = any(base and not _is_standard(base, "") for base in finders)

    def take_apart(value: Any) -> Recipe:
        factory = getattr(value, "default_factory", None) if isinstance(value, collections.defaultdict) else None
        if factory in _FACTORIES and not (own or has_own_lookup):
            return made("collections.defaultdict", factory.__name__, dict(value))
        if not (own or has_own_lookup or factory or isinstance(value, _PLAIN_MAPPINGS)):
            return usual(value)
        items = {key: value[key] for key in value}
        is_open = factory is not None or any(not _is_standard(base, "") for base in finders[3:] if base)
        manner = "open" if is_open else _manner_of_lookup(value, items)
        answers = answers_of(value, own)
        # Most mappings define their length only because they must.
        needed = tuple(each for each in own if each != "__len__" or answers.get(each) != len(items))
        if manner == "unknown" and not (has_own_lookup or needed):
            return like(items)
        return _standing_in(type(value), needed, answers | {"lookup": manner}, items)

    return take_apart


def _manner_of_lookup(mapping: Mapping[Any, Any], items: dict[Any, Any]) -> str:
    def finds(key: str) -> bool:
        try:
            return key in mapping
        except Exception:
            return False

    if finds(_ABSENT_KEY):
        return "open"
    other_case = next((key.swapcase() for key in items if isinstance(key, str) and key.swapcase() not in items), None)
    return "caseless" if other_case is not None and finds(other_case) else "unknown"
