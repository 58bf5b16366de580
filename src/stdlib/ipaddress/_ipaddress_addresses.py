"""Single IPv4 and IPv6 addresses."""

import _ipaddress_notation as notation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

# From the IANA registries of special-purpose addresses.
_PRIVATE = {
    4: "0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.168.0.0/16 "
    "198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4",
    6: "::1/128 ::/128 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 3fff::/20 fc00::/7 "
    "fe80::/10",
}
# Exceptions within those blocks.
_REACHABLE = {
    4: "192.0.0.9/32 192.0.0.10/32",
    6: "2001:1::1/128 2001:1::2/128 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28",
}
# For carrier-grade NAT: neither private nor global.
SHARED_SPACE = "100.64.0.0/10"
_RESERVED_V6 = "::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9"
_parsed_blocks: dict[str, list[tuple[int, int]]] = {}


class AddressValueError(ValueError):
    """An address is malformed."""


def within(blocks: str, first: int, last: int | None = None) -> bool:
    """Whether one of the blocks holds the address, or the whole range."""
    if blocks not in _parsed_blocks:
        read, bits = (notation.read_v6, 128) if ":" in blocks else (notation.read_v4, 32)
        pairs = [block.split("/") for block in blocks.split()]
        _parsed_blocks[blocks] = [(read(start), read(start) + (1 << bits - int(prefix))) for start, prefix in pairs]
    return any(start <= first <= (last or first) < stop for start, stop in _parsed_blocks[blocks])


def is_private_range(version: int, first: int, last: int) -> bool:
    reachable = _REACHABLE[version]
    return within(_PRIVATE[version], first, last) and not within(reachable, first) and not within(reachable, last)


class Notated:
    """What addresses and networks have in common. A subclass defines `<` and `==`."""

    __slots__ = ()
    version: int
    max_prefixlen: int

    def __le__(self: Any, other: object) -> Any:
        less = self.__lt__(other)
        return less if less is NotImplemented else less or self == other

    def __gt__(self: Any, other: object) -> Any:
        less = self.__lt__(other)
        return less if less is NotImplemented else not less and self != other

    def __ge__(self: Any, other: object) -> Any:
        less = self.__lt__(other)
        return less if less is NotImplemented else not less

    @property
    def compressed(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)

    def _require_same_version(self, other: Notated) -> None:
        if self.version != other.version:
            raise TypeError(f"{self} and {other} are not of the same version")


class Address(Notated):
    __slots__ = ("_ip", "_scope")

    def __init__(self, address: object) -> None:
        self._scope: str | None = None
        size = self.max_prefixlen // 8
        if isinstance(address, int):
            if not 0 <= address < 1 << self.max_prefixlen:
                bound = "< 0" if address < 0 else f">= 2**{self.max_prefixlen}"
                raise AddressValueError(f"{address:d} ({bound}) is not permitted as an IPv{self.version} address")
            self._ip = address
        elif isinstance(address, bytes):
            if len(address) != size:
                raise AddressValueError(
                    f"{address!r} (len {len(address)} != {size}) is not permitted as an IPv{self.version} address"
                )
            self._ip = int.from_bytes(address)
        elif "/" in str(address):
            raise AddressValueError(f"Unexpected '/' in {address!r}")
        else:
            self._read(str(address))

    def _read(self, text: str) -> None:
        if self.version == 6 and "%" in text:
            if text.count("%") > 1 or text.endswith("%"):
                raise AddressValueError(f'Invalid IPv6 address: "{text!r}"')
            text, self._scope = text.split("%")
        if not text:
            raise AddressValueError("Address cannot be empty")
        try:
            self._ip = notation.read_v4(text) if self.version == 4 else notation.read_v6(text)
        except ValueError as reason:
            if self.version == 6 and len(text) > 100:
                text = f"{text[:45]}({len(text) - 90} chars elided){text[-45:]}"
            raise AddressValueError(f"{reason} in {text!r}") from None

    def __int__(self) -> int:
        return self._ip

    def __hash__(self) -> int:
        # The order of a set shows it. CPython's is the same in every process only for version 6.
        return hash((self._ip, self._scope) if self.version == 6 else (self.version, self._ip, self._scope))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Address):
            return NotImplemented
        return self._ip == other._ip and self.version == other.version and self._scope == other._scope

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Address):
            return NotImplemented
        self._require_same_version(other)
        return self._ip < other._ip

    def __add__(self, other: int) -> Self:
        return type(self)(self._ip + other) if isinstance(other, int) else NotImplemented

    def __sub__(self, other: int) -> Self:
        return type(self)(self._ip - other) if isinstance(other, int) else NotImplemented

    def __format__(self, spec: str) -> str:
        if not spec or spec[-1] == "s":
            return format(str(self), spec)
        flags, kind = spec[:-1], spec[-1]
        if flags not in ("", "#", "_", "#_") or kind not in "bxXn":
            raise TypeError(f"unsupported format string passed to {type(self).__name__}.__format__")
        if kind == "n":
            kind = "b" if self.version == 4 else "x"
        width = self.max_prefixlen if kind == "b" else self.max_prefixlen // 4
        grouping = "_" if "_" in flags else ""
        digits = format(self._ip, f"0{width + (width // 4 - 1) * len(grouping)}{grouping}{kind}")
        return f"0{kind}{digits}" if "#" in flags else digits

    @property
    def packed(self) -> bytes:
        return self._ip.to_bytes(self.max_prefixlen // 8)


class IPv4Address(Address):
    __slots__ = ()
    version = 4
    max_prefixlen = 32

    def __str__(self) -> str:
        return str(notation.write_v4(self._ip))

    exploded = property(str)
    reverse_pointer = property(lambda self: ".".join(str(self).split(".")[::-1]) + ".in-addr.arpa")
    ipv6_mapped = property(lambda self: IPv6Address(f"::ffff:{self}"))
    is_private = property(lambda self: is_private_range(4, self._ip, self._ip))
    is_global = property(lambda self: not self.is_private and not within(SHARED_SPACE, self._ip))
    is_multicast = property(lambda self: within("224.0.0.0/4", self._ip))
    is_reserved = property(lambda self: within("240.0.0.0/4", self._ip))
    is_loopback = property(lambda self: within("127.0.0.0/8", self._ip))
    is_link_local = property(lambda self: within("169.254.0.0/16", self._ip))
    is_unspecified = property(lambda self: self._ip == 0)


def _classification(as_ipv4: Any, blocks: str) -> property:
    """A test that an IPv4-mapped address answers as its IPv4 address does."""
    return property(lambda self: as_ipv4.fget(self.ipv4_mapped) if self.ipv4_mapped else within(blocks, self._ip))


class IPv6Address(Address):
    __slots__ = ()
    version = 6
    max_prefixlen = 128

    def __str__(self) -> str:
        return str(notation.write_v6(self._ip)) + (f"%{self._scope}" if self._scope else "")

    exploded = property(lambda self: notation.write_v6_in_full(self._ip))
    reverse_pointer = property(lambda self: ".".join(self.packed.hex()[::-1]) + ".ip6.arpa")
    scope_id = property(lambda self: self._scope)
    is_multicast = _classification(IPv4Address.is_multicast, "ff00::/8")
    is_reserved = _classification(IPv4Address.is_reserved, _RESERVED_V6)
    is_loopback = _classification(IPv4Address.is_loopback, "::1/128")
    is_link_local = _classification(IPv4Address.is_link_local, "fe80::/10")
    is_unspecified = _classification(IPv4Address.is_unspecified, "::/128")
    is_site_local = property(lambda self: within("fec0::/10", self._ip))

    @property
    def is_private(self) -> bool:
        return self.ipv4_mapped.is_private if self.ipv4_mapped else is_private_range(6, self._ip, self._ip)

    @property
    def is_global(self) -> bool:
        return self.ipv4_mapped.is_global if self.ipv4_mapped else not self.is_private

    @property
    def ipv4_mapped(self) -> IPv4Address | None:
        return IPv4Address(self.packed[12:]) if self._ip >> 32 == 0xFFFF else None

    @property
    def sixtofour(self) -> IPv4Address | None:
        return IPv4Address(self.packed[2:6]) if self._ip >> 112 == 0x2002 else None

    @property
    def teredo(self) -> tuple[IPv4Address, IPv4Address] | None:
        if self._ip >> 96 != 0x2001_0000:
            return None
        return IPv4Address(self.packed[4:8]), IPv4Address(~self._ip & 0xFFFF_FFFF)
