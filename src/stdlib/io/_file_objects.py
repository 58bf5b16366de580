# mypy: disable-error-code="override"
"""`open`, and the raw stream under what it gives."""

from io import DEFAULT_BUFFER_SIZE, BytesIO, RawIOBase, UnsupportedOperation

import _files  # type: ignore[import-not-found]
from _io_text import TextIOWrapper
from _io_wrappers import BufferedRandom, BufferedReader, BufferedWriter
from _os_descriptors import (
    O_APPEND,
    O_CREAT,
    O_EXCL,
    O_RDONLY,
    O_RDWR,
    O_TRUNC,
    O_WRONLY,
    OpenFile,
    numbered,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FLAGS = {"r": O_RDONLY, "w": O_CREAT | O_TRUNC, "x": O_CREAT | O_EXCL, "a": O_CREAT | O_APPEND}


class _PackagedFile:
    """Stands in for an `OpenFile` of a mounted package's."""

    __slots__ = ("stream",)

    def __init__(self, content: bytes) -> None:
        self.stream = BytesIO(content)

    @property
    def position(self) -> int:
        return self.stream.tell()

    def read(self, count: int) -> bytes:
        return self.stream.read(count)

    def seek(self, offset: int, whence: int) -> int:
        return self.stream.seek(offset, whence)

    def fileno(self) -> int:
        raise UnsupportedOperation("fileno")

    def close(self) -> None:
        self.stream.close()


class FileIO(RawIOBase):
    """A file, without buffering or decoding."""

    # Lets a wrapper hand it data without checking how much was taken.
    _takes_all = True
    _file: Any = None

    def __init__(self, file: Any, mode: str = "r", closefd: bool = True, opener: Any = None) -> None:
        purpose, updates = mode.replace("b", "").replace("+", "", 1), "+" in mode
        if mode.strip("rwxab+"):
            raise ValueError(f"invalid mode: {mode}")
        if purpose not in _FLAGS:
            raise ValueError("Must have exactly one of create/read/write/append mode and at most one plus")
        self._reads, self._writes = purpose == "r" or updates, purpose != "r" or updates
        flags = _FLAGS[purpose] | (O_RDWR if updates else O_WRONLY if self._writes else O_RDONLY)
        if isinstance(file, int):
            self._file = numbered(file)
        elif not closefd:
            raise ValueError("Cannot use closefd=False with file name")
        elif not self._writes and (content := _files.packaged(file)) is not None:
            self._file = _PackagedFile(content)
        else:
            self._file = OpenFile(file, flags, 0o666) if opener is None else numbered(opener(file, flags))
        if purpose == "a":
            self._file.seek(0, 2)
        self.name, self.closefd = file, bool(closefd)
        self.mode = ("r" if purpose == "w" and updates else purpose) + "b" + "+" * updates

    def __repr__(self) -> str:
        if self._file is None:
            return "<_io.FileIO [closed]>"
        return f"<_io.FileIO name={self.name!r} mode={self.mode!r} closefd={self.closefd}>"

    def _opened(self) -> Any:
        if self._file is None:
            raise ValueError("I/O operation on closed file")
        return self._file

    @property
    def closed(self) -> bool:
        return self._file is None

    def close(self) -> None:
        file, self._file, self._writes = self._file, None, False
        if file is not None and self.closefd:
            file.close()

    def flush(self) -> None:
        if self._file is None:
            raise ValueError("I/O operation on closed file.")

    def fileno(self) -> Any:
        return self._opened().fileno()

    def readable(self) -> bool:
        self._opened()
        return self._reads

    def writable(self) -> bool:
        self._opened()
        return self._writes

    def seekable(self) -> bool:
        self._opened()
        return True

    def read(self, size: int | None = -1, /) -> Any:
        if not self.readable():
            raise UnsupportedOperation("File not open for reading")
        return self._file.read(-1 if size is None else size)

    def readall(self) -> Any:
        return self.read()

    def readinto(self, buffer: Any, /) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any, /) -> Any:
        if not self._writes:
            self._opened()
            raise UnsupportedOperation("File not open for writing")
        return self._file.write(data)

    def tell(self) -> Any:
        return self._opened().position

    def seek(self, pos: int, whence: int = 0, /) -> Any:
        return self._opened().seek(pos, whence)

    def truncate(self, size: int | None = None, /) -> Any:
        if not self.writable():
            raise UnsupportedOperation("File not open for writing")
        size = self._file.position if size is None else size
        self._file.resize(size)
        return size


def _check_mode(mode: str, encoding: Any, errors: Any, newline: Any) -> None:
    if not isinstance(mode, str):
        raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
    for name, value in (("encoding", encoding), ("errors", errors), ("newline", newline)):
        if value is not None and not isinstance(value, str):
            raise TypeError(f"open() argument '{name}' must be str or None, not {type(value).__name__}")
    if mode.strip("rwxatb+") or len(set(mode)) != len(mode):
        raise ValueError(f"invalid mode: '{mode}'")
    if "t" in mode and "b" in mode:
        raise ValueError("can't have text and binary mode at once")
    if len(_FLAGS.keys() & set(mode)) > 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if "b" in mode:
        for name, value in (("an encoding", encoding), ("an errors", errors), ("a newline", newline)):
            if value is not None:
                raise ValueError(f"binary mode doesn't take {name} argument")


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Any = None,
) -> Any:
    """Opens a file of the workspace. The default encoding is UTF-8."""
    file = file if isinstance(file, int) else _files.fspath(file)
    _check_mode(mode, encoding, errors, newline)
    raw = FileIO(file, mode.replace("t", ""), closefd, opener)
    try:
        if buffering == 0:
            if "b" in mode:
                return raw
            raise ValueError("can't have unbuffered text I/O")
        buffered = BufferedRandom if "+" in mode else BufferedReader if "r" in mode else BufferedWriter
        stream: Any = buffered(raw, buffering if buffering > 1 else DEFAULT_BUFFER_SIZE)
        if "b" not in mode:
            stream = TextIOWrapper(stream, encoding, errors, newline, buffering == 1)
            stream.mode = mode
        return stream
    except BaseException:
        raw.close()
        raise
