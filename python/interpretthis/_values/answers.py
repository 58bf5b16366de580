"""Finds the methods that a host's class has its own way with, and asks a value for their answers."""

from collections.abc import Callable, Iterable
from typing import Any

# What the host can answer beforehand.
_QUESTIONS: dict[str, Callable[[Any], object]] = {
    "__bool__": bool,
    "__len__": len,
    "__str__": str,
    "__repr__": repr,
    "__format__": format,
}
TEXTS = ("__str__", "__repr__", "__format__")
ANSWERED = tuple(_QUESTIONS)
ORDERS = ("__lt__", "__le__", "__gt__", "__ge__")
LOOKUPS = ("__getitem__", "__contains__", "__iter__", "__reversed__")
EQUALITY = ("__eq__", "__ne__", "__hash__")


def definer(cls: type, method: str) -> type | None:
    return next((base for base in cls.__mro__ if method in vars(base)), None)


def own_methods(cls: type, is_usual: Callable[[type, str], bool]) -> tuple[str, ...]:
    """`is_usual` says whether a class's definition of a method is one that the sandbox has too."""

    def is_own(method: str) -> bool:
        base = definer(cls, method)
        return base is not None and base is not object and not is_usual(base, method)

    own = [method for method in (*ANSWERED, *ORDERS, *LOOKUPS) if is_own(method)]
    return (*own, *EQUALITY) if is_own("__eq__") else tuple(own)


def answers_of(value: object, methods: Iterable[str]) -> dict[str, Any]:
    """A method that fails has no answer, and so fails in the script too."""
    found = {}
    for method in methods:
        if method in _QUESTIONS:
            try:
                answer = _QUESTIONS[method](value)
            except Exception:
                continue
            found[method] = str.__str__(answer) if isinstance(answer, str) else answer
    return found
