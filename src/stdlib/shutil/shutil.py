"""Copies, moves and removes files and trees."""

import os
from os.path import basename, isdir, islink, join

import _files  # type: ignore[import-not-found]
from _os_descriptors import O_CREAT, O_RDONLY, O_TRUNC, O_WRONLY, OpenFile
from _os_status import DIRECTORY, FIFO, LINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "Error", "ReadError", "SameFileError", "SpecialFileError", "copy", "copy2", "copyfile", "copyfileobj", "copymode",
    "copystat", "copytree", "ignore_patterns", "make_archive", "move", "rmtree", "unpack_archive",
]  # fmt: skip

_ENOTSUP = 95
_PIECE_BYTES = 1 << 20
# A script cannot make a file set-user-ID or set-group-ID.
_COPIED_BITS = 0o1777
_TAR_FORMATS = ("tar", "gztar", "bztar", "xztar", "zstdtar")
_TAR_ENDINGS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz", ".tar.zst", ".tzst")


class Error(OSError):
    """A copy or a move failed."""


class SameFileError(Error):
    """The source is the destination."""


class SpecialFileError(OSError):
    """It is not a regular file."""


class ReadError(OSError):
    """An archive cannot be read."""


def _is_same(src: Any, dst: Any) -> bool:
    return bool(_files.kind(src) and _files.kind(dst)) and os.path.samefile(src, dst)


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    while piece := fsrc.read(length or _PIECE_BYTES):
        fdst.write(piece)


def copyfile(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    if _is_same(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    for path in (src, dst):
        if _files.kind(path) == FIFO:
            raise SpecialFileError(f"`{os.fspath(path)}` is a named pipe")
    if not follow_symlinks and islink(src):
        os.symlink(os.readlink(src), dst)
        return dst
    source = OpenFile(src, O_RDONLY, 0)
    try:
        try:
            target = OpenFile(dst, O_WRONLY | O_CREAT | O_TRUNC, 0o666)
        except IsADirectoryError as error:
            if os.path.exists(dst):
                raise
            raise FileNotFoundError(f"Directory does not exist: {dst}") from error
        try:
            copyfileobj(source, target)
        finally:
            target.close()
    finally:
        source.close()
    return dst


def _are_links(src: Any, dst: Any, follow_symlinks: bool) -> bool:
    return not follow_symlinks and islink(src) and islink(dst)


def copymode(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    if not _are_links(src, dst, follow_symlinks):
        mode = os.stat(src).st_mode
        os.chmod(dst, mode if isdir(dst) else mode & _COPIED_BITS)


def copystat(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    if not _are_links(src, dst, follow_symlinks):
        _files.set_modified(dst, os.stat(src).st_mtime_ns)
        _files.copy_attributes(src, dst)
        copymode(src, dst)


def _copy_with(copy_details: Callable[..., None], src: Any, dst: Any, follow_symlinks: bool) -> Any:
    if isdir(dst):
        dst = join(dst, basename(src))
    copyfile(src, dst, follow_symlinks=follow_symlinks)
    copy_details(src, dst, follow_symlinks=follow_symlinks)
    return dst


def copy(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    return _copy_with(copymode, src, dst, follow_symlinks)


def copy2(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    return _copy_with(copystat, src, dst, follow_symlinks)


def ignore_patterns(*patterns: str) -> Callable[[Any, list[str]], set[str]]:
    import fnmatch

    return lambda directory, names: {name for pattern in patterns for name in fnmatch.filter(names, pattern)}


def copytree(
    src: Any,
    dst: Any,
    symlinks: bool = False,
    ignore: Any = None,
    copy_function: Callable[..., object] = copy2,
    ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> Any:
    entries = _files.entries(src)
    _files.check_all_listed(src)
    ignored = () if ignore is None else ignore(os.fspath(src), [name for name, _ in entries])
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    failures: list[tuple[str, str, str]] = []
    for name, kind in entries:
        source, target = join(src, name), join(dst, name)
        try:
            if name in ignored:
                continue
            if kind == LINK and symlinks:
                os.symlink(os.readlink(source), target)
            elif isdir(source):
                copytree(source, target, symlinks, ignore, copy_function, ignore_dangling_symlinks, dirs_exist_ok)
            elif not ignore_dangling_symlinks or os.path.exists(source):
                copy_function(source, target)
        except OSError as error:
            is_gathered = isinstance(error, Error) and isinstance(error.args[0], list)
            failures += error.args[0] if is_gathered else [(source, target, str(error))]
    copystat(src, dst)
    if failures:
        raise Error(failures)
    return dst


def _remove_tree(path: Any, attempt: Callable[..., Any]) -> None:
    entries = attempt(os.scandir, path)
    for entry in entries or ():
        if entry.is_dir(follow_symlinks=False):
            _remove_tree(entry.path, attempt)
        else:
            attempt(os.unlink, entry.path)
    if entries is not None:
        attempt(os.rmdir, path)


def rmtree(path: Any, ignore_errors: bool = False, onerror: Any = None, *, onexc: Any = None) -> None:
    def report(function: Any, target: Any, error: OSError) -> None:
        if ignore_errors:
            return
        if onexc is not None:
            onexc(function, target, error)
        elif onerror is not None:
            onerror(function, target, (type(error), error, error.__traceback__))
        else:
            raise error

    def attempt(function: Any, target: Any) -> Any:
        try:
            return function(target)
        except OSError as error:
            report(function, target, error)

    if not islink(path):
        _remove_tree(path, attempt)
    elif attempt(os.stat, path):
        refusal = OSError("Cannot call rmtree on a symbolic link")
        refusal.filename = path
        report(islink, path, refusal)


def move(src: Any, dst: Any, copy_function: Callable[..., object] = copy2) -> Any:
    target = dst
    if isdir(dst):
        if not islink(src) and _is_same(src, dst):
            os.rename(src, dst)
            return None
        target = join(dst, basename(os.fspath(src).rstrip("/")))
        if os.path.exists(target):
            raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
        return target
    except PermissionError:
        raise
    except OSError as error:
        # The directory holds a name that scripts cannot see, which a copy would leave behind.
        if error.errno == _ENOTSUP:
            raise
    # As between two disks. It can still succeed, since `copytree` makes missing parents.
    kind = _files.kind(src, follows_link=False)
    if kind == DIRECTORY:
        if (os.path.abspath(dst) + "/").startswith(os.path.abspath(src) + "/"):
            raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.")
        copytree(src, target, symlinks=True, copy_function=copy_function)
        rmtree(src)
        return target
    if kind == LINK:
        os.symlink(os.readlink(src), target)
    else:
        copy_function(src, target)
    os.unlink(src)
    return target


def _refuse_tar() -> None:
    from _sandbox import unsupported

    unsupported("files", "the only format of archive is 'zip'")


def _archived_paths(root: str, top: str) -> list[str]:
    """Relative to `root`. A directory comes before what it holds."""
    paths = [] if top == "." else [top]
    for directory, directories, files in os.walk(join(root, top)):
        kept = directories + [name for name in files if os.path.isfile(join(directory, name))]
        paths += [os.path.relpath(join(directory, name), root) for name in kept]
    return paths


def make_archive(
    base_name: Any,
    format: str,
    root_dir: Any = None,
    base_dir: Any = None,
    verbose: int = 0,
    dry_run: int = 0,
    owner: Any = None,
    group: Any = None,
    logger: Any = None,
) -> str:
    """As in CPython, `verbose` has no effect, and a ZIP archive has no owner or group."""
    from zipfile import ZIP_DEFLATED, ZipFile

    from _sandbox import unsupported

    if format in _TAR_FORMATS:
        _refuse_tar()
    if format != "zip":
        raise ValueError(f"unknown archive format '{format}'")
    if logger is not None:
        unsupported("files", "make_archive takes no logger")
    name, root = os.fspath(base_name) + ".zip", "." if root_dir is None else os.fspath(root_dir)
    if not isdir(root):
        os.stat(root)
        raise NotADirectoryError(20, "Not a directory", root)
    if not dry_run:
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        paths = _archived_paths(root, os.path.normpath("." if base_dir is None else base_dir))
        with ZipFile(name, "w", ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(join(root, path), path)
    return str(name if root_dir is None else os.path.abspath(name))


def unpack_archive(filename: Any, extract_dir: Any = None, format: str | None = None) -> None:
    from zipfile import ZipFile, is_zipfile

    name = os.fspath(filename)
    if format in _TAR_FORMATS or format is None and name.endswith(_TAR_ENDINGS):
        _refuse_tar()
    if format not in (None, "zip"):
        raise ValueError(f"Unknown unpack format '{format}'")
    if format is None and not name.endswith(".zip"):
        raise ReadError(f"Unknown archive format '{name}'")
    if not is_zipfile(name):
        raise ReadError(f"{name} is not a zip file")
    with ZipFile(name) as archive:
        inside = [each for each in archive.namelist() if not each.startswith("/") and ".." not in each.split("/")]
        archive.extractall(extract_dir, inside)
