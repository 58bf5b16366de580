"""The identifiers of RFC 9562. Time and randomness come from the host; no hardware address is read."""

from enum import Enum

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from typing import Any

__all__ = [
    "UUID", "SafeUUID", "getnode", "uuid1", "uuid3", "uuid4", "uuid5", "uuid6", "uuid7", "uuid8", "NAMESPACE_DNS",
    "NAMESPACE_URL", "NAMESPACE_OID", "NAMESPACE_X500", "NIL", "MAX", "RESERVED_NCS", "RFC_4122",
    "RESERVED_MICROSOFT", "RESERVED_FUTURE",
]  # fmt: skip

RESERVED_NCS = "reserved for NCS compatibility"
RFC_4122 = "specified in RFC 4122"
RESERVED_MICROSOFT = "reserved for Microsoft compatibility"
RESERVED_FUTURE = "reserved for future definition"

# The 100-nanosecond ticks from the start of the Gregorian calendar to 1970.
_GREGORIAN_OFFSET = 122_192_928_000_000_000
_VERSION_AND_VARIANT = 0b1111 << 76 | 0b11 << 62
_RFC_VARIANT = 0b10 << 62


class SafeUUID(Enum):
    safe = 0
    unsafe = -1
    unknown = None


def _swap_time_fields(data: bytes) -> bytes:
    return data[3::-1] + data[5:3:-1] + data[7:5:-1] + data[8:]


def _from_hex(text: str) -> int:
    digits = text.replace("urn:", "").replace("uuid:", "").strip("{}").replace("-", "")
    if len(digits) != 32:
        raise ValueError("badly formed hexadecimal UUID string")
    return int(digits, 16)


def _from_bytes(data: bytes, argument: str) -> int:
    if len(data) != 16:
        raise ValueError(f"{argument} is not a 16-char string")
    if not isinstance(data, bytes):
        raise AssertionError(repr(data))
    return int.from_bytes(data if argument == "bytes" else _swap_time_fields(data))


def _from_fields(fields: tuple[int, ...]) -> int:
    if len(fields) != 6:
        raise ValueError("fields is not a 6-tuple")
    number = 0
    for position, (field, bits) in enumerate(zip(fields, (32, 16, 16, 8, 8, 48), strict=True), 1):
        if not 0 <= field < 1 << bits:
            raise ValueError(f"field {position} out of range (need {'an' if bits == 8 else 'a'} {bits}-bit value)")
        number = number << bits | field
    return number


class UUID:
    """An immutable 128-bit identifier."""

    __slots__ = ("int", "is_safe")
    int: builtins.int
    is_safe: SafeUUID

    def __init__(
        self, hex: str | None = None, bytes: builtins.bytes | None = None, bytes_le: builtins.bytes | None = None,
        fields: tuple[builtins.int, ...] | None = None, int: Any = None, version: builtins.int | None = None,
        *, is_safe: SafeUUID = SafeUUID.unknown,
    ) -> None:  # fmt: skip
        if (hex, bytes, bytes_le, fields, int).count(None) != 4:
            raise TypeError("one of the hex, bytes, bytes_le, fields, or int arguments must be given")
        number = int
        if hex is not None:
            number = _from_hex(hex)
        elif bytes is not None:
            number = _from_bytes(bytes, "bytes")
        elif bytes_le is not None:
            number = _from_bytes(bytes_le, "bytes_le")
        elif fields is not None:
            number = _from_fields(fields)
        if not 0 <= number < 1 << 128:
            raise ValueError("int is out of range (need a 128-bit value)")
        if version is not None:
            if not 1 <= version <= 8:
                raise ValueError("illegal version number")
            number = number & ~_VERSION_AND_VARIANT | version << 76 | _RFC_VARIANT
        object.__setattr__(self, "int", number)
        object.__setattr__(self, "is_safe", is_safe)

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError("UUID objects are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        state = None if self.is_safe is SafeUUID.unknown else {"is_safe": self.is_safe.value}
        return type(self), (self.hex,), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        object.__setattr__(self, "is_safe", SafeUUID(state["is_safe"]))

    def __eq__(self, other: object) -> bool:
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other: UUID) -> bool:
        return self.int < other.int if isinstance(other, UUID) else NotImplemented

    def __le__(self, other: UUID) -> bool:
        return self.int <= other.int if isinstance(other, UUID) else NotImplemented

    def __gt__(self, other: UUID) -> bool:
        return self.int > other.int if isinstance(other, UUID) else NotImplemented

    def __ge__(self, other: UUID) -> bool:
        return self.int >= other.int if isinstance(other, UUID) else NotImplemented

    def __hash__(self) -> builtins.int:
        return hash(self.int)

    def __int__(self) -> builtins.int:
        return self.int

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __str__(self) -> str:
        digits = self.hex
        return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"

    bytes = property(lambda self: self.int.to_bytes(16))
    bytes_le = property(lambda self: _swap_time_fields(self.bytes))
    hex = property(lambda self: f"{self.int:032x}")
    urn = property(lambda self: f"urn:uuid:{self!s}")
    time_low = property(lambda self: self.int >> 96)
    time_mid = property(lambda self: self.int >> 80 & 0xFFFF)
    time_hi_version = property(lambda self: self.int >> 64 & 0xFFFF)
    clock_seq_hi_variant = property(lambda self: self.int >> 56 & 0xFF)
    clock_seq_low = property(lambda self: self.int >> 48 & 0xFF)
    clock_seq = property(lambda self: self.int >> 48 & 0x3FFF)
    node = property(lambda self: self.int & 0xFFFF_FFFF_FFFF)

    @property
    def fields(self) -> tuple[builtins.int, ...]:
        time_fields = self.time_low, self.time_mid, self.time_hi_version
        return *time_fields, self.clock_seq_hi_variant, self.clock_seq_low, self.node

    @property
    def time(self) -> builtins.int:
        leading, beside_version = self.int >> 80, self.int >> 64 & 0xFFF
        if self.version == 7:
            return leading
        if self.version == 6:
            return leading << 12 | beside_version
        return beside_version << 48 | (leading & 0xFFFF) << 32 | leading >> 16

    @property
    def variant(self) -> str:
        bits = self.int >> 61 & 7
        return (
            RESERVED_NCS if bits < 4 else RFC_4122 if bits < 6 else RESERVED_MICROSOFT if bits == 6 else RESERVED_FUTURE
        )

    @property
    def version(self) -> builtins.int | None:
        return self.int >> 76 & 15 if self.variant == RFC_4122 else None


_node: int | None = None
# The last value issued for each time-based version, so that the next is greater even if the clock stands still.
_latest = {1: -1, 6: -1, 7: -1}


def _bits(count: int, given: int | None = None) -> int:
    """The low bits of `given`, or random ones."""
    number = int.from_bytes(_sandbox.random_bytes((count + 7) // 8)) if given is None else given
    return number & (1 << count) - 1


def _next_tick(version: int) -> int:
    import time

    _latest[version] = max(time.time_ns() // 100 + _GREGORIAN_OFFSET, _latest[version] + 1)
    return _latest[version]


def _assemble(version: int, high48: int, middle12: int, low62: int) -> UUID:
    return UUID(int=_bits(48, high48) << 80 | _bits(12, middle12) << 64 | _bits(62, low62), version=version)


def getnode() -> int:
    """A random node with the multicast bit set, which no network card has."""
    global _node
    if _node is None:
        _node = _bits(48) | 1 << 40
    return _node


def uuid1(node: int | None = None, clock_seq: int | None = None) -> UUID:
    tick = _next_tick(1)
    time_fields = _bits(32, tick), _bits(16, tick >> 32), _bits(12, tick >> 48)
    return UUID(
        fields=(*time_fields, *divmod(_bits(14, clock_seq), 256), getnode() if node is None else node), version=1
    )


def _named(version: int, algorithm: str, namespace: UUID, name: str | bytes) -> UUID:
    import hashlib

    data = namespace.bytes + (name.encode() if isinstance(name, str) else name)
    return UUID(bytes=hashlib.new(algorithm, data).digest()[:16], version=version)


def uuid3(namespace: UUID, name: str | bytes) -> UUID:
    return _named(3, "md5", namespace, name)


def uuid4() -> UUID:
    return UUID(bytes=_sandbox.random_bytes(16), version=4)


def uuid5(namespace: UUID, name: str | bytes) -> UUID:
    return _named(5, "sha1", namespace, name)


def uuid6(node: int | None = None, clock_seq: int | None = None) -> UUID:
    tick = _next_tick(6)
    return _assemble(6, tick >> 12, tick, _bits(14, clock_seq) << 48 | _bits(48, getnode() if node is None else node))


def uuid7() -> UUID:
    import time

    # Milliseconds, then a 42-bit counter that starts at random in its lower half.
    now = time.time_ns() // 1_000_000
    stamp = _latest[7] = now << 42 | _bits(41) if now > _latest[7] >> 42 else _latest[7] + 1
    return _assemble(7, stamp >> 42, stamp >> 30, stamp << 32 | _bits(32))


def uuid8(a: int | None = None, b: int | None = None, c: int | None = None) -> UUID:
    return _assemble(8, _bits(48, a), _bits(12, b), _bits(62, c))


NAMESPACE_DNS = UUID(int=0x6BA7B810_9DAD_11D1_80B4_00C04FD430C8)
NAMESPACE_URL = UUID(int=0x6BA7B811_9DAD_11D1_80B4_00C04FD430C8)
NAMESPACE_OID = UUID(int=0x6BA7B812_9DAD_11D1_80B4_00C04FD430C8)
NAMESPACE_X500 = UUID(int=0x6BA7B814_9DAD_11D1_80B4_00C04FD430C8)
NIL = UUID(int=0)
MAX = UUID(int=(1 << 128) - 1)


def _saved_state() -> tuple[int | None, dict[int, int]]:
    return _node, _latest


def _restore_state(state: tuple[int | None, dict[int, int]]) -> None:
    global _node, _latest
    _node, _latest = state
