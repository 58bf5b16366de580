"""Makes the library's values from the arguments that checkpoints hold. Each signature is part of the format."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def fraction(numerator: int, denominator: int) -> object:
    from fractions import Fraction

    return Fraction(numerator, denominator)


def normal_distribution(mean: float, deviation: float) -> object:
    from statistics import NormalDist

    return NormalDist(mean, deviation)


def posix_path(text: str) -> object:
    from pathlib import PurePosixPath

    return PurePosixPath(text)


def windows_path(text: str) -> object:
    from pathlib import PureWindowsPath

    return PureWindowsPath(text)


def ipv4_address(number: int) -> object:
    from ipaddress import IPv4Address

    return IPv4Address(number)


def ipv6_address(number: int, scope: str | None) -> object:
    from ipaddress import IPv6Address

    return IPv6Address(number if scope is None else f"{IPv6Address(number)}%{scope}")


def ipv4_network(*first_and_prefix: Any) -> object:
    from ipaddress import IPv4Network

    return IPv4Network(first_and_prefix)


def ipv6_network(*first_and_prefix: Any) -> object:
    from ipaddress import IPv6Network

    return IPv6Network(first_and_prefix)
