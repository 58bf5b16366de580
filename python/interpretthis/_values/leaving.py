"""Makes the host's values from the parts that the sandbox gives. A script may have chosen the parts."""

import importlib
import importlib.util
import sys
from typing import Any

from .._native import SHARED_CLASSES

# The host takes time in proportion to the square of the size to reduce a fraction.
_MAX_FRACTION_BITS = 1 << 16


def lacks(package: str) -> bool:
    return sys.modules[package] is None if package in sys.modules else importlib.util.find_spec(package) is None


def assemble(name: str, parts: tuple[Any, ...]) -> object:
    if name not in SHARED_CLASSES:
        raise TypeError(f"a value of type '{name}' cannot leave the sandbox")
    if name == "numpy.ndarray":
        from . import arrays

        return arrays.leaving(*parts)
    if name == "pandas.value":
        from . import tables

        return tables.leaving(*parts)
    module, _, attribute = name.partition(".")
    cls = getattr(importlib.import_module(module), attribute)
    if name in ("datetime.datetime", "datetime.time"):
        return cls(*parts[:-1], fold=parts[-1])
    if name == "fractions.Fraction" and not all(type(n) is int and n.bit_length() <= _MAX_FRACTION_BITS for n in parts):
        raise ValueError(f"a Fraction with terms of more than {_MAX_FRACTION_BITS} bits cannot leave the sandbox")
    if name == "decimal.Decimal" and type(parts[0]) is not str:
        raise TypeError("this is not a Decimal")
    return cls(*parts)


class Tagged:
    """The plain form of an instance of one of the host's classes, on its way to a parameter that has an annotation.

    Its `state` is "made" if the script made or changed it, "same" if it is as it entered, "dumped" if a serializer gave
    its fields another form, and "partial" if the script was not shown all of it. `unset` names the fields of a model
    that have their defaults only because nobody has set them.
    """

    __slots__ = ("state", "unset", "origin", "plain")

    def __init__(self, tag: str, plain: Any) -> None:
        head, _, self.origin = tag.partition(" ")
        self.state, *self.unset = head.split(",")
        self.plain = plain

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tagged) and (self.origin, self.plain) == (other.origin, other.plain)

    def __hash__(self) -> int:
        # A record's plain form is a dict, and yet a frozen one may be a key.
        return id(self.plain) if isinstance(self.plain, dict) else hash(self.plain)

    @property
    def class_name(self) -> str:
        return self.origin.partition("#")[0]


def untagged(value: Any, known: dict[int, Any]) -> Any:
    """With plain forms throughout. What has no tag in it stays the same object."""
    cls = type(value)
    if cls is Tagged:
        return untagged(value.plain, known)
    if cls not in (dict, list, tuple, set, frozenset):
        return value
    if id(value) not in known:
        known[id(value)] = value
        old = [part for entry in value.items() for part in entry] if cls is dict else list(value)
        new = [untagged(part, known) for part in old]
        if any(after is not before for before, after in zip(old, new, strict=True)):
            rebuilt = dict(zip(new[::2], new[1::2], strict=True)) if cls is dict else cls(new)
            if len(rebuilt) != len(value):
                raise TypeError("two keys or elements would become equal")
            known[id(value)] = rebuilt
    return known[id(value)]
