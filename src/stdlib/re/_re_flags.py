"""`re.RegexFlag`. It behaves as an IntFlag does, but a script that writes `re.I` does not pay for loading `enum`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

_NAMES = {
    256: ("ASCII", "A"),
    2: ("IGNORECASE", "I"),
    4: ("LOCALE", "L"),
    32: ("UNICODE", "U"),
    8: ("MULTILINE", "M"),
    16: ("DOTALL", "S"),
    64: ("VERBOSE", "X"),
    128: ("DEBUG",),
}
_NAMED_BITS = sum(_NAMES)
_ALL_BITS = _NAMED_BITS | 1

MEMBERS: dict[str, RegexFlag] = {}
# Makes equal flags the same object. Only values within _ALL_BITS are kept, which bounds it.
_instances: dict[int, RegexFlag] = {}


class _FlagType(type):
    def __iter__(cls) -> Iterator[RegexFlag]:
        return iter(RegexFlag(_NAMED_BITS))

    def __len__(cls) -> int:
        return len(_NAMES)

    def __getitem__(cls, name: str) -> RegexFlag:
        return MEMBERS[name]

    def __repr__(cls) -> str:
        return "<flag 'RegexFlag'>"

    @property
    def __members__(cls) -> Mapping[str, RegexFlag]:
        from types import MappingProxyType

        return MappingProxyType(MEMBERS)


class RegexFlag(int, metaclass=_FlagType):
    """The options of a pattern, combined with `|`."""

    __slots__ = ()

    def __new__(cls, value: int) -> RegexFlag:
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid RegexFlag")
        if value in _instances:
            return _instances[value]
        if value < 0:
            return cls(value + (1 << max(value.bit_length(), _ALL_BITS.bit_length())))
        flag = int.__new__(cls, value)
        if value <= _ALL_BITS:
            _instances[value] = flag
        return flag

    @property
    def value(self) -> int:
        return int(self)

    @property
    def name(self) -> str | None:
        names = [names[0] for bit, names in _NAMES.items() if self.value & bit]
        if not names:
            return None if self else "NOFLAG"
        unnamed = self.value & ~_NAMED_BITS
        return "|".join([*names, hex(unnamed)] if unnamed else names)

    def __repr__(self) -> str:
        if self.name is None:
            return f"re.RegexFlag({self.value})"
        return "|".join([part if part[0] == "0" else "re." + part for part in self.name.split("|")])

    def __iter__(self) -> Iterator[RegexFlag]:
        return iter([_instances[bit] for bit in _NAMES if self.value & bit])

    def __len__(self) -> int:
        return self.bit_count()

    def __bool__(self) -> bool:
        return self != 0

    def __contains__(self, other: RegexFlag) -> bool:
        if not isinstance(other, RegexFlag):
            raise TypeError(f"unsupported operand type(s) for 'in': {type(other).__name__!r} and 'RegexFlag'")
        return self.value & other.value == other.value

    def __or__(self, other: int) -> Any:
        bits = int.__or__(self, other)
        return _instances.get(bits) or _flag(bits)

    def __and__(self, other: int) -> Any:
        return _flag(int.__and__(self, other))

    def __xor__(self, other: int) -> Any:
        return _flag(int.__xor__(self, other))

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self) -> RegexFlag:
        return RegexFlag(~self.value)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return RegexFlag, (self.value,)


def _flag(bits: Any) -> Any:
    return bits if bits is NotImplemented else RegexFlag(bits)


for _bit, _aliases in {0: ("NOFLAG",), **_NAMES}.items():
    _member = _instances[_bit] = int.__new__(RegexFlag, _bit)
    for _alias in _aliases:
        MEMBERS[_alias] = _member
        setattr(RegexFlag, _alias, _member)


def _saved_state() -> list[RegexFlag]:
    return [flag for bits, flag in _instances.items() if bits and bits not in _NAMES]


def _restore_state(combinations: list[RegexFlag]) -> None:
    _instances.update({int(flag): flag for flag in combinations})
