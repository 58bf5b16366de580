"""The `read_file` and `list_files` tools. The rules for paths and secrets are the workspace's, in its native reader."""

import codecs
import errno
import io
import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import PurePosixPath

from .._native import DEFAULT_PROTECTED, Reader
from .._tool import Tool
from ._checks import check_counts, check_text, listed

_MAX_PATH_LENGTH = 4096
_MAX_PATTERN_LENGTH = 256
_MAX_ENTRIES_SEARCHED = 100_000
# The mark of little-endian UTF-32 starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def read_file(
    root: str | os.PathLike[str],
    *,
    deny: Iterable[str] = (),
    allow_hidden: bool = False,
    max_bytes: int = 1024 * 1024,
    max_file_bytes: int = 32 * 1024 * 1024,
    fallback_encoding: str = "cp1252",
) -> Tool:
    """A tool that reads text files under `root`.

    `deny` adds patterns to the workspace's protected ones. A call returns at most `max_bytes`, from a file of at most
    `max_file_bytes`. `fallback_encoding` is for files that have no byte order mark and are not UTF-8.
    """
    check_counts(max_bytes=max_bytes, max_file_bytes=max_file_bytes)
    "".encode(fallback_encoding)  # Refuses an unknown encoding now.
    reader = _reader(root, deny, allow_hidden)

    def read(path: str, start_line: int = 1, end_line: int | None = None) -> str:
        """The text of a file, or of its lines from `start_line` to `end_line` inclusive, counted from 1."""
        _check_path(path)
        start_line = 1 if start_line is None else start_line
        check_counts(start_line=start_line, end_line=1 if end_line is None else end_line)
        if end_line is not None and end_line < start_line:
            raise ValueError("end_line is before start_line")
        text = _decode(reader.read(path, max_file_bytes), path, fallback_encoding)
        return _excerpt(text.replace("\r\n", "\n").replace("\r", "\n"), path, start_line, end_line, max_bytes)

    return Tool(read)


def list_files(
    root: str | os.PathLike[str], *, deny: Iterable[str] = (), allow_hidden: bool = False, max_entries: int = 1000
) -> Tool:
    """A tool that lists what is under `root`, but for links, special files and what `read_file` would refuse."""
    check_counts(max_entries=max_entries)
    reader = _reader(root, deny, allow_hidden)

    def find(path: str = ".", pattern: str | None = None) -> list[str]:
        """The paths in a directory, or those under it that match a glob such as "*.md" or "**/*.py".

        They are sorted and relative to the root. Those of directories end with "/".
        """
        _check_path(path)
        matches = _search(reader, PurePosixPath(path), _pattern_parts("*" if pattern is None else pattern))
        found = list(islice(matches, max_entries + 1))
        if len(found) > max_entries:
            raise ValueError(f"more than {max_entries:,} entries match: give a narrower path or pattern")
        return sorted(found)

    return Tool(find)


def _reader(root: str | os.PathLike[str], deny: Iterable[str], allow_hidden: bool) -> Reader:
    return Reader(root, [*DEFAULT_PROTECTED, *([] if allow_hidden else [".*"]), *listed("deny", deny)])


def _check_path(path: str) -> None:
    check_text("path", path, _MAX_PATH_LENGTH)
    if path.partition("/")[0] == "~":
        raise PermissionError(errno.EACCES, "There is no home directory: paths are relative to the root", path)


def _decode(content: bytes, path: str, fallback: str) -> str:
    marked = next((encoding for mark, encoding in _MARKS.items() if content.startswith(mark)), None)
    encoding = marked or "utf-8"
    if _is_binary(content[:8192].decode(marked or "latin-1", "replace")):
        raise ValueError(f"{path!r} is not text: it is binary, or UTF-16 without a byte order mark")
    try:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError as error:
            # Windows-1252 accepts nearly anything, and would garble every accent of a damaged UTF-8 file.
            if marked or (fallback == "cp1252" and _is_damaged_utf8(content, error.start)):
                raise
            encoding = fallback
            return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise ValueError(f"line {line} of {path!r} is not valid {encoding.removesuffix('-sig')}") from None


def _is_damaged_utf8(content: bytes, first_fault: int) -> bool:
    """Whether it is UTF-8 up to the fault, or mostly so. Windows-1252 forms a valid sequence only by rare chance."""
    text = content.decode("utf-8", "replace")
    faults = text.count("\ufffd")
    valid = len(text) - len(text.encode("ascii", "ignore")) - faults
    return not content[:first_fault].isascii() or valid > faults


def _is_binary(start: str) -> bool:
    """A stray NUL, as exports leave, is not enough. A tenth of compressed data is control characters."""
    return start.startswith("%PDF-") or ("\0" in start and len(_CONTROL.findall(start)) > len(start) / 20)


def _excerpt(text: str, path: str, start: int, end: int | None, max_bytes: int) -> str:
    """Too much is an error and is never cut, since a script would take the part for the whole."""
    count = text.count("\n") + (text[-1:] not in ("", "\n"))
    if start > max(count, 1):
        raise ValueError(f"start_line is past the end of {path!r}, whose last line is {count}")
    lines: list[str] = []
    size = 0
    for number, line in enumerate(islice(io.StringIO(text), start - 1, min(end or count, count)), start):
        size += len(line.encode())
        if size > max_bytes:
            advice = (
                f"ask for lines {start} to {number - 1} of its {count}" if lines else f"line {start} alone is longer"
            )
            raise ValueError(f"at most {max_bytes:,} bytes of {path!r} can be read at once: {advice}")
        lines.append(line)
    return "".join(lines)


def _pattern_parts(pattern: str) -> tuple[str, ...]:
    """The last is empty if only directories are wanted."""
    check_text("pattern", pattern, _MAX_PATTERN_LENGTH)
    parts = PurePosixPath(pattern).parts
    if not parts or pattern.startswith("/") or ".." in parts or "\\" in pattern:
        raise ValueError(
            f"pattern must be a relative glob with '/' and without '..', such as '**/*.md', not {pattern!r}"
        )
    return (*parts, *["*"] * (parts[-1] == "**"), *[""] * pattern.endswith("/"))


def _search(reader: Reader, top: PurePosixPath, parts: tuple[str, ...]) -> Iterator[str]:
    """Visits each directory once, with the positions in the pattern that its path can have reached."""
    wants_files = parts[-1] != ""
    end = len(parts) - (not wants_files)
    budget = _MAX_ENTRIES_SEARCHED
    pending = [(top, {0})]
    while pending:
        directory, positions = pending.pop()
        for position in range(end):
            if position in positions and parts[position] == "**":
                positions.add(position + 1)
        try:
            entries = reader.list(str(directory), budget)
        except OSError as error:
            if error.errno == errno.EFBIG:
                raise ValueError(f"the search passed {_MAX_ENTRIES_SEARCHED:,} entries: give a narrower path") from None
            if directory is top or not isinstance(error, PermissionError | FileNotFoundError):
                raise
            continue
        budget -= len(entries)
        for name, kind in entries:
            reached = {at + (parts[at] != "**") for at in positions if fnmatchcase(name, parts[at])}
            if end in reached and (kind == "directory" or (kind == "file" and wants_files)):
                yield str(directory / name) + "/" * (kind == "directory")
            if kind == "directory" and (reached := reached - {end}):
                pending.append((directory / name, reached))
