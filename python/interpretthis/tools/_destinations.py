"""Where `http_fetch` may go. No message here holds an address, or tells a private name from one that does not exist."""

import asyncio
import inspect
import re
import socket
from collections.abc import Awaitable, Callable, Iterable
from ipaddress import ip_address, ip_network
from itertools import zip_longest

import httpx2

from ._addresses import Address, Network, is_allowed
from ._checks import check_text, listed

Resolver = Callable[[str], Iterable[str] | Awaitable[Iterable[str]]]

_MAX_URL_LENGTH = 8192
_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"(?=.{1,253}\Z)[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
# Resolvers take a name that ends in a number, such as 0x7f.1, for an address.
_NUMBER = re.compile(r"[0-9]+|0x[0-9a-f]*")


class Destinations:
    def __init__(
        self,
        hosts: Iterable[str] | None,
        ports: Iterable[int],
        networks: Iterable[str | Network],
        resolver: Resolver | None,
    ) -> None:
        self.hosts = None if hosts is None else [_host_pattern(each) for each in listed("allowed_hosts", hosts)]
        self._ports = sorted({*_DEFAULT_PORTS.values(), *map(_port, listed("allowed_ports", ports))})
        self._networks = [ip_network(network) for network in listed("allowed_networks", networks)]
        if resolver is not None and not callable(resolver):
            raise TypeError(f"resolver must be callable, not {type(resolver).__name__}")
        self._resolver = resolver or _ask_the_system

    def check(self, text: str, previous: httpx2.URL | None = None) -> httpx2.URL:
        """Judges a URL, or a redirect from `previous`, without any lookup. A name can itself carry data out."""
        check_text("the URL", text, _MAX_URL_LENGTH)
        try:
            url = httpx2.URL(text.strip()) if previous is None else previous.join(text)
        except (httpx2.InvalidURL, ValueError):
            raise ValueError("the URL is not valid") from None
        if url.scheme not in _DEFAULT_PORTS:
            raise PermissionError("only URLs that start with http:// or https:// can be fetched")
        if previous is not None and (previous.scheme, url.scheme) == ("https", "http"):
            raise PermissionError("https may not lead to http")
        if url.userinfo:
            raise PermissionError("a URL with a user name or a password cannot be fetched")
        host = host_of(url)
        if not _is_host(host):
            raise ValueError("the URL has no valid host")
        if (_DEFAULT_PORTS[url.scheme] if url.port is None else url.port) not in self._ports:
            raise PermissionError(f"only ports {', '.join(map(str, self._ports))} are allowed")
        if self.hosts is not None and not any(_matches(host, pattern) for pattern in self.hosts):
            raise PermissionError(f"{host if _is_name(host) else 'this host'} is not among the allowed hosts")
        return url

    async def resolve(self, url: httpx2.URL) -> list[Address]:
        """The addresses to try, from one lookup. One that is not allowed refuses them all."""
        host = host_of(url)
        try:
            addresses = [literal] if (literal := _literal(host)) else await self._look_up(host)
        except (OSError, LookupError, ValueError):
            addresses = []
        if not addresses or not all(is_allowed(address, self._networks) for address in addresses):
            raise PermissionError("the host does not exist or is not on the public internet")
        # Taking turns keeps a family that has no route from using up the deadline.
        preferred = [address for address in addresses if address.version == addresses[0].version]
        others = [address for address in addresses if address.version != addresses[0].version]
        return [address for pair in zip_longest(preferred, others) for address in pair if address is not None]

    async def _look_up(self, host: str) -> list[Address]:
        # A sync resolver must not block the loop. An async one only makes its coroutine on that thread.
        answer = await asyncio.to_thread(self._resolver, host)
        texts = await answer if inspect.isawaitable(answer) else answer
        return list(dict.fromkeys(ip_address(text) for text in texts))


def host_of(url: httpx2.URL) -> str:
    """In ASCII and lower case, without a final dot."""
    host = url.raw_host.decode("ascii", "replace").lower().removesuffix(".")
    return str(_literal(host) or host)


def _ask_the_system(host: str) -> list[str]:
    return [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _literal(host: str) -> Address | None:
    try:
        return None if "%" in host else ip_address(host)
    except ValueError:
        return None


def _is_host(host: str) -> bool:
    return bool(_NAME.fullmatch(host) or _literal(host))


def _is_name(host: str) -> bool:
    return bool(_NAME.fullmatch(host)) and not _NUMBER.fullmatch(host.rpartition(".")[2])


def _matches(host: str, pattern: str) -> bool:
    return host.endswith(pattern[1:]) if pattern.startswith("*.") else host == pattern


def _host_pattern(pattern: str) -> str:
    check_text("an entry of allowed_hosts", pattern, _MAX_URL_LENGTH)
    wildcard = "*." if pattern.startswith("*.") else ""
    try:
        host = host_of(httpx2.URL(scheme="http", host=pattern.removeprefix(wildcard)))
    except (httpx2.InvalidURL, ValueError):
        host = ""
    if not (_is_name(host) if wildcard else _is_host(host)):
        raise ValueError(f"allowed_hosts takes names such as 'example.com' and '*.example.com', not {pattern!r}")
    return wildcard + host


def _port(port: int) -> int:
    if type(port) is not int or not 0 < port < 65536:
        raise ValueError(f"allowed_ports takes integers from 1 to 65535, not {port!r}")
    return port
