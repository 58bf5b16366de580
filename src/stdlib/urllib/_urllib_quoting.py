"""Percent-encoding, and the query strings built from it."""

import _percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def quote_from_bytes(bs: bytes | bytearray, safe: Any = "/") -> str:
    if not isinstance(bs, (bytes, bytearray)):
        raise TypeError("quote_from_bytes() expected bytes")
    return _percent.escape(bs, safe if isinstance(safe, str) else bytes([code for code in safe if code < 128]))


def quote(string: Any, safe: Any = "/", encoding: str | None = None, errors: str | None = None) -> str:
    if type(string) is str and encoding is errors is None and type(safe) is str:
        return _percent.escape(string, safe)
    if isinstance(string, str):
        return string and quote_from_bytes(string.encode(encoding or "utf-8", errors or "strict"), safe)
    for option, value in (("encoding", encoding), ("errors", errors)):
        if value is not None:
            raise TypeError(f"quote() doesn't support '{option}' for bytes")
    return quote_from_bytes(string, safe)


def quote_plus(string: Any, safe: Any = "", encoding: str | None = None, errors: str | None = None) -> str:
    return quote(string, safe + (" " if isinstance(safe, str) else b" "), encoding, errors).replace(" ", "+")


def unquote_to_bytes(string: Any) -> bytes:
    if not isinstance(string, (str, bytes)):
        # This fails, as CPython does, for anything else that cannot be split.
        string = b"%".join(string.split(b"%"))
    return _percent.unescape(string)


def _decoded(text: str | bytes, encoding: str | None, errors: str | None) -> str:
    return unquote_to_bytes(text).decode(encoding or "utf-8", errors or "replace")


def unquote(string: Any, encoding: str | None = "utf-8", errors: str | None = "replace") -> str:
    if isinstance(string, bytes):
        return _decoded(string, encoding, errors)
    if "%" not in string:
        # This fails, as CPython does, for a container that is not a string.
        return string if type(string) is str else "%".join(string.split("%"))
    if string.isascii():
        return _decoded(string, encoding, errors)
    import re

    return re.sub(r"[\x00-\x7f]+", lambda run: _decoded(run[0], encoding, errors), string)


def unquote_plus(string: str, encoding: str | None = "utf-8", errors: str | None = "replace") -> str:
    return unquote(string.replace("+", " "), encoding, errors)


def urlencode(
    query: Any, doseq: bool = False, safe: Any = "", encoding: str | None = None, errors: str | None = None,
    quote_via: Callable[..., str] = quote_plus,
) -> str:  # fmt: skip
    def quoted(value: object) -> str:
        return quote_via(value, safe) if isinstance(value, bytes) else quote_via(str(value), safe, encoding, errors)

    if hasattr(query, "items"):
        query = query.items()
    elif not hasattr(query, "__len__") or (
        len(query) and not (hasattr(query, "__getitem__") and isinstance(query[0], tuple))
    ):
        raise TypeError("not a valid non-string sequence or mapping object")
    fields = []
    for key, value in query:
        name = quoted(key)
        is_sequence = doseq and hasattr(value, "__len__") and not isinstance(value, (str, bytes, type))
        for item in value if is_sequence else (value,):
            fields.append(name + "=" + quoted(item))
    return "&".join(fields)


def parse_qsl(
    qs: Any, keep_blank_values: bool = False, strict_parsing: bool = False, encoding: str = "utf-8",
    errors: str = "replace", max_num_fields: int | None = None, separator: Any = "&",
) -> list[tuple[Any, Any]]:  # fmt: skip
    def unquoted(text: Any) -> str | bytes:
        return unquote_plus(text, encoding, errors) if is_text else unquote_to_bytes(text.replace(b"+", b" "))

    if not separator or not isinstance(separator, (str, bytes)):
        raise ValueError("Separator must be of type string or bytes.")
    if not qs:
        return []
    is_text = isinstance(qs, str)
    if not is_text:
        try:
            qs = b"".join([qs])
        except TypeError:
            raise TypeError(f"memoryview: a bytes-like object is required, not '{type(qs).__name__}'") from None
    if is_text and isinstance(separator, bytes):
        separator = separator.decode("ascii")
    elif not is_text and isinstance(separator, str):
        separator = separator.encode("ascii")
    fields = qs.split(separator)
    if max_num_fields is not None and len(fields) > max_num_fields:
        raise ValueError("Max number of fields exceeded")
    pairs = []
    for field in fields:
        name, equals, value = field.partition("=" if is_text else b"=")
        if strict_parsing and not equals:
            raise ValueError(f"bad query field: {field!r}")
        if value or (field and keep_blank_values):
            pairs.append((unquoted(name), unquoted(value)))
    return pairs


def parse_qs(
    qs: Any, keep_blank_values: bool = False, strict_parsing: bool = False, encoding: str = "utf-8",
    errors: str = "replace", max_num_fields: int | None = None, separator: Any = "&",
) -> dict[Any, list[Any]]:  # fmt: skip
    values: dict[Any, list[Any]] = {}
    for name, value in parse_qsl(qs, keep_blank_values, strict_parsing, encoding, errors, max_num_fields, separator):
        values.setdefault(name, []).append(value)
    return values
