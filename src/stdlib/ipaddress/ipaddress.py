"""IPv4 and IPv6 addresses, networks and interfaces, as values."""

from _ipaddress_addresses import (
    SHARED_SPACE,
    Address,
    AddressValueError,
    IPv4Address,
    IPv6Address,
    Notated,
    is_private_range,
    within,
)
from _ipaddress_notation import read_prefix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self

__all__ = [
    "IPV4LENGTH", "IPV6LENGTH", "AddressValueError", "NetmaskValueError", "ip_address", "ip_network", "ip_interface",
    "v4_int_to_packed", "v6_int_to_packed", "summarize_address_range", "collapse_addresses", "get_mixed_type_key",
    "IPv4Address", "IPv4Interface", "IPv4Network", "IPv6Address", "IPv6Interface", "IPv6Network",
]  # fmt: skip

IPV4LENGTH = 32
IPV6LENGTH = 128


class NetmaskValueError(ValueError):
    """A prefix length or mask is malformed."""


def _address_and_mask(value: Any, bits: int) -> tuple[Any, Any]:
    if isinstance(value, (int, bytes)):
        return value, bits
    pieces = value if isinstance(value, tuple) else str(value).split("/")
    if len(pieces) > 2 and pieces is not value:
        raise AddressValueError(f"Only one '/' permitted in {value!r}")
    address, mask = pieces if len(pieces) > 1 else (pieces[0], bits)
    return address, mask


def _at_both_ends(test: str) -> property:
    return property(lambda self: getattr(self.network_address, test) and getattr(self.broadcast_address, test))


class _Network(Notated):
    """A block of addresses, from the number `_first` to the number `_last`."""

    _address: Any

    def __init__(self, address: object, strict: bool = True) -> None:
        host, mask = _address_and_mask(address, self.max_prefixlen)
        self.network_address = self._address(host)
        prefix = read_prefix(mask, self.max_prefixlen)
        if prefix is None:
            raise NetmaskValueError(f"{mask!r} is not a valid netmask")
        self._prefix: int = prefix
        self._measure()
        if self._first != int(self.network_address):
            if strict:
                raise ValueError(f"{self} has host bits set")
            self.network_address = self._address(self._first)

    def _measure(self) -> None:
        self._size: int = 1 << self.max_prefixlen - self._prefix
        self._first: int = int(self.network_address) & -self._size
        self._last: int = self._first + self._size - 1

    prefixlen = property(lambda self: self._prefix)
    num_addresses = property(lambda self: self._size)
    broadcast_address = property(lambda self: self._address(self._last))
    netmask = property(lambda self: self._address((1 << self.max_prefixlen) - self._size))
    hostmask = property(lambda self: self._address(self._size - 1))
    with_prefixlen = property(str)
    with_netmask = property(lambda self: f"{self.network_address}/{self.netmask}")
    with_hostmask = property(lambda self: f"{self.network_address}/{self.hostmask}")
    exploded = property(lambda self: f"{self.network_address.exploded}/{self._prefix}")
    is_private = property(lambda self: is_private_range(self.version, self._first, self._last))
    is_multicast = _at_both_ends("is_multicast")
    is_reserved = _at_both_ends("is_reserved")
    is_loopback = _at_both_ends("is_loopback")
    is_link_local = _at_both_ends("is_link_local")
    is_unspecified = _at_both_ends("is_unspecified")

    def __str__(self) -> str:
        return f"{self.network_address}/{self._prefix}"

    def __hash__(self) -> int:
        return hash((self._first, (1 << self.max_prefixlen) - self._size))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Network):
            return NotImplemented
        return self._prefix == other._prefix and bool(self.network_address == other.network_address)

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, _Network):
            return NotImplemented
        self._require_same_version(other)
        return (self._first, self._prefix) < (other._first, other._prefix)

    def __iter__(self) -> Iterator[Any]:
        yield from map(self._address, range(self._first, self._last + 1))

    def __getitem__(self, n: int) -> Any:
        if not (n >= -self._size and n < self._size):
            raise IndexError("address out of range")
        return self._address(self._first + n % self._size)

    def __contains__(self, other: Any) -> bool:
        if self.version != other.version or not isinstance(other, Address):
            return False
        return self._first <= int(other) <= self._last

    def hosts(self) -> Iterator[Any]:
        yield from map(self._address, self._host_numbers()) if self._size > 1 else [self.network_address]

    def _host_numbers(self) -> range:
        if self._size == 2:
            return range(self._first, self._last + 1)
        # IPv6 has no broadcast address to leave out.
        return range(self._first + 1, self._last + (self.version == 6))

    def overlaps(self, other: Self) -> bool:
        return self.network_address in other or other.network_address in self

    def subnet_of(self, other: Any) -> bool:
        return _is_subnet(self, other)

    def supernet_of(self, other: Any) -> bool:
        return _is_subnet(other, self)

    def compare_networks(self, other: Self) -> int:
        if self.version != other.version:
            raise TypeError(f"{self} and {other} are not of the same type")
        return int(other < self) - int(self < other)

    def subnets(self, prefixlen_diff: int = 1, new_prefix: int | None = None) -> Iterator[Self]:
        prefix = self._subnet_prefix(prefixlen_diff, new_prefix)
        for start in range(self._first, self._last + 1, 1 << self.max_prefixlen - prefix):
            yield self if self._size == 1 else type(self)((start, prefix))

    def _subnet_prefix(self, prefixlen_diff: int, new_prefix: int | None) -> int:
        if self._size == 1:
            return self._prefix
        if new_prefix is not None and new_prefix < self._prefix:
            raise ValueError("new prefix must be longer")
        prefix = self._chosen_prefix(1, prefixlen_diff, new_prefix)
        if prefix < self._prefix:
            raise ValueError("prefix length diff must be > 0")
        if prefix > self.max_prefixlen:
            raise ValueError(f"prefix length diff {prefix} is invalid for netblock {self}")
        return prefix

    def supernet(self, prefixlen_diff: int = 1, new_prefix: int | None = None) -> Self:
        if not self._prefix:
            return self
        if new_prefix is not None and new_prefix > self._prefix:
            raise ValueError("new prefix must be shorter")
        prefix = self._chosen_prefix(-1, prefixlen_diff, new_prefix)
        if prefix < 0:
            raise ValueError(
                f"current prefixlen is {self._prefix}, cannot have a prefixlen_diff of {self._prefix - prefix}"
            )
        return type(self)((self._first & -(self._size << self._prefix - prefix), prefix))

    def _chosen_prefix(self, direction: int, difference: int, new_prefix: int | None) -> int:
        if new_prefix is None:
            return self._prefix + direction * difference
        if difference != 1:
            raise ValueError("cannot set prefixlen_diff and new_prefix")
        return new_prefix

    def address_exclude(self, other: Self) -> Iterator[Self]:
        self._require_same_version(other)
        if not isinstance(other, _Network):
            raise TypeError(f"{other} is not a network object")
        if not other.subnet_of(self):
            raise ValueError(f"{other} not contained in {self}")
        yield from [other._other_half(prefix, type(self)) for prefix in range(self._prefix + 1, other._prefix + 1)]

    def _other_half(self, prefix: int, kind: Any) -> Any:
        """The network of this prefix length that lies beside the one that holds this."""
        size = 1 << self.max_prefixlen - prefix
        return kind((self._first & -size ^ size, prefix))


def _is_subnet(inner: Any, outer: Any) -> bool:
    if isinstance(inner, Notated) and isinstance(outer, Notated):
        inner._require_same_version(outer)
    if not (isinstance(inner, _Network) and isinstance(outer, _Network)):
        raise TypeError(f"Unable to test subnet containment between {inner} and {outer}")
    return outer._first <= inner._first and inner._last <= outer._last


class IPv4Network(_Network):
    version = 4
    max_prefixlen = IPV4LENGTH
    _address = IPv4Address
    reverse_pointer = IPv4Address.reverse_pointer
    is_global = property(lambda self: not self.is_private and not within(SHARED_SPACE, self._first, self._last))


class IPv6Network(_Network):
    version = 6
    max_prefixlen = IPV6LENGTH
    _address = IPv6Address
    reverse_pointer = property(lambda self: ".".join(self.exploded.replace(":", "")[::-1]) + ".ip6.arpa")
    is_global = property(lambda self: not self.is_private)
    is_site_local = _at_both_ends("is_site_local")


class _Interface(Address):
    """An address together with its network."""

    _network: Any

    def __init__(self, address: object) -> None:
        host, mask = _address_and_mask(address, self.max_prefixlen)
        super().__init__(host)
        self.network = self._network((host, mask), strict=False)
        self.netmask = self.network.netmask

    ip = property(lambda self: self.network._address(self._ip))
    hostmask = property(lambda self: self.network.hostmask)
    exploded = property(lambda self: f"{self.ip.exploded}/{self.network.prefixlen}")
    with_prefixlen = property(lambda self: f"{self.ip}/{self.network.prefixlen}")
    with_netmask = property(lambda self: f"{self.ip}/{self.netmask}")
    with_hostmask = property(lambda self: f"{self.ip}/{self.hostmask}")

    def __str__(self) -> str:
        return f"{self.ip}{'%' + self._scope if self._scope else ''}/{self.network.prefixlen}"

    def __hash__(self) -> int:
        return hash((self._ip, self.network.prefixlen, self.network._first))

    def __eq__(self, other: object) -> Any:
        same_address = super().__eq__(other)
        if same_address is not True:
            return same_address
        return isinstance(other, _Interface) and self.network == other.network

    def __lt__(self, other: object) -> Any:
        lower_address = super().__lt__(other)
        if not isinstance(other, _Interface):
            return lower_address if lower_address is NotImplemented else False
        return lower_address if self.network == other.network else self.network < other.network


class IPv4Interface(_Interface, IPv4Address):
    _network = IPv4Network


class IPv6Interface(_Interface, IPv6Address):
    _network = IPv6Network
    is_unspecified = property(lambda self: self._ip == 0 and self.network.is_unspecified)
    is_loopback = property(lambda self: self.ip.is_loopback and self.network.is_loopback)


def _either_version(kinds: tuple[Any, Any], noun: str, address: object, *options: bool) -> Any:
    for kind in kinds:
        try:
            return kind(address, *options)
        except AddressValueError, NetmaskValueError:
            continue
    raise ValueError(f"{address!r} does not appear to be an IPv4 or IPv6 {noun}")


def ip_address(address: object) -> Any:
    return _either_version((IPv4Address, IPv6Address), "address", address)


def ip_network(address: object, strict: bool = True) -> Any:
    return _either_version((IPv4Network, IPv6Network), "network", address, strict)


def ip_interface(address: object) -> Any:
    return _either_version((IPv4Interface, IPv6Interface), "interface", address)


def _pack(address: int, version: int, size: int) -> bytes:
    try:
        return address.to_bytes(size)
    except OverflowError:
        raise ValueError(f"Address negative or too large for IPv{version}") from None


def v4_int_to_packed(address: int) -> bytes:
    return _pack(address, 4, 4)


def v6_int_to_packed(address: int) -> bytes:
    return _pack(address, 6, 16)


def _cover(version: int, first: int, last: int) -> list[_Network]:
    """The fewest networks that hold exactly the range."""
    if version not in (4, 6):
        raise ValueError("unknown IP version")
    kind = IPv4Network if version == 4 else IPv6Network
    networks: list[_Network] = []
    while first <= last:
        host_bits = (last - first + 1).bit_length() - 1
        if first:
            host_bits = min(host_bits, (first & -first).bit_length() - 1)
        networks.append(kind((first, kind.max_prefixlen - host_bits)))
        first += 1 << host_bits
    return networks


def summarize_address_range(first: Any, last: Any) -> Iterator[_Network]:
    if not (isinstance(first, Address) and isinstance(last, Address)):
        raise TypeError("first and last must be IP addresses, not networks")
    first._require_same_version(last)
    if first > last:
        raise ValueError("last IP address must be greater than first")
    yield from _cover(first.version, int(first), int(last))


def collapse_addresses(addresses: Iterable[Any]) -> Iterator[_Network]:
    spans = []
    # A network that survives whole is returned itself, with its scope.
    given = {}
    previous = None
    for item in addresses:
        if previous is not None:
            item._require_same_version(previous)
        previous = item
        if isinstance(item, _Network):
            given[item._first, item._last] = item
        spans.append((item._ip, item._ip) if isinstance(item, Address) else (item._first, item._last))
    merged: list[list[int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1][1] = max(merged[-1][1], last)
        else:
            merged.append([first, last])
    covering = [network for first, last in merged for network in _cover(item.version, first, last)]
    return iter([given.get((network._first, network._last), network) for network in covering])


def get_mixed_type_key(obj: Any) -> Any:
    if isinstance(obj, _Network):
        return obj.version, obj.network_address, obj.netmask
    return (obj.version, obj) if isinstance(obj, Address) else NotImplemented
