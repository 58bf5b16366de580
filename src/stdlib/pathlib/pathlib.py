"""Paths as values. `Path` is a POSIX path whose file operations need a mounted file system."""

from _pathlib_syntax import POSIX, WINDOWS, name_matches, names_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__all__ = ["UnsupportedOperation", "PurePath", "PurePosixPath", "PureWindowsPath", "Path", "PosixPath", "WindowsPath"]


class UnsupportedOperation(NotImplementedError):
    """The operation does not exist for this kind of path."""


class _Parents:
    """The ancestors of a path, nearest first."""

    __match_kind__ = 1  # Sequence patterns match it.

    def __init__(self, path: PurePath) -> None:
        self._path = path

    def __len__(self) -> int:
        return len(self._path._names)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple([self[at] for at in range(len(self))[index]])
        if not -len(self) <= index < len(self):
            raise IndexError(index)
        return self._path._with_names(self._path._names[: ~index % len(self)])

    def __iter__(self) -> Iterator[PurePath]:
        return iter([self[at] for at in range(len(self))])

    def index(self, value: PurePath, start: int = 0, stop: int | None = None) -> int:
        return list(self).index(value, start, len(self) if stop is None else stop)

    def count(self, value: PurePath) -> int:
        return list(self).count(value)

    def __repr__(self) -> str:
        return f"<{type(self._path).__name__}.parents>"


def _segment_text(segment: Any) -> str:
    if isinstance(segment, PurePath):
        return segment.as_posix() if segment.parts else ""
    text = segment.__fspath__() if hasattr(type(segment), "__fspath__") else segment
    if not isinstance(text, str):
        raise TypeError(
            "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
            f"not {type(text).__name__!r}"
        )
    return text


class PurePath:
    """A path that is only taken apart and put together."""

    __slots__ = ("_drive", "_root", "_names", "_text")
    parser: Any = POSIX

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        concrete: Any = PurePosixPath if cls is PurePath else PosixPath if cls is Path else cls
        path: Self = object.__new__(concrete)
        return path

    def __init__(self, *args: Any) -> None:
        drive, root, names = self.parser.parse(list(map(_segment_text, args)))
        self._drive: str = drive
        self._root: str = root
        self._names: list[str] = names
        self._text = self._spell(drive + root, names)

    def _reparse(self) -> None:
        """A checkpoint holds only the text."""
        self._drive, self._root, self._names = self.parser.parse([self._text])

    def _spell(self, anchor: str, names: list[str]) -> str:
        if not anchor and names and self.parser.splitroot(names[0])[0]:
            # Keeps a name such as `c:` from being read as a drive.
            names = [".", *names]
        text: str = anchor + self.parser.sep.join(names)
        return text or "."

    def _with_names(self, names: list[str]) -> Self:
        return self.with_segments(self._spell(self.anchor, names))

    def _as_path(self, other: Any) -> PurePath:
        return other if isinstance(other, PurePath) else self.with_segments(other)

    def _folded(self) -> str:
        return self._text if self.parser.is_case_sensitive else self._text.lower()

    def _is_comparable(self, other: object) -> bool:
        return isinstance(other, PurePath) and other.parser is self.parser

    def _sort_key(self) -> list[str]:
        return self._folded().split(self.parser.sep)

    def __str__(self) -> str:
        return self._text

    def __fspath__(self) -> str:
        return str(self)

    def __bytes__(self) -> bytes:
        return str(self).encode()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._text,)

    def __hash__(self) -> int:
        return hash(self._folded())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PurePath):
            return NotImplemented
        return other.parser is self.parser and self._folded() == other._folded()

    def __lt__(self, other: PurePath) -> bool:
        return self._sort_key() < other._sort_key() if self._is_comparable(other) else NotImplemented

    def __le__(self, other: PurePath) -> bool:
        return self._sort_key() <= other._sort_key() if self._is_comparable(other) else NotImplemented

    def __gt__(self, other: PurePath) -> bool:
        return self._sort_key() > other._sort_key() if self._is_comparable(other) else NotImplemented

    def __ge__(self, other: PurePath) -> bool:
        return self._sort_key() >= other._sort_key() if self._is_comparable(other) else NotImplemented

    def __truediv__(self, key: Any) -> Self:
        try:
            return self.with_segments(self, key)
        except TypeError:
            return NotImplemented

    def __rtruediv__(self, key: Any) -> Self:
        try:
            return self.with_segments(key, self)
        except TypeError:
            return NotImplemented

    def with_segments(self, *pathsegments: Any) -> Self:
        return type(self)(*pathsegments)

    def joinpath(self, *pathsegments: Any) -> Self:
        return self.with_segments(self, *pathsegments)

    @property
    def drive(self) -> str:
        return self._drive

    @property
    def root(self) -> str:
        return self._root

    @property
    def anchor(self) -> str:
        return self._drive + self._root

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.anchor, *self._names) if self.anchor else tuple(self._names)

    @property
    def parent(self) -> Self:
        return self._with_names(self._names[:-1]) if self._names else self

    @property
    def parents(self) -> _Parents:
        return _Parents(self)

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffixes(self) -> list[str]:
        return ["." + extension for extension in self.name.lstrip(".").split(".")[1:]]

    @property
    def suffix(self) -> str:
        _, dot, extension = self.name.lstrip(".").rpartition(".")
        return dot and dot + extension

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def with_name(self, name: str) -> Self:
        if not name or self.parser.sep in name or (self.parser.altsep and self.parser.altsep in name) or name == ".":
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self._with_names([*self._names[:-1], name])

    def with_stem(self, stem: str) -> Self:
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        if suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def as_posix(self) -> str:
        return str(self).replace(self.parser.sep, "/")

    def as_uri(self) -> str:
        if not self.is_absolute():
            raise ValueError("relative path can't be expressed as a file URI")
        from urllib.parse import quote

        if self._drive[1:] == ":":
            return f"file:///{self._drive}{quote(self.as_posix()[2:])}"
        return ("file:" if self._drive else "file://") + quote(self.as_posix())

    def is_absolute(self) -> bool:
        return bool(self.parser.is_absolute(self._drive, self._root))

    def is_reserved(self) -> bool:
        return bool(self.parser.is_reserved(self._names))

    def is_relative_to(self, other: Any) -> bool:
        base = self._as_path(other)
        return base == self._with_names(self._names[: len(base._names)])

    def relative_to(self, other: Any, *, walk_up: bool = False) -> Self:
        base = ancestor = self._as_path(other)
        while not self.is_relative_to(ancestor):
            if not walk_up:
                raise ValueError(f"{str(self)!r} is not in the subpath of {str(base)!r}")
            if ancestor.name == "..":
                raise ValueError(f"'..' segment in {str(base)!r} cannot be walked")
            if not ancestor._names:
                raise ValueError(f"{str(self)!r} and {str(base)!r} have different anchors")
            ancestor = ancestor.parent
        shared = len(ancestor._names)
        return self.with_segments(self._spell("", [".."] * (len(base._names) - shared) + self._names[shared:]))

    def match(self, path_pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        pattern = self._as_path(path_pattern)
        wanted, parts = pattern.parts, self.parts
        if not wanted:
            raise ValueError("empty pattern")
        if len(parts) < len(wanted) or (pattern.anchor and len(parts) > len(wanted)):
            return False
        exact = self.parser.is_case_sensitive if case_sensitive is None else case_sensitive
        sep = self.parser.sep
        # A wildcard never matches a separator, which only an anchor contains.
        return all(
            part.count(sep) == glob.count(sep) and name_matches(part, glob, exact)
            for part, glob in zip(parts[-len(wanted) :], wanted, strict=True)
        )

    def full_match(self, pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        exact = self.parser.is_case_sensitive if case_sensitive is None else case_sensitive
        paths = self, self._as_path(pattern)
        names, globs = [(str(path) if path.parts else "").split(path.parser.sep) for path in paths]
        return bool(names_match(names, globs, exact))


class PurePosixPath(PurePath):
    __slots__ = ()


class PureWindowsPath(PurePath):
    __slots__ = ()
    parser = WINDOWS


# The file operations are in `_path_operations`, which only an interpreter with a file system loads.
_implementations: dict[str, Callable[..., Any]] = {}


def _implementation(operation: str) -> Callable[..., Any]:
    import _files  # type: ignore[import-not-found]
    import _sandbox

    if not _files.is_mounted():
        _sandbox.unsupported(
            "no-file-system", f"Path.{operation}() needs a file system, and there is none; use the tools provided"
        )
    import _path_operations

    _implementations[operation] = getattr(_path_operations.Path, operation)
    return _implementations[operation]


def _operation(name: str) -> Callable[..., Any]:
    def method(self: Path, /, *args: Any, **kwargs: Any) -> Any:
        return (_implementations.get(name) or _implementation(name))(self, *args, **kwargs)

    return method


class Path(PurePath):
    """A path with file operations."""

    __slots__ = ()

    chmod = _operation("chmod")
    copy = _operation("copy")
    copy_into = _operation("copy_into")
    exists = _operation("exists")
    glob = _operation("glob")
    group = _operation("group")
    hardlink_to = _operation("hardlink_to")
    is_block_device = _operation("is_block_device")
    is_char_device = _operation("is_char_device")
    is_dir = _operation("is_dir")
    is_fifo = _operation("is_fifo")
    is_file = _operation("is_file")
    is_junction = _operation("is_junction")
    is_mount = _operation("is_mount")
    is_socket = _operation("is_socket")
    is_symlink = _operation("is_symlink")
    iterdir = _operation("iterdir")
    lchmod = _operation("lchmod")
    lstat = _operation("lstat")
    mkdir = _operation("mkdir")
    move = _operation("move")
    move_into = _operation("move_into")
    open = _operation("open")
    owner = _operation("owner")
    read_bytes = _operation("read_bytes")
    read_text = _operation("read_text")
    readlink = _operation("readlink")
    rename = _operation("rename")
    replace = _operation("replace")
    resolve = _operation("resolve")
    rglob = _operation("rglob")
    rmdir = _operation("rmdir")
    samefile = _operation("samefile")
    stat = _operation("stat")
    symlink_to = _operation("symlink_to")
    touch = _operation("touch")
    unlink = _operation("unlink")
    walk = _operation("walk")
    write_bytes = _operation("write_bytes")
    write_text = _operation("write_text")
    info = property(_operation("info"))

    @classmethod
    def cwd(cls) -> Any:
        return _implementation("cwd")(cls)

    @classmethod
    def home(cls) -> Any:
        return _implementation("home")(cls)

    def absolute(self) -> Any:
        return self if self.is_absolute() else _implementation("absolute")(self)

    def expanduser(self) -> Any:
        return _implementation("expanduser")(self) if self._text.startswith("~") else self

    def as_uri(self) -> str:
        if not self.is_absolute():
            raise ValueError("relative paths can't be expressed as file URIs")
        return super().as_uri()

    @classmethod
    def from_uri(cls, uri: str) -> Self:
        from urllib.parse import unquote, urlsplit

        url = urlsplit(uri)
        if url.scheme != "file":
            raise ValueError("URL is missing a 'file:' scheme")
        if url.netloc not in ("", "localhost"):
            raise ValueError("file:// scheme is supported only on localhost")
        path = cls(unquote(url.path))
        if not path.is_absolute():
            raise ValueError(f"URI is not absolute: {uri!r}")
        return path


class PosixPath(Path, PurePosixPath):
    __slots__ = ()


class WindowsPath(Path, PureWindowsPath):
    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")
