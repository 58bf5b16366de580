"""The script's files, if it has any. There are no processes or users, and the environment starts empty."""

import os.path as path

import _files  # type: ignore[import-not-found]
import _os_descriptors
from _files import fspath  # noqa: F401
from _os_environment import environ, getenv  # noqa: F401
from _os_listing import DirEntry, listdir, scandir, walk  # noqa: F401
from _os_status import DIRECTORY, fstat, lstat, stat, stat_result, text_path  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [  # noqa: F822
    "DirEntry", "F_OK", "PathLike", "R_OK", "SEEK_CUR", "SEEK_END", "SEEK_SET", "W_OK", "X_OK", "access", "altsep",
    "chdir", "chmod", "cpu_count", "curdir", "devnull", "environ", "error", "extsep", "fdopen", "fsdecode", "fsencode",
    "fspath", "fstat", "get_terminal_size", "getcwd", "getenv", "getlogin", "getpid", "popen", "system", "urandom",
    "linesep", "listdir", "lstat", "makedirs", "mkdir", "name", "pardir", "path", "pathsep", "readlink", "remove",
    "removedirs", "rename", "renames", "replace", "rmdir", "scandir", "sep", "stat", "stat_result", "strerror",
    "symlink", "truncate", "unlink", "utime", "walk",
]  # fmt: skip
__all__ += _os_descriptors.__all__

name, linesep, devnull = "posix", "\n", "/dev/null"
sep, altsep, extsep, pathsep, curdir, pardir = "/", None, ".", ":", ".", ".."
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
error = OSError

# The functions below have parameters named `path`, which hide the module.
_split, _is_directory = path.split, path.isdir


def __getattr__(name: str) -> Any:
    """`PathLike` needs `abc`, which most scripts do not."""
    if name == "PathLike":
        from _os_path_like import PathLike

        return PathLike
    if name in _os_descriptors.__all__:
        return getattr(_os_descriptors, name)
    raise AttributeError(f"module 'os' has no attribute {name!r}")


def _no_process(function: str) -> Any:
    from _sandbox import unsupported

    unsupported("files", f"os.{function}() needs a process, and there is none; use print and the tools provided")


def system(command: Any) -> Any:
    _no_process("system")


def popen(cmd: Any, mode: str = "r", buffering: int = -1) -> Any:
    _no_process("popen")


def getlogin() -> Any:
    _no_process("getlogin")


def getpid() -> int:
    """That of every log record."""
    return 1


def cpu_count() -> int:
    return 1


def get_terminal_size(fd: int = 1, /) -> Any:
    raise OSError(25, "Inappropriate ioctl for device")


def urandom(size: int, /) -> Any:
    from _sandbox import unsupported

    unsupported("files", "there is no source of secret random bytes; use random.randbytes, or a tool")


def fsencode(filename: Any) -> Any:
    plain = _files.fspath(filename)
    return plain.encode() if isinstance(plain, str) else plain


def fsdecode(filename: Any) -> Any:
    plain = _files.fspath(filename)
    return plain.decode() if isinstance(plain, bytes) else plain


def strerror(code: int, /) -> Any:
    from errno import _TEXTS  # type: ignore[attr-defined]

    return _TEXTS.get(code, f"Unknown error {code}")


def fdopen(
    fd: int, mode: str = "r", buffering: int = -1, encoding: str | None = None, *args: Any, **kwargs: Any
) -> Any:
    if not isinstance(fd, int):
        raise TypeError(f"invalid fd type ({type(fd)}, expected integer)")
    from _file_objects import open

    return open(fd, mode, buffering, encoding, *args, **kwargs)


def getcwd() -> Any:
    return _files.working_directory()


def chdir(path: Any) -> None:
    from os.path import realpath

    if _files.kind(path) != DIRECTORY:
        stat(path)
        raise OSError(20, "Not a directory", _files.fspath(path))
    _files.set_working_directory(realpath(fsdecode(path)))


def access(path: Any, mode: int, *, follow_symlinks: bool = True) -> bool:
    """By the owner's permissions."""
    if not _files.kind(path, follow_symlinks):
        return False
    return mode == F_OK or bool(stat(path, follow_symlinks=follow_symlinks).st_mode >> 6 & mode == mode)


def mkdir(path: Any, mode: int = 0o777) -> None:
    _files.make_directory(path, mode)


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    parent, last = _split(fsdecode(name).rstrip("/"))
    if parent.strip("/") and last and not _files.kind(parent):
        try:
            makedirs(parent, exist_ok=exist_ok)
        except FileExistsError:
            pass
        if last == curdir:
            return
    try:
        mkdir(name, mode)
    except OSError:
        if not (exist_ok and _is_directory(name)):
            raise


def rmdir(path: Any) -> None:
    _files.remove_directory(path)


def removedirs(name: Any) -> None:
    rmdir(name)
    parent = _split(fsdecode(name).rstrip("/"))[0]
    while parent:
        try:
            rmdir(parent)
        except OSError:
            return
        parent = _split(parent)[0]


def remove(path: Any) -> None:
    _files.remove_file(path)


def unlink(path: Any) -> None:
    _files.remove_file(path)


def rename(src: Any, dst: Any) -> None:
    _files.rename(src, dst)


def replace(src: Any, dst: Any) -> None:
    _files.rename(src, dst)


def renames(old: Any, new: Any) -> None:
    parent, last = _split(fsdecode(new))
    if parent.strip("/") and last and not _files.kind(parent):
        makedirs(parent)
    rename(old, new)
    parent, last = _split(fsdecode(old))
    if parent and last:
        try:
            removedirs(parent)
        except OSError:
            pass


def symlink(src: Any, dst: Any, target_is_directory: bool = False) -> None:
    _files.make_link(src, dst)


def readlink(path: Any) -> Any:
    return _files.read_link(text_path(path))


def _refuse_link(function: str, path: Any, follows: bool) -> None:
    from os.path import islink

    if not follows and islink(path):
        from _sandbox import unsupported

        unsupported("files", f"{function}() cannot change a link itself")


def chmod(path: Any, mode: int, *, follow_symlinks: bool = True) -> None:
    _refuse_link("chmod", path, follow_symlinks)
    _files.set_mode(path, mode)


def utime(path: Any, times: Any = None, *, ns: Any = None, follow_symlinks: bool = True) -> None:
    """Only the time of modification is kept."""
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    if times is not None and not (isinstance(times, tuple) and len(times) == 2):
        raise TypeError("utime: 'times' must be either a tuple of two ints or None")
    if ns is not None and not (isinstance(ns, tuple) and len(ns) == 2):
        raise TypeError("utime: 'ns' must be a tuple of two ints")
    _refuse_link("utime", path, follow_symlinks)
    if times is not None:
        seconds, fraction = divmod(times[1], 1)
        ns = 0, int(seconds) * 10**9 + int(fraction * 1e9)
    _files.set_modified(path, None if ns is None else ns[1])


def truncate(path: Any, length: int) -> None:
    if isinstance(path, int):
        _os_descriptors.ftruncate(path, length)
        return
    file = _os_descriptors.OpenFile(path, _os_descriptors.O_WRONLY, 0)
    try:
        file.resize(length)
    finally:
        file.close()
