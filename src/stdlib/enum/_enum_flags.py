"""Enumerations whose members combine as bits."""

from enum import Enum, ReprEnum, StrEnum

from _enum_members import name_member

__all__ = ["CONFORM", "EJECT", "KEEP", "STRICT", "Flag", "FlagBoundary", "IntFlag", "show_flag_values"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class FlagBoundary(StrEnum):
    """What a flag class does with bits that none of its members has."""

    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary


def show_flag_values(value: Any) -> list[int]:
    """The powers of two that make up a value, lowest first."""
    rest = value.value if isinstance(value, Enum) else value
    if rest < 0:
        raise ValueError(f"{value!r} is not a positive integer")
    bits = []
    while rest:
        bits.append(rest & -rest)
        rest ^= bits[-1]
    return bits


def _twos_complement(value: int, width: int) -> str:
    return f"0b{int(value < 0)} {value % (1 << width):0{width}b}"


def _within_boundary(cls: Any, value: int) -> int | None:
    """The non-negative value that stands for `value`, or None if it is to stay a plain int."""
    known = cls._flag_mask_
    span = 1 << known.bit_length()
    if not -span <= value < span or value & ~known & (span - 1):
        if cls._boundary_ is EJECT:
            return None
        if cls._boundary_ is STRICT:
            width = max(value.bit_length(), known.bit_length())
            given, allowed = _twos_complement(value, width), _twos_complement(known, width)
            raise ValueError(f"{cls!r} invalid value {value!r}\n    given {given}\n  allowed {allowed}")
        if cls._boundary_ is CONFORM:
            return value & known  # type: ignore[no-any-return]
        span = max(span, 1 << value.bit_length())
    return value + span if value < 0 else value


def _combined_name(cls: Any, value: int) -> str | None:
    parts = list(cls._iter_member_(value & cls._singles_mask_))
    if value & cls._flag_mask_ & ~cls._singles_mask_:
        # Some of the bits are known only as parts of wider members.
        for each in cls._member_map_.values():
            if each not in parts and each._value_ and each._value_ & value == each._value_:
                parts.append(each)
    unnamed = value
    for part in parts:
        unnamed &= ~part._value_
    if not parts:
        return None
    if unnamed and cls._boundary_ is STRICT:
        raise ValueError(f"{cls!r}: no members with value {unnamed!r}")
    return "|".join([part._name_ for part in parts] + ([cls._numeric_repr_(unnamed)] if unnamed else []))


def _combine(flag: Any, other: Any, symbol: str) -> Any:
    cls = type(flag)
    if isinstance(other, cls):
        other = other._value_
    elif cls._member_type_ is object or not isinstance(other, cls._member_type_):
        return NotImplemented
    value = flag._value_
    if value is None or other is None:
        raise TypeError(f"'{flag if value is None else cls(None)}' cannot be combined with other flags with {symbol}")
    return cls(value | other if symbol == "|" else value & other if symbol == "&" else value ^ other)


class Flag(Enum):
    """An enumeration whose members can be combined with `|`, `&`, `^` and `~`."""

    _value_: Any
    # A data type's operators of these names do not replace those of Flag.
    __own_operators__ = ("__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__")
    _numeric_repr_ = repr

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        if not count:
            return 1 if start is None else start
        highest = max(last_values)
        if not isinstance(highest, int):
            raise TypeError(f"invalid flag value {highest!r}")
        return 1 << highest.bit_length()

    @classmethod
    def __admit__(cls: Any, member: Any) -> bool:
        value = member._value_
        if not isinstance(value, int):
            return False
        is_single = value > 0 and value.bit_count() == 1
        cls._flag_mask_ |= value
        if is_single:
            cls._singles_mask_ |= value
        return is_single

    @classmethod
    def __is_combination__(cls, value: Any) -> bool:
        try:
            return isinstance(cls._missing_(value), cls)
        except ValueError:
            return False

    @classmethod
    def _iter_member_(cls: Any, value: int) -> Iterator[Any]:
        return iter([each for each in cls if each._value_ & value])

    _iter_member_by_def_ = _iter_member_

    @classmethod
    def _iter_member_by_value_(cls: Any, value: int) -> Iterator[Any]:
        return iter([cls._value2member_map_[bit] for bit in show_flag_values(value & cls._singles_mask_)])

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        bits = _within_boundary(cls, int(value))
        if bits is None:
            return value
        known = cls._value2member_map_
        if bits not in known:
            data_type = cls._member_type_
            combination = object.__new__(cls) if data_type is object else data_type.__new__(cls, bits)
            name_member(combination, _combined_name(cls, bits), bits)
            known[bits] = combination
        if value < 0:
            known[value] = known[bits]
        return known[bits]

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(
                f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}"
            )
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self) -> Iterator[Any]:
        return self._iter_member_(self._value_)

    def __len__(self) -> int:
        return int.bit_count(self._value_)

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        cls: Any = type(self)
        label = cls.__name__ if self._name_ is None else f"{cls.__name__}.{self._name_}"
        return f"<{label}: {(cls._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else super().__str__()

    def __or__(self, other: Any) -> Any:
        return _combine(self, other, "|")

    def __and__(self, other: Any) -> Any:
        return _combine(self, other, "&")

    def __xor__(self, other: Any) -> Any:
        return _combine(self, other, "^")

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> Any:
        cls: Any = type(self)
        if self._value_ is None:
            raise TypeError(f"'{self}' cannot be inverted")
        return cls(~self._value_ if cls._boundary_ in (EJECT, KEEP) else cls._singles_mask_ & ~self._value_)


# A class body may not set these names. Each class that has members gets masks of its own.
_flag: Any = Flag
_flag._boundary_ = STRICT
_flag._flag_mask_ = _flag._singles_mask_ = 0


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):
    """A flag whose members are ints."""
