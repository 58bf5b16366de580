"""Lists and walks directories, in the order of their names."""

import _files  # type: ignore[import-not-found]
from _os_status import DIRECTORY, FILE, LINK, stat, text_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self


def as_prefix(directory: str) -> str:
    """What goes before a name in it."""
    return directory if not directory or directory.endswith("/") else directory + "/"


def listdir(path: Any = None) -> list[str]:
    return [name for name, _ in _files.entries("." if path is None else text_path(path))]


class DirEntry:
    __slots__ = ("name", "path", "_kind")

    def __init__(self, name: str, path: str, kind: int) -> None:
        self.name, self.path, self._kind = name, path, kind

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def __fspath__(self) -> str:
        return self.path

    def _is(self, kind: int, follows: bool) -> bool:
        return kind == (_files.kind(self.path) if follows and self._kind == LINK else self._kind)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(DIRECTORY, follow_symlinks)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(FILE, follow_symlinks)

    def is_symlink(self) -> bool:
        return self._is(LINK, follows=False)

    def is_junction(self) -> bool:
        return False

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> Any:
        return self.stat(follow_symlinks=False).st_ino


class ScandirIterator:
    def __init__(self, entries: list[DirEntry]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> DirEntry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries = iter(())


def scandir(path: Any = None) -> ScandirIterator:
    directory = "." if path is None else text_path(path)
    prefix = as_prefix(directory)
    return ScandirIterator([DirEntry(name, prefix + name, kind) for name, kind in _files.entries(directory)])


def walk_tree(
    top: str, is_top_down: bool, on_error: Callable[[OSError], object] | None, enters_links: bool, sorts_links: bool
) -> Iterator[tuple[str, list[str], list[str]]]:
    """`sorts_links` says whether a link to a directory is counted among the directories."""
    try:
        entries = _files.entries(top)
    except OSError as error:
        if on_error is not None:
            on_error(error)
        return
    prefix = as_prefix(top)
    directories: list[str] = []
    files: list[str] = []
    for name, kind in entries:
        if kind == LINK and sorts_links:
            kind = _files.kind(prefix + name)
        (directories if kind == DIRECTORY else files).append(name)
    if is_top_down:
        yield top, directories, files
    for name in list(directories):
        if enters_links or _files.kind(prefix + name, follows_link=False) != LINK:
            yield from walk_tree(prefix + name, is_top_down, on_error, enters_links, sorts_links)
    if not is_top_down:
        yield top, directories, files


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None, followlinks: bool = False
) -> Iterator[tuple[str, list[str], list[str]]]:
    yield from walk_tree(text_path(top), topdown, onerror, enters_links=followlinks, sorts_links=True)
