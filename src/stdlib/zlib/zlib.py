"""Deflate, with the wrappers of zlib and gzip around it."""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    def _adler32(data: Any, value: int, /) -> int: ...
    def _deflate(
        pieces: list[Any], flushes: list[int], level: int, window_bits: int, dictionary: bytes, /
    ) -> bytes: ...
    def _inflater() -> Any: ...
    def _inflate(inflater: Any, data: Any, start: int, most: int | None, /) -> tuple[bytes, int, bool] | None: ...


__all__ = [
    "DEFLATED", "DEF_BUF_SIZE", "DEF_MEM_LEVEL", "MAX_WBITS", "Z_BEST_COMPRESSION", "Z_BEST_SPEED",
    "Z_DEFAULT_COMPRESSION", "Z_DEFAULT_STRATEGY", "Z_FINISH", "Z_FULL_FLUSH", "Z_NO_COMPRESSION", "Z_NO_FLUSH",
    "Z_PARTIAL_FLUSH", "Z_SYNC_FLUSH", "adler32", "compress", "compressobj", "crc32", "decompress", "decompressobj",
    "error",
]  # fmt: skip

DEFLATED, DEF_BUF_SIZE, DEF_MEM_LEVEL, MAX_WBITS, Z_DEFAULT_STRATEGY = 8, 16384, 8, 15, 0
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH = range(5)

_WINDOW_BYTES = 1 << MAX_WBITS
_HAS_DICTIONARY = 0x20


class error(Exception):
    pass


def adler32(data: Any, value: int = 1, /) -> int:
    return _adler32(_bytes(data), value & 0xFFFFFFFF)


def _bytes(data: Any) -> bytes:
    if not isinstance(data, (bytes, bytearray, memoryview)):
        raise TypeError(f"a bytes-like object is required, not {type(data).__name__!r}")
    return bytes(data)


class _Sum:
    """The checksum and the size that end a stream in one of the wrappers: "raw", "zlib" or "gzip"."""

    def __init__(self, wrapper: str) -> None:
        self.wrapper, self.value, self.size = wrapper, int(wrapper == "zlib"), 0

    def add(self, data: bytes) -> None:
        if self.wrapper != "raw":
            self.value = (adler32 if self.wrapper == "zlib" else crc32)(data, self.value)
            self.size += len(data)

    def trailer(self) -> bytes:
        if self.wrapper == "gzip":
            return self.value.to_bytes(4, "little") + (self.size & 0xFFFFFFFF).to_bytes(4, "little")
        return self.value.to_bytes(4) if self.wrapper == "zlib" else b""


class _Compress:
    """It keeps what it is given, and compresses all of that anew at each flush."""

    def __init__(self, level: int, wbits: int, dictionary: bytes | None) -> None:
        self.level, self.bits, self.dictionary = 6 if level == -1 else level, max(abs(wbits) % 16, 9), dictionary or b""
        self.sum = _Sum("raw" if wbits < 0 else "gzip" if wbits > MAX_WBITS else "zlib")
        self.header = self._header()
        self.pieces: list[bytes] = []
        self.flushes: list[int] = []
        self.given = 0

    def _header(self) -> bytes:
        if self.sum.wrapper == "gzip":
            return b"\x1f\x8b\x08\0\0\0\0\0" + bytes([2 if self.level == 9 else 4 if self.level < 2 else 0, 3])
        effort = (self.level >= 2) + (self.level >= 6) + (self.level >= 7)
        word = (self.bits - 8) << 12 | DEFLATED << 8 | effort << 6 | _HAS_DICTIONARY * bool(self.dictionary)
        named = adler32(self.dictionary).to_bytes(4) if self.dictionary else b""
        return b"" if self.sum.wrapper == "raw" else (word + 31 - word % 31).to_bytes(2) + named

    def _add(self, data: bytes, flush: int, doing: str) -> bytes:
        if self.flushes[-1:] == [Z_FINISH]:
            raise error(f"Error -2 while {doing}: inconsistent stream state")
        self.pieces.append(data)
        self.flushes.append(flush)
        self.sum.add(data)
        out, self.header = self.header, b""
        if flush != Z_NO_FLUSH:
            whole = _deflate(self.pieces, self.flushes, self.level, self.bits, self.dictionary)
            out, self.given = out + whole[self.given :], len(whole)
        if flush in (Z_FULL_FLUSH, Z_FINISH):
            # Nothing later refers to what came before.
            self.pieces, self.flushes, self.given, self.dictionary = [b""], [Z_FINISH * (flush == Z_FINISH)], 0, b""
        return out + self.sum.trailer() if flush == Z_FINISH else out

    def compress(self, data: Any, /) -> bytes:
        return self._add(_bytes(data), Z_NO_FLUSH, "compressing data")

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        return b"" if mode == Z_NO_FLUSH else self._add(b"", mode, "flushing")

    def copy(self) -> Any:
        from copy import deepcopy

        return deepcopy(self)


def _are_valid(level: int, wbits: int) -> bool:
    return -1 <= level <= 9 and (8 <= wbits <= 15 or -15 <= wbits <= -9 or 25 <= wbits <= 31)


def compressobj(
    level: int = -1, method: int = DEFLATED, wbits: int = 15, memLevel: int = 8, strategy: int = 0, zdict: Any = None
) -> _Compress:
    if not _are_valid(level, wbits) or method != DEFLATED:
        raise ValueError("Invalid initialization option")
    if (memLevel, strategy) != (DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY):
        from _sandbox import unsupported

        unsupported("compression", "only the default memLevel and strategy are available")
    return _Compress(level, wbits, None if zdict is None else _bytes(zdict))


def compress(data: Any, /, level: int = -1, wbits: int = MAX_WBITS) -> bytes:
    data = _bytes(data)
    if not _are_valid(level, wbits):
        raise error("Bad compression level")
    return _Compress(level, wbits, None)._add(data, Z_FINISH, "compressing data")


def _fail(reason: str, code: int = -3) -> NoReturn:
    raise error(f"Error {code} while decompressing data: {reason}".rstrip(": "))


def _gzip_header_length(data: bytes) -> int | None:
    """None if it is not all there."""
    if len(data) < 10:
        return None
    flags, end = data[3], 10
    if flags & 4:
        end += 2 + int.from_bytes(data[10:12], "little")
    for has_text in (flags & 8, flags & 16):
        end = (data.find(b"\0", end) + 1 or len(data) + 1) if has_text else end
    end += flags & 2
    return end if end <= len(data) else None


class _Decompress:
    def __init__(self, wbits: int, dictionary: bytes) -> None:
        self.wbits, self.dictionary = wbits, dictionary
        self.unused_data = self.unconsumed_tail = b""
        self.eof = False
        # What there is so far of the header or of the trailer.
        self.pending = b""
        self.sum: Any = None
        self.inflater: Any = None

    def _header_length(self, data: bytes) -> int | None:
        if self.wbits < 0:
            return 0
        if len(data) < 2:
            return None
        if self.wbits > MAX_WBITS and data.startswith(b"\x1f\x8b"):
            if data[2:3] not in (b"", b"\x08"):
                _fail("unknown compression method")
            return _gzip_header_length(data)
        if MAX_WBITS < self.wbits < 32 or int.from_bytes(data[:2]) % 31:
            _fail("incorrect header check")
        if data[0] & 15 != DEFLATED:
            _fail("unknown compression method")
        if (data[0] >> 4) + 8 > (self.wbits % 16 or MAX_WBITS):
            _fail("invalid window size")
        if not data[1] & _HAS_DICTIONARY:
            return 2
        if len(data) >= 6 and (not self.dictionary or data[2:6] != adler32(self.dictionary).to_bytes(4)):
            _fail("", 2)
        return 6 if len(data) >= 6 else None

    def _begin(self, data: bytes) -> None:
        self.sum = _Sum("raw" if self.wbits < 0 else "gzip" if data.startswith(b"\x1f\x8b") else "zlib")
        self.inflater = _inflater()
        if known := self.dictionary[-_WINDOW_BYTES:]:
            # A stored block puts it in the window.
            sizes = len(known).to_bytes(2, "little") + (len(known) ^ 0xFFFF).to_bytes(2, "little")
            _inflate(self.inflater, b"\0" + sizes + known, 0, None)

    def decompress(self, data: Any, /, max_length: int = 0) -> bytes:
        if max_length < 0:
            raise ValueError("max_length must be non-negative")
        data, out, at = self.pending + _bytes(data), b"", 0
        self.pending = self.unconsumed_tail = b""
        if self.sum is None:
            if (length := self._header_length(data)) is None:
                self.pending = data
                return b""
            self._begin(data)
            at = length
        if self.inflater is not None:
            out, at, has_ended = _inflate(self.inflater, data, at, max_length or None) or _fail("invalid deflate data")
            self.sum.add(out)
            if not has_ended:
                self.unconsumed_tail = data[at:]
                return out
            self.inflater = None
        self._end(data[at:])
        return out

    def _end(self, rest: bytes) -> None:
        trailer = b"" if self.eof else self.sum.trailer()
        if len(rest) < len(trailer):
            self.pending = rest
        elif rest.startswith(trailer):
            self.eof = True
            self.unused_data += rest[len(trailer) :]
        else:
            _fail("incorrect length check" if rest.startswith(trailer[:4]) else "incorrect data check")

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        if length <= 0:
            raise ValueError("length must be greater than zero")
        return self.decompress(self.unconsumed_tail)


def _can_read(wbits: int) -> bool:
    return -15 <= wbits <= 47 and (wbits in (0, 16, 32) or abs(wbits) % 16 >= 8)


def decompressobj(wbits: int = MAX_WBITS, zdict: Any = b"") -> _Decompress:
    if not _can_read(wbits):
        raise ValueError("Invalid initialization option")
    return _Decompress(wbits, _bytes(zdict))


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    if not _can_read(wbits):
        raise error("Error -2 while preparing to decompress data: inconsistent stream state")
    stream = _Decompress(wbits, b"")
    out = stream.decompress(data)
    if not stream.eof:
        _fail("incomplete or truncated stream", -5)
    return out
