"""What `pathlib.Path` does when there is a file system."""

import os
from pathlib import PosixPath

import _files  # type: ignore[import-not-found]
from _os_descriptors import O_CREAT, O_RDONLY, O_TRUNC, O_WRONLY, OpenFile
from _os_listing import as_prefix, walk_tree
from _os_status import DIRECTORY, FIFO, FILE, LINK, SOCKET
from _sandbox import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _lacking(what: str) -> Any:
    return lambda *args, **kwargs: unsupported("files", f"the workspace has no {what}")


def _test_for(kind: int | None) -> Any:
    return lambda self: _files.kind(self, kind != LINK) == kind


def _is_plain(path: Any, encoding: Any, errors: Any, newline: Any) -> bool:
    """Whether a whole file can be read or written without a stream, which is much quicker."""
    return type(path) is PosixPath and encoding in (None, "utf-8", "utf8") and errors is None and newline is None


class PathInfo:
    def __init__(self, path: Any) -> None:
        self.exists = path.exists
        self.is_dir = path.is_dir
        self.is_file = path.is_file
        self.is_symlink = path.is_symlink


class Path:
    """Only holds the methods, which are called with a real path as `self`."""

    owner = group = _lacking("users or groups")
    home = expanduser = _lacking("home directory")
    hardlink_to = _lacking("hard links")
    is_symlink, is_fifo, is_socket = _test_for(LINK), _test_for(FIFO), _test_for(SOCKET)
    is_block_device = is_char_device = is_junction = _test_for(None)
    info = PathInfo

    def cwd(cls: Any) -> Any:
        return cls(os.getcwd())

    def absolute(self: Any) -> Any:
        return self.with_segments(os.getcwd(), self)

    def resolve(self: Any, strict: bool = False) -> Any:
        return self.with_segments(os.path.realpath(self, strict=strict))

    def exists(self: Any, *, follow_symlinks: bool = True) -> bool:
        return bool(_files.kind(self, follow_symlinks))

    def is_dir(self: Any, *, follow_symlinks: bool = True) -> Any:
        return _files.kind(self, follow_symlinks) == DIRECTORY

    def is_file(self: Any, *, follow_symlinks: bool = True) -> Any:
        return _files.kind(self, follow_symlinks) == FILE

    def is_mount(self: Any) -> bool:
        return os.path.ismount(self)

    def samefile(self: Any, other_path: Any) -> bool:
        return os.path.samefile(self, other_path)

    def stat(self: Any, *, follow_symlinks: bool = True) -> Any:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self: Any) -> Any:
        return os.lstat(self)

    def open(
        self: Any, mode: str = "r", buffering: int = -1, encoding: Any = None, errors: Any = None, newline: Any = None
    ) -> Any:
        return open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self: Any) -> Any:
        with self.open("rb", 0) as file:
            return file.read()

    def read_text(self: Any, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
        if _is_plain(self, encoding, errors, newline):
            if (data := _files.packaged(str(self))) is None:
                source = OpenFile(str(self), O_RDONLY, 0)
                data = source.read(-1)
                source.close()
            return data.decode().replace("\r\n", "\n").replace("\r", "\n")
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def write_bytes(self: Any, data: Any) -> Any:
        view = memoryview(data)
        with self.open("wb", 0) as file:
            return file.write(data if type(data) is bytes else view)

    def write_text(self: Any, data: Any, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        if _is_plain(self, encoding, errors, newline):
            target = OpenFile(str(self), O_WRONLY | O_CREAT | O_TRUNC, 0o666)
            target.write(str.encode(data))
            target.close()
            return len(data)
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def iterdir(self: Any) -> Iterator[Any]:
        return map(self.joinpath, os.listdir(self))

    def glob(self: Any, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False) -> Any:
        from itertools import chain

        from _path_search import Search

        parsed = self.with_segments(pattern)
        if parsed.anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not parsed.parts:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        names = [*parsed.parts, ""] if os.fspath(pattern).endswith("/") else list(parsed.parts)
        search = Search(
            "", is_recursive=True, sees_hidden=True, enters_links=recurse_symlinks, case_sensitive=case_sensitive
        )
        # Once it has ended, a chain lets go of the search, and can be saved in a checkpoint.
        found = chain(search.find(as_prefix(str(self)), names))
        return map(self.with_segments, dict.fromkeys(found) if names.count("**") > 1 else found)

    def rglob(self: Any, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False) -> Any:
        return self.glob(os.path.join("**", pattern), case_sensitive=case_sensitive, recurse_symlinks=recurse_symlinks)

    def walk(self: Any, top_down: bool = True, on_error: Any = None, follow_symlinks: bool = False) -> Iterator[Any]:
        levels = walk_tree(str(self), top_down, on_error, enters_links=follow_symlinks, sorts_links=follow_symlinks)
        for directory, directories, files in levels:
            yield self.with_segments(directory), directories, files

    def readlink(self: Any) -> Any:
        return self.with_segments(os.readlink(self))

    def symlink_to(self: Any, target: Any, target_is_directory: bool = False) -> None:
        os.symlink(target, self)

    def touch(self: Any, mode: int = 0o666, exist_ok: bool = True) -> None:
        if exist_ok and self.exists():
            os.utime(self)
        else:
            os.close(os.open(self, os.O_WRONLY | os.O_CREAT | (0 if exist_ok else os.O_EXCL), mode))

    def mkdir(self: Any, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        try:
            os.mkdir(self, mode)
        except OSError as error:
            if parents and isinstance(error, FileNotFoundError) and self.parent != self:
                self.parent.mkdir(parents=True, exist_ok=True)
                self.mkdir(mode, exist_ok=exist_ok)
            elif not (exist_ok and self.is_dir()):
                raise

    def chmod(self: Any, mode: int, *, follow_symlinks: bool = True) -> None:
        os.chmod(self, mode, follow_symlinks=follow_symlinks)

    def lchmod(self: Any, mode: int) -> None:
        os.chmod(self, mode, follow_symlinks=False)

    def unlink(self: Any, missing_ok: bool = False) -> None:
        try:
            os.unlink(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rmdir(self: Any) -> None:
        os.rmdir(self)

    def rename(self: Any, target: Any) -> Any:
        os.rename(self, target)
        return self.with_segments(target)

    replace = rename

    def copy(self: Any, target: Any, *, follow_symlinks: bool = True, preserve_metadata: bool = False) -> Any:
        import shutil

        target = self.with_segments(target)
        _check_apart(self, target, follow_symlinks)
        if self in target.parents:
            raise OSError(22, "Source path is a parent of target path", str(self), None, str(target))
        if self.is_dir(follow_symlinks=follow_symlinks):
            children = list(self.iterdir())
            _files.check_all_listed(self)
            target.mkdir()
            for child in children:
                child.copy(target / child.name, follow_symlinks=follow_symlinks, preserve_metadata=preserve_metadata)
        else:
            shutil.copyfile(self, target, follow_symlinks=follow_symlinks)
        if preserve_metadata:
            shutil.copystat(self, target, follow_symlinks=follow_symlinks)
        return target

    def copy_into(self: Any, target_dir: Any, **options: Any) -> Any:
        return self.copy(_inside(target_dir, self), **options)

    def move(self: Any, target: Any) -> Any:
        _check_apart(self, self.with_segments(target), follows=True)
        return self.replace(target)

    def move_into(self: Any, target_dir: Any) -> Any:
        return self.move(_inside(target_dir, self))


def _check_apart(source: Any, target: Any, follows: bool) -> None:
    if source == target:
        raise OSError(22, "Source and target are the same path", str(source), None, str(target))
    if follows and source.exists() and target.exists() and source.samefile(target):
        raise OSError(22, "Source and target are the same file", str(source), None, str(target))


def _inside(directory: Any, path: Any) -> Any:
    if not path.name:
        raise ValueError(f"{path!r} has an empty name")
    return path.with_segments(directory, path.name)
