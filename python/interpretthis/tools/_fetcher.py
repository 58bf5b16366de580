"""The steps of a fetch: each hop is judged, resolved once, and sent to the address that was judged."""

import contextlib
import ssl
from dataclasses import dataclass

import httpx2

from . import _http, _pages
from ._addresses import Address
from ._destinations import Destinations, host_of
from ._fetch_result import FetchResult

_MAX_REDIRECTS = 5
_MAX_ADDRESSES_TRIED = 4
_SAFE_HEADERS = ("content-type", "content-language", "date", "last-modified", "retry-after")
_MAX_HEADER_LENGTH = 200
_ACCEPT = "text/html, text/*;q=0.9, application/json;q=0.9, */*;q=0.5"


@dataclass(frozen=True)
class Fetcher:
    destinations: Destinations
    max_bytes: int
    timeout: float
    connect_timeout: float
    read_timeout: float
    ssl_context: ssl.SSLContext | None

    async def fetch(self, text: str, encoding: str | None) -> FetchResult:
        async with _http.deadline(self.timeout, "the fetch"):
            previous = None
            for _ in range(_MAX_REDIRECTS + 1):
                url, addresses = await self._admit(text, previous)
                async with contextlib.AsyncExitStack() as connection:
                    response = await self._send(url, addresses, connection)
                    if response.has_redirect_location:
                        text, previous = response.headers["location"], url
                        continue
                    body, is_cut = await self._read(response)
                return await self._result(url, response, body, is_cut, encoding)
            raise PermissionError(f"the URL redirects more than {_MAX_REDIRECTS} times")

    async def _admit(self, text: str, previous: httpx2.URL | None) -> tuple[httpx2.URL, list[Address]]:
        try:
            url = self.destinations.check(text, previous)
            return url, await self.destinations.resolve(url)
        except (PermissionError, ValueError) as error:
            if previous is None:
                raise
            raise PermissionError(f"a redirect was refused: {error}") from None

    async def _send(
        self, url: httpx2.URL, addresses: list[Address], connection: contextlib.AsyncExitStack
    ) -> httpx2.Response:
        *earlier, last = [
            _http.exchange(self._request(url, address), self.ssl_context)
            for address in addresses[:_MAX_ADDRESSES_TRIED]
        ]
        for attempt in earlier:
            with contextlib.suppress(_http.Unreachable, _http.ConnectTimeout):
                return await connection.enter_async_context(attempt)
        return await connection.enter_async_context(last)

    def _request(self, url: httpx2.URL, address: Address) -> httpx2.Request:
        return httpx2.Request(
            "GET",
            url.copy_with(host=str(address)),
            headers={"Host": url.netloc.decode("ascii"), "Accept": _ACCEPT, **_http.COMMON_HEADERS},
            extensions={
                "sni_hostname": host_of(url),
                "timeout": httpx2.Timeout(self.read_timeout, connect=self.connect_timeout).as_dict(),
            },
        )

    async def _read(self, response: httpx2.Response) -> tuple[bytes, bool]:
        media_type = _pages.media_type_of(response.headers.get("content-type", ""))
        is_text = _pages.is_text(media_type)
        body, is_cut = await _http.read_body(response, self.max_bytes if is_text else 0)
        if is_cut and not is_text:
            raise ValueError(f"only text can be fetched, and the reply (status {response.status_code}) is {media_type}")
        return body, is_cut

    async def _result(
        self, url: httpx2.URL, response: httpx2.Response, body: bytes, is_cut: bool, encoding: str | None
    ) -> FetchResult:
        headers = response.headers
        content_type = headers.get("content-type", "")
        text = await _pages.readable_text(body, is_cut, content_type, str(url), self.max_bytes, encoding)
        return FetchResult(
            status=response.status_code,
            url=str(url),
            headers={name: headers[name][:_MAX_HEADER_LENGTH] for name in _SAFE_HEADERS if name in headers},
            text=text[: self.max_bytes],
            truncated=is_cut or len(text) > self.max_bytes,
        )
