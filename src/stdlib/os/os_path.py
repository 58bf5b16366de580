"""POSIX paths as strings."""

import _files  # type: ignore[import-not-found]
from _os_status import DIRECTORY, FILE, LINK, stat, text_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "abspath", "altsep", "basename", "commonpath", "commonprefix", "curdir", "dirname", "exists", "expanduser",
    "expandvars", "extsep", "getatime", "getctime", "getmtime", "getsize", "isabs", "isdir", "isfile", "isjunction",
    "islink", "ismount", "join", "lexists", "normcase", "normpath", "pardir", "pathsep", "realpath", "relpath",
    "samefile", "samestat", "sep", "split", "splitdrive", "splitext", "splitroot",
]  # fmt: skip

sep, altsep, extsep, pathsep, curdir, pardir = "/", None, ".", ":", ".", ".."

_MAX_LINKS = 40


def normcase(s: Any) -> Any:
    return _files.fspath(s)


def isabs(s: Any) -> Any:
    return text_path(s).startswith("/")


def join(a: Any, *p: Any) -> str:
    joined: str = text_path(a)
    for part in p:
        if type(part) is not str:
            if not isinstance(part, (str, bytes)) and not hasattr(part, "__fspath__"):
                kind = type(part).__name__
                raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not {kind!r}")
            part = text_path(part)
        if part.startswith("/"):
            joined = part
        else:
            joined += part if not joined or joined.endswith("/") else "/" + part
    return joined


def split(p: Any) -> tuple[str, str]:
    head, slash, tail = text_path(p).rpartition("/")
    return head.rstrip("/") or head + slash, tail


def basename(p: Any) -> str:
    return split(p)[1]


def dirname(p: Any) -> str:
    return split(p)[0]


def splitext(p: Any) -> tuple[str, str]:
    text = text_path(p)
    _, dot, extension = text.rpartition("/")[2].lstrip(".").rpartition(".")
    suffix = dot and dot + extension
    return text.removesuffix(suffix), suffix


def splitdrive(p: Any) -> tuple[str, str]:
    return "", text_path(p)


def splitroot(p: Any) -> tuple[str, str, str]:
    text = text_path(p)
    slashes = len(text) - len(text.lstrip("/"))
    length = 2 if slashes == 2 else min(slashes, 1)
    return "", text[:length], text[length:]


def _names(text: str) -> list[str]:
    return [name for name in text.split("/") if name and name != "."]


def normpath(path: Any) -> str:
    _, root, rest = splitroot(path)
    names: list[str] = []
    for name in _names(rest):
        if name == ".." and names and names[-1] != "..":
            names.pop()
        elif name != ".." or not root:
            names.append(name)
    return root + "/".join(names) or "."


def abspath(path: Any) -> str:
    return normpath(path if isabs(path) else join(_files.working_directory(), text_path(path)))


def realpath(filename: Any, *, strict: bool = False) -> str:
    """Above the workspace there is nothing to look at, so a path there is only normalised."""
    ahead = _names(join(_files.working_directory(), text_path(filename)))[::-1]
    resolved, links = "", 0
    while ahead:
        name = ahead.pop()
        if name == "..":
            resolved = resolved.rpartition("/")[0]
            continue
        here = f"{resolved}/{name}"
        if strict:
            stat(here, follow_symlinks=False)
        if here.startswith(_files.MOUNT_POINT + "/") and islink(here):
            links += 1
            if links <= _MAX_LINKS:
                ahead += _names(_files.read_link(here))[::-1]
                continue
            if strict:
                raise OSError(40, "Too many levels of symbolic links", here)
        resolved = here
    return resolved or "/"


def _shared_length(sequences: list[Any]) -> int:
    low, high = min(sequences), max(sequences)
    return next((at for at, (left, right) in enumerate(zip(low, high, strict=False)) if left != right), len(low))


def relpath(path: Any, start: Any = None) -> str:
    if not text_path(path):
        raise ValueError("no path specified")
    ends = [normpath(path), normpath("." if start is None else start)]
    # The working directory matters only if one of them leaves it.
    if any(isabs(end) or end.startswith("..") for end in ends):
        ends = list(map(abspath, ends))
    goal, origin = map(_names, ends)
    shared = _shared_length([goal, origin])
    return "/".join([".."] * (len(origin) - shared) + goal[shared:]) or "."


def commonprefix(m: Any, /) -> Any:
    if not m:
        return ""
    items = list(m if isinstance(m[0], (list, tuple)) else map(_files.fspath, m))
    return min(items)[: _shared_length(items)]


def commonpath(paths: Iterable[Any]) -> str:
    texts = list(map(text_path, paths))
    if not texts:
        raise ValueError("commonpath() arg is an empty sequence")
    if len(set(map(isabs, texts))) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    names = list(map(_names, texts))
    return ("/" if isabs(texts[0]) else "") + "/".join(names[0][: _shared_length(names)])


def expanduser(path: Any) -> Any:
    """There is no home directory, unless the script has set `HOME`."""
    from _os_environment import environ

    plain = _files.fspath(path)
    if "HOME" not in environ or text_path(plain).partition("/")[0] != "~":
        return plain
    return environ["HOME"].rstrip("/") + plain[1:] or "/"


def expandvars(path: Any) -> Any:
    from _os_environment import environ

    if not environ:
        return _files.fspath(path)
    import re

    return re.sub(r"(?a)\$(?:(\w+)|\{([^}]*)\})", lambda it: environ.get(it[1] or it[2], it[0]), text_path(path))


def exists(path: Any) -> bool:
    return bool(_files.kind(path))


def lexists(path: Any) -> bool:
    return bool(_files.kind(path, follows_link=False))


def isfile(path: Any) -> Any:
    return _files.kind(path) == FILE


def isdir(s: Any) -> Any:
    return _files.kind(s) == DIRECTORY


def islink(path: Any) -> Any:
    return _files.kind(path, follows_link=False) == LINK


def isjunction(path: Any) -> bool:
    _files.fspath(path)
    return False


def ismount(path: Any) -> bool:
    return abspath(path) in ("/", _files.MOUNT_POINT)


def getsize(filename: Any) -> Any:
    return stat(filename).st_size


def getmtime(filename: Any) -> Any:
    return stat(filename).st_mtime


getatime = getctime = getmtime


def samestat(s1: Any, s2: Any, /) -> Any:
    return s1.st_ino == s2.st_ino


def samefile(f1: Any, f2: Any, /) -> Any:
    return samestat(stat(f1), stat(f2))
