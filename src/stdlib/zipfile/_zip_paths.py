"""Paths inside an archive."""

import io
import re
from pathlib import PurePath, PurePosixPath
from zipfile import ZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_WILDCARDS = {"**": ".*", "*": "[^/]*", "?": "[^/]"}


def _parent_of(name: str) -> str:
    """With a slash at its end, unless it is the root."""
    head = name.rstrip("/").rpartition("/")[0].rstrip("/")
    return head and head + "/"


def _names(archive: Any) -> dict[str, None]:
    """Those of the members, and then of the directories that these imply."""
    count, names = archive._paths
    if count != len(archive.filelist):
        names = dict.fromkeys(archive.namelist())
        for name in list(names):
            while (name := _parent_of(name)) and name not in names:
                names[name] = None
        archive._paths = len(archive.filelist), names
    return names  # type: ignore[no-any-return]


def _regex_of(pattern: str) -> str:
    if any(["**" in part and part != "**" for part in pattern.split("/")]):
        raise ValueError("** must appear alone in a path segment")
    pieces = re.split(r"(\*\*|[*?]|\[.+?\])", "/".join(["?*" if part == "*" else part for part in pattern.split("/")]))
    return "".join([_WILDCARDS.get(piece, piece) if at % 2 else re.escape(piece) for at, piece in enumerate(pieces)])


class Path:
    def __init__(self, root: Any, at: str = "") -> None:
        self.root: Any = root if isinstance(root, ZipFile) else ZipFile(root)
        self.at = at

    def _at(self, name: str) -> Path:
        return type(self)(self.root, name)

    def _pure(self) -> PurePath:
        return PurePosixPath(self.at) if self.at else self.filename

    @property
    def filename(self) -> PurePath:
        import pathlib

        return pathlib.Path(self.root.filename, self.at)

    @property
    def name(self) -> str:
        return self._pure().name

    @property
    def stem(self) -> str:
        return self._pure().stem

    @property
    def suffix(self) -> str:
        return self._pure().suffix

    @property
    def suffixes(self) -> list[str]:
        return self._pure().suffixes

    @property
    def parent(self) -> Any:
        return self._at(_parent_of(self.at)) if self.at else self.filename.parent

    def joinpath(self, *other: Any) -> Path:
        name = self.at
        for part in other:
            part = part if isinstance(part, str) else part.__fspath__()
            name = part if part.startswith("/") or not name else f"{name.removesuffix('/')}/{part}"
        names = _names(self.root)
        return self._at(name + "/" if name not in names and name + "/" in names else name)

    __truediv__ = joinpath

    def exists(self) -> bool:
        return self.at in _names(self.root)

    def is_dir(self) -> bool:
        return not self.at or self.at.endswith("/")

    def is_file(self) -> bool:
        return self.exists() and not self.is_dir()

    def is_symlink(self) -> bool:
        is_implied = self.at not in self.root.NameToInfo and self.exists()
        return not is_implied and self.root.getinfo(self.at).external_attr >> 28 == 0o12

    def iterdir(self) -> Iterator[Path]:
        if not self.is_dir():
            raise ValueError("Can't listdir a file")
        return iter([self._at(name) for name in _names(self.root) if _parent_of(name) == self.at and name[:1] != "/"])

    def match(self, path_pattern: str) -> bool:
        return PurePosixPath(self.at).match(path_pattern)

    def glob(self, pattern: str) -> Iterator[Path]:
        if not pattern:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        wanted = re.compile(f"{re.escape(self.at)}{_regex_of(pattern)}/?", re.DOTALL)
        return iter([self._at(name) for name in _names(self.root) if wanted.fullmatch(name)])

    def rglob(self, pattern: str) -> Iterator[Path]:
        return self.glob(f"**/{pattern}")

    def relative_to(self, other: Path, *extra: Any) -> str:
        return str(PurePosixPath("/", self.at).relative_to(PurePosixPath("/", other.joinpath(*extra).at), walk_up=True))

    def open(self, mode: str = "r", *args: Any, pwd: Any = None, **kwargs: Any) -> Any:
        if self.is_dir():
            raise IsADirectoryError(self)
        if mode[0] == "r" and not self.exists():
            raise FileNotFoundError(self)
        if "b" in mode and (args or kwargs):
            raise ValueError("encoding args invalid for binary operation")
        stream = self.root.open(self.at, mode[0], pwd=pwd)
        return stream if "b" in mode else io.TextIOWrapper(stream, *args, **kwargs)

    def read_text(self, *args: Any, **kwargs: Any) -> Any:
        with self.open("r", *args, **kwargs) as stream:
            return stream.read()

    def read_bytes(self) -> Any:
        with self.open("rb") as stream:
            return stream.read()

    def __eq__(self, other: Any) -> Any:
        return (self.root, self.at) == (other.root, other.at) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.root, self.at))

    def __str__(self) -> str:
        return "/".join([self.root.filename, self.at]) if self.root.filename != "" else self.at

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.root.filename!r}, {self.at!r})"
