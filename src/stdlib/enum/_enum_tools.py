"""The rarely used parts of `enum`: checks, properties and other ways to show members."""

from enum import Flag, StrEnum
from types import DynamicClassAttribute

import _sandbox
from _enum_flags import show_flag_values

__all__ = [
    "CONTINUOUS", "NAMED_FLAGS", "UNIQUE", "EnumCheck", "global_enum", "global_enum_repr", "global_flag_repr",
    "global_str", "pickle_by_enum_name", "pickle_by_global_name", "property", "verify",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class property(DynamicClassAttribute):
    """A property of members that leaves its name free for a member too."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.clsname = owner.__name__

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            raise AttributeError(f"{owner!r} has no attribute {self.name!r}")
        return super().__get__(instance, owner)

    def __set__(self, instance: Any, value: Any) -> None:
        if self.fset is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot set attribute {self.name!r}")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            raise AttributeError(f"<enum {self.clsname!r}> cannot delete attribute {self.name!r}")
        self.fdel(instance)


class EnumCheck(StrEnum):
    """What `verify` can require of an enumeration."""

    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


def _check_unique(enumeration: Any) -> None:
    aliases = [f"{name} -> {each.name}" for name, each in enumeration.__members__.items() if name != each.name]
    if aliases:
        raise ValueError(f"aliases found in {enumeration!r}: {', '.join(aliases)}")


def _check_continuous(enumeration: Any) -> None:
    values = {each.value for each in enumeration}
    if len(values) < 2:
        return
    low, high = min(values), max(values)
    is_flag = issubclass(enumeration, Flag)
    wanted = [1 << bit for bit in range(low.bit_length(), high.bit_length())] if is_flag else range(low, high)
    if missing := ", ".join([str(value) for value in wanted if value not in values]):
        kind = "flag" if is_flag else "enum"
        raise ValueError(f"invalid {kind} {enumeration.__name__!r}: missing values {missing}"[:256])


def _check_named_flags(enumeration: Any) -> None:
    named = sum(each.value for each in enumeration)
    aliases, unnamed = [], 0
    for name, each in enumeration.__members__.items():
        if each.value > 0 and each.value & ~named:
            aliases.append(name)
            unnamed |= each.value & ~named
    if not aliases:
        return
    *others, last = aliases
    subject = f"aliases {', '.join(others)} and {last} are" if others else f"alias {last} is"
    values = "value" if len(show_flag_values(unnamed)) == 1 else "combined values of"
    raise ValueError(
        f"invalid Flag {enumeration.__name__!r}: {subject} missing {values} {unnamed:#x} "
        "[use enum.show_flag_values(value) for details]"
    )


class verify:
    """A class decorator that applies some of the checks in EnumCheck."""

    def __init__(self, *checks: EnumCheck) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not hasattr(enumeration, "_member_map_"):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        checkers = {UNIQUE: _check_unique, CONTINUOUS: _check_continuous, NAMED_FLAGS: _check_named_flags}
        for check in self.checks:
            checkers[check](enumeration)
        return enumeration


def _module_of(member: Any) -> str:
    return type(member).__module__.rpartition(".")[2]


def global_enum_repr(self: Any) -> str:
    """Show a member as an attribute of its module."""
    return f"{_module_of(self)}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    """Show a flag as attributes of its module."""
    module = _module_of(self)
    if self._name_ is None:
        return f"{module}.{type(self).__name__}({self._value_!r})"
    return "|".join([part if part[0].isdigit() else f"{module}.{part}" for part in self._name_.split("|")])


def global_str(self: Any) -> str:
    """Show a member by its name alone."""
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else str(self._name_)


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """In CPython this copies the members into the globals of the script."""
    _sandbox.unsupported("enum", "enum.global_enum cannot bind a script's globals; write `A, B = TheEnum`")


def pickle_by_global_name(self: Any, proto: int) -> Any:
    """A `__reduce_ex__` that refers to a member by its name."""
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    """A `__reduce_ex__` that refers to a member by its class and name."""
    from operator import getitem

    return getitem, (type(self), self._name_)
