"""Enumerations. Flags, and the tools for checking and exporting members, load on first use."""

from _enum_body import EnumDict, auto, member, nonmember
from _enum_members import bind_name, bind_value, find_member
from _enum_type import EnumType
from _structure import export, hash_member

# ruff: noqa: F822
__all__ = [
    "CONFORM", "CONTINUOUS", "EJECT", "KEEP", "NAMED_FLAGS", "STRICT", "UNIQUE", "Enum", "EnumCheck", "EnumDict",
    "EnumMeta", "EnumType", "Flag", "FlagBoundary", "IntEnum", "IntFlag", "ReprEnum", "StrEnum", "auto", "global_enum",
    "global_enum_repr", "global_flag_repr", "global_str", "member", "nonmember", "pickle_by_enum_name",
    "pickle_by_global_name", "property", "show_flag_values", "unique", "verify",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EnumMeta = EnumType


class _Identity:
    """`name` or `value` on the class. A member's own attribute hides it, so it serves `super().value` and errors."""

    # Tells it from a `name` or `value` that a script defines.
    _is_stored_ = True

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            raise AttributeError(f"{owner!r} has no attribute {self._name!r}")
        return getattr(instance, f"_{self._name}_")


class Enum(metaclass=EnumType):
    """The base of enumerations: sets of named, constant values."""

    _name_: str
    _value_: Any
    _plain_attributes_: tuple[str, ...]
    name = _Identity("name")
    value = _Identity("value")

    def __new__(cls, value: Any) -> Any:
        found = value if type(value) is cls else find_member(cls, value)
        if found is not None:
            return found
        if not cls._member_map_:
            advice = "do not use `super().__new__; call the appropriate __new__ directly"
            raise TypeError(advice if "__new_member__" in cls.__dict__ else f"{cls!r} has no members defined")
        failure = None
        try:
            found = cls._missing_(value)
        except Exception as error:
            if isinstance(error, ValueError):
                raise
            failure = error
        if isinstance(found, cls) or isinstance(found, int) and getattr(cls, "_boundary_", None) == "eject":
            return found
        invalid = ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        if failure is None and found is None:
            raise invalid
        if failure is None:
            failure = TypeError(
                f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member"
            )
        failure.__context__ = invalid
        raise failure

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        if not last_values:
            return start
        try:
            highest = max(last_values)
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return highest + 1
        except TypeError:
            raise TypeError(f"unable to increment {highest!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @classmethod
    def __admit__(cls, member: Any) -> bool:
        """Take note of a new member, and say whether iteration gives it."""
        return True

    @classmethod
    def __is_combination__(cls, value: Any) -> bool:
        """Whether a value that no member has is in the enumeration all the same."""
        return False

    def _add_alias_(self, name: str) -> None:
        bind_name(type(self), name, self)

    def _add_value_alias_(self, value: Any) -> None:
        cls: Any = type(self)
        holder = find_member(cls, value)
        if holder is not None and holder is not self:
            raise ValueError(f"{value!r} is already bound: {holder!r}")
        bind_value(cls, value, self)

    def __repr__(self) -> str:
        cls = type(self)
        return f"<{cls.__name__}.{self._name_}: {(cls._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return str.__format__(str(self), format_spec)

    __hash__ = hash_member

    def __dir__(self) -> list[str]:
        cls = type(self)
        names = {"__class__", "__doc__", "__eq__", "__hash__", "__module__", "name", "value"}
        if cls._member_type_ is not object:
            names |= set(object.__dir__(self))
        for namespace in (self.__dict__, *[base.__dict__ for base in cls.__mro__]):
            names |= {name for name, value in namespace.items() if name[:1] != "_" and not isinstance(value, cls)}
        return sorted(names)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("name", "value") and name in self._plain_attributes_:
            raise AttributeError(f"<enum 'Enum'> cannot set attribute {name!r}")
        super().__setattr__(name, value)
        if name in ("_name_", "_value_") and name[1:-1] in self._plain_attributes_:
            super().__setattr__(name[1:-1], value)

    def __delattr__(self, name: str) -> None:
        if name in ("name", "value") and name in self._plain_attributes_:
            raise AttributeError(f"<enum 'Enum'> cannot delete attribute {name!r}")
        super().__delattr__(name)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return type(self), (self._value_,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class ReprEnum(Enum):
    """An enumeration whose members have the str() and format() of their data type."""


class IntEnum(int, ReprEnum):
    """An enumeration whose members are ints."""


class StrEnum(str, ReprEnum):
    """An enumeration whose members are strings."""

    def __new__(cls, *values: Any) -> Any:
        if len(values) > 3:
            raise TypeError(f"too many arguments for str(): {values!r}")
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        for role, given in zip(("encoding", "errors"), values[1:], strict=False):
            if not isinstance(given, str):
                raise TypeError(f"{role} must be a string, not {given!r}")
        return str.__new__(cls, *values)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()


def unique(enumeration: Any) -> Any:
    """Refuse an enumeration in which two names have one value."""
    aliases = [f"{name} -> {each.name}" for name, each in enumeration.__members__.items() if name != each.name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration


def _load(name: str) -> Any:
    if name in ("CONFORM", "EJECT", "KEEP", "STRICT", "Flag", "FlagBoundary", "IntFlag", "show_flag_values"):
        import _enum_flags

        return getattr(_enum_flags, name)
    import _enum_tools

    return getattr(_enum_tools, name)


def __getattr__(name: str) -> object:
    return export(__name__, name, _load)
