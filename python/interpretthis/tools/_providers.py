"""The search services. No error quotes a reply, which may echo the key."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from ._checks import check_amounts, require_extra
from ._search import SearchResult

if TYPE_CHECKING:
    import ssl

_MAX_REPLY_BYTES = 2 * 1024 * 1024
_MAX_PAGE_SIZE = 20
_BRAVE_MAX_WORDS = 50
_HIGHLIGHT = re.compile(r"</?strong>")


class _Key:
    """Keeps a key out of reprs, dumps of attributes and pickles."""

    __slots__ = ("_text",)

    def __init__(self, text: object) -> None:
        if not isinstance(text, str) or not re.fullmatch(r"[!-~]+", text.strip()):
            raise ValueError("api_key must be a string of printable ASCII without spaces, and not empty")
        self._text = text.strip()

    def reveal(self) -> str:
        return self._text

    def __reduce__(self) -> NoReturn:
        raise TypeError("a search provider that holds an API key cannot be pickled")


class _Service:
    _name: ClassVar[str]

    def __init__(self, url: str, key: _Key | None, timeout: float, ssl_context: ssl.SSLContext | None) -> None:
        require_extra(self._name, "httpx2")
        import httpx2

        from ._http import check_ssl_context

        check_amounts(timeout=timeout)
        check_ssl_context(ssl_context)
        try:
            self._url = httpx2.URL(url)
        except httpx2.InvalidURL:
            self._url = httpx2.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise ValueError("url must be a valid URL that starts with http:// or https://")
        if self._url.userinfo:
            raise ValueError("url must not hold a user name or a password")
        self._key, self._timeout, self._ssl_context = key, timeout, ssl_context

    def __repr__(self) -> str:
        return f"<{self._name} search provider>"

    async def _ask(
        self, *, params: Mapping[str, str | int] | None = None, body: object = None, headers: Mapping[str, str] = {}
    ) -> dict[str, Any]:
        import httpx2

        from . import _http

        request = httpx2.Request(
            "GET" if body is None else "POST",
            self._url.copy_merge_params(params) if params else self._url,
            headers={"Accept": "application/json", **_http.COMMON_HEADERS, **headers},
            json=body,
        )
        async with _http.deadline(self._timeout, f"the search with {self._name}"):
            try:
                async with _http.exchange(request, self._ssl_context) as response:
                    content, is_cut = await _http.read_body(response, _MAX_REPLY_BYTES)
            except ConnectionError as error:
                raise ConnectionError(f"the search with {self._name} failed: {error}") from None
        if response.status_code != 200:
            raise self._failure(response.status_code, response.headers, content)
        if is_cut:
            raise RuntimeError(f"{self._name} sent a reply of more than {_MAX_REPLY_BYTES:,} bytes")
        try:
            reply = json.loads(content) if content.strip() else None
        except (ValueError, RecursionError):
            raise RuntimeError(f"{self._name} sent a reply that is not JSON") from None
        if not reply:
            raise RuntimeError(f"{self._name} sent an empty reply")
        if not isinstance(reply, dict):
            raise self._malformed()
        return reply

    def _failure(self, status: int, headers: Mapping[str, str], content: bytes) -> Exception:
        if status in (401, 403):
            return self._refused(status)
        if status == 429:
            return self._rate_limited(headers.get("retry-after", ""))
        if 300 <= status < 400:
            return RuntimeError(f"{self._name} answered with a redirect (status {status}), which is not followed")
        if status in (400, 422):
            return ValueError(f"{self._name} rejected the query (status {status})")
        return RuntimeError(f"{self._name} failed with status {status}")

    def _refused(self, status: int) -> Exception:
        return PermissionError(f"{self._name} refused the API key (status {status})")

    def _rate_limited(self, seconds: str) -> Exception:
        advice = f"in {int(seconds)} s" if re.fullmatch(r"[0-9]{1,9}", seconds) else "later"
        return RuntimeError(f"the rate limit of {self._name} was reached: try again {advice}")

    def _out_of_quota(self) -> Exception:
        return RuntimeError(f"the quota of the {self._name} account is used up")

    def _malformed(self) -> Exception:
        return RuntimeError(f"{self._name} sent a reply without a list of results")

    def _results(self, entries: object, snippet: str, clean: Callable[[str], str] = str) -> list[SearchResult]:
        if not isinstance(entries, list):
            raise self._malformed()

        def field(entry: dict[str, object], name: str, clean: Callable[[str], str]) -> str:
            text = clean(value) if isinstance(value := entry.get(name), str) else ""
            return text.replace(self._key.reveal(), "[redacted]") if self._key else text

        return [
            SearchResult(
                title=field(each, "title", clean), url=field(each, "url", str), snippet=field(each, snippet, clean)
            )
            for each in entries
            if isinstance(each, dict)
        ]


class SearXNG(_Service):
    """The SearXNG instance at `url`. Its settings must list `json` in `search.formats`."""

    _name = "SearXNG"

    def __init__(self, url: str, *, timeout: float = 20.0, ssl_context: ssl.SSLContext | None = None) -> None:
        super().__init__(url, None, timeout, ssl_context)
        self._url = self._url.copy_with(path=self._url.path.rstrip("/").removesuffix("/search") + "/search")

    async def search(self, query: str, max_results: int) -> list[SearchResult]:
        if any(word.startswith("!!") for word in query.split()):
            raise ValueError("a word of the query starts with '!!', which SearXNG takes for a redirect")
        reply = await self._ask(params={"q": query, "format": "json", "pageno": 1})
        results = self._results(reply.get("results"), "content")
        if not results and reply.get("unresponsive_engines"):
            raise RuntimeError("SearXNG has no results, and some of its engines did not answer: try again later")
        return results

    def _refused(self, status: int) -> Exception:
        return PermissionError(f"SearXNG refused the request (status {status}): is `json` in its search.formats?")


class Brave(_Service):
    """The Brave Search API."""

    _name = "Brave"

    def __init__(
        self,
        api_key: str,
        *,
        url: str = "https://api.search.brave.com/res/v1/web/search",
        timeout: float = 20.0,
        ssl_context: ssl.SSLContext | None = None,
    ) -> None:
        self._key: _Key
        super().__init__(url, _Key(api_key), timeout, ssl_context)

    async def search(self, query: str, max_results: int) -> list[SearchResult]:
        if len(query.split()) > _BRAVE_MAX_WORDS:
            raise ValueError(f"Brave takes a query of at most {_BRAVE_MAX_WORDS} words")
        reply = await self._ask(
            params={"q": query, "count": min(max_results, _MAX_PAGE_SIZE)},
            headers={"X-Subscription-Token": self._key.reveal()},
        )
        web = reply.get("web")
        if web is None and reply.get("type") == "search":  # Nothing matched.
            return []
        entries = web.get("results") if isinstance(web, dict) else None
        return self._results(entries, "description", lambda text: html.unescape(_HIGHLIGHT.sub("", text)))

    def _failure(self, status: int, headers: Mapping[str, str], content: bytes) -> Exception:
        if status == 422 and b"token" in content.lower():
            return self._refused(status)
        if status == 422:
            return ValueError("Brave rejected the query or the API key (status 422)")
        if status not in (402, 429):
            return super()._failure(status, headers, content)
        # Each header has a figure for the second and one for the month. A monthly limit of 0 means none.
        limit, remaining, reset = (
            headers.get(f"x-ratelimit-{name}", "").replace(" ", "").split(",")
            for name in ("limit", "remaining", "reset")
        )
        if status == 402 or (remaining[1:] == ["0"] and limit[1:] != ["0"]):
            return self._out_of_quota()
        return self._rate_limited(headers.get("retry-after", reset[0]))


class Tavily(_Service):
    """The Tavily Search API."""

    _name = "Tavily"

    def __init__(
        self,
        api_key: str,
        *,
        url: str = "https://api.tavily.com/search",
        timeout: float = 20.0,
        ssl_context: ssl.SSLContext | None = None,
    ) -> None:
        self._key: _Key
        super().__init__(url, _Key(api_key), timeout, ssl_context)

    async def search(self, query: str, max_results: int) -> list[SearchResult]:
        reply = await self._ask(
            body={"query": query, "max_results": min(max_results, _MAX_PAGE_SIZE)},
            headers={"Authorization": f"Bearer {self._key.reveal()}"},
        )
        return self._results(reply.get("results"), "content")

    def _failure(self, status: int, headers: Mapping[str, str], content: bytes) -> Exception:
        return self._out_of_quota() if status in (432, 433) else super()._failure(status, headers, content)
