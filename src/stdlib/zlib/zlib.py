"""Deflate, with the wrappers of zlib and gzip around it."""

from binascii import crc32
from operator import index

import _sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    def _adler32(data: Any, value: int, /) -> int: ...
    def _bytes(data: Any, /) -> bytes: ...
    def _deflater(level: int, window_bits: int, dictionary: bytes, /) -> Any: ...
    def _deflate(deflater: Any, data: bytes, flush: int, /) -> bytes | None: ...
    def _inflater(dictionary: bytes, /) -> Any: ...
    def _inflate(inflater: Any, data: Any, start: int, most: int | None, /) -> tuple[bytes, int, bool] | None: ...


__all__ = [
    "DEFLATED", "DEF_BUF_SIZE", "DEF_MEM_LEVEL", "MAX_WBITS", "ZLIB_RUNTIME_VERSION", "ZLIB_VERSION",
    "Z_BEST_COMPRESSION", "Z_BEST_SPEED", "Z_BLOCK", "Z_DEFAULT_COMPRESSION", "Z_DEFAULT_STRATEGY", "Z_FILTERED",
    "Z_FINISH", "Z_FIXED", "Z_FULL_FLUSH", "Z_HUFFMAN_ONLY", "Z_NO_COMPRESSION", "Z_NO_FLUSH", "Z_PARTIAL_FLUSH",
    "Z_RLE", "Z_SYNC_FLUSH", "Z_TREES", "adler32", "compress", "compressobj", "crc32", "decompress", "decompressobj",
    "error",
]  # fmt: skip

# That of the zlib in `libz-sys`.
ZLIB_VERSION = ZLIB_RUNTIME_VERSION = "1.4"
DEFLATED, DEF_BUF_SIZE, DEF_MEM_LEVEL, MAX_WBITS = 8, 16384, 8, 15
Z_DEFAULT_COMPRESSION, Z_NO_COMPRESSION, Z_BEST_SPEED, Z_BEST_COMPRESSION = -1, 0, 1, 9
Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED = range(5)
Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES = range(7)

_HAS_DICTIONARY = 0x20
# A stream's native state cannot be saved or copied. So it keeps up to this much input, from which to make that anew.
_MOST_KEPT = 4 << 20


class error(Exception):
    pass


def adler32(data: Any, value: int = 1, /) -> int:
    return _adler32(data, index(value) & 0xFFFFFFFF)


def _state_is_lost() -> Any:
    _sandbox.unsupported("compression", "a stream that has taken over 4 MiB cannot go on after a copy or a checkpoint")


def _twin(stream: Any) -> Any:
    """A copy without the native state."""
    made = object.__new__(type(stream))
    for name, value in _sandbox.instance_state(stream).items():
        if name not in ("deflater", "inflater"):
            setattr(made, name, value.copy() if isinstance(value, (list, bytearray, _Sum)) else value)
    return made


class _Sum:
    """The checksum and the size that end a stream in one of the wrappers: "raw", "zlib" or "gzip"."""

    def __init__(self, wrapper: str) -> None:
        self.wrapper, self.value, self.size = wrapper, int(wrapper == "zlib"), 0

    def add(self, data: bytes) -> None:
        if self.wrapper != "raw":
            self.value = (adler32 if self.wrapper == "zlib" else crc32)(data, self.value)
        self.size += len(data)

    def copy(self) -> Any:
        return _twin(self)

    def trailer(self) -> bytes:
        if self.wrapper == "gzip":
            return self.value.to_bytes(4, "little") + (self.size & 0xFFFFFFFF).to_bytes(4, "little")
        return self.value.to_bytes(4) if self.wrapper == "zlib" else b""


class _Compress:
    deflater: Any = None

    def __init__(self, level: int, wbits: int, dictionary: bytes | None) -> None:
        self.level, self.bits, self.dictionary = 6 if level == -1 else level, max(abs(wbits) % 16, 9), dictionary or b""
        self.sum = _Sum("raw" if wbits < 0 else "gzip" if wbits > MAX_WBITS else "zlib")
        self.header = self._header()
        self.taken: list[tuple[bytes, int]] | None = []
        self.has_ended = False

    def _header(self) -> bytes:
        if self.sum.wrapper == "gzip":
            return b"\x1f\x8b\x08\0\0\0\0\0" + bytes([2 if self.level == 9 else 4 if self.level < 2 else 0, 3])
        effort = (self.level >= 2) + (self.level >= 6) + (self.level >= 7)
        word = (self.bits - 8) << 12 | DEFLATED << 8 | effort << 6 | _HAS_DICTIONARY * bool(self.dictionary)
        named = adler32(self.dictionary).to_bytes(4) if self.dictionary else b""
        return b"" if self.sum.wrapper == "raw" else (word + 31 - word % 31).to_bytes(2) + named

    def _deflated(self, data: bytes, flush: int) -> bytes:
        while self.deflater is None or (out := _deflate(self.deflater, data, flush)) is None:
            deflater = _deflater(self.level, self.bits, self.dictionary)
            for earlier in _state_is_lost() if self.taken is None else self.taken:
                _deflate(deflater, *earlier)
            self.deflater = deflater
        return out

    def _add(self, data: bytes, flush: int, doing: str) -> bytes:
        if self.has_ended or not 0 <= flush <= Z_BLOCK:
            raise error(f"Error -2 while {doing}: inconsistent stream state")
        out, self.header = self.header + self._deflated(data, flush), b""
        self.sum.add(data)
        if flush == Z_FINISH:
            self.has_ended, self.taken, self.deflater = True, None, None
            return out + self.sum.trailer()
        if self.taken is not None and self.sum.size + 64 * len(self.taken) <= _MOST_KEPT:
            self.taken.append((data, flush))
        else:
            self.taken = None
        return out

    def compress(self, data: Any, /) -> bytes:
        return self._add(_bytes(data), Z_NO_FLUSH, "compressing data")

    def flush(self, mode: int = Z_FINISH, /) -> bytes:
        if (mode := index(mode)) == Z_BLOCK:
            _sandbox.unsupported("compression", "Z_BLOCK is not available; use Z_SYNC_FLUSH")
        return b"" if mode == Z_NO_FLUSH else self._add(b"", mode, "flushing")

    def copy(self) -> Any:
        if self.has_ended:
            raise ValueError("Inconsistent stream state")
        return _state_is_lost() if self.taken is None else _twin(self)

    __copy__ = copy

    def __deepcopy__(self, memo: object, /) -> Any:
        return self.copy()


def _are_valid(level: int, wbits: int) -> bool:
    return -1 <= index(level) <= 9 and (8 <= index(wbits) <= 15 or -15 <= wbits <= -9 or 25 <= wbits <= 31)


def compressobj(
    level: int = -1, method: int = DEFLATED, wbits: int = 15, memLevel: int = 8, strategy: int = 0, zdict: Any = None
) -> _Compress:
    if not _are_valid(level, wbits) or method != DEFLATED or not 1 <= memLevel <= 9 or not 0 <= strategy <= Z_FIXED:
        raise ValueError("Invalid initialization option")
    if (memLevel, strategy) != (DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY):
        _sandbox.unsupported("compression", "only the default memLevel and strategy are available")
    if zdict is not None and wbits > MAX_WBITS:
        raise ValueError("Invalid dictionary")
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
    inflater: Any = None

    def __init__(self, wbits: int, dictionary: bytes) -> None:
        self.wbits, self.dictionary = wbits, dictionary
        self.unused_data = self.unconsumed_tail = b""
        self.eof = False
        # What there is so far of the header or of the trailer.
        self.pending = b""
        self.sum: Any = None
        self.taken: bytearray | None = bytearray()
        self.is_at_trailer = False

    def _header_length(self, data: bytes) -> int | None:
        if self.wbits < 0:
            return 0
        if len(data) < 2:
            return None
        if self.wbits > MAX_WBITS and data.startswith(b"\x1f\x8b"):
            if data[2:3] not in (b"", b"\x08"):
                _fail("unknown compression method")
            if len(data) > 3 and data[3] & 0xE0:
                _fail("unknown header flags set")
            end = _gzip_header_length(data)
            if end and data[3] & 2 and crc32(data[: end - 2]) & 0xFFFF != int.from_bytes(data[end - 2 : end], "little"):
                _fail("header crc mismatch")
            return end
        if MAX_WBITS < self.wbits < 32 or int.from_bytes(data[:2]) % 31:
            _fail("incorrect header check")
        if data[0] & 15 != DEFLATED:
            _fail("unknown compression method")
        if (data[0] >> 4) + 8 > (self.wbits % 16 or MAX_WBITS):
            _fail("invalid window size")
        if not data[1] & _HAS_DICTIONARY:
            return 2
        if len(data) >= 6 and not self.dictionary:
            _fail("", 2)
        if len(data) >= 6 and data[2:6] != adler32(self.dictionary).to_bytes(4):
            raise error("Error -3 while setting zdict: invalid input data")
        return 6 if len(data) >= 6 else None

    def _begin(self, header: bytes) -> None:
        self.sum = _Sum("raw" if self.wbits < 0 else "gzip" if header.startswith(b"\x1f\x8b") else "zlib")
        if self.sum.wrapper == "gzip" or self.sum.wrapper == "zlib" and len(header) == 2:
            self.dictionary = b""

    def _catch_up(self) -> bytes:
        """Makes the native state. Gives what that has yet to read of the input so far."""
        taken = _state_is_lost() if self.taken is None else self.taken
        inflater, at, left = _inflater(self.dictionary), 0, self.sum.size
        while left:
            out, at, _ = _inflate(inflater, taken, at, min(left, 1 << 20)) or (b"", 0, False)
            left -= len(out) or _fail("invalid deflate data")
        rest, self.taken, self.inflater = bytes(taken[at:]), taken[:at], inflater
        return rest

    def decompress(self, data: Any, /, max_length: int = 0) -> bytes:
        if (max_length := index(max_length)) < 0:
            raise ValueError("max_length must be non-negative")
        data, out, at = self.pending + _bytes(data), b"", 0
        self.pending = self.unconsumed_tail = b""
        if self.sum is None:
            if (length := self._header_length(data)) is None:
                self.pending = data
                return b""
            self._begin(data[:length])
            at = length
        if not self.is_at_trailer:
            if self.inflater is None and (rest := self._catch_up()):
                data = rest + data
            start = at
            out, at, has_ended = _inflate(self.inflater, data, at, max_length or None) or _fail("invalid deflate data")
            self.sum.add(out)
            if has_ended or self.taken is None or len(self.taken) + at > _MOST_KEPT:
                self.taken = None
            else:
                self.taken += data[start:at]
            if not has_ended:
                self.unconsumed_tail = data[at:]
                return out
            self.inflater, self.is_at_trailer = None, True
        self._end(data[at:])
        return out

    def _end(self, rest: bytes) -> None:
        trailer = b"" if self.eof else self.sum.trailer()
        if 4 <= len(rest) < len(trailer) and not rest.startswith(trailer[:4]):
            _fail("incorrect data check")
        if len(rest) < len(trailer):
            self.pending = rest
        elif rest.startswith(trailer):
            self.eof = True
            self.unused_data += rest[len(trailer) :]
        else:
            _fail("incorrect length check" if rest.startswith(trailer[:4]) else "incorrect data check")

    def flush(self, length: int = DEF_BUF_SIZE, /) -> bytes:
        if index(length) <= 0:
            raise ValueError("length must be greater than zero")
        return self.decompress(self.unconsumed_tail)

    def copy(self) -> Any:
        return _state_is_lost() if self.taken is None and not self.is_at_trailer else _twin(self)

    __copy__ = copy

    def __deepcopy__(self, memo: object, /) -> Any:
        return self.copy()


def _can_read(wbits: int) -> bool:
    return -15 <= index(wbits) <= 47 and (wbits in (0, 16, 32) or abs(wbits) % 16 >= 8)


def decompressobj(wbits: int = MAX_WBITS, zdict: Any = b"") -> _Decompress:
    if not _can_read(wbits):
        raise ValueError("Invalid initialization option")
    return _Decompress(wbits, _bytes(zdict))


def decompress(data: Any, /, wbits: int = MAX_WBITS, bufsize: int = DEF_BUF_SIZE) -> bytes:
    if index(bufsize) < 0:
        raise ValueError("bufsize must be non-negative")
    if not _can_read(wbits):
        raise error("Error -2 while preparing to decompress data: inconsistent stream state")
    stream = _Decompress(wbits, b"")
    out = stream.decompress(data)
    if not stream.eof:
        _fail("incomplete or truncated stream", -5)
    return out
