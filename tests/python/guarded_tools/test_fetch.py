"""http_fetch against HTTP and TLS servers that the tests start on loopback."""

import gzip
import threading
import tracemalloc
import zlib
from datetime import UTC, datetime

import pytest
from fetch_support import get, tool_for
from loopback import reply

from interpretthis import Interpreter


def redirect(location, status=302, **headers):
    return reply("", status, location=location, **headers)


def test_a_script_gets_the_status_the_url_safe_headers_and_the_text(site):
    site.routes["/a%20b"] = reply("gone", 410, set_cookie="id=1", x_backend="10.0.0.7", retry_after="9" * 300)
    interpreter = Interpreter(tools={"http_fetch": tool_for(site)})
    assert interpreter.execute(f"http_fetch('http://site.test:{site.port}/a b?q=é#part')").check().value == {
        "status": 410,
        "url": f"http://site.test:{site.port}/a%20b?q=%C3%A9#part",
        "headers": {"content-type": "text/plain", "retry-after": "9" * 200},
        "text": "gone",
        "truncated": False,
    }
    [request] = site.requests
    assert (request.method, request.target) == ("GET", "/a%20b?q=%C3%A9")
    assert request.headers["Host"] == f"site.test:{site.port}"
    assert sorted(request.headers) == ["Accept", "Accept-Encoding", "Host", "User-Agent"]


def test_the_model_is_told_the_hosts_and_can_set_nothing_else(site):
    interpreter = Interpreter(tools={"http_fetch": tool_for(site)})
    for text in (
        "def http_fetch(url: str, *, encoding: str | None = None) -> FetchResult:",
        "class FetchResult(TypedDict):",
        "Allowed hosts: *.test.",
    ):
        assert text in interpreter.describe()
    assert interpreter.execute("http_fetch('http://site.test', headers={})").error.type_name == "TypeError"


def test_fetches_in_a_plain_loop_overlap(site):
    together = threading.Barrier(3, timeout=30)
    site.routes["/"] = lambda: [reply(str(together.wait()))]
    code = f"pages = [fetch('http://site.test:{site.port}') for _ in range(3)]\nsorted(p['text'] for p in pages)"
    assert Interpreter(tools={"fetch": tool_for(site)}).execute(code).check().value == ["0", "1", "2"]


def test_the_guard_rewrites_or_rejects_a_page_before_the_script_sees_it(site):
    def guard(call, page):
        if "obey" in page["text"]:
            raise PermissionError("withheld")
        return page | {"text": page["text"].upper()}

    site.routes |= {"/good": reply("fine"), "/bad": reply("obey me")}
    interpreter = Interpreter(tools={"fetch": tool_for(site)}, tool_result_guard=guard)
    base = {"base": f"http://site.test:{site.port}"}
    assert interpreter.execute("fetch(base + '/good')['text']", base).value == "FINE"
    assert interpreter.execute("page = fetch(base + '/bad')").error.message == "withheld"
    assert b"obey" not in interpreter.export_state()


def test_proxy_variables_and_netrc_are_ignored(fence, site, monkeypatch, tmp_path):
    proxy = fence.serve()
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    assert get(site, reply("direct"))["text"] == "direct"
    assert fence.connections == [site.server_address]
    assert "Authorization" not in site.requests[0].headers


def test_the_next_address_is_tried_when_one_is_down(fence, site):
    assert get(site, reply("up"), resolver=lambda name: ["93.184.216.34", "127.0.0.1"])["text"] == "up"
    assert fence.connections == [("93.184.216.34", site.port), site.server_address]


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_redirects_are_followed_without_cookies(site, status):
    site.routes["/dir/a"] = redirect("b?x=1", status, set_cookie="id=2")
    site.routes["/dir/b"] = reply("arrived")
    page = get(site, redirect(f"//other.test:{site.port}/dir/a", status, set_cookie="id=1"))
    assert (page["url"], page["text"]) == (f"http://other.test:{site.port}/dir/b?x=1", "arrived")
    assert [(each.headers["Cookie"], each.headers["Referer"]) for each in site.requests] == [(None, None)] * 3


def test_five_redirects_are_the_most(site):
    site.routes |= {f"/{hop}": redirect(f"/{hop + 1}") for hop in range(6)} | {"/6": reply("end")}
    assert get(site, redirect("/2"))["text"] == "end"
    site.requests.clear()
    with pytest.raises(PermissionError, match="redirects more than 5 times"):
        get(site, redirect("/1"))
    assert len(site.requests) == 6


@pytest.mark.parametrize(
    ("location", "reason"),
    [
        ("http://private.test/", "the host does not exist or is not on the public internet"),
        ("http://10.0.0.1/", "the host does not exist or is not on the public internet"),
        ("http://10.0.0.2/", "this host is not among the allowed hosts"),
        ("http://elsewhere.example/", "elsewhere.example is not among the allowed hosts"),
        ("http://site.test:22/", "only ports"),
        ("http://me:secret@site.test/", "a URL with a user name"),
        ("file:///etc/passwd", "only URLs that start with http"),
        ("http://site.test:port/", "the URL is not valid"),
    ],
)
def test_each_hop_gets_the_full_check(fence, site, location, reason):
    answers = {"site.test": ["127.0.0.1"], "private.test": ["192.168.0.1"]}
    with pytest.raises(PermissionError, match=f"^a redirect was refused: {reason}"):
        get(site, redirect(location), resolver=answers.get, allowed_hosts=["*.test", "10.0.0.1"])
    assert (fence.connections, fence.lookups) == ([site.server_address], [])


def test_the_body_of_a_redirect_is_not_read(site):
    site.routes["/next"] = reply("arrived")
    assert get(site, site.drip(b"HTTP/1.1 302 Found\r\nLocation: /next\r\n\r\n", b"x"))["text"] == "arrived"


def test_rebinding_cannot_move_a_connection(fence, site):
    def rebinding():
        answers = iter([["127.0.0.1"], ["10.0.0.1"]])
        return lambda name: next(answers)

    assert get(site, reply("first answer"), resolver=rebinding())["text"] == "first answer"
    with pytest.raises(PermissionError, match="a redirect was refused"):
        get(site, redirect("/again"), resolver=rebinding())
    assert (fence.connections, fence.lookups) == ([site.server_address] * 2, [])


def test_tls_is_checked_against_the_name_and_not_the_address(fence, site, authority, trusting):
    secure = fence.serve(authority.issue_cert("site.test"))
    secure.routes["/"] = reply("private")
    page = get(site, redirect(f"https://site.test:{secure.port}/"), others=[secure], ssl_context=trusting)
    assert (page["text"], secure.tls_names) == ("private", ["site.test"])
    assert secure.requests[0].headers["Host"] == f"site.test:{secure.port}"


@pytest.mark.parametrize("fault", ["another name", "the address", "expired", "unknown issuer"])
def test_a_wrong_certificate_is_refused(fence, authority, trusting, fault):
    name = {"another name": "other.test", "the address": "127.0.0.1"}.get(fault, "site.test")
    end = datetime(2001, 1, 1, tzinfo=UTC) if fault == "expired" else None
    secure = fence.serve(authority.issue_cert(name, not_after=end))
    with pytest.raises(ConnectionError, match="^the server's certificate is untrusted, expired or for another name$"):
        get(secure, reply("x"), scheme="https", ssl_context=None if fault == "unknown issuer" else trusting)
    assert secure.requests == []


def test_a_second_name_at_one_address_needs_its_own_certificate(fence, authority, trusting):
    secure = fence.serve(authority.issue_cert("site.test"))
    with pytest.raises(ConnectionError, match="certificate"):
        get(secure, redirect(f"https://other.test:{secure.port}/"), scheme="https", ssl_context=trusting)
    assert (secure.tls_names, len(secure.requests)) == (["site.test", "other.test"], 1)


def test_https_never_leads_to_http(fence, site, authority, trusting):
    secure = fence.serve(authority.issue_cert("site.test"))
    with pytest.raises(PermissionError, match="https may not lead to http"):
        get(secure, redirect(f"http://site.test:{site.port}/"), scheme="https", others=[site], ssl_context=trusting)
    assert site.requests == []


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_dripping_server_meets_the_total_deadline(site, start):
    with pytest.raises(TimeoutError, match="the fetch took more than 0.2 seconds"):
        get(site, site.drip(start, b"x"), timeout=0.2)


def test_a_silent_server_meets_the_read_deadline(site):
    with pytest.raises(TimeoutError, match="the server stopped answering"):
        get(site, site.drip(b"HTTP/1.1 200 OK\r\n\r\n", b""), read_timeout=0.1)


def test_a_handshake_that_never_starts_meets_the_connect_deadline(site, trusting):
    site.shutdown()  # It still listens, and never accepts.
    with pytest.raises(TimeoutError, match="connecting to the server timed out"):
        get(site, scheme="https", ssl_context=trusting, connect_timeout=0.1)


def test_a_body_is_cut_at_max_bytes_and_marked(site):
    for body, text, is_cut in [("abcde", "abcde", False), ("abcdef", "abcde", True), ("ééé", "éé", True)]:
        page = get(site, reply(body), max_bytes=5)
        assert (page["text"], page["truncated"]) == (text, is_cut)
    page = get(site, site.drip(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 65536, interval=0), max_bytes=100_000)
    assert (page["text"], page["truncated"]) == ("x" * 100_000, True)


def test_a_compression_bomb_is_never_inflated(site):
    compressor = zlib.compressobj(wbits=31)
    first, later = (compressor.compress(b"a" * 2**20) + compressor.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    gibibyte = reply(first + later * 1023, content_encoding="gzip")
    get(site, reply("everything is imported"))
    tracemalloc.start()
    try:
        page = get(site, gibibyte, max_bytes=65536)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (page["text"], page["truncated"]) == ("a" * 65536, True)
    assert peak < 8 * 2**20


@pytest.mark.parametrize(("name", "compress"), [("gzip", gzip.compress), ("Deflate", zlib.compress)])
def test_compressed_bodies_are_decoded(site, name, compress):
    assert get(site, reply(compress(b"hello"), content_encoding=name))["text"] == "hello"


@pytest.mark.parametrize(
    ("route", "message"),
    [
        (reply("x", content_encoding="gzip, gzip"), "content encoding that was not asked for"),
        (reply("x", content_encoding="br"), "content encoding that was not asked for"),
        (reply("not gzip", content_encoding="gzip"), "compressed body of the reply is damaged"),
        (reply(gzip.compress(b"hello" * 99)[:-9], content_encoding="gzip"), "compressed body of the reply is damaged"),
        (reply("short", content_length=100), "incomplete or not valid HTTP"),
        (reply("x", x_flood="x" * 500_000), "incomplete or not valid HTTP"),
        (b"SSH-2.0-internal\r\n\r\n", "incomplete or not valid HTTP$"),
        (b"", "incomplete or not valid HTTP"),
    ],
    ids=range(8),
)
def test_a_broken_reply_is_an_error_that_does_not_quote_it(site, route, message):
    with pytest.raises(ConnectionError, match=message):
        get(site, route)
