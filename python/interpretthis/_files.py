"""Files in memory, as the host gives and reads them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._native import Session, _Entries


def entries_of(files: Mapping[Any, Any], directory: str = "") -> _Entries:
    """Each path with its content, or with None for a directory, which is given as a mapping."""
    if not isinstance(files, Mapping):
        raise TypeError(f"files must be a mapping of paths to their text or bytes, not {type(files).__name__}")
    entries: _Entries = []
    for name, content in files.items():
        if not isinstance(name, str | os.PathLike) or not isinstance(text := os.fspath(name), str):
            raise TypeError(f"the path of a file must be a string, not {type(name).__name__}")
        path = directory + (name.as_posix() if hasattr(name, "as_posix") else text)
        if isinstance(content, Mapping):
            entries += [(path, None), *entries_of(content, f"{path}/")]
        elif isinstance(content, str | bytes | bytearray | memoryview):
            entries.append((path, content.encode() if isinstance(content, str) else bytes(content)))
        else:
            hint = ": pass its content, as read_bytes() gives it" * isinstance(content, os.PathLike)
            raise TypeError(f"the content of {path!r} must be str or bytes, not {type(content).__name__}{hint}")
    return entries


class FileView(Mapping[str, bytes]):
    """An interpreter's files in memory, by path. Each look-up gives a copy of a file as it is now."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def __getitem__(self, path: str) -> bytes:
        content = self._session.read_file(path) if isinstance(path, str) else None
        if content is None:
            raise KeyError(path)
        return content

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._session.file_paths()))

    def __len__(self) -> int:
        return len(self._session.file_paths())

    def __repr__(self) -> str:
        return f"<files {list(self)!r}>"
