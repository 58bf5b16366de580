"""Temporary files. They are made in the workspace, so one that is left behind is part of the change."""

import os

import _files  # type: ignore[import-not-found]
from _sandbox import random_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__all__ = ["NamedTemporaryFile", "TemporaryDirectory", "TemporaryFile", "gettempdir", "mkdtemp", "mkstemp"]


def gettempdir() -> Any:
    return _files.MOUNT_POINT


def _free_path(suffix: str | None, prefix: str | None, directory: Any) -> str:
    directory = os.path.abspath(gettempdir() if directory is None else directory)
    while True:
        name: str = ("tmp" if prefix is None else prefix) + random_bytes(4).hex() + (suffix or "")
        path: str = os.path.join(directory, name)
        if not os.path.lexists(path):
            return path


def mkstemp(
    suffix: str | None = None, prefix: str | None = None, dir: Any = None, text: bool = False
) -> tuple[int, str]:
    path = _free_path(suffix, prefix, dir)
    return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), path


def mkdtemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> str:
    path = _free_path(suffix, prefix, dir)
    os.mkdir(path, 0o700)
    return path


class _NamedFile:
    """A file with its name. All else is the file's own."""

    def __init__(self, file: Any, name: str, delete: bool, delete_on_close: bool) -> None:
        self.file, self.name = file, name
        self._deletes, self._deletes_on_close = delete, delete_on_close

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def __iter__(self) -> Iterator[Any]:
        lines: Iterator[Any] = iter(self.file)
        return lines

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._deletes_on_close = True
        self.close()

    def close(self) -> None:
        self.file.close()
        if self._deletes and self._deletes_on_close:
            self._deletes = False
            if os.path.lexists(self.name):
                os.unlink(self.name)


def NamedTemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: str | None = None,
    newline: str | None = None,
    suffix: str | None = None,
    prefix: str | None = None,
    dir: Any = None,
    delete: bool = True,
    *,
    errors: str | None = None,
    delete_on_close: bool = True,
) -> _NamedFile:
    number, path = mkstemp(suffix, prefix, dir)
    try:
        return _NamedFile(open(number, mode, buffering, encoding, errors, newline), path, delete, delete_on_close)
    except BaseException:
        os.unlink(path)
        raise


def TemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: str | None = None,
    newline: str | None = None,
    suffix: str | None = None,
    prefix: str | None = None,
    dir: Any = None,
    *,
    errors: str | None = None,
) -> Any:
    named = NamedTemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)
    os.unlink(named.name)
    return named.file


class TemporaryDirectory:
    def __init__(
        self,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: Any = None,
        ignore_cleanup_errors: bool = False,
        *,
        delete: bool = True,
    ) -> None:
        self.name = mkdtemp(suffix, prefix, dir)
        self._ignores_errors, self._deletes = ignore_cleanup_errors, delete

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *exception: object) -> None:
        if self._deletes:
            self.cleanup()

    def cleanup(self) -> None:
        import shutil

        if os.path.lexists(self.name):
            shutil.rmtree(self.name, self._ignores_errors)
