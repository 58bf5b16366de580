"""Which IP addresses may be fetched.

`ipaddress.is_global` will not do: it changes between Python versions, and is true of multicast and of tunnels that lead
to private addresses.
"""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_NOT_PUBLIC = tuple(
    ip_network(network)
    for network in (
        "0.0.0.0/8",  # Unspecified
        "10.0.0.0/8",  # Private
        "100.64.0.0/10",  # Carrier-grade NAT
        "127.0.0.0/8",  # Loopback
        "168.63.129.16/32",  # Azure's host services
        "169.254.0.0/16",  # Link-local, with most clouds' metadata services
        "172.16.0.0/12",  # Private
        "192.0.0.0/24",  # Protocol assignments
        "192.0.2.0/24",  # Documentation
        "192.88.99.0/24",  # 6to4 relays
        "192.168.0.0/16",  # Private
        "198.18.0.0/15",  # Benchmarking
        "198.51.100.0/24",  # Documentation
        "203.0.113.0/24",  # Documentation
        "224.0.0.0/4",  # Multicast
        "240.0.0.0/4",  # Reserved, and broadcast
        # All that lies outside global unicast, 2000::/3: loopback, unique-local, link-local, multicast and the rest.
        "::/3",
        "4000::/2",
        "8000::/1",
        "2001::/23",  # Protocol assignments
        "2001:db8::/32",  # Documentation
        "2d00::/8",  # Unallocated
        "2e00::/7",  # Unallocated
        "3000::/4",  # Unallocated, and documentation
    )
)
_NAT64 = IPv6Network("64:ff9b::/96")
_ISATAP_MARKS = (b"\x00\x00\x5e\xfe", b"\x02\x00\x5e\xfe")


def is_allowed(address: Address, allowed_networks: Sequence[Network]) -> bool:
    """Whether all that a connection to the address may reach is public or in one of the networks."""
    return all(
        any(destination in network for network in allowed_networks)
        or not any(destination in network for network in _NOT_PUBLIC)
        for destination in _destinations(address)
    )


def _destinations(address: Address) -> list[Address]:
    if isinstance(address, IPv4Address):
        return [address]
    last_four_bytes = IPv4Address(address.packed[12:])
    if address.ipv4_mapped is not None or address in _NAT64:
        return [last_four_bytes]
    if address.teredo is not None:
        return list(address.teredo)
    outer = address.sixtofour or address
    return [outer, last_four_bytes] if address.packed[8:12] in _ISATAP_MARKS else [outer]
