"""The functions of single codecs, which also tell how much they have taken, and those of the error handlers."""

from codecs import _FUNCTIONS, decode, encode, getincrementaldecoder  # type: ignore[attr-defined]

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = _FUNCTIONS

_BYTE_ESCAPE = rb"\\(x[0-9a-fA-F]{2}|[0-7]{1,3}|.|\Z)"
_SHORT_ESCAPES = dict(zip(b"\\'\"abfnrtv", b"\\'\"\a\b\f\n\r\t\v", strict=True))


def _encoded(codec: str, text: str, errors: str | None) -> tuple[bytes, int]:
    return encode(text, codec, errors or "strict"), len(text)


def _whole_length(codec: str, data: bytes) -> Any:
    decoder: Any = getincrementaldecoder(codec)()
    return decoder._whole_length(data)


def _decoded(codec: str, data: Any, errors: str | None, final: bool) -> tuple[str, int]:
    if isinstance(data, str) and codec.endswith("escape"):
        data = data.encode()
    if not isinstance(data, (bytes, bytearray, memoryview)) and not hasattr(data, "__buffer__"):
        raise TypeError(f"a bytes-like object is required, not {type(data).__name__!r}")
    end = len(data := b"" + data)
    if not final:
        end = _whole_length(codec, data)
    return decode(data[:end], codec, errors or "strict"), end


def _with_order(codec: str, byteorder: int) -> str:
    return codec if not byteorder else f"{codec}-le" if byteorder < 0 else f"{codec}-be"


def _marked(codec: str, data: Any, errors: str | None, final: bool) -> tuple[str, int]:
    is_big_endian = bytes(data[:4]).startswith("\ufeff".encode(f"{codec}-be"))
    end = len(data) if final else _whole_length(_with_order(codec, 1 if is_big_endian else -1), bytes(data))
    return _decoded(codec, data[:end], errors, True)


def ascii_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("ascii", text, errors)


def ascii_decode(data: Any, errors: str | None = None, /) -> tuple[str, int]:
    return _decoded("ascii", data, errors, True)


def latin_1_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("latin-1", text, errors)


def latin_1_decode(data: Any, errors: str | None = None, /) -> tuple[str, int]:
    return _decoded("latin-1", data, errors, True)


def unicode_escape_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("unicode-escape", text, errors)


def unicode_escape_decode(data: Any, errors: str | None = None, final: bool = True, /) -> tuple[str, int]:
    return _decoded("unicode-escape", data, errors, final)


def raw_unicode_escape_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("raw-unicode-escape", text, errors)


def raw_unicode_escape_decode(data: Any, errors: str | None = None, final: bool = True, /) -> tuple[str, int]:
    return _decoded("raw-unicode-escape", data, errors, final)


def utf_8_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("utf-8", text, errors)


def utf_8_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _decoded("utf-8", data, errors, final)


def utf_16_encode(text: str, errors: str | None = None, byteorder: int = 0, /) -> tuple[bytes, int]:
    return _encoded(_with_order("utf-16", byteorder), text, errors)


def utf_16_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _marked("utf-16", data, errors, final)


def utf_16_le_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("utf-16-le", text, errors)


def utf_16_le_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _decoded("utf-16-le", data, errors, final)


def utf_16_be_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("utf-16-be", text, errors)


def utf_16_be_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _decoded("utf-16-be", data, errors, final)


def utf_32_encode(text: str, errors: str | None = None, byteorder: int = 0, /) -> tuple[bytes, int]:
    return _encoded(_with_order("utf-32", byteorder), text, errors)


def utf_32_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _marked("utf-32", data, errors, final)


def utf_32_le_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("utf-32-le", text, errors)


def utf_32_le_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _decoded("utf-32-le", data, errors, final)


def utf_32_be_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encoded("utf-32-be", text, errors)


def utf_32_be_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _decoded("utf-32-be", data, errors, final)


def escape_encode(data: bytes, errors: str | None = None, /) -> tuple[bytes, int]:
    if not isinstance(data, bytes):
        raise TypeError(f"escape_encode() argument 1 must be bytes, not {type(data).__name__}")
    # With both kinds of quote in it, the repr escapes the single ones.
    return repr(b'"' + data)[3:-1].encode(), len(data)


def escape_decode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    import re

    data = data.encode() if isinstance(data, str) else b"" + data
    parts, at = re.split(_BYTE_ESCAPE, data, flags=re.DOTALL), 0
    for position in range(1, len(parts), 2):
        code, at = parts[position], at + len(parts[position - 1])
        if not code:
            raise ValueError("Trailing \\ in string")
        if code == b"x":
            if errors not in (None, "strict"):
                _sandbox.unsupported("codecs", "a damaged \\x escape can only be refused, with errors='strict'")
            raise ValueError(f"invalid \\x escape at position {at}")
        at += 1 + len(code)
        if code[0] in b"x01234567":
            parts[position] = bytes([int(code[1:], 16) if code[0] in b"x" else int(code, 8) & 0xFF])
        elif code[0] in _SHORT_ESCAPES:
            parts[position] = bytes([_SHORT_ESCAPES[code[0]]])
        else:
            parts[position] = b"" if code == b"\n" else b"\\" + code
    return b"".join(parts), len(data)


def _faulty(error: Any, *kinds: type) -> Any:
    """The part that could not be converted."""
    if not isinstance(error, kinds or (UnicodeEncodeError, UnicodeDecodeError, UnicodeTranslateError)):
        raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
    return error.object[error.start : error.end]  # type: ignore[attr-defined]


def _escaped(code: int) -> str:
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def strict_errors(error: Any, /) -> Any:
    raise error if isinstance(error, BaseException) else TypeError("codec must pass exception instance")


def ignore_errors(error: Any, /) -> tuple[str, int]:
    _faulty(error)
    return "", error.end


def replace_errors(error: Any, /) -> tuple[str, int]:
    part, mark = _faulty(error), "?" if isinstance(error, UnicodeEncodeError) else "\ufffd"
    return mark * len(part) if isinstance(part, str) else mark, error.end


def backslashreplace_errors(error: Any, /) -> tuple[str, int]:
    return "".join([_escaped(ord(each) if isinstance(each, str) else each) for each in _faulty(error)]), error.end


def xmlcharrefreplace_errors(error: Any, /) -> tuple[str, int]:
    return "".join([f"&#{ord(each)};" for each in _faulty(error, UnicodeEncodeError)]), error.end


def namereplace_errors(error: Any, /) -> tuple[str, int]:
    from unicodedata import name

    part = _faulty(error, UnicodeEncodeError)
    return "".join([f"\\N{{{name(each)}}}" if name(each, "") else _escaped(ord(each)) for each in part]), error.end


def surrogateescape_errors(error: Any, /) -> tuple[Any, int]:
    part = _faulty(error, UnicodeEncodeError, UnicodeDecodeError)
    if isinstance(part, str) and all(["\x80" <= chr(max(ord(each) - 0xDC00, 0)) <= "\xff" for each in part]):
        return part.encode("ascii", "surrogateescape"), error.end
    if isinstance(part, str) or not part or part[0] < 0x80:
        raise error
    return chr(0xDC00 + part[0]), error.start + 1


def surrogatepass_errors(error: Any, /) -> tuple[Any, int]:
    part = _faulty(error, UnicodeEncodeError, UnicodeDecodeError)
    codec = error.encoding if error.encoding.endswith(("8", "e")) else f"{error.encoding}-le"
    try:
        if isinstance(part, str):
            return part.encode(codec, "surrogatepass"), error.end
        end = error.start + len(chr(0xD800).encode(codec, "surrogatepass"))
        return error.object[error.start : end].decode(codec, "surrogatepass"), end
    except UnicodeError, LookupError:
        raise error from None


_HANDLERS = {
    "strict": strict_errors, "ignore": ignore_errors, "replace": replace_errors,
    "backslashreplace": backslashreplace_errors, "xmlcharrefreplace": xmlcharrefreplace_errors,
    "namereplace": namereplace_errors, "surrogateescape": surrogateescape_errors, "surrogatepass": surrogatepass_errors,
}  # fmt: skip


def lookup_error(name: str, /) -> Any:
    if name not in _HANDLERS:
        raise LookupError(f"unknown error handler name {name!r}")
    return _HANDLERS[name]
