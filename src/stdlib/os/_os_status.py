"""What is known of a file. Its owner, device and number of links are not shown."""

import _files  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIFO, DIRECTORY, FILE, LINK, SOCKET = 0o010000, 0o040000, 0o100000, 0o120000, 0o140000

_FIELDS = ("mode", "ino", "dev", "nlink", "uid", "gid", "size", "atime", "mtime", "ctime")


def _item(index: int) -> Any:
    return property(lambda self: self[index])


class stat_result(tuple):  # type: ignore[type-arg]
    """All three times are that of the last modification."""

    st_mode, st_ino, st_dev, st_nlink, st_uid, st_gid, st_size = map(_item, range(7))
    st_blksize = 4096
    _nanoseconds = 0

    @property
    def st_mtime_ns(self) -> int:
        return self._nanoseconds

    @property
    def st_mtime(self) -> float:
        seconds, fraction = divmod(self._nanoseconds, 10**9)
        return seconds + fraction * 1e-9

    st_atime = st_ctime = st_mtime
    st_atime_ns = st_ctime_ns = st_mtime_ns

    def __repr__(self) -> str:
        fields = ", ".join([f"st_{name}={value}" for name, value in zip(_FIELDS, self, strict=True)])
        return f"os.stat_result({fields})"


def _result(mode: int, serial: int, size: int, nanoseconds: int) -> stat_result:
    seconds = nanoseconds // 10**9
    result = stat_result((mode, serial, 1, 1, 0, 0, size, seconds, seconds, seconds))
    result._nanoseconds = nanoseconds
    return result


def fstat(fd: int) -> stat_result:
    from _os_descriptors import numbered

    return _result(*_files.open_status(numbered(fd).handle))


def stat(path: Any, *, follow_symlinks: bool = True) -> stat_result:
    return fstat(path) if isinstance(path, int) else _result(*_files.status(path, follow_symlinks))


def lstat(path: Any) -> stat_result:
    return _result(*_files.status(path, follows_link=False))


def text_path(path: Any) -> str:
    """For a function whose result would be bytes if its argument were."""
    if type(path) is str:
        return path
    text: str = _files.fspath(path)
    if isinstance(text, bytes):
        from _sandbox import unsupported

        unsupported("files", "this path must be a str, not bytes; use os.fsdecode")
    return text
