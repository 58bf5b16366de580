"""Codecs by name: the text encodings of `str.encode`, and rot13, hex, base64 and zlib."""

from _codec_names import lookup as _canonical_name  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    type Converter = Callable[..., tuple[Any, int]]

_STREAMS = [
    "EncodedFile", "StreamReader", "StreamReaderWriter", "StreamRecoder", "StreamWriter", "open",
]  # fmt: skip
_FUNCTIONS = [
    "ascii_decode", "ascii_encode", "backslashreplace_errors", "escape_decode", "escape_encode", "ignore_errors",
    "latin_1_decode", "latin_1_encode", "lookup_error", "namereplace_errors", "raw_unicode_escape_decode",
    "raw_unicode_escape_encode", "replace_errors", "strict_errors", "unicode_escape_decode", "unicode_escape_encode",
    "utf_16_be_decode", "utf_16_be_encode", "utf_16_decode", "utf_16_encode", "utf_16_le_decode", "utf_16_le_encode",
    "utf_32_be_decode", "utf_32_be_encode", "utf_32_decode", "utf_32_encode", "utf_32_le_decode", "utf_32_le_encode",
    "utf_8_decode", "utf_8_encode", "xmlcharrefreplace_errors",
]  # fmt: skip
__all__ = [
    "BOM", "BOM32_BE", "BOM32_LE", "BOM64_BE", "BOM64_LE", "BOM_BE", "BOM_LE", "BOM_UTF8", "BOM_UTF16", "BOM_UTF16_BE",
    "BOM_UTF16_LE", "BOM_UTF32", "BOM_UTF32_BE", "BOM_UTF32_LE", "Codec", "CodecInfo", "IncrementalDecoder",
    "IncrementalEncoder", "decode", "encode", "getdecoder", "getencoder", "getincrementaldecoder",
    "getincrementalencoder", "getreader", "getwriter", "iterdecode", "iterencode", "lookup", "register",
    "register_error",
]  # fmt: skip
__all__ += _STREAMS + _FUNCTIONS

BOM_UTF8 = b"\xef\xbb\xbf"
BOM = BOM32_LE = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = b"\xff\xfe"
BOM32_BE = BOM_BE = BOM_UTF16_BE = b"\xfe\xff"
BOM64_LE = BOM_UTF32 = BOM_UTF32_LE = b"\xff\xfe\x00\x00"
BOM64_BE = BOM_UTF32_BE = b"\x00\x00\xfe\xff"

# What a codec that starts with a byte order mark goes on as, after each mark. The first is the one that it writes.
_MARKED = {
    "utf-8-sig": ((BOM_UTF8, "utf-8"),),
    "utf-16": ((BOM_UTF16_LE, "utf-16-le"), (BOM_UTF16_BE, "utf-16-be")),
    "utf-32": ((BOM_UTF32_LE, "utf-32-le"), (BOM_UTF32_BE, "utf-32-be")),
}
# The reasons for an error that more data could mend.
_CUT_SHORT = ("unexpected end of data", "truncated data")
_JIS_ASCII = b"\x1b(B"


def __getattr__(name: str) -> object:
    if name in _STREAMS:
        import _codec_streams

        return getattr(_codec_streams, name)
    import _codec_functions

    return getattr(_codec_functions, name)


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
    if not isinstance(obj, (bytes, bytearray, memoryview)) and not hasattr(obj, "__buffer__"):
        raise TypeError(f"a bytes-like object is required, not '{type(obj).__name__}'")
    return str(obj, encoding, errors)


class Codec:
    def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError

    def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError


class IncrementalEncoder:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def encode(self, input: str, final: bool = False) -> Any:
        raise NotImplementedError

    def reset(self) -> None:
        pass

    def getstate(self) -> Any:
        return 0

    def setstate(self, state: Any) -> None:
        pass


class IncrementalDecoder:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def decode(self, input: bytes, final: bool = False) -> str:
        raise NotImplementedError

    def reset(self) -> None:
        pass

    def getstate(self) -> tuple[bytes, int]:
        return b"", 0

    def setstate(self, state: tuple[bytes, int]) -> None:
        pass


class _Encoder(IncrementalEncoder):
    """Encodes text piece by piece, with at most one byte order mark."""

    # For idna, the start of a label. For iso2022_jp, the escape sequence in force.
    _held: Any = None

    def __init__(self, name: str, errors: str = "strict") -> None:
        self._name = self._current = name
        self.errors = errors

    def encode(self, input: str, final: bool = False) -> Any:
        name = self._current
        if name == "idna":
            from _text_codecs import with_plain_dots

            text = (self._held or "") + input
            end = len(text) if final else with_plain_dots(text).rfind(".") + 1
            input, self._held = text[:end], text[end:]
        elif name == "iso2022_jp":
            from _text_codecs import to_jis

            data = to_jis(input, self.errors, self._held or _JIS_ASCII, final)
            self._held = data[data.rfind(b"\x1b") :][:3] if b"\x1b" in data else self._held
            return data
        elif name in _MARKED:
            self._current = _MARKED[name][0][1]
        elif name == "zlib":
            _unsupported("the 'zlib' codec has no incremental encoder; use zlib.compressobj")
        return encode(input, name, self.errors)

    def reset(self) -> None:
        self._current, self._held = self._name, None

    def getstate(self) -> Any:
        if self._name == "iso2022_jp":
            _unsupported("the state of an iso2022_jp encoder is not available")
        return self._held or (0 if self._current not in _MARKED else 1 if self._name == "utf-8-sig" else 2)

    def setstate(self, state: Any) -> None:
        self._current = _MARKED[self._name][0][1] if self._name in _MARKED and not state else self._name
        self._held = state if isinstance(state, str) else None


class _Decoder(IncrementalDecoder):
    """Decodes bytes piece by piece, keeping back a character that is not yet whole."""

    def __init__(self, name: str, errors: str = "strict") -> None:
        if name.endswith("escape") or _is_transform(name):
            _unsupported(f"the '{name}' codec has no incremental decoder")
        self._name = name
        self.errors = errors
        self.reset()

    def reset(self) -> None:
        self._current = self._name
        self._pending = b""

    @property
    def buffer(self) -> bytes:
        return self._pending

    def getstate(self) -> tuple[bytes, int]:
        orders = [name for _, name in _MARKED.get(self._name, ())] + [self._name]
        return self._pending, orders.index(self._current)

    def setstate(self, state: tuple[bytes, int]) -> None:
        orders = [name for _, name in _MARKED.get(self._name, ())] + [self._name]
        self._pending, self._current = state[0], orders[min(state[1], len(orders) - 1)]

    def decode(self, input: bytes, final: bool = False) -> str:
        data = self._pending + input
        if self._current in _MARKED:
            if not final and self._may_become_mark(data):
                self._pending = data
                return ""
            data = self._take_mark(data)
        end, mode = len(data) if final or self._name == "punycode" else self._whole_length(data), b""
        if self._name == "iso2022_jp" and len(data) - end >= len(_JIS_ASCII):
            # The escape sequence is kept for the characters that are still to come.
            mode = data[end : end + len(_JIS_ASCII)]
            # Among pairs of bytes, a control character stands alone.
            paired = data[end + len(mode) :].translate(None, bytes(range(0x20)))
            end = len(data) - (b"$" in mode and len(paired) % 2)
        text = data[:end].decode(self._current, self.errors)
        self._pending = mode + data[end:]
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
            from _codec_pieces import whole_length

            return whole_length(data, self._current)
        if self._current == "utf-8" and data[-2:-1] == b"\xed" and 0xA0 <= data[-1] < 0xC0:
            # It may be a surrogate that the handler lets through.
            return len(data) - 2
        unit = {"utf-16": 2, "utf-32": 4}.get(self._current[:6], 1)
        for start in range(max(len(data) - 3, 0), len(data)):
            if start % unit == 0:
                try:
                    data[start:].decode(self._current)
                except UnicodeDecodeError as error:
                    if error.start == 0 and error.reason in _CUT_SHORT:
                        return start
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

    def streamreader(self, stream: Any, errors: str = "strict") -> Any:
        from _codec_streams import DecodingReader

        return DecodingReader(stream, _Decoder(self.name, errors))

    def streamwriter(self, stream: Any, errors: str = "strict") -> Any:
        from _codec_streams import EncodingWriter

        return EncodingWriter(stream, _Encoder(self.name, errors))

    def __getitem__(self, position: Any) -> Any:
        return (self.encode, self.decode, self.streamreader, self.streamwriter)[position]

    def __len__(self) -> int:
        return 4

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


def getreader(encoding: str) -> Callable[..., Any]:
    return lookup(encoding).streamreader


def getwriter(encoding: str) -> Callable[..., Any]:
    return lookup(encoding).streamwriter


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
