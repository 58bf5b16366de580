"""Splitting, joining and quoting of URLs."""

from collections import namedtuple

from _urllib_quoting import (
    parse_qs,
    parse_qsl,
    quote,
    quote_from_bytes,
    quote_plus,
    unquote,
    unquote_plus,
    unquote_to_bytes,
    urlencode,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    # Scheme, authority, path, query and fragment. None is a part that is absent, which differs from an empty one.
    type Parts = tuple[str | None, str | None, str, str | None, str | None]

__all__ = [
    "urlparse", "urlunparse", "urljoin", "urldefrag", "urlsplit", "urlunsplit", "urlencode", "parse_qs", "parse_qsl",
    "quote", "quote_plus", "quote_from_bytes", "unquote", "unquote_plus", "unquote_to_bytes", "DefragResult",
    "ParseResult", "SplitResult", "DefragResultBytes", "ParseResultBytes", "SplitResultBytes", "unwrap",
    "uses_relative", "uses_netloc", "uses_params", "scheme_chars",
]  # fmt: skip

uses_relative = [
    "", "ftp", "http", "gopher", "nntp", "imap", "wais", "file", "https", "shttp", "mms", "prospero", "rtsp", "rtsps",
    "rtspu", "sftp", "svn", "svn+ssh", "ws", "wss",
]  # fmt: skip
uses_netloc = [
    "", "ftp", "http", "gopher", "nntp", "telnet", "imap", "wais", "file", "mms", "https", "shttp", "snews",
    "prospero", "rtsp", "rtsps", "rtspu", "rsync", "svn", "svn+ssh", "sftp", "nfs", "git", "git+ssh", "ws", "wss",
    "itms-services",
]  # fmt: skip
uses_params = [
    "", "ftp", "hdl", "prospero", "http", "imap", "https", "shttp", "rtsp", "rtsps", "rtspu", "sip", "sips", "mms",
    "sftp", "tel",
]  # fmt: skip
scheme_chars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."

_CONTROLS_AND_SPACE = bytes(range(33)).decode()


class _Text:
    __slots__ = ()

    def encode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return self._bytes_class(*[part.encode(encoding, errors) for part in self])


class _Bytes:
    __slots__ = ()

    def decode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return self._text_class(*[part.decode(encoding, errors) for part in self])


def _like(model: str | bytes, text: str | None) -> Any:
    """The text, as bytes if the model is bytes."""
    return text if text is None or isinstance(model, str) else text.encode("latin-1")


def _split_authority(netloc: str | bytes) -> tuple[str | None, str | None, str, str]:
    """The user, the password, the host and the port."""
    credentials, at_sign, place = (netloc if isinstance(netloc, str) else netloc.decode("latin-1")).rpartition("@")
    user, colon, password = credentials.partition(":")
    if "[" in place:
        host, _, rest = place.partition("[")[2].partition("]")
        port = rest.partition(":")[2]
    else:
        host, _, port = place.partition(":")
    return user if at_sign else None, password if colon else None, host, port


class _Authority:
    __slots__ = ()
    netloc: Any

    @property
    def username(self) -> Any:
        return _like(self.netloc, _split_authority(self.netloc)[0])

    @property
    def password(self) -> Any:
        return _like(self.netloc, _split_authority(self.netloc)[1])

    @property
    def hostname(self) -> Any:
        # The zone of an IPv6 address keeps its case.
        host, percent, zone = _split_authority(self.netloc)[2].partition("%")
        return _like(self.netloc, host).lower() + _like(self.netloc, percent + zone) or None

    @property
    def port(self) -> int | None:
        digits = _split_authority(self.netloc)[3]
        if not digits:
            return None
        if not (digits.isascii() and digits.isdigit()):
            raise ValueError(f"Port could not be cast to integer value as {_like(self.netloc, digits)!r}")
        if int(digits) > 65535:
            raise ValueError("Port out of range 0-65535")
        return int(digits)


class _Defragmented(namedtuple("_Defragmented", "url fragment")):
    __slots__ = ()

    def geturl(self) -> Any:
        return self.url + _like(self.url, "#") + self.fragment if self.fragment else self.url


class _Split(namedtuple("_Split", "scheme netloc path query fragment"), _Authority):
    __slots__ = ()

    def geturl(self) -> Any:
        return urlunsplit(self)


class _Parsed(namedtuple("_Parsed", "scheme netloc path params query fragment"), _Authority):
    __slots__ = ()

    def geturl(self) -> Any:
        return urlunparse(self)


class DefragResultBytes(_Defragmented, _Bytes):
    __slots__ = ()
    _text_class = property(lambda self: DefragResult)


class SplitResultBytes(_Split, _Bytes):
    __slots__ = ()
    _text_class = property(lambda self: SplitResult)


class ParseResultBytes(_Parsed, _Bytes):
    __slots__ = ()
    _text_class = property(lambda self: ParseResult)


class DefragResult(_Defragmented, _Text):
    __slots__ = ()
    _bytes_class = DefragResultBytes


class SplitResult(_Split, _Text):
    __slots__ = ()
    _bytes_class = SplitResultBytes


class ParseResult(_Parsed, _Text):
    __slots__ = ()
    _bytes_class = ParseResultBytes


def _as_text(*values: Any) -> tuple[Any, bool]:
    """The arguments as text, and whether the result should be text too."""
    is_text = isinstance(values[0], str)
    for value in values:
        if value and isinstance(value, str) != is_text:
            raise TypeError("Cannot mix str and non-str arguments")
    return values if is_text else [value.decode("ascii") if value else "" for value in values], is_text


def _without_line_breaks(text: str) -> str:
    return text and text.replace("\t", "").replace("\r", "").replace("\n", "")


def _check_brackets(netloc: str) -> None:
    before, bracket, rest = netloc.rpartition("@")[2].partition("[")
    host, _, after = rest.partition("]")
    if ("[" in netloc) != ("]" in netloc) or (bracket and (before or after[:1] not in ("", ":"))):
        raise ValueError("Invalid IPv6 URL")
    if not bracket:
        host = before.partition(":")[0]
    if host.startswith(("v", "V")):
        version, _, address = host[1:].partition(".")
        if not version or not address or version.strip("0123456789abcdefABCDEF"):
            raise ValueError("IPvFuture address is invalid")
        return
    import ipaddress

    if ipaddress.ip_address(host).version == 4:
        raise ValueError("An IPv4 address cannot be in brackets")


def _check_normalized(netloc: str) -> None:
    """Refuses characters that would turn into delimiters when the host name is normalized."""
    import unicodedata

    normalized = unicodedata.normalize("NFKC", netloc.replace("@", "").replace(":", ""))
    if any(delimiter in normalized for delimiter in "/?#@:"):
        raise ValueError(f"netloc '{netloc}' contains invalid characters under NFKC normalization")


def _split(url: str, allow_fragments: bool) -> Parts:
    rest = _without_line_breaks(url.lstrip(_CONTROLS_AND_SPACE))
    scheme = netloc = query = fragment = None
    head, colon, tail = rest.partition(":")
    if colon and head[:1].isalpha() and not head.strip(scheme_chars):
        scheme, rest = head.lower(), tail
    if rest.startswith("//"):
        netloc = rest[2:].partition("/")[0].partition("?")[0].partition("#")[0]
        rest = rest[2 + len(netloc) :]
        if "[" in netloc or "]" in netloc:
            _check_brackets(netloc)
        if not netloc.isascii():
            _check_normalized(netloc)
    if allow_fragments and "#" in rest:
        rest, fragment = rest.split("#", 1)
    if "?" in rest:
        rest, query = rest.split("?", 1)
    return scheme, netloc, rest, query, fragment


def _join(scheme: str | None, netloc: str | None, path: str, query: str | None, fragment: str | None) -> str:
    url = scheme + ":" if scheme else ""
    if netloc is not None:
        url += "//" + netloc + ("/" if path and path[0] != "/" else "")
    elif path[:2] == "//":
        url += "//"
    return url + path + ("" if query is None else "?" + query) + ("" if fragment is None else "#" + fragment)


def urlsplit(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    (url, default), is_text = _as_text(url, scheme)
    scheme, netloc, path, query, fragment = _split(url, allow_fragments)
    scheme = scheme or _without_line_breaks((default or "").strip(_CONTROLS_AND_SPACE))
    result = SplitResult(scheme, netloc or "", path, query or "", fragment or "")
    return result if is_text else result.encode()


def urlparse(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    (url, scheme), is_text = _as_text(url, scheme)
    scheme, netloc, path, query, fragment = urlsplit(url, scheme, allow_fragments)
    params = ""
    if scheme in uses_params and (semicolon := path.find(";", path.rfind("/") + 1)) >= 0:
        path, params = path[:semicolon], path[semicolon + 1 :]
    result = ParseResult(scheme, netloc, path, params, query, fragment)
    return result if is_text else result.encode()


def _components(components: Iterable[Any]) -> list[Any]:
    """The components as text, then whether they were text. CPython's error for a wrong count includes that flag."""
    parts, is_text = _as_text(*components)
    return [*parts, is_text]


def urlunparse(components: Iterable[Any]) -> Any:
    scheme, netloc, path, params, query, fragment, is_text = _components(components)
    if not netloc:
        netloc = "" if scheme and scheme in uses_netloc and (not path or path[0] == "/") else None
    url = _join(scheme, netloc, f"{path};{params}" if params else path or "", query or None, fragment or None)
    return url if is_text else url.encode("ascii")


def urlunsplit(components: Iterable[Any]) -> Any:
    scheme, netloc, path, query, fragment, is_text = _components(components)
    url = urlunparse((scheme, netloc, path, "", query, fragment))
    return url if is_text else url.encode("ascii")


def _resolve_path(base: str, path: str) -> str:
    segments = path.split("/")
    if path[0] != "/":
        directory = base.split("/")[:-1] if base else [""]
        segments = directory + segments
        segments[1:-1] = [segment for segment in segments[1:-1] if segment]
    resolved: list[str] = []
    for segment in segments:
        if segment == "..":
            del resolved[-1:]
        elif segment != ".":
            resolved.append(segment)
    if segments[-1] in (".", ".."):
        resolved.append("")
    return "/".join(resolved) or "/"


def _resolve(base: str, url: str, allow_fragments: bool) -> str:
    base_scheme, base_netloc, base_path, base_query, base_fragment = _split(base, allow_fragments)
    scheme, netloc, path, query, fragment = _split(url, allow_fragments)
    scheme = scheme or base_scheme
    if scheme != base_scheme or (scheme and scheme not in uses_relative):
        return url
    if not scheme or scheme in uses_netloc:
        if netloc:
            return _join(scheme, netloc, path, query, fragment)
        netloc = base_netloc
    if path:
        return _join(scheme, netloc, _resolve_path(base_path, path), query, fragment)
    if query is None:
        query, fragment = base_query, base_fragment if fragment is None else fragment
    return _join(scheme, netloc, base_path, query, fragment)


def urljoin(base: Any, url: Any, allow_fragments: bool = True) -> Any:
    if not base or not url:
        return base or url
    (base, url), is_text = _as_text(base, url)
    joined = _resolve(base, url, allow_fragments)
    return joined if is_text else joined.encode("ascii")


def urldefrag(url: Any) -> Any:
    (url,), is_text = _as_text(url)
    fragment = None
    if "#" in url:
        scheme, netloc, path, query, fragment = _split(url, allow_fragments=True)
        url = _join(scheme, netloc, path, query, None)
    result = DefragResult(url, fragment or "")
    return result if is_text else result.encode()


def unwrap(url: object) -> str:
    text = str(url).strip()
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1].strip()
    return text.removeprefix("URL:").strip()
