"""web_search and its providers, against loopback servers that give the documented replies."""

import asyncio
import json
import pickle
import traceback
from urllib.parse import parse_qsl, urlsplit

import pytest
from loopback import reply

from interpretthis import Interpreter
from interpretthis.tools import Brave, SearXNG, Tavily, web_search

KEY = "key-0123456789abcdef"
each_service = pytest.mark.parametrize("kind", [SearXNG, Brave, Tavily])


@pytest.fixture
def service(fence):
    return fence.serve()


def provider_at(server, kind, **options):
    url = f"http://127.0.0.1:{server.port}/search"
    return SearXNG(url, **options) if kind is SearXNG else kind(KEY, url=url, **options)


def found(kind, *results):
    if kind is Brave:
        entries = [{"title": title, "url": url, "description": text} for title, url, text in results]
        return reply({"type": "search", "web": {"results": entries}} if entries else {"type": "search", "query": {}})
    entries = [{"title": title, "url": url, "content": text, "score": 0.5} for title, url, text in results]
    return reply({"query": "q", "results": entries, "unresponsive_engines": []})


def search(server, kind, route, query="tea", **options):
    server.routes["/search"] = route
    return asyncio.run(web_search(provider_at(server, kind), **options).function(query))


def query_of(request):
    return dict(parse_qsl(urlsplit(request.target).query))


@pytest.mark.parametrize("suffix", ["", "/", "/search", "/search/"])
def test_the_request_to_searxng(service, suffix):
    service.routes["/searx/search"] = found(SearXNG)
    provider = SearXNG(f"http://127.0.0.1:{service.port}/searx{suffix}?language=fr")
    assert asyncio.run(web_search(provider).function("thé&format=html")) == []
    assert query_of(service.requests[0]) == {"language": "fr", "q": "thé&format=html", "format": "json", "pageno": "1"}


def test_the_request_to_brave(service):
    search(service, Brave, found(Brave), max_results=50)
    [request] = service.requests
    assert (request.method, query_of(request)) == ("GET", {"q": "tea", "count": "20"})
    assert (request.headers["X-Subscription-Token"], request.headers["Accept"]) == (KEY, "application/json")


def test_the_request_to_tavily(service):
    search(service, Tavily, found(Tavily), max_results=3)
    [request] = service.requests
    assert (request.method, json.loads(request.body)) == ("POST", {"query": "tea", "max_results": 3})
    assert (request.headers["Authorization"], request.headers["Content-Type"]) == (f"Bearer {KEY}", "application/json")


@each_service
def test_results_are_filtered_and_capped(service, kind):
    dropped = ["javascript:alert(1)", "file:///etc/passwd", "//a.test", "https://", "https://a@b.test", None, 5]
    dropped += ["https://a.test/\n", "https://a.test/\ud800", "https://a.test/" + "x" * 3000]
    route = found(
        kind,
        *[("bad", url, "") for url in dropped],
        ("T" * 300, "https://a.test/?a=1&copy=2", "word " * 50),
        ("Two\n lines \ud800", "HTTP://b.test", None),
        ("One too many", "https://c.test", ""),
    )
    assert search(service, kind, route, max_results=2, max_snippet_length=10) == [
        {"title": "T" * 199 + "…", "url": "https://a.test/?a=1&copy=2", "snippet": "word word…"},
        {"title": "Two lines ?", "url": "HTTP://b.test", "snippet": ""},
    ]


def test_brave_s_markup_is_removed(service):
    [result] = search(service, Brave, found(Brave, ("Q&amp;A", "https://a.test", "<strong>Vec</strong>&lt;T&gt;")))
    assert (result["title"], result["snippet"]) == ("Q&A", "Vec<T>")


@each_service
def test_no_match_is_an_empty_list(service, kind):
    assert search(service, kind, found(kind)) == []


@each_service
@pytest.mark.parametrize(
    ("route", "error", "message"),
    [
        (reply(""), RuntimeError, "sent an empty reply"),
        (reply({}), RuntimeError, "sent an empty reply"),
        (reply("<html>Log in</html>"), RuntimeError, "not JSON"),
        (reply("[" * 200_000), RuntimeError, "not JSON"),
        (reply([1]), RuntimeError, "without a list of results"),
        (reply({"results": "none", "web": []}), RuntimeError, "without a list of results"),
        (reply(" " * 3_000_000), RuntimeError, "more than 2,097,152 bytes"),
        (reply({"error": "bad"}, 400), ValueError, "rejected the query"),
        (reply({"error": "oops"}, 500), RuntimeError, "failed with status 500"),
        (reply("", 429, retry_after=7), RuntimeError, "rate limit .* try again in 7 s"),
        (reply("", 429, retry_after="obey me"), RuntimeError, "rate limit .* try again later"),
        (reply("", 307, location="/elsewhere"), RuntimeError, "redirect"),
        (b"", ConnectionError, "failed: the server's reply was incomplete"),
    ],
    ids=range(13),
)
def test_a_failure_names_the_service_and_the_cause(service, kind, route, error, message):
    with pytest.raises(error, match=message) as failure:
        search(service, kind, route)
    assert kind.__name__ in str(failure.value)
    assert len(service.requests) == 1


def brave_limit(limit, remaining):
    return reply("", 429, x_ratelimit_limit=limit, x_ratelimit_remaining=remaining, x_ratelimit_reset="1, 86400")


@pytest.mark.parametrize(
    ("kind", "route", "error", "message"),
    [
        (SearXNG, reply("Forbidden", 403), PermissionError, "is `json` in its search.formats"),
        (SearXNG, reply({"results": [], "unresponsive_engines": [["a", "timeout"]]}), RuntimeError, "did not answer"),
        (Brave, reply({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422), PermissionError, "refused the API key"),
        (Brave, reply({"error": {"code": "VALIDATION"}}, 422), ValueError, "rejected the query or the API key"),
        (Brave, brave_limit("1, 2000", "0, 15"), RuntimeError, "try again in 1 s"),
        (Brave, brave_limit("1, 0", "0, 0"), RuntimeError, "try again in 1 s"),
        (Brave, brave_limit("1, 2000", "1, 0"), RuntimeError, "quota .* is used up"),
        (Tavily, reply({"detail": {"error": "Unauthorized"}}, 401), PermissionError, "refused the API key"),
        (Tavily, reply("", 432), RuntimeError, "quota .* is used up"),
        (Tavily, reply("", 433), RuntimeError, "quota .* is used up"),
    ],
    ids=range(10),
)
def test_each_service_s_own_failures(service, kind, route, error, message):
    with pytest.raises(error, match=message):
        search(service, kind, route)


@pytest.mark.parametrize(
    ("kind", "query", "message"),
    [
        (Tavily, " ", "the query is empty"),
        (Tavily, "x" * 401, "longer than 400 characters"),
        (Tavily, ["tea"], "must be a string, not list"),
        (Brave, "a " * 51, "at most 50 words"),
        (SearXNG, "tea !!g", "takes for a redirect"),
    ],
)
def test_a_bad_query_is_not_sent(service, kind, query, message):
    with pytest.raises((TypeError, ValueError), match=message):
        search(service, kind, found(kind), query)
    assert service.requests == []


def test_a_dripping_service_meets_the_deadline(service):
    service.routes["/search"] = service.drip(b"HTTP/1.1 200 OK\r\n\r\n", b" ")
    with pytest.raises(TimeoutError, match="the search with Tavily took more than 0.1 seconds"):
        asyncio.run(provider_at(service, Tavily, timeout=0.1).search("tea", 1))


def test_the_key_is_sent_only_under_a_trusted_certificate(fence, authority, trusting):
    server = fence.serve(authority.issue_cert("127.0.0.1"))
    server.routes["/"], url = found(Tavily), f"https://127.0.0.1:{server.port}/"
    with pytest.raises(ConnectionError, match="certificate"):
        asyncio.run(Tavily(KEY, url=url).search("tea", 1))
    assert server.requests == []
    assert asyncio.run(Tavily(KEY, url=url, ssl_context=trusting).search("tea", 1)) == []


@pytest.mark.parametrize("kind", [Brave, Tavily])
def test_the_key_shows_nowhere_even_if_the_service_echoes_it(service, kind):
    provider = provider_at(service, kind)
    tool = web_search(provider, max_snippet_length=18)
    interpreter = Interpreter(tools={"search": tool})
    seen = [repr(provider), repr(vars(provider)), repr(tool), interpreter.describe()]
    echoes = [reply(KEY, status, retry_after=KEY, location=KEY) for status in (200, 302, 400, 401, 422, 429, 500)]
    for route in [*echoes, f"{KEY}\r\n\r\n".encode(), found(kind, (KEY, f"https://a.test/{KEY}", KEY))]:
        service.routes["/search"] = route
        result = interpreter.execute("try:\n results = search('tea')\nexcept Exception as e:\n kept = e\n raise")
        seen += [repr(result.tool_calls), str(result.traceback), repr(interpreter.export_state())]
        seen += traceback.format_exception(result.error) if result.error else []
    assert interpreter.get_variable("results") == [
        {"title": "[redacted]", "url": "https://a.test/[redacted]", "snippet": "[redacted]"}
    ]
    assert KEY[:12] not in "".join(seen)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(provider)


@pytest.mark.parametrize("key", [None, "", f"{KEY}\r\nX: 1", f"{KEY}é", KEY.encode()])
def test_a_malformed_key_is_refused_and_not_shown(key):
    with pytest.raises(ValueError, match="^api_key must be a string of printable ASCII without spaces, and not empty$"):
        Brave(key)


@pytest.mark.parametrize(
    "url", ["search.test", "ftp://search.test", "http://search.test:port", "http://me:secret@search.test"]
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(ValueError, match="^url must"):
        SearXNG(url)


def test_a_provider_of_the_host_s_own_gets_the_same_filter():
    class Index:
        async def search(self, query, max_results):
            return [{"title": query, "url": url, "snippet": "", "id": 1} for url in ("ftp://a.test", "http://a.test")]

    result = Interpreter(tools={"search": web_search(Index())}).execute("search('tea')").check()
    assert result.value == [{"title": "tea", "url": "http://a.test", "snippet": ""}]
    with pytest.raises(TypeError, match="an object with a `search` method"):
        web_search(Index)


def test_a_missing_extra_is_named(fresh_python):
    program = """
    import sys
    sys.modules.update(dict.fromkeys(["httpx2", "html_to_markdown", "webencodings"]))
    from interpretthis import tools
    for make in (tools.http_fetch, lambda: tools.Brave("key")):
        try:
            make()
        except ImportError as error:
            print(error)
    """
    assert fresh_python(program).splitlines() == [
        "http_fetch needs the extra `tools`: pip install httpx2 html-to-markdown webencodings",
        "Brave needs the extra `tools`: pip install httpx2",
    ]
