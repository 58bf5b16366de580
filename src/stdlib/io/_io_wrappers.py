# mypy: disable-error-code="override"
"""Streams that wrap another. The other is in memory or a virtual file, so writes pass straight through."""

from io import BufferedIOBase, RawIOBase, UnsupportedOperation

from _lines import next_binary_line
from _sandbox import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["open_code", "FileIO", "BufferedReader", "BufferedWriter", "BufferedRandom", "BufferedRWPair"]

_READ_SIZE = 8192


def open_code(path: str) -> Any:
    unsupported("streams", "io.open_code() is not available")


class FileIO(RawIOBase):
    def __init__(self, *args: Any, **options: Any) -> None:
        unsupported("streams", "io.FileIO is not available")


class Wrapper:
    """What a wrapper leaves to the stream inside it."""

    _inner: Any = None

    @property
    def _stream(self) -> Any:
        if self._inner is None:
            raise ValueError("underlying buffer has been detached")
        return self._inner

    def __getstate__(self) -> Any:
        raise TypeError(f"cannot pickle {type(self).__name__!r} instances")

    def _require(self, ability: str, message: str) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not getattr(self, ability)():
            raise UnsupportedOperation(message)

    @property
    def closed(self) -> Any:
        return self._stream.closed

    @property
    def name(self) -> Any:
        return self._stream.name

    def fileno(self) -> Any:
        return self._stream.fileno()

    def close(self) -> None:
        self._stream.close()

    def flush(self) -> None:
        self._stream.flush()

    def readable(self) -> Any:
        return self._stream.readable()

    def writable(self) -> Any:
        return self._stream.writable()

    def seekable(self) -> Any:
        return self._stream.seekable()

    def detach(self) -> Any:
        self.flush()
        stream, self._inner = self._stream, None
        return stream


class _Buffered(Wrapper, BufferedIOBase):
    """Reads ahead of its user by up to `_size` bytes, which wait in `_ahead`."""

    # The methods that the raw stream must answer with True.
    _needs: tuple[str, ...] = ()
    # The raw stream, if writing to that is as good as writing to this.
    _direct: Any = None
    # Whether `next` may take lines from `_ahead` without calling `readline`.
    _is_iterating = False

    def __init__(self, raw: Any, buffer_size: int = _READ_SIZE) -> None:
        for ability in self._needs:
            if not getattr(raw, ability)():
                raise UnsupportedOperation(f"File or stream is not {ability}.")
        if buffer_size <= 0:
            raise ValueError("buffer size must be strictly positive")
        self._inner = raw
        self._size = buffer_size
        self._ahead = bytearray()

    def __repr__(self) -> str:
        name = f" name={self.name!r}" if hasattr(self._inner, "name") else ""
        return f"<{type(self).__module__}.{type(self).__name__}{name}>"

    @property
    def raw(self) -> Any:
        return self._inner

    @property
    def mode(self) -> Any:
        return self._stream.mode

    def _check_open(self, doing: str) -> None:
        if self.closed:
            raise ValueError(f"{doing} closed file")

    def flush(self) -> None:
        self._check_open("flush of")
        if self.writable():
            self._step_back()
        self._stream.flush()

    def close(self) -> None:
        self._ahead.clear()
        self._stream.close()

    def detach(self) -> Any:
        raw = super().detach()
        self._direct = None
        self._ahead.clear()
        return raw

    def readable(self) -> bool:
        return "readable" in self._needs

    def writable(self) -> bool:
        return "writable" in self._needs

    def _fill(self) -> bool:
        self._require("readable", "read")
        more = self._stream.read(self._size)
        self._ahead += more or b""
        return bool(more)

    def _take(self, size: int | None) -> bytes:
        end = None if size is None or size < 0 else size
        taken = bytes(self._ahead[:end])
        del self._ahead[:end]
        return taken

    def _step_back(self) -> None:
        if self._ahead:
            self._stream.seek(-len(self._ahead), 1)
            self._ahead.clear()

    def peek(self, size: int = 0, /) -> bytes:
        if not self._ahead:
            self._fill()
        return bytes(self._ahead)

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and 0 < size <= len(self._ahead):
            return self._take(size)
        if size is not None and size < -1:
            raise ValueError("read length must be non-negative or -1")
        self._check_open("read of")
        self._require("readable", "read")
        if (size is None or size < 0) and hasattr(self._stream, "readall"):
            return self._take(None) + (self._stream.readall() or b"")
        while (size is None or size < 0 or len(self._ahead) < size) and self._fill():
            pass
        return self._take(size)

    def read1(self, size: int = -1, /) -> bytes:
        self._check_open("read of")
        self._require("readable", "read")
        if self._ahead or not size:
            return self._take(size)
        return self._stream.read(self._size if size < 0 else size) or b""

    __next__ = next_binary_line

    def _next_line(self) -> bytes:
        self._is_iterating = type(self).readline is _Buffered.readline
        if line := self.readline():
            return line
        raise StopIteration

    def readline(self, size: int | None = -1, /) -> bytes:
        searched = 0
        while not (end := self._ahead.find(b"\n", searched) + 1):
            self._check_open("readline of")
            end = searched = len(self._ahead)
            if (size is not None and 0 <= size <= end) or not self._fill():
                break
        return self._take(end if size is None or size < 0 else min(size, end))

    def write(self, data: Any, /) -> int:
        if self._direct is not None and not self._direct.closed:
            return self._direct.write(data)  # type: ignore[no-any-return]
        self._check_open("write to")
        self._require("writable", "write")
        if not isinstance(data, (bytes, bytearray, memoryview)) and not hasattr(data, "__buffer__"):
            raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
        sink, rest = self._begin_writing(), b"" + data
        length = len(rest)
        while rest:
            rest = rest[sink.write(rest) or len(rest) :]
        return length

    def _begin_writing(self) -> Any:
        """The stream to write to, which is then at this one's position."""
        self._step_back()
        return self._inner

    def tell(self) -> Any:
        return self._stream.tell() - len(self._ahead)

    def seek(self, target: int, whence: int = 0, /) -> Any:
        if whence not in (0, 1, 2):
            raise ValueError(f"whence value {whence} unsupported")
        self._check_open("seek of")
        self._step_back()
        return self._stream.seek(target, whence)

    def truncate(self, pos: int | None = None, /) -> Any:
        self._check_open("truncate of")
        self._require("writable", "truncate")
        self._step_back()
        return self._stream.truncate(pos)


class BufferedReader(_Buffered):
    _needs = ("readable",)


class BufferedWriter(_Buffered):
    _needs = ("writable",)

    def __init__(self, raw: Any, buffer_size: int = _READ_SIZE) -> None:
        super().__init__(raw, buffer_size)
        if type(self) is BufferedWriter and type(raw).__dict__.get("_takes_all"):
            self._direct = raw


class BufferedRandom(_Buffered):
    _needs = ("seekable", "readable", "writable")


class BufferedRWPair(_Buffered):
    """Its own raw stream is the reader."""

    def __init__(self, reader: Any, writer: Any, buffer_size: int = _READ_SIZE, /) -> None:
        super().__init__(BufferedReader(reader).raw, buffer_size)
        self._writer = BufferedWriter(writer).raw

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return False

    def _begin_writing(self) -> Any:
        return self._writer

    def flush(self) -> None:
        self._check_open("flush of")

    def close(self) -> None:
        self._writer.close()
        super().close()
