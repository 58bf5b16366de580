"""Where http_fetch refuses to go. The resolver is injected and the connector only records: nothing is contacted."""

import asyncio
import re
import socket
import traceback
import warnings
from ipaddress import IPv4Address, IPv6Address

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Interpreter
from interpretthis.tools import _fetch, http_fetch
from interpretthis.tools._addresses import is_allowed

pytestmark = pytest.mark.usefixtures("fence")

PUBLIC, PUBLIC_6 = "93.184.216.34", "2606:2800:220:1::1"
NOT_PUBLIC_4 = """
0.0.0.0 0.1.2.3 10.0.0.1 10.255.255.255 100.64.0.0 100.100.100.200 100.127.255.255 127.0.0.1 127.255.255.254
168.63.129.16 169.254.169.254 172.16.0.0 172.31.255.255 192.0.0.192 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1
198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 239.255.255.250 240.0.0.1 255.255.255.255
""".split()
NOT_PUBLIC_6 = """
:: ::1 fc00::1 fd00:ec2::254 fe80::1 fec0::1 ff02::1 ff0e::1 100::1 2001:2::1 2001:10::1 2001:db8::1 2d00::1 3ffe::1
3fff::1 4000::1 5f00::1 64:ff9b:1::5db8:d822 ::10.0.0.1 ::93.184.216.34 ::ffff:0:10.0.0.1 ::ffff:127.0.0.1
64:ff9b::10.0.0.1 2002:a9fe:a9fe::1 2001:0:5db8:d822::80ff:fffe 2001:0:a00:1::a247:27dd 2606:2800::5efe:10.0.0.1
2606:2800::200:5efe:10.0.0.1 2002:5db8:d822::5efe:10.0.0.1 fe80::5efe:93.184.216.34
""".split()
JUST_OUTSIDE = """
1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255 172.15.255.255
172.32.0.0 192.167.255.255 192.169.0.0 198.20.0.0 223.255.255.255 2001:200::1 2c0f::1 64:ff9b::5db8:d822
2002:5db8:d822::1
""".split()


def fetch(url, answer=(PUBLIC,), asked=None, **options):
    def resolver(name):
        if asked is not None:
            asked.append(name)
        return answer

    tool = http_fetch(**{"allowed_hosts": ["site.test"], "resolver": resolver, **options})
    return asyncio.run(tool.function(url))


def assert_tried(fence, connections, *arguments, **options):
    with pytest.raises(ConnectionError, match="^could not connect to the server$"):
        fetch(*arguments, **options)
    assert (fence.connections, fence.lookups) == (connections, [])


@pytest.fixture
def any_host(monkeypatch):
    monkeypatch.setattr(_fetch, "_has_warned", True)
    return {"allowed_hosts": None}


@pytest.mark.parametrize("address", NOT_PUBLIC_4 + NOT_PUBLIC_6)
def test_an_address_that_is_not_public_is_refused_and_not_shown(fence, any_host, address):
    literal = f"[{address}]" if ":" in address else address
    for host, answer in [("site.test", [address]), ("site.test", [PUBLIC, address]), (literal, [PUBLIC])]:
        with pytest.raises(PermissionError) as refusal:
            fetch(f"http://{host}/", answer, **any_host)
        assert traceback.format_exception(refusal.value, limit=0) == [
            "PermissionError: the host does not exist or is not on the public internet\n"
        ]
    assert (fence.connections, fence.lookups) == ([], [])


@pytest.mark.parametrize("address", JUST_OUTSIDE)
def test_the_neighbours_of_those_ranges_are_allowed(fence, address):
    assert_tried(fence, [(address, 443)], "https://site.test/", [address])


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(inner=st.ip_addresses(v=4) | st.sampled_from(NOT_PUBLIC_4).map(IPv4Address))
def test_a_wrapped_address_is_judged_as_what_it_wraps(inner):
    number, public = int(inner), int(IPv4Address(PUBLIC))
    forms = [
        0xFFFF << 32 | number,
        0x0064FF9B << 96 | number,
        0x2002 << 112 | number << 80 | 1,
        0x2001 << 112 | public << 64 | number ^ 0xFFFFFFFF,
        0x2001 << 112 | number << 64 | public ^ 0xFFFFFFFF,
        0x2606 << 112 | 0x5EFE << 32 | number,
    ]
    assert {is_allowed(IPv6Address(form), []) for form in forms} == {is_allowed(inner, [])}
    assert inner.is_global or not is_allowed(inner, [])


@pytest.mark.parametrize("host", ["2130706433", "0x7f.1", "127.1", "0x7f000001", "localhost", "localhost."])
def test_the_answer_is_judged_however_the_host_is_spelled(fence, any_host, host):
    with pytest.raises(PermissionError, match="not on the public internet"):
        fetch(f"http://{host}/", ["127.0.0.1"], **any_host)
    assert (fence.connections, fence.lookups) == ([], [])


def test_a_failed_lookup_cannot_be_told_from_a_private_name(fence):
    def failing(name):
        raise socket.gaierror("no answer from 10.0.0.53")

    texts = set()
    for resolver in (failing, lambda name: [], lambda name: ["10.0.0.1"], lambda name: ["db.internal"]):
        tool = http_fetch(allowed_hosts=["site.test"], resolver=resolver)
        texts.add(Interpreter(tools={"fetch": tool}).execute("fetch('http://site.test')").traceback)
    [text] = texts
    assert text.endswith("PermissionError: the host does not exist or is not on the public internet\n")
    assert fence.connections == []


def test_allowed_networks_admit_those_ranges_alone(fence):
    options = {"allowed_networks": ["10.1.0.0/16", "64:ff9b::/96"]}
    for address in ("10.2.0.1", "127.0.0.1", "64:ff9b::10.2.0.1"):
        with pytest.raises(PermissionError):
            fetch("http://site.test", [address], **options)
    assert_tried(fence, [("10.1.2.3", 80)], "http://site.test", ["10.1.2.3"], **options)


def test_addresses_are_tried_in_turn_from_one_lookup(fence):
    asked, answer = [], [PUBLIC_6, "2606:2800::2", "2606:2800::3", "2606:2800::4", PUBLIC, PUBLIC]
    expected = [(PUBLIC_6, 80), (PUBLIC, 80), ("2606:2800::2", 80), ("2606:2800::3", 80)]
    assert_tried(fence, expected, "http://site.test", answer, asked)
    assert asked == ["site.test"]


def test_the_resolver_may_be_async(fence):
    async def resolver(name):
        return [PUBLIC]

    assert_tried(fence, [(PUBLIC, 80)], "http://site.test", resolver=resolver)


def test_the_default_resolver_is_the_system_s(fence, monkeypatch):
    answers = {"site.test": [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (PUBLIC, 0))]}
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *arguments, **options: answers.pop(host))
    assert_tried(fence, [(PUBLIC, 80)], "http://site.test", resolver=None)


def test_the_deadline_covers_the_lookup():
    with pytest.raises(TimeoutError, match="the fetch took more than 0.01 seconds"):
        fetch("http://site.test", resolver=lambda name: asyncio.Event().wait(), timeout=0.01)


@pytest.mark.parametrize(
    ("url", "error", "message"),
    [
        ("file:///etc/passwd", PermissionError, "only URLs that start with http"),
        ("ftp://site.test/", PermissionError, "only URLs that start with http"),
        ("data:text/plain,hello", PermissionError, "only URLs that start with http"),
        ("site.test/page", PermissionError, "only URLs that start with http"),
        ("", PermissionError, "only URLs that start with http"),
        ("http://user:secret@site.test/", PermissionError, "user name or a password"),
        ("http://site.test@other.test/", PermissionError, "user name or a password"),
        ("http://other.test\\@site.test/", PermissionError, "user name or a password"),
        ("http://site.test:22/", PermissionError, "only ports 80, 443 are allowed"),
        ("http://site.test:0/", PermissionError, "only ports"),
        ("http://site.test:65616/", (PermissionError, ValueError), "only ports|not valid"),
        ("http://other.test/", PermissionError, "other.test is not among the allowed hosts"),
        ("http://other.test#.wild.test", PermissionError, "other.test is not among"),
        ("http://sub.site.test/", PermissionError, "not among"),
        ("http://site.test.other.test/", PermissionError, "not among"),
        ("http://wild.test/", PermissionError, "not among"),
        ("http://notwild.test/", PermissionError, "not among"),
        ("http://10.0.0.1/", PermissionError, "^this host is not among"),
        ("http://0xa.1/", PermissionError, "^this host is not among"),
        ("http://other.test\\.wild.test/", ValueError, "valid"),
        ("http://other.test%2f.wild.test/", ValueError, "valid"),
        ("http://.wild.test/", ValueError, "valid"),
        ("http://[fe80::1%25eth0]/", ValueError, "valid"),
        ("http://[::1", ValueError, "valid"),
        ("http://0177.0.0.1/", ValueError, "valid"),
        ("http:///path", ValueError, "no valid host"),
        ("http://site.test/a\r\nX-Header: 1", ValueError, "not valid"),
        ("http://site.test\0.wild.test/", ValueError, "not valid"),
        pytest.param("http://site.test/" + "a" * 8192, ValueError, "longer than 8,192", id="long"),
        (b"http://site.test/", TypeError, "must be a string, not bytes"),
    ],
)
def test_a_bad_url_is_refused_before_any_lookup(fence, url, error, message):
    asked = []
    with pytest.raises(error, match=message):
        fetch(url, asked=asked, allowed_hosts=["site.test", "*.wild.test"])
    assert (asked, fence.connections, fence.lookups) == ([], [], [])


@pytest.mark.parametrize(
    ("pattern", "url", "name"),
    [
        ("Site.Test.", " HTTP://SITE.test./a b\n", "site.test"),
        ("*.site.test", "http://a.b.site.test", "a.b.site.test"),
        ("bücher.test", "http://xn--bcher-kva.test", "xn--bcher-kva.test"),
        ("*.xn--bcher-kva.test", "http://www.BÜCHER.test", "www.xn--bcher-kva.test"),
    ],
)
def test_hosts_are_compared_in_one_form(fence, pattern, url, name):
    asked = []
    assert_tried(fence, [(PUBLIC, 80)], url, asked=asked, allowed_hosts=[pattern])
    assert asked == [name]


def test_an_address_can_be_an_allowed_host(fence):
    assert_tried(fence, [(PUBLIC_6, 80)], "http://[2606:2800:220:1:0::1]", [], allowed_hosts=[PUBLIC_6])


def test_an_empty_list_allows_no_host():
    with pytest.raises(PermissionError, match="not among"):
        fetch("http://site.test", allowed_hosts=[])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"allowed_hosts": "site.test"}, "allowed_hosts must be a list"),
        *[
            ({"allowed_hosts": [pattern]}, f"not {pattern!r}")
            for pattern in ("*", "*.", "*site.test", "a.*.test", "https://site.test", "site.test:80", "*.0.0.1", "")
        ],
        ({"allowed_ports": [0]}, "allowed_ports takes integers"),
        ({"allowed_ports": 8080}, "allowed_ports must be a list"),
        ({"allowed_networks": ["10.0.0.1/8"]}, "has host bits set"),
        ({"max_bytes": 0}, "max_bytes must be a positive integer"),
        ({"timeout": float("nan")}, "timeout must be a positive number"),
        ({"ssl_context": False}, "must be an ssl.SSLContext"),
    ],
)
def test_a_bad_setting_is_named(options, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        http_fetch(**options)


def test_there_is_one_warning_without_allowed_hosts(monkeypatch):
    monkeypatch.setattr(_fetch, "_has_warned", False)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        http_fetch(allowed_hosts=["site.test"])
        assert caught == []
        http_fetch(), http_fetch()
    assert [("any public host" in str(each.message), each.filename) for each in caught] == [(True, __file__)]
