"""The members of an archive, as streams."""

import io
import zlib
from zlib import _bytes  # type: ignore[attr-defined]

from _unpacking import CHUNK, Unpacker
from _zip_directory import descriptor, local_header
from _zip_entries import HAS_DESCRIPTOR, METHODS, ZIP_DEFLATED, BadZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ALL_BITS = 0xFFFFFFFF
_SALT_BYTES = 12
_LEAST_READ = 4096


def _crc_step(value: int, byte: int) -> int:
    return zlib.crc32(bytes([byte]), value ^ _ALL_BITS) ^ _ALL_BITS


def _mix(keys: list[int], byte: int) -> None:
    """The traditional cipher of ZIP has three keys, which each plain byte changes."""
    keys[0] = _crc_step(keys[0], byte)
    keys[1] = ((keys[1] + (keys[0] & 0xFF)) * 134775813 + 1) & _ALL_BITS
    keys[2] = _crc_step(keys[2], keys[1] >> 24)


def _deciphered(keys: list[int], data: bytes) -> bytes:
    plain = bytearray()
    for byte in data:
        key = keys[2] & 0xFFFF | 2
        plain.append(byte ^ (key * (key ^ 1) >> 8) & 0xFF)
        _mix(keys, plain[-1])
    return bytes(plain)


class Content(Unpacker):
    """It gives no more than the directory has promised. Others may move the file between its reads."""

    def __init__(self, file: Any, start: int, info: Any, password: bytes | None) -> None:
        self.file, self.start, self.info, self.password, self.position = file, start, info, password, 0
        self._rewind()

    def _rewind(self) -> None:
        info = self.info
        self.fetched, self.checksum, self.has_ended = 0, 0, False
        self.stream: Any = zlib.decompressobj(-zlib.MAX_WBITS) if info.compress_type == ZIP_DEFLATED else None
        self.keys = [0x12345678, 0x23456789, 0x34567890] if self.password else []
        for byte in self.password or b"":
            _mix(self.keys, byte)
        if self.keys:
            hour, minute = info.date_time[3:5]
            check = hour << 3 | minute >> 3 if info.flag_bits & HAS_DESCRIPTOR else info.CRC >> 24
            if self._fetch(_SALT_BYTES)[_SALT_BYTES - 1 :] != bytes([check]):
                raise RuntimeError(f"Bad password for file {info.orig_filename!r}")

    def _fetch(self, size: int) -> bytes:
        if not (size := min(size, self.info.compress_size - self.fetched)):
            return b""
        self.file.seek(self.start + self.fetched)
        data: bytes = self.file.read(size)
        if not data:
            raise EOFError
        self.fetched += len(data)
        return _deciphered(self.keys, data) if self.keys else data

    def _inflated(self, size: int) -> bytes:
        while True:
            packed = self.stream.unconsumed_tail or self._fetch(min(max(size, _LEAST_READ), CHUNK))
            data: bytes = self.stream.decompress(packed, size)
            if data or not packed or self.stream.eof:
                return data

    def _unpack(self, size: int) -> bytes:
        if self.has_ended:
            return b""
        left = self.info.file_size - self.position
        data = b"" if not left else (self._fetch if self.stream is None else self._inflated)(min(size, left))
        self.checksum = zlib.crc32(data, self.checksum)
        if len(data) in (0, left):
            self.has_ended, self.stream = True, None
            if self.checksum != self.info.CRC:
                raise BadZipFile(f"Bad CRC-32 for file {self.info.filename!r}")
        return data


class ZipExtFile(io.BufferedReader):
    """It keeps the archive's file open until it is closed itself."""

    mode = "rb"
    raw: Any

    def __init__(self, archive: Any, content: Content) -> None:
        super().__init__(content)
        self._archive = archive
        archive._users += 1

    @property
    def name(self) -> Any:
        return self.raw.info.filename

    def fileno(self) -> int:
        raise io.UnsupportedOperation("fileno")

    def _check_open(self, doing: str) -> None:
        if self.closed:
            raise ValueError("seek on closed file." if doing == "seek of" else "read from closed file.")

    def readable(self) -> bool:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        return True

    def seekable(self) -> bool:
        return self.readable()

    def tell(self) -> int:
        if self.closed:
            raise ValueError("tell on closed file.")
        return super().tell()

    def close(self) -> None:
        if not self.closed:
            super().close()
            self.raw.stream = None
            self._archive._let_go(self.raw.file)

    def __repr__(self) -> str:
        method = self.raw.info.compress_type
        details = f"name={self.name!r}" + f" compress_type={METHODS[method]}" * bool(method)
        return f"<zipfile.ZipExtFile {'[closed]' if self.closed else details}>"


class MemberWriter(io.BufferedIOBase):
    """The member is in the archive's list once this has been closed."""

    mode = "wb"

    def __init__(self, archive: Any, info: Any, limit: int | None) -> None:
        """With a `limit`, the header has no room for larger sizes."""
        self.archive, self.info, self.limit, self.name = archive, info, limit, info.filename
        level = -1 if info.compress_level is None else info.compress_level
        is_deflated = info.compress_type == ZIP_DEFLATED
        self.stream: Any = zlib.compressobj(level, zlib.DEFLATED, -zlib.MAX_WBITS) if is_deflated else None
        info.CRC = info.compress_size = 0
        archive._append(local_header(info, limit is None))
        info.file_size, archive._is_writing = 0, True

    def writable(self) -> bool:
        return True

    def _put(self, packed: bytes) -> None:
        if packed:
            self.archive._append(packed)
            self.info.compress_size += len(packed)

    def write(self, data: Any, /) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        info, data = self.info, _bytes(data)
        self._put(data if self.stream is None else self.stream.compress(data))
        info.CRC, info.file_size = zlib.crc32(data, info.CRC), info.file_size + len(data)
        return len(data)

    def close(self) -> None:
        if self.closed:
            return
        archive, info = self.archive, self.info
        try:
            super().close()
            self._put(b"" if self.stream is None else self.stream.flush())
            if self.limit is not None and max(info.file_size, info.compress_size) > self.limit:
                raise RuntimeError("File size too large, try using force_zip64")
            if info.flag_bits & HAS_DESCRIPTOR:
                archive._append(descriptor(info, self.limit is None))
            else:
                archive.fp.seek(info.header_offset)
                archive.fp.write(local_header(info, self.limit is None))
                archive.fp.seek(archive.start_dir)
            archive._list(info)
        except BaseException:
            archive._give_up(info)
            raise
        finally:
            archive._is_writing = False

    def __del__(self) -> None:
        if not getattr(self.archive.fp, "closed", self.archive.fp is None):
            self.close()
