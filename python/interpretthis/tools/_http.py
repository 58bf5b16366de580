"""One HTTP exchange on a connection of its own.

It uses a bare transport, which knows nothing of proxy variables, `.netrc`, cookies or redirects. A pool would reuse a
connection for another name at the same address without checking the certificate.
"""

import asyncio
import contextlib
import functools
import ssl
from collections.abc import AsyncIterator, Callable, Iterator

import httpx2

from .._native import __version__

COMMON_HEADERS = {"User-Agent": f"interpretthis/{__version__}", "Accept-Encoding": "gzip, deflate"}


class Unreachable(ConnectionError):
    """Nothing was sent, so another address can be tried."""


class ConnectTimeout(TimeoutError):
    """Nothing was sent, so another address can be tried."""


default_ssl_context: Callable[[], ssl.SSLContext] = functools.cache(httpx2.create_ssl_context)


def check_ssl_context(context: object) -> None:
    if context is not None and not isinstance(context, ssl.SSLContext):
        raise TypeError(f"ssl_context must be an ssl.SSLContext, not {type(context).__name__}")


@contextlib.asynccontextmanager
async def deadline(seconds: float, what: str) -> AsyncIterator[None]:
    """The client's own timeouts start again with every byte, so a server that drips would outlast them."""
    try:
        async with asyncio.timeout(seconds) as timer:
            yield
    except TimeoutError:
        if timer.expired():
            raise TimeoutError(f"{what} took more than {seconds:g} seconds") from None
        raise


@contextlib.asynccontextmanager
async def exchange(request: httpx2.Request, context: ssl.SSLContext | None) -> AsyncIterator[httpx2.Response]:
    context = context or await asyncio.to_thread(default_ssl_context)
    with _plain_errors():
        async with httpx2.AsyncHTTPTransport(verify=context, trust_env=False) as transport:
            async with contextlib.aclosing(await transport.handle_async_request(request)) as response:
                yield response


async def read_body(response: httpx2.Response, max_bytes: int) -> tuple[bytes, bool]:
    """The decoded body up to `max_bytes`, and whether there was more."""
    # Stacked encodings can inflate to gigabytes of input that decodes to nothing, with no chance to stop.
    if response.headers.get("content-encoding", "").lower() not in ("", "identity", "gzip", "deflate"):
        raise ConnectionError("the server used a content encoding that was not asked for")
    body = bytearray()
    async with contextlib.aclosing(response.aiter_bytes()) as chunks:
        async for chunk in chunks:
            body += chunk
            if len(body) > max_bytes:
                return bytes(body[:max_bytes]), True
    return bytes(body), False


@contextlib.contextmanager
def _plain_errors() -> Iterator[None]:
    """The client's messages can quote addresses, headers and the server's bytes, so none is passed on."""
    try:
        yield
    except httpx2.ConnectTimeout:
        raise ConnectTimeout("connecting to the server timed out") from None
    except httpx2.TimeoutException:
        raise TimeoutError("the server stopped answering") from None
    except httpx2.ConnectError as error:
        if _is_caused_by(error, ssl.SSLCertVerificationError):
            raise ConnectionError("the server's certificate is untrusted, expired or for another name") from None
        if _is_caused_by(error, ssl.SSLError):
            raise ConnectionError("the TLS handshake failed") from None
        raise Unreachable("could not connect to the server") from None
    except httpx2.DecodingError:
        raise ConnectionError("the compressed body of the reply is damaged") from None
    except (httpx2.TransportError, ssl.SSLError):
        raise ConnectionError("the server's reply was incomplete or not valid HTTP") from None


def _is_caused_by(error: BaseException | None, kind: type[BaseException]) -> bool:
    while error is not None and not isinstance(error, kind):
        error = error.__cause__ or error.__context__
    return error is not None
