"""Finds the file that a script means, when its name only looks like the one that the script typed."""

import contextlib
import errno
import unicodedata
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import TypeVar

from .._native import Reader

_T = TypeVar("_T")
_MAX_ENTRIES_COMPARED = 100_000
_MAX_SUGGESTIONS = 5


def at_path(reader: Reader, path: str, use: Callable[[str], _T]) -> _T:
    """Calls `use` with the path, or if nothing is there, with the only path that looks the same."""
    try:
        return use(path)
    except FileNotFoundError:
        twins = [twin for twin in _lookalikes(reader, path) if twin != str(PurePosixPath(path))]
        if not twins:
            raise
    if len(twins) > 1:
        names = " or ".join(map(ascii, twins))
        raise FileNotFoundError(errno.ENOENT, f"No such file or directory (did you mean {names}?)", path)
    return use(twins[0])


def appearance(name: str) -> str:
    """One spelling for names that differ only in Unicode form or in their kinds of space."""
    if name.isascii():
        return name
    spaced = "".join(" " if unicodedata.category(letter) == "Zs" else letter for letter in name)
    return unicodedata.normalize("NFC", spaced)


def _lookalikes(reader: Reader, path: str) -> list[str]:
    """They come from listings, so none is hidden or protected."""
    found, budget = [PurePosixPath()], _MAX_ENTRIES_COMPARED
    for part in PurePosixPath(path).parts:
        directories, found, wanted = found, [], appearance(part)
        for directory in directories:
            with contextlib.suppress(OSError):
                names = [name for name, _ in reader.list(str(directory), budget)]
                budget -= len(names)
                twins = [part] if part in names else [name for name in names if appearance(name) == wanted]
                found += [directory / name for name in twins]
        del found[_MAX_SUGGESTIONS:]
    return list(map(str, found))
