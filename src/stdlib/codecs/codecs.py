"""Codecs by name: the text encodings of `str.encode`, and rot13, hex and base64."""

from _codec_names import lookup as _canonical_name  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    type Converter = Callable[..., tuple[Any, int]]

__all__ = [
    "BOM",
    "BOM_BE",
    "BOM_LE",
    "BOM_UTF8",
    "BOM_UTF16",
    "BOM_UTF16_BE",
    "BOM_UTF16_LE",
    "BOM_UTF32",
    "BOM_UTF32_BE",
    "BOM_UTF32_LE",
    "CodecInfo",
    "decode",
    "encode",
    "getdecoder",
    "getencoder",
    "getincrementaldecoder",
    "getincrementalencoder",
    "iterdecode",
    "iterencode",
    "lookup",
    "register",
    "register_error",
]

BOM_UTF8 = b"\xef\xbb\xbf"
BOM = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = b"\xff\xfe"
BOM_BE = BOM_UTF16_BE = b"\xfe\xff"
BOM_UTF32 = BOM_UTF32_LE = b"\xff\xfe\x00\x00"
BOM_UTF32_BE = b"\x00\x00\xfe\xff"

# What a codec that starts with a byte order mark goes on as, after each mark. The first is the one that it writes.
_MARKED = {
    "utf-8-sig": ((BOM_UTF8, "utf-8"),),
    "utf-16": ((BOM_UTF16_LE, "utf-16-le"), (BOM_UTF16_BE, "utf-16-be")),
    "utf-32": ((BOM_UTF32_LE, "utf-32-le"), (BOM_UTF32_BE, "utf-32-be")),
}
# The reasons for an error that more data could mend.
_CUT_SHORT = ("unexpected end of data", "truncated data", "incomplete multibyte sequence")


def _unsupported(message: str) -> Any:
    from _sandbox import unsupported

    unsupported("codecs", message)


def _transform(obj: Any, name: str, *, forward: bool) -> Any:
    """Applies a codec that is not a text encoding."""
    if name == "rot-13":
        plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
        return str.translate(obj, str.maketrans(plain, plain[13:26] + plain[:13] + plain[39:] + plain[26:39]))
    if name == "hex":
        import binascii

        return binascii.hexlify(obj) if forward else binascii.unhexlify(obj)
    if name == "base64":
        import base64

        return base64.encodebytes(obj) if forward else base64.decodebytes(obj)
    if name == "zlib":
        import zlib

        return zlib.compress(obj) if forward else zlib.decompress(obj)
    return _unsupported(f"the '{name}' codec is not available")


def _is_transform(name: str) -> bool:
    return name in ("rot-13", "hex", "base64", "bz2", "quopri", "uu", "zlib")


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    """Encodes `obj` with the codec of that name."""
    name = _canonical_name(encoding)
    if _is_transform(name):
        return _transform(obj, name, forward=True)
    if not isinstance(obj, str):
        function = name.replace("-", "_").replace("iso8859_1", "latin_1")
        raise TypeError(f"{function}_encode() argument 1 must be str, not {type(obj).__name__}")
    return str.encode(obj, encoding, errors)


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    """Decodes `obj` with the codec of that name."""
    name = _canonical_name(encoding)
    if _is_transform(name):
        return _transform(obj, name, forward=False)
    if isinstance(obj, str) and name.endswith("escape"):
        obj = obj.encode()
    if not isinstance(obj, (bytes, bytearray, memoryview)):
        raise TypeError(f"a bytes-like object is required, not '{type(obj).__name__}'")
    return str(obj, encoding, errors)


class _Encoder:
    """Encodes text piece by piece, with at most one byte order mark."""

    def __init__(self, name: str, errors: str = "strict") -> None:
        self._name = self._current = name
        self.errors = errors

    def encode(self, input: str, final: bool = False) -> Any:
        name = self._current
        if name in _MARKED:
            self._current = _MARKED[name][0][1]
        return encode(input, name, self.errors)

    def reset(self) -> None:
        self._current = self._name


class _Decoder:
    """Decodes bytes piece by piece, keeping back a character that is not yet whole."""

    def __init__(self, name: str, errors: str = "strict") -> None:
        if name.endswith("escape") or _is_transform(name) or name in ("idna", "punycode", "iso2022_jp"):
            _unsupported(f"the '{name}' codec has no incremental decoder")
        self._name = name
        self.errors = errors
        self.reset()

    def reset(self) -> None:
        self._current = self._name
        self._pending = b""

    def decode(self, input: bytes, final: bool = False) -> str:
        data = self._pending + input
        if self._current in _MARKED:
            if not final and self._may_become_mark(data):
                self._pending = data
                return ""
            data = self._take_mark(data)
        end = len(data) if final else self._whole_length(data)
        text = data[:end].decode(self._current, self.errors)
        self._pending = data[end:]
        return text

    def _may_become_mark(self, data: bytes) -> bool:
        mark = _MARKED[self._name][0][0]
        return len(data) < len(mark) and (mark != BOM_UTF8 or mark.startswith(data))

    def _take_mark(self, data: bytes) -> bytes:
        """Chooses the byte order, and returns what follows the mark. Only UTF-8 can do without one."""
        for mark, name in _MARKED[self._name]:
            if data.startswith(mark):
                self._current = name
                return data[len(mark) :]
        mark, name = _MARKED[self._name][0]
        if mark != BOM_UTF8 and len(data) >= len(mark):
            raise UnicodeDecodeError(self._name, data, 0, len(mark), "Stream does not start with BOM")
        self._current = name
        return data

    def _whole_length(self, data: bytes) -> int:
        """Where an unfinished last character starts, or else the end."""
        if not self._current.startswith("utf"):
            return self._whole_length_by_trial(data)
        unit = {"utf-16": 2, "utf-32": 4}.get(self._current[:6], 1)
        for start in range(max(len(data) - 3, 0), len(data)):
            if start % unit == 0:
                try:
                    data[start:].decode(self._current)
                except UnicodeDecodeError as error:
                    if error.start == 0 and error.reason in _CUT_SHORT:
                        return start
        return len(data)

    def _whole_length_by_trial(self, data: bytes) -> int:
        """In a multi-byte codec, only what comes before a byte tells whether it starts a character."""
        shown = data.decode(self._current, "replace")
        for length in range(len(data) - 1, max(len(data) - 4, -1), -1) if shown.endswith("\ufffd") else ():
            if data[length] > 0x7F and data[:length].decode(self._current, "replace") == shown[:-1]:
                try:
                    data[length:].decode(self._current)
                except UnicodeDecodeError as error:
                    if error.start == 0 and error.reason in _CUT_SHORT:
                        return length
        return len(data)


class CodecInfo:
    """A codec's own name, and its functions."""

    def __init__(self, name: str) -> None:
        self.name = name

    def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        return encode(input, self.name, errors), len(input)

    def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        return decode(input, self.name, errors), len(input)

    def incrementalencoder(self, errors: str = "strict") -> _Encoder:
        return _Encoder(self.name, errors)

    def incrementaldecoder(self, errors: str = "strict") -> _Decoder:
        return _Decoder(self.name, errors)

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, CodecInfo) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<codecs.CodecInfo object for encoding {self.name} at {id(self):#x}>"


def lookup(encoding: str, /) -> CodecInfo:
    """The codec of that name or alias."""
    return CodecInfo(_canonical_name(encoding))


def getencoder(encoding: str) -> Converter:
    return lookup(encoding).encode


def getdecoder(encoding: str) -> Converter:
    return lookup(encoding).decode


def getincrementalencoder(encoding: str) -> Callable[..., _Encoder]:
    return lookup(encoding).incrementalencoder


def getincrementaldecoder(encoding: str) -> Callable[..., _Decoder]:
    return lookup(encoding).incrementaldecoder


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict") -> Iterator[bytes]:
    """Encodes the pieces of one text as they come."""
    encoder = lookup(encoding).incrementalencoder(errors)
    for piece in iterator:
        if data := encoder.encode(piece):
            yield data
    if data := encoder.encode("", final=True):
        yield data


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict") -> Iterator[str]:
    """Decodes the pieces of one text as they come."""
    decoder = lookup(encoding).incrementaldecoder(errors)
    for piece in iterator:
        if text := decoder.decode(piece):
            yield text
    if text := decoder.decode(b"", final=True):
        yield text


def register(search_function: object, /) -> None:
    _unsupported("codecs cannot be registered")


def register_error(errors: str, handler: object, /) -> None:
    _unsupported("error handlers cannot be registered; catch UnicodeError instead")
