"""Files and bytes in the gzip format."""

import io
import zlib
from zlib import _bytes, _gzip_header_length  # type: ignore[attr-defined]

from _unpacking import CHUNK, Unpacker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BadGzipFile", "GzipFile", "READ", "WRITE", "compress", "decompress", "open"]

READ, WRITE = "rb", "wb"

_LEAST_READ = 4096
_BAD_SUM = "CRC check failed"
_CUT_SHORT = "Compressed file ended before the end-of-stream marker was reached"


class BadGzipFile(OSError):
    pass


class _Members(Unpacker):
    """The content of one member after another."""

    def __init__(self, source: Any) -> None:
        self.source, self.unread, self.position, self.checksum, self.size = source, b"", 0, 0, 0
        self.mtime: int | None = None
        self.stream: Any = None

    def _rewind(self) -> None:
        self.source.seek(0)
        self.unread, self.stream = b"", None

    def _has(self, count: int, step: int = _LEAST_READ) -> bool:
        while len(self.unread) < count and (more := self.source.read(step)):
            self.unread += more
        return len(self.unread) >= count

    def _begin_member(self) -> bool:
        if not self._has(1):
            return False
        self._has(10)
        if not self.unread.startswith(b"\x1f\x8b"):
            raise BadGzipFile(f"Not a gzipped file ({self.unread[:2]!r})")
        while (length := _gzip_header_length(self.unread)) is None:
            if not self._has(len(self.unread) + 1):
                raise EOFError(_CUT_SHORT)
        if self.unread[2] != zlib.DEFLATED:
            raise BadGzipFile("Unknown compression method")
        self.mtime, self.unread = int.from_bytes(self.unread[4:8], "little"), self.unread[length:]
        self.stream, self.checksum, self.size = zlib.decompressobj(-zlib.MAX_WBITS), 0, 0
        return True

    def _end_member(self) -> None:
        self.unread, self.stream = self.stream.unused_data, None
        if not self._has(8):
            raise EOFError(_CUT_SHORT)
        if (stated := int.from_bytes(self.unread[:4], "little")) != self.checksum:
            raise BadGzipFile(f"{_BAD_SUM} {stated:#x} != {self.checksum:#x}")
        if int.from_bytes(self.unread[4:8], "little") != self.size & 0xFFFFFFFF:
            raise BadGzipFile("Incorrect length of data produced")
        self.unread = self.unread[8:]
        while self._has(1) and self.unread[0] == 0:
            self.unread = self.unread.lstrip(b"\0")

    def _unpack(self, size: int) -> bytes:
        while True:
            if self.stream is not None and self.stream.eof:
                self._end_member()
            if self.stream is None and not self._begin_member():
                return b""
            has_input = self._has(1, min(max(size, _LEAST_READ), CHUNK))
            data: bytes = self.stream.decompress(self.unread, size)
            self.unread, self.checksum = self.stream.unconsumed_tail, zlib.crc32(data, self.checksum)
            self.size += len(data)
            if data:
                return data
            if not has_input and not self.stream.eof:
                raise EOFError(_CUT_SHORT)


def _header(name: str, level: int, mtime: float | None) -> bytes:
    if mtime is None:
        import time

        mtime = time.time()
    name = name.rpartition("/")[2].removesuffix(".gz")
    written = name.encode("latin-1") + b"\0" if name and max(name) <= "\xff" else b""
    effort = {9: 2, 1: 4}.get(level, 0)
    moment = int(mtime) if 0 <= mtime < 1 << 32 else 0
    return bytes([0x1F, 0x8B, 8, 8 * bool(written), *moment.to_bytes(4, "little"), effort, 255]) + written


class GzipFile(io.BufferedIOBase):
    fileobj: Any = None

    def __init__(
        self,
        filename: Any = None,
        mode: str | None = None,
        compresslevel: int = 9,
        fileobj: Any = None,
        mtime: Any = None,
    ) -> None:
        given = mode or getattr(fileobj, "mode", "rb")
        if "t" in given or given[:1] not in ("r", "w", "a", "x"):
            raise ValueError(f"Invalid mode: {given!r}")
        self.mode, self.owns_file = "rb" if given[0] == "r" else "wb", fileobj is None
        if fileobj is None:
            from _file_objects import open

            fileobj = open(filename, given.replace("b", "") + "b")
        name = getattr(fileobj, "name", "") if filename is None else filename
        self.name = name.__fspath__() if hasattr(name, "__fspath__") else name if isinstance(name, (str, bytes)) else ""
        self.reader: Any = io.BufferedReader(_Members(fileobj)) if self.mode == "rb" else None
        self.writer: Any = None if self.reader else zlib.compressobj(compresslevel, zlib.DEFLATED, -zlib.MAX_WBITS)
        self.fileobj, self.crc, self.size = fileobj, 0, 0
        if self.writer:
            name = self.name if isinstance(self.name, str) else self.name.decode("latin-1")
            fileobj.write(_header(name, compresslevel, mtime))

    def _open_for(self, stream: Any, deed: str) -> Any:
        if self.closed:
            raise ValueError("write() on closed GzipFile object" if deed == "write" else "I/O operation on closed file")
        if stream is None:
            raise OSError(9, f"{deed}() on {'read' if self.reader else 'write'}-only GzipFile object")
        return stream

    @property
    def closed(self) -> bool:
        return self.fileobj is None

    @property
    def mtime(self) -> Any:
        return self.reader.raw.mtime

    def read(self, size: int | None = -1) -> Any:
        return self._open_for(self.reader, "read").read(size)

    def read1(self, size: int = -1) -> Any:
        return self._open_for(self.reader, "read1").read1(size)

    def readline(self, size: int | None = -1) -> Any:
        return self._open_for(self.reader, "read").readline(size)

    def peek(self, n: int) -> Any:
        return self._open_for(self.reader, "peek").peek(n)

    def write(self, data: Any, /) -> int:
        writer, data = self._open_for(self.writer, "write"), _bytes(data)
        if packed := writer.compress(data):
            self.fileobj.write(packed)
        self.crc, self.size = zlib.crc32(data, self.crc), self.size + len(data)
        return len(data)

    def flush(self, zlib_mode: int = zlib.Z_SYNC_FLUSH) -> None:
        if self._open_for(self, "flush").writer:
            self.fileobj.write(self.writer.flush(zlib_mode))
            self.fileobj.flush()

    def close(self) -> None:
        file, self.fileobj = self.fileobj, None
        if file is None:
            return
        try:
            if self.writer:
                sizes = self.crc.to_bytes(4, "little") + (self.size & 0xFFFFFFFF).to_bytes(4, "little")
                file.write(self.writer.flush() + sizes)
            else:
                self.reader.raw.unread, self.reader.raw.stream = b"", None
        finally:
            if self.owns_file:
                file.close()

    def __del__(self) -> None:
        """Without its end, a file that is abandoned could not be read."""
        if not getattr(self.fileobj, "closed", False):
            self.close()

    def fileno(self) -> Any:
        return self.fileobj.fileno()

    def seek(self, offset: int, whence: int = 0) -> Any:
        if self.reader:
            return self._open_for(self.reader, "seek").seek(offset, whence)
        self._open_for(self, "seek")
        if whence == io.SEEK_END:
            raise ValueError("Seek from end not supported")
        if (distance := offset - self.size * (whence == io.SEEK_SET)) < 0:
            raise OSError("Negative seek in write mode")
        return self.size if distance == 0 else self.write(bytes(distance)) and self.size

    def tell(self) -> Any:
        return self._open_for(self.reader, "tell").tell() if self.reader else self.seek(0, io.SEEK_CUR)

    def rewind(self) -> None:
        self._open_for(self.reader, "rewind").seek(0)

    def readable(self) -> bool:
        return self.mode == "rb"

    def writable(self) -> bool:
        return self.mode == "wb"

    def seekable(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<gzip {repr(self.fileobj)[1:-1]} {id(self):#x}>"


def open(
    filename: Any,
    mode: str = "rb",
    compresslevel: int = 9,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> Any:
    if "t" in mode and "b" in mode:
        raise ValueError(f"Invalid mode: {mode!r}")
    for name, value in (("encoding", encoding), ("errors", errors), ("newline", newline)):
        if value is not None and "t" not in mode:
            raise ValueError(f"Argument {name!r} not supported in binary mode")
    is_path = isinstance(filename, (str, bytes)) or hasattr(filename, "__fspath__")
    if not is_path and not hasattr(filename, "read") and not hasattr(filename, "write"):
        raise TypeError("filename must be a str or bytes object, or a file")
    file = GzipFile(filename if is_path else None, mode.replace("t", ""), compresslevel, None if is_path else filename)
    return io.TextIOWrapper(file, encoding, errors, newline) if "t" in mode else file


def compress(data: Any, compresslevel: int = 9, *, mtime: float | None = 0) -> bytes:
    stream = zlib.compress(data, compresslevel, 31)
    return _header("", compresslevel, mtime)[:8] + stream[8:9] + b"\xff" + stream[10:]


def decompress(data: Any) -> bytes:
    try:
        return _Members(io.BytesIO(_bytes(data))).readall()
    except BadGzipFile as error:
        raise BadGzipFile(_BAD_SUM) if str(error).startswith(_BAD_SUM) else error from None
