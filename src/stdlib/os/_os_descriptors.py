"""Open files, and the numbers by which `os` names them. A write reaches the file system at once."""

import _files  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "O_APPEND", "O_CREAT", "O_EXCL", "O_RDONLY", "O_RDWR", "O_TRUNC", "O_WRONLY",
    "close", "fsync", "ftruncate", "lseek", "open", "read", "write",
]  # fmt: skip

O_RDONLY, O_WRONLY, O_RDWR = 0, 1, 2
O_CREAT, O_EXCL, O_TRUNC, O_APPEND = 0o100, 0o200, 0o1000, 0o2000

_FIRST_NUMBER = 3
_MAX_OFFSET = 2**63 - 1


def bad_descriptor() -> OSError:
    return OSError(9, "Bad file descriptor")


class OpenFile:
    """A file, a position in it, and what may be done to it."""

    __slots__ = ("handle", "position", "reads", "writes", "appends", "number", "is_closed")

    def __init__(self, path: Any, flags: int, mode: int) -> None:
        if flags & ~(O_WRONLY | O_RDWR | O_CREAT | O_EXCL | O_TRUNC | O_APPEND):
            raise OSError(22, "Invalid argument", _files.fspath(path))
        self.reads, self.writes = not flags & O_WRONLY, bool(flags & (O_WRONLY | O_RDWR))
        self.appends = bool(flags & O_APPEND)
        self.handle = _files.open_file(path, self.writes, flags & O_CREAT, flags & O_EXCL, flags & O_TRUNC, mode)
        self.position = 0
        self.number: int | None = None
        self.is_closed = False
        self._own()

    def _own(self) -> None:
        if not self.is_closed:
            _files.own(self.handle, self)

    def fileno(self) -> int:
        """Most files never need a number, and so are not kept alive by the table."""
        if self.number is None:
            self.number = _free.pop() if _free else _FIRST_NUMBER + len(_numbered)
            _numbered[self.number] = self
        return self.number

    def read(self, count: int) -> bytes:
        if not self.reads:
            raise bad_descriptor()
        data: bytes = _files.read(self.handle, self.position, count)
        self.position += len(data)
        return data

    def write(self, data: Any) -> int:
        if not self.writes:
            raise bad_descriptor()
        if type(data) is not bytes:
            data = _as_bytes(data)
        if data:
            self.position = _files.write(self.handle, None if self.appends else self.position, data)
        return len(data)

    def seek(self, offset: int, whence: int) -> int:
        offset, whence = _integer(offset), _integer(whence)
        origin: int = 0 if whence == 0 else self.position if whence == 1 else _files.size(self.handle)
        if whence not in (0, 1, 2) or not 0 <= origin + offset <= _MAX_OFFSET:
            raise OSError(22, "Invalid argument")
        self.position = origin + offset
        return self.position

    def resize(self, size: int) -> None:
        if not self.writes:
            raise OSError(22, "Invalid argument")
        _files.resize(self.handle, size)

    def close(self) -> None:
        if self.is_closed:
            raise bad_descriptor()
        self.is_closed, self.reads, self.writes = True, False, False
        if self.number is not None:
            del _numbered[self.number]
            _free.append(self.number)
        _files.close(self.handle)


_numbered: dict[int, OpenFile] = {}
_free: list[int] = []


def _saved_state() -> Any:
    return [_numbered, _free]


def _restore_state(state: Any) -> None:
    global _numbered, _free
    _numbered, _free = state


def _integer(value: Any) -> int:
    if type(value) is int:
        return value
    from operator import index

    return index(value)


def _as_bytes(data: Any) -> bytes:
    if not isinstance(data, (bytes, bytearray, memoryview)) and not hasattr(data, "__buffer__"):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    return bytes(data)


def numbered(fd: Any) -> OpenFile:
    """There are no standard streams: 0, 1 and 2 are not open."""
    file = _numbered.get(_integer(fd))
    if file is None:
        raise bad_descriptor()
    return file


def open(path: Any, flags: int, mode: int = 0o777) -> int:
    return OpenFile(path, flags, mode).fileno()


def close(fd: int) -> None:
    numbered(fd).close()


def read(fd: int, length: int, /) -> bytes:
    if length < 0:
        raise OSError(22, "Invalid argument")
    return numbered(fd).read(length)


def write(fd: int, data: Any, /) -> int:
    return numbered(fd).write(data)


def lseek(fd: int, position: int, whence: int, /) -> int:
    return numbered(fd).seek(position, whence)


def ftruncate(fd: int, length: int, /) -> None:
    numbered(fd).resize(length)


def fsync(fd: Any) -> None:
    """The commit syncs all that it writes."""
    numbered(fd.fileno() if hasattr(fd, "fileno") else fd)
